//! What a skill's id means, once its specialisation is read.

use smol_str::SmolStr;

use super::{build::Build, problem::Rule};
use crate::{
    rules::{Kind, SPELLCASTING, Size, Skill, Stat, Style, StyleChoice, Usage, Weapon, split_specialisation},
    text::{Id, did_you_mean, list, name},
};

pub(crate) const MAGECRAFT: &str = "magecraft";

#[derive(Debug, Clone)]
pub(super) struct SkillInfo<'a> {
    pub id: Id,
    pub name: SmolStr,
    pub stat: Stat,
    pub stat_origin: &'a str,
    pub combat: Option<Usage>,
    pub style: Option<&'a Style>,
    /// A Style's chosen weapon, or its pair with the primary first.
    pub weapons: Vec<&'a Weapon>,
    /// The skill that caps a Style's ranks.
    pub prerequisite: Option<Id>,
    /// What is wrong with the specialisation. The skill still counts, so that nothing bought is lost.
    pub fault: Option<(Rule, String)>,
}

impl<'a> Build<'a> {
    /// Reads a skill's id or printed name, or says why it is none.
    pub fn skill(&self, typed: &str) -> Result<SkillInfo<'a>, String> {
        let book = self.rules.book();
        let (head, choice) = split_specialisation(typed);
        match book.skills.named_beside(&book.styles, head) {
            (Some(skill), _) if &*skill.id == SPELLCASTING => self.spellcasting(skill, choice),
            (Some(skill), _) => Ok(self.plain_skill(skill, choice.map(Id::new).as_deref())),
            (_, Some(style)) => self.style(style, choice),
            _ => Err(match book.skills.absence_of(head).or(book.styles.absence_of(head)) {
                Some(absence) => absence.to_owned(),
                None => {
                    let nearest = did_you_mean(head, book.skills.ids().chain(book.styles.ids()));
                    format!("there is no skill `{typed}`{nearest}")
                }
            }),
        }
    }

    pub fn plain_skill(&self, skill: &'a Skill, choice: Option<&str>) -> SkillInfo<'a> {
        let listed = choice.and_then(|choice| skill.specialisations.get(choice));
        let key =
            choice.filter(|_| listed.is_some()).map_or("stat".into(), |choice| format!("specialisations.{choice}"));
        let fault = match (&skill.specialised_by, choice) {
            (Some(by), None) => {
                Some(format!("{} is learned one {by} at a time: write `{}:` and the {by}", skill.name, skill.id))
            }
            (None, Some(choice)) if listed.is_none() => {
                Some(format!("{} has no specialisation `{choice}`", skill.name))
            }
            _ => None,
        };
        SkillInfo {
            id: choice.map_or_else(|| skill.id.clone(), |choice| skill.id.specialised(choice)),
            name: choice.map_or_else(
                || skill.name.clone(),
                |it| format!("{}: {}", skill.name, name::tidy(&Id::title(it))).into(),
            ),
            stat: *listed.unwrap_or(&skill.stat),
            stat_origin: self.rules.origin_of(Kind::Skill, &skill.id, &key),
            combat: skill.combat,
            style: None,
            weapons: Vec::new(),
            prerequisite: None,
            fault: fault.map(|message| (Rule::Specialisation, message)),
        }
    }

    /// Every Spellcasting skill rolls on the primary School's stat, and the plain skill turns into that School's.
    fn spellcasting(&self, skill: &'a Skill, choice: Option<&str>) -> Result<SkillInfo<'a>, String> {
        let primary = self.schools().first().copied();
        let school = choice.map(|choice| self.rules.book().schools.find(choice)).transpose()?.or(primary);
        let mut info = self.plain_skill(skill, None);
        if let Some(school) = school {
            info.id = skill.id.specialised(&school.id);
            info.name = format!("{}: {}", skill.name, school.name).into();
        }
        if let Some(primary) = primary {
            info.stat = primary.stat;
            info.stat_origin = self.rules.origin_of(Kind::School, &primary.id, "stat");
        }
        Ok(info)
    }

    fn style(&self, style: &'a Style, choice: Option<&str>) -> Result<SkillInfo<'a>, String> {
        let book = self.rules.book();
        let chosen = choice.into_iter().flat_map(|names| names.split('+'));
        let mut weapons: Vec<&Weapon> = chosen.map(|name| book.find_style_weapon(name)).collect::<Result<_, _>>()?;
        weapons.sort_by_key(|weapon| std::cmp::Reverse(weapon.size));
        let prerequisite =
            weapons.first().filter(|_| style.choose.is_some()).map(|it| &it.group).or(style.prerequisite.as_ref());
        let (stat, stat_origin) = match (style.stat, prerequisite.and_then(|id| self.root_skill(id))) {
            (None, Some(found)) => found,
            (stat, _) => (stat.unwrap_or(Stat::Str), self.rules.origin_of(Kind::Style, &style.id, "stat")),
        };
        let joined =
            |part: fn(&Weapon) -> &str, by: &str| weapons.iter().map(|it| part(it)).collect::<Vec<_>>().join(by);
        let (id, name) = match weapons.is_empty() {
            true => (style.id.clone(), style.name.clone()),
            false => (
                style.id.specialised(&joined(|it| &it.id, "+")),
                format!("{}: {}", style.name, joined(|it| &it.name, " + ")).into(),
            ),
        };
        let fault = self.choice_fault(style, &weapons);
        let prerequisite = prerequisite.cloned();
        Ok(SkillInfo {
            id,
            name,
            stat,
            stat_origin,
            combat: Some(style.combat),
            style: Some(style),
            weapons,
            prerequisite,
            fault,
        })
    }

    /// The stat of a prerequisite, which may itself be a Style. Packs with circles are refused, so this ends.
    fn root_skill(&self, mut id: &'a Id) -> Option<(Stat, &'a str)> {
        let book = self.rules.book();
        while let Some(style) = book.styles.get(id) {
            match style.stat {
                Some(stat) => return Some((stat, self.rules.origin_of(Kind::Style, id, "stat"))),
                None => id = style.prerequisite.as_ref()?,
            }
        }
        Some((book.skills.get(id)?.stat, self.rules.origin_of(Kind::Skill, id, "stat")))
    }

    fn choice_fault(&self, style: &Style, weapons: &[&Weapon]) -> Option<(Rule, String)> {
        let Style { id, name, .. } = style;
        let suits = |weapon: &&Weapon| {
            let usage = self.rules.book().skills.get(&weapon.group).and_then(|skill| skill.combat);
            usage == Some(style.combat) && (style.weapons.is_empty() || style.weapons.contains(&weapon.id))
        };
        let paired = |first: Size, second: Size| style.pairs.contains(&[first, second]);
        match (style.choose, weapons) {
            (None, []) => None,
            (None, _) => Some((Rule::StyleWeapon, format!("{name} has no chosen weapon: write `{id}` alone"))),
            (Some(StyleChoice::Weapon), [only]) if suits(only) => None,
            (Some(StyleChoice::Weapon), _) => {
                let among = if style.weapons.is_empty() { "its weapon".into() } else { list(&style.weapons, "or") };
                Some((Rule::StyleWeapon, format!("{name} is learned for one weapon: write `{id}:` and {among}")))
            }
            (Some(StyleChoice::Pair), [first, second])
                if weapons.iter().all(suits) && paired(first.size, second.size) =>
            {
                None
            }
            (Some(StyleChoice::Pair), _) => {
                let legal = list(style.pairs.iter().map(|[first, second]| format!("{first} + {second}")), "or");
                let chosen = list(weapons.iter().map(|it| format!("{} ({})", it.name, it.size)), "and");
                let chosen = if weapons.is_empty() {
                    format!("write it like `{id}:short-sword+dagger`")
                } else {
                    format!("not {chosen}")
                };
                Some((Rule::WeaponPair, format!("{name} pairs two {} weapons of size {legal}; {chosen}", style.combat)))
            }
        }
    }
}
