//! Spells as a caster knows and prices them: options, Spell Bases, the focus, and Spell Points.

mod casting;
mod creature;
mod parts;
mod recipe;
mod recovery;
mod spellbook;
#[cfg(test)]
mod tests;

pub(crate) use casting::{Casting, MOST_REPEATS, Request, Source};
pub(crate) use recipe::Recipe;
pub(crate) use recovery::Mana;
pub(crate) use spellbook::{CastingSkill, Focus, KnownBase, KnownSpell, Spellbook};
