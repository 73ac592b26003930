//! The orders that change a character, from the builder and from the sheet.

use super::frame::unknown_order;
use crate::{
    Character, Rules,
    app::{
        Error, Result,
        store::Stored,
        web::call::{Call, Fields, read},
    },
    character::{Edit, List, Starter, Ware},
    magic::Recipe,
    rules::{Kind, Stat},
    text::Id,
};

fn overtaken() -> Error {
    Error::Conflict("this was changed elsewhere first, so yours was not saved; the page is now up to date".into())
}

/// Applies the order of a form to the character of the path, and saves it.
pub(super) fn apply(call: &Call) -> Result {
    let (old, [verb, first, second, _]) = (call.own()?, call.form.order());
    let (revision, seen) = (old.listed.revision, read::<i64>(call.form.get("revision"))?);
    // Most orders name what they change, and so are as good on a newer revision. These count on what was seen.
    let is_blind = matches!(
        verb,
        "text" | "undo" | "restore" | "count" | "unwaive" | "drop-level" | "level-up" | "roll-stats" | "swap"
    );
    let has_moved = |path: &str| {
        call.stored(&call.id, Some(seen))
            .and_then(|then| Ok(then.character()?.value(path) != old.character()?.value(path)))
    };
    if seen != revision && (is_blind || (verb == "set" && has_moved(first)?)) {
        return Err(overtaken());
    }
    let (new, parent, note) = match verb {
        "text" => (as_typed(call.form.get("text"), &old).parse()?, Some(revision), "Edited as text".into()),
        "undo" => {
            let earlier =
                call.stored(&call.id, Some(old.parent.ok_or(Error::Refused("there is nothing to undo".into()))?))?;
            (earlier.character()?, earlier.parent, "Undo".into())
        }
        "restore" => (
            call.stored(&call.id, Some(read(first)?))?.character()?,
            Some(revision),
            format!("Went back to revision {first}"),
        ),
        _ => {
            let note = format!("{} {} {}", Id::title(verb), first, if matches!(verb, "set") { "" } else { second });
            (edit(call, &old.character()?)?, Some(revision), note.trim().chars().take(100).collect())
        }
    };
    call.save(&old, parent, &new, note).map(drop)
}

/// A browser sends every line end as CRLF, whatever the file had.
fn as_typed(text: &str, old: &Stored) -> String {
    if old.text.contains("\r\n") { text.to_owned() } else { text.replace("\r\n", "\n") }
}

fn edit(call: &Call, character: &Character) -> Result<Character> {
    let (form, rules, [verb, first, second, third]) = (&call.form, &call.rules, call.form.order());
    // What a button does not name itself is in the field beside it.
    let named = || Some(if second.is_empty() { form.get("value").trim() } else { second }).filter(|it| !it.is_empty());
    let chosen = || named().map(str::to_owned).ok_or(Error::Unreadable("choose one first".into()));
    let level = call.query.parsed("level").unwrap_or(character.level());
    let ware = || Ok::<_, Error>(Ware { kind: read(first)?, id: chosen()?, skill: third.into() });
    let edit = match verb {
        "set" => Edit::Set(first.into(), named().unwrap_or_default().into()),
        "add" => Edit::Add(read(first)?, chosen()?),
        "remove" => Edit::Remove(read(first)?, chosen()?),
        "count" => {
            Edit::Count(read(first)?, read(second)?, read(if third.is_empty() { form.get("value") } else { third })?)
        }
        "rank" => Edit::BackgroundRank(chosen()?, read::<i8>(first)?.into()),
        "buy" => Edit::Buy(level, ware()?),
        "refund" => Edit::Refund(level, ware()?),
        "raise" => Edit::RaiseStat(level, named().map(read).transpose()?),
        "level-up" => Edit::LevelUp { granted: first == "granted" },
        "drop-level" => Edit::DropLevel,
        "waive" if first.is_empty() => Edit::Waive {
            rule: form.get("rule").into(),
            subject: form.get("for").into(),
            reason: form.get("reason").into(),
        },
        "waive" => Edit::Waive { rule: first.into(), subject: second.into(), reason: String::new() },
        "unwaive" => Edit::Unwaive(read(first)?),
        "codify" => return character.codify(rules, &recipe(form)?).map_err(Error::Refused),
        "purchase" => return purchase(rules, character, read(first)?, &chosen()?).map_err(Error::Refused),
        "roll-stats" => return roll_stats(call, character),
        "kit" => return take_kit(call, character),
        "swap" => {
            let [one, other] =
                ["one", "other"].map(|it| read::<Stat>(form.get(it)).map(|stat| format!("stats.{stat}")));
            let (one, other) = (one?, other?);
            return character
                .with_values([(&one, character.value(&other)), (&other, character.value(&one))])
                .map_err(Error::Refused);
        }
        _ => return unknown_order(),
    };
    character.edit(rules, &edit).map_err(Error::Refused)
}

