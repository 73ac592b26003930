//! The form in which a fighter declares.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::{button::Button, view::View};
use crate::{
    app::{
        web::pages::parts::{button, casting_options, check, line, number, primary, select, sentence},
        words::rough_percent,
    },
    fight::{Action, Location, Plan, Profile, Who},
    play::{Choice, Draft, Group},
    text::Id,
};

/// Attacks beyond so many are folded away.
const ATTACKS_SHOWN: usize = 4;

/// One thing to do, as a choice for each of its targets.
struct Activity {
    group: Group,
    label: String,
    choices: Vec<Choice>,
    /// Something is expected to follow it, so a tap does not end the declaration.
    keeps_open: bool,
}

/// An attack's part in a Two Weapon Combo.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ComboPart {
    First,
    Second,
}

struct Form<'a> {
    view: View<'a>,
    who: Who,
    profile: &'a Profile,
    draft: &'a Draft,
}

pub(super) fn form(view: View<'_>, who: Who, draft: &Draft) -> Markup {
    let form = Form { view, who, profile: view.fight().roster.profile(who), draft };
    let activities = form.activities();
    let in_groups = |groups: &[Group]| activities.iter().filter(|it| groups.contains(&it.group)).collect::<Vec<_>>();
    let attacks = in_groups(&[Group::Attack, Group::Spell]);
    let (shown, folded) = attacks.split_at(attacks.len().min(ATTACKS_SHOWN));
    let is_begun = !draft.plan.actions.is_empty();
    html! {
        @if is_begun { (form.so_far()) }
        (form.footwork())
        @if !attacks.is_empty() { small { (view.terms().text("Each button gives your chance, and the mean damage.")) } }
        (form.list(shown))
        (form.folded("More attacks and spells", folded, false))
        (form.folded("Defend", &in_groups(&[Group::Defence]), false))
        (form.folded("Move, draw, use, aid", &in_groups(&[Group::Movement, Group::Other]), attacks.is_empty()))
        (form.manner())
        div.row {
            @if !is_begun { (button(Button::Declare, "Wait")) }
            (button(Button::Suggest, "Let tactics choose"))
        }
    }
}

impl Activity {
    /// The most damage that it can be expected to do in a round.
    fn worth(&self) -> f64 {
        let per_round = |choice: &Choice| Some(choice.odds?.mean_damage / if choice.carries_over { 2.0 } else { 1.0 });
        self.choices.iter().filter_map(per_round).fold(0.0, f64::max)
    }
}

