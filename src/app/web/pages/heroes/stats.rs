//! The builder's step for stats.

use maud::{Markup, html};

use super::bench::Bench;
use crate::{
    app::web::pages::parts::{Terms, asks_first, button, instant, number, primary, select},
    character::StatLine,
    rules::{Kind, Stat},
    text::Id,
};

fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    Stat::ALL.iter().map(|stat| (stat.id(), stat.short()))
}

/// A field for each of some levels at which a stat may rise.
pub(super) fn raises(levels: impl Iterator<Item = (usize, Option<Stat>)>) -> Markup {
    html! {
        @for (level, raised) in levels {
            @let label = format!("The stat that rises at level {level}");
            @let options = [("", "None yet")].into_iter().chain(names());
            div id={ "raise-" (level) } {
                (instant(format!("raise|{level}"), select(&label, "value", options, raised.map_or("", Stat::id))))
            }
        }
    }
}

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    let raised = bench.shop.raised_stats();
    html! {
        @if !raised.is_empty() { div.card.row { (raises(raised.into_iter())) } }
        form.row method="post" {
            @if bench.character.has_been_played(bench.call.rules()) {
                (asks_first("roll-stats", "Roll all eight", "He is already in play. Replace all his stats?"))
            } @else {
                (primary("roll-stats", "Roll all eight"))
            }
            small { "2d10 each, rolling 1s and 2s again; the best go where your class needs them. Or type your own." }
        }
        div.cards {
            @for (&stat, figures) in Stat::ALL.iter().zip(&bench.sheet.stats) { (stat_card(bench, stat, figures)) }
        }
        form.row.fields method="post" {
            (select("Swap", "one", names(), ""))
            (select("with", "other", names(), "con"))
            (button("swap", "Swap"))
        }
    }
}

fn stat_card(bench: &Bench<'_>, stat: Stat, figures: &StatLine) -> Markup {
    let entry = bench.call.rules().book().stats.get(stat.id());
    let raw = bench.shop.raw_stat(stat).map(|raw| raw.to_string()).unwrap_or_default();
    html! {
        div.card.offer {
            div {
                @let name = entry.map_or(stat.short(), |entry| &entry.name);
                @let terms = Terms::new(bench.call.rules());
                b { (terms.name(Kind::Stat, &Id::new(stat.id()), name)) " " (figures.value.total()) }
                small {
                    (format!("Bonus {:+}, Save {:+}, at most {}", figures.bonus, figures.save.total(), figures.maximum))
                }
                small { (entry.map_or("", |entry| &entry.text)) }
            }
            (instant(format!("set|stats.{stat}"), number(&format!("Raw {}", stat.short()), "value", raw)))
        }
    }
}
