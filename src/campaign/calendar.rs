//! A campaign's clock, which is its live table's.

use std::fmt;

use crate::{
    play::Fight,
    rules::{Time, Unit},
};

/// The rounds since midnight before the first day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Date(i32);

impl Date {
    /// The time of day at which a campaign begins, and to which the party sleeps.
    pub const MORNING: Time = Time(8 * Unit::Hour.rounds());

    pub fn of(fight: &Fight) -> Self {
        Self(fight.settled_scene().state.clock)
    }

    /// A whole day, if it is morning now.
    pub fn until_morning(self) -> Time {
        Time(Time::DAY.0 - (self.0 - Self::MORNING.0).rem_euclid(Time::DAY.0))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (day, rounds) = (self.0 / Time::DAY.0 + 1, self.0 % Time::DAY.0);
        let (hour, minute) = (rounds / Unit::Hour.rounds(), rounds % Unit::Hour.rounds() / Unit::Minute.rounds());
        write!(f, "Day {day}, {hour:02}:{minute:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_morning_is_on_the_next_day_only_after_this_one() {
        let at = |typed: &str| Date(typed.parse::<Time>().unwrap().0);
        assert_eq!(at("1d 22h 30m").to_string(), "Day 2, 22:30");
        let waits = ["22h 30m", "3h", "8h"].map(|typed| at(typed).until_morning().to_string());
        assert_eq!(waits, ["9 hours 30 minutes", "5 hours", "1 day"]);
    }
}
