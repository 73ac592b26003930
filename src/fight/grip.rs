//! Holds, grapples and the Choke Hold.

use serde::{Deserialize, Serialize};

use super::{
    Decider, Resolver, Strike, Tally, Technique, Who,
    log::{Change, Onset},
    resolver::{Progress, SaveCall},
};
use crate::{
    rules::{Condition, Lasts, Moment, Stat},
    text::is_default,
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choke {
    pub(super) stat: Stat,
    pub(super) tn: i32,
    pub(super) step: i32,
    pub(super) limit: i32,
    pub(super) out_for: Lasts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) stand_in: bool,
}

/// One fighter's hold on another, kept with the one who is held.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grip {
    pub holder: Who,
    pub condition: Condition,
    /// Of the Str Save that breaks it.
    pub tn: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    tn_is_stand_in: bool,
    pub(super) since: i32,
    choke: Option<Choke>,
}

/// The TN to break a grip.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Escape {
    pub tn: i32,
    pub stand_in: bool,
}

impl<T: Decider> Resolver<'_, T> {
    pub(super) fn seize(
        &mut self,
        holder: Who,
        who: Who,
        condition: Condition,
        Escape { tn, stand_in }: Escape,
        choke: Option<Choke>,
    ) {
        if !self.state[holder].can_act() {
            return;
        }
        // A new hold on the same foe takes the place of the old without a moment's freedom.
        if self.state[holder].holds == Some(who) {
            self.state[who].grips.retain(|grip| grip.holder != holder);
        } else {
            self.let_go(holder);
        }
        let since = self.state.clock;
        self.state[holder].holds = Some(who);
        self.state[who].grips.push(Grip { holder, condition, tn, tn_is_stand_in: stand_in, since, choke });
        self.report(who, condition, Some(holder), || Onset::Seized { holder, tn, stand_in });
        self.hinder(who);
    }

    #[inline]
    pub(super) fn let_go(&mut self, holder: Who) {
        let Some(who) = self.state[holder].holds.take() else { return };
        self.state[who].grips.retain(|grip| grip.holder != holder);
        self.refresh(who);

        if self.state[who].is_present() {
            self.tell(who, || Change::Freed { holder });
        }
    }

    /// Ends any hold of or on a fighter that is now too far to keep.
    pub fn part_grips(&mut self, who: Who) {
        let holders: Vec<Who> = self.state[who].grips.iter().map(|grip| grip.holder).chain([who]).collect();
        for holder in holders {
            let apart = self.state[holder].holds.and_then(|held| self.scene().distance(holder, held));
            let is_walled_off = self.state[holder].holds.is_some_and(|held| !self.scene().sees(holder, held));
            if is_walled_off || apart.is_some_and(|feet| feet > self.roster.combat.reach.into()) {
                self.let_go(holder);
            }
        }
    }

    /// Takes hold, and gives the margin of the first Save.
    pub(super) fn start_choke(&mut self, holder: Who, who: Who, choke: Choke, escape: Escape) -> Progress<T, i32> {
        self.seize(holder, who, Condition::Choked, escape, Some(choke));
        self.squeeze(holder, who, choke)
    }

    /// Rolls the Save against choking, and gives its margin. There is one a round, however many have hold of him.
    fn squeeze(&mut self, holder: Who, who: Who, choke: Choke) -> Progress<T, i32> {
        let is_spared = self.state[who].turn.has_gasped || self.state[who].totals.has(Condition::Unconscious);
        self.state[who].turn.has_gasped = self.state.is_fighting;
        if is_spared {
            // With no Save to fail, he is as one who has just made it.
            return Ok(0);
        }
        let bonus = self.scene().save_bonus(who, choke.stat, None);
        let call = SaveCall { stand_in: choke.stand_in, ..SaveCall::new(choke.stat, choke.tn, "the Choke Hold") };
        let margin = self.roll_save(who, bonus, call)?;
        if margin >= 0 {
            return Ok(margin);
        }
        if self.state[who].choke <= choke.limit {
            let span = self.roll_span(holder, who, choke.out_for, &Moment::default())?;
            self.inflict(who, Condition::Unconscious, Some(holder), span);
        } else {
            let penalty = (self.state[who].choke + choke.step).max(choke.limit);
            (self.state[who].choke, self.state[who].easing) = (penalty, -choke.step);
            self.refresh(who);
            self.tell(who, || Change::Chokes { penalty });
        }
        Ok(margin)
    }

    /// The closing step's Save against a Choke Hold, or its easing once released.
    pub(super) fn close_choke(&mut self, who: Who) -> Progress<T> {
        match self.state[who].grips.iter().find_map(|grip| Some((*grip, grip.choke?))) {
            Some((grip, choke)) if grip.since < self.state.clock => self.squeeze(grip.holder, who, choke).map(drop)?,
            Some(_) => {}
            None => self.ease(who, 1),
        }
        Ok(())
    }

    pub(super) fn ease(&mut self, who: Who, rounds: i32) {
        let fighter = &mut self.state[who];
        if fighter.choke < 0 {
            let penalty = fighter.choke.saturating_add(fighter.easing.saturating_mul(rounds)).min(0);
            fighter.choke = penalty;
            self.refresh(who);
            self.tell(who, || Change::Breathes { penalty });
        }
    }

    /// One Str Save, which breaks every hold whose TN it meets.
    pub(super) fn break_free(&mut self, who: Who, technique: Option<Technique>) -> Progress<T> {
        let Some(easiest) = self.state[who].grips.iter().min_by_key(|grip| grip.tn).copied() else { return Ok(()) };
        let it = technique.map(|technique| self.roster.profile(who).technique(technique).1);
        let mut bonus: T::Tally = self.scene().save_bonus(who, Stat::Str, None);
        it.into_iter().for_each(|it| bonus.plain(&it.name, it.save_bonus));
        let call = SaveCall { stand_in: easiest.tn_is_stand_in, ..SaveCall::new(Stat::Str, easiest.tn, "the hold") };
        let margin = self.roll_save(who, bonus, call)?;
        while let Some(grip) = self.state[who].grips.iter().find(|grip| grip.tn <= easiest.tn + margin) {
            self.let_go(grip.holder);
        }
        match technique.filter(|_| margin >= 0 && it.is_some_and(|it| it.counters) && self.state[who].can_act()) {
            Some(technique) => self.attack(who, &Strike::new(technique, easiest.holder), false),
            None => Ok(()),
        }
    }
}
