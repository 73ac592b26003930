//! The chances of an attack or a spell.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{TWO_D10, Tail, aftermath::Aftermath, spread::Spread};
use crate::{
    fight::{AttackChoice, Blow, Cast, Cause, Combatant, Duel, Edge, Refused, Roster, Scene, Strike, Who},
    rules::{Boost, Condition, Effect, Known, Moment, Outcome, Whom, Wording, boosts},
    text::Id,
};

/// The chances of one attack roll or casting, with Boons and Fate Points unspent and the target not defending.
/// It serialises as `novus odds --json` prints it.
///
/// ```
/// use novus::{AttackChoice, Combatant, Odds, Rules};
/// let rules = Rules::built_in()?;
/// let (ogre, zombie) = (Combatant::creature(&rules, "ogre")?, Combatant::creature(&rules, "zombie")?);
/// let odds = Odds::of_attack(&ogre, &zombie, &AttackChoice::default())?;
/// assert_eq!(odds.mean_attacks_to_drop(), None); // a club does nothing to a zombie
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Odds {
    /// Of a spell: the chance that it is cast.
    pub(crate) success: Option<f64>,
    hit: f64,
    pub(crate) boon: f64,
    pub(crate) mean_boons: f64,
    pub(crate) snag: f64,
    damage: Spread,
    /// For each effect, in order: the chance that it comes about.
    pub(crate) sticks: Vec<(Effect, f64)>,
    target_hits: i32,
    /// Of whoever rolls, for putting the effects in his own numbers.
    known: Known,
}

impl Odds {
    /// For an attack on a target who is as the file or stat block has him.
    ///
    /// # Errors
    /// The attacker cannot make that attack.
    pub fn of_attack(attacker: &Combatant, target: &Combatant, choice: &AttackChoice) -> Result<Self, Refused> {
        let mut duel = Duel::in_roster(Roster::for_odds(&attacker.rules), attacker, Some(target));
        let strike = duel.ready(choice)?;
        Ok(Self::of_strike(duel.scene(), Duel::ACTOR, &strike))
    }

    pub(crate) fn of_strike(scene: Scene<'_>, who: Who, strike: &Strike) -> Self {
        Self::of_blow(scene, who, strike, &scene.blow(who, strike), Tail::Whole)
    }

    pub(crate) fn roughly_of_strike(scene: Scene<'_>, who: Who, strike: &Strike) -> Self {
        Self::of_blow(scene, who, strike, &scene.blow(who, strike), Tail::Rough)
    }

    pub(super) fn of_blow(scene: Scene<'_>, who: Who, strike: &Strike, blow: &Blow<i32>, tail: Tail) -> Self {
        let roster = scene.roster;
        let needed = blow.def - blow.ab;
        let at_least = scene.attack_moment(who, strike, blow, 0);
        let riders = roster.riders(who, strike, at_least);
        let mut aftermath = Aftermath::new(scene, riders.iter().map(|(effects, cause)| (&**effects, *cause)));
        let holy = scene.holy_damage(who, strike, blow.deals);
        let mut odds = Self::begin(scene, Some(strike.target), &at_least);
        let edges_at = |moment: &Moment| edges(roster.own_boosts(who, strike), moment);
        let grows_with_margin = roster.own_boosts(who, strike).any(|boost| boost.amount().counts_margin());
        let mut edges = edges_at(&at_least);
        for (total, chance) in TWO_D10.summed_from(needed, tail) {
            let margin = total - needed;
            odds.earn(roster.rolls.boons(margin) + blow.extra_boons, chance);
            if riders.is_empty() && holy.is_none() {
                odds.damage.add(blow.land(margin, Edge::NONE).damage, chance);
                continue;
            }
            let moment = Moment { margin, ..at_least };
            if grows_with_margin {
                edges = edges_at(&moment);
            }
            for (damage, share) in merged(edges.iter().map(|&(edge, share)| (blow.land(margin, edge).damage, share))) {
                let moment = Moment { damage, ..moment };
                let mut further = aftermath.follow(&moment, chance * share);
                if let Some(holy) = &holy {
                    further = further.plus(&Spread::of_amount(holy, &moment).into_iter().collect());
                }
                odds.damage.mix(&further, moment.damage, chance * share);
            }
        }
        odds.hit = TWO_D10.at_least(needed);
        odds.damage.add(0, 1.0 - odds.hit);
        odds.snag = TWO_D10.chance_of_low(|total| roster.rolls.snags(total - needed) > 0);
        Self { sticks: aftermath.into_chances(), ..odds }
    }

