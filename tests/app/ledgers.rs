//! A hero's ledger, as his sheet and the tables show it.

use serde_json::{Value, json};

use crate::server::{Client, RAGLIN, Server};

/// Raglin has 63 hits. Here he also has two potions and 10 sp.
pub fn raglin() -> String {
    let (before, rest) = RAGLIN.split_once("[equipment]\n").unwrap();
    let lines = rest.lines().filter(|line| !line.starts_with("gear") && !line.starts_with("coins"));
    let kit = "gear = [{ id = \"healing\", count = 2 }]\ncoins = { sp = 10 }";
    format!("{before}[equipment]\n{kit}\n{}\n", lines.collect::<Vec<_>>().join("\n"))
}

impl Client {
    /// The first of the campaigns that he can see.
    pub fn live_table(&self) -> String {
        self.get("/api/v1/campaigns").json()["campaigns"][0]["table"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn seat(&self, table: &str, character: &str) {
        self.post(&format!("/api/v1/tables/{table}/seats"), &json!({ "character": character })).ok();
    }

    #[track_caller]
    pub fn commands(&self, table: &str, commands: &[&str]) {
        for command in commands {
            let answer = self.command(table, command);
            assert_eq!(answer.status, 200, "{command}: {}", answer.text());
        }
    }

    #[track_caller]
    pub fn fighter(&self, table: &str, name: &str) -> Value {
        let view = self.table(table);
        view["fighters"].as_array().unwrap().iter().find(|it| it["name"] == name).cloned().unwrap_or_default()
    }

    /// A stored character's file.
    pub fn ledger(&self, id: &str) -> toml::Value {
        toml::from_str(self.character(id)["text"].as_str().unwrap()).unwrap()
    }

    /// A whole number in it, by its dotted path.
    pub fn figure(&self, id: &str, path: &str) -> Option<i64> {
        path.split('.').try_fold(&self.ledger(id), |value, key| value.get(key))?.as_integer()
    }

    /// How many he has of some gear that is listed with its count.
    pub fn carried(&self, id: &str, gear: &str) -> i64 {
        let ledger = self.ledger(id);
        let lines = ledger["equipment"]["gear"].as_array().unwrap().iter();
        lines.filter(|line| line.get("id") == Some(&gear.into())).map(|line| line["count"].as_integer().unwrap()).sum()
    }

    /// Presses a button of a sheet that is up to date.
    #[track_caller]
    pub fn edit(&self, id: &str, order: &str) {
        self.build(id, self.character(id)["revision"].as_i64().unwrap(), order).ok();
    }

    pub fn log(&self, table: &str) -> String {
        self.command(table, "log 1000").json()["text"].as_str().unwrap().into()
    }
}

/// Raglin at the live table.
fn seated() -> (Server, String, String) {
    let server = Server::start(&[]);
    let (raglin, table) = (server.gm.store(&raglin()), server.gm.live_table());
    server.gm.seat(&table, &raglin);
    (server, raglin, table)
}

#[test]
fn a_potion_is_drunk_once_and_an_undo_brings_it_back() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["damage raglin 40", "raglin: use healing", "raglin: use healing"]);
    assert_eq!(gm.carried(&raglin, "healing"), 0);
    let elsewhere = gm.open_table(&[&raglin], &["orc"], &[]);
    assert_eq!(gm.command(&elsewhere, "raglin: use healing").status, 422);
    gm.commands(&table, &["undo 2"]);
    assert_eq!((gm.carried(&raglin, "healing"), gm.figure(&raglin, "current.hits")), (2, Some(23)));
    gm.commands(&elsewhere, &["raglin: use healing"]);
}

#[test]
fn an_arrow_that_is_shot_is_gone_from_the_sheet_at_once() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let archer = gm.store(include_str!("../../samples/archer-1.toml"));
    gm.edit(&archer, "add|gear|arrows");
    let before = gm.carried(&archer, "arrows");
    let table = gm.open_table(
        &[&archer],
        &["zombie"],
        &["hits zombie 1000", "mod zombie by -60 attack", "auto all", "pace turns"],
    );
    gm.commands(&table, &["go", "next", "next", "next", "next", "next", "next"]);
    let shots =
        gm.log(&table).lines().filter(|line| line.starts_with("Ilweth Sarn") && line.contains("with Long Bow")).count();
    assert!(shots > 0 && gm.table(&table)["fighting"] == true, "{}", gm.log(&table));
    assert_eq!(gm.carried(&archer, "arrows"), before - shots as i64);
}

