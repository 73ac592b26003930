//! Reading a command word by word, where a name may be several words. What is in quotes is one word, and no keyword.

use std::{collections::VecDeque, str::FromStr};

use crate::{
    play::{bounds::Bounds, verb::Verb},
    text::{DASHES, Id},
};

/// No name that anyone types without quotes has more words than this.
const LONGEST_NAME: usize = 8;
const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Debug, Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    is_quoted: bool,
}

impl Word<'_> {
    fn is(self, any: &[&str]) -> bool {
        !self.is_quoted && any.contains(&&*Id::new(self.text))
    }

    /// "-3", "10,5" and "a=b" are never part of a name.
    fn is_figure(self) -> bool {
        self.text.contains([',', '=']) || (self.text.starts_with(is_sign) && self.text.chars().count() > 1)
    }

    /// As a number or a formula takes it: "– 2" is "-2".
    fn figure(self) -> String {
        self.text.replace(DASHES, "-").split_whitespace().collect()
    }
}

fn is_sign(letter: char) -> bool {
    matches!(letter, '+' | '-') || DASHES.contains(&letter)
}

/// The first word of some text that starts with no space, and the rest.
fn first_word(text: &str) -> (Word<'_>, &str) {
    if let Some((quoted, rest)) = text.strip_prefix(QUOTES).and_then(|inside| inside.split_once(QUOTES)) {
        return (Word { text: quoted.trim(), is_quoted: true }, rest);
    }
    // A sign that stands apart belongs to the number after it.
    let after_sign = text.strip_prefix(is_sign).map(str::trim_start);
    let number = after_sign.filter(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
    let start = text.len() - number.unwrap_or(text).len();
    let end = text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length);
    let bare = text[..end].trim_matches(|letter| letter == ',' || QUOTES.contains(&letter));
    (Word { text: bare, is_quoted: false }, &text[end..])
}