    pub(crate) fn of_cast(scene: Scene<'_>, who: Who, cast: &Cast) -> Self {
        Self::of_cast_with(scene, who, cast, Tail::Whole)
    }

    pub(crate) fn roughly_of_cast(scene: Scene<'_>, who: Who, cast: &Cast) -> Self {
        Self::of_cast_with(scene, who, cast, Tail::Rough)
    }

    fn of_cast_with(scene: Scene<'_>, who: Who, cast: &Cast, tail: Tail) -> Self {
        let bonus = scene.casting_bonus(who, &cast.casting.skill, cast.casting.scroll.is_none(), cast.fast);
        Self::of_cast_at(scene, who, cast, bonus, tail)
    }

    pub(super) fn of_cast_at(scene: Scene<'_>, who: Who, cast: &Cast, bonus: i32, tail: Tail) -> Self {
        let (casting, rolls, target) = (&*cast.casting, &scene.roster.rolls, cast.targets.first().copied());
        let (needed, to_hit) = (casting.ctn.total() - bonus, scene.boon_tn(who, casting, target) - bonus);
        let cause = Cause::of_spell(who, target.unwrap_or(who), casting, scene.spell_moment(who, casting));
        let mut aftermath = Aftermath::new(scene, [(&casting.effects[..], cause)]);
        let mut odds = Self::begin(scene, target, &cause.moment);
        for (total, chance) in TWO_D10.summed_from(to_hit, tail) {
            odds.earn(rolls.boons(total - to_hit), chance);
            let Some(target) = target else { continue };
            let moment = Moment { margin: total - needed, ..cause.moment };
            for (damage, share) in spell_damage(scene, who, cast, target, total + bonus, &moment) {
                let cause = Cause { moment: Moment { damage, ..moment }, ..cause };
                let further = aftermath.follow_spell(casting, &cause, chance * share);
                odds.damage.mix(&further, damage, chance * share);
            }
        }
        (odds.success, odds.hit) = (Some(TWO_D10.at_least(needed)), TWO_D10.at_least(to_hit));
        odds.damage.add(0, if target.is_some() { 1.0 - odds.hit } else { 1.0 });
        odds.snag = TWO_D10.chance_of_low(|total| rolls.snags(total - needed) > 0);
        Self { sticks: aftermath.into_chances(), ..odds }
    }

    /// For a power or a remedy, which needs no roll of its own.
    pub(crate) fn of_effects(scene: Scene<'_>, target: Who, effects: &[Effect], moment: &Moment) -> Self {
        let source = Id::default();
        let cause = Cause::of_power(target, target, &source, "", effects, *moment);
        let mut aftermath = Aftermath::new(scene, [(effects, cause)]);
        let damage = aftermath.follow(moment, 1.0);
        Self { hit: 1.0, damage, sticks: aftermath.into_chances(), ..Self::begin(scene, Some(target), moment) }
    }

    /// With the damage of so many such rolls, as of the missiles in a volley. The other chances are still one roll's.
    pub(crate) fn repeated(self, rolls: i32) -> Self {
        let damage = (1..rolls.min(16)).fold(self.damage.clone(), |sum, _| sum.plus(&self.damage));
        Self { damage, ..self }
    }

    fn begin(scene: Scene<'_>, target: Option<Who>, moment: &Moment) -> Self {
        Self {
            target_hits: target.map_or(0, |it| scene.state[it].hits),
            damage: Spread(SmallVec::with_capacity(256)),
            known: Known::of(moment.bonuses).with_skill(moment.ranks, moment.stat),
            ..Self::default()
        }
    }

    #[inline]
    fn earn(&mut self, points: i32, chance: f64) {
        self.boon += if points > 0 { chance } else { 0.0 };
        self.mean_boons += f64::from(points) * chance;
    }

    /// What each effect does, in words, with the chance that it comes about.
    pub(crate) fn effects(&self) -> impl Iterator<Item = (String, f64)> {
        let wording = Wording { known: self.known, ..Wording::default() };
        self.sticks.iter().map(move |(effect, chance)| (wording.result(effect), *chance))
    }

