//! Spells, potions and First Aid between fights.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::{
    button::Button,
    declaring::{capitalised, odds},
    presses::{Press, no_longer_offered},
    spell,
    view::View,
};
use crate::{
    app::{Result, words::rough_percent},
    fight::{Action, Plan, Who},
    play::{Choice, Directive, Group},
};

/// What a fighter can do for himself and his friends.
fn choices(view: View<'_>, who: Who) -> Vec<Choice> {
    let fight = view.fight();
    let is_help = |action: &Action| match action {
        Action::Cast(cast) => !cast.casting.is_hostile(),
        action => matches!(action, Action::Use { .. } | Action::FirstAid { .. }),
    };
    let is_for_a_friend = |choice: &Choice| choice.target.is_none_or(|target| !fight.roster.are_foes(who, target));
    let mut choices = fight.actions_after(who, &Plan::default(), view.viewer, false);
    choices.retain(|choice| choice.action().is_some_and(is_help) && is_for_a_friend(choice));
    fight.with_odds(who, choices, view.viewer)
}

fn token(view: View<'_>, choice: &Choice) -> String {
    view.seated.token(&choice.response)
}

/// Those on the party's side who are down or bleeding.
pub(super) fn in_need(view: View<'_>) -> impl Iterator<Item = Who> {
    let state = view.fight().scene().state;
    view.party().filter(move |&who| !state[who].is_standing() || state[who].bleeding > 0)
}

/// Says who needs help between fights, and where it is to be found.
pub(super) fn call_for_help(view: View<'_>) -> Markup {
    let fight = view.fight();
    let plight = |who: Who| {
        let fighter = &fight.scene().state[who];
        let how = match (fighter.is_standing(), fighter.bleeding > 0) {
            (true, _) => "bleeding",
            (false, true) => "down and bleeding",
            (false, false) => "down",
        };
        format!("{} is {how}. ", fight.roster.name(who))
    };
    let plights: String = in_need(view).map(plight).collect();
    html! {
        @if !fight.is_fighting() && !plights.is_empty() {
            p #in-need { b.bad { (plights) } (advice(view)) }
        }
    }
}

fn advice(view: View<'_>) -> Markup {
    let scene = view.fight().scene();
    let is_anyone_bleeding = in_need(view).any(|who| scene.state[who].bleeding > 0);
    let is_anyone_down = in_need(view).any(|who| !scene.state[who].is_standing());
    html! {
        @if !scene.is_party_beaten() {
            "Friends can help under " i { "Spells, potions and First Aid" } ". "
            @if is_anyone_bleeding { "First Aid stops bleeding, and regaining hits does not. " }
            @if is_anyone_down { "A potion can be handed to one of them under " i { "Stash and shop" } ". " }
        } @else if view.is_gm() {
            "The party is beaten, and you say what becomes of it. "
            "Remove the foes or bring in another scene, and rest then brings the heroes round. "
        } @else {
            "The party is beaten, and the GM says what becomes of it."
        }
        @if is_anyone_bleeding && view.is_gm() { "You can also select him, and set the bleeding to 0." }
    }
}

pub(super) fn card(view: View<'_>) -> Markup {
    let own = view.party().filter(|&who| view.viewer.plays(who));
    let mut helpers: Vec<(Who, Vec<Choice>)> = own.map(|who| (who, choices(view, who))).collect();
    helpers.retain(|(_, choices)| !choices.is_empty());
    html! {
        @if !helpers.is_empty() {
            details #aid.card {
                summary { "Spells, potions and First Aid" }
                @for (who, choices) in &helpers {
                    details id={ "aid-" (view.token(*who)) } open[helpers.len() == 1] {
                        summary { (view.fight().roster.name(*who)) }
                        @let party: Vec<Who> = view.party().collect();
                        (spell::picker(view, *who, &party).unwrap_or_else(|| form(view, *who, choices)))
                    }
                }
            }
        }
    }
}

fn form(view: View<'_>, who: Who, choices: &[Choice]) -> Markup {
    let mut by_label: IndexMap<&str, Vec<&Choice>> = IndexMap::new();
    for choice in choices {
        by_label.entry(&choice.label).or_default().push(choice);
    }
    html! {
        form method="post" {
            ul.list {
                @for targets in by_label.values() { (row(view, who, targets)) }
            }
            (spell::improvise_button(view, who))
        }
    }
}

/// One thing to do, with a button for each of its targets.
fn row(view: View<'_>, who: Who, targets: &[&Choice]) -> Markup {
    let fight = view.fight();
    let Some((first, action)) = targets.first().and_then(|first| Some((first, first.action()?))) else {
        return html! {};
    };
    html! {
        li.choice data-about=[view.about(who, action)] {
            div.row.between {
                span.what {
                    b { (view.terms().text(&capitalised(&first.label))) }
                    @for prospect in fight.prospects(who, &Plan::of(action.clone()), view.viewer) {
                        small { (view.terms().text(&prospect.note)) }
                    }
                }
                div.row {
                    @if first.group == Group::Spell { (odds(first)) }
                    (spell::adjust_button(view, who, first))
                }
            }
            small { (view.terms().text(&fight.explain(who, action, view.viewer))) }
            (buttons(view, who, targets))
        }
    }
}

/// One for each of some choices that differ only in their target.
pub(super) fn buttons(view: View<'_>, who: Who, choices: &[&Choice]) -> Markup {
    html! {
        div.on-whom {
            @for choice in choices {
                @let name = choice.target.map_or("Do it", |target| view.fight().roster.name(target));
                button name="do" value={ (Button::Aid.on(&view.token(who))) "|" (token(view, choice)) }
                    aria-label={ (choice.label) ": " (name) }
                {
                    span { (name) }
                    @if let Some(odds) = choice.odds.filter(|_| choice.group != Group::Spell) {
                        small { (rough_percent(odds.chance)) }
                    }
                }
            }
        }
    }
}

impl Press<'_> {
    pub fn aid(&self) -> Result<Directive> {
        let who = self.fighter(self.subject)?;
        self.view.fight().check_no_question_is_open(self.view.viewer)?;
        let [_, _, pressed, _] = self.form.pressed();
        if self.view.fight().is_fighting() {
            return Err(no_longer_offered());
        }
        let shaped = self.view.party().filter_map(|target| spell::choice(self.view, who, target)?.ok());
        let choice = shaped.chain(choices(self.view, who)).find(|choice| token(self.view, choice) == pressed);
        let action = choice.as_ref().and_then(Choice::action).cloned().ok_or_else(no_longer_offered)?;
        Ok(Directive::Declare(who, Plan::of(action)))
    }
}
