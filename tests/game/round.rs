//! The round: order, Action Points, cancelling, movement, and the ways to make an attack.

use novus::Encounter;

use crate::table::{RULES, SWORD, Table, ana, bo, fighter};

fn bout() -> Table {
    Table::duel(&ana(SWORD), &bo())
}

#[test]
fn initiative_is_rolled_once_and_the_lowest_declares_first_and_resolves_last() {
    // The wolf has +6 and the goblin +2.
    let mut table = Table::new(&[&ana(SWORD)], &["wolf", "goblin"]);
    table.say("go | 10 2 3 | 4 4 | 8 8");
    assert_eq!(["Ana", "Wolf", "Goblin"].map(|name| table.figure(name, "initiative")), [15, 14, 18]);
    for _ in 0..2 {
        table.say("other 1 | other 1 | other 1");
    }
    assert_eq!(table.actors("declare"), ["Wolf", "Ana", "Goblin"].repeat(2));
    assert_eq!(table.actors("action"), ["Goblin", "Ana", "Wolf"].repeat(2));
}

#[test]
fn a_tie_goes_to_the_higher_spd_value() {
    let mut table = Table::new(&[&ana(SWORD)], &["goblin"]);
    table.say("go | 5 5 | 4 4 | other 1 | other 1");
    assert_eq!(table.actors("action"), ["Goblin", "Ana"]);
}

#[test]
fn the_surprised_are_at_minus_20_initiative_for_one_round() {
    let text = "format = 1\nside = [{ name = 'A', members = ['ogre'], surprised = true }, { name = 'B', members = ['zombie'] }]";
    let mut table = Table::of(&Encounter::parse(text, &RULES, |_| Err("none".into())).unwrap()).started();
    assert_eq!((table.figure("Ogre", "initiative"), table.def("Ogre")), (18 - 20, 18));
    assert_eq!(table.say("wait | wait").figure("Ogre", "initiative"), 18);
}

#[test]
fn the_first_round_opens_though_the_last_to_roll_leaves() {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo(), "goblin"]);
    table.say("bleed bo 1 | go | 9 9 | 2 2 | remove goblin");
    assert_eq!((table.fight.round(), table.hits("Bo")), (1, 46));
}

#[test]
fn a_round_has_5_ap_and_one_attack_or_spell() {
    let mut table = bout();
    table.refuses("move 2; attack", "6 AP").refuses("jab; resist", "one attack");
    for (line, ap) in [("draw dagger", 1), ("skill perception", 1), ("move 1; attack", 5), ("run 3", 3)] {
        assert_eq!(bout().say(line).declared_ap(), ap);
    }
}

#[test]
fn an_action_carries_over_only_if_it_fills_the_round() {
    let mut table = bout();
    table.say("wait").refuses("move 1; all-out-attack", "fills the round").say("all-out-attack | wait");
    table.asks("Under way").refuses("continue; move 5", "6 AP").say("continue; move 4 | 2 2");
    assert_eq!(table.attack(), [13, 16]);
}

#[test]
fn an_action_that_carried_over_can_be_abandoned() {
    assert_eq!(bout().say("wait | all-out-attack | wait | abandon; attack | 2 2").attack(), [11, 16]);
}

#[test]
fn a_holder_resolves_first_on_a_shared_initiative_and_pays_1_ap_if_late() {
    for (ip, order) in [(4, ["Ana", "Bo"]), (3, ["Bo", "Ana"])] {
        assert_eq!(bout().say(&format!("other 1 | other 5; hold {ip}")).actors("action"), order);
    }
    let mut table = bout();
    table.say("pace turns | other 5 | other 4").refuses("bo: hold 2", "6 AP").refuses("ana: hold 18", "lower");
    assert_eq!(table.say("ana: hold 3").figure("Ana", "ap"), 4);
    assert_eq!(table.say("pace choices").actors("action"), ["Bo", "Ana"]);
}

#[test]
fn cancelling_takes_the_declared_action_and_replaces_its_def() {
    let mut table = bout();
    table.say("ask bo cancel ask | stab | attack | dodge | 4 4");
    assert_eq!((table.attack(), table.actors("attack").len()), ([15, 16 + 3], 1));
}

#[test]
fn only_an_unresolved_action_is_cancelled_and_only_with_the_ap_for_it() {
    bout().say("ask ana cancel ask | attack | wait").asks("Bo rolls 2d10 for the attack");
    bout().say("ask bo cancel ask | attack | ap bo 2 | attack").asks("Ana rolls 2d10 for the attack");
}

