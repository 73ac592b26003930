//! A paste as plain lines, and what a line looks like.

use super::{
    Skipped,
    pages::in_reading_order,
    plain::{SOFT_HYPHEN, plain},
    tables::Table,
    words::Words,
};

pub(super) const BULLETS: [char; 8] = ['•', '·', '◦', '▪', '●', '■', '-', '\u{f0b7}'];
const LONGEST_HEADING: usize = 60;
/// Words that a heading leaves in lower case.
const SMALL_WORDS: [&str; 12] = ["a", "an", "and", "for", "from", "in", "of", "on", "or", "the", "to", "with"];

/// A line that is not blank, with plain quotes, dashes and single spaces.
#[derive(Debug, Clone)]
pub(super) struct Line {
    pub number: u32,
    pub text: String,
    /// A blank line comes before it.
    pub after_gap: bool,
    /// What a page prints around its text, and so may fall in the middle of an entry.
    pub is_furniture: bool,
    /// None, unless bars or tabs divide it.
    pub cells: Vec<String>,
    /// The table that it is a row of.
    pub table: Option<Table>,
}

pub(super) fn split(text: &str) -> Vec<Line> {
    let (mut lines, mut after_gap) = (Vec::<Line>::new(), true);
    for printed in in_reading_order(&text.replace("\r\n", "\n")) {
        let text = plain(printed.text);
        let is_furniture = printed.is_furniture || is_furniture(&text);
        if let Some(last) = lines.last_mut().filter(|last| last.text.ends_with(SOFT_HYPHEN) && !after_gap) {
            // The hyphen that was drawn for a soft one may come as a line of its own.
            if text == "-" {
                continue;
            }
            if text.starts_with(char::is_lowercase) && !is_furniture {
                join(&mut last.text, &text);
                continue;
            }
        }
        // Some pages run a Move's name into its figures.
        let parts = match text.find(") AB:") {
            Some(at) => [&text[..=at], &text[at + 2..]],
            None => [&text, ""],
        };
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            let line = Line::new(printed.number, part);
            let cells = cells_of(printed.text);
            lines.push(Line { after_gap: std::mem::take(&mut after_gap), is_furniture, cells, ..line });
        }
        after_gap = text.is_empty();
    }
    lines
}

/// A web page's table is copied with tabs between its cells, and a typed one has bars.
fn cells_of(raw: &str) -> Vec<String> {
    let cells = match raw.trim().trim_matches('|') {
        row if row.contains('|') => row.split('|'),
        _ if raw.contains('\t') => raw.split('\t'),
        _ => return Vec::new(),
    };
    cells.map(plain).collect()
}

fn is_furniture(text: &str) -> bool {
    let known = ["main menu", "novus", "#? novus # st|nd edition #?", "page # of? #?", "#? firehawk games #?"];
    let lower = text.to_lowercase();
    let may_be_known = ["menu", "novus", "page", "firehawk"].iter().any(|word| lower.contains(word));
    ["©", "copyright ", "http://", "https://", "www."].iter().any(|start| lower.starts_with(start))
        || (may_be_known && !text.ends_with('.') && Words::of(&lower).is_any(&known))
}

impl Line {
    pub fn new(number: u32, text: impl Into<String>) -> Self {
        Self { number, text: text.into(), after_gap: false, is_furniture: false, cells: Vec::new(), table: None }
    }

    /// The head of a table comes back on each of its pages too, but has to be read.
    pub fn could_be_running_head(words: &str) -> bool {
        let line = Self::new(0, words.replace('|', " "));
        line.could_be_name() && !line.runs_on() && !words.ends_with(SOFT_HYPHEN) && Table::headed(words).is_none()
    }

    /// Whether it begins with one of `labels` and a colon.
    pub fn opens(&self, labels: &[&str]) -> bool {
        self.text.split_once(':').is_some_and(|(head, _)| labels.iter().any(|it| it.eq_ignore_ascii_case(head.trim())))
    }

    /// As a page's is: "47" or "- 47 -". One with a sign is a figure.
    pub fn is_number(&self) -> bool {
        let between_dashes = self.text.strip_prefix('-').and_then(|rest| rest.strip_suffix('-'));
        let digits = between_dashes.unwrap_or(&self.text).trim();
        !digits.starts_with('+') && digits.parse::<u16>().is_ok()
    }

    /// Whether it has a word, in any letter case. A quick test to make before its words are split.
    pub fn has(&self, word: &str) -> bool {
        self.text.to_ascii_lowercase().contains(word)
    }

    /// Whether it is short enough for a name, and is neither a sentence nor a labelled figure.
    pub fn could_be_name(&self) -> bool {
        self.text.chars().count() <= LONGEST_HEADING
            && self.text.contains(char::is_alphabetic)
            && !self.text.ends_with(['.', ',', ';'])
            && !self.text.contains([':', '|'])
    }

    pub fn is_heading(&self) -> bool {
        let mut words = self.text.split(' ');
        let capital = |word: &str| !word.starts_with(char::is_lowercase);
        self.could_be_name()
            && self.text.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
            && words.next_back().is_some_and(capital)
            && words.all(|word| capital(word) || SMALL_WORDS.contains(&word))
    }

    /// Whether it carries on a sentence from the line before.
    pub fn runs_on(&self) -> bool {
        !self.after_gap && self.text.starts_with(|c: char| c.is_lowercase() || c == '(')
    }

    pub fn skipped(&self, why: &str) -> Skipped {
        Skipped { line: self.number, reason: format!("{} {why}", quoted(&self.text)) }
    }

    pub fn stray(&self) -> Skipped {
        self.skipped("is not part of any entry")
    }
}

/// The start of a text, for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", text[..end].trim_end()),
        None => format!("`{text}`"),
    }
}

pub(super) fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches([')', '"']).ends_with(['.', '!', '?']) && !text.ends_with(" vs.")
}

/// Undoes a hard wrap. A plain hyphen stays, since the word may really have one.
pub(super) fn join(text: &mut String, next: &str) {
    let is_soft = text.ends_with(SOFT_HYPHEN) && text.pop().is_some();
    let splits_word = is_soft || text.strip_suffix('-').is_some_and(|it| it.ends_with(|c: char| c != ' '));
    if !text.is_empty() && !splits_word {
        text.push(' ');
    }
    text.push_str(next);
}

pub(super) fn sentences(text: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (space, _) in text.match_indices(' ') {
        let last_word = text[start..space].rsplit([' ', '(']).next().unwrap_or_default();
        let is_short_form = ["vs.", "i.e.", "e.g.", "p.", "pp."].iter().any(|it| it.eq_ignore_ascii_case(last_word));
        let carries_on = !last_word.ends_with('.') && text[space + 1..].starts_with(char::is_lowercase);
        if ends_sentence(last_word) && !is_short_form && !carries_on {
            found.push(&text[start..space]);
            start = space + 1;
        }
    }
    found.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
    found
}
