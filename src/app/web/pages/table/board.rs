//! The live table's page. Everything on it is made from what its viewer may know.

use std::ops::Range;

use axum::response::Response;
use maud::{Markup, html};

use super::{button::Button, fighter, log, presses, prompt, tools, view::View};
use crate::{
    app::{
        Error, Result,
        store::{Characters, Listed},
        web::{
            pages::parts::{Notice, Page, notice_alone, sentence},
            request::{Call, argument, download, follow_table},
            services::tables::Safeguards,
        },
    },
    fight::Next,
    play::{Prompt, Row},
};

const LOG_LINES: usize = 60;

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
    Ok(if acted.text.is_empty() { Notice::default() } else { Notice::of(html! { pre { (acted.text) } }) })
}

/// There is nothing to offer if no step was taken, or if someone has taken another already.
fn offer_undo(call: &Call, text: &str, steps: Range<usize>) -> Result<Notice> {
    call.visit.view(&call.id, |seated, viewer| {
        if steps.is_empty() || seated.fight.steps() != steps.end {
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
    let (name, text) = call.visit.view(&call.id, |seated, _| (seated.fight.name().to_owned(), seated.fight.save()))?;
    Ok(download(&name, "json", text))
}

/// The table's title, and its board.
fn render(call: &Call) -> Result<(String, Markup)> {
    let characters = call.visit.app.store.read(|db| match call.visit.player() {
        Some(player) => Characters(db).owned_by(player),
        None => Characters(db).list(),
    })?;
    call.visit.view(&call.id, |seated, viewer| {
        let absent: Vec<&Listed> = characters.iter().filter(|it| !it.deleted && !seated.seats(&it.id)).collect();
        let title = call.visit.table_title(seated.number, seated.fight.name());
        let board = board(View { call, seated, viewer }, &title, &absent);
        (title, board)
    })
}

/// `absent` are the stored characters that the viewer could bring to the table.
fn board(view: View<'_>, title: &str, absent: &[&Listed]) -> Markup {
    let rows = view.fight().standings(view.viewer).0;
    let events = view.fight().log(view.viewer, LOG_LINES);
    html! {
        div.row.between {
            div {
                h1 { (title) }
                p #phase.soft { (phase(view, &rows)) }
            }
            @if view.is_gm() { (tools::transport(view)) }
        }
        div.split.board {
            div.stack {
                (log::latest(view.terms(), &events))
                (prompt::panel(view, &rows, absent))
                div.stack.tools { (tools::cards(view, &rows, absent)) }
            }
            div.stack {
                section #fighters aria-label="Fighters" {
                    ol.card.order {
                        @for row in &rows { (fighter::card(view, row)) }
                    }
                }
                section #log.card.stack.tight {
                    h2 { "Log" }
                    (log::whole(view.terms(), &events))
                }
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
