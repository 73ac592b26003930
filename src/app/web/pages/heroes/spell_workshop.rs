//! The form in which a spell is designed from a Spell Base, and codified.

use maud::{Markup, html};

use super::{bench::Bench, changes::recipe};
use crate::{
    app::web::{
        pages::parts::{Terms, line, mark, primary, select, sentence, short},
        request::Fields,
    },
    character::Options,
};

/// Each field's name and label, and an example of its value.
const PARTS: [(&str, &str, &str); 5] = [
    ("power", "More power", "0"),
    ("range", "Range", "50"),
    ("duration", "Duration", "5 minutes"),
    ("radius", "Radius", "10"),
    ("targets", "Targets", "1"),
];

pub(super) fn form(bench: &Bench<'_>) -> Markup {
    let mut forms = Options::new();
    for known in &bench.sheet.spellbook.bases {
        let base = &known.base;
        for (id, form) in known.forms() {
            forms.insert(base.id.specialised(id), format!("{}: {}", base.name, form.name));
        }
    }
    let Some((first, _)) = forms.first() else {
        return html! {
            p.card.hint {
                "With a Spell Base you can alter the spells that you know, improvise new ones, and codify them here."
            }
        };
    };
    // The last field of a name is the one that counts, so this one holds until a form is chosen.
    let mut fields = bench.call.form.clone();
    fields.0.insert(0, ("form".into(), first.to_string()));
    let mut elements = vec![("", "any")];
    elements.extend(bench.shop.elements().iter().map(|element| (element.id(), element.id())));
    html! {
        form #workshop.card.stack method="post" data-live data-keep {
            h3 data-about="rule.magic" { "Spell workshop" (mark(true)) }
            div.row.fields {
                (select("Form", "form", &forms, ""))
                @for (part, label, example) in PARTS { (short(label, part, example)) }
                (select("Element", "element", elements, ""))
            }
            div aria-live="polite" { (outcome(bench, &fields)) }
            div.row.fields {
                (line("Its name", "name", ""))
                (primary("codify", "Codify it"))
            }
        }
    }
}

fn outcome(bench: &Bench<'_>, fields: &Fields) -> Markup {
    let terms = Terms::new(bench.call.rules());
    let recipe = recipe(fields).map_err(|error| error.to_string());
    html! {
        @match recipe.and_then(|recipe| bench.sheet.design(&recipe)) {
            Ok(design) => {
                p { (terms.text(&design.summary)) }
                p {
                    b { (terms.text("Improvised")) ": " }
                    "CTN " (design.improvised.ctn) ", " (design.improvised.sp) " SP. "
                    b { (terms.text("Codified")) ": " }
                    "CTN " (design.ctn) ", " (design.sp) " SP, for " (design.cp) " CP."
                }
            }
            Err(reason) => p.bad { (sentence(reason)) },
        }
    }
}
