//! How often a table stops to ask, and what it tells of each answer.

use crate::server::{RAGLIN, Server};

/// Raglin has declared a Broadsword attack at the campaign's table, and a zombie is about to strike at him.
fn zombie_strikes_first(before: &[&str]) -> (Server, String) {
    let server = Server::start(&[]);
    let (gm, table) = (&server.gm, server.gm.live_table());
    gm.seat(&table, &gm.store(RAGLIN));
    gm.commands(&table, &["add zombie", "manual all", "dice zombie typed", "go", "9 9", "init raglin 1"]);
    gm.commands(&table, &[before, &["attack zombie", "attack raglin"]].concat());
    (server, table)
}

#[test]
fn a_defence_that_saves_little_is_not_asked_about() {
    // The zombie hits him one time in four, for a few hits. His own blow is worth far more.
    let (server, table) = zombie_strikes_first(&[]);
    assert!(server.gm.table(&table)["prompt"].as_str().unwrap().starts_with("Zombie rolls"));
}

#[test]
fn a_defence_that_may_keep_him_standing_is_asked_about_with_its_odds() {
    let (server, table) = zombie_strikes_first(&["hits raglin 1", "mod zombie by 20 damage"]);
    let prompt = server.gm.get(&format!("/tables/{table}")).prompt();
    // At +8 against DEF 23 it needs 15: 10% with no 10, 15.4% with one, and 1% with two.
    // Against the 26 of a Dodge it needs 18: 1%, 13% and 1%.
    for (answer, chance) in [("Keep my action", "26%"), ("Basic Dodge", "15%")] {
        let (_, told) = prompt.split_once(answer).unwrap();
        let (odds, _) = told.split_once(" to fall").unwrap();
        assert!(odds.contains(&format!("{chance} to be hit")) && odds.ends_with(chance), "{answer}: {odds}");
    }
}

#[test]
fn one_who_wants_to_be_asked_every_time_is() {
    let (server, table) = zombie_strikes_first(&["ask raglin cancel ask"]);
    assert_eq!(server.gm.table(&table)["prompt"], "Zombie attacks Raglin. Cancel into a defence?");
}

/// Raglin, with real dice, is about to roll an attack on the first of two zombies, which do nothing.
fn raglin_strikes(before: &[&str], faces: &str) -> String {
    let server = Server::start(&[]);
    let (gm, table) = (&server.gm, server.gm.live_table());
    gm.seat(&table, &gm.store(RAGLIN));
    gm.commands(&table, &["add 2 zombie", "manual all", "ask foes cancel never", "go", "init raglin 50"]);
    gm.commands(&table, &["wait", "wait", "dice raglin typed"]);
    gm.commands(&table, &[before, &["attack zombie-1", faces]].concat());
    gm.table(&table)["prompt"].as_str().unwrap().to_owned()
}

#[test]
fn fate_is_offered_for_an_attack_only_when_the_fight_goes_badly() {
    // With 5 on the dice and +12, less 3, he is 2 short of DEF 16. A third of his 63 hits is 21.
    let prompt_at = |hits: &str| raglin_strikes(&["mod raglin by -3 attack", hits], "2 3");
    assert!(!prompt_at("hits raglin 22").contains("Fate Point"));
    assert!(prompt_at("hits raglin 21").contains("Fate Point"));
    assert!(prompt_at("ask raglin fate ask").contains("Fate Point"));
}

#[test]
fn he_is_asked_for_his_boons_and_not_for_his_snags() {
    // 16 and 12 are 12 over DEF 16. With -12, 5 is 11 under it.
    assert!(raglin_strikes(&[], "8 8").contains("1 Boon Point"));
    assert!(!raglin_strikes(&["mod raglin by -12 attack"], "2 3").contains("Snag"));
    assert!(raglin_strikes(&["mod raglin by -12 attack", "ask raglin boons ask"], "2 3").contains("1 Snag Point"));
}
