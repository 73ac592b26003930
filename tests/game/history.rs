//! Timers, joining and leaving, undo, restarts and typed dice: where combat trackers tend to go wrong.

use novus::{Dice, Encounter, Fight};

use crate::table::{RAGLIN, RULES, SWORD, Table, YSOLDE, ana, bo, encounter, fighter};

fn read(sides: &str) -> Result<Encounter, String> {
    Encounter::parse(&format!("format = 1\n{sides}"), &RULES, |_| Err("none".into())).map_err(|error| error.to_string())
}

#[test]
fn the_sample_ambush_plays_to_its_end_and_repeats_for_a_seed() {
    let files = |name: &str| Ok(if name == "raglin.toml" { RAGLIN } else { YSOLDE }.parse()?);
    let ambush = Encounter::parse(include_str!("../fixtures/cases/ambush.toml"), &RULES, files).unwrap();
    let [first, second] = [(); 2].map(|()| {
        let mut fight = Fight::new(&ambush, Dice::seeded(7));
        fight.finish().unwrap();
        assert!(fight.winner().is_some() && !fight.is_fighting());
        fight.save()
    });
    assert_eq!(first, second);
}

#[test]
fn a_stun_costs_as_many_turns_before_the_victims_turn_as_after_and_outlasts_its_giver() {
    for (initiative, declarations, first_round) in [
        ("9 9 | 2 2 | 5 5", "wait | other 1 | stunning-strike", 0),
        ("5 5 | 2 2 | 9 9", "wait | stunning-strike | other 1", 1),
    ] {
        let mut table = Table::new(&[&ana(""), &fighter("Cy", "", "")], &[&bo()]);
        // The Save fails by 3, for 2 rounds.
        table.say("go").say(initiative).say(declarations).say("9 9 | 7 7 | remove ana");
        while table.fight.round() < 6 {
            table.say(if table.fight.prompt().starts_with("Bo") { "other 1" } else { "wait" });
        }
        let acted: Vec<_> = table.fight.events().filter(|it| it.kind() == "action").map(|it| it.round()).collect();
        assert_eq!(acted, [[3, 4, 5], [1, 4, 5]][first_round]);
    }
}

#[test]
fn those_who_tie_or_join_late_act_once_each_in_an_order_that_survives_a_restart() {
    let mut table = Table::new(&[&ana(SWORD)], &["goblin", "goblin"]);
    table.say("go | 2 2 | 6 6 | 6 6 | condition ana dazed for 3 | pace turns | other 1 | other 1 | other 1 | next");
    table.say("add goblin | 6 6").restart().say("other 1 | pace choices").restart();
    assert_eq!(table.conditions("Ana"), "dazed (2 rounds)");
    table.say("other 1 | other 1 | other 1 | other 1");
    assert_eq!(table.actors("action"), ["Goblin 1", "Goblin 2", "Goblin 3", "Ana"].repeat(2));
}

#[test]
fn numbers_are_never_reused_so_holds_and_the_log_keep_their_meaning() {
    let mut table = Table::new(&[&ana("")], &["goblin"; 3]);
    table.say("ana: hold goblin 3 | 9 9 | 2 2 | remove goblin 2 | add 2 goblin").restart();
    let names: Vec<_> = table.json()["fighters"].as_array().unwrap().iter().map(|row| row["name"].clone()).collect();
    assert_eq!(names, ["Ana", "Goblin 1", "Goblin 3", "Goblin 4", "Goblin 5"]);
    assert_eq!((&*table.conditions("Goblin 3"), &*table.actors("override")[0]), ("held by Ana", "Goblin 2"));
}

#[test]
fn undoing_a_takedown_restores_everything_even_after_a_restart() {
    let mut table = Table::duel(&ana(""), &bo());
    let before = table.say("pace turns | cut; defensive 2 | takedown").json();
    assert_eq!(table.say("next | 9 9 | 2 2").hits("Bo"), 46 - (6 + 1 - 4));
    assert_eq!(table.restart().say("undo").json(), before);
}

