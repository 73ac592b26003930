//! The buttons that choose and buy for a character, and the account of what they did.

use maud::{Markup, html};

use super::bench::{Bench, scene_to_judge_by};
use crate::{
    Character, Leaning,
    advice::Chooser,
    app::{
        Error, Result,
        store::Stored,
        web::{
            pages::parts::{Notice, primary, select, with_marks},
            request::Call,
            services::advice::SpendingPlan,
        },
    },
    character::{Choice, Edit},
    text::count,
};

/// The choice of a leaning that puts every CP into fighting.
const ALL_COMBAT: &str = "all-combat";

pub(super) fn in_words(leaning: Leaning) -> (&'static str, &'static str) {
    match leaning {
        Leaning::Balanced => ("A bit of everything", "Whatever wins the most fights, and some skills besides."),
        Leaning::Sturdy => ("Sturdy", "Hard to hit, and hard to drop."),
        Leaning::Deadly => ("Deadly", "Hits often, and hits hard."),
        Leaning::Skilled => ("Skilled", "Holds his own, and has much to do outside fights."),
    }
}

/// A button that has CP spent, with the choice of what on.
pub(super) fn form(action: &str, label: &str) -> Markup {
    let leanings = Leaning::ALL.iter().map(|&it| (it.id(), in_words(it).0)).chain([(ALL_COMBAT, "Only fighting")]);
    html! {
        form.row.fields method="post" data-keep {
            (select("Make him", "leaning", leanings, ""))
            (primary(action, label))
        }
    }
}

/// Spends what he has, after any new level that is asked for.
pub(super) fn spend(call: &Call, stored: &Stored, level_up: Option<Edit>) -> Result<Notice> {
    let character = stored.character()?;
    let begun = level_up.iter().try_fold(character, |it, edit| it.edit(call.rules(), edit)).map_err(Error::Refused)?;
    let is_all_combat = call.form.get("leaning") == ALL_COMBAT;
    let leaning: Leaning = if is_all_combat { None } else { call.form.optional("leaning")? }.unwrap_or_default();
    let combat = if is_all_combat { 1.0 } else { leaning.combat_share() };
    let scene = scene_to_judge_by(call);
    let note = if level_up.is_some() { "Levelled up automatically" } else { "Spent the CP automatically" };
    let saved = call.visit.spend_for(stored, &begun, SpendingPlan { leaning, combat, scene: scene.as_ref(), note })?;
    let done = format!("{} is ready to play at level {}.", begun.name(), saved.character()?.level());
    Ok(Notice::removed(done, format!("undo|{}", saved.listed.revision)))
}

/// The character with one choice made for him, and what was chosen and why.
pub(super) fn choose(call: &Call, character: &Character, choice: Choice) -> Result<(Character, String)> {
    let mut chooser = Chooser::new(call.rules(), character, Leaning::Balanced, call.visit.app.dice());
    chooser.choose(choice).map_err(Error::Refused)?;
    if chooser.character.text() == character.text() {
        return Err(Error::Refused("there is nothing to choose yet; go back to the earlier steps first".into()));
    }
    let told: Vec<String> = chooser.reasons.iter().map(|reason| format!("{}. {}", reason.what, reason.why)).collect();
    Ok((chooser.character, told.join(" ")))
}

/// It is there until he is next changed.
pub(super) fn account(bench: &Bench<'_>) -> Markup {
    let reasons = bench.call.visit.account_of(bench.stored);
    let (bought, chosen): (Vec<_>, Vec<_>) =
        reasons.iter().partition(|reason| !reason.changes.is_empty() || reason.cost > 0);
    let has_several_levels = reasons.iter().any(|reason| reason.level != reasons[0].level);
    let row = |reason: &crate::Reason| {
        html! {
            li.offer {
                div {
                    b { (reason.what) }
                    @if has_several_levels { " " span.tag { "Level " (reason.level) } }
                    small { (reason.why) }
                    @if !reason.changes.is_empty() { small.facts { (with_marks(&reason.changes)) } }
                }
                @if reason.cost > 0 { span { (reason.cost) " CP" } }
            }
        }
    };
    html! {
        @if !reasons.is_empty() {
            section #account.card.hint.stack.tight aria-label="What was done for you" {
                @if !bought.is_empty() {
                    div.row.between {
                        h2 { "Ready to play" }
                        a.button.primary href={ "/characters/" (bench.call.id) } { "Open the sheet" }
                    }
                    details #bought open {
                        summary { "What was bought, and why" }
                        ul.list { @for reason in &bought { (row(reason)) } }
                        small { "The fights rest on stand-ins. Anything here can be refunded under Spend CP." }
                    }
                }
                @if !chosen.is_empty() {
                    details #chosen {
                        summary { (count(chosen.len() as i64, "choice")) " made for you" }
                        ul.list { @for reason in &chosen { (row(reason)) } }
                    }
                }
            }
        }
    }
}
