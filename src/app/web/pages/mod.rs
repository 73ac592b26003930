//! The pages. A form posts to its own page, and gets that page back as it then is.

mod access;
mod board;
mod builder;
mod changes;
mod estimate;
mod frame;
mod gm;
mod home;
mod import;
mod kit;
mod levels;
mod packs;
mod prompt;
mod rules;
mod sheet;
mod shop;
mod stand_ins;
mod tracker;
mod workshop;

use std::sync::Arc;

use axum::{
    Router,
    http::{StatusCode, Uri, header},
    routing::{MethodFilter, get},
};

pub(super) use self::frame::failure;
pub(in crate::app) use self::sheet::standalone as standalone_sheet;
use super::{
    App,
    call::{self, gm, open},
};
use crate::app::{files::MB, packs::LARGEST_PACK};

const STYLE: &str = include_str!("../assets/app.css");
/// A form may take three bytes to send each one.
const PACK_BODY: u64 = 3 * LARGEST_PACK + MB;
const LARGEST_BACKUP: u64 = 1024 * MB;

pub(super) fn routes() -> Router<Arc<App>> {
    let pages = [
        ("/", open(home::page)),
        ("/characters/{id}", open(tracker::page)),
        ("/characters/{id}/build", open(builder::page)),
        ("/characters/{id}/export", open(home::export)),
        ("/rules", open(rules::page)),
        ("/encounters", gm(workshop::list)),
        ("/encounters/{id}", gm(workshop::page)),
        ("/encounters/{id}/balance", gm(workshop::balance).simulating()),
        ("/encounters/{id}/estimate", gm(estimate::stream)),
        ("/encounters/{id}/export", gm(workshop::export)),
        ("/tables", open(board::list)),
        ("/tables/{id}", open(board::page)),
        ("/tables/{id}/stream", open(board::stream)),
        ("/tables/{id}/export", gm(board::export)),
        ("/packs", gm(packs::list).up_to(PACK_BODY)),
        ("/packs/{id}/edit", gm(packs::editor).up_to(PACK_BODY)),
        ("/packs/{id}/export", gm(packs::export)),
        ("/stand-ins", gm(stand_ins::page)),
        ("/creature", gm(stand_ins::creature)),
        ("/import", gm(import::page).up_to(PACK_BODY)),
        ("/settings", gm(access::page)),
        ("/backup", gm(access::backup).up_to(LARGEST_BACKUP)),
        ("/join", open(access::join)),
    ];
    let assets = [
        ("app.css", "text/css; charset=utf-8", STYLE),
        ("app.js", "text/javascript; charset=utf-8", include_str!("../assets/app.js")),
        ("icon.svg", "image/svg+xml", include_str!("../assets/icon.svg")),
    ];
    let router = pages.into_iter().fold(Router::new(), |router, (path, route)| {
        router.route(path, route.on(MethodFilter::GET.or(MethodFilter::POST)))
    });
    let router = assets.into_iter().fold(router, |router, (name, kind, text)| {
        router.route(&format!("/assets/{name}"), get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    router.fallback(|uri: Uri| async move { call::failure(uri.path(), StatusCode::NOT_FOUND, "there is no such page") })
}
