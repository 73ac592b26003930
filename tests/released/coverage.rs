//! The saved fights use everything that format 1 can store, so an upgrade that drops any of it is noticed.
//!
//! These tests read the fixtures as plain JSON. The layout that they know is the release's, and so never changes.

use serde_json::Value;

use crate::{fights::names, record::read_fixture};

/// One sealed part from each of the saved fights: `live`, `roster`, or all of the `steps`.
fn parts(key: &str) -> Vec<Value> {
    let read = |name: String| serde_json::from_str(&read_fixture(&format!("fights/{name}.json"))).unwrap();
    let saves: Vec<Value> = names().into_iter().map(read).collect();
    inside(&inside(&saves, key), "data")
}

/// What the values hold under a path of keys such as `turn.plan`, with each list opened into its items.
fn inside(values: &[Value], path: &str) -> Vec<Value> {
    let mut found = values.to_vec();
    for key in path.split('.') {
        let held = found.iter().filter_map(|value| value.get(key));
        found = held.flat_map(|value| value.as_array().cloned().unwrap_or_else(|| vec![value.clone()])).collect();
    }
    found
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(is_set) => !is_set,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
    }
}

/// Each field holds more than its default in at least one of the values.
#[track_caller]
fn assert_fields_used(values: &[Value], fields: &str) {
    let is_used = |field: &str| values.iter().any(|value| !is_blank(&value[field]));
    let unused: Vec<&str> = fields.split_whitespace().filter(|field| !is_used(field)).collect();
    assert!(unused.is_empty(), "no fixture uses {unused:?}");
}

/// Each variant of an enum is among the values, as a bare word or as the key of its data.
#[track_caller]
fn assert_variants_used(values: &[Value], variants: &str) {
    let is_used = |variant: &str| values.iter().any(|value| value == variant || value.get(variant).is_some());
    let unused: Vec<&str> = variants.split_whitespace().filter(|variant| !is_used(variant)).collect();
    assert!(unused.is_empty(), "no fixture uses {unused:?}");
}

fn fighters() -> Vec<Value> {
    inside(&parts("steps"), "state.fighters")
}

#[test]
fn every_field_of_a_fighter_is_used() {
    let fighters = fighters();
    assert_fields_used(
        &fighters,
        "presence hits lasting burns venom bleeding mana fate focus at ip turn carried winded hands stocks dropped
        statuses grips holds choke easing fell_at wounds drained engaged pressed regenerating rested bedridden tended
        cast_today record",
    );
    assert_variants_used(&inside(&fighters, "presence"), "dead left");
    assert_variants_used(&inside(&fighters, "focus"), "missing improper");
    assert_fields_used(&inside(&fighters, "mana"), "points earned");
    assert_fields_used(&inside(&fighters, "stocks"), "left ready_at loaded");
    assert_fields_used(&inside(&fighters, "grips"), "condition tn since choke");
    assert_fields_used(&inside(&fighters, "wounds"), "blows damage");
    assert_fields_used(&inside(&fighters, "record"), "damage spell_points attacks dropped");
}

#[test]
fn every_field_of_a_turn_is_used() {
    let turns = inside(&fighters(), "turn");
    assert_fields_used(&turns, "stage ip is_holding ap plan terms defence defence_used tumbled attacks_made");
    assert_variants_used(&inside(&turns, "stage"), "declared countered resolved");
    assert_fields_used(&inside(&turns, "plan"), "actions defensive guard hold carried");
    assert_fields_used(
        &inside(&turns, "terms"),
        "ap def guard shifted forfeits_shield off_hand running runs_flat_out moving sharing",
    );
}

#[test]
fn every_kind_of_status_is_used() {
    let statuses = inside(&fighters(), "statuses");
    assert_fields_used(&statuses, "kind from until secret");
    assert_fields_used(&inside(&statuses, "kind.condition"), "condition by");
    assert_fields_used(&inside(&statuses, "kind.modifier"), "to by label source origin magical skill next_roll_only");
    assert_fields_used(&inside(&statuses, "kind.anointed"), "damage blows");
}

#[test]
fn every_kind_of_action_is_used() {
    let actions = inside(&fighters(), "turn.plan.actions");
    assert_variants_used(
        &actions,
        "strike defend break-free keep-hold cast use move stand draw pick-up load first-aid skill other",
    );
    assert_fields_used(
        &inside(&actions, "strike"),
        "technique target others called off_hand behind sneak waylay awaits range",
    );
    assert_fields_used(&inside(&actions, "defend"), "technique toward");
    assert_fields_used(&inside(&actions, "cast"), "casting targets at fast range");
    assert_fields_used(&inside(&actions, "cast.casting"), "scroll per_day casting_time extras");
    assert_fields_used(&inside(&actions, "load"), "volley");
    assert_variants_used(&inside(&actions, "move.pace"), "move run sprint");
    assert_variants_used(&inside(&actions, "move.goal"), "toward away to anywhere");
}

#[test]
fn every_field_of_a_step_is_used() {
    let steps = parts("steps");
    assert_fields_used(&steps, "state events by secret hidden secrets");
    assert_variants_used(&inside(&steps, "events.detail"), "attack damage cast save condition");
    // No step is stored with `someone_fell`, and only a simulation sets `last_joins_first`.
    assert_fields_used(
        &inside(&steps, "state"),
        "fighters is_fighting round clock winner order to_roll to_declare to_resolve to_follow_up",
    );
}

#[test]
fn every_setting_is_used() {
    let live = parts("live");
    assert_fields_used(&live, "name controls orders stepwise paused pending");
    assert_fields_used(&inside(&live, "controls"), "auto auto_once typed hidden withheld standing asked");
}

#[test]
fn every_kind_of_step_that_can_wait_is_left_waiting() {
    let pending = inside(&parts("live"), "pending");
    // Declaring by tactics asks nothing, so `suggest` and `declare` never wait.
    assert_variants_used(&inside(&pending, "task"), "advance command");
    assert_variants_used(&inside(&pending, "task.advance"), "initiative resolve follow-up close");
}

#[test]
fn every_kind_of_question_and_answer_is_stored() {
    let pairs = inside(&parts("live"), "pending.answers");
    let questions: Vec<Value> = pairs.iter().map(|pair| pair[0].clone()).collect();
    let answers: Vec<Value> = pairs.iter().map(|pair| pair[1].clone()).collect();
    assert_variants_used(&questions, "die fate react counter spend aim");
    // The program's choice is stored in place of `auto`.
    assert_variants_used(&answers, "rolled typed yes no defend picks target");
}
