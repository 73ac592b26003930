//! Taking steps.
//!
//! Each step runs on a copy of the state and is committed whole. When it needs an answer, the answers so far are kept,
//! each with its question, and the step is run again once the next one comes.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::{
    Answer, Booking, Directive, Fight, Prompt, Question, Reply, Viewer,
    bookings::Way,
    history::{Snapshot, Step},
    looking::{Blindspots, Watch},
    people::{People, Stop},
    perform::Performer,
};
use crate::{
    dice::Dice,
    fight::{Assault, Event, LogEntry, Next, Profile, Refused, Resolver, State, Who},
    tactics::Tactics,
};

/// What a step is to do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Task {
    /// The next part of the round.
    Advance(Next),
    /// Tactics declare.
    Suggest(Who),
    Direct {
        directive: Box<Directive>,
        secret: bool,
        /// It is a roll that a player has called for himself.
        is_self_called: bool,
    },
    /// A fighter becomes as his sheet has him. It asks nothing, and so is never stored.
    #[serde(skip)]
    TakeIn { who: Who, sheet: Box<Profile>, is_rebuilt: bool },
    /// A directive that format 1 kept as words. It is read as the fight is opened, and is never stored.
    Unread { text: String, viewer: Viewer, secret: bool },
}

impl Task {
    /// A directive that the GM gives.
    pub fn of(directive: Directive, secret: bool) -> Self {
        Self::Direct { directive: Box::new(directive), secret, is_self_called: false }
    }

    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Direct { secret: true, .. })
    }

    /// Whose turn it is, if it is one.
    pub fn turn_of(&self) -> Option<Who> {
        match *self {
            Self::Advance(Next::Resolve(who) | Next::FollowUp(who)) => Some(who),
            _ => None,
        }
    }

    /// Whose declaration it is, if someone has made it for him by hand.
    fn declarer(&self) -> Option<Who> {
        match self {
            Self::Suggest(who) => Some(*who),
            Self::Direct { directive, .. } if matches!(**directive, Directive::Declare(..)) => self.doer(),
            _ => None,
        }
    }

    /// Whose doing it is, if it is one fighter's.
    pub fn doer(&self) -> Option<Who> {
        match self {
            Self::Advance(_) | Self::TakeIn { .. } | Self::Unread { .. } => self.turn_of(),
            Self::Suggest(who) => Some(*who),
            Self::Direct { directive, .. } => match directive.subjects() {
                &[only] => Some(only),
                _ => None,
            },
        }
    }
}

/// A step that has been begun.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Pending {
    pub task: Task,
    pub answers: Vec<(Question, Answer)>,
    /// How many steps stood when it was begun. Any after those have interrupted it.
    pub since: usize,
}

/// How far the last pending step has got.
#[derive(Debug, Clone)]
pub(super) struct Waiting {
    pub question: Question,
    /// What he is to defend against, if the question is about that.
    pub assault: Option<Assault>,
    pub state: State,
    pub entries: Vec<LogEntry>,
    pub blindspots: Blindspots,
    pub events: Vec<Event>,
}

/// One run of a pending step, as far as it could go.
pub(super) struct Run {
    pub after: Snapshot,
    answers: Vec<(Question, Answer)>,
    pub entries: Vec<LogEntry>,
    pub blindspots: Blindspots,
    /// What it stopped to ask, if it did not reach its end.
    question: Option<Question>,
    assault: Option<Assault>,
}

