//! A club's database, as the release left it in the middle of an evening. `fixtures/format-1/README.md` describes it.

use serde_json::{Value, json};

use crate::{
    record::{assert_shows, assert_shows_in_order, events, fixture, read_fixture},
    server::{Client, Server},
};

const TABLES: [&str; 2] = ["den", "inn"];
/// No table has this many steps, so an undo that goes on for longer will never stop.
const MOST_UNDOS: usize = 200;

/// A server on a copy of the database, with what the release showed of it.
struct Club {
    server: Server,
    shown: Value,
}

fn copy_of_database() -> tempfile::TempDir {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("novus.db"), std::fs::read(fixture("club/novus.db")).unwrap()).unwrap();
    data
}

impl Club {
    fn open() -> Self {
        let server = Server::start_in(copy_of_database(), &["--lan"]);
        Self { server, shown: serde_json::from_str(&read_fixture("club/shown.json")).unwrap() }
    }

    fn recorded(&self, pointer: &str) -> &str {
        self.shown.pointer(pointer).unwrap().as_str().unwrap()
    }

    /// Someone who comes back with a key that the release gave out.
    fn visitor(&self, name: &str) -> Client {
        self.server.gm.with_key(self.recorded(&format!("/keys/{name}")))
    }

    fn table_id(&self, table: &str) -> &str {
        self.recorded(&format!("/tables/{table}/id"))
    }

    fn shown_list(&self, table: &str, key: &str) -> &[Value] {
        self.shown["tables"][table][key].as_array().unwrap()
    }

    fn xp(&self, hero: &str) -> Value {
        self.server.gm.character(self.recorded(&format!("/heroes/{hero}")))["sheet"]["xp"].clone()
    }

    /// Undoes until there is nothing left to undo, and gives each state on the way, as `viewer` sees it.
    fn undo_to_the_start(&self, table: &str, viewer: &Client) -> Vec<Value> {
        let id = self.table_id(table);
        let mut states = vec![viewer.table(id)];
        while self.server.gm.command(id, "undo").status == 200 {
            states.push(viewer.table(id));
            assert!(states.len() < MOST_UNDOS, "the {table} never comes to its start");
        }
        states
    }
}

fn fighter<'a>(table: &'a Value, name: &str) -> Option<&'a Value> {
    table["fighters"].as_array().unwrap().iter().find(|fighter| fighter["name"] == name)
}

/// Nothing tells of the hidden Orc, the chief's figures, or what the GM did in secret.
#[track_caller]
fn assert_keeps_secrets(players_view: &Value) {
    let text = players_view.to_string().replace("Orc Chief", "").replace("orc-chief", "");
    for secret in ["Orc", "\"orc\"", "Hex", "diseased", "idol"] {
        assert!(!text.contains(secret), "a player is told of {secret}: {players_view}");
    }
    if let Some(chief) = fighter(players_view, "Orc Chief") {
        assert!(chief["hits"].is_null() && chief["def"].is_null(), "{chief}");
    }
}

#[test]
fn the_database_uses_everything_that_the_release_stored() {
    let data = copy_of_database();
    let database = rusqlite::Connection::open(data.path().join("novus.db")).unwrap();
    let wanted = [
        "keys WHERE role = 'player' AND NOT revoked",
        "keys WHERE revoked",
        "characters WHERE owner IS NOT NULL",
        "revisions WHERE parent IS NOT NULL",
        "encounters, characters WHERE instr(text, characters.id || '.toml')",
        "encounters, characters WHERE instr(text, lower(characters.name) || '.toml')",
        "requests",
        "fights WHERE links ->> '$.fighters[0].character' IN (SELECT id FROM characters)",
        "fights WHERE links ->> '$.awards[0].xp' > 0",
        "fights, json_each(live, '$.data.controls') WHERE value ->> 'hidden'",
        "fights, json_each(live, '$.data.controls') WHERE value ->> 'withheld'",
        "fights WHERE live ->> '$.data.pending[0].task.advance' IS NOT NULL",
        "fights WHERE live ->> '$.data.pending[0].task.command.voice.player' IS NOT NULL",
        "steps WHERE step ->> '$.data.secret'",
        "steps WHERE step ->> '$.data.secrets' IS NOT NULL",
    ];
    for rows in wanted {
        let count: i64 = database.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap();
        assert!(count > 0, "there are no {rows}");
    }
}

#[test]
fn each_table_opens_with_the_same_figures_and_log() {
    let mut club = Club::open();
    for start in ["the first start", "a restart"] {
        for table in TABLES {
            let what = format!("the {table}, after {start}");
            let opened = club.server.gm.table(club.table_id(table));
            assert_shows(&club.shown["tables"][table]["opened"], &opened, &what);
            assert_shows_in_order(club.shown_list(table, "log"), events(&opened), &what);
        }
        club.server.restart();
    }
}

