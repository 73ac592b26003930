//! The limits on each figure that a command takes, for the forms and the typed commands alike.

use std::ops::RangeInclusive;

use crate::{fight::MOST_FIGHTERS, rules::Time, text::DASHES};

/// The largest figure that a command takes.
const LARGEST: i32 = 10_000;

pub(crate) const AB_SHIFT: Bounds = Bounds::new("the AB to shift", 1..=100);
pub(crate) const ABILITIES: Bounds = Bounds::new("its abilities", 1..=100);
pub(crate) const AMOUNT: Bounds = Bounds::new("the figure", 0..=LARGEST);
pub(crate) const AP: Bounds = Bounds::new("the AP", 1..=100);
pub(crate) const DOOR: Bounds = Bounds::new("the door's number", 1..=LARGEST);
pub(crate) const FALL: Bounds = Bounds::new("the feet", 0..=LARGEST);
pub(crate) const FOE_LEVEL: Bounds = Bounds::new("the foe's level", 1..=100);
pub(crate) const GOODS: Bounds = Bounds::new("how many", 1..=1_000_000);
pub(crate) const HOLD: Bounds = Bounds::new("the initiative to act at", -LARGEST..=LARGEST);
pub(crate) const JOINERS: Bounds = Bounds::new("how many", 1..=MOST_FIGHTERS as i32);
pub(crate) const LOG_LINES: Bounds = Bounds::new("the lines", 1..=1_000_000);
pub(crate) const MODIFIER: Bounds = Bounds::new("the modifier", -100..=100);
pub(crate) const POINTS: Bounds = Bounds::new("the points", 1..=LARGEST);
pub(crate) const RANGE: Bounds = Bounds::new("the range in feet", 0..=LARGEST);
pub(crate) const SAVE_TN: Bounds = Bounds::new("the TN", 0..=1_000);
pub(crate) const SIGNED_AMOUNT: Bounds = Bounds::new("the figure", -LARGEST..=LARGEST);
pub(crate) const SPELL_SP: Bounds = Bounds::new("the spell's SP", 0..=LARGEST);
pub(crate) const STEPS: Bounds = Bounds::new("the steps", 1..=1_000_000);
pub(crate) const TN: Bounds = Bounds::new("the TN", -LARGEST..=LARGEST);
pub(crate) const TRAP_AB: Bounds = Bounds::new("its AB", -100..=1_000);
pub(crate) const TRAP_DAMAGE: Bounds = Bounds::new("its Base Damage", 0..=LARGEST);
pub(crate) const XP: Bounds = Bounds::new("the XP", 0..=LARGEST);

#[derive(Debug, Clone)]
pub(crate) struct Bounds {
    what: &'static str,
    range: RangeInclusive<i32>,
}

impl Bounds {
    const fn new(what: &'static str, range: RangeInclusive<i32>) -> Self {
        Self { what, range }
    }

    pub fn range(&self) -> RangeInclusive<i32> {
        self.range.clone()
    }

    /// Reads a whole number, which may be marked as feet: `30'`.
    pub fn read(&self, typed: &str) -> Result<i32, String> {
        let typed = typed.trim();
        let digits = typed.trim_end_matches(['\'', '’']).replace(DASHES, "-");
        if let Ok(number) = digits.parse()
            && self.range.contains(&number)
        {
            return Ok(number);
        }
        let instead = if typed.is_empty() { String::new() } else { format!(", not `{typed}`") };
        Err(format!("give {} as a number from {} to {}{instead}", self.what, self.range.start(), self.range.end()))
    }
}

/// How many rounds something lasts. A bare number is rounds.
pub(crate) fn read_duration(typed: &str) -> Result<i32, String> {
    let Time(rounds) = match typed.parse() {
        Ok(time) => time,
        Err(cause) => format!("{typed} rounds").parse().or(Err(cause))?,
    };
    if rounds > 0 { Ok(rounds) } else { Err("that lasts at least 1 round".into()) }
}
