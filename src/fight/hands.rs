//! What is in a fighter's hands: losing it, breaking it and picking it up.

use serde::{Deserialize, Serialize};

use super::{
    Cause, Decider, Point, Resolver, Scene, Who, Why,
    legal::Body,
    log::{Change, Deed, Landing, Onset},
    resolver::Progress,
};
use crate::{
    dice::Die,
    magic::Focus,
    rules::{Amount, Condition, Limit, Moment, RollKind},
};

/// A focus that has been knocked to the ground.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct DroppedFocus {
    pub at: Option<Point>,
}

impl Scene<'_> {
    /// The focus that a caster has the use of.
    #[inline]
    pub fn focus(self, who: Who) -> Focus {
        let fighter = &self.state[who];
        let is_out_of_reach = fighter.dropped_focus.is_some() || fighter.totals.lacks(Limit::Arms);
        if is_out_of_reach { Focus::Missing } else { fighter.focus }
    }

    /// Whether he holds a weapon, or a focus of the kind that is held in the hand.
    #[inline]
    pub fn can_be_disarmed(self, who: Who) -> bool {
        let fighter = &self.state[who];
        let is_hand_held = self.roster.profile(who).spellbook.school.as_ref().is_some_and(|school| school.held_focus);
        fighter.hands != [None; 2]
            || (is_hand_held && fighter.focus != Focus::Missing && fighter.dropped_focus.is_none())
    }

    /// What his School calls its focus.
    pub fn focus_name(self, who: Who) -> smol_str::SmolStr {
        self.roster.profile(who).spellbook.school.as_ref().map_or("focus".into(), |school| school.focus.clone())
    }
}

impl<T: Decider> Resolver<'_, T> {
    /// Takes his weapon, or else his focus, and sends it so many feet.
    pub(super) fn disarm(&mut self, by: Who, who: Who, feet: Amount) -> Progress<T> {
        if !self.scene().can_be_disarmed(who) {
            self.tell(who, || Change::HasNothingToDrop);
            return Ok(());
        }
        let flies = feet != Amount::flat(0);
        let mut lands_at = self.state[who].at;
        if let Some(at) = lands_at.filter(|_| flies) {
            let feet = self.amount(by, Why::Distance, &feet, &Moment::default())?;
            let flies_to = at.scattered(self.decider.face(by, Why::Direction, Die::Plain(10))?, feet);
            lands_at = Some(self.scene().terrain().map_or(flies_to, |terrain| terrain.flung(at, flies_to)));
        }
        let fighter = &mut self.state[who];
        let weapon = match fighter.hands.iter_mut().find_map(Option::take) {
            Some(index) => {
                let arm = &self.roster.profile(who).arsenal.arms[usize::from(index)];
                fighter.stocks[arm.supply].left -= 1;
                fighter.stocks[arm.supply].loaded = 0;
                fighter.dropped.push((index, lands_at));
                arm.name.clone()
            }
            None => {
                fighter.dropped_focus = Some(DroppedFocus { at: lands_at });
                self.scene().focus_name(who)
            }
        };
        let landing = match lands_at {
            Some(at) => Landing::At(at),
            None if flies => Landing::FeetAway(feet),
            None => Landing::Underfoot,
        };
        self.report(who, Condition::Disarmed, Some(by), || Onset::Disarmed { weapon, landing });
        Ok(())
    }

    pub(super) fn reload(&mut self, who: Who) {
        let (arsenal, fighter) = (&self.roster.profile(who).arsenal, &mut self.state[who]);
        let Some(arm) = fighter.hands[0].map(|index| &arsenal.arms[usize::from(index)]) else { return };
        if arm.launcher.is_some() && arm.ammunition.is_none_or(|supply| fighter.stocks[supply].left > 0) {
            fighter.stocks[arm.supply].loaded = 1;
            self.tell(who, || Deed::Reloads);
        }
    }

    /// A Snag breaks what the roll was made with. Anything else breaks the weapon in his main hand.
    pub(super) fn break_held(&mut self, who: Who, cause: &Cause<'_>) {
        let (profile, fighter) = (self.roster.profile(who), &mut self.state[who]);
        let own_roll = cause.roll.filter(|_| who == cause.by);
        if own_roll == Some(RollKind::Magic) {
            fighter.focus = Focus::Missing;
            return self.tell(who, || Change::FocusBreaks);
        }
        let breaking = match own_roll {
            Some(_) => cause.strike.and_then(|strike| profile.technique(strike.technique).0.arm),
            None => fighter.hands.into_iter().flatten().next(),
        };
        let hand = fighter.hands.iter_mut().find(|hand| hand.is_some() && **hand == breaking);
        match hand.and_then(Option::take) {
            Some(index) => {
                let arm = &profile.arsenal.arms[usize::from(index)];
                fighter.stocks[arm.supply].left -= 1;
                self.tell(who, || Change::WeaponBreaks(arm.name.clone()));
            }
            None if own_roll.is_some() => self.tell(who, || Change::HeldThingBreaks),
            None => self.tell(who, || Change::HasNothingToDrop),
        }
    }

    pub(super) fn pick_up(&mut self, who: Who, arm: u8) {
        let weapon = &self.roster.profile(who).arsenal.arms[usize::from(arm)];
        let fighter = &mut self.state[who];
        let distance =
            |index: &usize| fighter.dropped[*index].1.zip(fighter.at).map(|(there, here)| there.feet_to(here));
        let Some(index) =
            (0..fighter.dropped.len()).filter(|&index| fighter.dropped[index].0 == arm).min_by_key(distance)
        else {
            return;
        };
        fighter.dropped.remove(index);
        fighter.stocks[weapon.supply].left += 1;
        let mut hands = fighter.hands;
        let off_hand = self.scene().picks_up_with_off_hand(who, arm, hands);
        Body::draw(&mut hands, self.scene(), who, arm, off_hand);
        self.state[who].hands = hands;
        self.tell(who, || Deed::PicksUp(weapon.name.clone()));
    }

    pub(super) fn pick_up_focus(&mut self, who: Who) {
        if self.state[who].dropped_focus.take().is_some() {
            self.tell_from_scene(who, |scene| Deed::PicksUp(scene.focus_name(who)));
        }
    }

    /// After a fight, he gets back all that he dropped or threw. It goes into his hand only if that is empty.
    pub fn gather(&mut self, who: Who) {
        while let Some(&(arm, _)) = self.state[who].dropped.first() {
            let hands = self.state[who].hands;
            self.pick_up(who, arm);
            if hands[0].is_some() && self.state[who].hands[0] != hands[0] {
                self.state[who].hands = hands;
            }
        }
        self.pick_up_focus(who);
    }
}
