//! Melee Moves and Styles. Unless a test says otherwise, Ana rolls 14 at +7 for 10 Base Damage, against DEF 16 and AR 4.

use crate::table::{SWORD, Table, ana, bo, encounter, fighter, house_rules};

/// With Shield Training it gives 4 DEF, for 20 in all.
const SHIELD: &str = "weapons = ['broadsword']\narmor = ['normal-shield']";

fn bout() -> Table {
    Table::duel(&ana(SWORD), &bo())
}

/// The Style is +4 with Dex and the short sword does 7 Base Damage, the dagger 5. Her 5 ranks in Light Blades guard for 2.
fn combo() -> Table {
    let pair = "ranks = { 'two-weapon-combo:short-sword+dagger' = 3 }";
    Table::duel(&fighter("Ana", "weapons = ['short-sword', 'dagger']", pair), &bo())
}

#[test]
fn basic_melee_attack() {
    assert_eq!(bout().blow("attack", "7 7"), [4, 16, 21, 8 + 2 + 5 - 4]);
    assert_eq!(bout().blow("attack", "4 5"), [4, 16, 16, 8 + 2 - 4]);
    assert_eq!(bout().blow("attack", "4 4"), [4, 16, 15, 0]);
}

#[test]
fn a_basic_attack_takes_3_4_or_5_ap_by_the_weapons_size() {
    for (weapon, ap) in [("dagger", 3), ("short-sword", 3), ("mace", 4), ("greatsword", 5), ("pole-axe", 5)] {
        assert_eq!(Table::duel(&ana(&format!("weapons = ['{weapon}']")), &bo()).blow("attack", "2 2")[0], ap);
    }
}

#[test]
fn base_damage_is_at_least_1_and_armor_can_stop_it_all() {
    let weakling = "format = 1\nname = 'Ana'\nstats = { str = 6 }";
    let mut table = Table::duel(weakling, &bo());
    table.blow("basic-punch", "9 9");
    assert_eq!(table.last("damage", ["base", "scaled", "ar", "damage"]), [1, 0, 4, 0]);
}

#[test]
fn all_out_attack() {
    let mut table = bout();
    table.say("wait").refuses("all-out-attack; defensive 1", "Fighting Defensively").say("all-out-attack");
    assert_eq!((table.declared_ap(), table.hits("Bo")), (4 + 2, 46));
    assert_eq!(table.blow("continue", "7 7"), [1, 14, 23, 10 + 4 + 7 - 4]);
}

#[test]
fn cut() {
    assert_eq!(bout().blow("cut", "7 7"), [4, 17, 22, 10]);
    Table::duel(&ana("weapons = ['mace']"), &bo()).say("wait").refuses("cut", "edged weapon");
}

#[test]
fn feint() {
    let mut table = bout();
    assert_eq!(table.blow("feint", "7 7 | 7 7"), [4, 17, 23, 10 - 4]);
    assert_eq!((table.save(), table.def("Bo")), ([19, 15 + 5], 16 - 5));
    assert_eq!(table.say("wait | wait").def("Bo"), 16);
}

#[test]
fn killing_strike() {
    let mut table = bout();
    assert_eq!(table.blow("killing-strike", "7 7"), [4, 15, 18, 12 + 2 - 4]);
    assert_eq!(table.last("attack", ["boons"]), [1]);
}

#[test]
fn moving_strike() {
    let mut table = Table::apart(SWORD, 40);
    assert_eq!(table.blow("moving-strike", "7 7"), [5, 14, 22, 13 + 6 - 4]);
    assert_eq!(table.at("Ana"), [35, 0]);
    table.say("wait").refuses("moving-strike", "needs a run of 10'");
}

#[test]
fn parry() {
    let mut table = bout();
    table.say("ask bo cancel ask | attack | attack | parry | 3 3").told("Bo stops Ana's attack with Parry. [17 = ");
    let mut table = bout();
    assert_eq!(table.say("parry | attack | 2 3 | 4 5").attack(), [16, 17]);
}

#[test]
fn power_strike() {
    assert_eq!(bout().blow("power-strike", "7 7"), [5, 15, 19, 16 + 3 - 4]);
}

#[test]
fn probe() {
    let mut table = bout();
    assert_eq!(table.blow("probe", "7 7"), [4, 17, 20, 8 + 4 - 4]);
    assert_eq!(table.blow("attack", "2 2")[2], 4 + 7 + 3);
    assert_eq!(table.blow("attack", "2 2")[2], 4 + 7);
}

