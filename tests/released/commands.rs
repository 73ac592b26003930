//! Every spelling of every command that the release understood still does what it did.
//!
//! The cases are in `commands/`. Each is played in one of the scenes of `commands/scenes.toml`, and every die shows 4
//! and 3 by turns.

use std::{collections::BTreeMap, sync::LazyLock};

use novus::{Character, Encounter, Fight};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    fights::{RULES, steady_dice, view},
    record::{difference, events},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenes {
    /// Each hero's text, by the name of his file.
    heroes: BTreeMap<String, String>,
    scenes: BTreeMap<String, Scene>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scene {
    encounter: String,
    /// The commands that set it up.
    lines: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cases {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    scene: String,
    #[serde(default)]
    before: Vec<String>,
    /// Different ways to say one thing. Each is tried in a fight of its own.
    say: Vec<String>,
    /// The commands that bring its effect to light.
    #[serde(default)]
    then: Vec<String>,
    /// Figures of the fight, and of its fighters by their ids, once all that is done.
    #[serde(default)]
    shows: Map<String, Value>,
    /// Names and numbers that are in the new lines of the log, or in the reply.
    #[serde(default)]
    tells: Vec<String>,
}

static SCENES: LazyLock<Scenes> = LazyLock::new(|| toml::from_str(include_str!("commands/scenes.toml")).unwrap());

static ENCOUNTERS: LazyLock<BTreeMap<&str, Encounter>> = LazyLock::new(|| {
    let hero = |file: &str| Ok(SCENES.heroes[file].parse::<Character>()?);
    let parse = |scene: &Scene| Encounter::parse(&scene.encounter, &RULES, hero).unwrap();
    SCENES.scenes.iter().map(|(name, scene)| (name.as_str(), parse(scene))).collect()
});

impl Case {
    fn set_up(&self) -> Fight {
        let mut fight = Fight::new(&ENCOUNTERS[self.scene.as_str()], steady_dice());
        for line in SCENES.scenes[&self.scene].lines.iter().chain(&self.before) {
            fight.command(line).unwrap_or_else(|refused| panic!("`{line}`, before {:?}: {refused}", self.say));
        }
        fight
    }

    /// Plays the case with one of its spellings or with none, and says what is wrong with the outcome.
    fn play(&self, spelling: Option<&String>) -> Result<(), String> {
        let mut fight = self.set_up();
        let old_lines = fight.events().count();
        let mut told = String::new();
        for line in spelling.into_iter().chain(&self.then) {
            let reply = fight.command(line).map_err(|refused| format!("`{line}` is refused: {refused}"))?;
            told += reply.text();
        }

        let mut table = view(&fight);
        told.extend(events(&table).iter().skip(old_lines).map(Value::to_string));
        if let Some(missing) = self.tells.iter().find(|words| !told.contains(*words)) {
            return Err(format!("nothing tells of `{missing}` in {told}"));
        }

        let fighters = table["fighters"].as_array().unwrap().clone();
        table["present"] = fighters.len().into();
        for fighter in fighters {
            let id = fighter["id"].as_str().unwrap().to_owned();
            table[id] = fighter;
        }
        difference(&self.shows.clone().into(), &table).map_or(Ok(()), Err)
    }
}

fn assert_understood(cases: &str) {
    let mut faults = Vec::new();
    for case in toml::from_str::<Cases>(cases).unwrap().cases {
        if case.play(None).is_ok() {
            faults.push(format!("{:?} proves nothing: it passes with nothing said", case.say));
        }
        for spelling in &case.say {
            if let Err(fault) = case.play(Some(spelling)) {
                faults.push(format!("`{spelling}`: {fault}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn attacks_and_defences_are_declared() {
    assert_understood(include_str!("commands/attacks.toml"));
}

#[test]
fn spells_and_other_actions_are_declared() {
    assert_understood(include_str!("commands/actions.toml"));
}

#[test]
fn questions_are_answered() {
    assert_understood(include_str!("commands/answers.toml"));
}

#[test]
fn the_fight_is_run_and_its_settings_are_changed() {
    assert_understood(include_str!("commands/running.toml"));
}

#[test]
fn the_gm_overrides_figures() {
    assert_understood(include_str!("commands/overrides.toml"));
}

#[test]
fn conditions_and_modifiers_are_given_and_lifted() {
    assert_understood(include_str!("commands/conditions.toml"));
}

#[test]
fn rolls_are_called_for_and_time_passes() {
    assert_understood(include_str!("commands/rolls.toml"));
}
