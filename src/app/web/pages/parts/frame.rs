//! What goes round every page.

use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use super::{
    assets,
    icons::{Icon, icon},
    notice::Notice,
    text::mark,
};
use crate::app::web::request::{Call, Rejection};

/// `more` follows it in the footer.
pub fn credit(more: Markup) -> Markup {
    html! {
        footer {
            "An unofficial companion. Novus is by Tim Dugger and Firehawk Games. "
            (mark(true)) " marks a stand-in: our own value, not the book's."
            (more)
        }
    }
}

fn document(title: &str, links: Markup, main: Markup, notice: &Notice) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content";
                title { (title) " · Novus" }
                (assets::links())
            }
            body.starting {
                a.unseen href="#main" { "Skip to the page" }
                div #banner role="alert" {}
                header.masthead { nav aria-label="Main" {
                    a.brand href="/" { img src=(assets::logo()) alt="" width="26" height="26"; span { "Novus" } }
                    (links)
                    button.square type="button" data-theme-switch aria-label="Change between light and dark" {
                        (icon(Icon::Theme))
                    }
                } }
                noscript { p.card.alert { "These pages need JavaScript." } }
                (main)
                (credit(html! { " " button type="button" data-picks-mark aria-pressed="false" { "Correct one" } }))
                (notice.render())
            }
        }
    };
    (notice.status, page).into_response()
}

/// A notice, with no page to take the place of the one that is showing.
pub fn notice_alone(notice: &Notice) -> Response {
    (notice.status, html! { (DOCTYPE) (notice.render()) }).into_response()
}

/// Someone who followed a link sees this page. One who sent a form stays where he is, and sees only its notice.
pub fn failure(rejection: Rejection, suggests_restoring: bool) -> Response {
    let notice = Notice::from(rejection);
    let main = html! {
        main #main.failure {
            section.card.alert.stack {
                h1 { "That did not work" }
                p { (notice.content()) }
                @if suggests_restoring { a href="/settings#backup" { "Restore a backup" } }
                a href="/" { "Back to the start" }
            }
        }
    };
    document("Error", html! {}, main, &notice)
}

/// A page from which there is nowhere to go.
pub fn last_page(title: &str, words: &str) -> Response {
    let main = html! { main #main { section.card.stack { h1 { (title) } p { (words) } } } };
    document(title, html! {}, main, &Notice::default())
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
        let live_table = format!("/tables/{}", call.visit.campaign.live_table());
        let sections = [
            ("/", call.link("/"), "Home", true),
            ("/tables", live_table, "Table", true),
            ("/encounters", call.link("/encounters"), "Scenes", false),
            ("/journal", call.link("/journal"), "Journal", true),
            ("/rules", call.link("/rules"), "Rules", true),
            ("/settings", call.link("/settings"), "GM", false),
        ];
        let is_open = |for_players: bool| call.is_gm() || (for_players && call.visit.player().is_some());
        let links = html! {
            @for (section, address, name, for_players) in sections {
                @if is_open(for_players) {
                    a href=(address) aria-current=[(section == self.section).then_some("page")] { (name) }
                }
            }
        };
        let corrections = call.is_gm().then(|| call.link("/correct"));
        let main = html! {
            main #main.stack data-revision=(self.revision) data-largest=(call.largest) data-corrects=[corrections] {
                @if call.is_gm() && call.visit.app.store.is_damaged() {
                    p #damaged.card.alert {
                        "The database has been damaged or lost, and some of what was stored may be missing. "
                        a href="/settings#backup" { "Restore a backup" } "."
                    }
                }
                (content)
            }
        };
        (call.campaign_cookie(), document(self.title, links, main, &self.notice)).into_response()
    }
}
