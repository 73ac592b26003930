//! A hint for whoever is declaring. It is worked out when he asks, and kept until the fight moves on.

use maud::{Markup, html};

use super::{
    button::Button,
    declaring::capitalised,
    presses::{Press, no_longer_offered},
    view::View,
};
use crate::{
    app::{
        Result,
        web::{pages::parts::button, services::tables::ForOccasion},
        words::rough_percent,
    },
    play::{Directive, Hint},
};

impl<'a> View<'a> {
    fn occasion_to_hint(self) -> String {
        self.seated.token(&(self.fight().prompt_id(), self.moment()))
    }

    /// The one that he has asked for, if it still holds.
    pub fn hint(self) -> Option<&'a Hint> {
        let hint = self.screen.selection.hint.as_ref().filter(|it| it.occasion == self.occasion_to_hint())?;
        self.fight().check_hint(self.viewer).is_ok().then_some(&hint.chosen)
    }

    pub fn new_hint(self) -> Result<ForOccasion<Hint>> {
        Ok(ForOccasion { occasion: self.occasion_to_hint(), chosen: self.fight().hint(self.viewer)? })
    }
}

impl Press<'_> {
    pub fn take_hint(&self) -> Result<Directive> {
        let plans = self.view.hint().into_iter().flat_map(|hint| &hint.plans);
        let mut plans = plans.map(|it| &it.plan);
        let plan = plans.find(|plan| self.view.seated.token(plan) == self.subject).ok_or_else(no_longer_offered)?;
        Ok(Directive::Declare(self.asked()?, plan.clone()))
    }
}

/// Nothing if he has one already, or can have none.
pub(super) fn ask_button(view: View<'_>) -> Markup {
    html! {
        @if view.hint().is_none() && view.fight().check_hint(view.viewer).is_ok() { (button(Button::Hint, "Hint")) }
    }
}

pub(super) fn plans(view: View<'_>) -> Markup {
    html! {
        @if let Some(hint) = view.hint() {
            div #hint.stack.tight role="group" aria-label="Hint" {
                h3 { "Your side's chance of winning, if you…" }
                ul.actions {
                    @for it in &hint.plans {
                        li {
                            button.action name="do" value=(Button::TakeHint.on(&view.seated.token(&it.plan))) {
                                span.what { b { (capitalised(&it.words)) } small { (capitalised(&it.note())) } }
                                span.odds { b { (rough_percent(it.chance)) } small { "to win" } }
                            }
                        }
                    }
                }
                small { "Tap one to declare it. " (hint.method()) }
            }
        }
    }
}
