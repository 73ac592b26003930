//! The values that a caster can pick for the parts of a spell that he alters or improvises.

use super::{Request, Source, Spellbook};
use crate::rules::{Form, MagicRules, Part, Range, Step, Time};

/// A part that rises by equal steps is offered for so many of them.
const STEPS_OFFERED: i32 = 12;

impl Request {
    /// Sets a part through the spell's Base. Power is what is added.
    pub fn set_part(&mut self, part: Part, value: i32) {
        let Source::Improvised(recipe) = &mut self.source else {
            self.altered.retain(|(other, _)| *other != part);
            return self.altered.push((part, value));
        };
        let small = u16::try_from(value).ok();
        match part {
            Part::Power => recipe.power = small,
            Part::Range => recipe.range = Some(Range::Feet(value)),
            Part::Duration => recipe.duration = Some(Time(value)),
            Part::Radius => recipe.radius = small,
            Part::Targets => recipe.targets = small,
        }
    }

    /// What [`Self::set_part`] has set.
    pub fn part(&self, part: Part) -> Option<i32> {
        let Source::Improvised(recipe) = &self.source else {
            return self.altered.iter().find(|(other, _)| *other == part).map(|&(_, value)| value);
        };
        match part {
            Part::Power => recipe.power.map(i32::from),
            Part::Range => recipe.range.map(Range::feet),
            Part::Duration => recipe.duration.map(|time| time.0),
            Part::Radius => recipe.radius.map(i32::from),
            Part::Targets => recipe.targets.map(i32::from),
        }
    }
}

impl Spellbook {
    /// The form that a spell is built on, if he knows its Base.
    pub fn form_of(&self, source: &Source) -> Option<&Form> {
        let (base, form) = match source {
            Source::Improvised(recipe) => (&recipe.base, &recipe.form),
            Source::Known(id) => {
                let spell = &self.spells.iter().find(|known| *known.spell.id == **id)?.spell;
                spell.base.as_ref().zip(spell.form.as_ref())?
            }
            Source::Scroll(_) => return None,
        };
        self.bases.iter().find(|known| known.base.id == *base)?.base.forms.get(form)
    }

    /// The values above its own that one part of a spell can be given. Each is put to the test of casting it.
    pub fn values_for(&self, source: &Source, part: Part, magic: &MagicRules) -> Vec<i32> {
        let plain = Request::new(source.clone());
        let (Some(form), Ok(usual)) = (self.form_of(source), self.prepare(&plain, magic)) else { return Vec::new() };
        let least = if part == Part::Power { 0 } else { usual.shape.get(part) };
        let by_steps =
            |by: i32| (1..=STEPS_OFFERED).map(|steps| least.saturating_add(steps.saturating_mul(by))).collect();
        let mut values: Vec<i32> = match (part, form.step, form.range_step) {
            (Part::Power, Some(Step { by, .. }), _) | (Part::Range, _, Some(Step { by, .. })) => by_steps(by),
            (Part::Power, None, _) => Vec::new(),
            (Part::Targets, ..) => by_steps(1),
            _ => magic.weights.scale(part).into_iter().map(|(rung, _)| rung).collect(),
        };
        values.retain(|&value| {
            let mut request = plain.clone();
            request.set_part(part, value);
            value > least && self.prepare(&request, magic).is_ok()
        });
        values
    }
}
