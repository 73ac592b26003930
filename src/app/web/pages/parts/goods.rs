//! The picker of something to buy or to hand out.

use maud::{Markup, html};

use crate::{
    Rules,
    app::{Result, web::request::Fields},
    character::{Goods, Lot},
    play::bounds,
    text::Id,
};

/// The fields `ware` and `count`. With `priced`, it lists only what has a price, and says what that is.
pub fn ware_picker(rules: &Rules, priced: bool) -> Markup {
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
            select name="ware" {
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
