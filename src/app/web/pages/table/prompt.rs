//! The panel that says what the table is waiting for.

use maud::{Markup, html};

use super::{
    aid, answering, awards,
    button::Button,
    declaring, downtime, fighter,
    tools::{self, Absent},
    view::View,
};
use crate::{
    app::web::{
        pages::parts::{button, primary},
        request::piece,
    },
    fight::Next,
    play::{Prompt, Row},
};

pub(super) fn panel(view: View<'_>, rows: &[Row], absent: &[&Absent]) -> Markup {
    let fight = view.fight();
    let has_no_seat = !view.is_gm() && !view.present().any(|who| view.viewer.plays(who));
    let (is_his_turn, is_idle) = (view.call_to_act().is_some(), fight.waits_for() == Prompt::Idle);
    let panel = html! {
        section #prompt.card.prompt.yours[is_his_turn].idle[is_idle].stack.tight tabindex="-1" data-key="p" {
            div.asking {
                @if let Some(who) = fight.waits_for().who().filter(|&who| fight.is_seen(who, view.viewer)) {
                    (fighter::portrait(view, who))
                }
                h2 aria-live="polite" { (view.terms().text(&fight.prompt_for(view.viewer))) (what_is_next(view)) }
            }
            @match (view.asked(), fight.waits_for()) {
                (Some(_), Prompt::Ask(question)) => (answering::form(view, question)),
                (Some(who), _) => (declaring::forms(view, who, rows)),
                (None, _) if view.is_gm() => (tools::onward(view, absent)),
                (None, _) => { (own_plan(view, rows)) (played_by_tactics(view)) }
            }
            @if view.is_gm() { (tools::for_the_fight(view)) }
            (aid::call_for_help(view))
            (downtime::asked_roll(view))
            (awards::levels_due(view))
            @if has_no_seat { (sit_down(absent)) }
        }
    };
    piece("prompt", panel)
}

fn what_is_next(view: View<'_>) -> String {
    let fight = view.fight();
    if fight.waits_for() != Prompt::Paused {
        return String::new();
    }
    match (fight.scene().next(), fight.next_to_act(view.viewer).map(|who| fight.roster.name(who))) {
        (Next::Initiative(_), Some(name)) => format!(" Next, {name} rolls initiative."),
        (Next::Declare(_), Some(name)) => format!(" Next, {name} declares."),
        (_, Some(name)) => format!(" Next, {name} acts."),
        (Next::Close, None) if view.is_gm() => " Next, the round ends.".into(),
        (_, None) => String::new(),
    }
}

fn own_plan(view: View<'_>, rows: &[Row]) -> Markup {
    let hero = rows.iter().find(|row| Some(row.who) == view.hero());
    html! {
        @if let Some(plan) = hero.and_then(|row| row.plan.as_ref()) { p.soft { "You have declared: " (plan) "." } }
    }
}

fn played_by_tactics(view: View<'_>) -> Markup {
    let on_tactics = view.present().filter(|&who| view.viewer.plays(who) && view.fight().control(who).auto);
    html! {
        @for who in on_tactics {
            form.row.between method="post" id={ "on-tactics-" (view.token(who)) } {
                span.soft { "Tactics are playing " (view.fight().roster.name(who)) "." }
                (button(format!("{}|false", Button::Tactics.on(&view.token(who))), "Play by hand"))
            }
        }
    }
}

fn sit_down(absent: &[&Absent]) -> Markup {
    html! {
        form.row method="post" {
            @for character in absent {
                (primary(Button::Seat.on(&character.id), &format!("Sit down as {}", character.name)))
            }
            @if absent.is_empty() { a.button href="/" { "Take or build a character" } }
        }
    }
}
