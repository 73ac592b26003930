//! Stat damage, and all that it lowers.

use super::{Decider, Resolver, Scene, Tally, Who, ailments::Ailments, log::Change};
use crate::{character::Stats, rules::Stat};

impl Ailments {
    /// Gives back so many points of each stat.
    pub(super) fn regain_stats(&mut self, points: i32) {
        self.drained = self.drained.map(|lost| (lost - points).max(0));
        self.secretly_drained = self.secretly_drained.map(|lost| (lost - points).max(0));
        self.withered = self.withered.min(Stat::IN_HITS.iter().map(|&stat| self.drained[stat as usize]).sum());
    }
}

impl Scene<'_> {
    /// What stat damage has done to a stat's bonus: 0 or less.
    #[inline(always)]
    pub fn bonus_lost(self, who: Who, stat: Stat) -> i32 {
        self.state[who].ailments.if_any().map_or(0, |ailments| self.bonus_lost_to(who, stat, ailments))
    }

    #[cold]
    fn bonus_lost_to(self, who: Who, stat: Stat, ailments: &Ailments) -> i32 {
        let lost = ailments.drained[stat as usize];
        let (rolls, value) = (&self.roster.rolls, self.roster.profile(who).values[stat as usize]);
        rolls.stat_bonus(value - lost) - rolls.stat_bonus(value)
    }

    /// Adds what stat damage takes from a figure that rests on some stats.
    #[inline(always)]
    pub(super) fn add_stat_damage<K: Tally>(self, tally: &mut K, who: Who, stats: impl IntoIterator<Item = Stat>) {
        let Some(ailments) = self.state[who].ailments.if_any() else { return };
        for stat in stats {
            let lost = self.bonus_lost_to(who, stat, ailments);
            tally.plain(format_args!("{} damage", stat.short()), lost);
            if K::SHOWN && lost != 0 && ailments.secretly_drained[stat as usize] > 0 {
                tally.mark_secret();
            }
        }
    }

    /// His stat bonuses as they now are.
    #[inline(always)]
    pub fn bonuses(self, who: Who) -> Stats<i32> {
        let mut bonuses = self.roster.profile(who).bonuses;
        if self.state[who].ailments.if_any().is_some() {
            Stat::ALL.iter().zip(&mut bonuses).for_each(|(&stat, bonus)| *bonus += self.bonus_lost(who, stat));
        }
        bonuses
    }

    /// His hits when he is unhurt.
    #[inline]
    pub fn full_hits(self, who: Who) -> i32 {
        (self.roster.profile(who).hits - self.state[who].ailments.withered).max(1)
    }
}

impl<T: Decider> Resolver<'_, T> {
    pub(super) fn drain(&mut self, who: Who, stat: Stat, points: i32) {
        if points <= 0 {
            return;
        }
        let value = self.roster.profile(who).values[stat as usize];
        let (hits_before, full_before) = (self.state[who].hits, self.scene().full_hits(who));
        let lost = &mut self.state[who].ailments.drained[stat as usize];
        let taken = points.min(value - *lost).max(0);
        *lost += taken;
        let left = value - *lost;
        if Stat::IN_HITS.contains(&stat) {
            self.state[who].ailments.withered += taken;
        }
        self.tell(who, || Change::Drained { stat, points, left });
        if stat == Stat::Con && left <= 0 {
            return self.kill(who);
        }
        let full = self.scene().full_hits(who);
        if full < full_before {
            let hits = hits_before - (full_before - full);
            self.state[who].hits = hits;
            self.tell(who, || Change::Withers { hits, full });
            self.settle(who, hits_before);
        }
    }
}