#[test]
fn a_block_stops_one_attack_and_a_dodge_lasts_the_round() {
    for (defence, defs) in [("block | 9 9", &[[16]][..]), ("dodge | 2 2", &[[19], [19]])] {
        let mut table = Table::new(&["ogre", "goblin"], &[&bo()]);
        table.say("go | 9 9 | 8 8 | 2 2 | ask bo cancel ask | mod ogre -9 attack | attack ogre | attack | attack");
        assert_eq!(table.say(defence).say("2 2").asks("Bo declares").all("attack", ["def"]), defs);
    }
}

#[test]
fn fighting_defensively_trades_ab_for_def_up_to_the_ranks() {
    assert_eq!(bout().blow("attack; defensive 3", "7 7"), [4, 19, 18, 10 + 2 - 4]);
    bout().refuses("attack; defensive 6", "which are 5").refuses("defensive 1", "goes with an attack");
}

#[test]
fn several_attacks_share_what_is_left_of_a_high_skill() {
    let expert =
        |talents: &str| fighter("Ana", SWORD, &format!("ranks = {{ heavy-blades = 9 }}\ntalents = [{talents}]"));
    // +16: less 2 and halved for two attacks; less 2 more for a second foe.
    for (talents, line, share) in [
        ("", "attack bo; attack bo", 7),
        ("", "attack bo; attack goblin", 6),
        ("'advanced-combat-training'", "attack bo; attack goblin", 12),
    ] {
        let mut table = Table::new(&[&expert(talents)], &[&bo(), "goblin"]).started();
        assert_eq!(table.say("wait | wait").say(line).declared_ap(), 5);
        assert_eq!(table.say("2 2 | 2 2").all("attack", ["total"]), [[4 + share]; 2]);
    }
    Table::duel(&expert(""), &bo()).say("wait").refuses("attack; attack; attack", "at +4, and the least allowed is +5");
}

#[test]
fn further_attacks_follow_everyones_first_in_initiative_order() {
    let expert = |name| fighter(name, SWORD, "ranks = { heavy-blades = 5 }");
    let mut table = Table::duel(&expert("Ana"), &expert("Bo"));
    table.say("attack; attack | attack; attack | 2 2 | 2 2 | 2 2 | 2 2");
    assert_eq!(table.actors("attack"), ["Ana", "Bo", "Ana", "Bo"]);
}

#[test]
fn one_who_drops_before_his_turn_loses_it_and_his_attacker_may_pick_another() {
    let mut table = Table::new(&[&ana(SWORD), &fighter("Cy", SWORD, "")], &[&bo(), "zombie"]);
    table.say("go | 9 9 | 8 8 | 3 3 | 2 2 | hits bo 5 | wait | attack ana | attack bo | attack bo | 7 7");
    table.asks("Who instead").refuses("bo", "cannot be the target").say("zombie | 7 7");
    assert_eq!((table.actors("attack"), table.hits("Zombie")), (vec!["Ana".into(), "Cy".into()], 40 - 15));
}

#[test]
fn walking_covers_base_movement_and_running_twice_that_at_minus_2_an_ap() {
    let mut table = Table::apart(SWORD, 25);
    table.say("wait").refuses("move 1 bo; attack", "15' away").say("run 1 bo; attack | 7 7");
    assert_eq!((table.at("Ana"), table.attack()), ([20, 0], [21 - 2, 16]));
}

#[test]
fn a_whole_round_of_running_tells_on_the_next_and_no_more() {
    let mut table = Table::apart(SWORD, 205);
    table.say("wait | run 5 bo | wait | run 5 bo");
    assert_eq!(table.blow("attack", "7 7")[2], 21 - 10);
    assert_eq!(table.blow("attack", "7 7")[2], 21);
}

#[test]
fn a_run_that_was_lost_winds_nobody() {
    let mut table = bout();
    table.say("run 5 | condition bo stunned for 1 | wait | attack | wait | 2 2");
    assert_eq!(table.attack()[0], 11);
}

#[test]
fn a_sprint_goes_as_far_as_an_athletics_roll() {
    // 29 + 2 feet is two full steps of 5 above a run.
    let mut table = Table::apart(SWORD, 36);
    table.say("wait | sprint 1 bo; attack | 10 9 10 1");
    assert_eq!(table.say("7 7").attack(), [21 - 2 - 2, 16]);
}

