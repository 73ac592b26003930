//! Every Boon and Snag of an attack or a skill. Those of spells are with the spells.

use crate::table::{BOW, SWORD, Table, ana, bo, fighter};

/// Ana's attack is about to beat DEF 16 by so many tens. Her sword does 10 Base Damage, and Bo has AR 4.
fn earning(points: i32, mut table: Table) -> Table {
    table.say(&format!("ask ana boons ask | mod ana {:+} attack once | wait | attack | 7 7", 10 * points - 5));
    table
}

fn earned(points: i32) -> Table {
    earning(points, Table::apart(SWORD, 5))
}

fn damage(points: i32, answers: &str) -> i64 {
    earned(points).say(answers).all("damage", ["damage"])[0][0]
}

/// Ana's Perception has made or missed its TN by so many tens.
fn noticed(points: i32) -> Table {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo()]);
    table.say(&format!("ask ana boons ask | check ana perception {} | 7 7", 14 - 10 * points));
    table
}

#[test]
fn each_full_10_over_is_a_boon_point_and_each_full_10_under_a_snag_point() {
    for (by, points) in [(4, [0, 0]), (5, [1, 0]), (24, [2, 0]), (-14, [0, 0]), (-15, [0, 1]), (-25, [0, 2])] {
        let mut table = Table::duel(&ana(SWORD), &bo());
        table.say(&format!("mod ana {by:+} attack | wait | attack | 7 7"));
        assert_eq!(table.last("attack", ["boons", "snags"]), points);
    }
}

#[test]
fn saves_earn_neither_boons_nor_snags() {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo()]);
    table.say("ask ana boons ask | check ana con 0 | 9 9 | check ana con 50 | 2 2").asks("No fight is on");
}

#[test]
fn boon_points_are_spent_at_once_on_what_they_can_pay_for_and_suits_the_roll() {
    let mut table = earned(2);
    table.refuses("dire-blow", "earned 2").refuses("harder-save", "another kind of roll");
    table.refuses("daze-foe and daze-foe", "along with").say("daze-foe and knock-prone");
    table.told("Bo is dazed for 1 round").told("Bo is prone").asks("Bo declares");
}

#[test]
fn strong_attack_and_adrenal_surge_add_a_stat_and_exclude_each_other() {
    assert_eq!(damage(1, "strong-attack"), 10 + 2 + 10 - 4);
    let willful = ana(SWORD).replace("dex = 13", "dex = 13, will = 19");
    assert_eq!(earning(1, Table::duel(&willful, &bo())).say("adrenal-surge").hits("Bo"), 46 - (10 + 3 + 10 - 4));
    earned(2).refuses("strong-attack and adrenal-surge", "along with");
}

#[test]
fn boons_that_add_to_damage() {
    assert_eq!(damage(1, "skilled-attack"), 10 + 10 + 5 / 2 - 4);
    assert_eq!(damage(2, "pierce-armor"), 10 + 20 - 2);
    assert_eq!(damage(2, "savage-attack | 10 1"), 10 + 20 + 11 - 4);
    assert_eq!(damage(2, "savage-attack | 1"), 10 + 20 + 1 - 4);
}

#[test]
fn boons_that_multiply_touch_only_base_damage() {
    assert_eq!(damage(3, "severe-blow and skilled-attack"), 2 * 10 + 30 + 2 - 4);
    assert_eq!(damage(4, "dire-blow and strong-attack"), 3 * 12 + 40 - 4);
    assert_eq!(damage(4, "crushing-blow"), 4 * 10 + 40 - 4);
}

#[test]
fn bleeder_needs_an_edge_or_a_point_and_adds_up() {
    let mut table = earned(2);
    assert_eq!(table.say("bleeder 2").hits("Bo"), 46 - 26 - 2);
    assert_eq!(earning(1, table).say("heal bo 20 | bleeder").conditions("Bo"), "bleeding 3");
    earning(1, Table::duel(&ana("weapons = ['mace']"), &bo())).refuses("bleeder", "slashing or piercing");
}

