//! A fight played by people: commands in, events and prompts out, with undo and saving.
//!
//! Each step runs on a copy of the state and is committed whole. When it needs an answer, the answers so far are kept,
//! each with its question, and the step is run again once the next one comes.

mod answer;
mod choices;
mod command;
mod complete;
mod control;
mod declare;
mod decree;
mod help;
mod people;
mod save;
mod seen;
mod show;
mod single;
mod spell;
mod words;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use self::people::{Answer, People, Stop};
pub(crate) use self::{
    choices::{Choice, Group},
    complete::Vocabulary,
    control::{Control, Matter, Standing, Voice},
    people::Question,
    save::Parts,
    show::Row,
    single::{Failure, Rolled, Single},
};
use crate::{
    dice::Dice,
    fight::{Encounter, Event, Next, Order, Plan, Refused, Resolver, Roster, Scene, State, Who},
    rules::Rules,
    tactics::Tactics,
};

/// A fight at the table, driven by the commands of `novus play`.
///
/// ```
/// let rules = novus::Rules::built_in()?;
/// let text = "format = 1\nside = [{ name = 'Us', members = ['ogre'] }, { name = 'Them', members = ['goblin'] }]";
/// let encounter = novus::Encounter::parse(text, &rules, |_| Err("no characters here".into()))?;
/// let mut fight = novus::Fight::new(&encounter, novus::Dice::seeded(1));
/// fight.command("damage goblin 3")?;
/// assert!(fight.command("damage dragon 3").is_err());
/// fight.finish()?;
/// assert_eq!(fight.winner(), Some("Us"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Fight {
    /// Only for those who join: everyone already seated has his figures in the roster.
    rules: Rules,
    dice: Dice,
    pub(crate) roster: Roster,
    pub(crate) live: Live,
    /// The state that the last step left.
    state: State,
    /// The first is the fight as it was set up.
    steps: Vec<Step>,
    waiting: Option<Waiting>,
    tactics: Option<Tactics>,
    /// How many steps, and whether the roster, are as they were when the parts were last taken.
    unchanged: (usize, bool),
}

/// What can change without a step, and so is not undone.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Live {
    pub name: String,
    pub controls: Vec<Control>,
    orders: Vec<Order>,
    /// It stops before each turn, and not only when someone has to choose.
    pub stepwise: bool,
    /// It stands still after an undo, until it is told to go on.
    paused: bool,
    /// Steps that have been begun, the one that is waiting last.
    pending: Vec<Pending>,
}

/// One thing that happened.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Step {
    /// Kept as text: it is a third of the size, and only an undo reads it.
    state: Box<RawValue>,
    events: Vec<Event>,
    /// Whose turn it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<Who>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    secret: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hidden: Vec<Who>,
    /// The secret conditions and modifiers that were then in force, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    secrets: Vec<(Who, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Task {
    Advance(Next),
    /// Tactics declare.
    Suggest(Who),
    Command {
        text: String,
        voice: Voice,
        secret: bool,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Pending {
    task: Task,
    answers: Vec<(Question, Answer)>,
}

impl From<Task> for Pending {
    fn from(task: Task) -> Self {
        Self { task, answers: Vec::new() }
    }
}

/// How far the pending step has got.
#[derive(Debug, Clone)]
struct Waiting {
    question: Question,
    state: State,
    events: Vec<Event>,
}

/// What the fight is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prompt {
    /// No fight is on.
    Idle,
    Paused,
    Declare(Who),
    Ask(Question),
}

impl Prompt {
    pub fn who(self) -> Option<Who> {
        match self {
            Self::Idle | Self::Paused => None,
            Self::Declare(who) => Some(who),
            Self::Ask(question) => Some(question.who()),
        }
    }
}

/// What a command brought about.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    events: Vec<Event>,
    text: String,
}

