//! `novus odds`, `simulate` and `balance`, run among the samples.

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::{SAMPLES, assert_near, sides};

pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_novus"));
    let no_packs = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data");
    command.args(line.split(' ')).current_dir(SAMPLES).env("NOVUS_DATA", no_packs);
    command
}

pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn document(line: &str) -> Value {
    serde_json::from_str(&stdout(command(line).arg("--json").output().unwrap())).unwrap()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn odds_of_a_check_and_of_a_save() {
    // A success needs 20 from the dice, and a Boon 30.
    let (check, save) = (document("odds check --bonus 5 --tn 25"), document("odds save --bonus 5 --tn 25"));
    assert_near(number(&check["success"]), 0.114, 1e-12);
    assert_near(number(&check["boon"]), 0.0168, 1e-12);
    assert_near(number(&check["snag"]), 1.0 - 0.55, 1e-12);
    assert!(number(&check["error_bound"]) < 1e-12);
    assert_eq!([&save["success"], &save["boon"], &save["snag"]], [&check["success"], &json!(0.0), &json!(0.0)]);
}

#[test]
fn odds_of_an_attack_and_of_every_move() {
    // Raglin's +12 needs 11 from the dice against an Alastor's DEF 23. Cut adds 1, and does 10 through any armor.
    let attack = document("odds attack raglin.toml alastor");
    assert_near(number(&attack["hit"]), 0.55, 1e-12);
    let cut = document("odds attack raglin.toml alastor --move cut");
    assert_near(number(&cut["mean_damage"]), 10.0 * number(&cut["hit"]), 1e-9);
    assert_near(number(&cut["mean_attacks_to_drop"]), 3.0 / number(&cut["hit"]), 1e-9);
    assert_eq!(document("odds attack ogre zombie")["mean_attacks_to_drop"], Value::Null);

    let table = document("odds moves raglin.toml alastor");
    let rows = table["moves"].as_array().unwrap();
    assert!(rows.is_sorted_by(|a, b| number(&a["damage_per_ap"]) >= number(&b["damage_per_ap"])));
    let row = rows.iter().find(|it| it["name"] == "Cut (Broadsword)").unwrap();
    assert_near(number(&row["damage_per_ap"]), number(&cut["mean_damage"]) / 4.0, 1e-12);
}

#[test]
fn odds_of_a_spell_and_of_one_more_option() {
    // Ysolde's +10 needs 6 from the dice for CTN 16, and each option adds 4.
    let reaches = |total: i32| number(&document(&format!("odds check --tn {total}"))["success"]);
    let cast = document("odds cast ysolde.toml arcane-bolt --option increased-base-damage=2");
    assert_eq!([&cast["ctn"], &cast["sp"]], [24, 5]);
    assert_near(number(&cast["success"]), reaches(14), 1e-12);
    let option = &cast["options"][0];
    assert_eq!([&option["ctn"], &option["sp"]], [28, 7]);
    assert_near(number(&option["costs"]), reaches(14) - reaches(18), 1e-12);
}

#[test]
fn a_replay_is_the_very_fight_that_was_simulated() {
    for file in ["orc-raid.toml", "old-mine.toml"] {
        let report = document(&format!("simulate {file} -n 4 --seed 5"));
        let fights = [1, 2, 3, 4].map(|nth| document(&format!("simulate {file} --seed 5 --replay {nth}")));
        let events = || fights.iter().flat_map(|fight| fight["events"].as_array().unwrap());
        assert_eq!(report["fights"], 4);
        assert_eq!(report["wins"]["Party"], fights.iter().filter(|it| it["winner"] == "Party").count());
        assert_eq!(report["draws"], fights.iter().filter(|it| it["winner"].is_null()).count());
        assert_eq!(number(&report["mean_rounds"]), fights.iter().map(|it| number(&it["rounds"])).sum::<f64>() / 4.0);
        for fighter in report["fighters"].as_array().unwrap() {
            let name = fighter["name"].as_str().unwrap();
            let died = events().filter(|it| it["text"] == format!("{name} dies.")).count();
            assert_eq!(fighter["died"]["count"], died, "{name}");
        }
        // A spell is one attack roll, however many it hits.
        let is_bolt = |text: &str| ["Bolt", "Lightning", "Improvised"].iter().any(|it| text.contains(it));
        let attacks = events().filter(|it| {
            let text = it["text"].as_str().unwrap();
            (it["kind"] == "attack" && text.contains(" with ")) || (it["kind"] == "cast" && is_bolt(text))
        });
        assert_eq!(report["attacks"], attacks.count());
    }
}

#[test]
fn what_was_never_seen_is_given_with_its_upper_bound() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rout.toml");
    std::fs::write(&file, sides("members = ['ancient-dragon']", "members = ['goblin']")).unwrap();
    let text = stdout(command("simulate -n 1000 --seed 1").arg(file).output().unwrap());
    // 1.96² / (1,000 + 1.96²)
    let dragon = text.lines().find(|line| line.contains("Ancient Dragon")).unwrap();
    assert_eq!(dragon.matches("0 of 1,000 (under 0.38%)").count(), 2, "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_known_so_far() {
    use std::{process::Stdio, time::Duration};

    let mut simulate = command("simulate ambush.toml -n 1000000000 --threads 2 --json");
    let mut child = simulate.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // With a thread to catch the signal and two for the fights, the run is under way.
    let threads = |id| std::fs::read_dir(format!("/proc/{id}/task")).unwrap().count();
    while threads(child.id()) < 3 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("of 1,000,000,000 fights"));
    let report: Value = serde_json::from_str(&stdout(output)).unwrap();
    let ended = [&report["wins"]["Party"], &report["wins"]["Foes"], &report["draws"]].map(number);
    assert!(number(&report["fights"]) > 0.0 && number(&report["fights"]) == ended.iter().sum::<f64>(), "{report}");
}

