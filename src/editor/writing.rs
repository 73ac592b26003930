//! From what a form held and what it holds now, to the least that a pack has to say.

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::{
    reading::is_unsaid,
    shape::{Field, Shape},
};
use crate::rules::Amendment;

pub(super) fn difference(path: &str, shape: &Shape, old: &Json, new: &Json) -> Amendment {
    let mut amendment = Amendment::default();
    let (Some(old), Some(new)) = (old.as_object(), new.as_object()) else { return amendment };
    for key in old.keys().chain(new.keys()).collect::<IndexSet<_>>() {
        let Some(inner) = shape.at(key) else { continue };
        let path = format!("{path}.{key}");
        match (old.get(key), new.get(key)) {
            (old, new) if old == new => {}
            (_, None) => amendment.remove(path),
            (None, Some(new)) if shape.field(key).is_some_and(|field| is_unsaid(new, &field.presence)) => {}
            // Tables merge by key, so only the keys that differ are written, and the rest keep their marks.
            (Some(old @ Json::Object(_)), Some(new @ Json::Object(keys))) if inner.merges() && !keys.is_empty() => {
                amendment.extend(difference(&path, inner, old, new));
            }
            (_, Some(new)) => amendment.set(path, inner.written(new)),
        }
    }
    amendment
}

impl Shape {
    fn field(&self, key: &str) -> Option<&Field> {
        match self {
            Self::Record(record) => record.fields.iter().find(|field| field.key == key),
            Self::OneOf(variants) => variants.iter().find(|variant| variant.key == key),
            _ => None,
        }
    }

    /// The shape of what it holds under a key or at a place.
    fn at(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Table(_, value) | Self::List(value) => Some(value),
            Self::Grants(_) => Some(&Self::Flag),
            _ => self.field(key).map(|field| &field.shape),
        }
    }

    fn merges(&self) -> bool {
        matches!(self, Self::Record(_) | Self::Table(..) | Self::Grants(_))
    }

    /// A value as someone would write it by hand: with no key that says nothing, and no quotes round a number.
    fn written(&self, value: &Json) -> Json {
        let inner = |key: &str, value: &Json| self.at(key).map_or(value.clone(), |shape| shape.written(value));
        match (self, value) {
            (_, Json::Array(items)) => {
                items.iter().enumerate().map(|(place, it)| inner(&place.to_string(), it)).collect()
            }
            (_, Json::Object(keys)) => {
                let is_said = |key: &str, value| self.field(key).is_none_or(|field| !is_unsaid(value, &field.presence));
                let said = keys.iter().filter(|(key, value)| is_said(key, value));
                said.map(|(key, value)| (key.clone(), inner(key, value))).collect()
            }
            (Self::Written(..), Json::String(text)) => text.parse::<i64>().map_or(value.clone(), Json::from),
            _ => value.clone(),
        }
    }
}
