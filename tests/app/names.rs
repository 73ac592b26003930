//! A name is only ever text. It is never a key, a keyword or a permission.

use serde_json::{Value, json};

use crate::server::{Answer, Client, RAGLIN, Server};

/// Raglin's hits, and so those of every hero here.
const FULL_HITS: i64 = 63;

fn hero(name: &str) -> String {
    RAGLIN.replace("\"Raglin\"", &json!(name).to_string())
}

/// A table at which the GM's Raglin faces some foes, and which Ann and Bob have yet to join.
struct Club {
    server: Server,
    table: String,
    ann: Client,
    bob: Client,
}

impl Club {
    fn new(foes: &[&str], commands: &[&str]) -> Self {
        let server = Server::start(&["--lan"]);
        let (ann, _) = server.join("Ann");
        let (bob, _) = server.join("Bob");
        let raglin = server.gm.store(RAGLIN);
        let table = server.gm.open_table(&[&raglin], foes, commands);
        Self { server, table, ann, bob }
    }

    fn try_seat(&self, player: &Client, character: &str, side: &str) -> Answer {
        player.submit(&format!("/tables/{}", self.table), &[("do", &format!("seat|{character}")), ("side", side)])
    }

    /// Makes a character of that name and seats him. Gives his id.
    fn seat(&self, player: &Client, name: &str) -> String {
        let character = player.store(&hero(name));
        self.try_seat(player, &character, "").ok();
        character
    }

    /// One key of each fighter, in the order of their seats.
    fn column(&self, viewer: &Client, key: &str) -> Vec<Value> {
        viewer.table(&self.table)["fighters"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
    }
}

#[test]
fn a_change_on_the_sheet_reaches_only_its_own_fighter() {
    for name in ["Foes+", "Foes", "Bobs+", "Bob", "All", "Zombie", "Raglin and Zombie"] {
        let club = Club::new(&["zombie"], &[]);
        let bobs = [club.seat(&club.bob, "Bob"), club.seat(&club.bob, "Bob")];
        let own = club.seat(&club.ann, name);
        club.ann.build(&own, 1, "set|current.hits|-50").ok();
        club.ann.command(&club.table, "status").ok();
        assert_eq!(club.column(&club.server.gm, "hits"), [FULL_HITS, 40, FULL_HITS, FULL_HITS, -50], "{name}");
        for bob in bobs {
            assert_eq!(club.bob.character(&bob)["revision"], 1, "{name}");
        }
    }
}

#[test]
fn a_player_joins_the_party_whatever_side_he_sends() {
    let club = Club::new(&["zombie"], &[]);
    let character = club.ann.store(&hero("Wat"));
    club.try_seat(&club.ann, &character, "Foes as Zombie 2 hidden").ok();
    assert_eq!(club.column(&club.bob, "name"), ["Raglin", "Zombie", "Wat"]);
    assert_eq!(club.column(&club.bob, "side"), ["Party", "Foes", "Party"]);
}

#[test]
fn a_character_named_like_a_ready_made_file_does_not_replace_it() {
    let club = Club::new(&["zombie"], &[]);
    let first_fighter =
        || club.server.gm.table(&club.server.gm.open_table(&["fighter-5"], &["orc"], &[]))["fighters"][0].take();
    let before = first_fighter();
    club.ann.store(&hero("Fighter 5"));
    assert_eq!(first_fighter(), before);
}

#[test]
fn a_character_named_like_a_hidden_foe_learns_nothing_of_it() {
    let haunted = Club::new(&["zombie", "ogre"], &["hide ogre"]);
    let plain = Club::new(&["zombie"], &[]);
    for club in [&haunted, &plain] {
        club.seat(&club.ann, "Ogre");
        club.ann.command(&club.table, "check ogre con 2").ok();
    }
    assert_eq!(haunted.ann.table(&haunted.table), plain.ann.table(&plain.table));
    assert_eq!(haunted.column(&haunted.ann, "name"), ["Raglin", "Zombie", "Ogre"]);
}

#[test]
fn a_name_that_is_too_long_or_not_one_line_is_refused() {
    let club = Club::new(&["zombie"], &[]);
    let own = club.ann.store(&hero(&"Я".repeat(100)));
    for (name, reason) in [("x".repeat(900_000), "100 characters"), ("Wat\nZombie dies.".into(), "one line")] {
        let stored = club.ann.post("/api/v1/characters", &json!({ "text": hero(&name) }));
        let renaming = [("do", "set|name"), ("value", &name), ("revision", "1")];
        let renamed = club.ann.submit(&format!("/characters/{own}/build"), &renaming);
        for refused in [stored, renamed] {
            assert!(refused.status >= 400 && refused.text().contains(reason), "{}: {reason}", refused.status);
        }
    }
    assert_eq!(club.ann.character(&own)["revision"], 1);
}

#[test]
fn one_player_cannot_fill_the_table_or_the_store() {
    let club = Club::new(&["zombie"], &[]);
    let characters: Vec<String> = (0..50).map(|nth| club.ann.store(&hero(&format!("Clone {nth}")))).collect();
    let one_more = club.ann.post("/api/v1/characters", &json!({ "text": RAGLIN }));
    assert!(one_more.status == 422 && one_more.text().contains("50"), "{}", one_more.text());

    let seated = characters.iter().take(12).filter(|character| club.try_seat(&club.ann, character, "").status == 200);
    assert_eq!(seated.count(), 8);
    club.seat(&club.bob, "Bob");
}

#[test]
fn hiding_a_fighter_hides_nobody_whose_name_holds_his() {
    let club = Club::new(&["orc"], &["add orc as Orc Chief", "hide orc", "damage orc chief 3", "damage orc 4"]);
    let log = club.ann.command(&club.table, "log").text();
    assert!(log.contains("Orc Chief takes 3") && !log.contains("takes 4"), "{log}");
}

#[test]
fn a_player_is_answered_when_his_phone_capitalises_the_command() {
    let club = Club::new(&["zombie"], &["damage zombie 3"]);
    for (command, answer) in [("Help", "attack"), ("Status", "Zombie"), ("LOG ", "takes 3")] {
        let reply = club.ann.command(&club.table, command).json();
        assert!(reply["text"].as_str().unwrap().contains(answer), "{command}: {reply}");
    }
}

/// Stores an encounter of these members against an orc, and gives the path of its page.
fn store_encounter(gm: &Client, members: &[String]) -> String {
    let text = format!(
        "format = 1\nside = [{{ name = 'Party', members = {members:?} }}, {{ name = 'Foes', members = ['orc'] }}]"
    );
    let stored = gm.submit("/encounters", &[("do", "import"), ("text", &text)]).ok();
    stored.headers["location"].to_str().unwrap().to_owned()
}

#[test]
fn a_stored_encounter_keeps_its_hero_through_a_renaming_and_a_namesake() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let wounded = gm.store(&format!("{RAGLIN}\n[current]\nhits = 11\n"));
    let encounter = store_encounter(gm, &["raglin.toml".into()]);
    gm.submit(&format!("/characters/{wounded}/build"), &[("do", "set|name"), ("value", "Wat"), ("revision", "1")]).ok();
    gm.store(RAGLIN);

