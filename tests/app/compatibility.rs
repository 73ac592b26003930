//! What was stored in a released format still opens whole. The files in `fixtures/format-1` are never changed.

use serde_json::{Value, json};

use crate::{
    record::fixture,
    server::{Server, novus},
};

/// Runs on copies, since opening a saved fight upgrades its file.
fn run(words: &[&str]) -> Value {
    let (data, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for file in ["character.toml", "encounter.toml", "pack.toml", "fight.json", "resume.txt"] {
        std::fs::copy(fixture(file), folder.path().join(file)).unwrap();
    }
    let output = novus(data.path())
        .current_dir(folder.path())
        .args(words)
        .args(["--json", "--pack", "pack.toml"])
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_character_a_pack_and_an_encounter_open() {
    let sheet = run(&["sheet", "character.toml"]);
    // The pack's 21, Con 14 and Str 10.
    assert_eq!((&sheet["level"], &sheet["hits"], &sheet["problems"]), (&json!(3), &json!(45), &json!([])));
    assert_eq!((&sheet["waived"][0]["rule"], &sheet["bases"]), (&json!("languages"), &json!(["attack"])));
    assert_eq!(
        Value::from_iter(sheet["spells"].as_array().unwrap().iter().map(|it| it["id"].clone())),
        json!(["arcane-bolt", "frost-needle"])
    );
    let names = Value::from_iter(
        run(&["play", "encounter.toml"])["fighters"].as_array().unwrap().iter().map(|it| it["name"].clone()),
    );
    assert_eq!(names, json!(["Maud", "Mud Imp 1", "Mud Imp 2", "Chief"]));
}

/// It was saved in the middle of an action, with a die exploding and a condition running.
fn assert_resumes(before: &Value, after: &Value) {
    assert_eq!(before["prompt"], "Maud rolls the re-roll of the exploding first die for the casting roll.");
    let fighter = |table: &Value, name: &str| {
        table["fighters"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
    };
    assert_eq!(fighter(before, "Chief")["conditions"], json!(["surprised (1 round)", "stunned (3 rounds)"]));
    // 10 + 2 + 2 and her +7 make 21, against DEF 15: 4 Base and 6 Scaled, from 20.
    assert_eq!((&fighter(before, "Mud Imp 1")["hits"], &fighter(after, "Mud Imp 1")["hits"]), (&json!(20), &json!(10)));
}

#[test]
fn a_saved_fight_resumes() {
    let saved: Value = serde_json::from_slice(&std::fs::read(fixture("fight.json")).unwrap()).unwrap();
    assert_eq!(saved["format"], 1);
    assert_resumes(&run(&["play", "fight.json"]), &run(&["play", "fight.json", "--script", "resume.txt"]));
}

#[test]
fn a_database_and_a_backup_open_whole() {
    let data = tempfile::tempdir().unwrap();
    std::fs::create_dir(data.path().join("packs")).unwrap();
    for (from, to) in [("novus.db", "novus.db"), ("pack.toml", "packs/pack.toml"), ("packs.toml", "packs.toml")] {
        std::fs::write(data.path().join(to), std::fs::read(fixture(from)).unwrap()).unwrap();
    }
    let (opened, restored) = (Server::start_in(data, &[]), Server::start(&[]));
    restored.gm.send("POST", "/backup", &[], &std::fs::read(fixture("backup.novus")).unwrap()).unwrap().ok();
    for gm in [&opened.gm, &restored.gm] {
        let first = |kind: &str| gm.get(&format!("/api/v1/{kind}")).json()[kind][0]["id"].as_str().unwrap().to_owned();
        let (id, table) = (first("characters"), first("tables"));
        assert_eq!(gm.character(&id)["sheet"]["hits"], 45);
        gm.build(&id, 2, "undo").ok();
        assert_eq!(gm.character(&id)["text"], std::fs::read_to_string(fixture("character.toml")).unwrap());
        assert!(gm.get("/encounters").text().contains("At the ford"));
        let before = gm.table(&table);
        gm.command(&table, "2").ok();
        assert_resumes(&before, &gm.table(&table));
    }
}
