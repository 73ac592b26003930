//! Backups are whole or refused, and a restore works whatever has become of the database.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    record::fixture,
    server::{Answer, Client, RAGLIN, Server, YSOLDE},
};

const PAGE: usize = 4096;

impl Client {
    fn restore(&self, backup: &[u8]) -> Answer {
        self.send("POST", "/backup", &[], backup).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let listed = self.get("/api/v1/characters").json();
        listed["characters"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().into()).collect()
    }

    fn put(&self, id: &str, text: &str, revision: i64) -> u16 {
        let body = json!({ "text": text, "revision": revision }).to_string();
        self.send("PUT", &format!("/api/v1/characters/{id}"), &[], body.as_bytes()).unwrap().status
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_backup_that_is_cut_short_or_changed_is_refused_whole() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    gm.submit(
        "/packs",
        &[("do", "upload"), ("file", "house.toml"), ("text", &format!("format = 1\n#{}", "x".repeat(9000)))],
    )
    .ok();
    gm.store(RAGLIN);
    let new = gm.get("/backup").ok().body;
    let released = fs::read(fixture("backup.novus")).unwrap();
    gm.store(YSOLDE);

    let mut damaged = Vec::new();
    for backup in [&new, &released] {
        let cuts = [1, 2, 10, 500, 1000, PAGE, PAGE + 1, backup.len() / 2, backup.len() - 100, backup.len() - 20];
        damaged.extend(cuts.map(|cut| backup[..backup.len() - cut].to_vec()));
    }
    let mut changed = new.clone();
    *changed.last_mut().unwrap() ^= 1;
    damaged.push(changed);
    for backup in damaged {
        let refused = gm.restore(&backup);
        assert_eq!(refused.status, 400, "{} bytes", backup.len());
        assert!(
            refused.text().contains("Nothing was restored: the file is damaged or cut short"),
            "{} bytes",
            backup.len()
        );
    }
    for other in [&b""[..], RAGLIN.as_bytes(), &fs::read(fixture("novus.db")).unwrap()] {
        assert!(gm.restore(other).text().contains("that file is not a backup"));
    }
    assert_eq!(gm.names(), ["Raglin", "Ysolde"]);
    assert!(!server.data.path().join("before-restore-1.novus").exists());
}

#[test]
fn a_backup_restores_whichever_page_of_the_database_is_damaged() {
    let mut server = Server::start(&["--lan"]);
    let id = server.gm.store(RAGLIN);
    let table = server.gm.open_table(&[&id], &["orc"], &["go"]);
    let (player, _) = server.join("Ann");
    let (backup, played) = (server.gm.get("/backup").ok().body, server.gm.table(&table));
    server.gm.build(&id, 1, "set|name|Rag").ok();
    server.signal("TERM");
    let path = server.data.path().join("novus.db");
    let sound = fs::read(&path).unwrap();

    // The first twenty pages are the header, and the root of each table and index.
    let pages = sound.len() / PAGE;
    for (times, page) in (1..).zip((0..20).chain([pages - 1])) {
        let mut damaged = sound.clone();
        damaged[page * PAGE..][..PAGE].fill(0xA5);
        fs::write(&path, &damaged).unwrap();
        server.start_again();
        let gm = &server.gm;
        gm.get("/settings").ok();
        gm.restore(&backup).ok();

        assert_eq!((&gm.character(&id)["text"], &gm.table(&table)), (&json!(RAGLIN), &played), "page {page}");
        assert_eq!([1, 2].map(|revision| gm.put(&id, YSOLDE, revision)), [409, 409], "page {page}");
        gm.with_key(&player.key).get("/").ok();
        assert!(!gm.get("/").text().contains("has been damaged"), "page {page}");
        let aside = fs::read(server.data.path().join(format!("damaged-{times}.db"))).unwrap();
        assert_eq!(aside[page * PAGE..][..PAGE], [0xA5; PAGE], "page {page}");
        server.signal("TERM");
    }
}

#[test]
fn a_database_that_is_ruined_emptied_or_deleted_costs_no_backup() {
    let ruins: [fn(&Path) -> std::io::Result<()>; 3] = [
        |path| fs::write(path, "not a database, and long enough to tell"),
        |path| fs::write(path, ""),
        |path| fs::remove_file(path),
    ];
    for ruin in ruins {
        let mut server = Server::start(&[]);
        let is_warned = |server: &Server| server.gm.get("/").ok().text().contains("has been damaged or lost");
        server.gm.store(RAGLIN);
        server.signal("TERM");
        ruin(&server.data.path().join("novus.db")).unwrap();
        server.start_again();
        server.gm.store(YSOLDE);
        server.signal("TERM");
        server.start_again();
        assert!(is_warned(&server));

        // Going on without Raglin lets the day's backup be replaced.
        server.gm.submit("/settings", &[("do", "accept-damage")]).ok();
        server.signal("TERM");
        server.start_again();
        assert!(!is_warned(&server));
        let restore = server.gm.get("/settings").button("restore|before-damage");
        server.gm.submit("/settings", &[("do", &restore)]).ok();
        assert_eq!(server.gm.names(), ["Raglin"]);
    }
}

#[test]
fn going_on_after_damage_keeps_the_rows_on_both_sides_of_it() {
    let mut server = Server::start(&[]);
    // With so long a note, each has a page to himself.
    let ids = ["first", "second", "third"]
        .map(|mark| server.gm.store(&format!("{RAGLIN}# {}", format!("<{mark}>").repeat(200))));
    server.signal("TERM");
    let path = server.data.path().join("novus.db");
    let mut bytes = fs::read(&path).unwrap();
    let pages = bytes.chunks_mut(PAGE).filter(|page| String::from_utf8_lossy(page).contains("<second>"));
    pages.for_each(|page| page.fill(0xA5));
    fs::write(&path, bytes).unwrap();
    server.start_again();
    let status = |id: &String| server.gm.get(&format!("/api/v1/characters/{id}")).status;
    assert_eq!(ids.each_ref().map(status), [200, 500, 200]);
    server.gm.submit("/settings", &[("do", "accept-damage")]).ok();
    assert_eq!(ids.each_ref().map(status), [200, 404, 200]);
    server.gm.get("/backup").ok();
}

#[test]
fn a_restore_that_cannot_write_the_packs_changes_nothing() {
    let server = Server::start(&[]);
    let backup = server.gm.get("/backup").ok().body;
    server.gm.store(RAGLIN);
    std::os::unix::fs::symlink("unplugged/packs", server.data.path().join("packs")).unwrap();
    assert!(server.gm.restore(&backup).text().contains("Nothing was restored"));
    assert_eq!(server.gm.names(), ["Raglin"]);
}

#[test]
fn the_gm_is_told_of_a_pack_that_no_backup_holds() {
    let data = tempfile::tempdir().unwrap();
    fs::create_dir(data.path().join("packs")).unwrap();
    fs::File::create(data.path().join("packs/huge.toml")).unwrap().set_len(17 << 20).unwrap();
    assert!(Server::start_in(data, &[]).gm.get("/settings").text().contains("No backup holds the pack huge"));
}

#[test]
fn no_revision_from_before_a_restore_is_good_after_it() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let empty = gm.get("/backup").ok().body;
    let id = gm.store(RAGLIN);
    let encounter = gm.submit("/encounters", &[("do", "new")]).headers["location"].to_str().unwrap().to_owned();
    let backup = gm.get("/backup").ok().body;
    for revision in 1..=3 {
        gm.build(&id, revision, "buy|skill|axes").ok();
    }
    // For a while the character is not in the database at all.
    gm.restore(&empty).ok();
    gm.restore(&backup).ok();

