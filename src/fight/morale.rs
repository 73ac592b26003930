//! Losing heart: the Will Saves that a fight's shocks call for.

use serde::{Deserialize, Serialize};

use super::{
    Decider, Presence, Resolver, Scene, Tally, Who,
    resolver::{Progress, SaveCall},
};
use crate::{
    rules::{Condition, STAND_INS, Stat},
    text::keywords,
};

keywords! {
    /// How easily a fighter loses heart.
    #[derive(Default)]
    pub(crate) enum Morale {
        #[default]
        Steadfast = "steadfast",
        Normal = "normal",
        Wavering = "wavering",
    }
}

/// What may make a fighter lose heart. Each calls for one Save in a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shock {
    StrongestDown,
    ManyDown,
    BadlyHurt,
}

impl Shock {
    pub const ALL: [Self; 3] = [Self::StrongestDown, Self::ManyDown, Self::BadlyHurt];

    fn words(self) -> &'static str {
        match self {
            Self::StrongestDown => "losing heart now that the side's strongest is down",
            Self::ManyDown => "losing heart now that so many are down",
            Self::BadlyHurt => "losing heart at being badly hurt",
        }
    }
}

impl Scene<'_> {
    /// The TN of his Saves, with its path in the rules. None if he makes none.
    fn morale_tn(self, who: Who) -> Option<(i32, &'static str)> {
        let (fighter, rules) = (&self.state[who], &self.roster.combat.morale);
        let tn = match fighter.morale {
            Morale::Steadfast => return None,
            Morale::Normal => (rules.normal_tn, "combat.morale.normal_tn"),
            Morale::Wavering => (rules.wavering_tn, "combat.morale.wavering_tn"),
        };
        let has_heart_to_lose = fighter.is_standing() && !fighter.totals.has(Condition::Fleeing);
        (has_heart_to_lose && !self.roster.profile(who).is_fearless()).then_some(tn)
    }

    fn is_badly_hurt(self, who: Who) -> bool {
        let percent = i64::from(self.roster.combat.morale.hurt_percent);
        i64::from(self.state[who].hits) * 100 < i64::from(self.full_hits(who)) * percent
    }

    /// Those who have fled or surrendered are out of the fight, but they are not down.
    fn is_down(self, who: Who) -> bool {
        let fighter = &self.state[who];
        !fighter.is_standing() && fighter.presence != Presence::Fled && !fighter.totals.has(Condition::Surrendered)
    }

    /// He, and the others of his side who were on their feet at any time in this fight.
    fn comrades(self, who: Who) -> impl Iterator<Item = Who> + Clone {
        let began_at = self.state.clock + 1 - self.state.round;
        let took_part = move |other: Who| {
            let fighter = &self.state[other];
            let was_up = fighter.is_standing() || (fighter.ip.is_some() && fighter.fell_at >= began_at);
            was_up && fighter.presence != Presence::Left
        };
        self.state.everyone().filter(move |&other| !self.roster.are_foes(who, other) && took_part(other))
    }

    fn has_met(self, who: Who, shock: Shock) -> bool {
        let comrades = self.comrades(who);
        match shock {
            Shock::StrongestDown => {
                // Of several who are alike, none is missed while another stands.
                let strength = |other: Who| (self.roster.profile(other).level, self.roster.profile(other).hits);
                comrades.max_by_key(|&other| (strength(other), !self.is_down(other))).is_some_and(|it| self.is_down(it))
            }
            Shock::ManyDown => {
                let down = comrades.clone().filter(|&other| self.is_down(other)).count();
                down > 0 && down * 100 >= comrades.count() * usize::from(self.roster.combat.morale.down_percent)
            }
            Shock::BadlyHurt => self.is_badly_hurt(who),
        }
    }
}

impl<T: Decider> Resolver<'_, T> {
    /// As a fight starts, every shock is still to come, but for the wounds that a fighter has already.
    pub(super) fn steel_nerves(&mut self) {
        for who in self.state.everyone() {
            let is_hurt = self.state[who].morale != Morale::Steadfast && self.scene().is_badly_hurt(who);
            self.state[who].has_faced = Shock::ALL.map(|shock| is_hurt && shock == Shock::BadlyHurt);
        }
    }

    /// Calls for a Save for each shock that has come since the last time. Whoever fails one takes flight.
    pub(super) fn test_morale(&mut self) -> Progress<T> {
        for who in self.state.everyone() {
            for shock in Shock::ALL {
                let Some((tn, path)) = self.scene().morale_tn(who) else { break };
                if self.state[who].has_faced[shock as usize] || !self.scene().has_met(who, shock) {
                    continue;
                }
                self.state[who].has_faced[shock as usize] = true;
                let bonus = self.scene().save_bonus(who, Stat::Will, None);
                let stand_in = T::Tally::SHOWN && self.roster.origin(path) == STAND_INS;
                let call = SaveCall { stand_in, ..SaveCall::new(Stat::Will, tn, shock.words()) };
                if self.roll_save(who, bonus, call)? < 0 {
                    self.inflict(who, Condition::Fleeing, None, self.span(who, None));
                }
            }
        }
        Ok(())
    }
}
