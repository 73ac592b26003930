//! Between fights: group rolls, aid, the clock and the recap.

use serde_json::json;

use crate::crypt::Crypt;

#[test]
fn a_group_roll_asks_each_player_for_her_own() {
    let crypt = Crypt::new();
    let (gm, ann, page) = (&crypt.server.gm, &crypt.ann, &crypt.page);
    gm.commands(&crypt.table, &["ask all boons auto", "ask all fate never"]);
    gm.press(
        page,
        "Ask the players",
        &[("who", &gm.option(page, "Party")), ("test", "skill|perception"), ("tn", "15")],
    );
    assert!(!ann.get(page).text().contains("Roll for Ysolde"));
    let own = ann.get(page).button("Roll for Raglin");
    assert_eq!([(); 2].map(|()| ann.submit(page, &[("do", &own)]).status), [200, 422]);
    gm.press(page, "Roll for the rest", &[]);
    let events = gm.table(&crypt.table)["events"].take();
    assert_eq!(
        events
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["kind"] == "check" && event["actor"].is_string())
            .count(),
        2
    );
}

#[test]
fn a_potion_reaches_a_friend_between_fights_wherever_he_stands() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["place all 0,0", "place ysolde 90,0", "hits ysolde 1"]);
    crypt.ann.press(&crypt.page, "use Healing: Ysolde", &[]);
    assert!(gm.carried(&crypt.raglin, "healing") == 1 && gm.figure(&crypt.ysolde, "current.hits") != Some(1));
}

#[test]
fn the_clock_runs_on_from_fight_to_fight_and_an_undo_reaches_back_to_the_last() {
    let mut crypt = Crypt::new();
    crypt.win();
    crypt.server.gm.press(&crypt.page, "Wrap up", &[("xp", "15")]);
    crypt.server.gm.press(&crypt.page, "Sleep until morning", &[]);
    crypt.server.gm.commands(&crypt.table, &["add orc", "damage raglin 9"]);
    crypt.server.restart();
    let gm = &crypt.server.gm;
    assert!(gm.get("/").text().contains("Day 2, 08:00"));
    gm.commands(&crypt.table, &["undo"; 4]);
    assert!(gm.get("/").text().contains("Day 1, 08:00") && gm.figure(&crypt.raglin, "xp").unwrap_or(0) == 0);
    assert!(gm.fighter(&crypt.table, "Old Tom").is_object() && !gm.evenings().to_string().contains("XP"));
}

#[test]
fn players_get_the_recap_without_its_secrets_and_in_the_gms_words() {
    let crypt = Crypt::new();
    let (gm, ann) = (&crypt.server.gm, &crypt.ann);
    gm.commands(&crypt.table, &["note The door was open.", "secret note The abbot did it."]);
    crypt.win();
    assert_eq!(ann.evenings()[0]["notes"], json!(["The door was open."]));
    assert_eq!(gm.evenings()[0]["notes"].as_array().unwrap().len(), 2);
    assert!(ann.evenings()[0]["recap"].as_str().unwrap().contains("The party beat Old Tom"));

    gm.submit("/journal", &[("do", "notes|1"), ("notes", "Bring the bishop back.")]).ok();
    gm.press("/journal", "Save the recap", &[("recap", "We <b>won</b>."), ("last", "1000")]);
    gm.commands(&crypt.table, &["xp all 5"]);
    let shown = crypt.all_that_ann_gets();
    assert!(shown.contains("We &lt;b&gt;won") && ann.evenings()[0]["recap"].as_str().unwrap().contains("5 XP"));
    assert!(["abbot", "bishop", "lich", "The party beat"].iter().all(|secret| !shown.contains(secret)));
    assert_eq!(ann.submit("/journal", &[("do", "end|1")]).status, 403);

    gm.press("/journal", "End the evening", &[]);
    gm.commands(&crypt.table, &["note A week later."]);
    assert_eq!(ann.evenings()[1]["notes"], json!(["A week later."]));
}

#[test]
fn a_hero_who_is_down_is_called_to_mind_and_walks_into_the_next_scene_once_healed() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["hits ysolde -2"]);
    assert!(crypt.ann.get(&crypt.page).text().contains("Ysolde is down."));
    let party = gm.option(&crypt.page, "Party");
    gm.press(&crypt.page, "Ask the players to roll", &[("who", &party), ("test", "skill|perception"), ("tn", "15")]);
    assert!(gm.get(&crypt.page).text().contains("Still to roll: Raglin."));

    gm.commands(table, &["heal ysolde 10", "condition ysolde prone"]);
    gm.submit(&crypt.page, &[("do", &format!("bring-in|{}", crypt.scene))]).ok();
    assert!(!gm.fighter(table, "Ysolde")["conditions"].to_string().contains("prone"));
}

#[test]
fn a_journey_names_who_is_bleeding_and_first_aid_shows_its_chance() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["bleed raglin 1"]);
    let camp = gm.get(&crypt.page).button("Camp until morning");
    assert!(gm.submit(&crypt.page, &[("do", &camp)]).text().contains("Raglin would bleed to death"));
    // At +1 against TN 18 he needs 17: 3% with no 10, 14% with one, and 1% with two.
    assert!(crypt.ann.get(&crypt.page).text().contains("<span>Raglin</span><small>18%</small>"));
}

#[test]
fn a_side_that_is_all_dead_is_said_to_be() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["hits party -500"]);
    assert!(gm.command(&crypt.table, "heal party 5").text().contains("are dead"));
}