#[test]
fn riposte() {
    let mut table = bout();
    table.say("ask bo cancel ask | attack | attack | riposte | 5 5 | 6 6");
    assert_eq!((table.attack(), table.hits("Ana"), table.hits("Bo")), ([19, 16], 46 - 13, 46));
    table.asks("Bo declares");
}

#[test]
fn shield_bash() {
    let mut table = Table::duel(&ana(SHIELD), &bo());
    assert_eq!(table.def("Ana"), 20);
    assert_eq!(table.blow("shield-bash", "7 7 | 7 7"), [3, 16, 22, 3 + 1 + 2 + 6 - 4]);
    assert_eq!(table.told("Bo is dazed for 1 round").save(), [19, 20]);
    bout().say("wait").refuses("shield-bash", "needs a shield");
}

#[test]
fn shield_parry() {
    let mut table = Table::duel(&fighter("Bo", "weapons = ['long-bow']", ""), &ana(SHIELD));
    table.say("ask ana cancel ask | attack | shoot").refuses("block", "does not stop missiles");
    // 2 + 1 - 4 on the dice, at +13 against 10 + 6; the shield then gives no DEF.
    table.say("shield-parry | 2 1 4 | 2 2").told("fails to stop Bo's attack with Shield Parry. [12 = ").told("TN 16");
    assert_eq!(table.attack(), [10, 16]);
}

#[test]
fn shield_ram() {
    let mut table = Table::apart(SHIELD, 5);
    assert_eq!(table.blow("shield-ram", "7 7 | 7 7 | 4"), [5, 16, 21, 6 + 2 + 5 - 4]);
    assert_eq!((table.save(), table.at("Bo"), &*table.conditions("Bo")), ([21, 22], [9, 0], "prone"));
}

#[test]
fn attacking_with_a_shield_takes_shield_training() {
    let untrained = ana(SHIELD).replace(", 'shield-training'", "");
    let mut table = Table::duel(&untrained, &bo());
    table
        .say("wait")
        .refuses("shield-bash", "Shield Training")
        .refuses("shield-ram", "Shield Training")
        .say("shield-parry");
    assert_eq!(table.def("Ana"), 16 + 3);
}

#[test]
fn slash() {
    // The last hit is the first round's bleeding.
    assert_eq!(bout().blow("slash", "7 7"), [4, 16, 20, 10 + 4 - 4 + 1]);
}

#[test]
fn stab() {
    assert_eq!(bout().blow("stab", "7 7"), [3, 15, 23, 10 + 7 - 4]);
    Table::duel(&ana("weapons = ['falchion']"), &bo()).say("wait").refuses("stab", "piercing weapon");
}

#[test]
fn thrust() {
    assert_eq!(bout().blow("thrust", "7 7"), [4, 16, 20, 10 + 4 - 2]);
}

#[test]
fn trip() {
    let mut table = bout();
    assert_eq!(table.blow("trip", "7 7 | 8 8"), [4, 16, 22, 0]);
    assert_eq!((table.save(), &*table.conditions("Bo")), ([21, 22], "prone"));
}

#[test]
fn a_weapon_can_shove_and_disarm() {
    let mut table = bout();
    assert_eq!(table.blow("shove with broadsword", "7 7 | 6 6"), [3, 16, 21, 0]);
    assert_eq!(table.told("Bo is pushed back 1d10 feet").save(), [19, 20]);
    assert_eq!(table.blow("basic-disarm with broadsword", "7 7 | 9 9"), [4, 16, 21, 0]);
}

#[test]
fn a_combo_attacks_twice_with_3_off_the_second_weapon_and_no_off_hand_penalty() {
    let mut table = combo();
    assert_eq!(table.blow("attack; second", "8 8 | 8 8"), [5, 16, 17, (7 + 4 - 4) + (5 + 1 - 4)]);
    assert_eq!(table.all("attack", ["total"]), [[16 + 4], [16 + 4 - 3]]);
}

#[test]
fn a_combo_takes_a_move_with_each_weapon_and_the_larger_def() {
    let mut table = combo();
    // Stab is +2 and -1; Cut is +1 and +1.
    assert_eq!(table.blow("stab; second cut", "8 8 | 8 8")[..2], [5, 17]);
    assert_eq!(table.all("attack", ["total"]), [[16 + 4 + 2], [16 + 1 + 1]]);
    assert_eq!(combo().blow("stab; second stab", "2 2 | 2 2")[1], 15);
    assert_eq!(combo().blow("stab; second", "2 2 | 2 2")[1], 16);
}

#[test]
fn a_slow_move_adds_its_ap_to_a_combo() {
    assert_eq!(combo().say("wait | all-out-attack; second power-strike").declared_ap(), 5 + 2 + 1);
}

