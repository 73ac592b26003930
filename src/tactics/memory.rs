//! What tactics carry from one step to the next, in the form that a fight stores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Tactics, seeking::Lead};
use crate::{fight::Who, text::is_default};

/// What one fighter has in mind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Intention {
    #[serde(skip_serializing_if = "is_default")]
    target: Option<Who>,
    #[serde(skip_serializing_if = "is_default")]
    worth: f64,
    #[serde(skip_serializing_if = "is_default")]
    lunged_at: Option<(Who, u32)>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    /// Those with nothing in mind are left out.
    intentions: BTreeMap<Who, Intention>,
    /// Each side's common target, by the side's place in the roster.
    marks: BTreeMap<usize, Who>,
    /// By side, where it believes each foe to be.
    #[serde(skip_serializing_if = "is_default")]
    leads: BTreeMap<usize, BTreeMap<Who, Lead>>,
}

impl Memory {
    /// Without the fighters who have the same in mind as in `other`.
    pub fn unlike(&self, other: &Self) -> Self {
        let mut unlike = self.clone();
        unlike.intentions.retain(|who, intention| other.intentions.get(who) != Some(intention));
        unlike
    }
}

impl Tactics {
    pub fn memory(&self) -> Memory {
        let mut memory = Memory::default();
        for (who, mind) in (0..).map(Who).zip(&self.minds) {
            // JSON has no infinity.
            let intention = Intention {
                target: mind.target,
                worth: mind.worth.clamp(f64::MIN, f64::MAX),
                lunged_at: mind.lunged_at,
            };
            if !is_default(&intention) {
                memory.intentions.insert(who, intention);
            }
        }
        for (side, mark) in self.marks.iter().enumerate() {
            memory.marks.extend(mark.map(|mark| (side, mark)));
        }
        for (side, leads) in self.leads.chunks(self.minds.len().max(1)).enumerate() {
            memory.leads.insert(side, (0..).map(Who).zip(leads).filter_map(|(foe, at)| Some((foe, (*at)?))).collect());
        }
        memory
    }

    /// Goes back to what [`Self::memory`] gave, in the same fight.
    pub fn remember(&mut self, memory: &Memory) {
        self.reset();
        for (&who, intention) in &memory.intentions {
            self.minds[who.index()].worth = intention.worth;
            self.minds[who.index()].lunged_at = intention.lunged_at;
            self.lock_on(who, intention.target);
        }
        for (&side, &mark) in &memory.marks {
            self.marks[side] = Some(mark);
        }
        for (&side, leads) in &memory.leads {
            leads.iter().for_each(|(&foe, &at)| *self.lead(side, foe) = Some(at));
        }
    }
}
