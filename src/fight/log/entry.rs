//! One entry of the log.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::{
    change::Change,
    deed::Deed,
    event::{Event, EventKind},
    overruled::Override,
    reader::Reader,
    rolling::Rolling,
    trade::{Trade, names},
};
use crate::{
    character::Edited,
    field::{DoorId, DoorState},
    fight::{Roster, StatusLabel, Who},
    rules::{Activity, Condition, EncounterCheck, Time, Treasure},
    text::{count, name},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct LogEntry {
    pub round: i32,
    pub news: News,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum News {
    About(Who, Fact),
    InitiativeCalled,
    RoundBegun,
    Ended {
        winner: Option<usize>,
    },
    TimePassed(Time, Activity),
    Treasure(Treasure),
    EncounterCheck(EncounterCheck),
    /// XP for the whole party, as they were told before the log said who got them.
    XpAwarded(i32),
    /// Who got the XP of such an award, so that an undo can take them back. It has no words.
    OldAward {
        heroes: Vec<Who>,
        xp: i32,
    },
    Award {
        heroes: Vec<Who>,
        xp: i32,
        reason: String,
        /// It is the award for the fight that has just ended.
        is_for_fight: bool,
    },
    Trade(Box<Trade>),
    SheetEdited(Who, Box<SheetEdit>),
    /// The party is in a new scene, which the players know as `place`. The `name` is for the GM's journal.
    Arrival {
        name: String,
        place: String,
    },
    RollAsked {
        what: String,
        tn: i32,
    },
    FallenCleared,
    Revealed(Vec<Who>),
    /// The party has caught sight of these.
    Sighted(Vec<Who>),
    LostFromSight(Vec<Who>),
    /// The GM has opened, closed, locked or hidden a door.
    DoorSet(DoorId, DoorState),
    FogChanged {
        is_lifted: bool,
    },
    MapRedrawn,
    /// What the GM wrote.
    Note(String),
    /// The GM shows everyone a note, a picture or both.
    Handout {
        note: String,
        has_picture: bool,
    },
    HandoutPutAway,
    /// A line of a fight that was saved in format 1, which kept only sentences.
    Sentence {
        event: Event,
        /// The names of the secret conditions and modifiers that were then on those whom it concerns.
        secrets: Vec<String>,
    },
}

/// An edit that was made on a hero's sheet while he sat at the table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SheetEdit {
    /// The revision of his file that it made. Every table that hears of the edit knows it by this.
    pub revision: i64,
    pub changes: Vec<Edited>,
    /// His file, for an undo and a redo.
    pub before: String,
    pub after: String,
}

/// Something about one fighter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fact {
    Rolling(Box<Rolling>),
    Deed(Deed),
    Change(Change),
    Override(Override),
}

impl From<Rolling> for Fact {
    fn from(rolling: Rolling) -> Self {
        Self::Rolling(Box::new(rolling))
    }
}

impl From<Deed> for Fact {
    fn from(deed: Deed) -> Self {
        Self::Deed(deed)
    }
}

impl From<Change> for Fact {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

impl From<Override> for Fact {
    fn from(overruled: Override) -> Self {
        Self::Override(overruled)
    }
}

impl Fact {
    fn event(&self, who: Who, reader: Reader<'_>) -> Option<Event> {
        let name = reader.name(who)?;
        let event = match self {
            Self::Rolling(rolling) => rolling.event(name, reader)?.rolled(rolling.faces()),
            Self::Deed(deed) => deed.event(name, reader)?,
            Self::Change(change) => change.event(name, reader)?,
            Self::Override(overruled) => overruled.event(name, reader),
        };
        Some(Event { actor: Some(who), ..event })
    }

    /// Whether it tells of a secret condition or modifier.
    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Change(Change::Secret(_)))
    }

    /// Whether it tells where he has got to.
    fn tells_position(&self) -> bool {
        matches!(
            self,
            Self::Deed(Deed::Moves { .. } | Deed::Charges { .. } | Deed::Dances { .. } | Deed::SwingsDoor { .. })
                | Self::Change(Change::Pushed { .. })
                | Self::Override(Override::Position(_))
        )
    }

    /// Whether it tells that he is surprised, or is so no longer.
    pub fn is_of_surprise(&self) -> bool {
        matches!(
            self,
            Self::Change(
                Change::Suffers { condition: Condition::Surprised, .. }
                    | Change::Cured(Condition::Surprised)
                    | Change::Expires(StatusLabel::Condition(Condition::Surprised))
            )
        )
    }

    /// Whether its arithmetic names a secret condition or modifier.
    pub fn has_secret_term(&self) -> bool {
        match self {
            Self::Rolling(rolling) => rolling.has_secret_term(),
            Self::Change(change) => change.has_secret_term(),
            Self::Deed(_) | Self::Override(_) => false,
        }
    }
}

