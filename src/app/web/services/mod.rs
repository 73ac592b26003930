//! The work that the pages and the API share. Most of it hangs off a [`Visit`], which knows who is asking.
//!
//! Nothing here knows of HTTP: a service takes ids and values, never a request or its fields.

pub mod addresses;
pub mod advice;
mod advisers;
mod app;
mod backup;
pub mod bundles;
mod campaigns;
mod characters;
pub mod consequences;
pub mod differences;
mod door;
pub mod editing;
mod encounters;
pub mod journal;
mod keys;
pub mod lineup;
mod lock;
mod maps;
pub mod members;
pub mod missing;
mod npcs;
pub mod packs;
pub mod party;
mod patch;
pub mod pictures;
pub mod returning;
mod rules;
mod sample;
pub mod scaling;
pub mod tables;
mod visit;

pub use self::{
    advisers::{Errand, Request},
    app::{App, Options, Storage},
    campaigns::Campaign,
    characters::Earned,
    door::{Order, Reach},
    keys::{LONGEST_PLAYER_NAME, personal_link},
    visit::{LONGEST_REQUEST_ID, Role, Visit, Visitor},
};
