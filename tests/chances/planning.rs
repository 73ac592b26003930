//! What a GM asks before a fight: whether anyone will die, and whether they can get through several in a row.

use serde_json::Value;

use crate::{
    SAMPLES, assert_near,
    cli::{command, number, stdout},
    sample, sides,
};

/// A folder of the samples' heroes and some encounters.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, String)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for hero in std::fs::read_dir(SAMPLES).unwrap().map(Result::unwrap) {
            std::fs::copy(hero.path(), folder.path().join(hero.file_name())).unwrap();
        }
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn output(&self, line: &str) -> std::process::Output {
        command(&format!("{line} --seed 1")).current_dir(self.0.path()).output().unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&stdout(self.output(&format!("{line} --json")))).unwrap()
    }
}

const PARTY: &str = "party = true\nmembers = ['fighter-1.toml', 'archer-1.toml', 'dual-mage-1.toml']";

fn room(foes: &str) -> String {
    sides(PARTY, &format!("members = [{foes}]"))
}

fn hurt_mage() -> (&'static str, String) {
    (
        "hurt.toml",
        sample("classic-mage-1.toml").replace("[equipment]", "[current]\nhits = 3\nspell_points = 0\n[equipment]"),
    )
}

#[test]
fn the_party_carries_its_wounds_and_supplies_from_room_to_room() {
    let folder = Folder::with(&[("room.toml", room("{ who = 'wolf', count = 2 }"))]);
    let (one, three) =
        (folder.json("simulate room.toml -n 300"), folder.json("simulate room.toml room.toml room.toml -n 300"));
    let of_scenes = |key: &str| Vec::from_iter(three["scenes"].as_array().unwrap().iter().map(|it| number(&it[key])));
    // The first room is the same fight on the same dice, and each later one is reached by winning the last.
    assert_eq!(of_scenes("won")[0], number(&one["wins"]["A"]));
    assert_eq!(of_scenes("reached"), [300.0, of_scenes("won")[0], of_scenes("won")[1]]);
    assert_eq!(number(&three["wins"]["A"]), of_scenes("won")[2]);
    assert_eq!(number(&three["wins"]["A"]) + number(&three["wins"]["B"]) + number(&three["draws"]), 300.0);
    // 67 + 54 + 46
    assert_eq!(of_scenes("mean_hits")[0], 167.0);
    for key in ["mean_hits", "mean_spell_points", "mean_missiles"] {
        assert!(of_scenes(key)[1..].iter().all(|&later| later < of_scenes(key)[0]), "{key}: {:?}", of_scenes(key));
    }
    assert_eq!(three["fighters"].as_array().unwrap().len(), 3 + 3 * 2);
    assert!(stdout(folder.output("simulate room.toml room.toml -n 100")).contains("most often stopped at room.toml"));
}

#[test]
fn a_rest_gives_back_what_the_rules_say() {
    // The dragon ends the first fight before the mage is touched. Resting gives her 1 SP in 10 minutes.
    let first = sides("members = ['hurt.toml', 'ancient-dragon']", "members = ['goblin']\nsurprised = true");
    let folder =
        Folder::with(&[hurt_mage(), ("room.toml", first.replace("members = ['goblin']", "members = ['zombie']"))]);
    let arrives_with =
        |rest: &str| folder.json(&format!("simulate room.toml room.toml -n 50 --rest {rest}"))["scenes"][1].take();
    let (hour, night) = (arrives_with("1h"), arrives_with("8h"));
    assert_near(number(&hour["mean_spell_points"]), 6.0, 0.3);
    assert_near(number(&night["mean_spell_points"]), 20.0, 1.0);
    assert!(number(&night["mean_hits"]) >= number(&hour["mean_hits"]) + 5.0);
}

