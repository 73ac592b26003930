use serde_json::json;

use crate::server::{RAGLIN, Server, novus};

const POMMEL: &str = "format = 1\n[moves.pommel]\nname = 'Pommel'\ncost = 2\nwith = ['melee']\nap = 3\n";

fn upload(server: &Server, text: &str) -> String {
    server.gm.submit("/packs", &[("do", "upload"), ("file", "House Rules.toml"), ("text", text)]).ok().text()
}

#[test]
fn a_character_outlives_a_pack_that_is_switched_off_or_gone() {
    let mut server = Server::start(&[]);
    upload(&server, POMMEL);
    let id = server.gm.store(RAGLIN);
    server.gm.build(&id, 1, "buy|move|pommel|heavy-blades").ok();
    server.gm.submit("/packs", &[("do", "off|house-rules"), ("confirmed", "1")]).ok();
    assert!(server.gm.get(&format!("/characters/{id}")).ok().text().contains("There is no Move `pommel`"));
    server.gm.build(&id, 2, "set|name|Rag").ok();
    server.gm.submit("/packs", &[("do", "on|house-rules"), ("confirmed", "1")]).ok();
    assert_eq!(server.gm.character(&id)["sheet"]["cp"]["spent"], 25);
    std::fs::remove_file(server.data.path().join("packs/house-rules.toml")).unwrap();
    server.restart();
    let stored = server.gm.character(&id);
    assert!(stored["text"].as_str().unwrap().contains("pommel") && server.gm.get("/").text().contains("Rag"));
    assert_eq!(stored["sheet"]["problems"][0]["rule"], "unknown-id");
}

#[test]
fn a_dearer_move_is_previewed_by_name_and_nothing_bought_is_removed() {
    let server = Server::start(&[]);
    let (gm, id) = (&server.gm, server.gm.store(RAGLIN));
    gm.store("format = 1\nname = 'Bystander'");
    // Cut goes from 5 CP to 15, which takes Raglin from 23 to 33 of his 30.
    let dearer = "format = 1\nmoves.cut.cost = 15";
    let preview = upload(&server, dearer);
    assert!(
        preview.contains("<dt>Raglin</dt>") && preview.contains("33 CP spent of 30") && !preview.contains("Bystander")
    );
    assert_eq!(gm.character(&id)["sheet"]["problems"], json!([]));
    gm.submit("/packs", &[("do", "upload"), ("file", "dear.toml"), ("text", dearer), ("confirmed", "1")]).ok();
    let stored = gm.character(&id);
    assert_eq!((&stored["text"], &stored["sheet"]["problems"][0]["rule"]), (&json!(RAGLIN), &json!("cp-budget")));
}

#[test]
fn renaming_an_entry_or_sharing_its_name_changes_no_character() {
    let server = Server::start(&[]);
    let id = server.gm.store(&RAGLIN.replace("\"cut\"", "\"Cut\""));
    let pack =
        "format = 1\nmoves.cut.name = 'Draw Cut'\nmoves.my-cut = { name = 'Cut', cost = 9, with = ['melee'], ap = 3 }";
    server.gm.submit("/packs", &[("do", "upload"), ("file", "names.toml"), ("text", pack), ("confirmed", "1")]).ok();
    let sheet = &server.gm.character(&id)["sheet"];
    assert_eq!((&sheet["cp"]["spent"], &sheet["problems"]), (&json!(23), &json!([])));
    assert!(sheet["purchases"].as_array().unwrap().iter().any(|it| it["id"] == "cut" && it["name"] == "Draw Cut"));
}

#[test]
fn a_stand_in_that_is_corrected_loses_its_mark_everywhere() {
    let server = Server::start(&[]);
    let confirm = |value| {
        server.gm.submit("/stand-ins", &[("do", "confirm|rolls.fate_bonus"), ("value.rolls.fate_bonus", value)])
    };
    assert_eq!(confirm("\"four\"").status, 400);
    assert!(!confirm("4").ok().text().contains("value.rolls.fate_bonus"));
    let printed = novus(server.data.path()).args(["rules", "rolls", "--json"]).output().unwrap().stdout;
    let rolls = &serde_json::from_slice::<serde_json::Value>(&printed).unwrap()["entries"][0];
    assert_eq!((&rolls["fate_bonus"], &rolls["origins"]["fate_bonus"]), (&json!(4), &json!("my-book")));
}

#[test]
fn a_formula_is_corrected_without_quotes() {
    let (server, path) = (Server::start(&[]), "character.starting_silver");
    server.gm.submit("/stand-ins", &[("do", &format!("confirm|{path}")), (&format!("value.{path}"), "20 + 2d10")]).ok();
    let pack = std::fs::read_to_string(server.data.path().join("packs/my-book.toml")).unwrap();
    assert!(pack.contains("starting_silver = \"20 + 2d10\""), "{pack}");
}

#[test]
fn the_pasted_samples_import_from_the_command_line_into_one_pack() {
    let data = tempfile::tempdir().unwrap();
    let pack = data.path().join("book.toml");
    for (file, entries) in [("spells", 3), ("moves", 3), ("creature", 1)] {
        let text = format!("{}/tests/fixtures/paste/{file}.txt", env!("CARGO_MANIFEST_DIR"));
        let output = novus(data.path())
            .args(["import", &text, "--json", "--school", "wizardry", "--out"])
            .arg(&pack)
            .output()
            .unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["entries"].as_array().unwrap().len(), entries, "{file}");
    }
    let attack = novus(data.path())
        .args(["attack", "bog-lurker", "zombie", "--seed", "1", "--pack"])
        .arg(&pack)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&attack.stdout).contains("Bog Lurker"));
}
