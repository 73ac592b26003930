//! Sorting a line into an answer, a setting, something to show, or a step.

use std::collections::VecDeque;

use super::{
    Control, Fight, Matter, Prompt, Question, Reply, Standing, Task, Voice, answer, decree, help,
    people::{People, Stop},
    words::{Sight, Words, after_verb},
};
use crate::{
    dice::Dice,
    fight::{Combatant, Event, EventKind, Point, Refused, Resolver, Who},
    tactics::Tactics,
    text::{Id, count, list},
};

const LONGEST_LINE: usize = 2_000;

type Change = Box<dyn Fn(&mut Control)>;

impl Fight {
    pub(super) fn sight<'a>(&'a self, voice: &'a Voice) -> Sight<'a> {
        Sight { scene: self.scene(), controls: &self.live.controls, voice }
    }

    pub(crate) fn command_as(&mut self, line: &str, voice: &Voice) -> Result<Reply, Refused> {
        if line.len() > LONGEST_LINE {
            return Err(format!("a command has at most {LONGEST_LINE} characters").into());
        }
        self.prompted(|fight, reply| fight.dispatch(line.trim(), voice, reply))
    }

    pub(super) fn play_on(&mut self) -> Result<Reply, Refused> {
        self.prompted(|_, _| Ok(Flow::Go))
    }

    /// Makes a change, plays on from it, and counts a new prompt if the old one has passed.
    fn prompted(
        &mut self,
        change: impl FnOnce(&mut Self, &mut Reply) -> Result<Flow, String>,
    ) -> Result<Reply, Refused> {
        let (before, mut reply) = (self.waits_for(), Reply::default());
        let flow = change(self, &mut reply)?;
        if flow != Flow::Shown {
            self.live.paused &= !matches!(flow, Flow::Answered | Flow::Go);
            self.run(&mut reply, matches!(flow, Flow::Next | Flow::Go))?;
            let after = self.waits_for();
            if let Some(who) = after.who().filter(|_| after != before || flow != Flow::Aside) {
                self.live.controls[who.index()].asked += 1;
            }
        }
        Ok(reply)
    }

    fn dispatch(&mut self, line: &str, voice: &Voice, reply: &mut Reply) -> Result<Flow, String> {
        let mut words = Words::new(line);
        let (verb, prompt) = (Id::new(words.word().unwrap_or_default()), self.waits_for());
        let is_alone = words.peek().is_none();
        let is_command = help::verbs().any(|it| it == &*verb)
            && !(is_alone && &*verb == "auto")
            && !line.split(' ').next().is_some_and(|it| it.ends_with(':'));
        if *voice != Voice::Gm && is_command && !help::FOR_PLAYERS.contains(&&*verb) {
            return Err(format!("`{verb}` is for the GM"));
        }
        match &*verb {
            _ if !is_command => return self.respond(line, prompt, voice, reply),
            "help" => reply.text = help::text(words.word())?,
            "status" => reply.text = self.standings(voice).to_string(),
            "actions" => reply.text = self.list_choices(voice),
            "look" => reply.text = self.look(self.sight(voice).fighter(&mut words)?),
            "log" => {
                let lines = if is_alone { 20 } else { words.number("the lines", 1..=1_000_000)? };
                reply.text = self.log(voice, lines as usize).iter().map(|event| format!("{event}\n")).collect();
            }
            "undo" => {
                let times = if is_alone { 1 } else { words.number("the steps", 1..=1_000_000)? };
                words.end()?;
                reply.text =
                    self.undo(times as usize)?.iter().map(|event| format!("Undone: {}\n", event.text)).collect();
                return Ok(Flow::Undone);
            }
            "next" | "go" | "start" => {
                words.end()?;
                match prompt {
                    Prompt::Idle => {
                        self.begin(Task::Command { text: "start".into(), voice: Voice::Gm, secret: false }, reply)?
                    }
                    Prompt::Paused => {}
                    _ => return Err(format!("that has to wait. {}", self.prompt())),
                }
                return Ok(if prompt == Prompt::Idle {
                    Flow::Answered
                } else if &*verb == "next" {
                    Flow::Next
                } else {
                    Flow::Go
                });
            }
            "tactics" => return self.let_tactics_declare(&mut words),
            "add" => return self.add_creatures(words, reply).and(Ok(Flow::Aside)),
            "auto" | "manual" | "dice" | "ask" | "hide" | "show" | "withhold" | "reveal" | "order" | "pace" => {
                reply.text = self.set(&verb, words, voice)?;
                return Ok(Flow::Aside);
            }
            _ => {
                let text = if &*verb == "secret" { after_verb(line) } else { line }.to_owned();
                let secret = ["secret", "encounters"].contains(&&*verb);
                self.begin(Task::Command { text, voice: voice.clone(), secret }, reply)?;
                return Ok(Flow::Aside);
            }
        }
        Ok(Flow::Shown)
    }

