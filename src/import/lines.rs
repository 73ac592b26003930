//! A paste as plain lines, and what a line looks like.

use super::{Skipped, words::Words};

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
}

pub(super) fn split(text: &str) -> Vec<Line> {
    let (mut lines, mut after_gap) = (Vec::new(), true);
    for (raw, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let text = plain(raw);
        // Some pages run a Move's name into its figures.
        let parts = match text.find(") AB:") {
            Some(at) => [&text[..=at], &text[at + 2..]],
            None => [&text, ""],
        };
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            lines.push(Line {
                number,
                text: part.to_owned(),
                after_gap: std::mem::take(&mut after_gap),
                is_furniture: is_furniture(part),
            });
        }
        after_gap = text.is_empty();
    }
    lines
}

fn plain(raw: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    for c in raw.chars() {
        match c {
            '‘' | '’' | 'ʼ' | '′' | '´' => text.push('\''),
            '“' | '”' | '„' | '″' => text.push('"'),
            '‐' | '‑' | '‒' | '–' | '—' | '−' => text.push('-'),
            'ﬀ' => text.push_str("ff"),
            'ﬁ' => text.push_str("fi"),
            'ﬂ' => text.push_str("fl"),
            'ﬃ' => text.push_str("ffi"),
            'ﬄ' => text.push_str("ffl"),
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            c if c.is_control() => text.push(' '),
            c => text.push(c),
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_furniture(text: &str) -> bool {
    let known = ["main menu", "novus", "#? novus # st|nd edition #?", "page # of? #?", "#? firehawk games #?"];
    let lower = text.to_lowercase();
    let may_be_known = ["menu", "novus", "page", "firehawk"].iter().any(|word| lower.contains(word));
    ["©", "copyright ", "http://", "https://", "www."].iter().any(|start| lower.starts_with(start))
        || (may_be_known && !text.ends_with('.') && Words::of(&lower).is_any(&known))
}

impl Line {
    /// Whether it begins with one of `labels` and a colon.
    pub fn opens(&self, labels: &[&str]) -> bool {
        self.text.split_once(':').is_some_and(|(head, _)| labels.iter().any(|it| it.eq_ignore_ascii_case(head.trim())))
    }

    pub fn is_number(&self) -> bool {
        self.text.trim_matches(['-', ' ']).parse::<u16>().is_ok()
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
        self.skipped("is not part of a spell, Move, Style or creature")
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

/// Undoes a hard wrap. A hyphen stays, since the word may really have one.
pub(super) fn join(text: &mut String, next: &str) {
    let splits_word = text.strip_suffix('-').is_some_and(|it| it.ends_with(|c: char| c != ' '));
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