#[test]
fn later_rooms_need_no_party_of_their_own_but_do_need_foes() {
    let later = |party: &str, foes: &str| {
        sides(&format!("party = true\n{party}"), &format!("at = [30, 0]\nmembers = [{foes}]"))
    };
    let folder = Folder::with(&[
        ("first.toml", room("'goblin'")),
        ("placed.toml", later("at = [0, 0]", "'goblin'")),
        ("unplaced.toml", later("", "'goblin'")),
        ("empty.toml", later("at = [0, 0]", "")),
    ]);
    assert_eq!(folder.json("simulate first.toml placed.toml -n 20")["wins"]["A"], 20);
    for (line, cause) in [
        ("simulate first.toml unplaced.toml", "needs an `at`"),
        ("simulate first.toml empty.toml", "nobody for the party to fight"),
        ("simulate first.toml --rest 1h", "THEN"),
        ("simulate first.toml placed.toml --rest soon", "soon"),
    ] {
        let said = String::from_utf8(folder.output(line).stderr).unwrap();
        assert!(said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn the_party_is_as_its_files_have_it_unless_it_is_to_be_rested() {
    let duel = |hero: &str| sides(&format!("members = ['{hero}']"), "members = ['goblin']");
    let folder =
        Folder::with(&[hurt_mage(), ("now.toml", duel("hurt.toml")), ("whole.toml", duel("classic-mage-1.toml"))]);
    let wins = |line: &str| number(&folder.json(&format!("simulate {line} -n 200"))["wins"]["A"]);
    assert_eq!(wins("now.toml --rested"), wins("whole.toml"));
    assert!(wins("now.toml") < wins("whole.toml") / 4.0);
}

#[test]
fn foes_who_lose_heart_are_counted_and_the_fight_is_shorter() {
    let bandits =
        |morale: &str| sides(PARTY, &format!("morale = '{morale}'\nmembers = [{{ who = 'bandit', count = 4 }}]"));
    let folder = Folder::with(&[("firm.toml", bandits("steadfast")), ("shaky.toml", bandits("wavering"))]);
    let [firm, shaky] = ["firm", "shaky"].map(|name| folder.json(&format!("simulate {name}.toml -n 200")));
    let fled = |report: &Value| {
        report["fighters"].as_array().unwrap().iter().map(|it| number(&it["fled"]["count"])).sum::<f64>()
    };
    assert!(fled(&firm) == 0.0 && fled(&shaky) > 200.0);
    assert!(number(&shaky["mean_rounds"]) < number(&firm["mean_rounds"]));
    assert!(shaky["stand_ins"].to_string().contains("combat.morale.wavering_tn"));
}

#[test]
fn the_balancer_keeps_to_its_limits_and_reports_the_fight_that_the_file_would_give() {
    let camp = |wolves: &Value, bandits: &Value| {
        let foes = format!(
            "{{ who = 'wolf', count = {wolves} }},
            {{ who = 'bandit', count = {bandits}, at = [60, 20], cover = 'half' }}"
        );
        sides(
            &format!("{PARTY}\nat = [0, 0]"),
            &format!("at = [30, 0]\nmembers = [{}]", foes.replace("{ who = 'wolf', count = 0 }, ", "")),
        )
    };
    let folder = Folder::with(&[("camp.toml", camp(&1.into(), &3.into()))]);
    // Even the wolf alone kills the level 1 healer in about one fight of five.
    let balanced = folder.json("balance camp.toml --deaths 45% --rounds 12 -n 400");
    let found = &balanced["found"];
    assert!(number(&found["deaths"]) <= 0.45 && number(&found["mean_rounds"]) <= 12.0, "{found}");
    let is_one_more = |it: &&Value| number(&it["count"]) == number(&found["count"]) + 1.0;
    let next = balanced["trials"].as_array().unwrap().iter().find(is_one_more).unwrap();
    assert!(
        number(&next["deaths"]) > 0.45 || number(&next["mean_rounds"]) > 12.0 || number(&next["chance"]) < 0.7,
        "{next}"
    );

    let saved = Folder::with(&[("camp.toml", camp(&found["foes"][0]["count"], &found["foes"][1]["count"]))]);
    let report = saved.json("simulate camp.toml -n 400");
    assert_eq!([&report["intervals"]["A"], &report["deaths"]["chance"]], [&found["interval"], &found["deaths"]]);
}

#[test]
fn the_presets_grow_harder() {
    let folder = Folder::with(&[("room.toml", room("'wolf'"))]);
    let found = ["easy", "hard", "deadly"]
        .map(|it| folder.json(&format!("balance room.toml --difficulty {it} --vary level -n 300")));
    assert!(found.map(|it| number(&it["found"]["level"])).is_sorted_by(|easier, harder| easier < harder));
}

#[test]
fn a_hero_who_ran_in_an_earlier_room_is_still_counted() {
    let party = format!("morale = 'wavering'\n{PARTY}");
    let first = sides(&party, "members = [{ who = 'goblin', count = 3 }]");
    let folder = Folder::with(&[("first.toml", first), ("second.toml", room("'goblin'"))]);
    let fled = |files: &str| number(&folder.json(&format!("simulate {files} -n 200"))["fighters"][2]["fled"]["count"]);
    let (in_the_first, in_both) = (fled("first.toml"), fled("first.toml second.toml"));
    assert!(in_the_first > 10.0 && in_both >= in_the_first, "{in_the_first} and {in_both}");
}

#[test]
fn the_balancer_changes_a_band_with_one_name_but_spares_a_foe_with_a_name_to_himself() {
    let foes = "{ who = 'goblin', name = 'Snik' }, { who = 'goblin', name = 'Guard', count = 2 }";
    let folder = Folder::with(&[("camp.toml", room(foes))]);
    for flags in ["--vary count", "--creature goblin"] {
        let balanced = folder.json(&format!("balance camp.toml -n 20 {flags}"));
        let trials = balanced["trials"].as_array().unwrap();
        assert_eq!(balanced["creature"], "Goblin");
        assert!(trials.iter().all(|it| it["foes"][0]["count"] == 1 && it["foes"][1]["count"] == it["count"]));
    }
}

#[test]
fn the_balancer_says_which_limit_kept_the_fight_easy() {
    let folder = Folder::with(&[("room.toml", room("'goblin'"))]);
    let reason = |limit: &str| stdout(folder.output(&format!("balance room.toml --chance 50% {limit} -n 300")));
    let (by_deaths, by_rounds) = (reason("--deaths 10%"), reason("--rounds 4"));
    assert!(by_deaths.contains("The limit of 10.0% on deaths keeps it"), "{by_deaths}");
    // Two orcs beat her more often than not, so no limit is to blame for there being only one.
    let by_chance = stdout(folder.output("balance fighter-1.toml --creature orc --chance 60% --rounds 8 -n 300"));
    assert!(by_chance.contains("is 1 × Orc") && !by_chance.contains("The limit"), "{by_chance}");
    assert!(by_rounds.contains("The limit of 4 rounds keeps it"), "{by_rounds}");
}

#[test]
fn the_balancer_takes_no_deaths_at_all_and_warns_of_a_flag_that_it_cannot_use() {
    let folder = Folder::with(&[]);
    let output = folder.output("balance fighter-5.toml --creature goblin --deaths 0% --count 3 -n 100 --json");
    assert!(String::from_utf8_lossy(&output.stderr).contains("--count is left out"));
    let balanced: Value = serde_json::from_str(&stdout(output)).unwrap();
    assert_eq!(number(&balanced["found"]["deaths"]), 0.0);
}

#[test]
fn a_hero_who_starts_down_counts_as_dropped() {
    let (name, hurt) = hurt_mage();
    let fight = sides("party = true\nmembers = ['hurt.toml', 'fighter-5.toml']", "members = ['goblin']");
    let folder = Folder::with(&[(name, hurt.replace("hits = 3", "hits = 0")), ("room.toml", fight)]);
    assert_eq!(number(&folder.json("simulate room.toml -n 50")["fighters"][0]["dropped"]["chance"]), 1.0);
}
