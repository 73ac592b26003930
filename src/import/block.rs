//! Cutting a paste into one block of lines for each entry, and reading a block's figures and prose.

use indexmap::IndexMap;

use super::{
    Skipped,
    lines::{Line, ends_sentence, join, quoted},
    words::Words,
};
use crate::rules::{Kind, Usage};

/// A wrapped value, or a page's furniture, takes no more lines than this between two labels.
const LONGEST_BREAK: usize = 4;
/// A real entry is a few hundred letters.
const LONGEST_TEXT: usize = 20_000;

/// The lines from an entry's name up to the next entry's.
pub(super) struct Block<'a> {
    pub kind: Kind,
    pub line: u32,
    /// What the last heading such as "Ranged Combat Moves" said.
    pub usage: Option<Usage>,
    title: Option<&'a Line>,
    lines: &'a [Line],
    at: usize,
    skipped: Vec<Skipped>,
}

pub(super) fn is_price_header(line: &Line) -> bool {
    line.has("cost") && Words::of(&line.text).is_any(&["combat? move|moves cp? cost|costs"])
}

fn usage_heading(line: &Line) -> Option<Usage> {
    let read = |words: &mut Words| words.parsed().filter(|_| words.skip("combat? moves"));
    (line.has("moves") && line.could_be_name()).then(|| Words::of(&line.text).whole(read))?
}

/// The blocks, and the lines before the first.
pub(super) fn cut(lines: &[Line]) -> (Vec<Block<'_>>, Vec<Skipped>) {
    // Each start is the kind, the first line, whether that is a name, and the heading in force.
    let mut starts: Vec<(Kind, usize, bool, Option<Usage>)> = Vec::new();
    let (mut floor, mut usage, mut effects_due) = (0, None, false);
    for (index, line) in lines.iter().enumerate() {
        if let Some(heading) = usage_heading(line) {
            // Two in a row are a menu.
            usage = lines[..index].last().and_then(usage_heading).is_none().then_some(heading);
        }
        let above = || (floor..index).rev().find(|&it| !lines[it].is_furniture && !lines[it].is_number());
        let name = || above().filter(|&it| lines[it].could_be_name());
        let last_kind = starts.last().map(|start| start.0);
        let start = if line.opens(&["ab"]) {
            Some((Kind::Move, name()))
        } else if line.opens(&["effects", "effect"]) {
            let is_own = std::mem::take(&mut effects_due) && index - floor <= 2 * LONGEST_BREAK;
            above().filter(|&it| !is_own && lines[it].is_heading()).map(|name| (Kind::Move, Some(name)))
        } else if line.opens(&["lvl", "level"]) {
            Some((Kind::Creature, name()))
        } else if line.has("mj") && Words::of(&line.text).skip("cost mj") {
            Some((Kind::Spell, name()))
        } else if is_price_header(line) {
            // With no heading of its own, it is the same table on a new page.
            let heading = (floor..index).rev().find(|&it| stands_alone(lines, it));
            let is_row = |it: usize| last_kind == Some(Kind::Style) && lines[it].text.ends_with(char::is_numeric);
            let heading = heading.filter(|&it| !is_row(it));
            floor = index + 1;
            (heading.is_some() || last_kind != Some(Kind::Style)).then_some((Kind::Style, heading))
        } else {
            None
        };
        if line.opens(&["effects", "effect"]) {
            floor = index + 1;
        }
        if let Some((kind, name)) = start {
            starts.push((kind, name.unwrap_or(index), name.is_some(), usage));
            (floor, effects_due) = (index + 1, line.opens(&["ab"]));
        }
    }
    let ends = starts.iter().skip(1).map(|start| start.1).chain([lines.len()]);
    let blocks = starts.iter().zip(ends).map(|(&(kind, first, is_named, usage), end)| Block {
        kind,
        line: lines[first].number,
        usage,
        title: is_named.then_some(&lines[first]),
        lines: &lines[first + usize::from(is_named)..end],
        at: 0,
        skipped: Vec::new(),
    });
    let before = &lines[..starts.first().map_or(lines.len(), |start| start.1)];
    (blocks.collect(), strays(before).collect())
}

/// Whether a line is a heading, and not a short line of a wrapped sentence.
fn stands_alone(lines: &[Line], index: usize) -> bool {
    let closes = |line: &Line| {
        ends_sentence(&line.text)
            || line.is_heading()
            || line.text.ends_with(|c: char| c == '|' || c == ')' || c.is_numeric())
    };
    let line = &lines[index];
    line.is_heading()
        && !line.is_furniture
        && (line.after_gap || lines[..index].last().is_none_or(closes))
        && !lines.get(index + 1).is_some_and(Line::runs_on)
}

fn strays(lines: &[Line]) -> impl Iterator<Item = Skipped> {
    lines.iter().filter(|line| usage_heading(line).is_none()).map(Line::stray)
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
            let is_due = text.ends_with([':', ';', ',']);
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

    /// What was left out of an entry that was read.
    pub fn left_over(self) -> impl Iterator<Item = Skipped> {
        self.skipped.into_iter().chain(strays(&self.lines[self.at..]))
    }

    /// The entry as far as it was read, as one thing left out, and then each line after that.
    pub fn refused(self, cause: &str) -> impl Iterator<Item = Skipped> {
        let (read, rest) = self.lines.split_at(self.at.max(1).min(self.lines.len()));
        let name = self.title.map_or_else(String::new, |title| format!(" {}", quoted(&title.text)));
        let last = read.last().map_or(self.line, |line| line.number);
        let reason = format!("the {}{name}, down to line {last}, was left out: {cause}", self.kind.noun());
        [Skipped { line: self.line, reason }].into_iter().chain(strays(rest))
    }
}

fn short(text: &str) -> Result<&str, String> {
    Some(text).filter(|text| text.len() <= LONGEST_TEXT).ok_or(format!("it runs to over {LONGEST_TEXT} letters"))
}
