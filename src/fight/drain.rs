//! Stat damage, and all that it lowers.

use super::{Decider, Fighter, Resolver, Scene, Tally, Who, log::Change};
use crate::{character::Stats, rules::Stat};

impl Fighter {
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
        let lost = self.state[who].drained[stat as usize];
        if lost == 0 {
            return 0;
        }
        let (rolls, value) = (&self.roster.rolls, self.roster.profile(who).values[stat as usize]);
        rolls.stat_bonus(value - lost) - rolls.stat_bonus(value)
    }

    /// Adds what stat damage takes from a figure that rests on some stats.
    #[inline(always)]
    pub(super) fn add_stat_damage<K: Tally>(self, tally: &mut K, who: Who, stats: impl IntoIterator<Item = Stat>) {
        for stat in stats {
            let lost = self.bonus_lost(who, stat);
            tally.plain(format_args!("{} damage", stat.short()), lost);
            if K::SHOWN && lost != 0 && self.state[who].secretly_drained[stat as usize] > 0 {
                tally.mark_secret();
            }
        }
    }

    /// His stat bonuses as they now are.
    #[inline]
    pub fn bonuses(self, who: Who) -> Stats<i32> {
        let mut bonuses = self.roster.profile(who).bonuses;
        if self.state[who].drained != [0; 8] {
            Stat::ALL.iter().zip(&mut bonuses).for_each(|(&stat, bonus)| *bonus += self.bonus_lost(who, stat));
        }
        bonuses
    }

    /// His hits when he is unhurt.
    #[inline]
    pub fn full_hits(self, who: Who) -> i32 {
        (self.roster.profile(who).hits - self.state[who].withered).max(1)
    }
}

impl<T: Decider> Resolver<'_, T> {
    pub(super) fn drain(&mut self, who: Who, stat: Stat, points: i32) {
        if points <= 0 {
            return;
        }
        let value = self.roster.profile(who).values[stat as usize];
        let (hits_before, full_before) = (self.state[who].hits, self.scene().full_hits(who));
        let lost = &mut self.state[who].drained[stat as usize];
        let taken = points.min(value - *lost).max(0);
        *lost += taken;
        let left = value - *lost;
        if Stat::IN_HITS.contains(&stat) {
            self.state[who].withered += taken;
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
