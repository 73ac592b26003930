use std::fmt::Display;

use super::{Who, log::Working};
use crate::rules::Sum;

/// A running total. People get one that keeps its terms; the simulator gets a bare number from the same code.
pub(crate) trait Tally: Default {
    const SHOWN: bool;

    fn term<'a>(&mut self, label: impl Display, value: i32, origin: impl FnOnce() -> &'a str);

    fn include(&mut self, sum: &Sum);

    fn value(&self) -> i32;

    /// Adds a term that comes from the table and not from a pack.
    #[inline]
    fn plain(&mut self, label: impl Display, value: i32) {
        self.term(label, value, || crate::rules::CORE);
    }

    /// Adds what a counterspell takes off a casting roll.
    fn counterspell(&mut self, _caster: Who, value: i32) {
        self.plain("countered", value);
    }

    /// Notes that the last term is one that the players do not know of.
    fn mark_secret(&mut self) {}

    /// The terms, for the log. A bare number has none.
    fn working(&self) -> Working {
        Working::default()
    }
}

impl Tally for i32 {
    const SHOWN: bool = false;

    #[inline]
    fn term<'a>(&mut self, _: impl Display, value: i32, _: impl FnOnce() -> &'a str) {
        *self += value;
    }

    #[inline]
    fn include(&mut self, sum: &Sum) {
        *self += sum.total();
    }

    #[inline]
    fn value(&self) -> i32 {
        *self
    }
}

impl Tally for Sum {
    const SHOWN: bool = true;

    fn term<'a>(&mut self, label: impl Display, value: i32, origin: impl FnOnce() -> &'a str) {
        if value != 0 {
            self.push(label.to_string(), value, origin());
        }
    }

    fn include(&mut self, sum: &Sum) {
        self.extend(sum);
    }

    fn value(&self) -> i32 {
        self.total()
    }
}
