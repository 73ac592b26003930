//! The builder's step for levels and the GM's waivers.

use maud::{Markup, html};

use super::{automatic, bench::Bench, stats};
use crate::{
    Problem, Sheet,
    app::web::pages::parts::{about, button, instant, line, mark, must_choose, number, quiet, row_keys},
    character::NextLevel,
    rules::STAND_INS,
    text::{Id, count},
};

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    let call = bench.call;
    let latest = bench.character.sheet(call.rules());
    html! {
        div #next-level.card.stack.tight {
            (level_up(bench, &latest))
            @if call.is_gm() {
                (instant("set|xp", number("XP", "value", bench.character.value("xp"))))
            }
        }
        @for level in (1..=latest.level).rev() { (purchases(bench, &latest, level)) }
        (waivers(bench))
    }
}

fn level_up(bench: &Bench<'_>, latest: &Sheet) -> Markup {
    let xp_per_level = bench.call.rules().book().character.xp_per_level;
    let how = match (latest.next_level(), bench.call.is_gm()) {
        (NextLevel::Earned, _) | (NextLevel::Untracked, true) => "",
        (NextLevel::Unearned, true) => "|granted",
        (_, false) => return html! { p.soft { "A level comes with each " (xp_per_level) " XP, or from the GM." } },
    };
    html! {
        h3 { "On to level " (latest.level + 1) }
        (automatic::form(&format!("level-up-for-me{how}"), "Level up for me"))
        form.row method="post" { (button(format!("level-up{how}"), "Level up")) small { "and spend the CP myself" } }
    }
}

fn purchases(bench: &Bench<'_>, latest: &Sheet, level: usize) -> Markup {
    let cp = bench.character.cp_to_spend(bench.call.rules(), level);
    let raised = bench.character.shop(bench.call.rules(), level).raised_stats();
    html! {
        div.card.stack.tight id={ "level-" (level) } {
            div.row.between {
                h3 { "Level " (level) }
                div.row {
                    @let address = html! { "?step=best" @if level < latest.level { "&level=" (level) } };
                    a.button.primary[cp > 0 && level == latest.level] href=(address) {
                        @if cp > 0 { "Spend " (cp) " CP" } @else { "Change it" }
                    }
                    a href={ "/characters/" (bench.call.id) "?level=" (level) } { "The sheet then" }
                }
            }
            (stats::raises(raised.into_iter().filter(|(at, _)| *at == level)))
            ul {
                @for purchase in latest.purchases.iter().filter(|purchase| purchase.level == level) {
                    li.offer data-about=(about(purchase.kind, &purchase.id)) {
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
            @if level > 1 && level == latest.level {
                form method="post" { (button("drop-level", &format!("Take level {level} away"))) }
            }
        }
    }
}

fn waivers(bench: &Bench<'_>) -> Markup {
    let waivers = bench.shop.waivers();
    let in_words = |code: &str| Problem::rules().find(|(rule, _)| *rule == code).map_or("", |(_, words)| words);
    html! {
        div #waivers.card.stack.tight {
            h3 { "GM waivers" }
            small { "A waiver lets this character break one rule, and still count as legal." }
            form.list method="post" {
                @for (key, [rule, subject, reason]) in row_keys(&waivers).iter().zip(&waivers) {
                    div.offer id={ "waiver-" (key) } {
                        span {
                            b { (in_words(rule)) }
                            @if !subject.is_empty() { ", for " (Id::title(subject)) }
                            small { (reason) }
                        }
                        (quiet(format!("unwaive|{key}"), "Withdraw", format!("Withdraw: {}", in_words(rule))))
                    }
                }
            }
            @if bench.call.is_gm() {
                form.row.fields method="post" {
                    (must_choose("Rule", "rule", Problem::rules().map(|(rule, words)| (rule.into(), words.into()))))
                    (line("Only for this skill, Talent or spell", "for", ""))
                    (line("Reason", "reason", ""))
                    (button("waive", "Waive"))
                }
            } @else {
                p.soft { "Only the GM can waive a rule." }
            }
        }
    }
}
