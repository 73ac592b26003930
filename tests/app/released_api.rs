//! Every route of the release takes and gives the keys that it did. `tests/released/api.toml` lists them.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use crate::{
    promises::{Keys, assert_has_keys},
    server::{RAGLIN, Server},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Released {
    call: Vec<Call>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    /// The method and the path, as the OpenAPI document has them.
    route: String,
    /// What stands for `{id}`. The word `made` is the id of what the last call with status 201 made.
    #[serde(default)]
    id: String,
    #[serde(default)]
    query: String,
    /// It has every key that the route took. `RAGLIN` stands for that character's text.
    body: Option<Value>,
    /// The only keys of the body that could not be left out.
    #[serde(default)]
    required: String,
    status: u16,
    /// The keys of the answer that the OpenAPI document promised.
    #[serde(default)]
    promised: String,
    keys: Keys,
}

impl Call {
    fn method_and_path(&self) -> (&str, &str) {
        self.route.split_once(' ').unwrap()
    }
}

fn released_calls() -> Vec<Call> {
    toml::from_str::<Released>(include_str!("../released/api.toml")).unwrap().call
}

#[test]
fn each_route_takes_its_request_and_answers_with_its_keys() {
    let server = Server::start(&["--lan"]);
    let guest = server.gm.with_key(&server.invitation);
    let mut made = String::new();
    for call in released_calls() {
        let (method, path) = call.method_and_path();
        let id = if call.id == "made" { &made } else { &call.id };
        let address = format!("{}?{}", path.replace("{id}", id), call.query);
        let body = call.body.as_ref().map(Value::to_string).unwrap_or_default();
        let body = body.replace("\"RAGLIN\"", &Value::from(RAGLIN).to_string());
        let caller = if path.ends_with("/join") { &guest } else { &server.gm };

        let document: Value = if path.ends_with("/events") {
            serde_json::from_str(&caller.listen(&address).next().unwrap()).unwrap()
        } else {
            let answer = caller.send(method, &address, &[], body.as_bytes()).unwrap();
            assert_eq!(answer.status, call.status, "{}: {}", call.route, answer.text());
            serde_json::from_slice(&answer.body).unwrap()
        };
        assert_has_keys(&document, &call.keys, &call.route);
        if call.status == 201 {
            made = document["id"].as_str().unwrap().to_owned();
        }
    }
}

/// A part of the OpenAPI document, with every part that it refers to or is composed of.
fn with_references<'a>(api: &'a Value, part: &'a Value) -> Vec<&'a Value> {
    let referred = part["$ref"].as_str().map(|target| {
        api.pointer(target.trim_start_matches('#')).unwrap_or_else(|| panic!("{target} is not in the document"))
    });
    let composed = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| part[key].as_array()).flatten();
    let others = referred.into_iter().chain(composed).flat_map(|other| with_references(api, other));
    std::iter::once(part).chain(others).collect()
}

/// The keys that a request's or an answer's JSON is said to have, and those that it must have.
#[derive(Default)]
struct Described<'a> {
    keys: BTreeSet<&'a str>,
    required: BTreeSet<&'a str>,
}

fn described<'a>(api: &'a Value, message: &'a Value) -> Described<'a> {
    let mut described = Described::default();
    for message in with_references(api, message) {
        for schema in with_references(api, &message["content"]["application/json"]["schema"]) {
            let properties = schema["properties"].as_object().into_iter().flatten();
            let required = schema["required"].as_array().into_iter().flatten();
            described.keys.extend(properties.map(|(key, _)| key.as_str()));
            described.required.extend(required.filter_map(Value::as_str));
        }
    }
    described
}

#[test]
fn the_openapi_document_describes_each_route_as_it_did() {
    let server = Server::start(&[]);
    let api = server.gm.get("/api/v1/openapi.json").json();
    for call in released_calls().iter().filter(|call| call.status < 400) {
        let route = &call.route;
        let (method, path) = call.method_and_path();
        let operation = &api["paths"][path][method.to_lowercase()];
        assert!(operation.is_object(), "{route} is not described");

        let parameters = operation["parameters"].as_array().into_iter().flatten();
        let parameters: Vec<&Value> = parameters.flat_map(|parameter| with_references(&api, parameter)).collect();
        for (name, _) in form_urlencoded::parse(call.query.as_bytes()) {
            assert!(parameters.iter().any(|parameter| parameter["name"] == *name), "{route} does not take `{name}`");
        }

        let request = described(&api, &operation["requestBody"]);
        for key in call.body.iter().flat_map(|body| body.as_object().unwrap().keys()) {
            assert!(request.keys.contains(key.as_str()), "{route} does not take `{key}`");
        }
        for key in request.required {
            assert!(call.required.split(' ').any(|released| released == key), "{route} now needs `{key}`");
        }

        let responses = operation["responses"].as_object().unwrap();
        let (_, success) = responses.iter().find(|(status, _)| status.starts_with('2')).unwrap();
        let answer = described(&api, success);
        for key in call.promised.split_whitespace() {
            assert!(answer.keys.contains(key), "{route} does not give `{key}`");
        }
    }
}
