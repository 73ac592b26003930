//! What the presses of a declaration ask for.

use super::{
    map,
    presses::{Press, no_longer_offered},
    spell,
};
use crate::{
    app::Result,
    fight::Plan,
    play::{Command, Directive, Draft, Response},
};

/// What follows the adding of a choice to a declaration.
#[derive(Clone, Copy)]
pub(super) enum Then {
    AddMore,
    Declare,
}

impl Press<'_> {
    pub fn add_choice(&self, then: Then) -> Result<Command> {
        let (view, who) = (self.view, self.asked()?);
        let (draft, target) = (view.fight().draft(who), view.target_of(who));
        let shaped = spell::choice(view, who, target).and_then(std::result::Result::ok);
        let offered = shaped.into_iter().chain(view.fight().choices_at(who, &draft, target, view.viewer));
        let on_the_map = std::iter::once_with(|| map::attacks_from_here(view, who)).flatten();
        let mut responses = offered.chain(on_the_map).map(|choice| choice.response);
        let pressed = responses.find(|response| view.choice_token(&draft.plan, response) == self.subject);
        let Some(Response::Act { first, action }) = pressed else { return Err(no_longer_offered()) };

        let draft = draft.with(first, action)?;
        Ok(match then {
            Then::Declare => Command::Direct(Directive::Declare(who, draft.finished())),
            Then::AddMore => Command::Draft(who, draft),
        })
    }

    pub fn take_out(&self) -> Result<Command> {
        let (view, who) = (self.view, self.asked()?);
        let draft = view.fight().draft(who);
        let mut places = 0..draft.plan.actions.len();
        let place = places.find(|place| view.seated.token(&(place, &draft.plan)) == self.subject);
        Ok(Command::Draft(who, draft.without(place.ok_or_else(no_longer_offered)?, view.fight().scene(), who)))
    }

    pub fn again(&self) -> Result<Directive> {
        let (view, who) = (self.view, self.asked()?);
        let plan = view.fight().plan_again(who, view.target_of(who), view.viewer);
        let plan = plan.filter(|plan| view.seated.token(plan) == self.subject).ok_or_else(no_longer_offered)?;
        Ok(Directive::Declare(who, plan))
    }

    pub fn declare(&self, guard: bool) -> Result<Directive> {
        let who = self.asked()?;
        let mut plan = self.view.fight().draft(who).finished();
        plan.guard |= guard;
        Ok(Directive::Declare(who, plan))
    }

    pub fn abandon(&self) -> Result<Command> {
        let who = self.asked()?;
        Ok(Command::Draft(who, Draft { plan: Plan::default(), ..self.view.fight().draft(who) }))
    }

    pub fn restart(&self) -> Result<Command> {
        let who = self.asked()?;
        Ok(Command::Draft(who, self.view.fight().blank_draft(who)))
    }
}
