//! The fighters, in the order that they act. A tap selects one for the GM, and makes him a player's target.

use maud::{Markup, html};

use super::{button::Button, fighter, view::View};
use crate::{
    app::web::{
        pages::parts::{Icon, icon},
        request::piece,
    },
    play::{Prompt, Row, Viewer},
};

pub(super) fn draw(view: View<'_>, rows: &[Row]) -> Markup {
    let list = html! {
        section #fighters data-panel="fight" aria-label="Fighters" tabindex=[view.screen.is_tv.then_some(0)] {
            form method="post" {
                ol.order {
                    @for row in rows { (line(view, row)) }
                }
            }
            @if rows.is_empty() { p.soft { "Nobody is at the table yet." } }
        }
    };
    piece("fighters", list)
}

fn line(view: View<'_>, row: &Row) -> Markup {
    let fight = view.fight();
    let token = view.token(row.who);
    let is_foe = fight.roster.opposes_party(row.who);
    let is_asked = fight.waits_for().who() == Some(row.who);
    let is_next = fight.waits_for() == Prompt::Paused && fight.next_to_act(view.viewer) == Some(row.who);
    let is_selected = view.is_gm() && view.screen.selection.fighters.contains(&token);
    let id = format!("f-{}", row.handle);
    let line = html! {
        li.fighter.foe[is_foe].now[is_asked || is_next].down[!row.standing].selected[is_selected]
            id=(id) aria-current=[is_asked.then_some("true")]
        {
            span.face {
                (fighter::portrait(view, row.who))
                @if let Some(ip) = row.initiative { span.ip title="Initiative" { (ip) } }
            }
            div.about {
                div.row.between { (name(view, row, &token)) (fighter::hits(row)) }
                (fighter::gauge(row))
                small {
                    @if is_next { b { "Next" } " · " }
                    (small_print(view, row).join(" · "))
                }
                (fighter::marks(view, row))
                @if let Some(plan) = &row.plan { small.plan { "▸ " (plan) } }
            }
            @if view.is_gm() {
                button.tick name="do" value={ (Button::SelectToo.on(&token)) "|" (!is_selected) }
                    aria-pressed=(is_selected) aria-label={ "Select " (row.name) " with others" } { (icon(Icon::Tick)) }
            }
        }
    };
    piece(&id, line)
}

fn name(view: View<'_>, row: &Row, token: &str) -> Markup {
    html! {
        @if view.is_gm() {
            button.name name="do" value=(Button::Select.on(token)) data-row { (row.name) }
        } @else if view.hero().is_some() && view.fight().is_fighting() && row.standing {
            button.name name="do" value=(Button::Target.on(token)) data-opens="prompt" title="Make this your target" {
                (row.name)
            }
        } @else {
            b.name { (row.name) }
        }
    }
}

fn small_print(view: View<'_>, row: &Row) -> Vec<String> {
    let fight = view.fight();
    let mut parts = vec![row.side.clone()];
    if let Some(figures) = &row.figures {
        parts.push(format!("DEF {}", figures.def));
        parts.push(format!("AR {}", figures.ar));
        if figures.full_spell_points > 0 {
            parts.push(format!("{} SP", figures.spell_points));
        }
    }
    let from = view.hero().filter(|&hero| hero != row.who);
    match (from.and_then(|hero| fight.scene().distance(hero, row.who)), row.at) {
        (Some(feet), Some(at)) => parts.push(format!("{feet}' away, at {at}")),
        (None, Some(at)) => parts.push(format!("at {at}")),
        (_, None) => {}
    }
    if view.viewer.plays(row.who) {
        let control = fight.control(row.who);
        let settings = [
            ("tactics", control.auto),
            ("real dice", control.typed),
            ("hidden", control.hidden && view.is_gm()),
            ("out of their sight", view.is_gm() && !control.hidden && !fight.is_seen(row.who, &Viewer::ONLOOKER)),
            ("withheld", control.withheld && view.is_gm()),
        ];
        parts.extend(settings.into_iter().filter(|(_, applies)| *applies).map(|(words, _)| words.into()));
    }
    parts
}
