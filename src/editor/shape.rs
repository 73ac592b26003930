//! What each key of a pack can hold, read from the JSON Schema that its Rust type derives.

use std::sync::LazyLock;

use serde_json::Value as Json;

use super::{
    labels::{ENTRY, LABELS, Label},
    menu::Menu,
    notation::Notation,
};
use crate::rules::SCHEMA;

/// A table with more possible keys than this lists only those that it has.
const MOST_KEYS_ALWAYS_SHOWN: usize = 8;

#[derive(Debug)]
pub(super) enum Shape {
    /// A key that takes no value, such as the outcome `slay`.
    Nothing,
    Flag,
    Whole {
        may_be_negative: bool,
    },
    Decimal,
    Text,
    /// Text with a grammar of its own. If it has parts, each is asked for apart.
    Written(Notation, Vec<Field>),
    Choice(Menu),
    Record(Record),
    /// Just one of these keys.
    OneOf(Vec<Field>),
    List(Box<Shape>),
    /// Ids, as a table that switches each on or off.
    Grants(Menu),
    /// Its keys come from a menu, or else are names that the GM makes up.
    Table(Option<Menu>, Box<Shape>),
}

#[derive(Debug, Default)]
pub(super) struct Record {
    pub fields: Vec<Field>,
    pub sentence: Option<&'static str>,
    /// It is written as a list, in the order of its fields.
    pub is_tuple: bool,
}

/// One key of a record.
#[derive(Debug)]
pub(crate) struct Field {
    pub key: String,
    pub label: Label,
    pub(super) shape: Shape,
    pub(super) presence: Presence,
}

/// What leaving a key out means.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Presence {
    Required,
    /// Something other than any value that it could have, as a Move with no DR uses the weapon's.
    Optional,
    Default(Json),
}

/// The sections of the rules, and the table of each kind of entry.
pub(super) static BOOK: LazyLock<Vec<Field>> = LazyLock::new(|| record("Book", &SCHEMA).fields);

impl Shape {
    pub fn is_one_box(&self) -> bool {
        matches!(self, Self::Whole { .. } | Self::Decimal | Self::Choice(_) | Self::Written(..))
    }

    /// `name` is its type's, or for a type that has none, its owner's and its key.
    fn of(name: &str, schema: &'static Json, label: &Label, pick: &str) -> Self {
        if let Some(name) = schema["$ref"].as_str().and_then(|target| target.rsplit('/').next()) {
            return Self::of(name, &SCHEMA["$defs"][name], label, pick);
        }
        if let Some(notation) = Notation::of_type(name) {
            return Self::Written(notation, notation.parts().iter().map(|key| part_of_notation(key)).collect());
        }
        // The other choice is null, or else the one item that may stand for a list.
        if let Some(fullest) = items(&schema["anyOf"]).rfind(|choice| choice["type"] != "null") {
            return Self::of(name, fullest, label, pick);
        }
        if schema["oneOf"].is_array() {
            return Self::OneOf(variants(name, schema));
        }
        if schema["enum"].is_array() {
            return Self::Choice(Menu::of_keywords(name, items(&schema["enum"]).filter_map(Json::as_str)));
        }
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("boolean") => Self::Flag,
            Some("integer") => Self::Whole { may_be_negative: schema.get("minimum").is_none() },
            Some("number") => Self::Decimal,
            Some("array") if schema["prefixItems"].is_array() => tuple(name, items(&schema["prefixItems"])),
            Some("array") => match schema["maxItems"].as_u64() {
                Some(length) => tuple(name, (0..length).map(|_| &schema["items"])),
                None => Self::List(Self::of(name, &schema["items"], label, pick).into()),
            },
            Some("object") => Self::of_object(name, schema, label),
            _ => Menu::named(pick).map_or(Self::Text, Self::Choice),
        }
    }

    fn of_object(name: &str, schema: &'static Json, label: &Label) -> Self {
        let keys = Menu::named(&label.pick);
        // A table whose keys are keywords has a property for each of them.
        let any_property = schema["properties"].as_object().and_then(|properties| properties.values().next());
        let for_any_key = schema.get("additionalProperties").filter(|it| it.is_object());
        let Some(values) = for_any_key.or(any_property.filter(|_| keys.is_some())) else {
            return Self::Record(record(name, schema));
        };
        let value_shape = || Self::of(name, values, &Label::default(), &label.pick_values);
        match keys {
            Some(keys) if values["type"] == "boolean" => Self::Grants(keys),
            Some(Menu::Keywords(words)) if words.len() <= MOST_KEYS_ALWAYS_SHOWN => {
                let field = |(key, words)| {
                    let label = Label { words, ..Label::default() };
                    Field { key, label, shape: value_shape(), presence: Presence::Optional }
                };
                Self::Record(Record { fields: words.into_iter().map(field).collect(), ..Record::default() })
            }
            keys => Self::Table(keys, value_shape().into()),
        }
    }
}

