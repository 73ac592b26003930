//! The work that the pages and the API share. Most of it hangs off a [`Visit`], which knows who is asking.
//!
//! Nothing here knows of HTTP: a service takes ids and values, never a request or its fields.

mod app;
mod backup;
mod characters;
pub mod differences;
mod encounters;
mod keys;
pub mod lineup;
mod lock;
pub mod members;
pub mod packs;
mod rules;
pub mod tables;
mod visit;

pub use self::{
    app::{App, Options, Storage},
    visit::{Role, Visit, Visitor},
};
