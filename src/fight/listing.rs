//! Everything that a fighter may do, found by putting each candidate to the one test of legality.

use std::sync::Arc;

use super::{
    Action, Care, Cast, Defence, Goal, Pace, Plan, Scene, State, Stride, Strike, Terms, Threat, Who, log::Reader,
};
use crate::{
    field::DoorState,
    magic::{Casting, Request, Source},
    rules::Purpose,
};

impl Scene<'_> {
    /// The plan that a fighter's declaration starts from: whatever is carried over.
    pub fn plan_so_far(self, who: Who) -> Plan {
        self.state[who].carried.as_deref().cloned().unwrap_or_default()
    }

    /// Each single action that could be added to a plan, in its simplest form, at these targets or at nobody.
    pub fn legal_actions(self, who: Who, plan: &Plan, everyone: impl Iterator<Item = Who> + Clone) -> Vec<Action> {
        let profile = self.roster.profile(who);
        let arsenal = &profile.arsenal;
        let mut actions = vec![Action::BreakFree(None), Action::KeepHold, Action::Stand, Action::PickUpFocus];
        for technique in profile.techniques() {
            match profile.technique(technique).1.purpose {
                Purpose::Attack => {
                    actions.extend(everyone.clone().map(|target| Action::Strike(Strike::new(technique, target))))
                }
                Purpose::Escape => actions.push(Action::BreakFree(Some(technique))),
                _ => actions.push(Action::Defend(Defence { technique, toward: None })),
            }
        }
        let book = &profile.spellbook;
        let known = book.spells.iter().map(|known| Source::Known(known.spell.id.to_string()));
        for source in known.chain(book.scrolls.iter().map(|(known, _)| Source::Scroll(known.spell.id.to_string()))) {
            let Ok(casting) = self.casting(who, &Request::new(source)) else { continue };
            let targets = everyone.clone().filter(|_| casting.affects_fighters()).map(Some);
            let untargeted = (!casting.affects_fighters()).then_some(None);
            actions.extend(targets.chain(untargeted).map(|target| Action::Cast(Cast::new(casting.clone(), target))));
        }
        for arm in 0..arsenal.arms.len() as u8 {
            actions.extend([false, true].map(|off_hand| Action::Draw { arm, off_hand }));
            actions.push(Action::PickUp { arm });
            let volleys =
                (0..arsenal.moves.len() as u16).filter(|&with| arsenal.moves[usize::from(with)].volley.is_some());
            actions.extend(volleys.map(Some).chain([None]).map(|volley| Action::Load { arm, volley }));
        }
        for target in everyone {
            actions.extend((0..arsenal.supplies.len() as u16).map(|supply| Action::Use { supply, target }));
            actions.extend(Care::ALL.iter().map(|&care| Action::FirstAid { target, care }));
            for goal in [Goal::Toward(target), Goal::Away(target)] {
                actions.extend(Pace::ALL.iter().map(|&pace| Action::Move(Stride { pace, ap: 1, goal })));
            }
        }
        if let Some(terrain) = self.terrain() {
            let stance = self.after(who, plan);
            let doors = terrain.after(stance.swung).doors();
            let near = doors.filter(|(_, it)| stance.at.is_some_and(|at| it.is_within(self.roster.combat.reach, at)));
            actions.extend(near.map(|(door, it)| Action::Door { door, opens: it.state != DoorState::Open }));
        }
        actions.extend([self.flight(who, plan), Action::Surrender]);
        actions.retain(|action| {
            let mut longer = plan.clone();
            longer.actions.push(action.clone());
            self.check(who, &longer).is_ok()
        });
        actions
    }

    /// A spell as this fighter would cast it.
    pub fn casting(self, who: Who, request: &Request) -> Result<Arc<Casting>, String> {
        self.roster.profile(who).spellbook.prepare(request, &self.roster.magic).map(Arc::new)
    }

    /// A move after a plan's actions, for as many AP as it takes to get there, if the round has them.
    pub fn stride_to(self, who: Who, plan: &Plan, pace: Pace, goal: Goal) -> Stride {
        let needed = self.ap_to_go(who, plan, pace, goal).unwrap_or(1);
        Stride { pace, ap: needed.min(self.ap_left(who, plan)).clamp(1, 100) as u8, goal }
    }

    /// The move that brings a fighter within reach of another: a walk if the round allows, or else a run.
    pub fn closing_stride(self, who: Who, plan: &Plan, other: Who) -> Stride {
        let goal = Goal::Toward(other);
        let is_too_far = self.ap_to_go(who, plan, Pace::Walk, goal).is_some_and(|ap| ap > self.ap_left(who, plan));
        self.stride_to(who, plan, if is_too_far { Pace::Run } else { Pace::Walk }, goal)
    }

    /// None if there is no end to it, or no way.
    pub fn ap_to_go(self, who: Who, plan: &Plan, pace: Pace, goal: Goal) -> Option<i32> {
        let stance = self.after(who, plan);
        let start = (stance.at.filter(|_| matches!(goal, Goal::Toward(_) | Goal::To(_)))?, stance.swung);
        Some(self.whole_walk(who, start, pace, goal)?.ap(self.speed(who, pace)))
    }

    pub fn ap_left(self, who: Who, plan: &Plan) -> i32 {
        self.budget(who).saturating_sub(self.check(who, plan).map_or(0, |terms| terms.ap))
    }

    /// The defences that a threat's target may cancel into: each Move once, with its best attack.
    pub fn legal_reactions(self, threat: &Threat) -> Vec<Defence> {
        let profile = self.roster.profile(threat.target);
        let mut defences: Vec<_> = profile.techniques().map(|technique| Defence { technique, toward: None }).collect();
        defences.retain(|&defence| self.check_reaction(threat, defence).is_ok());
        defences.sort_by_key(|it| (it.technique.with, -profile.technique(it.technique).0.ab.total()));
        defences.dedup_by_key(|it| it.technique.with);
        defences
    }

    /// Sets up `trial`, a copy of this scene's state, as it will be when the action at `place` in a plan resolves.
    pub fn rehearse(self, trial: &mut State, who: Who, (plan, terms): (&Plan, Terms), place: usize) {
        let earlier = Plan { actions: plan.actions[..place].into(), ..Plan::default() };
        let stance = self.after(who, &earlier);
        trial.map.clone_from(&self.state.map);
        stance.swung.all().iter().for_each(|&(door, state)| trial.set_door(door, state));
        let fighter = &mut trial[who];
        fighter.clone_from(&self.state[who]);
        (fighter.turn.terms, fighter.at) = (terms, stance.at);
        fighter.turn.attacks_made = fighter.turn.attacks_made.saturating_add(earlier.strikes().count() as u8);
        if earlier.actions.contains(&Action::PickUpFocus) {
            fighter.dropped_focus = None;
        }
        if earlier.actions.contains(&Action::Stand) {
            trial.rise(self.roster, who);
        }
        if let Some(held) = self.state[who].holds {
            let lets_go = self.lets_go(who, plan);
            trial[held].clone_from(&self.state[held]);
            trial[held].grips.retain(|grip| !lets_go || grip.holder != who);
            trial[held].refresh(self.roster, self.state.clock);
        }
    }

    /// Whether declaring a plan gives up a hold.
    #[inline]
    pub fn lets_go(self, who: Who, plan: &Plan) -> bool {
        self.state[who].holds.is_some() && !plan.actions.contains(&Action::KeepHold)
    }

    /// An action in words, with nothing held back.
    pub fn describe(self, who: Who, action: &Action) -> String {
        self.intent(who, action).words(Reader::knowing_all(self.roster)).unwrap_or_default()
    }
}
