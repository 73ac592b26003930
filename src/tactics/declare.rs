//! Choosing a round's plan: getting free, healing, or the best attack that is legal.

use super::{
    Tactics,
    approach::{Approach, Attempt, stride},
    closing::Ways,
    matchup::{Choice, Matchup, Mood},
    repertoire::Way,
    routine::{Routine, with_flags},
};
use crate::{
    fight::{Action, Care, Goal, Pace, Plan, Scene, StatusKind, Stride, Terms, Who},
    rules::{Aspect, Condition, Purpose},
};

/// The most that a fighter gives up a better attack for.
const AP_FOR_COVER: i32 = 2;

/// Whether a plan is legal; one that is not is emptied, ready for the next try.
#[inline]
fn settle(scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<Terms> {
    scene.check(who, plan).map_err(|_| *plan = Plan::default()).ok()
}

impl Tactics {
    /// A legal plan for the fighter whose turn it is to declare.
    #[inline]
    pub fn declare(&mut self, scene: Scene<'_>, who: Who) -> (Plan, Terms) {
        let (fighter, mut plan) = (&scene.state[who], Plan::default());
        let is_plain =
            fighter.can_act() && fighter.carried.is_none() && fighter.grips.is_empty() && fighter.holds.is_none();
        let urgent = if is_plain { None } else { self.urgent(scene, who, &mut plan) };
        let chosen = urgent.map(|terms| (terms, self.minds[who.index()].worth));
        let (terms, worth) = chosen.or_else(|| self.fight_on(scene, who, &mut plan)).unwrap_or_else(|| {
            plan = Plan::default();
            (scene.check(who, &plan).unwrap_or_default(), 0.0)
        });
        self.minds[who.index()].worth = worth;
        (plan, terms)
    }

    #[cold]
    fn urgent(&self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<Terms> {
        let (fighter, profile) = (&scene.state[who], scene.roster.profile(who));
        let forced = scene.forced_plan(who).or_else(|| fighter.carried.is_some().then(|| scene.plan_so_far(who)));
        if let Some(forced) = forced {
            *plan = forced;
            return settle(scene, who, plan);
        }
        let mut alone = |action| {
            *plan = Plan::of(action);
            settle(scene, who, plan)
        };
        // A plain grapple only stops movement, so it is as well to fight on in it.
        if fighter.grips.iter().any(|grip| grip.condition != Condition::Grappled) {
            let escapes = profile
                .techniques()
                .filter(|&it| profile.technique(it).1.purpose == Purpose::Escape && !self.is_basic(scene.roster, who));
            let best = escapes.max_by_key(|&it| (profile.technique(it).1.save_bonus, profile.technique(it).1.counters));
            return alone(Action::BreakFree(best)).or_else(|| alone(Action::BreakFree(None)));
        }
        let has_friends =
            || self.sides[scene.roster.side_of(who)].iter().any(|&it| it != who && scene.state[it].is_standing());
        let worth_keeping = |held: &Who| {
            let totals = &scene.state[*held].totals;
            scene.state[*held].is_standing()
                && (totals.has(Condition::Choked) || (totals.has(Condition::Held) && has_friends()))
        };
        let keeps = fighter.holds.filter(worth_keeping).and_then(|_| alone(Action::KeepHold));
        keeps.or_else(|| alone(Action::FirstAid { target: who, care: Care::Stabilize }))
    }

    /// Fills in an empty plan, and gives its terms and worth.
    #[inline]
    fn fight_on(&mut self, scene: Scene<'_>, who: Who, plan: &mut Plan) -> Option<(Terms, f64)> {
        if scene.state.map.is_some() {
            self.note_sightings(scene, who);
        }
        let target = self.target(scene, who);
        let planned = target.and_then(|target| self.go_for(scene, who, target, plan));
        if planned.is_none() && scene.state.map.is_some() {
            self.go_elsewhere(scene, who, target, plan)
        } else {
            planned
        }
    }

    /// With no foe in sight, or no way to get at his own, he tries each of the others, and then looks for more.
    #[cold]
    fn go_elsewhere(
        &mut self,
        scene: Scene<'_>,
        who: Who,
        target: Option<Who>,
        plan: &mut Plan,
    ) -> Option<(Terms, f64)> {
        let mut tried = Vec::from_iter(target);
        while let Some(other) = self.choose(scene, who, |foe| !tried.contains(&foe)) {
            *plan = Plan::default();
            if let Some(planned) = self.go_for(scene, who, other, plan) {
                self.lock_on(who, Some(other));
                return Some(planned);
            }
            tried.push(other);
        }
        Some((self.seek(scene, who, plan)?, 0.0))
    }

    #[inline(always)]
    fn go_for(&mut self, scene: Scene<'_>, who: Who, target: Who, plan: &mut Plan) -> Option<(Terms, f64)> {
        let roster = scene.roster;
        let (fighter, foe, distance) = (&scene.state[who], &scene.state[target], scene.distance(who, target));
        let (is_basic, foe_target) = (self.is_basic(roster, who), self.minds[target.index()].target);
        let is_faced = foe.can_act() && foe_target.is_none_or(|it| it == who);
        let foe_comes = distance.is_some() && is_faced && self.lore.matchup(roster, target, who).closes;
        let ways = scene.state.map.is_some().then(|| Ways::new(who, target, self.sight.sees(scene, who, target)));
        let (matchup, repertoire, routines) = self.lore.recall(roster, who, target);
        let approach =
            Approach { scene, who, target, distance, ways: ways.as_ref(), foe_comes, reserve: repertoire.reserve };
        let was_attacked = |(tick, by): (i32, Who)| tick + 1 >= scene.state.clock && scene.state[by].is_standing();
        let stays_down = foe.totals.has(Condition::Prone) && foe.turn.ip < fighter.turn.ip;
        let mood = Mood {
            pressed: fighter.pressed.is_some_and(was_attacked) || (is_faced && distance.is_none_or(|feet| feet <= 30)),
            finishing: !foe.can_act() || stays_down || foe.totals.modifier(Aspect::Def) < 0 || foe.hits <= matchup.turn,
        };
        let (choices, boosts) =
            if is_basic { (&matchup.basics[..], &[][..]) } else { (matchup.choices(mood), &matchup.boosts[..]) };
        if repertoire.is_routine
            && let Some(key) = Routine::key(scene, who, target)
        {
            let afresh = || approach.routine(choices);
            let routine =
                routines.entry(with_flags(key, [is_basic, mood.pressed, mood.finishing])).or_insert_with(afresh);
            let rated = routine.repeat(target, plan);
            debug_assert_eq!(Routine { plan: plan.clone(), rated }, afresh());
            return rated;
        }
        let (allies, attacking) = (&self.sides[roster.side_of(who)], choices.first().map_or(0.0, |best| best.worth));
        if !is_basic && let Some(healing) = heal(approach, allies, &repertoire.heals, attacking, plan) {
            return Some(healing);
        }
        if !is_basic
            && distance.is_some()
            && let Some(sweep) = approach.sweep(matchup, attacking, plan)
        {
            return Some(sweep);
        }
        if ways.is_some()
            && let Some(shot) = approach.shot_from_cover(choices, plan)
        {
            return Some(shot);
        }
        approach.best_of(choices, boosts, plan)
    }
}

impl Approach<'_> {
    #[cold]
    fn routine(self, choices: &[Choice]) -> Routine {
        let mut plan = Plan::default();
        Routine { rated: self.best_of(choices, &[], &mut plan), plan }
    }

    /// The best choice that can be made in this round, unless getting ready for a better one is worth the round.
    fn best_of(self, choices: &[Choice], boosts: &[Choice], plan: &mut Plan) -> Option<(Terms, f64)> {
        let (mut later, mut least) = (None, 0.0);
        for choice in choices {
            if choice.score < least {
                break;
            }
            if !self.is_sensible(choice) {
                continue;
            }
            match self.attempt(choice, later.is_none(), plan) {
                Attempt::Now(terms) => return Some((terms, choice.worth)),
                Attempt::Later if later.is_none() => {
                    // A round that is spent only on rising, or on waiting for the foe to arrive, gains nothing.
                    let is_idle = self.foe_comes || plan.actions[..] == [Action::Stand];
                    (later, least) = (Some(choice), choice.score / if is_idle { 4.0 } else { 1.6 });
                }
                _ => {}
            }
            *plan = Plan::default();
        }
        let choice = later?;
        for boost in boosts.iter().filter(|boost| self.foe_comes && self.is_sensible(boost)) {
            if let Attempt::Now(terms) = self.attempt(boost, false, plan) {
                return Some((terms, boost.worth));
            }
            *plan = Plan::default();
        }
        Some((self.get_ready(choice, plan)?, choice.worth / 2.0))
    }

    /// Cover lasts, so against a foe who keeps his distance it is worth a lesser shot that leaves the AP for it.
    fn shot_from_cover(self, choices: &[Choice], plan: &mut Plan) -> Option<(Terms, f64)> {
        let best = choices.first().filter(|best| !best.is_melee && !self.foe_comes)?;
        self.step_into_cover(AP_FOR_COVER)?;
        let shots = choices.iter().take_while(|it| it.score * 2.0 >= best.score).filter(|it| !it.is_melee);
        for choice in shots.filter(|choice| self.is_sensible(choice)) {
            let attempt = self.attempt(choice, false, plan);
            let moves = plan.actions.iter().any(|it| matches!(it, Action::Move(Stride { goal: Goal::To(_), .. })));
            if let (Attempt::Now(terms), true) = (attempt, moves) {
                return Some((terms, choice.worth));
            }
            *plan = Plan::default();
        }
        None
    }

    /// An area attack, when it catches enough foes to be the better one.
    fn sweep(self, matchup: &Matchup, to_beat: f64, plan: &mut Plan) -> Option<(Terms, f64)> {
        for choice in matchup.areas.iter().filter(|choice| self.is_sensible(choice)) {
            let foes = self.caught(choice).filter(|&it| self.scene.state[it].is_standing()).count();
            let worth = choice.worth * foes as f64;
            if worth > to_beat
                && let Attempt::Now(terms) = self.attempt(choice, false, plan)
            {
                return Some((terms, worth));
            }
            *plan = Plan::default();
        }
        None
    }

    /// Whoever is in a choice's area, if it has one and there are positions.
    fn caught(self, choice: &Choice) -> impl Iterator<Item = Who> {
        let Self { scene, who, target, .. } = self;
        let area = choice.way.technique().and_then(|it| scene.roster.profile(who).technique(it).0.area);
        let radius = if let Way::Spell { casting, .. } = &choice.way { casting.shape.radius } else { 0 };
        let centre = if choice.on_self { who } else { target };
        let aim = scene.state[centre].at;
        let in_breath = area.zip(aim).map(|(area, aim)| scene.within_breath(who, area, aim));
        let in_radius = aim.filter(|_| radius > 0).map(|aim| scene.within_radius(aim, radius));
        in_breath.into_iter().flatten().chain(in_radius.into_iter().flatten())
    }

    /// Leaves out what would hurt a friend, what is already in force, and what would waste Spell Points.
    #[inline]
    fn is_sensible(self, choice: &Choice) -> bool {
        let is_sensible = choice.way.technique().is_some() || self.is_sensible_magic(choice);
        let friendly = |other| !self.scene.roster.are_foes(self.who, other);
        is_sensible && (self.distance.is_none() || choice.on_self || !self.caught(choice).any(friendly))
    }

    fn is_sensible_magic(self, choice: &Choice) -> bool {
        let Self { scene, who, target, .. } = self;
        let (profile, mana) = (scene.roster.profile(who), scene.state[who].mana.points);
        let source = match &choice.way {
            Way::Spell { casting, .. } => {
                // Options are for when points are plentiful, and no caster walks into melee to deliver a touch.
                let can_spare =
                    casting.sp + self.reserve <= mana && (casting.extras.is_empty() || casting.sp * 4 <= mana);
                let is_far = self.distance.is_some_and(|feet| feet > choice.reach);
                if !can_spare || (is_far && choice.reach <= scene.roster.combat.reach.into()) {
                    return false;
                }
                &casting.id
            }
            Way::Power(supply) => &profile.arsenal.supplies[usize::from(*supply)].id,
            _ => return true,
        };
        let is_late = |it: Who| scene.state[it].hits * 2 < scene.roster.profile(it).hits;
        if choice.on_self && (is_late(who) || is_late(target)) {
            return false;
        }
        let effects = choice.way.effects(profile);
        !scene.state[if choice.on_self { who } else { target }].statuses.iter().any(|status| match &status.kind {
            StatusKind::Modifier { source: own, .. } => own == source,
            StatusKind::Condition { condition, .. } => effects.iter().any(|it| it.inflicts(*condition)),
            StatusKind::Anointed { .. } => false,
        })
    }
}

/// Brings round an ally who is down, or heals one who is badly hurt if that does more than attacking would.
fn heal(
    Approach { scene, who, .. }: Approach<'_>,
    allies: &[Who],
    heals: &[(Way, f64)],
    attacking: f64,
    plan: &mut Plan,
) -> Option<(Terms, f64)> {
    let (healer, profile) = (&scene.state[who], scene.roster.profile(who));
    let is_at_hand = |(way, _): &&(Way, f64)| match way {
        Way::Power(supply) => healer.stocks[usize::from(*supply)].left > 0,
        _ => way.sp() <= healer.mana.points,
    };
    let helps = |ally: Who, hits: f64| match scene.state[ally].hits {
        down @ ..=0 => f64::from(down) + hits > 0.0,
        _ => hits > attacking,
    };
    let most = heals.iter().find(is_at_hand)?.1;
    let is_low = |ally: Who| scene.state[ally].hits * 5 < scene.roster.profile(ally).hits * 2;
    let in_need = allies.iter().copied().filter(|&it| is_low(it) && scene.state[it].is_present() && helps(it, most));
    let patient = in_need.min_by_key(|&ally| scene.state[ally].hits)?;
    heals.iter().filter(is_at_hand).filter(|(_, hits)| helps(patient, *hits)).find_map(|(way, hits)| {
        if healer.totals.has(Condition::Prone) && matches!(way, Way::Spell { fast: true, .. }) {
            plan.actions.push(Action::Stand);
        }
        let is_far = scene.distance(who, patient).is_some_and(|feet| feet > way.reach(scene, profile));
        if is_far || !scene.sees(who, patient) {
            let goal = Goal::Toward(patient);
            let round_a_corner =
                (!scene.sees(who, patient)).then(|| scene.ap_to_go(who, plan, Pace::Run, goal)).flatten();
            plan.actions.push(stride(Pace::Run, round_a_corner.unwrap_or(1), goal));
        }
        way.add_to(plan, patient);
        Some((settle(scene, who, plan)?, 2.0 * hits))
    })
}
