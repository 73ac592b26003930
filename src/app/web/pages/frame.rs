//! What goes round every page, and the small parts that pages share.

use std::fmt::Display;

use axum::{http::StatusCode, response::IntoResponse};
use maud::{DOCTYPE, Markup, html};

use crate::app::{
    Error, Result,
    web::call::{Answer, Call},
};

/// What a submission came to, shown over the page.
#[derive(Default)]
pub(super) struct Notice {
    status: StatusCode,
    content: Option<Markup>,
}

impl Notice {
    pub fn of(content: Markup) -> Self {
        Self { status: StatusCode::OK, content: Some(content) }
    }

    pub fn text(text: impl Display) -> Self {
        Self::of(html! { (text) })
    }

    /// The notice alone. The page stays as it is.
    pub fn alone(self) -> Answer {
        Ok((
            self.status,
            document("Notice", html! {}, html! { main.failure { (self.content.clone().unwrap_or_default()) } }, &self),
        )
            .into_response())
    }
}

impl From<Result<Self>> for Notice {
    fn from(result: Result<Self>) -> Self {
        result
            .unwrap_or_else(|error: Error| Self { status: error.status(), content: Some(html! { (sentence(&error)) }) })
    }
}

/// The engine's reasons are clauses, to go after "error:".
pub(super) fn sentence(clause: impl Display) -> String {
    let clause = clause.to_string();
    let mut letters = clause.chars();
    let stop = if clause.ends_with(['.', '?']) { "" } else { "." };
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop.chars()).collect()
}

pub(super) fn credit() -> Markup {
    html! { footer { "An unofficial companion. Novus is by Tim Dugger and Firehawk Games. " (mark(true)) " marks a stand-in: our own value, not the book's." } }
}

fn document(title: &str, links: Markup, main: Markup, notice: &Notice) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Novus" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/app.css";
                script type="module" src="/assets/app.js" {}
            }
            body {
                a.unseen href="#main" { "Skip to the page" }
                header.masthead { nav aria-label="Main" {
                    a.brand href="/" { img src="/assets/icon.svg" alt="" width="26" height="26"; span { "Novus" } }
                    (links)
                } }
                noscript { p.card.alert { "These pages need JavaScript." } }
                (main)
                (credit())
                div #notice.bad[!notice.status.is_success()] role="status" { @if let Some(content) = &notice.content { (content) } }
            }
        }
    }
}

pub(in crate::app::web) fn failure(why: &str) -> Markup {
    let main = html! { main #main.failure { section.card.alert.stack { h1 { "That did not work" } p { (sentence(why)) } a href="/" { "Back to the start" } } } };
    document(
        "Error",
        html! {},
        main,
        &Notice { status: StatusCode::BAD_REQUEST, content: Some(html! { (sentence(why)) }) },
    )
}

pub(super) struct Page<'a> {
    pub title: &'a str,
    /// The path of its part of the app.
    pub section: &'a str,
    /// Of what it shows. Its forms send this back.
    pub revision: i64,
    pub notice: Notice,
}

impl<'a> Page<'a> {
    pub fn new(title: &'a str, section: &'a str, notice: Notice) -> Self {
        Self { title, section, revision: 0, notice }
    }

    pub fn with(self, call: &Call, content: Markup) -> Answer {
        let sections = [
            ("/", "Heroes", true),
            ("/encounters", "Encounters", false),
            ("/tables", "Tables", true),
            ("/rules", "Rules", true),
            ("/settings", "GM", false),
        ];
        let links = html! {
            @for (path, name, _) in sections.into_iter().filter(|(.., for_players)| call.is_gm() || (*for_players && call.player().is_some())) {
                a href=(path) aria-current=[(path == self.section).then_some("page")] { (name) }
            }
        };
        let main = html! { main #main.stack data-revision=(self.revision) { (content) } };
        Ok((self.notice.status, document(self.title, links, main, &self.notice)).into_response())
    }
}

pub(super) fn mark(stand_in: bool) -> Markup {
    html! { @if stand_in { abbr.mark title="Rests on a stand-in: our own value, not the book's" { "*" } } }
}

/// A button that gives an order; see [`Fields::order`](crate::app::web::call::Fields::order).
pub(super) fn button(order: impl Display, label: &str) -> Markup {
    html! { button name="do" value=(order) { (label) } }
}

pub(super) fn primary(order: impl Display, label: &str) -> Markup {
    html! { button.primary name="do" value=(order) { (label) } }
}

/// A button with little to say for itself, and a fuller name for those who cannot see what it is beside.
pub(super) fn quiet(order: impl Display, label: &str, name: impl Display) -> Markup {
    html! { button.quiet name="do" value=(order) aria-label=(name) { (label) } }
}

pub(super) fn hidden(name: &str, value: impl Display) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

pub(super) fn select<V: Display, N: Display>(
    label: &str,
    name: &str,
    options: impl IntoIterator<Item = (V, N)>,
    chosen: &str,
) -> Markup {
    html! { label { (label) select name=(name) {
        @for (value, text) in options { option value=(value) selected[value.to_string() == chosen] { (text) } }
    } } }
}

pub(super) fn number(label: &str, name: &str, value: impl Display) -> Markup {
    html! { label { (label) input type="number" name=(name) value=(value); } }
}

pub(super) fn line(label: &str, name: &str, value: &str) -> Markup {
    html! { label.grow { (label) input name=(name) value=(value) autocomplete="off"; } }
}

pub(super) fn check(label: &str, name: &str, value: impl Display, is_on: bool) -> Markup {
    html! { label.check { input type="checkbox" name=(name) value=(value) checked[is_on]; (label) } }
}

/// A form that gives its order as soon as a control in it changes.
pub(super) fn instant(order: impl Display, controls: Markup) -> Markup {
    html! { form.row.fields method="post" data-auto { (hidden("do", order)) (controls) } }
}

/// A button that sends a text file as the field `text`.
pub(super) fn upload(order: &str, label: &str) -> Markup {
    instant(order, html! { label.button { (label) input type="file" name="text" accept=".toml,text/plain"; } })
}

/// What has been deleted, each with the order that brings it back.
pub(super) fn bin<'a>(deleted: impl Iterator<Item = (&'a String, &'a String)>) -> Markup {
    let deleted: Vec<_> = deleted.collect();
    html! { @if !deleted.is_empty() { details #bin.card { summary { "Deleted (" (deleted.len()) ")" }
        form.list method="post" { @for (id, name) in deleted { div.row.between { (name) (button(format!("undelete|{id}"), "Bring back")) } } }
    } } }
}

pub(super) fn unknown_order<T>() -> Result<T> {
    Err(Error::Unreadable("the page does not know that order; reload it".into()))
}
