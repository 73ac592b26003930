//! The lines of one entry, and reading its figures and prose.

use indexmap::IndexMap;

use super::{
    Skipped, Sort, Unread,
    cutting::strays,
    lines::{BULLETS, Line, ends_sentence, join, quoted},
    plain::SOFT_HYPHEN,
    words::Words,
};
use crate::rules::{Slot, Usage};

/// A wrapped value, or a page's furniture, takes no more lines than this between two labels.
pub(super) const LONGEST_BREAK: usize = 4;
/// A real entry is a few hundred letters.
const LONGEST_TEXT: usize = 20_000;
/// Of an entry that could not be read, so that where it ends is not known.
const MOST_LINES_SHOWN: usize = 40;

/// The lines from an entry's name up to the next entry's.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub sort: Sort,
    pub line: u32,
    /// What the last heading such as "Ranged Combat Moves" said.
    pub usage: Option<Usage>,
    /// What the last heading such as "Helms" said.
    pub slot: Option<Slot>,
    /// Labels, with values to read in place of their own.
    pub made_up: Vec<(&'static str, &'static str)>,
    title: Option<&'a Line>,
    lines: &'a [Line],
    at: usize,
    skipped: Vec<Skipped>,
}

/// The values of a stat block, by label.
pub(super) struct Figures {
    /// The lines as one.
    pub text: String,
    values: IndexMap<&'static str, String>,
}

impl Figures {
    pub fn get(&self, label: &str) -> Option<&str> {
        self.values.get(label).map(String::as_str)
    }

    /// The value under a label that must be there, and be nothing but what `read` takes.
    pub fn need<T>(&self, label: &str, read: impl FnOnce(&mut Words) -> Option<T>) -> Result<T, String> {
        let value = self.get(label).ok_or_else(|| format!("it has no `{label}:`"))?;
        Words::of(value).whole(read).ok_or_else(|| format!("its `{label}:` cannot be read from {}", quoted(value)))
    }
}

