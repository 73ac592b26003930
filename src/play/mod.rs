//! A fight played by people: commands in, events and prompts out, with undo and saving.
//!
//! A [`Command`] names fighters by id. Pages build one directly, and [`language`] reads one from a typed line.
//! `obey` checks who gives it and carries it out, `running` plays on from it, and `history` keeps what happened.

mod aiming;
mod arriving;
mod arrows;
mod bookings;
pub(crate) mod bounds;
mod cards;
mod chapter;
mod chart;
mod choices;
mod command;
mod control;
mod directive;
mod draft;
mod exploring;
mod group_roll;
mod hint;
mod history;
mod intake;
mod joining;
mod language;
mod look;
mod looking;
mod marks;
mod obey;
mod people;
mod perform;
mod permission;
mod prompt;
mod redaction;
mod running;
mod save;
mod sealed;
#[cfg(test)]
mod shown_is_played;
mod single;
mod situation;
mod sparing;
mod spoils;
mod standings;
mod talk;
#[cfg(test)]
mod tests;
mod undo;
mod upgrade;
mod verb;
mod ways;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    arrows::{Arrow, Range},
    bookings::{Booking, Holdings},
    cards::{Card, LogPlace, Secrecy},
    chart::Chart,
    choices::{Choice, Group, Response},
    command::{Command, Inquiry, Setting},
    control::{Control, Matter, Standing, Viewer},
    directive::{Adjustment, Check, Directive, Figure, Lifting, Modifier, RollCall},
    draft::{Draft, Manner},
    hint::Hint,
    joining::{Joining, SideChoice},
    language::LONGEST_LINE,
    language::{Vocabulary, read_faces},
    marks::{Mark, MarkKind},
    people::{Answer, Question},
    prompt::Prompt,
    save::Parts,
    sealed::Sealed,
    single::{Failure, Rolled, Single},
    situation::{Arrival, GroupRoll, Handout, Situation},
    sparing::is_near_falling,
    standings::{FightView, Figures, Row},
    talk::{Audience, SheetRoll, Talk},
    ways::{Destination, Way},
};
use self::{
    draft::KeptDraft,
    history::{History, Snapshot},
    running::{Pending, Waiting},
    talk::Remark,
    undo::Place,
};
use crate::{
    dice::Dice,
    field::Ground,
    fight::{Encounter, Event, Fighter, LogEntry, Member, Order, Plan, Refused, Roster, Scene, Seat, Who, log::News},
    rules::{Rules, Time},
    tactics::Tactics,
    text::is_default,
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
    /// Whether the roster has changed since the parts were last taken for storing.
    roster_is_unsaved: bool,
    live: Live,
    /// What the last step left.
    now: Snapshot,
    history: History,
    waiting: Option<Waiting>,
    /// Made when it is needed, and again when the roster or an order changes. What it remembers is in `now`.
    tactics: Option<Tactics>,
    /// None at a table that keeps no sheets.
    holdings: Option<Holdings>,
    /// What its steps have done to the sheets, until that is taken.
    bookings: Vec<Booking>,
    /// Whether the figures of a foe who joins are withheld, when nobody says.
    pub(crate) withholds_foes: bool,
}

/// What can change without a step.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Live {
    name: String,
    /// By seat.
    controls: Vec<Control>,
    /// By side.
    orders: Vec<Order>,
    /// It stops before each turn, and not only when someone has to choose.
    stepwise: bool,
    /// It stands still after an undo, until it is told to go on.
    paused: bool,
    /// Steps that have been begun, the one that is waiting last.
    pending: Vec<Pending>,
    #[serde(skip_serializing_if = "is_default")]
    draft: Option<KeptDraft>,
    /// What each fighter who is played by hand declared last, so that he can do it again.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    last_plans: BTreeMap<Who, Plan>,
    /// Those who join are spared the questions whose answer is plain.
    #[serde(skip_serializing_if = "is_default")]
    asks_sparingly: bool,
    /// Where each redo leads, the next one last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    redos: Vec<Place>,
    /// Those whose joining has been undone, in the order of their seats, until a redo brings them back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unseated: Vec<(Seat, Control)>,
}

/// What a command brought about.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    events: Vec<Event>,
    text: String,
    /// Those who joined.
    pub(crate) seated: Vec<Who>,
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

impl Fight {
    /// Sets an encounter up. The command `go` rolls initiative.
    pub fn new(encounter: &Encounter, dice: Dice) -> Self {
        let (roster, state) = encounter.muster();
        let members = encounter.sides.iter().flat_map(|side| &side.members);
        let control = |member: &Member| Control {
            hidden: member.entrance.hidden,
            withheld: member.entrance.withheld.unwrap_or(false),
            ..Control::default()
        };
        let live = Live {
            name: encounter.name.clone(),
            controls: members.map(control).take(state.fighters.len()).collect(),
            orders: encounter.orders(),
            ..Live::default()
        };
        let now = Snapshot { state, ..Snapshot::default() };
        Self::of(encounter.rules.clone(), dice, roster, live, now, History::new()).after_a_first_look()
    }

