//! The buttons that change a character, from the builder and from the sheet.

use super::kit::item_keys;
use crate::{
    Character,
    app::{
        Error, Result,
        store::{Characters, Stored},
        web::{
            pages::parts::{Notice, about_this, place_of_row, row_keys},
            request::{Call, Fields, argument, unknown_button},
        },
    },
    character::{Edit, Starter, Ware, roll_silver},
    magic::Recipe,
    text::Id,
};

/// In characters, for a revision's note in the history.
const LONGEST_NOTE: usize = 100;

/// Applies the pressed button to the character of the path, and saves it.
pub(super) fn apply(call: &Call) -> Result<Notice> {
    let old = call.visit.own(&call.id)?;
    if is_overtaken(call, &old)? {
        return Err(Error::Conflict("the character was changed elsewhere first, so this was not done".into()));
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
            let earlier = call.visit.stored(&call.id, Some(argument(first)?))?;
            (earlier.character()?, format!("Went back to revision {first}"))
        }
        _ => {
            let note = match verb {
                "set" => format!("Set {}", first.replace(['.', '_'], " ")),
                "count" => format!("Changed the {first}"),
                "unwaive" => "Withdrew a waiver".into(),
                _ => format!("{} {first} {second}", Id::title(verb)),
            };
            (changed(call, &old.character()?)?, note.trim().chars().take(LONGEST_NOTE).collect())
        }
    };
    let saved = call.visit.save(&old, parent, &new, note)?.listed.revision;
    // The last change may have been someone else's, so the builder's Undo says what it was.
    if verb == "undo" && first.is_empty() {
        let undone = call.visit.app.store.read(|db| Characters(db).last_change(&old))?;
        return Ok(Notice::removed(format!("Undone: {undone}."), format!("restore|{}", old.listed.revision)));
    }
    Ok(match removal(call, &old) {
        Some(text) if saved != old.listed.revision => Notice::removed(text, format!("undo|{saved}")),
        _ => Notice::default(),
    })
}

/// What the pressed button has taken from the character or written over, if anything.
fn removal(call: &Call, old: &Stored) -> Option<String> {
    let form = &call.form;
    Some(match form.pressed() {
        ["count", list, key, count] if count == "0" || form.parsed("value") == Some(0) => {
            let character = old.character().ok()?;
            let (shop, list) = (character.shop(call.rules(), character.level()), list.parse().ok()?);
            let place = place_of_row(&item_keys(&shop, list), key).ok()?;
            let (name, _) = shop.items(list).into_iter().nth(place)?;
            format!("{name} is dropped.")
        }
        ["remove", _, id, _] => format!("{} is no longer chosen.", Id::title(id)),
        ["refund", ..] => "Refunded.".into(),
        ["rank", "-1", ..] => "One rank is taken back.".into(),
        ["drop-level", ..] => "The level is taken away, with all that was bought at it.".into(),
        ["unwaive", ..] => "The waiver is withdrawn.".into(),
        ["roll-stats", ..] => "The stats are rolled, in place of any that were there.".into(),
        ["restore", revision, ..] => format!("The character is as at revision {revision}."),
        _ => return None,
    })
}

/// Whether the page was out of date in a way that matters to the button that was pressed.
fn is_overtaken(call: &Call, now: &Stored) -> Result<bool> {
    let seen: i64 = match call.form.pressed() {
        // A notice's Undo is for one revision, whatever the page has shown since.
        ["undo", revision, ..] if !revision.is_empty() => argument(revision)?,
        _ => argument(call.form.get("revision"))?,
    };
    if seen == now.listed.revision {
        return Ok(false);
    }
    let then = match call.visit.stored(&call.id, Some(seen)) {
        // A restore has taken that revision away.
        Err(Error::Missing(_)) => return Ok(true),
        then => then?,
    };
    Ok(match call.form.pressed() {
        ["set", path, ..] => then.character()?.value(path) != now.character()?.value(path),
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
        ["codify", ..] => {
            form.filled("name")?;
            character.codify(rules, &recipe(form)?)
        }
        ["purchase", list, ..] => character.after_buying(rules, argument(list)?, &chosen(form)?),
        ["kit", ..] => character.with_starting_kit(rules, roll_silver(rules, &mut call.visit.app.dice())?),
        ["roll-stats", ..] => character.with_rolled_stats(rules, Starter::roll_stats(&mut call.visit.app.dice())?),
        ["swap", ..] => character.with_stats_swapped(argument(form.get("one"))?, argument(form.get("other"))?),
        _ => character.edit(rules, &edit(call, character)?),
    };
    changed.map_err(|reason| match form.pressed() {
        ["set", path, ..] => Error::Refused(about_this(path, &reason)),
        _ => Error::Refused(reason),
    })
}

fn edit(call: &Call, character: &Character) -> Result<Edit> {
    let form = &call.form;
    let level = call.query.parsed("level").unwrap_or(character.level());
    let shop = || character.shop(call.rules(), character.level());
    let [verb, first, second, third] = form.pressed();
    let ware = || Ok::<_, Error>(Ware { kind: argument(first)?, id: chosen(form)?, skill: third.into() });
    Ok(match verb {
        "set" => Edit::Set(first.into(), named(form).unwrap_or_default().into()),
        "add" => Edit::Add(argument(first)?, chosen(form)?),
        "remove" => Edit::Remove(argument(first)?, chosen(form)?),
        "count" => {
            let count = if third.is_empty() { form.number("value", 0..=u16::MAX)? } else { argument(third)? };
            let list = argument(first)?;
            Edit::Count(list, place_of_row(&item_keys(&shop(), list), second)?, count)
        }
        "rank" => Edit::BackgroundRank(chosen(form)?, argument::<i8>(first)?.into()),
        "buy" => Edit::Buy(level, ware()?),
        "refund" => Edit::Refund(level, ware()?),
        "raise" => Edit::RaiseStat(level, named(form).map(argument).transpose()?),
        "level-up" => Edit::LevelUp { granted: first == "granted" },
        "drop-level" => Edit::DropLevel,
        "waive" if first.is_empty() => Edit::Waive {
            rule: form.get("rule").into(),
            subject: form.get("for").into(),
            reason: form.get("reason").into(),
        },
        "waive" => Edit::Waive { rule: first.into(), subject: second.into(), reason: String::new() },
        "unwaive" => Edit::Unwaive(place_of_row(&row_keys(shop().waivers()), first)?),
        _ => return unknown_button(),
    })
}

/// What the button names, or else what is in the field beside it.
fn named(form: &Fields) -> Option<&str> {
    let [_, _, own, _] = form.pressed();
    [own, form.get("value").trim()].into_iter().find(|text| !text.is_empty())
}

fn chosen(form: &Fields) -> Result<String> {
    named(form).map_or_else(|| form.filled("value"), Ok).map(str::to_owned)
}

/// The spell workshop's fields.
pub(super) fn recipe(fields: &Fields) -> Result<Recipe> {
    let (base, form) = fields.get("form").split_once(':').unwrap_or_default();
    let name = fields.get("name").trim().into();
    let mut recipe = Recipe { name, base: Id::new(base), form: Id::new(form), ..Recipe::default() };
    for part in ["power", "range", "duration", "radius", "targets", "element"] {
        if fields.has(part) {
            fields.read_with(part, |typed| recipe.set(&format!("{part}={typed}")))?;
        }
    }
    Ok(recipe)
}
