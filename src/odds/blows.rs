//! The chances of an attack or a spell.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{TWO_D10, spread::Spread};
use crate::{
    fight::{AttackChoice, Blow, Cast, Combatant, Duel, Edge, Refused, Roster, Scene, Strike, Who},
    rules::{ArmorCounts, Condition, Deals, Effect, Moment, Outcome, Save, Whom},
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
        let (profile, rolls, blow) = (scene.roster.profile(who), &scene.roster.rolls, scene.blow::<i32>(who, strike));
        let (attack, it) = profile.technique(strike.technique);
        let waylay = profile.waylay.as_ref().filter(|_| strike.waylay).map(|waylay| waylay.effect());
        let needed = blow.def - blow.ab;
        let mut odds =
            Self::begin(scene, Some(strike.target), it.effects.iter().chain(&attack.effects).cloned().chain(waylay));
        for (total, chance) in TWO_D10.from(needed) {
            let (margin, damage) = (total - needed, blow.land(total - needed, Edge::NONE).damage);
            odds.earn(rolls.boons(margin) + blow.extra_boons, chance);
            if odds.sticks.is_empty() {
                odds.damage.add(damage, chance);
            } else {
                let moment = Moment { damage, ..scene.attack_moment(who, strike, &blow, margin) };
                odds.follow(scene, strike.target, &moment, chance, strike.waylay);
            }
        }
        odds.hit = TWO_D10.at_least(needed);
        odds.damage.add(0, 1.0 - odds.hit);
        odds.snag = TWO_D10.chance(|total| rolls.snags(total - needed) > 0);
        odds
    }

    pub(crate) fn of_cast(scene: Scene<'_>, who: Who, cast: &Cast) -> Self {
        let (casting, rolls, target) = (&*cast.casting, &scene.roster.rolls, cast.targets.first().copied());
        let bonus: i32 = scene.casting_bonus(who, &casting.skill, casting.scroll.is_none(), cast.fast);
        let (needed, to_hit) = (casting.ctn.total() - bonus, scene.boon_tn(casting, target) - bonus);
        let mut odds = Self::begin(scene, target, casting.effects.iter().cloned());
        let mut landed = 0.0;
        for (total, chance) in TWO_D10.from(to_hit) {
            odds.earn(rolls.boons(total - to_hit), chance);
            let Some(target) = target else { continue };
            let moment = Moment { margin: total - needed, ..scene.spell_moment(who, casting) };
            for (base, share) in casting.damage.map_or(vec![(0, 1.0)], |damage| Spread::of_amount(&damage, &moment)) {
                let blow: Blow = scene.spell_blow(casting, base, target);
                let damage = casting.damage.map_or(0, |_| blow.land(total + bonus - blow.def, Edge::NONE).damage);
                let moment = Moment { damage, ..moment };
                let fails =
                    casting.save.map_or(1.0, |save| fails(scene, target, save, casting.effects.first(), &moment, 0));
                odds.damage.add(damage, chance * share * (1.0 - fails));
                odds.follow(scene, target, &moment, chance * share * fails, false);
                landed += chance * share;
            }
        }
        odds.damage.add(0, (1.0 - landed).max(0.0));
        (odds.success, odds.hit) = (Some(TWO_D10.at_least(needed)), TWO_D10.at_least(to_hit));
        odds.snag = TWO_D10.chance(|total| rolls.snags(total - needed) > 0);
        odds
    }

    /// For a power or a remedy, which needs no roll of its own.
    pub(crate) fn of_effects(scene: Scene<'_>, target: Who, effects: &[Effect], moment: &Moment) -> Self {
        let mut odds = Self { hit: 1.0, ..Self::begin(scene, Some(target), effects.iter().cloned()) };
        odds.follow(scene, target, moment, 1.0, false);
        odds
    }

    /// With the damage of so many such rolls, as of the missiles in a volley. The other chances are still one roll's.
    pub(crate) fn repeated(self, rolls: i32) -> Self {
        let damage = (1..rolls.min(16)).fold(self.damage.clone(), |sum, _| sum.plus(&self.damage));
        Self { damage, ..self }
    }

    fn begin(scene: Scene<'_>, target: Option<Who>, effects: impl Iterator<Item = Effect>) -> Self {
        let sticks = effects.map(|effect| (effect, 0.0)).collect();
        Self {
            sticks,
            target_hits: target.map_or(0, |it| scene.state[it].hits),
            damage: Spread(Vec::with_capacity(256)),
            ..Self::default()
        }
    }

    #[inline]
    fn earn(&mut self, points: i32, chance: f64) {
        self.boon += if points > 0 { chance } else { 0.0 };
        self.mean_boons += f64::from(points) * chance;
    }

    /// Counts in what follows a hit that has this chance: each effect's Save, and any harm that it adds.
    fn follow(&mut self, scene: Scene<'_>, target: Who, moment: &Moment, chance: f64, waylays: bool) {
        let (victim, last, mut harm) =
            (scene.roster.profile(target), self.sticks.len().saturating_sub(1), None::<Spread>);
        for (index, (effect, sticks)) in self.sticks.iter_mut().enumerate() {
            let on_target = effect.on == Whom::Target;
            if (effect.if_hurt && moment.damage == 0)
                || (on_target && victim.immune.iter().any(|&it| effect.inflicts(it)))
            {
                continue;
            }
            let helm = if waylays && index == last { victim.protection.stun_save } else { 0 };
            let fails = effect
                .save
                .filter(|_| on_target)
                .map_or(1.0, |save| fails(scene, target, save, Some(effect), moment, helm));
            *sticks += chance * fails;
            for outcome in effect.does.iter().filter(|_| on_target) {
                let Outcome::Harm { hits, kind, ignores_armor } = outcome else { continue };
                let ar =
                    scene.armor(target, None, if *ignores_armor { ArmorCounts::Ignored } else { ArmorCounts::Whole });
                let mut more = Spread(vec![1.0 - fails]);
                for (base, share) in Spread::of_amount(hits, moment) {
                    let blow = Blow {
                        base,
                        ar,
                        deals: Deals::BaseOnly,
                        multiply_base: 1,
                        takes: victim.takes(*kind),
                        ..Blow::default()
                    };
                    more.add(blow.land(0, Edge::NONE).damage, share * fails);
                }
                harm = Some(harm.map_or(more.clone(), |harm| harm.plus(&more)));
            }
        }
        match harm {
            None => self.damage.add(moment.damage, chance),
            Some(harm) => harm.iter().for_each(|(more, share)| self.damage.add(moment.damage + more, chance * share)),
        }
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

/// The chance that a Save is failed.
fn fails(scene: Scene<'_>, who: Who, save: Save, against: Option<&Effect>, moment: &Moment, more: i32) -> f64 {
    1.0 - TWO_D10.at_least(save.tn.fixed(moment) - scene.save_bonus::<i32>(who, save.stat, against) - more)
}

/// The chances of an attack or a spell, as JSON shows them.
#[derive(Serialize, JsonSchema)]
pub(crate) struct OddsView {
    success: f64,
    hit: f64,
    boon: f64,
    snag: f64,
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
        let effects =
            self.sticks.iter().map(|(effect, chance)| EffectChance { text: effect.to_string(), chance: *chance });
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
