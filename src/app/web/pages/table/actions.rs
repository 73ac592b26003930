//! What a fighter is offered at one target, sorted by how soon he should see it.

use indexmap::IndexMap;

use super::view::View;
use crate::{
    character::Attack,
    fight::{Action, Goal, Pace, Plan, Stride, Who},
    play::{Choice, Draft, Group, Response},
    rules::Usage,
};

/// The rest are folded away.
const BEST_SHOWN: usize = 3;

/// A choice that has a button.
pub(super) struct Offered {
    pub choice: Choice,
    pub label: String,
    /// Something is expected to follow it, so a tap does not end the declaration.
    pub keeps_open: bool,
}

#[derive(Default)]
pub(super) struct Menu {
    /// What puts right something that keeps him from fighting.
    pub called_for: Vec<Offered>,
    pub best: Vec<Offered>,
    pub more_attacks: Vec<Offered>,
    pub defences: Vec<Offered>,
    pub others: Vec<Offered>,
}

/// An attack's part in a Two Weapon Combo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ComboPart {
    First,
    Second,
}

pub(super) fn combo_part(view: View<'_>, who: Who, action: &Action) -> Option<ComboPart> {
    let Action::Strike(strike) = action else { return None };
    let (attack, _) = view.fight().roster.profile(who).technique(strike.technique);
    attack.combo.map(|combo| if combo.is_second { ComboPart::Second } else { ComboPart::First })
}

impl Offered {
    /// The damage that it can be expected to do in a round.
    fn worth(&self) -> f64 {
        let rounds = if self.choice.carries_over { 2.0 } else { 1.0 };
        self.choice.odds.map_or(0.0, |odds| odds.mean_damage / rounds)
    }

    /// Whether it is a bare-handed blow by one who is armed, made only because coming up leaves time for no more.
    fn is_makeshift(&self, view: View<'_>, who: Who) -> bool {
        let Response::Act { first: Some(Action::Move(_)), action: Action::Strike(strike) } = &self.choice.response
        else {
            return false;
        };
        let attacks = &view.fight().roster.profile(who).arsenal.attacks;
        let attack = &attacks[usize::from(strike.technique.attack)];
        let is_better = |other: &Attack| other.usage == Usage::Melee && other.ab.total() > attack.ab.total();
        attack.usage == Usage::Unarmed && attacks.iter().any(is_better)
    }
}

impl Menu {
    /// `again` has a button of its own, so it is not among the best as well.
    pub fn of(view: View<'_>, who: Who, draft: &Draft, target: Who, again: Option<&Plan>) -> Self {
        let fight = view.fight();
        let is_friend = !fight.roster.are_foes(who, target);
        let mut all = offered(view, who, draft, target);
        // What is aimed at nobody is seldom why he has chosen this target.
        all.sort_by(|one, other| {
            let is_aside = |it: &Offered| it.choice.target != Some(target);
            is_aside(one).cmp(&is_aside(other)).then(other.worth().total_cmp(&one.worth()))
        });
        let can_load_and_shoot =
            all.iter().any(|it| matches!(it.choice.response, Response::Act { first: Some(Action::Load { .. }), .. }));

        let most_shown = BEST_SHOWN - usize::from(again.is_some());
        let mut menu = Self::default();
        for it in all {
            let Some(action) = it.choice.action() else { continue };
            let goes_with_a_shot = can_load_and_shoot && matches!(action, Action::Load { .. });
            let is_for_him = it.choice.target == Some(target) && (is_friend || it.choice.group != Group::Other);
            let is_repeated = again.is_some_and(|plan| plan.actions.len() == 1 && plan.actions[0] == *action);
            let is_among_best =
                is_for_him && !is_repeated && !it.is_makeshift(view, who) && menu.best.len() < most_shown;
            let list = match it.choice.group {
                _ if fight.is_called_for(who, &draft.plan, action) && !goes_with_a_shot => &mut menu.called_for,
                Group::Attack | Group::Spell | Group::Other if is_among_best => &mut menu.best,
                Group::Attack | Group::Spell => &mut menu.more_attacks,
                Group::Defence => &mut menu.defences,
                Group::Movement | Group::Other | Group::Answer => &mut menu.others,
            };
            list.push(it);
        }
        // He may want to do them all.
        if menu.called_for.len() > 1 {
            menu.called_for.iter_mut().for_each(|it| it.keeps_open = true);
        }
        menu
    }
}

/// One for each label. The same thing done with a worse skill is no choice.
fn offered(view: View<'_>, who: Who, draft: &Draft, target: Who) -> Vec<Offered> {
    let profile = view.fight().roster.profile(who);
    let attack_bonus = |choice: &Choice| match choice.action() {
        Some(Action::Strike(strike)) => profile.technique(strike.technique).0.ab.total(),
        Some(Action::Cast(cast)) if cast.casting.is_hostile() => cast.casting.skill.bonus.total(),
        _ => 0,
    };
    let mut choices = view.fight().choices_at(who, draft, target, view.viewer);
    // Where there are no odds, this is also the order shown.
    choices.sort_by_key(|choice| -attack_bonus(choice));

    let mut by_label: IndexMap<(String, Option<Who>), Offered> = IndexMap::new();
    for choice in choices {
        let Some(action) = choice.action() else { continue };
        let part = combo_part(view, who, action);
        let label = match (part, action) {
            (Some(ComboPart::First), _) => format!("{}, first of two", choice.label),
            (Some(ComboPart::Second), _) if draft.plan.strikes().next().is_none() => continue,
            (Some(ComboPart::Second), _) => format!("{}, second weapon", choice.label),
            (None, Action::Move(stride)) => stride_in_words(view, stride),
            (None, Action::Use { target: user, .. }) if *user == who && who != target => {
                format!("{} on yourself", choice.label)
            }
            (None, _) => choice.label.clone(),
        };
        let keeps_open = matches!(choice.group, Group::Movement | Group::Other) || part == Some(ComboPart::First);
        by_label.entry((label.clone(), choice.target)).or_insert(Offered { choice, label, keeps_open });
    }
    by_label.into_values().collect()
}

fn stride_in_words(view: View<'_>, stride: &Stride) -> String {
    let pace = if stride.pace == Pace::Walk { "walk" } else { stride.pace.id() };
    match stride.goal {
        Goal::Toward(other) => format!("{pace} toward {}", view.fight().roster.name(other)),
        Goal::Away(other) => format!("{pace} away from {}", view.fight().roster.name(other)),
        Goal::To(_) | Goal::Anywhere => pace.into(),
    }
}