impl Form<'_> {
    fn plan(&self) -> &Plan {
        &self.draft.plan
    }

    fn combo_part(&self, action: &Action) -> Option<ComboPart> {
        let Action::Strike(strike) = action else { return None };
        let (attack, _) = self.profile.technique(strike.technique);
        attack.combo.map(|combo| if combo.is_second { ComboPart::Second } else { ComboPart::First })
    }

    fn attack_bonus(&self, choice: &Choice) -> i32 {
        match choice.action() {
            Some(Action::Strike(strike)) => self.profile.technique(strike.technique).0.ab.total(),
            Some(Action::Cast(cast)) if cast.casting.is_hostile() => cast.casting.skill.bonus.total(),
            _ => 0,
        }
    }

    /// What is worth a button, the most harmful first.
    fn activities(&self) -> Vec<Activity> {
        let fight = self.view.fight();
        let mut choices = fight.actions_after(self.who, self.plan(), self.view.viewer, true);
        choices.retain(|choice| choice.is_usual(fight.scene(), self.who));
        // The same thing done with a worse skill is no choice. Where there are no odds, this is also the order shown.
        choices.sort_by_key(|choice| -self.attack_bonus(choice));

        let mut activities: IndexMap<(Group, String), Activity> = IndexMap::new();
        for choice in choices {
            let part = choice.action().and_then(|action| self.combo_part(action));
            let label = match part {
                None => choice.label.clone(),
                Some(ComboPart::First) => format!("{}, first of two", choice.label),
                Some(ComboPart::Second) if self.plan().actions.is_empty() => continue,
                Some(ComboPart::Second) => format!("{}, second weapon", choice.label),
            };
            let group = choice.group;
            let keeps_open = matches!(group, Group::Movement | Group::Other) || part == Some(ComboPart::First);
            let new = Activity { group, label: label.clone(), choices: Vec::new(), keeps_open };
            let activity = activities.entry((group, label)).or_insert(new);
            if activity.choices.iter().all(|other| other.target != choice.target) {
                activity.choices.push(choice);
            }
        }
        let mut activities: Vec<Activity> = activities.into_values().collect();
        activities.sort_by(|one, other| other.worth().total_cmp(&one.worth()));
        activities
    }

    fn so_far(&self) -> Markup {
        let fight = self.view.fight();
        let viewer = self.view.viewer;
        // "AB to DEF" counts only once there is an attack for it to go with.
        let finished = self.draft.finished();
        let plan = if fight.scene().check(self.who, &finished).is_ok() { &finished } else { self.plan() };
        let terms = fight.scene().check(self.who, plan).unwrap_or_default();
        let spent = terms.ap;
        let mut losses: Vec<String> = fight.scene().lost_def(self.who, plan, terms).iter().map(sentence).collect();
        losses.extend(fight.scene().lets_go(self.who, plan).then(|| "This lets go of the hold.".into()));
        let strikes = || plan.actions.iter().filter(|action| matches!(action, Action::Strike(_)));
        let can_guard = strikes().count() == 1 && strikes().any(|strike| self.combo_part(strike).is_some());
        let is_only_carried = *self.plan() == fight.blank_draft(self.who).plan;
        html! {
            div.row {
                p.whole {
                    "So far: "
                    b { (fight.describe_plan(self.who, plan, viewer).as_deref().unwrap_or("an action")) }
                    " (" (spent) " AP)"
                }
                ul.prospects {
                    @for loss in losses { li { small { (loss) } } }
                    @for choice in fight.prospects(self.who, plan, viewer) {
                        li {
                            small {
                                @if choice.group != Group::Spell { (choice.label) ", " }
                                (choice.note)
                                @if choice.odds.is_some() { ": " }
                            }
                            (odds(&choice))
                        }
                    }
                }
                (primary(Button::Declare, "Declare that"))
                @if can_guard { (button(Button::Guard, "Guard with the second weapon")) }
                @if is_only_carried {
                    (button(Button::Abandon, "Abandon it"))
                } @else {
                    (button(Button::Restart, "Start again"))
                }
            }
        }
    }

    fn footwork(&self) -> Markup {
        let moves = self.view.footwork(self.who, self.plan());
        html! {
            @if !moves.is_empty() {
                div.row {
                    @for step in &moves {
                        (button(Button::Add.on(&self.view.choice_token(self.plan(), &step.response)), &step.label))
                    }
                }
            }
        }
    }

    fn folded(&self, title: &str, activities: &[&Activity], is_open: bool) -> Markup {
        html! {
            @if !activities.is_empty() {
                details id={ "more-" (Id::new(title)) } open[is_open] {
                    summary { (title) }
                    (self.list(activities))
                }
            }
        }
    }

    fn list(&self, activities: &[&Activity]) -> Markup {
        html! {
            ul.list {
                @for activity in activities { (self.activity(activity)) }
            }
        }
    }

    fn activity(&self, activity: &Activity) -> Markup {
        let Some(first) = activity.choices.first() else { return html! {} };
        let terms = self.view.terms();
        let explanation =
            first.action().map(|it| self.view.fight().explain(self.who, it, self.view.viewer)).unwrap_or_default();
        html! {
            li.choice data-group="options" {
                span {
                    b { (terms.text(sentence(&activity.label).trim_end_matches('.'))) } " "
                    small { (terms.text(&first.note)) }
                }
                @if !explanation.is_empty() { small { (terms.text(&explanation)) } }
                div.row {
                    @for choice in &activity.choices { (self.target_button(activity, choice)) }
                }
                (options_of_spell(self.profile, first))
            }
        }
    }

    fn target_button(&self, activity: &Activity, choice: &Choice) -> Markup {
        let button = if activity.keeps_open { Button::Add } else { Button::Finish };
        let token = self.view.choice_token(self.plan(), &choice.response);
        let target = choice.target.map(|target| self.view.fight().roster.name(target));
        html! {
            button name="do" value=(button.on(&token))
                aria-label={ (activity.label) @if let Some(name) = target { ": " (name) } }
            {
                (target.unwrap_or("Do it"))
                (odds(choice))
            }
        }
    }

    fn manner(&self) -> Markup {
        let view = self.view;
        let scene = view.fight().scene();
        let manner = &self.draft.manner;
        let places = Location::ALL.iter().map(|place| (place.id(), place.words()));
        let shown = |figure: Option<i32>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        html! {
            details #manner {
                summary { "How it is done" }
                div.stack.tight {
                    small { "Set these first, then pick the action. The odds above are without them." }
                    div.row.fields {
                        @let called = manner.called.map_or("", Location::id);
                        (select("Called Shot", "called", [("", "none")].into_iter().chain(places), called))
                        (number("AB to DEF", "defensive", shown(manner.defensive.map(i32::from))))
                        (number("Hold until", "hold", shown(manner.hold)))
                        @if scene.state[self.who].at.is_none() {
                            (number("Range, feet", "range", shown(manner.range.map(i32::from))))
                        }
                    }
                    div.row {
                        (check("From behind", "behind", 1, manner.behind))
                        (check("Unnoticed", "sneak", 1, manner.sneak))
                        (check("Off hand", "off-hand", 1, manner.off_hand))
                        @if self.profile.waylay.is_some() { (check("Waylay", "waylay", 1, manner.waylay)) }
                        @if !self.profile.spellbook.skills.is_empty() { (check("Fast Cast", "fast", 1, manner.fast)) }
                        (check("Then add another action", "more", 1, false))
                    }
                    fieldset.row {
                        legend { small { "Further targets, for a spell or a volley" } }
                        @for other in view.present().filter(|&other| scene.state[other].is_standing()) {
                            @let is_ticked = manner.further_targets.contains(&other);
                            (check(scene.roster.name(other), "also", view.token(other), is_ticked))
                        }
                    }
                    div.row.fields data-group {
                        (line("Or in words, such as: improvise attack bolt power=1 orc", "words", ""))
                        (button(Button::AddTyped, "Add"))
                    }
                }
            }
        }
    }
}

/// The fields for a choice's Casting Options, if it is a known spell that has any.
pub(super) fn options_of_spell(caster: &Profile, choice: &Choice) -> Markup {
    let Some(Action::Cast(cast)) = choice.action() else { return html! {} };
    let known = caster.spellbook.spells.iter().find(|known| known.spell.id == cast.casting.id);
    html! {
        @if let Some(known) = known.filter(|known| cast.casting.scroll.is_none() && !known.spell.options.is_empty()) {
            details {
                summary { small { "Casting Options" } }
                (casting_options(known, &format!("{}.", known.spell.id)))
            }
        }
    }
}

pub(super) fn odds(choice: &Choice) -> Markup {
    html! {
        @if let Some(odds) = choice.odds {
            small {
                (rough_percent(odds.chance))
                @if odds.mean_damage > 0.0 { (format!(" · {:.0} dmg", odds.mean_damage)) }
            }
        }
    }
}
