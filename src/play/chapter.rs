//! Starting a table's history afresh, so that a long campaign costs no more than a short one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Card, Fight, Live, LogPlace, Secrecy, Viewer,
    history::{History, Snapshot},
};
use crate::{
    dice::Dice,
    fight::{Battlefield, Event, EventKind, Fighter, Roster, State, StatusKind, Who},
};

/// So many of the old chapter's last lines go on showing in the log.
const LINES_CARRIED: usize = 100;

/// The end of the last chapter's log. It is kept in words, since those whom it names may have no seat in this one.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Earlier {
    for_gm: Vec<Event>,
    for_players: Vec<Event>,
    /// The same with his whispers, for each who had any. He is known by his seat in the new chapter.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    for_whisperers: BTreeMap<Who, Vec<Event>>,
}

impl Earlier {
    fn seen_by(&self, viewer: &Viewer) -> &[Event] {
        let Viewer::Player(own) = viewer else { return &self.for_gm };
        own.iter().find_map(|who| self.for_whisperers.get(who)).unwrap_or(&self.for_players)
    }

    /// Newest first. Its lines do not say which step they came of, so each card starts at a line that could start one.
    pub fn cards_for(&self, viewer: &Viewer) -> impl Iterator<Item = Card> {
        use EventKind::{Attack, Boon, Cancel, Cast, Condition, Damage, Drop, Heal, Save, Snag, Whisper};
        let follows = |one: &Event, next: &Event| {
            matches!(next.kind, Boon | Condition | Damage | Drop | Heal | Save | Snag)
                || matches!((one.kind, next.kind), (Cancel | Cast, Attack))
        };
        let chunks = self.seen_by(viewer).chunk_by(follows).rev();
        chunks.enumerate().map(|(nth, events)| {
            let is_whisper = events.iter().any(|event| event.kind == Whisper);
            let secrecy = if is_whisper { Secrecy::Wholly } else { Secrecy::Open };
            Card { place: LogPlace::Earlier(nth), by: None, secrecy, is_override: false, events: events.to_vec() }
        })
    }
}

impl Fight {
    /// A fight with no history and the rules as they are now, in which these fighters sit in this order, each as he
    /// is here. It takes over the dice. This one must be at rest.
    pub(crate) fn next_chapter(&mut self, kept: &[Who]) -> Self {
        let mut roster = Roster::new(&self.rules);
        roster.party = self.roster.party.map(|side| roster.side(&self.roster.sides[side]));
        let mut state = State { clock: self.now.state.clock, ..State::default() };
        if let Some((terrain, map)) = self.settled_scene().terrain().zip(self.now.state.map.clone()) {
            roster.grounds.push(terrain.ground.clone());
            state.map = Some(Battlefield { ground: 0, ..map });
        }
        let mut live = Live {
            name: self.live.name.clone(),
            stepwise: self.live.stepwise,
            asks_sparingly: self.live.asks_sparingly,
            ..Live::default()
        };
        for &who in kept {
            let old_side = self.roster.side_of(who);
            let side = roster.side(&self.roster.sides[old_side]);
            // There was room for them all in the old roster.
            let _ = roster.seat(self.roster.profile(who), self.roster.name(who).into(), side);
            state.fighters.push(carried_over(&self.now.state[who], &roster, state.clock));
            live.controls.push(self.control(who).clone());
            live.orders.resize(roster.sides.len(), Default::default());
            live.orders[side] = self.live.orders.get(old_side).copied().unwrap_or_default();
        }
        let last_lines = |viewer: Viewer| {
            let lines = self.log(&viewer, LINES_CARRIED).into_iter();
            lines.map(|event| Event { actor: None, other: None, ..event }).collect()
        };
        let whisperers = (0..).map(Who).zip(kept).filter(|(_, old)| self.has_whispers(**old));
        let earlier = Earlier {
            for_gm: last_lines(Viewer::Gm),
            for_players: last_lines(Viewer::ONLOOKER),
            for_whisperers: whisperers.map(|(new, &old)| (new, last_lines(Viewer::Player(vec![old])))).collect(),
        };
        let now = Snapshot { state, situation: self.now.situation.without_group_roll(), ..Snapshot::default() };
        let dice = std::mem::replace(&mut self.dice, Dice::seeded(0));
        let next = Self::of(self.rules.clone(), dice, roster, live, now, History::after(earlier)).after_a_first_look();
        Self { withholds_foes: self.withholds_foes, ..next }
    }
}

/// A fighter without whatever points at another by his seat.
fn carried_over(fighter: &Fighter, roster: &Roster, clock: i32) -> Fighter {
    let mut fighter = Fighter { grips: Vec::new(), holds: None, pressed: None, ip: None, ..fighter.clone() };
    for status in &mut fighter.statuses {
        if let StatusKind::Condition { by, .. } = &mut status.kind {
            *by = None;
        }
    }
    fighter.refresh(roster, clock);
    fighter
}