impl LogEntry {
    /// The entry in words; none if they would name someone whom the reader does not know of.
    pub fn event_for(&self, reader: Reader<'_>) -> Option<Event> {
        let rounds = || count(self.round, "round");
        let event = match &self.news {
            News::About(who, fact) => fact.event(*who, reader)?,
            News::Sentence { event, .. } => event.clone(),
            News::InitiativeCalled => Event::new(EventKind::Round, "Roll initiative."),
            News::RoundBegun => Event::new(EventKind::Round, format!("Round {}", self.round)),
            News::Ended { winner: Some(side) } => {
                Event::new(EventKind::End, format!("{} won, in {}.", reader.roster.sides[*side], rounds()))
            }
            News::Ended { winner: None } => {
                Event::new(EventKind::End, format!("The fight ends with no winner, after {}.", rounds()))
            }
            News::TimePassed(time, activity) => {
                Event::new(EventKind::Time, format!("Time passes: {time}, {activity}."))
            }
            News::Treasure(treasure) => {
                Event::new(EventKind::Note, format!("Treasure for level {}: {treasure}", treasure.level))
            }
            News::EncounterCheck(check) => Event::new(EventKind::Check, check.to_string()),
            News::XpAwarded(xp) => Event::new(EventKind::Note, format!("Each character is awarded {xp} XP.")),
            News::OldAward { .. } => return None,
            News::Award { heroes, xp, reason, .. } => {
                let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
                Event::new(EventKind::Xp, format!("{xp} XP for {}{reason}.", names(heroes, reader)?))
            }
            News::Trade(trade) => Event::new(EventKind::Goods, trade.words(reader)?),
            News::SheetEdited(who, edit) => {
                let changes: Vec<String> = edit.changes.iter().map(Edited::to_string).collect();
                let text = format!("On {}'s sheet: {}.", reader.name(*who)?, changes.join("; "));
                Event { actor: Some(*who), ..Event::new(EventKind::Override, text) }
            }
            News::Arrival { place, .. } if place.is_empty() => Event::new(EventKind::Scene, "The party moves on."),
            News::Arrival { place, .. } => Event::new(EventKind::Scene, format!("The party comes to: {place}.")),
            News::RollAsked { what, tn } => {
                Event::new(EventKind::Check, format!("The GM asks everyone to roll {what}, at TN {tn}."))
            }
            News::FallenCleared => Event::new(EventKind::Override, "Beaten foes are taken off the board."),
            News::Revealed(fighters) => {
                Event::new(EventKind::Override, format!("Now in view: {}.", names(fighters, reader)?))
            }
            News::Sighted(foes) => Event::new(EventKind::Note, format!("Now in sight: {}.", names(foes, reader)?)),
            News::LostFromSight(foes) => {
                Event::new(EventKind::Note, format!("Out of sight: {}.", names(foes, reader)?))
            }
            News::DoorSet(door, state) => Event::new(EventKind::Override, format!("Door {door} is now {state}.")),
            News::FogChanged { is_lifted: true } => Event::new(EventKind::Override, "Fog is lifted."),
            News::FogChanged { is_lifted: false } => Event::new(EventKind::Override, "Fog is laid."),
            News::MapRedrawn => Event::new(EventKind::Override, "The map is brought up to date with the scene."),
            News::Note(text) => Event::new(EventKind::Note, text),
            News::Handout { note, has_picture } => {
                let what = if *has_picture { "a picture" } else { "a note" };
                let words = if note.is_empty() { ".".into() } else { format!(": {}", name::one_line(note)) };
                Event::new(EventKind::Handout, format!("The GM shows {what}{words}"))
            }
            News::HandoutPutAway => Event::new(EventKind::Handout, "The GM puts it away."),
        };
        Some(Event { round: self.round, ..event })
    }

    pub fn tells_position(&self) -> bool {
        matches!(&self.news, News::About(_, fact) if fact.tells_position())
    }

    /// Every fighter who is a party to it, or whom its words or its arithmetic name.
    pub fn fighters(&self, roster: &Roster) -> Vec<Who> {
        let named = RefCell::new(Vec::new());
        let note_down = |who| {
            named.borrow_mut().push(who);
            true
        };
        let event = self.event_for(Reader { knows_of: &note_down, ..Reader::knowing_all(roster) });
        let mut fighters = named.into_inner();
        fighters.extend(event.and_then(|event| event.other));
        fighters
    }
}

impl Roster {
    /// Entries in words, with nothing held back.
    pub fn events<'a>(&'a self, entries: &'a [LogEntry]) -> impl Iterator<Item = Event> + 'a {
        entries.iter().filter_map(|entry| entry.event_for(Reader::knowing_all(self)))
    }
}
