//! Putting a round's plan together: getting free, healing, getting ready, getting there, and attacking.

use std::sync::Arc;

use super::{
    Tactics,
    matchup::{Choice, Matchup, Mood, Way},
};
use crate::{
    fight::{Action, Care, Cast, Goal, Pace, Plan, Scene, StatusKind, Stride, Terms, Who},
    magic::Casting,
    rules::{Condition, Limit, Outcome, Purpose, Usage},
};

/// A plan that has passed the test of legality, with its terms.
type Checked = Option<(Plan, Terms)>;

#[inline]
fn checked(scene: Scene<'_>, who: Who, plan: Plan) -> Checked {
    scene.check(who, &plan).ok().map(|terms| (plan, terms))
}

fn stride(pace: Pace, ap: i32, goal: Goal) -> Action {
    Action::Move(Stride { pace, ap: ap.clamp(1, 100) as u8, goal })
}

fn ap_to_cover(feet: i32, speed: i32) -> i32 {
    if speed <= 0 { 100 } else { (feet + speed - 1) / speed }
}

impl Tactics {
    /// A legal plan for the fighter whose turn it is to declare.
    #[inline]
    pub fn declare(&mut self, scene: Scene<'_>, who: Who) -> (Plan, Terms) {
        let fighter = &scene.state[who];
        let is_plain =
            fighter.can_act() && fighter.carried.is_none() && fighter.grips.is_empty() && fighter.holds.is_none();
        let urgent = if is_plain { None } else { self.urgent(scene, who) };
        urgent.or_else(|| self.fight_on(scene, who)).unwrap_or_else(|| {
            self.minds[who.index()].worth = 0.0;
            checked(scene, who, Plan::default()).unwrap_or_default()
        })
    }

    #[cold]
    fn urgent(&mut self, scene: Scene<'_>, who: Who) -> Checked {
        let (fighter, profile) = (&scene.state[who], scene.roster.profile(who));
        let alone = |action| checked(scene, who, Plan::of(action));
        if let Some(plan) = scene.forced_plan(who) {
            return checked(scene, who, plan);
        }
        if fighter.carried.is_some() {
            return checked(scene, who, scene.plan_so_far(who));
        }
        // A plain grapple only stops movement, so it is as well to fight on in it.
        if fighter.grips.iter().any(|grip| grip.condition != Condition::Grappled) {
            let escapes = profile
                .techniques()
                .filter(|&it| profile.technique(it).1.purpose == Purpose::Escape && !self.is_basic(scene.roster, who));
            let best = escapes.max_by_key(|&it| (profile.technique(it).1.save_bonus, profile.technique(it).1.counters));
            return alone(Action::BreakFree(best)).or_else(|| alone(Action::BreakFree(None)));
        }
        let has_friends =
            self.sides[scene.roster.side_of(who)].iter().any(|&it| it != who && scene.state[it].is_standing());
        let worth_keeping = |held: &Who| {
            let totals = &scene.state[*held].totals;
            scene.state[*held].is_standing()
                && (totals.has(Condition::Choked) || (totals.has(Condition::Held) && has_friends))
        };
        let keeps = fighter.holds.filter(worth_keeping).and_then(|_| alone(Action::KeepHold));
        keeps.or_else(|| alone(Action::FirstAid { target: who, care: Care::Stabilize }))
    }

