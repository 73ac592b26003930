//! The builder's first steps: race, Background, class and Schools.

use maud::{Markup, html};

use super::bench::{Bench, Card, toggle};
use crate::{
    app::web::pages::parts::{instant, line},
    character::List,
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
    html! {
        div.split {
            (instant("set|name", line("Name", "value", &bench.sheet.name)))
            (instant("set|player", line("Player", "value", &bench.sheet.player)))
        }
        (cards(bench, races))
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
    html! {
        (cards(bench, classes))
        @if bench.shop.has_schools() { (schools(bench)) }
    }
}

fn schools(bench: &Bench<'_>) -> Markup {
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
        h3 { "Schools of magic" }
        p.soft { "The first that you choose is the primary one." }
        (cards(bench, schools))
    }
}
