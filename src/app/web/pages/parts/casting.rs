//! The fields in which a spell's Casting Options are chosen.

use maud::{Markup, html};

use super::controls::{check, number, select};
use crate::{
    app::{Error, Result, web::request::Fields},
    magic::{KnownSpell, MOST_REPEATS, Request},
};

/// A field for each Casting Option, named `PREFIXoption.ID`, and one for the element if there is a choice.
pub fn casting_options(known: &KnownSpell, prefix: &str) -> Markup {
    let elements = &known.spell.elements;
    html! {
        div.row.fields {
            @for (id, option) in &known.spell.options {
                @let label = known.option_with_price(id, option);
                @let name = format!("{prefix}option.{id}");
                @if option.per.is_some() { (number(&label, &name, "")) } @else { (check(&label, &name, 1, false)) }
            }
            @if elements.len() > 1 {
                (select("Element", &format!("{prefix}element"), elements.iter().map(|it| (it, it)), ""))
            }
        }
    }
}

/// A known spell, with what the fields of [`casting_options`] choose for it.
pub fn casting_request(form: &Fields, spell: &str, prefix: &str) -> Result<Request> {
    let mut request = Request::known(spell);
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
