//! The bar at the head of the table, which is always in view.

use maud::{Markup, html};

use super::{button::Button, fighter, view::View};
use crate::{
    app::web::{
        pages::parts::{Icon, icon, waiting_players},
        request::piece,
    },
    campaign::Date,
    fight::Next,
    play::{Prompt, Row},
};

/// `hero` is the player's own.
pub(super) fn draw(view: View<'_>, title: &str, rows: &[Row], hero: Option<&Row>) -> Markup {
    let bar = html! {
        div #bar.bar {
            div.place {
                h1 data-title { (title) }
                p #phase {
                    (phase(view, rows))
                    @if view.seated.is_live() { " · " (Date::of(view.fight())) }
                }
            }
            @if view.is_gm() { (waiting_players(view.call)) }
            (turn(view))
            @if let Some(hero) = hero { (vitals(view, hero)) }
            @if view.is_gm() { (transport(view)) }
        }
    };
    piece("bar", bar)
}

fn vitals(view: View<'_>, hero: &Row) -> Markup {
    html! {
        div #vitals.own {
            (fighter::portrait(view, hero.who))
            div.health {
                span.row.between { b.name { (hero.name) } (fighter::hits(hero)) }
                (fighter::gauge(hero))
            }
            @if let Some(figures) = &hero.figures {
                dl {
                    div { dt { "DEF" } dd { (figures.def) } }
                    @if figures.full_spell_points > 0 { div.mana { dt { "SP" } dd { (figures.spell_points) } } }
                    @if figures.fate_points > 0 { div { dt { "Fate" } dd { (figures.fate_points) } } }
                }
            }
            (fighter::marks(view, hero))
        }
    }
}

/// Whose turn it is. `alerts.js` tells the user of each new `data-call`.
fn turn(view: View<'_>) -> Markup {
    let fight = view.fight();
    if let Some(call) = view.call_to_act() {
        return html! { button #turn.turn.yours type="button" data-opens="prompt" data-call=(call) { "Your turn" } };
    }
    let asked = fight.waits_for().who().filter(|&who| fight.is_seen(who, view.viewer));
    let words = match (asked, fight.waits_for(), fight.next_to_act(view.viewer)) {
        (Some(who), ..) => format!("{}'s turn", fight.roster.name(who)),
        (None, Prompt::Idle, _) => return html! {},
        (None, Prompt::Paused, Some(next)) => format!("Paused. Next: {}", fight.roster.name(next)),
        (None, Prompt::Paused, None) if view.is_gm() => "Paused".into(),
        (None, ..) => "Waiting for the GM".into(),
    };
    html! {
        @if view.is_gm() { button #turn.turn type="button" data-opens="prompt" { (words) } }
        @else { p #turn.turn { (words) } }
    }
}

fn transport(view: View<'_>) -> Markup {
    html! {
        form #transport.row method="post" {
            button name="do" value=(Button::Undo) data-key="u" { (icon(Icon::Undo)) span.word { "Undo" } }
            button name="do" value=(Button::Redo) data-key="r" disabled[!view.fight().can_redo()] {
                (icon(Icon::Redo))
                span.word { "Redo" }
            }
        }
    }
}

fn phase(view: View<'_>, rows: &[Row]) -> String {
    let fight = view.fight();
    let round = fight.round();
    if !fight.is_fighting() {
        // A side that is wholly hidden is not named, even as the winner.
        let is_seen = |side: &usize| rows.iter().any(|row| fight.roster.side_of(row.who) == *side);
        return match fight.scene().state.winner.filter(is_seen) {
            Some(side) => format!("{} won in round {round}", fight.roster.sides[side]),
            None => "No fight is on".into(),
        };
    }
    match (fight.waits_for(), fight.scene().next()) {
        _ if round == 0 => "Initiative".into(),
        (Prompt::Declare(_), _) | (Prompt::Ask(_), Next::Declare(_)) => {
            format!("Round {round}: declaring, lowest first")
        }
        (Prompt::Ask(_), _) => format!("Round {round}: resolving, highest first"),
        _ => format!("Round {round}"),
    }
}
