//! The 33 unarmed Moves. Unless a test says otherwise, Ana rolls 14 at +7 against DEF 16 and AR 4, with Str +2.

use crate::table::{Table, ana, bo, fighter};

fn bout() -> Table {
    Table::duel(&ana(""), &bo())
}

/// Round 2, with Bo held by a Move of Ana's after a Save of 4 on the dice.
fn gripped(with: &str) -> Table {
    let mut table = bout();
    table.blow(with, "7 7 | 2 2");
    table
}

#[test]
fn basic_punch() {
    assert_eq!(bout().blow("basic-punch", "7 7"), [3, 16, 21, 2 + 2 + 5 - 4]);
}

#[test]
fn basic_kick() {
    assert_eq!(bout().blow("basic-kick", "7 7"), [5, 16, 21, 4 + 2 + 5 - 4]);
}

#[test]
fn hand_strike() {
    assert_eq!(bout().blow("hand-strike", "7 7"), [3, 16, 21, 4 + 2 + 5 - 4]);
    assert_eq!(bout().blow("Punch", "7 7")[3], 7);
}

#[test]
fn hook() {
    assert_eq!(bout().blow("hook", "7 7"), [3, 15, 20, 5 + 2 + 4 - 4]);
}

#[test]
fn jab() {
    assert_eq!(bout().blow("jab", "7 7"), [2, 17, 21, 3 + 2 + 5 - 4]);
}

#[test]
fn haymaker() {
    assert_eq!(bout().blow("haymaker", "7 7"), [4, 16, 17, 4 + 2 + 1 + 10 - 4]);
    assert_eq!(bout().blow("haymaker", "6 6"), [4, 16, 15, 0]);
}

#[test]
fn side_kick() {
    assert_eq!(bout().blow("side-kick", "7 7"), [5, 16, 21, 6 + 2 + 5 - 4]);
}

#[test]
fn snap_kick() {
    assert_eq!(bout().blow("snap-kick", "7 7"), [3, 16, 21, 6 + 2 + 5 - 4]);
}

#[test]
fn iron_fist() {
    for (dice, total, damage, boons) in
        [("7 7", 19, 4 + 2 + 3 - 4, 2), ("10 9 2", 26, 4 + 2 + 10 - 4, 3), ("4 4", 13, 0, 0)]
    {
        let mut table = bout();
        assert_eq!(table.blow("iron-fist", dice), [5, 16, total, damage]);
        assert_eq!(table.last("attack", ["boons"]), [boons]);
    }
}

#[test]
fn iron_palm() {
    let mut table = bout();
    assert_eq!(table.blow("iron-palm", "7 7 | 7 7"), [5, 16, 21, 4 + 2 + 5 - 4]);
    assert_eq!((table.save(), table.def("Bo")), ([19, 18 + 2], 12));
    table.told("fails the Spd Save");
}

#[test]
fn basic_throw() {
    let mut table = bout();
    assert_eq!(table.blow("basic-throw", "7 7 | 5 6"), [3, 16, 21, 0]);
    assert_eq!((table.save(), &*table.conditions("Bo")), ([16, 15 + 2], "prone"));
    table.told("fails the Spd Save");
}

#[test]
fn a_save_that_meets_the_tn_is_made() {
    let mut table = bout();
    table.blow("basic-throw", "7 7 | 6 6");
    assert_eq!((table.save(), &*table.conditions("Bo")), ([17, 17], ""));
}

#[test]
fn legsweep() {
    let mut table = bout();
    assert_eq!(table.blow("legsweep", "7 7 | 7 7"), [4, 16, 21, 4 + 2 - 4]);
    assert_eq!((table.save(), &*table.conditions("Bo")), ([19, 18 + 2], "prone"));
    table.told("fails the Spd Save");
}

#[test]
fn slam() {
    let mut table = bout();
    assert_eq!(table.blow("slam", "7 7 | 8 8"), [5, 15, 18, 2 + 10 - 4]);
    assert_eq!((table.save(), &*table.conditions("Bo")), ([21, 20 + 2], "prone"));
    table.told("fails the Spd Save");
}

#[test]
fn slam_forces_no_save_unless_it_hurts() {
    let mut table = Table::duel(&ana(""), &fighter("Bo", "armor = ['plate']", ""));
    assert_eq!(table.blow("slam", "7 7"), [5, 15, 18, 2 + 10 - 12]);
    assert_eq!(table.asks("Bo declares").conditions("Bo"), "");
}

#[test]
fn basic_disarm() {
    // Margins of 4, 5 and 10.
    for (dice, tn) in [("6 7", 15), ("7 7", 16), ("10 6 3", 17)] {
        let mut table = bout();
        assert_eq!(table.blow("basic-disarm", &format!("{dice} | 3 4"))[3], 0);
        assert_eq!((table.save(), &*table.conditions("Bo")), ([14, tn], "Broadsword on the ground"));
        table.refuses("attack with broadsword", "not in hand");
    }
}

