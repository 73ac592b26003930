//! What a submission came to.

use std::fmt::Display;

use axum::http::StatusCode;
use maud::{Markup, html};

use super::{
    controls::hidden,
    dice::dice_of,
    text::{sentence, with_quotes},
};
use crate::{
    Event,
    app::{Error, Result, web::request::Rejection},
};

const MOST_EVENTS: usize = 8;

/// It is shown over the page, or beside the field that it is about.
#[derive(Default)]
pub struct Notice {
    pub(super) status: StatusCode,
    content: Option<Markup>,
    field: Option<String>,
    /// What is in the form that takes the change back.
    undo: Option<Markup>,
    undo_page: Option<String>,
    question: Option<Markup>,
}

impl Notice {
    pub fn of(content: Markup) -> Self {
        Self { content: Some(content), ..Self::default() }
    }

    pub fn text(text: impl Display) -> Self {
        Self::of(html! { (text) })
    }

    /// Some lines of a log, with their dice.
    pub fn events<'a>(events: impl IntoIterator<Item = &'a Event>, more: Markup) -> Self {
        Self::of(html! {
            @for event in events.into_iter().take(MOST_EVENTS) {
                (dice_of(event))
                p { (event.text()) @if event.dice.is_some() { small { (event.working()) } } }
            }
            (more)
        })
    }

    /// Tells that something has gone. Its Undo is a button of the same page, with the action `undo`.
    pub fn removed(text: impl Display, undo: impl Display) -> Self {
        Self::removed_with(text, undo, &[])
    }

    /// The same, where the action needs some fields.
    pub fn removed_with(text: impl Display, undo: impl Display, fields: &[(&str, &str)]) -> Self {
        let undo = html! {
            @for (name, value) in fields { (hidden(name, value)) }
            button name="do" value=(undo) { "Undo" }
        };
        Self { undo: Some(undo), ..Self::text(text) }
    }

    /// The same, where the Undo is a button of another page.
    pub fn removed_at(text: impl Display, undo: impl Display, page: &str) -> Self {
        Self {
            undo: Some(html! { button name="do" value=(undo) { "Undo" } }),
            undo_page: Some(page.into()),
            ..Self::text(text)
        }
    }

    /// Tells that something has been taken back, and offers it again.
    pub fn undone(text: impl Display, redo: impl Display) -> Self {
        Self { undo: Some(html! { button name="do" value=(redo) { "Redo" } }), ..Self::text(text) }
    }

    /// Nothing has been done yet. If the user agrees, the same form comes again with the field `confirmed`.
    pub fn question(title: &str, details: Markup, yes: &str, no: &str) -> Self {
        let question = html! {
            dialog #question.card aria-labelledby="question-title" {
                form.stack.tight method="dialog" {
                    h2 #question-title { (title) }
                    (details)
                    div.row {
                        button.primary value="yes" { (yes) }
                        button value="no" autofocus { (no) }
                    }
                }
            }
        };
        Self { question: Some(question), ..Self::default() }
    }

    /// Whether what was asked for has been done, and not refused or questioned.
    pub fn is_done(&self) -> bool {
        self.status.is_success() && self.question.is_none()
    }

    pub(super) fn content(&self) -> Markup {
        self.content.clone().unwrap_or_default()
    }

    pub(super) fn render(&self) -> Markup {
        html! {
            div #notice.bad[!self.status.is_success()] role="status" data-field=[&self.field] {
                @if let Some(content) = &self.content { div { (content) } }
                @if let Some(undo) = &self.undo { form #undo method="post" action=[&self.undo_page] { (undo) } }
            }
            @if let Some(question) = &self.question { (question) }
        }
    }
}

impl From<Rejection> for Notice {
    fn from(Rejection { status, reason, field }: Rejection) -> Self {
        Self { status, field, ..Self::text(sentence(with_quotes(&reason))) }
    }
}

impl From<Error> for Notice {
    fn from(error: Error) -> Self {
        Rejection::from(error).into()
    }
}

impl From<Result<Self>> for Notice {
    fn from(result: Result<Self>) -> Self {
        result.unwrap_or_else(Self::from)
    }
}
