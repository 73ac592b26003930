//! What the GM does over the rules' head: removing, modifying, passing time, and taking things back.

use crate::table::{SWORD, Table, ana, bo};

fn camp() -> Table {
    Table::new(&[&ana(SWORD)], &[&bo()])
}

fn names(table: &Table) -> Vec<String> {
    let fighters = table.json()["fighters"].take();
    fighters.as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_dead_can_be_removed() {
    let mut table = camp();
    table.say("add 2 goblin | hits goblins -100 | remove goblin 1 | remove foes");
    assert_eq!(names(&table), ["Ana", "Bo"]);
}

#[test]
fn only_those_present_count_toward_the_limit() {
    let mut table = camp();
    for _ in 0..3 {
        table.say("add 248 goblin to Horde").refuses("add orc", "250");
        table.say("remove horde");
    }
    table.say("add 248 goblin to Horde | hits horde -100 | add orc");
    assert_eq!(table.row("Orc")["standing"], true);
}

#[test]
fn modifiers_without_a_label_add_up() {
    let mut table = Table::duel(&ana(SWORD), &bo());
    table.say("mod ana +2 attack | mod ana -4 attack | wait | attack | 5 5");
    assert_eq!(table.attack()[0], 10 + 7 + 2 - 4);
}

#[test]
fn a_modifier_replaces_one_with_the_same_label() {
    let mut table = camp();
    table.say("mod ana +4 def as Cover | mod ana +1 def as Cover");
    assert_eq!(table.def("Ana"), 16 + 1);
}

#[test]
fn durations_end_however_much_time_has_passed() {
    let mut table = camp();
    for _ in 0..30 {
        table.say("pass 10000 days");
    }
    table.say("condition ana dazed for 2 hours | pass 1 hour");
    assert!(table.conditions("Ana").starts_with("dazed"));
    table.say("pass 1 hour");
    assert_eq!(table.conditions("Ana"), "");
}

/// Ana has rolled 18 + 7 against DEF 16, and is choosing her Boons.
fn choosing_boons() -> Table {
    let mut table = Table::duel(&ana(SWORD), &bo());
    table.say("ask ana boons ask | mod ana +5 attack | wait | attack | 9 9").asks("to spend");
    table
}

#[test]
fn undoing_a_slip_leaves_the_roll_that_it_interrupted() {
    let mut table = choosing_boons();
    let before = table.json();
    table.say("damage bo 30 | undo");
    assert_eq!(table.json()["fighters"], before["fighters"]);
    table.asks("to spend").restart().say("none");
    assert_eq!(table.attack(), [18 + 7 + 5, 16]);
}

#[test]
fn undoing_a_slip_keeps_the_die_of_the_later_of_two_like_rolls() {
    let mut table = camp();
    table.say("check ana con | check ana con | 7 | note Oops. | undo").asks("second die");
}

#[test]
fn redo_brings_back_a_roll_that_was_undone() {
    let mut table = choosing_boons();
    let (log, prompt) = (table.log(), table.fight.prompt());
    table.say("undo 3");
    assert!(!table.log().contains("Ana declares"));
    table.restart().say("redo 3");
    assert_eq!((table.log(), table.fight.prompt()), (log, prompt));
    table.refuses("redo", "nothing to redo");
}

#[test]
fn redo_brings_back_someone_who_joined() {
    let mut table = camp();
    table.say("add orc | damage orc 1 | undo 2");
    assert_eq!(names(&table), ["Ana", "Bo"]);
    table.restart().say("redo 2");
    assert_eq!(table.hits("Orc"), table.figure("Orc", "full_hits") - 1);
}

#[test]
fn nothing_can_be_redone_once_something_new_has_been_done() {
    let mut table = camp();
    table.say("damage bo 3 | undo | damage bo 5").refuses("redo", "nothing to redo");
    assert_eq!(table.hits("Bo"), 46 - 5);
}
