//! The live table's page. Everything on it is made from what its viewer may know.

use std::ops::Range;

use axum::response::Response;
use maud::{Markup, html};

use super::{
    button::Button,
    fighter, log, presses, prompt, scene,
    tools::{self, Absent},
    view::View,
};
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{Notice, Page, notice_alone, sentence},
            request::{Call, argument, download, follow_table},
            services::tables::Safeguards,
        },
    },
    campaign::Date,
    fight::{Next, Staging},
    play::{Prompt, Row},
};

const LOG_LINES: usize = 60;
const LINES_IN_A_NOTICE: usize = 8;

pub(super) fn page(call: &Call) -> Result<Response> {
    if call.is_post {
        // The stream brings the board, to this screen as to the others.
        return Ok(notice_alone(&press(call).into()));
    }
    let (title, board) = render(call)?;
    let content = html! {
        div #table.stack data-stream={ "/tables/" (call.id) "/stream" } { (board) }
    };
    Ok(Page::new(&title, "/tables", Notice::default()).render(call, content))
}

fn press(call: &Call) -> Result<Notice> {
    let safeguards = Safeguards { request_id: call.form.get("request"), prompt_id: call.form.get("prompt") };
    let acted = call.visit.act(&call.id, safeguards, |seated, viewer| presses::deed(View { call, seated, viewer }))?;
    let [word, ..] = call.form.pressed();
    let button: Button = argument(word)?;
    if button == Button::Abandon {
        let prompt = [("prompt", safeguards.prompt_id)];
        return Ok(Notice::removed_with("The action is abandoned.", Button::Restart, &prompt));
    }
    if let Some(text) = button.removal() {
        return offer_undo(call, text, acted.steps);
    }
    if button.tells_result() && !acted.steps.is_empty() {
        return tell_result(call, acted.steps.start);
    }
    Ok(match button {
        _ if acted.text.is_empty() => Notice::default(),
        Button::Travel | Button::Camp => Notice::text(acted.text),
        _ => Notice::of(html! { pre { (acted.text) } }),
    })
}

fn tell_result(call: &Call, first_step: usize) -> Result<Notice> {
    call.visit.view(&call.id, |seated, viewer| {
        let fight = seated.fight();
        Notice::of(html! {
            @for event in fight.log_from(first_step, viewer, LINES_IN_A_NOTICE) { p { (event.text()) } }
            @if fight.waits_for().who().is_some() { a href="#prompt" { (fight.prompt_for(viewer)) } }
        })
    })
}

/// There is nothing to offer if no step was taken, or if someone has taken another already.
fn offer_undo(call: &Call, text: &str, steps: Range<usize>) -> Result<Notice> {
    call.visit.view(&call.id, |seated, viewer| {
        if steps.is_empty() || seated.fight().steps() != steps.end {
            return Notice::default();
        }
        let moment = View { call, seated, viewer }.moment();
        Notice::removed(text, format!("{}|{}|{moment}", Button::TakeBack, steps.start))
    })
}

/// It goes on while the table is closed or gone, since the GM may open it again or restore it.
pub(super) fn stream(call: &Call) -> Result<Response> {
    follow_table(call, |call| match render(call) {
        Ok((_, board)) => Ok(board.into_string()),
        Err(passing @ (Error::Failed(_) | Error::Stopping)) => Err(passing),
        Err(reason) => Ok(closed(&reason).into_string()),
    })
}

fn closed(reason: &Error) -> Markup {
    html! {
        section #closed.card.hint.stack role="status" {
            h1 { (sentence(reason)) }
            a href="/tables" { "See the tables that are open" }
        }
    }
}

pub(super) fn export(call: &Call) -> Result<Response> {
    let (name, text) =
        call.visit.view(&call.id, |seated, _| (seated.fight().name().to_owned(), seated.fight().save()))?;
    Ok(download(&name, "json", text))
}

/// The table's title, and its board.
fn render(call: &Call) -> Result<(String, Markup)> {
    let everyone = Absent::everyone(call)?;
    call.visit.view(&call.id, |seated, viewer| {
        let absent: Vec<&Absent> = everyone.iter().filter(|it| !seated.table.is_seated(&it.id)).collect();
        let staging = call.visit.scene_at(seated);
        let place = staging.as_ref().map(|it| it.place.clone()).filter(|place| !place.is_empty());
        let title = place.unwrap_or_else(|| call.visit.table_title(seated.number, seated.fight().name()));
        let board = board(View { call, seated, viewer }, &title, staging.as_ref(), &absent);
        (title, board)
    })
}

fn board(view: View<'_>, title: &str, staging: Option<&Staging>, absent: &[&Absent]) -> Markup {
    let rows = view.fight().standings(view.viewer).0;
    let events = view.fight().log(view.viewer, LOG_LINES);
    let scene = staging.map(|staging| scene::card(view, staging)).unwrap_or_default();
    // On a phone, what is marked `later` goes after the log.
    let is_scene_first = !view.fight().is_fighting() && view.fight().round() == 0;
    html! {
        div.row.between {
            div {
                h1 data-title { (title) }
                p #phase.soft {
                    @if view.seated.is_live() { (Date::of(view.fight())) " · " }
                    (phase(view, &rows))
                }
            }
            @if view.is_gm() { (tools::transport(view)) }
        }
        div.split.board {
            div.stack {
                (log::latest(view.terms(), &events))
                (prompt::panel(view, &rows, absent))
                div.stack.scenery.later[!is_scene_first] { (scene) }
            }
            div.stack {
                section #fighters aria-label="Fighters" {
                    ol.card.order {
                        @for row in &rows { (fighter::card(view, row)) }
                    }
                }
                div.stack.tools.later[view.fight().is_fighting()] { (tools::cards(view, &rows, absent)) }
            }
            section #log.card.stack.tight {
                h2 { "Log" }
                (log::whole(view.terms(), &events))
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
