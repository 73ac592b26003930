//! A character's TOML, opened for changes that keep the player's comments, spelling and layout.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::text::Id;

/// The key as it was spelt, if it is there.
fn spelt(table: &dyn TableLike, is_meant: impl Fn(&str) -> bool) -> Option<String> {
    table.iter().map(|(typed, _)| typed).find(|typed| is_meant(typed)).map(str::to_owned)
}

/// Whether a key as typed is this one. A stat may be written out in full.
fn is_key(typed: &str, key: &str) -> bool {
    Id::new(typed) == Id::new(key) || typed.parse::<crate::rules::Stat>().is_ok_and(|stat| stat.id() == key)
}

/// One table of the file.
pub(super) struct Section<'a>(&'a mut dyn TableLike);

impl<'a> Section<'a> {
    pub fn root(document: &'a mut DocumentMut) -> Self {
        Self(document.as_table_mut())
    }

    fn item(self, key: &str, fresh: Item) -> &'a mut Item {
        let key = spelt(self.0, |typed| is_key(typed, key)).unwrap_or_else(|| key.to_owned());
        self.0.entry(&key).or_insert(fresh)
    }

    /// A table under its own heading, or in line if it is deeper in.
    pub fn table(self, key: &str, is_inline: bool) -> Option<Self> {
        let fresh = if is_inline { toml_edit::value(InlineTable::new()) } else { Item::Table(headed()) };
        self.item(key, fresh).as_table_like_mut().map(Self)
    }

    /// The key that is meant by `is_meant`, or else `key`.
    pub fn key_for(&self, key: &str, is_meant: impl Fn(&str) -> bool) -> String {
        spelt(self.0, is_meant).unwrap_or_else(|| key.to_owned())
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(&spelt(self.0, |typed| is_key(typed, key))?)?.as_value()
    }

    /// Sets a value in its place, with its comment; none takes the key away.
    pub fn set(&mut self, key: &str, value: Option<Value>) {
        let key = self.key_for(key, |typed| is_key(typed, key));
        match (value, self.0.get_mut(&key).and_then(Item::as_value_mut)) {
            (Some(mut new), Some(old)) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (Some(new), None) => drop(self.0.insert(&key, Item::Value(new))),
            (None, _) => drop(self.0.remove(&key)),
        }
    }

    /// Puts a table in the place of any under that key.
    pub fn put(&mut self, key: &str, table: Table) {
        self.set(key, None);
        self.0.insert(key, Item::Table(table));
    }

    pub fn hide_heading(self, key: &str) -> Option<Self> {
        let mut table = Table::new();
        table.set_implicit(true);
        self.item(key, Item::Table(table)).as_table_like_mut().map(Self)
    }

    /// The list under a key. A lone value stands for a list of one, as it does on reading.
    pub fn list(self, key: &str) -> Option<&'a mut Array> {
        let item = self.item(key, toml_edit::value(Array::new()));
        item.make_value();
        let value = item.as_value_mut()?;
        if !value.is_array() {
            let decor = value.decor().clone();
            *value = Array::from_iter([value.clone().decorated("", "")]).into();
            *value.decor_mut() = decor;
        }
        value.as_array_mut()
    }

    /// The `[[key]]` tables, however they were written.
    pub fn tables(self, key: &str) -> Option<&'a mut ArrayOfTables> {
        let item = self.item(key, Item::ArrayOfTables(ArrayOfTables::new()));
        let tables =
            std::mem::take(item).into_array_of_tables().unwrap_or_else(|only| only.into_table().into_iter().collect());
        *item = Item::ArrayOfTables(tables);
        item.as_array_of_tables_mut()
    }

    /// A level's table, counted from 1. The first is there even if it is not written.
    pub fn level(self, level: usize) -> Option<Self> {
        let levels = self.tables("level")?;
        if levels.is_empty() {
            levels.push(headed());
        }
        levels.get_mut(level.checked_sub(1)?).map(|table| Self(table))
    }
}

/// A table with a blank line above its heading.
pub(super) fn headed() -> Table {
    let mut table = Table::new();
    table.decor_mut().set_prefix("\n");
    table
}

/// Takes the last item that is meant out of a list. A comment on its line stays.
pub(super) fn take(list: &mut Array, is_meant: impl Fn(usize, &Value) -> bool) -> Option<Value> {
    let index = list.iter().enumerate().filter(|(index, value)| is_meant(*index, value)).last()?.0;
    let taken = list.remove(index);
    let text = |raw: Option<&toml_edit::RawString>| raw.and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    let (before, after) = (text(taken.decor().prefix()), text(taken.decor().suffix()));
    let comments: String = [&before, &after].into_iter().filter(|it| it.contains('#')).map(String::as_str).collect();
    match list.get_mut(index) {
        Some(next) if index == 0 || !comments.is_empty() => {
            let own = Some(text(next.decor().prefix())).filter(|own| own.contains('\n')).unwrap_or_default();
            next.decor_mut().set_prefix(comments + &own);
        }
        None if !comments.is_empty() => list.set_trailing(comments + &text(Some(list.trailing()))),
        _ => {}
    }
    Some(taken)
}
