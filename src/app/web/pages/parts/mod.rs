//! What pages share: the frame around them, their controls, and a few larger pieces.

mod affected;
mod assets;
mod casting;
mod checks;
mod controls;
mod creatures;
mod fingerprint;
mod frame;
mod goods;
mod markdown;
mod notice;
mod recap;
mod rows;
mod terms;
mod text;

pub use self::{
    affected::preview,
    assets::{ASSETS, STYLE, path as asset_path},
    casting::{casting_options, casting_request},
    checks::{check_options, chosen_check},
    controls::{
        asks_first, bin, button, check, hidden, instant, line, must_choose, number, on_enter, paragraphs, primary,
        quiet, select, short, upload,
    },
    creatures::creature_options,
    fingerprint::fingerprint,
    frame::{Page, credit, failure, notice_alone},
    goods::{chosen_lot, chosen_treasure, shop_picker, treasure_picker},
    markdown::markdown,
    notice::Notice,
    recap::{recap, recap_title},
    rows::{place_of_row, row_keys},
    terms::{Terms, address_of, with_marks},
    text::{about_this, mark, sentence},
};
