//! Bringing what a hero's sheet says to the table.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Fight, Prompt, history::Step, obey::Flow, running::Task};
use crate::fight::{
    LogEntry, Profile, Refused, Seat, Who,
    log::{News, SheetEdit},
};

/// A step has given a fighter another profile.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Refit {
    pub who: Who,
    pub before: Seat,
    pub after: Seat,
}

impl Fight {
    /// Whether no fight is on, and nothing is waiting for an answer.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.waits_for() == Prompt::Idle && self.live.pending.is_empty()
    }

    /// Makes a fighter as his sheet has him, if he is not. With an `edit` that is a step in the log, and otherwise it
    /// passes unremarked. His weapons and skills change only if `may_refit`, since plans name them by their places.
    pub(crate) fn take_in(
        &mut self,
        who: Who,
        sheet: &Profile,
        edit: Option<SheetEdit>,
        may_refit: bool,
    ) -> Result<(), Refused> {
        self.history.check_room().map_err(|too_long| too_long.to_string())?;
        let change = |fight: &mut Self, _: &mut _| {
            let is_rebuilt = may_refit && !fight.roster.profile(who).is_built_like(sheet);
            let refit = fight.refit(who, sheet, is_rebuilt);
            let task = Task::TakeIn { who, sheet: sheet.clone().into(), is_rebuilt: is_rebuilt && refit.is_some() };
            let run = fight.run_on_a_copy(&task, Vec::new(), &mut VecDeque::new())?;
            if edit.is_none() && refit.is_none() && run.after.state == fight.now.state {
                return Ok(Flow::Unmoved);
            }
            let round = fight.round();
            let told = edit.map(|edit| LogEntry { round, news: News::SheetEdited(who, edit.into()) });
            let step = Step {
                entries: told.map(|told| [vec![told], run.entries].concat()).unwrap_or_default(),
                blindspots: run.blindspots.after_a_heading(),
                secret: !fight.is_hero(who),
                is_from_sheet: true,
                refit,
                ..Step::default()
            };
            fight.commit(run.after, step);
            Ok(Flow::Aside)
        };
        self.change_and_play_on(change).map(drop)
    }

    /// Gives his seat the sheet's profile, or else his own with any new supplies. A roster that is full takes neither.
    fn refit(&mut self, who: Who, sheet: &Profile, is_rebuilt: bool) -> Option<Box<Refit>> {
        let own = self.roster.profile(who);
        let profile = if is_rebuilt { sheet.clone() } else { own.with_new_supplies(sheet)? };
        let before = self.roster.seats[who.index()].clone();
        let name = if profile.name == own.name {
            before.name.clone()
        } else {
            let rivals = self.roster.everyone().filter(|&other| other != who && self.is_on_show(other));
            self.roster.free_name(&profile.name, false, rivals)
        };
        let after = Seat { name, profile: self.roster.keep_profile(&profile).ok()?, ..before };
        self.reseat(who, after.clone());
        Some(Refit { who, before, after }.into())
    }

    pub(super) fn reseat(&mut self, who: Who, seat: Seat) {
        self.roster.seats[who.index()] = seat;
        self.live.draft = None;
        // A plan names his weapons and Moves by their places on the old sheet.
        self.live.last_plans.remove(&who);
        self.roster_changed();
    }
}
