//! Dying, healing, hazards, and what creatures do and shrug off.

use crate::table::{SWORD, Table, ana, bo, fighter};

/// Outside a fight. Ana has 3 ranks in First Aid.
fn camp(gear: &str) -> Table {
    Table::new(&[&fighter("Ana", &format!("gear = [{gear}]"), "ranks = { first-aid = 3 }")], &[&bo()])
}

/// Outside a fight, Ana hits a creature for 10 Base Damage and `over` Scaled.
fn struck(creature: &str, weapon: &str, over: i64) -> Table {
    let mut table = Table::new(&[&ana(&format!("weapons = [{weapon}]"))], &[creature]);
    let by = table.json()["fighters"][1]["def"].as_i64().unwrap() + over - 21;
    table.say(&format!("mod ana {by:+} attack | ana: attack | 7 7"));
    table
}

#[test]
fn at_0_hits_one_is_helpless_and_below_minus_10_dead() {
    for (damage, state) in [(45, ""), (46, "down"), (56, "down"), (57, "dead")] {
        assert_eq!(camp("").say(&format!("damage bo {damage}")).conditions("Bo"), state);
    }
    assert_eq!(camp("").say("hits bo 0").refuses("bo: attack ana", "only action is First Aid").def("Bo"), 12);
}

#[test]
fn the_dying_may_only_try_to_stabilize_at_tn_25() {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo(), "zombie"]).started();
    table.say("hits bo -2 | bleed bo 3 | wait | wait");
    table.refuses("attack ana", "stabilize").say("aid | wait | wait | 10 9 5");
    assert_eq!(table.told("TN 25").hits("Bo"), -8);
    assert_eq!((&*table.say("aid | wait | wait | 10 9 6").conditions("Bo"), table.hits("Bo")), ("down", -8));
}

#[test]
fn bleeding_goes_on_until_first_aid_at_15_and_3_for_each_point() {
    let mut table = camp("");
    table.say("bleed bo 2").refuses("pass 1 hour", "bleed to death").say("ana: aid bo | 8 9").told("TN 21");
    assert_eq!(table.conditions("Bo"), "bleeding 2");
    assert_eq!(table.say("ana: aid bo | 9 9").conditions("Bo"), "");
}

#[test]
fn the_closing_step_bleeds_then_chokes_then_ends_what_has_run_out() {
    let mut table = Table::duel(&ana(""), &bo());
    table.blow("choke-hold", "7 7 | 9 9");
    table.say("bleed bo 1 | mod bo +1 saves for 1 | wait | keep | 5 6");
    let kinds: Vec<_> = table.fight.events().map(|event| event.kind()).collect();
    assert_eq!((&kinds[kinds.len() - 4..], table.save()), (&["damage", "save", "condition", "round"][..], [17, 17]));
}

#[test]
fn eight_unbroken_hours_of_rest_heal_5_and_the_con_bonus() {
    let hardy = ana("").replace("dex = 13", "con = 16");
    let mut table = Table::new(&[&hardy], &[&bo()]);
    table.say("hits ana 10 | pass 7 hours sleeping | pass 1 minute | pass 7 hours resting");
    assert_eq!(table.hits("Ana"), 10);
    assert_eq!(table.say("pass 1 hour sleeping").hits("Ana"), 17);
    assert_eq!(table.say("pass 30 days resting").hits("Ana"), 52);
}

#[test]
fn a_fight_breaks_a_rest() {
    let mut table = camp("");
    table.say("hits bo 10 | pass 4 hours sleeping");
    assert_eq!(table.started().say("end | pass 4 hours sleeping").hits("Bo"), 10);
}

#[test]
fn first_aid_at_tn_20_adds_its_ranks_to_one_rest() {
    for (dice, hits) in [("8 8", 10 + 5 + 5), ("8 9", 10 + 5 + 3 + 5)] {
        assert_eq!(
            camp("").say("hits bo 10 | ana: aid tend bo").say(dice).say("pass 16 hours sleeping").hits("Bo"),
            hits
        );
    }
}

#[test]
fn stat_damage_returns_at_1_for_each_day_in_bed() {
    let mut table = camp("");
    table.say("poison bo save con 18 drain con 2 | 6 6 | check bo con | 5 5");
    assert_eq!(table.all("save", ["total", "tn"]), [[17, 18], [10 + 5 - 1, 15]]);
    assert_eq!(table.say("pass 2 days | pass 1 day resting").conditions("Bo"), "-1 Con");
}

#[test]
fn remedies_heal_what_they_are_for_and_are_used_up() {
    let mut table =
        camp("'healing', 'heal-burns', 'insect-venom-antidote', 'cure-paralysis', 'cure-blindness', 'cure-disease'");
    table.say("damage bo 20 | damage bo 6 fire | poison bo save con 20 hits 1d10 poisoned | 2 2 | 4");
    assert_eq!(table.say("ana: use healing on bo | 7").hits("Bo"), 16 + 7);
    assert_eq!(table.say("ana: use heal-burns on bo | 9 9").hits("Bo"), 23 + 6);
    assert_eq!(table.say("ana: use insect-venom-antidote on bo").hits("Bo"), 29 + 4);
    table.say("condition bo paralysed | condition bo blind | condition bo diseased");
    table.say("ana: use cure-paralysis on bo; use cure-blindness on bo; use cure-disease on bo");
    assert_eq!(table.refuses("ana: use healing", "none left").conditions("Bo"), "");
}

