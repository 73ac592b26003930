//! The one test of what is legal. The prompt, the listings and the tactics all go through it.

use super::{Action, Care, Cast, Defence, Goal, Pace, Plan, Point, Scene, Stride, Technique, Terms, Who};
use crate::{
    character::Attack,
    field::{Allowance, DoorState, Swung},
    rules::{Condition, Limit, Move, Purpose, Range, Time},
};

const MOST_ACTIONS: usize = 12;

/// Why an action is not allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0}")]
    Rule(&'static str),
    #[error("that needs {0}")]
    Needs(&'static str),
    #[error("that takes {needed} AP and {left} are left; only a single action that fills the round carries over")]
    Ap { needed: i32, left: i32 },
    #[error("that takes {needed} SP and {left} are left")]
    Sp { needed: i32, left: i32 },
    #[error("the target is {distance}' away, and that reaches {reach}'")]
    Reach { distance: i32, reach: i32 },
    #[error("a wall or a closed door is in the way")]
    NoLine,
    #[error("there is no way there")]
    NoWay,
    #[error("that needs a run of {needed}', and the target is {distance}' away")]
    RunUp { needed: i32, distance: i32 },
    #[error("each attack would be at {share:+}, and the least allowed is {least:+}")]
    Share { share: i32, least: i32 },
    #[error("Fighting Defensively shifts at most the skill's ranks, which are {ranks}")]
    Shift { ranks: i32 },
    #[error("the spell takes {0} at most")]
    Targets(&'static str),
    #[error("that is not ready for another {0}")]
    Recharging(Time),
}

pub(super) type Legal<T = ()> = Result<T, Refusal>;

#[inline]
pub(super) fn require(holds: bool, otherwise: &'static str) -> Legal {
    if holds { Ok(()) } else { Err(Refusal::Rule(otherwise)) }
}

/// What a plan's earlier actions change for its later ones.
#[derive(Debug, Clone, Copy)]
pub(super) struct Body {
    pub hands: [Option<u8>; 2],
    pub prone: bool,
    /// A weapon that the plan loads, and with how many.
    pub loads: Option<(u8, i32)>,
    pub at: Option<Point>,
    pub swung: Swung,
    /// A sprint goes an unknown distance, so reach is left to be seen.
    pub sprinted: bool,
}

impl Body {
    pub fn draw(hands: &mut [Option<u8>; 2], scene: Scene<'_>, who: Who, arm: u8, off_hand: bool) {
        let arms = &scene.roster.profile(who).arsenal.arms;
        let (own, other) = (usize::from(off_hand), usize::from(!off_hand));
        let fills_both = |arm: u8| arms[usize::from(arm)].two_handed;
        let is_only_one = hands[other] == Some(arm) && scene.state[who].stocks[arms[usize::from(arm)].supply].left < 2;
        if fills_both(arm) || hands[other].is_some_and(fills_both) || is_only_one {
            hands[other] = None;
        }
        hands[own] = Some(arm);
    }
}

/// What a fighter is holding, and where he is.
pub(crate) struct Stance {
    /// The weapon in the main hand and in the off hand.
    pub hands: [Option<u8>; 2],
    pub at: Option<Point>,
    /// The doors that he has opened or closed.
    pub swung: Swung,
    /// Those loaded in the main weapon.
    pub missiles: i32,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(super) fn body(self, who: Who) -> Body {
        let fighter = &self.state[who];
        Body {
            hands: fighter.hands,
            prone: fighter.totals.has(Condition::Prone),
            loads: None,
            at: fighter.at,
            swung: Swung::default(),
            sprinted: false,
        }
    }

    /// How a fighter would stand after a plan's actions.
    pub fn after(self, who: Who, plan: &Plan) -> Stance {
        let mut body = self.body(who);
        // Whatever is wrong with the plan is for `check` to say.
        plan.actions.iter().for_each(|action| self.check_action(who, action, &mut body).unwrap_or_default());
        let missiles = body.hands[0].map_or(0, |arm| self.loaded(who, arm, &body));
        Stance { hands: body.hands, at: body.at, swung: body.swung, missiles }
    }

    /// The AP that a fighter has for a plan. Outside a fight nobody counts them.
    #[inline]
    pub fn budget(self, who: Who) -> i32 {
        if self.state.is_fighting { self.state[who].turn.ap } else { i32::MAX }
    }

    /// Whether a fighter may declare a plan now, and on what terms.
    pub fn check(self, who: Who, plan: &Plan) -> Legal<Terms> {
        let (fighter, combat) = (&self.state[who], &self.roster.combat);
        require(fighter.is_present(), "that fighter is out of the fight")?;
        require(plan.actions.len() <= MOST_ACTIONS, "that is too many actions for one round")?;
        let (paid, resumed) = plan.carried.map_or((0, 0), |(paid, actions)| (paid, usize::from(actions)));
        let (mut body, mut terms) = (self.body(who), Terms::default());
        let (mut main_actions, mut strikes, mut moved, mut run) = (0, 0, 0, 0);
        let (mut skill_ranks, mut has_fled) = (None, false);
        for (index, action) in plan.actions.iter().enumerate() {
            require(!has_fled, "flight is the last thing that he does in the round")?;
            has_fled = matches!(action, Action::Flee { .. });
            // What was begun last round was checked then, and is again as it resolves.
            if index >= resumed {
                if self.state.map.is_some() {
                    self.check_targets_are_seen(who, action)?;
                }
                self.check_action(who, action, &mut body)?;
            }
            match action {
                Action::Strike(_) => strikes += 1,
                Action::Defend(Defence { technique, .. }) | Action::BreakFree(Some(technique)) => {
                    let (attack, it) = self.roster.profile(who).technique(*technique);
                    terms.def = it.def;
                    terms.forfeits_shield = self.roster.profile(who).arsenal.forfeits_shield(attack, it);
                    skill_ranks = Some(attack.ranks);
                    main_actions += 1;
                }
                Action::Cast(_) | Action::BreakFree(None) => main_actions += 1,
                Action::Move(stride) => {
                    moved += i32::from(stride.ap);
                    run += if stride.pace == Pace::Walk { 0 } else { i32::from(stride.ap) };
                }
                Action::Flee { ap } => (moved, run) = (moved + i32::from(*ap), run + i32::from(*ap)),
                Action::Surrender => require(plan.actions.len() == 1, "one who surrenders does nothing else")?,
                _ => {}
            }
            terms.ap += self.price(who, action);
        }
        require(main_actions + strikes.min(1) <= 1, "one attack, defence or spell a round")?;
        terms.runs_flat_out = run >= combat.ap.per_round;
        if strikes > 0 {
            let (ranks, free_moves) = self.strike_terms(who, plan, moved, &mut terms)?;
            (skill_ranks, run) = (Some(ranks), (run - free_moves).max(0));
        }
        require(!plan.guard || strikes == 1, "the guard takes the place of a Two Weapon Combo's second attack")?;
        terms.running = (run * combat.run_penalty + fighter.winded).max(combat.ap.per_round * combat.run_penalty);
        if plan.defensive > 0 {
            let ranks = skill_ranks.ok_or(Refusal::Rule("Fighting Defensively goes with an attack or a defence"))?;
            terms.shifted =
                Some(plan.defensive.into()).filter(|&shifted| shifted <= ranks).ok_or(Refusal::Shift { ranks })?;
        }
        require(
            plan.hold.is_none_or(|ip| ip < fighter.turn.ip && self.state.is_fighting),
            "an action is held to a lower initiative",
        )?;
        terms.ap -= paid;
        let (left, is_one_action) = (self.budget(who), plan.actions.len() == strikes.max(1));
        if terms.ap > left && !(is_one_action && left == combat.ap.per_round) {
            return Err(Refusal::Ap { needed: terms.ap, left });
        }
        Ok(terms)
    }

    /// Nobody plans an attack on someone whom his side cannot see.
    fn check_targets_are_seen(self, who: Who, action: &Action) -> Legal {
        let (first, others) = match action {
            Action::Strike(strike) => (Some(strike.target), &strike.others[..]),
            Action::Cast(cast) if cast.casting.is_hostile() => (None, &cast.targets[..]),
            _ => return Ok(()),
        };
        first.iter().chain(others).try_for_each(|&target| {
            self.check_target(target)?;
            require(self.side_sees(who, target), "nobody on that side can see the target")
        })
    }

    /// An action's AP. Strikes are priced together, so each is 0 here.
    #[inline(always)]
    pub fn price(self, who: Who, action: &Action) -> i32 {
        let (ap, profile) = (&self.roster.combat.ap, self.roster.profile(who));
        match action {
            Action::Strike(_) | Action::Surrender => 0,
            Action::Defend(Defence { technique, .. }) | Action::BreakFree(Some(technique)) => {
                let (attack, it) = profile.technique(*technique);
                it.ap.given(attack.bma)
            }
            Action::BreakFree(None) => ap.break_free,
            Action::KeepHold => ap.keep_hold,
            Action::Cast(cast) => match cast.casting.casting_time {
                Some(Time(rounds)) => rounds.min(100_000) * ap.per_round,
                None if cast.fast => ap.fast_cast,
                None => ap.cast,
            },
            Action::Use { supply, .. } => profile.arsenal.supplies[usize::from(*supply)]
                .power
                .as_ref()
                .and_then(|power| power.ap)
                .unwrap_or(ap.use_item),
            Action::Move(Stride { ap, .. }) | Action::Flee { ap } | Action::Other { ap } => (*ap).into(),
            Action::Stand => ap.stand,
            Action::Draw { .. } => ap.draw,
            Action::PickUp { .. } | Action::PickUpFocus => ap.pick_up,
            Action::Door { .. } => self.terrain().map_or(0, |terrain| terrain.ground.rules().door_ap.into()),
            Action::Load { arm, volley } => {
                let volley = volley.and_then(|with| profile.arsenal.moves[usize::from(with)].volley);
                volley.map_or(profile.arsenal.arms[usize::from(*arm)].load_ap, |volley| volley.load_ap)
            }
            Action::FirstAid { .. } => ap.first_aid,
            Action::Skill { skill, .. } if &*profile.skills[usize::from(*skill)].id == "perception" => ap.perception,
            Action::Skill { .. } => ap.skill,
        }
    }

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