#[test]
fn a_weapon_flies_up_to_ten_feet_in_a_rolled_direction_and_must_be_fetched() {
    let mut table = Table::apart("", 5);
    // 8 feet, and a 10 is due east.
    table.blow("basic-disarm", "7 7 | 3 4 | 8 10");
    table.told("the Broadsword lands at 13,0").refuses("pickup", "8' away");
    table.say("move 13,0; pickup | wait");
    assert_eq!(table.conditions("Bo"), "");
}

#[test]
fn disarming_strike() {
    let mut table = bout();
    assert_eq!(table.blow("disarming-strike", "7 7 | 6 6"), [4, 16, 19, 4 + 2 - 4]);
    assert_eq!((table.save(), &*table.conditions("Bo")), ([19, 18 + 2], "Broadsword on the ground"));
}

#[test]
fn knockout() {
    let mut table = bout();
    assert_eq!(table.blow("knockout", "9 9 | 8 8 | 6"), [5, 16, 20, 2 + 2 + 4 - 4]);
    assert_eq!((table.save(), table.def("Bo"), table.fight.winner()), ([21, 20 + 2], 12, None));
    table.told("fails the Con Save").told("Bo is unconscious for 6 rounds");
}

#[test]
fn stunning_strike() {
    // Failed by 1, 2, 3 and 6.
    for (save, rounds) in [("8 8", 1), ("7 8", 1), ("7 7", 2), ("5 6", 3)] {
        let mut table = bout();
        assert_eq!(table.blow("stunning-strike", &format!("9 9 | {save}")), [5, 16, 20, 4 + 2 + 4 - 4]);
        assert_eq!((table.save()[1], table.last("condition", ["rounds"])), (20 + 2, [rounds]));
        table.told("fails the Con Save").told("Bo is stunned");
    }
}

#[test]
fn stunning_kick() {
    let mut table = bout();
    assert_eq!(table.blow("stunning-kick", "9 9 | 4 4"), [5, 16, 20, 6 + 2 + 4 - 4]);
    assert_eq!(table.save(), [13, 20 + 2]);
    table.told("fails the Con Save").told("Bo is stunned for 4 rounds");
}

#[test]
fn takedown() {
    let mut table = bout();
    assert_eq!(table.blow("takedown", "9 9 | 6 6"), [5, 16, 20, 4 + 2 + 4 - 4]);
    assert_eq!((table.save(), table.def("Ana"), table.def("Bo")), ([17, 18 + 2], 12, 12));
    table.told("fails the Con Save").told("Bo is stunned for 2 rounds");

    let mut table = bout();
    table.blow("takedown", "9 9 | 9 9");
    assert_eq!([table.conditions("Ana"), table.conditions("Bo")], ["prone", "prone"]);
}

#[test]
fn shove() {
    let mut table = Table::apart("", 5);
    assert_eq!(table.blow("shove", "7 7 | 6 6 | 7"), [3, 16, 21, 0]);
    assert_eq!((table.save(), table.at("Bo")), ([19, 18 + 2], [12, 0]));
}

#[test]
fn resist() {
    for (with, save) in [("shove", [12 + 7 + 5, 20]), ("legsweep", [12 + 5 + 5, 20])] {
        let mut table = bout();
        table.say("ask bo cancel ask | attack").say(with).say("resist | 7 7 | 6 6");
        assert_eq!((table.attack(), table.save()), ([21, 17], save));
        table.asks("Bo declares");
    }
}

#[test]
fn resist_is_no_help_against_a_stun() {
    let mut table = bout();
    table.say("resist | stunning-strike | 9 9 | 7 7");
    assert_eq!(table.save(), [19, 22]);
    bout().say("ask bo cancel ask | attack | jab").refuses("resist", "no push or fall");
}

#[test]
fn flying_kick() {
    let mut table = Table::apart("", 15);
    assert_eq!(table.blow("flying-kick", "7 7"), [5, 14, 19, 6 + 2 + 3 + 10 - 4]);
    assert_eq!(table.at("Ana"), [10, 0]);
}

#[test]
fn flying_kick_needs_15_feet_and_runs_for_at_most_3_ap() {
    Table::apart("", 14).say("wait").refuses("flying-kick", "needs a run of 15'");
    // 3 AP at 20', the leap and the reach.
    assert_eq!(Table::apart("", 70).blow("flying-kick", "7 7")[2], 19);
    Table::apart("", 71).say("wait").refuses("flying-kick", "reaches 70'");
}

