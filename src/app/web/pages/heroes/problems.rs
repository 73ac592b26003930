//! The rules that a character breaks, as the builder and the sheet show them.

use maud::{Markup, html};

use crate::{
    Problem, Sheet,
    app::web::{pages::parts::sentence, request::Call},
};

/// The GM's button that waives the rule, for this one thing.
pub(super) fn allow_button(problem: &Problem, spoken_name: String) -> Markup {
    let question = format!(
        "This breaks a rule: {}. As the GM you can waive it, for this character and this one thing. The waiver is \
         listed under Levels, where you can withdraw it. Waive it?",
        problem.cause()
    );
    html! {
        button.quiet name="do" value={ "waive|" (problem.rule()) "|" (problem.subject()) } aria-label=(spoken_name)
            data-confirm=(question) { "Waive rule" }
    }
}

pub(super) fn problems(call: &Call, sheet: &Sheet, may_waive: bool) -> Markup {
    if sheet.problems.is_empty() && sheet.warnings.is_empty() {
        return Markup::default();
    }
    html! {
        form #problems.card.alert.list method="post" aria-label="Problems" {
            @for problem in &sheet.problems {
                div.offer {
                    span { (sentence(problem.message())) }
                    @if may_waive && call.is_gm() {
                        (allow_button(problem, format!("Waive: {}", problem.message())))
                    }
                }
            }
            @for warning in &sheet.warnings {
                div.soft { (sentence(warning)) }
            }
        }
    }
}
