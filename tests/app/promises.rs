//! Reads the lists in `tests/released`, which give the keys of each JSON document that the release wrote.

use std::collections::BTreeMap;

use serde_json::Value;

/// For each place in a document, its keys as `name:type`, or as `name` alone if the release showed only null there.
///
/// A place is a path such as `$.fighters.*`, where `$` is the document and `*` is any item of a list or a map.
pub type Keys = BTreeMap<String, String>;

/// The values at a place in a document.
fn values_at<'a>(document: &'a Value, place: &str) -> Vec<&'a Value> {
    let step_into = |value: &'a Value, step: &str| match (value, step) {
        (Value::Array(items), "*") => items.iter().collect(),
        (Value::Object(fields), "*") => fields.values().collect(),
        _ => Vec::from_iter(value.get(step)),
    };
    let mut values = vec![document];
    for step in place.split('.').skip(1) {
        values = values.into_iter().flat_map(|value| step_into(value, step)).collect();
    }
    values
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Each key is still there, with a value of the same type.
#[track_caller]
pub fn assert_has_keys(document: &Value, keys: &Keys, what: &str) {
    for (place, listed) in keys {
        let objects = values_at(document, place);
        for key in listed.split_whitespace() {
            let (name, released_type) = key.split_once(':').unwrap_or((key, ""));
            let mut values = objects.iter().filter_map(|object| object.get(name));
            let is_kept = values.any(|value| released_type.is_empty() || type_of(value) == released_type);
            assert!(is_kept, "{what}: {place} has no `{key}`");
        }
    }
}
