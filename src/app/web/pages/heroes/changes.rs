//! The buttons that change a character, from the builder and from the sheet.

use super::{
    automatic, best_buys,
    kit::{item_keys, weapon_field},
};
use crate::{
    Character, Sheet,
    advice::invent_name,
    app::{
        Error, Result,
        store::{Characters, Stored},
        web::{
            pages::parts::{Notice, about_this, place_of_row, row_keys},
            request::{Call, Fields, argument, unknown_button},
            services::Earned,
        },
    },
    character::{Edit, List, STARTING_WEAPONS, Starter, Ware, roll_silver},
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
    if verb == "undo" {
        let undone = call.visit.undo_edit(&old)?;
        // The last change may have been someone else's, so the builder's Undo says what it was.
        let notice = Notice::undone(format!("Undone: {undone}."), format!("restore|{}|redo", old.listed.revision));
        return Ok(if first.is_empty() { notice } else { Notice::default() });
    }
    let mut told = removal(call, &old);
    let (new, note): (Character, String) = match verb {
        "spend" => return automatic::spend(call, &old, None),
        "level-up-for-me" => return automatic::spend(call, &old, Some(Edit::LevelUp { granted: first == "granted" })),
        "choose" => {
            let (chosen, reasons) = automatic::choose(call, &old.character()?, argument(first)?)?;
            told = Some(reasons);
            (chosen, format!("Had the {} chosen", first.replace('-', " ")))
        }
        "text" => (as_typed(call.form.get("text"), &old).parse()?, "Edited as text".into()),
        "restore" => {
            let earlier = call.visit.stored(&call.id, Some(argument(first)?))?;
            let note = if second == "redo" { "Redo".into() } else { format!("Went back to revision {first}") };
            (earlier.character()?, note)
        }
        _ => {
            let note = match verb {
                "set" => format!("Set {}", first.replace(['.', '_'], " ")),
                "count" => format!("Changed the {first}"),
                "unwaive" => "Withdrew a waiver".into(),
                "end" => "Ended an effect".into(),
                "wield" => "Changed the weapon in hand".into(),
                "buy-all" => {
                    let last = best_buys::read(first).and_then(|mut wares| wares.pop());
                    format!("Buy {}", last.map(|ware| Id::title(&ware.id)).unwrap_or_default())
                }
                "buy" | "refund" | "purchase" | "add" | "remove" => {
                    format!("{} {}", Id::title(verb), Id::title(named(&call.form).unwrap_or(first)))
                }
                _ => format!("{} {first} {second}", Id::title(verb)),
            };
            (changed(call, &old.character()?)?, note.trim().chars().take(LONGEST_NOTE).collect())
        }
    };
    let saved = call.visit.save(&old, Some(old.listed.revision), &new, &note, earned(call, &old))?.listed.revision;
    Ok(match told {
        Some(text) if saved != old.listed.revision => Notice::removed(text, format!("undo|{saved}")),
        _ => Notice::default(),
    })
}

/// A purchase is paid for, and a kit is due to anyone who has nothing yet.
fn earned(call: &Call, old: &Stored) -> Earned {
    match call.form.pressed() {
        ["purchase", ..] => Earned::Yes,
        ["kit", ..] if old.character().is_ok_and(|it| it.goods(call.rules()).is_empty()) => Earned::Yes,
        _ => Earned::No,
    }
}

