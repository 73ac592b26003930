//! The fights that the release saved open as it showed them, undo to their start, and play on.

use std::sync::LazyLock;

use novus::{Dice, Fight, Rules};
use serde::Deserialize;
use serde_json::Value;

use crate::record::{assert_shows, assert_shows_in_order, events, fixture, read_fixture};

pub static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::built_in().unwrap());

/// No fixture has this many steps, so an undo that goes on for longer will never stop.
const MOST_UNDOS: usize = 500;

/// What the release showed of one saved fight.
#[derive(Deserialize)]
struct Shown {
    opened: Value,
    log: Vec<Value>,
    /// Each different state that undoing came to, down to the start.
    undone: Vec<Value>,
    /// The lines that go on from the open prompt, and the state that they led to.
    answers: Vec<String>,
    answered: Value,
}

/// The name of each fight in `fixtures/format-1/fights`.
pub fn names() -> Vec<String> {
    let files = std::fs::read_dir(fixture("fights")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<String> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".shown.json")?.into())).collect();
    assert!(!names.is_empty());
    names
}

/// Dice that show 4 and 3 by turns, as they did when the release was recorded.
pub fn steady_dice() -> Dice {
    Dice::typed([4, 3].repeat(100))
}

pub fn view(fight: &Fight) -> Value {
    serde_json::to_value(fight).unwrap()
}

fn open(name: &str, dice: Dice) -> Fight {
    let saved = read_fixture(&format!("fights/{name}.json"));
    Fight::open(&saved, &RULES, dice).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn shown(name: &str) -> Shown {
    serde_json::from_str(&read_fixture(&format!("fights/{name}.shown.json"))).unwrap()
}

/// Every fight twice: as the release saved it, and as it is after being saved again now.
fn each_fight(dice: fn() -> Dice, check: impl Fn(&str, Fight, &Shown)) {
    for name in names() {
        let shown = shown(&name);
        let fight = open(&name, dice());
        let saved_again = Fight::open(&fight.save(), &RULES, dice()).unwrap();
        check(&name, fight, &shown);
        check(&format!("{name}, saved again"), saved_again, &shown);
    }
}

/// Undoes until there is nothing left to undo, and gives each state on the way.
fn undo_to_the_start(name: &str, fight: &mut Fight) -> Vec<Value> {
    let mut states = vec![view(fight)];
    while fight.command("undo").is_ok() {
        states.push(view(fight));
        assert!(states.len() < MOST_UNDOS, "{name} never comes to its start");
    }
    states
}

/// Lets tactics end the fight that is on, or fight a new one.
fn play_to_an_end(name: &str, fight: &mut Fight) {
    let ends = |fight: &Fight| fight.events().filter(|event| event.kind() == "end").count();
    let ends_before = ends(fight);
    fight.finish().unwrap_or_else(|refused| panic!("{name}: {refused}"));
    if ends(fight) == ends_before {
        fight.command("go").unwrap_or_else(|refused| panic!("{name}: {refused}"));
    }
    assert!(!fight.is_fighting(), "{name}");
    assert_eq!(ends(fight), ends_before + 1, "{name}");
}

#[test]
fn each_opens_with_the_same_figures_and_log() {
    each_fight(steady_dice, |name, fight, shown| {
        let opened = view(&fight);
        assert_shows(&shown.opened, &opened, name);
        assert_shows_in_order(&shown.log, events(&opened), name);
    });
}

#[test]
fn each_undoes_to_its_start_through_the_same_states() {
    each_fight(steady_dice, |name, mut fight, shown| {
        let states = undo_to_the_start(name, &mut fight);
        assert_shows_in_order(&shown.undone, &states, name);
        assert_shows(shown.undone.last().unwrap(), &view(&fight), name);
        assert_eq!(fight.events().count(), 0, "{name}");
    });
}

#[test]
fn each_takes_the_answer_to_its_open_prompt() {
    each_fight(steady_dice, |name, mut fight, shown| {
        for line in &shown.answers {
            fight.command(line).unwrap_or_else(|refused| panic!("{name}: `{line}`: {refused}"));
        }
        let mut now = view(&fight);
        // Tactics declare for Sela after the answer, and no release promises what they will choose.
        if name.starts_with("volley") {
            assert!(fight.events().any(|event| event.text().starts_with("Sela declares")));
            now["fighters"] = shown.answered["fighters"].clone();
            now["rounds"] = shown.answered["rounds"].clone();
        }
        assert_shows(&shown.answered, &now, name);
    });
}

#[test]
fn each_plays_on_to_an_end() {
    each_fight(|| Dice::seeded(1), |name, mut fight, _| play_to_an_end(name, &mut fight));
}

#[test]
fn each_is_fought_afresh_from_its_start() {
    for name in names() {
        let mut fight = open(&name, Dice::seeded(1));
        undo_to_the_start(&name, &mut fight);
        play_to_an_end(&name, &mut fight);
    }
}

#[test]
fn the_undead_of_a_release_never_lose_heart() {
    let mut fight = open("camp", Dice::seeded(1));
    for line in ["hits zombie 60", "morale zombie wavering", "manual all", "dice all rolled", "go", "hits zombie 2"] {
        fight.command(line).unwrap_or_else(|refused| panic!("`{line}`: {refused}"));
    }
    fight.command("damage zombie 1").unwrap();
    assert!(!fight.events().any(|event| event.text().contains("losing heart")));
}