#[test]
fn a_poison_follows_him_to_another_table_and_through_an_export_with_its_time_left() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["condition raglin poisoned for 3 hours", "pass 1 hour"]);
    let copy = gm.store(&gm.get(&format!("/characters/{raglin}/export")).text());
    assert!(gm.get(&format!("/characters/{copy}")).text().contains("poisoned, 2 hours left"));
    let elsewhere = gm.open_table(&[&copy], &["orc"], &["pass 119 minutes"]);
    assert!(gm.fighter(&elsewhere, "Raglin")["conditions"].to_string().contains("poisoned"));
    gm.commands(&elsewhere, &["pass 1 minute"]);
    assert!(!gm.character(&copy)["text"].as_str().unwrap().contains("poisoned"));
}

#[test]
fn wounds_at_two_tables_add_up_and_an_undo_takes_back_only_its_own() {
    let (server, raglin, _) = seated();
    let gm = &server.gm;
    let [one, other] = [(); 2].map(|()| gm.open_table(&[&raglin], &["orc"], &["go"]));
    gm.commands(&one, &["damage raglin 20"]);
    gm.commands(&other, &["damage raglin 1"]);
    let hits =
        || (gm.figure(&raglin, "current.hits"), [&one, &other].map(|it| gm.fighter(it, "Raglin")["hits"].take()));
    assert_eq!(hits(), (Some(42), [json!(42), json!(42)]));
    gm.commands(&one, &["undo"]);
    assert_eq!(hits(), (Some(62), [json!(62), json!(62)]));
}

#[test]
fn wounds_at_the_same_moment_at_four_tables_are_all_counted() {
    let (server, raglin, _) = seated();
    let gm = &server.gm;
    std::thread::scope(|scope| {
        for table in [(); 4].map(|()| gm.open_table(&[&raglin], &["orc"], &[])) {
            scope.spawn(move || gm.commands(&table, &["damage raglin 1"; 10]));
        }
    });
    assert_eq!(gm.figure(&raglin, "current.hits"), Some(63 - 40));
}

#[test]
fn an_edit_during_a_fight_is_a_step_that_the_gm_sees_and_can_undo() {
    let (mut server, raglin, table) = seated();
    server.gm.commands(&table, &["add orc", "go", "damage raglin 30"]);
    server.gm.edit(&raglin, "set|current.hits|60");
    // The table had yet to hear of it.
    server.restart();
    let gm = &server.gm;
    assert_eq!(gm.fighter(&table, "Raglin")["hits"], 60);
    assert_eq!(gm.log(&table).matches("hits from 33 to 60").count(), 1);
    gm.commands(&table, &["undo"]);
    assert_eq!((gm.figure(&raglin, "current.hits"), &gm.fighter(&table, "Raglin")["hits"]), (Some(33), &json!(33)));
}

#[test]
fn an_edit_is_taken_back_only_once_wherever_that_is_asked_for() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["damage raglin 30"]);
    let other = gm.open_table(&[&raglin], &["orc"], &[]);
    gm.edit(&raglin, "set|notes|First");
    gm.edit(&raglin, "set|current.hits|43");
    assert!([&table, &other].iter().all(|it| gm.log(it).contains("hits from 33 to 43")));
    let hits = || gm.figure(&raglin, "current.hits");

    gm.commands(&table, &["undo"]);
    gm.commands(&other, &["undo"]);
    assert_eq!((hits(), &gm.fighter(&other, "Raglin")["hits"]), (Some(33), &json!(33)));
    gm.commands(&other, &["redo"]);
    assert_eq!(hits(), Some(43));
    gm.commands(&other, &["undo"]);
    // The sheet's own Undo goes on to the edit before.
    gm.edit(&raglin, "undo");
    assert_eq!((hits(), gm.ledger(&raglin).get("notes") == Some(&"First".into())), (Some(33), false));
}

