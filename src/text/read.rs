//! Reads typed values out of a [`Node`] tree. Keys and keywords match in any letter case, every number is
//! bounded, and every error carries its place, so no file format has to see to those things itself.

use std::{fmt, marker::PhantomData, ops::Deref};

use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeSeed, IntoDeserializer, Visitor,
        value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
    },
};

use super::{Id, Node, Place, ReadError, Value, did_you_mean, list};

/// No figure of the game comes near this, and the product of two such still fits an `i32`.
pub(crate) const LARGEST_FIGURE: i64 = 10_000;
/// For the tallies that do grow large: XP and coins.
const LARGEST_TALLY: i64 = 1_000_000_000;
const LONGEST_LIST: usize = 1_000;
const LOCATED: &str = "$located";
const LONG_LIST: &str = "$long-list";

/// Gives a schema the bounds that the reader keeps for its type, unless it has narrower ones.
pub(crate) fn bound_as_read(schema: &mut schemars::Schema) {
    let bounds = match schema.get("format").and_then(|format| format.as_str()) {
        Some("int32" | "double") => Some((-LARGEST_FIGURE, LARGEST_FIGURE)),
        Some("uint16") => Some((0, LARGEST_FIGURE)),
        Some("uint32") => Some((0, LARGEST_TALLY)),
        _ => None,
    };
    let given = |schema: &schemars::Schema, key: &str| schema.get(key).and_then(|bound| Some(bound.as_f64()? as i64));
    if let Some((least, most)) = bounds {
        let least = given(schema, "minimum").map_or(least, |own| own.max(least));
        let most = given(schema, "maximum").map_or(most, |own| own.min(most));
        schema.insert("minimum".into(), least.into());
        schema.insert("maximum".into(), most.into());
    }
    if schema.get("items").is_some() && given(schema, "maxItems").is_none() {
        schema.insert("maxItems".into(), LONGEST_LIST.into());
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Misread {
    pub place: Option<Place>,
    pub cause: String,
    /// The key that a table lacks, if that is the cause.
    pub missing_key: Option<&'static str>,
}

impl de::Error for Misread {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { place: None, cause: cause.to_string(), missing_key: None }
    }

    fn unknown_field(typed: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("unknown key `{typed}`{}", advice(typed, known)))
    }

    fn unknown_variant(typed: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("unknown word `{typed}`{}", advice(typed, known)))
    }

    fn missing_field(key: &'static str) -> Self {
        Self { place: None, cause: format!("the key `{key}` is missing"), missing_key: Some(key) }
    }
}

impl From<Misread> for ReadError {
    fn from(misread: Misread) -> Self {
        Self::new(misread.place.map(|place| place.line), misread.cause)
    }
}

fn advice(typed: &str, known: &[&str]) -> String {
    match did_you_mean(typed, known.iter().copied()) {
        nothing if nothing.is_empty() => format!("; expected {}", list(known, "or")),
        suggestion => suggestion,
    }
}

impl Node {
    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Misread> {
        self.here(T::deserialize(self))
    }

    /// Pins an error that has no place yet on this node.
    fn here<T>(&self, result: Result<T, Misread>) -> Result<T, Misread> {
        result.map_err(|error| match error.place {
            Some(_) => error,
            None if self.key.is_empty() => Misread { place: Some(self.place), ..error },
            None => Misread { place: Some(self.place), cause: format!("in `{}`: {}", self.key, error.cause), ..error },
        })
    }

    fn expected<T>(&self, what: &str) -> Result<T, Misread> {
        Err(Misread { place: Some(self.place), cause: format!("`{}` must be {what}", self.key), missing_key: None })
    }

    fn whole_number(&self, least: i64, most: i64) -> Result<i64, Misread> {
        let number = match &self.value {
            Value::Integer(number) => Some(*number),
            Value::Float(number) if number.fract() == 0.0 => Some(*number as i64),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        match number {
            Some(number) if (least..=most).contains(&number) => Ok(number),
            _ => self.expected(&format!("a whole number from {least} to {most}")),
        }
    }

    /// The table's entries, with each key spelt as in `known` where it is one of those.
    fn entries<'a>(
        &'a self,
        known: &'static [&'static str],
    ) -> Result<impl de::MapAccess<'a, Error = Misread>, Misread> {
        let Some(table) = self.table() else { return self.expected("a table, such as { key = value }") };
        let entries = table.iter().map(move |(id, node)| {
            let text = spelling(id, known).unwrap_or(&node.key);
            (Key { text, place: node.place }, node)
        });
        Ok(MapDeserializer::new(entries))
    }
}

fn spelling(id: &str, known: &'static [&'static str]) -> Option<&'static str> {
    let dashed = |byte| if byte == b'_' { b'-' } else { byte };
    known.iter().copied().find(|word| word.bytes().map(dashed).eq(id.bytes()))
}

