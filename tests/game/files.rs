//! Dice, character files as people type them, limits, and sums that add up.

use novus::{Character, CheckOdds, Dice, Pack, Rules};
use serde_json::Value;

use crate::{
    characters::{json, sheet},
    random::Chance,
    table::{RAGLIN, RULES, Table, YSOLDE},
};

#[test]
fn tens_explode_ones_implode_and_one_of_each_is_a_nova() {
    for (faces, total, nova) in [
        (&[4, 7][..], 11, false),
        (&[10, 4, 10, 3], 27, false),
        (&[1, 6, 1, 5], 1, false),
        (&[10, 1], 11, true),
        (&[1, 10], 11, true),
        (&[10, 10, 3, 4], 27, false),
        (&[1, 1, 3, 4], -5, false),
        (&[10, 4, 1], 15, false),
        (&[4, 1, 10], -5, false),
    ] {
        let mut dice = Dice::typed(faces.iter().copied());
        let roll = dice.roll().unwrap().roll();
        assert_eq!((roll.total(), roll.is_nova(), dice.left_over()), (total, nova, vec![]), "{faces:?}");
    }
}

#[test]
fn the_chance_of_each_total_is_exact_and_the_mean_is_11() {
    let reaches = |tn| CheckOdds::new(&RULES, 0, tn).success();
    for (tn, chance) in [(11, 0.55), (15, 0.264), (20, 0.114), (30, 0.0168)] {
        assert!((reaches(tn) - chance).abs() < 1e-9, "{tn}: {}", reaches(tn));
    }
    let mean = (-99..=200).map(reaches).sum::<f64>() - 100.0;
    assert!((mean - 11.0).abs() < 1e-6, "{mean}");
}

#[test]
fn a_file_as_people_type_it_reads_like_a_clean_one() {
    let typed = RAGLIN
        .replace("\"human\"", "\" HUMAN \"")
        .replace("\"fighter\"", "'Fighter'")
        .replace("str = ", "Strength = ")
        .replace("[equipment]", "[Equipment]")
        .replace("heavy-blades", "\"Heavy Blades\"")
        .replace("sword-and-board:broadsword", "Sword & Board (Broadsword)")
        .replace("all-out-attack", "All Out Attack")
        .replace("reinforced-leather", "Reinforced\u{a0}Leather")
        .replace('\n', "\r\n");
    assert_eq!(json(&sheet(&format!("\u{feff}{typed}"))), json(&sheet(RAGLIN)));
}

#[test]
fn an_unknown_key_is_an_error_with_its_line_and_the_likely_meaning() {
    let error = RAGLIN.replace("weapons =", "wepons =").parse::<Character>().unwrap_err();
    assert!(error.line() == Some(26) && error.cause().contains("weapons"), "{error}");
}

#[test]
fn a_file_past_a_stated_limit_is_refused() {
    let with_levels = |levels: usize| format!("{RAGLIN}{}", "[[level]]\n".repeat(levels - 1)).parse::<Character>();
    assert_eq!(with_levels(100).unwrap().sheet(&RULES).cp_left(), 7 + 99 * 15);
    assert!(with_levels(101).unwrap_err().cause().contains("at most 100 levels"));
    assert!(format!("{RAGLIN}#{}", "x".repeat(1 << 20)).parse::<Character>().unwrap_err().cause().contains("1 MB"));
    for (plain, huge) in [
        ("str = 17", "str = 2000000000"),
        ("heavy-blades = 5", "heavy-blades = 4000000000"),
        ("\"dagger\"", "{ id = 'dagger', bonus = 2000000000 }"),
    ] {
        assert!(RAGLIN.replace(plain, huge).parse::<Character>().unwrap_err().line().is_some(), "{huge}");
    }
}

