//! What an attack that is about to resolve is likely to do, with each defence that its target could cancel into.

use std::collections::BTreeMap;

use super::{Odds, TWO_D10, Tail};
use crate::{
    fight::{Assault, Blow, Cast, Defence, Scene, Threat},
    rules::{Move, Purpose},
};

/// A result of a Dancing Dodge that is rarer than this changes no figure that is shown.
const NEGLIGIBLE: f64 = 1e-6;

/// With Boons and Fate Points unspent.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Danger {
    pub hit: f64,
    pub mean_damage: f64,
    /// The chance that it takes all of his hits.
    pub fall: f64,
}

impl Danger {
    /// If he keeps his action. None for a trap.
    pub fn of(scene: Scene<'_>, threat: &Threat, assault: &Assault) -> Option<Self> {
        // The threat has the bonus as it was settled, with any counterspell or penalty for a further attack.
        let odds = match assault {
            Assault::Strike(strike) => {
                let blow = Blow { ab: threat.ab, ..scene.blow(threat.attacker, strike) };
                Odds::of_blow(scene, threat.attacker, strike, &blow, Tail::Whole)
            }
            Assault::Spell(cast) => {
                let at_him = Cast::new(cast.casting.clone(), Some(threat.target));
                Odds::of_cast_at(scene, threat.attacker, &at_him, threat.ab, Tail::Whole)
            }
            Assault::Trap { .. } => return None,
        };
        let hits_left = scene.state[threat.target].hits.max(1) as usize;
        let fall = odds.damage().iter().skip(hits_left).sum();
        Some(Self { hit: odds.hit(), mean_damage: odds.mean_damage(), fall })
    }

    /// If he cancels into a defence.
    pub fn after(scene: Scene<'_>, threat: &Threat, assault: &Assault, defence: Defence) -> Option<Self> {
        let profile = scene.roster.profile(threat.target);
        let (_, with) = profile.technique(defence.technique);
        let unblocked = match with.purpose {
            Purpose::Block => {
                1.0 - TWO_D10.at_least(scene.block_tn(threat) - scene.block_bonus::<i32>(threat, defence))
            }
            _ => 1.0,
        };

        let mut state = scene.state.clone();
        state[threat.target].turn.take_up(profile, defence);
        let mut sum = Self::default();
        for (steps, chance) in tumbles(scene, threat, with) {
            state[threat.target].turn.tumbled = steps;
            let danger = Self::of(Scene { state: &state, ..scene }, threat, assault)?;
            let share = chance * unblocked;
            sum.hit += danger.hit * share;
            sum.mean_damage += danger.mean_damage * share;
            sum.fall += danger.fall * share;
        }
        Some(sum)
    }
}

/// The chance of each number of steps that a Move's roll may give. Most Moves have no such roll, and give none.
fn tumbles(scene: Scene<'_>, threat: &Threat, with: &Move) -> BTreeMap<i32, f64> {
    let who = threat.target;
    let tumble = with.tumble.as_ref().filter(|_| scene.can_step_away(who));
    let skill = tumble.and_then(|tumble| scene.roster.profile(who).skill(&tumble.skill));
    let Some((tumble, skill)) = tumble.zip(skill) else { return BTreeMap::from([(0, 1.0)]) };

    let bonus: i32 = scene.skill_bonus(who, skill);
    let mut chances = BTreeMap::new();
    for (total, chance) in TWO_D10.from(i32::MIN) {
        *chances.entry(tumble.steps(total + bonus - tumble.tn)).or_default() += chance;
    }
    chances.retain(|_, chance| *chance > NEGLIGIBLE);
    chances
}
