//! What the second release stored still opens whole. `fixtures/format-2/README.md` describes the files.

use std::{fs, path::Path};

use serde_json::Value;

use crate::{
    record::{assert_shows, assert_shows_in_order, events},
    server::{Server, novus},
};

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2").join(name)).unwrap()
}

fn shown() -> Value {
    serde_json::from_slice(&stored("shown.json")).unwrap()
}

fn assert_has_the_campaign(server: &Server) {
    let (gm, shown) = (&server.gm, shown());
    let [table, hero, ann] = ["table", "hero", "ann"].map(|key| shown[key].as_str().unwrap());
    assert_shows(&shown["opened"], &gm.table(table), "the table");
    assert_shows_in_order(shown["log"].as_array().unwrap(), events(&gm.table(table)), "the log");
    assert_shows(&shown["players_view"], &gm.with_key(ann).table(table), "the player's view");
    assert_shows(&shown["recap"], &gm.get("/api/v1/campaigns/first/recap").json(), "the journal");
    assert_eq!(gm.character(hero)["text"], shown["text"]);
    assert_eq!(gm.rule("rule", "rolls")["fate_bonus"], 4);
    for (page, words) in [("/", "src=\"/pictures/"), ("/", "Thursdays"), ("/npcs", "Maud"), ("/encounters", "belfry")] {
        assert!(gm.get(page).ok().text().contains(words), "{page} lacks {words}");
    }
    for (count, state) in shown["undone"].as_array().unwrap().iter().enumerate() {
        gm.command(table, "undo").ok();
        assert_shows(state, &gm.table(table), &format!("undo {count}"));
    }
}

#[test]
fn its_data_folder_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    fs::create_dir(data.path().join("packs")).unwrap();
    fs::write(data.path().join("novus.db"), stored("novus.db")).unwrap();
    fs::write(data.path().join("packs/my-book.toml"), stored("my-book.toml")).unwrap();
    assert_has_the_campaign(&Server::start_in(data, &["--lan"]));
}

#[test]
fn its_backup_is_restored_whole() {
    let server = Server::start(&["--lan"]);
    server.gm.send("POST", "/backup", &[], &stored("backup.novus")).unwrap().ok();
    assert_has_the_campaign(&server);
}

#[test]
fn its_saved_fight_opens_and_can_be_played_out() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.json");
    fs::write(&file, stored("fight.json")).unwrap();
    let play = |flags: &[&str]| -> Value {
        let output = novus(folder.path()).arg("play").arg(&file).args(["--json", "--seed", "1"]).args(flags).output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap()
    };
    assert_shows(&shown()["fight"], &play(&[]), "the fight");
    assert!(play(&["--auto"])["winner"].is_string());
}
