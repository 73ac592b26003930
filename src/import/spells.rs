//! A spell: its name, Cost, CTN, SP Cost, Vs, Range, Duration and Description, then any Casting Options.

use super::{
    Context,
    block::{Block, Figures},
    lines::quoted,
    options,
    patch::Patch,
    phrases::{Reading, Subject, tn, with_bonus},
    words::Words,
};
use crate::{
    rules::{Amount, Kind, Range, Save, Time, UNIVERSAL},
    text::Id,
};

const LABELS: [&str; 7] = ["SP Cost", "Cost", "CTN", "Vs", "Vs.", "Range", "Duration"];
const STATED: [&str; 3] = ["damage", "save", "effects"];
const OTHERS: [&str; 7] = ["form", "power", "elements", "radius", "targets", "casting_time", "per_day"];

pub(super) fn read<'a>(block: &mut Block<'_>, context: &'a Context<'a>) -> Result<Patch<'a>, String> {
    let (figures, description) = block.figures(&LABELS, &["Description"])?;
    let stops = |text: &str, line: &_| options::is_header(line) || ends_with_base(text.trim_end_matches('.'));
    let description = description.map(|start| block.prose(start, stops)).transpose()?.unwrap_or_default();
    let mut unread_rows = Vec::new();
    let rows = options::rows(block, &mut unread_rows)?;
    let name = block.title()?;
    let known = context.rules.spells().named(name);
    let mut patch = Patch::new(context, Kind::Spell, block.line, name, known.map(|spell| &spell.id))?;
    read_schools(&mut patch, context, known.map_or(&[], |spell| &spell.schools));
    read_price(&mut patch, context, &figures)?;
    read_reach(&mut patch, &figures);

    let split = split_base(&description);
    let (text, base) = split.as_ref().map_or((description.as_str(), None), |(text, base)| (text.trim(), Some(*base)));
    match base.map(|name| context.rules.book().bases.find(name)) {
        Some(Ok(base)) => {
            patch.set("base", &base.id);
            if known.is_some_and(|spell| spell.base.as_ref() != Some(&base.id)) {
                patch.unset("form");
            }
        }
        Some(Err(cause)) => patch.note(format!("Its Base was not set: {cause}")),
        None => {}
    }

    let versus = figures.get("Vs").or(figures.get("Vs.")).unwrap_or_default();
    let is_attack = Words::of(versus).is_any(&["def"]);
    let save = Words::of(versus).whole(|words| Some(Save { stat: words.parsed()?, tn: tn(words)? }));
    if let Some(save) = save {
        patch.set("save", save);
        patch.entry.automated.push(save.to_string());
    } else if !is_attack && !is_blank(versus) {
        patch.note(format!("Vs: {versus}"));
    }
    let mut reading = Reading::of(text, Subject::Spell { has_save: save.is_some() });
    let damage = if is_attack { take_damage(&mut reading) } else { None };
    if let Some(damage) = damage {
        patch.set("damage", damage);
        patch.entry.automated.push(format!("cast against DEF, for Base Damage {damage}"));
    } else if is_attack && !patch.is_printed("damage") {
        patch.note("It is cast against DEF, but gives no one Base Damage: the GM compares the roll with DEF.");
    }
    if save.is_none() && damage.is_none() && !is_blank(versus) {
        // Its effects hang on a roll that will not be made.
        reading = Reading {
            notes: super::lines::sentences(text).into_iter().map(Into::into).collect(),
            ..Reading::default()
        };
    }
    if !text.is_empty() {
        patch.set("text", text);
        patch.describe(reading, damage.is_some())?;
        patch.replace_behaviour(&STATED, &OTHERS);
    }
    patch.list_kept(&[&STATED[..], &OTHERS].concat());
    if let Some(row) = unread_rows.first() {
        patch.leave_unread(format!("The Casting Option {} could not be read.", super::lines::quoted(row)));
    }
    options::apply(&mut patch, rows, known, damage.is_some());
    Ok(patch)
}

fn is_blank(value: &str) -> bool {
    Words::of(value).is_any(&["-? -?", "none|instant|instantaneous", "n a"])
}