impl Fight {
    /// Takes steps until someone has to choose. With `through_pause`, it passes any pause until a step tells something.
    pub(super) fn run(&mut self, reply: &mut Reply, mut through_pause: bool) -> Result<(), Refused> {
        loop {
            if !self.has_step_to_resume() {
                self.waiting = None;
                if self.waits_for() != Prompt::Paused || (self.stands_still() && !through_pause) {
                    return Ok(());
                }
                if let Err(too_long) = self.history.check_room() {
                    reply.text += &format!("The fight has stopped: {too_long}.\n");
                    return Ok(());
                }
                self.add_pending(Task::Advance(self.settled_scene().next()));
            }
            let told_before = reply.events.len();
            let pending_before = self.live.pending.len();
            let is_directive = matches!(self.live.pending.last(), Some(Pending { task: Task::Direct { .. }, .. }));
            match self.attempt(reply, &mut VecDeque::new()) {
                // What was asked for earlier no longer fits the fight.
                Err(reason) if is_directive => reply.text += &format!("An earlier command was dropped: {reason}\n"),
                Err(reason) => return Err(reason),
                Ok(()) => {
                    let is_waiting_for_an_answer = self.live.pending.len() == pending_before;
                    if is_waiting_for_an_answer {
                        return Ok(());
                    }
                    let has_told = reply.events.len() > told_before;
                    if has_told {
                        through_pause = false;
                    }
                }
            }
        }
    }

    /// Drops the begun steps that the round has passed by, and says whether the last of the rest is due.
    fn has_step_to_resume(&mut self) -> bool {
        let next = self.settled_scene().next();
        while let Some(pending) = self.live.pending.last() {
            if !matches!(pending.task, Task::Advance(begun) if begun != next) {
                return true;
            }
            // Someone who has just joined rolls and declares first, and the step keeps its dice meanwhile.
            if matches!(next, Next::Initiative(_) | Next::Declare(_)) {
                return false;
            }
            self.live.pending.pop();
        }
        false
    }

    fn stands_still(&self) -> bool {
        let is_turn = matches!(self.settled_scene().next(), Next::Resolve(_) | Next::FollowUp(_) | Next::Close);
        self.live.paused || (self.live.stepwise && is_turn)
    }

    fn add_pending(&mut self, task: Task) {
        self.live.pending.push(Pending { task, answers: Vec::new(), since: self.steps() });
    }

    /// Begins a step that someone has asked for, ahead of any that is waiting.
    pub(super) fn begin(&mut self, task: Task, reply: &mut Reply) -> Result<(), Refused> {
        self.history.check_room().map_err(|too_long| too_long.to_string())?;
        self.rehearse(&task)?;
        self.add_pending(task);
        self.attempt(reply, &mut VecDeque::new())?;
        self.forget_redos();
        Ok(())
    }

    /// Runs a directive in secret and with spare dice, so that nobody rolls or answers for one that is then refused.
    fn rehearse(&mut self, task: &Task) -> Result<(), Refused> {
        let Task::Direct { directive, .. } = task else { return Ok(()) };
        let real_dice = std::mem::replace(&mut self.dice, Dice::seeded(0));
        let rehearsal = Task::of(Directive::clone(directive), true);
        let run = self.run_on_a_copy(&rehearsal, Vec::new(), &mut VecDeque::new());
        self.dice = real_dice;
        run.map(drop)
    }

    /// Runs the last pending step: commits it, leaves it waiting, or drops it as refused.
    pub(super) fn attempt(&mut self, reply: &mut Reply, faces: &mut VecDeque<u8>) -> Result<(), Refused> {
        let Some(Pending { task, answers, since }) = self.live.pending.pop() else { return Ok(()) };
        let run = self.run_on_a_copy(&task, answers, faces);
        if let Task::Advance(Next::Declare(who)) = task {
            self.live.controls[who.index()].auto_once = false;
        }
        let Run { after, answers, entries, blindspots, question, assault } = run?;

        // What was shown while the step waited is not shown again, unless a change has made it come out otherwise.
        let shown = self.waiting.as_ref().map_or(&[][..], |waiting| &waiting.entries);
        let repeated = shown.iter().zip(&entries).take_while(|(old, new)| old == new).count();
        reply.events.extend(self.roster.events(&entries[repeated..]));

        if let Some(question) = question {
            let events = self.roster.events(&entries).collect();
            self.waiting = Some(Waiting { question, assault, state: after.state, entries, blindspots, events });
            self.live.pending.push(Pending { task, answers, since });
            return Ok(());
        }
        let interrupts = matches!(task, Task::Direct { .. }) && !self.live.pending.is_empty();
        if !interrupts {
            self.waiting = None;
        }
        if let Some(who) = task.declarer() {
            self.remember_plan(who, &after.state[who].turn.plan);
        }
        let is_override =
            matches!(&task, Task::Direct { directive, .. } if matches!(**directive, Directive::Adjust(..)));
        let (by, secret) = (task.doer(), task.is_secret());
        self.commit(after, Step { entries, blindspots, by, secret, is_override, ..Step::default() });
        Ok(())
    }

