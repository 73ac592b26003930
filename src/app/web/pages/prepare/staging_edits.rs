//! What the workshop's buttons do to a scene's words, picture, traps and treasure.

use super::edits::Change;
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{chosen_treasure, place_of_row, row_keys},
            request::{Call, Fields, unknown_button},
            services::lineup::Lineup,
        },
    },
    character::Item,
    fight::{HIGHEST_LEVEL, TrapEntry},
    rules::{Coin, Rules},
    text::name,
};

const MOST_COINS: u32 = 1_000_000;
/// For any figure of a trap.
const HIGHEST_FIGURE: u16 = 1_000;

pub(super) fn trap_keys(lineup: &Lineup) -> Vec<String> {
    row_keys(lineup.traps.iter().map(|trap| (&trap.name, trap.summary())))
}

pub(super) fn item_keys(lineup: &Lineup) -> Vec<String> {
    row_keys(lineup.treasure.items.iter().map(|item| (&item.id, &item.name, item.bonus)))
}

pub(super) fn press(call: &Call, lineup: &mut Lineup) -> Result<Change> {
    let form = &call.form;
    match form.pressed() {
        ["place", ..] => {
            name::check(form.get("place"))?;
            lineup.place = form.get("place").trim().into();
        }
        ["read-aloud", ..] => lineup.read_aloud = form.paragraphs("read-aloud"),
        ["notes", ..] => lineup.notes = form.paragraphs("notes"),
        ["drop-picture", ..] => {
            lineup.picture = None;
            return Ok(Change::Removal("The picture is taken away.".into()));
        }
        ["add-trap", ..] => lineup.traps.push(trap(call.rules(), form)?),
        ["change-trap", key, ..] => {
            let place = place_of_row(&trap_keys(lineup), key)?;
            lineup.traps[place] = trap(call.rules(), form)?;
        }
        ["drop-trap", key, ..] => {
            lineup.traps.remove(place_of_row(&trap_keys(lineup), key)?);
            return Ok(Change::Removal("The trap is taken out.".into()));
        }
        ["coins", ..] => {
            for &coin in Coin::ALL {
                match form.optional_number(coin.id(), 0..=MOST_COINS)? {
                    None | Some(0) => lineup.treasure.coins.shift_remove(&coin),
                    Some(count) => lineup.treasure.coins.insert(coin, count),
                };
            }
            lineup.treasure.level = form.optional_number("level", 1..=HIGHEST_LEVEL)?;
        }
        ["add-ware", ..] => lineup.treasure.items.push(chosen_treasure(call.rules(), form)?),
        ["add-own", ..] => {
            form.read_with("own", name::check)?;
            let name = Some(form.filled("own")?.into());
            lineup.treasure.items.push(Item { name, worth: form.optional("worth")?, ..Item::default() });
        }
        ["drop-item", key, ..] => {
            lineup.treasure.items.remove(place_of_row(&item_keys(lineup), key)?);
            return Ok(Change::Removal("It is taken out of the treasure.".into()));
        }
        _ => return unknown_button(),
    }
    Ok(Change::Plain)
}

fn trap(rules: &Rules, form: &Fields) -> Result<TrapEntry> {
    let condition = || form.read_with("condition", |typed| rules.book().find_condition(typed));
    form.read_with("name", name::check)?;
    let trap = TrapEntry {
        name: form.filled("name")?.into(),
        attack: form.optional_number("attack", -100..=HIGHEST_FIGURE as i16)?,
        damage: form.optional_number("damage", 0..=HIGHEST_FIGURE)?,
        save: form.optional("save")?,
        tn: form.optional_number("tn", 0..=HIGHEST_FIGURE)?,
        hits: form.optional("hits")?,
        condition: form.has("condition").then(condition).transpose()?,
        lasts: form.optional("lasts")?,
        unaware: form.has("unaware"),
    };
    trap.trap().map_err(|cause| Error::Refused(cause.into()))?;
    Ok(trap)
}
