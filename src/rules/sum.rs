//! A number that can show its working.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{CORE, STAND_INS};

const LARGEST: i32 = 1_000_000;

/// One addend of a [`Sum`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Term {
    label: SmolStr,
    value: i32,
    origin: SmolStr,
}

impl Term {
    /// What it is for.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What it adds.
    pub fn value(&self) -> i32 {
        self.value
    }

    /// The pack that it rests on: `core`, `stand-ins` or the name of a user's.
    pub fn origin(&self) -> &str {
        &self.origin
    }
}

/// A number and its terms. It is only ever made by adding them, so the two cannot disagree.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Vec<Term>", into = "Vec<Term>")]
pub struct Sum {
    total: i32,
    terms: Vec<Term>,
}

impl From<Vec<Term>> for Sum {
    fn from(terms: Vec<Term>) -> Self {
        terms.into_iter().fold(Self::default(), |sum, term| sum.with(term.label, term.value, &term.origin))
    }
}

impl From<Sum> for Vec<Term> {
    fn from(sum: Sum) -> Self {
        sum.terms
    }
}

/// The origin of a value that rests on two others: a stand-in taints it, and a user's pack outranks `core`.
pub(crate) fn weaker<'a>(one: &'a str, other: &'a str) -> &'a str {
    if other == STAND_INS || one == CORE { other } else { one }
}

impl Sum {
    /// The number.
    #[inline]
    pub fn total(&self) -> i32 {
        self.total
    }

    /// What it is made of.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// Whether any term is a stand-in.
    pub fn rests_on_stand_in(&self) -> bool {
        self.terms.iter().any(|term| term.origin == STAND_INS)
    }

    /// Adds a term, even one of 0.
    pub(crate) fn push(&mut self, label: impl Into<SmolStr>, value: i32, origin: &str) {
        // Bounded, so that whatever is done with it in a fight still fits.
        let total = self.total.saturating_add(value).clamp(-LARGEST, LARGEST);
        self.terms.push(Term { label: label.into(), value: total - self.total, origin: origin.into() });
        self.total = total;
    }

    pub(crate) fn with(mut self, label: impl Into<SmolStr>, value: i32, origin: &str) -> Self {
        self.push(label, value, origin);
        self
    }

    /// The weakest origin among its terms.
    pub(crate) fn origin(&self) -> &str {
        self.terms.iter().fold(CORE, |origin, term| weaker(origin, &term.origin))
    }

    /// `*` if it rests on a stand-in.
    pub(crate) fn mark(&self) -> &'static str {
        if self.rests_on_stand_in() { "*" } else { "" }
    }

    /// Adds a term that makes a difference.
    pub(crate) fn add(&mut self, label: impl Into<SmolStr>, value: i32, origin: &str) {
        if value != 0 {
            self.push(label, value, origin);
        }
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        other.terms.iter().for_each(|term| self.push(term.label.clone(), term.value, &term.origin));
    }
}

/// Shows the terms, with `*` on each stand-in: `15 base + 1 Spd + 2 Combat Training II*`.
impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Term { label, value, origin }) in self.terms.iter().enumerate() {
            let sign = match (index, *value < 0) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            write!(f, "{sign}{} {label}{}", value.unsigned_abs(), if origin == STAND_INS { "*" } else { "" })?;
        }
        f.write_str(if self.terms.is_empty() { "0" } else { "" })
    }
}
