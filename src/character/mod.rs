//! A character: a ledger of purchases by level, from which the sheet and its problems are derived.

mod ailments;
mod arsenal;
mod attack;
mod belongings;
mod build;
mod check;
mod chosen;
mod current;
mod design;
mod difference;
mod document;
mod edit;
mod equipment;
mod figures;
mod goods;
mod languages;
mod ledger;
mod money;
mod move_lines;
mod moves;
mod named_figures;
mod offers;
mod options;
mod outfit;
mod problem;
mod ranks;
mod results;
mod sheet;
mod sketch;
mod skill;
mod skill_notes;
mod spells;
mod starter;
mod talents;
mod view;

pub(crate) use self::{
    attack::{Arm, Arsenal, Attack, Supply},
    check::Rollable,
    current::{Current, LastingEffect, MOST_EFFECTS, Unhurt, Wound, Wounds, small},
    difference::Edited,
    edit::{Edit, List},
    equipment::Protection,
    goods::{Goods, Lot, Thing},
    ledger::Item,
    move_lines::MoveLine,
    named_figures::NamedFigure,
    offers::{Offer, Shop, Ware},
    options::{NextLevel, Options},
    outfit::{STARTING_WEAPONS, roll_silver},
    problem::{Choice, OpenChoice},
    sheet::{SkillLine, StatLine, Stats},
    sketch::Sketch,
    skill::MAGECRAFT,
    starter::Starter,
    view::SheetView,
};
pub use self::{ledger::Character, problem::Problem, sheet::Sheet};
