//! What people type: ids, keywords, and TOML files read forgivingly with the line of every value.

mod error;
mod id;
pub(crate) mod name;
mod node;
mod read;

pub use error::ReadError;
pub(crate) use id::{Id, did_you_mean, keywords, likeness};
pub(crate) use node::{FORMAT, Node, Place, Value};
pub(crate) use read::{LARGEST_FIGURE, Located, Misread, Parsed, bound_as_read, from_text, long_list};

/// What keyboards and word processors put in place of a minus sign.
pub(crate) const DASHES: [char; 5] = ['−', '–', '—', '‐', '‑'];

/// The body of a `JsonSchema` impl for a type that is written just as another is.
macro_rules! schema_of {
    ($written:ty) => {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> std::borrow::Cow<'static, str> {
            <$written>::schema_name()
        }

        fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
            generator.subschema_for::<$written>()
        }
    };
}
pub(crate) use schema_of;

/// A schema transform for a table that may be written as its one essential string.
pub(crate) fn or_text(table: &mut schemars::Schema) {
    table.insert("type".into(), serde_json::json!(["string", "object"]));
}

/// Reads such a table, whose string is the field `$essential`. It must derive `Deserialize` with `remote = "Self"`.
macro_rules! text_or_table {
    ($table:ident, $essential:ident, $expecting:literal) => {
        impl<'a> serde::Deserialize<'a> for $table {
            fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
                struct TextOrTable;

                impl<'a> serde::de::Visitor<'a> for TextOrTable {
                    type Value = $table;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str($expecting)
                    }

                    fn visit_str<E>(self, text: &str) -> Result<$table, E> {
                        Ok($table { $essential: text.trim().to_owned(), ..$table::default() })
                    }

                    fn visit_map<A: serde::de::MapAccess<'a>>(self, table: A) -> Result<$table, A::Error> {
                        $table::deserialize(serde::de::value::MapAccessDeserializer::new(table))
                    }
                }

                deserializer.deserialize_any(TextOrTable)
            }
        }
    };
}
pub(crate) use text_or_table;

/// For `skip_serializing_if`, so that what is stored stays small.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Joins words as prose: "a", "a or b", "a, b or c".
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, last_join: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_join} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A number with its noun: "1 round", "3 rounds".
pub(crate) fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
