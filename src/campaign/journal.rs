//! What is worth remembering of an evening, picked out of the log as it is written.

use indexmap::IndexMap;

use super::Date;
use crate::{
    character::Edited,
    fight::{
        LogEntry, Who,
        log::{Change, Fact, News, Reader, Trade},
    },
    play::{Fight, Viewer},
    text::{count, keywords, list},
};

keywords! {
    pub(crate) enum HappeningKind {
        Place = "place",
        Fight = "fight",
        Fall = "fall",
        Loot = "loot",
        Xp = "xp",
        Level = "level",
        Note = "note",
    }
}

/// One line of a recap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Happening {
    pub kind: HappeningKind,
    pub for_gm: String,
    /// None if it is a secret.
    pub for_players: Option<String>,
}

/// How the journal has to change, for the steps that a table has taken and undone.
#[derive(Debug, Default)]
pub(crate) struct Recorded {
    /// The place of the first step that has been undone.
    pub undone_from: Option<usize>,
    /// Each with the place of its step.
    pub happenings: Vec<(usize, Happening)>,
}

impl Recorded {
    pub fn is_empty(&self) -> bool {
        self.undone_from.is_none() && self.happenings.is_empty()
    }

    /// Takes in what a fight has done since so many steps stood.
    pub(super) fn note(&mut self, fight: &Fight, steps_before: usize) {
        let steps = fight.steps();
        if steps < steps_before {
            self.undone_from = Some(self.undone_from.map_or(steps, |earlier| earlier.min(steps)));
            self.happenings.retain(|(place, _)| *place < steps);
        }
        for (place, entry, is_secret) in fight.entries_from(steps_before) {
            let Some((kind, for_gm)) = tell(fight, entry, &Viewer::Gm) else { continue };
            let told = tell(fight, entry, &Viewer::ONLOOKER).filter(|_| !is_secret);
            self.happenings.push((place, Happening { kind, for_gm, for_players: told.map(|(_, text)| text) }));
        }
    }
}

/// None for what is not worth a line, or is not this viewer's to know.
fn tell(fight: &Fight, entry: &LogEntry, viewer: &Viewer) -> Option<(HappeningKind, String)> {
    let knows_of = |who| fight.is_seen(who, viewer);
    let reader = Reader { knows_of: &knows_of, ..Reader::knowing_all(&fight.roster) };
    let as_logged = || entry.event_for(reader).map(|event| event.text);
    let hero = |who: Who| reader.name(who).filter(|_| fight.is_hero(who));
    Some(match &entry.news {
        News::Arrival { name, place } => (HappeningKind::Place, arrival(fight, name, place, viewer)),
        News::Ended { winner } => (HappeningKind::Fight, outcome(fight, *winner, entry.round, viewer)),
        News::About(who, Fact::Change(Change::Drops)) => (HappeningKind::Fall, format!("{} went down.", hero(*who)?)),
        News::About(who, Fact::Change(Change::Dies)) => (HappeningKind::Fall, format!("{} died.", hero(*who)?)),
        News::Trade(trade) => match &**trade {
            Trade::Find { finder, goods } => (HappeningKind::Loot, format!("{} got {goods}.", finder.name(reader)?)),
            Trade::Loot { goods, .. } => (HappeningKind::Loot, format!("From the fallen: {goods}.")),
            Trade::Identification { .. } => (HappeningKind::Loot, as_logged()?),
            _ => return None,
        },
        News::Award { .. } => (HappeningKind::Xp, as_logged()?),
        News::SheetEdited(who, edit) => {
            let new_level = |change: &Edited| if let Edited::Level(level) = *change { Some(level) } else { None };
            let level = edit.changes.iter().find_map(new_level)?;
            (HappeningKind::Level, format!("{} reached level {level}.", hero(*who)?))
        }
        News::Note(_) => (HappeningKind::Note, as_logged()?),
        _ => return None,
    })
}

fn arrival(fight: &Fight, name: &str, place: &str, viewer: &Viewer) -> String {
    let date = Date::of(fight);
    match (place, viewer.is_gm() && !name.is_empty() && name != place) {
        ("", true) => format!("{date}: {name}."),
        ("", false) => format!("{date}: the party moved on."),
        (_, true) => format!("{date}: {place} ({name})."),
        (_, false) => format!("{date}: {place}."),
    }
}

fn outcome(fight: &Fight, winner: Option<usize>, rounds: i32, viewer: &Viewer) -> String {
    let (roster, state) = (&fight.roster, fight.settled_scene().state);
    let mut kinds: IndexMap<&str, usize> = IndexMap::new();
    // Only those who were in this fight have an initiative.
    for who in fight.seen_by(viewer).filter(|&who| roster.opposes_party(who) && state[who].ip.is_some()) {
        let unnumbered = roster.name(who).trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        *kinds.entry(unnumbered).or_default() += 1;
    }
    let named =
        kinds.iter().map(|(name, &so_many)| if so_many > 1 { format!("{name} ×{so_many}") } else { (*name).into() });
    let foes = if kinds.is_empty() { "something unseen".into() } else { list(named, "and") };
    let rounds = count(rounds, "round");
    match winner {
        Some(side) if side == roster.party_side() => format!("The party beat {foes}, in {rounds}."),
        Some(_) => format!("The party lost to {foes}, in {rounds}."),
        None => format!("The party fought {foes} for {rounds}, with no winner."),
    }
}
