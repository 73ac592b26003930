//! The way of a request to its handler: through the [`guard`], along a [`Route`], and into a [`Call`].

mod call;
mod campaign;
mod cookies;
mod feed;
mod fields;
mod guard;
mod once;
mod origin;
mod pieces;
mod rejection;
mod responses;
mod route;
mod stream;

use std::time::Duration;

pub use self::{
    call::Call,
    campaign::with_campaign,
    fields::{Fields, argument, unknown_button},
    guard::{add_security_headers, guard},
    once::{Answers, receipt},
    origin::plain_origin,
    pieces::piece,
    rejection::Rejection,
    responses::{download, redirect},
    route::{Route, gm, open},
    stream::{Listener, follow_board, follow_campaign, follow_estimates, follow_table, follow_work},
};

/// A connection is closed when the device has sent nothing that was due for so long.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(20);