    pub(super) fn run_on_a_copy(
        &mut self,
        task: &Task,
        answers: Vec<(Question, Answer)>,
        faces: &mut VecDeque<u8>,
    ) -> Result<Run, Refused> {
        let controls = &self.live.controls;
        let tactics = self.tactics.get_or_insert_with(|| Tactics::new(&self.roster, &self.live.orders));
        tactics.remember(&self.now.memory);
        tactics.hide(controls.iter().map(|control| control.hidden));

        let mut state = self.now.state.clone();
        let mut people = People::new(controls, &mut self.dice, tactics, answers, faces, task, Watch::from(&state));
        let resolver = Resolver { roster: &self.roster, state: &mut state, decider: &mut people };
        let mut situation = self.now.situation.clone();
        let performer = Performer {
            resolver,
            rules: &self.rules,
            situation: &mut situation,
            holdings: self.holdings.as_ref(),
            is_secret: task.is_secret(),
        };
        let question = match performer.perform(task) {
            Ok(()) => None,
            Err(Stop::Ask(question)) => Some(question),
            Err(Stop::Refused(reason)) => return Err(reason),
        };
        let assault = people.assault.take();
        let (answers, mut entries, watch) = people.finish();
        if task.is_secret() {
            mark_new_statuses_secret(&mut state, &self.now.state);
        }
        let mut after = Snapshot { state, memory: tactics.memory(), situation };
        let blindspots = self.look_around(watch, &mut after, &mut entries);
        Ok(Run { after, answers, entries, blindspots, question, assault })
    }

    /// Makes a step's result the present.
    pub(super) fn commit(&mut self, after: Snapshot, mut step: Step) {
        for who in step.revealed() {
            self.live.controls[who.index()].hidden = false;
        }
        // Finding who is in an entry means putting it into words, which a fight with everyone in view is spared.
        if !step.blindspots.is_empty() || self.live.controls.iter().any(|control| control.hidden) {
            let in_step = self.fighters_in(&step);
            step.blindspots.narrow(|who| in_step.contains(&who));
            step.hidden = in_step.into_iter().filter(|&who| self.control(who).hidden).collect();
        }
        step.interrupted = self.live.pending.clone();
        step.patch = after.patch_to(&self.now);
        step.entries.shrink_to_fit();
        if self.holdings.is_some() && !step.is_from_sheet {
            self.book(Booking::of_step(&self.roster, &step, [&self.now.state, &after.state], Way::Forward));
        }
        self.forget_redos();
        self.history.push(step);
        self.now = after;
    }

    fn fighters_in(&self, step: &Step) -> BTreeSet<Who> {
        step.entries.iter().flat_map(|entry| entry.fighters(&self.roster)).chain(step.by).collect()
    }
}

fn mark_new_statuses_secret(after: &mut State, before: &State) {
    for (now, then) in after.fighters.iter_mut().zip(&before.fighters) {
        for status in &mut now.statuses {
            status.secret |= !then.statuses.contains(status);
        }
        let Some(ailments) = now.ailments.if_any_mut() else { continue };
        let drained = ailments.drained.iter().zip(then.ailments.drained);
        for (secret, (now, then)) in ailments.secretly_drained.iter_mut().zip(drained) {
            *secret += (now - then).max(0);
        }
    }
}
