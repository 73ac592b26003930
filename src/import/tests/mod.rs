//! Every paste here is made up, in the layouts of the book.

mod creatures;
mod equipment;
mod mangled;
mod manoeuvres;
mod moves;
mod pages;
mod people;
mod spells;
mod styles;

use super::*;
use crate::{Character, Dice, Encounter, Fight};

const SPELLS: &str = include_str!("../../../tests/fixtures/paste/spells.txt");
const MOVES: &str = include_str!("../../../tests/fixtures/paste/moves.txt");
const CREATURE: &str = include_str!("../../../tests/fixtures/paste/creature.txt");
const PEOPLE: &str = include_str!("../../../tests/fixtures/paste/people.txt");
const TABLES: &str = include_str!("../../../tests/fixtures/paste/tables.txt");
const STYLE: &str = "Quay Brawling\n\
    Dockers fight this way. It takes as many ranks in the Basic Martial Arts skill.\n\
    | Combat Move | Cost |\n| Jab | 2 |\n| Hook | 1 |\n| Shove | 2 |\n| Legsweep | 2 |\n| Weapon Kata: Baton | 1 |\n";

fn built_in() -> Rules {
    static RULES: std::sync::LazyLock<Rules> = std::sync::LazyLock::new(|| Rules::built_in().unwrap());
    RULES.clone()
}

fn read(text: &str) -> Import {
    Import::read(text, &built_in(), None).unwrap()
}

fn load(pack: &str) -> Rules {
    Rules::with_packs(&[Pack::new("book.toml", pack)]).unwrap()
}

/// The rules once a paste is saved.
fn saved(text: &str) -> Rules {
    load(&read(text).onto(None).unwrap())
}

/// Some keys of an entry, once a paste is saved.
fn values<const N: usize>(text: &str, kind: Kind, id: &str, keys: [&str; N]) -> serde_json::Value {
    let entry = saved(text).book().as_json(kind, id);
    keys.iter().map(|key| entry[key].clone()).collect()
}

fn ids(import: &Import) -> Vec<&str> {
    import.entries.iter().map(|entry| &*entry.id).collect()
}

fn skipped_lines(import: &Import) -> Vec<u32> {
    import.skipped.iter().map(|skip| skip.line).collect()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let import = read(text);
    assert_eq!(ids(&import), [""; 0]);
    assert!(import.skipped[0].line == 1 && import.skipped[0].reason.contains(cause), "{:?}", import.skipped);
}

fn everything() -> String {
    [SPELLS, MOVES, STYLE, CREATURE].join("\n\nMain Menu\n\n")
}

fn wrapped(text: &str, width: usize) -> String {
    let mut out = String::new();
    for line in text.lines() {
        let mut column = 0;
        for word in line.split(' ') {
            if column > 0 && column + word.len() > width {
                out.push('\n');
                column = 0;
            }
            out.extend([word, " "]);
            column += word.len() + 1;
        }
        out.push('\n');
    }
    out
}

#[test]
fn many_kinds_are_read_at_once_and_only_furniture_is_skipped() {
    let import = read(&everything());
    let spells = ["ember-dart", "leaden-limbs", "dry-boots"];
    assert_eq!(
        ids(&import),
        [&spells[..], &["pommel-rap", "feint", "lofted-shot", "quay-brawling", "bog-lurker"]].concat()
    );
    assert_eq!(import.skipped.len(), 2 + 3, "{:?}", import.skipped);
    assert_eq!(import.skipped[0], Skipped { line: 1, reason: "`Main Menu` is not part of any entry".into() });
}

