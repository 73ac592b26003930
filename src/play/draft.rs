//! A declaration that is put together a tap at a time.

use serde::{Deserialize, Serialize};

use super::{Fight, Prompt};
use crate::fight::{Action, Location, MOST_TARGETS, Plan, Refused, Scene, Targets, Who};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    /// Legal as it stands.
    pub plan: Plan,
    pub manner: Manner,
}

/// What has been chosen for a declaration, and waits for the action that it belongs to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Manner {
    /// AB given up for DEF.
    pub defensive: Option<u16>,
    /// The lower initiative to act at.
    pub hold: Option<i32>,
    /// The rest go to the next attack or spell.
    pub called: Option<Location>,
    pub off_hand: bool,
    pub behind: bool,
    pub sneak: bool,
    pub waylay: bool,
    pub fast: bool,
    pub range: Option<u16>,
    pub further_targets: Vec<Who>,
}

/// A draft, with the prompt that it is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptDraft {
    who: Who,
    asked: u64,
    draft: Draft,
}

impl Draft {
    /// The draft with one more action, and whatever has to be done first.
    pub fn with(&self, first: Option<Action>, action: Action) -> Result<Self, Refused> {
        let mut longer = self.clone();
        longer.plan.actions.extend(first);
        longer.add(action)?;
        Ok(longer)
    }

    /// The draft without the action at a place. Whatever came after it and needed it goes too.
    pub fn without(&self, place: usize, scene: Scene<'_>, who: Who) -> Self {
        let mut shorter = self.clone();
        shorter.plan.actions.truncate(place);
        for later in self.plan.actions.iter().skip(place + 1) {
            shorter.plan.actions.push(later.clone());
            if scene.check(who, &shorter.plan).is_err() {
                shorter.plan.actions.pop();
            }
        }
        shorter
    }

    /// Adds an action. An attack or a spell takes up what had been chosen for it.
    fn add(&mut self, mut action: Action) -> Result<(), Refused> {
        let manner = &self.manner;
        match &mut action {
            Action::Strike(strike) => {
                strike.called = manner.called;
                strike.off_hand = manner.off_hand;
                strike.behind = manner.behind;
                strike.sneak = manner.sneak;
                strike.waylay = manner.waylay;
                strike.range = manner.range;
                let further = manner.further_targets.iter().filter(|&&target| target != strike.target);
                add_targets(&mut strike.others, further)?;
            }
            Action::Cast(cast) => {
                cast.fast = manner.fast;
                cast.range = manner.range;
                let first = cast.targets.first().copied();
                add_targets(&mut cast.targets, manner.further_targets.iter().filter(|&&it| Some(it) != first))?;
            }
            _ => {}
        }
        if matches!(action, Action::Strike(_) | Action::Cast(_)) {
            self.manner = Manner { defensive: manner.defensive, hold: manner.hold, ..Manner::default() };
        }
        self.plan.actions.push(action);
        Ok(())
    }

    /// The plan to declare.
    pub fn finished(&self) -> Plan {
        Plan {
            defensive: self.manner.defensive.unwrap_or(self.plan.defensive),
            hold: self.manner.hold.or(self.plan.hold),
            ..self.plan.clone()
        }
    }
}

fn add_targets<'a>(targets: &mut Targets, further: impl Iterator<Item = &'a Who>) -> Result<(), Refused> {
    for &target in further {
        if !targets.contains(&target) && targets.try_push(target).is_some() {
            return Err(format!("name at most {MOST_TARGETS} targets").into());
        }
    }
    Ok(())
}

impl Fight {
    /// What a declaration starts from: whatever action is carried over.
    pub(crate) fn blank_draft(&self, who: Who) -> Draft {
        Draft { plan: self.scene().plan_so_far(who), manner: Manner::default() }
    }

    /// How far a fighter has got with the declaration that he is asked for.
    pub(crate) fn draft(&self, who: Who) -> Draft {
        let is_for_now = |kept: &&KeptDraft| {
            self.waits_for() == Prompt::Declare(who) && kept.who == who && kept.asked == self.control(who).asked
        };
        let Some(KeptDraft { draft, .. }) = self.live.draft.as_ref().filter(is_for_now) else {
            return self.blank_draft(who);
        };
        // The GM may since have changed something that its actions depend on.
        if self.scene().check(who, &draft.plan).is_err() {
            return Draft { manner: draft.manner.clone(), ..self.blank_draft(who) };
        }
        draft.clone()
    }

    pub(super) fn keep_draft(&mut self, who: Who, draft: Draft) -> Result<(), Refused> {
        self.check_is_declaring(who)?;
        self.scene().check(who, &draft.plan)?;
        self.live.draft = Some(KeptDraft { who, asked: self.control(who).asked, draft });
        Ok(())
    }
}
