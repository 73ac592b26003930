//! The round: initiative, declarations lowest first, resolution highest first, and the closing step.

use std::cmp::Reverse;

use super::{
    Action, Decider, Fighter, Goal, Pace, Plan, Refusal, Resolver, Scene, Stage, State, StatusKind, Stride, Tally,
    Terms, Who, Why,
    legal::require,
    log::{Deed, Harm, News, Rolling},
    resolver::Progress,
};
use crate::rules::{Activity, Aspect, Condition, Qualities, Stat, Time};

/// The next step of a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Next {
    /// No fight is on.
    Start,
    Initiative(Who),
    Declare(Who),
    Resolve(Who),
    /// The attacks after a fighter's first.
    FollowUp(Who),
    Close,
}

impl Scene<'_> {
    #[inline(always)]
    pub fn next(self) -> Next {
        let state = self.state;
        match () {
            () if !state.is_fighting => Next::Start,
            () if let Some(&who) = state.to_roll.last() => Next::Initiative(who),
            () if let Some(&who) = state.to_declare.last() => Next::Declare(who),
            () if let Some(&who) = state.to_resolve.last() => Next::Resolve(who),
            () if let Some(&who) = state.to_follow_up.last() => Next::FollowUp(who),
            () => Next::Close,
        }
    }

    /// Higher acts first. A tie goes to one who is holding, then the higher Spd Value, then whoever joined first.
    #[inline(always)]
    fn rank(self, who: Who) -> i128 {
        let (turn, joined) = (&self.state[who].turn, if self.state.last_joins_first { who.0 } else { !who.0 });
        let speed = self.roster.profile(who).values[Stat::Spd as usize];
        // One number sorts faster than four.
        (i128::from(turn.ip) << 64)
            + (i128::from(turn.is_holding) << 48)
            + (i128::from(speed) << 16)
            + i128::from(joined)
    }

    /// Whether one has yet to declare, and will act before another.
    #[inline]
    pub fn is_quicker(self, one: Who, other: Who) -> bool {
        self.state[one].turn.stage == Stage::Undeclared && self.rank(one) > self.rank(other)
    }

    /// The declaration of a fighter who has no choice to make.
    #[inline]
    pub fn forced_plan(self, who: Who) -> Option<Plan> {
        let fighter = &self.state[who];
        if fighter.can_act() {
            return None;
        }
        if fighter.totals.has(Condition::Fleeing) {
            return Some(self.rout(who));
        }
        let allows = |action: Action| self.check(who, &Plan::of(action)).is_ok();
        if allows(Action::BreakFree(None)) || allows(Action::FirstAid { target: who, care: super::Care::Stabilize }) {
            return None;
        }
        let fears = fighter.statuses.iter().find_map(|status| match status.kind {
            StatusKind::Condition { condition: Condition::Afraid, by } => by,
            _ => None,
        });
        let mut plan = Plan::default();
        if let Some(from) = fears.or_else(|| self.nearest(who, |other| self.roster.are_foes(who, other))) {
            let stands = fighter.totals.has(Condition::Prone);
            let ap = (fighter.turn.ap - if stands { self.roster.combat.ap.stand } else { 0 }).clamp(1, 100) as u8;
            plan.actions.extend(stands.then_some(Action::Stand));
            plan.actions.push(Action::Move(Stride { pace: Pace::Run, ap, goal: Goal::Away(from) }));
        }
        Some(Some(plan).filter(|plan| self.check(who, plan).is_ok()).unwrap_or_default())
    }

    /// It is not if he has no choice, or is a creature that is down.
    fn is_worth_saying_he_waits(self, who: Who) -> bool {
        let is_a_fallen_creature = !self.state[who].is_standing() && self.roster.profile(who).creature.is_some();
        !is_a_fallen_creature && self.forced_plan(who).is_none()
    }

    /// The first side with someone still in the fight, and whether there is another.
    #[inline]
    fn standing_sides(self) -> (Option<usize>, bool) {
        let mut sides =
            self.state.everyone().filter(|&who| self.is_in_the_fight(who)).map(|who| self.roster.side_of(who));
        let first = sides.next();
        (first, sides.any(|side| Some(side) != first))
    }

    /// Whether tactics have played for so long that nobody is going to win.
    pub fn is_stalemate(self) -> bool {
        self.state.round >= self.roster.combat.draw_after.into()
    }

    pub fn can_start(self) -> Result<(), Refusal> {
        require(!self.state.is_fighting, "the fight is already on")?;
        require(self.standing_sides().1, "a fight needs someone standing on each of two sides")
    }
}

