//! What a builder may offer for the choices that cost no CP.

use indexmap::IndexMap;

use super::{Choice, List, Sheet, Shop, moves::suits_class_kata};
use crate::{
    rules::{Background, Class, Quality, Race, SPELLCASTING, Stat},
    text::Id,
};

/// Printed names by id, in the order to list them.
pub(crate) type Options = IndexMap<Id, String>;

/// The skills that could be Favored.
pub(crate) struct Favorable {
    /// Those that the class favors.
    pub given: Options,
    /// Those that are picked, or could be.
    pub open: Options,
}

/// How a character comes by his next level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NextLevel {
    /// His XP have earned it.
    Earned,
    /// His XP fall short, so the GM would have to grant it.
    Unearned,
    /// He tracks no XP, so levels are the GM's to give.
    Untracked,
}

impl Sheet {
    pub(crate) fn next_level(&self) -> NextLevel {
        match self.xp {
            None => NextLevel::Untracked,
            Some(_) if self.open_choices.iter().any(|open| open.choice == Choice::LevelUp) => NextLevel::Earned,
            Some(_) => NextLevel::Unearned,
        }
    }
}

impl<'a> Shop<'a> {
    pub fn race(&self) -> Option<&'a Race> {
        self.0.race
    }

    pub fn class(&self) -> Option<&'a Class> {
        self.0.class
    }

    pub fn background(&self) -> Option<&'a Background> {
        self.0.background
    }

    fn skills_where(&self, suits: impl Fn(&Id) -> bool) -> Options {
        let mut skills = self.skill_names(false);
        skills.retain(|id, _| suits(id));
        skills
    }

    /// The skill that caps a Style's ranks.
    pub fn prerequisite_of(&self, skill: &str) -> Option<Id> {
        self.0.skill(skill).ok()?.prerequisite
    }

    /// Whether a skill is one to fight or to cast with.
    pub fn is_for_fights(&self, skill: &Id) -> bool {
        self.is_combat_skill(skill) || skill.split().0 == SPELLCASTING
    }

    pub fn stat_of(&self, skill: &str) -> Option<Stat> {
        self.0.skill(skill).ok().map(|skill| skill.stat)
    }

    pub fn ranks(&self, skill: &str) -> i32 {
        self.0.ranks(skill)
    }

    /// How many Favored picks are left that only a Combat Skill can take.
    pub fn combat_picks_left(&self) -> usize {
        self.0.placed_picks().1
    }

    /// What is left of the CP that the class gives for Moves.
    pub fn allowance_left(&self) -> i32 {
        self.0.allowance.0
    }

    pub fn is_style(&self, id: &Id) -> bool {
        self.0.rules.book().styles.get(id.split().0).is_some()
    }

    /// A Style is Favored whole, whatever weapons it is then learned for.
    pub fn favorable_skills(&self) -> Favorable {
        let skills = self.skill_names(true).into_iter().filter(|(id, _)| !self.is_style(id));
        let styles = self.0.rules.book().styles.iter().map(|style| (style.id.clone(), style.name.to_string()));
        let picked = self.chosen(List::Favored);
        let (given, open) = skills.chain(styles).partition(|(id, _)| self.is_favored(id) && !picked.contains(id));
        Favorable { given, open }
    }

    /// The Combat Skills, and the specialisations of any skill whose ranks a Background leaves to share out.
    pub fn background_skills(&self) -> Options {
        let granted = self.0.rules.book().backgrounds.iter().flat_map(|background| background.ranks.keys());
        let shared: Vec<&Id> = granted.filter(|id| self.0.skill(id).is_ok_and(|skill| skill.fault.is_some())).collect();
        // A Style that another skill caps would be refused until that one has ranks.
        let is_capped = |id: &Id| self.prerequisite_of(id).is_some_and(|cap| self.ranks(&cap) == 0);
        let fights = |id: &Id| self.is_combat_skill(id) && !is_capped(id);
        self.skills_where(|id| fights(id) || shared.iter().any(|skill| ***skill == *id.split().0))
    }

    /// The skills that Combat Training's further bonus could go to.
    pub fn combat_training_skills(&self) -> Options {
        self.skills_where(|id| self.0.skill(id).is_ok_and(|skill| self.0.suits_combat_training(&skill)))
    }

    /// The Styles that the class's free Moves could be in.
    pub fn class_styles(&self) -> Options {
        self.skills_where(|id| self.is_style(id))
    }

    /// The weapons that the class's Katas could be for, if it gives any or the file names any.
    pub fn kata_weapons(&self) -> Option<Options> {
        let has_katas = self.class().is_some_and(|class| class.katas > 0) || !self.chosen(List::Katas).is_empty();
        let weapons = self.0.rules.book().weapons.iter().filter(|weapon| suits_class_kata(weapon));
        has_katas.then(|| weapons.map(|weapon| (weapon.id.clone(), weapon.name.to_string())).collect())
    }

    /// The elements among which any form of a Spell Base gives a choice.
    pub fn elements(&self) -> Vec<Quality> {
        let forms = self.0.rules.book().bases.iter().flat_map(|base| base.forms.values());
        let choices = forms.filter(|form| form.elements.len() > 1).flat_map(|form| form.elements.iter().copied());
        choices.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}
