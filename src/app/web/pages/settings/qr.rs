//! Links that a phone can scan.

use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};

pub(super) fn qr_code(link: &str, label: &str) -> Markup {
    let Ok(code) = QrCode::new(link) else { return html! {} };
    let document = code.render::<svg::Color<'_>>().build();
    // A page may not hold the XML declaration.
    let start = document.find("<svg").unwrap_or_default();
    html! { div.qr role="img" aria-label=(label) { (PreEscaped(&document[start..])) } }
}