/// The description without its "(Base: Attack)", and the name in that.
fn split_base(text: &str) -> Option<(String, &str)> {
    let (before, tail) = text.split_at(text.to_ascii_lowercase().rfind("(base:")?);
    let (base, after) = tail.split_once(':')?.1.split_once(')')?;
    Some((format!("{}{}", before.trim(), after.trim_start_matches('.')), base.trim()))
}

/// This is asked after every line, so it looks only at the end.
fn ends_with_base(text: &str) -> bool {
    text.ends_with(')') && split_base(&text[text.floor_char_boundary(text.len().saturating_sub(80))..]).is_some()
}

fn read_schools(patch: &mut Patch<'_>, context: &Context<'_>, current: &[Id]) {
    match &context.school {
        Some(school) => {
            // Universal is where a spell waits when its School was not given.
            let stays =
                |id: &&Id| !patch.is_stand_in("schools") && (patch.is_printed("schools") || &***id != UNIVERSAL);
            let schools: indexmap::IndexSet<&Id> = current.iter().filter(stays).chain([school]).collect();
            patch.set("schools", schools);
        }
        None if patch.entry.new => {
            patch.set("schools", [UNIVERSAL]);
            patch
                .note("No School was given, so it is listed as Universal. Import it again with its School to move it.");
        }
        None => {}
    }
}

fn read_price(patch: &mut Patch<'_>, context: &Context<'_>, figures: &Figures) -> Result<(), String> {
    let prices = Words::of(&figures.text).take("cost mj # mn # n #");
    let Some(&[major, minor, full]) = prices.as_deref() else {
        return Err("its cost is not of the form `Cost: (Mj 3/Mn 4/N 5)`".into());
    };
    patch.set("cost", full);
    patch.set("ctn", figures.need("CTN", |words| words.number("#"))?);
    patch.set("sp", figures.need("SP Cost", |words| words.number("#"))?);
    for (short, printed) in [("Mj", major), ("Mn", minor)] {
        let paid = context.rules.book().casters.named(short).map(|caster| caster.price_of(full.into()));
        if let Some(paid) = paid.filter(|&paid| paid != i32::from(printed)) {
            patch.note(format!("The text says {short} {printed}, but that caster's discount makes the price {paid}."));
        }
    }
    Ok(())
}

fn read_reach(patch: &mut Patch<'_>, figures: &Figures) {
    if let Some(value) = figures.get("Range") {
        match value.replace(',', "").trim_end_matches('.').parse::<Range>() {
            Ok(Range::Feet(feet)) => patch.set("range", feet),
            Ok(range) => patch.set("range", range),
            Err(_) => {
                patch.drop_stand_ins(&["range"]);
                patch.note(format!("Its range, {}, is for the GM to apply.", quoted(value)));
            }
        }
    }
    if let Some(value) = figures.get("Duration") {
        match value.trim_end_matches('.').parse::<Time>() {
            Ok(time) => patch.set("duration", time),
            Err(_) if is_blank(value) => patch.unset("duration"),
            Err(_) => {
                patch.drop_stand_ins(&["duration"]);
                patch.note(format!("Its duration, {}, is for the GM to apply.", quoted(value)));
            }
        }
    }
}

/// The Base Damage of a spell cast against DEF, if just one is given. Its sentence stays a note if it says more.
fn take_damage(reading: &mut Reading) -> Option<Amount> {
    fn phrase(words: &mut Words) -> Option<Amount> {
        let hits = words.number("base damage of|is # hits|hit|points?")?;
        with_bonus(hits, words).filter(|_| !words.skip("+|-|d|per|plus|for|times|x"))
    }
    let mentions = |note: &&String| Words::of(note).seek(|words| words.take("base damage")).is_some();
    let mut notes = reading.notes.iter().filter(mentions);
    let (note, mut words) = notes.next().map(|note| (note.clone(), Words::of(note)))?;
    let damage = words.seek(phrase)?;
    if words.seek(phrase).is_some() || notes.any(|other| Words::of(other).seek(phrase).is_some()) {
        return None;
    }
    let says_no_more = Words::of(&note).whole(|words| {
        words.skip("if it strikes|hits");
        words.take("it|this does|deals|has a?").and_then(|_| phrase(words))
    });
    reading.notes.retain(|other| says_no_more.is_none() || *other != note);
    Some(damage)
}
