use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::json;

use crate::server::{RAGLIN, Server, YSOLDE, novus};

#[test]
fn a_character_goes_in_and_comes_out_with_nothing_lost() {
    let server = Server::start(&[]);
    let text = format!("\u{feff}# Ærin's file\r\n{}", RAGLIN.replace('\n', "\r\n"));
    let id = server.gm.store(&text);
    assert_eq!(server.gm.get(&format!("/characters/{id}/export")).text(), text);
    server.gm.build(&id, 1, "buy|skill|axes").ok();
    let edited = server.gm.get(&format!("/characters/{id}/export")).text();
    assert!(edited.contains("axes = 1") && edited.contains("# Ærin's file") && edited.contains("# Raw Stats, before"));
}

#[test]
fn every_revision_is_kept_and_undo_walks_back_through_them() {
    let server = Server::start(&[]);
    let (gm, id) = (&server.gm, server.gm.store(RAGLIN));
    let spent = || gm.character(&id)["sheet"]["cp"]["spent"].clone();
    // Axes are Favored for a Fighter: 1 CP a rank, on top of his 23.
    for (revision, order, expected) in
        [(1, "buy|skill|axes", 24), (2, "buy|skill|axes", 25), (3, "undo", 24), (4, "undo", 23), (5, "restore|3", 25)]
    {
        gm.build(&id, revision, order).ok();
        assert_eq!(spent(), expected, "{order}");
    }
    let refused = gm.build(&id, 6, "buy|skill|heavy-blades");
    assert_eq!(refused.status, 422);
    assert!(refused.text().contains("6 ranks bought in Heavy Blades, but the limit is 5"));
    assert_eq!(gm.character(&id)["revision"], 6);
}

#[test]
fn two_tabs_cannot_silently_overwrite_each_other() {
    let server = Server::start(&[]);
    let (gm, id) = (&server.gm, server.gm.store(RAGLIN));
    gm.build(&id, 1, "set|name|Rag").ok();
    assert_eq!(gm.build(&id, 1, "set|name|Lin").status, 409);
    assert_eq!(
        gm.submit(&format!("/characters/{id}/build"), &[("do", "text"), ("text", YSOLDE), ("revision", "1")]).status,
        409
    );
    let stale = json!({ "text": YSOLDE, "revision": 1 }).to_string();
    assert_eq!(gm.send("PUT", &format!("/api/v1/characters/{id}"), &[], stale.as_bytes()).unwrap().status, 409);
    // A change to something else loses nothing, so it goes through.
    gm.build(&id, 1, "set|stats.con|17").ok();
    let sheet = &gm.character(&id)["sheet"];
    assert_eq!((&sheet["name"], &sheet["hits"]), (&json!("Rag"), &json!(64)));
}

#[test]
fn a_duplicate_is_its_own_character_and_deleting_is_recoverable() {
    let server = Server::start(&[]);
    let (gm, id) = (&server.gm, server.gm.store(RAGLIN));
    let copied = gm.submit("/", &[("do", &format!("copy|{id}"))]);
    let notice = copied.text();
    let copy = notice.split("The copy is <a href=\"/characters/").nth(1).unwrap().split('"').next().unwrap();
    gm.build(copy, 1, "set|name|Twin").ok();
    assert_eq!(gm.character(&id)["text"], RAGLIN);
    gm.send("DELETE", &format!("/api/v1/characters/{id}"), &[], b"").unwrap().ok();
    assert_eq!(gm.get("/api/v1/characters").json()["characters"].as_array().unwrap().len(), 1);
    gm.submit("/", &[("do", &format!("undelete|{id}"))]).ok();
    assert_eq!(gm.character(&id)["text"], RAGLIN);
}

#[test]
fn an_unreadable_record_or_pack_is_named_and_left_alone_while_the_rest_work() {
    let mut server = Server::start(&[]);
    let (bad, good) = (server.gm.store(RAGLIN), server.gm.store(YSOLDE));
    let tables = [(); 2].map(|()| server.gm.open_table(&[&good], &["orc"], &["go"]));
    let db = rusqlite::Connection::open(server.data.path().join("novus.db")).unwrap();
    db.execute("UPDATE revisions SET text = 'name = = ' WHERE character = ?1", [&bad]).unwrap();
    db.execute("UPDATE steps SET step = replace(step, 'round', 'rind') WHERE fight = ?1", [&tables[0]]).unwrap();
    let packs = server.data.path().join("packs");
    std::fs::create_dir(&packs).unwrap();
    std::fs::write(packs.join("broken.toml"), "format = 1\n[moves.cut]\nabb = 1").unwrap();
    std::fs::write(packs.join("sound.toml"), "format = 1\n[character]\nbase_hits = 21").unwrap();
    server.restart();
    let gm = &server.gm;
    assert!(gm.get("/").ok().text().contains("Raglin"));
    assert!(gm.get(&format!("/characters/{bad}")).text().contains("This character cannot be read. Raglin:1:"));
    assert_eq!(gm.get(&format!("/characters/{bad}/export")).text(), "name = = ");
    assert_eq!(gm.character(&good)["sheet"]["hits"], 40);
    assert!(gm.get("/packs").text().contains("broken.toml:3:"));
    assert!(gm.get(&format!("/tables/{}", tables[0])).text().contains("Table 1: the saved fight cannot be opened"));
    assert_eq!(gm.table(&tables[1])["rounds"], 1);
}