    fn of(rules: Rules, dice: Dice, roster: Roster, live: Live, now: Snapshot, history: History) -> Self {
        Self {
            rules,
            dice,
            roster,
            roster_is_unsaved: true,
            live,
            now,
            history,
            waiting: None,
            tactics: None,
            holdings: None,
            bookings: Vec::new(),
            withholds_foes: false,
        }
    }

    /// A fight that has yet to take a step, with its clock set.
    pub(crate) fn starting_at(mut self, time: Time) -> Self {
        let state = &mut self.now.state;
        state.clock = time.0;
        for who in state.everyone() {
            state[who] = Fighter::new(self.roster.profile(who), state[who].at, time.0);
            state[who].refresh(&self.roster, time.0);
        }
        self
    }

    /// Carries out one line of the command language, as the GM. The command `help` describes it.
    ///
    /// # Errors
    /// The line cannot be read or the rules forbid it; nothing has then changed.
    pub fn command(&mut self, line: &str) -> Result<Reply, Refused> {
        let command = self.read(line, &Viewer::Gm)?;
        self.obey(command, &Viewer::Gm)
    }

    /// Lets tactics play everyone to the end of the fight, starting it if none has been fought.
    ///
    /// # Errors
    /// There are not two sides to fight, or typed dice ran out.
    pub fn finish(&mut self) -> Result<Reply, Refused> {
        for control in &mut self.live.controls {
            control.auto = true;
            control.typed = false;
            control.hidden = false;
        }
        self.live.stepwise = false;
        let is_unfought = self.waits_for() == Prompt::Idle && self.round() == 0;
        if is_unfought { self.obey(Command::Go, &Viewer::Gm) } else { self.play_on() }
    }

    /// Everything that has happened, in order.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        let past = self.history.all().iter().enumerate().flat_map(|(place, step)| {
            let told = if place < self.steps() { step.events(&self.roster) } else { &[] };
            told.iter().chain(step.remarks.iter().map(Remark::event))
        });
        past.chain(self.waiting.iter().flat_map(|waiting| &waiting.events))
    }

    /// The side that won the last fight, once it is over.
    pub fn winner(&self) -> Option<&str> {
        self.now.state.winner.map(|side| self.roster.sides[side].as_str())
    }

    /// The round that the fight is in, or ended in.
    pub fn round(&self) -> i32 {
        self.now.state.round
    }

    /// Whether a fight is on.
    pub fn is_fighting(&self) -> bool {
        self.now.state.is_fighting
    }

    pub(crate) fn name(&self) -> &str {
        &self.live.name
    }

    pub(crate) fn control(&self, who: Who) -> &Control {
        &self.live.controls[who.index()]
    }

    /// Everyone who is against the party.
    pub(crate) fn foes(&self) -> Vec<Who> {
        self.roster.everyone().filter(|&who| self.roster.opposes_party(who)).collect()
    }

    pub(crate) fn situation(&self) -> &Situation {
        &self.now.situation
    }

    pub(crate) fn is_stepwise(&self) -> bool {
        self.live.stepwise
    }

    /// The fight as it stands, part way through any step that is waiting.
    pub(crate) fn scene(&self) -> Scene<'_> {
        let state = self.waiting.as_ref().map_or(&self.now.state, |waiting| &waiting.state);
        Scene { roster: &self.roster, state }
    }

    /// The fight as the last step left it, which is what a new step starts from.
    pub(crate) fn settled_scene(&self) -> Scene<'_> {
        Scene { roster: &self.roster, state: &self.now.state }
    }

    /// How many steps stand; an undo makes it fewer.
    pub(crate) fn steps(&self) -> usize {
        self.history.steps().len()
    }

    /// All that the steps which stand have told, oldest first.
    pub(crate) fn news(&self) -> impl DoubleEndedIterator<Item = &News> {
        self.history.steps().iter().flat_map(|step| &step.entries).map(|entry| &entry.news)
    }

    /// What each step that stands has told, from this place on, with the step's place and whether it was secret.
    pub(crate) fn entries_from(&self, place: usize) -> impl Iterator<Item = (usize, &LogEntry, bool)> {
        let steps = self.history.steps().iter().enumerate().skip(place);
        steps.flat_map(|(place, step)| step.entries.iter().map(move |entry| (place, entry, step.secret)))
    }

    /// Notes who got the XP of an award that an earlier version told of without saying.
    pub(crate) fn note_old_award(&mut self, place: usize, heroes: Vec<Who>, xp: i32) {
        if let Some(step) = self.history.amend_from(place).first_mut() {
            step.entries.push(LogEntry { round: 0, news: News::OldAward { heroes, xp } });
        }
    }

    /// The place of a map among those that a step can put the fight on.
    pub(crate) fn keep_ground(&mut self, ground: &Ground) -> Result<usize, Refused> {
        self.roster_is_unsaved = true;
        Ok(self.roster.keep_ground(ground)?)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    pub(crate) fn use_rules(&mut self, rules: &Rules) {
        self.rules = rules.clone();
        // Whoever joins from now on may inflict one.
        if self.roster.add_new_conditions(rules) {
            self.roster_changed();
        }
    }

    /// Takes the order of joining in reverse, as every other fight of a simulation does.
    pub(crate) fn reverse_ties(&mut self) {
        self.now.state.last_joins_first = true;
    }
}
