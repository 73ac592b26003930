use serde::Serialize;

use crate::text::{Id, keywords};

keywords! {
    /// The stable code of each rule that a character can break.
    pub(crate) enum Rule {
        UnknownId = "unknown-id",
        StatRange = "stat-range",
        StatRaise = "stat-raise",
        StatMaximum = "stat-maximum",
        Experience = "experience",
        CpBudget = "cp-budget",
        BackgroundRanks = "background-ranks",
        Favored = "favored",
        RanksPerLevel = "ranks-per-level",
        Specialisation = "specialisation",
        StyleRanks = "style-ranks",
        StyleWeapon = "style-weapon",
        WeaponPair = "weapon-pair",
        MoveSlots = "move-slots",
        MoveSkill = "move-skill",
        MoveKnown = "move-known",
        Kata = "kata",
        TalentHeld = "talent-held",
        TalentTrainable = "talent-trainable",
        TalentNeeds = "talent-needs",
        TalentChoice = "talent-choice",
        TalentUnavailable = "talent-unavailable",
        Schools = "schools",
        SpellsKnown = "spells-known",
        SpellSchool = "spell-school",
        SpellRepeated = "spell-repeated",
        SpellBase = "spell-base",
        Languages = "languages",
        ArmorSlot = "armor-slot",
    }
}

/// A rule that a character breaks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub(super) rule: Rule,
    pub(super) message: String,
    pub(super) line: u32,
    /// What a waiver would name.
    pub(super) subject: Id,
    /// The GM's reason, on one that is waived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
}

impl Problem {
    /// The rule's stable code, such as `cp-budget`.
    pub fn rule(&self) -> &str {
        self.rule.id()
    }

    /// What is wrong, with the numbers and the way out.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the character's file, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    pub(crate) fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

/// A choice that the player has yet to make. It breaks no rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct OpenChoice {
    pub choice: &'static str,
    pub message: String,
}
