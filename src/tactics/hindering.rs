//! Spells and powers that cost a foe his turns. What those are worth depends on the whole fight.

use super::{Tactics, approach::Attempt, declare::Rated, matchup::Hindrance};
use crate::fight::{Plan, Scene, Who};

/// In a larger fight no one foe matters enough.
const MOST_FOES: usize = 8;
/// A turn that a foe loses is often one that he would not have lived to take.
const SHARE_THAT_TELLS: f64 = 0.6;

/// What hindering one foe would come to.
#[derive(Clone, Copy)]
struct Stake {
    foe: Who,
    /// Of one of his turns, in hits of damage.
    turn: f64,
    /// Someone is going for him, and would wake him.
    is_under_attack: bool,
    /// All that he has left, if he is the last of the foes.
    last_hits: f64,
}

impl Stake {
    fn worth_of(self, hindrance: &Hindrance) -> f64 {
        let turns = if hindrance.ends_when_hurt && self.is_under_attack { 0.0 } else { hindrance.turns };
        hindrance.besides + (turns * self.turn).max(hindrance.knocks_out * self.last_hits)
    }
}

impl Tactics {
    /// Fills in an empty plan with the hindrance that is worth the most, if that is more than `attacking` is.
    pub(super) fn hinder(
        &mut self,
        scene: Scene<'_>,
        who: Who,
        target: Who,
        attacking: f64,
        plan: &mut Plan,
    ) -> Option<Rated> {
        if self.lore.matchup(scene.roster, who, target).hindrances.is_empty() {
            return None;
        }
        let stake = self.highest_stake(scene, who, target, attacking)?;
        let outlook = self.outlook(scene, who, stake.foe);
        let (matchup, repertoire) = self.lore.recall(scene.roster, who, stake.foe);
        let approach = outlook.approach(scene, matchup, repertoire);
        let mut better: Vec<&Hindrance> =
            matchup.hindrances.iter().filter(|it| stake.worth_of(it) > attacking).collect();
        better.sort_by(|one, other| stake.worth_of(other).total_cmp(&stake.worth_of(one)));
        for hindrance in better.into_iter().filter(|it| approach.is_sensible(&it.choice)) {
            if let Attempt::Now(terms) = approach.attempt(&hindrance.choice, false, plan) {
                return Some((terms, stake.worth_of(hindrance)));
            }
            plan.clear();
        }
        None
    }

    fn highest_stake(&mut self, scene: Scene<'_>, who: Who, target: Who, mut to_beat: f64) -> Option<Stake> {
        let foes = scene.state.everyone().filter(|&foe| scene.roster.are_foes(who, foe) && scene.is_in_the_fight(foe));
        let count =
            Some(foes.clone().filter(|&foe| self.knows_of(who, foe)).count()).filter(|&count| count <= MOST_FOES)?;
        let rate = self.exchange(scene, who, target).rate();
        let mut highest = None;
        for foe in foes.filter(|&foe| scene.state[foe].can_act()) {
            if !self.knows_of(who, foe) || !self.sight.sees(scene, who, foe) {
                continue;
            }
            let matchup = self.lore.matchup(scene.roster, who, foe);
            let stake = Stake {
                foe,
                turn: matchup.threat * rate * SHARE_THAT_TELLS,
                is_under_attack: count == 1 || self.minds[foe.index()].crowd > u16::from(foe == target),
                last_hits: if count == 1 { scene.state[foe].hits.into() } else { 0.0 },
            };
            let affordable = matchup.hindrances.iter().filter(|it| it.choice.way.sp() <= scene.state[who].mana.points);
            let most = affordable.map(|it| stake.worth_of(it)).fold(0.0, f64::max);
            if most > to_beat {
                (highest, to_beat) = (Some(stake), most);
            }
        }
        highest
    }
}
