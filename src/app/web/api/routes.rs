//! One list of operations gives both the routes and their OpenAPI description.

use std::sync::Arc;

use axum::{Router, routing::MethodFilter};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    advice, campaigns, characters, openapi,
    operation::{Json, Method, Operation, serve, shape_of},
    rolls, rules, simulation, tables,
};
use crate::app::{
    Result,
    web::{
        request::{Call, gm, open},
        services::{App, LONGEST_PLAYER_NAME},
    },
};

/// Each entry is a method, a path, who may call the handler, and a summary. A macro, since a handler's types are lost
/// once it is in a list, and so must be captured as it goes in.
macro_rules! operations {
    ($($method:ident $path:literal => $access:ident($handler:path) $(.$manner:ident())?, $summary:literal;)+) => {
        &[$(Operation {
            method: Method::$method,
            path: $path,
            summary: $summary,
            route: $access(|call| serve(call, $handler))$(.$manner())?,
            shape: || shape_of($handler),
        }),+]
    };
}

const OPERATIONS: &[Operation] = operations! {
    Get "/rules" => open(rules::search), "Search the rules";
    Get "/schemas/{id}" => open(rules::schema), "The JSON Schema of `character`, `encounter` or `pack` files";

    Get "/campaigns" => open(campaigns::list), "List the campaigns, oldest first; a player gets only his own";
    Post "/campaigns" => gm(campaigns::start), "Start a campaign";
    Get "/campaigns/{id}/recap" => open(campaigns::recap), "A campaign's evenings, as the caller may know them";

    Get "/characters" => open(characters::list), "List the stored characters";
    Post "/characters" => open(characters::create), "Store a character";
    Get "/characters/{id}" => open(characters::get), "A stored character, with its sheet";
    Put "/characters/{id}" => open(characters::revise), "Replace a character, if nobody else has since `revision`";
    Delete "/characters/{id}" => open(characters::delete), "Move a character to the bin, from which it can come back";
    Post "/check" => open(characters::check), "Check a character without storing it";
    Post "/sheet" => open(characters::sheet), "A character's sheet, without storing it";

    Post "/advise" => open(advice::advise), "Weigh every purchase that a character could make";
    Post "/advise/spend" => open(advice::spend), "Spend a character's CP for him, without storing him";
    Post "/build" => open(advice::build), "Build a whole character from a few choices, without storing him";
    Get "/price/{id}" => gm(advice::price), "Whether a Move, spell or Talent has a fair price";

    Post "/roll" => open(rolls::roll), "Roll 2d10; with a `tn`, also `success`, `boons` and `snags`";
    Post "/attack" => open(rolls::attack), "Make one attack";
    Post "/cast" => open(rolls::cast), "Cast one spell";
    Post "/odds/check" => open(rolls::check_odds), "The exact chances of a roll against `tn`";
    Post "/odds/attack" => open(rolls::attack_odds), "The exact chances of an attack";
    Post "/odds/cast" => open(rolls::cast_odds), "The exact chances of a spell";
    Post "/simulate" => gm(simulation::simulate).simulating(), "Play an encounter many times";

    Post "/join" => open(join), "Trade the invitation's key for a player's own";
    Get "/tables" => open(tables::list), "List the tables besides the campaign's live one";
    Post "/tables" => gm(tables::open), "Open a table";
    Get "/tables/{id}" => open(tables::get), "A table as the caller may know it, with its last 100 events";
    Get "/tables/{id}/events" => open(tables::follow), "The same as server-sent events, one whenever it changes";
    Post "/tables/{id}/commands" => open(tables::command), "Give a command of `novus play`";
    Post "/tables/{id}/seats" => open(tables::seat), "Seat a stored character";

    Get "/openapi.json" => open(describe), "This description";
};

pub fn routes() -> Router<Arc<App>> {
    let mut router = Router::new();
    for operation in OPERATIONS {
        let method = match operation.method {
            Method::Get => MethodFilter::GET,
            Method::Post => MethodFilter::POST,
            Method::Put => MethodFilter::PUT,
            Method::Delete => MethodFilter::DELETE,
        };
        router = router.route(&format!("/api/v1{}", operation.path), operation.route.on(method));
    }
    router
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Join {
    #[schemars(length(min = 1, max = LONGEST_PLAYER_NAME))]
    name: String,
}

#[derive(Serialize, JsonSchema)]
struct Joined {
    id: String,
    /// The player's own key, to send as a bearer token.
    key: String,
}

/// Unlike the page, it makes a new player even of a name that is taken, as the first release did.
fn join(call: &Call, Json(join): Json<Join>) -> Result<Json<Joined>> {
    let key = call.visit.join(&join.name)?;
    Ok(Json(Joined { id: key.id, key: key.secret }))
}

/// An OpenAPI 3.1 document.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = ["openapi", "paths"]))]
#[schemars(extend("properties" = { "openapi": { "type": "string" }, "paths": { "type": "object" } }))]
struct Description(#[schemars(with = "serde_json::Map<String, Value>")] Value);

fn describe(_: &Call, (): ()) -> Result<Json<Description>> {
    Ok(Json(Description(openapi::document(OPERATIONS))))
}