/// Each label in a text: where it starts, and where its value does. An earlier label in `labels` wins.
fn labels_in<'a>(text: &'a str, labels: &'a [&'static str]) -> impl Iterator<Item = (&'static str, usize, usize)> + 'a {
    text.match_indices(':').filter_map(move |(colon, _)| {
        let head = text[..colon].trim_end();
        labels.iter().find_map(|&label| {
            let (before, word) = head.split_at_checked(head.len().checked_sub(label.len())?)?;
            let is_label = word.eq_ignore_ascii_case(label) && !before.ends_with(char::is_alphabetic);
            is_label.then_some((label, before.len(), colon + 1))
        })
    })
}

impl<'a> Block<'a> {
    /// `lines` are not empty, and start with the name if it `is_named`.
    pub fn new(sort: Sort, lines: &'a [Line], is_named: bool) -> Self {
        let line = lines.first().map_or(0, |line| line.number);
        let (title, lines) = match lines.split_first() {
            Some((title, rest)) if is_named => (Some(title), rest),
            _ => (None, lines),
        };
        Self { sort, line, usage: None, slot: None, made_up: Vec::new(), title, lines, at: 0, skipped: Vec::new() }
    }

    /// The one line of an entry that is a row of a table.
    pub fn take_row(&mut self) -> Option<&'a Line> {
        self.advance(1);
        self.lines.first()
    }

    pub fn title(&self) -> Result<&'a str, String> {
        self.title.map(|line| line.text.as_str()).ok_or_else(|| "no name stands above it on a line of its own".into())
    }

    pub fn peek(&self, ahead: usize) -> Option<&'a Line> {
        self.lines.get(self.at + ahead)
    }

    pub fn advance(&mut self, lines: usize) {
        self.at = self.lines.len().min(self.at + lines);
    }

    pub fn skip(&mut self, skipped: Skipped) {
        self.skipped.push(skipped);
    }

    /// Leaves out the next line, as no part of the entry.
    pub fn pass(&mut self) {
        self.skipped.extend(self.peek(0).map(Line::stray));
        self.advance(1);
    }

    /// Reads labelled values up to the end of the line that has one of `last`, whose value is the start of the prose.
    pub fn figures(
        &mut self,
        labels: &[&'static str],
        last: &[&'static str],
    ) -> Result<(Figures, Option<String>), String> {
        let is_labelled =
            |line: &Line| labels_in(&line.text, labels).chain(labels_in(&line.text, last)).next().is_some();
        let (mut text, mut prose) = (String::new(), None);
        while let Some(line) = self.peek(0).filter(|_| prose.is_none()) {
            let more_follow = (1..=LONGEST_BREAK).filter_map(|ahead| self.peek(ahead)).any(is_labelled);
            let is_due = text.ends_with([':', ';', ',', '+']) || text.ends_with(" any");
            let is_wrapped = !line.after_gap
                && (is_due || !line.is_number())
                && (more_follow || line.runs_on() || (is_due && !line.is_heading()));
            if let Some((_, label, value)) = labels_in(&line.text, last).next() {
                join(&mut text, &line.text[..label]);
                prose = Some(line.text[value..].trim().to_owned());
            } else if !line.is_furniture && (is_labelled(line) || is_wrapped || (text.is_empty() && !line.is_number()))
            {
                join(&mut text, &line.text);
            } else if more_follow {
                self.skip(line.stray());
            } else {
                break;
            }
            self.advance(1);
        }
        let found: Vec<_> = labels_in(short(&text)?, labels).collect();
        let ends = found.iter().skip(1).map(|&(_, start, _)| start).chain([text.len()]);
        let mut values = IndexMap::new();
        for (&(label, _, start), end) in found.iter().zip(ends) {
            let value = text.get(start..end).unwrap_or_default().trim_matches([' ', '|', ';', ',']);
            if values.insert(label, value.to_owned()).is_some() {
                return Err(format!("it has `{label}:` twice"));
            }
        }
        values.extend(self.made_up.iter().map(|&(label, value)| (label, value.to_owned())));
        Ok((Figures { text, values }, prose))
    }

    /// Carries `text` on up to a heading, or until `stops` says so, given the text so far and the next line.
    pub fn prose(&mut self, mut text: String, stops: impl Fn(&str, &Line) -> bool) -> Result<String, String> {
        while let Some(line) = self.peek(0).filter(|line| !stops(&text, line)) {
            let is_between = text.is_empty() || ends_sentence(&text);
            let is_heading = line.is_heading() && !self.peek(1).is_some_and(Line::runs_on);
            let is_apart = line.after_gap && self.peek(1).is_none_or(|next| next.after_gap);
            if line.is_furniture || (line.is_number() && (is_between || line.after_gap)) {
                self.pass();
            } else if is_heading && is_between {
                break;
            } else if is_heading && is_apart {
                self.pass();
            } else {
                join(&mut text, &line.text);
                self.advance(1);
            }
        }
        short(&text)?;
        Ok(text)
    }

    /// Carries a list on for as long as its lines do. An item with a bullet is set apart by that.
    pub fn list(&mut self, mut text: String) -> Result<String, String> {
        while let Some(line) = self.peek(0) {
            let is_due = text.is_empty() || text.ends_with([',', ';', SOFT_HYPHEN]);
            let is_wrapped = !line.after_gap && !ends_sentence(&text) && (line.runs_on() || !self.starts_section());
            let bulleted = line.text.strip_prefix(BULLETS).filter(|rest| rest.starts_with(' '));
            if line.is_furniture {
                self.pass();
                continue;
            }
            match bulleted {
                Some(item) => text.push_str(&format!("•{item}")),
                None if is_due || is_wrapped || text.contains('•') && !line.is_heading() => {
                    join(&mut text, &line.text)
                }
                None => break,
            }
            self.advance(1);
            short(&text)?;
        }
        short(&text).map(str::to_owned)
    }

    /// Whether the next line is a heading, with a sentence under it.
    fn starts_section(&self) -> bool {
        let is_heading = self.peek(0).is_some_and(|line| line.is_heading() && !line.text.contains([',', ';']));
        is_heading && self.peek(1).is_some_and(|next| !next.is_furniture && !next.is_heading())
    }

    /// As far as it has been read.
    pub fn text(&self) -> String {
        self.text_to(self.at)
    }

    fn text_to(&self, end: usize) -> String {
        let lines = self.title.into_iter().chain(self.lines.iter().take(end).filter(|line| !line.is_furniture));
        lines.map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub fn unread(&self, cause: &str) -> Unread {
        let row = self.lines.first().filter(|line| line.table.is_some() && self.sort != Sort::RankPrices);
        let named = self.title.or(row).map_or("", |line| &line.text);
        let name = named.split(|letter: char| letter.is_numeric() || letter == '(').next().unwrap_or_default();
        let text = self.text_to(if row.is_some() { 1 } else { self.at.max(MOST_LINES_SHOWN) });
        let name = name.trim_matches([' ', '|', '?', '+', '-']).to_owned();
        Unread { sort: self.sort, name, line: self.line, cause: cause.into(), text, salvage: None }
    }

    /// What was left out of an entry that was read.
    pub fn left_over(self) -> impl Iterator<Item = Skipped> {
        self.skipped.into_iter().chain(strays(&self.lines[self.at..]))
    }

    /// The entry as far as it was read, as one thing left out, and then each line after that.
    pub fn refused(self, cause: &str) -> impl Iterator<Item = Skipped> {
        let (read, rest) = self.lines.split_at(self.at.max(1).min(self.lines.len()));
        let name = self.title.map_or_else(String::new, |title| format!(" {}", quoted(&title.text)));
        let last = read.last().map_or(self.line, |line| line.number);
        let reason = format!("the {}{name}, down to line {last}, was left out: {cause}", self.sort.noun());
        [Skipped { line: self.line, reason }].into_iter().chain(strays(rest))
    }
}

fn short(text: &str) -> Result<&str, String> {
    Some(text).filter(|text| text.len() <= LONGEST_TEXT).ok_or(format!("it runs to over {LONGEST_TEXT} letters"))
}
