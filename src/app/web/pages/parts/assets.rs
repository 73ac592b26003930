//! The files that every page loads. They are built into the program.

use std::sync::LazyLock;

use maud::{Markup, html};

use super::fingerprint::fingerprint;

pub const STYLE: &str = include_str!("../../assets/app.css");

const SCRIPT: &str = "text/javascript; charset=utf-8";

#[derive(Hash)]
pub struct Asset {
    pub name: &'static str,
    pub media_type: &'static str,
    pub text: &'static str,
}

macro_rules! assets {
    ($($media_type:expr => $($name:literal),+;)+) => {
        &[$($(Asset { name: $name, media_type: $media_type, text: include_str!(concat!("../../assets/", $name)) }),+),+]
    };
}

pub const ASSETS: &[Asset] = assets! {
    "text/css; charset=utf-8" => "app.css";
    "image/svg+xml" => "icon.svg";
    SCRIPT => "answers.js", "app.js", "banner.js", "controls.js", "courier.js", "drafts.js", "forms.js",
        "meanings.js", "morph.js", "notice.js", "outbox.js", "remarks.js", "storage.js", "stream.js",
        "submit.js", "taps.js", "view.js";
};

/// The folder's name changes with its content, so a browser may keep the files for good.
static FOLDER: LazyLock<String> = LazyLock::new(|| format!("/assets/{:x}", fingerprint(ASSETS)));

pub fn path(name: &str) -> String {
    format!("{}/{name}", *FOLDER)
}

pub(super) fn icon() -> String {
    path("icon.svg")
}

/// What a page's head needs, to load them.
pub(super) fn links() -> Markup {
    html! {
        link rel="icon" href=(icon());
        link rel="stylesheet" href=(path("app.css"));
        // Otherwise a field would show the server's value for a moment, before its draft.
        script type="module" src=(path("app.js")) blocking="render" {}
        @for script in ASSETS.iter().filter(|asset| asset.media_type == SCRIPT) {
            link rel="modulepreload" href=(path(script.name));
        }
    }
}
