//! Compares what the program shows now with what the release was recorded as showing.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

pub fn read_fixture(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

/// The first place where `now` differs from `released`. Keys that have been added since do not count.
pub fn difference(released: &Value, now: &Value) -> Option<String> {
    match (released, now) {
        (Value::Object(old), Value::Object(new)) => old.iter().find_map(|(key, value)| match new.get(key) {
            Some(found) => difference(value, found).map(|place| format!(".{key}{place}")),
            None => Some(format!(".{key} is missing")),
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|index| difference(&old[index], &new[index]).map(|it| format!("[{index}]{it}")))
        }
        _ if released == now => None,
        _ => Some(format!(" was {released}, and is now {now}")),
    }
}

#[track_caller]
pub fn assert_shows(released: &Value, now: &Value, what: &str) {
    if let Some(place) = difference(released, now) {
        panic!("{what}: {place}");
    }
}

/// Each of the released values is among those shown now, in the same order. Others may come between them.
#[track_caller]
pub fn assert_shows_in_order(released: &[Value], now: &[Value], what: &str) {
    let mut rest = now;
    for (index, old) in released.iter().enumerate() {
        let Some(found) = rest.iter().position(|new| difference(old, new).is_none()) else {
            let next_differences: Vec<String> = rest.iter().take(3).filter_map(|new| difference(old, new)).collect();
            panic!("{what}: number {index} is never shown. The next ones differ so: {next_differences:#?}");
        };
        rest = &rest[found + 1..];
    }
}

/// The lines of a table's log.
pub fn events(table: &Value) -> &[Value] {
    table["events"].as_array().unwrap()
}
