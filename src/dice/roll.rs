use std::fmt;

use serde::{Deserialize, Serialize};

/// Which die of a roll is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Die {
    First,
    Second,
    FirstExploding,
    FirstImploding,
    SecondExploding,
    SecondImploding,
    /// A die of this many sides, outside a 2d10 roll.
    Plain(u8),
}

impl Die {
    pub fn sides(self) -> u8 {
        match self {
            Self::Plain(sides) => sides,
            _ => 10,
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::First => f.write_str("the first die"),
            Self::Second => f.write_str("the second die"),
            Self::FirstExploding => f.write_str("the re-roll of the exploding first die"),
            Self::FirstImploding => f.write_str("the re-roll of the imploding first die"),
            Self::SecondExploding => f.write_str("the re-roll of the exploding second die"),
            Self::SecondImploding => f.write_str("the re-roll of the imploding second die"),
            Self::Plain(sides) => write!(f, "a d{sides}"),
        }
    }
}

/// A whole 2d10 roll, with its explosions and implosions counted in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Roll {
    total: i32,
    nova: bool,
}

impl Roll {
    /// What the dice come to, before any bonus.
    pub fn total(self) -> i32 {
        self.total
    }

    /// Whether the first two dice were a 1 and a 10.
    pub fn is_nova(self) -> bool {
        self.nova
    }

    /// The Fate Points that it earns whoever rolled it.
    pub(crate) fn fate_points(self) -> i32 {
        self.nova.into()
    }

    /// Rolls by asking `face` for each die, in the order that people roll them.
    #[inline(always)]
    pub(crate) fn from_faces<E>(mut face: impl FnMut(Die) -> Result<u8, E>) -> Result<Self, E> {
        let (first, second) = (face(Die::First)?, face(Die::Second)?);
        let mut total = i32::from(first) + i32::from(second);
        let nova = matches!((first, second), (1, 10) | (10, 1));
        let starts_a_chain = |shown| shown == 1 || shown == 10;
        if !nova && (starts_a_chain(first) || starts_a_chain(second)) {
            let mut chain = |shown, exploding, imploding| match shown {
                10 => open_ended(10, || face(exploding)),
                1 => open_ended(1, || face(imploding)).map(|sum| -sum),
                _ => Ok(0),
            };
            total += chain(first, Die::FirstExploding, Die::FirstImploding)?;
            total += chain(second, Die::SecondExploding, Die::SecondImploding)?;
        }
        Ok(Self { total, nova })
    }
}

/// Sums faces for as long as they show `again`, and the one that ends the chain.
#[inline]
pub(crate) fn open_ended<E>(again: u8, mut face: impl FnMut() -> Result<u8, E>) -> Result<i32, E> {
    let mut sum = 0_i32;
    loop {
        let shown = face()?;
        sum = sum.saturating_add(shown.into());
        if shown != again {
            return Ok(sum);
        }
    }
}