#[test]
fn flying_kick_without_positions_needs_a_fresh_foe() {
    let mut table = bout();
    assert_eq!(table.blow("flying-kick", "7 7")[3], 17);
    table.say("wait").refuses("flying-kick", "not yet engaged");
}

#[test]
fn cross() {
    let mut table = bout();
    table.say("attack").refuses("cross", "off hand");
    let mut table = bout();
    table.say("draw dagger off-hand; attack with dagger off-hand | cross | 7 7");
    assert_eq!((table.attack(), table.hits("Bo"), table.def("Ana")), ([25, 16], 46 - (4 + 2 + 9 - 4), 17));
}

#[test]
fn a_cross_declared_on_a_guess_lapses_if_the_guess_is_wrong() {
    Table::duel(&bo(), &ana("")).say("cross | wait").told("Ana cannot carry out").asks("Ana declares");
}

#[test]
fn a_cross_is_not_for_a_foe_who_is_out_cold() {
    let mut table = Table::new(&[&ana("")], &[&bo(), "goblin"]).started();
    table.say("condition bo unconscious | wait | wait | wait").refuses("cross bo", "off hand");
}

#[test]
fn basic_dodge() {
    let mut table = bout();
    table.say("ask bo cancel ask | attack | jab | dodge | 5 5");
    assert_eq!((table.attack(), table.hits("Bo")), ([17, 16 + 3], 46));
    table.asks("Bo declares");
    assert_eq!(bout().say("wait | dodge").declared_ap(), 3);
}

#[test]
fn body_shift() {
    let mut table = bout();
    table.say("ask bo cancel ask | attack | jab | body-shift | 6 6");
    assert_eq!(table.asks("Bo declares").attack(), [19, 16 + 5]);
}

#[test]
fn dancing_dodge() {
    // Acrobatics is +1: a failure, then 2, 3 and 7 over the TN.
    for (dice, steps) in [("2 2", 0), ("8 8", 0), ("8 9", 1), ("10 9 2", 2)] {
        let mut table = Table::apart("", 5);
        table.say("ask bo cancel ask | attack | jab | dancing-dodge to 5,100").say(dice).say("4 4");
        assert_eq!((table.attack()[1], table.at("Bo")), (16 + 5 + steps, [5, 5 * steps]));
    }
}

#[test]
fn basic_block() {
    // Against 10 + 7, at +7.
    let mut table = bout();
    table.say("ask bo cancel ask | attack | basic-punch | block | 5 5");
    table.told("Bo stops Ana's attack").told("TN 17").asks("Bo declares");
    let mut table = bout();
    table.say("ask bo cancel ask | attack | basic-punch | block | 4 5 | 7 7");
    assert_eq!(table.told("Bo fails to stop").hits("Bo"), 41);
}

#[test]
fn martial_block() {
    let mut table = bout();
    table.say("ask bo cancel ask | attack | basic-punch | martial-block | 3 4");
    table.told("Bo stops Ana's attack with Martial Block. [17 = ").told("TN 17");
}

#[test]
fn a_block_uses_only_the_unshifted_ab_of_both_sides() {
    for (block, total) in [("block", 9 + 7 - 4), ("martial-block", 9 + 7 + 3 - 4)] {
        let mut table = bout();
        table.say("ask bo cancel ask | attack; defensive 4 | basic-punch; defensive 2").say(block).say("4 5");
        table.told(&format!("[{total} = ")).told("TN 15 = 10 + 5 AB");
    }
}

#[test]
fn basic_grapple() {
    let mut table = bout();
    assert_eq!(table.blow("basic-grapple", "7 7 | 4 5"), [3, 16, 21, 0]);
    assert_eq!((table.save(), &*table.conditions("Bo"), table.def("Bo")), ([16, 15 + 2], "grappled by Ana", 16));
    table.refuses("move 1", "cannot move").say("break | keep | 4 5");
    assert_eq!(table.conditions("Bo"), "grappled by Ana");
    table.say("break | keep | 5 5");
    assert_eq!((table.save(), &*table.conditions("Bo")), ([17, 17], ""));
}

#[test]
fn hold() {
    let mut table = bout();
    assert_eq!(table.blow("hold", "7 7 | 8 8"), [4, 15, 19, 0]);
    assert_eq!((table.save(), &*table.conditions("Bo"), table.def("Bo")), ([23, 22 + 2], "held by Ana", 12));
    table.refuses("attack", "only action is trying to break free").say("break | keep | 8 9");
    assert_eq!((table.save(), table.def("Bo")), ([24, 24], 16));
}

