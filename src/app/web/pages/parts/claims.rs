//! Telling the GM, wherever he is, that a player is waiting to be let in.

use maud::{Markup, html};

use crate::{app::web::request::Call, text::list};

/// It is empty for anyone but the GM.
pub fn waiting_players(call: &Call) -> Markup {
    let claims = call.visit.open_claims().unwrap_or_default();
    let names: indexmap::IndexSet<&str> = claims.iter().map(|claim| claim.player.name.as_str()).collect();
    html! {
        @if !names.is_empty() {
            a #waiting.button.primary href=(call.link("/settings")) { "Waiting to come in: " (list(names, "and")) }
        }
    }
}
