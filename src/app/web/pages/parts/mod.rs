//! What pages share: the frame around them, their controls, and a few larger pieces.

mod assets;
mod casting;
mod controls;
mod creatures;
mod frame;
mod text;

pub use self::{
    assets::{ASSETS, STYLE},
    casting::{casting_options, casting_request},
    controls::{
        bin, button, check, hidden, instant, line, number, primary, quiet, select, short, unknown_button, upload,
    },
    creatures::creature_options,
    frame::{Notice, Page, credit, failure},
    text::{mark, sentence},
};