    fn begin(&mut self, task: Task, reply: &mut Reply) -> Result<(), String> {
        if let Task::Command { text, voice, .. } = &task {
            self.rehearse(text, voice)?;
        }
        self.live.pending.push(task.into());
        self.attempt(reply, &mut VecDeque::new())
    }

    /// Runs a command on a copy with spare dice, so that nobody rolls or answers for one that is then refused.
    fn rehearse(&mut self, text: &str, voice: &Voice) -> Result<(), String> {
        let (roster, mut state, mut dice) = (&self.roster, self.state.clone(), Dice::seeded(0));
        let (tactics, mut faces) =
            (self.tactics.get_or_insert_with(|| Tactics::new(roster, &self.live.orders)), VecDeque::new());
        let mut people = People::new(&self.live.controls, &mut dice, tactics, Vec::new(), &mut faces, true);
        match decree::perform(&mut Resolver { roster, state: &mut state, table: &mut people }, text, voice, &self.rules)
        {
            Err(Stop::Refused(reason)) => Err(reason),
            _ => Ok(()),
        }
    }

    /// A line that is no command: a declaration, or the answer to a question.
    fn respond(&mut self, line: &str, prompt: Prompt, voice: &Voice, reply: &mut Reply) -> Result<Flow, String> {
        let named = self.sight(voice).speaker(line);
        let (who, rest) = named.map_or((prompt.who(), line), |(who, rest)| (Some(who), rest));
        match (prompt, who) {
            (_, Some(who)) if !voice.speaks_for(who) && named.is_none() => return Err("it is not your turn".into()),
            (_, Some(who)) if !voice.speaks_for(who) => {
                return Err(format!("{} is not yours to play", self.roster.name(who)));
            }
            (Prompt::Idle | Prompt::Paused, None)
                if line.is_empty() && *voice == Voice::Gm && (self.is_fighting() || self.round() == 0) =>
            {
                return self.dispatch("next", voice, reply);
            }
            (Prompt::Idle | Prompt::Paused, None) if line.eq_ignore_ascii_case("auto") => {
                return Err("nobody has a choice to make; `auto WHO` lets tactics play someone".into());
            }
            (Prompt::Idle | Prompt::Paused, None) => {
                let verb = Words::new(line).word().unwrap_or_default();
                let nearest = crate::text::did_you_mean(verb, help::verbs());
                let advice = if prompt == Prompt::Idle {
                    " Outside one, name who acts, as in `NAME: cast blessing`."
                } else {
                    ""
                };
                return Err(if nearest.is_empty() {
                    format!("{}{advice}", self.prompt_for(voice))
                } else {
                    format!("`{verb}` is not a command{nearest}")
                });
            }
            (Prompt::Ask(question), Some(who)) if who == question.who() => self.answer(question, rest, voice, reply)?,
            (Prompt::Declare(due), Some(who)) if who == due && rest.eq_ignore_ascii_case("auto") => {
                self.begin(Task::Suggest(who), reply)?
            }
            (Prompt::Declare(_), _) if rest.is_empty() => {
                reply.text = self.list_choices(voice);
                return Ok(Flow::Shown);
            }
            (_, who) => {
                let text = who.map_or(rest.to_owned(), |who| format!("{}: {rest}", self.sight(voice).word_for(who)));
                self.begin(Task::Command { text, voice: voice.clone(), secret: false }, reply)?;
                return Ok(if who == prompt.who() { Flow::Answered } else { Flow::Aside });
            }
        }
        Ok(Flow::Answered)
    }

