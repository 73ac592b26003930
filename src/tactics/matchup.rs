//! One fighter's ways of dealing with one kind of foe, ranked.

use std::sync::Arc;

use super::worth::{self, Judge};
use crate::{
    fight::{Action, Cast, Defence, Picks, Plan, Roster, Scene, State, Strike, Technique, Terms, Threat, Who},
    magic::Casting,
    odds::{Odds, TWO_D10},
    rules::{Aspect, Deals, Moment, Need, Outcome, Purpose, Usage},
};

#[derive(Debug, Clone)]
pub(super) enum Way {
    /// So many attacks with one technique.
    Strikes(Technique, u8),
    /// A Two Weapon Combo: both attacks, or the first and a guard.
    Pair(Technique, Option<Technique>),
    Spell(Arc<Casting>),
    /// A spell of protection, on oneself.
    Ward(Arc<Casting>),
}

impl Way {
    #[inline]
    pub fn technique(&self) -> Option<Technique> {
        match *self {
            Self::Strikes(technique, _) | Self::Pair(technique, _) => Some(technique),
            _ => None,
        }
    }

    /// Adds its actions to a plan.
    #[inline]
    pub fn add_to(&self, plan: &mut Plan, who: Who, target: Who) {
        let strike = |technique| Action::Strike(Strike::new(technique, target));
        match self {
            Self::Strikes(technique, times) => (0..*times).for_each(|_| plan.actions.push(strike(*technique))),
            Self::Pair(first, second) => {
                plan.actions.push(strike(*first));
                plan.actions.extend(second.map(strike));
                plan.guard = second.is_none();
            }
            Self::Spell(casting) => plan.actions.push(Action::Cast(Cast::new(casting.clone(), Some(target)))),
            Self::Ward(casting) => plan.actions.push(Action::Cast(Cast::new(casting.clone(), Some(who)))),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Choice {
    pub way: Way,
    pub ap: i32,
    /// For each round that it takes.
    pub worth: f64,
    /// Its rank's measure, in the mood of the list that it is in.
    pub score: f64,
}

/// The circumstances that change which way is best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mood {
    Free,
    /// Under attack, so DEF counts.
    Pressed,
    /// The foe is already helpless, so only damage counts.
    Finishing,
    BasicOnly,
}

#[derive(Debug)]
pub(super) struct Matchup {
    /// By mood, best first.
    pub choices: [Vec<Choice>; 4],
    /// Against this foe's best attack, with the harm that each saves, best first.
    pub defences: Vec<(Defence, f64)>,
    pub can_hurt: bool,
    /// Boons and Snags already worked out: by technique, points, whether Snags, and whether granted.
    pub picks: Vec<((Technique, i32, bool, bool), Picks)>,
}

struct Bench<'a> {
    roster: &'a Roster,
    state: State,
    who: Who,
    foe: Who,
}

impl Bench<'_> {
    fn scene(&self) -> Scene<'_> {
        Scene { roster: self.roster, state: &self.state }
    }

    /// The best plain attack of one on the other, as things stand, with its mean damage.
    fn best_plain(&self, who: Who, foe: Who) -> Option<(Strike, f64)> {
        let profile = self.roster.profile(who);
        let strikes = (0..profile.arsenal.attacks.len() as u8).map(|attack| Strike::new(profile.plain(attack), foe));
        strikes
            .map(|strike| (strike, Odds::of_strike(self.scene(), who, &strike).mean_damage()))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// What the foe does in a round to a fighter who has declared on these terms.
    fn harm_taken(&mut self, terms: Terms) -> f64 {
        self.state[self.who].turn.terms = terms;
        let (scene, at_me) = (self.scene(), |casting| Cast::new(casting, Some(self.who)));
        let spells =
            worth::castings(scene, self.foe).into_iter().filter(|it| it.damage.is_some() && it.extras.is_empty());
        let by_spell = spells.map(|casting| Odds::of_cast(scene, self.foe, &at_me(casting)).mean_damage());
        let harm = by_spell.fold(self.best_plain(self.foe, self.who).map_or(0.0, |it| it.1), f64::max);
        self.state[self.who].turn.terms = Terms::default();
        harm + 0.5
    }

    fn ways(&self) -> Vec<Way> {
        let profile = self.roster.profile(self.who);
        let attacks = profile.techniques().filter(|&it| {
            let (_, with) = profile.technique(it);
            with.purpose == Purpose::Attack
        });
        let mut ways = Vec::new();
        for technique in attacks.clone() {
            let (attack, _) = profile.technique(technique);
            match attack.combo {
                Some(combo) if combo.is_second => {}
                Some(combo) => {
                    let seconds = attacks.clone().filter(|it| it.attack == combo.partner).map(Some);
                    ways.extend(seconds.chain([None]).map(|second| Way::Pair(technique, second)));
                    ways.push(Way::Strikes(technique, 1));
                }
                None => ways.extend((1..=4).map(|times| Way::Strikes(technique, times))),
            }
        }
        let hostile_or_ward = |it: Arc<Casting>| if it.is_hostile() { Way::Spell(it) } else { Way::Ward(it) };
        ways.extend(
            worth::castings(self.scene(), self.who).into_iter().filter(|it| it.affects_fighters()).map(hostile_or_ward),
        );
        ways
    }

    /// A way's terms, the rounds it takes, its damage and its whole worth; none if it is never legal.
    fn rate(&mut self, way: &Way, turn: f64) -> Option<(Terms, f64, f64, f64)> {
        let (roster, who, foe, mut plan) = (self.roster, self.who, self.foe, Plan::default());
        way.add_to(&mut plan, who, foe);
        plan.strikes().take(1).for_each(|strike| self.state.equip(roster, who, strike));
        self.state[foe].turn.terms.off_hand = true;
        let terms = self.scene().check(who, &plan).ok()?;
        self.state[who].turn.terms = terms;
        let (scene, profile, per_round) = (self.scene(), roster.profile(who), roster.combat.ap.per_round);
        let rounds_for = |ap: i32| f64::from((ap + per_round - 1) / per_round);
        let (mut rounds, mut damage, mut worth) = (rounds_for(terms.ap).max(1.0), 0.0, 0.0);
        for strike in plan.strikes() {
            let (attack, it) = profile.technique(strike.technique);
            let (odds, shots) =
                (Odds::of_strike(scene, who, strike), f64::from(it.volley.map_or(1, |volley| volley.missiles)));
            let judge = Judge {
                scene,
                target: foe,
                turn,
                moment: scene.attack_moment(who, strike, &scene.blow::<i32>(who, strike), 4),
            };
            let per_boon = if it.deals == Deals::Nothing { 0.0 } else { f64::from(attack.ranks / 2).max(2.0) };
            (damage, worth) = (damage + shots * odds.mean_damage(), worth + shots * judge.odds(&odds, None, per_boon));
            match profile.arsenal.arm_of(attack).filter(|_| attack.usage == Usage::Ranged && !it.loads) {
                Some(arm) if arm.launcher.is_some() => {
                    let load = it.volley.map_or(arm.load_ap, |volley| volley.load_ap);
                    rounds += if load + terms.ap <= per_round { 0.0 } else { rounds_for(load) };
                }
                // A throw empties the hand, so it is for when nothing else will reach.
                Some(_) => rounds *= 3.0,
                None => {}
            }
        }
        if let (Way::Spell(casting), Some(Action::Cast(cast))) = (way, plan.actions.first()) {
            let odds = Odds::of_cast(scene, who, cast);
            let judge = Judge { scene, target: foe, turn, moment: scene.spell_moment(who, casting) };
            (damage, worth) = (odds.mean_damage(), judge.odds(&odds, Some(casting.shape.duration), 0.0));
        }
        self.state[who].turn.terms = Terms::default();
        Some((terms, rounds, damage / rounds, worth / rounds))
    }

    /// The harm that a ward saves over the next few rounds.
    fn ward_saves(&mut self, casting: &Arc<Casting>, usual: f64) -> f64 {
        let guards = |it: &Outcome| {
            if let Outcome::Modifier { to: Aspect::Def | Aspect::Armor, by } = it {
                by.fixed(&Moment::default())
            } else {
                0
            }
        };
        let def = casting.effects.iter().flat_map(|effect| &effect.does).map(guards).sum();
        let cast = Odds::of_cast(self.scene(), self.who, &Cast::new(casting.clone(), None)).hit();
        cast * 3.0 * (usual - self.harm_taken(Terms { def, ..Terms::default() }))
    }

    fn defences(&mut self, usual: f64) -> Vec<(Defence, f64)> {
        let (roster, who) = (self.roster, self.who);
        let Some((strike, _)) = self.best_plain(self.foe, who) else { return Vec::new() };
        let (profile, usage) =
            (roster.profile(who), Some(roster.profile(self.foe).technique(strike.technique).0.usage));
        let threat = Threat {
            attacker: self.foe,
            target: who,
            usage,
            ab: self.scene().blow::<i32>(self.foe, &strike).ab,
            unbalances: false,
        };
        let mut defences = Vec::new();
        for technique in profile.techniques().filter(|&it| profile.technique(it).1.purpose.is_defence()) {
            let (defence, it) = (Defence { technique, toward: None }, profile.technique(technique).1);
            let left = self.harm_taken(Terms { def: it.def, forfeits_shield: it.with_shield, ..Terms::default() });
            let scene = self.scene();
            let stops = TWO_D10.at_least(scene.block_tn(&threat) - scene.block_bonus::<i32>(&threat, defence));
            let stops = if it.purpose == Purpose::Block { stops } else { 0.0 };
            let counter = if it.counters {
                Odds::of_strike(scene, who, &Strike::new(technique, self.foe)).mean_damage()
            } else {
                0.0
            };
            defences.push((defence, (usual - (1.0 - stops) * left) * self.exchange() + stops * counter));
        }
        defences.retain(|it| it.1 > 0.0);
        defences.sort_by(|a, b| b.1.total_cmp(&a.1));
        defences
    }

    /// How many of the foe's hits one of the fighter's own is worth.
    fn exchange(&self) -> f64 {
        (f64::from(self.state[self.foe].hits) / f64::from(self.state[self.who].hits)).clamp(0.5, 1.0)
    }
}

