//! The fields in which a spell's Casting Options are chosen.

use maud::{Markup, html};

use super::controls::{check, numbers_or, select};
use crate::{
    app::{Error, Result, web::request::Fields},
    magic::{KnownSpell, MOST_REPEATS, Request},
    rules::Quality,
};

/// An option that can be repeated is offered so many times. Nobody has the SP for more.
const REPEATS_OFFERED: i32 = 20;

/// A field for each Casting Option, named `PREFIXoption.ID`, and one for the element if there is a choice.
pub fn casting_options(known: &KnownSpell, prefix: &str, chosen: Option<&Request>) -> Markup {
    let times_taken = |id: &str| chosen?.options.iter().find(|(taken, _)| taken == id).map(|(_, times)| *times);
    html! {
        div.row.fields {
            @for (id, option) in &known.spell.options {
                @let label = known.option_with_price(id, option);
                @let name = format!("{prefix}option.{id}");
                @if option.per.is_some() {
                    @let times = times_taken(id).map(|times| times.to_string()).unwrap_or_default();
                    (select(&label, &name, numbers_or("none", 1..=REPEATS_OFFERED), &times))
                } @else {
                    (check(&label, &name, 1, times_taken(id).is_some()))
                }
            }
            (element_picker(&known.spell.elements, prefix, chosen.and_then(|request| request.element)))
        }
    }
}

pub fn element_picker(elements: &[Quality], prefix: &str, chosen: Option<Quality>) -> Markup {
    html! {
        @if elements.len() > 1 {
            @let options = elements.iter().map(|element| (element, element));
            (select("Element", &format!("{prefix}element"), options, chosen.map_or("", Quality::id)))
        }
    }
}

/// A spell, with what the fields of [`casting_options`] choose for it.
pub fn casting_request(form: &Fields, mut request: Request, prefix: &str) -> Result<Request> {
    for (name, value) in &form.0 {
        let Some(field) = name.strip_prefix(prefix).filter(|_| !["", "0"].contains(&value.trim())) else { continue };
        if let Some(option) = field.strip_prefix("option.") {
            form.number(name, 0..=MOST_REPEATS)?;
            request.take_option(option, value).map_err(Error::Refused)?;
        } else if field == "element" {
            request.element = Some(form.value(name)?);
        }
    }
    Ok(request)
}
