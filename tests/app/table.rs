use std::{collections::HashSet, time::Duration};

use serde_json::{Value, json};

use crate::server::{Answer, Client, RAGLIN, Server};

/// Ann plays Raglin and Bob plays Berta, his double. Initiative: Raglin 20, the zombie 15, Berta 10.
struct Game {
    server: Server,
    table: String,
    ann: Client,
    bob: Client,
    raglin: String,
}

impl Game {
    fn new(foes: &[&str], first: &[&str]) -> Self {
        let server = Server::start(&["--lan"]);
        let ((ann, _), (bob, _)) = (server.join("Ann"), server.join("Bob"));
        let (raglin, berta) = (ann.store(RAGLIN), bob.store(&RAGLIN.replace("Raglin", "Berta")));
        let start = ["dice all typed", "go", "9 9", "4 4", "7 8", "dice foes rolled"];
        let table = server.gm.open_table(&[&raglin, &berta], foes, &[first, &start].concat());
        Self { server, table, ann, bob, raglin }
    }

    #[track_caller]
    fn gm(&self, commands: &[&str]) {
        commands.iter().for_each(|command| drop(self.server.gm.command(&self.table, command).ok()));
    }

    fn send(&self, client: &Client, body: &Value) -> Answer {
        client.post(&format!("/api/v1/tables/{}/commands", self.table), body)
    }

