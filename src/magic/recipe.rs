//! A spell described by its parts, for improvising and codifying.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    rules::{Base, MagicRules, Part, Quality, Range, Spell, SpellEntry, Time},
    text::Id,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub school: Option<Id>,
    pub base: Id,
    pub form: Id,
    pub power: Option<u16>,
    pub range: Option<Range>,
    pub duration: Option<Time>,
    pub radius: Option<u16>,
    pub targets: Option<u16>,
    pub element: Option<Quality>,
}

impl Recipe {
    /// The spell as it would be once codified in `school`. The limits of the Base's listed spells bind their forms.
    pub fn build(
        &self,
        id: &Id,
        school: &Id,
        base: &Base,
        listed: &[Spell],
        magic: &MagicRules,
    ) -> Result<Spell, String> {
        let (form_id, form) = base.form(&self.form)?;
        if !base.is_open_to(form, school) {
            return Err(format!(
                "the {} form of the {} Base is not open to the {} School",
                form.name,
                base.name,
                Id::title(school)
            ));
        }
        if let Some(element) = self.element.filter(|element| !form.elements.contains(element)) {
            return Err(format!("the {} form cannot be made of {element}", form.name));
        }
        let of_form = listed.iter().filter(|spell| spell.form.as_ref() == Some(form_id));
        let entry = SpellEntry {
            id: id.clone(),
            name: if self.name.is_empty() {
                format!("Improvised {}", form.name).into()
            } else {
                self.name.as_str().into()
            },
            text: self.text.clone(),
            schools: vec![school.clone()],
            range: self.range,
            duration: self.duration,
            radius: self.radius,
            targets: self.targets,
            power: self.power.unwrap_or(0),
            elements: self.element.map(|element| vec![element]),
            casting_time: of_form.clone().filter_map(|spell| spell.casting_time).max(),
            per_day: of_form.filter_map(|spell| spell.per_day).min(),
            ..SpellEntry::of_form(base, form_id)
        };
        entry.settle(magic, Some(base)).map_err(|cause| format!("{}: {cause}", entry.name))
    }

    /// Takes one part, typed as `PART=VALUE`.
    pub fn set(&mut self, typed: &str) -> Result<(), String> {
        let (key, value) = typed.split_once('=').ok_or(format!("`{typed}` is not a part such as `range=50`"))?;
        match &*Id::new(key) {
            "school" => self.school = Some(Id::new(value)),
            "element" => self.element = Some(value.parse()?),
            part => match part.parse()? {
                Part::Range => self.range = Some(value.parse()?),
                Part::Duration => self.duration = Some(value.parse()?),
                Part::Power => self.power = Some(Part::Power.read(value)? as u16),
                Part::Radius => self.radius = Some(Part::Radius.read(value)? as u16),
                Part::Targets => self.targets = Some(Part::Targets.read(value)? as u16),
            },
        }
        Ok(())
    }
}