    fn answer(&mut self, question: Question, line: &str, voice: &Voice, reply: &mut Reply) -> Result<(), String> {
        let before = self.live.pending.clone();
        let mut faces = VecDeque::new();
        match answer::faces(line).filter(|_| matches!(question, Question::Die { .. })) {
            Some(typed) => faces.extend(typed?),
            None => {
                let answer = answer::read(self.sight(voice), question, line)?;
                self.live.pending.last_mut().into_iter().for_each(|it| it.answers.push((question, answer.clone())));
            }
        }
        self.attempt(reply, &mut faces).inspect_err(|_| self.live.pending = before)?;
        if !faces.is_empty() {
            reply.text = format!("Not used: {}.\n", list(faces, "and"));
        }
        Ok(())
    }

    /// Tactics declare for those named, as their turns come in this round.
    fn let_tactics_declare(&mut self, words: &mut Words<'_>) -> Result<Flow, String> {
        let named = self.sight(&Voice::Gm).fighters(words)?;
        words.end()?;
        let waiting: Vec<Who> = self.state.to_declare.iter().rev().copied().filter(|who| named.contains(who)).collect();
        if waiting.is_empty() || self.waiting.is_some() {
            return Err("none of them has a declaration to make just now".into());
        }
        let is_due = self.waits_for().who().is_some_and(|who| waiting.contains(&who));
        for who in waiting {
            self.live.controls[who.index()].auto_once = true;
        }
        Ok(if is_due { Flow::Answered } else { Flow::Aside })
    }

    /// The settings, which are no part of the fight and are not undone.
    fn set(&mut self, verb: &str, mut words: Words<'_>, voice: &Voice) -> Result<String, String> {
        if verb == "pace" {
            let stepwise = words.keyword(&["turn", "turns", "step"]);
            if !stepwise && !words.keyword(&["choice", "choices"]) {
                return Err(
                    "say `pace turns` to stop before each turn, or `pace choices` to stop only for a choice".into()
                );
            }
            self.live.stepwise = stepwise;
            return Ok(format!(
                "The fight stops {}.\n",
                if stepwise { "before each turn" } else { "only for a choice" }
            ));
        }
        let named = self.sight(voice).fighters(&mut words)?;
        if let Some(&who) = named.iter().find(|&&who| !voice.speaks_for(who)) {
            return Err(format!("{} is not yours to play", self.roster.name(who)));
        }
        let (change, said): (Change, String) = match verb {
            "auto" => (Box::new(|it| it.auto = true), "played by tactics".into()),
            "manual" => (Box::new(|it| it.auto = false), "played by hand".into()),
            "hide" => (Box::new(|it| it.hidden = true), "hidden from the players".into()),
            "show" => (Box::new(|it| it.hidden = false), "seen by the players".into()),
            "withhold" => (Box::new(|it| it.withheld = true), "figures withheld".into()),
            "reveal" => (Box::new(|it| it.withheld = false), "figures revealed".into()),
            "dice" if words.keyword(&["typed", "real"]) => (Box::new(|it| it.typed = true), "dice are typed in".into()),
            "dice" if words.keyword(&["rolled"]) => (Box::new(|it| it.typed = false), "dice are rolled here".into()),
            "dice" => return Err("say `typed` or `rolled`".into()),
            "ask" => {
                let matter: Matter = words.word().unwrap_or_default().parse()?;
                let standing: Standing = words.word().unwrap_or("ask").parse()?;
                if (matter, standing) == (Matter::Boons, Standing::Never) && *voice != Voice::Gm {
                    return Err(answer::SNAGS_STAND.into());
                }
                (Box::new(move |it| it.standing.extend([(matter, standing)])), format!("{matter}: {standing}"))
            }
            _ => {
                let order = words.text().parse()?;
                self.live.orders.resize(self.roster.sides.len(), Default::default());
                named.iter().for_each(|&who| self.live.orders[self.roster.side_of(who)] = order);
                self.tactics = None;
                (Box::new(|_| ()), format!("the side's order is {order}"))
            }
        };
        words.end()?;
        named.iter().for_each(|who| change(&mut self.live.controls[who.index()]));
        Ok(format!("{}: {said}.\n", list(named.iter().map(|&who| self.roster.name(who)), "and")))
    }

    fn add_creatures(&mut self, mut words: Words<'_>, reply: &mut Reply) -> Result<(), String> {
        let joining = Joining::read(&mut words)?;
        let creature = Combatant::creature(&self.rules, &words.text()).map_err(|error| error.to_string())?;
        self.seat(&creature, &joining, reply).map(drop)
    }

