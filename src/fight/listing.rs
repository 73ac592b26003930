//! Everything that a fighter may do, found by putting each candidate to the one test of legality.

use std::sync::Arc;

use super::{Action, Care, Cast, Defence, Goal, Pace, Plan, Scene, Stride, Strike, Threat, Who};
use crate::{
    magic::{Request, Source},
    rules::Purpose,
    text::list,
};

impl Scene<'_> {
    /// The plan that a fighter's declaration starts from: whatever is carried over.
    pub fn plan_so_far(self, who: Who) -> Plan {
        self.state[who].carried.as_deref().cloned().unwrap_or_default()
    }

    /// Each single action that could be added to a plan, in its simplest form.
    pub fn legal_actions(self, who: Who, plan: &Plan) -> Vec<Action> {
        let (profile, everyone) = (self.roster.profile(who), self.state.everyone());
        let arsenal = &profile.arsenal;
        let mut actions = vec![Action::BreakFree(None), Action::KeepHold, Action::Stand];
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
            let Ok(casting) = book.prepare(&Request::new(source), &self.roster.magic).map(Arc::new) else { continue };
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
        actions.retain(|action| {
            let mut longer = plan.clone();
            longer.actions.push(action.clone());
            self.check(who, &longer).is_ok()
        });
        actions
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

    /// An action in words.
    pub fn describe(self, who: Who, action: &Action) -> String {
        let (profile, name) = (self.roster.profile(who), |other: Who| self.roster.name(other));
        let arm = |arm: &u8| &profile.arsenal.arms[usize::from(*arm)].name;
        match action {
            Action::Strike(strike) => {
                let targets = list([strike.target].iter().chain(&strike.others).map(|&it| name(it)), "and");
                format!("{} on {targets}", self.describe_strike(who, strike))
            }
            Action::Defend(Defence { technique, .. }) | Action::BreakFree(Some(technique)) => {
                profile.technique(*technique).1.name.to_string()
            }
            Action::BreakFree(None) => "break free".into(),
            Action::KeepHold => "keep the hold".into(),
            Action::Cast(cast) => {
                let at = list(
                    cast.targets.iter().map(|&it| name(it).to_owned()).chain(cast.at.map(|at| at.to_string())),
                    "and",
                );
                format!(
                    "{}cast {}{}{at}",
                    if cast.fast { "fast-" } else { "" },
                    cast.casting.label(),
                    if at.is_empty() { "" } else { " on " }
                )
            }
            Action::Use { supply, target } => {
                format!("use {} on {}", profile.arsenal.supplies[usize::from(*supply)].name, name(*target))
            }
            Action::Move(Stride { pace, ap, goal }) => match goal {
                Goal::Toward(other) => format!("{pace} toward {} for {ap} AP", name(*other)),
                Goal::Away(other) => format!("{pace} away from {} for {ap} AP", name(*other)),
                Goal::To(point) => format!("{pace} toward {point} for {ap} AP"),
                Goal::Anywhere => format!("{pace} for {ap} AP"),
            },
            Action::Stand => "stand up".into(),
            Action::Draw { arm: index, off_hand } => {
                format!("draw {}{}", arm(index), if *off_hand { " in the off hand" } else { "" })
            }
            Action::PickUp { arm: index } => format!("pick up {}", arm(index)),
            Action::Load { arm: index, volley: None } => format!("load {}", arm(index)),
            Action::Load { arm: index, volley: Some(with) } => {
                format!("load {} for {}", arm(index), profile.arsenal.moves[usize::from(*with)].name)
            }
            Action::FirstAid { target, care } => format!("First Aid ({care}) on {}", name(*target)),
            Action::Skill { skill, tn } => format!("{} at TN {tn}", profile.skills[usize::from(*skill)].name),
            Action::Other { ap } => format!("something else for {ap} AP"),
        }
    }

    /// The Move and weapon of an attack, and how it is made.
    pub fn describe_strike(self, who: Who, strike: &Strike) -> String {
        let (attack, it) = self.roster.profile(who).technique(strike.technique);
        let mut text = match (
            attack.moves[0] == strike.technique.with && attack.usage != crate::rules::Usage::Unarmed,
            attack.arm,
        ) {
            (true, _) => attack.name.to_string(),
            (false, Some(_)) if !it.with_shield => format!("{} ({})", it.name, attack.name),
            (false, _) => it.name.to_string(),
        };
        text.extend(strike.called.map(|location| format!(" to the {location}")));
        let manners = [
            (strike.off_hand, " off-hand"),
            (strike.behind, " from behind"),
            (strike.sneak, " unseen"),
            (strike.waylay, ", Waylaying"),
        ];
        text.extend(manners.into_iter().filter_map(|(applies, manner)| applies.then_some(manner)));
        text
    }

    pub fn describe_plan(self, who: Who, plan: &Plan) -> String {
        let mut parts: Vec<String> = plan.actions.iter().map(|action| self.describe(who, action)).collect();
        parts.extend(parts.is_empty().then(|| "wait".into()));
        parts.extend(plan.guard.then(|| "guard with the second weapon".into()));
        parts.extend((plan.defensive > 0).then(|| format!("shift {} AB to DEF", plan.defensive)));
        parts.extend(plan.hold.map(|ip| format!("hold until {ip}")));
        parts.join(", ")
    }
}
