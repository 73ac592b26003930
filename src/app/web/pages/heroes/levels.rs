//! The builder's step for levels and the GM's waivers.

use maud::{Markup, html};

use super::bench::Bench;
use crate::{
    Problem, Sheet,
    app::web::pages::parts::{button, instant, line, mark, number, primary, quiet, row_keys, select},
    character::NextLevel,
    rules::STAND_INS,
    text::count,
};

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    let call = bench.call;
    let latest = bench.character.sheet(call.rules());
    html! {
        div.card.row.fields {
            form.row method="post" {
                (level_up(bench, latest.next_level()))
                @if latest.level > 1 {
                    (button("drop-level", &format!("Take level {} away", latest.level)))
                }
            }
            @if call.is_gm() {
                (instant("set|xp", number("XP", "value", bench.character.value("xp"))))
            }
        }
        @for level in (1..=latest.level).rev() { (purchases(bench, &latest, level)) }
        (waivers(bench))
    }
}

fn level_up(bench: &Bench<'_>, next: NextLevel) -> Markup {
    let xp_per_level = bench.call.rules().book().character.xp_per_level;
    match (next, bench.call.is_gm()) {
        (NextLevel::Earned, _) | (NextLevel::Untracked, true) => primary("level-up", "Level up"),
        (NextLevel::Unearned, true) => primary("level-up|granted", "Level up"),
        (_, false) => html! {
            p.soft { "The next level comes with " (xp_per_level) " more XP, or from the GM." }
        },
    }
}

fn purchases(bench: &Bench<'_>, latest: &Sheet, level: usize) -> Markup {
    html! {
        div.card.stack.tight id={ "level-" (level) } {
            div.row.between {
                h3 { "Level " (level) }
                div.row {
                    a.button href={ "?step=skills" @if level < latest.level { "&level=" (level) } } { "Spend its CP" }
                    a href={ "/characters/" (bench.call.id) "?level=" (level) } { "The sheet then" }
                }
            }
            ul {
                @for purchase in latest.purchases.iter().filter(|purchase| purchase.level == level) {
                    li.offer {
                        span {
                            (purchase.name)
                            @if let Some(ranks) = purchase.ranks { ", " (count(ranks, "rank")) }
                        }
                        span {
                            (purchase.cost) (mark(purchase.origin == STAND_INS)) " CP"
                            @if let Some(paid) = purchase.allowance { " (" (paid) " from the class)" }
                        }
                    }
                }
            }
        }
    }
}

fn waivers(bench: &Bench<'_>) -> Markup {
    let waivers = bench.shop.waivers();
    html! {
        div #waivers.card.stack.tight {
            h3 { "GM waivers" }
            form.list method="post" {
                @for (key, [rule, subject, reason]) in row_keys(&waivers).iter().zip(&waivers) {
                    div.offer id={ "waiver-" (key) } {
                        span {
                            b { (rule) }
                            @if !subject.is_empty() { " for " (subject) }
                            small { (reason) }
                        }
                        (quiet(format!("unwaive|{key}"), "Withdraw", format!("Withdraw the waiver of {rule}")))
                    }
                }
            }
            @if bench.call.is_gm() {
                form.row.fields method="post" {
                    (select("Rule", "rule", Problem::rules().map(|rule| (rule, rule)), "spells-known"))
                    (line("Only for", "for", ""))
                    (line("Reason", "reason", ""))
                    (button("waive", "Waive"))
                }
            } @else {
                p.soft { "Only the GM can waive a rule." }
            }
        }
    }
}
