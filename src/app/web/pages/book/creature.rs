//! The form that makes a new creature from a copy of an old one.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    proposal::{OWN_PACK, propose},
    values::{TypedValue, with_values},
};
use crate::{
    Pack,
    app::{
        Error, Result,
        web::{
            pages::parts::{Notice, Page, creature_options, hidden, line, number, primary, select},
            request::Call,
        },
    },
    rules::{Creature, Kind},
};

pub(super) fn page(call: &Call) -> Result<Response> {
    let mut notice = Notice::default();
    if call.is_post {
        let done = format!("{} is in your pack, {OWN_PACK}, and can join any fight.", call.form.get("name"));
        notice = propose(call, Notice::text(done), |shelf| shelf.rewrite(OWN_PACK, |pack| add_creature(call, &pack)));
    }

    let creatures = &call.rules().book().creatures;
    let chosen = creatures.named(call.query.get("from")).or(creatures.iter().next());
    let model = chosen.ok_or(Error::Missing("creature"))?;
    let content = html! {
        h1 { "Make a creature" }
        form.card data-auto {
            (select("Start from", "from", creature_options(call.afresh().rules()), &model.id))
        }
        (creature_form(model))
    };
    Ok(Page::new("Make a creature", "/settings", notice).render(call, content))
}

/// The pack's text, with the creature that the form describes.
fn add_creature(call: &Call, pack: &Pack) -> Result<String> {
    let form = &call.form;
    let copy_as = |name: &str| pack.with_copy_of(call.rules(), Kind::Creature, form.get("from"), name);
    let (pack, id) = form.read_with("name", copy_as)?;
    let mut values = Vec::new();
    for (path, _) in form.with_prefix("value.") {
        let field = format!("value.{path}");
        let number: i64 = form.read_with(&field, |typed| typed.parse().or(Err("type a whole number")))?;
        values.push(TypedValue { field, path: format!("creatures.{id}.{path}"), toml: number.to_string() });
    }
    Ok(with_values(call.rules(), &pack, &values)?.text().to_owned())
}

fn creature_form(model: &Creature) -> Markup {
    html! {
        form #creature.card.stack method="post" {
            (hidden("from", &model.id))
            div.row.fields { (line("Its name", "name", "")) }
            (figures(model))
            p.soft { "Its resistances, powers and effects are copied too. Change those in the pack's text." }
            div { (primary("make", "Make it")) }
        }
    }
}

/// Each model has fields of its own, so what is typed for one is not shown as another's.
fn figures(model: &Creature) -> Markup {
    html! {
        div.stack id={ "from-" (model.id) } {
            div.row.fields {
                (number("Level", "value.level", model.level))
                (number("Hits", "value.hits", model.hits))
                (number("DEF", "value.def", model.def))
                (number("AR", "value.ar", model.ar))
                (number("Move", "value.movement", model.movement))
            }
            div.row.fields {
                @for (stat, value) in &model.stats {
                    (number(stat.short(), &format!("value.stats.{stat}"), value))
                }
            }
            @for (id, attack) in &model.attacks {
                @let path = format!("value.attacks.{id}");
                div.row.fields {
                    (number(&format!("{} AB", attack.name), &format!("{path}.ab"), attack.ab))
                    (number(&format!("{} Base Damage", attack.name), &format!("{path}.damage"), attack.damage))
                }
            }
        }
    }
}
