//! Saying, whispering and rolling plain dice at a table.

use crate::{
    crypt::Crypt,
    server::{Client, RAGLIN},
};

fn log(client: &Client, table: &str) -> Vec<String> {
    let shown = client.table(table);
    shown["events"].as_array().unwrap().iter().map(|event| event["text"].as_str().unwrap().to_owned()).collect()
}

fn last_line(client: &Client, table: &str) -> String {
    log(client, table).pop().unwrap()
}

#[test]
fn what_is_said_reaches_everyone_as_text() {
    let Crypt { server, ann, table, page, .. } = Crypt::new();
    ann.submit(&page, &[("do", "say"), ("words", "<b>Run</b>; wait # now")]).ok();
    assert_eq!(last_line(&server.gm, &table), "Raglin: <b>Run</b>; wait # now");
    assert!(server.gm.get(&page).text().contains("Raglin: &lt;b&gt;Run&lt;/b&gt;; wait # now"));

    server.gm.commands(&table, &["say The door; it \"creaks"]);
    assert_eq!(last_line(&ann, &table), "The GM: The door; it \"creaks");
    for words in [String::new(), "a".repeat(1_001)] {
        assert_eq!(ann.command(&table, &format!("say {words}")).status, 422);
    }
}

#[test]
fn a_whisper_reaches_only_its_hearer_and_the_gm() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    let mut stream = crypt.ann.listen(&format!("{}/stream", crypt.page));
    stream.next();
    // With its plus sign, the formula cannot turn up by chance in a random id.
    gm.commands(table, &["whisper ysolde It is cursed", "secret roll 1d100+7"]);
    crypt.bob.commands(table, &["whisper gm I keep the cursed ring"]);

    let told = ["The GM whispers to Ysolde: It is cursed", "Ysolde whispers to the GM: I keep the cursed ring"];
    assert!(log(&crypt.bob, table).ends_with(&told.map(String::from)));
    let gms_page = gm.get(&crypt.page).text();
    assert!(gms_page.contains("entry talk secret") && gms_page.contains("1d100+7"));
    let television = gm.get(&format!("{}/tv", crypt.page)).ok().text();
    crypt.bob.commands(table, &["whisper raglin Look away"]);
    let sent = stream.next().unwrap();
    assert!(sent.contains("Ysolde whispers to Raglin: Look away"), "{sent}");
    for shown in [crypt.all_that_ann_gets(), television, sent] {
        assert!(!shown.contains("cursed") && !shown.contains("1d100+7"), "{shown}");
    }
}

#[test]
fn talk_outlives_an_undo_and_a_restart_and_loses_no_redo() {
    let Crypt { mut server, ann, table, .. } = Crypt::new();
    server.gm.commands(&table, &["damage raglin 7"]);
    ann.commands(&table, &["say Ouch"]);
    server.gm.commands(&table, &["undo"]);
    assert_eq!(ann.fighter(&table, "Raglin")["hits"], 63);
    ann.commands(&table, &["say Thanks"]);
    server.gm.commands(&table, &["redo"]);
    assert_eq!(ann.fighter(&table, "Raglin")["hits"], 56);

    let before = log(&server.gm, &table);
    assert!(["Raglin: Ouch", "Raglin: Thanks"].iter().all(|said| before.contains(&said.to_string())));
    server.restart();
    assert_eq!(log(&server.gm, &table), before);
}

#[test]
fn plain_dice_add_up_and_do_not_explode() {
    let Crypt { server: _server, ann, table, page, .. } = Crypt::new();
    for _ in 0..20 {
        ann.commands(&table, &["roll 3d6+2"]);
        let roll = ann.table(&table)["events"].as_array().unwrap().last().unwrap().clone();
        let faces = roll["working"].as_str().unwrap().trim_start_matches("dice: ").split(", ");
        let faces: Vec<u32> = faces.map(|face| face.parse().unwrap()).collect();
        assert!(faces.len() == 3 && faces.iter().all(|face| (1..=6).contains(face)), "{roll}");
        assert_eq!(roll["text"], format!("Raglin rolls 3d6+2: {}.", faces.iter().sum::<u32>() + 2));
    }
    ann.submit(&page, &[("do", "roll|20"), ("count", "2"), ("bonus", "-1")]).ok();
    assert!(last_line(&ann, &table).starts_with("Raglin rolls 2d20-1: "));
    for formula in ["0d6", "101d6", "1d1", "1d101", "3d", "d", "2d6+", "99999999999d6"] {
        assert_eq!(ann.command(&table, &format!("roll {formula}")).status, 422, "{formula}");
    }
}