#[test]
fn a_hold_costs_3_ap_a_round_and_ends_if_it_is_not_kept() {
    let mut table = gripped("hold");
    assert_eq!(table.say("wait").refuses("keep; hook", "6 AP").say("keep").declared_ap(), 3);
    assert_eq!(table.conditions("Bo"), "held by Ana");
    assert_eq!(table.say("wait | wait").conditions("Bo"), "");
}

#[test]
fn a_hold_ends_if_the_holder_is_stunned_or_dropped() {
    for command in ["condition ana stunned for 1", "damage ana 46"] {
        assert_eq!(gripped("hold").say(command).conditions("Bo"), "");
    }
}

#[test]
fn the_held_keep_their_try_at_breaking_free_whatever_else_befalls_them() {
    let mut table = gripped("hold");
    table.say("break | condition bo dazed | keep | 9 9");
    assert_eq!(table.save(), [25, 24]);
}

#[test]
fn escape() {
    for (grip, tn) in [("basic-grapple", 17), ("hold", 24), ("choke-hold", 17)] {
        let mut table = gripped(grip);
        table.say("escape | keep | 6 6");
        assert_eq!(table.told("Bo is free of Ana's hold").save(), [12 + 7 + 5, tn]);
    }
    gripped("basic-grapple").refuses("escape; jab", "one attack");
    bout().refuses("escape", "no hold to break");
}

#[test]
fn reversal() {
    let mut table = gripped("hold");
    table.say("reversal | keep | 6 6");
    assert_eq!(table.save(), [12 + 7 + 5, 24]);
    table.say("5 5 | 4 5");
    assert_eq!((table.attack(), table.save(), table.hits("Ana")), ([17, 16], [16, 15 + 2], 46));
    assert_eq!([table.conditions("Ana"), table.conditions("Bo")], ["pinned by Bo", ""]);
    table.say("keep").refuses("jab", "use of the arms").say("snap-kick");
}

#[test]
fn a_failed_reversal_gives_no_grapple() {
    let mut table = gripped("hold");
    assert_eq!(table.say("reversal | keep | 5 6").asks("Bo declares").conditions("Bo"), "held by Ana");
}

#[test]
fn choke_hold() {
    let mut table = bout();
    assert_eq!(table.blow("choke-hold", "7 7 | 5 6"), [4, 15, 18, 0]);
    assert_eq!((table.save(), &*table.conditions("Bo")), ([16, 15 + 2], "choked by Ana; -2 from choking"));
    // The penalty reaches his attack but not his Save, and a Save that is made adds nothing.
    table.say("attack | keep | 3 3 | 6 6");
    assert_eq!((table.attack()[0], table.save()), (6 + 7 - 2, [17, 17]));
    for penalty in [-4, -6, -8, -10] {
        assert_eq!(table.say("wait | keep | 5 6").conditions("Bo"), format!("choked by Ana; {penalty} from choking"));
    }
    assert!(table.say("wait | keep | 6 6").fight.is_fighting());
    table.say("wait | keep | 5 6 | 7").told("Bo is unconscious for 7 minutes");
}

#[test]
fn a_choke_eases_by_2_a_round_once_released() {
    let mut table = gripped("choke-hold");
    table.say("wait | keep | 2 2 | wait | keep | 2 2");
    for left in ["-4 from choking", "-2 from choking", ""] {
        assert_eq!(table.say("wait | wait").conditions("Bo"), left);
    }
}

#[test]
fn brawlers_use_str_and_dex_and_have_no_damage_rating() {
    let brawler = "format = 1\nname = 'Ana'\nstats = { str = 16, dex = 13 }";
    assert_eq!(Table::duel(brawler, &bo()).blow("basic-kick", "9 9"), [5, 15, 18 + 2 + 1, 2 + 5 - 4]);
    Table::duel(brawler, &bo()).say("wait").refuses("jab", "not a command or a Move that Ana knows");
}

#[test]
fn a_weapon_kata_puts_a_weapon_in_an_unarmed_skill() {
    let ana = fighter("Ana", "weapons = ['dagger']", "ranks = { sanju = 4 }\nmoves.sanju = ['weapon-kata:dagger']");
    // Sanju is +6. The dagger's DR 4, Str and 3 take the place of the Move's own figure; thrown, it is 2.
    assert_eq!(Table::duel(&ana, &bo()).blow("hook with dagger using sanju", "7 7"), [3, 15, 19, 4 + 2 + 3 + 3 - 4]);
    assert_eq!(Table::duel(&ana, &bo()).blow("throw with dagger using sanju", "7 7"), [2, 16, 20, 4 + 2 + 2 + 4 - 4]);
    let mut table = Table::duel(&ana, &bo());
    table.say("wait").refuses("attack with dagger using basic-martial-arts", "cannot make that attack");
    table.refuses("snap-kick with dagger using sanju", "a foot");
}