impl Matchup {
    #[cold]
    pub fn new(roster: &Roster, fresh: &State, who: Who, foe: Who) -> Box<Self> {
        let mut bench = Bench { roster, state: fresh.clone(), who, foe };
        let (profile, usual) = (roster.profile(who), bench.harm_taken(Terms::default()));
        let defences = bench.defences(usual);
        let ways = bench.ways();
        let turn =
            ways.iter().filter_map(|way| bench.rate(way, 0.0)).fold(3.0, |most, (.., damage, _)| damage.max(most));
        let (mut choices, mut harms) = (<[Vec<Choice>; 4]>::default(), std::collections::HashMap::new());
        for way in ways {
            let Some((terms, _, damage, mut worth)) = bench.rate(&way, turn) else { continue };
            if let Way::Ward(casting) = &way {
                worth = bench.ward_saves(casting, usual) * bench.exchange();
            }
            let harm = *harms
                .entry((terms.def + terms.guard, terms.forfeits_shield))
                .or_insert_with(|| bench.harm_taken(terms));
            let with = way.technique().map(|technique| profile.technique(technique).1);
            // A declaration is made before the foe's is known, so a Move that needs his off hand is too much of a gamble.
            if worth <= 0.0 || with.is_some_and(|it| it.needs.contains(&Need::OffHandFoe)) {
                continue;
            }
            let is_basic =
                matches!(way, Way::Strikes(technique, 1) if profile.technique(technique).1.is_basic()) && damage > 0.0;
            let is_ward = matches!(way, Way::Ward(_));
            let scores = [
                (!is_ward).then_some(worth),
                Some(worth * (usual / harm).powf(0.9)),
                Some(damage),
                is_basic.then_some(damage),
            ];
            for (list, score) in choices.iter_mut().zip(scores) {
                list.extend(score.filter(|&score| score > 0.0).map(|score| Choice {
                    way: way.clone(),
                    ap: terms.ap,
                    worth,
                    score,
                }));
            }
        }
        for list in &mut choices {
            list.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.ap.cmp(&b.ap)));
        }
        Box::new(Self { can_hurt: !choices[Mood::Finishing as usize].is_empty(), choices, defences, picks: Vec::new() })
    }
}