#[test]
fn no_undo_gives_back_the_price_of_what_has_gone_elsewhere() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    let other = gm.open_table(&[&raglin], &["orc"], &["give 10 sp from raglin to stash"]);
    gm.commands(&table, &["give 4 sp from stash to raglin"]);
    let refusal = gm.command(&other, "undo");
    assert!(refusal.status == 422 && refusal.text().contains("needs 4 sp, which the stash no longer has"));
    assert!(gm.figure(&raglin, "equipment.coins.sp") == Some(4) && gm.log(&other).contains("10 sp"));
    gm.commands(&table, &["undo"]);
    gm.commands(&other, &["undo"]);
    assert_eq!(gm.figure(&raglin, "equipment.coins.sp"), Some(10));

    // He had one dagger already.
    gm.edit(&raglin, "purchase|weapons|dagger");
    gm.commands(&table, &["give 2 dagger from raglin to stash"]);
    let revision = gm.character(&raglin)["revision"].as_i64().unwrap();
    let refusal = gm.build(&raglin, revision, "undo").text();
    assert!(refusal.contains("no longer has Dagger"), "{refusal}");
}

#[test]
fn several_pieces_of_armor_never_become_one() {
    let (server, _, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["give 3 pot-helm to stash"]);
    assert_eq!(gm.command(&table, "give 3 pot-helm from stash to raglin").status, 422);
    assert!(gm.get(&format!("/tables/{table}")).text().contains("Pot Helm ×3"));
}

#[test]
fn nobody_rests_on_his_sheet_in_the_middle_of_a_fight() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["damage raglin 30", "add orc", "go"]);
    let rest = [("do", "rest"), ("time", "8 hours"), ("activity", "sleeping")];
    assert_eq!(gm.submit(&format!("/characters/{raglin}"), &rest).status, 422);
}

#[test]
fn new_armor_reaches_the_table_by_the_next_initiative() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["add orc", "go"]);
    let armored = gm.fighter(&table, "Raglin")["ar"].take();
    let revision = gm.character(&raglin)["revision"].take();
    let mut ledger = gm.ledger(&raglin);
    ledger["equipment"]["armor"] = toml::Value::Array(Vec::new());
    let stripped = json!({ "text": toml::to_string(&ledger).unwrap(), "revision": revision }).to_string();
    gm.send("PUT", &format!("/api/v1/characters/{raglin}"), &[], stripped.as_bytes()).unwrap().ok();
    gm.commands(&table, &["end", "go"]);
    assert!(armored.as_i64() > Some(0));
    assert_eq!(gm.fighter(&table, "Raglin")["ar"], 0);
}

#[test]
fn the_builders_undo_looks_past_what_the_table_has_done() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.edit(&raglin, "set|notes|First");
    gm.commands(&table, &["damage raglin 3"]);
    gm.edit(&raglin, "buy|skill|axes");
    // So many revisions from play that the first of them are forgotten.
    gm.commands(&table, &["damage raglin 1", "heal raglin 1"].repeat(30));
    gm.commands(&table, &["damage raglin 4"]);
    for undone in ["axes = 1", "First"] {
        assert!(gm.character(&raglin)["text"].as_str().unwrap().contains(undone));
        gm.edit(&raglin, "undo");
        assert!(!gm.character(&raglin)["text"].as_str().unwrap().contains(undone));
        assert_eq!(gm.figure(&raglin, "current.hits"), Some(56));
    }
}

#[test]
fn one_who_is_removed_and_seated_again_is_himself() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["add orc", "go", "damage raglin 20", "remove raglin"]);
    gm.seat(&table, &raglin);
    assert_eq!(gm.fighter(&table, "Raglin")["hits"], 43);
}

#[test]
fn hits_that_the_gm_puts_over_the_maximum_stay_at_the_table() {
    let (mut server, raglin, table) = seated();
    server.gm.commands(&table, &["hits raglin 100", "damage raglin 7"]);
    server.restart();
    assert_eq!(
        (server.gm.fighter(&table, "Raglin")["hits"].take(), server.gm.figure(&raglin, "current.hits")),
        (json!(93), None)
    );
}

#[test]
fn short_rests_on_the_sheet_add_up_as_at_the_table() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["damage raglin 30"]);
    let double = gm.store(gm.character(&raglin)["text"].as_str().unwrap());
    for _ in 0..2 {
        gm.submit(&format!("/characters/{double}"), &[("do", "rest"), ("time", "4 hours"), ("activity", "resting")])
            .ok();
    }
    gm.commands(&table, &["pass 8 hours resting"]);
    assert!(gm.figure(&raglin, "current.hits") > Some(33));
    assert_eq!(gm.figure(&double, "current.hits"), gm.figure(&raglin, "current.hits"));
}

