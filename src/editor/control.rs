//! The parts of a form: each with what the rules have now, and what the GM's answer comes to.

use std::collections::HashMap;

use serde_json::Value as Json;

use super::{Field, Label, Menu};
use crate::rules::is_within;

/// What is in a form's fields, by their names. A field that is not here is as it was given.
pub(crate) type Typed = HashMap<String, String>;

#[derive(Debug, Clone)]
pub(crate) struct Control {
    /// The name of its field. For what the rules have already, that is its dotted path.
    pub name: String,
    pub label: &'static Label,
    pub body: Body,
    /// Null if it is blank or cannot be read.
    pub value: Json,
    pub fault: Option<String>,
    /// Before anything was typed, it said more than leaving it out would.
    pub was_said: bool,
}

/// In each of these, `given` is what its field holds until it is typed in.
#[derive(Debug, Clone)]
pub(crate) enum Body {
    Tick {
        given: bool,
    },
    Box {
        typing: Typing,
        given: String,
    },
    Menu {
        menu: &'static Menu,
        given: String,
        may_be_blank: bool,
    },
    /// One value, put together from a box and some menus.
    Parts(Vec<Control>),
    /// A sentence has `{key}` for each control that it places.
    Record {
        sentence: Option<&'static str>,
        controls: Vec<Control>,
    },
    /// A menu of keys, and the control for the value of the chosen one.
    Variant {
        variants: &'static [Field],
        given: String,
        is_optional: bool,
        chosen: Option<&'static Field>,
        value: Option<Box<Control>>,
    },
    Rows(Rows),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typing {
    Whole {
        may_be_negative: bool,
    },
    Decimal,
    /// A few words, of which this is an example.
    Short(&'static str),
    Line,
    Paragraph,
}

/// A list. Its own field holds the tokens of its rows, with spaces between.
#[derive(Debug, Clone)]
pub(crate) struct Rows {
    pub given: String,
    pub rows: Vec<Row>,
    pub adding: Adding,
    /// Each row is a few boxes, so they can be drawn as a table.
    pub is_grid: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Row {
    /// A choice from the list's menu; otherwise its key or its place as it was given, or `_` and a number if it is new.
    pub token: String,
    /// None where the token is all that there is to it.
    pub control: Option<Control>,
    /// What it held before anything was typed.
    pub given: Json,
}

#[derive(Debug, Clone)]
pub(crate) enum Adding {
    Choice(&'static Menu),
    /// A blank row, with this token.
    Blank(String),
    /// It can hold no more.
    Full,
}

impl Control {
    /// The last part of its name.
    pub fn key(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    pub fn children(&self) -> Vec<&Self> {
        match &self.body {
            Body::Tick { .. } | Body::Box { .. } | Body::Menu { .. } => Vec::new(),
            Body::Parts(controls) | Body::Record { controls, .. } => controls.iter().collect(),
            Body::Variant { value, .. } => value.as_deref().into_iter().collect(),
            Body::Rows(list) => list.rows.iter().filter_map(|row| row.control.as_ref()).collect(),
        }
    }

    /// Itself and everything in it, in the order of the form.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children().into_iter().flat_map(Self::all)).collect()
    }

    /// The innermost control that has to do with a dotted path.
    pub fn nearest(&self, path: &str) -> &Self {
        let inner = self.children().into_iter().find(|child| is_within(path, &child.name));
        inner.map_or(self, |inner| inner.nearest(path))
    }

    /// Whether it is a box that holds another number than it was given.
    pub fn has_new_number(&self) -> bool {
        matches!(&self.body, Body::Box { given, .. } if given.parse().ok() != self.value.as_i64())
    }

    /// Whether any of these paths is its own, or under it.
    pub fn holds_any(&self, paths: &[String]) -> bool {
        paths.iter().any(|path| is_within(path, &self.name))
    }

    /// The name of the first field in it that the GM can see.
    pub fn first_field(&self) -> &str {
        match &self.body {
            Body::Parts(controls) | Body::Record { controls, .. } => {
                controls.first().map_or(&self.name, Self::first_field)
            }
            _ => &self.name,
        }
    }
}
