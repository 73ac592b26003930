//! The builder, and the advice that the app and the command line give.

use serde_json::{Value, json};

use crate::server::{Answer, Client, RAGLIN, Server, YSOLDE, novus};

impl Client {
    /// Presses a button of the builder, on a page that is up to date.
    fn choose(&self, id: &str, fields: &[(&str, &str)]) -> Answer {
        let revision = self.character(id)["revision"].to_string();
        self.submit(&format!("/characters/{id}/build?step=name"), &[fields, &[("revision", &revision)]].concat())
    }

    fn sheet(&self, id: &str) -> Value {
        self.character(id)["sheet"].clone()
    }

    fn step(&self, id: &str, step: &str) -> Answer {
        self.get(&format!("/characters/{id}/build?step={step}")).ok()
    }
}

#[test]
fn each_choice_has_a_default_that_the_rules_allow() {
    let server = Server::start(&[]);
    let id = server.gm.store("format = 1\nname = 'Wat'\nclass = 'martial-artist'");
    for choice in
        ["race", "background", "stats", "languages", "favored", "background-ranks", "combat-training", "katas"]
    {
        server.gm.choose(&id, &[("do", &format!("choose|{choice}"))]).ok();
    }
    let sheet = server.gm.sheet(&id);
    let open: Vec<&Value> = sheet["open_choices"].as_array().unwrap().iter().map(|open| &open["choice"]).collect();
    assert_eq!((&sheet["problems"], open), (&json!([]), vec![&json!("class-moves")]));
}

