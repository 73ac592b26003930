//! Pricing a spell from its parts.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Base, CastingOption, Change, Form, MagicRules, Part, Range, Shape, Spell, SpellEntry, Time};
use crate::text::Id;

/// Rising rungs of a measure, each with its weight.
type Scale<T> = Vec<(T, i32)>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weights {
    pub range: Scale<i32>,
    pub duration: Scale<Time>,
    pub radius: Scale<i32>,
    pub extra_target: i32,
    /// What each further target adds besides, if the spell is cast at foes. It raises the CTN and SP, but not the CP.
    #[serde(default)]
    pub extra_foe: u16,
}

impl Weights {
    pub fn scale(&self, part: Part) -> Scale<i32> {
        match part {
            Part::Range => self.range.clone(),
            Part::Radius => self.radius.clone(),
            _ => self.duration.iter().map(|&(time, weight)| (time.0, weight)).collect(),
        }
    }

    fn for_foe(&self, form: Option<&Form>) -> i32 {
        if form.is_some_and(Form::is_hostile) { self.extra_foe.into() } else { 0 }
    }

    /// What it weighs to raise one part of a spell. `form` gives the price of its power.
    pub fn of_raising(&self, form: Option<&Form>, shape: &Shape, part: Part, to: i32) -> Result<i32, String> {
        let from = shape.get(part);
        let stepped = |step: super::Step| ((to - from - 1) / step.by + 1).saturating_mul(step.weight).min(10_000);
        if to <= from {
            return if to == from { Ok(0) } else { Err(format!("its {part} cannot be less than {}", part.show(from))) };
        }
        match (part, form.and_then(|form| form.step), form.and_then(|form| form.range_step)) {
            (Part::Power, Some(step), _) | (Part::Range, _, Some(step)) => Ok(stepped(step)),
            (Part::Power, None, _) => Err("it has no number to raise".into()),
            (Part::Duration, ..) if from == 0 => Err("it has no duration to lengthen".into()),
            (Part::Range | Part::Radius | Part::Targets, ..) if shape.range == Range::Caster => {
                Err(format!("it works on the caster alone, so its {part} cannot change"))
            }
            (Part::Targets, ..) => Ok(stepped(super::Step { by: 1, weight: self.extra_target + self.for_foe(form) })),
            _ => {
                let scale = self.scale(part);
                let most = scale.last().map_or(0, |rung| rung.0);
                let weight = |value: i32| match scale.iter().find(|rung| rung.0 >= value) {
                    _ if value == 0 => Ok(0),
                    Some(rung) => Ok(rung.1),
                    None => Err(format!("the most {part} that a Base gives is {}", part.show(most))),
                };
                // A step within one rung still costs something, or it could be had for nothing.
                Ok((weight(to)? - weight(from)?).max(1))
            }
        }
    }

    /// The weight of each part in which `shape` goes beyond the form.
    pub fn of_shape(&self, form: &Form, shape: &Shape) -> Result<Vec<(Part, i32)>, String> {
        let weigh = |&part| Ok((part, self.of_raising(Some(form), &form.shape(), part, shape.get(part))?));
        Part::ALL.iter().map(weigh).filter(|weighed| !matches!(weighed, Ok((_, 0)))).collect()
    }
}

impl Part {
    /// A value of this part with its unit.
    pub fn show(self, value: i32) -> String {
        match self {
            Self::Power => format!("+{value}"),
            Self::Range | Self::Radius => format!("{value}'"),
            Self::Duration => Time(value).to_string(),
            Self::Targets => value.to_string(),
        }
    }
}

impl MagicRules {
    /// The SP for so much CTN: a whole spell's above the base, or an option's.
    pub fn sp_for(&self, ctn: i32) -> i32 {
        (ctn.max(0) + self.ctn_per_sp - 1) / self.ctn_per_sp
    }

    pub fn built_ctn(&self, form: &Form, shape: &Shape) -> Result<i32, String> {
        let parts: i32 = self.weights.of_shape(form, shape)?.iter().map(|(_, weight)| weight).sum();
        Ok(self.base_ctn + form.weight + parts)
    }

