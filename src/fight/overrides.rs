//! What the GM may change by decree, and the rolls that he calls for.

use super::{
    Decider, Plan, Point, Presence, Refusal, Resolver, Stage, StatusKind, Who, Why,
    legal::require,
    log::{Change, Override, Rolling},
    resolver::Progress,
};
use crate::rules::{Amount, Condition, Stat};

/// A skill, as its place in a profile, or a Save.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    Skill(usize),
    Save(Stat),
}

impl<T: Decider> Resolver<'_, T> {
    /// Sets a fighter's hits, bringing him back if he was dead or gone.
    pub fn set_hits(&mut self, who: Who, hits: i32) {
        let full = self.scene().full_hits(who);
        let before = std::mem::replace(&mut self.state[who].hits, hits);
        self.tell(who, || Override::Hits { hits, full });
        self.bring_back(who, hits);
        self.settle(who, before);
        self.hinder(who);
    }

    /// Puts one who is dead or gone back in the fight, if he could live with so many hits.
    pub(super) fn bring_back(&mut self, who: Who, hits: i32) {
        if !self.state[who].is_present() && hits >= self.roster.combat.death_below {
            self.state[who].presence = Presence::Here;
            self.state.order.retain(|&other| other != who);
            self.state.to_declare.retain(|&other| other != who);
            self.state.to_resolve.retain(|&other| other != who);
            self.state.to_roll.extend(self.state.is_fighting.then_some(who));
        }
    }

    /// Sets a rolled initiative. It counts from the next round, so that nobody acts twice in this one.
    pub fn set_initiative(&mut self, who: Who, ip: i32) -> Result<(), Refusal> {
        require(self.state.is_fighting && self.state[who].ip.is_some(), "that fighter has not rolled initiative")?;

        self.state[who].ip = Some(ip);
        let is_early = |&other: &Who| self.state[other].turn.stage == Stage::Undeclared;
        let nobody_has_acted = self.state.round > 0 && self.state.to_resolve.iter().all(is_early);
        let at_once = nobody_has_acted && self.state.to_declare.contains(&who);
        if at_once {
            self.state.to_declare.retain(|&other| other != who);
            self.enter_round(who);
        }
        self.tell(who, || Override::Initiative { ip, at_once });
        Ok(())
    }

    /// Puts a condition on. Being disarmed is no status: the weapon falls.
    pub fn impose(&mut self, who: Who, condition: Condition, rounds: Option<i32>) -> Progress<T> {
        if condition == Condition::Disarmed {
            return self.disarm(who, who, Amount::flat(0));
        }
        self.inflict(who, condition, None, self.span(who, rounds));
        Ok(())
    }

    /// Puts him at a spot, as the `nth` of those who are put there together.
    pub fn place(&mut self, who: Who, spot: Point, nth: usize) -> Result<(), Refusal> {
        let scene = self.scene();
        require(scene.terrain().is_none_or(|it| it.ground.layout().bounds().contains(spot)), "that is off the map")?;
        let at = scene.spot_among(who, &[spot], nth).unwrap_or(spot);
        self.tell(who, || Override::Position(at));
        self.move_to(who, at);
        self.part_grips(who);
        Ok(())
    }

    /// Takes off every modifier whose label fits, and says whether there was one.
    pub fn lift_modifiers(&mut self, who: Who, fits: impl Fn(&str) -> bool) -> bool {
        let statuses = &mut self.state[who].statuses;
        let is_meant = |kind: &StatusKind| matches!(kind, StatusKind::Modifier { label, .. } if fits(label));
        let lifted: Vec<_> = statuses.extract_if(.., |status| is_meant(&status.kind)).collect();
        self.refresh(who);
        for status in &lifted {
            self.tell(who, || Change::Lifted(status.label()).secret_if(status.secret));
        }
        !lifted.is_empty()
    }

    /// Declares out of turn, in place of anything already declared, for a fighter who has yet to resolve.
    pub fn redeclare(&mut self, who: Who, plan: Plan) -> Result<(), Refusal> {
        let is_waiting = self.state.to_resolve.contains(&who) && self.state[who].turn.stage != Stage::Resolved;
        require(is_waiting, "that fighter's turn has passed in this round")?;
        let terms = self.scene().check(who, &plan)?;
        self.state.to_declare.retain(|&other| other != who);
        self.state.to_declare.push(who);
        self.commit(who, plan, terms);
        Ok(())
    }

    fn test_bonus(&self, who: Who, test: Test) -> (T::Tally, Why) {
        match test {
            Test::Skill(skill) => (self.scene().skill_bonus(who, &self.roster.profile(who).skills[skill]), Why::Skill),
            Test::Save(stat) => (self.scene().save_bonus(who, stat, None), Why::Save(stat)),
        }
    }

    /// Rolls a skill or a Save against a TN, and says whether it succeeded.
    pub fn test(&mut self, who: Who, test: Test, tn: i32) -> Progress<T, bool> {
        match test {
            Test::Skill(skill) => self.check(who, &self.roster.profile(who).skills[skill], tn),
            Test::Save(stat) => Ok(self.save(who, stat, tn, self.test_bonus(who, test).0, "the GM's call")? >= 0),
        }
    }

    /// The higher total wins, and a tie goes to the one resisting, who rolls second.
    pub fn oppose(&mut self, (who, test): (Who, Test), (other, resists): (Who, Test)) -> Progress<T> {
        let (bonus, why) = self.test_bonus(who, test);
        let first = self.roll(who, why, bonus, None)?;
        let (bonus, why) = self.test_bonus(other, resists);
        let second = self.roll(other, why, bonus, Some(first.total))?;
        self.tell(who, || Rolling::Opposed { own: first.working(), other, resisting: second.working() });
        Ok(())
    }
}
