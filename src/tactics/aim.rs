//! Whom to go for.

use super::{
    Tactics,
    quarry::{Cost, Preference, Quarry},
    sightlines::Sightlines,
};
use crate::{
    fight::{Aim, AimFor, Order, Pace, Scene, Who},
    rules::{Limit, Temper},
};

/// A target farther off than this, in feet, is dropped for whoever has come closer.
const NEAR: i32 = 10;
/// A foe whom only his friends can see counts as so many feet farther off.
const ROUND_A_CORNER: i32 = 20;
/// Among no more fighters than this, those who choose their prey do so afresh in each round.
const SMALL_FIGHT: usize = 16;

/// In feet.
#[inline]
fn remoteness(sight: &mut Sightlines, scene: Scene<'_>, who: Who, foe: Who) -> Option<i32> {
    Some(scene.distance(who, foe)? + if sight.sees(scene, who, foe) { 0 } else { ROUND_A_CORNER })
}

impl Tactics {
    /// The one already chosen while he stands, or else the best by his temper and the side's order.
    #[inline]
    pub(super) fn target(&mut self, scene: Scene<'_>, who: Who) -> Option<Who> {
        let (side, held) = (scene.roster.side_of(who), self.minds[who.index()].target);
        let (order, stands) = (self.orders[side], |it: &Who| scene.state[*it].is_standing());
        let is_choosy = matches!(scene.roster.profile(who).temper, Temper::Beast | Temper::Cunning);
        let kept = match order {
            Order::FocusFire => self.marks[side],
            Order::SpreadOut => held,
            _ => {
                // With everyone in reach, a foe whom his friends are also on only becomes the better target.
                let is_shared = |foe: &Who| self.minds[foe.index()].crowd > 1 && scene.state[who].at.is_none();
                held.filter(|foe| !is_choosy || self.minds.len() > SMALL_FIGHT || is_shared(foe))
            }
        };
        let is_running = |foe: &Who| scene.state[*foe].totals.lacks(Limit::Nerve);
        let kept = kept.filter(|it| stands(it) && !is_running(it)).filter(|&it| self.sees(scene, who, it));
        let is_near = |target: &Who| {
            order == Order::FocusFire
                || remoteness(&mut self.sight, scene, who, *target).is_none_or(|feet| feet <= NEAR)
        };
        let target = match kept.filter(is_near) {
            Some(target) if Some(target) == held => return held,
            Some(target) if self.lore.matchup(scene.roster, who, target).can_hurt => Some(target),
            _ => self.choose(scene, who, |_| true),
        };
        if order == Order::FocusFire {
            self.marks[side] = self.marks[side].filter(|it| stands(it) && !is_running(it)).or(target);
        }
        self.lock_on(who, target);
        target
    }

    #[inline]
    pub(super) fn sees(&mut self, scene: Scene<'_>, who: Who, other: Who) -> bool {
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
        let preference = Preference::of(self.orders[side], scene.roster.profile(who).temper);
        let has_position = scene.state[who].at.is_some();
        let (mut best, mut least) = (None, Cost::MAX);
        for (_, foes) in self.sides.iter().enumerate().filter(|&(other, _)| other != side) {
            for &foe in foes.iter().filter(|&&foe| scene.is_in_the_fight(foe) && allowed(foe)) {
                let quarry = Quarry {
                    prey: &scene.state[foe],
                    declared_def: scene.state[foe].turn.terms.declared_def(&scene.roster.combat),
                    appeal: self.appeals.of(&mut self.lore, scene.roster, &self.sides[side], (who, foe)),
                    feet: if has_position { remoteness(&mut self.sight, scene, who, foe) } else { None },
                    crowd: self.minds[foe.index()].crowd - u16::from(held == Some(foe)),
                    is_held: held == Some(foe),
                };
                let cost = quarry.cost(preference, || scene.speed(who, Pace::Walk));
                if cost < least && self.knows_of(who, foe) && self.sight.side_sees(scene, who, foe) {
                    (best, least) = (Some(foe), cost);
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
            if self.orders[side] == Order::FocusFire {
                self.marks[side] = mark.filter(|&it| scene.state[it].is_standing()).or(Some(target));
            }
        }
        Some(target)
    }
}
