//! What outcomes are worth, in hits of damage. These are judgements about play, not rules.

use crate::{
    fight::{Scene, Stage, Who},
    rules::{Aspect, Condition, Effect, Lasts, Limit, Moment, Outcome, Time, Whom},
};

/// A fight is usually settled within so many more rounds, so nothing is valued for longer.
const HORIZON: f64 = 3.0;
/// A wound that is left to bleed is reckoned to do so for this many rounds.
pub(super) const ROUNDS_OF_BLEEDING: f64 = 4.0;

/// What has already been done to a target, and so is not worth doing again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Plight {
    pub prone: bool,
    pub dazed: bool,
    pub unarmed: bool,
    pub helpless: bool,
    /// He has an action declared that can still be spoilt.
    pub yet_to_act: bool,
    /// The blow drops him whatever is added to it.
    pub falling: bool,
}

impl Plight {
    #[inline]
    pub fn of(scene: Scene<'_>, who: Who) -> Self {
        let fighter = &scene.state[who];
        Self {
            prone: fighter.totals.has(Condition::Prone),
            dazed: fighter.totals.has(Condition::Dazed),
            unarmed: !scene.can_be_disarmed(who),
            helpless: !fighter.can_act(),
            yet_to_act: fighter.turn.stage == Stage::Declared,
            falling: false,
        }
    }

    #[inline]
    pub fn bits(self) -> [bool; 6] {
        [self.prone, self.dazed, self.unarmed, self.helpless, self.yet_to_act, self.falling]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub scene: Scene<'a>,
    pub target: Who,
    pub plight: Plight,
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
        let on_target = effect.on == Whom::Target;
        let plight = if on_target { self.plight } else { Plight::default() };
        let immune = &self.scene.roster.profile(self.target).immune;
        let telling = effect.does.iter().filter(|outcome| match outcome {
            _ if plight.falling => false,
            Outcome::Condition(condition) => !(on_target && immune.contains(condition)),
            _ => true,
        });
        let harm: f64 = telling.map(|outcome| self.harm(outcome, plight, rounds.min(HORIZON), &moment)).sum();
        if matches!(effect.on, Whom::Target | Whom::Foes) { harm } else { -harm }
    }

    /// How bad an outcome is for the one it falls on.
    fn harm(&self, outcome: &Outcome, plight: Plight, rounds: f64, moment: &Moment) -> f64 {
        let (roster, hits) = (self.scene.roster, self.scene.roster.profile(self.target).hits);
        let turns = match outcome {
            Outcome::Condition(Condition::Prone) if plight.prone => 0.0,
            Outcome::Condition(Condition::Prone) => 1.0,
            Outcome::Condition(Condition::Dazed) if plight.dazed => 0.0,
            Outcome::Condition(_) if plight.helpless => 0.0,
            Outcome::Condition(Condition::Held) if roster.seats.len() > 2 => 0.8,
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
            Outcome::Disarm(_) if plight.unarmed => 0.0,
            Outcome::Disarm(_) if plight.yet_to_act => 0.8,
            Outcome::Disarm(_) => 0.35,
            Outcome::BreakWeapon => 2.0,
            Outcome::AttackAlly | Outcome::Misdirect => 1.0,
            Outcome::Reload => -0.1,
            Outcome::Bleed(hits) => return ROUNDS_OF_BLEEDING * hits.mean(moment),
            Outcome::Drain { by, .. } => return by.mean(moment),
            Outcome::Slay => return hits.into(),
            // Harm is counted in the odds, and what shapes an attack or a spell is weighed where it is bought.
            Outcome::Harm { .. }
            | Outcome::AddBase(_)
            | Outcome::AddDamage(_)
            | Outcome::MultiplyBase(_)
            | Outcome::HalveArmor
            | Outcome::ExtraAttack(_)
            | Outcome::HarderSave(_)
            | Outcome::Extend(_) => 0.0,
            Outcome::Cure(_)
            | Outcome::Push(_)
            | Outcome::Shuffle(_)
            | Outcome::Heal { .. }
            | Outcome::StopBleeding
            | Outcome::Anoint { .. }
            | Outcome::Make { .. }
            | Outcome::Figure { .. }
            | Outcome::Note(_) => 0.0,
        };
        turns * self.turn
    }
}