impl Reply {
    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Anything to show that is no part of the log, such as help.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The most steps that a fight keeps: days of play.
const MOST_STEPS: usize = 200_000;

impl Fight {
    /// Sets an encounter up. The command `go` rolls initiative.
    pub fn new(encounter: &Encounter, dice: Dice) -> Self {
        let (roster, state) = encounter.muster();
        let live = Live {
            name: encounter.name.clone(),
            controls: vec![Control::default(); state.fighters.len()],
            orders: encounter.orders(),
            stepwise: false,
            paused: false,
            pending: Vec::new(),
        };
        let (rules, steps) = (encounter.rules.clone(), Vec::new());
        let mut fight = Self {
            rules,
            dice,
            roster,
            live,
            state: state.clone(),
            steps,
            waiting: None,
            tactics: None,
            unchanged: (0, false),
        };
        fight.commit(state, Vec::new(), None, false);
        fight
    }

    /// Carries out one line of the command language, as the GM. The command `help` describes it.
    ///
    /// # Errors
    /// The line cannot be read or the rules forbid it; nothing has then changed.
    pub fn command(&mut self, line: &str) -> Result<Reply, Refused> {
        self.command_as(line, &Voice::Gm)
    }

    /// Lets tactics play everyone to the end of the fight, starting it if none has been fought.
    ///
    /// # Errors
    /// There are not two sides to fight, or typed dice ran out.
    pub fn finish(&mut self) -> Result<Reply, Refused> {
        self.live
            .controls
            .iter_mut()
            .for_each(|control| (control.auto, control.typed, control.hidden) = (true, false, false));
        self.live.stepwise = false;
        if self.waits_for() == Prompt::Idle && self.round() == 0 { self.command("go") } else { self.play_on() }
    }

    /// Everything that has happened, in order.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flat_map(|step| &step.events).chain(self.waiting.iter().flat_map(|it| &it.events))
    }

    /// The side that won the last fight, once it is over.
    pub fn winner(&self) -> Option<&str> {
        self.state.winner.map(|side| self.roster.sides[side].as_str())
    }

    /// The round that the fight is in, or ended in.
    pub fn round(&self) -> i32 {
        self.state.round
    }

    /// Whether a fight is on.
    pub fn is_fighting(&self) -> bool {
        self.state.is_fighting
    }