#[derive(Debug, Clone, Default)]
pub(super) struct Words<'a> {
    rest: VecDeque<Word<'a>>,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut words = Self::default();
        let mut unread = line.trim_start();
        while !unread.is_empty() {
            let (word, rest) = first_word(unread);
            if !word.text.is_empty() {
                words.rest.push_back(word);
            }
            unread = rest.trim_start();
        }
        words
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn len(&self) -> usize {
        self.rest.len()
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.rest.front().map(|word| word.text)
    }

    /// The next word, unless it is in quotes.
    pub fn peek_bare(&self) -> Option<&'a str> {
        self.rest.front().filter(|word| !word.is_quoted).map(|word| word.text)
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.rest.pop_front().map(|word| word.text)
    }

    /// Takes the next word if it is a command's.
    pub fn verb(&mut self) -> Option<Verb> {
        let verb = Verb::of_word(self.peek_bare()?)?;
        self.word();
        Some(verb)
    }

    /// Takes the next word if it is one of these.
    pub fn keyword(&mut self, any: &[&str]) -> bool {
        self.rest.pop_front_if(|word| word.is(any)).is_some()
    }

    /// Takes one of these words from wherever it is.
    pub fn flag(&mut self, any: &[&str]) -> bool {
        let index = self.rest.iter().position(|word| word.is(any));
        index.and_then(|index| self.rest.remove(index)).is_some()
    }

    /// Splits off what follows the last use of a keyword.
    pub fn after(&mut self, keyword: &str) -> Option<Self> {
        let index = self.rest.iter().rposition(|word| word.is(&[keyword]))?;
        let rest = self.rest.split_off(index + 1);
        self.rest.pop_back();
        Some(Self { rest })
    }

    /// Takes a name that is being given: its first word, whatever that is, and the rest until `ends_here` says so.
    pub fn new_name(&mut self, ends_here: impl Fn(&mut Self) -> bool) -> Option<String> {
        let mut name = self.word()?.to_owned();
        while !self.is_empty() && !ends_here(&mut self.clone()) {
            name.push(' ');
            name.extend(self.word());
        }
        Some(name)
    }

    /// Takes the longest run of words that means something to `find`.
    pub fn phrase<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let words: &[Word<'_>] = self.rest.make_contiguous();
        let is_number = |word: Word<'_>| word.text.parse::<u32>().is_ok();
        let run_together = |pair: &&[Word<'_>]| {
            let (first, second) = (pair[0], pair[1]);
            let stand_apart = first.is_quoted || second.is_quoted || second.is_figure();
            !(stand_apart || (is_number(first) && is_number(second)))
        };
        let longest = words.len().min(1) + words.windows(2).take(LONGEST_NAME - 1).take_while(run_together).count();
        let (taken, found) = (1..=longest).rev().find_map(|taken| Some((taken, find(&join(&words[..taken]))?)))?;
        self.rest.drain(..taken);
        Some(found)
    }

    /// As [`Self::phrase`], with the reason why the next word alone will not do.
    pub fn named<T>(&mut self, what: &str, find: impl Fn(&str) -> Result<T, String>) -> Result<T, String> {
        let first = self.peek().ok_or_else(|| format!("name {what}"))?;
        self.phrase(|phrase| find(phrase).ok()).map_or_else(|| find(first), Ok)
    }

    /// Takes the next word if it reads as a `T`, and is not in quotes.
    pub fn parsed<T: FromStr>(&mut self) -> Option<T> {
        let value = self.peek_bare()?.parse().ok()?;
        self.word();
        Some(value)
    }

    /// Takes the last word if it reads as a `T`, and is not in quotes.
    pub fn last_parsed<T: FromStr>(&mut self) -> Option<T> {
        let value = self.rest.back().filter(|word| !word.is_quoted)?.text.parse().ok()?;
        self.rest.pop_back();
        Some(value)
    }

    pub fn is_at_number(&self) -> bool {
        self.rest.front().is_some_and(|word| !word.is_quoted && word.figure().parse::<i64>().is_ok())
    }

    pub fn is_at_digit_or_sign(&self) -> bool {
        self.peek().is_some_and(|word| word.starts_with(|letter: char| letter.is_ascii_digit() || is_sign(letter)))
    }

    pub fn ends_with_signed(&self) -> bool {
        self.rest.back().is_some_and(|word| word.text.starts_with(is_sign))
    }

    pub fn number(&mut self, bounds: &Bounds) -> Result<i32, String> {
        bounds.read(&self.rest.pop_front().map(Word::figure).unwrap_or_default())
    }

    /// A number that may be left out at the end of a line.
    pub fn number_or(&mut self, usual: i32, bounds: &Bounds) -> Result<i32, String> {
        if self.is_empty() { Ok(usual) } else { self.number(bounds) }
    }

    /// Takes the last word, so that the number in "Zombie 2 7" is not mistaken.
    pub fn last_number(&mut self, bounds: &Bounds) -> Result<i32, String> {
        bounds.read(&self.last_figure())
    }

    pub fn last_figure(&mut self) -> String {
        self.rest.pop_back().map(Word::figure).unwrap_or_default()
    }

    /// Takes all that is left.
    pub fn text(&mut self) -> String {
        join(std::mem::take(&mut self.rest).make_contiguous())
    }

    pub fn end(&self) -> Result<(), String> {
        self.peek().map_or(Ok(()), |word| Err(format!("`{word}` is not understood here; see `help`")))
    }
}

fn join(words: &[Word<'_>]) -> String {
    words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
}

/// A line without its first word, and with its punctuation.
pub(super) fn after_verb(line: &str) -> &str {
    line.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim())
}

/// A line without its first few words, as [`Words`] counts them.
pub(super) fn after_words(line: &str, mut skipped: usize) -> &str {
    let mut unread = line.trim_start();
    while skipped > 0 && !unread.is_empty() {
        let (word, rest) = first_word(unread);
        skipped -= usize::from(!word.text.is_empty());
        unread = rest.trim_start();
    }
    unread
}

/// Splits a line at each `mark` that is not in quotes. There is always at least one part.
pub(super) fn split_unquoted(line: &str, mark: char) -> Vec<&str> {
    // A quote with no partner is a slip, or stands for inches.
    let are_paired = line.matches(QUOTES).count().is_multiple_of(2);
    let mut is_quoted = false;
    let is_split = |letter: char| {
        is_quoted ^= are_paired && QUOTES.contains(&letter);
        letter == mark && !is_quoted
    };
    line.split(is_split).collect()
}
