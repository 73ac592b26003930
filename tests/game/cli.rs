//! The program as scripts see it: JSON keys, exit statuses, and what goes to which stream.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    casting::mage,
    characters::sheet,
    table::{RAGLIN, RULES, YSOLDE, ana, bo},
};

/// A folder with the sample files, Ana and Bo, and its own data folder.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        let ambush = include_str!("../fixtures/cases/ambush.toml");
        for (name, text) in
            [("raglin", RAGLIN), ("ysolde", YSOLDE), ("ambush", ambush), ("ana", &ana("")), ("bo", &bo())]
        {
            desk.write(&format!("{name}.toml"), text);
        }
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Asserts the exit status, and gives standard output and standard error.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_novus"));
        command.args(line.split(' ')).current_dir(self.0.path()).env("NOVUS_DATA", self.0.path().join("data"));
        let output = command.output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "novus {line}\n{error}");
        (out, error)
    }

    /// Asserts that the JSON holds at least these keys, with these values.
    #[track_caller]
    fn gives(&self, line: &str, expected: Value) -> Value {
        let given: Value = serde_json::from_str(&self.run(&format!("{line} --json"), 0).0).unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(given.pointer(&format!("/{key}")), Some(value), "{key} of novus {line}");
        }
        given
    }

    #[track_caller]
    fn fails(&self, line: &str, status: i32, reason: &str) {
        let (out, error) = self.run(line, status);
        assert!(out.is_empty() && error.contains(reason), "novus {line}\n{out}{error}");
    }
}

#[test]
fn roll() {
    let desk = Desk::new();
    let expected = json!({ "total": 30, "nova": false, "success": true, "boons": 1, "snags": 0 });
    desk.gives("roll --dice 10,4,10,3 --bonus 3 --tn 15", expected);
    desk.gives(
        "roll --dice 10,1 --bonus -6 --tn 15",
        json!({ "total": 5, "nova": true, "success": false, "snags": 1 }),
    );
    assert_eq!(desk.run("roll --seed 5", 0), desk.run("roll --seed 5", 0));
}

#[test]
fn too_few_dice_are_an_error_and_too_many_a_warning() {
    let desk = Desk::new();
    desk.fails("roll --dice 10,4", 2, "explo");
    desk.fails("roll --dice 4,11", 2, "11 is not a face");
    desk.fails("attack ana.toml bo.toml --move hold --dice 9,9", 2, "Str Save");
    desk.fails("play ambush.toml --auto --json --dice 9,9,4", 2, "initiative");
    assert!(desk.run("roll --dice 4,7,5", 0).1.contains("left over"));
}

#[test]
fn check() {
    let desk = Desk::new();
    assert!(desk.gives("check raglin.toml", json!({ "problems": [] }))["open_choices"][0].is_object());
    desk.write("greedy.toml", &RAGLIN.replace("heavy-blades = 5", "heavy-blades = 9"));
    let report: Value = serde_json::from_str(&desk.run("check greedy.toml --json", 1).0).unwrap();
    assert!(report["problems"][0]["rule"] == "cp-budget" && report["problems"][1]["message"].is_string());
    assert!(desk.run("check greedy.toml", 1).0.contains("greedy.toml:31:"));
    assert!(desk.run("sheet greedy.toml", 0).1.contains("ranks-per-level"));
    desk.write("typo.toml", &RAGLIN.replace("race", "rase"));
    desk.fails("check typo.toml", 2, "typo.toml:3:");
    desk.fails("check nobody.toml", 2, "nobody.toml");
}

#[test]
fn sheet_keys() {
    let desk = Desk::new();
    let expected = json!({
        "name": "Raglin", "level": 1, "cp/earned": 30, "cp/spent": 23, "hits": 63, "def": 23, "ar": 7, "initiative": 2,
        "stats/str/value": 17, "stats/str/bonus": 2, "stats/str/save": 7, "spell_points": 0, "problems": [],
        "skills/heavy-blades/ranks": 8, "skills/heavy-blades/bonus": 12, "purchases/2/level": 1,
        "purchases/2/id": "all-out-attack", "purchases/2/cost": 4, "purchases/2/skill": "sword-and-board:broadsword",
        "explain/ar/0": { "label": "Reinforced Leather", "value": 6, "origin": "core" },
    });
    desk.gives("sheet raglin.toml", expected);
    desk.gives("sheet ysolde.toml --level 1", json!({ "level": 1, "spell_points": 20, "cp/earned": 30 }));
    desk.fails("sheet ysolde.toml --level 3", 1, "no level 3");
    assert!(desk.run("sheet raglin.toml --explain", 0).0.contains("Combat Training II"));
}

