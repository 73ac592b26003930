//! Losing and regaining hits.

use super::{
    Decider, Location, Morale, Presence, Resolver, Who,
    log::{Change, Harm},
    resolver::Progress,
};
use crate::rules::{Amount, Condition, Qualities, Quality};

impl<T: Decider> Resolver<'_, T> {
    /// Takes hits off. `harm` says how, for the log.
    #[inline(always)]
    pub fn hurt(&mut self, by: Option<Who>, who: Who, hits: i32, qualities: Qualities, harm: impl FnOnce() -> Harm) {
        let (profile, fighter) = (self.roster.profile(who), &mut self.state[who]);
        let before = fighter.hits;
        fighter.hits = (before - hits).max(-1_000_000);
        let lost = before - fighter.hits;
        if profile.regenerates.is_some_and(|rate| rate.except.meets(qualities)) {
            fighter.ailments.lasting += lost;
        }
        if qualities.has(Quality::Fire) {
            fighter.ailments.burns += lost;
        }
        if qualities.has(Quality::Venom) {
            fighter.ailments.venom += lost;
        }
        let left = fighter.hits;
        self.state.someone_is_shaken |= fighter.morale != Morale::Steadfast;
        if let Some(by) = by.filter(|&by| self.roster.are_foes(by, who)) {
            self.state[by].record.damage += i64::from(hits);
        }
        self.tell_from_scene(who, |scene| Change::Hurt { by, hits, left, full: scene.full_hits(who), harm: harm() });
        if hits > 0 && self.state[who].totals.has(Condition::Asleep) {
            self.lift(who, Condition::Asleep);
        }
        if left <= 0 {
            self.settle(who, before);
        }
    }

    /// Sees to what follows when hits have crossed 0 or the point of death, either way.
    pub fn settle(&mut self, who: Who, before: i32) {
        let hits = self.state[who].hits;
        if hits < self.roster.combat.death_below {
            self.kill(who);
        } else if hits <= 0 && before > 0 {
            self.state[who].record.dropped = true;
            self.tell(who, || Change::Drops);
            self.note_fall(who);
            self.hinder(who);
        } else if hits > 0 && before <= 0 {
            self.tell(who, || Change::ComesRound);
            self.inflict(who, Condition::Prone, None, self.span(who, None));
        }
    }

    pub(super) fn kill(&mut self, who: Who) {
        let fighter = &mut self.state[who];
        if fighter.is_present() {
            (fighter.record.dropped, fighter.hits) = (true, fighter.hits.min(self.roster.combat.death_below - 1));
            self.tell(who, || Change::Dies);
            self.remove(who, Presence::Dead);
        }
    }

    /// Takes a fighter out of the fight. What he has done to others runs its course, but holds end.
    pub fn remove(&mut self, who: Who, presence: Presence) {
        self.note_fall(who);
        self.state[who].presence = presence;
        self.state[who].bleeding = 0;
        self.hinder(who);
        while let Some(grip) = self.state[who].grips.last() {
            self.let_go(grip.holder);
        }
        self.state.to_roll.retain(|&other| other != who);
    }

    pub fn heal(&mut self, who: Who, hits: i32, only: Option<Quality>, source: &str) {
        let full = self.scene().full_hits(who);
        let fighter = &mut self.state[who];
        let before = fighter.hits;
        let most = match only {
            Some(Quality::Fire) => fighter.ailments.burns,
            Some(Quality::Venom) => fighter.ailments.venom,
            _ => i32::MAX,
        };
        let healed = hits.min(most).min(full - before).max(0);
        fighter.hits += healed;
        let still_lost = (full - fighter.hits).max(0);
        if let Some(ailments) = fighter.ailments.if_any_mut() {
            for (kind, lost) in [(Quality::Fire, &mut ailments.burns), (Quality::Venom, &mut ailments.venom)] {
                *lost = (*lost - if only == Some(kind) { healed } else { 0 }).min(still_lost);
            }
            ailments.lasting = ailments.lasting.min(still_lost);
            for wound in &mut ailments.wounds {
                wound.damage = wound.damage.min(still_lost);
                wound.blows = wound.blows.min(wound.damage);
            }
        }
        self.tell(who, || Change::Healed { hits: healed, source: source.into(), now: before + healed, full });
        self.settle(who, before);
    }

    pub(super) fn stop_bleeding(&mut self, who: Who) {
        if std::mem::take(&mut self.state[who].bleeding) > 0 {
            self.tell(who, || Change::StopsBleeding);
        }
    }

    /// Notes a Called Shot. A limb that has taken more than the Con Value is useless.
    pub(super) fn wound(&mut self, who: Who, location: Location, damage: i32) -> Progress<T> {
        let was_maimed = self.scene().is_maimed(who, location);
        let wound = &mut self.state[who].ailments.wounds[location as usize];
        (wound.blows, wound.damage) = ((wound.blows + 1).min(100), (wound.damage + damage).min(1_000_000));
        let penalty = wound.blows * self.roster.combat.limb_hit;
        if location == Location::Head || was_maimed || !self.state[who].is_present() {
            return Ok(());
        }
        if !self.scene().is_maimed(who, location) {
            self.tell(who, || Change::LimbHurt { limb: location, penalty });
            return Ok(());
        }
        self.tell(who, || Change::LimbUseless(location));
        match location {
            Location::Leg => self.inflict(who, Condition::Prone, None, self.span(who, None)),
            Location::Arm if self.state[who].hands[0].is_some() => self.disarm(who, who, Amount::flat(0))?,
            _ => {}
        }
        Ok(())
    }

    /// Gives back the hits that so many rounds of regeneration have earned.
    pub(super) fn regenerate(&mut self, who: Who, rounds: i32) {
        let Some(rate) = self.roster.profile(who).regenerates else { return };
        let full = self.scene().full_hits(who);
        let fighter = &mut self.state[who];
        let (mut time, mut hits, most) =
            (fighter.ailments.regenerating.saturating_add(rounds), fighter.hits, full - fighter.ailments.lasting);
        for (every, up_to) in [(rate.when_down.unwrap_or(rate.every).0, most.min(1)), (rate.every.0, most)] {
            let regained = (time / every).min(up_to - hits).max(0);
            (time, hits) = (time - regained * every, hits + regained);
            if hits < up_to {
                break;
            }
        }
        fighter.ailments.regenerating = if hits < most { time } else { 0 };
        if let regained @ 1.. = hits - fighter.hits {
            self.heal(who, regained, None, "regeneration");
        }
    }
}
