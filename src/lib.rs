//! The rules engine of an unofficial companion for the tabletop game Novus 1st Edition.
//!
//! It opens no files and reads no clock: you give it text and dice, and it gives sheets, odds and fights.
//!
//! | To | Start from |
//! |---|---|
//! | load or search the rules | [`Rules`], [`Pack`] |
//! | roll | [`Dice`] |
//! | make a sheet and check it | [`Character`], [`Sheet`] |
//! | know the odds | [`CheckOdds`], [`Odds`] |
//! | run a fight | [`Encounter`], [`Fight`] |
//! | play thousands of them | [`Simulation`] |
//! | learn what to buy, have a character built, or price homebrew | [`Adviser`] |
//!
//! Depend on it with `default-features = false` to leave the command line and the web app out.

// Some of the engine is reached only through the app.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod advice;
#[cfg(feature = "app")]
mod app;
mod campaign;
mod character;
mod dice;
mod editor;
mod field;
mod fight;
mod import;
mod magic;
mod odds;
mod play;
mod rules;
mod schema;
mod simulate;
mod tactics;
mod text;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use self::app::main;
pub use self::{
    advice::{Advice, Adviser, Appraisal, Leaning, Reason, Spending, Suggestion, Verdict, Wish},
    character::{Character, Problem, Sheet},
    dice::{Dice, DiceError, Roll, Throw},
    fight::{AttackChoice, Combatant, Encounter, Event, Refused},
    odds::{CheckOdds, Odds},
    play::{Fight, Reply},
    rules::{Pack, RuleEntry, Rules, Sum, Term},
    simulate::{Report, Simulation},
    text::ReadError,
};