#[test]
fn a_foe_who_has_moved_off_is_out_of_reach() {
    let mut table = Table::apart(SWORD, 5);
    table.say("attack | move 1 away bo").told("the target is 15' away").asks("Bo declares");
}

#[test]
fn prone_def_is_12_and_magic_and_nothing_else() {
    let shielded = fighter("Bo", "weapons = ['broadsword']\narmor = ['full-shield']", "");
    let mut table = Table::duel(&ana(SWORD), &shielded);
    table.say("condition bo prone | condition bo half-cover | mod bo +3 def | cut; defensive 2 | attack | 2 2 | 7 7");
    assert_eq!(table.all("attack", ["total", "def"]), [[11, 12], [14 + 7 + 1 - 2 - 4, 16]]);
    table.refuses("move 1", "stand up").say("stand");
    assert_eq!((table.declared_ap(), table.say("wait").def("Bo")), (2, 16 + 5 + 2 + 3));
}

#[test]
fn cover_adds_2_or_4() {
    for (cover, def) in [("half-cover", 18), ("full-cover", 20)] {
        assert_eq!(bout().say(&format!("condition bo {cover}")).def("Bo"), def);
    }
}

#[test]
fn the_stunned_neither_act_nor_cancel_nor_keep_a_moves_def() {
    let mut table = bout();
    table.say("ask bo cancel ask | cut; defensive 3 | condition bo stunned for 1 | attack | 2 2");
    assert_eq!(table.asks("Bo declares").all("attack", ["def"]), [[16]]);
}

#[test]
fn each_condition_does_what_its_entry_says() {
    // The change to an attack's total, or none if no attack can be made; and the DEF.
    for (condition, attack, def) in [
        ("dazed", Some(-4), 16),
        ("blind", Some(-8), 12),
        ("entangled", Some(-2), 14),
        ("poisoned", Some(-2), 16),
        ("diseased", Some(-1), 16),
        ("invisible", Some(0), 20),
        ("behind", Some(4), 16),
        ("unaware", Some(0), 12),
        ("lycanthropy", Some(0), 16),
        ("paralysed", None, 12),
        ("asleep", None, 12),
        ("unconscious", None, 12),
        ("enthralled", None, 16),
        ("afraid", None, 16),
        ("fumbling", None, 16),
    ] {
        let mut table = Table::new(&[&ana(SWORD)], &[&bo()]);
        assert_eq!(table.say(&format!("condition ana {condition}")).def("Ana"), def, "{condition}");
        match attack {
            Some(by) => assert_eq!(table.say("ana: attack | 7 7").attack()[0], 21 + by, "{condition}"),
            None => drop(table.refuses("ana: attack", "")),
        }
    }
}

#[test]
fn of_one_condition_twice_the_longer_stands() {
    assert_eq!(bout().say("condition bo dazed for 3 | condition bo dazed for 2").conditions("Bo"), "dazed (3 rounds)");
}

#[test]
fn a_called_shot_meets_only_that_places_armor() {
    let armored = fighter("Bo", "armor = ['plate', 'pot-helm', 'metal-bracers']", "");
    for (place, total, ar) in [("head", 25 - 8, 3), ("arm", 25 - 4, 6), ("leg", 25 - 4, 0)] {
        let mut table = Table::duel(&ana(SWORD), &armored);
        assert_eq!(table.blow(&format!("attack {place}"), "9 9")[2..], [total, 10 + total - 16 - ar]);
    }
}

#[test]
fn a_limb_is_at_minus_2_for_each_hit_and_useless_past_the_con_value() {
    let mut table = Table::duel(&ana(""), &bo());
    // Two punches of 4 + 1 come to his Con of 10, and a third passes it.
    table.say("attack | basic-punch arm | 7 7 | 2 2 | attack | basic-punch arm | 7 7 | 2 2");
    assert_eq!(table.all("attack", ["total"]), [[17], [11 - 2], [17], [11 - 4]]);
    table.say("wait | basic-punch arm | 7 7").refuses("jab", "limb is useless");
    assert_eq!(table.conditions("Bo"), "arm useless; Broadsword on the ground");
}

#[test]
fn head_damage_earns_boon_points_that_only_addle() {
    let mut table = bout();
    // 10 + 1 damage exceeds two multiples of 5.
    table.say("ask ana boons ask | wait | attack head | 9 9").asks("2 Boon Points");
    table.refuses("knock-prone", "earned 0").say("stunning-blow | 2 2").told("Bo is stunned");
    assert_eq!(bout().say("wait | attack head | 8 9").last("attack", ["boons"]), [1]);
}