    #[inline]
    fn fight_on(&mut self, scene: Scene<'_>, who: Who) -> Checked {
        let (roster, fighter, target) = (scene.roster, &scene.state[who], self.target(scene, who)?);
        let mood = match () {
            () if self.is_basic(roster, who) => Mood::BasicOnly,
            () if !scene.state[target].can_act() => Mood::Finishing,
            () if fighter.pressed.map_or(scene.state.round == 1, |(tick, _)| tick + 1 >= scene.state.clock) => {
                Mood::Pressed
            }
            () => Mood::Free,
        };
        let matchup = self.matchups[Self::slot(roster, who, target)]
            .get_or_insert_with(|| Matchup::new(roster, &self.fresh, who, target));
        let (choices, heals) = (&matchup.choices[mood as usize], &self.heals[who.index()]);
        if !heals.is_empty() && mood != Mood::BasicOnly {
            let (allies, attacking) =
                (&self.sides[roster.side_of(who)], choices.first().map_or(0.0, |best| best.worth));
            if let Some((plan, worth)) = heal(scene, who, allies, heals, attacking) {
                self.minds[who.index()].worth = worth;
                return Some(plan);
            }
        }
        let reserve = heals.iter().map(|(casting, _)| casting.sp).min().unwrap_or(0);
        // The best choice that needs a round of getting ready, in case nothing ready is nearly as good.
        let mut later: Option<(&Choice, Plan)> = None;
        for choice in choices.iter().filter(|choice| is_sensible(scene, who, target, choice, reserve)) {
            if later.as_ref().is_some_and(|(best, _)| best.score > 1.6 * choice.score) {
                break;
            }
            match attempt(scene, who, target, choice) {
                Ok(plan) => {
                    self.minds[who.index()].worth = choice.worth;
                    return Some(plan);
                }
                Err(ready) if later.is_none() => later = ready.map(|plan| (choice, plan)),
                Err(_) => {}
            }
        }
        self.minds[who.index()].worth = later.as_ref().map_or(0.0, |(choice, _)| choice.worth / 2.0);
        let (choice, mut plan) = later?;
        let spare = fighter.turn.ap - scene.check(who, &plan).ok()?.ap;
        if let Some(gap) = gap(scene, who, target, choice).filter(|&gap| gap > 0 && spare > 0) {
            // A whole round of running spoils the next, so one AP is kept back.
            let walk = ap_to_cover(gap, scene.speed(who, Pace::Walk));
            let run = ap_to_cover(gap, scene.speed(who, Pace::Run)).min(spare).min(roster.combat.ap.per_round - 1);
            let mut longer = plan.clone();
            longer.actions.push(if walk <= spare {
                stride(Pace::Walk, walk, Goal::Toward(target))
            } else {
                stride(Pace::Run, run, Goal::Toward(target))
            });
            plan = checked(scene, who, longer).map_or(plan, |it| it.0);
        }
        checked(scene, who, plan)
    }
}

/// Heals an ally who is down, or one who is badly hurt if that does more than attacking would.
fn heal(
    scene: Scene<'_>,
    who: Who,
    allies: &[Who],
    heals: &[(Arc<Casting>, f64)],
    attacking: f64,
) -> Option<((Plan, Terms), f64)> {
    let mana = scene.state[who].mana.points;
    let (casting, hits) = heals.iter().find(|(casting, _)| casting.sp <= mana)?;
    let in_need = |&&ally: &&Who| {
        let (fighter, full) = (&scene.state[ally], scene.roster.profile(ally).hits);
        let helps = if fighter.hits <= 0 { f64::from(fighter.hits) + hits > 0.0 } else { *hits > attacking };
        fighter.hits * 3 < full && fighter.is_present() && helps
    };
    let patient = *allies.iter().filter(in_need).min_by_key(|&&ally| scene.state[ally].hits)?;
    let cast = |casting: &Arc<Casting>| {
        let mut plan = Plan::default();
        if scene.distance(who, patient).is_some_and(|feet| feet > scene.reach_of(casting.shape.range)) {
            plan.actions.push(stride(Pace::Run, 1, Goal::Toward(patient)));
        }
        plan.actions.push(Action::Cast(Cast::new(casting.clone(), Some(patient))));
        checked(scene, who, plan)
    };
    Some((cast(casting).or_else(|| heals.iter().find_map(|(casting, _)| cast(casting)))?, 2.0 * hits))
}

