//! The controls that go with the map: finishing a declaration without leaving it, and doing without dragging.

use maud::{Markup, html};

use super::{
    overlay::caught_in_words,
    pointing::{area_spells, to_door},
};
use crate::{
    app::web::pages::{
        parts::{Icon, button, hidden, icon_button, must_choose, on_enter, primary, short},
        table::{
            button::Button,
            declaring::{capitalised, odds},
            view::View,
        },
    },
    field::DoorState,
    fight::{Action, Event, EventKind, Plan, Who},
    play::{Card, Choice},
};

/// A player is offered the nearest so many.
const MOST_DOORS: usize = 4;
/// The latest so many that bear on a hero are shown, out of the log's last cards.
const CARDS_SHOWN: usize = 2;
const CARDS_SEARCHED: usize = 20;

/// A phone shows the map or the prompt, and not both. `data-answers` keeps the map in front when his turn comes.
pub(super) fn under_the_map(view: View<'_>, best: Option<&Choice>) -> Markup {
    html! {
        @if let Some(hero) = view.hero() { (latest_news(view, hero)) }
        @if let Some(who) = view.declarer() { (declaring(view, who, best)) }
    }
}

/// What has lately been done by him or to him, and who has fallen, since the log is on another tab.
fn latest_news(view: View<'_>, hero: Who) -> Markup {
    use EventKind::{Attack, Cast, Damage, Drop, Note};
    let is_his = |card: &Card, event: &Event| [card.by, event.actor, event.other].contains(&Some(hero));
    let mut news: Vec<String> = Vec::new();
    for card in view.fight().cards(view.viewer).take(CARDS_SEARCHED) {
        let matters = |event: &&Event| match event.kind {
            Attack | Cast | Damage | Note => is_his(&card, event),
            kind => kind == Drop,
        };
        let lines: Vec<&str> = card.events.iter().filter(matters).map(Event::text).collect();
        news.extend((!lines.is_empty()).then(|| lines.join(" ")));
    }
    html! {
        div #latest-news.latest-news {
            @if news.is_empty() { small { "What you do, and what is done to you, will show here." } }
            @for lines in news.iter().take(CARDS_SHOWN) { small { (lines) } }
        }
    }
}

fn why_no_attack(view: View<'_>, who: Who, plan: &Plan) -> String {
    let (fight, scene) = (view.fight(), view.fight().scene());
    let in_sight = scene.after(who, plan).at.map(|at| fight.foes_to_weigh(who, at, None, view.viewer));
    match (in_sight.unwrap_or_default().is_empty(), plan.actions.is_empty()) {
        _ if plan.actions.iter().any(|action| matches!(action, Action::Strike(_) | Action::Cast(_))) => String::new(),
        (true, true) => "No foe is in sight from here.".into(),
        (true, false) => "No foe is in sight from there.".into(),
        (false, true) => format!("No attack from here. Drag {} onto a foe, to close in.", fight.roster.name(who)),
        (false, false) => format!("No attack can follow in this round, with {} AP left.", scene.ap_left(who, plan)),
    }
}

fn declaring(view: View<'_>, who: Who, best: Option<&Choice>) -> Markup {
    let (fight, plan) = (view.fight(), view.fight().draft(who).plan);
    let so_far = fight.describe_plan(who, &plan, view.viewer).filter(|_| !plan.actions.is_empty());
    html! {
        form #map-strip.map-strip method="post" data-answers {
            (hidden("prompt", fight.prompt_id().unwrap_or_default()))
            @if let Some(words) = &so_far {
                div.row {
                    span.what {
                        b { (capitalised(words)) }
                        @for choice in fight.prospects(who, &plan, view.viewer) {
                            (caught_in_words(view, who, &choice))
                        }
                    }
                    @if best.is_some() { (button(Button::Declare, "Only that")) }
                    @else { (primary(Button::Declare, "Declare")) }
                    (icon_button(Button::Restart, Icon::Close, "Start again"))
                }
            }
            div.row.between {
                @if let Some((attack, target)) = best.and_then(|it| Some((it, it.target?))) {
                    @let finish = Button::Finish.on(&view.choice_token(&plan, &attack.response));
                    button.action.again name="do" value=(finish) {
                        span.what {
                            b { (capitalised(&attack.label)) " on " (fight.roster.name(target)) }
                            small { (attack.note) }
                        }
                        (odds(attack))
                    }
                } @else {
                    small.what { (why_no_attack(view, who, &plan)) }
                }
                button type="button" data-opens="prompt" { "All actions" }
            }
        }
    }
}

