//! The page by which a player joins.

use axum::response::Response;
use maud::{Markup, html};

use crate::app::{
    Result,
    web::{
        pages::parts::{Notice, Page, line, primary},
        request::{Call, admit, redirect},
        services::Role,
    },
};

pub(super) fn page(call: &Call) -> Result<Response> {
    match call.visit.visitor.role {
        Role::Guest if call.is_post => Ok(admit(&call.visit.app, &call.visit.join(call.form.filled("name")?)?, "/")),
        Role::Guest => Ok(Page::new("Join", "", Notice::default()).render(call, form(call))),
        _ => Ok(redirect("/")),
    }
}

fn form(call: &Call) -> Markup {
    html! {
        form.card.stack method="post" {
            h1 { "Join the game" }
            h2 { (call.visit.campaign.name()) }
            p {
                "There is no account to make. "
                "Give a name that the GM will know you by, then take or build a character."
            }
            div.row.fields {
                (line("Your name", "name", ""))
                (primary("join", "Join"))
            }
        }
    }
}