#[test]
fn attack() {
    let desk = Desk::new();
    let expected = json!({
        "total": 26, "def": 16, "hit": true, "base": 10, "scaled": 10, "ar": 0, "damage": 20, "boons": 1, "snags": 0,
        "save": null, "conditions": [],
    });
    desk.gives("attack raglin.toml zombie --dice 7,7", expected);
    desk.gives("attack raglin.toml zombie --dice 7,7 --boon strong-attack", json!({ "base": 12, "damage": 22 }));
    desk.gives(
        "attack raglin.toml orc --skill sword-and-board:broadsword --move CUT --dice 5,5",
        json!({ "total": 20, "damage": 10 }),
    );
    desk.gives(
        "attack zombie raglin.toml --weapon claw --dice 2,2",
        json!({ "total": 12, "hit": false, "damage": 0, "snags": 1 }),
    );
    desk.fails("attack raglin.toml zombie --move haymaker", 1, "does not know the Move");
    desk.fails("attack raglin.toml zombi", 2, "did you mean");
}

#[test]
fn an_attack_reports_its_save_and_conditions() {
    let desk = Desk::new();
    let save = json!({ "stat": "con", "tn": 22, "total": 16, "success": false });
    let conditions = json!([{ "on": "target", "id": "stunned", "rounds": 3 }]);
    desk.gives(
        "attack ana.toml bo.toml --move stunning-strike --dice 9,9,5,6",
        json!({ "save": save, "conditions": conditions }),
    );
    let prone = ["target", "attacker"].map(|on| json!({ "on": on, "id": "prone", "rounds": null }));
    desk.gives("attack ana.toml bo.toml --move takedown --dice 9,9,9,9", json!({ "conditions": prone }));
    desk.gives(
        "attack ana.toml bo.toml --move knockout --dice 9,9,2,2,6",
        json!({ "conditions/0/id": "unconscious", "conditions/0/rounds": 6 }),
    );
    desk.gives("attack ana.toml bo.toml --move hold --dice 9,9,2,2", json!({ "conditions/0/id": "held", "damage": 0 }));
    desk.gives("attack ana.toml bo.toml --move basic-disarm --dice 9,9,2,2", json!({ "conditions/0/id": "disarmed" }));
}

#[test]
fn cast() {
    let desk = Desk::new();
    let expected = json!({ "ctn": 24, "sp": 5, "total": 24, "success": true, "boons": 0, "hit": true, "damage": 14 });
    desk.gives("cast ysolde.toml arcane-bolt --option increased-base-damage=2 --target zombie --dice 7,7", expected);
    let expected = json!({ "total": 10, "success": false, "hit": false, "damage": 0 });
    desk.gives("cast ysolde.toml arcane-bolt --target zombie --focus missing --dice 2,2", expected);
    desk.fails("cast ysolde.toml arcane-bolt --option increased-base-damage=11", 1, "23 SP");
    desk.fails("cast ysolde.toml cause-fear", 1, "Spellcasting: Black");
    desk.fails("cast ysolde.toml arcane-bolt --option increased-range=4000000000", 2, "1 to 100");
}

#[test]
fn a_cross_needs_a_foe_who_attacks_with_his_off_hand() {
    let desk = Desk::new();
    desk.write("ana.toml", &crate::table::ana(""));
    for command in ["attack ana.toml ogre --move cross --dice 4,4", "odds attack ana.toml ogre --move cross"] {
        let (_, warnings) = desk.run(command, 0);
        assert!(warnings.contains("Cross works only against a foe who is attacking with his off hand"), "{warnings}");
    }
}

#[test]
fn a_spell_is_priced_codified_into_the_file_and_cast() {
    let desk = Desk::new();
    desk.write("mia.toml", &(mage("wizardry", "") + "bases = ['attack'] # at last\n"));
    let price = json!({ "ctn": 24, "sp": 3, "cp": 4, "improvised": { "ctn": 29, "sp": 6 } });
    desk.gives("cast mia.toml attack:bolt --part power=2 --dice 2,2", json!({ "ctn": 29, "sp": 6 }));
    desk.gives("spell mia.toml attack:bolt power=2 --codify Needle", price);
    desk.gives("cast mia.toml needle --dice 2,2", json!({ "ctn": 24, "sp": 3 }));
    let text = fs::read_to_string(desk.0.path().join("mia.toml")).unwrap();
    assert_eq!((text.contains("# at last"), sheet(&text).cp_left()), (true, 30 - 7 - 3 - 4));
    desk.fails("spell mia.toml attack:smite", 1, "Divine");
}

