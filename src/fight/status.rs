//! Conditions and timed modifiers, and the totals that are kept from them.

use enumset::EnumSet;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Fighter, Roster, Scene, Tally, Who};
use crate::{
    rules::{Amount, Aspect, Condition, ConditionSet, Limit, STAND_INS, mark},
    text::{Id, is_default},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StatusKind {
    Condition {
        condition: Condition,
        by: Option<Who>,
    },
    Modifier {
        to: Aspect,
        by: i32,
        label: SmolStr,
        /// Of two from one source, only one stands.
        source: Id,
        origin: SmolStr,
        magical: bool,
        /// The skill that a same-skill modifier is for. It lasts until that skill earns a Snag Point.
        skill: Option<Id>,
        next_roll_only: bool,
    },
    Anointed {
        damage: Amount,
        blows: Option<u16>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub kind: StatusKind,
    /// The first and last ticks of the clock in which it holds.
    pub from: i32,
    pub until: Option<i32>,
    /// It came of a secret roll or command, so players are not told of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

impl Status {
    pub fn new(kind: StatusKind, from: i32, until: Option<i32>) -> Self {
        Self { kind, from, until, secret: false }
    }

    pub fn condition(&self) -> Option<Condition> {
        if let StatusKind::Condition { condition, .. } = self.kind { Some(condition) } else { None }
    }

    pub fn is_modifier(&self) -> bool {
        matches!(self.kind, StatusKind::Modifier { .. })
    }

    pub fn label(&self) -> StatusLabel {
        match &self.kind {
            StatusKind::Condition { condition, .. } => StatusLabel::Condition(*condition),
            StatusKind::Modifier { to, by, label, origin, .. } => {
                StatusLabel::Modifier { to: *to, by: *by, name: label.clone(), stand_in: origin == STAND_INS }
            }
            StatusKind::Anointed { .. } => StatusLabel::Anointed,
        }
    }
}

/// As much of a status as it takes to name it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StatusLabel {
    Condition(Condition),
    Modifier {
        to: Aspect,
        by: i32,
        name: SmolStr,
        #[serde(default, skip_serializing_if = "is_default")]
        stand_in: bool,
    },
    Anointed,
}

impl StatusLabel {
    pub fn words(&self, roster: &Roster) -> String {
        match self {
            Self::Condition(condition) => roster.condition_name(*condition).to_lowercase(),
            Self::Modifier { to, by, name, stand_in } => {
                format!("{by:+}{} to {} ({name})", mark(*stand_in), to.words())
            }
            Self::Anointed => "anointed weapon".into(),
        }
    }
}

/// Everything that a fighter's statuses come to, so that a roll need not go through them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    conditions: ConditionSet,
    limits: EnumSet<Limit>,
    modifiers: [i32; Aspect::ALL.len()],
    pub magic_def: i32,
    pub has_next_roll: bool,
    /// Something besides lying down stops all movement.
    pub is_rooted: bool,
}

impl Totals {
    #[inline(always)]
    pub fn has(&self, condition: Condition) -> bool {
        self.conditions.contains(condition)
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.conditions.iter()
    }

    #[inline]
    pub fn lacks(&self, limit: Limit) -> bool {
        self.limits.contains(limit)
    }

    #[inline]
    pub fn modifier(&self, aspect: Aspect) -> i32 {
        self.modifiers[aspect as usize]
    }

    fn take(&mut self, limit: Limit) {
        self.limits.insert(limit);
    }

    fn suffer(&mut self, roster: &Roster, condition: Condition) {
        let Some(rule) = roster.conditions.get(&condition).filter(|_| !self.has(condition)) else { return };
        self.conditions.insert(condition);
        for &limit in &rule.takes {
            self.take(limit);
            self.is_rooted |= limit == Limit::Movement && condition != Condition::Prone;
        }
        rule.modifiers.iter().for_each(|(&aspect, &by)| self.add(aspect, by));
    }

    fn add(&mut self, aspect: Aspect, by: i32) {
        let total = &mut self.modifiers[aspect as usize];
        *total = (*total + by).clamp(-1_000_000, 1_000_000);
    }
}

impl Fighter {
    /// Whether he has a condition that the players have not been told of.
    pub fn has_secretly(&self, condition: Condition) -> bool {
        self.statuses.iter().any(|status| status.secret && status.condition() == Some(condition))
    }

    /// Works the totals out again. Called whenever a status, a grip, or being down changes.
    pub fn refresh(&mut self, roster: &Roster, clock: i32) {
        let mut totals = Totals::default();
        for status in self.statuses.iter().filter(|status| status.from <= clock) {
            match status.kind {
                StatusKind::Condition { condition, .. } => totals.suffer(roster, condition),
                StatusKind::Modifier { to, by, magical, next_roll_only, .. } => {
                    totals.add(to, by);
                    totals.magic_def += if magical && to == Aspect::Def { by } else { 0 };
                    totals.has_next_roll |= next_roll_only;
                }
                StatusKind::Anointed { .. } => {}
            }
        }
        self.grips.iter().for_each(|grip| totals.suffer(roster, grip.condition));
        totals.add(Aspect::Actions, self.choke);
        if self.hits <= 0 || !self.is_present() {
            [Limit::Action, Limit::Movement, Limit::Defense, Limit::Fight]
                .into_iter()
                .for_each(|limit| totals.take(limit));
        }
        self.totals = totals;
    }
}

impl<'a> Scene<'a> {
    /// Those of his conditions that take something from him.
    pub fn statuses_taking(self, who: Who, limit: Limit) -> impl Iterator<Item = &'a Status> {
        let rule_of = move |status: &Status| self.roster.conditions.get(&status.condition()?);
        let statuses = self.state[who].statuses.iter();
        statuses.filter(move |status| rule_of(status).is_some_and(|rule| rule.takes.contains(&limit)))
    }

    /// Adds a fighter's modifiers to one aspect, each under its own name if the tally is shown.
    #[inline(always)]
    pub fn add_modifiers<K: Tally>(self, tally: &mut K, who: Who, aspect: Aspect) {
        let fighter = &self.state[who];
        if !K::SHOWN {
            return tally.plain("", fighter.totals.modifier(aspect));
        }
        self.name_modifiers(tally, who, aspect, fighter.totals.conditions());
    }

    /// Adds them by name, as they would be if he had these conditions.
    pub(super) fn name_modifiers<K: Tally>(
        self,
        tally: &mut K,
        who: Who,
        aspect: Aspect,
        conditions: impl Iterator<Item = Condition>,
    ) {
        let fighter = &self.state[who];
        for condition in conditions {
            let origin = || self.roster.origin(&format!("conditions.{condition}.modifiers.{aspect}"));
            let modifier = self.roster.condition_modifier(condition, aspect);
            tally.term(self.roster.condition_name(condition).to_lowercase(), modifier, origin);
            if modifier != 0 && fighter.has_secretly(condition) {
                tally.mark_secret();
            }
        }
        for status in fighter.statuses.iter().filter(|status| status.from <= self.state.clock) {
            if let StatusKind::Modifier { to, by, label, origin, .. } = &status.kind
                && *to == aspect
            {
                tally.term(label, *by, || origin);
                if status.secret {
                    tally.mark_secret();
                }
            }
        }
        tally.plain("Choke Hold", if aspect == Aspect::Actions { fighter.choke } else { 0 });
    }

    /// Adds what bears on any action: its own modifiers, those to all actions, and running.
    #[inline(always)]
    pub fn add_action_modifiers<K: Tally>(self, tally: &mut K, who: Who, aspect: Aspect, skill: &Id) {
        let fighter = &self.state[who];
        self.add_modifiers(tally, who, Aspect::Actions);
        self.add_modifiers(tally, who, aspect);
        tally.term("running", fighter.turn.terms.running, || self.roster.origin("combat.run_penalty"));
        if fighter.totals.modifier(Aspect::SameSkill) != 0 {
            for status in &fighter.statuses {
                if let StatusKind::Modifier { by, label, skill: Some(own), .. } = &status.kind
                    && own == skill
                {
                    tally.plain(label, *by);
                    if status.secret {
                        tally.mark_secret();
                    }
                }
            }
        }
    }
}
