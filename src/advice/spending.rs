//! Spending a character's CP for him, and saying why.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Adviser, Chooser, HIGHEST_LEVEL_BUILT, Leaning, spender::Spender};
use crate::{
    character::{Character, Choice},
    dice::Dice,
    fight::Refused,
};

pub(crate) const USUAL_COMBAT_SHARE: f64 = 0.7;

/// Something that was bought or chosen for a character, and why.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Reason {
    pub(crate) level: usize,
    pub(crate) what: String,
    /// In CP; 0 for a choice.
    pub(crate) cost: i32,
    pub(crate) why: String,
    /// What it did to the sheet, in words.
    pub(crate) changes: String,
}

impl Reason {
    pub(super) fn free(level: usize, what: String, why: &str) -> Self {
        Self { level, what, cost: 0, why: why.into(), changes: String::new() }
    }

    /// The level at which it was done.
    pub fn level(&self) -> usize {
        self.level
    }

    /// Such as "3 ranks of Stealth".
    pub fn what(&self) -> &str {
        &self.what
    }

    /// In CP; 0 for a choice.
    pub fn cost(&self) -> i32 {
        self.cost
    }

    /// A sentence or two.
    pub fn why(&self) -> &str {
        &self.why
    }
}

/// A character whose CP have been spent for him. It serialises as `novus advise --spend --json` prints it.
#[derive(Debug, Clone)]
pub struct Spending {
    pub(crate) character: Character,
    pub(crate) reasons: Vec<Reason>,
}

impl Spending {
    /// He has all that he had, and his file keeps its comments.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// In the order in which things were done.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    pub(crate) fn view(&self) -> SpendingView {
        SpendingView { text: self.character.text().into(), bought: self.reasons.clone() }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SpendingView {
    /// The character's new TOML.
    text: String,
    bought: Vec<Reason>,
}

impl Serialize for Spending {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}

impl Adviser {
    /// Makes his open choices, and spends the CP of his highest level and of any at which he has bought nothing.
    /// `combat` is the share of them, from 0 to 1, that goes to fighting.
    ///
    /// # Errors
    /// The share is out of that range, more than 20 levels are unspent, or his file cannot take a change.
    pub fn spend(&self, character: &Character, combat: f64) -> Result<Spending, Refused> {
        self.spend_with(Chooser::new(&self.rules, character, Leaning::Balanced, Dice::seeded(self.seed)), combat)
    }

    pub(crate) fn spend_with(&self, mut chooser: Chooser<'_>, combat: f64) -> Result<Spending, Refused> {
        if !(0.0..=1.0).contains(&combat) {
            return Err("the share for combat is from 0% to 100%".into());
        }
        chooser.choose_all()?;
        chooser.choose(Choice::LevelUp)?;
        let unspent = chooser.character.levels_unspent(&self.rules);
        if unspent.len() > HIGHEST_LEVEL_BUILT {
            return Err(format!("at most {HIGHEST_LEVEL_BUILT} levels are spent at once, not {}", unspent.len()).into());
        }
        for level in 1..=chooser.character.level() {
            chooser.raise_stat(level);
            if unspent.contains(&level) {
                Spender::new(self, &mut chooser, level).spend(combat);
            }
        }
        Ok(Spending { character: chooser.character, reasons: chooser.reasons })
    }
}
