//! The forms in which a fighter declares: he chooses a target, and then what to do.

use maud::{Markup, html};

use super::{
    actions::{Menu, Offered, combo_part},
    button::Button,
    fighter, hint, manner, map, spell,
    view::View,
};
use crate::{
    app::{
        web::pages::parts::{Icon, button, hidden, icon, icon_button, primary, sentence, with_marks},
        words::rough_percent,
    },
    fight::{Action, Plan, Who},
    play::{Choice, Draft, Group, Manner, Row, is_near_falling},
    text::Id,
};

/// Any other foe is chosen in the list of fighters.
const MOST_FOES_SHOWN: usize = 8;
const MOST_FRIENDS_SHOWN: usize = 8;
/// The GM can give more AP than are worth drawing.
const MOST_PIPS: i32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Declaring<'a> {
    pub view: View<'a>,
    pub who: Who,
    pub draft: &'a Draft,
    pub target: Who,
}

pub(super) fn forms(view: View<'_>, who: Who, rows: &[Row]) -> Markup {
    let draft = &view.fight().draft(who);
    let declaring = Declaring { view, who, draft, target: view.target_of(who) };
    let prompt_id = view.fight().prompt_id().unwrap_or_default();
    let is_begun = !draft.plan.actions.is_empty();
    let spell = spell::picker(view, who, &[declaring.target]);
    html! {
        // A new prompt or a longer plan is a new form, so no fold stays open from the last.
        form.stack.tight method="post" id={ "ask-" (prompt_id) "-" (draft.plan.actions.len()) } {
            (hidden("prompt", &prompt_id))
            @if is_begun { (declaring.so_far()) }
            (declaring.targets(rows))
            @if spell.is_none() { (declaring.menu()) }
        }
        (spell.unwrap_or_default())
        (manner::form(declaring, &prompt_id, rows))
    }
}

