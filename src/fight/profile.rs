//! A fighter's figures, compiled once from a sheet or a stat block.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{
    character::{Arm, Arsenal, Attack, Current, Protection, Sheet, Stats, Supply},
    magic::Spellbook,
    rules::{
        CORE, Condition, Creature, Kind, Knack, Qualities, Quality, Regeneration, Resistance, Rules, STAND_INS, Stat,
        Sum, Takes, Temper, Usage, Waylay,
    },
    text::{Id, is_default},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Skill {
    pub id: Id,
    pub name: SmolStr,
    pub ranks: i32,
    pub bonus: Sum,
    #[serde(default)]
    pub stat: Option<Stat>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub name: SmolStr,
    /// The creature's id; none for a character.
    pub creature: Option<Id>,
    pub level: i32,
    pub values: Stats<i32>,
    pub bonuses: Stats<i32>,
    pub saves: Stats<Sum>,
    pub hits: i32,
    pub spell_points: i32,
    pub fate_points: i32,
    /// How the fighter comes to the fight.
    pub current: Current,
    pub protection: Protection,
    pub initiative: Sum,
    pub movement: i32,
    pub skills: Vec<Skill>,
    pub arsenal: Arsenal,
    pub spellbook: Spellbook,
    pub knacks: Vec<Knack>,
    pub waylay: Option<Waylay>,
    pub unholy: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undead: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub temper: Temper,
    pub resists: Vec<Resistance>,
    pub immune: Vec<Condition>,
    pub regenerates: Option<Regeneration>,
    pub notes: Vec<String>,
    /// The values behind its Moves and Talents that are not from `core`, by path.
    pub origins: BTreeMap<String, SmolStr>,
}

fn origins_of(rules: &Rules, arsenal: &Arsenal, others: impl IntoIterator<Item = String>) -> BTreeMap<String, SmolStr> {
    let paths: Vec<String> = arsenal.moves.iter().map(|it| format!("moves.{}", it.id)).chain(others).collect();
    paths.iter().flat_map(|path| rules.origins_under(path)).map(|(path, origin)| (path, origin.into())).collect()
}

impl Profile {
    pub fn of_character(sheet: &Sheet) -> Self {
        let talents = sheet.talents.iter().map(|talent| format!("talents.{}", talent.id.split().0));
        Self { origins: origins_of(&sheet.rules, &sheet.arsenal, talents), ..Self::without_origins(sheet) }
    }

    /// For fights that nobody reads, and in which no figure is marked.
    pub fn without_origins(sheet: &Sheet) -> Self {
        let skill = |(id, line): (&Id, &crate::character::SkillLine)| Skill {
            id: id.clone(),
            name: line.name.clone(),
            ranks: line.ranks,
            bonus: line.bonus.clone(),
            stat: Some(line.stat),
        };
        Self {
            name: sheet.name.as_str().into(),
            creature: None,
            level: sheet.level as i32,
            values: sheet.stats.each_ref().map(|stat| stat.value.total()),
            bonuses: sheet.bonuses(),
            saves: sheet.stats.each_ref().map(|stat| stat.save.clone()),
            hits: sheet.hits.total().max(1),
            spell_points: sheet.spell_points.total(),
            fate_points: sheet.fate_points(),
            current: sheet.current.clone(),
            protection: sheet.protection.clone(),
            initiative: sheet.initiative.clone(),
            movement: sheet.movement.total().clamp(0, 10_000),
            skills: sheet.skills.iter().map(skill).collect(),
            arsenal: sheet.arsenal.clone(),
            spellbook: sheet.spellbook.clone(),
            knacks: sheet.knacks.clone(),
            waylay: sheet.waylay.clone(),
            unholy: false,
            undead: false,
            temper: Temper::Cunning,
            resists: Vec::new(),
            immune: Vec::new(),
            regenerates: None,
            notes: Vec::new(),
            origins: BTreeMap::new(),
        }
    }