#[test]
fn a_fall_attacks_at_1_for_every_2_feet_and_ignores_armor() {
    // +10 for 10 Base Damage, against 15 and his Spd bonus of 0.
    assert_eq!(camp("").say("fall bo 20 | 4 4").hits("Bo"), 46 - (10 + 3));
    assert_eq!(camp("").say("fall bo 20 | 8 8").hits("Bo"), 46 - (10 + 11 + 5));
    assert_eq!(camp("").say("fall bo 20 | 2 2").hits("Bo"), 46);
}

#[test]
fn acrobatics_takes_2_feet_a_rank_off_a_fall() {
    let mut table = Table::new(&[&fighter("Ana", "", "ranks = { acrobatics = 4 }")], &[&bo()]);
    assert_eq!(table.say("fall ana 20 | 5 5 | 5 5").hits("Ana"), 46 - (6 + 1));
}

#[test]
fn one_who_beats_a_traps_initiative_may_defend() {
    let mut table = camp("");
    table.say("ask bo cancel ask | trap bo attack 10 8 | 5 5 | 6 6 | dodge | 5 5");
    assert_eq!((table.attack(), table.hits("Bo"), table.def("Bo")), ([20, 19], 46 - (8 + 1 - 4), 16));
    table.say("trap bo attack 10 8 unaware | 2 2 | 9 9 | 5 5");
    assert_eq!(table.attack(), [20, 16]);
}

#[test]
fn a_mace_does_nothing_to_a_zombie() {
    assert_eq!(
        [struck("zombie", "'mace'", 5).hits("Zombie"), struck("zombie", "'broadsword'", 5).hits("Zombie")],
        [40, 25]
    );
}

#[test]
fn skeletons_and_vampires_take_half_from_plain_weapons() {
    let magic = "{ id = 'broadsword', magic = true }";
    for (creature, weapon, damage) in [
        ("skeleton-warrior", "'broadsword'", 24 / 2 - 5),
        ("skeleton-warrior", "'mace'", 24 - 5),
        ("skeleton-warrior", magic, 24 - 5),
        ("vampire-spawn", "'mace'", 24 / 2 - 10),
        ("vampire-spawn", magic, 24 - 10),
    ] {
        assert_eq!(struck(creature, weapon, 14).last("damage", ["damage"]), [damage]);
    }
}

#[test]
fn regeneration_gives_1_a_minute_except_of_lasting_harm() {
    let mut table = struck("zombie", "'broadsword'", 0);
    assert_eq!(table.say("damage zombie 5 fire | pass 3 minutes").hits("Zombie"), 25 + 3);
    assert_eq!(table.say("pass 1 hour").hits("Zombie"), 35);
    for (weapon, hits) in [("'broadsword'", 78), ("{ id = 'broadsword', silver = true }", 73)] {
        assert_eq!(struck("werewolf", weapon, 0).say("pass 1 hour").hits("Werewolf"), hits);
    }
    let mut table = Table::new(&[&bo()], &["skeleton-warrior"]);
    assert_eq!(table.say("hits skeleton -1 | pass 23 minutes").hits("Skeleton Warrior"), 1 + 3);
}

#[test]
fn regeneration_counts_the_rounds_of_a_fight() {
    let mut table = Table::duel(&bo(), "zombie");
    table.say("damage zombie 5").say(&["wait"; 22].join("|"));
    assert_eq!([table.hits("Zombie"), table.say("wait | wait").hits("Zombie")], [35, 36]);
}

#[test]
fn special_attacks_force_their_saves() {
    let attacked = |creature: &str, lines: &str| Table::new(&[&bo()], &[creature]).say(lines).conditions("Bo");
    // Claws at +8 do 5 + 10 - 4.
    assert_eq!(attacked("skeleton-warrior", "skeleton: attack with claws | 9 9 | 4 5"), "-2 Con");
    assert_eq!(attacked("werewolf", "werewolf: attack with bite | 2 2 | 8 8"), "lycanthropy");
    assert_eq!(attacked("vampire-spawn", "vampire: attack with bite | 2 2"), "-1 Con");
    assert_eq!(attacked("vampire-spawn", "vampire: use hypnotic-gaze on bo | 5 6"), "enthralled");
    assert_eq!(attacked("giant-ant", "giant-ant: attack with sting | 9 9 | 2 2 | 3"), "poisoned (1 minute)");
}

#[test]
fn a_breath_catches_all_in_its_cone_once_a_minute() {
    let mut table = Table::new(&["ancient-dragon"], &["ogre", "ogre", "ogre"]);
    table.say("place ancient 0,0 | place ogre 1 40,0 | place ogre 2 40,9 | place ogre 3 40,12");
    table.say("ancient: attack ogre 1 with breath | 2 2 | 2 2");
    assert_eq!(["Ogre 1", "Ogre 2", "Ogre 3"].map(|name| table.hits(name)), [84 - 74, 84 - 74, 84]);
    table.refuses("ancient: attack ogre 3 with breath-line", "not ready").say("pass 1 minute");
    assert_eq!(table.say("condition ancient asleep").conditions("Ancient Dragon"), "");
}

#[test]
fn holy_oil_burns_the_unholy_for_three_damaging_hits() {
    let ana = ana("weapons = ['broadsword']\ngear = ['holy-oil']");
    let mut table = Table::new(&[&ana], &["skeleton-warrior", "ogre"]);
    table.say("ana: use holy-oil | ana: attack ogre | 5 6 | ana: shove skeleton with broadsword | 5 5 | 9 9");
    assert_eq!([table.hits("Ogre"), table.hits("Skeleton Warrior")], [84 - 10, 57]);
    // As a magic weapon it is not halved: 10 - 5, and 5 + 2 Holy.
    for _ in 0..3 {
        table.say("ana: attack skeleton | 5 5 | 2");
    }
    assert_eq!((table.hits("Skeleton Warrior"), &*table.conditions("Ana")), (57 - 3 * 12, ""));
}