/// The spell workshop's fields.
pub(super) fn recipe(form: &Fields) -> Result<Recipe> {
    let (base, shape) = form.get("form").split_once(':').unwrap_or_default();
    let mut recipe =
        Recipe { name: form.get("name").trim().into(), base: Id::new(base), form: Id::new(shape), ..Recipe::default() };
    let parts =
        ["power", "range", "duration", "radius", "targets", "element"].into_iter().filter(|part| form.has(part));
    parts.into_iter().try_for_each(|part| recipe.set(&format!("{part}={}", form.get(part)))).map_err(Error::Refused)?;
    Ok(recipe)
}

fn purchase(rules: &Rules, character: &Character, list: List, id: &str) -> std::result::Result<Character, String> {
    let book = rules.book();
    let price = match list {
        List::Weapons => Some(book.weapons.find(id)?.price),
        List::Armor => book.armor.find(id)?.price,
        _ => book.find_gear(id)?.1.price,
    };
    let price =
        book.character.in_copper(price.ok_or("no price is known for that; add it, and change the purse by hand")?);
    character.edit(rules, &Edit::Add(list, id.into()))?.after_paying(rules, price)
}

fn starter<'a>(rules: &'a Rules, character: &Character) -> Option<Starter<'a>> {
    let (book, shop) = (rules.book(), character.shop(rules, 1));
    let [race, class, _] = shop.lineage();
    let schools = shop.chosen(List::Schools).iter().filter_map(|id| book.schools.get(id)).collect();
    Some(Starter {
        name: "",
        race: book.races.get(race?)?,
        class: book.classes.get(class?)?,
        background: None,
        schools,
    })
}

fn roll_stats(call: &Call, character: &Character) -> Result<Character> {
    let rolled = Starter::roll_stats(&mut call.app.dice())?;
    let stats = starter(&call.rules, character).map_or(rolled, |starter| starter.assign(rolled));
    character
        .with_values(Stat::ALL.iter().zip(stats).map(|(stat, raw)| (format!("stats.{stat}"), raw.to_string())))
        .map_err(Error::Refused)
}

/// Adds whatever of the class's kit is not yet carried and, to an empty purse, the starting money.
fn take_kit(call: &Call, character: &Character) -> Result<Character> {
    let (rules, book) = (&call.rules, call.rules.book());
    let class = starter(rules, character).ok_or(Error::Refused("choose a race and a class first".into()))?.class;
    let (sheet, shop) = (character.sheet(rules), character.shop(rules, 1));
    let weapons = class
        .weapons
        .iter()
        .filter(|_| sheet.equipment.iter().all(|it| it.kind != Kind::Weapon))
        .map(|id| (List::Weapons, id));
    let rest = book
        .character
        .starting_gear
        .iter()
        .chain(&class.kit)
        .map(|id| (if book.armor.get(id).is_some() { List::Armor } else { List::Gear }, id));
    let lacking = weapons.chain(rest).filter(|(_, id)| sheet.equipment.iter().all(|it| it.id != **id));
    // A piece for a place that is already armored is passed over.
    let kitted = lacking.fold(character.clone(), |so_far, (list, id)| {
        so_far.edit(rules, &Edit::Add(list, id.to_string())).unwrap_or(so_far)
    });
    let silver = Starter::roll_silver(rules, &mut call.app.dice())? + shop.extra_silver();
    kitted
        .with_values(sheet.coins.is_empty().then(|| ("equipment.coins.sp", silver.to_string())))
        .map_err(Error::Refused)
}