#[test]
fn an_axe_fighter_is_offered_an_axe_and_gets_the_two_weapons_that_he_picks() {
    let server = Server::start(&[]);
    let text = "format = 1\nname = 'Wat'\nrace = 'dwarf'\nclass = 'fighter'\n[[level]]\nranks = { axes = 5 }";
    let id = server.gm.store(text);
    // His class's shield leaves one hand for it.
    assert!(server.gm.step(&id, "kit").text().contains(r#"value="hand-axe" selected"#));
    server.gm.choose(&id, &[("do", "kit"), ("weapon-0", "battle-axe"), ("weapon-1", "javelin")]).ok();
    assert!(server.gm.character(&id)["text"].as_str().unwrap().contains(r#"weapons = ["battle-axe", "javelin"]"#));
}

#[test]
fn better_armor_takes_the_place_of_the_old_which_is_traded_in() {
    let server = Server::start(&[]);
    let with_coins = |coins: &str| RAGLIN.replace("[equipment]", &format!("[equipment]\ncoins = {coins}"));
    // Chain costs 60 sp, and the Reinforced Leather fetches half of its 30.
    let (rich, poor) = (server.gm.store(&with_coins("{ sp = 50 }")), server.gm.store(&with_coins("{ sp = 7 }")));
    assert!(
        server
            .gm
            .choose(&rich, &[("do", "purchase|armor|chain")])
            .ok()
            .text()
            .contains("He trades in his Reinforced Leather")
    );
    let text = server.gm.character(&rich)["text"].to_string();
    assert!(text.contains("sp = 5 ") && text.contains("chain") && !text.contains("reinforced-leather"), "{text}");
    let refusal = server.gm.choose(&poor, &[("do", "purchase|armor|chain")]).text();
    assert!(refusal.contains("That costs 4 gp and 5 sp, and the purse holds 7 sp."));

    let enchanted =
        server.gm.store(&RAGLIN.replace("\"reinforced-leather\"", "{ id = 'reinforced-leather', bonus = 1 }"));
    assert_eq!(server.gm.choose(&enchanted, &[("do", "add|armor|chain")]).status, 422);
}

#[test]
fn xp_that_are_first_entered_after_levelling_leave_him_legal() {
    let server = Server::start(&[]);
    let id = server.gm.store(&format!("{RAGLIN}\n[[level]]\n[[level]]\n"));
    // 250 XP pay for one of his two later levels.
    server.gm.choose(&id, &[("do", "set|xp"), ("value", "250")]).ok();
    let stored = server.gm.character(&id);
    assert_eq!(stored["sheet"]["problems"], json!([]));
    assert_eq!(stored["text"].as_str().unwrap().matches("granted = true").count(), 1);
    assert!(server.gm.choose(&id, &[("do", "set|xp"), ("value", "25")]).text().contains("took 200 XP"));
}

#[test]
fn an_earlier_level_shows_only_the_cp_that_no_later_one_has_spent() {
    let server = Server::start(&[]);
    // He had 7 CP left. Level 2 gives 15, and spends 20.
    let talents = "['physical-training-major', 'physical-training-major', 'weapon-focus:dagger', 'agile-defense']";
    let id = server.gm.store(&format!("{RAGLIN}\n[[level]]\ntalents = {talents}"));
    assert_eq!(server.gm.step(&id, "name&level=1").words_between("class=\"cp\"", "</div>"), "2 CP left");
}

#[test]
fn a_stat_that_may_rise_has_a_control_at_any_later_level() {
    let server = Server::start(&[]);
    let id = server.gm.store(&format!("{RAGLIN}\n[[level]]\n[[level]]\n"));
    assert!(server.gm.step(&id, "stats").text().contains("The stat that rises at level 2"));
    server.gm.choose(&id, &[("do", "raise|2"), ("value", "con")]).ok();
    assert_eq!(server.gm.sheet(&id)["stats"]["con"]["value"], 17);
}

#[test]
fn a_move_that_he_has_is_not_sold_to_him_again() {
    let server = Server::start(&[]);
    let page = server.gm.step(&server.gm.store(RAGLIN), "moves&list=heavy-blades").text();
    assert!(page.contains("You bought it under Sword &amp; Board: Broadsword") && !page.contains("Buy Cut"));
    assert!(page.contains("Buy Slash for 3 CP"));
}

#[test]
fn the_builders_undo_looks_past_a_spell_that_was_cast() {
    let server = Server::start(&[]);
    let id = server.gm.store(YSOLDE);
    server.gm.choose(&id, &[("do", "set|name"), ("value", "Isolde")]).ok();
    server.gm.submit(&format!("/characters/{id}"), &[("do", "cast|arcane-bolt")]).ok();
    let spent = |character: Value| character["text"].as_str().unwrap().contains("spell_points");
    assert!(spent(server.gm.character(&id)));
    server.gm.choose(&id, &[("do", "undo")]).ok();
    assert!(spent(server.gm.character(&id)) && server.gm.sheet(&id)["name"] == "Ysolde");
}

#[test]
fn a_copy_has_a_name_of_its_own_and_is_told_of() {
    let server = Server::start(&[]);
    let copy = format!("copy|{}", server.gm.store(RAGLIN));
    for name in ["Raglin (copy)", "Raglin (copy 2)"] {
        let notice = server.gm.submit("/", &[("do", &copy)]).ok().words_between("id=\"notice\"", "</body>");
        assert_eq!(notice, format!("Copied. The copy is {name} ."));
    }
}

#[test]
fn spending_the_rest_is_one_edit_that_says_why_and_is_undone_whole() {
    let server = Server::start(&[]);
    let id = server.gm.store(RAGLIN);
    server.gm.choose(&id, &[("do", "spend"), ("leaning", "skilled")]).ok();
    let sheet = server.gm.sheet(&id);
    assert_eq!((&sheet["open_choices"], &sheet["problems"]), (&json!([]), &json!([])));
    assert!(server.gm.step(&id, "best").text().contains("For his life outside fights."));
    server.gm.choose(&id, &[("do", "undo")]).ok();
    assert_eq!(server.gm.character(&id)["text"], RAGLIN);
}

#[test]
fn a_player_gets_no_level_no_scene_and_no_creature_from_advice() {
    let server = Server::start(&["--lan"]);
    let (ann, _) = server.join("Ann");
    server.gm.submit("/encounters", &[("do", "sample|ambush.toml")]).ok();
    let id = ann.store(RAGLIN);
    assert!(server.gm.step(&id, "best").text().contains("Ambush at the ford"));
    assert!(!ann.step(&id, "best&against=scene").text().contains("Ambush"));

    assert_eq!(ann.choose(&id, &[("do", "level-up-for-me|granted")]).status, 403);
    let wish = "/new-character?class=fighter&race=human&leaning=deadly";
    assert_eq!(ann.submit(wish, &[("do", "begin"), ("name", "Hob"), ("level", "5")]).status, 403);
    assert_eq!(ann.post("/api/v1/build", &json!({ "race": "elf", "class": "thief", "level": 2 })).status, 403);
    assert_eq!(ann.post("/api/v1/advise", &json!({ "text": RAGLIN, "encounter": "format = 1" })).status, 403);
    assert!(ann.post("/api/v1/advise", &json!({ "text": RAGLIN, "against": "orc" })).status >= 400);
    assert_eq!(ann.get("/api/v1/price/cut").status, 403);
}

#[test]
fn a_players_new_request_cancels_his_last() {
    let server = Server::start(&["--lan"]);
    let (ann, _) = server.join("Ann");
    let endless = json!({ "text": RAGLIN, "fights": 1_000_000 });
    let spent = json!({ "text": include_str!("../../samples/fighter-1.toml"), "fights": 0 });
    std::thread::scope(|scope| {
        // It asks again if it was the first to be cancelled, or was let finish.
        let slow = scope.spawn(|| (0..20).any(|_| ann.post("/api/v1/advise", &endless).status == 409));
        while !slow.is_finished() {
            ann.post("/api/v1/advise", &spent);
        }
        assert!(slow.join().unwrap());
    });
}

#[test]
fn the_command_line_advises_and_spends_without_writing_over_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| {
        novus(&folder.path().join("data")).current_dir(folder.path()).args(line.split(' ')).output().unwrap()
    };
    let document = |line: &str| serde_json::from_slice::<Value>(&run(&format!("{line} --json")).stdout).unwrap();
    run("samples .");
    let nearly_spent = RAGLIN.replace("ranks = { heavy-blades = 5", "ranks = { stealth = 3, heavy-blades = 5");
    std::fs::write(folder.path().join("raglin.toml"), nearly_spent).unwrap();

    let advice = document("advise raglin.toml --against ambush.toml -n 0");
    assert_eq!((&advice["against"], &advice["cp"]), (&json!("Ambush at the ford"), &json!(1)));
    for key in ["id", "kind", "cost", "gain", "interval"] {
        assert!(!advice["options"][0][key].is_null(), "{key}");
    }
    assert_eq!(run("advise raglin.toml --spend --out ysolde.toml").status.code(), Some(2));
    assert!(run("advise raglin.toml --spend --combat 0% --against orc --out done.toml").status.success());
    assert_eq!(document("check done.toml")["open_choices"], json!([]));
}