#[test]
fn the_way_text_was_copied_changes_nothing() {
    let text = everything();
    let mut copies = vec![
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{}", text.trim_start_matches("Main Menu")),
        text.replace('’', "'"),
        text.replace('-', "–"),
        text.replace('-', "−"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', " \t"),
        text.replace("fi", "ﬁ").replace("st", "ﬆ"),
        text.replace("am", "a\u{ad}m").replace("e", "e\u{200d}").replace(": ", ":\u{202f}\u{2066}"),
        text.replace("Damage", "Dam\u{ad}\nage").replace("stunned", "stun\u{ad}‐\r\nned"),
        text.replace("AB", "\u{410}\u{412}").replace("Save", "S\u{430}v\u{435}").replace("+1", "＋１"),
        text.replace("DEF", "\u{1b}[1;31mDEF\u{1b}[0m"),
        text.replace('\n', "\n\n"),
        text.replace("\n\n", "\n"),
        text.replace("| ", "").replace(" |", ""),
    ];
    copies.extend((30..80).step_by(3).map(|width| wrapped(&text, width)));
    let pack = read(&text).onto(None).unwrap();
    for copy in copies {
        let import = read(&copy);
        assert!(import.onto(None).unwrap() == pack, "{copy}\n{}\n{:?}", import.onto(None).unwrap(), import.skipped);
    }
}

#[test]
fn a_pack_keeps_its_comments_and_other_entries() {
    let ours =
        "# Our table\nformat = 1\n\n[moves.Feint] # page 48\n# Disputed\nAB = 7 # too good\n\n[moves.trip]\nab = 4\n";
    let pack = Import::read(MOVES, &load(ours), None).unwrap().onto(Some(ours)).unwrap();
    assert!(
        pack.starts_with("# Our table\nformat = 1\n\n[moves.Feint] # page 48\n# Disputed\nAB = -1 # too good\n"),
        "{pack}"
    );
    assert_eq!(load(&pack).value_at("moves.trip.ab").unwrap(), "4");
    assert_eq!(read(MOVES).onto(Some(ours)).unwrap(), pack, "the pack need not be in force");
}

#[test]
fn pasting_the_same_text_again_changes_nothing() {
    let pack = read(&everything()).onto(None).unwrap();
    let again = Import::read(&everything(), &load(&pack), None).unwrap();
    assert!(again.entries.iter().all(|entry| !entry.new && entry.changes.is_empty()), "{:?}", again.entries);
    assert_eq!(again.onto(Some(&pack)).unwrap(), pack);
}

#[test]
fn a_corrected_paste_takes_back_what_the_first_one_said() {
    let pack = read(MOVES).onto(None).unwrap();
    let corrected = "Pommel Rap (3)\nAB: +1 DEF: -1 AP: 3\nEffects: It has a DR of 5.";
    let pack = Import::read(corrected, &load(&pack), None).unwrap().onto(Some(&pack)).unwrap();
    let rules = load(&pack);
    let values = ["dr", "deals", "effects"].map(|key| rules.value_at(&format!("moves.pommel-rap.{key}")));
    assert_eq!(values, [Some("5".into()), None, None]);
}

#[test]
fn a_broken_pack_is_not_written_over() {
    let error = read(MOVES).onto(Some("format = 1\n[moves.trip]\nabb = 1")).unwrap_err();
    assert!(error.cause().contains("unknown key `abb`"), "{error}");
}

#[test]
fn limits_and_unknown_schools_are_refused() {
    let cause = |text: &str, school| Import::read(text, &built_in(), school).unwrap_err().to_string();
    assert_eq!(cause(&" ".repeat((2 << 20) + 1), None), "the text is over the limit of 2 MB");
    assert_eq!(cause(&"Jab\nAB: 1\n".repeat(5_001), None), "line 10001: a paste holds at most 5000 entries");
    assert_eq!(cause(&"a\n".repeat(100_001), None), "the text is over the limit of 100000 lines");
    assert!(cause(SPELLS, Some("wizadry")).ends_with("did you mean `wizardry`?"));
}

#[test]
fn what_was_pasted_can_be_bought_and_used_in_a_fight() {
    let rules = load(&Import::read(&everything(), &built_in(), Some("Wizardry")).unwrap().onto(None).unwrap());
    let knight = "format = 1\nname = 'Wat'\nrace = 'human'\nclass = 'fighter'\n\
        stats = { chr = 10, con = 10, dex = 10, int = 10, spd = 10, str = 16, will = 10, wis = 10 }\n\
        equipment.weapons = ['broadsword']\n\
        [[level]]\nranks = { heavy-blades = 5 }\nmoves = { heavy-blades = ['Pommel Rap', 'Feint'] }";
    let mage = "format = 1\nname = 'Una'\nrace = 'human'\nclass = 'classic-mage'\nschools = ['wizardry']\n\
        stats = { chr = 10, con = 10, dex = 10, int = 16, spd = 10, str = 10, will = 10, wis = 10 }\n\
        [[level]]\nranks = { 'spellcasting:wizardry' = 5 }\nspells = ['ember-dart', 'leaden-limbs', 'dry-boots']";
    // 5 Favored ranks, then the Moves at 3 and 4, or the spells at a Major Adept's 3, 4 and 2.
    for (text, spent) in [(knight, 5 + 3 + 4), (mage, 5 + 3 + 4 + 2)] {
        let sheet = text.parse::<Character>().unwrap().sheet(&rules);
        assert_eq!((sheet.problems().len(), sheet.cp_left()), (0, 30 - spent), "{:?}", sheet.problems());
    }
    let sides = "format = 1\nside = [{ name = 'Us', members = ['wat.toml', 'una.toml'] }, { name = 'It', members = ['bog-lurker'] }]";
    let encounter = Encounter::parse(sides, &rules, |file| Ok(if file == "wat.toml" { knight } else { mage }.parse()?));
    let mut fight = Fight::new(&encounter.unwrap(), Dice::typed([8, 8, 2, 2, 7, 7, 9, 9, 2, 2, 6, 6]));
    fight.command("ask all fate never").unwrap();
    let mut told = |line: &str| serde_json::to_string(fight.command(line).unwrap().events()).unwrap();
    // The Con Save of 2 + 2 + 7 misses TN 16 + 2.
    let rap = told("Wat: pommel-rap bog");
    assert!(rap.contains("stunned") && rap.contains("A blow with the hilt."), "{rap}");
    assert!(told("Una: cast ember-dart bog").contains("A spark leaps"));
    assert!(told("Una: cast leaden-limbs bog").contains("arms grow heavy"));
    assert!(told("Una: cast dry-boots").contains("Dry Boots"));
}

#[test]
fn the_examples_in_the_guide_are_read_whole() {
    let examples = include_str!("../../../docs/import.md").split("```text").skip(1);
    let import = read(&examples.filter_map(|it| it.split("```").next()).collect::<String>());
    let entries = ["pommel-rap", "ember-dart", "quay-brawling", "bog-lurker", "fenborn", "ferryman", "marsh-blood"];
    assert_eq!(ids(&import), [&entries[..], &["eel-spear", "eelskin", "character"]].concat());
    assert_eq!(import.skipped, []);
}

#[test]
fn an_attack_or_an_option_with_a_damaged_figure_needs_finishing() {
    for (whole, figure, damaged) in [(CREATURE, "Bite (7)", "Bite (A)"), (SPELLS, "+4 +2", "+A +2")] {
        assert!(!read(whole).needs_finishing() && read(&whole.replace(figure, damaged)).needs_finishing(), "{damaged}");
    }
}
