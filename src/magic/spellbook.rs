//! What one caster can cast, and with which skill.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{
    rules::{Base, CastingOption, Form, Rules, STAND_INS, School, Spell, Stat, Sum, mark},
    text::{Id, did_you_mean, keywords},
};

keywords! {
    /// The state of a caster's focus.
    #[derive(Default)]
    pub(crate) enum Focus {
        #[default]
        Held = "held",
        Missing = "missing" | "lost",
        Improper = "improper" | "makeshift",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct CastingSkill {
    pub id: Id,
    pub name: SmolStr,
    pub school: Option<Id>,
    pub ranks: i32,
    #[serde(default)]
    pub stat: Option<Stat>,
    pub stat_bonus: i32,
    pub bonus: Sum,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownSpell {
    pub spell: Spell,
    /// Every name that finds it.
    pub names: Vec<Id>,
    pub ctn_origin: SmolStr,
    pub damage_origin: SmolStr,
    #[serde(default)]
    pub save_origin: SmolStr,
    pub option_origins: IndexMap<Id, SmolStr>,
}

impl KnownSpell {
    pub fn from_pack(rules: &Rules, spell: &Spell) -> Self {
        let origin = |key: &str| SmolStr::from(rules.origin_in_spell(spell, key));
        Self {
            names: rules.spells().names_of(&spell.id),
            ctn_origin: origin("ctn"),
            damage_origin: origin("damage"),
            save_origin: origin("save"),
            option_origins: spell.options.keys().map(|id| (id.clone(), origin(&format!("options.{id}.ctn")))).collect(),
            spell: spell.clone(),
        }
    }

    /// As in "Increased Range (to 50'): CTN +6, SP +2".
    pub fn option_with_price(&self, id: &Id, option: &CastingOption) -> String {
        let mark = mark(self.option_origins.get(id).is_some_and(|origin| origin == STAND_INS));
        format!("{}: CTN +{}{mark}, SP +{}{mark}", option.label(), option.ctn, option.sp)
    }

    /// A spell that the caster built and codified.
    pub fn codified(spell: Spell, origin: &str) -> Self {
        Self {
            names: vec![Id::new(&spell.name)],
            ctn_origin: origin.into(),
            damage_origin: origin.into(),
            save_origin: origin.into(),
            option_origins: spell.options.keys().map(|id| (id.clone(), origin.into())).collect(),
            spell,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownBase {
    pub base: Base,
    /// The caster's own Schools that have it, and in which he has the ranks to use it.
    pub schools: Vec<Id>,
    pub origin: SmolStr,
    /// The packs' spells of this Base, whose prices and limits bind what is built from it.
    #[serde(default)]
    pub listed: Vec<Spell>,
}

impl KnownBase {
    /// The forms that are open to this caster.
    pub fn forms(&self) -> impl Iterator<Item = (&Id, &Form)> {
        self.base.forms.iter().filter(|(_, form)| self.schools.iter().any(|school| self.base.is_open_to(form, school)))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spellbook {
    /// The primary School, whose focus every spell needs.
    pub school: Option<School>,
    /// Each Spellcasting skill that has ranks.
    pub skills: Vec<CastingSkill>,
    pub magecraft: Option<CastingSkill>,
    pub spells: Vec<KnownSpell>,
    pub bases: Vec<KnownBase>,
    /// Each scroll's spell, with its place among the caster's supplies.
    pub scrolls: Vec<(KnownSpell, usize)>,
    /// What armor adds to every CTN.
    pub impedance: Sum,
}

impl Spellbook {
    /// The best skill among some Schools.
    pub(super) fn best_skill(&self, fits: impl Fn(Option<&Id>) -> bool) -> Option<&CastingSkill> {
        self.skills.iter().filter(|skill| fits(skill.school.as_ref())).rev().max_by_key(|skill| skill.bonus.total())
    }

    /// The skill that a counterspell is rolled with.
    pub fn strongest(&self) -> Option<&CastingSkill> {
        self.best_skill(|_| true)
    }

    pub fn skill_for(&self, spell: &Spell) -> Result<&CastingSkill, String> {
        let universal = spell.is_universal();
        self.best_skill(|school| universal || school.is_some_and(|school| spell.schools.contains(school))).ok_or_else(
            || {
                let skill = spell
                    .schools
                    .first()
                    .filter(|_| !universal)
                    .map_or(String::new(), |school| format!(": {}", Id::title(school)));
                format!("{} cannot be cast without a rank in Spellcasting{skill}", spell.name)
            },
        )
    }

    pub(super) fn find<'a>(
        spells: impl Iterator<Item = &'a KnownSpell> + Clone,
        typed: &str,
        lack: &str,
    ) -> Result<usize, String> {
        let id = Id::new(typed);
        let by_id = spells.clone().position(|known| known.spell.id == id);
        by_id
            .or_else(|| spells.clone().position(|known| known.names.contains(&id)))
            .ok_or_else(|| format!("{lack} `{typed}`{}", did_you_mean(typed, spells.map(|known| &*known.spell.id))))
    }

    /// What the state of the focus does to Spellcasting rolls.
    pub fn focus_penalty(&self, focus: Focus) -> i32 {
        match (&self.school, focus) {
            (None, _) | (_, Focus::Held) => 0,
            (Some(school), Focus::Missing) => school.without_focus,
            (Some(school), Focus::Improper) => school.improper_focus.unwrap_or(school.without_focus),
        }
    }
}
