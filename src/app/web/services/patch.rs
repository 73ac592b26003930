//! Making a change to a TOML file that someone may have typed, so that its comments and layout are kept.

use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, TableLike, Value};

use crate::text::Id;

/// The text of `old`, with the values in which `new` differs from it. None if the text is not plain TOML.
pub(super) fn patch(text: &str, old: &impl Serialize, new: &impl Serialize) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let (old, new) = (toml_edit::ser::to_document(old).ok()?, toml_edit::ser::to_document(new).ok()?);
    let had_key: Vec<String> = document.iter().map(|(key, _)| key.to_owned()).collect();
    patch_table(document.as_table_mut(), old.as_table(), new.as_table());
    for (_, item) in document.iter_mut().filter(|(key, _)| !had_key.iter().any(|had| had == key.get())) {
        *item = with_header(std::mem::take(item));
    }
    Some(document.to_string())
}

/// A table, or a list of them, as one would type it at the top level of a file.
fn with_header(item: Item) -> Item {
    match item.into_table() {
        Ok(table) => Item::Table(table),
        Err(other) => other.into_array_of_tables().map_or_else(|plain| plain, Item::ArrayOfTables),
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    one.to_string().trim() == other.to_string().trim()
}

fn patch_table(typed: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    let dropped = old.iter().filter(|(key, _)| !new.contains_key(key));
    for (key, _) in new.iter().chain(dropped) {
        let as_typed = typed.iter().map(|(typed, _)| typed).find(|typed| Id::new(typed) == Id::new(key));
        let as_typed = as_typed.unwrap_or(key).to_owned();
        match (typed.get_mut(&as_typed), old.get(key).and_then(Item::as_value), new.get(key).and_then(Item::as_value)) {
            (_, _, None) => drop(typed.remove(&as_typed)),
            (_, Some(old), Some(new)) if is_same(old, new) => {}
            (Some(item), old, Some(new)) if !item.is_none() => patch_item(item, old, new),
            (_, _, Some(new)) => drop(typed.insert(key, new.clone().into())),
        }
    }
}

fn patch_item(typed: &mut Item, old: Option<&Value>, new: &Value) {
    match (typed, old, new) {
        (Item::Table(table), Some(Value::InlineTable(old)), Value::InlineTable(new)) => patch_table(table, old, new),
        (Item::ArrayOfTables(tables), Some(Value::Array(old)), Value::Array(new)) if !new.is_empty() => {
            patch_tables(tables, old, new);
        }
        (Item::Value(value), old, new) => patch_value(value, old, new),
        (typed, ..) => *typed = new.clone().into(),
    }
}

fn patch_value(typed: &mut Value, old: Option<&Value>, new: &Value) {
    match (typed, old, new) {
        (Value::InlineTable(table), Some(Value::InlineTable(old)), Value::InlineTable(new)) => {
            patch_table(table, old, new);
            table.fmt();
        }
        (Value::Array(values), Some(Value::Array(old)), Value::Array(new)) if values.len() == old.len() => {
            patch_values(values, old, new);
        }
        (typed, ..) => {
            let decor = typed.decor().clone();
            *typed = new.clone();
            *typed.decor_mut() = decor;
        }
    }
}

/// For each element of the new list, the place of the old one that it is, changed or not.
fn origins(old: &Array, new: &Array) -> Vec<Option<usize>> {
    let origin = |(place, value): (usize, &Value)| {
        if old.len() == new.len() { Some(place) } else { old.iter().position(|other| is_same(other, value)) }
    };
    new.iter().enumerate().map(origin).collect()
}

fn patch_tables(typed: &mut ArrayOfTables, old: &Array, new: &Array) {
    let mut patched = ArrayOfTables::new();
    for (origin, new) in origins(old, new).into_iter().zip(new.iter().filter_map(Value::as_inline_table)) {
        let kept = origin.and_then(|place| typed.get(place).cloned().zip(old.get(place)?.as_inline_table()));
        patched.push(kept.map_or_else(
            || new.clone().into_table(),
            |(mut table, old)| {
                patch_table(&mut table, old, new);
                table
            },
        ));
    }
    *typed = patched;
}

fn patch_values(typed: &mut Array, old: &Array, new: &Array) {
    let before = typed.clone();
    // A new element is laid out like the last, but without any comment before that.
    let last_prefix = before.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    let indent = last_prefix.and_then(|prefix| Some(&prefix[prefix.rfind('\n')?..]));
    typed.clear();
    for (origin, new) in origins(old, new).into_iter().zip(new) {
        match origin.and_then(|place| before.get(place).cloned().zip(old.get(place))) {
            Some((mut value, old)) => {
                if !is_same(old, new) {
                    patch_value(&mut value, Some(old), new);
                }
                typed.push_formatted(value);
            }
            None => typed.push_formatted(new.clone().decorated(indent.unwrap_or(" "), "")),
        }
    }
}