/// Leaves out what would waste Spell Points: the last few, a dear option when they are short, or what is already in force.
#[inline]
fn is_sensible(scene: Scene<'_>, who: Who, target: Who, choice: &Choice, reserve: i32) -> bool {
    let (casting, on) = match &choice.way {
        Way::Spell(casting) => (casting, target),
        Way::Ward(casting) => (casting, who),
        _ => return true,
    };
    let (mana, subject) = (scene.state[who].mana.points, &scene.state[on]);
    let in_force = subject.statuses.iter().any(|status| match &status.kind {
        StatusKind::Modifier { source, .. } => *source == casting.id,
        StatusKind::Condition { condition, .. } => {
            casting.effects.iter().any(|it| it.does.contains(&Outcome::Condition(*condition)))
        }
        StatusKind::Anointed { .. } => false,
    });
    let harms_friends = casting.shape.radius > 0
        && scene.state.present().any(|it| {
            !scene.roster.are_foes(who, it) && scene.distance(on, it).is_some_and(|feet| feet <= casting.shape.radius)
        });
    casting.sp + reserve <= mana && (casting.extras.is_empty() || casting.sp * 4 <= mana) && !in_force && !harms_friends
}

/// The feet to be covered before a choice can be used well; none with no positions.
#[inline]
fn gap(scene: Scene<'_>, who: Who, target: Who, choice: &Choice) -> Option<i32> {
    let distance = scene.distance(who, target)?;
    let reach = match (&choice.way, choice.way.technique().map(|it| scene.roster.profile(who).technique(it))) {
        (Way::Spell(casting), _) => scene.reach_of(casting.shape.range),
        (_, Some((_, it))) if it.charge.is_some() => distance,
        (_, Some((attack, _))) => match (attack.area, attack.range_increment) {
            (Some(area), _) => area.length.into(),
            (_, Some(increment)) => increment.saturating_mul(3) - 1,
            _ => scene.roster.combat.reach.into(),
        },
        _ => distance,
    };
    Some(distance - reach)
}

/// The whole plan for a choice or, if that cannot be done in this round, the steps that get ready for it.
#[inline]
fn attempt(scene: Scene<'_>, who: Who, target: Who, choice: &Choice) -> Result<(Plan, Terms), Option<Plan>> {
    let (roster, fighter, profile) = (scene.roster, &scene.state[who], scene.roster.profile(who));
    let technique = choice.way.technique().map(|technique| profile.technique(technique));
    let mut plan = Plan::default();
    if fighter.totals.has(Condition::Prone) {
        plan.actions.push(Action::Stand);
    }
    if let Some((attack, it)) = technique
        && let Some((index, arm)) = attack.arm.zip(profile.arsenal.arm_of(attack))
    {
        for (hand, wanted) in profile.grip_for(attack).into_iter().enumerate() {
            if let Some(arm) = wanted.filter(|_| fighter.hands[hand] != wanted) {
                fetch(scene, who, arm, hand == 1, &mut plan);
            }
        }
        if arm.launcher.is_some()
            && !it.loads
            && fighter.stocks[arm.supply].loaded < it.volley.map_or(1, |volley| volley.missiles)
        {
            plan.actions
                .push(Action::Load { arm: index, volley: it.volley.and(choice.way.technique()).map(|it| it.with) });
        }
    }
    let (steps, gap) = (plan.actions.len(), gap(scene, who, target, choice));
    if let Some(gap) = gap {
        let spare =
            fighter.turn.ap - choice.ap - plan.actions.iter().map(|action| scene.price(who, action)).sum::<i32>();
        plan.actions.extend(footwork(scene, who, target, choice, gap, spare));
    }
    choice.way.add_to(&mut plan, who, target);
    let refusal = match scene.check(who, &plan) {
        Ok(terms) if gap.is_none_or(|gap| gap <= 0) || plan.actions.len() > steps + 1 => return Ok((plan, terms)),
        Ok(_) => None,
        Err(refusal) => Some(refusal),
    };
    if !matches!(refusal, None | Some(crate::fight::Refusal::Ap { .. } | crate::fight::Refusal::Reach { .. })) {
        return Err(None);
    }
    // Flat on the ground with no time both to rise and to strike, it is often as well to strike.
    if steps == 1 && fighter.totals.has(Condition::Prone) && roster.profile(target).hits > 3 * scene.state[target].hits
    {
        plan.actions.remove(0);
        return checked(scene, who, plan).ok_or_else(|| Some(Plan::of(Action::Stand)));
    }
    plan.guard = false;
    plan.actions.truncate(steps);
    while !plan.actions.is_empty() && scene.check(who, &plan).is_err() {
        plan.actions.pop();
    }
    let can_close = gap.is_some_and(|gap| gap > 0) && !fighter.totals.lacks(Limit::Movement);
    Err((!plan.actions.is_empty() || can_close).then_some(plan))
}