#[test]
fn combat_shuffle_moves_both_5_feet_a_point() {
    let mut table = earned(2);
    table.say("combat-shuffle 2");
    assert_eq!([table.at("Ana"), table.at("Bo")], [[10, 0], [15, 0]]);
}

#[test]
fn daze_foe_takes_4_off_one_turn() {
    let mut table = Table::duel(&ana(SWORD), &bo());
    table.say("ask ana boons ask | attack | attack | 10 7 2 | daze-foe | 2 2 | attack | wait | 2 2");
    assert_eq!(table.all("attack", ["total"])[1..], [[11 - 4], [11]]);
}

#[test]
fn boons_for_the_next_round_last_only_that_round() {
    let mut table = earned(3);
    table.say("defensive-posture and initiative-boost 2");
    assert_eq!([table.def("Ana"), table.figure("Ana", "initiative")], [16 + 2, 18 + 4]);
    table.say("wait | wait");
    assert_eq!([table.def("Ana"), table.figure("Ana", "initiative")], [16, 18]);
    for (boon, by) in [("attack-boost 3", 3), ("advantageous-attack", 4)] {
        let mut table = earned(3);
        table.say(boon);
        assert_eq!([table.blow("attack", "2 2")[2], table.blow("attack", "2 2")[2]], [11 + by, 11]);
    }
    earned(2).refuses("attack-boost 1", "takes 2 points");
}

#[test]
fn inspiring_attack_speeds_every_ally() {
    let mut table = Table::new(&[&ana(SWORD), &fighter("Cy", "", "")], &[&bo()]).started();
    table.say("wait");
    let mut table = earning(2, table);
    table.say("inspiring-attack");
    assert_eq!(["Ana", "Cy", "Bo"].map(|name| table.figure(name, "initiative")), [18, 4 + 2, 5]);
}

#[test]
fn disarm_foe_and_stunning_blow_force_a_save_against_15_and_the_ranks() {
    assert_eq!(earned(1).say("disarm-foe | 6 6 | 3 10").told("lands at 8,0").save(), [19, 15 + 5]);
    assert_eq!(earned(2).say("stunning-blow | 2 2").told("Bo is stunned for 1 round").save(), [9, 15 + 5]);
}

#[test]
fn mortal_blow_kills_on_a_failed_save_and_death_strike_outright() {
    for (points, answers, is_dead) in
        [(4, "mortal-blow | 5 5", false), (4, "mortal-blow | 4 5", true), (5, "death-strike", true)]
    {
        let mut table = Table::duel(&ana(SWORD), &bo());
        table.say("mod bo +30 armor");
        assert_eq!(earning(points, table).say(answers).conditions("Bo") == "dead", is_dead);
    }
}

#[test]
fn lightning_attack_and_dual_strike_give_a_second_attack() {
    assert_eq!(earned(2).say("lightning-attack | bo | 2 2").attack()[0], 11 - 4);
    assert_eq!(earned(3).say("dual-strike | bo | 2 2").attack()[0], 11);
}

#[test]
fn a_bow_attacks_again_only_after_a_rapid_reload() {
    let shot = || {
        let mut table = Table::apart(BOW, 30);
        table.say("ask ana boons ask | mod ana +26 attack once | wait | attack | 7 7");
        table
    };
    assert_eq!(shot().say("lightning-attack and rapid-reload | bo | 2 2").attack()[0], 4 + 6 - 4);
    shot().refuses("lightning-attack", "loaded and in hand");
    earned(1).refuses("rapid-reload", "a bow");
    let mut table = Table::apart("weapons = ['dagger']", 10);
    table.say("ask ana boons ask | mod ana +25 attack | wait | throw | 7 7").refuses("lightning-attack", "in hand");
}

#[test]
fn fumble_takes_the_use_of_the_arms_for_a_round() {
    earned(-1).say("fumble | wait").refuses("attack", "use of the arms").say("wait | wait | attack");
}

#[test]
fn muscle_strain_is_minus_1_for_10_minutes() {
    let mut table = earned(-1);
    assert_eq!(table.say("muscle-strain").blow("attack", "2 3")[2], 12 - 1);
    assert_ne!(table.say("end | pass 9 minutes").conditions("Ana"), "");
    assert_eq!(table.say("pass 1 minute").conditions("Ana"), "");
}

