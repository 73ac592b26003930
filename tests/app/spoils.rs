//! XP, loot and money.

use serde_json::json;

use crate::{crypt::Crypt, server::Server};

#[test]
fn wrapping_up_gives_the_xp_and_the_gear_and_a_bleeding_foe_blocks_no_rest() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["manual all", "go", "bleed \"The dead\" 1", "hits \"The dead\" -1", "pass 1 hour"]);
    gm.press(&crypt.page, "Wrap up", &[("xp", "15")]);
    assert_eq!(gm.table(table)["fighters"].as_array().unwrap().len(), 2);
    // Ysolde is at level 2, which took 200.
    assert_eq!([&crypt.raglin, &crypt.ysolde].map(|id| gm.figure(id, "xp")), [Some(15), Some(215)]);
    assert!(gm.evenings().to_string().contains("From the fallen"));
    gm.commands(table, &["undo"]);
    assert_eq!(gm.table(table)["fighters"].as_array().unwrap().len(), 5);
    assert!(gm.figure(&crypt.raglin, "xp").unwrap_or(0) == 0 && !gm.evenings().to_string().contains("From the fallen"));
}

#[test]
fn a_fights_xp_outlast_a_bonus_a_newcomer_and_moving_on() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    crypt.win();
    gm.commands(table, &["xp raglin 5", "add wolf"]);
    assert!(gm.get(&crypt.page).text().contains("XP for each"));
    let outside = format!("bring-in|{}", gm.scene("format = 1\nname = 'Outside'"));
    gm.submit(&crypt.page, &[("do", &outside)]).ok();
    assert_eq!(gm.figure(&crypt.raglin, "xp"), Some(5 + 15));
    gm.commands(table, &["undo"]);
    assert_eq!(gm.figure(&crypt.raglin, "xp"), Some(5));
}

#[test]
fn a_practice_fight_leaves_nothing_in_the_stash() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let commands = ["add orc", "hits orc -100", "clear", "treasure 20"];
    gm.post("/api/v1/tables", &json!({ "commands": commands })).ok();
    assert!(gm.get(&format!("/tables/{}", gm.live_table())).text().contains("stash is empty"));
}

#[test]
fn treasure_is_found_once_and_its_coins_are_split_and_spent() {
    let crypt = Crypt::new();
    let (gm, ann, page) = (&crypt.server.gm, &crypt.ann, &crypt.page);
    gm.press(page, "They find it", &[]);
    assert_eq!(gm.submit(page, &[("do", "scene-treasure")]).status, 422);
    assert_eq!(ann.submit(page, &[("do", "split")]).status, 422);
    gm.press(page, "Split the coins", &[]);
    // Half of 25 sp is 12 sp and 5 bp, and he had 10 sp.
    let purse = || ["sp", "bp"].map(|coin| gm.figure(&crypt.raglin, &format!("equipment.coins.{coin}")));
    assert_eq!(purse(), [Some(22), Some(5)]);

    let own = ann.option(page, "Raglin");
    ann.press(page, "Take", &[("to", &own)]);
    assert_eq!(gm.carried(&crypt.raglin, "healing"), 3);
    let buy = [("ware", "arrows"), ("count", "1"), ("to", &own)];
    ann.press(page, "Buy", &buy);
    let bundle = gm.carried(&crypt.raglin, "arrows");
    ann.press(page, "Buy", &buy);
    assert!(bundle > 1 && gm.carried(&crypt.raglin, "arrows") == 2 * bundle && purse() != [Some(22), Some(5)]);
    assert_eq!(ann.submit(page, &[("do", "hand-out"), ("other", "100 gp"), ("to", &own)]).status, 422);
}

#[test]
fn the_gm_says_what_each_magic_item_is() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let stash = gm.option(&crypt.page, "The stash");
    for _ in 0..2 {
        gm.press(&crypt.page, "Hand that out", &[("other", "magic combat item"), ("to", &stash)]);
    }
    let sword = [("ware", "broadsword"), ("count", "1"), ("bonus", "2")];
    let identify = gm.get(&crypt.page).button("It is this");
    assert_eq!(crypt.ann.submit(&crypt.page, &[&[("do", &*identify)], &sword[..]].concat()).status, 422);
    gm.press(&crypt.page, "It is this", &sword);
    gm.commands(
        &crypt.table,
        &["give Broadsword +2 from stash to raglin", "give 1 magic combat item from stash to ysolde"],
    );
    assert!(gm.get(&crypt.page).text().contains("stash is empty"));
}

#[test]
fn a_beaten_party_loots_nobody_and_the_gm_is_told_how_to_go_on() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["show all", "manual all", "go", "hits goblin 1 -100", "hits party -1"]);
    gm.press(&crypt.page, "Wrap up the fight", &[]);
    let page = gm.get(&crypt.page).text();
    assert!(page.contains("stash is empty") && page.contains("The party is beaten, and you say"));
}
