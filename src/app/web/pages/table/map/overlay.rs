//! What is drawn over the ground: how far a fighter can get, plans, areas and a ping.

use maud::{Markup, html};

use crate::{
    app::web::pages::{
        parts::map::{patches, points},
        table::{spell, view::View},
    },
    fight::{Footprint, Pace, Who},
    play::{Arrow, Choice, Range, Row},
};

pub(super) fn ranges(view: View<'_>) -> Markup {
    let range = |pace: Pace| view.fight().range(view.declarer()?, pace, view.viewer);
    html! {
        g #ranges {
            @for (pace, class) in [(Pace::Run, "running"), (Pace::Walk, "walking")] {
                @match range(pace) {
                    Some(Range::Circle { centre, radius }) => {
                        circle class=(class) cx=(centre.x) cy=(centre.y) r=(radius) {}
                    }
                    Some(Range::Squares(squares)) => path class=(class) d=(patches(&squares)) {},
                    None => {}
                }
            }
        }
    }
}

/// What has been declared, and what the viewer is putting together.
pub(super) fn plans(view: View<'_>, rows: &[Row]) -> Markup {
    let fight = view.fight();
    html! {
        g #plans {
            @for kind in ["hostile", "kind", "going"] {
                marker id={ "head-" (kind) } viewBox="0 0 4 4" refX=(if kind == "going" { 3 } else { 10 }) refY="2"
                    markerWidth="4" markerHeight="4" orient="auto" { path class=(kind) d="M0,0L4,2L0,4Z" {} }
            }
            @for row in rows.iter().filter(|row| row.plan.is_some()) {
                @for it in fight.arrows(row.who, &fight.scene().state[row.who].turn.plan, view.viewer) { (arrow(&it)) }
            }
            @if let Some(who) = view.declarer() { g.draft { (draft(view, who)) } }
        }
    }
}

fn draft(view: View<'_>, who: Who) -> Markup {
    let (fight, plan) = (view.fight(), view.fight().draft(who).plan);
    let shaped = spell::choice(view, who, view.target_of(who)).and_then(Result::ok);
    let ends_at = fight.scene().after(who, &plan).at.filter(|&at| Some(at) != fight.scene().state[who].at);
    html! {
        @for choice in fight.prospects(who, &plan, view.viewer).iter().chain(&shaped) { (area(view, who, choice)) }
        @for it in fight.arrows(who, &plan, view.viewer) { (arrow(&it)) }
        @if let Some(at) = ends_at { circle.ghost cx=(at.x) cy=(at.y) r="2" {} }
    }
}

pub(super) fn arrow(arrow: &Arrow) -> Markup {
    html! {
        @match *arrow {
            Arrow::Move(ref path) => polyline.arrow.going points=(points(path.iter().copied())) {},
            Arrow::Aim { from, to, is_hostile } => {
                polyline.arrow.hostile[is_hostile].kind[!is_hostile] points=(points([from, to])) {}
            }
        }
    }
}

/// Whether it would be a mishap for him to be caught.
fn is_a_friend_in_harms_way(view: View<'_>, who: Who, choice: &Choice, other: Who) -> bool {
    choice.action().is_some_and(|action| action.is_hostile()) && !view.fight().roster.are_foes(who, other)
}

/// Where a choice would fall, with a ring round each whom it would catch.
pub(super) fn area(view: View<'_>, who: Who, choice: &Choice) -> Markup {
    html! {
        @for footprint in &choice.area {
            @match footprint {
                Footprint::Circle { centre, radius } => circle.area cx=(centre.x) cy=(centre.y) r=(radius) {},
                Footprint::Polygon(corners) => polygon.area points=(points(corners.iter().copied())) {},
            }
        }
        @for &other in &choice.caught {
            @if let Some(at) = view.fight().scene().state[other].at {
                circle.caught.friend[is_a_friend_in_harms_way(view, who, choice, other)] cx=(at.x) cy=(at.y) r="2.8" {}
            }
        }
    }
}

/// Nothing for a choice that has no area.
pub(in crate::app::web::pages::table) fn caught_in_words(view: View<'_>, who: Who, choice: &Choice) -> Markup {
    html! {
        @if !choice.area.is_empty() {
            small.catches {
                "Catches "
                @for (place, &other) in choice.caught.iter().enumerate() {
                    @let name = view.fight().roster.name(other);
                    @if place > 0 { ", " }
                    @if !is_a_friend_in_harms_way(view, who, choice, other) { (name) }
                    @else { b.bad { (name) @if other == who { " (himself)" } @else { " (a friend)" } } }
                }
                @if choice.caught.is_empty() { "nobody" }
                "."
            }
        }
    }
}

pub(super) fn ping(view: View<'_>) -> Markup {
    html! {
        @if let Some(ping) = &view.screen.ping {
            g.ping id={ "ping-" (ping.number) } data-at=(points([ping.at]))
                transform={ "translate(" (points([ping.at])) ")" }
            {
                circle r="5" {}
                text y="-6" { (ping.by) }
            }
        }
    }
}
