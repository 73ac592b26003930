//! The way of a request to its handler: through the [`guard`], along a [`Route`], and into a [`Call`].

mod call;
mod fields;
mod guard;
mod rejection;
mod responses;
mod route;
mod stream;

pub use self::{
    call::Call,
    fields::{Fields, read},
    guard::{add_security_headers, admit, guard},
    rejection::Rejection,
    responses::{download, redirect},
    route::{Route, gm, open},
    stream::{follow_estimates, follow_table},
};
