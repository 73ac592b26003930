//! An entry of the log, once it has been put into words.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    dice::Faces,
    fight::Who,
    rules::{Condition, Stat},
    text::keywords,
};

keywords! {
    pub(crate) enum EventKind {
        Initiative = "initiative",
        Round = "round",
        Declare = "declare",
        Action = "action",
        Lapse = "lapse",
        Move = "move",
        Cancel = "cancel",
        Attack = "attack",
        Cast = "cast",
        Check = "check",
        Save = "save",
        Fate = "fate",
        Boon = "boon",
        Snag = "snag",
        Damage = "damage",
        Heal = "heal",
        Condition = "condition",
        Drop = "drop",
        Note = "note",
        Time = "time",
        Override = "override",
        End = "end",
        Scene = "scene",
        Goods = "goods",
        Xp = "xp",
        Say = "say",
        Whisper = "whisper",
        Roll = "roll",
        Handout = "handout",
    }
}

/// The figures of an event, for programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Detail {
    Attack { total: i32, def: i32, hit: bool, boons: i32, snags: i32 },
    Damage { base: i32, scaled: i32, ar: i32, damage: i32 },
    Cast { ctn: i32, sp: i32, total: i32, success: bool, boons: i32, snags: i32 },
    Save { stat: Stat, tn: i32, total: i32, success: bool },
    Condition { id: Condition, rounds: Option<i32> },
}

/// One line of a fight's log. It displays as the line with its arithmetic.
#[derive(Debug, Clone, Eq, Serialize, Deserialize)]
pub struct Event {
    pub(crate) kind: EventKind,
    pub(crate) round: i32,
    /// Whom the line is about, and anyone it is done to or by.
    pub(crate) actor: Option<Who>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) other: Option<Who>,
    pub(crate) text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) working: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) detail: Option<Detail>,
    /// The dice that made it, for a page to draw.
    #[serde(skip)]
    pub(crate) dice: Option<Box<Faces>>,
}

/// The dice are left out, since they are not serialised and an event that is read back has to equal its original.
impl PartialEq for Event {
    fn eq(&self, event: &Self) -> bool {
        let Self { kind, round, actor, other, text, working, detail, dice: _ } = self;
        (kind, round, actor, other) == (&event.kind, &event.round, &event.actor, &event.other)
            && (text, working, detail) == (&event.text, &event.working, &event.detail)
    }
}

impl Event {
    pub(crate) fn new(kind: EventKind, text: impl Into<String>) -> Self {
        Self {
            kind,
            round: 0,
            actor: None,
            other: None,
            text: text.into(),
            working: String::new(),
            detail: None,
            dice: None,
        }
    }

    pub(crate) fn with(self, other: impl Into<Option<Who>>) -> Self {
        Self { other: other.into(), ..self }
    }

    pub(crate) fn worked(self, working: String) -> Self {
        Self { working, ..self }
    }

    pub(crate) fn rolled(self, dice: impl Into<Option<Faces>>) -> Self {
        Self { dice: dice.into().map(Box::new), ..self }
    }

    pub(crate) fn detailed(self, detail: Detail) -> Self {
        Self { detail: Some(detail), ..self }
    }

    /// What sort of thing happened: `attack`, `save`, `condition` and so on. More kinds may be added.
    pub fn kind(&self) -> &str {
        self.kind.id()
    }

    /// The round that it happened in; 0 before the first.
    pub fn round(&self) -> i32 {
        self.round
    }

    /// What happened, without the arithmetic.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The arithmetic, with `*` on each stand-in; empty if there was none.
    pub fn working(&self) -> &str {
        &self.working
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.working.is_empty() { f.write_str(&self.text) } else { write!(f, "{} [{}]", self.text, self.working) }
    }
}
