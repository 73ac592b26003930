//! What a builder says of a skill: the weapons that it covers, and how a Style stands to it.

use super::{Shop, skill::SkillInfo};
use crate::{
    rules::{Description, Style, StyleChoice},
    text::{Id, list},
};

impl Shop<'_> {
    pub fn about_skill(&self, id: &Id) -> Description {
        let (book, head) = (self.0.rules.book(), id.split().0);
        let text = book.skills.get(head).map(|it| &it.text).or(book.styles.get(head).map(|it| &it.text));
        let sentences = match self.0.skill(id) {
            Ok(skill) if let Some(style) = skill.style => self.about_style(&skill, style),
            _ => self.weapons_of(id),
        };
        Description { text: text.cloned().unwrap_or_default(), sentences, ..Description::default() }
    }

    fn weapons_of(&self, skill: &Id) -> Vec<String> {
        let book = self.0.rules.book();
        let is_for_throwing = *skill == book.combat.thrown_skill;
        let covered = book.weapons.iter().filter(|it| it.group == *skill || (is_for_throwing && it.thrown.is_some()));
        let names = list(covered.map(|weapon| &weapon.name), "and");
        Vec::from_iter((!names.is_empty()).then(|| format!("For {names}.")))
    }

    fn about_style(&self, skill: &SkillInfo<'_>, style: &Style) -> Vec<String> {
        let book = self.0.rules.book();
        let mut sentences = vec![match skill.prerequisite.as_ref().and_then(|id| self.0.skill(id).ok()) {
            Some(SkillInfo { name, .. }) => format!(
                "A Style: you attack with its ranks in place of those in {name}, and it can never have more. {name} \
                 alone is enough to fight with."
            ),
            None => "A Style: a way of fighting with ranks of its own.".into(),
        }];
        if let Some(discount @ 1..) = style.moves.iter().map(|id| book.discount(style, id)).max() {
            sentences.push(format!("Its own Moves cost {discount} CP less."));
        }
        sentences
    }

    /// The Styles that are not on offer for want of a weapon, each with what it needs.
    pub fn styles_out_of_reach(&self) -> Vec<String> {
        let (book, offered) = (self.0.rules.book(), self.skill_names(true));
        let missing = book.styles.iter().filter(|style| offered.keys().all(|id| *style.id != *id.split().0));
        let with_need = |style: &Style| {
            let weapons = style.weapons.iter().filter_map(|id| book.weapons.get(id)).map(|weapon| &weapon.name);
            let need = match (style.choose, list(weapons, "or")) {
                (Some(StyleChoice::Pair), _) => "two light weapons".into(),
                (_, names) if names.is_empty() => "a weapon that suits it".into(),
                (_, names) => names,
            };
            format!("{} needs {need}.", style.name)
        };
        missing.map(with_need).collect()
    }
}