#[test]
fn balance_finds_the_mirror_match_by_count_and_by_level() {
    let by_count = document("balance orc orc orc --creature orc --chance 50% -n 300 --seed 1");
    assert_eq!([&by_count["found"]["count"], &by_count["found"]["level"]], [3, 5]);
    let by_level =
        document("balance wolf@7 wolf@7 --creature wolf --vary level --count 2 --chance 0.5 -n 1500 --seed 1");
    assert_eq!([&by_level["found"]["count"], &by_level["found"]["level"]], [2, 7]);
}

#[test]
fn balance_says_when_nothing_fits() {
    let line = "balance goblin --creature ancient-dragon -n 50 --seed 1";
    assert_eq!(document(line)["found"], Value::Null);
    assert!(stdout(command(line).output().unwrap()).contains("No count of Ancient Dragon gives a chance"));
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    for (line, status, cause) in [
        ("odds attack raglin.toml orc --move haymaker", 1, "does not know the Move"),
        ("simulate ambush.toml --order Prty=focus-fire", 2, "Party"),
        ("simulate ambush.toml -n 0", 2, "0 is not in"),
        ("simulate ambush.toml --replay 1", 2, "--seed"),
        ("balance raglin.toml --creature orc --chance 100%", 2, "below 100%"),
        ("balance raglin.toml --creature ork", 2, "orc"),
    ] {
        let output = command(line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && said.contains(cause), "{line}: {}, {said}", output.status);
    }
}

#[test]
fn a_moves_damage_for_each_ap_counts_the_loading() {
    let moves = document("odds moves archer-1.toml orc --weapon long-bow");
    let shot = moves["moves"].as_array().unwrap().iter().find(|it| it["move"] == "basic-shot").unwrap();
    // A shot takes 2 AP, and a Long Bow 3 more to load.
    assert_eq!([&shot["ap"], &shot["load_ap"]], [2, 3]);
    assert_near(number(&shot["damage_per_ap"]), number(&shot["mean_damage"]) / 5.0, 1e-12);
}
