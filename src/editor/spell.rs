//! A spell of ours takes most of its figures from a form of a Base. Its own form shows them all, as the book would.

use serde_json::{Value as Json, json};

use super::{Topic, form::as_a_form_has_it};
use crate::rules::{Kind, Rules, SpellEntry};

/// A spell's CTN gives its SP, and those give its cost. No longer chain of figures follows from one.
const LONGEST_CHAIN: usize = 3;

/// With every figure that it inherits written out.
pub(super) fn in_full(rules: &Rules, id: &str) -> Json {
    settled(rules, &rules.book().as_json(Kind::Spell, id)).unwrap_or_default()
}

fn settled(rules: &Rules, written: &Json) -> Option<Json> {
    let book = rules.book();
    let entry: SpellEntry = serde_json::from_value(written.clone()).ok()?;
    let base = entry.base.as_ref().and_then(|base| book.bases.get(base));
    let spell = entry.settle(&book.magic, base).ok()?.empowered();
    let shape = spell.shape;
    let if_any = |number: i32| u16::try_from(number).ok().filter(|&number| number > 0);
    Some(json!(SpellEntry {
        text: spell.text,
        ctn: u16::try_from(spell.ctn).ok(),
        sp: u16::try_from(spell.sp).ok(),
        cost: u16::try_from(spell.cost).ok(),
        range: Some(shape.range),
        duration: Some(shape.duration).filter(|time| time.0 > 0),
        radius: if_any(shape.radius),
        targets: if_any(shape.targets).filter(|&targets| targets > 1),
        power: if_any(shape.power).unwrap_or_default(),
        damage: spell.damage,
        elements: Some(spell.elements).filter(|elements| !elements.is_empty()),
        save: spell.save,
        effects: Some(spell.effects).filter(|effects| !effects.is_empty()),
        options: Some(spell.options).filter(|options| !options.is_empty()),
        ..entry
    }))
}

/// What a spell's entry must hold for the spell to be as `shown`, where the packs have it as `written`.
///
/// Whatever still comes out right is left to its Base, and so keeps its mark. A confirmed spell is written out whole.
pub(super) fn to_write(rules: &Rules, topic: &Topic, written: &Json, mut shown: Json, is_confirmed: bool) -> Json {
    let as_shown = |value| as_a_form_has_it(rules, topic, value);
    let before = as_shown(in_full(rules, topic.id()));
    // A blank leaves a figure to the Base's form, so the spell has to leave that form to be rid of one.
    let is_dropped = |key: &&str| shown[key].is_null() && !before[key].is_null();
    if ["save", "damage", "duration", "radius"].iter().any(is_dropped) {
        shown.as_object_mut().map(|keys| keys.shift_remove("form"));
    }
    if is_confirmed || shown["form"] != before["form"] {
        return shown;
    }

    let mut entry = written.clone();
    take_differences(&mut entry, &before, &shown);
    // One figure written out can move others, as a CTN of its own does away with the options that the Base gave.
    for _ in 0..LONGEST_CHAIN {
        let comes_to = settled(rules, &entry).map(as_shown).unwrap_or_default();
        take_differences(&mut entry, &comes_to, &shown);
    }
    entry
}

/// Gives `entry` the `wanted` value of each key in which that differs from what it comes to.
fn take_differences(entry: &mut Json, comes_to: &Json, wanted: &Json) {
    let Some(entry) = entry.as_object_mut() else { return };
    let keys = [comes_to, wanted].into_iter().filter_map(Json::as_object).flat_map(|keys| keys.keys());
    for key in keys.filter(|key| comes_to[key] != wanted[key]) {
        match wanted.get(key) {
            Some(value) => entry.insert(key.clone(), value.clone()),
            None => entry.shift_remove(key),
        };
        // Its main number is shown with its power added in.
        if ["damage", "effects"].contains(&key.as_str()) {
            entry.insert("power".into(), wanted["power"].clone());
        }
    }
}