#[test]
fn each_key_opens_what_it_did() {
    let club = Club::open();
    let tam = format!("/api/v1/characters/{}", club.recorded("/heroes/tam"));
    let statuses = ["gm", "ann", "bob", "revoked"].map(|name| club.visitor(name).get(&tam).status);
    assert_eq!(statuses, [200, 200, 404, 401]);

    let joined = club.visitor("invitation").post("/api/v1/join", &json!({ "name": "Di" }));
    assert!(joined.json()["key"].is_string());
}

#[test]
fn a_player_sees_what_she_saw_and_no_more() {
    let club = Club::open();
    let now = club.visitor("ann").table(club.table_id("den"));
    assert_keeps_secrets(&now);

    // The release took "Orc Chief" for a mention of the hidden "Orc", so it kept back his lines and plans aimed at him.
    let mut released = club.shown["tables"]["den"]["players_view"].clone();
    for fighter in released["fighters"].as_array_mut().unwrap() {
        fighter.as_object_mut().unwrap().remove("plan");
    }
    assert_shows(&released, &now, "Ann's view");

    let released_log = club.shown_list("den", "players_log");
    let is_about_the_chief = |event: &&Value| event["text"].as_str().unwrap().contains("Orc Chief");
    assert_shows_in_order(released_log, events(&now), "Ann's log");
    assert_eq!(events(&now).iter().filter(|event| !is_about_the_chief(event)).count(), released_log.len());
}

#[test]
fn each_table_undoes_to_its_start_through_the_same_states() {
    let club = Club::open();
    for table in TABLES {
        let released = club.shown_list(table, "undone");
        let states = club.undo_to_the_start(table, &club.server.gm);
        assert_shows_in_order(released, &states, table);
        assert_shows(released.last().unwrap(), states.last().unwrap(), table);
    }
}

#[test]
fn undoing_gives_no_secret_away_and_takes_the_award_back() {
    let club = Club::open();
    assert_eq!([club.xp("tam"), club.xp("wren")], [30, 30]);
    for players_view in club.undo_to_the_start("den", &club.visitor("ann")) {
        assert_keeps_secrets(&players_view);
    }
    assert_eq!([club.xp("tam"), club.xp("wren")], [0, 0]);
}

#[test]
fn a_player_spends_her_boons_and_the_fight_is_played_to_its_end() {
    let mut club = Club::open();
    let den = club.table_id("den").to_owned();
    assert!(club.visitor("bob").command(&den, "bleeder").status >= 400);

    let ann = club.visitor("ann");
    let answer = json!({ "command": "bleeder", "prompt_id": ann.table(&den)["prompt_id"] });
    ann.post(&format!("/api/v1/tables/{den}/commands"), &answer).ok();
    let answered = club.server.gm.table(&den);
    assert!(fighter(&answered, "Orc Chief").unwrap()["conditions"].to_string().contains("bleeding"));

    // The old steps and the new ones now lie in one table.
    club.server.restart();
    assert_eq!(club.server.gm.table(&den)["fighters"], answered["fighters"]);
    assert_keeps_secrets(&club.visitor("ann").table(&den));

    club.server.gm.command(&den, "dice all rolled").ok();
    club.server.gm.command(&den, "auto all").ok();
    assert_eq!(club.server.gm.table(&den)["fighting"], false);
}

#[test]
fn a_player_finishes_the_roll_that_he_asked_for() {
    let club = Club::open();
    let (bob, inn) = (club.visitor("bob"), club.table_id("inn"));
    bob.command(inn, "2").ok();

    // The 9 that he had typed, this 2, and his +4.
    let table = bob.table(inn);
    let roll = events(&table).last().unwrap();
    assert_eq!((&roll["kind"], &roll["actor"]), (&json!("check"), &json!("Odo")));
    assert!(roll["working"].as_str().unwrap().starts_with("15 = "), "{roll}");
}

#[test]
fn a_request_that_the_release_applied_is_not_applied_again() {
    let club = Club::open();
    let (gm, inn) = (&club.server.gm, club.table_id("inn"));
    let again = json!({ "command": "damage odo 5", "request": "sent-once" });
    gm.post(&format!("/api/v1/tables/{inn}/commands"), &again).ok();
    assert_shows(&club.shown["tables"]["inn"]["opened"], &gm.table(inn), "the inn");
}

#[test]
fn the_stored_encounter_seats_the_stored_heroes() {
    let club = Club::open();
    let gm = &club.server.gm;
    let encounter = gm.get(&format!("/encounters/{}/export", club.recorded("/encounter"))).ok().text();
    let opened = gm.post("/api/v1/tables", &json!({ "encounter": encounter })).json();
    let table = opened["id"].as_str().unwrap();

    // Only the owner of a seated character may say how its dice are rolled.
    club.visitor("ann").command(table, "dice tam typed").ok();
    club.visitor("bob").command(table, "dice wren typed").ok();
    assert!(club.visitor("ann").command(table, "dice wren rolled").status >= 400);
}
