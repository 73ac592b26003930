//! The builder's first steps: race, Background, class and Schools.

use maud::{Markup, html};

use super::bench::{Bench, Card, toggle};
use crate::{
    app::web::pages::parts::{instant, line},
    character::List,
    rules::Kind,
    text::{Id, list},
};

fn cards<'a>(bench: &Bench<'_>, cards: impl Iterator<Item = Card<'a>>) -> Markup {
    html! {
        form.cards method="post" {
            @for card in cards { (bench.card(&card)) }
        }
    }
}

pub(super) fn race(bench: &Bench<'_>) -> Markup {
    let races = bench.call.rules().book().races.iter().map(|race| {
        let stats: Vec<_> = race.stats.iter().map(|(stat, by)| format!("{} {by:+}", stat.short())).collect();
        Card {
            action: format!("set|race|{}", race.id),
            is_chosen: bench.shop.race().is_some_and(|chosen| chosen.id == race.id),
            kind: Kind::Race,
            id: &race.id,
            name: &race.name,
            text: &race.text,
            facts: vec![
                stats.join(", "),
                bench.talent_names(race.talents.iter()),
                format!("{}, moves {}'", Id::title(race.size.id()), race.movement),
            ],
        }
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
    let backgrounds = bench.call.rules().book().backgrounds.iter().map(|background| {
        // The hyphen becomes a space, so that `lore:history` reads "Lore: History".
        let title = |skill: &Id| Id::title(&skill.replace(':', ":-"));
        let ranks: Vec<_> = background.ranks.iter().map(|(skill, ranks)| format!("{} {ranks}", title(skill))).collect();
        Card {
            action: format!("set|background|{}", background.id),
            is_chosen: bench.shop.background().is_some_and(|chosen| chosen.id == background.id),
            kind: Kind::Background,
            id: &background.id,
            name: &background.name,
            text: &background.text,
            facts: vec![ranks.join(", "), format!("{} ranks to share among Combat Skills", background.combat_ranks)],
        }
    });
    cards(bench, backgrounds)
}

pub(super) fn class(bench: &Bench<'_>) -> Markup {
    let labelled = |label: &str, text: String| if text.is_empty() { text } else { format!("{label}: {text}") };
    let classes = bench.call.rules().book().classes.iter().map(|class| {
        let mut favored: Vec<_> = class.favored.iter().map(|skill| Id::title(skill)).collect();
        if class.all_combat_favored {
            favored.push("every Combat Skill".into());
        }
        Card {
            action: format!("set|class|{}", class.id),
            is_chosen: bench.shop.class().is_some_and(|chosen| chosen.id == class.id),
            kind: Kind::Class,
            id: &class.id,
            name: &class.name,
            text: &class.text,
            facts: vec![
                labelled("Prime Stats", list(class.prime_stats.iter().map(|stat| stat.short()), "and")),
                labelled("Favored", list(favored, "and")),
                labelled("Talents", bench.talent_names(class.talents.iter())),
            ],
        }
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
        let primary = if chosen.first() == Some(&school.id) { "Primary. " } else { "" };
        Card {
            action: toggle(List::Schools, &school.id, is_chosen),
            is_chosen,
            kind: Kind::School,
            id: &school.id,
            name: &school.name,
            text: &school.casting_style,
            facts: vec![
                format!("{primary}Casts with {}. Focus: {}.", school.stat.short(), school.focus),
                school.mana_source.clone(),
            ],
        }
    });
    html! {
        h3 { "Schools of magic" }
        p.soft { "The first that you choose is the primary one." }
        (cards(bench, schools))
    }
}
