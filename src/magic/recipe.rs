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
    /// The spell as it would be once codified in `school`.
    pub fn build(&self, id: &Id, school: &Id, base: &Base, magic: &MagicRules) -> Result<Spell, String> {
        let (_, form) = base.form(&self.form)?;
        if !base.is_open_to(form, school) {
            return Err(format!(
                "the {} form of the {} Base is not open to the School `{school}`",
                form.name, base.name
            ));
        }
        if let Some(element) = self.element.filter(|element| !form.elements.contains(element)) {
            return Err(format!("the {} form cannot be made of {element}", form.name));
        }
        let entry = SpellEntry {
            id: id.clone(),
            name: if self.name.is_empty() {
                format!("Improvised {}", form.name).into()
            } else {
                self.name.as_str().into()
            },
            aliases: Vec::new(),
            text: self.text.clone(),
            schools: vec![school.clone()],
            base: Some(base.id.clone()),
            form: Some(self.form.clone()),
            ctn: None,
            sp: None,
            cost: None,
            range: self.range,
            duration: self.duration,
            radius: self.radius,
            targets: self.targets,
            power: self.power.unwrap_or(0),
            damage: None,
            elements: self.element.map(|element| vec![element]),
            save: None,
            effects: None,
            casting_time: None,
            per_day: None,
            options: None,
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
