//! A spell's table of Casting Options: "Increased Range (to 100') +5 +2".

use std::collections::HashSet;

use super::{
    block::Block,
    lines::{Line, join},
    patch::Patch,
    words::{Words, cell},
};
use crate::{
    rules::{CastingOption, Change, Part, Spell, Time, Unit},
    text::Id,
};

const MOST_LINES_OF_A_ROW: usize = 6;
const MOST_OPTIONS: usize = 50;

pub(super) struct Row {
    label: String,
    ctn: u16,
    sp: u16,
}

pub(super) fn is_header(line: &Line) -> bool {
    line.has("option") && Words::of(&line.text).is_any(&["casting options|option +? ctn? +? sp?"])
}

/// The rows of the table that comes next, if one does. Any line with figures that is no row is added to `unread`.
pub(super) fn rows(block: &mut Block<'_>, unread: &mut Vec<String>) -> Result<Vec<Row>, String> {
    let Some(before) = (0..5).find(|&ahead| block.peek(ahead).is_some_and(is_header)) else { return Ok(Vec::new()) };
    (0..before).for_each(|_| block.pass());
    let mut rows = Vec::new();
    while let Some(line) = block.peek(0) {
        if is_header(line) || Words::of(&line.text).is_any(&["ctn? sp?", "- -? -? -? -? -? -? -? -?"]) {
            block.advance(1);
            let by_column = rows_by_column(block).unwrap_or_default();
            block.advance(3 * by_column.len());
            rows.extend(by_column);
        } else if let Some((row, lines)) = row_at(block, 0) {
            rows.push(row);
            block.advance(lines);
        } else if line.is_furniture || line.is_number() {
            block.pass();
        } else if (1..=3).any(|ahead| row_at(block, ahead).is_some()) || (!line.after_gap && !line.is_heading()) {
            unread.extend(line.text.contains('+').then(|| line.text.clone()));
            block.skip(line.skipped("is not a Casting Option with its CTN and SP"));
            block.advance(1);
        } else {
            break;
        }
    }
    Some(rows).filter(|rows| rows.len() <= MOST_OPTIONS).ok_or(format!("it has over {MOST_OPTIONS} Casting Options"))
}

/// Rows that were copied a column at a time: all the names, then each one's CTN, then each one's SP.
fn rows_by_column(block: &Block<'_>) -> Option<Vec<Row>> {
    let texts = (0..3 * MOST_OPTIONS).map_while(|ahead| block.peek(ahead)).map(|line| line.text.as_str());
    let is_a_name = |text: &&str| text.rsplit(' ').next().and_then(cell).is_none();
    let names: Vec<&str> = texts.clone().take_while(is_a_name).collect();
    let figures: Vec<_> = texts.skip(names.len()).map_while(cell).collect();
    if names.len() < 2 || figures.len() != 2 * names.len() {
        return None;
    }
    let (ctns, sps) = figures.split_at(names.len());
    let row = |((name, &ctn), &sp): ((&str, _), _)| Row { label: name.to_owned(), ctn, sp };
    Some(names.into_iter().zip(ctns).zip(sps).map(row).collect())
}

/// A row, and how many lines it is wrapped over.
fn row_at(block: &Block<'_>, ahead: usize) -> Option<(Row, usize)> {
    let is_open = |text: &str| text.matches('(').count() > text.matches(')').count();
    let mut text = String::new();
    for lines in 1..=MOST_LINES_OF_A_ROW {
        let line = block.peek(ahead + lines - 1).filter(|line| line.text.len() < 200 && !line.is_furniture)?;
        // Some programs put a column's heading just above its first figure.
        if lines > 1 && ["CTN", "SP"].contains(&line.text.as_str()) {
            continue;
        }
        let goes_on = lines == 1 || is_open(&text) || line.runs_on() || line.text.starts_with('+');
        if !goes_on {
            return None;
        }
        join(&mut text, &line.text.replace('|', " "));
        let words: Vec<&str> = text.split_whitespace().collect();
        if let [label @ .., ctn, sp] = &words[..]
            && let (Some(ctn), Some(sp)) = (cell(ctn), cell(sp))
            && !is_open(&text)
            && label.first().is_some_and(|word| word.contains(char::is_alphabetic))
        {
            return Some((Row { label: label.join(" "), ctn, sp }, lines));
        }
    }
    None
}

/// An option's name without what it says in brackets.
fn bare(label: &str) -> &str {
    label.split('(').next().map(str::trim).filter(|name| !Id::new(name).is_empty()).unwrap_or(label)
}

