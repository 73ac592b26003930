//! Asking the GM about a change of rules that has consequences.

use maud::{Markup, html};

use super::{Notice, sentence, text::with_quotes};
use crate::{
    app::web::services::{
        consequences::{Caution, Consequences},
        differences::Difference,
    },
    text::{count, list},
};

/// For one character. The rest are folded away.
const MOST_DIFFERENCES_SHOWN: usize = 6;

pub fn preview(Consequences { cautions, heroes }: &Consequences) -> Notice {
    let title = match heroes.len() {
        0 => "Before you go on".to_owned(),
        heroes => format!("This changes {}", count(heroes as i64, "character")),
    };
    let details = html! {
        @for caution in cautions { p.caution { (warning(caution)) } }
        dl.keys {
            @for hero in heroes {
                dt { (hero.name) }
                dd { (summary(&hero.differences)) }
            }
        }
        @if !heroes.is_empty() { p.soft { "Their choices are kept, so changing the rules back undoes all this." } }
    };
    let switches_on = cautions.iter().any(|caution| matches!(caution, Caution::SwitchesOn { .. }));
    let yes = if switches_on { "Switch it on and save" } else { "Apply it" };
    Notice::question(&title, details, yes, "Leave things as they are")
}

fn warning(caution: &Caution) -> String {
    match caution {
        Caution::SwitchesOn { pack } => {
            format!("The pack {pack} is switched off. Saving to it switches it on, with all else that it holds.")
        }
        Caution::LeftOut { pack } => {
            format!("This campaign does not use the pack {pack}, so it will not see the change.")
        }
        Caution::Overridden { pack, figure } => format!(
            "The pack {pack} comes later and wins, so this will stay as it has it: {figure}. \
             To change that, save to {pack} instead."
        ),
        Caution::SceneLoses { scene, members } => {
            format!("The scene “{scene}” uses {}, and will be played without.", list(members, "and"))
        }
        Caution::SceneBreaks { scene, cause } => {
            format!("The scene “{scene}” will need mending before it is played. {}", sentence(with_quotes(cause)))
        }
        Caution::HeroBreaks { hero } => format!(
            "{hero} has something that would no longer be in the rules. \
             That sheet will be wrong until it is brought back, or something else is chosen."
        ),
        Caution::NpcLosesFigures { npc } => format!("The NPC {npc} will have no figures to fight with."),
    }
}

fn summary(differences: &[Difference]) -> Markup {
    let (first, rest) = differences.split_at(differences.len().min(MOST_DIFFERENCES_SHOWN));
    let lines = |differences: &[Difference]| html! { ul { @for it in differences { li { (describe(it)) } } } };
    html! {
        (lines(first))
        @if !rest.is_empty() { details { summary { "And " (rest.len()) " more" } (lines(rest)) } }
    }
}

fn describe(difference: &Difference) -> Markup {
    html! {
        @match difference {
            Difference::Problem(problem) => span.bad { (sentence(with_quotes(problem.message()))) },
            Difference::Loses { name } => { "Loses " (name) },
            Difference::Gains { name } => { "Gains " (name) },
            Difference::Figure { name, before, after } => { (name) ": " (before) " → " (after) },
            Difference::Entry { name, before, after } => details {
                summary { (name) " works differently" }
                p { (after) }
                small { "It was: " (before) }
            },
        }
    }
}
