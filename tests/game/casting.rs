//! Spells in and out of fights.

use crate::table::{RULES, SWORD, Table, YSOLDE, ana, bo, fighter};

/// A Major Adept with +2 in every Magic Stat: Spellcasting +7, Magecraft +4, 20 SP, DEF 15 and 40 hits.
pub fn mage(school: &str, spells: &str) -> String {
    format!(
        "format = 1
        name = 'Mia'
        race = 'human'
        class = 'classic-mage'
        schools = ['{school}']
        stats = {{ int = 16, wis = 16, will = 16 }}
        [[level]]
        ranks = {{ spellcasting = 5, magecraft = 2 }}
        spells = [{spells}]
        "
    )
}

/// Outside a fight, with Ana beside her and Bo against her.
fn study(school: &str, spells: &str) -> Table {
    Table::new(&[&mage(school, spells), &ana(SWORD)], &[&bo()])
}

fn cast(table: &Table) -> [i64; 3] {
    table.last("cast", ["total", "ctn", "sp"])
}

/// Mia's next casting roll is so much better, and she is asked what to do with its points.
fn lucky(mut table: Table, by: i32) -> Table {
    table.say(&format!("ask mia boons ask | mod mia {by:+} casting"));
    table
}

#[test]
fn every_kind_of_caster_is_built_fights_runs_dry_rests_and_casts_again() {
    let major = |school: &str, spell: &str| mage(school, &format!("'{spell}'"));
    let dual = major("divine', 'wizardry", "elemental-bolt").replace("classic-mage", "dual-mage");
    let dual = dual.replace("magecraft = 2", "'spellcasting:wizardry' = 3");
    let thief = major("", "arcane-bolt").replace("classic-mage", "thief").replace("['']", "[]");
    // Full SP, the bonus, and the spell's CTN, SP and Base Damage.
    for (caster, spell, [full, bonus, ctn, sp, base]) in [
        (major("black", "infernal-bolt"), "infernal-bolt", [20, 7, 24, 3, 7]),
        (major("divine", "smite-the-unholy"), "smite-the-unholy", [20, 7, 19, 2, 12]),
        (major("high", "prismatic-dart"), "prismatic-dart", [20, 7, 20, 2, 6]),
        (major("mysticism", "crystal-lance"), "crystal-lance", [20, 7, 20, 2, 5]),
        (major("natural", "call-lightning"), "call-lightning", [20, 7, 20, 2, 6]),
        (major("wizardry", "elemental-bolt"), "elemental-bolt", [20, 7, 20, 2, 6]),
        (dual, "elemental-bolt", [15, 5, 20, 2, 6]),
        (thief, "arcane-bolt", [5, 7, 16, 1, 4]),
    ] {
        assert_eq!(caster.parse::<novus::Character>().unwrap().sheet(&RULES).problems(), []);
        let (mut table, line) = (Table::duel(&caster, "zombie"), format!("cast {spell}"));
        for _ in 0..full / sp {
            table.say("hits zombie 40 | wait").say(&line).say("9 9");
            assert_eq!((cast(&table), table.hits("Zombie")), ([18 + bonus, ctn, sp], 40 - (base + 18 + bonus - 16)));
        }
        table.say("wait").refuses(&line, &format!("takes {sp} SP and {} are left", full % sp));
        table.say(&format!("end | pass {} minutes resting", 10 * (sp - full % sp) - 1));
        table.refuses(&format!("mia: {line} zombie"), "SP").say("pass 1 minute resting | hits zombie 40");
        table.say(&format!("mia: {line} zombie | 9 9"));
        assert_eq!((table.figure("Mia", "spell_points"), table.hits("Zombie")), (0, 40 - (base + 2 + bonus)));
    }
}