impl Declaring<'_> {
    fn so_far(self) -> Markup {
        let Self { view, who, draft, .. } = self;
        let (fight, scene) = (view.fight(), view.fight().scene());
        // "AB to DEF" counts only once there is an attack for it to go with.
        let finished = draft.finished();
        let plan = if scene.check(who, &finished).is_ok() { &finished } else { &draft.plan };
        let terms = scene.check(who, plan).unwrap_or_default();
        let mut losses: Vec<String> = scene.lost_def(who, plan, terms).iter().map(sentence).collect();
        losses.extend(scene.lets_go(who, plan).then(|| "This lets go of the hold.".into()));
        let strikes = || plan.actions.iter().filter(|action| matches!(action, Action::Strike(_)));
        let can_guard = strikes().count() == 1 && strikes().any(|strike| combo_part(view, who, strike).is_some());
        let carried = fight.blank_draft(who).plan;
        html! {
            div #plan.plan-so-far.stack.tight {
                (ap_spent(terms.ap, scene.budget(who)))
                ol { (self.parts(plan, carried.actions.len())) }
                @for loss in losses { small { (loss) } }
                div.row {
                    (primary(Button::Declare, "Declare that"))
                    @if can_guard { (button(Button::Guard, "Guard with the second weapon")) }
                    @if draft.plan == carried { (button(Button::Abandon, "Abandon it")) }
                    @else { (button(Button::Restart, "Start again")) }
                }
            }
        }
    }

    /// The first few are carried over from the last round, and cannot be taken out one at a time.
    fn parts(self, plan: &Plan, carried: usize) -> Markup {
        let Self { view, who, .. } = self;
        let mut prospects = view.fight().prospects(who, plan, view.viewer).into_iter();
        html! {
            @for (place, action) in plan.actions.iter().enumerate() {
                @let words = view.fight().describe_plan(who, &Plan::of(action.clone()), view.viewer);
                @let words = capitalised(words.as_deref().unwrap_or("an action"));
                @let is_rolled = matches!(action, Action::Strike(_) | Action::Cast(_));
                @let prospect = is_rolled.then(|| prospects.next()).flatten();
                li {
                    span.what {
                        b { (words) }
                        @if let Some(it) = &prospect { small { (it.note) } (map::caught_in_words(view, who, it)) }
                    }
                    @if let Some(it) = &prospect { (odds(it)) }
                    @if place >= carried {
                        @let token = view.seated.token(&(place, &self.draft.plan));
                        (icon_button(Button::TakeOut.on(&token), Icon::Close, &format!("Take out: {words}")))
                    }
                }
            }
        }
    }

    fn targets(self, rows: &[Row]) -> Markup {
        let Self { view, who, target, .. } = self;
        let mut shown = view.fight().foes_of(who, view.viewer);
        let has_more_foes = shown.len() > MOST_FOES_SHOWN;
        shown.truncate(MOST_FOES_SHOWN);
        let foes_shown = shown.len();
        let friends = view.present().filter(|&other| other != who && !view.fight().roster.are_foes(who, other));
        shown.extend([who].into_iter().chain(friends).take(MOST_FRIENDS_SHOWN));
        let is_in_need = |row: &&Row| row.figures.as_ref().is_some_and(|it| is_near_falling(it.hits, it.full_hits));
        let is_friend = |row: &&Row| row.who != who && shown[foes_shown..].contains(&row.who);
        let friend_in_need = rows.iter().filter(is_friend).find(is_in_need);
        if !shown.contains(&target) {
            shown.insert(0, target);
        }
        html! {
            div.targets role="group" aria-label="Target" {
                @for row in shown.iter().filter_map(|&it| rows.iter().find(|row| row.who == it)) { (self.chip(row)) }
            }
            @if let Some(friend) = friend_in_need.filter(|_| view.fight().roster.are_foes(who, target)) {
                small { (friend.name) " is badly hurt. To help, make him your target." }
            }
            @if has_more_foes { small { "For another foe, pick him in the list of fighters." } }
        }
    }

    fn chip(self, row: &Row) -> Markup {
        let Self { view, who, target, draft } = self;
        let scene = view.fight().scene();
        let here = scene.after(who, &draft.plan).at.filter(|_| row.who != who);
        let feet = here.zip(row.at).map(|(here, there)| here.feet_to(there));
        html! {
            button.target.foe[view.fight().roster.are_foes(who, row.who)] id={ "target-" (row.handle) }
                name="do" value=(Button::Target.on(&view.token(row.who)))
                aria-pressed=(row.who == target) aria-label={ "Target " (row.name) }
            {
                (fighter::portrait(view, row.who))
                span.about {
                    b { (row.name) }
                    (fighter::gauge(row))
                    @if let Some(feet) = feet {
                        small { (feet) @if scene.is_in_sight(here, row.at) { "' away" } @else { "', behind a wall" } }
                    }
                }
            }
        }
    }

    fn menu(self) -> Markup {
        let Self { view, who, draft, target } = self;
        let is_begun = !draft.plan.actions.is_empty();
        let is_blank = !is_begun && draft.manner == Manner::default();
        let again = view.fight().plan_again(who, target, view.viewer).filter(|_| is_blank);
        let menu = Menu::of(view, who, draft, target, again.as_ref());
        let has_nothing_for_him = menu.best.is_empty() && again.is_none();
        html! {
            ul.actions {
                @for offered in &menu.called_for { (self.row(offered, true)) }
                @if let Some(plan) = &again { (self.again(plan)) }
                @for offered in &menu.best { (self.row(offered, false)) }
            }
            @if has_nothing_for_him {
                small {
                    @if menu.more_attacks.is_empty() { "Nothing " } @else { "Little " }
                    @if is_begun { "more " } "can be done to "
                    (view.fight().roster.name(target)) " from here"
                    @if draft.manner != Manner::default() { ", in the way that is set under How it is done" } "."
                }
            }
            div.folds {
                (self.folded("More attacks and spells", &menu.more_attacks, false))
                (self.folded("Defend", &menu.defences, false))
                (self.folded("Move, draw, use, aid, flee", &menu.others, has_nothing_for_him && !is_begun))
            }
            div.row.fill {
                (spell::improvise_button(view, who))
                @if !is_begun { (button(Button::Declare, "Wait")) }
                button name="do" value=(Button::Suggest) data-key="t" { "Let tactics choose" }
                @if !is_begun { (hint::ask_button(view)) }
            }
            @if !is_begun { (hint::plans(view)) }
        }
    }

    fn again(self, plan: &Plan) -> Markup {
        let Self { view, who, .. } = self;
        let fight = view.fight();
        let words = fight.describe_plan(who, plan, view.viewer).unwrap_or_default();
        html! {
            li #again {
                button.action.again name="do" value=(Button::Again.on(&view.seated.token(plan))) data-key="a" {
                    (icon(Icon::Again))
                    span.what { b { "Again" } small { (words) } }
                    @if let Some(first) = fight.prospects(who, plan, view.viewer).first() { (odds(first)) }
                }
            }
        }
    }

    fn folded(self, title: &str, all: &[Offered], is_open: bool) -> Markup {
        html! {
            @if !all.is_empty() {
                details id={ "more-" (Id::new(title)) } open[is_open] {
                    summary { (title) }
                    ul.actions {
                        @for offered in all { (self.row(offered, false)) }
                    }
                }
            }
        }
    }

    pub fn row(self, offered: &Offered, is_called_for: bool) -> Markup {
        let Self { view, who, draft, .. } = self;
        let Offered { choice, label, keeps_open } = offered;
        let token = view.choice_token(&draft.plan, &choice.response);
        let named = choice.target.filter(|_| choice.group != Group::Movement).map(|it| view.fight().roster.name(it));
        let full_name = named.map_or_else(|| label.clone(), |name| format!("{label}: {name}"));
        let explanation = choice.action().map(|it| view.fight().explain(who, it, view.viewer)).unwrap_or_default();
        let button = if *keeps_open { Button::Add } else { Button::Finish };
        html! {
            li data-about=[choice.action().and_then(|action| view.about(who, action))] {
                button.action.called-for[is_called_for] name="do" value=(button.on(&token)) aria-label=(full_name)
                    aria-description=(in_words(choice))
                {
                    span.what {
                        b { (capitalised(label)) }
                        small { (with_marks(&choice.note)) }
                        (map::caught_in_words(view, who, choice))
                    }
                    (odds(choice))
                }
                (spell::adjust_button(view, who, choice))
                @if !keeps_open && choice.group != Group::Defence {
                    (icon_button(Button::Add.on(&token), Icon::Plus, &format!("Add to a longer plan: {label}")))
                }
                @if !explanation.is_empty() { small.explained { (view.terms().text(&explanation)) } }
            }
        }
    }
}

fn ap_spent(spent: i32, budget: i32) -> Markup {
    html! {
        p.ap {
            span.pips {
                @for pip in 0..budget.max(spent).min(MOST_PIPS) { i.spent[pip < spent].over[pip >= budget] {} }
            }
            b { (spent) " of " (budget) " AP" }
            @if spent > budget { small { "The rest is paid next round." } }
        }
    }
}

pub(super) fn capitalised(words: &str) -> String {
    sentence(words).trim_end_matches('.').to_owned()
}

/// For a screen reader.
fn in_words(choice: &Choice) -> String {
    let odds = choice.odds.map(|it| format!(", {}, {:.0} damage", rough_percent(it.chance), it.mean_damage));
    format!("{}{}", choice.note, odds.unwrap_or_default())
}

pub(super) fn odds(choice: &Choice) -> Markup {
    html! {
        @if let Some(odds) = choice.odds {
            span.odds title="The chance that it works, and the damage to be expected" {
                b { (rough_percent(odds.chance)) }
                @if odds.mean_damage > 0.0 { small { (format!("{:.0} dmg", odds.mean_damage)) } }
            }
        }
    }
}
