//! What lasts between fights: the heroes' files, the party's stash, its clock, its scenes and its journal.
//!
//! A [`Table`] is a fight together with the files of those who sit at it. It writes each step's bookings into the
//! files, and brings what has changed in a file to the fight. The app only loads and stores them.

mod awards;
mod calendar;
mod chapters;
mod journal;
mod ledgers;
mod market;
mod review;
mod scenes;
mod seating;
mod solo;
mod table;
mod travel;

pub(crate) use self::{
    awards::Awards,
    calendar::Date,
    chapters::Chapter,
    journal::{Happening, HappeningKind, Recorded},
    ledgers::HeroFile,
    review::done_by_hand,
    scenes::Troupe,
    solo::Solo,
    table::{Link, Table, Unstored},
    travel::Journey,
};
