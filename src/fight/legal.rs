//! The one test of what is legal. The prompt, the listings and the tactics all go through it.
//!
//! A plan is checked and priced here, and each of its actions in `legal_action`.

use super::{Action, Defence, Pace, Plan, Point, Scene, Stride, Terms, Who};
use crate::{
    field::Swung,
    rules::{Condition, Time},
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

impl Scene<'_> {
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
}