impl<T: Decider> Resolver<'_, T> {
    pub fn start(&mut self) {
        let state = &mut *self.state;
        (state.is_fighting, state.round, state.winner) = (true, 0, None);
        state.order.clear();
        for who in state.everyone().rev() {
            (state[who].ip, state[who].engaged) = (None, false);
            state[who].break_rest();
            // Surprise that has waited for the fight lasts for its first round.
            let clock = state.clock;
            for status in state[who].statuses.iter_mut().filter(|it| it.condition() == Some(Condition::Surprised)) {
                status.until.get_or_insert(clock);
            }
            if state[who].is_present() {
                state.to_roll.push(who);
            }
        }
        self.steel_nerves();
        self.announce(News::InitiativeCalled);
    }

    /// Takes the next step, unless that is a declaration that someone has to choose.
    #[inline(always)]
    pub fn advance(&mut self) -> Progress<T> {
        match self.scene().next() {
            Next::Start => {}
            Next::Initiative(who) => self.roll_initiative(who)?,
            Next::Declare(who) => {
                if let Some(plan) = self.scene().forced_plan(who) {
                    let terms = self.scene().check(who, &plan).unwrap_or_default();
                    self.commit(who, plan, terms);
                }
            }
            Next::Resolve(who) => {
                self.state.to_resolve.pop();
                self.take_turn(who)?;
            }
            Next::FollowUp(who) => {
                self.state.to_follow_up.pop();
                self.follow_up(who)?;
            }
            // The last who had initiative to roll has gone.
            Next::Close if self.state.round == 0 => self.open_round(),
            Next::Close => self.close_round()?,
        }
        self.take_stock()
    }

    /// After a step, ends the fight if that has settled it, and otherwise sees who loses heart.
    #[inline(always)]
    pub fn take_stock(&mut self) -> Progress<T> {
        let is_shock = std::mem::take(&mut self.state.someone_is_shaken) || self.state.someone_fell;
        if self.state.someone_fell {
            self.see_if_over();
        }
        if is_shock && self.state.is_fighting { self.test_morale() } else { Ok(()) }
    }

    fn roll_initiative(&mut self, who: Who) -> Progress<T> {
        let mut bonus = T::Tally::default();
        bonus.include(&self.roster.profile(who).initiative);
        self.scene().add_stat_damage(&mut bonus, who, Stat::IN_INITIATIVE);
        let rolled = self.roll(who, Why::Initiative, bonus, None)?;
        self.tell(who, || Rolling::Initiative(rolled.working()));
        self.state.to_roll.pop();
        self.state[who].ip = Some(rolled.total);
        self.state.order.push(who);
        if self.state.round > 0 {
            self.enter_round(who);
        } else if self.state.to_roll.is_empty() {
            self.open_round();
        }
        Ok(())
    }

    /// A latecomer declares and acts in this round, at once if his initiative has passed.
    pub(super) fn enter_round(&mut self, who: Who) {
        self.ready(who);
        let (scene, rank) = (self.scene(), self.scene().rank(who));
        let declares = scene.state.to_declare.partition_point(|&other| scene.rank(other) > rank);
        self.state.to_declare.insert(declares, who);
        self.queue(who);
    }

    #[inline(always)]
    fn ready(&mut self, who: Who) {
        let (fighter, ap) = (&mut self.state[who], self.roster.combat.ap.per_round);
        fighter.turn.begin(fighter.ip.unwrap_or(0) + fighter.totals.modifier(Aspect::Initiative), ap);
    }

    /// Puts a fighter in his place among those yet to resolve.
    fn queue(&mut self, who: Who) {
        self.state.to_resolve.retain(|&other| other != who);
        let (scene, rank) = (self.scene(), self.scene().rank(who));
        let place = scene.state.to_resolve.partition_point(|&other| scene.rank(other) < rank);
        self.state.to_resolve.insert(place, who);
    }

    fn open_round(&mut self) {
        self.state.round += 1;
        let mut order = std::mem::take(&mut self.state.order);
        let (mut is_in_order, mut last_rank) = (true, i128::MAX);
        order.retain(|&who| self.state[who].is_present());
        for &who in &order {
            self.ready(who);
            let rank = self.scene().rank(who);
            (is_in_order, last_rank) = (is_in_order && rank < last_rank, rank);
        }
        if !is_in_order {
            order.sort_unstable_by_key(|&who| Reverse(self.scene().rank(who)));
        }
        let State { fighters, to_declare, .. } = &mut *self.state;
        // Those who are out cold have no turn to wait for.
        let has_a_turn = |who: &&Who| fighters[who.index()].is_standing() || fighters[who.index()].bleeding > 0;
        to_declare.extend(order.iter().filter(has_a_turn));
        self.state.to_resolve.extend(self.state.to_declare.iter().rev());
        self.state.order = order;
        self.announce(News::RoundBegun);
    }

    /// Declares for the fighter whose turn it is to. A refusal changes nothing.
    #[inline]
    pub fn declare(&mut self, who: Who, plan: Plan) -> Result<(), Refusal> {
        require(self.scene().next() == Next::Declare(who), "it is not that fighter's turn to declare")?;
        let terms = self.scene().check(who, &plan)?;
        self.commit(who, plan, terms);
        Ok(())
    }

    /// Declares a plan on the terms that the test of legality gave for it.
    pub fn commit(&mut self, who: Who, plan: Plan, terms: Terms) {
        self.commit_by_swap(who, &mut Box::new(plan), terms);
    }

    /// The same, leaving the box empty and ready for the next fighter.
    #[inline(always)]
    pub fn commit_by_swap(&mut self, who: Who, plan: &mut Box<Plan>, terms: Terms) {
        self.state.to_declare.pop();
        if T::Tally::SHOWN && (!plan.actions.is_empty() || self.scene().is_worth_saying_he_waits(who)) {
            self.tell_from_scene(who, |scene| Deed::Declares {
                plan: scene.intentions(who, plan),
                target: plan.strikes().next().map(|strike| strike.target),
                ap: terms.ap,
                goes_on: plan.carried.is_some(),
                carried_over: terms.ap.saturating_sub(scene.budget(who)).max(0),
                lost_def: scene.lost_def(who, plan, terms),
            });
        }
        if self.scene().lets_go(who, plan) {
            self.let_go(who);
        }
        let (fighter, hold) = (&mut self.state[who], plan.hold);
        fighter.turn.defence =
            plan.actions.iter().find_map(|it| if let Action::Defend(defence) = it { Some(*defence) } else { None });
        (fighter.turn.stage, fighter.turn.terms, fighter.carried) = (Stage::Declared, terms, None);
        std::mem::swap(&mut fighter.turn.plan, plan);
        plan.clear();
        if let Some(ip) = hold {
            (fighter.turn.ip, fighter.turn.is_holding) = (ip, true);
            self.queue(who);
        }
    }

    /// Holds an action that is already declared, which costs AP.
    pub fn hold(&mut self, who: Who, ip: i32) -> Result<(), Refusal> {
        let (turn, cost) = (&self.state[who].turn, self.roster.combat.ap.late_hold);
        require(
            turn.stage == Stage::Declared && self.state.to_resolve.contains(&who),
            "there is no declared action to hold",
        )?;
        require(ip < turn.ip, "an action is held to a lower initiative")?;
        if turn.terms.ap + cost > turn.ap {
            return Err(Refusal::Ap { needed: turn.terms.ap + cost, left: turn.ap });
        }
        let turn = &mut self.state[who].turn;
        (turn.ip, turn.is_holding, turn.ap) = (ip, true, turn.ap - cost);
        self.queue(who);
        self.tell(who, || Deed::HoldsAction { ip, ap: cost });
        Ok(())
    }

    pub(super) fn queue_follow_up(&mut self, who: Who) {
        // Turns are taken highest first, so each newcomer ranks below those already waiting.
        self.state.to_follow_up.insert(0, who);
    }

    /// Bleeding, then Choke Holds, then regeneration, then expiry.
    fn close_round(&mut self) -> Progress<T> {
        let roster = self.roster;
        let is_gripped = |fighter: &Fighter| fighter.choke < 0 || !fighter.grips.is_empty();
        let mut is_anyone_gripped = false;
        for index in 0..self.state.order.len() {
            let who = self.state.order[index];
            let fighter = &mut self.state[who];
            fighter.turn.stage = Stage::Resolved;
            is_anyone_gripped |= is_gripped(fighter);
            if let bleeding @ 1.. = fighter.bleeding
                && fighter.is_present()
            {
                self.hurt(None, who, bleeding, Qualities::default(), || Harm::Bleeding);
            }
        }
        if is_anyone_gripped {
            for who in self.state.order.clone() {
                if is_gripped(&self.state[who]) && self.state[who].is_present() {
                    self.close_choke(who)?;
                }
            }
        }
        for index in 0..self.state.order.len() {
            let (who, profile) = (self.state.order[index], roster.profile(self.state.order[index]));
            let fighter = &mut self.state[who];
            let terms = &fighter.turn.terms;
            fighter.winded = if terms.runs_flat_out { terms.running } else { 0 };
            if fighter.mana.points < profile.spell_points {
                fighter.mana.recover(&roster.magic.recovery, Activity::Active, Time(1), profile.spell_points);
            }
            if profile.regenerates.is_some() && fighter.is_present() {
                self.regenerate(who, 1);
            }
        }
        self.tick(1);
        // Nobody has acted in the round that the clock now shows.
        for index in 0..self.state.order.len() {
            let who = self.state.order[index];
            self.state[who].turn.stage = Stage::Undeclared;
        }
        self.see_if_over();
        if self.state.is_fighting {
            self.open_round();
        }
        Ok(())
    }

    /// Ends the fight if fewer than two sides are left in it.
    pub fn see_if_over(&mut self) {
        self.state.someone_fell = false;
        if let (winner, false) = self.scene().standing_sides()
            && self.state.is_fighting
        {
            self.end(winner);
        }
    }

    pub fn end(&mut self, winner: Option<usize>) {
        for who in self.state.everyone() {
            self.count_round_as_spent(who);
        }
        let state = &mut *self.state;
        (state.is_fighting, state.winner) = (false, winner);
        [&mut state.to_roll, &mut state.to_declare, &mut state.to_resolve, &mut state.to_follow_up]
            .into_iter()
            .for_each(Vec::clear);
        for fighter in &mut state.fighters {
            fighter.turn.begin(0, 0);
            (fighter.carried, fighter.winded) = (None, 0);
        }
        self.announce(News::Ended { winner });
        for who in self.state.everyone() {
            self.regroup(who);
            if Some(self.roster.side_of(who)) == winner && self.state[who].can_act() {
                self.gather(who);
            }
        }
    }

    /// A fight that ends in mid-round leaves the clock where it is, though those who have acted have had that round.
    fn count_round_as_spent(&mut self, who: Who) {
        let clock = self.state.clock;
        let fighter = &mut self.state[who];
        if fighter.turn.stage == Stage::Resolved {
            let begun = fighter.statuses.iter_mut().filter(|status| status.from <= clock);
            begun.filter_map(|status| status.until.as_mut()).for_each(|until| *until = (*until - 1).max(clock));
        }
    }
}