    fn hits(&self, client: &Client, name: &str) -> Value {
        client.table(&self.table)["fighters"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["hits"]
            .clone()
    }

    /// Everything about the table that a player can fetch.
    fn all_that_is_shown(&self, player: &Client) -> String {
        let paths = [
            format!("/tables/{}", self.table),
            format!("/api/v1/tables/{}", self.table),
            "/tables".into(),
            "/api/v1/tables".into(),
        ];
        let told = [
            "status",
            "log 500",
            "actions",
            "attack ogre",
            "attack ogr",
            "ogre: wait",
            "look ogre",
            "dice ogre typed",
            "dice foes typed",
        ];
        let told = told.iter().map(|it| player.command(&self.table, it).text().replace("`ogre", ""));
        paths.iter().map(|path| player.get(path).text()).chain(told).collect::<String>().replace(&self.table, "")
    }
}

#[test]
fn a_hidden_foes_turn_between_two_heroes_shows_in_nothing_that_players_get() {
    let (haunted, plain) = (Game::new(&["zombie", "ogre"], &["hide ogre"]), Game::new(&["zombie"], &[]));
    let order = haunted.server.gm.table(&haunted.table)["fighters"].clone();
    assert_eq!(
        (&order[0]["name"], &order[3]["name"]),
        (&json!("Raglin"), &json!("Berta")),
        "the ogre acts between them"
    );
    let mut stream = haunted.ann.listen(&format!("/api/v1/tables/{}/events", haunted.table));
    let mut last = stream.next().unwrap();
    for command in ["attack zombie", "wait", "attack zombie", "no", "2 3", "2 3"] {
        haunted.gm(&["damage ogre 1", "secret check zombie perception"]);
        for game in [&haunted, &plain] {
            game.gm(&[command]);
        }
        for (one, other) in [(&haunted.ann, &plain.ann), (&haunted.bob, &plain.bob)] {
            assert_eq!(one.table(&haunted.table), other.table(&plain.table), "after {command}");
            assert!(!haunted.all_that_is_shown(one).to_lowercase().contains("ogre"));
        }
        // The two unseen commands send nothing, so the next message is the seen one's.
        let next = stream.next().unwrap();
        assert!(next != last && serde_json::from_str::<Value>(&next).unwrap() == plain.ann.table(&plain.table));
        last = next;
    }
    assert_eq!(haunted.ann.table(&haunted.table)["rounds"], 2);
}

#[test]
fn the_victim_of_a_hidden_foe_learns_only_that_he_is_hurt() {
    let game = Game::new(&["zombie", "ogre"], &["hide ogre", "ask party fate never"]);
    game.gm(&[
        "mod ogre by 60 attack",
        "ogre: attack berta",
        "ask berta cancel ask",
        "wait",
        "wait",
        "wait",
        "hits berta 63",
        "show ogre",
        "hide ogre",
    ]);
    let shown = game.all_that_is_shown(&game.bob);
    assert!(
        shown.contains("Berta takes") && !shown.to_lowercase().contains("ogre") && !shown.contains("Club"),
        "{shown}"
    );
}

#[test]
fn of_a_withheld_foe_players_see_only_their_total_the_hit_and_the_damage() {
    let game = Game::new(&["zombie"], &["withhold zombie", "ask zombie cancel never"]);
    assert!(!game.bob.get(&format!("/tables/{}", game.table)).text().contains(" dmg<"));
    assert!(game.server.gm.get(&format!("/tables/{}", game.table)).text().contains(" dmg<"));
    game.gm(&["wait", "wait", "attack zombie", "4 7"]);
    let table = game.ann.table(&game.table);
    let lines: Vec<_> = table["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["text"].as_str().unwrap(), it["working"].as_str().unwrap()))
        .collect();
    assert!(
        lines.contains(&"Raglin hits Zombie with Broadsword. total 23".into())
            && lines.contains(&"Zombie takes 17. ".into()),
        "{lines:?}"
    );
    assert!(game.hits(&game.ann, "Zombie").is_null() && !lines.concat().contains("DEF 16"));
    assert_eq!(
        game.ann.post("/api/v1/odds/attack", &json!({ "attacker": game.raglin, "target": "zombie" })).status,
        400
    );
    assert!(!game.ann.get("/api/v1/rules?query=zombie").text().contains("\"hits\""));
}

#[test]
fn a_repeated_request_applies_once_and_independent_changes_both_apply() {
    let mut game = Game::new(&["zombie"], &[]);
    game.gm(&["hits raglin 40"]);
    let (heal, prompt) =
        (json!({ "command": "heal raglin 3", "request": "h" }), game.bob.table(&game.table)["prompt_id"].clone());
    std::thread::scope(|scope| {
        for body in [&heal, &heal, &json!({ "command": "damage raglin 7", "request": "d" })].map(Value::clone) {
            let game = &game;
            scope.spawn(move || game.send(&game.server.gm, &body).ok());
        }
    });
    assert_eq!([&game.server.gm, &game.ann, &game.bob].map(|it| game.hits(it, "Raglin")), [36, 36, 36]);
    // None of that has overtaken the question that Bob was asked.
    game.send(&game.bob, &json!({ "command": "wait", "prompt_id": prompt })).ok();
    game.server.restart();
    game.send(&game.server.gm, &heal).ok();
    assert_eq!(game.hits(&game.server.gm, "Raglin"), 36);
}

#[test]
fn the_first_answer_stands_and_an_old_dodge_is_refused_with_a_reason() {
    let game = Game::new(&["zombie"], &["mod zombie by -60 attack", "ask zombie boons never"]);
    let round = ["attack zombie", "attack berta", "wait"];
    game.gm(&round);
    let asked = game.bob.table(&game.table);
    assert_eq!(asked["prompt"], "Zombie attacks Berta. Cancel into a defence?");
    let dodge = json!({ "command": "dodge", "prompt_id": asked["prompt_id"] });
    assert_eq!(game.ann.command(&game.table, "dodge").status, 422);
    game.send(&game.server.gm, &json!({ "command": "block", "prompt_id": asked["prompt_id"] })).ok();
    assert_eq!(game.send(&game.bob, &dodge).status, 409);
    game.gm(&["5 5"]);
    game.gm(&round);
    let again = game.bob.table(&game.table);
    assert_eq!((&again["prompt"], &again["rounds"]), (&asked["prompt"], &json!(2)));
    let refused = game.send(&game.bob, &dodge);
    assert!(refused.status == 409 && refused.text().contains("has passed"));
    assert_eq!(game.bob.table(&game.table), again);
}

#[test]
fn a_fight_ended_twice_writes_its_results_once_and_an_edit_survives() {
    let game = Game::new(&["zombie"], &[]);
    game.gm(&["damage raglin 13", "fate raglin 1"]);
    game.ann.build(&game.raglin, 1, "set|notes|Owes Berta a drink").ok();
    game.gm(&["end party"]);
    assert_eq!(game.server.gm.command(&game.table, "end party").status, 422);
    game.ann.build(&game.raglin, 2, "buy|skill|axes").ok();
    let award = || game.server.gm.submit(&format!("/tables/{}", game.table), &[("do", "award"), ("xp", "15")]).status;
    assert_eq!([award(), award()], [200, 422]);
    let stored = game.ann.character(&game.raglin);
    let text = stored["text"].as_str().unwrap();
    for line in ["hits = 50", "fate_points = 1", "xp = 15", "Owes Berta a drink", "axes = 1"] {
        assert_eq!(text.matches(line).count(), 1, "{line} in {text}");
    }
    // His file, the wound, the Fate Point, his two edits and the award.
    assert_eq!(stored["revision"], 6);
}

#[test]
fn undoing_an_award_takes_the_xp_back() {
    let game = Game::new(&["zombie"], &[]);
    let award = |xp| game.server.gm.submit(&format!("/tables/{}", game.table), &[("do", "award"), ("xp", xp)]).ok();
    game.gm(&["end party"]);
    award("50");
    game.gm(&["undo"]);
    award("5");
    assert!(game.ann.character(&game.raglin)["text"].as_str().unwrap().contains("xp = 5\n"));
}

#[test]
fn between_fights_a_change_on_the_sheet_comes_to_the_table() {
    let game = Game::new(&["zombie"], &[]);
    game.gm(&["hits raglin 30", "end party"]);
    game.ann.build(&game.raglin, 2, "set|current.hits|60").ok();
    game.gm(&["damage raglin 1"]);
    assert_eq!(game.hits(&game.ann, "Raglin"), 59);
    assert!(game.ann.character(&game.raglin)["text"].as_str().unwrap().contains("hits = 59"));
}

#[test]
fn what_a_secret_roll_leaves_on_a_hero_is_not_named_to_players() {
    let game = Game::new(&["zombie"], &["ask all cancel never", "ask all boons never", "ask all fate never"]);
    game.gm(&[
        "secret mod raglin -2 attack for 1 round as Curse",
        "secret poison raglin save con 90 poisoned for 1-10 hours",
    ]);
    let before = game.all_that_is_shown(&game.ann);
    game.gm(&["encounters 8 hours", "wait", "wait", "attack zombie", "4 7", "lift raglin poisoned"]);
    let (shown, known) = (before + &game.all_that_is_shown(&game.ann), game.server.gm.table(&game.table).to_string());
    for secret in ["Curse", "poisoned", "By 4 hours"] {
        assert!(known.contains(secret) && !shown.contains(secret), "{secret}");
    }
    assert!(shown.contains("Raglin hits Zombie"));
}

#[test]
fn a_players_tactics_do_not_find_a_hidden_foe() {
    let game = Game::new(&["zombie", "ogre"], &["hide ogre", "hits ogre 1"]);
    game.bob.command(&game.table, "auto").ok();
    let log = game.server.gm.command(&game.table, "log").json()["text"].as_str().unwrap().to_owned();
    assert!(log.lines().any(|line| line.starts_with("Berta declares") && line.contains(" on Zombie")), "{log}");
}

#[test]
fn a_withheld_foes_dice_and_durations_are_not_shown() {
    let game = Game::new(&["zombie"], &["withhold zombie", "ask all boons never"]);
    game.gm(&[
        "poison zombie save con 90 hits 1d10 dazed for 1d10 rounds",
        "check zombie perception 90",
        "bleed zombie 2",
    ]);
    let shown = game.ann.table(&game.table).to_string();
    assert!(shown.contains("Zombie is dazed.") && shown.contains(r#"["dazed","bleeding"]"#), "{shown}");
    assert!(!shown.contains("Zombie rolls"), "{shown}");
}

#[test]
fn a_player_has_no_say_over_anyone_else() {
    let game = Game::new(&["zombie"], &[]);
    let before = game.server.gm.table(&game.table);
    for command in [
        "wait",
        "berta: wait",
        "heal raglin 5",
        "undo",
        "end",
        "auto berta",
        "secret heal raglin 5",
        "check berta con",
        "add ogre",
        "raglin: wait",
    ] {
        assert_eq!(game.ann.command(&game.table, command).status, 422, "{command}");
    }
    assert_eq!(game.server.gm.table(&game.table), before);
}

#[test]
fn a_restart_resumes_at_the_same_prompt_with_the_same_dice() {
    let mut game = Game::new(&["zombie"], &["ask zombie cancel never"]);
    game.gm(&["wait", "wait", "attack zombie", "10 4"]);
    let before = game.server.gm.table(&game.table);
    game.server.restart();
    assert_eq!(game.server.gm.table(&game.table), before);
    game.gm(&["2", "none"]);
    // 16 + 12 against DEF 16: 10 Base and 12 Scaled, from 40.
    assert_eq!(game.hits(&game.server.gm, "Zombie"), 18);
}

#[test]
fn killing_the_server_at_50_random_moments_loses_nothing_acknowledged() {
    use rand::{RngExt, SeedableRng};
    let (mut server, mut moments) = (Server::start(&[]), rand::rngs::StdRng::seed_from_u64(50));
    let id = server.gm.store(RAGLIN);
    let table = server.gm.open_table(&[&id], &["orc"], &["go"]);
    let (mut acknowledged, mut sent, mut revision) = (Vec::new(), 0, 1);
    for _ in 0..50 {
        let (gm, moment) = (server.gm.clone(), Duration::from_micros(moments.random_range(0..80_000)));
        // Reading the table first keeps the moments among the writes.
        gm.table(&table);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(moment);
                server.kill();
            });
            loop {
                sent += 1;
                let note = json!({ "command": format!("note n{sent}"), "request": sent.to_string() }).to_string();
                let Some(answer) = gm.send("POST", &format!("/api/v1/tables/{table}/commands"), &[], note.as_bytes())
                else {
                    break;
                };
                acknowledged.push(answer.ok().status.eq(&200).then_some(sent).unwrap());
                let next =
                    json!({ "text": RAGLIN.replace("Raglin", &format!("R{}", revision + 1)), "revision": revision })
                        .to_string();
                let Some(answer) = gm.send("PUT", &format!("/api/v1/characters/{id}"), &[], next.as_bytes()) else {
                    break;
                };
                revision = answer.json()["revision"].as_i64().unwrap();
            }
        });
        server.restart();
        // The save that was under way is there whole, or not at all.
        let stored = server.gm.character(&id);
        let now = stored["revision"].as_i64().unwrap();
        assert!(now == revision || now == revision + 1);
        assert!(now == 1 || stored["text"] == RAGLIN.replace("Raglin", &format!("R{now}")));
        revision = now;
    }
    let log = server.gm.command(&table, "log 1000000").json();
    let notes: Vec<u32> =
        log["text"].as_str().unwrap().lines().filter_map(|line| line.strip_prefix('n')?.parse().ok()).collect();
    assert!(notes.is_sorted_by(|a, b| a < b) && !acknowledged.is_empty());
    assert!(HashSet::<u32>::from_iter(acknowledged).is_subset(&notes.into_iter().collect()));
}

