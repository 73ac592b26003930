//! Spells, potions and First Aid between fights.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::{
    button::Button,
    declaring::{odds, options_of_spell},
    presses::{Press, no_longer_offered},
    view::View,
};
use crate::{
    app::{Error, Result, web::pages::parts::sentence, words::rough_percent},
    fight::{Action, Plan, Who},
    play::{Choice, Directive},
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
    choices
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
        @if is_anyone_bleeding && view.is_gm() { "You can set the bleeding to 0 under " i { "Change" } "." }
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
                        (form(view, *who, choices))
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
        li.choice data-group="options" {
            span {
                b { (view.terms().text(sentence(&first.label).trim_end_matches('.'))) } " "
                @for prospect in fight.prospects(who, &Plan::of(action.clone()), view.viewer) {
                    small { (view.terms().text(&prospect.note)) ": " } (odds(&prospect))
                }
            }
            small { (view.terms().text(&fight.explain(who, action, view.viewer))) }
            div.row {
                @for choice in targets {
                    @let name = choice.target.map_or("Do it", |target| fight.roster.name(target));
                    @let chance = choice.action().and_then(|it| fight.first_aid_chance(who, it, view.viewer));
                    button name="do" value={ (Button::Aid.on(&view.token(who))) "|" (token(view, choice)) }
                        aria-label={ (choice.label) ": " (name) } {
                        (name)
                        @if let Some(chance) = chance { " " small { (rough_percent(chance)) } }
                    }
                }
            }
            (options_of_spell(fight.roster.profile(who), first))
        }
    }
}

impl Press<'_> {
    pub fn aid(&self) -> Result<Directive> {
        let who = self.fighter(self.subject)?;
        // It would go ahead of the other's spell, and take his question off his screen.
        if let Some(asked) = self.view.fight().waits_for().who().filter(|&asked| asked != who) {
            let is_seen = self.view.fight().is_seen(asked, self.view.viewer);
            let name = if is_seen { self.view.fight().roster.name(asked) } else { "the GM" };
            return Err(Error::Refused(format!("{name} has a question to answer first; try again in a moment")));
        }
        let [_, _, pressed, _] = self.form.pressed();
        let offered = if self.view.fight().is_fighting() { Vec::new() } else { choices(self.view, who) };
        let choice = offered.iter().find(|choice| token(self.view, choice) == pressed);
        let mut action = choice.and_then(Choice::action).cloned().ok_or_else(no_longer_offered)?;
        self.apply_casting_options(who, &mut action)?;
        Ok(Directive::Declare(who, Plan::of(action)))
    }
}
