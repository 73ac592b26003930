//! A TOML document as a tree that remembers where each value came from.

use indexmap::IndexMap;
use smol_str::SmolStr;
use toml::de::{DeTable, DeValue};

use super::{Id, ReadError};

/// The newest file format that this version reads.
pub(crate) const FORMAT: i64 = 1;

/// Where a value was written: which of the layered files, and which line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub layer: usize,
    pub line: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Node {
    /// The key as it was typed; an array's items share the array's.
    pub key: SmolStr,
    pub place: Place,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub(crate) enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Flag(bool),
    Array(Vec<Node>),
    Table(IndexMap<Id, Node>),
}

impl Node {
    /// Parses a file of at most `limit` bytes, and checks and removes its `format` key.
    pub fn parse(text: &str, layer: usize, limit: usize) -> Result<Self, ReadError> {
        if text.len() > limit {
            return Err(ReadError::too_large("file", limit));
        }
        let parser = Parser { layer, line_starts: text.match_indices('\n').map(|(at, _)| at + 1).collect() };
        let table = DeTable::parse(text).map_err(|error| {
            let line = error.span().map(|span| parser.line(span.start));
            let source = line.and_then(|line| text.lines().nth(line as usize - 1)).unwrap_or_default();
            ReadError::new(line, format!("{}{}", error.message(), word_processor_hint(source)))
        })?;
        let mut table = parser.table(table.into_inner())?;
        check_format(table.shift_remove("format").as_ref())?;
        Ok(Self { key: SmolStr::default(), place: Place { layer, line: 1 }, value: Value::Table(table) })
    }

    pub fn table(&self) -> Option<&IndexMap<Id, Node>> {
        match &self.value {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table()?.get(key)
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of an array; anything else stands for a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::Array(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The value as it was written, without its places.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Integer(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Array(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(table) => table.values().map(|node| (node.key.as_str(), node.to_json())).collect(),
        }
    }

    /// The deepest node that exists along a dotted path.
    pub fn nearest(&self, path: &str) -> &Node {
        path.split('.').try_fold(self, |node, key| node.get(&Id::new(key)).ok_or(node)).unwrap_or_else(|node| node)
    }
}

fn check_format(format: Option<&Node>) -> Result<(), ReadError> {
    let Some(format) = format else {
        return Err(ReadError::new(1, format!("the file must begin with `format = {FORMAT}`")));
    };
    let number = match &format.value {
        Value::Integer(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    let cause = match number {
        Some(FORMAT) => return Ok(()),
        Some(newer) if newer > FORMAT => format!("format {newer} is from a newer novus: upgrade to open this file"),
        _ => format!("there is no such format; write `format = {FORMAT}`"),
    };
    Err(ReadError::new(format.place.line, cause))
}

/// These look right on screen, so the parser's own message would only puzzle.
fn word_processor_hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '„', '‘']) {
        "; this line has curly quotes, and text must be between straight ones (\")"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
        "; this line has a non-breaking or invisible space: retype its spaces"
    } else if line.contains(['−', '–']) {
        "; this line has a dash where a plain minus sign (-) may be meant"
    } else if line.starts_with("```") {
        "; take out the ``` lines that were copied with the text"
    } else {
        ""
    }
}

struct Parser {
    layer: usize,
    line_starts: Vec<usize>,
}

impl Parser {
    fn line(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32 + 1
    }

    fn table(&self, source: DeTable<'_>) -> Result<IndexMap<Id, Node>, ReadError> {
        let mut table = IndexMap::with_capacity(source.len());
        for (key, value) in source {
            let node = self.node(key.get_ref().as_ref().into(), key.span().start, value.into_inner())?;
            let line = node.place.line;
            if let Some(twin) = table.insert(Id::new(key.get_ref()), node) {
                let cause = format!("`{}` repeats `{}` on line {}", key.get_ref(), twin.key, twin.place.line);
                return Err(ReadError::new(line, cause));
            }
        }
        Ok(table)
    }

    fn node(&self, key: SmolStr, offset: usize, source: DeValue<'_>) -> Result<Node, ReadError> {
        let place = Place { layer: self.layer, line: self.line(offset) };
        let unusable = || ReadError::new(place.line, format!("`{key}` is not a usable number"));
        let value = match source {
            DeValue::String(text) => Value::Text(text.replace("\r\n", "\n")),
            DeValue::Integer(number) => {
                Value::Integer(i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| unusable())?)
            }
            DeValue::Float(number) => {
                Value::Float(number.as_str().parse().ok().filter(|n: &f64| n.is_finite()).ok_or_else(unusable)?)
            }
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => Value::Array(
                items
                    .into_iter()
                    .map(|item| self.node(key.clone(), item.span().start, item.into_inner()))
                    .collect::<Result<_, _>>()?,
            ),
            DeValue::Table(table) => Value::Table(self.table(table)?),
        };
        Ok(Node { key, place, value })
    }
}
