//! Choosing a target first: what can be done to him, what the moment calls for, and doing the same again.

use super::{
    Choice, Destination, Draft, Fight, Response, Viewer,
    choices::{Candidate, next_actions_among},
};
use crate::{
    fight::{Action, Cast, Goal, Pace, Plan, Point, Refused, Stride, Strike, Who},
    magic::Request,
};

impl Fight {
    /// Those whom a fighter may well attack, nearest first.
    pub(crate) fn foes_of(&self, who: Who, viewer: &Viewer) -> Vec<Who> {
        let scene = self.scene();
        let is_target = |&other: &Who| self.roster.are_foes(who, other) && scene.is_in_the_fight(other);
        let mut foes: Vec<Who> = self.seen_by(viewer).filter(is_target).collect();
        foes.sort_by_key(|&foe| scene.distance(who, foe));
        foes
    }

    /// The foe whom he holds, last went for or was last attacked by, or else the nearest.
    pub(crate) fn likeliest_target(&self, who: Who, viewer: &Viewer) -> Option<Who> {
        let foes = self.foes_of(who, viewer);
        let fighter = &self.scene().state[who];
        let last_actions = self.live.last_plans.get(&who).into_iter().flat_map(|plan| &plan.actions);
        let last_attacker = fighter.pressed.map(|(_, attacker)| attacker);
        let mut likely = fighter.holds.into_iter().chain(last_actions.flat_map(Action::named)).chain(last_attacker);
        // Once he has planned a move, it is where he will be that matters.
        let planned = self.scene().after(who, &self.draft(who).plan).at.filter(|&at| Some(at) != fighter.at);
        let from_there = planned.and_then(|at| self.foes_to_weigh(who, at, None, viewer).first().copied());
        let in_sight = || foes.iter().copied().find(|&foe| self.scene().sees(who, foe));
        from_there.or_else(|| likely.find(|it| foes.contains(it))).or_else(in_sight).or(foes.first().copied())
    }

    /// Whoever his draft moves him toward.
    pub(crate) fn foe_approached(&self, who: Who) -> Option<Who> {
        self.draft(who).plan.actions.iter().rev().find_map(|action| match action {
            Action::Move(Stride { goal: Goal::Toward(other), .. }) => Some(*other),
            _ => None,
        })
    }

    /// His draft without any spell that ends it, which one that is aimed anew takes the place of.
    pub(crate) fn draft_to_cast_from(&self, who: Who) -> Draft {
        let mut draft = self.draft(who);
        if draft.plan.carried.is_none() && matches!(draft.plan.actions.last(), Some(Action::Cast(_))) {
            draft.plan.actions.pop();
        }
        draft
    }

    /// What could be added to a draft that is aimed at this target or at nobody, with its odds.
    pub(crate) fn choices_at(&self, who: Who, draft: &Draft, target: Who, viewer: &Viewer) -> Vec<Choice> {
        let scene = self.scene();
        let targets = if target == who { vec![who] } else { vec![target, who] };
        let mut candidates = next_actions_among(scene, who, &draft.plan, &targets);
        candidates.retain(|(_, action)| match action {
            // He can drink a potion whomever he is facing.
            Action::Use { target: user, .. } if *user == who => true,
            _ => action.named().first().is_none_or(|&named| named == target),
        });
        let closing_in = self.after_closing_in(who, &draft.plan, target, &candidates);
        candidates.splice(0..0, closing_in);
        let mut choices = self.choices_of(who, draft, candidates, viewer, true);
        choices.retain(|choice| choice.is_usual(scene, who));
        choices
    }

    /// Some first actions of his, with their odds.
    pub(crate) fn with_odds(&self, who: Who, choices: Vec<Choice>, viewer: &Viewer) -> Vec<Choice> {
        let candidate = |choice: Choice| match choice.response {
            Response::Act { first, action } => Some((first, action)),
            Response::Answer(_) => None,
        };
        self.choices_of(who, &Draft::default(), choices.into_iter().filter_map(candidate).collect(), viewer, true)
    }

    /// Moving up to a target who is out of reach, and each action at him that this makes possible.
    fn after_closing_in(&self, who: Who, plan: &Plan, target: Who, possible: &[Candidate]) -> Vec<Candidate> {
        let scene = self.scene();
        let is_near = scene.distance(who, target).is_none_or(|feet| feet <= self.roster.combat.reach.into());
        if is_near && scene.sees(who, target) {
            return Vec::new();
        }
        let paces = [Pace::Walk, Pace::Run];
        let steps = paces.map(|pace| Action::Move(scene.stride_to(who, plan, pace, Goal::Toward(target))));
        // He may be too far off for any action, and only want to get nearer.
        let mut candidates: Vec<Candidate> = steps.iter().map(|step| (None, step.clone())).collect();
        // The run is for whatever the walk leaves no AP for.
        for step in steps {
            let mut closer = plan.clone();
            closer.actions.push(step.clone());
            for action in scene.legal_actions(who, &closer, [target].into_iter()) {
                let is_at_him = !matches!(action, Action::Move(_)) && action.named().first() == Some(&target);
                if is_at_him && possible.iter().chain(&candidates).all(|(_, other)| *other != action) {
                    candidates.push((Some(step.clone()), action));
                }
            }
        }
        candidates
    }

