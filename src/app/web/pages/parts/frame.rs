//! What goes round every page, and the small parts that pages share.

use std::fmt::Display;

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use maud::{DOCTYPE, Markup, html};

use super::text::{mark, sentence};
use crate::app::{
    Error, Result,
    web::request::{Call, Rejection},
};

/// What a submission came to, shown over the page.
#[derive(Default)]
pub struct Notice {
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
    pub fn alone(self) -> Response {
        (
            self.status,
            document("Notice", html! {}, html! { main.failure { (self.content.clone().unwrap_or_default()) } }, &self),
        )
            .into_response()
    }
}

impl From<Result<Self>> for Notice {
    fn from(result: Result<Self>) -> Self {
        result.unwrap_or_else(|error: Error| {
            let Rejection { status, reason } = error.into();
            Self { status, content: Some(html! { (sentence(reason)) }) }
        })
    }
}

pub fn credit() -> Markup {
    html! {
        footer {
            "An unofficial companion. Novus is by Tim Dugger and Firehawk Games. "
            (mark(true)) " marks a stand-in: our own value, not the book's."
        }
    }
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

pub fn failure(why: &str) -> Markup {
    let main = html! {
        main #main.failure {
            section.card.alert.stack {
                h1 { "That did not work" }
                p { (sentence(why)) }
                a href="/" { "Back to the start" }
            }
        }
    };
    document(
        "Error",
        html! {},
        main,
        &Notice { status: StatusCode::BAD_REQUEST, content: Some(html! { (sentence(why)) }) },
    )
}

pub struct Page<'a> {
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

    pub fn render(self, call: &Call, content: Markup) -> Response {
        let sections = [
            ("/", "Heroes", true),
            ("/encounters", "Encounters", false),
            ("/tables", "Tables", true),
            ("/rules", "Rules", true),
            ("/settings", "GM", false),
        ];
        let links = html! {
            @for (path, name, _) in sections.into_iter().filter(|(.., for_players)| call.is_gm() || (*for_players && call.visit.player().is_some())) {
                a href=(path) aria-current=[(path == self.section).then_some("page")] { (name) }
            }
        };
        let main = html! { main #main.stack data-revision=(self.revision) { (content) } };
        (self.notice.status, document(self.title, links, main, &self.notice)).into_response()
    }
}