#[test]
fn one_roll_must_reach_the_ctn_and_then_the_def_and_the_sp_go_either_way() {
    // CTN 16 against DEF 20 and AR 5.
    for (dice, damage, hit) in [("4 4", 0, None), ("6 6", 0, Some(19)), ("9 9", 4 + 5 - 5, Some(25))] {
        let mut table = Table::new(&[&mage("high", "'arcane-bolt'")], &["wolf"]);
        table.say("mia: cast arcane-bolt wolf").say(dice);
        assert_eq!((table.hits("Wolf"), table.figure("Mia", "spell_points")), (63 - damage, 19));
        assert_eq!(table.all("attack", ["total"]).first().map(|[total]| *total), hit);
    }
}

#[test]
fn boons_count_from_the_higher_of_ctn_and_def() {
    for (target, boons) in [("zombie", 1), ("wolf", 0)] {
        let mut table = Table::new(&[&mage("high", "'arcane-bolt'")], &[target]);
        assert_eq!(table.say(&format!("mia: cast arcane-bolt {target} | 10 7 2")).last("cast", ["boons"]), [boons]);
    }
}

#[test]
fn per_options_repeat_and_every_option_adds_its_ctn_and_sp() {
    let mut table = Table::new(&[YSOLDE], &["zombie"]);
    table.say("ysolde: cast arcane-bolt zombie with increased-base-damage=2 | 7 7");
    assert_eq!((cast(&table), table.hits("Zombie")), ([24, 24, 5], 40 - (4 + 2 + 8)));
    table.refuses("ysolde: cast arcane-bolt zombie range 51", "reaches 50'");
    table.say("ysolde: cast arcane-bolt zombie range 150 with increased-range=2 with increased-base-damage | 2 2");
    assert_eq!(cast(&table)[1..], [16 + 8 + 4, 1 + 4 + 2]);
}

#[test]
fn every_printed_option_has_its_printed_price() {
    for (spell, options) in [
        ("arcane-bolt", &[[4, 2], [4, 2]][..]),
        ("beam-of-light", &[[3, 1], [6, 2]]),
        ("clean", &[[2, 1], [4, 2], [10, 4]]),
        ("count", &[[2, 1], [8, 3]]),
        ("cause-fear", &[[4, 2], [7, 3], [4, 2], [6, 2]]),
        ("dark-omen", &[[3, 1], [6, 2]]),
        ("bless-water-oil", &[[4, 2]]),
        ("blessing", &[[6, 2], [4, 2]]),
        ("alarum", &[[5, 2], [6, 2], [2, 1]]),
    ] {
        let entry = serde_json::to_value(&RULES.search(spell)[0]).unwrap();
        for (index, &[ctn, sp]) in options.iter().enumerate() {
            assert!(entry["options"][index]["ctn"] == ctn && entry["options"][index]["sp"] == sp, "{spell} {index}");
        }
    }
}

#[test]
fn a_casting_that_the_rules_forbid_is_refused_with_the_reason_and_costs_nothing() {
    let mut table = study("black", "'arcane-bolt', 'cause-fear', 'dark-omen', 'blessing'");
    for (line, reason) in [
        ("cast arcan-bolt bo", "did you mean"),
        ("cast clean", "no spell is known"),
        ("cast arcane-bolt bo with louder", "not one of the options"),
        ("cast cause-fear bo with duration-5-minutes with duration-10-minutes", "change the same thing"),
        ("cast cause-fear bo with range-50=2", "only once"),
        ("cast dark-omen with further-choice", "needs Multiple Choices"),
        ("cast arcane-bolt bo with increased-base-damage=10", "21 SP and 20 are left"),
        ("cast arcane-bolt bo with increased-base-damage=4000000000", "1 to 100 times"),
        ("cast blessing", "without a rank in Spellcasting: Divine"),
        ("cast arcane-bolt bo and ana", "one target"),
        ("cast dark-omen bo", "only on oneself"),
        ("cast arcane-bolt bo alter power=1", "has not been learned"),
        ("improvise attack bolt bo", "has not been learned"),
    ] {
        table.refuses(&format!("mia: {line}"), reason);
    }
}

