//! The rules in plain words. Every figure in a sentence is read from the data that the resolver runs, and has a `*`
//! if that value is a stand-in.

mod creature;
mod effect;
mod formula;
mod gear;
pub(super) mod guide;
mod moves;
mod people;
mod spell;
mod status;
mod talent;
mod template;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use self::effect::Wording;
use super::{Book, Catalog, Effect, Kind, Known, Outcome, Rules, STAND_INS, catalog::Entry, mark};
use crate::text::{Id, list};

/// A value under a label.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Line {
    pub label: String,
    pub value: String,
}

/// An entry as a rulebook would print it. A `*` follows each figure that is a stand-in.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Description {
    /// The pack's own words about it.
    pub text: String,
    /// The short figures that go under its name.
    pub figures: Vec<Line>,
    /// How it works.
    pub sentences: Vec<String>,
    /// Its parts, such as a spell's options or a creature's attacks.
    pub details: Vec<Line>,
}

impl Description {
    /// The pack's words, and how it works.
    pub fn prose(&self) -> String {
        format!("{} {}", self.text, self.sentences.join(" ")).trim().to_owned()
    }

    /// How it works, or the pack's words if there is no more to it.
    pub fn gist(&self) -> String {
        if self.sentences.is_empty() { self.text.clone() } else { self.sentences.join(" ") }
    }

    /// The figure with a label; empty if it has none.
    pub fn figure(&self, label: &str) -> &str {
        self.figures.iter().find(|figure| figure.label == label).map_or("", |figure| &figure.value)
    }

    /// Its figures on one line, but for those with these labels.
    pub fn figures_without(&self, labels: &[&str]) -> String {
        let kept = self.figures.iter().filter(|figure| !labels.contains(&&*figure.label));
        kept.map(|Line { label, value }| format!("{label} {value}")).collect::<Vec<_>>().join(" · ")
    }

    /// A spell in one paragraph, for where its CTN and SP are given beside it.
    pub fn without_price(&self) -> String {
        format!("{} {}.", self.prose(), self.figures_without(&["CTN", "SP"]))
    }

    /// Whether it shows a `*` anywhere.
    pub fn has_stand_in(&self) -> bool {
        let lines = self.figures.iter().chain(&self.details).flat_map(|line| [&line.label, &line.value]);
        lines.chain(&self.sentences).any(|words| words.contains('*'))
    }
}

/// Writes the description of one entry.
struct Writer<'a> {
    rules: &'a Rules,
    book: &'a Book,
    /// Of the entry, as in `moves.jab`.
    path: String,
    written: Description,
}

impl<'a> Writer<'a> {
    fn new(rules: &'a Rules, kind: Kind, id: &str, text: &str) -> Self {
        let written = Description { text: text.to_owned(), ..Description::default() };
        Self { rules, book: rules.book(), path: format!("{}.{id}", kind.key()), written }
    }