    /// The fight as it stands, part way through any step that is waiting.
    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene { roster: &self.roster, state: self.waiting.as_ref().map_or(&self.state, |waiting| &waiting.state) }
    }

    /// How many steps stand; an undo makes it fewer.
    pub(crate) fn steps(&self) -> usize {
        self.steps.len()
    }

    /// How many times initiative has been called for.
    pub(crate) fn fights_begun(&self) -> usize {
        self.events().filter(|event| event.kind == crate::fight::EventKind::Round && event.round == 0).count()
    }

    pub(crate) fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    pub(crate) fn use_rules(&mut self, rules: &Rules) {
        self.rules = rules.clone();
    }

    /// Takes the order of joining in reverse, as every other fight of a simulation does.
    pub(crate) fn reverse_ties(&mut self) {
        self.state.last_joins_first = true;
    }

    pub(crate) fn waits_for(&self) -> Prompt {
        match (&self.waiting, self.scene().next()) {
            (Some(waiting), _) => Prompt::Ask(waiting.question),
            (None, Next::Start) => Prompt::Idle,
            (None, Next::Declare(who)) if self.must_choose(who) => Prompt::Declare(who),
            (None, _) => Prompt::Paused,
        }
    }

    /// Whose turn the waiting step is.
    fn acting(&self) -> Option<Who> {
        match self.live.pending.last()?.task {
            Task::Advance(Next::Resolve(who) | Next::FollowUp(who)) => Some(who),
            _ => None,
        }
    }

    /// A hidden fighter never holds the table up, since the wait would give him away.
    fn must_choose(&self, who: Who) -> bool {
        let control = &self.live.controls[who.index()];
        !control.auto && !control.auto_once && !control.hidden && self.scene().forced_plan(who).is_none()
    }

    /// Takes steps until someone has to choose. With `one`, it also stops after the first that tells anything.
    fn run(&mut self, reply: &mut Reply, mut one: bool) -> Result<(), String> {
        loop {
            let next = Scene { roster: &self.roster, state: &self.state }.next();
            let is_due = match self.live.pending.last().map(|pending| &pending.task) {
                // Someone who has just joined rolls and declares first, and the step keeps its dice meanwhile.
                Some(Task::Advance(begun))
                    if *begun != next && matches!(next, Next::Initiative(_) | Next::Declare(_)) =>
                {
                    false
                }
                Some(Task::Advance(begun)) if *begun != next => {
                    self.live.pending.pop();
                    continue;
                }
                task => task.is_some(),
            };
            if !is_due {
                self.waiting = None;
                let is_turn = matches!(next, Next::Resolve(_) | Next::FollowUp(_) | Next::Close);
                match self.waits_for() {
                    Prompt::Paused if one || !(self.live.paused || (self.live.stepwise && is_turn)) => {}
                    _ => return Ok(()),
                }
                self.live.pending.push(Task::Advance(next).into());
            }
            let (told, is_command) = (
                reply.events.len(),
                matches!(self.live.pending.last(), Some(Pending { task: Task::Command { .. }, .. })),
            );
            let depth = self.live.pending.len();
            match self.attempt(reply, &mut VecDeque::new()) {
                // What was asked for earlier no longer fits the fight.
                Err(reason) if is_command => reply.text += &format!("An earlier command was dropped: {reason}\n"),
                Err(reason) => return Err(reason),
                Ok(()) if self.live.pending.len() == depth => return Ok(()),
                Ok(()) => one &= reply.events.len() == told,
            }
        }
    }

    /// Runs the last pending step on a copy: commits it, leaves it waiting, or drops it as refused.
    fn attempt(&mut self, reply: &mut Reply, faces: &mut VecDeque<u8>) -> Result<(), String> {
        let Some(Pending { task, answers }) = self.live.pending.pop() else { return Ok(()) };
        if self.steps.len() >= MOST_STEPS {
            return Err(format!("a fight keeps at most {MOST_STEPS} steps; start another"));
        }
        let secret = matches!(task, Task::Command { secret: true, .. });
        let (roster, controls, mut state) = (&self.roster, &self.live.controls, self.state.clone());
        let tactics = self.tactics.get_or_insert_with(|| Tactics::new(roster, &self.live.orders));
        tactics.hide(controls.iter().map(|control| control.hidden));
        let mut people = People::new(controls, &mut self.dice, tactics, answers, faces, secret);
        let mut resolver = Resolver { roster, state: &mut state, table: &mut people };
        let outcome = match &task {
            Task::Advance(next) => advance(&mut resolver, *next),
            Task::Suggest(who) => suggest(&mut resolver, *who),
            Task::Command { text, voice, .. } => decree::perform(&mut resolver, text, voice, &self.rules),
        };
        if outcome.is_ok() && resolver.state.someone_fell {
            resolver.see_if_over();
        }
        let (answers, events) = people.finish();
        for (new, old) in state.fighters.iter_mut().zip(&self.state.fighters).filter(|_| secret) {
            new.statuses.iter_mut().for_each(|status| status.secret |= !old.statuses.contains(status));
        }
        if let Task::Advance(Next::Declare(who)) = task {
            self.live.controls[who.index()].auto_once = false;
        }
        let by = match (&outcome, &task) {
            (Err(Stop::Refused(reason)), _) => return Err(reason.clone()),
            (_, Task::Advance(Next::Resolve(who) | Next::FollowUp(who))) => Some(*who),
            (Ok(by), _) => *by,
            _ => None,
        };
        // What was shown while the step waited is not shown again, unless a change has made it come out otherwise.
        let shown = self.waiting.as_ref().map_or(&[][..], |waiting| &waiting.events);
        let repeated = shown.iter().zip(&events).take_while(|(old, new)| old == new).count();
        reply.events.extend_from_slice(&events[repeated..]);
        let interrupts = matches!(task, Task::Command { .. }) && !self.live.pending.is_empty();
        match outcome {
            Err(Stop::Ask(question)) => {
                self.live.pending.push(Pending { task, answers });
                self.waiting = Some(Waiting { question, state, events });
            }
            _ => {
                self.waiting = self.waiting.take().filter(|_| interrupts);
                self.commit(state, events, by, secret);
            }
        }
        Ok(())
    }

    fn commit(&mut self, state: State, events: Vec<Event>, by: Option<Who>, secret: bool) {
        let (text, hidden) = (serde_json::value::to_raw_value(&state).unwrap_or_default(), self.hidden().collect());
        self.steps.push(Step { state: text, events, by, secret, hidden, secrets: self.secrets() });
        self.state = state;
    }

    /// Takes back the last thing that was told, and stands still.
    fn undo(&mut self, times: usize) -> Result<Vec<Event>, String> {
        let (mut kept, mut undone) = (self.steps.len(), Vec::new());
        let begun = self.waiting.as_ref().filter(|it| {
            !it.events.is_empty()
                || self.live.pending.iter().any(|it| !it.answers.is_empty() || !matches!(it.task, Task::Advance(_)))
        });
        let is_begun = begun.is_some();
        for _ in usize::from(is_begun)..times {
            kept = self.steps[..kept].iter().rposition(|step| !step.events.is_empty()).unwrap_or(kept);
        }
        if kept == self.steps.len() && !is_begun {
            return Err("there is nothing to undo".into());
        }
        let state = save::restore(&self.steps[kept.max(1) - 1].state, &self.roster)?;
        undone.extend(self.steps.drain(kept..).flat_map(|step| step.events));
        undone.extend(self.waiting.take().into_iter().flat_map(|waiting| waiting.events));
        if state.fighters.len() < self.roster.seats.len() {
            self.roster.seats.truncate(state.fighters.len());
            self.live.controls.truncate(state.fighters.len());
            (self.tactics, self.unchanged.1) = (None, false);
        }
        self.live.pending.clear();
        (self.state, self.live.paused, self.unchanged.0) = (state, true, self.unchanged.0.min(kept));
        Ok(undone)
    }
}