#[test]
fn a_spell_takes_4_ap_or_2_at_minus_4() {
    for (manner, ap, total) in [("", 4, 11), ("fast", 2, 7)] {
        let mut table = Table::duel(&mage("high", "'arcane-bolt'"), &bo());
        assert_eq!(table.say(&format!("wait | cast arcane-bolt {manner}")).declared_ap(), ap);
        assert_eq!(cast(table.say("2 2"))[0], total);
    }
}

#[test]
fn armor_adds_to_the_ctn() {
    let armored = mage("high", "'arcane-bolt'") + "[equipment]\narmor = ['scale', 'skullcap']";
    assert_eq!(cast(Table::new(&[&armored], &[&bo()]).say("mia: cast arcane-bolt bo | 2 2"))[1], 16 + 2 + 1);
}

#[test]
fn a_universal_spell_uses_the_best_skill_and_a_schools_spell_its_own() {
    let dual = mage("high', 'black", "'clean', 'dark-omen'").replace("classic-mage", "dual-mage");
    let mut table = Table::new(&[&dual.replace("magecraft = 2", "'spellcasting:black' = 1")], &[&bo()]);
    table.say("mia: cast clean | 4 4 | mia: cast dark-omen | 4 4");
    assert_eq!(table.all("cast", ["total"]), [[8 + 5 + 2], [8 + 1 + 2]]);
}

#[test]
fn blessing_adds_to_actions_and_saves_until_it_expires() {
    let mut table = study("divine", "'blessing'");
    table.say("mod mia +10 casting | mia: cast blessing ana and bo with increased-bonus with additional-targets | 9 9");
    assert_eq!(cast(&table), [35, 24 + 6 + 4, 3 + 2 + 2]);
    // A weaker one does not replace it, and the two do not add up.
    table.say("mia: cast blessing ana | 4 4 | pass 9 minutes | ana: attack bo | 2 2 | check bo con | 2 2");
    assert_eq!((table.attack()[0], table.save()[0]), (11 + 2, 9 + 2));
    assert_eq!(table.say("pass 1 minute | ana: attack bo | 2 2").attack()[0], 11);
}

#[test]
fn cause_fear_makes_its_victim_run_for_a_minute() {
    let mut table = Table::duel(&mage("black", "'cause-fear'"), &bo());
    table.say("place mia 0,0 | place bo 5,0 | attack | cast cause-fear | 8 8 | 5 5");
    assert_eq!(table.told("fails the Will Save").told("Bo loses the declared action").save(), [15, 16]);
    // The lost action was the first of his 12 turns.
    table.say(&["wait"; 11].join("|")).asks("Bo declares");
    assert_eq!(table.at("Bo"), [5 + 11 * 100, 0]);
    assert_eq!(study("black", "'cause-fear'").say("mia: cast cause-fear bo | 8 8 | 5 6").conditions("Bo"), "");
}

#[test]
fn a_radius_catches_friend_and_foe() {
    let mut table = Table::new(&[&mage("wizardry", "'elemental-bolt'"), &ana("")], &["zombie", "zombie"]);
    table.say("place mia 0,0 | place ana 20,0 | place zombie 1 30,10 | place zombie 2 41,0");
    table.say("mia: cast elemental-bolt at 30,0 with elemental-ball cold | 10 8 2");
    assert_eq!(["Ana", "Zombie 1", "Zombie 2"].map(|name| table.hits(name)), [46 - 17, 40 - 17, 40]);
}

#[test]
fn magical_def_survives_being_prone() {
    let mut table = study("high", "'shield'");
    assert_eq!(table.say("mia: cast shield ana | 6 6").def("Ana"), 16 + 2);
    assert_eq!(table.say("condition ana prone").def("Ana"), 12 + 2);
}

