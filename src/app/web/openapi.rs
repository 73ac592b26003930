//! The API's description, made from its own list of operations.

use serde_json::{Map, Value, json};

use super::api::{OPERATIONS, Operation};

fn content(schema: Value) -> Value {
    json!({ "application/json": { "schema": schema } })
}

fn answer(gives: &str) -> Value {
    let kind = |kind: &str| kind.strip_suffix('?').map_or(json!(kind), |kind| json!([kind, "null"]));
    let keys = gives.split_whitespace().filter_map(|key| key.split_once(':'));
    let properties: Map<_, _> = keys.map(|(name, it)| (name.to_owned(), json!({ "type": kind(it) }))).collect();
    match properties.is_empty() {
        true => json!({ "text/event-stream": { "schema": { "type": "string" } } }),
        false => content(
            json!({ "type": "object", "required": properties.keys().collect::<Vec<_>>(), "properties": properties }),
        ),
    }
}

fn describe(it: &Operation) -> Value {
    let parameter = |name: &str, place: &str, kind: &str| json!({ "name": name, "in": place, "required": place == "path", "schema": { "type": kind } });
    let mut parameters: Vec<Value> =
        it.path.contains("{id}").then(|| parameter("id", "path", "string")).into_iter().collect();
    let in_query = [("query", "string"), ("stand_ins", "boolean"), ("level", "integer")].into_iter();
    parameters.extend(
        in_query
            .filter(|(name, _)| it.summary.contains(&format!("`{name}")))
            .map(|(name, kind)| parameter(name, "query", kind)),
    );
    let mut operation = json!({
        "operationId": format!("{}{}", it.method, it.path.replace("{id}", "one").replace(['/', '.'], "_")),
        "summary": format!("{}{}", it.summary, if it.route.is_gm_only() { " (GM only)" } else { "" }),
        "parameters": parameters,
        "responses": {
            "2XX": { "description": "Done. Later versions may add keys.", "content": answer(it.gives) },
            "default": {
                "description": "400 unreadable, 401 no key, 403 not allowed, 404 not found, 409 overtaken, 413 too large, 422 the rules say no",
                "content": answer("error:string"),
            },
        },
    });
    if let Some(mut schema) = it.body.map(|schema| schema()) {
        schema.remove("$schema");
        operation["requestBody"] = json!({ "required": true, "content": content(schema.to_value()) });
    }
    operation
}

pub(super) fn document() -> Value {
    let mut paths = json!({});
    OPERATIONS.iter().for_each(|it| paths[format!("/api/v1{}", it.path)][it.method] = describe(it));
    json!({
        "openapi": "3.1.0",
        "info": { "title": "novus", "version": "1", "description": "Rules, characters, rolls, odds and fights for Novus 1st Edition." },
        "paths": paths,
        "security": [{}, { "key": [] }],
        "components": { "securitySchemes": { "key": { "type": "http", "scheme": "bearer", "description": "Needed with `novus serve --lan`." } } },
    })
}
