use serde_json::json;

use crate::{
    own_book::{DAGNA, save},
    server::{RAGLIN, Server, novus},
};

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
    let sheet = server.gm.get(&format!("/characters/{id}")).ok().text();
    assert!(sheet.contains("The Move Pommel is in the pack house-rules, which is switched off"), "{sheet}");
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
fn a_changed_move_and_a_lost_talent_are_previewed_with_old_and_new_figures() {
    let server = Server::start(&[]);
    server.gm.store(DAGNA);
    // She has 5 ranks, +3 for Str, +3 for Combat Training and +1 for Weapon Focus. Cut's own +1 becomes +4.
    let cut = save(&server, "move.cut", &[("moves.cut.ab", "4")]).question();
    assert!(cut.contains("Dagna Orrum Cut AB: 13 → 16"), "{cut}");
    let dwarf = save(&server, "race.dwarf", &[("races.dwarf.talents", "stonecunning")]).question();
    assert!(dwarf.contains("Dagna Orrum Loses Darkvision"), "{dwarf}");
    assert_eq!(server.gm.rule("move", "cut")["ab"], 1);
}

#[test]
fn a_figure_that_a_later_pack_overrides_is_not_saved_without_a_word() {
    let server = Server::start(&[]);
    save(&server, "move.jab", &[("moves.jab.def", "3")]).ok();
    upload(&server, "format = 1\nname = 'House Rules'\nmoves.jab.ab = 7");
    let asked = save(&server, "move.jab", &[("moves.jab.ab", "2")]).question();
    assert!(asked.contains("The pack House Rules comes later and wins") && asked.contains("AB"), "{asked}");
    save(&server, "move.jab", &[("moves.jab.ab", "2"), ("pack", "house-rules")]).ok();
    assert_eq!(server.gm.rule("move", "jab")["ab"], 2);
}

#[test]
fn saving_to_a_pack_that_is_off_is_asked_about_first() {
    let server = Server::start(&[]);
    save(&server, "move.jab", &[("moves.jab.ab", "5")]).ok();
    server.gm.submit("/packs", &[("do", "off|my-book")]).ok();
    let brute = [("creatures._.name", "Brute"), ("confirmed", "1")];
    let paste = server.gm.submit("/import", &[("do", "save"), ("text", include_str!("../fixtures/paste/moves.txt"))]);
    for answer in [save(&server, "creature?from=orc", &brute[..1]), paste] {
        assert!(answer.question().contains("The pack my-book is switched off"));
    }
    assert_ne!(server.gm.rule("move", "jab")["ab"], 5);
    save(&server, "creature?from=orc", &brute).ok();
    assert_eq!(server.gm.rule("creature", "brute")["hits"], 65);
    assert_eq!(server.gm.rule("move", "jab")["ab"], 5);
}

#[test]
fn a_scene_is_warned_for_and_marked_and_played_without_whoever_is_deleted() {
    let server = Server::start(&[]);
    let (gm, raglin, dagna) = (&server.gm, server.gm.store(RAGLIN), server.gm.store(DAGNA));
    let scene = gm.scene(&format!(
        "format = 1\nname = 'The ford'\nside = [\n{{ name = 'Party', members = ['{raglin}.toml', '{dagna}.toml'] }},\n\
         {{ name = 'Foes', members = ['ogre', 'orc'] }}]"
    ));
    let deletions = [("/entries/creature.ogre", "delete".to_owned()), ("/", format!("delete|{dagna}"))];
    for (page, action) in &deletions {
        assert!(gm.submit(page, &[("do", action)]).question().contains("The ford"));
        gm.submit(page, &[("do", action), ("confirmed", "1")]).ok();
    }
    assert!(gm.get("/encounters").text().contains("2 members missing"));
    let workshop = gm.get(&format!("/encounters/{scene}")).ok().text();
    assert_eq!(workshop.matches("The scene is played without.").count(), 2);
    assert!(workshop.contains("id=\"estimate\""), "the fight can still be judged");

    let opened = gm.submit(&format!("/encounters/{scene}"), &[("do", "run")]).ok();
    let table = gm.get(opened.headers["location"].to_str().unwrap()).ok().words_between("<main", "</main>");
    assert!(table.contains("Raglin") && table.contains("Orc"), "{table}");
    assert!(!table.contains("Dagna") && !table.contains("Ogre"), "{table}");
}

#[test]
fn a_pack_can_have_a_cyrillic_name_be_renamed_and_be_deleted_without_loss() {
    let server = Server::start(&[]);
    let (gm, folder) = (&server.gm, server.data.path().join("packs"));
    assert!(
        gm.submit("/packs", &[("do", "new"), ("name", "Наши правила")]).ok().text().contains("<b>Наши правила</b>")
    );
    save(&server, "move.jab", &[("moves.jab.ab", "5"), ("pack", "наши-правила")]).ok();
    gm.submit("/packs", &[("do", "rename|наши-правила"), ("name", "Дом")]).ok();
    assert_eq!(gm.rule("move", "jab")["origins"]["ab"], "Дом");

    let undo = gm.submit("/packs", &[("do", "delete|наши-правила")]).ok().button("Undo");
    assert_ne!(gm.rule("move", "jab")["ab"], 5);
    let binned = folder.join("deleted").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(std::fs::read_to_string(binned).unwrap().contains("ab = 5"));
    gm.submit("/packs", &[("do", &undo)]).ok();
    assert_eq!(gm.rule("move", "jab")["ab"], 5);
}

#[test]
fn no_packs_file_is_named_as_a_device_of_windows() {
    let server = Server::start(&[]);
    for (title, file) in [("Con", "con-pack.toml"), ("COM1", "com1-pack.toml"), ("Conan", "conan.toml")] {
        server.gm.submit("/packs", &[("do", "new"), ("name", title)]).ok();
        assert!(server.data.path().join("packs").join(file).exists(), "{title}");
    }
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
