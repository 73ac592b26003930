//! Undo and redo. Neither resolves anything again, so neither rolls a die.

use serde::{Deserialize, Serialize};

use super::{
    Booking, Fight,
    bookings::Way,
    history::{Snapshot, Step},
    running::{Pending, Task},
};
use crate::fight::{Event, Refused};

/// A point in the fight that an undo or a redo can go to.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Place {
    steps: usize,
    pending: Vec<Pending>,
    paused: bool,
}

impl Pending {
    /// Whether anyone has asked for it, rolled for it or answered it.
    fn is_under_way(&self) -> bool {
        !self.answers.is_empty() || !matches!(self.task, Task::Advance(_))
    }
}

impl Place {
    /// A begun step as it is here. Two may be alike, so it is known by its `depth` among those begun as well.
    fn same_step(&self, depth: usize, begun: &Pending) -> Option<&Pending> {
        self.pending.get(depth).filter(|own| own.since == begun.since && own.task == begun.task)
    }
}

impl Fight {
    /// Takes back the last things that were done, stands still, and gives what they had told.
    pub(super) fn undo(&mut self, times: usize) -> Result<Vec<Event>, Refused> {
        let mut place = Place { steps: self.steps(), pending: self.live.pending.clone(), paused: self.live.paused };
        let mut redos = Vec::new();
        let mut has_told = self.waiting.as_ref().is_some_and(|waiting| !waiting.entries.is_empty());
        while redos.len() < times
            && let Some(earlier) = self.place_before(&place, has_told)
        {
            redos.push(std::mem::replace(&mut place, earlier));
            has_told = false;
        }
        if redos.is_empty() {
            return Err("there is nothing to undo".into());
        }

        let undone_steps = &self.history.steps()[place.steps..];
        let mut undone: Vec<Event> = undone_steps.iter().flat_map(|step| self.roster.events(&step.entries)).collect();
        let last_begun = self.live.pending.iter().enumerate().next_back();
        let keeps_waiting = last_begun.is_some_and(|(depth, begun)| place.same_step(depth, begun).is_some());
        if let Some(waiting) = self.waiting.as_ref().filter(|_| !keeps_waiting) {
            undone.extend_from_slice(&waiting.events);
        }
        self.go_to(place)?;
        self.live.redos.extend(redos);
        Ok(undone)
    }

    /// Where one undo leads. `has_told` says whether the step that is waiting has put anything in the log.
    fn place_before(&self, place: &Place, has_told: bool) -> Option<Place> {
        let steps = &self.history.steps()[..place.steps];
        // Steps that put nothing in the log are undone along with the last one that did.
        let last_in_log = steps.iter().rposition(|step| !step.entries.is_empty() && !step.is_sequel);

        // A roll that is under way goes first, unless something has been done since it began.
        if let Some((last, earlier)) = place.pending.split_last()
            && (has_told || last.is_under_way())
            && last_in_log.is_none_or(|index| index < last.since)
        {
            return Some(Place { steps: place.steps, pending: earlier.to_vec(), paused: true });
        }

        // What the undone step interrupted goes on, with any answers that it has had since.
        let undone = last_in_log?;
        let mut pending = Vec::new();
        for (depth, interrupted) in steps[undone].interrupted.iter().enumerate() {
            pending.push(place.same_step(depth, interrupted).unwrap_or(interrupted).clone());
        }
        Some(Place { steps: undone, pending, paused: true })
    }

    /// Brings back what was last undone, and gives what it tells.
    pub(super) fn redo(&mut self, times: usize) -> Result<Vec<Event>, Refused> {
        let left = self.live.redos.len().saturating_sub(times);
        let place = self.live.redos.get(left).ok_or("there is nothing to redo")?.clone();
        let steps_before = self.steps();
        self.go_to(place)?;
        self.live.redos.truncate(left);
        let redone = self.history.steps().iter().skip(steps_before);
        Ok(redone.flat_map(|step| self.roster.events(&step.entries)).collect())
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.live.redos.is_empty()
    }

