//! The page by which a player joins, or asks to be known again.

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use crate::app::{
    Result,
    store::Key,
    web::{
        pages::parts::{Notice, Page, button, line, primary},
        request::{Call, follow_campaign, redirect},
        services::{Role, returning::Verdict},
    },
};

pub(super) fn page(call: &Call) -> Result<Response> {
    if call.visit.visitor.role != Role::Guest {
        return Ok(redirect("/"));
    }
    if call.is_post {
        return join(call);
    }
    if let Some(player) = call.visit.redeem_claim(call.query.get("claim")) {
        return Ok(come_in(call, &player));
    }
    let content = match call.visit.own_claim(call.query.get("claim")) {
        Some(claim) => html! { div #wait data-stream={ "/join/stream?claim=" (claim.secret) } { (waiting(call)) } },
        None => choices(call),
    };
    Ok(Page::new("Join", "", Notice::default()).render(call, content))
}

pub(super) fn stream(call: &Call) -> Result<Response> {
    follow_campaign(call, |call| Ok(waiting(call).into_string()))
}

/// A name that is taken is most often typed by the one who has it, so it asks the GM and makes no second player.
fn join(call: &Call) -> Result<Response> {
    let known = match call.form.pressed() {
        ["claim", id, ..] => id.to_owned(),
        _ => {
            let name = call.form.filled("name")?;
            match call.visit.player_named(name) {
                Some(player) => player.id,
                None => return Ok(come_in(call, &call.visit.join(name)?)),
            }
        }
    };
    Ok(redirect(&format!("/join?claim={}", call.visit.claim_to_be(&known)?.secret)))
}

fn come_in(call: &Call, player: &Key) -> Response {
    (call.key_cookie(&player.secret), redirect("/")).into_response()
}

fn choices(call: &Call) -> Markup {
    let players = call.visit.players();
    html! {
        form #newcomer.card.stack method="post" action="/join" {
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
        @if !players.is_empty() {
            form #returning.card.stack method="post" action="/join" {
                h2 { "Have you played here before?" }
                p { "Tap your name. Once the GM has let you in, you have your heroes again." }
                div.row {
                    @for player in &players { (button(format!("claim|{}", player.id), &player.name)) }
                }
            }
        }
    }
}

fn waiting(call: &Call) -> Markup {
    let go_back = |label: &str| html! { div { a.button href="/join" { (label) } } };
    html! {
        section #claim.card.stack aria-live="polite" {
            @match call.visit.own_claim(call.query.get("claim")) {
                None => {
                    h1 { "Please ask again" }
                    (go_back("Go back"))
                }
                Some(claim) => @match claim.verdict {
                    None => {
                        h1 { "Waiting for the GM" }
                        p {
                            "Ask the GM to open the GM page and let " b { (claim.player.name) } " in. "
                            "Your number there is " b { (claim.number) } "."
                        }
                        p.soft { "If you are new, and only share the name, go back and add a letter to yours." }
                        (go_back("Go back"))
                    }
                    Some(Verdict::Admitted) => {
                        h1 { "Welcome back, " (claim.player.name) }
                        div { a.button.primary href={ "/join?claim=" (claim.secret) } { "Come in" } }
                    }
                    Some(Verdict::Refused) => {
                        h1 { "The GM did not let you in as " (claim.player.name) }
                        (go_back("Choose another name"))
                    }
                },
            }
        }
    }
}
