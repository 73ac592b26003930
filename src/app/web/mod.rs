//! The web app: pages rendered on the server, live streams, and the JSON API.
//!
//! It is built in layers, each of which uses only those before it:
//!
//! 1. [`services`]: the shared state, and the work that a visitor may ask for. It knows nothing of HTTP.
//! 2. [`request`]: who may come in, and how a request reaches a handler.
//! 3. [`api`] and [`pages`]: the handlers. Neither uses the other.
//! 4. [`server`]: the port, and the router that joins them all.

mod api;
mod pages;
mod request;
mod server;
mod services;

pub(super) use self::{
    pages::standalone_sheet,
    request::plain_origin,
    server::{Links, link_to_running, serve},
    services::Options,
};
