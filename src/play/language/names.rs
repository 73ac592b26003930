//! Finding fighters by what a person types, and the one word that is sure to find each.

use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{declare::ACTION_WORDS, words::Words};
use crate::{
    fight::{Care, Location, Presence, Scene, Who},
    play::{Fight, Viewer, verb::Verb},
    rules::Quality,
    text::{Id, did_you_mean, list},
};

/// The words that mean something where a name could stand, besides the verbs and the sets of keywords.
const GRAMMAR: &[&str] = &[
    "against",
    "all",
    "alter",
    "and",
    "at",
    "away",
    "back",
    "behind",
    "best",
    "continue",
    "everyone",
    "except",
    "fast",
    "for",
    "from",
    "n",
    "no",
    "none",
    "off-hand",
    "on",
    "range",
    "self",
    "sneak",
    "the",
    "thrown",
    "to",
    "toward",
    "towards",
    "using",
    "vs",
    "waylay",
    "when-near",
    "with",
];

/// Whom a word for a group takes in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Among {
    Present,
    PresentOrDead,
}

/// One fighter's name, in the forms that it is compared in.
struct Known {
    who: Who,
    /// As one word of a command: `zombie-2`.
    word: Id,
    spelling: Spelling,
}

/// A name with its accents and punctuation gone, and any number at its end set apart.
#[derive(PartialEq)]
struct Spelling {
    /// With a hyphen between each two.
    words: String,
    letters: String,
    number: String,
}

impl Spelling {
    fn of(word: &Id) -> Self {
        let plain: String = word.nfd().filter(|&letter| !is_combining_mark(letter)).collect();
        let words = plain.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
        Self { words: words.into(), letters: words.replace('-', ""), number: plain[words.len()..].replace('-', "") }
    }

    /// The letters from each word after the first to the end.
    fn tails(&self) -> impl Iterator<Item = String> {
        self.words.match_indices('-').map(|(at, _)| self.words[at..].replace('-', ""))
    }
}

/// How well what was typed fits a name, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    /// But for accents and spaces: `zoe` for Zoë.
    Spelled,
    /// `z2` for Zombie 2.
    Start,
    /// `odo` for Brother Odo.
    LaterWord,
}

fn word_of(name: &str) -> Id {
    // Two keyboards may make one accented letter in different ways.
    Id::new(&name.nfc().collect::<String>().replace([':', '+'], " "))
}

fn is_keyword(word: &str) -> bool {
    GRAMMAR.contains(&word)
        || ACTION_WORDS.contains(&word)
        || word.parse::<i64>().is_ok()
        || Verb::words().any(|verb| verb == word)
        || Location::with_id(word).is_some()
        || Quality::with_id(word).is_some()
        || Care::with_id(word).is_some()
}

/// The fighters whom one viewer can name.
pub(in crate::play) struct Names<'a> {
    scene: Scene<'a>,
    known: Vec<Known>,
    /// Everyone with each word, in the order of their seats.
    namesakes: HashMap<Id, Vec<Who>>,
}

impl Fight {
    pub(in crate::play) fn names(&self, viewer: &Viewer) -> Names<'_> {
        let mut names = Names { scene: self.settled_scene(), known: Vec::new(), namesakes: HashMap::new() };
        for who in self.seen_by(viewer) {
            let word = word_of(self.roster.name(who));
            names.namesakes.entry(word.clone()).or_default().push(who);
            names.known.push(Known { who, spelling: Spelling::of(&word), word });
        }
        names
    }
}

