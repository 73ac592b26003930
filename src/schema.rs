//! JSON Schemas of the file formats, so that editors can complete and check them.
//!
//! They describe the usual spelling. The reader forgives more: letter case, and printed names for ids.

use std::collections::HashSet;

use schemars::{generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

use crate::{
    character::Character,
    fight::Encounter,
    rules::{ANY_KEY, Book, Bounds, Kind, Rules},
    text::{FORMAT, bound_as_read, keywords},
};

keywords! {
    /// A kind of file that people write.
    pub(crate) enum Format {
        Character = "character",
        Encounter = "encounter",
        Pack = "pack",
    }
}

/// Where a file names entries, as JSON pointers into its schema.
const CHARACTER_IDS: &[(&str, &[Kind])] = &[
    ("/properties/race", &[Kind::Race]),
    ("/properties/class", &[Kind::Class]),
    ("/properties/background", &[Kind::Background]),
    ("/properties/schools/items", &[Kind::School]),
    ("/definitions/Choices/properties/favored/items", &[Kind::Skill]),
    ("/definitions/Choices/properties/class_style", &[Kind::Style]),
    ("/definitions/Choices/properties/katas/items", &[Kind::Weapon]),
    ("/definitions/Languages/properties/spoken/items", &[Kind::Language]),
    ("/definitions/Languages/properties/written/items", &[Kind::Language]),
    ("/definitions/Item", &[Kind::Weapon, Kind::Armor, Kind::Gear, Kind::Remedy]),
    ("/definitions/Recipe/properties/base", &[Kind::Base]),
    ("/definitions/Level/properties/talents/items", &[Kind::Talent]),
    ("/definitions/Level/properties/ranks/propertyNames", &[Kind::Skill, Kind::Style]),
    ("/definitions/Level/properties/moves/additionalProperties/items", &[Kind::Move]),
    ("/definitions/Level/properties/bases/items", &[Kind::Base]),
    ("/definitions/Level/properties/spells/items", &[Kind::Spell]),
];
const ENCOUNTER_IDS: &[(&str, &[Kind])] =
    &[("/definitions/Member", &[Kind::Creature]), ("/definitions/Member/properties/who", &[Kind::Creature])];

/// The schema of a format, in draft 7: the newest that the common TOML editors read.
pub(crate) fn of(format: Format) -> Value {
    let generator = SchemaSettings::draft07().with_transform(RecursiveTransform(bound_as_read)).into_generator();
    let (schema, description, ids) = match format {
        Format::Character => (Character::schema(generator), "Choices and purchases, level by level.", CHARACTER_IDS),
        Format::Encounter => (Encounter::schema(generator), "Who fights whom, and where they stand.", ENCOUNTER_IDS),
        Format::Pack => (generator.into_root_schema_for::<Book>(), "Corrections and additions to the rules.", &[][..]),
    };
    let mut schema = schema.to_value();
    drop_nulls(&mut schema);
    set(&mut schema, "/definitions/Range", json!({ "minimum": 1 }));
    if format == Format::Pack {
        for bounds in Bounds::all() {
            for pointer in places(&schema, String::new(), &Vec::from_iter(bounds.path.split('.'))) {
                set(&mut schema, &pointer, json!({ "minimum": bounds.least, "maximum": bounds.most }));
            }
        }
        // The check of a pack asks for this, so that it can say which effect lacks it.
        schema["definitions"]["Effect"]["required"] = json!(["does"]);
        as_overlay(&mut schema);
    }
    if let Ok(rules) = Rules::built_in() {
        for (pointer, kinds) in ids {
            suggest(&mut schema, pointer, kinds.iter().flat_map(|&kind| rules.book().ids(kind)).collect());
        }
        for &kind in Kind::ALL.iter().filter(|_| format == Format::Pack) {
            suggest(&mut schema, &format!("/properties/{}/propertyNames", kind.key()), rules.book().ids(kind));
        }
    }
    schema["title"] = json!(format!("Novus {format}"));
    schema["description"] = json!(description);
    schema["properties"]["format"] = json!({ "const": FORMAT });
    let required = schema["required"].as_array().into_iter().flatten().cloned();
    schema["required"] = [json!("format")].into_iter().chain(required).collect();
    schema
}

fn suggest(schema: &mut Value, pointer: &str, ids: Vec<&str>) {
    if let Some((parent, key)) = pointer.rsplit_once('/')
        && let Some(parent) = schema.pointer_mut(parent)
    {
        parent[key]["examples"] = json!(ids);
    }
}

/// The pointers to what a dotted path leads to, from the part of a schema at `from`.
fn places(schema: &Value, from: String, path: &[&str]) -> Vec<String> {
    let Some(here) = schema.pointer(&from) else { return Vec::new() };
    let Some((&key, rest)) = path.split_first() else { return vec![from] };
    let forms = [here, &here["allOf"][0], &here["anyOf"][0]];
    if let Some(definition) = forms.iter().find_map(|form| form["$ref"].as_str()) {
        return places(schema, definition.trim_start_matches('#').into(), path);
    }
    let named_keys = here["properties"].as_object().into_iter().flatten().map(|(named, _)| named);
    let fitting_keys = named_keys.filter(|named| key == ANY_KEY || *named == key);
    let mut steps: Vec<String> = fitting_keys.map(|named| format!("properties/{named}")).collect();
    if key == ANY_KEY && here["additionalProperties"].is_object() {
        steps.push("additionalProperties".into());
    }
    steps.iter().flat_map(|step| places(schema, format!("{from}/{step}"), rest)).collect()
}

fn set(schema: &mut Value, pointer: &str, keys: Value) {
    if let Some(place) = schema.pointer_mut(pointer) {
        json_patch::merge(place, &keys);
    }
}

/// TOML has no null: an optional key is just left out.
fn drop_nulls(schema: &mut Value) {
    match schema {
        Value::Array(items) => {
            items.retain(|item| item != "null" && *item != json!({ "type": "null" }));
            items.iter_mut().for_each(drop_nulls);
        }
        Value::Object(keys) => {
            keys.retain(|_, value| !value.is_null());
            keys.values_mut().for_each(drop_nulls);
            if let Some([only]) = keys.get("type").and_then(Value::as_array).map(Vec::as_slice) {
                keys.insert("type".into(), only.clone());
            }
        }
        _ => {}
    }
}

/// A pack is laid over others, so any key of a table may be left out or removed. Lists are replaced whole, and what
/// is in them stays complete.
fn as_overlay(schema: &mut Value) {
    let (mut waiting, mut seen) = (Vec::new(), HashSet::new());
    // A spell's own Save may be changed a key at a time, but an effect's is in a list.
    let whole_save = json!({ "required": schema["definitions"]["Save"]["required"] });
    set(schema, "/definitions/Effect/properties/save", whole_save);
    loosen(schema, &mut waiting);
    while let Some(pointer) = waiting.pop() {
        if let Some(definition) = schema.pointer_mut(pointer.trim_start_matches('#'))
            && seen.insert(pointer)
        {
            loosen(definition, &mut waiting);
        }
    }
    for (_, section) in schema["properties"].as_object_mut().into_iter().flatten() {
        *section = section["anyOf"][0].take();
    }
    schema["definitions"]["Removed"] = json!({
        "description": "Takes away what an earlier pack put here.",
        "type": "object",
        "properties": { "removed": { "const": true } },
        "required": ["removed"],
    });
    schema["properties"]["name"] = json!({ "type": "string", "description": "Left out, the name of the file." });
    schema["properties"]["description"] = json!({ "type": "string" });
}

fn loosen(schema: &mut Value, references: &mut Vec<String>) {
    let Some(keys) = schema.as_object_mut() else { return };
    keys.shift_remove("required");
    for (key, value) in keys {
        let mut or_removed = |value: &mut Value| {
            loosen(value, references);
            let description = value.as_object_mut().and_then(|keys| keys.shift_remove("description"));
            *value = json!({ "anyOf": [value.take(), { "$ref": "#/definitions/Removed" }] });
            if let Some(description) = description {
                value["description"] = description;
            }
        };
        match (key.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(or_removed),
            ("additionalProperties", entry @ Value::Object(_)) => or_removed(entry),
            ("anyOf" | "allOf", Value::Array(choices)) => choices.iter_mut().for_each(|it| loosen(it, references)),
            ("$ref", Value::String(pointer)) => references.push(pointer.clone()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_schemas_are_current() {
        for &format in Format::ALL {
            let path = format!("{}/schemas/{format}.schema.json", env!("CARGO_MANIFEST_DIR"));
            let current = format!("{:#}\n", of(format));
            if std::env::var_os("NOVUS_BLESS").is_some() {
                std::fs::write(&path, &current).unwrap();
            }
            let published = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            assert!(published == current, "{path} is out of date: run `NOVUS_BLESS=1 cargo test --lib schema`");
        }
    }

    #[test]
    fn every_figure_with_bounds_of_its_own_exists() {
        let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Book>().to_value();
        for Bounds { path, .. } in Bounds::all() {
            assert!(!places(&schema, String::new(), &Vec::from_iter(path.split('.'))).is_empty(), "{path}");
        }
    }

    #[test]
    fn every_place_that_names_an_entry_exists() {
        for (format, ids) in [(Format::Character, CHARACTER_IDS), (Format::Encounter, ENCOUNTER_IDS)] {
            let schema = of(format);
            for (pointer, _) in ids {
                let place = schema.pointer(pointer.trim_end_matches("/propertyNames")).unwrap();
                assert!(place.get("type").is_some(), "{pointer}");
            }
        }
    }
}
