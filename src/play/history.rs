//! What has happened: each step's log, and what the step changed.
//!
//! Only the present is kept whole. A step keeps a JSON Patch (RFC 6902) that leads from after it to before it, so a
//! step's size does not grow with the fight's. Undoing it turns the patch round, ready for a redo.

use std::{collections::BTreeMap, sync::OnceLock};

use json_patch::{AddOperation, Patch, PatchOperation, RemoveOperation, ReplaceOperation};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};

use super::{Situation, chapter::Earlier, intake::Refit, looking::Blindspots, running::Pending, talk::Remark};
use crate::{
    fight::{Event, Fighter, LogEntry, Roster, State, Who, log::News},
    tactics::Memory,
    text::is_default,
};

/// The most steps that a fight keeps: days of play.
const MOST_STEPS: usize = 200_000;

/// Why a stored fight, or a step of one, cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Damaged {
    #[error("it has been changed since it was saved")]
    Edited,
    #[error("its parts are not of one fight")]
    Mismatched,
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Patch(#[from] json_patch::PatchError),
}

/// The history can take no more steps.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("a fight keeps at most {MOST_STEPS} steps; start another")]
pub(super) struct TooLong;

/// All that a step can change.
#[derive(Debug, Clone, Default)]
pub(super) struct Snapshot {
    pub state: State,
    pub memory: Memory,
    pub situation: Situation,
}

/// A snapshot as it is stored. Fighters are keyed by seat, so that a patch can be made from the changed ones alone.
#[derive(Deserialize)]
struct StoredSnapshot {
    state: State,
    fighters: BTreeMap<Who, Fighter>,
    memory: Memory,
    #[serde(default)]
    situation: Situation,
}

impl Snapshot {
    pub fn to_json(&self) -> Value {
        self.json_unlike(&Self::default())
    }

    /// As JSON, but without the fighters who are the same in `other`.
    fn json_unlike(&self, other: &Self) -> Value {
        let differs = |who: &Who| other.state.fighters.get(who.index()) != Some(&self.state[*who]);
        let fighters: BTreeMap<Who, &Fighter> =
            self.state.everyone().filter(differs).map(|who| (who, &self.state[who])).collect();
        json!({
            "state": self.state.without_fighters(),
            "fighters": fighters,
            "memory": self.memory.unlike(&other.memory),
            "situation": self.situation,
        })
    }

    pub fn from_json(json: &Value, roster: &Roster) -> Result<Self, Damaged> {
        let StoredSnapshot { mut state, fighters, memory, situation } = StoredSnapshot::deserialize(json)?;
        state.fighters = fighters.into_values().collect();
        for fighter in &mut state.fighters {
            fighter.refresh(roster, state.clock);
        }
        Ok(Self { state, memory, situation })
    }

    /// The patch that leads from this snapshot to another.
    pub fn patch_to(&self, other: &Self) -> Box<RawValue> {
        let patch = json_patch::diff(&self.json_unlike(other), &other.json_unlike(self));
        serde_json::value::to_raw_value(&patch).unwrap_or_default()
    }
}

/// One thing that happened.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Step {
    pub entries: Vec<LogEntry>,
    /// Whose doing it was.
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<Who>,
    #[serde(skip_serializing_if = "is_default")]
    pub secret: bool,
    /// The GM changed someone by hand.
    #[serde(skip_serializing_if = "is_default")]
    pub is_override: bool,
    /// Those in it who were hidden then. What they did stays unseen after they are shown.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: Vec<Who>,
    #[serde(skip_serializing_if = "Blindspots::is_empty")]
    pub blindspots: Blindspots,
    /// The steps that were waiting when it came, with their dice, which an undo brings back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interrupted: Vec<Pending>,
    /// It is undone together with the step before.
    #[serde(skip_serializing_if = "is_default")]
    pub is_sequel: bool,
    /// It made a fighter as his sheet had him, so the sheet needs nothing from it.
    #[serde(skip_serializing_if = "is_default")]
    pub is_from_sheet: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refit: Option<Box<Refit>>,
    /// Only the first step of a later chapter has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Box<Earlier>>,
    /// What was said after it. That stays when the step is undone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
    /// Kept as text, since only an undo or a redo reads it.
    pub patch: Box<RawValue>,
    /// The entries in words, made only if the library's user asks for them.
    #[serde(skip)]
    pub events: OnceLock<Vec<Event>>,
}

impl Step {
    /// Those whom it brought into view. Who is hidden is no part of a snapshot, so the patch does not cover them.
    pub fn revealed(&self) -> impl Iterator<Item = Who> {
        let reveals = self.entries.iter().filter_map(|entry| match &entry.news {
            News::Revealed(fighters) => Some(fighters),
            _ => None,
        });
        reveals.flatten().copied()
    }