/// All that can be done on the map, as forms.
pub(in crate::app::web::pages::table) fn controls(view: View<'_>) -> Markup {
    let has_map = view.fight().scene().terrain().is_some();
    let has_positions = view.present().any(|who| view.fight().scene().state[who].at.is_some());
    html! {
        @if has_map || has_positions {
            details #on-the-map.card {
                summary { @if view.is_gm() && has_map { "Doors, fog and moves" } @else { "Move without dragging" } }
                div.stack.tight {
                    small { "A position is feet across and feet down. The list of fighters gives each one's." }
                    @if let Some(who) = view.mover() { (going(view, who)) }
                    form #ping.row.fields method="post" {
                        (short("Point at", "at", "25,10"))
                        (button(Button::Ping, "Ping"))
                    }
                    @if view.is_gm() && has_map { (for_the_gm(view)) }
                }
            }
        }
    }
}

fn going(view: View<'_>, who: Who) -> Markup {
    let (fight, action) = (view.fight(), Button::Move.on(&view.token(who)));
    let here = fight.scene().state[who].at.unwrap_or_default();
    let mut doors = fight.known_doors(view.viewer);
    doors.sort_by_key(|(_, door)| door.segment().middle().feet_to(here));
    let prompt = html! { @if view.declarer().is_some() { (hidden("prompt", fight.prompt_id().unwrap_or_default())) } };
    let draft = view.declarer().map(|who| fight.draft(who).plan).filter(|plan| !plan.actions.is_empty());
    html! {
        @if let Some(words) = draft.and_then(|plan| fight.describe_plan(who, &plan, view.viewer)) {
            form #planned.row.between method="post" {
                (prompt)
                b role="status" { "Planned: " (words) }
                (button(Button::Declare, "Declare only that"))
            }
        }
        form #go-to-spot.row.fields method="post" {
            (prompt)
            (short(&format!("From {here}, to"), "at", "25,10"))
            (on_enter(&action, "Go there"))
            @for spell in view.declarer().into_iter().flat_map(|who| area_spells(view, who)) {
                (button(Button::Aim.on(&spell.key), &format!("Aim {} there", spell.name)))
            }
        }
        form #go-to-fighter.row.fields method="post" {
            (prompt)
            (must_choose("Go up to", "onto", view.options(view.present().filter(|&other| other != who))))
            (button(&action, "Go to him"))
        }
        form #go-to-door.row method="post" {
            (prompt)
            @for &(id, door) in doors.iter().take(MOST_DOORS) {
                @let verb = if door.state == DoorState::Open { "Close" } else { "Open" };
                @let feet = door.segment().middle().feet_to(here);
                (button(to_door(view, who, id, door), &format!("{verb} door {id}, {feet}' away")))
            }
        }
    }
}

fn for_the_gm(view: View<'_>) -> Markup {
    let doors = view.fight().known_doors(view.viewer);
    let states = [
        (DoorState::Open, "Open"),
        (DoorState::Closed, "Close"),
        (DoorState::Locked, "Lock"),
        (DoorState::Secret, "Hide"),
    ];
    html! {
        @if let Some(scene) = &view.fight().situation().scene {
            form #redraw-map.row method="post" {
                a.button href={ "/encounters/" (scene) "/map?table=" (view.call.id) } { "Edit the map" }
                (button(Button::RedrawMap, "Use the edited map here"))
            }
        }
        @if !doors.is_empty() {
            form #set-door.row.fields method="post" data-keep {
                @let options = doors.iter().map(|(id, door)| (id.to_string(), format!("{id}, {}", door.state)));
                (must_choose("Door", "door", options))
                @for (state, label) in states { (button(format!("{}||{state}", Button::SetDoor), label)) }
            }
        }
        form #set-fog.row.fields method="post" {
            label {
                "Fog between two corners"
                input name="corners" placeholder="all of the map" autocomplete="off"
                    autocapitalize="none" autocorrect="off" spellcheck="false";
            }
            (button(Button::LiftFog, "Lift it"))
            (button(Button::LayFog, "Lay it"))
        }
    }
}