/// What the page calls each lasting effect by. It holds as the effect runs down.
pub(super) fn effect_keys(sheet: &Sheet) -> Vec<String> {
    row_keys(sheet.current.effects.iter().map(|effect| (effect.condition, effect.to, &effect.name)))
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
        [verb @ ("add" | "purchase"), list, ..] => {
            let old = old.character().ok()?.displaced_by(call.rules(), list.parse().ok()?, named(form)?)?;
            format!("{} his {old}.", if verb == "add" { "To make room, he drops" } else { "He trades in" })
        }
        ["set", "xp", ..] => {
            let old = old.character().ok()?;
            let falls_short = old.value("xp").is_empty() && form.parsed::<i64>("value")? < old.xp_spent(call.rules());
            falls_short
                .then_some("He keeps all his levels. Those that took more XP than this are marked as given by the GM.")?
                .into()
        }
        ["remove", _, id, _] => format!("{} is no longer chosen.", Id::title(id)),
        ["refund", ..] => "Refunded.".into(),
        ["end", ..] => "It is ended.".into(),
        ["rank", "-1", ..] => "One rank is taken back.".into(),
        ["drop-level", ..] => "The level is taken away, with all that was bought at it.".into(),
        ["waive", ..] => "The rule is waived. The waiver is listed under Levels.".into(),
        ["unwaive", ..] => "The waiver is withdrawn.".into(),
        ["roll-stats", ..] => "The stats are rolled, in place of any that were there.".into(),
        ["restore", _, "redo", _] => "It is done again.".into(),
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
        // A restore has taken that revision away, or it was from play and has been forgotten.
        Err(Error::Missing(_)) => None,
        then => Some(then?),
    };
    let is_edited = call.visit.app.store.read(|db| Characters(db).is_edited_since(&call.id, seen))?;
    Ok(match (call.form.pressed(), then) {
        (["set", path, ..], Some(then)) => then.character()?.value(path) != now.character()?.value(path),
        // These would write over what a table has done.
        (["set" | "text" | "restore" | "count", ..], _) => true,
        // These count on how he was built. The rest name what they change, and so are as good on a newer revision.
        (
            ["undo" | "unwaive" | "drop-level" | "level-up" | "level-up-for-me" | "spend" | "roll-stats" | "swap", ..],
            _,
        )
        | (_, None) => is_edited,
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
        ["add", "armor", ..] => character.with_item(rules, List::Armor, &chosen(form)?),
        ["buy-all", wares, ..] => {
            let buy =
                |character: Character, ware| character.edit(rules, &Edit::Buy(level_asked_for(call, &character), ware));
            best_buys::read(wares).map_or_else(unknown_button, Ok)?.into_iter().try_fold(character.clone(), buy)
        }
        ["kit", ..] => {
            let weapons: Vec<Id> = (0..STARTING_WEAPONS).map(|place| Id::new(form.get(&weapon_field(place)))).collect();
            character.with_starting_kit(rules, &weapons, roll_silver(rules, &mut call.visit.app.dice())?)
        }
        ["invent-name", ..] => character.with_values([("name", invent_name(&mut call.visit.app.dice())?)]),
        ["roll-stats", ..] => character.with_rolled_stats(rules, Starter::roll_stats(&mut call.visit.app.dice())?),
        ["swap", ..] => character.with_stats_swapped(argument(form.get("one"))?, argument(form.get("other"))?),
        _ => character.edit(rules, &edit(call, character)?),
    };
    changed.map_err(|reason| match form.pressed() {
        ["set", path, ..] => Error::Refused(about_this(path, &reason)),
        _ => Error::Refused(reason),
    })
}

fn level_asked_for(call: &Call, character: &Character) -> usize {
    call.query.parsed("level").unwrap_or(character.level())
}

fn edit(call: &Call, character: &Character) -> Result<Edit> {
    let form = &call.form;
    let level = level_asked_for(call, character);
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
        "wield" => Edit::Wield(place_of_row(&item_keys(&shop(), List::Weapons), first)?),
        "rank" => Edit::BackgroundRank(chosen(form)?, argument::<i8>(first)?.into()),
        "buy" => Edit::Buy(level, ware()?),
        "refund" => Edit::Refund(level, ware()?),
        "raise" => Edit::RaiseStat(argument(first)?, named(form).map(argument).transpose()?),
        "level-up" => Edit::LevelUp { granted: first == "granted" },
        "drop-level" => Edit::DropLevel,
        "end" => Edit::EndEffect(place_of_row(&effect_keys(&character.sheet(call.rules())), first)?),
        "waive" if first.is_empty() => Edit::Waive {
            rule: form.filled("rule")?.into(),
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