#[test]
fn talk_leaves_a_question_standing_and_roll_alone_answers_it() {
    let Crypt { server, ann, table, .. } = Crypt::new();
    server.gm.commands(&table, &["dice raglin typed", "ask all fate never", "ask all boons never"]);
    ann.commands(&table, &["check raglin perception 15"]);
    let asked = ann.table(&table)["prompt_id"].clone();
    ann.commands(&table, &["say One moment", "roll 1d6"]);
    assert_eq!(ann.table(&table)["prompt_id"], asked);
    ann.commands(&table, &["roll"]);
    assert!(log(&ann, &table).iter().any(|line| line.contains("Perception")));
}

#[test]
fn rolls_and_spells_from_a_sheet_go_to_the_log() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["ask all fate never", "ask all boons never", "mod ysolde by 50 casting"]);
    let sheet = format!("/characters/{}", crypt.raglin);
    crypt.ann.press(&sheet, "Roll Perception", &[]);
    assert!(log(gm, table).iter().any(|line| line.starts_with("Raglin") && line.contains("Perception")));
    crypt.ann.press(&sheet, "with Broadsword", &[]);
    assert!(last_line(gm, table).contains("on the sheet"));

    let sheet = format!("/characters/{}", crypt.ysolde);
    let target = crypt.bob.option(&sheet, "Raglin");
    crypt.bob.press(&sheet, "Cast Arcane Bolt", &[("arcane-bolt.target", &target)]);
    assert!(gm.fighter(table, "Raglin")["hits"].as_i64().unwrap() < 63);
}

#[test]
fn an_npc_that_every_player_may_play_carries_no_whisper() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.submit("/npcs", &[("do", "new"), ("name", "Guide"), ("creature", "orc")]).ok();
    let change = gm.get("/npcs").button("Delete Guide").replace("delete", "change");
    gm.submit("/npcs", &[("do", &change), ("name", "Guide"), ("offered", "1")]).ok();
    gm.tap(&crypt.page, "Add the character", &[("character", &gm.option(&crypt.page, "Guide"))]);
    gm.commands(table, &["remove ysolde", "whisper guide It is cursed"]);
    crypt.bob.commands(table, &["whisper gm I keep the cursed ring", "say Follow me"]);

    assert_eq!(last_line(&crypt.ann, table), "Guide: Follow me");
    assert!(!crypt.all_that_ann_gets().contains("cursed"));
    assert_eq!(crypt.server.join("Cy").0.command(table, "whisper gm Hello").status, 422);
}

#[test]
fn a_roll_on_the_sheet_of_a_hidden_character_is_for_the_gm_alone() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    let villain = gm.store(&RAGLIN.replace("Raglin", "Mordant"));
    gm.seat(table, &villain);
    gm.commands(table, &["hide mordant"]);
    let before = log(&crypt.ann, table);
    gm.press(&format!("/characters/{villain}"), "with Broadsword", &[]);
    assert!(last_line(gm, table).starts_with("Mordant rolls"));
    assert_eq!(log(&crypt.ann, table), before);
}

#[test]
fn talk_does_not_stop_the_undo_of_a_notice() {
    let Crypt { server, ann, table, page, .. } = Crypt::new();
    server.gm.tap(&page, "data-row>Old Tom", &[]);
    let undo = server.gm.tap(&page, ">Remove", &[]).button("take-back");
    ann.commands(&table, &["say Good riddance"]);
    server.gm.submit(&page, &[("do", &undo)]).ok();
    assert!(!server.gm.fighter(&table, "Old Tom").is_null());
}
