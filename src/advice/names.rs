//! Names for characters who have been given none. They are made up of syllables, and belong to no people of the book.

use crate::dice::{Dice, DiceError, Die};

const STARTS: [&str; 20] = [
    "Al", "Bran", "Cal", "Dor", "Ed", "Fen", "Gar", "Hal", "Is", "Jor", "Kel", "Lor", "Mar", "Nes", "Or", "Per", "Ros",
    "Sel", "Tam", "Wil",
];
const ENDS: [&str; 12] = ["a", "an", "da", "en", "eth", "ic", "in", "is", "o", "ra", "wen", "wyn"];
const PLACES: [&str; 12] =
    ["Ash", "Black", "Cold", "Elder", "Fair", "Grey", "High", "Iron", "Marsh", "Red", "Stone", "Thorn"];
const FEATURES: [&str; 10] = ["brook", "dale", "fell", "ford", "gate", "hill", "mere", "moor", "well", "wood"];

pub(crate) fn invent_name(dice: &mut Dice) -> Result<String, DiceError> {
    let mut pick = |parts: &[&'static str]| {
        let face = dice.face(Die::Plain(parts.len() as u8)).map_err(|error| error.during("the name"))?;
        Ok(parts[usize::from(face) - 1])
    };
    Ok(format!("{}{} {}{}", pick(&STARTS)?, pick(&ENDS)?, pick(&PLACES)?, pick(&FEATURES)?))
}
