//! The log as one viewer may see it, with what belongs together on one card.

use super::{Fight, Viewer, redaction::Redaction, talk::Remark};
use crate::fight::{Event, LogEntry, Who};

/// One step, or one remark.
#[derive(Debug, Clone, Default)]
pub(crate) struct Card {
    /// The place of its step, and for a remark how many have followed that. The gaps tell of what a player has not seen.
    pub place: (usize, usize),
    /// Whose doing it was, if the viewer knows.
    pub by: Option<Who>,
    /// Some who are at the table do not see it.
    pub is_secret: bool,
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
        let cards: Vec<Card> = self.cards(viewer).take_while(|card| card.place.0 >= place).collect();
        cards.into_iter().rev().flat_map(|card| card.events).collect()
    }

    /// Newest first.
    pub(crate) fn cards<'a>(&'a self, viewer: &'a Viewer) -> impl Iterator<Item = Card> + 'a {
        let steps = self.history.all();
        let past = steps.iter().enumerate().rev().flat_map(move |(place, step)| {
            let redaction =
                Redaction { fight: self, viewer, by: step.by, is_secret: step.secret, hidden_then: &step.hidden };
            let own = (place < self.steps()).then(|| card_of(place, &step.entries, redaction)).flatten();
            let own = own.map(|card| Card { is_override: step.is_override, ..card });
            let remarks = step.remarks.iter().enumerate().rev().filter(|(_, remark)| self.hears(viewer, remark));
            remarks.map(move |(nth, remark)| self.card_of_remark((place, nth + 1), remark, viewer)).chain(own)
        });

        let earlier = steps.first().and_then(|first| first.earlier.as_ref());
        let earlier = earlier.into_iter().flat_map(move |earlier| earlier.cards_for(viewer));
        self.waiting_card(viewer).into_iter().chain(past).chain(earlier)
    }

    /// What the step that is waiting has told so far.
    fn waiting_card(&self, viewer: &Viewer) -> Option<Card> {
        let (waiting, pending) = self.waiting.as_ref().zip(self.live.pending.last())?;
        let task = &pending.task;
        let redaction =
            Redaction { fight: self, viewer, by: task.doer(), is_secret: task.is_secret(), hidden_then: &[] };
        card_of(self.steps(), &waiting.entries, redaction)
    }

    fn card_of_remark(&self, place: (usize, usize), remark: &Remark, viewer: &Viewer) -> Card {
        let by = self.speaker_of(remark).filter(|&who| self.is_seen(who, viewer));
        Card { place, by, is_secret: remark.is_private(), events: vec![remark.event().clone()], ..Card::default() }
    }
}

fn card_of(place: usize, entries: &[LogEntry], redaction: Redaction<'_>) -> Option<Card> {
    let events: Vec<Event> = entries.iter().filter_map(|entry| redaction.event(entry)).collect();
    if events.is_empty() {
        return None;
    }
    let for_players = Redaction { viewer: &Viewer::ONLOOKER, ..redaction };
    let is_secret = redaction.viewer.is_gm() && entries.iter().all(|entry| for_players.event(entry).is_none());
    let by = redaction.by.filter(|&who| !redaction.is_hidden(who));
    Some(Card { place: (place, 0), by, is_secret, events, ..Card::default() })
}