#[test]
fn xp_go_only_to_the_party_and_never_below_nothing() {
    let (server, raglin, table) = seated();
    let gm = &server.gm;
    gm.commands(&table, &["add orc", "xp all 30", "xp raglin 170"]);
    assert_eq!(gm.figure(&raglin, "xp"), Some(200));
    assert_eq!(["xp orc 5", "xp raglin -500"].map(|command| gm.command(&table, command).status), [422, 422]);
    for page in ["/".to_owned(), format!("/characters/{raglin}"), format!("/tables/{table}")] {
        assert!(gm.get(&page).text().contains("the XP for"), "{page}");
    }
    gm.commands(&table, &["undo"]);
    assert_eq!(gm.figure(&raglin, "xp"), Some(30));
}

#[test]
fn a_player_gives_only_what_is_her_own() {
    let server = Server::start(&["--lan"]);
    let ((ann, _), (bob, _), table) = (server.join("Ann"), server.join("Bob"), server.gm.live_table());
    let (own, other) = (ann.store(&raglin()), bob.store(&raglin().replace("Raglin", "Berta")));
    ann.seat(&table, &own);
    bob.seat(&table, &other);
    ann.commands(&table, &["give 4 sp to berta", "give healing to berta", "give 1 sp to stash"]);
    for command in
        ["give 6 sp to berta", "give 1 sp from berta to raglin", "give 5 gp to raglin", "xp raglin 5", "clear"]
    {
        assert_eq!(ann.command(&table, command).status, 422, "{command}");
    }
    bob.commands(&table, &["give 1 sp from stash to berta"]);
    let holdings =
        [&own, &other].map(|id| (server.gm.figure(id, "equipment.coins.sp"), server.gm.carried(id, "healing")));
    assert_eq!(holdings, [(Some(5), 1), (Some(15), 3)]);
}

#[test]
fn the_gm_is_told_what_a_player_adds_for_free_and_not_what_she_buys() {
    let server = Server::start(&["--lan"]);
    let (gm, (ann, _)) = (&server.gm, server.join("Ann"));
    let raglin = ann.store(&raglin());
    ann.edit(&raglin, "purchase|weapons|dagger");
    assert!(!gm.get("/").text().contains("Edited by hand"));
    ann.edit(&raglin, "add|gear|healing");
    assert!(gm.get("/").text().contains("Adds Healing.") && !ann.get("/").text().contains("Edited by hand"));
    gm.submit("/", &[("do", &gm.get("/").button("Seen"))]).ok();
    assert!(!gm.get("/").text().contains("Edited by hand"));
}

#[test]
fn killing_the_server_at_30_random_moments_keeps_supplies_loot_and_xp_in_step_with_the_log() {
    use rand::{RngExt, SeedableRng};

    const ROUND: [&str; 6] = [
        "give 1 healing to raglin",
        "hits raglin 20",
        "raglin: use healing",
        "give 2 gp to stash",
        "give 1 gp from stash to raglin",
        "xp raglin 3",
    ];
    let (mut server, raglin, table) = seated();
    let mut moments = rand::rngs::StdRng::seed_from_u64(30);
    let mut acknowledged = 0;
    for _ in 0..30 {
        let (gm, moment) = (server.gm.clone(), std::time::Duration::from_micros(moments.random_range(0..80_000)));
        gm.table(&table);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(moment);
                server.kill();
            });
            loop {
                // One that got no answer is sent again, with the same id.
                let body = json!({ "command": ROUND[acknowledged % ROUND.len()], "request": acknowledged.to_string() });
                let path = format!("/api/v1/tables/{table}/commands");
                let Some(answer) = gm.send("POST", &path, &[], body.to_string().as_bytes()) else { break };
                answer.ok();
                acknowledged += 1;
            }
        });
        server.restart();
        let (gm, log) = (&server.gm, server.gm.log(&table));
        let logged = |words: &str| log.matches(words).count() as i64;
        assert_eq!(gm.carried(&raglin, "healing"), 2 + logged("is given Healing") - logged("uses Healing"), "{log}");
        assert_eq!(gm.figure(&raglin, "equipment.coins.gp").unwrap_or(0), logged("takes 1 gp"));
        assert_eq!(gm.figure(&raglin, "xp").unwrap_or(0), 3 * logged("3 XP"));
        let in_stash = 2 * logged("finds 2 gp") - logged("takes 1 gp");
        assert!(
            in_stash == 0
                || gm.get(&format!("/tables/{table}")).text().contains(&format!("<small>{in_stash} gp</small>"))
        );
        assert!((acknowledged / 6..=(acknowledged + 1) / 6).contains(&(logged("3 XP") as usize)));
    }
    assert!(acknowledged > ROUND.len());
}