    /// Once something new has been done, what was undone cannot come back.
    pub(super) fn forget_redos(&mut self) {
        self.live.redos.clear();
        self.live.unseated.clear();
        self.history.forget_undone();
    }

    fn go_to(&mut self, place: Place) -> Result<(), Refused> {
        // Where nothing is booked and the patches hold every change, it is far faster to cross all the steps at once.
        let is_all_in_patch = |step: &Step| step.refit.is_none() && step.revealed().next().is_none();
        let (first, end) = (place.steps.min(self.steps()), place.steps.max(self.steps()));
        let mut crossed = self.history.all().iter().take(end).skip(first);
        let is_plain = self.holdings.is_none() && crossed.all(is_all_in_patch);
        if is_plain {
            self.move_to(place.steps)?;
            self.fit_seats_to_fighters();
        }
        while self.steps() != place.steps {
            self.cross(if place.steps < self.steps() { Way::Back } else { Way::Forward })?;
        }

        self.live.pending = place.pending;
        self.live.paused = place.paused;
        // What the waiting step has told is kept only to spare telling it twice, and it may name someone now unseated.
        self.waiting = self.waiting.take().filter(|waiting| waiting.state.fighters.len() <= self.roster.seats.len());
        Ok(())
    }

    /// Moves to where so many steps stand, and gives what was the present.
    fn move_to(&mut self, steps: usize) -> Result<Snapshot, Refused> {
        let moved = self.history.move_to(steps, &self.now, &self.roster);
        let now = moved.map_err(|damaged| format!("the fight's history cannot be read: {damaged}"))?;
        Ok(std::mem::replace(&mut self.now, now))
    }

    /// Undoes or redoes one step, and books what that does to the sheets.
    fn cross(&mut self, way: Way) -> Result<(), Refused> {
        let place = if way == Way::Back { self.steps() - 1 } else { self.steps() };
        let left = self.move_to(if way == Way::Back { place } else { place + 1 })?;
        self.fit_seats_to_fighters();
        let step = &self.history.all()[place];
        let states = if way == Way::Back { [&self.now.state, &left.state] } else { [&left.state, &self.now.state] };
        let bookings = self.holdings.is_some().then(|| Booking::of_step(&self.roster, step, states, way));
        for who in step.revealed() {
            self.live.controls[who.index()].hidden = way == Way::Back;
        }
        if let Some(refit) = step.refit.clone() {
            self.reseat(refit.who, if way == Way::Back { refit.before } else { refit.after });
        }
        self.book(bookings.unwrap_or_default());
        Ok(())
    }

    /// Has the steps from this place on undone as one.
    pub(crate) fn join_steps_from(&mut self, place: usize) {
        let in_log = self.history.amend_from(place).iter_mut().filter(|step| !step.entries.is_empty());
        in_log.skip(1).for_each(|step| step.is_sequel = true);
    }

    /// Whether there is anything for an undo to take back.
    pub(crate) fn can_undo(&self) -> bool {
        !self.live.pending.is_empty() || self.history.steps().iter().any(|step| !step.entries.is_empty())
    }

    /// Takes away the seats of those whose joining has been undone, or gives them back.
    fn fit_seats_to_fighters(&mut self) {
        let fighters = self.now.state.fighters.len();
        if fighters == self.roster.seats.len() {
            return;
        }
        let seats = &mut self.roster.seats;
        let controls = &mut self.live.controls;
        if fighters < seats.len() {
            let leaving = seats.drain(fighters..).zip(controls.drain(fighters..));
            self.live.unseated.splice(0..0, leaving);
        } else {
            let returning = (fighters - seats.len()).min(self.live.unseated.len());
            for (seat, control) in self.live.unseated.drain(..returning) {
                seats.push(seat);
                controls.push(control);
            }
        }
        self.live.draft = None;
        self.live.last_plans.clear();
        self.roster_changed();
    }
}
