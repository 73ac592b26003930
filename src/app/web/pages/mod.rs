//! The pages, in folders by what the user is doing.
//!
//! A form posts to its own page, and gets that page back as it then is.

mod book;
mod heroes;
mod parts;
mod prepare;
mod records;
mod settings;
mod table;

use std::sync::Arc;

use axum::{
    Router,
    http::header,
    routing::{MethodFilter, get},
};

pub use self::{heroes::standalone_sheet, parts::failure};
use super::{
    request::{open, receipt},
    services::App,
};

const KEEP_FOR_GOOD: &str = "max-age=31536000, immutable";

pub fn routes() -> Router<Arc<App>> {
    let folders = [heroes::ROUTES, records::ROUTES, prepare::ROUTES, table::ROUTES, book::ROUTES, settings::ROUTES];
    let mut router = Router::new();
    for (path, route) in folders.into_iter().flatten() {
        router = router.route(path, route.on(MethodFilter::GET.or(MethodFilter::POST)));
    }
    router = router.route("/receipts/{id}", open(receipt).on(MethodFilter::GET));
    for asset in parts::ASSETS.iter() {
        let headers = [(header::CONTENT_TYPE, asset.media_type), (header::CACHE_CONTROL, KEEP_FOR_GOOD)];
        router = router.route(&parts::asset_path(&asset.name), get((headers, &*asset.bytes)));
    }
    router
}