#[test]
fn a_roll_that_a_player_calls_for_in_a_fight_earns_no_boons() {
    let game = Game::new(&["zombie"], &[]);
    let zombie = || game.server.gm.table(&game.table)["fighters"][1].take();
    let before = zombie();
    for command in ["check raglin perception -100", "5 5"] {
        game.ann.command(&game.table, command).ok();
    }
    assert_eq!(game.ann.table(&game.table)["prompt"], "Berta is declaring.");
    assert_eq!(game.ann.command(&game.table, "stunning-success").status, 422);
    assert_eq!(zombie(), before);

    game.gm(&["check raglin perception -100", "5 5"]);
    game.ann.command(&game.table, "stunning-success").ok();
    assert!(zombie()["conditions"].to_string().contains("stunned"));
}

#[test]
fn undoing_a_seating_and_a_wound_at_once_leaves_the_sheet_as_it_was() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let raglin = gm.store(RAGLIN);
    let table = gm.open_table(&["ysolde"], &["orc"], &[]);
    let is_wounded = || gm.character(&raglin)["text"].as_str().unwrap().contains("hits = 56");
    gm.post(&format!("/api/v1/tables/{table}/seats"), &json!({ "character": raglin })).ok();
    for (command, wounded) in [("damage raglin 7", true), ("undo 2", false), ("redo 2", true)] {
        gm.command(&table, command).ok();
        assert_eq!(is_wounded(), wounded, "after {command}");
    }
}

