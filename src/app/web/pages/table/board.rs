//! The table's page as a whole. Everything on it is made from what its viewer may know.
//!
//! A laptop shows three columns, of which a map takes the middle one. A phone shows the panels of one tab at a time.

use maud::{Markup, html};

use super::{
    bar, dock, handout, log, map, order, own_sheet, prompt, scene, talk,
    tools::{self, Absent},
    view::View,
};
use crate::{
    app::web::{
        pages::parts::{Icon, Tab, tabs},
        request::piece,
    },
    fight::Staging,
    play::Card,
};

const CARDS_SHOWN: usize = 40;
const CARDS_ON_A_TV: usize = 12;

const ACT: Tab = Tab { id: "act", label: "Act", icon: Icon::Swords };
const MAP: Tab = Tab { id: "map", label: "Map", icon: Icon::Map };
const FIGHTERS: Tab = Tab { id: "fight", label: "Fighters", icon: Icon::People };
const LOG: Tab = Tab { id: "log", label: "Log", icon: Icon::Speech };
const SHEET: Tab = Tab { id: "sheet", label: "Sheet", icon: Icon::Scroll };
const MORE: Tab = Tab { id: "more", label: "More", icon: Icon::More };

pub(super) struct Board {
    pub title: String,
    pub content: Markup,
}

/// The scene that the party is in, and what the page is called.
fn setting(view: View<'_>) -> (Option<Staging>, String) {
    let visit = &view.call.visit;
    let staging = visit.scene_at(view.seated).map(|it| if view.is_gm() { it } else { it.for_players() });
    let place = staging.as_ref().map(|it| it.place.clone()).filter(|place| !place.is_empty());
    let own_name = if view.is_gm() { view.fight().name() } else { "" };
    (staging, place.unwrap_or_else(|| visit.table_title(view.seated.number, own_name)))
}

pub(super) fn to_play_at(view: View<'_>, absent: &[&Absent]) -> Board {
    let (staging, title) = setting(view);
    let rows = view.fight().standings(view.viewer).0;
    let cards: Vec<Card> = view.fight().cards(view.viewer).take(CARDS_SHOWN).collect();
    let hero = view.hero().and_then(|hero| rows.iter().find(|row| row.who == hero));
    let is_prompt_first = view.is_gm() || view.call_to_act().is_some();
    let map = map::draw(view, &rows);
    let own_tabs =
        [Some(&ACT), map.as_ref().map(|_| &MAP), Some(&FIGHTERS), Some(&LOG), hero.map(|_| &SHEET), Some(&MORE)];
    let stage = html! {
        div.stage {
            div.stack data-panel=(ACT.id) {
                @if !is_prompt_first { (handout::on_show(view)) }
                (log::roll_in_question(view, &cards))
                (prompt::panel(view, &rows, absent))
                @if is_prompt_first { (handout::on_show(view)) }
                (log::just_now(view, &cards))
                @if let Some(staging) = &staging { (scene::cards(view, staging)) }
                (tools::between_fights(view))
            }
            div.stack.tools data-panel=(MORE.id) { (tools::cards(view, &rows, absent)) }
        }
    };
    let (middle, above_the_log) = around_the_map(map, stage);
    let content = html! {
        (bar::draw(view, &title, &rows, hero))
        div #left.column.left {
            (order::draw(view, &rows))
            @if let Some(hero) = hero { (own_sheet::draw(view, hero)) }
        }
        div #middle.column.middle {
            (middle)
            @if view.is_gm() { (dock::draw(view, &rows)) }
        }
        div #right.column.right {
            (above_the_log)
            section #log.column data-panel=(LOG.id) aria-label="Log" {
                (log::whole(view, &cards))
                (talk::controls(view))
            }
        }
        (piece("tabs", tabs(own_tabs.into_iter().flatten())))
    };
    Board { title, content }
}

/// What goes in the middle column, and what goes above the log.
fn around_the_map(map: Option<Markup>, stage: Markup) -> (Markup, Markup) {
    match map {
        Some(map) => (map, stage),
        None => (stage, html! {}),
    }
}

/// It has no controls.
pub(super) fn to_watch(view: View<'_>) -> Board {
    let (staging, title) = setting(view);
    let rows = view.fight().standings(view.viewer).0;
    let cards: Vec<Card> = view.fight().cards(view.viewer).take(CARDS_ON_A_TV).collect();
    let stage = html! {
        div.stage.stack tabindex="0" role="group" aria-label="On show" {
            (handout::on_show(view))
            @if let Some(staging) = &staging { (scene::cards(view, staging)) }
        }
    };
    let (middle, above_the_log) = around_the_map(map::draw(view, &rows), stage);
    let content = html! {
        (bar::draw(view, &title, &rows, None))
        div #left.column.left { (order::draw(view, &rows)) }
        div #middle.column.middle { (middle) }
        div #right.column.right {
            (above_the_log)
            section #log.column aria-label="Log" { (log::whole(view, &cards)) }
        }
    };
    Board { title, content }
}