/// Adds what it takes to get a weapon into a hand.
#[cold]
fn fetch(scene: Scene<'_>, who: Who, arm: u8, off_hand: bool, plan: &mut Plan) {
    let (fighter, supply) = (&scene.state[who], scene.roster.profile(who).arsenal.arms[usize::from(arm)].supply);
    let spare = fighter.stocks[supply].left - i32::from(fighter.hands.contains(&Some(arm)) && off_hand);
    match fighter.dropped.iter().find(|(dropped, _)| *dropped == arm).filter(|_| spare <= 0) {
        None => plan.actions.push(Action::Draw { arm, off_hand }),
        Some((_, lies)) => {
            if let Some((there, here)) =
                lies.zip(fighter.at).filter(|(there, here)| there.feet_to(*here) > scene.roster.combat.reach.into())
            {
                plan.actions.push(stride(
                    Pace::Walk,
                    ap_to_cover(there.feet_to(here), scene.speed(who, Pace::Walk)),
                    Goal::To(there),
                ));
            }
            plan.actions.push(Action::PickUp { arm });
        }
    }
}

/// Closes in for a blow, or backs off for a shot, with the AP that the attack leaves.
fn footwork(scene: Scene<'_>, who: Who, target: Who, choice: &Choice, gap: i32, spare: i32) -> Option<Action> {
    let (roster, walk) = (scene.roster, scene.speed(who, Pace::Walk));
    let technique = choice.way.technique().map(|technique| roster.profile(who).technique(technique));
    let free = technique.and_then(|(_, it)| it.on_the_move).map_or(0, |it| i32::from(it.ap).min(2));
    let is_still =
        technique.is_some_and(|(_, it)| it.charge.is_some() || it.needs.contains(&crate::rules::Need::Stillness));
    if spare + free <= 0
        || is_still
        || (scene.state[who].totals.lacks(Limit::Movement) && !scene.state[who].totals.has(Condition::Prone))
    {
        return None;
    }
    if gap > 0 {
        let (pace, speed) =
            if gap <= walk * spare { (Pace::Walk, walk) } else { (Pace::Run, scene.speed(who, Pace::Run)) };
        return Some(stride(pace, ap_to_cover(gap, speed), Goal::Toward(target)));
    }
    let is_melee = technique.is_some_and(|(attack, _)| attack.usage != Usage::Ranged);
    if is_melee {
        // The foe may step back before the blow falls; if he does not, this goes nowhere.
        return (spare > 0).then(|| stride(Pace::Walk, spare, Goal::Toward(target)));
    }
    let threat = scene.nearest(who, |other| roster.are_foes(who, other))?;
    let lunge = scene.speed(threat, Pace::Run) * 2 + i32::from(roster.combat.reach);
    let needed = ap_to_cover(lunge + 1 - scene.distance(who, threat)?, walk);
    let ap = needed.min(spare.max(0) + free).min(if walk > 0 { -gap / walk } else { 0 });
    (ap > 0).then(|| stride(Pace::Walk, ap, Goal::Away(threat)))
}
