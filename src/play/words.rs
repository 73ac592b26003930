//! Reading a command word by word, where a name may be several words.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use super::{Control, Voice};
use crate::{
    fight::{Scene, Who},
    text::Id,
};

/// No name that anyone types has more words than this.
const LONGEST_NAME: usize = 8;
/// The largest figure that a command takes.
pub(super) const LARGEST: i32 = 10_000;

#[derive(Debug, Clone)]
pub(super) struct Words<'a> {
    rest: std::collections::VecDeque<&'a str>,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        let words = line.split_whitespace().map(|word| word.trim_matches([',', '"', '“', '”']));
        Self { rest: words.filter(|word| !word.is_empty()).collect() }
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.rest.front().copied()
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.rest.pop_front()
    }

    /// Takes the next word if it is one of these.
    pub fn keyword(&mut self, any: &[&str]) -> bool {
        self.rest.pop_front_if(|word| any.contains(&&*Id::new(word))).is_some()
    }

    /// Takes one of these words from wherever it is.
    pub fn flag(&mut self, any: &[&str]) -> bool {
        let index = self.rest.iter().position(|word| any.contains(&&*Id::new(word)));
        index.and_then(|index| self.rest.remove(index)).is_some()
    }

    /// Splits off what follows a word.
    pub fn after(&mut self, keyword: &str) -> Option<Self> {
        let index = self.rest.iter().rposition(|word| word.eq_ignore_ascii_case(keyword))?;
        let rest = self.rest.split_off(index + 1);
        self.rest.pop_back();
        Some(Self { rest })
    }

    /// Splits off the last clause that starts with one of these words.
    pub fn last_clause<'k>(&mut self, any: &[&'k str]) -> Option<(&'k str, Self)> {
        let keyword = self.rest.iter().rev().find_map(|word| any.iter().find(|it| word.eq_ignore_ascii_case(it)))?;
        Some((keyword, self.after(keyword)?))
    }

    /// Takes the longest run of words that means something to `find`.
    pub fn phrase<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        let words = self.rest.make_contiguous();
        // "-3", "10,5" and "a=b" are never part of a name, and nor is a second number.
        let joins = |pair: &&[&str]| {
            let is_figure = pair[1].contains([',', '=']) || (pair[1].starts_with(['-', '+', '−']) && pair[1].len() > 1);
            !(is_figure || (is_number(pair[0]) && is_number(pair[1])))
        };
        let longest = words.windows(2).take(LONGEST_NAME - 1).take_while(joins).count() + words.len().min(1);
        let (taken, found) = (1..=longest).rev().find_map(|taken| Some((taken, find(&words[..taken].join(" "))?)))?;
        self.rest.drain(..taken);
        Some(found)
    }

    /// As [`Self::phrase`], with the reason why the next word alone will not do.
    pub fn named<T>(&mut self, what: &str, find: impl Fn(&str) -> Result<T, String>) -> Result<T, String> {
        let first = self.peek().ok_or_else(|| format!("name {what}"))?;
        self.phrase(|phrase| find(phrase).ok()).map_or_else(|| find(first), Ok)
    }

    pub fn parsed<T: FromStr>(&mut self) -> Option<T> {
        let value = self.peek()?.parse().ok()?;
        self.word().and(Some(value))
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
        number(self.word(), what, range)
    }

    /// Takes the last word, so that the number in "Zombie 2 7" is not mistaken.
    pub fn last_number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
        number(self.rest.pop_back(), what, range)
    }

    pub fn last(&mut self) -> Option<&'a str> {
        self.rest.pop_back()
    }

    pub fn text(&mut self) -> String {
        Vec::from(std::mem::take(&mut self.rest)).join(" ")
    }

    pub fn end(&self) -> Result<(), String> {
        self.peek().map_or(Ok(()), |word| Err(format!("`{word}` is not understood here; see `help`")))
    }
}

/// A line without its first word, and with its punctuation.
pub(super) fn after_verb(line: &str) -> &str {
    line.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim())
}

fn number(word: Option<&str>, what: impl Display, range: RangeInclusive<i32>) -> Result<i32, String> {
    let read = |word: &str| word.replace('−', "-").trim_end_matches(['\'', '’']).parse().ok();
    word.and_then(read).filter(|number| range.contains(number)).ok_or_else(|| {
        let typed = word.map_or(String::new(), |word| format!(", not `{word}`"));
        format!("give {what} as a number from {} to {}{typed}", range.start(), range.end())
    })
}

/// A fight as one speaker may know it.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub scene: Scene<'a>,
    pub controls: &'a [Control],
    pub voice: &'a Voice,
}

impl Sight<'_> {
    pub fn visible(self) -> impl Iterator<Item = Who> + Clone {
        self.scene.state.everyone().filter(move |&who| self.voice.sees(self.controls, who))
    }

    /// One who is still here is meant before one who is dead or gone.
    pub fn find(self, typed: &str) -> Result<Who, String> {
        let (roster, state) = (self.scene.roster, self.scene.state);
        let anyone = roster.find(typed, self.visible());
        anyone.clone().or_else(|_| roster.find(typed, self.visible().filter(|&who| state[who].is_present()))).or(anyone)
    }

    pub fn fighter(self, words: &mut Words<'_>) -> Result<Who, String> {
        words.named("a fighter", |typed| self.find(typed))
    }

    /// Everyone, a side, every creature of a kind, or one fighter.
    fn group(self, typed: &str) -> Result<Vec<Who>, String> {
        let (roster, id) = (self.scene.roster, Id::new(typed));
        let present = self.visible().filter(|&who| self.scene.state[who].is_present());
        let is_named = self.visible().any(|who| Id::new(roster.name(who)) == id);
        let fits = |&who: &Who| {
            let plural =
                Id::new(&format!("{}s", roster.name(who).trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit())));
            ["all", "everyone", &Id::new(&roster.sides[roster.side_of(who)]), &plural].contains(&&*id)
        };
        match present.filter(fits).collect::<Vec<_>>() {
            group if group.is_empty() || is_named => self.find(typed).map(|who| vec![who]),
            group => Ok(group),
        }
    }

    /// One or more fighters and groups, up to the first word that is neither.
    pub fn fighters(self, words: &mut Words<'_>) -> Result<Vec<Who>, String> {
        let mut named = words.named("a fighter, a side or `all`", |typed| self.group(typed))?;
        while words.keyword(&["and"]) {
            named.extend(words.named("another fighter", |typed| self.group(typed))?);
        }
        Ok(named.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect())
    }

    /// A fighter's name as one word of a command.
    pub fn word_for(self, who: Who) -> String {
        Id::new(self.scene.roster.name(who)).replace([':', '+'], "-")
    }
}
