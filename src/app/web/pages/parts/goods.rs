//! The picker of something to buy or to hand out.

use maud::{Markup, html};

use super::controls::number;
use crate::{
    Rules,
    app::{Error, Result, web::request::Fields},
    character::{Goods, Item, Lot},
    play::bounds,
    text::Id,
};

const HIGHEST_BONUS: i32 = 10;

/// The fields that [`chosen_lot`] reads.
pub fn shop_picker(rules: &Rules) -> Markup {
    ware_picker(rules, true)
}

/// The fields that [`chosen_treasure`] reads.
pub fn treasure_picker(rules: &Rules) -> Markup {
    html! { (ware_picker(rules, false)) (number("Magic bonus", "bonus", "")) }
}

/// With `priced`, it lists only what has a price, and says what that is.
fn ware_picker(rules: &Rules, priced: bool) -> Markup {
    let book = rules.book();
    let groups: [(&str, Vec<&Id>); 4] = [
        ("Remedies", book.remedies.iter().map(|it| &it.id).collect()),
        ("Gear", book.gear.iter().map(|it| &it.id).collect()),
        ("Weapons", book.weapons.iter().map(|it| &it.id).collect()),
        ("Armor", book.armor.iter().map(|it| &it.id).collect()),
    ];
    let label = |id: &Id| {
        let lot = Lot::of_id(rules, id).ok()?;
        Some(if priced { format!("{lot}: {}", Goods::of_copper(rules, lot.price(rules)?)) } else { lot.to_string() })
    };
    html! {
        label.grow {
            "What"
            select name="ware" required {
                option value="" { "Choose one" }
                @for (group, ids) in groups {
                    optgroup label=(group) {
                        @for id in ids {
                            @if let Some(label) = label(id) { option value=(id) { (label) } }
                        }
                    }
                }
            }
        }
        label { "How many" input type="number" name="count" value="1" min="1"; }
    }
}

/// So many bundles, of what comes in bundles.
pub fn chosen_lot(rules: &Rules, form: &Fields) -> Result<Lot> {
    let lot = form.read_with("ware", |id| Lot::of_id(rules, id))?;
    let count = form.number("count", bounds::GOODS.range())?.unsigned_abs();
    Ok(lot.with_count(lot.count.saturating_mul(count)))
}

pub fn chosen_treasure(rules: &Rules, form: &Fields) -> Result<Item> {
    let lot = chosen_lot(rules, form)?;
    let too_many = |_| Error::Refused("that is too many".into()).in_field("count");
    let count = Some(u16::try_from(lot.count).map_err(too_many)?).filter(|&count| count > 1);
    let bonus = form.optional_number("bonus", 0..=HIGHEST_BONUS)?.unwrap_or(0);
    if bonus > 0 && !lot.is_arms() {
        return Err(Error::Refused("only a weapon or armor has a magic bonus".into()).in_field("bonus"));
    }
    Ok(Item { id: form.get("ware").into(), count, bonus, ..Item::default() })
}
