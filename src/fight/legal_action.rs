//! The part of legality that concerns one action: whether a fighter can do it from where his plan has got to.

use super::{
    Action, Care, Cast, Goal, Pace, Point, Refusal, Scene, Stride, Technique, Who,
    legal::{Body, Legal, require},
};
use crate::{
    character::Attack,
    field::{Allowance, DoorState},
    rules::{Limit, Move, Purpose, Range, Time},
};

impl<'a> Scene<'a> {
    /// Whether one action can be done by a fighter whose body is as given; it is then as the action leaves it.
    pub(super) fn check_action(self, who: Who, action: &Action, body: &mut Body) -> Legal {
        let (fighter, profile) = (&self.state[who], self.roster.profile(who));
        if !fighter.can_act() {
            self.check_helpless(who, action)?;
        }
        let arm_at =
            |arm: u8| profile.arsenal.arms.get(usize::from(arm)).ok_or(Refusal::Rule("there is no such weapon"));
        let needs_arms = || require(!fighter.totals.lacks(Limit::Arms), "that needs the use of the arms");
        match action {
            Action::Strike(strike) => self.check_strike(who, strike, body),
            Action::Defend(defence) => {
                let (attack, it) = self.known(who, defence.technique)?;
                require(it.purpose.is_defence(), "that Move is not a defence")?;
                if it.purpose == Purpose::Block { self.check_hands(who, attack, it, false, body) } else { Ok(()) }
            }
            Action::BreakFree(technique) => {
                require(!fighter.grips.is_empty(), "there is no hold to break")?;
                technique.map_or(Ok(()), |it| {
                    require(self.known(who, it)?.1.purpose == Purpose::Escape, "that Move breaks no hold")
                })
            }
            Action::KeepHold => require(fighter.holds.is_some(), "there is no hold to keep"),
            Action::Cast(cast) => self.check_cast(who, cast, body),
            Action::Use { supply, target } => {
                let found =
                    profile.arsenal.supplies.get(usize::from(*supply)).and_then(|it| Some((it, it.power.as_ref()?)));
                let (item, power) = found.ok_or(Refusal::Rule("there is no such thing to use"))?;
                self.check_supply(who, usize::from(*supply))?;
                if !item.daily {
                    needs_arms()?;
                }
                self.check_range(who, *target, power.range, None, body)
            }
            Action::Move(stride) => self.check_stride(who, stride, body),
            Action::Flee { ap } => self.check_flight(who, *ap, body),
            Action::Surrender => require(self.state.is_fighting, "there is no fight to give up"),
            Action::Stand => {
                require(body.prone, "only the prone stand up")?;
                body.prone = false;
                require(!self.state[who].totals.is_rooted, "there is no getting up while unable to move")
            }
            Action::Draw { arm, off_hand } => {
                let weapon = arm_at(*arm)?;
                needs_arms()?;
                require(body.hands[usize::from(*off_hand)] != Some(*arm), "that weapon is already in hand")?;
                require(fighter.stocks[weapon.supply].left > 0, "there is none left to draw")?;
                require(!(*off_hand && weapon.two_handed), "that weapon takes both hands")?;
                Body::draw(&mut body.hands, self, who, *arm, *off_hand);
                Ok(())
            }
            Action::PickUp { arm } => {
                arm_at(*arm).and(needs_arms())?;
                let lying = fighter.dropped.iter().filter(|(dropped, _)| dropped == arm);
                let nearest = lying.map(|&(_, at)| at).min_by_key(|&at| self.out_of_reach(body, at).is_some());
                let lies_at = nearest.ok_or(Refusal::Rule("that weapon is not on the ground"))?;
                self.out_of_reach(body, lies_at).map_or(Ok(()), Err)?;
                let off_hand = self.picks_up_with_off_hand(who, *arm, body.hands);
                Body::draw(&mut body.hands, self, who, *arm, off_hand);
                Ok(())
            }
            Action::PickUpFocus => {
                needs_arms()?;
                let lying = fighter.dropped_focus.ok_or(Refusal::Rule("the focus is not on the ground"))?;
                self.out_of_reach(body, lying.at).map_or(Ok(()), Err)
            }
            Action::Door { door, opens } => self.check_door(*door, *opens, body),
            Action::Load { arm, volley } => {
                let weapon = arm_at(*arm)?;
                needs_arms()?;
                require(weapon.launcher.is_some(), "that weapon is not loaded")?;
                require(body.hands[0] == Some(*arm), "that weapon is not in hand")?;
                let has = |with: &u16| {
                    profile.arsenal.attacks.iter().any(|it| it.arm == Some(*arm) && it.moves.contains(with))
                };
                let of_volley =
                    |with| Some(with).filter(has).and_then(|with| profile.arsenal.moves[usize::from(with)].volley);
                let missiles = volley.map_or(Some(1), |with| of_volley(with).map(|volley| volley.missiles));
                let missiles = missiles.ok_or(Refusal::Rule("that Move shoots no volley"))?;
                require(self.loaded(who, *arm, body) < missiles, "that weapon is already loaded")?;
                require(
                    weapon.ammunition.is_none_or(|at| fighter.stocks[at].left >= missiles),
                    "the ammunition has run out",
                )?;
                body.loads = Some((*arm, missiles));
                Ok(())
            }
            Action::FirstAid { target, care } => {
                needs_arms().and(self.check_range(who, *target, Range::Touch, None, body))?;
                let patient = &self.state[*target];
                match care {
                    Care::StopBleeding => require(patient.bleeding > 0, "there is no bleeding to stop"),
                    Care::Stabilize => {
                        require(patient.hits <= 0 && patient.bleeding > 0, "only the dying need stabilizing")
                    }
                    Care::Tend => require(!self.state.is_fighting, "wounds are tended for a rest, after the fight"),
                }
            }
            Action::Skill { skill, .. } => {
                require(usize::from(*skill) < profile.skills.len(), "there is no such skill")
            }
            Action::Other { ap } => require(*ap > 0, "an action takes at least 1 AP"),
        }
    }