#[test]
fn a_combo_can_give_up_the_second_attack_for_def() {
    assert_eq!(combo().blow("attack; guard", "8 8"), [3, 16 + 5 - 3, 20, 7 + 4 - 4]);
    combo().say("wait").refuses("attack; second; guard", "takes the place of");
    bout().say("wait").refuses("attack; guard", "Two Weapon Combo");
}

#[test]
fn of_two_like_weapons_the_one_that_strikes_second_is_the_secondary() {
    let ana =
        fighter("Ana", "weapons = [{ id = 'dagger', count = 2 }]", "ranks = { 'two-weapon-combo:dagger+dagger' = 5 }");
    let mut table = Table::duel(&ana, &bo());
    table.blow("attack; second", "2 2 | 2 2");
    assert_eq!(table.all("attack", ["total"]), [[4 + 6], [4 + 6 - 3]]);
}

#[test]
fn a_combos_second_attack_invites_a_cross() {
    let mut table = combo();
    table.say("cross | attack; second | 2 2 | 7 7 | 2 2");
    assert_eq!(table.actors("attack"), ["Ana", "Bo", "Ana"]);
}

#[test]
fn the_off_hand_is_at_minus_4_unless_a_talent_cancels_it() {
    let line = "draw dagger off-hand; attack with dagger off-hand";
    for (talents, total) in [("", 14 + 6 - 4), ("talents = ['ambidexterity']", 14 + 6)] {
        let ana = fighter("Ana", "weapons = ['broadsword', 'dagger']", talents);
        assert_eq!(Table::duel(&ana, &bo()).blow(line, "7 7")[2], total);
    }
}

#[test]
fn sword_and_board_needs_its_sword_and_a_shield() {
    let style = "ranks = { 'sword-and-board:broadsword' = 4 }";
    let line = "attack using sword-and-board:broadsword";
    assert_eq!(Table::duel(&fighter("Ana", SHIELD, style), &bo()).blow(line, "7 7"), [4, 20, 20, 10 + 4 - 4]);
    for kit in [SWORD, "weapons = ['falchion']\narmor = ['normal-shield']"] {
        Table::duel(&fighter("Ana", kit, style), &bo()).say("wait").refuses(line, "cannot make that attack");
    }
}

#[test]
fn a_learned_move_works_with_any_suitable_skill_that_has_a_rank() {
    let kit = ana("weapons = ['short-sword', 'battle-axe']");
    assert_eq!(Table::duel(&kit, &bo()).blow("cut", "7 7"), [3, 17, 21, 7]);
    Table::duel(&kit, &bo()).say("wait").refuses("draw battle-axe; cut with battle-axe", "cannot use Cut");
    let strict = house_rules("character.moves_per_skill = true");
    Table::of(&encounter(&strict, &[&kit], &[&bo()])).started().say("wait").refuses("cut", "cannot use Cut");
}

#[test]
fn magic_weapons_and_armor_add_what_the_gm_gives_them() {
    let ana = ana("weapons = [{ id = 'broadsword', bonus = 2, damage = 3 }]");
    let bo = fighter("Bo", "armor = [{ id = 'soft-leather', bonus = 1, def = 2 }]", "");
    let mut table = Table::duel(&ana, &bo);
    assert_eq!(table.blow("attack", "7 7"), [4, 16, 23, 13 + (23 - 18) - 5]);
    assert_eq!(table.say("condition bo prone").def("Bo"), 12 + 2);
}

#[test]
fn a_halfling_sized_weapon_has_1_less_dr() {
    let ana = ana("weapons = [{ id = 'broadsword', halfling_sized = true }]");
    assert_eq!(Table::duel(&ana, &bo()).blow("attack", "7 7")[3], 7 + 2 + 5 - 4);
}

#[test]
fn a_new_move_works_from_a_pack_alone() {
    let rules = house_rules(
        "[moves.pommel-rap]
        name = 'Pommel Rap'
        cost = 3
        with = ['melee']
        ab = 1
        def = -1
        ap = 'BMA-1'
        dr = 3
        deals = 'base-only'
        effects = [{ save = { stat = 'con', tn = '16 + str' }, does = { condition = 'stunned' }, lasts = '1 round' }]",
    );
    let ana = fighter("Ana", SWORD, "moves.heavy-blades = ['Pommel Rap']");
    let mut table = Table::of(&encounter(&rules, &[&ana], &[&bo()])).started();
    assert_eq!(table.blow("pommel rap", "7 7 | 6 6"), [3, 15, 22, 3 + 2 - 4]);
    assert_eq!(table.told("Bo is stunned for 1 round").save(), [17, 18]);
}
