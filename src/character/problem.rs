use schemars::JsonSchema;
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

impl Rule {
    fn words(self) -> &'static str {
        match self {
            Self::UnknownId => "Only what the rules have",
            Self::StatRange => "The range of a Raw Stat",
            Self::StatRaise => "The levels at which a stat rises",
            Self::StatMaximum => "A stat's maximum",
            Self::Experience => "The XP that a level takes",
            Self::CpBudget => "Spending no more CP than were earned",
            Self::BackgroundRanks => "The Background's ranks",
            Self::Favored => "The Favored picks",
            Self::RanksPerLevel => "The most ranks in a level",
            Self::Specialisation => "A skill's specialisations",
            Self::StyleRanks => "A Style's ranks not passing its skill's",
            Self::StyleWeapon => "The weapons of a Style",
            Self::WeaponPair => "The pairs of a Two Weapon Combo",
            Self::MoveSlots => "The ranks that each Move takes",
            Self::MoveSkill => "The skills that suit a Move",
            Self::MoveKnown => "Buying a Move only once",
            Self::Kata => "The weapons that a Kata may be for",
            Self::TalentHeld => "Buying a Talent only once",
            Self::TalentTrainable => "Only Trainable Talents after level 1",
            Self::TalentNeeds => "The Talent that another needs",
            Self::TalentChoice => "What a Talent may be bought for",
            Self::TalentUnavailable => "Talents that only a race or class gives",
            Self::Schools => "The number of Schools",
            Self::SpellsKnown => "The most spells known",
            Self::SpellSchool => "Only Adepts learning a School's spells",
            Self::SpellRepeated => "Buying a spell only once",
            Self::SpellBase => "What a Spell Base needs",
            Self::Languages => "The limits on languages",
            Self::ArmorSlot => "One piece of armor in each place",
        }
    }
}

/// A rule that a character breaks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Problem {
    pub(super) rule: Rule,
    pub(super) message: String,
    /// The message, without the level at which the rule is broken.
    #[serde(skip)]
    pub(super) cause: String,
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

    /// The message, without the level at which the rule is broken.
    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn is_too_much_armor(&self) -> bool {
        self.rule == Rule::ArmorSlot
    }

    pub(crate) fn is_a_missing_entry(&self) -> bool {
        self.rule == Rule::UnknownId
    }

    /// Whether there are not the CP for it.
    pub(crate) fn is_over_budget(&self) -> bool {
        self.rule == Rule::CpBudget
    }
}

keywords! {
    /// The stable code of each choice that can be left open.
    pub(crate) enum Choice {
        Race = "race",
        Class = "class",
        Background = "background",
        Schools = "schools",
        Stats = "stats",
        StatRaise = "stat-raise",
        Languages = "languages",
        Favored = "favored",
        CombatTraining = "combat-training",
        BackgroundRanks = "background-ranks",
        Katas = "katas",
        ClassMoves = "class-moves",
        LevelUp = "level-up",
    }
}

/// A choice that the player has yet to make. It breaks no rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct OpenChoice {
    pub choice: Choice,
    /// What is left to do, for someone who never sees the file.
    #[serde(skip)]
    pub task: String,
    /// The same, with where it goes in the file.
    pub message: String,
}

impl Problem {
    /// What a waiver of this alone would name.
    pub(crate) fn subject(&self) -> &str {
        &self.subject
    }

    /// Each rule's code, and what it is in words.
    pub(crate) fn rules() -> impl Iterator<Item = (&'static str, &'static str)> {
        Rule::ALL.iter().map(|rule| (rule.id(), rule.words()))
    }
}