#[test]
fn healing_stops_at_full_hits_and_a_boon_doubles_it() {
    let mut table = study("divine", "'faith-healing'");
    assert_eq!(table.say("hits ana -3 | mia: cast faith-healing ana | 7 7").hits("Ana"), -3 + 12);
    let mut table = lucky(table, 9);
    assert_eq!(table.say("mia: cast faith-healing ana | 7 7 | increase-numerical-effect").hits("Ana"), 9 + 24);
    assert_eq!(table.say("mia: cast faith-healing ana | 7 7 | increase-numerical-effect").hits("Ana"), 46);
}

#[test]
fn a_spell_for_the_gm_to_tell_still_rolls_pays_and_gives_its_figures() {
    let mut table = study("high", "'alarum', 'animate-object'");
    table.say("mia: cast alarum with increased-radius | 10 9 3").told("radius 30', lasts 1 day");
    table.say("mia: cast animate-object | 10 8 2").told("Attack Bonus is 2");
    assert_eq!(table.figure("Mia", "spell_points"), 20 - 5 - 2);
}

#[test]
fn blessing_water_takes_2_minutes_and_works_once_a_day() {
    let mut table = Table::duel(&mage("divine", "'bless-water-oil'"), &bo());
    assert_eq!(table.say("wait | cast bless-water-oil").declared_ap(), 24 * 5);
    table.say("end | mia: cast bless-water-oil | 9 9").refuses("mia: cast bless-water-oil", "again today");
    assert_eq!(cast(table.say("pass 1 day | mia: cast bless-water-oil | 2 2")), [11, 31, 6]);
}

#[test]
fn casting_boons_add_an_increment_for_each_point() {
    let mut table = lucky(study("high", "'alarum'"), 42);
    table.say("mia: cast alarum | 7 7 | increased-range 2 and increased-duration and increased-radius");
    table.told("range 30', radius 40', lasts 2 days");
    table.say("mia: cast alarum | 7 7").refuses("harder-save", "a spell with a Save");
    table.say("increased-distance 2").told("The extra percentage is 200");
    let mut table = lucky(study("high", "'clean'"), 7);
    table.say("mia: cast clean | 7 7");
    for boon in ["increased-range", "increased-duration", "increased-radius"] {
        table.refuses(boon, "has that to increase");
    }
}

#[test]
fn casting_boons_harden_a_save_or_reach_another_target() {
    let mut table = lucky(Table::new(&[&mage("black", "'cause-fear'")], &[&bo(), "goblin"]), 41);
    table.say("mia: cast cause-fear bo | 7 7 | harder-save 2 and extra-target | goblin | 7 7 | 9 9");
    assert_eq!(table.all("save", ["total", "tn"]), [[19, 16 + 4], [22, 16 + 4]]);
}

#[test]
fn casting_snags() {
    let botched = |by| {
        let mut table = lucky(study("wizardry", "'elemental-bolt'"), by);
        table.say("mia: cast elemental-bolt bo | 6 7");
        table
    };
    botched(-10).say("dud").told("does nothing");
    let hits = |table: &mut Table| ["Mia", "Ana", "Bo"].map(|name| table.hits(name));
    assert_eq!(hits(botched(-20).say("wrong-target")), [40, 46 - 6, 46]);
    assert_eq!(hits(botched(-30).say("backlash")), [40 - 2 * 2, 46, 46]);
    assert!(botched(-20).say("breakage").conditions("Mia").contains("focus missing"));
    let mut table = lucky(study("divine", "'faith-healing'"), -20);
    assert_eq!(table.say("hits all 9 | mia: cast faith-healing ana | 6 7 | wrong-target").hits("Bo"), 9 + 12);
}

#[test]
fn each_school_has_its_penalty_without_a_focus() {
    for (school, missing, makeshift) in
        [("black", 4, 4), ("divine", 6, 3), ("high", 4, 4), ("mysticism", 4, 4), ("natural", 4, 4), ("wizardry", 4, 4)]
    {
        let mut table = study(school, "'clean'");
        for state in ["missing", "improper", "held"] {
            table.say(&format!("focus mia {state} | mia: cast clean | 4 4"));
        }
        assert_eq!(table.all("cast", ["total"]), [[15 - missing], [15 - makeshift], [15]]);
    }
}

