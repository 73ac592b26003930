//! Changing the rules without writing a pack: a form for every entry, and the way through the stand-ins.
//!
//! A [`Form`] is made from the packs' own types. It says what to ask and what the answers come to, and leaves the
//! drawing to whoever shows it.

mod control;
mod deleting;
mod form;
mod labels;
mod menu;
mod notation;
mod reading;
mod shape;
mod spell;
mod survey;
#[cfg(test)]
mod tests;
mod topic;
mod usage;
mod wording;
mod writing;

pub(crate) use self::{
    control::{Adding, Body, Control, Row, Rows, Typed, Typing},
    deleting::{Inventions, deletion, named_by},
    form::{Fault, Form, Start},
    labels::Label,
    menu::Menu,
    shape::Field,
    survey::{Influences, Survey, Task, stand_ins_behind, stand_ins_in_the_words_for},
    topic::Topic,
    usage::entries_of,
    wording::{Alteration, Piece, alterations, figure_in_words, pieces_of},
};
