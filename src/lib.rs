//! x
mod dice;
mod magic;
mod odds;
mod simulate;
mod tactics;
pub use odds::*;
pub use simulate::*;
mod fight;
pub use fight::{Encounter, Event};
mod character;
pub use character::{Character, Problem, Sheet};
mod rules;
mod schema;
mod text;
pub use dice::*;
pub use rules::{Pack, Rules};
pub use text::ReadError;
#[test]
fn load() {
    if let Err(e) = Rules::built_in() {
        panic!("{e}")
    }
}
