//! The API's description, made from its own list of operations.

use schemars::Schema;
use serde_json::{Value, json};

use super::operation::{Failure, Gives, Method, Operation, Takes, answer_schema};

const FAILURES: &str = "400 unreadable, 401 no key, 403 not allowed, 404 not found, 405 wrong method, \
    408 cut short, 409 overtaken, 413 too large, 422 the rules say no";

pub(super) fn document(operations: &[Operation]) -> Value {
    let mut paths = json!({});
    for operation in operations {
        paths[format!("/api/v1{}", operation.path)][method_name(operation.method)] = describe(operation);
    }
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "novus",
            "version": "1",
            "description": "Rules, characters, rolls, odds and fights for Novus 1st Edition.",
        },
        "paths": paths,
        "security": [{}, { "key": [] }],
        "components": {
            "securitySchemes": {
                "key": { "type": "http", "scheme": "bearer", "description": "Needed once players have been let in." },
            },
        },
    })
}

fn method_name(method: Method) -> &'static str {
    match method {
        Method::Get => "get",
        Method::Post => "post",
        Method::Put => "put",
        Method::Delete => "delete",
    }
}

fn describe(operation: &Operation) -> Value {
    let shape = (operation.shape)();
    let path_as_words = operation.path.replace("{id}", "one").replace(['/', '.'], "_");
    let access = if operation.route.is_gm_only() { " (GM only)" } else { "" };
    let answer = match &shape.gives {
        Gives::Json(schema) => as_json(schema),
        Gives::Events(schema) => json!({
            "text/event-stream": {
                "schema": { "type": "string", "contentMediaType": "application/json", "contentSchema": schema },
            },
        }),
    };
    let mut description = json!({
        "operationId": format!("{}{path_as_words}", method_name(operation.method)),
        "summary": format!("{}{access}", operation.summary),
        "parameters": parameters(operation.path, &shape.takes),
        "responses": {
            "2XX": { "description": "Done. Later versions may add keys.", "content": answer },
            "default": { "description": FAILURES, "content": as_json(&answer_schema::<Failure>()) },
        },
    });
    if let Takes::Body(schema) = &shape.takes {
        // No body at all is read as an empty object.
        description["requestBody"] =
            json!({ "required": schema.get("required").is_some(), "content": as_json(schema) });
    }
    description
}

fn as_json(schema: &Schema) -> Value {
    json!({ "application/json": { "schema": schema } })
}

fn parameters(path: &str, takes: &Takes) -> Vec<Value> {
    let mut parameters = Vec::new();
    if path.contains("{id}") {
        parameters.push(json!({ "name": "id", "in": "path", "required": true, "schema": { "type": "string" } }));
    }
    parameters.push(json!({ "name": "campaign", "in": "query", "required": false, "schema": { "type": "string" } }));
    if let Takes::Query(query) = takes {
        for (name, schema) in query.get("properties").and_then(Value::as_object).into_iter().flatten() {
            parameters.push(json!({ "name": name, "in": "query", "required": false, "schema": schema }));
        }
    }
    parameters
}
