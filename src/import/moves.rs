//! A Move: "Name (cost)", a line of AB, DEF and AP, and its Effects. A known Move may have just one of those two.

use super::{
    Context,
    block::{Block, Figures},
    lines::quoted,
    patch::Patch,
    phrases::{Reading, Subject},
    words::Words,
};
use crate::rules::{Ap, Kind, Usage};

const STATED: [&str; 12] = [
    "purpose",
    "dr",
    "deals",
    "extra_base",
    "extra_scaled",
    "extra_boons",
    "armor",
    "effects",
    "counters",
    "save_bonus",
    "charge",
    "tumble",
];
const OTHERS: [&str; 8] =
    ["needs", "kick", "with_shield", "steadies", "loads", "stops_missiles", "on_the_move", "volley"];

pub(super) fn read<'a>(block: &mut Block<'_>, context: &'a Context<'a>) -> Result<Patch<'a>, String> {
    let (figures, effects) = block.figures(&["AB", "DEF", "AP", "Rng", "Range"], &["Effects", "Effect"])?;
    let text = effects.map(|start| block.prose(start, |_, _| false)).transpose()?.filter(|text| !text.is_empty());
    let (name, cost) = name_and_cost(block.title()?)?;
    let book = context.rules.book();
    let mut patch = Patch::new(context, Kind::Move, block.line, name, book.moves.named(name).map(|it| &it.id))?;
    let has_figures = !figures.text.is_empty();
    if patch.entry.new && (cost.is_none() || !has_figures) {
        return Err("a new Move needs its cost in brackets after its name, and a line of AB, DEF and AP".into());
    }
    if let Some(cost) = cost {
        patch.set("cost", cost);
    }
    if has_figures {
        read_figures(&mut patch, &figures, block.usage)?;
    }
    if let Some(text) = text {
        let mut reading = Reading::of(&text, Subject::Move { block_tn: book.combat.block_tn });
        patch.set("text", text);
        let has_purpose = reading.figures.contains_key("purpose");
        for (key, (value, said)) in std::mem::take(&mut reading.figures) {
            patch.entry.automated.push(said);
            match key {
                // A Move that can be cancelled into and is nothing more is a Dodge.
                "cancels" if patch.is_printed("purpose") || has_purpose => {}
                "cancels" => patch.set("purpose", "dodge"),
                _ => patch.set(key, value),
            }
        }
        patch.describe(reading, true)?;
        patch.replace_behaviour(&STATED, &OTHERS);
    }
    patch.list_kept(&[&STATED[..], &OTHERS].concat());
    Ok(patch)
}

fn name_and_cost(title: &str) -> Result<(&str, Option<u16>), String> {
    let Some((name, cost)) = title.rsplit_once('(').filter(|(_, cost)| cost.contains(char::is_numeric)) else {
        return Ok((title, None));
    };
    let number = Words::of(cost).whole(|words| words.number("cost? # cp?"));
    Ok((name.trim(), Some(number.ok_or_else(|| format!("its cost cannot be read from {}", quoted(title)))?)))
}

fn read_figures(patch: &mut Patch<'_>, figures: &Figures, heading: Option<Usage>) -> Result<(), String> {
    patch.set("ab", figures.need("AB", Words::signed)?);
    patch.set("def", figures.need("DEF", Words::signed)?);
    let ap: Ap = figures.get("AP").ok_or("it has no `AP:`")?.parse()?;
    match ap {
        Ap::Fixed(ap) => patch.set("ap", ap),
        Ap::Basic(_) => patch.set("ap", ap),
    }
    let label = ["Rng", "Range"].into_iter().find(|label| figures.get(label).is_some());
    let range = label.map(|label| figures.need(label, |words| words.number("+? # feet|ft?"))).transpose()?;
    if let Some(feet) = range {
        patch.put("range", Some(feet).filter(|&feet| feet > 0));
    }
    if patch.entry.new {
        let usage = range.map(|_| Usage::Ranged).or(heading).or(matches!(ap, Ap::Basic(_)).then_some(Usage::Melee));
        patch.set("with", usage.map_or(vec![Usage::Melee, Usage::Unarmed], |usage| vec![usage]));
        if usage.is_none() {
            patch.note(
                "The text does not say what it is made with, so melee and unarmed skills can both use it. To narrow \
                 that, paste it under the line `Melee Moves`, `Ranged Moves` or `Unarmed Moves`.",
            );
        }
    } else if let Some(usage) = heading.filter(|_| !patch.is_printed("with")) {
        patch.set("with", [usage]);
    }
    Ok(())
}
