//! Changing a character's file, while keeping the player's comments and layout.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::Character;
use crate::{
    magic::Recipe,
    text::{Id, ReadError},
};

/// The item under a key, however the key was spelt; `fresh` is put there if there is none.
fn entry<'a>(table: &'a mut dyn TableLike, key: &str, fresh: Item) -> &'a mut Item {
    let spelt =
        table.iter().map(|(typed, _)| typed).find(|typed| Id::new(typed) == Id::new(key)).unwrap_or(key).to_owned();
    table.entry(&spelt).or_insert(fresh)
}

fn last_level(document: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    let first = Item::ArrayOfTables(ArrayOfTables::from_iter([Table::new()]));
    match entry(document.as_table_mut(), "level", first) {
        Item::ArrayOfTables(levels) => levels.iter_mut().last().map(|level| level as &mut dyn TableLike),
        Item::Value(Value::Array(levels)) => {
            levels.iter_mut().last()?.as_inline_table_mut().map(|level| level as &mut dyn TableLike)
        }
        only => only.as_table_like_mut(),
    }
}

/// The list under a key. A lone value stands for a list of one, as it does on reading.
fn list<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Array> {
    let value = entry(table, key, toml_edit::value(Array::new())).as_value_mut()?;
    if !value.is_array() {
        *value = Array::from_iter([value.clone().decorated("", "")]).into();
    }
    value.as_array_mut()
}

impl Character {
    fn edited(&self, change: impl FnOnce(&mut DocumentMut) -> Option<()>) -> Result<Self, ReadError> {
        let mut document: DocumentMut =
            self.text().parse().map_err(|error: toml_edit::TomlError| ReadError::new(None, error.message()))?;
        change(&mut document).ok_or_else(|| {
            ReadError::new(None, "the file is laid out in a way that cannot be added to; edit it by hand")
        })?;
        document.to_string().parse()
    }

    /// The character with a built spell written down, and bought at the latest level.
    pub(crate) fn with_codified(&self, id: &Id, recipe: &Recipe) -> Result<Self, ReadError> {
        self.edited(|document| {
            list(last_level(document)?, "spells")?.push(&**id);
            let mut spell = toml_edit::ser::to_document(recipe).ok()?.as_table().clone();
            spell.set_position(Some(isize::MAX));
            spell.decor_mut().set_prefix("\n");
            let mut codified = Table::new();
            codified.set_implicit(true);
            entry(document.as_table_mut(), "codified", Item::Table(codified))
                .as_table_like_mut()?
                .insert(id, Item::Table(spell));
            Some(())
        })
    }
}