/// What a label changes, and whether it can be taken again and again.
fn change_of(label: &str, has_damage: bool) -> Option<(Change, bool)> {
    let (name, detail) = label.split_once('(').unwrap_or((label, ""));
    let part = Words::of(name).whole(|words| {
        words.skip("increased|increase|extended|additional|extra");
        let named = [("base? damage", Part::Power), ("area effect?", Part::Radius)];
        named.into_iter().find(|(pattern, _)| words.skip(pattern)).map(|it| it.1).or_else(|| words.parsed())
    })?;
    if part == Part::Targets && Words::of(detail).is_any(&["per? +? 1? additional|extra? target|touch?"]) {
        return Some((Change::Targets(1), true));
    }
    Words::of(detail).whole(|words| {
        let repeats = words.skip("per +?") || words.skip("+");
        words.skip("to");
        let change = match part {
            Part::Power if repeats && has_damage => Change::Power(words.number("# hit|hits|point|points?")?),
            Part::Power => return None,
            Part::Range => Change::Range(words.number("# feet|ft?")?),
            Part::Radius => Change::Radius(words.number("# feet|ft? radius?")?),
            Part::Targets => Change::Targets(words.number("# target|targets?")?),
            Part::Duration => {
                let number = i64::from(words.number("#")?);
                Change::Duration(Time::of(number * i64::from(words.parsed::<Unit>()?.rounds())))
            }
        };
        Some((change, repeats))
    })
}

/// Sets the spell's options. One that the spell has already keeps its id, since scripts may use that.
pub(super) fn apply(patch: &mut Patch<'_>, rows: Vec<Row>, known: Option<&Spell>, has_damage: bool) {
    let mut taken = HashSet::new();
    let shares_name = |row: &Row| rows.iter().filter(|other| bare(&other.label) == bare(&row.label)).count() > 1;
    for row @ &Row { ref label, ctn, sp } in &rows {
        let (name, understood) = (bare(label), change_of(label, has_damage));
        let (change, repeats) = understood.clone().unwrap_or_else(|| {
            (Change::Other(Id::new(name)), Words::of(label).seek(|words| words.take("per")).is_some())
        });
        let (per, to) = if repeats { (Some(change.clone()), None) } else { (None, Some(change.clone())) };
        let old = || known.into_iter().flat_map(|spell| &spell.options).filter(|(id, _)| !taken.contains(*id));
        let is_alike = |it: &CastingOption| understood.is_some() && (&it.per, &it.to) == (&per, &to);
        let is_namesake = |it: &CastingOption| {
            let is_only = old().filter(|(_, other)| bare(&other.name) == bare(&it.name)).count() == 1;
            it.name == *label || (Id::new(bare(&it.name)) == Id::new(name) && is_only && !shares_name(row))
        };
        let old = old().find(|(_, it)| is_alike(it)).or_else(|| old().find(|(_, it)| is_namesake(it)));
        let id = old.map(|(id, _)| id.clone()).unwrap_or_else(|| {
            let is_free = |id: &Id| !taken.contains(id) && known.is_none_or(|spell| !spell.options.contains_key(id));
            let long = Id::new(&label.replace(['+', ':'], " "));
            Some(Id::new(name)).filter(|id| is_free(id) && !shares_name(row)).unwrap_or(long)
        });
        if !taken.insert(id.clone()) {
            patch.note(format!("The option `{label}` is listed twice; the first was read."));
            continue;
        }
        let key = format!("options.{id}");
        let is_printed = ["per", "to"].iter().any(|how| patch.is_printed(&format!("{key}.{how}")));
        let name = if understood.is_some() { name } else { label };
        let option = match old {
            Some((_, old)) if is_printed && (understood.is_none() || is_alike(old)) => {
                patch.merge(&key, serde_json::json!({ "ctn": ctn, "sp": sp }));
                CastingOption { ctn, sp, ..old.clone() }
            }
            _ => {
                let option = CastingOption { name: name.into(), ctn, sp, per, to, needs: None };
                patch.set(&key, &option);
                option
            }
        };
        if option.per.as_ref().or(option.to.as_ref()).and_then(Change::part).is_some() {
            patch.entry.automated.push(format!("{}: +{ctn} CTN, +{sp} SP", option.label()));
        } else {
            patch.note(format!("The option `{label}` is charged for, and the GM applies it."));
        }
    }
    let mut others = patch.keys_of("options");
    others.retain(|key| !taken.contains(key.trim_start_matches("options.")));
    patch.drop_stand_ins(&others);
}
