use serde_json::json;

use crate::server::{RAGLIN, Server, YSOLDE};

#[test]
fn another_site_can_neither_read_nor_change_anything() {
    let server = Server::start(&[]);
    let (gm, body) = (&server.gm, json!({ "text": RAGLIN }).to_string());
    for header in [
        ("host", "elsewhere.example"),
        ("origin", "http://elsewhere.example"),
        ("origin", "null"),
        ("origin", "http://127.0.0.1:1"),
        ("sec-fetch-site", "cross-site"),
    ] {
        for method in ["GET", "POST"] {
            let body = if method == "POST" { body.as_bytes() } else { b"" };
            assert_eq!(gm.send(method, "/api/v1/characters", &[header], body).unwrap().status, 403, "{header:?}");
        }
    }
    assert_eq!(gm.get("/api/v1/characters").json()["characters"], json!([]));
    gm.send("POST", "/api/v1/characters", &[("origin", &gm.origin)], body.as_bytes()).unwrap().ok();
    let policy = gm.get("/").headers["content-security-policy"].to_str().unwrap().to_owned();
    assert!(policy.starts_with("default-src 'none'; script-src 'self'") && !policy.contains("unsafe"));
}

#[test]
fn users_text_stays_text() {
    let server = Server::start(&[]);
    let (gm, name) = (&server.gm, r#"<img src=x>\"'; DROP TABLE characters; -- X: {y}|z"#);
    let id = gm.store(&RAGLIN.replace("Raglin", name));
    let table = gm.open_table(&[&id], &["orc"], &["auto foes", "go"]);
    for path in [
        "/".into(),
        format!("/characters/{id}"),
        format!("/characters/{id}/build?step=file"),
        format!("/tables/{table}"),
        "/rules?q=%22%3E%3Cimg%20src=x%3E".into(),
    ] {
        let page = gm.get(&path).ok().text();
        assert!(page.contains("&lt;img src=x&gt;") && !page.contains("<img src=x"), "{path}");
    }
    let disposition = gm.get(&format!("/characters/{id}/export")).headers["content-disposition"].clone();
    assert_eq!(disposition, "attachment; filename=\"img-src-x-drop-table-characters-xy-z.toml\"");
    gm.command(&table, gm.table(&table)["choices"][0].as_str().unwrap()).ok();
}

#[test]
fn on_a_network_every_page_stream_and_call_needs_a_key() {
    let server = Server::start(&["--lan"]);
    let id = server.gm.store(RAGLIN);
    let table = server.gm.open_table(&[&id], &["orc"], &[]);
    let pages = ["/", "/rules", "/join", "/backup", "/nowhere", "/tables/T", "/tables/T/stream", "/characters/C"]
        .map(str::to_owned);
    let api = server.gm.get("/api/v1/openapi.json").json();
    for path in pages.iter().chain(api["paths"].as_object().unwrap().keys()) {
        let path = path.replace('T', &table).replace('C', &id).replace("{id}", &table);
        for key in ["", "0123456789abcdef0123456789abcdef", &server.gm.key[1..]] {
            assert_eq!(server.gm.with_key(key).get(&path).status, 401, "{path}");
        }
    }
    assert_eq!(server.gm.with_key(&server.invitation).get("/api/v1/characters").status, 401);
    let linked = server.gm.with_key("").get(&format!("/?key={}", server.gm.key));
    assert_eq!((linked.status, linked.headers["location"].to_str().unwrap()), (303, "/"));
    assert!(linked.headers["set-cookie"].to_str().unwrap().contains("HttpOnly"));
}

#[test]
fn a_player_changes_only_his_own_character_and_grants_it_nothing() {
    let server = Server::start(&["--lan"]);
    let ((ann, _), (bob, _), id) = (server.join("Ann"), server.join("Bob"), server.gm.store(RAGLIN));
    assert_eq!(ann.build(&id, 1, "buy|skill|axes").status, 403);
    ann.submit("/", &[("do", &format!("take|{id}"))]).ok();
    assert_eq!(bob.submit("/", &[("do", &format!("take|{id}"))]).status, 404);
    assert_eq!(bob.build(&id, 1, "buy|skill|axes").status, 404);
    for order in ["level-up", "level-up|granted", "set|xp|200", "waive|cp-budget"] {
        assert_eq!(ann.build(&id, 1, order).status, 403, "{order}");
    }
    for text in [format!("{RAGLIN}[[level]]"), format!("{RAGLIN}[[waiver]]\nrule = 'cp-budget'"), YSOLDE.into()] {
        let body = json!({ "text": text, "revision": 1 }).to_string();
        assert_eq!(ann.send("PUT", &format!("/api/v1/characters/{id}"), &[], body.as_bytes()).unwrap().status, 403);
        assert_eq!(ann.post("/api/v1/characters", &json!({ "text": text })).status, 403);
    }
    // With XP from the GM, the level is hers to take.
    server.gm.build(&id, 1, "set|xp|200").ok();
    ann.build(&id, 2, "level-up").ok();
    assert_eq!(ann.build(&id, 3, "level-up").status, 422);
    assert_eq!(ann.character(&id)["sheet"]["level"], 2);
    let book = ["/import", "/stand-ins", "/stand-ins/class.thief", "/entries", "/entries/move.jab", "/correct"];
    for path in ["/backup", "/settings", "/packs", "/encounters"].into_iter().chain(book) {
        assert_eq!((ann.get(path).status, ann.submit(path, &[("do", "new")]).status), (403, 403), "{path}");
    }
}

#[test]
fn revoking_a_key_closes_its_open_stream() {
    let server = Server::start(&["--lan"]);
    let (ann, key) = server.join("Ann");
    let table = server.gm.open_table(&[&server.gm.store(RAGLIN)], &["orc"], &[]);
    let mut stream = ann.listen(&format!("/api/v1/tables/{table}/events"));
    assert!(stream.next().unwrap().contains("Raglin"));
    let backup = server.gm.get("/backup").body;
    server.gm.submit("/settings", &[("do", &format!("revoke|{key}"))]).ok();
    assert_eq!(stream.next(), None);
    assert_eq!(ann.get("/").status, 401);
    server.gm.send("POST", "/backup", &[], &backup).unwrap().ok();
    assert_eq!(ann.get("/").status, 401);
}
