//! Whom to go for.

use super::{Tactics, sightlines::Sightlines};
use crate::fight::{Aim, AimFor, Order, Scene, Who};

/// A target farther off than this, in feet, is dropped for whoever has come closer.
const NEAR: i32 = 10;
/// A foe whom only his friends can see counts as so many feet farther off.
const ROUND_A_CORNER: i32 = 20;

/// In feet.
#[inline]
fn remoteness(sight: &mut Sightlines, scene: Scene<'_>, who: Who, foe: Who) -> Option<i32> {
    Some(scene.distance(who, foe)? + if sight.sees(scene, who, foe) { 0 } else { ROUND_A_CORNER })
}

impl Tactics {
    /// The one already chosen while he stands, or else the best by the side's order.
    #[inline]
    pub(super) fn target(&mut self, scene: Scene<'_>, who: Who) -> Option<Who> {
        let (side, held) = (scene.roster.side_of(who), self.minds[who.index()].target);
        let (focuses, stands) = (self.orders[side] == Order::FocusFire, |it: &Who| scene.state[*it].is_standing());
        let kept = if focuses { self.marks[side] } else { held }.filter(|&it| self.sees(scene, who, it));
        let is_near =
            |target: &Who| focuses || remoteness(&mut self.sight, scene, who, *target).is_none_or(|feet| feet <= NEAR);
        let target = match kept.filter(stands).filter(is_near) {
            Some(target) if Some(target) == held => return held,
            Some(target) if self.lore.matchup(scene.roster, who, target).can_hurt => Some(target),
            _ => self.choose(scene, who, |_| true),
        };
        self.marks[side] = self.marks[side].filter(stands).or(target);
        self.lock_on(who, target);
        target
    }

    #[inline]
    fn sees(&mut self, scene: Scene<'_>, who: Who, other: Who) -> bool {
        self.knows_of(who, other) && self.sight.side_sees(scene, who, other)
    }

    #[inline]
    pub(super) fn knows_of(&self, who: Who, other: Who) -> bool {
        !self.minds[other.index()].is_hidden || self.minds[who.index()].is_hidden
    }

    pub(super) fn lock_on(&mut self, who: Who, target: Option<Who>) {
        if let Some(old) = std::mem::replace(&mut self.minds[who.index()].target, target) {
            self.minds[old.index()].crowd -= 1;
        }
        target.into_iter().for_each(|new| self.minds[new.index()].crowd += 1);
    }

    pub(super) fn choose(&mut self, scene: Scene<'_>, who: Who, allowed: impl Fn(Who) -> bool) -> Option<Who> {
        let (side, held) = (scene.roster.side_of(who), self.minds[who.index()].target);
        let (order, mut least, mut best) = (self.orders[side], u64::MAX, None);
        for (_, foes) in self.sides.iter().enumerate().filter(|&(other, _)| other != side) {
            for &foe in foes.iter().filter(|&&foe| scene.is_in_the_fight(foe)) {
                let crowd = u64::from(self.minds[foe.index()].crowd - u16::from(held == Some(foe)));
                let steps =
                    remoteness(&mut self.sight, scene, who, foe).map_or(0, |feet| (feet + 4) / 10).min(0xffff) as u64;
                let hits = scene.state[foe].hits as u64;
                let key = match order {
                    Order::FocusFire => hits << 16 | steps,
                    Order::SpreadOut => crowd << 48 | steps << 24 | hits,
                    Order::Usual | Order::BasicOnly => steps << 40 | (crowd / 2) << 24 | hits,
                };
                // One who is out cold is finished off only when nobody else is left.
                let key = key | u64::from(!scene.state[foe].is_standing()) << 62;
                if key < least && allowed(foe) && self.knows_of(who, foe) && self.sight.side_sees(scene, who, foe) {
                    let key = key | u64::from(!self.lore.matchup(scene.roster, who, foe).can_hurt) << 63;
                    if key < least {
                        (least, best) = (key, Some(foe));
                    }
                }
            }
        }
        best
    }

    /// Changes nothing when there is nobody to choose, since at a table that question is never asked.
    pub fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Option<Who> {
        let side = scene.roster.side_of(aim.who);
        if !aim.at_foes {
            let lost = |who: &Who| scene.roster.profile(*who).hits - scene.state[*who].hits;
            return self.sides[side].iter().copied().filter(|&it| scene.can_aim(aim, it)).max_by_key(lost);
        }
        self.sight.catch_up(scene);
        let mark = self.marks[side].filter(|_| self.orders[side] == Order::FocusFire);
        let usual = aim.usual.into_iter().chain(mark).find(|&it| scene.can_aim(aim, it));
        let target = usual.or_else(|| self.choose(scene, aim.who, |foe| scene.can_aim(aim, foe)))?;
        if aim.purpose == AimFor::Replacement {
            self.lock_on(aim.who, Some(target));
            self.marks[side] = mark.filter(|&it| scene.state[it].is_standing()).or(Some(target));
        }
        Some(target)
    }
}
