//! A sheet as JSON shows it. The keys are promised to programs, so they are spelled out here and nowhere else.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use smol_str::SmolStr;

use super::{
    Attack, Problem,
    build::Purchase,
    equipment::Carried,
    move_lines::MoveLine,
    problem::OpenChoice,
    sheet::{Sheet, SkillLine, StatLine, TalentLine},
};
use crate::{
    rules::{Coin, Spell, Stat, Sum},
    text::Id,
};

/// Everything derived from a character at one level.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SheetView {
    name: String,
    level: usize,
    race: String,
    class: String,
    background: String,
    xp: Option<u32>,
    cp: CharacterPoints,
    stats: IndexMap<&'static str, StatView>,
    hits: i32,
    most_hits: Option<i32>,
    def: i32,
    ar: i32,
    /// The AR against a Called Shot, by where it is aimed.
    called_ar: IndexMap<&'static str, i32>,
    initiative: i32,
    movement: i32,
    spell_points: i32,
    fate_points: i32,
    skills: IndexMap<String, SkillView>,
    talents: Vec<TalentLine>,
    attacks: Vec<AttackView>,
    schools: Vec<Id>,
    spells: Vec<SpellView>,
    bases: Vec<Id>,
    languages: Languages,
    equipment: Vec<Carried>,
    coins: IndexMap<&'static str, u32>,
    purchases: Vec<Purchase>,
    problems: Vec<Problem>,
    waived: Vec<Problem>,
    warnings: Vec<String>,
    open_choices: Vec<OpenChoice>,
    /// The terms of each number, under the number's path in this object.
    explain: IndexMap<String, Sum>,
}

#[derive(Serialize, JsonSchema)]
struct CharacterPoints {
    earned: i32,
    spent: i32,
}

#[derive(Serialize, JsonSchema)]
struct StatView {
    value: i32,
    bonus: i32,
    save: i32,
    maximum: i32,
}

#[derive(Serialize, JsonSchema)]
struct SkillView {
    name: SmolStr,
    stat: Stat,
    ranks: i32,
    bonus: i32,
    favored: bool,
}

#[derive(Serialize, JsonSchema)]
struct AttackView {
    weapon: Id,
    skill: Id,
    name: String,
    ab: i32,
    damage: i32,
    range_increment: Option<i32>,
    notes: Vec<String>,
    moves: Vec<MoveLine>,
}

#[derive(Serialize, JsonSchema)]
struct SpellView {
    id: Id,
    name: SmolStr,
    ctn: i32,
    sp: i32,
    /// Null if the character lacks the skill to cast it.
    bonus: Option<i32>,
}

#[derive(Serialize, JsonSchema)]
struct Languages {
    spoken: Vec<String>,
    written: Vec<String>,
}

impl Serialize for Sheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}

impl Sheet {
    pub(crate) fn view(&self) -> SheetView {
        let [race, class, background] = self.lineage.clone();
        let [spoken, written] = self.languages.clone();
        SheetView {
            name: self.name.clone(),
            level: self.level,
            race,
            class,
            background,
            xp: self.xp,
            cp: CharacterPoints { earned: self.cp_earned.total(), spent: self.cp_spent.total() },
            stats: Stat::ALL.iter().zip(&self.stats).map(|(stat, line)| (stat.id(), line.into())).collect(),
            hits: self.hits.total(),
            most_hits: self.most_hits.as_ref().map(Sum::total),
            def: self.def().total(),
            ar: self.ar().total(),
            called_ar: self.called_ar().into(),
            initiative: self.initiative.total(),
            movement: self.movement.total(),
            spell_points: self.spell_points.total(),
            fate_points: self.fate_points(),
            skills: self.skills.iter().map(|(id, line)| (id.to_string(), line.into())).collect(),
            talents: self.talents.clone(),
            attacks: self.arsenal.attacks.iter().map(|attack| self.attack_view(attack)).collect(),
            schools: self.schools.clone(),
            spells: self.spellbook.spells.iter().map(|known| self.spell_view(&known.spell)).collect(),
            bases: self.spellbook.bases.iter().map(|known| known.base.id.clone()).collect(),
            languages: Languages { spoken, written },
            equipment: self.equipment.clone(),
            coins: self.coins.iter().map(|&(coin, number)| (Coin::id(coin), number)).collect(),
            purchases: self.purchases.clone(),
            problems: self.problems.clone(),
            waived: self.waived.clone(),
            warnings: self.warnings.clone(),
            open_choices: self.open_choices.clone(),
            explain: self.sums().into_iter().map(|(path, sum)| (path, sum.clone())).collect(),
        }
    }

    fn attack_view(&self, attack: &Attack) -> AttackView {
        AttackView {
            weapon: attack.id.clone(),
            skill: attack.skill.clone(),
            name: attack.label().to_string(),
            ab: attack.ab.total(),
            damage: attack.damage.total(),
            range_increment: attack.range_increment,
            notes: self.attack_notes(attack),
            moves: self.move_lines(attack).collect(),
        }
    }

    fn spell_view(&self, spell: &Spell) -> SpellView {
        SpellView {
            id: spell.id.clone(),
            name: spell.name.clone(),
            ctn: spell.ctn + self.spellbook.impedance.total(),
            sp: spell.sp,
            bonus: self.casting(&spell.id).ok().map(|casting| casting.skill.bonus.total()),
        }
    }
}

impl From<&StatLine> for StatView {
    fn from(line: &StatLine) -> Self {
        Self { value: line.value.total(), bonus: line.bonus, save: line.save.total(), maximum: line.maximum }
    }
}

impl From<&SkillLine> for SkillView {
    fn from(line: &SkillLine) -> Self {
        let SkillLine { stat, ranks, favored, .. } = *line;
        Self { name: line.name.clone(), stat, ranks, bonus: line.bonus.total(), favored }
    }
}
