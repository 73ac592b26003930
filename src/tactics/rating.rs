//! What one attack or spell does to one foe in a round, by the exact odds.

use super::{
    mood::last_hits,
    repertoire::Way,
    worth::{Judge, Plight},
};
use crate::{
    fight::{Action, Plan, Scene, Terms, Who},
    odds::Odds,
    rules::{Effect, Limit, Moment, Time, Usage},
};

/// The hits of damage that a Spell Point is worth saving for.
pub(super) const SP_PRICE: f64 = 0.3;
/// What a Boon Point of an attack is worth, in turns.
pub(super) const BOON_TURNS: f64 = 0.75;
/// And what a Snag costs.
const SNAG_TURNS: f64 = 0.25;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rating {
    pub terms: Terms,
    /// On average, for each use.
    pub hits: f64,
    /// The same, counting no more than the foe's last few.
    last_hits: f64,
    boons: f64,
    snags: f64,
    /// The least that a Boon Point is worth, in hits.
    least_boon: f64,
    /// What its effects cost the foe: so many turns, and so many hits besides.
    pub turns: f64,
    later_hits: f64,
    /// The chance that it puts him out for so long that the fight does not wait for him.
    pub knocks_out: f64,
    /// Of its Spell Points, in hits.
    pub price: f64,
    /// The rounds of using it, and any more of loading for it.
    using: f64,
    loading: f64,
}

impl Rating {
    /// A legal plan that holds nothing but a way, on the terms that the scene has for it.
    pub fn of(scene: Scene<'_>, who: Who, foe: Who, way: &Way, plan: &Plan) -> Self {
        let (profile, terms) = (scene.roster.profile(who), scene.state[who].turn.terms);
        let (using, loading) = rounds_for(scene, who, way, terms);
        let mut rating = Self { terms, using, loading, price: SP_PRICE * f64::from(way.sp()), ..Self::default() };
        // The same effect twice is no better than once, so a later blow's counts only if the earlier ones missed.
        let mut all_missed = 1.0;
        for action in plan.actions.iter().filter(|_| way.is_hostile(profile)) {
            let mut add = |odds: &Odds, moment: Moment, duration: Option<Time>, share: f64| {
                rating.add(
                    Judge { scene, target: foe, plight: Plight::of(scene, foe), turn: 0.0, moment },
                    odds,
                    duration,
                    share,
                );
            };
            match action {
                Action::Strike(strike) => {
                    let (attack, it) = profile.technique(strike.technique);
                    let moment = scene.attack_moment(who, strike, &scene.blow::<i32>(who, strike), 4);
                    let (odds, missiles) =
                        (Odds::roughly_of_strike(scene, who, strike), it.volley.map_or(1, |it| it.missiles));
                    (0..missiles.min(16))
                        .for_each(|nth| add(&odds, moment, None, if nth == 0 { all_missed } else { 0.0 }));
                    rating.boons += if odds.mean_damage() > 0.0 { f64::from(missiles) * odds.mean_boons } else { 0.0 };
                    rating.snags += odds.snag;
                    rating.least_boon = f64::from(attack.ranks / 2);
                    if matches!(way, Way::Strikes(..)) {
                        all_missed *= 1.0 - odds.hit();
                    }
                }
                Action::Cast(cast) => {
                    let (moment, duration) = (scene.spell_moment(who, &cast.casting), cast.casting.shape.duration);
                    add(&Odds::roughly_of_cast(scene, who, cast), moment, Some(duration), 1.0);
                }
                _ => {
                    let moment = way.prospect(scene, who).0;
                    add(&Odds::of_effects(scene, foe, way.effects(profile), &moment), moment, None, 1.0);
                }
            }
        }
        rating
    }

