//! The table's addresses: its page, its stream, and what a press on it comes to.

use std::ops::Range;

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use maud::{Markup, html};

use super::{
    board::{self, Board},
    button::Button,
    map, presses, selecting,
    tools::Absent,
    view::{Screen, View},
};
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{Notice, Page, notice_alone, sentence},
            request::{Call, argument, download, follow_board, redirect},
            services::tables::Safeguards,
        },
    },
    play::Viewer,
};

const LINES_OF_AN_UNDO: usize = 2;

/// A phone's home screen opens this.
pub(super) fn live_table(call: &Call) -> Result<Response> {
    Ok(redirect(&format!("/tables/{}", call.visit.campaign.live_table())))
}

pub(super) fn page(call: &Call) -> Result<Response> {
    if call.is_post {
        // The stream brings the board, to this screen as to the others.
        return Ok(notice_alone(&press(call).into()));
    }
    let Board { title, content } = draw(call)?;
    let region = html! { div #table.table data-stream={ "/tables/" (call.id) "/stream" } data-alerts { (content) } };
    Ok(Page::new(&title, "/tables", Notice::default()).render(call, region))
}

pub(super) fn stream(call: &Call) -> Result<Response> {
    follow_board(call, |call| or_why_closed(draw(call)))
}

pub(super) fn preview(call: &Call) -> Result<Response> {
    let screen = &Screen::of(call)?;
    Ok(call.visit.view(&call.id, |seated, viewer| map::preview(View { call, seated, viewer, screen }))?.into_response())
}

pub(super) fn tv(call: &Call) -> Result<Response> {
    let Board { title, content } = draw_for_tv(call)?;
    let region = html! { div #table.table.tv data-stream={ "/tables/" (call.id) "/tv/stream" } { (content) } };
    Ok(Page::new(&title, "/tables", Notice::default()).render(call, region))
}

pub(super) fn tv_stream(call: &Call) -> Result<Response> {
    follow_board(call, |call| or_why_closed(draw_for_tv(call)))
}

fn draw(call: &Call) -> Result<Board> {
    let (screen, everyone) = (Screen::of(call)?, Absent::everyone(call)?);
    call.visit.view(&call.id, |seated, viewer| {
        let absent: Vec<&Absent> = everyone.iter().filter(|it| !seated.table.is_seated(&it.id)).collect();
        board::to_play_at(View { call, seated, viewer, screen: &screen }, &absent)
    })
}

fn draw_for_tv(call: &Call) -> Result<Board> {
    let screen = Screen::for_tv(call)?;
    call.visit
        .view(&call.id, |seated, _| board::to_watch(View { call, seated, viewer: &Viewer::ONLOOKER, screen: &screen }))
}

/// A stream goes on while the table is closed or gone, since the GM may open it again or restore it.
fn or_why_closed(board: Result<Board>) -> Result<String> {
    match board {
        Ok(board) => Ok(board.content.into_string()),
        Err(passing @ (Error::Failed(_) | Error::Stopping)) => Err(passing),
        Err(reason) => Ok(closed(&reason).into_string()),
    }
}

fn closed(reason: &Error) -> Markup {
    html! {
        section #closed.card.hint.stack role="status" {
            h1 { (sentence(reason)) }
            a href="/tables" { "See the tables that are open" }
        }
    }
}

fn press(call: &Call) -> Result<Notice> {
    let [word, ..] = call.form.pressed();
    let button: Button = argument(word)?;
    let screen = &Screen::of(call)?;
    if button == Button::Ping {
        return ping(call, screen);
    }
    if button.only_selects() {
        let selection = call
            .visit
            .view(&call.id, |seated, viewer| selecting::after(View { call, seated, viewer, screen }, button))?;
        call.visit.select(&call.id, selection?)?;
        return Ok(Notice::default());
    }

    let safeguards = Safeguards { request_id: call.form.get("request"), prompt_id: call.form.get("prompt") };
    let acted = call
        .visit
        .act(&call.id, safeguards, |seated, viewer| presses::deed(View { call, seated, viewer, screen }, button))?;
    if button == Button::Move {
        let after_drop = |seated: &_, viewer: &_| selecting::after_drop(View { call, seated, viewer, screen });
        call.visit.view(&call.id, after_drop)?.into_iter().try_for_each(|it| call.visit.select(&call.id, it))?;
    }
    if button == Button::Abandon {
        let prompt = [("prompt", safeguards.prompt_id)];
        return Ok(Notice::removed_with("The action is abandoned.", Button::Restart, &prompt));
    }
    if let Some(text) = button.removal() {
        return offer_undo(call, screen, text, acted.steps);
    }
    if button.tells_result() {
        return tell_result(call, acted.steps.start);
    }
    Ok(match button {
        _ if acted.text.is_empty() || button.shows_for_itself() => Notice::default(),
        Button::Hidden => Notice::of(html! { (acted.text) " Undo passes over this. Press Hidden again instead." }),
        Button::Undo => Notice::of(first_lines(&acted.text)),
        Button::Travel | Button::Camp => Notice::of(html! { p.lines { (acted.text) } }),
        _ => Notice::of(html! { pre { (acted.text) } }),
    })
}

fn ping(call: &Call, screen: &Screen) -> Result<Notice> {
    let name = call.visit.view(&call.id, |seated, viewer| match (View { call, seated, viewer, screen }).hero() {
        Some(hero) => seated.fight().roster.name(hero).to_owned(),
        None => if viewer.is_gm() { "GM" } else { "A player" }.to_owned(),
    })?;
    call.visit.ping(&call.id, call.form.value("at")?, name)?;
    Ok(Notice::default())
}

fn first_lines(text: &str) -> Markup {
    let mut lines = text.lines();
    html! {
        @for line in lines.by_ref().take(LINES_OF_AN_UNDO) { p { (line) } }
        @if lines.next().is_some() { small { "And all that followed." } }
    }
}

fn tell_result(call: &Call, first_step: usize) -> Result<Notice> {
    call.visit.view(&call.id, |seated, viewer| {
        let events = seated.fight().log_from(first_step, viewer);
        if events.is_empty() { Notice::default() } else { Notice::events(&events, html! {}) }
    })
}

/// There is nothing to offer if no step was taken, or if someone has taken another already.
fn offer_undo(call: &Call, screen: &Screen, text: &str, steps: Range<usize>) -> Result<Notice> {
    call.visit.view(&call.id, |seated, viewer| {
        if steps.is_empty() || seated.fight().steps() != steps.end {
            return Notice::default();
        }
        let moment = View { call, seated, viewer, screen }.moment();
        Notice::removed(text, format!("{}|{}|{moment}", Button::TakeBack, steps.start))
    })
}

/// The words that could finish the last one of the query's `line`.
pub(super) fn completions(call: &Call) -> Result<Response> {
    let vocabulary = call.visit.view(&call.id, |seated, _| seated.fight().vocabulary())?;
    Ok(Json(vocabulary.complete(call.query.get("line"))).into_response())
}

pub(super) fn export(call: &Call) -> Result<Response> {
    let (name, text) =
        call.visit.view(&call.id, |seated, _| (seated.fight().name().to_owned(), seated.fight().save()))?;
    Ok(download(&name, "json", text))
}
