//! What a form says, in the words of its labels, so that two states of an entry can be compared without any TOML.

use indexmap::IndexMap;

use super::{Adding, Body, Control, Form, Row, Topic};
use crate::rules::{Rules, is_within};

/// A part of a sentence.
pub(crate) enum Piece<'a> {
    Words(&'static str),
    Control(&'a Control),
}

/// A sentence with its controls in their places. Any that it does not place come at its end.
pub(crate) fn pieces_of<'a>(sentence: &'static str, controls: &'a [Control]) -> Vec<Piece<'a>> {
    let mut unplaced: Vec<&Control> = controls.iter().collect();
    let mut pieces = Vec::new();
    for (place, piece) in sentence.split(['{', '}']).map(str::trim).enumerate() {
        if place.is_multiple_of(2) {
            pieces.extend((!piece.is_empty()).then_some(Piece::Words(piece)));
        } else {
            pieces.extend(unplaced.extract_if(.., |control| control.key() == piece).map(Piece::Control));
        }
    }
    pieces.extend(unplaced.into_iter().map(Piece::Control));
    pieces
}

/// One thing that an entry says differently under other rules. Where it says nothing, the words are empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Alteration {
    pub label: String,
    pub before: String,
    pub after: String,
}

pub(crate) fn alterations(topic: &Topic, before: &Rules, after: &Rules) -> Vec<Alteration> {
    let [old, new] = [before, after].map(|rules| Form::of(rules, topic).map(|form| form.lines()).unwrap_or_default());
    let mut alterations = Vec::new();
    for (name, line) in new.iter().chain(old.iter().filter(|(name, _)| !new.contains_key(*name))) {
        let words_in = |lines: &IndexMap<String, Line>| lines.get(name).map(|it| it.words.clone()).unwrap_or_default();
        let alteration = Alteration { label: line.label.clone(), before: words_in(&old), after: words_in(&new) };
        alterations.extend((alteration.before != alteration.after).then_some(alteration));
    }
    alterations
}

/// What the rules have at a path, such as "Jab, AB: 7".
pub(crate) fn figure_in_words(rules: &Rules, path: &str) -> Option<String> {
    let topic = Topic::of_path(path)?;
    let name = topic.name(rules);
    let line = Form::of(rules, &topic)?.lines().into_iter().find(|(control, _)| is_within(path, control));
    Some(line.map_or(name.clone(), |(_, line)| format!("{name}, {}: {}", line.label, line.words)))
}

/// One figure or list of a form.
#[derive(Debug, Clone)]
pub(crate) struct Line {
    pub label: String,
    pub words: String,
}

impl Form<'_> {
    /// Each by the name of its control.
    pub fn lines(&self) -> IndexMap<String, Line> {
        let mut lines = IndexMap::new();
        for control in self.root.children() {
            self.add_lines(&mut lines, control, control.label.words.clone());
        }
        lines
    }

    fn add_lines(&self, lines: &mut IndexMap<String, Line>, control: &Control, label: String) {
        match &control.body {
            Body::Record { sentence: None, controls } => {
                controls.iter().for_each(|it| self.add_lines(lines, it, format!("{label}, {}", it.label.words)));
            }
            Body::Rows(list) if control.value.is_object() && list.rows.iter().all(|row| row.control.is_some()) => {
                for (row, inner) in list.rows.iter().filter_map(|row| Some((row, row.control.as_ref()?))) {
                    let title = self.title_of(&list.adding, row);
                    self.add_lines(
                        lines,
                        inner,
                        if title.is_empty() { label.clone() } else { format!("{label}, {title}") },
                    );
                }
            }
            _ => drop(lines.insert(control.name.clone(), Line { label, words: self.in_words(control) })),
        }
    }

    /// What a row is called: its choice from the list's menu, or else its own name if it has one.
    pub fn title_of(&self, adding: &Adding, row: &Row) -> String {
        match (adding, &row.control) {
            (Adding::Choice(menu), _) => menu.name_of(self.rules, &row.token),
            (_, Some(control)) => control.value["name"].as_str().unwrap_or_default().to_owned(),
            (_, None) => row.token.clone(),
        }
    }

    /// Empty if it says nothing.
    pub fn in_words(&self, control: &Control) -> String {
        let value = &control.value;
        let with_unit = |words: String| format!("{words} {}", control.label.unit).trim().to_owned();
        match &control.body {
            _ if value.is_null() => String::new(),
            Body::Tick { .. } => if *value == true { "yes" } else { "no" }.into(),
            Body::Menu { menu, .. } => menu.name_of(self.rules, value.as_str().unwrap_or_default()),
            Body::Box { .. } | Body::Parts(_) => with_unit(match value.as_f64() {
                Some(number) => number.to_string(),
                None => value.as_str().unwrap_or_default().to_owned(),
            }),
            Body::Record { sentence: Some(sentence), controls } => self.sentence_in_words(sentence, controls),
            Body::Record { sentence: None, controls } => {
                let said = controls.iter().filter(|inner| inner.was_said);
                let labelled = said.map(|inner| format!("{} {}", inner.label.words, self.in_words(inner)));
                labelled.collect::<Vec<_>>().join(", ")
            }
            Body::Variant { chosen, value, .. } => {
                let verb = chosen.map(|variant| variant.label.words.clone());
                verb.into_iter().chain(value.iter().map(|it| self.in_words(it))).collect::<Vec<_>>().join(" ")
            }
            Body::Rows(list) => {
                let row_in_words = |row: &Row| match &row.control {
                    Some(inner) => self.in_words(inner),
                    None => self.title_of(&list.adding, row),
                };
                let between = if list.rows.iter().any(|row| row.control.is_some()) { "; " } else { ", " };
                list.rows.iter().map(row_in_words).collect::<Vec<_>>().join(between)
            }
        }
    }

    /// The words that lead up to a control go unsaid if it does.
    fn sentence_in_words(&self, sentence: &'static str, controls: &[Control]) -> String {
        let (mut said, mut lead) = (Vec::new(), None);
        for piece in pieces_of(sentence, controls) {
            match piece {
                Piece::Words(words) => lead = Some(words.to_owned()),
                Piece::Control(control) => {
                    let words = match control.body {
                        Body::Tick { .. } if control.value == true => control.label.words.clone(),
                        Body::Tick { .. } => String::new(),
                        _ => self.in_words(control),
                    };
                    let lead = lead.take();
                    said.extend(lead.into_iter().chain([words.clone()]).filter(|_| !words.is_empty()));
                }
            }
        }
        said.join(" ")
    }
}