fn items(list: &Json) -> std::slice::Iter<'_, Json> {
    list.as_array().map(Vec::as_slice).unwrap_or_default().iter()
}

/// With its place on its form.
fn field(owners: &[&str], key: &str, schema: &'static Json, presence: Presence) -> (usize, Field) {
    let (place, label) = LABELS.of(owners, key);
    let name = format!("{}.{key}", owners.last().unwrap_or(&""));
    let shape = if schema.is_null() { Shape::Nothing } else { Shape::of(&name, schema, &label, &label.pick) };
    (place, Field { key: key.to_owned(), label, shape, presence })
}

fn in_order(mut fields: Vec<(usize, Field)>) -> Vec<Field> {
    fields.sort_by_key(|(place, _)| *place);
    fields.into_iter().map(|(_, field)| field).collect()
}

fn record(name: &str, schema: &'static Json) -> Record {
    let is_entry = schema["properties"].get("aliases").is_some();
    let owners = if is_entry { vec![ENTRY, name] } else { vec![name] };
    let mut fields = Vec::new();
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let types = items(&property["type"]).chain(items(&property["anyOf"]).map(|choice| &choice["type"]));
        let presence = if types.into_iter().any(|it| it == "null") {
            Presence::Optional
        } else if items(&schema["required"]).any(|required| required == key) {
            Presence::Required
        } else {
            Presence::Default(property["default"].clone())
        };
        fields.push(field(&owners, key, property, presence));
    }
    Record { fields: in_order(fields), sentence: LABELS.sentences.get(name).map(String::as_str), is_tuple: false }
}

fn tuple(name: &str, schemas: impl Iterator<Item = &'static Json>) -> Shape {
    let fields = schemas.enumerate().map(|(place, it)| field(&[name], &place.to_string(), it, Presence::Required).1);
    Shape::Record(Record { fields: fields.collect(), sentence: None, is_tuple: true })
}

fn variants(name: &str, schema: &'static Json) -> Vec<Field> {
    let mut variants = Vec::new();
    for variant in items(&schema["oneOf"]) {
        let words = items(&variant["enum"]).chain(variant.get("const")).filter_map(Json::as_str);
        let with_values = variant["properties"].as_object().into_iter().flatten();
        let keys = words.map(|word| (word, &Json::Null)).chain(with_values.map(|(key, value)| (key.as_str(), value)));
        variants.extend(keys.map(|(key, value)| field(&[name], key, value, Presence::Required)));
    }
    variants.retain(|(_, variant)| !variant.label.is_hidden);
    in_order(variants)
}

fn part_of_notation(key: &str) -> Field {
    let (_, label) = LABELS.of(&["Notation"], key);
    let shape = Menu::named(&label.pick).map_or(Shape::Text, Shape::Choice);
    let presence = if label.start.is_some() { Presence::Required } else { Presence::Optional };
    Field { key: key.to_owned(), label, shape, presence }
}
