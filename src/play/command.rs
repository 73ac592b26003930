//! Everything that can be asked of a fight.

use super::{Answer, Audience, Directive, Draft, Joining, Matter, Standing, Talk, verb::Verb};
use crate::fight::{Order, Who};

/// It names fighters by id, so no name can change what it means.
#[derive(Debug, Clone)]
pub(crate) enum Command {
    Inquire(Inquiry),
    /// Starts a fight, or plays on from a pause.
    Go,
    /// The same, but for one step only.
    Next,
    Undo(usize),
    Redo(usize),
    /// Whether to stop before each turn, and not only for a choice.
    Pace {
        stepwise: bool,
    },
    Set(Vec<Who>, Setting),
    /// Tactics declare for these, as their turns come in this round.
    TacticsThisRound(Vec<Who>),
    Join(Joining),
    /// Makes something happen in the game, as a step that can be undone.
    Direct(Directive),
    /// The same, with the players told nothing of it.
    Secretly(Directive),
    /// Keeps the start of a declaration, for more to be added.
    Draft(Who, Draft),
    /// Tactics make the declaration that is due.
    Suggest(Who),
    Answer(Who, Answer),
    /// What his real dice show.
    Faces(Who, Vec<u8>),
    Talk(Talk, Audience),
}

/// Something to be shown, which changes nothing.
#[derive(Debug, Clone)]
pub(crate) enum Inquiry {
    /// About one word, or about them all.
    Help(Option<String>),
    Status,
    Actions,
    Hint,
    Look(Who),
    /// So many of the last lines.
    Log(usize),
}

/// How a fighter is played and seen. Settings are no part of the game, and are not undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Auto(bool),
    RealDice(bool),
    Hidden(bool),
    Withheld(bool),
    Standing(Matter, Standing),
    /// For the whole of his side.
    Order(Order),
}

impl Command {
    pub fn set(who: Who, setting: Setting) -> Self {
        Self::Set(vec![who], setting)
    }

    /// Whether it moves through what has already happened.
    pub fn is_undo_or_redo(&self) -> bool {
        matches!(self, Self::Undo(_) | Self::Redo(_))
    }

    /// Its row in the table of commands. Declarations and answers have none.
    pub(super) fn verb(&self) -> Option<Verb> {
        let verb = match self {
            Self::Inquire(inquiry) => inquiry.verb(),
            Self::Go => Verb::Go,
            Self::Next => Verb::Next,
            Self::Undo(_) => Verb::Undo,
            Self::Redo(_) => Verb::Redo,
            Self::Pace { .. } => Verb::Pace,
            Self::Set(_, setting) => setting.verb(),
            Self::TacticsThisRound(_) => Verb::Tactics,
            Self::Join(_) => Verb::Add,
            Self::Direct(directive) => directive.verb()?,
            Self::Secretly(_) => Verb::Secret,
            Self::Talk(Talk::Dice(_) | Talk::SheetRoll(..), _) => Verb::Roll,
            Self::Talk(Talk::Words(_), Audience::Everyone) => Verb::Say,
            Self::Talk(Talk::Words(_), _) => Verb::Whisper,
            Self::Draft(..) | Self::Suggest(_) | Self::Answer(..) | Self::Faces(..) => return None,
        };
        Some(verb)
    }

    /// The fighters for whom it is given, as against those whom they aim at.
    pub(super) fn subjects(&self) -> &[Who] {
        match self {
            Self::Set(fighters, _) | Self::TacticsThisRound(fighters) => fighters,
            Self::Direct(directive) | Self::Secretly(directive) => directive.subjects(),
            Self::Inquire(Inquiry::Look(who))
            | Self::Draft(who, _)
            | Self::Suggest(who)
            | Self::Answer(who, _)
            | Self::Talk(Talk::SheetRoll(who, _), _)
            | Self::Faces(who, _) => std::slice::from_ref(who),
            Self::Inquire(_)
            | Self::Go
            | Self::Next
            | Self::Undo(_)
            | Self::Redo(_)
            | Self::Pace { .. }
            | Self::Talk(..)
            | Self::Join(_) => &[],
        }
    }
}

impl Inquiry {
    fn verb(&self) -> Verb {
        match self {
            Self::Help(_) => Verb::Help,
            Self::Status => Verb::Status,
            Self::Actions => Verb::Actions,
            Self::Hint => Verb::Hint,
            Self::Look(_) => Verb::Look,
            Self::Log(_) => Verb::Log,
        }
    }
}

impl Setting {
    fn verb(self) -> Verb {
        match self {
            Self::Auto(true) => Verb::Auto,
            Self::Auto(false) => Verb::Manual,
            Self::RealDice(_) => Verb::Dice,
            Self::Hidden(true) => Verb::Hide,
            Self::Hidden(false) => Verb::Show,
            Self::Withheld(true) => Verb::Withhold,
            Self::Withheld(false) => Verb::Reveal,
            Self::Standing(..) => Verb::Ask,
            Self::Order(_) => Verb::Order,
        }
    }
}
