//! What a purchase changes on the sheet.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    character::{Attack, Sheet, Ware},
    odds::CheckOdds,
    rules::{Kind, Stat},
    text::Id,
};

/// Of the attacks that a purchase changes, only the best are told of.
const MOST_ATTACKS: usize = 2;

/// One figure of the sheet.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct FigureChange {
    figure: String,
    /// Null for one that he did not have.
    from: Option<i32>,
    to: i32,
    #[serde(skip)]
    is_bonus: bool,
}

/// The chance of a roll of a skill.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct ChanceChange {
    pub skill: Id,
    pub tn: i32,
    pub from: f64,
    pub to: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Changes {
    #[serde(rename = "changes")]
    pub figures: Vec<FigureChange>,
    /// For a skill that is not for fighting or casting: its chances at an average TN and at a hard one.
    pub chances: Vec<ChanceChange>,
    /// It makes him harder to hit or to drop.
    #[serde(skip)]
    pub(super) protects: bool,
    /// It makes him hit more often or harder.
    #[serde(skip)]
    pub(super) harms: bool,
}

impl Changes {
    /// `bought` are the wares that lead from the one sheet to the other.
    pub fn between(old: &Sheet, new: &Sheet, bought: &[Ware]) -> Self {
        let mut changes = Self::default();
        changes.figure("hits", old.hits.total(), new.hits.total());
        changes.figure("DEF", old.def_as_armed(), new.def_as_armed());
        changes.figure("AR", old.ar().total(), new.ar().total());
        for (stat, (old, new)) in Stat::ALL.iter().zip(old.stats.iter().zip(&new.stats)) {
            changes.bonus(format!("{} Save", stat.short()), Some(old.save.total()), new.save.total());
        }
        changes.protects = changes.figures.iter().any(|change| change.from < Some(change.to));
        changes.add_attacks(old, new);
        changes.bonus("initiative".into(), Some(old.initiative.total()), new.initiative.total());
        changes.figure("movement", old.movement.total(), new.movement.total());
        changes.figure("SP", old.spell_points.total(), new.spell_points.total());
        changes.figure("most spells", old.most_spells, new.most_spells);
        if !new.spellbook.spells.is_empty() {
            changes.figure("CTN for armor", old.spellbook.impedance.total(), new.spellbook.impedance.total());
        }
        changes.add_skills(old, new, bought);
        for ware in bought {
            match ware.kind {
                Kind::Move => changes.add_move(new, &ware.id),
                Kind::Spell => changes.add_spell(new, &ware.id),
                _ => {}
            }
        }
        changes
    }

    fn figure(&mut self, name: &str, from: i32, to: i32) {
        self.figures.extend((from != to).then(|| FigureChange {
            figure: name.into(),
            from: Some(from),
            to,
            is_bonus: false,
        }));
    }

    fn bonus(&mut self, figure: String, from: Option<i32>, to: i32) {
        self.figures.extend((from != Some(to)).then_some(FigureChange { figure, from, to, is_bonus: true }));
    }

    fn new_figure(&mut self, figure: &str, to: i32) {
        self.figures.push(FigureChange { figure: figure.into(), from: None, to, is_bonus: false });
    }

    fn add_attacks(&mut self, old: &Sheet, new: &Sheet) {
        let figures = |attack: &Attack| (attack.ab.total(), attack.damage.total());
        let earlier = |attack: &Attack| old.arsenal.attacks.iter().find(|it| it.label() == attack.label()).map(figures);
        let mut changed: Vec<&Attack> =
            new.arsenal.attacks.iter().filter(|it| earlier(it) != Some(figures(it))).collect();
        changed.sort_by_key(|attack| -attack.ab.total());
        let mut told: Vec<&Id> = Vec::new();
        for attack in changed {
            if told.len() == MOST_ATTACKS || told.contains(&&attack.id) {
                continue;
            }
            told.push(&attack.id);
            let ((ab, damage), before) = (figures(attack), earlier(attack));
            self.harms |= before < Some((ab, damage));
            self.bonus(format!("{} AB", attack.name), before.map(|(ab, _)| ab), ab);
            match before {
                Some((_, before)) => self.figure(&format!("{} damage", attack.name), before, damage),
                None if attack.arm.is_some() => self.new_figure("damage", damage),
                None => {}
            }
        }
    }

    /// Armor moves many skills at once, so a skill is told of only where CP were spent.
    fn add_skills(&mut self, old: &Sheet, new: &Sheet, bought: &[Ware]) {
        let rolls = &new.rules.book().rolls;
        for (id, skill) in new.skills.iter().filter(|_| !bought.is_empty()) {
            let untrained = old.stats[skill.stat as usize].bonus;
            let (from, to) = (old.skills.get(id).map_or(untrained, |it| it.bonus.total()), skill.bonus.total());
            let has_attack = new.arsenal.attacks.iter().any(|attack| attack.skill == *id);
            let is_for_fights = new.rules.book().skills.get(id.split().0).is_none_or(|it| it.combat.is_some());
            let is_bought = bought.contains(&Ware::rank(id));
            if from == to || has_attack || (is_for_fights && !is_bought) {
                continue;
            }
            self.bonus(skill.name.to_string(), Some(from), to);
            if !is_for_fights && new.spellbook.skills.iter().all(|casting| casting.id != *id) {
                for tn in [rolls.average_tn, rolls.average_tn + rolls.difficulty_step] {
                    let [from, to] = [from, to].map(|bonus| CheckOdds::new(&new.rules, bonus, tn).success());
                    self.chances.push(ChanceChange { skill: id.clone(), tn, from, to });
                }
            }
        }
    }

    /// With his best attack that can make it.
    fn add_move(&mut self, new: &Sheet, id: &str) {
        let Some(it) = new.rules.book().moves.get(id) else { return };
        self.protects |= it.purpose.is_defence() || it.def > 0;
        self.harms |= it.strikes();
        let able = new.arsenal.attacks.iter().filter_map(|attack| Some((attack, new.move_line_of(attack, id)?)));
        let Some((attack, line)) = able.rev().max_by_key(|(_, line)| line.ab) else { return };
        if let Some(ab) = line.ab {
            self.bonus(format!("{} with {}: AB", it.name, attack.name), None, ab);
            line.damage.into_iter().for_each(|damage| self.new_figure("damage", damage));
        }
        if line.total_def != new.def_as_armed() {
            self.figure("DEF that round", new.def_as_armed(), line.total_def);
        }
    }

    fn add_spell(&mut self, new: &Sheet, id: &str) {
        let Ok(casting) = new.casting(id) else { return };
        self.harms |= casting.is_hostile();
        self.protects |= !casting.is_hostile();
        self.bonus(format!("{} against CTN {}:", casting.name, casting.ctn.total()), None, casting.skill.bonus.total());
    }
}

impl fmt::Display for FigureChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |value: i32| if self.is_bonus { format!("{value:+}") } else { value.to_string() };
        match self.from {
            Some(from) => write!(f, "{} {} → {}", self.figure, number(from), number(self.to)),
            None => write!(f, "{} {}", self.figure, number(self.to)),
        }
    }
}

impl fmt::Display for ChanceChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The dice are open-ended, so nothing is certain.
        let [from, to] = [self.from, self.to].map(|chance| (chance * 100.0).clamp(1.0, 99.0));
        write!(f, "TN {}: {from:.0}% → {to:.0}%", self.tn)
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures = self.figures.iter().map(ToString::to_string);
        f.write_str(&figures.chain(self.chances.iter().map(ToString::to_string)).collect::<Vec<_>>().join(", "))
    }
}
