//! Walks a ledger level by level, pricing each purchase and noting every rule that is broken.

use std::collections::HashSet;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    ledger::{Ledger, Level, Typed},
    moves::LearnedMove,
    problem::{Choice, OpenChoice, Problem, Rule},
    ranks::Trained,
    skill::SkillInfo,
    talents::Held,
};
use crate::{
    magic::KnownSpell,
    rules::{Background, Base, CORE, Catalog, Class, Entry, Kind, Race, Rules, School, Stat, Sum},
    text::{Id, Located, count, list, name},
};

/// Something bought with CP.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Purchase {
    pub level: usize,
    pub kind: Kind,
    pub id: Id,
    pub name: String,
    /// Before any class allowance.
    pub cost: i32,
    pub origin: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranks: Option<i32>,
    /// The part of the cost that the class paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowance: Option<i32>,
}

#[derive(Debug, Clone)]
pub(super) struct Build<'a> {
    pub rules: &'a Rules,
    pub ledger: &'a Ledger,
    pub level: usize,
    pub race: Option<&'a Race>,
    pub class: Option<&'a Class>,
    pub background: Option<&'a Background>,
    /// All that the file names; Talents say how many are open yet.
    pub named_schools: Vec<(&'a School, u32)>,
    pub stats: [Sum; 8],
    pub talents: Vec<Held<'a>>,
    pub picks: Vec<(SkillInfo<'a>, u32)>,
    pub skills: IndexMap<Id, Trained<'a>>,
    pub moves: Vec<LearnedMove>,
    /// What is left of the class's points for Moves, and the Style they are being spent in.
    pub allowance: (i32, Option<Id>),
    pub spells: Vec<(KnownSpell, u32)>,
    pub bases: Vec<&'a Base>,
    pub earned: Sum,
    pub purchases: Vec<Purchase>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    pub open_choices: Vec<OpenChoice>,
    flagged: HashSet<(Rule, Id, u32)>,
}

impl<'a> Build<'a> {
    /// The character as it stood at the end of a level.
    pub fn to_level(rules: &'a Rules, ledger: &'a Ledger, last: usize) -> Self {
        let mut build = Self {
            rules,
            ledger,
            level: 1,
            race: None,
            class: None,
            background: None,
            named_schools: Vec::new(),
            stats: Default::default(),
            talents: Vec::new(),
            picks: Vec::new(),
            skills: IndexMap::new(),
            moves: Vec::new(),
            allowance: (0, None),
            spells: Vec::new(),
            bases: Vec::new(),
            earned: Sum::default(),
            purchases: Vec::new(),
            problems: Vec::new(),
            warnings: Vec::new(),
            open_choices: Vec::new(),
            flagged: HashSet::new(),
        };
        build.create();
        let empty = Located::<Level> { line: 1, ..Located::default() };
        for level in 1..=last {
            build.level = level;
            build.advance(ledger.levels.get(level - 1).unwrap_or(&empty));
        }
        build
    }

    fn create(&mut self) {
        let (book, ledger) = (self.rules.book(), self.ledger);
        self.race = self.chosen(Choice::Race, &book.races, ledger.race.as_ref());
        self.class = self.chosen(Choice::Class, &book.classes, ledger.class.as_ref());
        self.background = self.chosen(Choice::Background, &book.backgrounds, ledger.background.as_ref());
        for typed in &ledger.schools {
            match self.find(&book.schools, typed) {
                Some(school) if self.named_schools.iter().any(|(other, _)| other.id == school.id) => {
                    self.flag(Rule::Schools, &school.id, typed.line, format!("{} is named twice", school.name));
                }
                school => self.named_schools.extend(school.map(|school| (school, typed.line))),
            }
        }
        self.set_stats();
        self.grant_talents();
        self.read_picks();
        self.grant_background_ranks();
        self.open_allowance();
    }

    fn chosen<T: Entry>(&mut self, choice: Choice, catalog: &'a Catalog<T>, typed: Option<&Typed>) -> Option<&'a T> {
        if typed.is_none() {
            let ids = list(catalog.ids(), "or");
            self.open_choices.push(OpenChoice {
                choice,
                task: format!("choose a {choice}: {}", list(catalog.iter().map(T::name), "or")),
                message: format!("choose a `{choice}`: {ids}"),
            });
        }
        self.find(catalog, typed?)
    }

    fn set_stats(&mut self) {
        let book = self.rules.book();
        let (least, most) = (book.character.least_raw_stat, book.character.stat_maximum);
        for &stat in Stat::ALL {
            let raw = self.ledger.stats.get(stat);
            if let Some(raw) = raw.filter(|raw| !(least..=most).contains(&raw.value)) {
                let message = format!(
                    "{} is {}, but a Raw Stat is {least} to {most} before the race's modifier",
                    stat.short(),
                    raw.value
                );
                self.flag(Rule::StatRange, stat.id(), raw.line, message);
            }
            let value = &mut self.stats[stat as usize];
            value.push("Raw Stat", raw.map_or(book.rolls.average_stat, |raw| raw.value), CORE);
            if let Some((race, &by)) = self.race.and_then(|race| Some((race, race.stats.get(&stat)?))) {
                value.add(race.name.clone(), by, self.rules.origin_of(Kind::Race, &race.id, &format!("stats.{stat}")));
            }
        }
        let unset: Vec<_> = Stat::ALL.iter().filter(|&&stat| self.ledger.stats.get(stat).is_none()).collect();
        if !unset.is_empty() {
            let in_file = format!(" in `[stats]`; {} is used until then", book.rolls.average_stat);
            self.leave_open(
                Choice::Stats,
                format!("set {}", list(unset.iter().map(|stat| stat.short()), "and")),
                &in_file,
            );
        }
    }

    fn advance(&mut self, level: &Located<Level>) {
        self.earn_cp();
        if let Some(stat) = &level.stat {
            self.raise_stat(stat);
        }
        // A level's purchases are made together, so one that needs another may be listed before it.
        let first_new = self.talents.len();
        level.talents.iter().for_each(|talent| self.buy_talent(talent));
        self.check_talent_needs(first_new);
        self.convert_spellcasting();
        level.ranks.iter().for_each(|(skill, ranks)| self.buy_ranks(skill, ranks));
        for (skill, moves) in &level.moves {
            self.buy_moves(&Located { line: moves.line, value: skill.clone() }, moves);
        }
        level.bases.iter().for_each(|base| self.buy_base(base));
        level.spells.iter().for_each(|spell| self.buy_spell(spell));
        self.check_level(level.line);
    }

    /// The limits that hold at the end of every level.
    pub fn check_level(&mut self, line: u32) {
        self.check_style_ranks();
        self.check_move_slots();
        self.check_spells_known();
        let (earned, spent) = (self.earned.total(), self.spent().total());
        let bought_now = self.purchases.last().is_some_and(|purchase| purchase.level == self.level);
        if spent > earned && bought_now {
            let message = format!(
                "{spent} CP spent of {earned} earned; refund {} CP or move them to a later level",
                spent - earned
            );
            self.flag_level(Rule::CpBudget, &self.level.to_string(), line, message);
        }
    }

    fn earn_cp(&mut self) {
        let rules = &self.rules.book().character;
        if !rules.cp_carry_over {
            let unspent = (self.earned.total() - self.spent().total()).max(0);
            self.earned.add("unspent and lost", -unspent, self.rules.origin("character.cp_carry_over"));
        }
        let (cp, key) = if self.level == 1 {
            (rules.first_level_cp, "first_level_cp")
        } else {
            (rules.cp_per_level, "cp_per_level")
        };
        self.earned.push(format!("level {}", self.level), cp.into(), self.rules.origin(&format!("character.{key}")));
    }

    pub fn spent(&self) -> Sum {
        self.purchases.iter().fold(Sum::default(), |mut sum, purchase| {
            sum.add(purchase.name.as_str(), purchase.cost - purchase.allowance.unwrap_or(0), &purchase.origin);
            sum
        })
    }

    fn raise_stat(&mut self, stat: &Located<Stat>) {
        let (rules, level, name) = (&self.rules.book().character, self.level, stat.short());
        if level % rules.stat_raise_every as usize != 0 {
            let message = format!("a stat rises only every {}", count(rules.stat_raise_every, "level"));
            self.flag_level(Rule::StatRaise, stat.id(), stat.line, message);
        }
        let maximum = self.stat_maximum(stat.value);
        let value = &mut self.stats[stat.value as usize];
        value.push(format!("level {level}"), 1, self.rules.origin("character.stat_raise_every"));
        if value.total() > maximum {
            self.flag_level(
                Rule::StatMaximum,
                stat.id(),
                stat.line,
                format!("{name} cannot rise past its maximum of {maximum}"),
            );
        }
    }

    pub fn stat_maximum(&self, stat: Stat) -> i32 {
        self.rules.book().character.stat_maximum + self.race.and_then(|race| race.stats.get(&stat)).unwrap_or(&0)
    }

    /// The checks that look at the whole file, whatever level is shown.
    pub fn check_experience(&mut self) {
        let (rules, ledger) = (&self.rules.book().character, self.ledger);
        let unraised: Vec<_> = (1..=self.level)
            .filter(|level| level % rules.stat_raise_every as usize == 0)
            .filter(|level| ledger.levels.get(level - 1).is_some_and(|level| level.stat.is_none()))
            .collect();
        if !unraised.is_empty() {
            let task = format!("a stat may rise at level {}", list(unraised, "and"));
            self.leave_open(Choice::StatRaise, task, ": give it a `stat`");
        }
        let Some(xp) = &ledger.xp else { return };
        let earned = xp.value as usize / rules.xp_per_level as usize;
        let taken = ledger.levels.iter().take(self.level).skip(1).filter(|level| !level.granted).count();
        if taken > earned {
            let needed = taken * rules.xp_per_level as usize;
            let message = format!(
                "level {} takes {needed} XP, not {}; the GM may mark a level `granted = true`",
                self.level, xp.value
            );
            self.flag(Rule::Experience, "xp", xp.line, message);
        } else if taken < earned && self.level >= ledger.levels.len() {
            let task = format!("{} XP have earned another level", xp.value);
            self.leave_open(Choice::LevelUp, task, ": add a `[[level]]`");
        }
    }

    pub fn find<T>(&mut self, catalog: &'a Catalog<T>, typed: &Typed) -> Option<&'a T> {
        self.or_unknown(catalog.find(typed), typed, typed.line)
    }

    pub fn or_unknown<T>(&mut self, found: Result<T, String>, typed: &str, line: u32) -> Option<T> {
        found.map_err(|message| self.flag(Rule::UnknownId, &Id::new(typed), line, message)).ok()
    }

    /// Notes a broken rule, once for each thing and line.
    pub fn flag(&mut self, rule: Rule, subject: &str, line: u32, cause: String) {
        self.flag_with(rule, subject, line, "", &cause);
    }

    /// The same, for a rule that is broken by what the present level does.
    pub fn flag_level(&mut self, rule: Rule, subject: &str, line: u32, cause: String) {
        self.flag_with(rule, subject, line, &format!("level {}: ", self.level), &cause);
    }

    fn flag_with(&mut self, rule: Rule, subject: &str, line: u32, when: &str, cause: &str) {
        let subject = Id::new(subject);
        if self.flagged.insert((rule, subject.clone(), line)) {
            let covers = |named: &Id| *named == subject || &**named == subject.split().0 || self.means(named, &subject);
            let waivers = self.ledger.waivers.iter().filter(|waiver| waiver.rule == rule);
            let waiver = waivers.into_iter().find(|waiver| waiver.subject.as_ref().is_none_or(covers));
            // The cause may quote the file, which must not add lines to what is printed.
            let cause = name::one_line(cause);
            self.problems.push(Problem {
                rule,
                message: format!("{when}{cause}"),
                cause,
                line,
                subject,
                reason: waiver.map(|waiver| name::one_line(&waiver.reason)),
            });
        }
    }

    /// Whether a waiver's printed name is that of the subject.
    fn means(&self, named: &Id, subject: &Id) -> bool {
        let book = self.rules.book();
        self.skill(named).is_ok_and(|skill| skill.id == *subject)
            || book.talents.named(named).is_some_and(|talent| talent.id == *subject)
            || book.moves.named(named).is_some_and(|it| it.id == *subject)
            || book.spells.named(named).is_some_and(|spell| spell.id == *subject)
    }

    /// Notes a choice that is still to make. `in_file` follows the task, and says where it is written.
    pub fn leave_open(&mut self, choice: Choice, task: String, in_file: &str) {
        let message = format!("{task}{in_file}");
        self.open_choices.push(OpenChoice { choice, task, message });
    }

    /// Warns of a condition that the rules lack. It is no fault of his, since its pack may have been switched off.
    pub fn check_conditions(&mut self) {
        for condition in self.ledger.current.effects.iter().filter_map(|effect| effect.condition) {
            if let Err(cause) = self.rules.book().check_condition(condition) {
                self.warnings.push(format!("one of his conditions has no effect: {cause}"));
            }
        }
    }

    /// Warns of a name that is not shown as the file has it.
    pub fn check_names(&mut self) {
        for (key, given) in [("name", &self.ledger.name), ("player", &self.ledger.player)] {
            if let Err(limit) = name::check(given) {
                self.warnings.push(format!("the {key} is shown tidied, since {limit}"));
            }
        }
    }

    pub fn pay(&mut self, kind: Kind, id: &Id, name: &str, cost: i32, origin: &str) -> &mut Purchase {
        let (id, name, origin) = (id.clone(), name.to_owned(), origin.to_owned());
        let purchase =
            Purchase { level: self.level, kind, id, name, cost, origin, skill: None, ranks: None, allowance: None };
        self.purchases.push_mut(purchase)
    }
}