    pub fn events(&self, roster: &Roster) -> &[Event] {
        self.events.get_or_init(|| roster.events(&self.entries).collect())
    }
}

#[derive(Debug)]
pub(super) struct History {
    /// The first is the setting up of the fight, which tells nothing and cannot be undone.
    all: Vec<Step>,
    /// How many of them stand. The rest have been undone.
    standing: usize,
    /// How many are as they were when they were last taken for storing.
    stored: usize,
}

impl History {
    pub fn new() -> Self {
        Self { all: vec![Step::default()], standing: 1, stored: 0 }
    }

    pub fn after(earlier: Earlier) -> Self {
        Self { all: vec![Step { earlier: Some(earlier.into()), ..Step::default() }], standing: 1, stored: 0 }
    }

    pub fn opened(all: Vec<Step>, standing: usize) -> Result<Self, Damaged> {
        if !(1..=all.len()).contains(&standing) {
            return Err(Damaged::Mismatched);
        }
        Ok(Self { stored: all.len(), all, standing })
    }

    /// The steps that stand.
    pub fn steps(&self) -> &[Step] {
        &self.all[..self.standing]
    }

    /// Every step, with those that have been undone.
    pub fn all(&self) -> &[Step] {
        &self.all
    }

    pub fn check_room(&self) -> Result<(), TooLong> {
        if self.standing < MOST_STEPS { Ok(()) } else { Err(TooLong) }
    }

    pub fn push(&mut self, step: Step) {
        self.forget_undone();
        self.all.push(step);
        self.standing += 1;
    }

    pub fn forget_undone(&mut self) {
        let remarks: Vec<Remark> = self.all.drain(self.standing..).flat_map(|step| step.remarks).collect();
        self.stored = self.stored.min(self.standing);
        if !remarks.is_empty() {
            self.add_remarks(remarks);
        }
    }

    /// What has been said since the last step, whether that stands or not.
    pub fn latest_remarks(&self) -> &[Remark] {
        self.all.last().map_or(&[], |step| &step.remarks)
    }

    pub fn add_remarks(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        if let Some(last) = self.amend_from(self.all.len() - 1).first_mut() {
            last.remarks.extend(remarks);
        }
    }

    /// How many steps are as they were at the last call.
    pub fn take_stored(&mut self) -> usize {
        std::mem::replace(&mut self.stored, self.all.len())
    }

    /// The steps from this place on, to be changed and stored again.
    pub fn amend_from(&mut self, place: usize) -> &mut [Step] {
        self.stored = self.stored.min(place);
        self.all.get_mut(place..).unwrap_or_default()
    }

    pub fn has_unstored(&self) -> bool {
        self.stored < self.all.len()
    }

    pub fn mark_unstored(&mut self) {
        self.stored = 0;
    }

    /// Undoes or redoes until so many steps stand, and gives what they leave. On an error nothing has changed.
    pub fn move_to(&mut self, standing: usize, now: &Snapshot, roster: &Roster) -> Result<Snapshot, Damaged> {
        if !(1..=self.all.len()).contains(&standing) {
            return Err(Damaged::Mismatched);
        }
        let crossed: Vec<usize> = if standing < self.standing {
            (standing..self.standing).rev().collect()
        } else {
            (self.standing..standing).collect()
        };
        let mut json = now.to_json();
        let mut turned = Vec::new();
        for &index in &crossed {
            let patch = serde_json::from_str(self.all[index].patch.get())?;
            turned.push(serde_json::value::to_raw_value(&apply(patch, &mut json)?)?);
        }
        let snapshot = Snapshot::from_json(&json, roster)?;
        for (index, patch) in crossed.into_iter().zip(turned) {
            self.all[index].patch = patch;
            self.stored = self.stored.min(index);
        }
        self.standing = standing;
        Ok(snapshot)
    }
}

/// Applies a patch, and gives the one that leads back.
fn apply(patch: Patch, json: &mut Value) -> Result<Patch, Damaged> {
    let mut back = Vec::new();
    for operation in patch.0 {
        let path = operation.path().to_buf();
        let old = json.pointer(path.as_str()).cloned();
        back.push(match (&operation, old) {
            (PatchOperation::Add(_), _) => PatchOperation::Remove(RemoveOperation { path }),
            (PatchOperation::Remove(_), Some(value)) => PatchOperation::Add(AddOperation { path, value }),
            (PatchOperation::Replace(_), Some(value)) => PatchOperation::Replace(ReplaceOperation { path, value }),
            _ => return Err(Damaged::Mismatched),
        });
        json_patch::patch(json, &[operation])?;
    }
    back.reverse();
    Ok(Patch(back))
}