#[test]
fn each_school_tells_its_mana_source_and_casting_style() {
    for (school, source, style) in [
        ("black", "Infernal", "dagger"),
        ("divine", "Celestial", "Holy Symbol"),
        ("high", "astral", "pouch"),
        ("mysticism", "body", "crystal"),
        ("natural", "Everything", "wild"),
        ("wizardry", "astral", "wand"),
    ] {
        let entry = RULES.search(school).into_iter().find(|entry| entry.kind() == "school").unwrap();
        let entry = serde_json::to_value(entry).unwrap();
        assert!(
            entry["mana_source"].to_string().contains(source) && entry["casting_style"].to_string().contains(style)
        );
    }
}

#[test]
fn the_primary_schools_focus_serves_every_spell_and_with_no_school_none_is_needed() {
    let dual = mage("divine', 'high", "'shield'").replace("classic-mage", "dual-mage");
    let mut table = Table::new(&[&dual.replace("magecraft = 2", "'spellcasting:high' = 5")], &[&bo()]);
    assert_eq!(cast(table.say("focus mia missing | mia: cast shield | 4 4"))[0], 15 - 6);
    table.refuses("focus bo missing", "needs no focus");
}

#[test]
fn a_mystic_attunes_a_new_crystal_at_tn_15_and_the_old_one_is_destroyed() {
    let mut table = study("mysticism", "");
    assert_eq!(
        table.say("focus mia missing | focus mia regain | 5 5").told("TN 15").conditions("Mia"),
        "focus missing"
    );
    assert_eq!(table.say("focus mia regain | 5 6").told("before is destroyed").conditions("Mia"), "");
}

#[test]
fn natural_components_take_an_hour_and_high_ones_are_simply_gathered() {
    let mut table = study("natural", "");
    table.say("sp mia 0 | focus mia missing | focus mia regain").told("spends 1 hour");
    assert_eq!((table.figure("Mia", "spell_points"), &*table.conditions("Mia")), (2, ""));
    table.started().say("focus mia missing").refuses("focus mia regain", "in a fight");
    assert_eq!(study("high", "").say("focus mia missing | focus mia regain").conditions("Mia"), "");
}

#[test]
fn spell_points_return_at_1_for_30_10_or_5_minutes() {
    for (spans, points) in [
        ("pass 1 hour active", 2),
        ("pass 1 hour resting", 6),
        ("pass 1 hour sleeping", 12),
        ("pass 1 hour meditating", 12),
        ("pass 29 minutes", 0),
        ("pass 45 minutes | pass 20 minutes sleeping", 5),
        ("pass 15 minutes | pass 5 minutes resting", 1),
        ("pass 1 day sleeping", 20),
    ] {
        assert_eq!(study("high", "").say("sp mia 0").say(spans).figure("Mia", "spell_points"), points, "{spans}");
    }
    let mut table = study("high", "'clean'");
    table.say("pass 29 minutes | mia: cast clean | 9 9 | pass 1 minute");
    assert_eq!(table.figure("Mia", "spell_points"), 19);
}

/// Mia is about to cast a bolt of CTN 20 and 2 SP, and Nia, her equal, has cancelled to counter it.
fn countered() -> Table {
    let mut table = Table::duel(&mage("wizardry", "'elemental-bolt'"), &mage("high", "'clean'").replace("Mia", "Nia"));
    table.say("ask nia counterspell ask | cast clean | cast elemental-bolt");
    table
}

