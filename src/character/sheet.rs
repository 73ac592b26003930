//! Everything derived from a character at one level.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use smol_str::SmolStr;

use super::{
    Arsenal, Character, Current, Problem, Protection, Unhurt,
    build::{Build, Purchase},
    equipment::Carried,
    problem::OpenChoice,
};
use crate::{
    magic::{Casting, KnownSpell, Request, Spellbook},
    rules::{Coin, Description, Kind, Knack, Known, Rules, SPELLCASTING, STAND_INS, Spell, Stat, Sum, Waylay},
    text::{Id, name},
};

/// One thing for each stat, in the order of [`Stat::ALL`].
pub(crate) type Stats<T> = [T; 8];

#[derive(Debug, Clone)]
pub(crate) struct StatLine {
    pub value: Sum,
    pub bonus: i32,
    pub save: Sum,
    pub maximum: i32,
}

#[derive(Debug, Clone)]
pub(crate) struct SkillLine {
    pub name: SmolStr,
    pub stat: Stat,
    pub ranks: i32,
    pub favored: bool,
    pub bonus: Sum,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct TalentLine {
    pub id: Id,
    pub name: String,
    pub text: String,
    pub from: Option<String>,
    /// The Talent, his having it, or one of its figures is a stand-in.
    pub stand_in: bool,
    /// The Talent itself is, or his having it.
    #[serde(skip)]
    pub marks_name: bool,
}

/// A character's figures at one level, with whatever rules it breaks. It serialises as `novus sheet --json` prints it.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub(crate) rules: Rules,
    pub(crate) name: String,
    pub(crate) player: String,
    pub(crate) notes: String,
    pub(crate) level: usize,
    /// The names of the race, class and Background.
    pub(crate) lineage: [String; 3],
    pub(crate) xp: Option<u32>,
    pub(crate) cp_earned: Sum,
    pub(crate) cp_spent: Sum,
    pub(crate) stats: Stats<StatLine>,
    pub(crate) hits: Sum,
    pub(crate) most_hits: Option<Sum>,
    pub(crate) protection: Protection,
    pub(crate) initiative: Sum,
    pub(crate) movement: Sum,
    pub(crate) spell_points: Sum,
    pub(crate) current: Current,
    pub(crate) skills: IndexMap<Id, SkillLine>,
    pub(crate) talents: Vec<TalentLine>,
    pub(crate) knacks: Vec<Knack>,
    pub(crate) waylay: Option<Waylay>,
    pub(crate) arsenal: Arsenal,
    /// The name of the caster type.
    pub(crate) caster: SmolStr,
    pub(super) caster_id: Id,
    pub(crate) schools: Vec<Id>,
    pub(crate) most_spells: i32,
    pub(crate) spellbook: Spellbook,
    /// Spoken, then written.
    pub(crate) languages: [Vec<String>; 2],
    pub(crate) equipment: Vec<Carried>,
    pub(crate) coins: Vec<(Coin, u32)>,
    pub(crate) purchases: Vec<Purchase>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) waived: Vec<Problem>,
    pub(crate) warnings: Vec<String>,
    pub(crate) open_choices: Vec<OpenChoice>,
}

impl Character {
    /// The sheet at the character's highest level. A character that breaks rules still gets one.
    pub fn sheet(&self, rules: &Rules) -> Sheet {
        Sheet::derive(Build::to_level(rules, &self.ledger, self.level()), true)
    }

    /// The sheet as it stood at a level, if the character has reached it.
    pub fn sheet_at(&self, rules: &Rules, level: usize) -> Option<Sheet> {
        let derive = || Sheet::derive(Build::to_level(rules, &self.ledger, level), level == self.level());
        (1..=self.level()).contains(&level).then(derive)
    }
}

fn unhurt(rules: &Rules, hits: &Sum, spell_points: &Sum) -> Unhurt {
    Unhurt { hits: hits.total(), spell_points: spell_points.total(), fate_points: rules.book().character.fate_points }
}