impl<'a> IntoDeserializer<'a, Misread> for &'a Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> Deserializer<'a> for &'a Node {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        match &self.value {
            Value::Text(text) => self.here(visitor.visit_str(text)),
            Value::Integer(number) => self.here(visitor.visit_i64(*number)),
            Value::Float(number) => self.here(visitor.visit_f64(*number)),
            Value::Flag(flag) => self.here(visitor.visit_bool(*flag)),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_i32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_i64(self.whole_number(-LARGEST_FIGURE, LARGEST_FIGURE)?)
    }

    fn deserialize_u16<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_i64(self.whole_number(0, LARGEST_FIGURE)?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_i64(self.whole_number(0, LARGEST_TALLY)?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.value {
            Value::Float(number) if number.abs() <= LARGEST_FIGURE as f64 => visitor.visit_f64(number),
            _ => self.deserialize_i32(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.value {
            Value::Flag(flag) => visitor.visit_bool(flag),
            _ => self.expected("true or false"),
        }
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        match &self.value {
            Value::Text(text) => self.here(visitor.visit_str(text.trim())),
            Value::Integer(number) => self.here(visitor.visit_string(number.to_string())),
            _ => self.expected("text in quotes"),
        }
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.here(visitor.visit_some(self))
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        if self.items().len() > LONGEST_LIST {
            return self.expected(&format!("a list of at most {LONGEST_LIST}"));
        }
        self.here(SeqDeserializer::new(self.items().iter()).deserialize_any(visitor))
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.here(visitor.visit_map(self.entries(&[])?))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        self.here(visitor.visit_map(self.entries(keys)?))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        self.here(match &self.value {
            Value::Text(text) => Key { text, place: self.place }.deserialize_enum(name, words, visitor),
            Value::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(words)?))
            }
            _ => self.expected(&format!("just one of {}", list(words, "or"))),
        })
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &'static str, visitor: V) -> Result<V::Value, Misread> {
        if name == LONG_LIST {
            return self.here(SeqDeserializer::new(self.items().iter()).deserialize_any(visitor));
        }
        self.here(match (name, &self.value) {
            (LOCATED, _) => visitor.visit_seq(LineThen(Some(self.place.line), Some(self))),
            _ => visitor.visit_newtype_struct(self),
        })
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i64 u8 u64 f32 char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}

/// A table's key, or a keyword.
#[derive(Clone, Copy)]
struct Key<'a> {
    text: &'a str,
    place: Place,
}

impl Key<'_> {
    fn here<T>(self, result: Result<T, Misread>) -> Result<T, Misread> {
        result.map_err(|error| Misread { place: error.place.or(Some(self.place)), ..error })
    }
}

impl<'a> IntoDeserializer<'a, Misread> for Key<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.here(visitor.visit_str(self.text))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        let word = spelling(&Id::new(self.text), words).unwrap_or(self.text);
        self.here(visitor.visit_enum(word.into_deserializer()))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

struct LineThen<'a>(Option<u32>, Option<&'a Node>);

impl<'a> de::SeqAccess<'a> for LineThen<'a> {
    type Error = Misread;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Misread> {
        match self.0.take() {
            Some(line) => seed.deserialize(line.into_deserializer()).map(Some),
            None => self.1.take().map(|node| node.here(seed.deserialize(node))).transpose(),
        }
    }
}

/// A value with the line it was written on.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Located<T> {
    pub line: u32,
    pub value: T,
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'a, T: Deserialize<'a>> Deserialize<'a> for Located<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pair<T>(PhantomData<T>);

        impl<'a, T: Deserialize<'a>> Visitor<'a> for Pair<T> {
            type Value = Located<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value with its line")
            }

            fn visit_seq<A: de::SeqAccess<'a>>(self, mut pair: A) -> Result<Located<T>, A::Error> {
                let found = pair.next_element()?.zip(pair.next_element()?);
                found.map(|(line, value)| Located { line, value }).ok_or_else(|| de::Error::invalid_length(0, &self))
            }
        }

        deserializer.deserialize_newtype_struct(LOCATED, Pair(PhantomData))
    }
}

impl<T: schemars::JsonSchema> schemars::JsonSchema for Located<T> {
    super::schema_of!(T);
}

/// For `deserialize_with`: a list that may be longer than others, since its owner has a limit of his own.
pub(crate) fn long_list<'a, D: Deserializer<'a>, T: Deserialize<'a>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'a, T: Deserialize<'a>> Visitor<'a> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: de::SeqAccess<'a>>(self, items: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
        }

        fn visit_newtype_struct<D: Deserializer<'a>>(self, inner: D) -> Result<Vec<T>, D::Error> {
            Vec::deserialize(inner)
        }
    }

    deserializer.deserialize_newtype_struct(LONG_LIST, List(PhantomData))
}

/// Parses inside the visit, so that an error gets the line of the value and not of its table.
pub(crate) struct Parsed<T>(pub PhantomData<T>);

impl<T: std::str::FromStr<Err = String>> Visitor<'_> for Parsed<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// Stores a type as the text that its `FromStr` reads and its `Display` writes. The examples go in its schema.
macro_rules! from_text {
    ($($name:ty $(: $examples:tt)?),+ $(,)?) => {$(
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": ["string", "integer"] $(, "examples": $examples)? })
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'a> serde::Deserialize<'a> for $name {
            fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str($crate::text::Parsed(std::marker::PhantomData))
            }
        }
    )+};
}
pub(crate) use from_text;