#[test]
fn a_pack_that_would_break_the_game_is_refused_with_the_cause() {
    for (pack, cause) in [
        ("styles.boxing.prerequisite = 'wrestling'\nstyles.wrestling.prerequisite = 'boxing'", "circle"),
        ("moves.jab.ap = 0", "AP"),
        ("weapons.sling.range_increment = 0", "range_increment"),
        ("moves.jab.ab = 2000000000", "-10000 to 10000"),
        ("styles.boxing.moves = { jab = false, hook = false, cross = false, haymaker = false, knockout = false }", "5"),
    ] {
        let error = Rules::with_packs(&[Pack::new("house.toml", format!("format = 1\n{pack}"))]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn what_the_sheet_shows_is_what_a_fight_uses() {
    let attacks = json(&sheet(RAGLIN))["attacks"].take();
    let cut = attacks[0]["moves"].as_array().unwrap().iter().find(|it| it["id"] == "cut").unwrap();
    let mut table = Table::duel(RAGLIN, "zombie");
    table.say("wait | cut");
    let (ap, def) = (table.declared_ap(), table.def("Raglin"));
    table.say("4 4");
    assert_eq!([ap, def - 23, table.attack()[0] - 8, 40 - table.hits("Zombie")], [4, 1, 13, 10]);
    assert_eq!(["ap", "def", "ab", "damage"].map(|key| cut[key].clone()), [4, 1, 13, 10]);
}

/// Anything at all from the rules, legal or not.
fn random_character(chance: &mut Chance, entries: &[novus::RuleEntry]) -> String {
    let some = |chance: &mut Chance, kinds: &[&str], most: usize| {
        let ids: Vec<_> = entries.iter().filter(|it| kinds.contains(&it.kind())).map(|it| it.id()).collect();
        (0..most).map(|_| *chance.pick(&ids)).collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    let mut text = String::from("format = 1\nname = 'Wat'\n");
    for kind in ["race", "class", "background"] {
        text += &format!("{kind} = '{}'\n", some(chance, &[kind], 1)[0]);
    }
    for (key, kind) in [
        ("schools", "school"),
        ("choices.favored", "skill"),
        ("equipment.weapons", "weapon"),
        ("equipment.armor", "armor"),
    ] {
        text += &format!("{key} = {:?}\n", some(chance, &[kind], 3));
    }
    for stat in ["con", "dex", "int", "spd", "str", "wis"] {
        text += &format!("stats.{stat} = {}\n", chance.below(25));
    }
    for _ in 0..=chance.below(4) {
        text += &format!(
            "[[level]]\ntalents = {:?}\nspells = {:?}\n",
            some(chance, &["talent"], 2),
            some(chance, &["spell"], 1)
        );
        for skill in some(chance, &["skill", "style"], 4) {
            text += &format!("ranks.{skill} = {}\nmoves.{skill} = {:?}\n", chance.below(8), some(chance, &["move"], 1));
        }
    }
    text
}

#[test]
fn the_terms_of_every_number_sum_to_it() {
    let entries = RULES.search("");
    for (seed, mut chance) in Chance::runs(25) {
        let sheet = json(&sheet(&random_character(&mut chance, &entries)));
        let explained = sheet["explain"].as_object().unwrap();
        assert!(explained.len() > 40);
        for (key, terms) in explained {
            let sum: i64 = terms.as_array().unwrap().iter().map(|term| term["value"].as_i64().unwrap()).sum();
            assert_eq!(sheet.pointer(&format!("/{}", key.replace('.', "/"))), Some(&Value::from(sum)), "{seed}: {key}");
        }
    }
}

#[test]
fn a_mangled_character_never_panics_and_any_that_reads_can_fight() {
    let junk =
        ["", "0", "-1", "65535", "1000000", "\"\"", "[]", "{}", "\"+:\"", "\"(\"", "true", "\"美咲\"", "\n[[level]]\n"];
    let mut fought = 0;
    for (seed, mut chance) in Chance::runs(150) {
        let mut words: Vec<_> =
            [RAGLIN, YSOLDE][seed as usize % 2].split_inclusive([' ', '\n']).map(String::from).collect();
        let index = chance.below(words.len());
        words[index] = format!("{}{}", chance.pick(&junk), if words[index].ends_with('\n') { "\n" } else { " " });
        if words.concat().parse::<Character>().is_ok() {
            let mut fight =
                novus::Fight::new(&crate::table::encounter(&RULES, &[&words.concat()], &["ogre"]), Dice::seeded(seed));
            fight.finish().unwrap();
            fought += 1;
        }
    }
    assert!(fought > 0);
}
