//! Text as words and numbers, matched against short patterns.

use crate::rules::Amount;

/// The most that a pack lets any figure be.
const LARGEST: u16 = 10_000;

/// Lower-case words, numbers, `+` and `-`. Other punctuation is dropped, so "character's" is `characters`.
pub(super) struct Words {
    words: Vec<String>,
    at: usize,
}

/// A table's cell that is a number and nothing else.
pub(super) fn cell(word: &str) -> Option<u16> {
    word.parse().ok().filter(|&number| number <= LARGEST)
}

impl Words {
    pub fn of(text: &str) -> Self {
        let (mut words, mut previous) = (Vec::<String>::new(), ' ');
        let mut letters = text.chars().flat_map(char::to_lowercase).filter(|&c| c != '\'').peekable();
        while let Some(c) = letters.next() {
            let next = letters.peek().copied().unwrap_or(' ');
            if c == '-' && previous.is_alphabetic() && next.is_alphabetic() {
                continue;
            }
            // 1.5 and 1,000 stay whole, so that they are not taken for two numbers.
            let in_number = matches!(c, '.' | ',') && previous.is_numeric() && next.is_numeric();
            let same_word =
                (c.is_alphabetic() && previous.is_alphabetic()) || (c.is_numeric() && previous.is_numeric());
            match words.last_mut() {
                Some(word) if in_number => word.extend((c == '.').then_some(c)),
                Some(word) if same_word => word.push(c),
                _ if c.is_alphanumeric() || matches!(c, '+' | '-' | '%') => words.push(c.into()),
                _ => {}
            }
            previous = if in_number { previous } else { c };
        }
        Self { words, at: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.at == self.words.len()
    }

    /// Runs `read`, and steps back if it finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        self.at = if found.is_some() { self.at } else { start };
        found
    }

    /// What `read` finds, if that takes every word.
    pub fn whole<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|words| read(words).filter(|_| words.is_done()))
    }

    /// Steps over a pattern of words, in which `a|b` is either, `a?` is optional and `#` is a number.
    pub fn take(&mut self, pattern: &str) -> Option<Vec<u16>> {
        self.attempt(|words| {
            let mut numbers = Vec::new();
            for step in pattern.split(' ') {
                let wanted = step.trim_end_matches('?');
                let found = match wanted {
                    "#" => words.parsed().map(|number| numbers.push(number)),
                    _ => words.attempt(|it| it.next().filter(|word| wanted.split('|').any(|it| it == *word)).map(drop)),
                };
                found.or((wanted != step).then_some(()))?;
            }
            numbers.iter().all(|&number| number <= LARGEST).then_some(numbers)
        })
    }

    pub fn skip(&mut self, pattern: &str) -> bool {
        self.take(pattern).is_some()
    }

    pub fn skip_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.skip(pattern))
    }

    pub fn is_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.whole(|words| words.take(pattern)).is_some())
    }

    /// The first number in a pattern.
    pub fn number(&mut self, pattern: &str) -> Option<u16> {
        self.take(pattern)?.first().copied()
    }

    pub fn signed(&mut self) -> Option<i32> {
        self.number("- #").map(|number| -i32::from(number)).or_else(|| self.number("+? #").map(i32::from))
    }

    /// `4`, `1d10`, or a span that dice can make, such as `1-10` or `2-20`.
    pub fn amount(&mut self) -> Option<Amount> {
        self.attempt(|words| {
            let first = words.number("#")?;
            let text = match (words.number("d #"), words.number("-|to #")) {
                (None, None) => first.to_string(),
                (Some(sides), None) => format!("{first}d{sides}"),
                (None, Some(most)) if first > 0 && most % first == 0 => format!("{first}d{}", most / first),
                _ => return None,
            };
            text.parse().ok()
        })
    }

    /// The next word, if it is a keyword or number of the wanted type.
    pub fn parsed<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.attempt(|words| words.next()?.parse().ok())
    }

    /// Steps to the first place where `read` finds something, and over that.
    pub fn seek<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|words| {
            loop {
                if let Some(found) = words.attempt(&mut read) {
                    return Some(found);
                }
                words.next()?;
            }
        })
    }

    pub fn finish(&mut self) {
        self.at = self.words.len();
    }

    fn next(&mut self) -> Option<&str> {
        let word = self.words.get(self.at)?;
        self.at += 1;
        Some(word)
    }
}

/// The cells of a table's row, whether spaces or bars divide them.
pub(super) fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.split([' ', '|']).filter(|cell| !cell.is_empty())
}
