//! A fight as text: the fighters' figures once, then each step's state and log. Opening one resolves nothing again,
//! so a corrected rule cannot rewrite a game that has been played.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

use super::{Fight, Live, Reply, Step};
use crate::{
    dice::Dice,
    fight::{Roster, State},
    rules::Rules,
    text::ReadError,
};

const FORMAT: u32 = 1;

/// One piece of a saved fight, with a checksum. Its figures point at one another, so an edited one cannot be trusted.
#[derive(Debug, Serialize, Deserialize)]
struct Sealed {
    sum: String,
    data: Box<RawValue>,
}

/// FNV-1a, without the white space that a tool may have added or taken away.
fn checksum(text: &str) -> String {
    let bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    format!(
        "{:016x}",
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    )
}

fn seal(value: &impl Serialize) -> Box<RawValue> {
    let data = to_raw_value(value).unwrap_or_default();
    to_raw_value(&Sealed { sum: checksum(data.get()), data }).unwrap_or_default()
}

fn unseal<T: DeserializeOwned>(piece: &RawValue) -> Result<T, String> {
    let Sealed { sum, data } = serde_json::from_str(piece.get()).map_err(|error| error.to_string())?;
    if sum != checksum(data.get()) {
        return Err("it has been changed since it was saved".into());
    }
    serde_json::from_str(data.get()).map_err(|error| error.to_string())
}

pub(super) fn restore(text: &RawValue, roster: &Roster) -> Result<State, String> {
    let mut state: State = serde_json::from_str(text.get()).map_err(|error| error.to_string())?;
    if state.fighters.len() > roster.seats.len() {
        return Err("its steps are not of these fighters".into());
    }
    let clock = state.clock;
    state.fighters.iter_mut().for_each(|fighter| fighter.refresh(roster, clock));
    Ok(state)
}

/// A saved fight, or what has changed in one.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub format: u32,
    /// Left out if it has not changed.
    pub roster: Option<Box<RawValue>>,
    pub live: Box<RawValue>,
    /// How many earlier steps still stand.
    #[serde(skip)]
    pub kept: usize,
    pub steps: Vec<Box<RawValue>>,
}

impl Fight {
    fn parts(&self, kept: usize, with_roster: bool) -> Parts {
        let steps = self.steps[kept..].iter().map(seal).collect();
        Parts { format: FORMAT, roster: with_roster.then(|| seal(&self.roster)), live: seal(&self.live), kept, steps }
    }

    /// What has changed since this was last called, or since the fight was opened.
    pub(crate) fn changes(&mut self) -> Parts {
        let (kept, same_roster) = std::mem::replace(&mut self.unchanged, (self.steps.len(), true));
        self.parts(kept, !same_roster)
    }

    /// The whole fight as JSON, with its history and any question that is waiting.
    pub fn save(&self) -> String {
        serde_json::to_string(&self.parts(0, true)).unwrap_or_default()
    }

    /// Opens what [`Self::save`] gave. `rules` are used only for creatures that join later.
    ///
    /// # Errors
    /// The text is not a saved fight, has been edited, or is from a newer version.
    pub fn open(text: &str, rules: &Rules, dice: Dice) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        let unreadable = |error: serde_json::Error| ReadError::new(None, format!("this is not a saved fight: {error}"));
        check_format(serde_json::from_str::<Version>(text).map_err(unreadable)?.format)?;
        Self::assemble(&serde_json::from_str(text).map_err(unreadable)?, rules, dice)
    }

    pub(crate) fn assemble(parts: &Parts, rules: &Rules, dice: Dice) -> Result<Self, ReadError> {
        check_format(parts.format)?;
        let assemble = || {
            let roster: Roster = unseal(parts.roster.as_deref().ok_or("it has no fighters")?)?;
            let (live, steps): (Live, Vec<Step>) =
                (unseal(&parts.live)?, parts.steps.iter().map(|step| unseal(step)).collect::<Result<_, _>>()?);
            let state = restore(&steps.last().ok_or("it has no steps")?.state, &roster)?;
            if [live.controls.len(), state.fighters.len()] != [roster.seats.len(); 2] {
                return Err("its parts are not of one fight".to_owned());
            }
            let unchanged = (steps.len(), true);
            let mut fight = Self {
                rules: rules.clone(),
                dice,
                roster,
                live,
                state,
                steps,
                waiting: None,
                tactics: None,
                unchanged,
            };
            // Every answer and die so far was kept, so the step comes to the same question.
            fight.run(&mut Reply::default(), false)?;
            Ok(fight)
        };
        assemble().map_err(|cause| ReadError::new(None, format!("the saved fight cannot be opened: {cause}")))
    }
}

fn check_format(format: u32) -> Result<(), ReadError> {
    match format {
        FORMAT => Ok(()),
        _ => Err(ReadError::new(
            None,
            format!("the fight was saved in format {format}, by a newer novus; upgrade to open it"),
        )),
    }
}