#[test]
fn undoing_a_closing_step_brings_back_the_stun_that_it_lifted() {
    let mut table = Table::duel(&ana(""), &bo());
    table.say("pace turns | bleed bo 2 | other 1 | other 1 | next | next | condition bo stunned for 1 | next");
    let before = table.say("other 1 | next").json();
    assert_eq!((&*table.say("next").conditions("Bo"), table.hits("Bo")), ("bleeding 2", 42));
    table.restart().say("undo");
    assert_eq!((table.hits("Bo"), &table.json()["events"]), (44, &before["events"]));
    assert!(table.conditions("Bo").starts_with("stunned"));
    assert_eq!((&*table.say("next").conditions("Bo"), table.fight.round()), ("bleeding 2", 3));
}

#[test]
fn a_held_fighters_choice_to_wait_is_logged_and_can_be_undone() {
    let mut table = Table::duel(&ana(""), &bo());
    table.blow("hold", "7 7 | 2 2");
    table.say("wait").asks("Ana declares").say("undo").asks("Bo declares");
    assert_eq!(table.fight.round(), 2);
}

#[test]
fn typed_dice_are_asked_for_one_by_one_and_checked() {
    let mut table = Table::duel(&ana(SWORD), &bo());
    table.say("wait | attack | 10 4").asks("explo").refuses("11", "11 is not a face").restart().asks("explo");
    assert_eq!(table.say("3").told("(10+4+3, typed)").attack()[0], 17 + 7);
}

#[test]
fn the_log_shows_the_arithmetic_of_every_result() {
    let mut table = Table::duel(&ana(""), &bo());
    table.blow("knockout", "9 9 | 8 8 | 6");
    for working in [
        "20 = 18 dice (9+9, typed) + 7 Basic Martial Arts* - 5 Knockout*, against DEF 16 = 15 base + 1 for ranks",
        "4 Base (2 Knockout + 2 Str*) + 4 Scaled - 4 AR",
        "21 = 16 dice (8+8, typed) + 5 base, TN 22 = 20 + the attacker's Str bonus; missed by 1",
        "Ana rolls 6 for the duration. [1d10, with dice (6, typed)]",
    ] {
        table.told(working);
    }
}

#[test]
fn dice_given_in_advance_are_used_in_the_order_rolled() {
    let dice = Dice::typed([9, 9, 2, 2, 8, 8, 3, 3, 6]);
    let mut table = Table { fight: Fight::new(&encounter(&RULES, &[&ana("")], &[&bo()]), dice) };
    table.say("ask all cancel never | go | wait | knockout");
    assert_eq!((table.told("unconscious for 6 rounds").attack(), table.save()), ([18, 16], [11, 22]));
}

#[test]
fn a_position_that_is_no_number_and_an_empty_side_are_refused() {
    let foes = "[[side]]\nname = 'B'\nat = [0, 0]\nmembers = ['ogre']";
    for at in ["nan", "inf", "1e300"] {
        assert!(read(&format!("[[side]]\nname = 'A'\nat = [{at}, 0]\nmembers = ['ogre']\n{foes}")).is_err(), "{at}");
        Table::apart(SWORD, 5).refuses(&format!("place ana {at},0"), "not a position");
    }
    assert!(read(&format!("[[side]]\nname = 'A'\nmembers = []\n{foes}")).unwrap_err().contains("no members"));
}

#[test]
fn two_on_one_spot_are_pushed_apart_in_a_definite_direction() {
    let mut table = Table::apart("", 0);
    table.blow("shove", "7 7 | 2 2 | 6");
    assert_eq!(table.at("Bo"), [6, 0]);
}

#[test]
fn iron_fist_buys_one_lightning_attack_on_a_prone_zombie_and_no_more() {
    let mut table = Table::duel(&ana(""), "zombie");
    table.say("condition zombie prone | ask ana boons ask | wait | iron-fist | 5 5 | lightning-attack | zombie");
    table.say("10 9 10 3").refuses("lightning-attack", "not itself granted").say("no").asks("Zombie declares");
    assert_eq!(table.all("attack", ["total", "boons"]), [[15, 2], [32 + 7 - 4, 2]]);
}

#[test]
fn a_fight_that_nobody_can_win_is_a_draw_after_100_rounds() {
    let mut fight = Fight::new(&encounter(&RULES, &["zombie"], &["ogre"]), Dice::seeded(1));
    fight.command("condition all paralysed").unwrap();
    fight.finish().unwrap();
    assert_eq!((fight.winner(), fight.round(), fight.is_fighting()), (None, 100, false));
}