    /// Why he cannot pick up something that lies at a spot, if he cannot.
    fn out_of_reach(self, body: &Body, lies_at: Option<Point>) -> Option<Refusal> {
        let distance = lies_at.zip(body.at).map(|(there, here)| there.feet_to(here));
        self.within(distance, self.roster.combat.reach.into(), body).and_then(|()| self.check_line(body, lies_at)).err()
    }

    /// The few things that someone who cannot act may still do.
    pub(super) fn check_helpless(self, who: Who, action: &Action) -> Legal {
        let fighter = &self.state[who];
        let is_out = self.statuses_taking(who, Limit::Action).next().is_some();
        match action {
            _ if is_out || !fighter.is_present() => Err(Refusal::Rule("that fighter cannot act at all")),
            Action::FirstAid { target, care: Care::Stabilize } if *target == who => Ok(()),
            _ if fighter.hits <= 0 => {
                Err(Refusal::Rule("at 0 hits or fewer, the only action is First Aid to stabilize oneself"))
            }
            Action::BreakFree(_) | Action::Surrender => Ok(()),
            Action::Move(Stride { goal: Goal::Away(_), .. }) | Action::Flee { .. } | Action::Stand
                if !fighter.totals.lacks(Limit::Action) =>
            {
                Ok(())
            }
            _ if fighter.totals.lacks(Limit::Action) => {
                Err(Refusal::Rule("in a Hold, the only action is trying to break free"))
            }
            _ => Err(Refusal::Rule("the afraid can only run")),
        }
    }

    pub(super) fn check_mobile(self, who: Who, body: &Body) -> Legal {
        require(!body.prone, "the prone must stand up before moving")?;
        require(!self.state[who].totals.is_rooted, "that fighter cannot move")
    }

    /// All that a move needs but a way to its goal.
    pub(super) fn check_setting_out(self, who: Who, stride: &Stride, body: &Body) -> Legal {
        require(
            stride.ap > 0 && i32::from(stride.ap) <= self.roster.combat.ap.per_round,
            "a move takes from 1 AP to a whole round",
        )?;
        self.check_mobile(who, body)?;
        require(
            stride.pace == Pace::Walk || !self.is_maimed(who, super::Location::Leg),
            "there is no running on a useless leg",
        )?;
        if let Goal::Toward(other) | Goal::Away(other) = stride.goal {
            require(other != who && other.index() < self.state.fighters.len(), "there is no such fighter to move by")?;
        }
        require(
            body.at.is_some() == (stride.goal != Goal::Anywhere)
                || !matches!(stride.goal, Goal::To(_) | Goal::Anywhere),
            if body.at.is_some() { "say where to move" } else { "there are no positions in this fight" },
        )
    }

    fn check_stride(self, who: Who, stride: &Stride, body: &mut Body) -> Legal {
        self.check_setting_out(who, stride, body)?;
        body.sprinted |= stride.pace == Pace::Sprint;
        let Some(from) = body.at else { return Ok(()) };
        let allowance = Allowance { speed: self.speed(who, stride.pace), ap: stride.ap.into() };
        let walk = self.walk(who, (from, body.swung), stride.goal, allowance);
        let walk = walk.ok_or(Refusal::NoWay)?;
        body.at = Some(walk.end());
        walk.opened.iter().for_each(|&door| body.swung.add(door, DoorState::Open));
        Ok(())
    }

    /// A weapon that is picked up goes back to the off hand if it is the second of a pair.
    pub(super) fn picks_up_with_off_hand(self, who: Who, arm: u8, hands: [Option<u8>; 2]) -> bool {
        let profile = self.roster.profile(who);
        profile.arsenal.attacks.iter().any(|it| it.combo.is_some() && profile.grip_for(it) == [hands[0], Some(arm)])
    }