impl Names<'_> {
    pub(super) fn visible(&self) -> impl Iterator<Item = Who> + Clone {
        self.known.iter().map(|known| known.who)
    }

    /// The one word that means this fighter and nothing else: his name, or `NAME/1` if that could be mistaken.
    pub fn handle(&self, who: Who) -> String {
        let word = word_of(self.scene.roster.name(who));
        let namesakes = self.namesakes.get(&word).map_or(&[][..], Vec::as_slice);
        let has_left = |who: Who| self.scene.state[who].presence == Presence::Left;
        let is_only_one = namesakes.iter().all(|&other| other == who || (has_left(other) && !has_left(who)));
        let is_clear =
            !word.is_empty() && !is_keyword(&word) && !self.runs_on(&word) && !self.is_also_group(&word, who);
        if is_only_one && is_clear {
            return word.to_string();
        }
        let nth = namesakes.iter().position(|&other| other == who).unwrap_or(0) + 1;
        format!("{word}/{nth}")
    }

    /// Whether this word and a keyword after it would be read as the start of someone else's name.
    fn runs_on(&self, word: &str) -> bool {
        let goes_on_with_keyword = |other: &Id| {
            let rest = other.strip_prefix(word)?.strip_prefix('-')?;
            Some(GRAMMAR.contains(&rest.split('-').next()?))
        };
        self.namesakes.keys().any(|other| goes_on_with_keyword(other) == Some(true))
    }

    /// The fighter that `NAME/N` picks out.
    fn numbered(&self, typed: &str) -> Option<Who> {
        let (name, nth) = typed.trim().rsplit_once('/')?;
        self.namesakes.get(&word_of(name))?.get(nth.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }

    pub(super) fn is_whole_name(&self, typed: &str) -> bool {
        self.numbered(typed).is_some() || self.namesakes.contains_key(&word_of(typed))
    }

    /// A fighter by his name, or by any start of it or of one of its words that fits no one else.
    pub(super) fn find(&self, typed: &str) -> Result<Who, String> {
        self.find_within(typed, Fit::LaterWord)
    }

    /// Whether it is someone's name, or the start of one.
    pub(super) fn starts_a_name(&self, typed: &str) -> bool {
        self.find_within(typed, Fit::Start).is_ok()
    }

    fn find_within(&self, typed: &str, loosest: Fit) -> Result<Who, String> {
        if let Some(who) = self.numbered(typed) {
            return Ok(who);
        }
        let roster = self.scene.roster;
        let fitting = self.best_fits(typed, loosest);
        // Someone who is here is meant before the dead, and the dead before the gone.
        let nearest = fitting.iter().map(|&who| self.scene.state[who].presence).min();
        let mut meant: Vec<Who> =
            fitting.into_iter().filter(|&it| Some(self.scene.state[it].presence) == nearest).collect();
        let is_letter_for_letter = |&who: &Who| Id::new(roster.name(who)) == Id::new(typed);
        if meant.iter().any(is_letter_for_letter) {
            meant.retain(is_letter_for_letter);
        }
        match meant[..] {
            [only] => Ok(only),
            [] => {
                let nearest = did_you_mean(typed, self.visible().map(|who| roster.name(who)));
                Err(format!("there is no fighter `{typed}`{nearest}"))
            }
            _ => Err(format!("`{typed}` could be {}", list(meant.iter().map(|&who| self.told_apart(who)), "or"))),
        }
    }

    /// His name, and how to type it if that is not plain.
    fn told_apart(&self, who: Who) -> String {
        let name = self.scene.roster.name(who);
        let handle = self.handle(who);
        if handle == *word_of(name) {
            return name.into();
        }
        format!("{name} of {} (`{handle}`)", self.scene.roster.sides[self.scene.roster.side_of(who)])
    }

    /// Those whom the typed words fit best, if no worse than `loosest`.
    fn best_fits(&self, typed: &str, loosest: Fit) -> Vec<Who> {
        let word = word_of(typed);
        let typed = Spelling::of(&word);
        // In "orc with", the second word is a keyword, and not the start of "Orc Withers".
        let may_be_partial =
            !typed.letters.is_empty() && !typed.words.split('-').skip(1).any(|it| GRAMMAR.contains(&it));
        let fit = |known: &Known| {
            let own = &known.spelling;
            let could_start = may_be_partial && (typed.number.is_empty() || typed.number == own.number);
            if !word.is_empty() && known.word == word {
                Some(Fit::Exact)
            } else if !word.is_empty() && own.letters == typed.letters && own.number == typed.number {
                Some(Fit::Spelled)
            } else if could_start && own.letters.starts_with(&typed.letters) {
                Some(Fit::Start)
            } else if could_start && own.tails().any(|tail| tail.starts_with(&typed.letters)) {
                Some(Fit::LaterWord)
            } else {
                None
            }
        };
        let fits: Vec<(Fit, Who)> = self.known.iter().filter_map(|known| Some((fit(known)?, known.who))).collect();
        let best = fits.iter().map(|&(fit, _)| fit).min().filter(|&best| best <= loosest);
        fits.into_iter().filter(|&(fit, _)| Some(fit) == best).map(|(_, who)| who).collect()
    }

    pub(super) fn fighter(&self, words: &mut Words<'_>) -> Result<Who, String> {
        if let Some(who) = words.phrase(|typed| self.find_within(typed, Fit::Start).ok()) {
            return Ok(who);
        }
        words.named("a fighter", |typed| self.find(typed))
    }

    /// Those on a side of that name, and those whose name it is the plural of.
    fn members(&self, group: &Id, among: Among) -> Vec<Who> {
        let roster = self.scene.roster;
        let sides: Vec<bool> = roster.sides.iter().map(|side| word_of(side) == *group).collect();
        let singular = group.strip_suffix('s');
        let belongs = |known: &&Known| {
            let kind = known.word.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
            sides[roster.side_of(known.who)] || singular == Some(kind)
        };
        self.known.iter().filter(belongs).map(|known| known.who).filter(|&who| self.is_among(who, among)).collect()
    }

    fn is_among(&self, who: Who, among: Among) -> bool {
        match self.scene.state[who].presence {
            Presence::Here => true,
            Presence::Dead | Presence::Fled => among == Among::PresentOrDead,
            Presence::Left => false,
        }
    }

    /// Whether a fighter's name is also that of a group. A creature may lead a side that is named after it.
    fn is_also_group(&self, word: &Id, who: Who) -> bool {
        let members = self.members(word, Among::Present);
        let leads_it = self.scene.roster.profile(who).creature.is_some() && members.contains(&who);
        !leads_it && members.iter().any(|&member| member != who)
    }

    /// Everyone, a side, every creature of a kind, or one fighter.
    fn group(&self, typed: &str, among: Among, loosest: Fit) -> Result<Vec<Who>, String> {
        if let Some(who) = self.numbered(typed) {
            return Ok(vec![who]);
        }
        let whole_group = typed.strip_suffix("/all");
        let word = word_of(whole_group.unwrap_or(typed));
        let members = self.members(&word, among);
        if members.is_empty() || (whole_group.is_none() && self.namesakes.contains_key(&word)) {
            let is_all_dead = || members.is_empty() && !self.members(&word, Among::PresentOrDead).is_empty();
            let explain = |unknown| if is_all_dead() { format!("all of `{typed}` are dead") } else { unknown };
            let who = self.find_within(typed, loosest).map_err(explain)?;
            // "Bobs+" is plainly not "Bobs".
            if !members.is_empty() && Id::new(typed) == word && self.is_also_group(&word, who) {
                let handle = self.handle(who);
                return Err(format!("`{typed}` could be one fighter (`{handle}`) or a group (`{word}/all`)"));
            }
            return Ok(vec![who]);
        }
        Ok(members)
    }

    fn one_group(&self, words: &mut Words<'_>, among: Among, what: &str) -> Result<Vec<Who>, String> {
        // "All Father" is somebody, but `all` alone never is.
        let longer_name = |typed: &str| (typed.contains(' ') && self.is_whole_name(typed)).then_some(());
        let starts_longer_name = words.clone().phrase(longer_name).is_some();
        if !starts_longer_name && words.keyword(&["all", "everyone"]) {
            let everyone: Vec<Who> = self.visible().filter(|&who| self.is_among(who, among)).collect();
            return if everyone.is_empty() { Err("there is nobody here".into()) } else { Ok(everyone) };
        }
        // An ambiguous name is refused, and not passed over for a shorter run of words.
        let is_settled = |typed: &str| match self.group(typed, among, Fit::Start) {
            Err(_) if !self.is_whole_name(typed) => None,
            settled => Some(settled),
        };
        words.phrase(is_settled).unwrap_or_else(|| words.named(what, |typed| self.group(typed, among, Fit::LaterWord)))
    }

    /// One or more fighters and groups joined by `and`, up to the first word that is neither.
    pub(super) fn fighters(&self, words: &mut Words<'_>, among: Among) -> Result<Vec<Who>, String> {
        let mut named = indexmap::IndexSet::<Who>::new();
        named.extend(self.one_group(words, among, "a fighter, a side or `all`")?);
        while words.keyword(&["and"]) {
            named.extend(self.one_group(words, among, "another fighter")?);
        }
        Ok(named.into_iter().collect())
    }
}
