//! The odds, the tactics, the simulator and the search for a balanced fight, as their users meet them.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

mod advice;
mod blunders;
mod careful;
#[cfg(feature = "app")]
mod cli;
mod odds;
#[cfg(feature = "app")]
mod planning;
mod simulator;
mod tactics;

use std::sync::LazyLock;

use novus::{Character, Encounter, Rules};

static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::built_in().unwrap());

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples");

fn sample(file: &str) -> String {
    std::fs::read_to_string(format!("{SAMPLES}/{file}")).unwrap()
}

/// `own.toml` is the character given, and any other file is a sample.
fn encounter_with(text: &str, own: &str) -> Encounter {
    let read = |file: &str| Ok(if file == "own.toml" { own.to_owned() } else { sample(file) }.parse::<Character>()?);
    Encounter::parse(text, &RULES, read).unwrap()
}

/// One of the fights in `fixtures/cases/fights`.
fn case(name: &str) -> Encounter {
    let read = |file: &str| {
        std::fs::read_to_string(format!("{}/tests/fixtures/cases/fights/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let text = read(&format!("{name}.toml")).replace("fighter-with-potions", "own");
    encounter_with(&text, &read("fighter-with-potions.toml"))
}

fn encounter(text: &str) -> Encounter {
    encounter_with(text, "")
}

/// The sides A and B, each from the keys of its table.
fn sides(a: &str, b: &str) -> String {
    format!("format = 1\n[[side]]\nname = 'A'\n{a}\n[[side]]\nname = 'B'\n{b}")
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}