    /// The mark for the value at a path of the rules.
    fn mark_at(&self, path: &str) -> &'static str {
        mark(self.rules.origin(path) == STAND_INS)
    }

    /// The mark for one of the entry's keys.
    fn mark(&self, key: &str) -> &'static str {
        self.mark_at(&format!("{}.{key}", self.path))
    }

    /// The value of one of the entry's keys, with its mark.
    fn own(&self, key: &str, value: impl Display) -> String {
        format!("{value}{}", self.mark(key))
    }

    fn signed(&self, key: &str, value: i32) -> String {
        self.own(key, format_args!("{value:+}"))
    }

    fn figure(&mut self, label: &str, value: impl Into<String>) {
        self.written.figures.push(Line { label: label.into(), value: value.into() });
    }

    /// Adds a part, unless there is nothing to say of it.
    fn detail(&mut self, label: impl Into<String>, value: impl Into<String>) {
        let line = Line { label: label.into(), value: value.into() };
        if !line.value.is_empty() {
            self.written.details.push(line);
        }
    }

    fn say(&mut self, sentence: impl Into<String>) {
        self.written.sentences.push(sentence.into());
    }

    /// Adds a sentence that holds if a switch is on, marked as the switch is.
    fn say_if(&mut self, is_on: bool, key: &str, sentence: &str) {
        if is_on {
            self.say(format!("{}.", self.own(key, sentence)));
        }
    }

    /// Adds a sentence in which `{a.path}` stands for that value of the rules.
    fn say_rule(&mut self, template: &str) {
        self.say(self.rules.fill(template));
    }

    fn say_effects(&mut self, effects: &[Effect], wording: Wording<'_>) {
        // An imported entry keeps the book's text, which its notes only repeat.
        let is_in_text = |effect: &Effect| match &effect.does[..] {
            [Outcome::Note(note)] if effect.save.is_none() => note.split(". ").all(|it| self.written.text.contains(it)),
            _ => false,
        };
        let untold: Vec<Effect> = effects.iter().filter(|effect| !is_in_text(effect)).cloned().collect();
        self.written.sentences.extend(Wording { book: Some(self.book), ..wording }.all(&untold));
    }

    /// The name of a skill or a Style, with any specialisation.
    fn skill_name(&self, id: &Id) -> String {
        let (head, specialisation) = id.split();
        let name =
            self.book.skills.get(head).map_or_else(|| name_in(&self.book.styles, head), |it| it.name.to_string());
        specialisation.map_or(name.clone(), |it| format!("{name}: {}", Id::title(it)))
    }
}

fn name_in<T: Entry>(catalog: &Catalog<T>, id: &str) -> String {
    catalog.get(id).map_or_else(|| Id::title(id), |entry| entry.name().to_owned())
}

fn names_in<'a, T: Entry>(catalog: &Catalog<T>, ids: impl IntoIterator<Item = &'a Id>, last_join: &str) -> String {
    list(ids.into_iter().map(|id| name_in(catalog, id)), last_join)
}

/// A clause with a capital to begin it.
fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Rules {
    /// An entry in words, for nobody in particular. It is empty if there is no such entry.
    pub(crate) fn describe(&self, kind: Kind, id: &str) -> Description {
        let (book, anyone) = (self.book(), &Known::default());
        let described = match kind {
            Kind::Stat => book.stats.get(id).map(|stat| self.describe_stat(stat)),
            Kind::Race => book.races.get(id).map(|race| self.describe_race(race)),
            Kind::Background => book.backgrounds.get(id).map(|it| self.describe_background(it)),
            Kind::Class => book.classes.get(id).map(|class| self.describe_class(class)),
            Kind::Skill => book.skills.get(id).map(|skill| self.describe_skill(skill)),
            Kind::Style => book.styles.get(id).map(|style| self.describe_style(style)),
            Kind::Move => book.moves.get(id).map(|it| self.describe_move(it, anyone)),
            Kind::Talent => book.talents.get(id).map(|talent| self.describe_talent(talent, anyone)),
            Kind::Language => book.languages.get(id).map(|language| self.describe_language(language)),
            Kind::Weapon => book.weapons.get(id).map(|weapon| self.describe_weapon(weapon)),
            Kind::Armor => book.armor.get(id).map(|piece| self.describe_armor(piece)),
            Kind::Gear => book.gear.get(id).map(|item| self.describe_item(kind, item)),
            Kind::Remedy => book.remedies.get(id).map(|item| self.describe_item(kind, item)),
            Kind::School => book.schools.get(id).map(|school| self.describe_school(school)),
            Kind::Caster => book.casters.get(id).map(|caster| self.describe_caster(caster)),
            Kind::Spell => self.spells().get(id).map(|spell| self.describe_spell(spell, anyone)),
            Kind::Base => book.bases.get(id).map(|base| self.describe_base(base)),
            Kind::Boon => book.boons.get(id).map(|boon| self.describe_boon(kind, boon, anyone)),
            Kind::Snag => book.snags.get(id).map(|snag| self.describe_boon(kind, snag, anyone)),
            Kind::Condition => book.conditions.get(id).map(|rule| self.describe_condition(rule)),
            Kind::Creature => book.creatures.get(id).map(|creature| self.describe_creature(creature)),
            Kind::Award => book.awards.get(id).map(|award| self.describe_award(award)),
        };
        described.unwrap_or_default()
    }
}
