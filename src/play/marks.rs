//! Everything that is the matter with a fighter, or helping him, in a few words each.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Fight, Viewer};
use crate::{
    fight::{Location, Presence, Status, StatusKind, Who},
    magic::Focus,
    rules::{Condition, Stat, Time, Unit},
};

/// Any longer time left is given in whole minutes.
const ROUNDS_TOLD: i32 = 2 * Unit::Minute.rounds();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkKind {
    Dead,
    Down,
    Condition(Condition),
    Bonus,
    Penalty,
    Bleeding,
    Wound,
    /// His focus or a weapon is not in his hand.
    Dropped,
}

/// It displays and serialises as its words, with its time left.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mark {
    pub kind: MarkKind,
    pub words: String,
    pub time_left: Option<String>,
    pub is_secret: bool,
}

impl Mark {
    fn new(kind: MarkKind, words: impl Into<String>) -> Self {
        Self { kind, words: words.into(), time_left: None, is_secret: false }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)?;
        if let Some(time_left) = &self.time_left {
            write!(f, " ({time_left})")?;
        }
        f.write_str(if self.is_secret { ", in secret" } else { "" })
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Fight {
    pub(super) fn marks(&self, who: Who, viewer: &Viewer) -> Vec<Mark> {
        let fighter = &self.scene().state[who];
        if fighter.presence == Presence::Dead {
            return vec![Mark::new(MarkKind::Dead, "dead")];
        }
        if fighter.presence == Presence::Fled {
            return vec![Mark::new(MarkKind::Condition(Condition::Fleeing), "fled")];
        }
        let mut marks = Vec::new();
        if fighter.hits <= 0 {
            marks.push(Mark::new(MarkKind::Down, if fighter.bleeding > 0 { "dying" } else { "down" }));
        }
        marks.extend(fighter.statuses.iter().filter_map(|status| self.mark_of_status(who, status, viewer)));
        for grip in &fighter.grips {
            let mut held = self.roster.condition_name(grip.condition).to_lowercase();
            if self.is_seen(grip.holder, viewer) {
                held += &format!(" by {}", self.roster.name(grip.holder));
            }
            marks.push(Mark::new(MarkKind::Condition(grip.condition), held));
        }
        marks.extend(self.injuries(who, viewer));
        if fighter.dropped_focus.is_some() {
            marks.push(Mark::new(MarkKind::Dropped, "focus on the ground"));
        }
        let arms = &self.roster.profile(who).arsenal.arms;
        for (arm, _) in &fighter.dropped {
            marks.push(Mark::new(MarkKind::Dropped, format!("{} on the ground", arms[usize::from(*arm)].name)));
        }
        marks
    }

    /// None if the viewer is not to know of it.
    fn mark_of_status(&self, who: Who, status: &Status, viewer: &Viewer) -> Option<Mark> {
        let is_surprise = status.condition() == Some(Condition::Surprised);
        if (is_surprise && self.hides_surprise_from(viewer)) || (status.secret && !viewer.is_gm()) {
            return None;
        }
        let kind = match status.kind {
            StatusKind::Condition { condition, .. } => MarkKind::Condition(condition),
            StatusKind::Modifier { by: ..0, .. } => MarkKind::Penalty,
            StatusKind::Modifier { .. } | StatusKind::Anointed { .. } => MarkKind::Bonus,
        };
        let mark = Mark::new(kind, status.label().words(&self.roster));
        if self.are_figures_seen(who, viewer) {
            Some(Mark { time_left: self.time_left(who, status), is_secret: status.secret, ..mark })
        } else {
            status.condition().and(Some(mark))
        }
    }

    fn injuries(&self, who: Who, viewer: &Viewer) -> Vec<Mark> {
        let scene = self.scene();
        let fighter = &scene.state[who];
        let with_figures = self.are_figures_seen(who, viewer);
        let mut marks = Vec::new();
        if fighter.choke < 0 && with_figures {
            marks.push(Mark::new(MarkKind::Penalty, format!("{} from choking", fighter.choke)));
        }
        if fighter.bleeding > 0 {
            let words = if with_figures { format!("bleeding {}", fighter.bleeding) } else { "bleeding".into() };
            marks.push(Mark::new(MarkKind::Bleeding, words));
        }
        if fighter.focus != Focus::Held {
            marks.push(Mark::new(MarkKind::Dropped, format!("focus {}", fighter.focus)));
        }
        for limb in [Location::Arm, Location::OffArm, Location::Leg] {
            if fighter.ailments.wounds[limb as usize].blows > 0 {
                let state = if scene.is_maimed(who, limb) { "useless" } else { "hurt" };
                marks.push(Mark::new(MarkKind::Wound, format!("{} {state}", limb.words())));
            }
        }
        for &stat in Stat::ALL {
            let in_secret = if viewer.is_gm() { 0 } else { fighter.ailments.secretly_drained[stat as usize] };
            let lost = fighter.ailments.drained[stat as usize] - in_secret;
            if lost > 0 && with_figures {
                marks.push(Mark::new(MarkKind::Penalty, format!("-{lost} {}", stat.short())));
            }
        }
        marks
    }

    fn time_left(&self, who: Who, status: &Status) -> Option<String> {
        if status.from > self.scene().state.clock {
            return Some("next round".into());
        }
        Some(match self.scene().rounds_left(who, status.until?) {
            ..=0 => "ends this round".into(),
            rounds @ ..=ROUNDS_TOLD => Time(rounds).to_string(),
            rounds => Time(rounds + (-rounds).rem_euclid(Unit::Minute.rounds())).to_string(),
        })
    }
}
