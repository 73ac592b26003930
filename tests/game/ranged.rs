//! Missiles. Ana's long bow is at +6 for 10 Base Damage, with a range increment of 70', against DEF 16 and AR 4.

use crate::table::{BOW, Table, ana, bo, fighter};

fn at(feet: i32) -> Table {
    Table::apart(BOW, feet)
}

#[test]
fn basic_shot() {
    assert_eq!(at(30).blow("shoot", "7 7"), [2, 16, 20, 9 + 1 + 4 - 4]);
}

#[test]
fn each_full_range_increment_costs_4() {
    for (feet, total) in [(69, 20), (70, 16), (139, 16), (140, 12)] {
        assert_eq!(at(feet).blow("shoot", "7 7")[2], total);
    }
    assert_eq!(Table::duel(&ana(BOW), &bo()).blow("shoot range 150", "7 7")[2], 12);
}

#[test]
fn a_throws_increment_is_the_str_value_or_twice_that() {
    // No ranks in throwing, so only Dex +1.
    for (weapon, feet, total) in [("dagger", 15, 15), ("dagger", 16, 11), ("javelin", 31, 15), ("javelin", 32, 11)] {
        let mut table = Table::apart(&format!("weapons = ['{weapon}']"), feet);
        assert_eq!(table.blow("throw", "7 7")[2], total);
        table.say("wait").refuses("throw", "not in hand").refuses("pickup", "away");
    }
}

#[test]
fn a_bow_takes_3_ap_to_load_and_runs_out_of_arrows() {
    let mut table = Table::apart("weapons = ['long-bow']\ngear = [{ id = 'arrows', count = 2 }]", 30);
    table.blow("attack", "2 2");
    table.say("wait").refuses("attack", "not loaded").say("wait");
    assert_eq!(table.blow("shoot", "2 2")[0], 3 + 2);
    table.say("wait").refuses("shoot", "run out");
}

#[test]
fn crossbows_take_one_round_or_two_to_load() {
    for (weapon, ap) in [("light-crossbow", 5), ("heavy-crossbow", 10)] {
        let mut table = Table::apart(&format!("weapons = ['{weapon}']"), 30);
        table.blow("attack", "4 4");
        assert_eq!(table.say("wait | load").declared_ap(), ap);
        if ap > 5 {
            table.say("wait").refuses("continue; attack", "not loaded").say("continue");
        }
        assert_eq!(table.blow("attack", "4 4")[0], 2);
    }
}

#[test]
fn brace() {
    for (feet, total) in [(30, 20), (70, 20), (140, 20 - 8 + 5)] {
        assert_eq!(at(feet).blow("brace", "7 7")[..3], [3, 16, total]);
    }
}

#[test]
fn defensive_shot() {
    assert_eq!(at(30).blow("defensive-shot", "7 7"), [2, 20, 18, 10 + 2 - 4]);
}

#[test]
fn double_shot() {
    let mut table = at(30);
    table.say("wait").refuses("double-shot", "loaded for that Move").say("load for double-shot");
    assert_eq!(table.declared_ap(), 4);
    assert_eq!(table.blow("double-shot", "7 7 | 5 5"), [3, 16, 18, (10 + 6 - 4) + (10 + 2 - 4)]);
    assert!(table.fight.command("look ana").unwrap().text().contains("Arrows 18"));
}

#[test]
fn double_shots_targets_are_at_most_5_feet_apart_for_20_of_range() {
    let mut table = Table::new(&[&ana(BOW)], &[&bo(), "goblin"]).started();
    table.say("place ana 0,0 | place bo 40,0 | place goblin 40,11 | wait | wait | load for double-shot | wait | wait");
    table.refuses("double-shot bo and goblin", "too far apart");
    table.say("place goblin 40,10 | double-shot bo and goblin | 7 7 | 7 7");
    assert_eq!(table.all("attack", ["total", "def"]), [[22, 16], [22, 17]]);
}

#[test]
fn far_shot() {
    assert_eq!(at(89).blow("far-shot", "7 7"), [2, 15, 19, 10 + 3 - 4]);
    assert_eq!(at(90).blow("far-shot", "7 7")[2], 15);
}

#[test]
fn moving_shot() {
    let mut table = at(60);
    table.blow("shoot", "2 2");
    // It loads as well, and the run costs only its own -2 an AP.
    assert_eq!(table.blow("run 2 toward bo; moving-shot", "8 8"), [5, 17, 16 + 6 - 4, 10 + 2 - 4]);
    assert_eq!(table.at("Ana"), [40, 0]);
    let crossbow = fighter("Ana", "weapons = ['light-crossbow']", "ranks = { crossbows = 5 }");
    Table::duel(&crossbow, &bo()).say("wait").refuses("moving-shot", "bow, sling or thrown");
}

#[test]
fn ranged_disarm() {
    for (feet, total, tn) in [(30, 22, 20), (70, 18, 16)] {
        let mut table = at(feet);
        assert_eq!(table.blow("ranged-disarm", "9 9 | 4 4"), [2, 16, total, 10 + total - 16 - 4]);
        assert_eq!((table.save(), &*table.conditions("Bo")), ([15, tn], "Broadsword on the ground"));
    }
}

#[test]
fn set() {
    assert_eq!(at(30).blow("set", "7 7"), [2, 14, 23, 10 + 7 - 4]);
    at(30).say("wait").refuses("move 1 bo; set", "no movement");
}

#[test]
fn well_aimed_shot() {
    assert_eq!(at(30).blow("well-aimed-shot", "5 5"), [5, 15, 22, 14 + 6 - 2]);
}

#[test]
fn archerys_moves_work_only_with_the_style_and_its_bow() {
    let archer = |bow: &str| {
        format!(
            "format = 1\nname = 'Ana'\nequipment.weapons = ['{bow}']\n[[level]]\n\
             ranks = {{ bows = 5, 'archery:long-bow' = 4 }}\nmoves.'archery:long-bow' = ['set']"
        )
    };
    assert_eq!(Table::duel(&archer("long-bow"), &bo()).blow("set", "7 7")[2], 14 + 4 + 3);
    Table::duel(&archer("long-bow"), &bo()).say("wait").refuses("set using bows", "cannot use Set");
    Table::duel(&archer("short-bow"), &bo()).say("wait").refuses("set", "cannot use Set");
}
