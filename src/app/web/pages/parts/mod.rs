//! What pages share: the frame around them, their controls, and a few larger pieces.

mod affected;
mod assets;
mod casting;
mod checks;
mod claims;
mod controls;
mod creatures;
mod dice;
mod fingerprint;
mod frame;
mod goods;
mod icons;
pub mod map;
mod markdown;
mod notice;
mod portrait;
mod recap;
mod rows;
mod tabs;
mod terms;
mod text;

pub use self::{
    affected::preview,
    assets::{ASSETS, STYLE, path as asset_path},
    casting::{casting_options, casting_request, element_picker},
    checks::{check_options, chosen_check},
    claims::waiting_players,
    controls::{
        asks_first, bin, button, check, code_box, filter, hidden, instant, line, must_choose, number, numbers_or,
        on_enter, paragraphs, preference, primary, quiet, search_box, select, short, short_holding, time_span, upload,
        upload_picture,
    },
    creatures::creature_options,
    dice::{dice, dice_of},
    fingerprint::fingerprint,
    frame::{Page, credit, failure, last_page, notice_alone},
    goods::{chosen_lot, chosen_treasure, shop_picker, treasure_picker},
    icons::{Icon, icon, icon_button},
    markdown::markdown,
    notice::Notice,
    portrait::{Portrait, portrait_buttons, portrait_buttons_at},
    recap::{recap, recap_title},
    rows::{place_of_row, row_keys},
    tabs::{Tab, tabs},
    terms::{Terms, about, address_of, editor_of, in_a_path, with_marks},
    text::{about_this, mark, sentence, with_quotes},
};