    #[inline(always)]
    pub(super) fn known(self, who: Who, technique: Technique) -> Legal<(&'a Attack, &'a Move)> {
        let profile = self.roster.profile(who);
        let attack = profile.arsenal.attacks.get(usize::from(technique.attack));
        require(
            attack.is_some_and(|attack| attack.moves.contains(&technique.with)),
            "that Move is not known with that attack",
        )?;
        Ok(profile.technique(technique))
    }

    #[inline(always)]
    pub(super) fn loaded(self, who: Who, arm: u8, body: &Body) -> i32 {
        let weapon = &self.roster.profile(who).arsenal.arms[usize::from(arm)];
        body.loads.filter(|loads| loads.0 == arm).map_or(self.state[who].stocks[weapon.supply].loaded, |loads| loads.1)
    }

    pub(super) fn check_supply(self, who: Who, supply: usize) -> Legal {
        let stock = self.state[who]
            .stocks
            .get(supply)
            .filter(|stock| stock.left > 0)
            .ok_or(Refusal::Rule("there is none left"))?;
        if stock.ready_at > self.state.clock {
            Err(Refusal::Recharging(Time(stock.ready_at - self.state.clock)))
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn check_target(self, target: Who) -> Legal {
        require(
            self.state.fighters.get(target.index()).is_some_and(super::Fighter::is_present),
            "the target is out of the fight",
        )
    }

    /// The distance to a target from where the plan has got to, or as the table states it.
    #[inline(always)]
    pub(super) fn distance_from(self, body: &Body, target: Who, stated: Option<u16>) -> Option<i32> {
        body.at.zip(self.state[target].at).map(|(here, there)| here.feet_to(there)).or(stated.map(i32::from))
    }

    #[inline(always)]
    pub(super) fn within(self, distance: Option<i32>, reach: i32, body: &Body) -> Legal {
        match distance {
            Some(distance) if distance > reach && !body.sprinted => Err(Refusal::Reach { distance, reach }),
            _ => Ok(()),
        }
    }

    pub fn reach_of(self, range: Range) -> i32 {
        range.feet().max(self.roster.combat.reach.into())
    }

    fn check_range(self, who: Who, target: Who, range: Range, stated: Option<u16>, body: &Body) -> Legal {
        self.check_target(target)?;
        require(range != Range::Caster || target == who, "that works only on oneself")?;
        // Between fights, a friend is only a short walk away.
        let is_at_hand =
            target == who || (!self.state.is_fighting && stated.is_none() && !self.roster.are_foes(who, target));
        if is_at_hand {
            return Ok(());
        }
        self.check_line(body, self.state[target].at)?;
        self.within(self.distance_from(body, target, stated), self.reach_of(range), body)
    }

    fn check_cast(self, who: Who, cast: &Cast, body: &Body) -> Legal {
        let (fighter, casting, shape) = (&self.state[who], &cast.casting, cast.casting.shape);
        if casting.sp > fighter.mana.points {
            return Err(Refusal::Sp { needed: casting.sp, left: fighter.mana.points });
        }
        casting.scroll.map_or(Ok(()), |supply| self.check_supply(who, supply))?;
        require(
            !cast.fast || (casting.casting_time.is_none() && casting.scroll.is_none()),
            "that cannot be Fast Cast",
        )?;
        let cast_today =
            || fighter.ailments.cast_today.iter().filter(|id| [&casting.id, casting.counted_as()].contains(id)).count();
        require(
            casting.per_day.is_none_or(|most| cast_today() < most.into()),
            "that spell cannot be cast again today",
        )?;
        // With no positions, the table says who stands in a radius.
        if cast.targets.len() > shape.targets as usize && (shape.radius == 0 || body.at.is_some()) {
            return Err(Refusal::Targets(if shape.targets == 1 { "one target" } else { "the targets paid for" }));
        }
        for (index, &target) in cast.targets.iter().enumerate() {
            require(!cast.targets[..index].contains(&target), "a target is named twice")?;
            self.check_range(who, target, shape.range, cast.range, body)?;
        }
        if let Some(at) = cast.at {
            require(
                shape.radius > 0 && body.at.is_some(),
                "only a spell with a radius is aimed at a place, and only with positions",
            )?;
            let is_open = |here: Point| self.terrain().is_none_or(|it| it.after(body.swung).is_clear(here, at));
            if !body.sprinted && !body.at.is_none_or(is_open) {
                return Err(Refusal::NoLine);
            }
            self.within(body.at.map(|here| here.feet_to(at)), self.reach_of(shape.range), body)?;
        }
        let is_aimed = !cast.targets.is_empty() || cast.at.is_some();
        require(is_aimed || !casting.is_hostile() || !self.state.is_fighting, "that spell needs a target")
    }
}
