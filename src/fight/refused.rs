//! The error of whatever is asked of a fight.

use super::{Full, Refusal};
use crate::text::name::BadName;

/// Something that the rules do not allow, with the reason. Nothing has been changed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refused {
    reason: String,
    is_about_dice: bool,
}

impl Refused {
    /// Typed dice ran out, or showed a face that the die does not have.
    pub(crate) fn for_dice(error: &crate::dice::DiceError) -> Self {
        Self { reason: error.to_string(), is_about_dice: true }
    }

    pub(crate) fn is_about_dice(&self) -> bool {
        self.is_about_dice
    }
}

impl From<String> for Refused {
    fn from(reason: String) -> Self {
        Self { reason, is_about_dice: false }
    }
}

impl From<&str> for Refused {
    fn from(reason: &str) -> Self {
        reason.to_owned().into()
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        refusal.to_string().into()
    }
}

impl From<Full> for Refused {
    fn from(full: Full) -> Self {
        full.to_string().into()
    }
}

impl From<BadName> for Refused {
    fn from(fault: BadName) -> Self {
        fault.to_string().into()
    }
}
