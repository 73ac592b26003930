//! Cancelling a declared action, to meet a blow with a defence.

use super::Tactics;
use crate::{
    fight::{Defence, Scene, Threat},
    odds::TWO_D10,
    rules::Condition,
};

/// He does not cancel a declaration that gives him more DEF than this.
const LITTLE_DEF: i32 = 1;
/// A defence only puts the end off, so a hit that it saves is worth this much of one that is dealt.
const WORTH_OF_A_HIT_SAVED: f64 = 0.5;
/// What his own action still counts for when one blow would drop him, and a friend may drop the attacker first.
const WORTH_WHEN_DESPERATE: f64 = 0.3;

/// What one of his defences, a Block or a Dodge, does against one kind of foe.
#[derive(Debug, Clone, Copy)]
pub(super) struct Parry {
    pub defence: Defence,
    /// What the dice must show for it to stop an attack, less the attack's AB. None unless it is a Block that could.
    pub needs: Option<i32>,
    /// What the foe does in a round, as things are and against this defence's DEF.
    pub harm: f64,
    pub harm_left: f64,
    /// What striking back is worth. It is 0 for a defence that does not.
    pub counter: f64,
}

impl Parry {
    /// In hits of damage, against an attack with this AB.
    #[inline]
    pub fn worth(&self, ab: i32) -> f64 {
        let stops = self.needs.map_or(0.0, |needs| TWO_D10.at_least(needs + ab));
        (self.harm - (1.0 - stops) * self.harm_left) * WORTH_OF_A_HIT_SAVED + stops * self.counter
    }
}

impl Tactics {
    /// The best defence against this very attack, if it is worth more than the declared action.
    #[inline]
    pub fn react(&mut self, scene: Scene<'_>, threat: &Threat) -> Option<Defence> {
        let (who, fighter) = (threat.target, &scene.state[threat.target]);
        // A cancel would cost him the DEF of his Move, and leave a Block short of whatever AB he has shifted.
        let is_guarded = fighter.turn.terms.declared_def(&scene.roster.combat) > LITTLE_DEF;
        // On the ground a defence is of little use, and one who gave up rising for each blow would never get up.
        if is_guarded || fighter.totals.has(Condition::Prone) || self.is_basic(scene.roster, who) {
            return None;
        }
        let matchup = self.lore.matchup(scene.roster, who, threat.attacker);
        let friends =
            || self.sides[scene.roster.side_of(who)].iter().filter(|&&it| it != who && scene.state[it].can_act());
        let is_desperate = fighter.hits <= matchup.foe_blow
            && friends().any(|it| self.minds[it.index()].target == Some(threat.attacker));
        let mut to_beat = self.minds[who.index()].worth * if is_desperate { WORTH_WHEN_DESPERATE } else { 1.0 };
        let mut best = None;
        for parry in &matchup.parries {
            let worth = parry.worth(threat.ab);
            // Alone, a defence that does not strike back only puts the end off.
            let gains = || parry.counter > 0.0 || friends().next().is_some();
            if worth > to_beat && gains() && scene.check_reaction(threat, parry.defence).is_ok() {
                (best, to_beat) = (Some(parry.defence), worth);
            }
        }
        best
    }
}
