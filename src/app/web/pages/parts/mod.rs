//! What pages share: the frame around them, their controls, and a few larger pieces.

mod assets;
mod casting;
mod controls;
mod creatures;
mod fingerprint;
mod frame;
mod notice;
mod rows;
mod terms;
mod text;

pub use self::{
    assets::{ASSETS, STYLE, path as asset_path},
    casting::{casting_options, casting_request},
    controls::{bin, button, check, hidden, instant, line, number, on_enter, primary, quiet, select, short, upload},
    creatures::creature_options,
    fingerprint::fingerprint,
    frame::{Page, credit, failure, notice_alone},
    notice::Notice,
    rows::{place_of_row, row_keys},
    terms::{Terms, address_of, with_marks},
    text::{about_this, mark, sentence},
};
