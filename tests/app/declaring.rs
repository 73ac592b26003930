//! A declaration that is put together on the table's page, a tap at a time.

use serde_json::Value;

use crate::server::{Answer, RAGLIN, Server, YSOLDE};

const TWO_BLADES: &str = "format = 1
name = 'Di'
race = 'human'
equipment.weapons = ['short-sword', 'dagger']
[[level]]
granted = true
ranks = { light-blades = 5, 'two-weapon-combo:short-sword+dagger' = 5 }";

/// Di is to declare, with both blades in hand and AP to use them.
struct Duel {
    server: Server,
    table: String,
}

impl Duel {
    fn against(foe: &str) -> Self {
        let server = Server::start(&[]);
        let di = server.gm.store(TWO_BLADES);
        let join = format!("add ogre to Foes as \"{foe}\"");
        let commands = [&join, "remove orc", "pace turns", "go", "init di 50", "wait", "ap di 8"];
        let table = server.gm.open_table(&[&di], &["orc"], &commands);
        Self { server, table }
    }

    fn page(&self) -> Answer {
        self.server.gm.get(&format!("/tables/{}", self.table))
    }

    fn tap(&self, words: &str, fields: &[(&str, &str)]) {
        self.server.gm.tap(&format!("/tables/{}", self.table), words, fields);
    }

    fn submit(&self, fields: &[(&str, &str)]) {
        self.server.gm.submit(&format!("/tables/{}", self.table), fields).ok();
    }

    fn commands(&self, commands: &[&str]) {
        self.server.gm.commands(&self.table, commands);
    }

    /// The hero is to declare, ahead of two zombies who will not touch him.
    fn with_zombies(hero: &str) -> Self {
        let server = Server::start(&[]);
        let hero = server.gm.store(hero);
        let start = ["ask all cancel never", "ask all boons never", "ask all fate never", "go", "init party 50"];
        let table = server.gm.open_table(&[&hero], &["zombie", "zombie"], &start);
        let duel = Self { server, table };
        duel.commands(&["hits foes 500", "wait", "wait"]);
        duel
    }

    fn last_declaration(&self) -> String {
        let table = self.server.gm.table(&self.table);
        let is_the_heros =
            |event: &&Value| event["kind"] == "declare" && !event["actor"].to_string().contains("Zombie");
        let event = table["events"].as_array().unwrap().iter().rfind(is_the_heros).unwrap();
        format!("{} {}", event["text"].as_str().unwrap(), event["working"].as_str().unwrap())
    }

    fn declared(&self) -> String {
        self.server.gm.table(&self.table)["fighters"][0]["plan"].as_str().unwrap().to_owned()
    }
}

#[test]
fn a_half_built_declaration_outlives_a_restart() {
    let mut duel = Duel::against("Ogre");
    duel.tap("first of two", &[]);
    duel.server.restart();
    duel.tap("Declare that", &[]);
    assert!(duel.declared().contains("on Ogre"), "{}", duel.declared());
}

#[test]
fn ab_shifted_to_def_is_still_in_the_form_for_the_second_tap() {
    let duel = Duel::against("Ogre");
    duel.submit(&[("do", "manner"), ("defensive", "2")]);
    duel.tap("first of two", &[]);
    let page = duel.page().text();
    let (_, field) = page.split_once("name=\"defensive\"").unwrap();
    assert!(field.split("</select>").next().unwrap().contains("value=\"2\" selected"));
    duel.tap("second weapon: Ogre", &[]);
    assert!(duel.declared().contains("shift 2 AB"), "{}", duel.declared());
}

#[test]
fn a_button_aims_at_a_foe_whose_name_is_a_word_of_the_commands() {
    for name in ["Head", "Behind", "With", "All", "Self", "12", "Di: wait; x"] {
        let duel = Duel::against(name);
        duel.tap(&format!("Short Sword: {name}"), &[]);
        assert_eq!(duel.declared(), format!("Short Sword on {name}"));
    }
}