impl Sheet {
    pub(super) fn derive(mut build: Build<'_>, is_last_level: bool) -> Self {
        let (rules, ledger) = (build.rules, build.ledger);
        build.check_experience();
        build.check_names();
        build.check_conditions();
        build.check_picks();
        build.check_allowance();
        build.check_schools(is_last_level);
        let languages = build.languages(is_last_level);
        let kit = build.kit();
        let (worn, arsenal) = (&kit.worn, build.arsenal(&kit));
        let spellbook = build.spellbook(worn, kit.scrolls.clone());

        build.problems.sort_by_key(|problem| problem.line);

        let untrained =
            rules.book().skills.iter().filter(|skill| skill.specialised_by.is_none() && &*skill.id != SPELLCASTING);
        let skills = untrained
            .map(|skill| build.plain_skill(skill, None))
            .chain(build.skills.values().map(|it| it.info.clone()));
        let mut skills: IndexMap<_, _> = skills
            .map(|info| {
                let (ranks, favored, bonus) =
                    (build.ranks(&info.id), build.favor(&info).is_some(), build.skill_bonus(&info, worn));
                (info.id, SkillLine { name: info.name, stat: info.stat, ranks, favored, bonus })
            })
            .collect();
        skills.sort_keys();
        let known = build.known();
        let talent_line = |held: &super::talents::Held<'_>| {
            let description = rules.describe_talent(held.talent, &known);
            let marks_name = [held.origin, rules.origin_of(Kind::Talent, &held.talent.id, "name")].contains(&STAND_INS);
            TalentLine {
                id: held.id.clone(),
                name: held.name.clone(),
                text: description.prose(),
                from: held.from.map(str::to_owned),
                stand_in: marks_name || description.has_stand_in(),
                marks_name,
            }
        };
        let talents = build.in_force().map(talent_line).collect();
        let named = |found: Option<&SmolStr>, typed: &Option<super::ledger::Typed>| {
            found.map(SmolStr::to_string).or(typed.as_ref().map(|typed| name::tidy(typed))).unwrap_or_default()
        };
        let mut coins: Vec<_> = ledger.equipment.coins.iter().map(|(&coin, &number)| (coin, number)).collect();
        coins.sort_by_key(|&(coin, _)| std::cmp::Reverse(coin));
        let (hits, spell_points) = (build.hits(), build.spell_points());
        let current = if is_last_level { ledger.current.clone() } else { Current::default() };
        let (waived, problems) = build.problems.iter().cloned().partition(|problem| problem.reason.is_some());
        Self {
            rules: rules.clone(),
            name: name::tidy(&ledger.name),
            player: name::tidy(&ledger.player),
            notes: ledger.notes.clone(),
            level: build.level,
            lineage: [
                named(build.race.map(|it| &it.name), &ledger.race),
                named(build.class.map(|it| &it.name), &ledger.class),
                named(build.background.map(|it| &it.name), &ledger.background),
            ],
            xp: ledger.xp.as_ref().map(|xp| xp.value),
            cp_earned: build.earned.clone(),
            cp_spent: build.spent(),
            stats: std::array::from_fn(|index| {
                let (stat, value) = (Stat::ALL[index], build.stats[index].clone());
                StatLine {
                    value,
                    bonus: build.stat_bonus(stat),
                    save: build.save(stat, worn),
                    maximum: build.stat_maximum(stat),
                }
            }),

            most_hits: build.most_hits(),
            protection: build.protection(worn),
            initiative: build.initiative(worn),
            movement: build.movement(),
            current: current.within(unhurt(rules, &hits, &spell_points)),
            hits,
            spell_points,
            skills,
            talents,
            knacks: Knack::ALL.iter().copied().filter(|&knack| build.has(knack)).collect(),
            waylay: build.in_force().find_map(|held| held.talent.waylay.clone()),
            arsenal,
            caster: build.caster().map(|(caster, _)| caster.name.clone()).unwrap_or_default(),
            caster_id: build.caster().map(|(caster, _)| caster.id.clone()).unwrap_or_default(),
            schools: build.schools().iter().map(|school| school.id.clone()).collect(),
            most_spells: build.most_spells(),
            spellbook,
            languages,
            equipment: kit.carried.clone(),
            coins,
            problems,
            waived,
            purchases: build.purchases.clone(),
            warnings: build.warnings.clone(),
            open_choices: build.open_choices.clone(),
        }
    }

    /// The character's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The level that these figures are for.
    pub fn level(&self) -> usize {
        self.level
    }

    /// Character Points not yet spent; below 0 if too many were.
    pub fn cp_left(&self) -> i32 {
        self.cp_earned.total() - self.cp_spent.total()
    }

    /// Full Hit Points.
    pub fn hits(&self) -> &Sum {
        &self.hits
    }

    /// DEF, with any shield and before any Move.
    pub fn def(&self) -> &Sum {
        &self.protection.def
    }

    /// Armor Rating.
    pub fn ar(&self) -> &Sum {
        &self.protection.ar
    }

    /// The bonus to the initiative roll.
    pub fn initiative(&self) -> &Sum {
        &self.initiative
    }

    /// Full Spell Points.
    pub fn spell_points(&self) -> &Sum {
        &self.spell_points
    }

    /// The total bonus of a skill, by its id.
    pub fn skill(&self, id: &str) -> Option<&Sum> {
        self.skills.get(&Id::new(id)).map(|skill| &skill.bonus)
    }

    /// The Save bonus of a stat, such as `con`.
    pub fn save(&self, stat: &str) -> Option<&Sum> {
        Some(&self.stats[stat.parse::<Stat>().ok()? as usize].save)
    }

    /// Every rule that is broken and not waived, in the order of the file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The AR that a Called Shot meets, by where it is aimed.
    pub(crate) fn called_ar(&self) -> [(&'static str, i32); 3] {
        let [head, arm, leg] = self.protection.called_ar;
        [("head", head), ("arm", arm), ("leg", leg)]
    }

    pub(crate) fn unhurt(&self) -> Unhurt {
        unhurt(&self.rules, &self.hits, &self.spell_points)
    }

    /// His full hits, less what stat damage has taken.
    pub(crate) fn full_hits_now(&self) -> i32 {
        self.current.full_hits(self.unhurt())
    }

    pub(crate) fn hits_now(&self) -> i32 {
        self.current.hits.unwrap_or(self.full_hits_now())
    }

    pub(crate) fn is_down(&self) -> bool {
        self.hits_now() <= 0
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.hits_now() < self.rules.book().combat.death_below
    }

    pub(crate) fn spell_points_now(&self) -> i32 {
        self.current.spell_points.map_or(self.spell_points.total(), i32::from)
    }

    pub(crate) fn fate_points(&self) -> i32 {
        self.current.fate_points.unwrap_or(self.rules.book().character.fate_points).into()
    }

    pub(crate) fn bonuses(&self) -> [i32; 8] {
        self.stats.each_ref().map(|stat| stat.bonus)
    }

    /// His own figures for a spell's formulas, as far as he has the skill to cast it.
    pub(super) fn known_in(&self, spell: &Spell) -> Known {
        let known = Known::of(self.bonuses());
        self.spellbook.skill_for(spell).map_or(known, |skill| known.with_skill(skill.ranks, skill.stat_bonus))
    }

    /// A spell that he knows, in his own numbers.
    pub(crate) fn describe_spell(&self, known: &KnownSpell) -> Description {
        let spell = &known.spell;
        match self.rules.spells().get(&spell.id) {
            Some(listed) if listed == spell => self.rules.describe_spell(spell, &self.known_in(spell)),
            _ => self.rules.describe_built_spell(spell, &self.known_in(spell), &known.ctn_origin),
        }
    }

    /// A known spell with no options, as this character would cast it.
    pub(crate) fn casting(&self, id: &str) -> Result<Casting, String> {
        self.spellbook.prepare(&Request::known(id), &self.rules.book().magic)
    }

    /// Every number that has terms, under its path in the JSON.
    pub(crate) fn sums(&self) -> Vec<(String, &Sum)> {
        let mut sums: Vec<(String, &Sum)> = [
            ("hits", &self.hits),
            ("def", self.def()),
            ("ar", self.ar()),
            ("initiative", &self.initiative),
            ("movement", &self.movement),
            ("spell_points", &self.spell_points),
            ("cp.earned", &self.cp_earned),
            ("cp.spent", &self.cp_spent),
        ]
        .map(|(key, sum)| (key.to_owned(), sum))
        .into();
        for (stat, line) in Stat::ALL.iter().zip(&self.stats) {
            sums.extend([(format!("stats.{stat}.value"), &line.value), (format!("stats.{stat}.save"), &line.save)]);
        }
        sums.extend(self.skills.iter().map(|(id, skill)| (format!("skills.{id}.bonus"), &skill.bonus)));
        for (index, attack) in self.arsenal.attacks.iter().enumerate() {
            sums.extend([
                (format!("attacks.{index}.ab"), &attack.ab),
                (format!("attacks.{index}.damage"), &attack.damage),
            ]);
        }
        sums
    }
}