#[test]
fn recover() {
    let desk = Desk::new();
    desk.gives("recover active=45m sleeping=20m", json!({ "spell_points": 5 }));
    desk.gives("recover active=45m resting=1h sleeping=20m", json!({ "spell_points": 11 }));
    desk.fails("recover jogging=1h", 2, "jogging");
}

#[test]
fn play() {
    let desk = Desk::new();
    let fight = desk.gives(
        "play ambush.toml --auto --seed 3",
        json!({ "events/1/kind": "initiative", "events/1/actor": "Raglin" }),
    );
    assert!(fight["winner"].is_string() && fight["rounds"].is_u64() && fight["events"][1]["round"] == 0);
    assert!(desk.run("play ambush.toml --auto --seed 3", 0).0.contains(fight["events"][1]["text"].as_str().unwrap()));
}

#[test]
fn a_script_is_followed_saved_and_resumed_and_stops_at_a_refusal() {
    let desk = Desk::new();
    desk.write(
        "first.txt",
        "\u{feff}# At the ford\r\ndamage\tzombie 1 7\t# a rockfall\r\n\r\nadd\tbo.toml to Foes\r\nSAVE\tford.json\r\n",
    );
    desk.write("second.txt", "# An old Mac\rundo\rheal zombie 1 2\r");
    desk.gives("play ambush.toml --script first.txt", json!({ "fighters/2/hits": 33, "fighters/4/name": "Bo" }));
    assert!(
        desk.gives("play ford.json --script second.txt", json!({ "fighters/2/hits": 35 }))["fighters"][4].is_null()
    );
    desk.write("third.txt", "note fine\nraglin: haymaker zombie 1\nnote never reached");
    desk.fails("play ambush.toml --script third.txt --json", 1, "third.txt:2:");
}

#[test]
fn terminal_escapes_in_a_name_are_shown_as_text() {
    let desk = Desk::new();
    desk.write("raglin.toml", &RAGLIN.replace("\"Raglin\"", r#""Rag\u001b[2J\u009b\u0007lin""#));
    for line in [
        "check raglin.toml",
        "sheet raglin.toml",
        "attack raglin.toml zombie",
        "play ambush.toml --auto",
        "sheet raglin.toml --json",
    ] {
        let (out, error) = desk.run(line, 0);
        assert!(out.contains("[2J") && !(out + &error).contains(['\u{1b}', '\u{9b}', '\u{7}']), "{line}");
    }
}

#[test]
fn a_pack_on_the_command_line_changes_the_rules() {
    let desk = Desk::new();
    desk.write("house.toml", "format = 1\nweapons.broadsword.dr = 9");
    desk.gives("attack raglin.toml zombie --dice 7,7 --pack house.toml", json!({ "base": 11 }));
}

#[test]
fn a_new_character_of_any_race_and_class_checks_clean() {
    let (desk, entries) = (Desk::new(), RULES.search(""));
    let ids = |kind: &'static str| entries.iter().filter(move |it| it.kind() == kind).map(|it| it.id());
    for (seed, (race, class)) in ids("race").flat_map(|race| ids("class").map(move |class| (race, class))).enumerate() {
        assert_eq!(
            sheet(&desk.run(&format!("new {race} {class} --seed {seed}"), 0).0).problems(),
            [],
            "{race} {class}"
        );
    }
}

#[test]
fn stats_are_2d10_with_1s_and_2s_rolled_again() {
    let dice = ["1,2,3,10", "10,10", "3,3", "4,4", "5,5", "6,6", "7,7", "8,8", "5"].join(",");
    let sheet = crate::characters::json(&sheet(&Desk::new().run(&format!("new human fighter --dice {dice}"), 0).0));
    let mut values: Vec<_> =
        sheet["stats"].as_object().unwrap().values().map(|it| it["value"].as_i64().unwrap()).collect();
    values.sort_unstable();
    assert_eq!((values, &sheet["coins"]["sp"]), (vec![6, 8, 10, 12, 13, 14, 16, 20], &json!(15)));
}