#[test]
fn a_second_server_on_one_folder_says_so_and_stops() {
    let server = Server::start(&[]);
    let second = novus(server.data.path()).args(["serve", "--no-open", "--port", "0"]).output().unwrap();
    assert_eq!(second.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&second.stderr).contains("another novus is already serving this data folder"));
    server.gm.store(RAGLIN);
}

#[test]
fn a_database_from_a_newer_version_is_refused_untouched() {
    let data = tempfile::tempdir().unwrap();
    let path = data.path().join("novus.db");
    rusqlite::Connection::open(&path)
        .unwrap()
        .execute_batch("CREATE TABLE later (x); PRAGMA user_version = 999")
        .unwrap();
    let before = std::fs::read(&path).unwrap();
    let refused = novus(data.path()).args(["serve", "--no-open", "--port", "0"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("from a newer novus"));
    assert_eq!((refused.status.code(), std::fs::read(&path).unwrap()), (Some(2), before));
}

#[test]
fn a_backup_taken_mid_write_is_whole_and_restores_everything() {
    let (server, other, done) = (Server::start(&[]), Server::start(&[]), AtomicBool::new(false));
    let (gm, id) = (&server.gm, server.gm.store(RAGLIN));
    gm.submit(
        "/packs",
        &[
            ("do", "upload"),
            ("file", "house.toml"),
            ("text", "format = 1\ncharacter.base_hits = 30"),
            ("confirmed", "1"),
        ],
    )
    .ok();
    let table = gm.open_table(&[&id], &["orc"], &["go"]);
    let backup = std::thread::scope(|scope| {
        scope.spawn(|| {
            (1..)
                .take_while(|_| !done.load(Relaxed))
                .for_each(|revision| drop(gm.build(&id, revision, &format!("set|name|R{}", revision + 1)).ok()))
        });
        while gm.character(&id)["revision"].as_i64() < Some(3) {}
        let backup = gm.get("/backup");
        done.store(true, Relaxed);
        backup.ok().body
    });
    let lost = other.gm.store(YSOLDE);
    assert_eq!(other.gm.send("POST", "/backup", &[], b"no database").unwrap().status, 400);
    assert_eq!(other.gm.character(&lost)["text"], YSOLDE);
    other.gm.send("POST", "/backup", &[], &backup).unwrap().ok();
    let restored = other.gm.character(&id);
    assert_eq!(restored["sheet"]["name"], format!("R{}", restored["revision"]));
    assert_eq!(restored["sheet"]["hits"], 73);
    // Each new name is a line in the table's log, and the backup has just the lines of the names that it has.
    let edits = other.gm.log(&table).matches("a change in the builder").count();
    assert_eq!(restored["revision"], edits + 1);
    assert_eq!(other.gm.table(&table)["choices"], gm.table(&table)["choices"]);
    assert_eq!(other.gm.table(&table)["fighters"], gm.table(&table)["fighters"]);
    // What the restore replaced can itself be restored.
    other
        .gm
        .send("POST", "/backup", &[], &std::fs::read(other.data.path().join("before-restore-1.novus")).unwrap())
        .unwrap()
        .ok();
    assert_eq!(other.gm.character(&lost)["sheet"]["hits"], 39);
}

#[test]
fn an_encounter_that_names_a_path_on_the_server_is_not_read() {
    let server = Server::start(&[]);
    let path = server.data.path().join("private.toml");
    std::fs::write(&path, RAGLIN).unwrap();
    let text = format!(
        "format = 1\nside = [{{ name = 'A', members = ['{}'] }}, {{ name = 'B', members = ['orc'] }}]",
        path.display()
    );
    let uploaded = server.gm.submit("/encounters", &[("do", "import"), ("text", &text)]);
    for answer in [
        uploaded,
        server.gm.post("/api/v1/simulate", &json!({ "encounter": text })),
        server.gm.post("/api/v1/tables", &json!({ "encounter": text })),
    ] {
        assert_eq!(answer.status, 400);
        assert!(answer.text().contains("files on the server are not read") && !answer.text().contains("Raglin"));
    }
}

#[test]
fn a_script_that_is_refused_part_way_saves_what_came_before() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| {
        crate::server::novus(&folder.path().join("data")).current_dir(&folder).args(line.split(' ')).output().unwrap()
    };
    std::fs::write(folder.path().join("script"), "damage raglin 13\ndamage nobody 1\n").unwrap();
    std::fs::write(folder.path().join("status"), "status").unwrap();
    assert!(run("samples .").status.success());
    assert_eq!(run("play ambush.toml --script script --save fight.json").status.code(), Some(1));
    assert!(String::from_utf8_lossy(&run("play fight.json --script status").stdout).contains("50/63"));
}
