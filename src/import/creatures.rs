//! A creature: its name, the stat block from Lvl to # Enc, and any Abilities.

use serde_json::json;

use super::{
    Context,
    block::{Block, Figures},
    lines::{BULLETS, ends_sentence, join, quoted},
    patch::Patch,
    words::Words,
};
use crate::{
    rules::{Book, Kind, Stat, Time, Unit},
    text::Id,
};

const LABELS: [&str; 21] = [
    "Lvl", "Level", "Hits", "Move", "DEF", "AR", "Attacks", "Stats", "Chr", "Con", "Dex", "Int", "Spd", "Str", "Will",
    "Wis", "Skills", "Size", "# Enc", "#Enc", "Enc",
];
const OTHERS: [&str; 6] = ["regenerates", "resists", "immune", "powers", "wears", "unholy"];
/// Of attacks, of skills and of abilities.
const MOST_LISTED: usize = 50;

pub(super) fn read<'a>(block: &mut Block<'_>, context: &'a Context<'a>) -> Result<Patch<'a>, String> {
    let (figures, first_ability) = block.figures(&LABELS, &["Abilities"])?;
    let abilities = first_ability.map(|first| abilities(block, first)).unwrap_or_default();
    let (name, book) = (block.title()?, context.rules.book());
    let mut patch = Patch::new(context, Kind::Creature, block.line, name, book.creatures.named(name).map(|it| &it.id))?;
    let positive = |words: &mut Words| words.number("#").filter(|&number| number > 0);
    patch.set("level", figures.need(if figures.get("Lvl").is_some() { "Lvl" } else { "Level" }, positive)?);
    patch.set("hits", figures.need("Hits", positive)?);
    patch.set("def", figures.need("DEF", |words| words.number("#"))?);
    let mut notes = Vec::new();
    read_movement_and_armor(&mut patch, &figures, &mut notes)?;
    read_stats(&mut patch, &figures, book)?;
    read_attacks(&mut patch, figures.get("Attacks").ok_or("it has no `Attacks:`")?, book, &mut notes)?;
    read_skills(&mut patch, figures.get("Skills").unwrap_or_default(), book, &mut notes);
    let encountered = ["# Enc", "#Enc", "Enc"].into_iter().find_map(|label| figures.get(label));
    for (key, value) in [("size", figures.get("Size")), ("encountered", encountered)] {
        value.into_iter().for_each(|value| patch.set(key, value));
    }
    for ability in abilities {
        match Words::of(&ability).whole(regeneration) {
            Some(every) => {
                patch.merge("regenerates", json!({ "every": every }));
                patch.entry.automated.push(format!("regenerates 1 hit every {every}"));
            }
            None => notes.push(ability),
        }
    }
    if notes.len() > 2 * MOST_LISTED {
        return Err(format!("it has over {} abilities and skills", 2 * MOST_LISTED));
    }
    if !notes.is_empty() {
        patch.set("notes", &notes);
    }
    patch.entry.notes.extend(notes);
    patch.drop_stand_ins(&["text", "notes", "flight"]);
    patch.replace_behaviour(&[], &OTHERS);
    patch.list_kept(&OTHERS);
    Ok(patch)
}

/// One ability for each bullet, or for each sentence that starts a line where there are none.
fn abilities(block: &mut Block<'_>, first: String) -> Vec<String> {
    let mut found: Vec<String> = Some(first).filter(|first| !first.is_empty()).into_iter().collect();
    let mut has_bullets = false;
    while let Some(line) = block.peek(0) {
        let bulleted = line.text.strip_prefix(BULLETS).filter(|rest| !rest.starts_with(char::is_numeric));
        let bulleted = bulleted.or(line.text.strip_prefix("* "));
        match (bulleted, found.last_mut()) {
            _ if line.is_furniture || line.is_number() => block.skip(line.stray()),
            (Some(ability), _) => {
                has_bullets = true;
                found.push(ability.trim().into());
            }
            (None, Some(_)) if line.after_gap => break,
            (None, Some(last)) if line.runs_on() || (has_bullets && !(line.is_heading() && ends_sentence(last))) => {
                join(last, &line.text);
            }
            (None, _) if has_bullets => break,
            (None, _) => found.push(line.text.clone()),
        }
        block.advance(1);
    }
    found.retain(|ability| !ability.is_empty());
    found
}

fn regeneration(words: &mut Words) -> Option<Time> {
    words.take("regenerates|regeneration|regenerate 1 hit per|every|a|an")?;
    let number = words.number("#").unwrap_or(1);
    Some(Time::of(i64::from(number) * i64::from(words.parsed::<Unit>()?.rounds()))).filter(|time| time.0 > 0)
}

fn read_movement_and_armor(patch: &mut Patch<'_>, figures: &Figures, notes: &mut Vec<String>) -> Result<(), String> {
    let movement = figures.get("Move").ok_or("it has no `Move:`")?;
    let mut words = Words::of(movement);
    let feet =
        words.number("# feet|ft?").ok_or_else(|| format!("its `Move:` cannot be read from {}", quoted(movement)))?;
    patch.set("movement", feet);
    match words.whole(|words| words.number("fly|flying|flight #").or_else(|| words.number("# fly|flying|flight"))) {
        Some(flight) => patch.set("flight", flight),
        None => notes.extend((!words.is_done()).then(|| format!("Move: {movement}"))),
    }
    let armor = figures.get("AR").ok_or("it has no `AR:`")?;
    let mut words = Words::of(armor);
    let ar = words.number("#").or_else(|| words.is_any(&["-? -? none?"]).then_some(0));
    patch.set("ar", ar.ok_or_else(|| format!("its `AR:` cannot be read from {}", quoted(armor)))?);
    notes.extend((!words.is_done()).then(|| format!("AR: {armor}")));
    Ok(())
}

