//! The builder's last steps: levels and waivers; the file and its history.

use maud::{Markup, html};

use super::{
    builder::Bench,
    frame::{Notice, Page, button, instant, line, mark, number, primary, quiet, select, sentence},
};
use crate::{
    Problem,
    app::{
        Error,
        store::{Characters, Stored},
        web::call::{Answer, Call},
    },
    rules::STAND_INS,
    text::count,
};

pub(super) fn step(bench: &Bench<'_>) -> Markup {
    let (call, top) = (bench.call, bench.character.level());
    let whole = bench.character.sheet(&call.rules);
    let is_earned = whole.open_choices.iter().any(|it| it.choice == "level-up");
    html! {
        div.card.row.fields {
            form.row method="post" {
                @if is_earned { (primary("level-up", "Level up")) }
                @else if call.is_gm() { (primary(if whole.xp.is_some() { "level-up|granted" } else { "level-up" }, "Level up")) }
                @else { p.soft { "The next level comes with " (call.rules.book().character.xp_per_level) " more XP, or from the GM." } }
                @if top > 1 { (button("drop-level", &format!("Take level {top} away"))) }
            }
            @if call.is_gm() { (instant("set|xp", number("XP", "value", bench.character.value("xp")))) }
        }
        @for level in (1..=top).rev() { div.card.stack.tight id={ "level-" (level) } {
            div.row.between {
                h3 { "Level " (level) }
                div.row {
                    a.button href={ "?step=skills" @if level < top { "&level=" (level) } } { "Spend its CP" }
                    a href={ "/characters/" (call.id) "?level=" (level) } { "The sheet then" }
                }
            }
            ul { @for it in whole.purchases.iter().filter(|it| it.level == level) { li.offer {
                span { (it.name) @if let Some(ranks) = it.ranks { ", " (count(ranks, "rank")) } }
                span { (it.cost) (mark(it.origin == STAND_INS)) " CP" @if let Some(paid) = it.allowance { " (" (paid) " from the class)" } }
            } } }
        } }
        div #waivers.card.stack.tight {
            h3 { "GM waivers" }
            form.list method="post" { @for (index, [rule, subject, reason]) in bench.shop.waivers().into_iter().enumerate() { div.offer {
                span { b { (rule) } @if !subject.is_empty() { " for " (subject) } small { (reason) } }
                (quiet(format!("unwaive|{index}"), "Withdraw", format!("Withdraw the waiver of {rule}")))
            } } }
            @if call.is_gm() { form.row.fields method="post" {
                (select("Rule", "rule", Problem::rules().map(|it| (it, it)), "spells-known")) (line("Only for", "for", "")) (line("Reason", "reason", "")) (button("waive", "Waive"))
            } } @else { p.soft { "Only the GM can waive a rule." } }
        }
    }
}

pub(super) fn file(bench: &Bench<'_>) -> Markup {
    text_and_history(bench.call, bench.stored)
}

fn text_and_history(call: &Call, stored: &Stored) -> Markup {
    let before = call.query.parsed("before").unwrap_or(i64::MAX);
    let history = call.app.store.read(|db| Characters(db).history(&call.id, before)).unwrap_or_default();
    html! {
        form.card.stack.tight method="post" {
            // A parser drops one line break after the tag, so one is given for it to drop.
            label { "The character's file, as the command line reads it" textarea.code name="text" rows="24" spellcheck="false" { "\n" (stored.text) } }
            div.row { (primary("text", "Save the text")) a.button href={ "/characters/" (call.id) "/export" } download { "Export" } }
        }
        form #history.card method="post" { h3 { "Earlier revisions" } ul.list { @for (revision, saved, note) in &history { li.offer {
            span { (note) small { "Revision " (revision) ", " (saved) " UTC" } }
            @if *revision != stored.listed.revision { (quiet(format!("restore|{revision}"), "Go back", format!("Go back to revision {revision}"))) }
        } } }
            @if let Some((oldest @ 2.., ..)) = history.last() { a href={ "?step=file&before=" (oldest) } { "Older" } }
        }
    }
}

/// A stored character that cannot be read is left as it is, with the means to mend it.
pub(super) fn unreadable(call: &Call, stored: &Stored, error: &Error, notice: Notice) -> Answer {
    let content = html! { h1 { (stored.listed.name) } p.card.alert { "This character cannot be read. " (sentence(error)) } (text_and_history(call, stored)) };
    Page { title: &stored.listed.name, section: "/", revision: stored.listed.revision, notice }.with(call, content)
}
