//! A character: a ledger of purchases by level, from which the sheet and its problems are derived.

mod arsenal;
mod attack;
mod build;
mod check;
mod chosen;
mod design;
mod document;
mod edit;
mod equipment;
mod figures;
mod languages;
mod ledger;
mod move_lines;
mod moves;
mod offers;
mod options;
mod outfit;
mod problem;
mod ranks;
mod sheet;
mod skill;
mod spells;
mod starter;
mod talents;
mod view;

pub(crate) use self::{
    attack::{Arm, Arsenal, Attack, Supply},
    check::Rollable,
    edit::{Edit, List},
    equipment::Protection,
    ledger::Current,
    move_lines::MoveLine,
    offers::{Offer, Shop, Ware},
    options::{NextLevel, Options},
    outfit::roll_silver,
    problem::{Choice, OpenChoice},
    sheet::{SkillLine, StatLine, Stats},
    starter::Starter,
    view::SheetView,
};
pub use self::{ledger::Character, problem::Problem, sheet::Sheet};