    /// `add`, for a line that names a character: `load` is given the name and finds it.
    pub(crate) fn add_character(
        &mut self,
        line: &str,
        load: impl FnOnce(&str) -> Result<Combatant, String>,
    ) -> Result<(Reply, Vec<Who>), Refused> {
        let (mut words, mut seated) = (Words::new(line), Vec::new());
        let joining = Joining::read(&mut words)?;
        let character = load(&words.text())?;
        let reply = self.prompted(|fight, reply| {
            fight.seat(&character, &joining, reply).map(|who| seated = who).and(Ok(Flow::Aside))
        })?;
        Ok((reply, seated))
    }

    fn seat(&mut self, combatant: &Combatant, joining: &Joining, reply: &mut Reply) -> Result<Vec<Who>, String> {
        let (mut roster, mut state) = (self.roster.clone(), self.state.clone());
        let is_creature = combatant.profile.creature.is_some();
        let alike = state.everyone().rfind(|&who| roster.profile(who).creature.is_some() == is_creature);
        let side = match (&joining.side, alike) {
            (None, Some(who)) => roster.side_of(who),
            (named, _) => roster.side(named.as_deref().unwrap_or(if is_creature { "Foes" } else { "Party" })),
        };
        // With positions and none given, they stand beside the last of their side, or at a distance from everyone.
        let placed = || state.everyone().filter_map(|who| Some((who, state[who].at?)));
        let beside =
            placed().rfind(|(who, _)| roster.side_of(*who) == side).map(|(_, at)| Point { y: at.y + 5.0, ..at });
        let from = joining.at.or(beside).or(placed().next_back().map(|(_, at)| Point { x: at.x + 30.0, ..at }));
        if from.is_some() && !state.fighters.is_empty() && placed().next().is_none() {
            return Err("this fight has no positions; `place` everyone first".into());
        }
        let (name, mut seated, mut events) =
            (joining.name.as_deref().unwrap_or(combatant.name()), Vec::new(), Vec::new());
        for nth in 0..joining.count {
            roster.seat(&combatant.profile, name, side, joining.count > 1)?;
            let who = state.admit(&roster, from.map(|at| Point { y: at.y + 5.0 * f64::from(nth), ..at }));
            let text =
                format!("{} joins {}, with {}.", roster.name(who), roster.sides[side], count(state[who].hits, "hit"));
            events.push(Event { round: state.round, ..Event::new(EventKind::Override, who, text) });
            seated.push(who);
        }
        // They are played as the rest of their side is.
        let comrade = self.state.everyone().rfind(|&who| is_creature && roster.side_of(who) == side);
        let like = comrade.map(|who| self.live.controls[who.index()].clone()).unwrap_or_default();
        self.live
            .controls
            .resize(state.fighters.len(), Control { hidden: joining.hidden, asked: 0, auto_once: false, ..like });
        (self.roster, self.tactics, self.unchanged.1) = (roster, None, false);
        reply.events.extend_from_slice(&events);
        self.commit(state, events, None, false);
        Ok(seated)
    }
}

/// What a command does to the run of the fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// Nothing has changed.
    Shown,
    /// Something has changed, but the prompt was not answered.
    Aside,
    Answered,
    Undone,
    Next,
    Go,
}

/// `[N] WHO [to SIDE] [at X,Y] [as NAME] [hidden]`
struct Joining {
    count: i32,
    side: Option<String>,
    at: Option<Point>,
    name: Option<String>,
    hidden: bool,
}

impl Joining {
    /// Leaves the words that say who joins.
    fn read(words: &mut Words<'_>) -> Result<Self, String> {
        let hidden = words.flag(&["hidden"]);
        let count = if words.clone().parsed::<i64>().is_some() { words.number("how many", 1..=250)? } else { 1 };
        let mut joining = Self { count, side: None, at: None, name: None, hidden };
        while let Some((keyword, mut rest)) = words.last_clause(&["to", "at", "as"]) {
            match (keyword, Some(rest.text()).filter(|text| !text.is_empty())) {
                ("at", text) => joining.at = Some(text.unwrap_or_default().parse()?),
                ("to", side) => joining.side = side,
                (_, name) => joining.name = name,
            }
        }
        Ok(joining)
    }
}

impl Sight<'_> {
    /// The fighter and the rest of a line that starts `NAME:`.
    pub(super) fn speaker(self, line: &str) -> Option<(Who, &str)> {
        let (name, rest) = line.split_once(':')?;
        Some((self.find(name).ok()?, rest.trim()))
    }
}
