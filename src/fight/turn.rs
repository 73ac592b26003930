//! Carrying out a declared plan, one action at a time.

use super::{
    Action, Aim, AimFor, Care, Cause, Decider, Pace, Plan, Refusal, Resolver, Scene, Stage, Stride, Strike, Targets,
    Who, Why,
    log::{Change, Deed, Intent, News, Rolling},
    resolver::Progress,
    state::Turn,
};
use crate::{
    field::Allowance,
    rules::{Activity, Condition, Moment, Time},
};

pub(crate) const FIRST_AID: &str = "first-aid";

impl<T: Decider> Resolver<'_, T> {
    #[inline]
    pub(super) fn take_turn(&mut self, who: Who) -> Progress<T> {
        let fighter = &mut self.state[who];
        let (stage, turn) = (std::mem::replace(&mut fighter.turn.stage, Stage::Resolved), &mut fighter.turn);
        if stage != Stage::Declared || turn.plan.actions.is_empty() {
            return Ok(());
        }
        if let owed @ 1.. = turn.terms.ap - turn.ap {
            let paid = turn.plan.carried.map_or(0, |(paid, _)| paid) + std::mem::take(&mut turn.ap);
            fighter.carried = Some(Box::new(Plan {
                carried: Some((paid, turn.plan.actions.len() as u8)),
                hold: None,
                ..Plan::clone(&turn.plan)
            }));
            self.tell(who, || Deed::KeepsAtIt { ap_owed: owed });
            return Ok(());
        }
        turn.ap -= turn.terms.ap;
        let mut strikes = 0;
        // The plan is read afresh for each action, since being stunned or dropped empties it.
        for index in 0.. {
            match self.state[who].turn.plan.actions.get(index) {
                None => break,
                Some(Action::Strike(_)) if strikes > 0 => strikes += 1,
                Some(&Action::Strike(strike)) => {
                    strikes = 1;
                    self.perform_strike(who, &strike)?;
                }
                Some(&Action::Move(stride)) => self.perform_stride(who, stride)?,
                Some(other) => self.perform(who, other.clone())?,
            }
        }
        if strikes > 1 {
            self.queue_follow_up(who);
        }
        Ok(())
    }

    pub(super) fn follow_up(&mut self, who: Who) -> Progress<T> {
        for nth in 1.. {
            let Some(&strike) = self.state[who].turn.plan.strikes().nth(nth) else { break };
            self.perform_strike(who, &strike)?;
        }
        Ok(())
    }

    /// Carries out a whole plan at once, outside a fight.
    pub fn act(&mut self, who: Who, plan: &Plan) -> Progress<T, Result<(), Refusal>> {
        let casting_time =
            |action: &Action| if let Action::Cast(cast) = action { cast.casting.casting_time } else { None };
        // A spell of a single round is over as quickly as any other action.
        let time = plan.actions.iter().find_map(casting_time).filter(|&time| time > Time(1));
        let can_wait = if time.is_some() { self.scene().can_pass_time() } else { Ok(()) };
        let terms = match self.scene().check(who, plan).and_then(|terms| can_wait.map(|()| terms)) {
            Ok(terms) => terms,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if let Some(time) = time {
            self.announce(News::TimePassed(time, Activity::Active));
            self.pass_time(time, |_| Activity::Active);
        }
        self.state[who].turn = Turn { terms, ..Turn::default() };
        plan.actions.iter().try_for_each(|action| self.perform(who, action.clone()))?;
        self.state[who].turn = Turn::default();
        Ok(Ok(()))
    }

    /// If the target has dropped or gone since the declaration, another may be chosen.
    #[inline(always)]
    fn retarget(&mut self, who: Who, action: &mut Action) -> Progress<T, bool> {
        let scene = Scene { roster: self.roster, state: self.state };
        let (target, reach, taken) = match action {
            Action::Strike(strike) if scene.has_fallen(who, strike.target) => {
                (strike.target, scene.reach(who, strike), strike.others)
            }
            Action::Cast(cast)
                if cast.casting.is_hostile() && cast.targets.first().is_some_and(|&it| scene.has_fallen(who, it)) =>
            {
                (cast.targets[0], Some(scene.reach_of(cast.casting.shape.range)), cast.targets)
            }
            _ => return Ok(true),
        };
        let aim = Aim { who, purpose: AimFor::Replacement, reach, at_foes: true, taken, usual: Some(target) };
        let Some(other) = self.decider.aim(scene, &aim)?.filter(|&other| scene.can_aim(&aim, other)) else {
            return Ok(false);
        };
        match action {
            Action::Strike(strike) => (strike.target, strike.others) = (other, Targets::new()),
            Action::Cast(cast) => cast.targets[0] = other,
            _ => {}
        }
        Ok(true)
    }

    /// [`Self::perform`], without its detours for the attack that goes ahead just as it was declared.
    #[inline]
    fn perform_strike(&mut self, who: Who, strike: &Strike) -> Progress<T> {
        let scene = self.scene();
        let goes_ahead = scene.state[strike.target].is_standing()
            && scene.state[who].can_act()
            && scene.check_strike(who, strike, &scene.body(who)).is_ok();
        if goes_ahead { self.strike(who, strike, false) } else { self.perform(who, Action::Strike(*strike)) }
    }

    /// The same for a move, whose way is then found once and not twice.
    fn perform_stride(&mut self, who: Who, stride: Stride) -> Progress<T> {
        let scene = self.scene();
        let sets_out = scene.state[who].can_act() && scene.check_setting_out(who, &stride, &scene.body(who)).is_ok();
        if sets_out { self.stride(who, stride) } else { self.perform(who, Action::Move(stride)) }
    }

    fn perform(&mut self, who: Who, mut action: Action) -> Progress<T> {
        let profile = self.roster.profile(who);
        if !self.retarget(who, &mut action)? {
            self.tell(who, || Deed::LosesTarget);
            return Ok(());
        }
        if let Action::Cast(cast) = &mut action {
            cast.targets.retain(|&target| self.state[target].is_present());
        }
        let mut body = self.scene().body(who);
        if let Err(refusal) = self.scene().check_action(who, &action, &mut body) {
            self.tell_from_scene(who, |scene| Deed::CannotDo {
                action: scene.intent(who, &action),
                reason: refusal.to_string(),
            });
            return Ok(());
        }
        match action {
            Action::Strike(strike) => return self.strike(who, &strike, false),
            Action::Cast(cast) => return self.cast(who, &cast),
            Action::BreakFree(technique) => return self.break_free(who, technique),
            Action::Move(stride) => return self.stride(who, stride),
            Action::FirstAid { target, care } => return self.first_aid(who, target, care),
            Action::Skill { skill, tn } => return self.check(who, &profile.skills[usize::from(skill)], tn).map(drop),
            Action::Use { supply, target } => return self.use_power(who, supply.into(), target),
            Action::Flee { ap } => return self.flee(who, ap),
            Action::Surrender => self.surrender(who),
            Action::Stand => self.lift(who, Condition::Prone),
            Action::Defend(defence) => return self.dance(who, defence),
            Action::KeepHold => self.tell(who, || Deed::KeepsHold),
            Action::Other { ap } => self.tell(who, || Deed::SpendsAp(ap)),
            Action::Draw { arm, .. } => {
                self.state[who].hands = body.hands;
                self.tell(who, || Deed::Draws(profile.arsenal.arms[usize::from(arm)].name.clone()));
            }
            Action::PickUp { arm } => self.pick_up(who, arm),
            Action::PickUpFocus => self.pick_up_focus(who),
            Action::Door { door, opens } => self.try_door(who, door, opens),
            Action::Load { arm, .. } => {
                let weapon = &profile.arsenal.arms[usize::from(arm)];
                self.state[who].stocks[weapon.supply].loaded = body.loads.map_or(1, |(_, missiles)| missiles);
                self.tell(who, || Deed::Loads(weapon.name.clone()));
            }
        }
        Ok(())
    }

    pub(super) fn stride(&mut self, who: Who, stride: Stride) -> Progress<T> {
        let Stride { pace, ap, goal } = stride;
        let (combat, ap) = (&self.roster.combat, i32::from(ap));
        let mut speed = self.scene().speed(who, pace);
        if let Some(athletics) = self.named_skill(who, "athletics").filter(|_| pace == Pace::Sprint) {
            // The penalty is for the round's other actions, not for the run itself.
            let running = std::mem::take(&mut self.state[who].turn.terms.running);
            let bonus = self.scene().skill_bonus(who, athletics);
            let rolled = self.roll(who, Why::Skill, bonus, None)?;
            let above = (rolled.total - speed).clamp(0, 10_000);
            speed += above;
            self.state[who].turn.terms.running = running - ap * (above / combat.sprint_feet);
            self.tell(who, || Rolling::Sprint { roll: rolled.working(), feet: speed });
        }

        if self.state[who].at.is_none() {
            self.tell(who, || Deed::Moves { pace, feet: speed * ap, to: None });
            return Ok(());
        }
        match self.scene().walk_now(who, goal, Allowance { speed, ap }) {
            Some(walk) => self.take_walk(who, pace, &walk),
            None => {
                self.tell(who, || Deed::CannotDo { action: Intent::Move(stride), reason: Refusal::NoWay.to_string() })
            }
        }
        Ok(())
    }

    fn use_power(&mut self, who: Who, supply: usize, target: Who) -> Progress<T> {
        let profile = self.roster.profile(who);
        let item = &profile.arsenal.supplies[supply];
        self.use_up(who, supply);
        self.tell(who, || Deed::Uses { item: item.name.clone(), on: (target != who).then_some(target) });
        let moment = Moment { bonuses: self.scene().bonuses(who), ..Moment::default() };
        let Some(power) = &item.power else { return Ok(()) };
        self.apply(&power.effects, &Cause::of_power(who, target, &item.id, &item.name, &power.effects, moment))
    }

    fn first_aid(&mut self, who: Who, target: Who, care: Care) -> Progress<T> {
        let Some(skill) = self.named_skill(who, FIRST_AID) else { return Ok(()) };
        let tn = self.scene().first_aid_tn(target, care);
        match (self.check(who, skill, tn)?, care) {
            (false, _) => {}
            (true, Care::Tend) => {
                self.state[target].ailments.tended = self.state[target].ailments.tended.max(skill.ranks);
                self.tell(target, || Change::Tended { hits: skill.ranks });
            }
            (true, _) => self.stop_bleeding(target),
        }
        Ok(())
    }
}

impl Scene<'_> {
    fn first_aid_tn(self, target: Who, care: Care) -> i32 {
        let combat = &self.roster.combat;
        match care {
            Care::StopBleeding => combat.stop_bleeding_tn + combat.stop_bleeding_per_hit * self.state[target].bleeding,
            Care::Stabilize => combat.stabilize_tn,
            Care::Tend => combat.tend_tn,
        }
    }

    /// The least that the dice must show for First Aid to work.
    pub fn first_aid_needs(self, who: Who, target: Who, care: Care) -> Option<i32> {
        let skill = self.roster.profile(who).skill(FIRST_AID)?;
        Some(self.first_aid_tn(target, care) - self.skill_bonus::<i32>(who, skill))
    }

    /// Whether a target has gone down since the attack on him was declared.
    #[inline(always)]
    fn has_fallen(self, who: Who, target: Who) -> bool {
        let fighter = &self.state[target];
        let declared_at = self.state.clock - i32::from(self.state[who].turn.plan.carried.is_some());
        self.state.is_fighting && (!fighter.is_present() || (!fighter.is_standing() && fighter.fell_at >= declared_at))
    }
}