#[test]
fn a_sneak_attack_earns_a_boon_point_but_not_at_long_range() {
    for (kit, line, boons) in [
        (SWORD, "attack sneak", 1),
        ("weapons = ['long-bow']", "attack sneak range 69", 1),
        ("weapons = ['long-bow']", "attack sneak range 70", 0),
    ] {
        assert_eq!(Table::duel(&ana(kit), &bo()).say("wait").say(line).say("8 8").last("attack", ["boons"]), [boons]);
    }
}

#[test]
fn the_unaware_have_def_12_until_attacked() {
    let mut table = bout();
    table.say("ask bo cancel ask | condition bo unaware | wait | attack | 2 2");
    assert_eq!((table.attack(), table.def("Bo")), ([11, 12], 16));
}

#[test]
fn waylaying_doubles_base_damage_and_may_knock_out() {
    let thief = |weapon: &str| fighter("Ana", &format!("weapons = ['{weapon}']"), "talents = ['waylaying']");
    let mut table = Table::duel(&thief("mace"), &fighter("Bo", "armor = ['pot-helm']", ""));
    assert_eq!(table.blow("attack behind waylay", "7 7 | 6 6 | 4")[2..], [21 + 4, 2 * 10 - 1]);
    assert_eq!(table.told("unconscious for 4 minutes").save(), [12 + 5 + 2, 15 + 5]);
    Table::duel(&thief("mace"), &bo()).say("wait").refuses("attack waylay", "from behind");
    Table::duel(&thief("dagger"), &bo()).say("wait").refuses("attack behind waylay", "blunt or heavy");
    bout().refuses("attack behind waylay", "Waylaying Talent");
}

#[test]
fn a_fate_point_adds_5_once_the_dice_are_seen() {
    let mut table = bout();
    table.say("ask ana fate ask | wait | attack | 2 2").asks("totals 11 against 16").say("yes");
    assert_eq!((table.attack(), table.figure("Ana", "fate_points"), table.hits("Bo")), ([16, 16], 2, 40));
}

#[test]
fn a_nova_roll_is_11_and_earns_a_fate_point() {
    let mut table = bout();
    assert_eq!((table.blow("attack", "1 10")[2], table.figure("Ana", "fate_points")), (11 + 7, 4));
}

#[test]
fn an_opposed_roll_that_ties_goes_to_the_one_resisting() {
    for (dice, winner) in [("5 6", "Bo"), ("5 5", "Ana")] {
        // Her Stealth is +1 and his Perception +0.
        bout().say("oppose ana stealth against bo perception | 5 5").say(dice).told(&format!("{winner} wins"));
    }
}

#[test]
fn a_modifier_given_once_waits_for_a_roll_that_it_bears_on() {
    let mut table = bout();
    table.say("mod ana +3 attack once | check ana con | 5 5");
    assert_eq!([table.blow("attack", "2 2")[2], table.blow("attack", "2 2")[2]], [14, 11]);
}

#[test]
fn the_gm_can_set_any_figure_and_lift_what_he_put_on() {
    let mut table = bout();
    table.say("hits bo 20 | heal bo 100 | damage bo 7 | fate bo 1 | init bo 30 | mod bo -2 def for 2 as mud");
    assert_eq!(["hits", "fate_points", "initiative", "def"].map(|key| table.figure("Bo", key)), [39, 1, 30, 14]);
    assert_eq!(table.asks("Ana declares").say("lift bo mud").def("Bo"), 16);
    table.refuses("lift bo mud", "no condition or modifier").say("note Cold, wet, dark").told("Cold, wet, dark");
    assert_eq!(table.say("condition bo disarmed").conditions("Bo"), "Broadsword on the ground");
    table.say("end").refuses("bo: dodge", "for a fight");
}

#[test]
fn a_roll_with_a_stray_word_is_refused_before_any_die_is_asked_for() {
    let mut table = Table::new(&[&fighter("Ana", "", "ranks = { 'lore:tides' = 1 }")], &[&bo()]);
    for line in ["check ana con 15 x", "oppose ana con against bo con x", "identify ana 3 x", "attune ana 2 x"] {
        table.refuses(line, "`x` is not understood");
    }
    table.refuses("check all lore:tides", "Bo has no skill");
}
