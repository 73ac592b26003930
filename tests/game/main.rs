//! The rules of the game, each with a result worked out by hand. `docs/rule-map.md` says which test proves which rule.

// Helpers outside `#[test]` functions fail the test in the same way.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod armed;
mod boons;
mod casting;
mod characters;
#[cfg(feature = "app")]
mod cli;
mod files;
mod ground;
mod harm;
mod history;
mod languages;
mod morale;
mod overrides;
mod random;
mod ranged;
mod round;
mod rule_map;
mod rulings;
mod table;
mod typing;
mod unarmed;