    /// A spell of his own making, as the next action of a draft.
    pub(crate) fn choice_to_cast(
        &self,
        who: Who,
        draft: &Draft,
        request: &Request,
        target: Who,
        viewer: &Viewer,
    ) -> Result<Choice, String> {
        let casting = self.scene().casting(who, request)?;
        let target = casting.affects_fighters().then_some(target);
        self.choice_of_cast(who, draft, Cast::new(casting, target), viewer)
    }

    /// The same, centred on a spot.
    pub(crate) fn choice_to_cast_at(
        &self,
        who: Who,
        draft: &Draft,
        request: &Request,
        spot: Point,
        viewer: &Viewer,
    ) -> Result<Choice, Refused> {
        self.permit_going(Destination::Spot(spot), viewer)?;
        let casting = self.scene().casting(who, request)?;
        Ok(self.choice_of_cast(who, draft, Cast { at: Some(spot), ..Cast::new(casting, None) }, viewer)?)
    }

    fn choice_of_cast(&self, who: Who, draft: &Draft, cast: Cast, viewer: &Viewer) -> Result<Choice, String> {
        let action = Action::Cast(cast);
        let longer = draft.with(None, action.clone()).map_err(|refused| refused.to_string())?;
        self.scene().check(who, &longer.plan).map_err(|refusal| refusal.to_string())?;
        let mut choices = self.choices_of(who, draft, vec![(None, action)], viewer, true);
        choices.pop().ok_or_else(|| "there is no such fighter".into())
    }

    /// Whether an action puts right something that keeps him from fighting as he would.
    pub(crate) fn is_called_for(&self, who: Who, plan: &Plan, action: &Action) -> bool {
        let body = self.scene().after(who, plan);
        let is_unarmed = body.hands == [None, None];
        match action {
            Action::KeepHold | Action::BreakFree(_) | Action::Stand | Action::PickUpFocus | Action::PickUp { .. } => {
                true
            }
            Action::Load { volley, .. } => volley.is_none(),
            Action::Draw { off_hand, .. } => is_unarmed && !off_hand && !self.scene().state[who].dropped.is_empty(),
            _ => false,
        }
    }

    pub(super) fn remember_plan(&mut self, who: Who, plan: &Plan) {
        let mut plan = Plan { hold: None, carried: None, ..plan.clone() };
        // Getting into place is done once. The weapon is loaded again if it needs to be.
        plan.actions.retain(|action| matches!(action, Action::Strike(_) | Action::Cast(_) | Action::Defend(_)));
        if self.is_fighting() && !plan.actions.is_empty() {
            self.live.last_plans.insert(who, plan);
        }
    }

    /// His last attacks, spell or defence, if he can do the same now. What was aimed at a foe is aimed at this one.
    pub(crate) fn plan_again(&self, who: Who, target: Who, viewer: &Viewer) -> Option<Plan> {
        let scene = self.scene();
        let mut plan = self.live.last_plans.get(&who)?.clone();
        if scene.state[who].carried.is_some() || !self.roster.are_foes(who, target) {
            return None;
        }
        for action in &mut plan.actions {
            match action {
                Action::Strike(strike) => {
                    let Strike { technique, called, off_hand, range, .. } = *strike;
                    *strike = Strike { called, off_hand, range, ..Strike::new(technique, target) };
                }
                Action::Cast(cast) if cast.casting.is_hostile() => {
                    *cast =
                        Cast { fast: cast.fast, range: cast.range, ..Cast::new(cast.casting.clone(), Some(target)) };
                }
                _ => {}
            }
        }
        let is_same = |(_, action): &Candidate| match (action, plan.actions.first()) {
            (Action::Strike(one), Some(Action::Strike(other))) => one.technique == other.technique,
            _ => false,
        };
        let load = next_actions_among(scene, who, &Plan::default(), &[target])
            .into_iter()
            .find(is_same)
            .and_then(|(load, _)| load);
        plan.actions.insert_many(0, load);

        let are_all_seen = plan.actions.iter().flat_map(Action::named).all(|named| self.is_seen(named, viewer));
        (are_all_seen && scene.check(who, &plan).is_ok()).then_some(plan)
    }
}