    /// The chance to hit. For a spell that is not against DEF, the chance to cast it.
    pub fn hit(&self) -> f64 {
        self.hit
    }

    /// The mean hits lost to one attack, misses included.
    pub fn mean_damage(&self) -> f64 {
        self.damage.mean()
    }

    /// The chance of each number of hits lost, from 0 up.
    pub fn damage(&self) -> &[f64] {
        &self.damage.0
    }

    /// The mean number of such attacks that bring the target to 0 hits; none if they never would.
    pub fn mean_attacks_to_drop(&self) -> Option<f64> {
        self.damage.mean_attacks_for(self.target_hits)
    }

    /// The chance of each condition that the target may be left in.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = (Condition, f64)> {
        let on_target = self.sticks.iter().filter(|(effect, _)| effect.on == Whom::Target);
        on_target.flat_map(|(effect, chance)| {
            effect.does.iter().filter_map(|outcome| match outcome {
                Outcome::Condition(condition) => Some((*condition, *chance)),
                Outcome::Disarm(_) => Some((Condition::Disarmed, *chance)),
                Outcome::Choke { .. } => Some((Condition::Choked, *chance)),
                _ => None,
            })
        })
    }
}

/// Each amount once, lowest first, with all its chances added up.
fn merged(mut chances: impl ExactSizeIterator<Item = (i32, f64)>) -> SmallVec<[(i32, f64); 1]> {
    if chances.len() == 1 { chances.next().into_iter().collect() } else { Spread::from_iter(chances).iter().collect() }
}

/// Each thing that some boosts can add to an attack, with its chance.
fn edges<'a>(boosts: impl Iterator<Item = Boost<'a>>, moment: &Moment) -> Vec<(Edge, f64)> {
    let mut edges = vec![(Edge::NONE, 1.0)];
    for boost in boosts {
        let mut longer = indexmap::IndexMap::<Edge, f64>::new();
        for (value, share) in Spread::of_amount(&boost.amount(), moment) {
            for &(edge, chance) in &edges {
                *longer.entry(edge.with(boost, value)).or_default() += chance * share;
            }
        }
        edges = longer.into_iter().collect();
    }
    edges
}

/// Each amount of damage that a spell can do with a total that hits, and its chance.
fn spell_damage(scene: Scene<'_>, who: Who, cast: &Cast, target: Who, total: i32, moment: &Moment) -> Vec<(i32, f64)> {
    let Some(formula) = &cast.casting.damage else { return vec![(0, 1.0)] };
    let edges = edges(boosts(&cast.casting.effects), moment);
    let mut damage = Spread::default();
    for (base, share) in Spread::of_amount(formula, moment) {
        let blow: Blow = scene.spell_blow(who, &cast.casting, base, target);
        for &(edge, chance) in &edges {
            damage.add(blow.land(total - blow.def, edge).damage, share * chance);
        }
    }
    damage.iter().collect()
}

/// The chances of an attack or a spell, as JSON shows them.
#[derive(Serialize, JsonSchema)]
pub(crate) struct OddsView {
    success: f64,
    hit: f64,
    boon: f64,
    pub(crate) snag: f64,
    mean_damage: f64,
    mean_attacks_to_drop: Option<f64>,
    conditions: Vec<ConditionChance>,
    effects: Vec<EffectChance>,
    /// The chance of each amount of damage, from 0 up.
    damage: Vec<f64>,
    error_bound: f64,
}

#[derive(Serialize, JsonSchema)]
struct ConditionChance {
    id: String,
    chance: f64,
}

#[derive(Serialize, JsonSchema)]
struct EffectChance {
    text: String,
    chance: f64,
}

impl Odds {
    pub(crate) fn view(&self) -> OddsView {
        let conditions = self.conditions().map(|(id, chance)| ConditionChance { id: id.to_string(), chance });
        let effects = self.effects().map(|(text, chance)| EffectChance { text, chance });
        OddsView {
            success: self.success.unwrap_or(self.hit),
            hit: self.hit,
            boon: self.boon,
            snag: self.snag,
            mean_damage: self.mean_damage(),
            mean_attacks_to_drop: self.mean_attacks_to_drop(),
            conditions: conditions.collect(),
            effects: effects.collect(),
            damage: self.damage().to_vec(),
            // A hit and then a Save are two rolls, and each has its tails cut.
            error_bound: 2.0 * TWO_D10.error_bound,
        }
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}
