//! Finding the game's terms in a sentence, so that a page can lead to their meanings.

use std::{collections::HashMap, ops::Range};

use super::{Catalog, Kind, Rules, Stat, catalog::Entry, describe::guide::GUIDES};
use crate::text::Id;

/// Something that the rules can explain.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Entry(Kind, Id),
    Term(Id),
    Guide(Id),
    /// A section of figures and switches.
    Section(Id),
}

impl Subject {
    /// What sort of thing it is, as the look-up gives it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Entry(kind, _) => kind.id(),
            Self::Term(_) => "term",
            Self::Guide(_) => "guide",
            Self::Section(_) => "rule",
        }
    }

    pub fn id(&self) -> &Id {
        match self {
            Self::Entry(_, id) | Self::Term(id) | Self::Guide(id) | Self::Section(id) => id,
        }
    }

    /// The subject that is written as its [`Self::kind`] and its id, with a dot between.
    pub fn at(address: &str) -> Option<Self> {
        let (kind, id) = address.split_once('.')?;
        let id = Id::new(id);
        match kind {
            "term" => Some(Self::Term(id)),
            "guide" => Some(Self::Guide(id)),
            "rule" => Some(Self::Section(id)),
            _ => Kind::with_id(kind).map(|kind| Self::Entry(kind, id)),
        }
    }
}

#[derive(Debug)]
struct Phrase {
    words: String,
    subject: Subject,
    /// It is a name of one word, such as Set or Hold, which at the start of a sentence is more likely a plain word.
    is_doubtful: bool,
}

/// Every phrase that has a meaning, by its first word and then the longest first.
#[derive(Debug, Default)]
pub(crate) struct Glossary(HashMap<String, Vec<Phrase>>);

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default()
}

fn is_sentence_start(before: &str) -> bool {
    before.trim_end().chars().next_back().is_none_or(|last| matches!(last, '.' | '?' | '!'))
}

impl Glossary {
    fn add(&mut self, words: &str, subject: Subject, is_doubtful: bool) {
        let phrases = self.0.entry(first_word(words).to_owned()).or_default();
        let place = phrases.partition_point(|other| other.words.len() >= words.len());
        phrases.insert(place, Phrase { words: words.to_owned(), subject, is_doubtful });
    }

    fn add_names<T: Entry>(&mut self, kind: Kind, catalog: &Catalog<T>) {
        for (id, entry) in &catalog.entries {
            self.add(entry.name(), Subject::Entry(kind, id.clone()), !entry.name().contains(' '));
        }
    }

    /// Where each subject is first named in some text, in order.
    pub fn find<'a>(&'a self, text: &str) -> Vec<(Range<usize>, &'a Subject)> {
        let mut found: Vec<(Range<usize>, &Subject)> = Vec::new();
        let (mut read_to, mut is_in_word) = (0, false);
        for (start, letter) in text.char_indices() {
            let starts_word = !std::mem::replace(&mut is_in_word, letter.is_alphanumeric()) && is_in_word;
            if !starts_word || start < read_to {
                continue;
            }
            let Some(phrase) = self.phrase_at(text, start) else { continue };
            read_to = start + phrase.words.len();
            if found.iter().all(|(_, subject)| **subject != phrase.subject) {
                found.push((start..read_to, &phrase.subject));
            }
        }
        found
    }

    fn phrase_at(&self, text: &str, start: usize) -> Option<&Phrase> {
        let (before, rest) = text.split_at(start);
        let opens_sentence = is_sentence_start(before);
        // A Large Club is not a Club.
        let word_before = before.strip_suffix(' ').and_then(|before| before.rsplit(' ').next()).unwrap_or_default();
        let ends_a_name = word_before.starts_with(char::is_uppercase)
            && word_before.chars().all(char::is_alphabetic)
            && before.trim_end().strip_suffix(word_before).is_some_and(|earlier| !is_sentence_start(earlier));
        self.0.get(first_word(rest))?.iter().find(|phrase| {
            let after = rest.strip_prefix(&phrase.words);
            let is_whole = after.is_some_and(|after| !after.starts_with(char::is_alphanumeric));
            // A name that stands alone or before a bracket is no sentence.
            let is_a_label = after
                .is_some_and(|after| after.is_empty() || after.starts_with(['*', ',', ':']) || after.starts_with(" ("));
            let is_plain_word = ends_a_name || (opens_sentence && !is_a_label);
            is_whole && !(phrase.is_doubtful && is_plain_word)
        })
    }
}

impl Rules {
    /// Creatures are left out, since their figures are the GM's to reveal.
    pub(crate) fn glossary(&self) -> &Glossary {
        self.0.glossary.get_or_init(|| {
            let (book, mut glossary) = (self.book(), Glossary::default());
            for (id, term) in GUIDES.values().flat_map(|guide| &guide.terms) {
                for words in term.aliases.iter().chain([&term.name]) {
                    glossary.add(words, Subject::Term(id.clone()), false);
                }
            }
            for stat in Stat::ALL {
                glossary.add(stat.short(), Subject::Entry(Kind::Stat, Id::new(stat.id())), false);
            }
            for condition in book.conditions.iter() {
                // "Held" and "behind" are too often plain words.
                if !["held", "behind"].contains(&&*condition.id) {
                    glossary.add(
                        &condition.name.to_lowercase(),
                        Subject::Entry(Kind::Condition, condition.id.clone()),
                        false,
                    );
                }
            }
            glossary.add_names(Kind::Move, &book.moves);
            glossary.add_names(Kind::Talent, &book.talents);
            glossary.add_names(Kind::Spell, &book.spells);
            glossary.add_names(Kind::Skill, &book.skills);
            glossary.add_names(Kind::Style, &book.styles);
            glossary.add_names(Kind::Boon, &book.boons);
            glossary.add_names(Kind::Snag, &book.snags);
            glossary.add_names(Kind::Condition, &book.conditions);
            glossary.add_names(Kind::Weapon, &book.weapons);
            glossary.add_names(Kind::Armor, &book.armor);
            glossary.add_names(Kind::Gear, &book.gear);
            glossary.add_names(Kind::Remedy, &book.remedies);
            glossary.add_names(Kind::School, &book.schools);
            glossary.add_names(Kind::Caster, &book.casters);
            glossary.add_names(Kind::Class, &book.classes);
            glossary.add_names(Kind::Race, &book.races);
            glossary.add_names(Kind::Background, &book.backgrounds);
            glossary.add_names(Kind::Language, &book.languages);
            glossary
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<String> {
        let rules = Rules::built_in().unwrap();
        let found = rules.glossary().find(text);
        found.into_iter().map(|(at, subject)| format!("{}={}", &text[at], subject.id())).collect()
    }

    #[test]
    fn the_longest_phrase_is_found_once_and_only_as_whole_words() {
        assert_eq!(
            found("Zoë's Shield Bash earns 2 Boon Points. A Boon leaves the DEFENDER stunned."),
            ["Shield Bash=shield-bash", "Boon Points=boon", "stunned=stunned"]
        );
    }

    #[test]
    fn a_plain_word_that_opens_a_sentence_is_no_move() {
        assert_eq!(found("Set these first."), [""; 0]);
        assert_eq!(found("Ana hits with Set."), ["Set=set"]);
        assert_eq!(found("Ogre hits with Large Club."), [""; 0]);
        assert_eq!(found("Cut (Broadsword)"), ["Cut=cut", "Broadsword=broadsword"]);
    }
}
