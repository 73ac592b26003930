//! What outcomes are worth, in hits of damage. These are judgements about play, not rules.

use std::sync::Arc;

use crate::{
    fight::{Cast, Scene, Who},
    magic::{Casting, Request},
    odds::Odds,
    rules::{Aspect, Condition, Effect, Lasts, Limit, Moment, Outcome, Time, Whom},
};

/// A fight is usually settled within so many more rounds, so nothing is valued for longer.
const HORIZON: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub scene: Scene<'a>,
    pub target: Who,
    /// What one of the fighter's own turns does; a turn that the foe loses is worth as much.
    pub turn: f64,
    pub moment: Moment,
}

impl Judge<'_> {
    /// What an effect is worth to whoever causes it, if it comes about. Below 0, it is a harm to him.
    pub fn effect(&self, effect: &Effect, duration: Option<Time>) -> f64 {
        // A Save that is missed is missed by about this much.
        let moment = Moment { missed: 4, ..self.moment };
        let rounds = match effect.lasts {
            Some(Lasts::For(amount, unit)) => amount.mean(&moment) * f64::from(unit.rounds()),
            Some(_) => 1.0,
            None => duration.filter(|time| time.0 > 0).map_or(HORIZON, |time| time.0.into()),
        };
        let harm: f64 = effect.does.iter().map(|outcome| self.harm(outcome, rounds.min(HORIZON), &moment)).sum();
        if matches!(effect.on, Whom::Target | Whom::Foes) { harm } else { -harm }
    }

    /// How bad an outcome is for the one it falls on.
    fn harm(&self, outcome: &Outcome, rounds: f64, moment: &Moment) -> f64 {
        let (roster, victim) = (self.scene.roster, &self.scene.state[self.target]);
        let in_company = roster.seats.len() > 2;
        let turns = match outcome {
            Outcome::Condition(Condition::Prone) => 0.5,
            Outcome::Condition(Condition::Held) if in_company => 0.8,
            Outcome::Condition(Condition::Behind) => -0.4,
            Outcome::Condition(condition) if condition.is_grip() => 0.0,
            Outcome::Condition(condition) => {
                let takes = |limit| roster.conditions.get(condition).is_some_and(|rule| rule.takes.contains(&limit));
                let hindered =
                    [Aspect::Actions, Aspect::Attack, Aspect::Def].map(|it| roster.condition_modifier(*condition, it));
                let lost = [Limit::Action, Limit::Nerve, Limit::Arms].into_iter().any(takes);
                rounds * if lost { 0.9 } else { -0.08 * f64::from(hindered.iter().sum::<i32>()) }
            }
            Outcome::Modifier { to: Aspect::Initiative | Aspect::Saves | Aspect::Skills | Aspect::SameSkill, by } => {
                -0.005 * by.mean(moment) * rounds
            }
            Outcome::Modifier { by, .. } => -0.07 * by.mean(moment) * rounds,
            Outcome::Choke { .. } => 0.3,
            Outcome::Disarm(_) if victim.hands != [None; 2] => 0.6,
            Outcome::BreakWeapon => 2.0,
            Outcome::AttackAlly | Outcome::Misdirect => 1.0,
            Outcome::Reload => -0.1,
            Outcome::Bleed(hits) => return 2.0 * hits.mean(moment),
            Outcome::Drain { by, .. } => return by.mean(moment),
            Outcome::Slay => return f64::from(victim.hits),
            _ => 0.0,
        };
        turns * self.turn
    }

    /// What an attack or a spell is worth, from its odds.
    pub fn odds(&self, odds: &Odds, duration: Option<Time>, per_boon: f64) -> f64 {
        let hits = self.scene.state[self.target].hits;
        let damage: f64 = (0..).zip(odds.damage()).map(|(lost, chance)| f64::from(hits.min(lost)) * chance).sum();
        let effects: f64 = odds.sticks.iter().map(|(effect, chance)| chance * self.effect(effect, duration)).sum();
        damage + effects.min(hits.into()) + if damage > 0.0 { odds.mean_boons * per_boon } else { 0.0 }
    }
}

/// Each known spell, plain and with up to three steps of any option that adds power.
pub(super) fn castings(scene: Scene<'_>, who: Who) -> Vec<Arc<Casting>> {
    let book = &scene.roster.profile(who).spellbook;
    let mut requests = Vec::new();
    for spell in book.spells.iter().map(|known| &known.spell).filter(|spell| spell.casting_time.is_none()) {
        requests.push(Request::known(&spell.id));
        for (id, _) in spell.options.iter().filter(|(_, it)| matches!(it.per, Some(crate::rules::Change::Power(_)))) {
            requests.extend(
                (1..=3).map(|times| Request { options: vec![(id.to_string(), times)], ..Request::known(&spell.id) }),
            );
        }
    }
    requests.iter().filter_map(|request| book.prepare(request, &scene.roster.magic).ok().map(Arc::new)).collect()
}

/// A fighter's healing spells with the hits that each gives on average, best first.
pub(super) fn heals(scene: Scene<'_>, who: Who) -> Vec<(Arc<Casting>, f64)> {
    let rate = |casting: Arc<Casting>| {
        let moment = scene.spell_moment(who, &casting);
        let outcomes = casting.effects.iter().flat_map(|effect| &effect.does);
        let hits: f64 = outcomes
            .filter_map(|it| if let Outcome::Heal { hits, only: None } = it { Some(hits.mean(&moment)) } else { None })
            .sum();
        (hits > 0.0).then(|| (casting.clone(), hits * Odds::of_cast(scene, who, &Cast::new(casting, None)).hit()))
    };
    let mut heals: Vec<_> = castings(scene, who).into_iter().filter_map(rate).collect();
    heals.sort_by(|a, b| b.1.total_cmp(&a.1));
    heals
}
