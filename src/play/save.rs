//! A fight as JSON: the fighters' figures, the present, and each step's log and patch.
//!
//! Opening one resolves nothing again, so a corrected rule cannot rewrite a game that has been played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    Fight, Live, Reply, Sealed,
    history::{Damaged, History, Snapshot, Step},
    running::Task,
    upgrade,
};
use crate::{dice::Dice, fight::Roster, rules::Rules, text::ReadError};

pub(super) const FORMAT: u32 = 2;

/// A saved fight, or what has changed in one.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub format: u32,
    /// Left out if it has not changed.
    pub roster: Option<Sealed>,
    pub live: Sealed,
    /// How many earlier steps are unchanged, and so left out.
    #[serde(skip)]
    pub kept: usize,
    pub steps: Vec<Sealed>,
}

/// The part that is written again after every command.
#[derive(Serialize, Deserialize)]
struct Present {
    table: Live,
    now: Value,
    /// How many of the steps stand. The rest can be redone.
    standing: usize,
}

impl Fight {
    fn parts(&self, kept: usize, with_roster: bool) -> Parts {
        let present = Present { table: self.live.clone(), now: self.now.to_json(), standing: self.steps() };
        Parts {
            format: FORMAT,
            roster: with_roster.then(|| Sealed::of(&self.roster)),
            live: Sealed::of(&present),
            kept,
            steps: self.history.all()[kept..].iter().map(Sealed::of).collect(),
        }
    }

    /// What has changed since this was last called, or since the fight was opened.
    pub(crate) fn changes(&mut self) -> Parts {
        let kept = self.history.take_stored();
        let with_roster = std::mem::take(&mut self.roster_is_unsaved);
        self.parts(kept, with_roster)
    }

    /// Has the next [`Self::changes`] give all the parts.
    pub(crate) fn mark_unstored(&mut self) {
        self.roster_is_unsaved = true;
        self.history.mark_unstored();
    }

    /// Whether a step has been taken, undone or redone since the last [`Self::changes`].
    pub(crate) fn has_unstored_steps(&self) -> bool {
        self.history.has_unstored()
    }

    /// The whole fight as JSON, with its history and any question that is waiting.
    pub fn save(&self) -> String {
        serde_json::to_string(&self.parts(0, true)).unwrap_or_default()
    }

    /// Opens what [`Self::save`] gave, in this or any earlier version. `rules` are used only for creatures that join.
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
        // A newer format may not even have the same parts.
        let Version { format } = serde_json::from_str(text).map_err(unreadable)?;
        check_format(format)?;
        Self::assemble(serde_json::from_str(text).map_err(unreadable)?, rules, dice)
    }

    /// Opens the parts of a fight. If they were in an older format, the next [`Self::changes`] gives them all anew.
    pub(crate) fn assemble(parts: Parts, rules: &Rules, dice: Dice) -> Result<Self, ReadError> {
        check_format(parts.format)?;
        let cannot_open = |cause: String| ReadError::new(None, format!("the saved fight cannot be opened: {cause}"));
        let is_old = parts.is_old();
        let opened = upgrade::upgrade(parts).and_then(|parts| Self::of_parts(parts, rules, dice));
        let mut fight = opened.map_err(|damaged| cannot_open(damaged.to_string()))?;
        if is_old {
            fight.roster.add_tempers(rules);
            fight.mark_unstored();
            fight.read_old_commands();
        }
        // Every answer and die so far was kept, so the step comes to the same question.
        fight.run(&mut Reply::default(), false).map_err(|refused| cannot_open(refused.to_string()))?;
        Ok(fight)
    }

    fn of_parts(parts: Parts, rules: &Rules, dice: Dice) -> Result<Self, Damaged> {
        let sealed_roster = parts.roster.ok_or(Damaged::Mismatched)?;
        let mut roster: Roster = sealed_roster.open()?;
        roster.mark_stand_in_effects();
        roster.add_new_conditions(rules);
        // A roster that has no party yet says so, and one from an earlier version says nothing.
        if roster.party.is_none() && !sealed_roster.open::<BTreeMap<String, IgnoredAny>>()?.contains_key("party") {
            roster.guess_party();
        }

        let present: Present = parts.live.open()?;
        let steps = parts.steps.into_iter().map(|step| step.open()).collect::<Result<Vec<Step>, _>>()?;
        let now = Snapshot::from_json(&present.now, &roster)?;
        if present.table.controls.len() != roster.seats.len() || now.state.fighters.len() != roster.seats.len() {
            return Err(Damaged::Mismatched);
        }
        let history = History::opened(steps, present.standing)?;
        Ok(Self { roster_is_unsaved: false, ..Self::of(rules.clone(), dice, roster, present.table, now, history) })
    }

    /// Turns the waiting commands that format 1 kept as words into directives, and drops any that no longer fit.
    fn read_old_commands(&mut self) {
        for mut pending in std::mem::take(&mut self.live.pending) {
            if let Task::Unread { text, viewer, secret } = &pending.task {
                let Ok(directive) = self.read_directive(text, viewer) else { continue };
                pending.task = Task::of(directive, *secret);
            }
            self.live.pending.push(pending);
        }
    }
}

impl Parts {
    /// Whether an earlier version wrote them.
    pub fn is_old(&self) -> bool {
        self.format < FORMAT
    }
}

fn check_format(format: u32) -> Result<(), ReadError> {
    let fault = match format {
        1..=FORMAT => return Ok(()),
        0 => "this is not a saved fight: there is no format 0".to_owned(),
        _ => format!("the fight was saved in format {format}, by a newer novus; upgrade to open it"),
    };
    Err(ReadError::new(None, fault))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Encounter;

    #[test]
    fn a_roster_that_does_not_name_its_party_takes_the_first_characters_side() {
        let rules = Rules::built_in().unwrap();
        let text =
            "format = 1\n[[side]]\nname = 'Orcs'\nmembers = ['orc']\n[[side]]\nname = 'Us'\nmembers = ['a.toml']";
        let hero = |_: &str| Ok(include_str!("../../samples/fighter-1.toml").parse()?);
        let fight = Fight::new(&Encounter::parse(text, &rules, hero).unwrap(), Dice::seeded(1));
        let mut roster = serde_json::to_value(&fight.roster).unwrap();
        let party_of = |roster: &serde_json::Value| {
            let parts = Parts { roster: Some(Sealed::of(roster)), ..fight.parts(0, true) };
            Fight::assemble(parts, &rules, Dice::seeded(1)).unwrap().roster.party
        };
        roster["party"].take();
        assert_eq!(party_of(&roster), None);
        roster.as_object_mut().unwrap().remove("party");
        assert_eq!(party_of(&roster), Some(1));
    }
}