#[test]
fn a_sheet_cannot_put_a_fighter_above_his_full_hits() {
    let game = Game::new(&["zombie"], &[]);
    game.gm(&["hits raglin 30", "end party"]);
    let refused = game.ann.build(&game.raglin, 2, "set|current.hits|9999");
    assert!(refused.status == 422 && refused.text().contains("at most 63 hits"));
    assert_eq!(game.hits(&game.ann, "Raglin"), 30);
}

#[test]
fn an_award_is_never_negative_and_pays_each_character_once() {
    let game = Game::new(&["zombie"], &[]);
    game.gm(&["end party", "remove raglin"]);
    game.ann.submit(&format!("/tables/{}", game.table), &[("do", &format!("seat|{}", game.raglin))]).ok();
    game.gm(&["hits raglin/1 20"]);
    let award = |xp| game.server.gm.submit(&format!("/tables/{}", game.table), &[("do", "award"), ("xp", xp)]).status;
    assert_eq!([award("-500"), award("15")], [422, 200]);
    assert!(game.ann.character(&game.raglin)["text"].as_str().unwrap().contains("xp = 15\n"));
}

#[test]
fn the_button_of_a_fighter_who_was_undone_does_not_reach_the_next_in_his_seat() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let table = gm.post("/api/v1/tables", &json!({ "commands": ["add goblin"] })).json()["id"].take();
    let table = table.as_str().unwrap();
    gm.tap(&format!("/tables/{table}"), "data-row>Goblin", &[]);
    let remove_goblin = gm.get(&format!("/tables/{table}")).button("remove|");
    gm.command(table, "undo").ok();
    gm.command(table, "add ogre").ok();
    assert_eq!(gm.submit(&format!("/tables/{table}"), &[("do", &remove_goblin)]).status, 409);
}