#[test]
fn self_injury_is_1d10_less_armor() {
    let armored = ana("weapons = ['broadsword']\narmor = ['soft-leather']");
    assert_eq!(earning(-2, Table::duel(&armored, &bo())).say("self-injury | 7").hits("Ana"), 46 - 3);
}

#[test]
fn a_broken_weapon_is_gone_and_a_shattered_one_does_twice_its_damage_through_armor() {
    earned(-2).say("breakage | wait").refuses("draw broadsword", "none left").refuses("pickup broadsword", "ground");
    let armored = ana("weapons = ['broadsword']\narmor = ['soft-leather']");
    let mut table = earning(-3, Table::duel(&armored, &bo()));
    assert_eq!(table.say("shattered-weapon").told("Broadsword breaks").hits("Ana"), 46 - 20);
}

#[test]
fn friendly_fire_attacks_the_nearest_ally() {
    let mut table = Table::new(&[&ana(SWORD), &fighter("Cy", "", ""), &fighter("Di", "", "")], &[&bo()]).started();
    table.say("place ana 0,0 | place bo 5,0 | place cy 0,5 | place di 0,-3 | wait | wait");
    let mut table = earning(-2, table);
    table.say("friendly-fire | 7 7");
    assert_eq!([table.hits("Cy"), table.hits("Di")], [46, 46 - 15]);
}

#[test]
fn loud_noise_alerts_the_unaware() {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo()]);
    table.say("condition bo unaware | ask ana boons ask | check ana stealth 25 | 7 7 | loud-noise");
    assert_eq!(table.def("Bo"), 16);
}

#[test]
fn what_only_a_gm_can_judge_is_told_as_a_note() {
    for (points, pick, note) in [
        (1, "extra-fact", "one more relevant fact"),
        (3, "more-output 3", "extra percentage is 30"),
        (1, "hard-to-resist", "+2 TN"),
        (1, "quietly-done", "+2 to any roll"),
        (5, "quickly-done 5", "time saved is 50"),
        (2, "useful-clue", "useful clue"),
        (3, "major-clue", "major clue"),
        (-1, "delay", "one more round"),
        (-2, "start-over", "begun again"),
    ] {
        noticed(points).say(pick).told(note);
    }
    noticed(6).refuses("more-output 6", "takes 5 points").refuses("quickly-done 6", "takes 5 points");
}

#[test]
fn skill_boons_that_give_a_bonus() {
    // What each adds to a Save, then a roll of the same skill, then another skill.
    for (points, pick, added) in [
        (1, "related-task", [0, 2, 0]),
        (2, "on-a-roll", [4, 0, 0]),
        (3, "in-the-groove", [0, 2, 0]),
        (3, "good-day", [2, 2, 2]),
    ] {
        let mut table = noticed(points);
        table.say(pick).say("check ana con | 4 4 | check ana perception | 4 4 | check ana tracking | 4 4");
        let totals = table.fight.events().filter(|it| ["save", "check"].contains(&it.kind())).skip(1);
        let totals: Vec<i32> = totals.map(|it| it.working().split(' ').next().unwrap().parse().unwrap()).collect();
        assert_eq!(totals, [13 + added[0], 8 + added[1], 8 + added[2]], "{pick}");
    }
}

#[test]
fn only_one_skill_bonus_stands_and_each_ends_in_its_own_way() {
    let mut table = noticed(3);
    table.say("good-day | check ana perception -14 | 7 7 | in-the-groove");
    assert!(!table.conditions("Ana").contains("Good Day") && table.conditions("Ana").contains("In the Groove"));
    assert_eq!(table.say("check ana perception 26 | 7 7 | no").conditions("Ana"), "");
    assert_eq!(noticed(3).say("good-day | pass 1 day").conditions("Ana"), "");
}

#[test]
fn stunning_success_stuns_the_onlookers() {
    assert_eq!(noticed(2).say("stunning-success").conditions("Bo"), "stunned (1 round)");
}
