//! The files that every page loads. They are built into the program.

pub const STYLE: &str = include_str!("../../assets/app.css");

pub struct Asset {
    pub path: &'static str,
    pub media_type: &'static str,
    pub text: &'static str,
}

pub const ASSETS: [Asset; 3] = [
    Asset { path: "/assets/app.css", media_type: "text/css; charset=utf-8", text: STYLE },
    Asset {
        path: "/assets/app.js",
        media_type: "text/javascript; charset=utf-8",
        text: include_str!("../../assets/app.js"),
    },
    Asset { path: "/assets/icon.svg", media_type: "image/svg+xml", text: include_str!("../../assets/icon.svg") },
];