    /// A creature as printed, or scaled to another level: a rank in everything and some hits for each level.
    pub fn of_creature(rules: &Rules, creature: &Creature, level: i32) -> Self {
        let book = rules.book();
        let origin = |key: &str| rules.origin_of(Kind::Creature, &creature.id, key);
        let values: Stats<i32> =
            std::array::from_fn(|index| creature.stats.get(&Stat::ALL[index]).copied().unwrap_or(0));
        let bonuses = creature.stat_bonuses(book);
        let bonus = |stat: Stat| {
            let mut sum = Sum::default();
            sum.add(stat.short(), bonuses[stat as usize], origin(&format!("stats.{stat}")));
            sum
        };
        let (gained, ranks) = (level - creature.level, level + book.combat.creature_ranks);
        let scaled = |label: &str, printed: i32, key: &str, more: i32| {
            let mut sum = Sum::default().with(label, printed, origin(key));
            sum.add(format!("level {level}"), more, STAND_INS);
            sum
        };
        let steps = |ranks: i32| ranks / book.combat.ranks_per_def;
        let mut protection = Protection {
            def: scaled("printed", creature.def, "def", steps(ranks) - steps(ranks - gained)),
            ar: scaled("AR", creature.ar, "ar", 0),
            called_ar: [if creature.wears.is_empty() { creature.ar } else { 0 }; 3],
            ..Protection::default()
        };
        creature.wears.iter().filter_map(|id| book.armor.get(id)).for_each(|piece| protection.cover(piece, 0));

        let mut arsenal = Arsenal::default();
        for (id, printed) in &creature.attacks {
            let weapon = printed.weapon.as_ref().and_then(|id| book.weapons.get(id));
            let reaches = printed.range_increment.is_some() || printed.area.is_some();
            let usage = if reaches || weapon.is_some_and(|it| it.range_increment.is_some()) {
                Usage::Ranged
            } else {
                Usage::Melee
            };
            let mut attack = Attack::bare(book, id, &printed.name, usage);
            if let Some(weapon) = weapon {
                let ammunition = weapon.ammunition.as_ref().and_then(|id| book.gear.get(id));
                arsenal
                    .supplies
                    .extend(ammunition.map(|it| Supply::of(&it.id, &it.name, it.bundle.unwrap_or(1).into())));
                arsenal.supplies.push(Supply::of(id, &printed.name, 1));
                let arm = Arm { id: id.clone(), ..Arm::new(weapon, arsenal.supplies.len() - 1, &arsenal.supplies) };
                attack = Attack::armed(book, weapon, (arsenal.arms.len(), &arm), usage, values[Stat::Str as usize]);
                arsenal.arms.push(arm);
            } else if printed.area.is_some() {
                attack.bma = book.combat.ap.unarmed;
            }
            if printed.per_day.is_some() || printed.recharge.is_some() {
                arsenal.supplies.push(Supply::innate(id, &printed.name, printed.per_day, printed.recharge));
            }
            let draws_on = printed.shares.as_ref().unwrap_or(id);
            let attack = Attack {
                id: id.clone(),
                ab: scaled(&printed.name, printed.ab, &format!("attacks.{id}.ab"), gained),
                damage: scaled(&printed.name, printed.damage, &format!("attacks.{id}.damage"), 0),
                qualities: printed.kind.unwrap_or(attack.qualities),
                range_increment: printed.range_increment.or(attack.range_increment),
                supply: arsenal.supplies.iter().position(|supply| supply.daily && supply.id == *draws_on),
                effects: printed.effects.clone(),
                deals: printed.deals,
                area: printed.area,
                ranks,
                stat: Some(if usage == Usage::Ranged { Stat::Dex } else { Stat::Str }),
                ..attack
            };
            arsenal.add(book, attack, weapon.is_some(), &printed.moves);
        }
        arsenal.add(book, Attack::brawling(book, &bonus(Stat::Str), &bonus(Stat::Dex)), true, []);
        arsenal.supplies.extend(creature.powers.iter().map(|(id, power)| {
            Supply::of_power(id, &if power.name.is_empty() { Id::title(id) } else { power.name.to_string() }, power)
        }));

        let skills = book.skills.iter().filter(|skill| skill.combat.is_none()).map(|skill| {
            let printed = creature.skills.get(&skill.id);
            let total = printed.map(|&total| scaled(&skill.name, total, &format!("skills.{}", skill.id), gained));
            let ranks = if printed.is_some() { level } else { 0 };
            Skill {
                id: skill.id.clone(),
                name: skill.name.clone(),
                ranks,
                bonus: total.unwrap_or_else(|| bonus(skill.stat)),
                stat: Some(skill.stat),
            }
        });
        let mut initiative = Sum::default();
        for stat in Stat::IN_INITIATIVE {
            initiative.extend(&bonus(stat));
        }
        let save = |index: usize| {
            let mut save = Sum::default().with("base", book.rolls.save_base, CORE);
            save.extend(&bonus(Stat::ALL[index]));
            save
        };
        Self {
            name: creature.name.clone(),
            creature: Some(creature.id.clone()),
            level,
            values,
            bonuses,
            saves: std::array::from_fn(save),
            hits: (creature.hits + gained * book.combat.creature_hits_per_level).clamp(1, 1_000_000),
            spell_points: creature.spell_points(rules),
            fate_points: 0,
            current: Current::default(),
            protection,
            initiative,
            movement: creature.movement.max(creature.flight.unwrap_or(0)).into(),
            skills: skills.collect(),
            origins: origins_of(rules, &arsenal, [format!("creatures.{}", creature.id)]),
            arsenal,
            spellbook: Spellbook::of_creature(rules, creature, level),
            knacks: Vec::new(),
            waylay: None,
            unholy: creature.unholy,
            undead: creature.undead,
            temper: creature.temper(),
            resists: creature.resists.clone(),
            immune: creature.immune.clone(),
            regenerates: creature.regenerates,
            notes: creature.notes.clone(),
        }
    }

    pub fn is_fearless(&self) -> bool {
        self.undead || self.temper == Temper::Mindless
    }

    pub fn skill(&self, id: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| &*skill.id == id)
    }

    /// How a blow of these qualities is lessened, if it is.
    #[inline]
    pub fn takes(&self, qualities: Qualities) -> Option<Takes> {
        if qualities.has(Quality::Holy) && !self.unholy {
            return Some(Takes::Nothing);
        }
        let applies = |it: &&Resistance| it.from.meets(qualities) && !it.unless.meets(qualities);
        self.resists.iter().filter(applies).map(|it| it.takes).min()
    }
}
