//! The log as one viewer may see it, with what belongs together on one card.

use serde::Serialize;

use super::{Fight, Viewer, redaction::Redaction, talk::Remark};
use crate::fight::{Event, LogEntry, Who};

/// Where a card stands in its chapter. The gaps would tell a player how much he has not seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum LogPlace {
    /// So far back from the end of the chapter before.
    Earlier(usize),
    Step(usize),
    Remark {
        after_step: usize,
        nth: usize,
    },
}

/// How much of a card is kept from some who are at the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Secrecy {
    Open,
    Partly,
    Wholly,
}

/// One step, or one remark.
#[derive(Debug, Clone)]
pub(crate) struct Card {
    pub place: LogPlace,
    /// Whose doing it was, if the viewer knows.
    pub by: Option<Who>,
    pub secrecy: Secrecy,
    /// The GM changed someone by hand.
    pub is_override: bool,
    /// There is at least one.
    pub events: Vec<Event>,
}

impl Fight {
    /// At most so many of the last events, oldest first, as a viewer may see them.
    pub(crate) fn log(&self, viewer: &Viewer, most: usize) -> Vec<Event> {
        let newest_first = self.cards(viewer).flat_map(|card| card.events.into_iter().rev());
        let mut log: Vec<Event> = newest_first.take(most).collect();
        log.reverse();
        log
    }

    /// What the steps from this place on have told, oldest first.
    pub(crate) fn log_from(&self, place: usize, viewer: &Viewer) -> Vec<Event> {
        let is_since = |card: &Card| match card.place {
            LogPlace::Earlier(_) => false,
            LogPlace::Step(step) | LogPlace::Remark { after_step: step, .. } => step >= place,
        };
        let cards: Vec<Card> = self.cards(viewer).take_while(is_since).collect();
        cards.into_iter().rev().flat_map(|card| card.events).collect()
    }

    /// Newest first.
    pub(crate) fn cards<'a>(&'a self, viewer: &'a Viewer) -> impl Iterator<Item = Card> + 'a {
        let steps = self.history.all();
        let past = steps.iter().enumerate().rev().flat_map(move |(place, step)| {
            let redaction = Redaction {
                fight: self,
                viewer,
                by: step.by,
                is_secret: step.secret,
                hidden_then: &step.hidden,
                blindspots: &step.blindspots,
                entry: 0,
            };
            let own = (place < self.steps()).then(|| card_of(place, &step.entries, redaction)).flatten();
            let own = own.map(|card| Card { is_override: step.is_override, ..card });
            let remarks = step.remarks.iter().enumerate().rev().filter(|(_, remark)| self.hears(viewer, remark));
            let card = move |(nth, it)| self.card_of_remark(LogPlace::Remark { after_step: place, nth }, it, viewer);
            remarks.map(card).chain(own)
        });

        let earlier = steps.first().and_then(|first| first.earlier.as_ref());
        let earlier = earlier.into_iter().flat_map(move |earlier| earlier.cards_for(viewer));
        self.waiting_card(viewer).into_iter().chain(past).chain(earlier)
    }

    /// What the step that is waiting has told so far.
    fn waiting_card(&self, viewer: &Viewer) -> Option<Card> {
        let (waiting, pending) = self.waiting.as_ref().zip(self.live.pending.last())?;
        let task = &pending.task;
        let redaction = Redaction {
            fight: self,
            viewer,
            by: task.doer(),
            is_secret: task.is_secret(),
            hidden_then: &[],
            blindspots: &waiting.blindspots,
            entry: 0,
        };
        card_of(self.steps(), &waiting.entries, redaction)
    }

    fn card_of_remark(&self, place: LogPlace, remark: &Remark, viewer: &Viewer) -> Card {
        let by = self.speaker_of(remark).filter(|&who| self.is_seen(who, viewer));
        let secrecy = if remark.is_private() { Secrecy::Wholly } else { Secrecy::Open };
        Card { place, by, secrecy, is_override: false, events: vec![remark.event().clone()] }
    }
}

fn card_of(place: usize, entries: &[LogEntry], redaction: Redaction<'_>) -> Option<Card> {
    let events: Vec<Event> = redaction.events(entries).flatten().collect();
    if events.is_empty() {
        return None;
    }
    let secrecy = if redaction.viewer.is_gm() { secrecy_of(entries, redaction) } else { Secrecy::Open };
    let by = redaction.by.filter(|&who| redaction.ever_sees(who, entries.len()));
    Some(Card { place: LogPlace::Step(place), by, secrecy, is_override: false, events })
}

fn secrecy_of(entries: &[LogEntry], for_gm: Redaction<'_>) -> Secrecy {
    let for_players = Redaction { viewer: &Viewer::ONLOOKER, ..for_gm };
    match for_players.events(entries).filter(Option::is_none).count() {
        0 => Secrecy::Open,
        untold if untold == entries.len() => Secrecy::Wholly,
        _ => Secrecy::Partly,
    }
}
