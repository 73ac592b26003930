//! The buttons that change a character, from the builder and from the sheet.

use crate::{
    Character,
    app::{
        Error, Result,
        store::Stored,
        web::{
            pages::parts::unknown_button,
            request::{Call, Fields, read},
        },
    },
    character::{Edit, Starter, Ware, roll_silver},
    magic::Recipe,
    text::Id,
};

/// In characters, for a revision's note in the history.
const LONGEST_NOTE: usize = 100;

/// Applies the pressed button to the character of the path, and saves it.
pub(super) fn apply(call: &Call) -> Result {
    let old = call.visit.own(&call.id)?;
    if is_overtaken(call, &old)? {
        let reason = "this was changed elsewhere first, so yours was not saved; the page is now up to date";
        return Err(Error::Conflict(reason.into()));
    }
    let [verb, first, second, _] = call.form.pressed();
    let mut parent = Some(old.listed.revision);
    let (new, note) = match verb {
        "text" => (as_typed(call.form.get("text"), &old).parse()?, "Edited as text".into()),
        "undo" => {
            let revision = old.parent.ok_or(Error::Refused("there is nothing to undo".into()))?;
            let earlier = call.visit.stored(&call.id, Some(revision))?;
            parent = earlier.parent;
            (earlier.character()?, "Undo".into())
        }
        "restore" => {
            let earlier = call.visit.stored(&call.id, Some(read(first)?))?;
            (earlier.character()?, format!("Went back to revision {first}"))
        }
        _ => {
            let note = format!("{} {first} {}", Id::title(verb), if verb == "set" { "" } else { second });
            (changed(call, &old.character()?)?, note.trim().chars().take(LONGEST_NOTE).collect())
        }
    };
    call.visit.save(&old, parent, &new, note).map(drop)
}

/// Whether the page was out of date in a way that matters to the button that was pressed.
fn is_overtaken(call: &Call, now: &Stored) -> Result<bool> {
    let seen: i64 = read(call.form.get("revision"))?;
    if seen == now.listed.revision {
        return Ok(false);
    }
    Ok(match call.form.pressed() {
        ["set", path, ..] => {
            let then = call.visit.stored(&call.id, Some(seen))?;
            then.character()?.value(path) != now.character()?.value(path)
        }
        // These count on what was seen. The rest name what they change, and so are as good on a newer revision.
        ["text" | "undo" | "restore" | "count" | "unwaive", ..] => true,
        ["drop-level" | "level-up" | "roll-stats" | "swap", ..] => true,
        _ => false,
    })
}

/// A browser sends every line end as CRLF, whatever the file had.
fn as_typed(text: &str, old: &Stored) -> String {
    if old.text.contains("\r\n") { text.to_owned() } else { text.replace("\r\n", "\n") }
}

fn changed(call: &Call, character: &Character) -> Result<Character> {
    let (form, rules) = (&call.form, call.rules());
    let changed = match form.pressed() {
        ["codify", ..] => character.codify(rules, &recipe(form)?),
        ["purchase", list, ..] => character.after_buying(rules, read(list)?, &chosen(form)?),
        ["kit", ..] => character.with_starting_kit(rules, roll_silver(rules, &mut call.visit.app.dice())?),
        ["roll-stats", ..] => character.with_rolled_stats(rules, Starter::roll_stats(&mut call.visit.app.dice())?),
        ["swap", ..] => character.with_stats_swapped(read(form.get("one"))?, read(form.get("other"))?),
        _ => character.edit(rules, &edit(form, call.query.parsed("level").unwrap_or(character.level()))?),
    };
    changed.map_err(Error::Refused)
}

fn edit(form: &Fields, level: usize) -> Result<Edit> {
    let [verb, first, second, third] = form.pressed();
    let ware = || Ok::<_, Error>(Ware { kind: read(first)?, id: chosen(form)?, skill: third.into() });
    Ok(match verb {
        "set" => Edit::Set(first.into(), named(form).unwrap_or_default().into()),
        "add" => Edit::Add(read(first)?, chosen(form)?),
        "remove" => Edit::Remove(read(first)?, chosen(form)?),
        "count" => {
            let count = if third.is_empty() { form.get("value") } else { third };
            Edit::Count(read(first)?, read(second)?, read(count)?)
        }
        "rank" => Edit::BackgroundRank(chosen(form)?, read::<i8>(first)?.into()),
        "buy" => Edit::Buy(level, ware()?),
        "refund" => Edit::Refund(level, ware()?),
        "raise" => Edit::RaiseStat(level, named(form).map(read).transpose()?),
        "level-up" => Edit::LevelUp { granted: first == "granted" },
        "drop-level" => Edit::DropLevel,
        "waive" if first.is_empty() => Edit::Waive {
            rule: form.get("rule").into(),
            subject: form.get("for").into(),
            reason: form.get("reason").into(),
        },
        "waive" => Edit::Waive { rule: first.into(), subject: second.into(), reason: String::new() },
        "unwaive" => Edit::Unwaive(read(first)?),
        _ => return unknown_button(),
    })
}

/// What the button names, or else what is in the field beside it.
fn named(form: &Fields) -> Option<&str> {
    let [_, _, own, _] = form.pressed();
    [own, form.get("value").trim()].into_iter().find(|text| !text.is_empty())
}

fn chosen(form: &Fields) -> Result<String> {
    named(form).map(str::to_owned).ok_or(Error::Unreadable("choose one first".into()))
}

/// The spell workshop's fields.
pub(super) fn recipe(fields: &Fields) -> Result<Recipe> {
    let (base, form) = fields.get("form").split_once(':').unwrap_or_default();
    let name = fields.get("name").trim().into();
    let mut recipe = Recipe { name, base: Id::new(base), form: Id::new(form), ..Recipe::default() };
    for part in ["power", "range", "duration", "radius", "targets", "element"] {
        if fields.has(part) {
            recipe.set(&format!("{part}={}", fields.get(part))).map_err(Error::Refused)?;
        }
    }
    Ok(recipe)
}