    /// Adds one roll's odds. Only a `share` of its effects is new.
    fn add(&mut self, judge: Judge<'_>, odds: &Odds, duration: Option<Time>, share: f64) {
        let foe = judge.scene.roster.profile(judge.target);
        let up_to = |most: i32| -> f64 {
            (0..).zip(odds.damage()).map(|(lost, chance)| f64::from(most.min(lost)) * chance).sum()
        };
        self.hits += up_to(foe.hits);
        self.last_hits += up_to(last_hits(foe)) * (1.0 - self.last_hits / f64::from(last_hits(foe)));
        let effects = |turn: f64| -> f64 {
            odds.sticks.iter().map(|(effect, chance)| chance * Judge { turn, ..judge }.effect(effect, duration)).sum()
        };
        let outlasts_the_fight = |effect: &Effect| {
            let roster = judge.scene.roster;
            let is_long =
                effect.lasts.is_none() && duration.is_some_and(|time| time.0 > roster.combat.wakes_within.into());
            is_long
                && roster.conditions.iter().any(|(&it, rule)| effect.inflicts(it) && rule.takes.contains(&Limit::Fight))
        };
        self.knocks_out +=
            odds.sticks.iter().filter(|(effect, _)| outlasts_the_fight(effect)).map(|it| it.1).sum::<f64>();
        let in_hits = effects(0.0);
        self.later_hits += share * in_hits.min(foe.hits.into());
        self.turns += share * (effects(1.0) - in_hits);
    }

    /// A boost has no odds, and is worth the turns that it gains.
    pub fn gaining(self, turns: f64) -> Self {
        Self { turns, ..self }
    }

    /// For each round that it takes, and less its price. However little a spell does, it is better than nothing.
    fn net(&self, gross: f64) -> f64 {
        (gross - self.price).max(gross / 2.0) / (self.using + self.loading)
    }

    fn gross(&self, turn: f64) -> f64 {
        self.hits + self.boons * self.least_boon.max(BOON_TURNS * turn)
    }

    /// With its Boons. `turn` is what a round of the fighter's own is worth.
    pub fn damage(&self, turn: f64) -> f64 {
        self.net(self.gross(turn))
    }

    /// With the bleeding that it starts too.
    pub fn lasting_damage(&self, turn: f64) -> f64 {
        self.net(self.gross(turn) + self.later_hits)
    }

    /// With its conditions and other effects too.
    pub fn worth(&self, turn: f64) -> f64 {
        self.net(self.gross(turn) + self.later_hits + self.turns * turn)
            - self.snags * SNAG_TURNS * turn.min(self.gross(turn))
    }

    /// Against a foe who is nearly done.
    pub fn finishing(&self) -> f64 {
        self.net(self.last_hits)
    }

    /// How many times as much it does if the weapon is already loaded for it.
    pub fn when_loaded(&self) -> f64 {
        1.0 + self.loading / self.using
    }
}

fn rounds_for(scene: Scene<'_>, who: Who, way: &Way, terms: Terms) -> (f64, f64) {
    let (profile, per_round) = (scene.roster.profile(who), scene.roster.combat.ap.per_round);
    let rounds_for = |ap: i32| f64::from((ap + per_round - 1) / per_round);
    let rounds = rounds_for(terms.ap).max(1.0);
    let Some((attack, it)) = way.technique().map(|technique| profile.technique(technique)) else {
        return (rounds, 0.0);
    };
    match profile.arsenal.arm_of(attack).filter(|_| attack.usage == Usage::Ranged) {
        Some(arm) if arm.launcher.is_some() => {
            let load = profile.arsenal.loading_ap(attack, it);
            (rounds, if load + terms.ap <= per_round { 0.0 } else { rounds_for(load) })
        }
        // With more to hand a throw costs little; with the last one it leaves the fighter unarmed.
        Some(arm) if profile.arsenal.supplies[arm.supply].count > 1 => (rounds * 1.5, 0.0),
        Some(_) => (rounds * 6.0, 0.0),
        None => (rounds, 0.0),
    }
}
