//! Game time, which is counted in rounds.

use super::{Decider, Fighter, Resolver, State, Status, log::Change};
use crate::rules::Time;

impl<T: Decider> Resolver<'_, T> {
    /// Moves the clock on, ending what has run out and starting what was waiting.
    pub(super) fn tick(&mut self, rounds: i32) {
        let before = self.state.clock;
        let clock = before.saturating_add(rounds);
        self.state.clock = clock;
        let has_run_out = |status: &Status| status.until.is_some_and(|until| until < clock);
        for who in self.state.everyone() {
            let statuses = &mut self.state[who].statuses;
            if !statuses.iter().any(|status| status.from > before || has_run_out(status)) {
                continue;
            }
            while let Some(index) = self.state[who].statuses.iter().position(has_run_out) {
                let ended = self.state[who].statuses.remove(index);
                if self.state[who].is_present() {
                    self.tell(who, || Change::Expires(ended.label()).secret_if(ended.secret));
                }
            }
            self.refresh(who);
        }
        if clock > Time::LONGEST.0 {
            self.state.turn_clock_back();
        }
    }
}

impl State {
    /// Takes whole days off every time that is kept, so that however long a campaign runs the clock never overflows.
    #[cold]
    fn turn_clock_back(&mut self) {
        // One day is kept, so that whatever is now at 0 still lies in the past.
        let days = self.clock / Time::DAY.0 - 1;
        let rounds = days * Time::DAY.0;
        self.clock -= rounds;
        for fighter in &mut self.fighters {
            for time in fighter.times() {
                *time = time.saturating_sub(rounds).max(0);
            }
        }
    }
}

impl Fighter {
    /// Makes every time that he keeps so many rounds later, for a clock that is that far on.
    pub fn put_forward(&mut self, rounds: i32) {
        self.times().into_iter().for_each(|time| *time = time.saturating_add(rounds));
    }

    /// Every reading of the clock that he keeps.
    fn times(&mut self) -> Vec<&mut i32> {
        let mut times = vec![&mut self.fell_at];
        for status in &mut self.statuses {
            times.push(&mut status.from);
            times.extend(&mut status.until);
        }
        times.extend(self.stocks.iter_mut().map(|stock| &mut stock.ready_at));
        times.extend(self.grips.iter_mut().map(|grip| &mut grip.since));
        times.extend(self.pressed.as_mut().map(|(tick, _)| tick));
        times
    }
}
