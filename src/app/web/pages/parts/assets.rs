//! The files that every page loads. They are built into the program.

use std::{borrow::Cow, sync::LazyLock};

use maud::{Markup, html};

use super::{fingerprint::fingerprint, icons::Icon};

macro_rules! styles {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../assets/styles/", $name, ".css"))),+)
    };
}

pub const STYLE: &str =
    styles!("tokens", "base", "components", "pages", "editor", "sheet", "table", "map", "log", "print");

const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

#[derive(Hash)]
pub struct Asset {
    pub name: String,
    pub media_type: &'static str,
    pub bytes: Cow<'static, [u8]>,
}

macro_rules! files {
    ($($media_type:expr => $($name:literal),+;)+) => {
        vec![$($(Asset {
            name: $name.into(),
            media_type: $media_type,
            bytes: Cow::Borrowed(include_bytes!(concat!("../../assets/", $name))),
        }),+),+]
    };
}

pub static ASSETS: LazyLock<Vec<Asset>> = LazyLock::new(|| {
    let mut assets = files! {
        SVG => "icon.svg";
        "image/png" => "icon-192.png", "icon-512.png";
        "application/manifest+json" => "manifest.json";
        SCRIPT => "alerts.js", "answers.js", "app.js", "banner.js", "camera.js", "completion.js", "controls.js",
            "courier.js", "gestures.js", "map.js", "sketch.js", "strokes.js",
            "drafts.js", "effects.js", "filter.js", "forms.js", "keys.js", "lists.js", "meanings.js", "morph.js", "notice.js",
            "outbox.js", "pad.js", "preferences.js", "remarks.js", "spot.js", "storage.js", "stream.js", "submit.js", "tabs.js",
            "sums.js", "taps.js", "view.js";
    };
    let made = |name: String, media_type, text: String| Asset { name, media_type, bytes: text.into_bytes().into() };
    let icon_rules: String = Icon::ALL.iter().map(|icon| icon.rule()).collect();
    assets.push(made("app.css".into(), "text/css; charset=utf-8", format!("{STYLE}{icon_rules}")));
    assets.extend(Icon::ALL.iter().map(|icon| made(format!("{}.svg", icon.name()), SVG, icon.svg())));
    assets
});

/// The folder's name changes with its content, so a browser may keep the files for good.
static FOLDER: LazyLock<String> = LazyLock::new(|| format!("/assets/{:x}", fingerprint(&*ASSETS)));

pub fn path(name: &str) -> String {
    format!("{}/{name}", *FOLDER)
}

pub(super) fn logo() -> String {
    path("icon.svg")
}

/// What a page's head needs, to load them.
pub(super) fn links() -> Markup {
    html! {
        link rel="icon" href=(logo());
        link rel="apple-touch-icon" href=(path("icon-192.png"));
        link rel="manifest" href=(path("manifest.json"));
        meta name="theme-color" content="#1b1826";
        link rel="stylesheet" href=(path("app.css"));
        // Otherwise a field would show the server's value for a moment, before its draft.
        script type="module" src=(path("app.js")) blocking="render" {}
        @for script in ASSETS.iter().filter(|asset| asset.media_type == SCRIPT) {
            link rel="modulepreload" href=(path(&script.name));
        }
    }
}