#[test]
fn a_counterspell_takes_its_margin_off_the_casting() {
    // Magecraft meets 18; then 16 + 7 is 3 over 18 + 2.
    let mut table = countered();
    table.say("yes | 7 7 | 8 8 | 9 9");
    assert_eq!((table.all("cast", ["total"]), table.hits("Nia")), (vec![[25 - 3]], 40 - (6 + 22 - 15)));
    assert_eq!(table.figure("Nia", "spell_points"), 18);
    assert_eq!(countered().say("yes | 7 7 | 8 8 | 7 7").told("Mia fails to cast").hits("Nia"), 40);
}

#[test]
fn a_failed_counterspell_costs_its_sp_only_once_the_spell_is_named() {
    for (dice, left) in [("6 7", 20), ("7 7 | 6 6", 18)] {
        let mut table = countered();
        table.say("yes").say(dice).say("2 2");
        assert_eq!((cast(&table)[0], table.figure("Nia", "spell_points")), (11, left));
    }
}

#[test]
fn one_who_lacks_the_sp_to_counter_may_do_something_else() {
    let mut table = countered();
    table.say("sp nia 1 | yes | 7 7 | 2 2").asks("Nia declares").say("cast clean | 9 9");
    assert_eq!((table.fight.round(), table.figure("Nia", "spell_points")), (2, 0));
}

#[test]
fn a_bolt_can_be_dodged_but_not_blocked() {
    let mut table = Table::duel(&mage("high", "'arcane-bolt'"), &bo());
    table.say("ask bo cancel ask | attack | cast arcane-bolt").refuses("block", "cannot be blocked");
    assert_eq!(table.say("dodge | 5 5").attack(), [17, 19]);
}

#[test]
fn a_spell_that_lands_ends_its_targets_unawareness() {
    let mut table = study("high", "'arcane-bolt'");
    table.say("condition bo unaware | mia: cast arcane-bolt bo | 5 5");
    assert_eq!((table.attack(), table.def("Bo")), ([17, 12], 16));
}

#[test]
fn a_scroll_is_read_with_magecraft_for_no_sp_and_only_once() {
    let reader = fighter("Ana", "gear = ['scroll:elemental-bolt']", "ranks = { magecraft = 3 }");
    let mut table = Table::duel(&reader, "zombie");
    table.say("wait").refuses("read elemental-bolt fast", "Fast Cast").say("read elemental-bolt");
    assert_eq!(table.declared_ap(), 4);
    assert_eq!((cast(table.say("9 9")), table.hits("Zombie")), ([21, 20, 0], 40 - (4 + 5)));
    table.say("wait").refuses("read elemental-bolt", "none left");
}

#[test]
fn magecraft_names_a_spell_at_15_and_its_sp_and_attunes_at_20() {
    study("high", "").say("identify mia cause-fear | 5 5").told("TN 18").say("attune mia 3 | 5 5").told("TN 24");
}

#[test]
fn a_base_alters_a_spell_improvises_one_and_codifies_it() {
    let adept = mage("wizardry", "'arcane-bolt', 'needle'")
        + "bases = ['attack']\n[codified.needle]\nbase = 'attack'\nform = 'bolt'\npower = 2";
    let sheet = adept.parse::<novus::Character>().unwrap().sheet(&RULES);
    // Ranks 7, the Base 5 - 2, Arcane Bolt 2, and the new spell's 3 SP + 1.
    assert_eq!((sheet.problems(), sheet.cp_left()), (&[][..], 30 - 7 - 3 - 2 - 4));
    for (line, ctn, sp) in [
        ("cast arcane-bolt with increased-base-damage=2", 24, 5),
        ("cast arcane-bolt alter power=2", 23, 1 + 3),
        // Its CTN would make 5 SP, but Arcane Bolt with options takes 5 itself.
        ("improvise attack bolt power=2", 24 + 5, 5 + 1),
        ("cast needle", 24, 3),
    ] {
        let mut table = Table::duel(&adept, "zombie");
        table.say("wait").say(line).say("10 9 3");
        assert_eq!((cast(&table), table.hits("Zombie")), ([29, ctn, sp], 40 - (6 + 13)), "{line}");
    }
}
