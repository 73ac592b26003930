//! The builder's steps for who a character is: class, Schools, race, Background, languages and name.

use maud::{Markup, html};

use super::bench::{Bench, Card, toggle};
use crate::{
    app::web::pages::parts::{button, instant, line},
    character::{List, Options},
    rules::Kind,
};

fn cards<'a>(bench: &Bench<'_>, cards: impl Iterator<Item = Card<'a>>) -> Markup {
    html! {
        form.cards method="post" {
            @for card in cards { (bench.card(&card)) }
        }
    }
}

pub(super) fn race(bench: &Bench<'_>) -> Markup {
    let races = bench.call.rules().book().races.iter().map(|race| Card {
        action: format!("set|race|{}", race.id),
        is_chosen: bench.shop.race().is_some_and(|chosen| chosen.id == race.id),
        kind: Kind::Race,
        id: &race.id,
        name: &race.name,
        note: bench.talent_names(race.talents.iter()),
    });
    cards(bench, races)
}

pub(super) fn name(bench: &Bench<'_>) -> Markup {
    html! {
        div.split {
            (instant("set|name", line("Name", "value", &bench.sheet.name)))
            (instant("set|player", line("Player", "value", &bench.sheet.player)))
        }
        form method="post" { (button("invent-name", "Invent a name")) }
    }
}

pub(super) fn background(bench: &Bench<'_>) -> Markup {
    let backgrounds = bench.call.rules().book().backgrounds.iter().map(|background| Card {
        action: format!("set|background|{}", background.id),
        is_chosen: bench.shop.background().is_some_and(|chosen| chosen.id == background.id),
        kind: Kind::Background,
        id: &background.id,
        name: &background.name,
        note: String::new(),
    });
    cards(bench, backgrounds)
}

pub(super) fn class(bench: &Bench<'_>) -> Markup {
    let classes = bench.call.rules().book().classes.iter().map(|class| Card {
        action: format!("set|class|{}", class.id),
        is_chosen: bench.shop.class().is_some_and(|chosen| chosen.id == class.id),
        kind: Kind::Class,
        id: &class.id,
        name: &class.name,
        note: bench.talent_names(class.talents.iter()),
    });
    cards(bench, classes)
}

pub(super) fn schools(bench: &Bench<'_>) -> Markup {
    let chosen = bench.shop.chosen(List::Schools);
    let schools = bench.call.rules().book().schools.iter().map(|school| {
        let is_chosen = chosen.contains(&school.id);
        let primary = if chosen.first() == Some(&school.id) { "This is your primary School." } else { "" };
        Card {
            action: toggle(List::Schools, &school.id, is_chosen),
            is_chosen,
            kind: Kind::School,
            id: &school.id,
            name: &school.name,
            note: primary.into(),
        }
    });
    html! {
        p.soft { "The first that you choose is the primary one." }
        (cards(bench, schools))
    }
}

pub(super) fn languages(bench: &Bench<'_>) -> Markup {
    let languages = bench.call.rules().book().languages.iter();
    let all: Options = languages.map(|language| (language.id.clone(), language.name.to_string())).collect();
    html! {
        p {
            "One of the languages that you start with must be a trade tongue. "
            "The one that you write is your native one. "
            "More are bought as Talents."
        }
        div #spoken.card.stack.tight {
            h3 { "Spoken" }
            (bench.toggles(List::Spoken, all.clone()))
            form.row.fields method="post" {
                (line("A dialect, such as Elvish: Jungle", "value", ""))
                (button("add|spoken", "Speak it"))
            }
        }
        div #written.card.stack.tight {
            h3 { "Written" }
            (bench.toggles(List::Written, all))
        }
    }
}
