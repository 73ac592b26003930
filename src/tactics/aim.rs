//! Whom to go for.

use super::{Tactics, appeal::Appeal, closing::ap_to_cover, sightlines::Sightlines};
use crate::{
    fight::{Aim, AimFor, Order, Pace, Scene, Stage, Who},
    rules::{Limit, Temper},
};

/// A target farther off than this, in feet, is dropped for whoever has come closer.
const NEAR: i32 = 10;
/// A foe whom only his friends can see counts as so many feet farther off.
const ROUND_A_CORNER: i32 = 20;
/// Among no more fighters than this, those who choose their prey do so afresh in each round.
const SMALL_FIGHT: usize = 16;
/// Another foe has to be this much the better target, or he keeps the one that he has.
const WORTH_A_CHANGE: f32 = 1.15;
/// Each friend who is on a foe already makes him this much the better target.
const WORTH_OF_A_FRIEND: f32 = 0.1;
/// With positions, those who come after a foe has been promised this many times his hits may find nobody to strike.
const OVERKILL: f32 = 1.5;

/// About how many rounds it would take him alone to get at a foe who is so many feet off, and drop him.
#[inline(always)]
fn rounds_to_drop(scene: Scene<'_>, who: Who, foe: Who, appeal: Appeal, feet: Option<i32>) -> f32 {
    let prey = &scene.state[foe];
    let is_open = prey.totals.lacks(Limit::Defense) && (prey.turn.stage != Stage::Undeclared || !prey.can_act());
    let on_the_way = feet.map_or(0.0, |feet| {
        // A short walk is free, a short run spoils the attack, and anything more takes the round.
        match ap_to_cover(feet - appeal.reach, scene.speed(who, Pace::Walk)) {
            ..=1 => 0.0,
            2 => 0.4,
            ap => 1.0 + ap as f32 / 8.0,
        }
    });
    // The last blow takes a whole turn, however little is left to do.
    prey.hits as f32 * appeal.rounds_a_hit[usize::from(is_open)] + 0.5 + on_the_way
}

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
        let (order, temper) = (self.orders[side], scene.roster.profile(who).temper);
        let mut best: Option<((u32, f32), Who)> = None;
        for (_, foes) in self.sides.iter().enumerate().filter(|&(other, _)| other != side) {
            for &foe in foes.iter().filter(|&&foe| scene.is_in_the_fight(foe) && allowed(foe)) {
                let (fighter, feet) = (&scene.state[foe], remoteness(&mut self.sight, scene, who, foe));
                let appeal = self.appeals.of(&mut self.lore, scene.roster, &self.sides[side], (who, foe));
                let rounds = rounds_to_drop(scene, who, foe, appeal, feet);
                let crowd = self.minds[foe.index()].crowd - u16::from(held == Some(foe));
                let steps = feet.map_or(0, |feet| (feet + 4) / 10).min(0xfff) as u32;
                // He takes the foe in the lowest band, and within it the one who costs least.
                let (band, mut cost) = match (order, temper) {
                    (Order::SpreadOut, _) => (u32::from(crowd) << 12 | steps, rounds),
                    (Order::FocusFire, _) | (_, Temper::Cunning) => {
                        (0, rounds * appeal.weight / (1.0 + WORTH_OF_A_FRIEND * f32::from(crowd)))
                    }
                    (_, Temper::Beast) => (0, rounds / (1.0 + f32::from(crowd))),
                    (_, Temper::Brute) => (steps << 12 | u32::from(crowd / 2), rounds),
                    (_, Temper::Mindless) => (steps << 12 | u32::from(crowd), feet.unwrap_or(0) as f32),
                };
                let is_seen_to =
                    feet.is_some() && f32::from(crowd) * appeal.sides_damage > OVERKILL * fighter.hits as f32;
                cost *= if is_seen_to { 4.0 } else { 1.0 } * if held == Some(foe) { 1.0 } else { WORTH_A_CHANGE };
                // One whom he cannot hurt, or who is out cold or running, is left until nobody else is.
                let is_left = [!appeal.can_hurt, !fighter.is_standing(), fighter.totals.lacks(Limit::Nerve)];
                let key = (is_left.into_iter().fold(0, |bits, is_so| bits << 1 | u32::from(is_so)) << 24 | band, cost);
                if best.is_none_or(|(least, _)| key < least)
                    && self.knows_of(who, foe)
                    && self.sight.side_sees(scene, who, foe)
                {
                    best = Some((key, foe));
                }
            }
        }
        best.map(|(_, foe)| foe)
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