fn read_stats(patch: &mut Patch<'_>, figures: &Figures, book: &Book) -> Result<(), String> {
    let (mut values, mut bonuses) = (serde_json::Map::new(), serde_json::Map::new());
    for stat in Stat::ALL {
        let read = |words: &mut Words| Some((i32::from(words.number("#")?), words.signed(), words.signed()));
        let (value, printed_bonus, save) = figures.need(stat.short(), read)?;
        let bonus = printed_bonus.unwrap_or(book.rolls.stat_bonus(value));
        values.insert(stat.to_string(), value.into());
        bonuses.extend((bonus != book.rolls.stat_bonus(value)).then(|| (stat.to_string(), bonus.into())));
        let usual = bonus + book.rolls.save_base;
        if let Some(save) = save.filter(|&save| save != usual) {
            patch.note(format!("The text gives its {} Save as {save}, but {usual} is rolled.", stat.short()));
        }
    }
    patch.set("stats", values);
    patch.put("bonuses", Some(bonuses).filter(|bonuses| !bonuses.is_empty()));
    Ok(())
}

/// Splits a list at each semicolon or comma outside brackets.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts = list.split(move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        matches!(c, ';' | ',') && depth <= 0
    });
    parts.map(str::trim).filter(|item| !item.is_empty())
}

/// "11 Bite (7)": the AB, the name, the Base Damage, and whether it says no more than that.
fn attack(item: &str) -> Option<(i32, &str, Option<u16>, bool)> {
    let (ab, rest) = item.split_once(' ')?;
    let (name, detail) = rest.split_once('(').unwrap_or((rest, ""));
    let (name, mut words) = (name.trim_matches([' ', '*']), Words::of(detail));
    let damage = words.attempt(|words| words.number("#").filter(|_| !words.skip("d|-")));
    let is_named =
        Id::new(name).can_name_an_entry() && !name.contains(char::is_numeric) && detail.matches('(').count() == 0;
    Some((Words::of(ab).whole(Words::signed).filter(|_| is_named)?, name, damage, words.is_done()))
}

fn read_attacks(patch: &mut Patch<'_>, list: &str, book: &Book, notes: &mut Vec<String>) -> Result<(), String> {
    let mut others = patch.keys_of("attacks");
    let mut keys = Vec::new();
    for item in items(list) {
        let (ab, name, damage, is_all) =
            attack(item).ok_or_else(|| format!("the attack {} is not of the form `11 Bite (7)`", quoted(item)))?;
        let key = format!("attacks.{}", Id::new(name));
        if keys.contains(&key) {
            return Err(format!("it has two attacks called {}", quoted(name)));
        } else if keys.len() + others.len() >= MOST_LISTED {
            return Err(format!("it has over {MOST_LISTED} attacks"));
        }
        let is_known = patch.current(&key).is_some() && !patch.is_stand_in(&key);
        let weapon = book.weapons.named(name).map(|weapon| &weapon.id);
        patch.merge(
            &key,
            match damage {
                _ if is_known => json!({ "ab": ab, "damage": damage }),
                Some(damage @ 1..) => json!({ "name": name, "ab": ab, "damage": damage, "weapon": weapon }),
                _ => json!({ "name": name, "ab": ab, "damage": 0, "deals": "none" }),
            },
        );
        if is_known && damage.is_some_and(|damage| damage > 0) {
            patch.drop_stand_ins(&[format!("{key}.deals")]);
        }
        let harm = damage.map_or_else(String::new, |damage| format!(", Base Damage {damage}"));
        patch.entry.automated.push(format!("{name}: AB {ab}{harm}"));
        notes.extend((!is_all || damage.is_none()).then(|| format!("Attack: {item}")));
        patch.entry.is_unfinished |= damage.is_none();
        others.retain(|other| *other != key);
        keys.push(key);
    }
    if keys.is_empty() {
        return Err("its `Attacks:` is empty".into());
    }
    patch.drop_stand_ins(&others);
    Ok(())
}

fn read_skills(patch: &mut Patch<'_>, list: &str, book: &Book, notes: &mut Vec<String>) {
    for item in items(list) {
        let read = item.rsplit_once('(').or(item.rsplit_once(' ')).and_then(|(name, bonus)| {
            // The blocks shorten some names: "Perc."
            let short = name.trim().strip_suffix('.').map(Id::new);
            let mut longer =
                book.skills.iter().filter(|it| short.as_ref().is_some_and(|short| it.id.starts_with(&**short)));
            let skill = book.skills.named(name).or_else(|| longer.next().filter(|_| longer.next().is_none()))?;
            Some((&skill.id, Words::of(bonus).whole(Words::signed)?))
        });
        match read {
            Some((id, bonus)) => patch.set(&format!("skills.{id}"), bonus),
            None => notes.push(format!("Skill: {item}")),
        }
    }
    patch.drop_stand_ins(&patch.keys_of("skills"));
}