    for revision in 1..=4 {
        assert_eq!(gm.put(&id, YSOLDE, revision), 409);
        assert_eq!(gm.build(&id, revision, "drop-level").status, 409);
    }
    assert_eq!(gm.submit(&encounter, &[("do", "add-side"), ("revision", "1")]).status, 409);
    assert_eq!((&gm.character(&id)["text"], &gm.character(&id)["revision"]), (&json!(RAGLIN), &json!(5)));
    assert_eq!(gm.put(&id, YSOLDE, 5), 200);
}

#[test]
fn a_restore_keeps_the_gms_key_and_brings_no_revoked_one_back() {
    let server = Server::start(&["--lan"]);
    let (ann, id) = server.join("Ann");
    let backup = server.gm.get("/backup").ok().body;
    assert!(!String::from_utf8_lossy(&backup).contains(&server.gm.key));
    server.gm.submit("/settings", &[("do", &format!("revoke|{id}"))]).ok();
    server.gm.restore(&backup).ok();
    assert_eq!((server.gm.get("/").status, ann.get("/").status), (200, 401));
}

#[test]
fn the_last_seven_days_of_use_each_have_a_backup() {
    let mut server = Server::start(&[]);
    let folder = server.data.path().join("backups");
    fs::create_dir(&folder).unwrap();
    for name in (1..=8).map(|month| format!("2001-{month:02}-01.novus")).chain(["mine.novus".into()]) {
        fs::write(folder.join(name), "").unwrap();
    }
    server.gm.store(RAGLIN);
    let deadline = Instant::now() + Duration::from_secs(120);
    while folder.join("2001-02-01.novus").exists() || folder.join("2001-01-01.novus").exists() {
        assert!(Instant::now() < deadline, "no backup was made");
        std::thread::sleep(Duration::from_millis(50));
    }
    // Stopping brings today's up to date.
    server.gm.store(YSOLDE);
    server.signal("INT");
    let names = names_in(&folder);
    assert_eq!((&*names[0], &*names[names.len() - 1]), ("2001-03-01.novus", "mine.novus"));
    assert_eq!(names.len(), 8);

    let other = Server::start(&[]);
    other.gm.restore(&fs::read(folder.join(&names[6])).unwrap()).ok();
    assert_eq!(other.gm.names(), ["Raglin", "Ysolde"]);
    assert_eq!(other.gm.submit("/settings", &[("do", "restore|../novus")]).status, 404);
}

#[test]
fn however_the_server_is_stopped_the_database_alone_holds_everything() {
    for signal in ["HUP", "TERM", "INT"] {
        let mut server = Server::start(&[]);
        server.gm.store(RAGLIN);
        server.signal(signal);
        assert_eq!(names_in(server.data.path()), ["backups", "novus.db", "novus.lock"], "{signal}");
        let copy = tempfile::tempdir().unwrap();
        fs::copy(server.data.path().join("novus.db"), copy.path().join("novus.db")).unwrap();
        assert_eq!(Server::start_in(copy, &[]).gm.names(), ["Raglin"], "{signal}");
    }
}

#[test]
fn only_its_owner_can_read_a_file_that_holds_keys() {
    use std::os::unix::fs::PermissionsExt;

    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("novus.db"), fs::read(fixture("novus.db")).unwrap()).unwrap();
    let mut server = Server::start_in(data, &[]);
    let folder = server.data.path().to_owned();
    let assert_private = |name: &str| {
        assert_eq!(folder.join(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    };
    ["novus.db", "novus.db-wal", "novus.db-shm"].into_iter().for_each(assert_private);
    server.gm.restore(&server.gm.get("/backup").body).ok();
    server.signal("TERM");
    let daily = format!("backups/{}", names_in(&folder.join("backups"))[0]);
    ["novus.db", "before-restore-1.novus", &daily].into_iter().for_each(assert_private);
}