    /// The Casting Options of a built spell: the next step of each part that it can raise.
    fn options_of(&self, form: &Form, shape: &Shape) -> IndexMap<Id, CastingOption> {
        let next_rung = |part| self.weights.scale(part).iter().map(|rung| rung.0).find(|&rung| rung > shape.get(part));
        let small = |value: i32| u16::try_from(value).ok();
        let range = match form.range_step {
            Some(step) => small(step.by).map(|by| (true, Change::Range(by))),
            None => next_rung(Part::Range).and_then(small).map(|to| (false, Change::Range(to))),
        };
        let power_name = if form.damage.is_some() { "Increased Base Damage" } else { "Increased Effect" };
        let offers = [
            (power_name, form.step.and_then(|step| small(step.by)).map(|by| (true, Change::Power(by)))),
            ("Increased Range", range),
            ("Increased Duration", next_rung(Part::Duration).map(|to| (false, Change::Duration(Time(to))))),
            (
                "Additional Targets",
                (form.damage.is_none() && !form.effects.is_empty()).then_some((true, Change::Targets(1))),
            ),
        ];
        let priced = offers.into_iter().filter_map(|(name, offer)| {
            let (repeats, change) = offer?;
            let (part, value) = change.part()?;
            let to = if repeats { shape.get(part) + value } else { value };
            let ctn = self.weights.of_raising(Some(form), shape, part, to).ok()?;
            let (per, to) = if repeats { (Some(change), None) } else { (None, Some(change)) };
            let option = CastingOption {
                name: name.into(),
                ctn: small(ctn)?,
                sp: small(self.sp_for(ctn))?,
                per,
                to,
                needs: None,
            };
            Some((Id::new(name), option))
        });
        priced.collect()
    }
}

impl SpellEntry {
    /// The smallest spell of a form, with no name and no School.
    pub fn of_form(base: &Base, form: &Id) -> Self {
        Self {
            id: base.id.specialised(form),
            name: Default::default(),
            aliases: Vec::new(),
            text: String::new(),
            schools: Vec::new(),
            base: Some(base.id.clone()),
            form: Some(form.clone()),
            ctn: None,
            sp: None,
            cost: None,
            range: None,
            duration: None,
            radius: None,
            targets: None,
            power: 0,
            damage: None,
            elements: None,
            save: None,
            effects: None,
            casting_time: None,
            per_day: None,
            options: None,
        }
    }

    /// Fills in what the entry leaves to its form and to the formulas.
    pub fn settle(&self, magic: &MagicRules, base: Option<&Base>) -> Result<Spell, String> {
        let named_form = match (base, &self.form) {
            (Some(base), Some(form)) => Some(base.form(form)?),
            (None, Some(_)) => return Err("a `form` needs its `base`".into()),
            (_, None) => None,
        };
        let form = named_form.map(|(_, form)| form);
        let shape = Shape {
            power: self.power.into(),
            range: self.range.or(form.map(|form| form.range)).unwrap_or_default(),
            duration: self.duration.or(form.map(|form| form.duration)).unwrap_or_default(),
            radius: self.radius.or(form.map(|form| form.radius)).unwrap_or_default().into(),
            targets: self.targets.unwrap_or(1).max(1).into(),
        };
        let (ctn, built_options) = match (self.ctn, form) {
            (Some(ctn), _) => (ctn.into(), IndexMap::new()),
            (None, Some(form)) => (magic.built_ctn(form, &shape)?, magic.options_of(form, &shape)),
            (None, None) => return Err("a spell needs a `ctn`, or a `base` and `form` to build it from".into()),
        };
        let sp_at = |ctn: i32| self.sp.map_or(magic.sp_for(ctn - magic.base_ctn).max(1), i32::from);
        let sp = sp_at(ctn);
        // Further foes are left out of the price, so that no spell that a character has paid for comes to cost more.
        let for_foes = if self.ctn.is_none() { magic.weights.for_foe(form) * (shape.targets - 1) } else { 0 };
        let priced_sp = sp_at(ctn - for_foes.min(ctn));
        Ok(Spell {
            id: self.id.clone(),
            name: self.name.clone(),
            text: form.filter(|_| self.text.is_empty()).map_or(&self.text, |form| &form.text).clone(),
            schools: self.schools.clone(),
            base: base.map(|base| base.id.clone()),
            form: named_form.map(|(id, _)| id.clone()),
            ctn,
            sp,
            cost: self.cost.map_or(priced_sp + magic.cost_over_sp, i32::from),
            shape,
            damage: self.damage.or(form.and_then(|form| form.damage)),
            elements: self.elements.clone().or(form.map(|form| form.elements.clone())).unwrap_or_default(),
            save: self.save.or(form.and_then(|form| form.save)),
            effects: self.effects.clone().or(form.map(|form| form.effects.clone())).unwrap_or_default(),
            casting_time: self.casting_time,
            per_day: self.per_day,
            options: built_options.into_iter().chain(self.options.clone().unwrap_or_default()).collect(),
        })
    }
}
