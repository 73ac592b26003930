//! A character: a ledger of purchases by level, from which the sheet and its problems are derived.

mod arsenal;
mod attack;
mod build;
mod design;
mod document;
mod edit;
mod equipment;
mod figures;
mod languages;
mod ledger;
mod moves;
mod offers;
mod problem;
mod ranks;
mod sheet;
mod skill;
mod spells;
mod starter;
mod talents;

pub(crate) use self::{
    attack::{Arm, Arsenal, Attack, Supply},
    edit::{Edit, List},
    equipment::Protection,
    ledger::Current,
    offers::{Offer, Shop, Ware},
    sheet::{SkillLine, StatLine, Stats},
    starter::Starter,
};
pub use self::{ledger::Character, problem::Problem, sheet::Sheet};