/// The end of a step, with the fighter who acted in it if that is not plain from the order of the round.
type Outcome = Result<Option<Who>, Stop>;

fn advance(resolver: &mut Resolver<'_, People<'_>>, next: Next) -> Outcome {
    let (scene, controls) = (resolver.scene(), resolver.table.controls);
    let nobody_chooses = || {
        let mut standing = scene.state.present().filter(|&who| scene.state[who].is_standing());
        standing
            .all(|who| controls[who.index()].auto || controls[who.index()].hidden || scene.forced_plan(who).is_some())
    };
    match next {
        Next::Close if scene.is_stalemate() && nobody_chooses() => resolver.end(None),
        Next::Declare(who) if controls[who.index()].auto || controls[who.index()].auto_once => {
            return suggest(resolver, who);
        }
        Next::Declare(who) if scene.forced_plan(who).is_none() => {
            let plan = Some(scene.plan_so_far(who)).filter(|plan| scene.check(who, plan).is_ok());
            let plan: Plan = plan.unwrap_or_default();
            let terms = scene.check(who, &plan).unwrap_or_default();
            resolver.commit(who, plan, terms);
        }
        _ => resolver.advance()?,
    }
    Ok(None)
}

fn suggest(resolver: &mut Resolver<'_, People<'_>>, who: Who) -> Outcome {
    let (plan, terms) = resolver.table.tactics.declare(Scene { roster: resolver.roster, state: resolver.state }, who);
    resolver.commit(who, plan, terms);
    Ok(Some(who))
}