#[test]
fn the_actions_are_for_one_target_and_the_last_is_repeated_with_one_tap() {
    let duel = Duel::with_zombies(RAGLIN);
    assert!(!duel.page().text().contains(": Zombie 2\""));
    duel.tap("Target Zombie 2", &[]);
    assert!(!duel.page().text().contains("Broadsword: Zombie 1"));
    duel.tap("Broadsword: Zombie 2", &[]);

    duel.commands(&["init party 50", "wait", "wait"]);
    assert!(duel.page().prompt().contains("Again Broadsword on Zombie 2"));
    duel.tap("Target Zombie 1", &[]);
    duel.tap(">Again<", &[]);
    assert_eq!(duel.last_declaration(), "Raglin declares: Broadsword on Zombie 1. 4 AP");
}

#[test]
fn what_the_moment_calls_for_comes_first() {
    let duel = Duel::with_zombies(RAGLIN);
    let first_action = || duel.page().words_between("class=\"actions\"", "</b>");
    assert!(first_action().contains("Broadsword"));
    duel.commands(&["condition raglin prone"]);
    assert!(first_action().starts_with("Stand"), "{}", first_action());
}

#[test]
fn a_plan_shows_its_ap_as_it_grows_and_a_part_can_be_taken_out() {
    let duel = Duel::with_zombies(RAGLIN);
    duel.commands(&["ap raglin 8", "condition raglin prone"]);
    let plan = || duel.page().words_between("id=\"plan\"", "</ol>");
    duel.tap("<b>Stand", &[]);
    assert!(plan().starts_with("2 of 8 AP"), "{}", plan());
    duel.tap("Add to a longer plan: Cut", &[]);
    assert!(plan().starts_with("6 of 8 AP"), "{}", plan());

    duel.tap("Take out: Stand", &[]);
    duel.tap("Declare that", &[]);
    assert_eq!(duel.last_declaration(), "Raglin declares: Cut (Broadsword) on Zombie 1. 4 AP");
}

#[test]
fn a_spell_is_priced_as_its_options_are_picked_and_is_declared_so() {
    let duel = Duel::with_zombies(YSOLDE);
    let opening = duel.page().button("Change Arcane Bolt");
    duel.submit(&[("do", &opening)]);
    let price = || duel.page().words_between("id=\"spell-price\"", "</p>");
    assert!(price().starts_with("CTN 16 1 of"), "{}", price());

    // Each point of Base Damage adds 4 to the CTN, and 2 SP.
    duel.submit(&[("do", &opening), ("known.arcane-bolt.option.increased-base-damage", "2")]);
    assert!(price().starts_with("CTN 24 5 of"), "{}", price());
    let sp = || duel.server.gm.fighter(&duel.table, "Ysolde")["spell_points"].as_i64().unwrap();
    let before = sp();
    duel.commands(&["mod ysolde by 50 casting"]);
    duel.tap("Cast Arcane Bolt", &[]);
    assert_eq!(before - sp(), 5);
}

#[test]
fn a_spell_is_improvised_with_pickers_as_it_is_by_a_command() {
    const VESPER: &str = include_str!("../../samples/classic-mage-5.toml");
    let (tapped, typed) = (Duel::with_zombies(VESPER), Duel::with_zombies(VESPER));
    let opening = tapped.page().button("Improvise a spell");
    tapped.submit(&[("do", &opening), ("form.attack.bolt.part.power", "2"), ("form.attack.bolt.part.range", "100")]);
    tapped.tap("aria-label=\"Cast ", &[]);
    typed.commands(&["improvise attack bolt power=2 range=100 on zombie-1"]);
    assert_eq!(tapped.server.gm.table(&tapped.table)["events"], typed.server.gm.table(&typed.table)["events"]);
}

#[test]
fn targets_that_are_paid_for_are_picked_beside_the_spell() {
    let duel = Duel::with_zombies(include_str!("../../samples/classic-mage-5.toml"));
    let opening = duel.page().button("Improvise a spell");
    duel.submit(&[("do", &opening), ("form.attack.bolt.part.targets", "2")]);
    assert!(duel.page().prompt().contains("You are paying for 2 targets, and have chosen 1."));

    let second = duel.page().button("Target Zombie 2").replace("target|", "");
    duel.submit(&[("do", "further-targets"), ("also", &second)]);
    assert!(!duel.page().prompt().contains("You are paying"));
    duel.tap("aria-label=\"Cast ", &[]);
    assert!(duel.last_declaration().contains("Zombie 1 and Zombie 2"), "{}", duel.last_declaration());
}
