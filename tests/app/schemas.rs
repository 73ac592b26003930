//! The published schemas have the bounds that the program keeps.

use serde_json::{Value, json};

use crate::server::{RAGLIN, Server};

const DUEL: &str = "format = 1\nside = [{ name = 'A', members = ['orc'] }, { name = 'B', members = ['goblin'] }]";

/// The least and the most that a schema allows, each with a value that is just past it.
fn edges(schema: &Value) -> [(i64, i64); 2] {
    let bound = |key: &str| schema[key].as_f64().unwrap_or_else(|| panic!("no {key} in {schema}")) as i64;
    [(bound("minimum"), bound("minimum") - 1), (bound("maximum"), bound("maximum") + 1)]
}

#[test]
fn a_files_figures_are_read_up_to_their_schemas_bounds_and_no_further() {
    let server = Server::start(&[]);
    let cases = [
        ("character", "/properties/xp", "name = 'A'\nxp = #"),
        ("character", "/definitions/Stats/properties/str", "name = 'A'\nstats.str = #"),
        ("character", "/definitions/Current/properties/bleeding", "name = 'A'\ncurrent.bleeding = #"),
        ("encounter", "/definitions/Trap/properties/damage", "trap = [{ attack = 1, damage = # }]"),
        ("encounter", "/definitions/Ground/properties/size/items", "ground.size = [#, 5]"),
        (
            "encounter",
            "/definitions/Member/properties/level",
            "side = [{ name = 'A', members = [{ who = 'orc', level = # }] }]",
        ),
    ];
    for (format, pointer, file) in cases {
        let schema = server.gm.get(&format!("/api/v1/schemas/{format}")).json();
        let is_read = |figure: i64| {
            let text = format!("format = 1\n{}", file.replace('#', &figure.to_string()));
            let page = if format == "character" { "/" } else { "/encounters" };
            server.gm.submit(page, &[("do", "import"), ("text", &text)]).status < 400
        };
        for (edge, past) in edges(schema.pointer(pointer).unwrap()) {
            assert_eq!((is_read(edge), is_read(past)), (true, false), "{pointer}: {edge}");
        }
    }
}

#[test]
fn the_api_refuses_what_is_past_its_descriptions_bounds() {
    let server = Server::start(&[]);
    let api = server.gm.get("/api/v1/openapi.json").json();
    let cases = [
        ("/api/v1/simulate", "fights", json!({ "encounter": DUEL })),
        ("/api/v1/advise/spend", "combat", json!({ "text": RAGLIN })),
        ("/api/v1/build", "level", json!({ "race": "elf", "class": "thief" })),
        ("/api/v1/roll", "bonus", json!({})),
    ];
    for (path, key, mut body) in cases {
        let schema = &api["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"];
        for (_, past) in edges(&schema["properties"][key]) {
            body[key] = past.into();
            assert!(matches!(server.gm.post(path, &body).status, 400 | 422), "{path} {body}");
        }
    }
}

#[test]
fn a_call_with_no_body_is_refused_just_where_the_description_needs_one() {
    let server = Server::start(&[]);
    let api = server.gm.get("/api/v1/openapi.json").json();
    for (path, methods) in api["paths"].as_object().unwrap().iter().filter(|(path, _)| !path.contains("{id}")) {
        if let Some(is_needed) = methods["post"]["requestBody"]["required"].as_bool() {
            assert_eq!(server.gm.send("POST", path, &[], b"").unwrap().status == 400, is_needed, "{path}");
        }
    }
}