    let opened = gm.submit(&encounter, &[("do", "run")]).ok();
    let table = opened.headers["location"].to_str().unwrap().rsplit('/').next().unwrap();
    let seated = gm.table(table)["fighters"][0].take();
    assert_eq!((&seated["name"], &seated["hits"]), (&json!("Wat"), &json!(11)));
}

#[test]
fn exported_heroes_have_the_files_that_their_exported_encounter_names() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let names = ["Ярослава", "美咲", "Wat", "Wat", "!!!"];
    let heroes = names.map(|name| gm.store(&hero(name)));
    let encounter = store_encounter(gm, &heroes.clone().map(|id| format!("{id}.toml")));

    let folder = tempfile::tempdir().unwrap();
    for id in heroes {
        let download = gm.get(&format!("/characters/{id}/export")).ok();
        let disposition = download.headers["content-disposition"].to_str().unwrap();
        let file = disposition.split('"').nth(1).unwrap();
        std::fs::write(folder.path().join(file), &download.body).unwrap();
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), names.len());

    let exported = folder.path().join("encounter.toml");
    std::fs::write(&exported, gm.get(&format!("{encounter}/export")).ok().body).unwrap();
    let mut play = crate::server::novus(folder.path());
    let played = play.args(["play", "--json"]).arg(exported).stdin(std::process::Stdio::null()).output().unwrap();
    let fighters = serde_json::from_slice::<Value>(&played.stdout).unwrap()["fighters"].take();
    assert_eq!([0, 1].map(|seat| fighters[seat]["name"].clone()), ["Ярослава", "美咲"]);
}
