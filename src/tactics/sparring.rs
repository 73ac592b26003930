//! Two fresh fighters set against each other, to rate what one of them can do by the exact odds.

use super::{
    repertoire::{Repertoire, Way},
    worth::{Judge, Plight},
};
use crate::{
    fight::{Action, Cast, Defence, Plan, Roster, Scene, State, Status, StatusKind, Strike, Terms, Threat, Who},
    odds::{Odds, TWO_D10},
    rules::{Outcome, Purpose, Usage, Whom},
};

/// The hits of damage that a Spell Point is worth saving for.
const SP_PRICE: f64 = 0.3;
/// What a Boon Point of an attack is worth, in turns.
const BOON_TURNS: f64 = 0.6;

/// What a way does for each round that it takes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rating {
    pub terms: Terms,
    pub damage: f64,
    /// With its conditions and other effects.
    pub worth: f64,
    /// How many times as much it does if the weapon is already loaded for it.
    pub when_loaded: f64,
}

pub(super) struct Sparring<'a> {
    pub roster: &'a Roster,
    pub repertoires: &'a [Repertoire],
    pub state: State,
    pub who: Who,
    pub foe: Who,
}

impl<'a> Sparring<'a> {
    pub fn scene(&self) -> Scene<'_> {
        Scene { roster: self.roster, state: &self.state }
    }

    pub fn ways(&self, who: Who) -> &'a [Way] {
        &self.repertoires[self.roster.seats[who.index()].profile].ways
    }

    /// The best plain attack of one on the other, as things stand.
    pub fn best_plain(&self, who: Who, foe: Who) -> Option<(Strike, Odds)> {
        let profile = self.roster.profile(who);
        let strikes = (0..profile.arsenal.attacks.len() as u8).map(|attack| Strike::new(profile.plain(attack), foe));
        let rated = strikes.map(|strike| (strike, Odds::of_strike(self.scene(), who, &strike)));
        rated.max_by(|a, b| a.1.mean_damage().total_cmp(&b.1.mean_damage()))
    }

    /// What one does to the other in a round, with a plain attack or spell. Never quite 0, so that it can divide.
    fn round_of(&self, who: Who, foe: Who) -> f64 {
        let by_spell = self.ways(who).iter().filter_map(|way| match way {
            Way::Spell { casting, fast: false } if casting.damage.is_some() && casting.extras.is_empty() => {
                Some(Odds::of_cast(self.scene(), who, &Cast::new(casting.clone(), Some(foe))).mean_damage())
            }
            _ => None,
        });
        let with_boons = |(_, odds): (_, Odds)| odds.mean_damage() * (1.0 + BOON_TURNS * odds.mean_boons);
        by_spell.fold(self.best_plain(who, foe).map_or(0.0, with_boons), f64::max) + 0.5
    }

    /// What the foe does in a round to a fighter who has declared on these terms.
    pub fn harm_taken(&mut self, terms: Terms) -> f64 {
        self.state[self.who].turn.terms = terms;
        let harm = self.round_of(self.foe, self.who);
        self.state[self.who].turn.terms = Terms::default();
        harm
    }

    /// None if the way is never legal. `turn` is what a round of the fighter's own is worth.
    pub fn rate(&mut self, way: &Way, turn: f64) -> Option<Rating> {
        let (roster, who, foe, mut plan) = (self.roster, self.who, self.foe, Plan::default());
        let is_hostile = way.is_hostile(roster.profile(who));
        way.add_to(&mut plan, if is_hostile { foe } else { who });
        plan.strikes().take(1).for_each(|strike| self.state.equip(roster, who, strike));
        let terms = self.scene().check(who, &plan).ok()?;
        self.state[who].turn.terms = terms;
        let (scene, plight) = (self.scene(), Plight::of(self.scene(), foe));
        let judge = |moment| Judge { scene, target: foe, plight, turn, moment };
        // The same effect twice is no better than once, so a later blow's counts only if the earlier ones missed.
        let (mut damage, mut worth, mut all_missed) = (0.0, 0.0, 1.0);
        for action in plan.actions.iter().filter(|_| is_hostile) {
            let (hurt, with_effects) = match action {
                Action::Strike(strike) => {
                    let (attack, it) = roster.profile(who).technique(strike.technique);
                    let per_boon = f64::from(attack.ranks / 2).max(BOON_TURNS * turn);
                    let judge = judge(scene.attack_moment(who, strike, &scene.blow::<i32>(who, strike), 4));
                    let odds = Odds::of_strike(scene, who, strike);
                    let (hurt, with_effects) = judge.odds(&odds, None, per_boon);
                    let missiles = f64::from(it.volley.map_or(1, |volley| volley.missiles));
                    let effects = (with_effects - hurt) * all_missed;
                    if matches!(way, Way::Strikes(..)) {
                        all_missed *= 1.0 - odds.hit();
                    }
                    (missiles * hurt, missiles * hurt + effects)
                }
                Action::Cast(cast) => {
                    let (odds, duration) = (Odds::of_cast(scene, who, cast), Some(cast.casting.shape.duration));
                    judge(scene.spell_moment(who, &cast.casting)).odds(&odds, duration, 0.0)
                }
                _ => {
                    let (moment, effects) = (way.prospect(scene, who).0, way.effects(roster.profile(who)));
                    judge(moment).odds(&Odds::of_effects(scene, foe, effects, &moment), None, 0.0)
                }
            };
            (damage, worth) = (damage + hurt, worth + with_effects);
        }
        self.state[who].turn.terms = Terms::default();
        if !is_hostile {
            worth = turn * self.turns_gained(way);
        }
        let ((using, loading), price) = (self.rounds_for(way, terms), SP_PRICE * f64::from(way.sp()));
        // However little a spell does, it is better than nothing.
        let net = |gross: f64| (gross - price).max(gross / 2.0) / (using + loading);
        Some(Rating { terms, damage: net(damage), worth: net(worth), when_loaded: 1.0 + loading / using })
    }

    /// The rounds of using a way, and any more of loading for it.
    fn rounds_for(&self, way: &Way, terms: Terms) -> (f64, f64) {
        let (profile, per_round) = (self.roster.profile(self.who), self.roster.combat.ap.per_round);
        let rounds_for = |ap: i32| f64::from((ap + per_round - 1) / per_round);
        let rounds = rounds_for(terms.ap).max(1.0);
        let Some((attack, it)) = way.technique().map(|technique| profile.technique(technique)) else {
            return (rounds, 0.0);
        };
        match profile.arsenal.arm_of(attack).filter(|_| attack.usage == Usage::Ranged) {
            Some(arm) if arm.launcher.is_some() => {
                let load = it.volley.map_or(arm.load_ap, |volley| volley.load_ap);
                (rounds, if it.loads || load + terms.ap <= per_round { 0.0 } else { rounds_for(load) })
            }
            // With more to hand a throw costs little; with the last one it leaves the fighter unarmed.
            Some(arm) if profile.arsenal.supplies[arm.supply].count > 1 => (rounds * 1.5, 0.0),
            Some(_) => (rounds * 6.0, 0.0),
            None => (rounds, 0.0),
        }
    }

    /// What a spell or power on oneself is worth over the rest of the fight, in turns.
    fn turns_gained(&mut self, way: &Way) -> f64 {
        let (roster, who, foe) = (self.roster, self.who, self.foe);
        let (moment, chance) = way.prospect(self.scene(), who);
        let own = way.effects(roster.profile(who)).iter().filter(|it| matches!(it.on, Whom::Target | Whom::Actor));
        let kinds = own.flat_map(|effect| &effect.does).filter_map(|outcome| match *outcome {
            Outcome::Condition(condition) => Some(StatusKind::Condition { condition, by: None }),
            Outcome::Modifier { to, by } => Some(StatusKind::Modifier {
                to,
                by: by.mean(&moment) as i32,
                label: Default::default(),
                source: Default::default(),
                origin: Default::default(),
                magical: false,
                skill: None,
                next_roll_only: false,
            }),
            _ => None,
        });
        let statuses: Vec<_> = kinds.map(|kind| Status::new(kind, 0, None)).collect();
        if statuses.is_empty() {
            return 0.0;
        }
        let mut exchange = |statuses| {
            self.state[who].statuses = statuses;
            self.state[who].refresh(roster, 0);
            (self.round_of(who, foe), self.round_of(foe, who))
        };
        let ((dealt_with, taken_with), (dealt, taken)) = (exchange(statuses), exchange(Vec::new()));
        let rounds = (f64::from(self.state[foe].hits) / dealt).min(f64::from(self.state[who].hits) / taken).min(6.0);
        chance * (rounds - 0.5).max(0.0) * (1.0 - taken_with / taken * dealt / dealt_with)
    }

    /// Against the foe's best plain attack, with the harm that each saves, best first.
    pub fn defences(&mut self, usual: f64) -> Vec<(Defence, f64)> {
        let (roster, who, foe) = (self.roster, self.who, self.foe);
        let Some((strike, _)) = self.best_plain(foe, who) else { return Vec::new() };
        let (profile, usage) = (roster.profile(who), Some(roster.profile(foe).technique(strike.technique).0.usage));
        let ab = self.scene().blow::<i32>(foe, &strike).ab;
        let threat = Threat { attacker: foe, target: who, usage, ab, unbalances: false };
        // How many of the foe's hits one of the fighter's own is worth.
        let exchange = (f64::from(self.state[foe].hits) / f64::from(self.state[who].hits)).clamp(0.5, 1.0);
        let mut defences = Vec::new();
        for technique in profile.techniques().filter(|&it| profile.technique(it).1.purpose.is_defence()) {
            let (defence, it) = (Defence { technique, toward: None }, profile.technique(technique).1);
            let left = self.harm_taken(Terms { def: it.def, forfeits_shield: it.with_shield, ..Terms::default() });
            let scene = self.scene();
            let stops = TWO_D10.at_least(scene.block_tn(&threat) - scene.block_bonus::<i32>(&threat, defence));
            let stops = if it.purpose == Purpose::Block { stops } else { 0.0 };
            let counter = it.counters.then(|| Odds::of_strike(scene, who, &Strike::new(technique, foe)).mean_damage());
            defences.push((defence, (usual - (1.0 - stops) * left) * exchange + stops * counter.unwrap_or(0.0)));
        }
        defences.retain(|it| it.1 > 0.0);
        defences.sort_by(|a, b| b.1.total_cmp(&a.1));
        defences
    }
}
