//! Carrying a command out. Every command comes through here, whether it was typed or tapped.

use std::collections::VecDeque;

use super::{
    Answer, Command, Directive, Fight, Inquiry, Prompt, Question, Reply, Setting, Viewer, language::help, running::Task,
};
use crate::{
    fight::{Order, Refused, Who},
    text::list,
};

/// What a command has done to the run of the fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    /// Something was only shown, drafted or said, so there is nothing to play on from.
    Unmoved,
    /// Something has changed, but the prompt was not answered.
    Aside,
    Answered,
    /// A pause is to be passed, for one step.
    Next,
    /// A pause is over.
    Go,
}

impl Fight {
    /// Carries out a command if this viewer may give it, and plays on until someone has to choose.
    pub(crate) fn obey(&mut self, command: Command, viewer: &Viewer) -> Result<Reply, Refused> {
        self.permit(&command, viewer)?;
        let is_inquiry = matches!(command, Command::Inquire(_));
        let mut reply = self.change_and_play_on(|fight, reply| fight.carry_out(command, viewer, reply))?;
        // What playing on has to say may be about anyone, so a player gets only what he asked to see.
        if !viewer.is_gm() && !is_inquiry {
            reply = Reply::default();
        }
        Ok(reply)
    }

    pub(super) fn play_on(&mut self) -> Result<Reply, Refused> {
        self.change_and_play_on(|_, _| Ok(Flow::Go))
    }

    pub(super) fn change_and_play_on(
        &mut self,
        change: impl FnOnce(&mut Self, &mut Reply) -> Result<Flow, Refused>,
    ) -> Result<Reply, Refused> {
        let prompt_before = (self.waits_for(), self.round());
        let mut reply = Reply::default();
        let flow = change(self, &mut reply)?;
        if flow == Flow::Unmoved {
            return Ok(reply);
        }
        if matches!(flow, Flow::Answered | Flow::Go) {
            self.live.paused = false;
        }
        self.run(&mut reply, matches!(flow, Flow::Next | Flow::Go))?;

        // A prompt that still stands keeps its number, so an answer that is on its way is still good.
        let still_stands = flow == Flow::Aside && (self.waits_for(), self.round()) == prompt_before;
        if !still_stands && let Some(who) = self.waits_for().who() {
            self.live.controls[who.index()].asked += 1;
        }
        Ok(reply)
    }

    fn carry_out(&mut self, command: Command, viewer: &Viewer, reply: &mut Reply) -> Result<Flow, Refused> {
        match command {
            Command::Inquire(inquiry) => {
                reply.text = self.show(&inquiry, viewer)?;
                Ok(Flow::Unmoved)
            }
            Command::Draft(who, draft) => {
                self.keep_draft(who, draft)?;
                Ok(Flow::Unmoved)
            }
            Command::Talk(talk, audience) => {
                self.talk(talk, audience, viewer, reply)?;
                Ok(Flow::Unmoved)
            }
            Command::Go => self.go_on(Flow::Go, reply),
            Command::Next => self.go_on(Flow::Next, reply),
            Command::Undo(times) => {
                let undone = self.undo(times)?;
                reply.text = undone.iter().map(|event| format!("Undone: {}\n", event.text)).collect();
                Ok(Flow::Aside)
            }
            Command::Redo(times) => {
                reply.events = self.redo(times)?;
                Ok(Flow::Aside)
            }
            Command::Pace { stepwise } => {
                self.live.stepwise = stepwise;
                let when = if stepwise { "before each turn" } else { "only for a choice" };
                reply.text = format!("The fight stops {when}.\n");
                Ok(Flow::Aside)
            }
            Command::Set(fighters, setting) => {
                fighters.iter().for_each(|&who| self.set(who, setting));
                let names = fighters.iter().map(|&who| self.roster.name(who));
                reply.text = format!("{}: {}.\n", list(names, "and"), setting.words());
                Ok(Flow::Aside)
            }
            Command::TacticsThisRound(fighters) => self.let_tactics_declare(&fighters),
            Command::Join(joining) => {
                self.join(&joining, reply)?;
                Ok(Flow::Aside)
            }
            Command::Direct(directive) => self.direct(directive, false, viewer, reply),
            Command::Secretly(directive) => self.direct(directive, true, viewer, reply),
            Command::Suggest(who) => {
                self.check_is_declaring(who)?;
                self.begin(Task::Suggest(who), reply)?;
                Ok(Flow::Answered)
            }
            Command::Answer(who, answer) => {
                let question = self.question_for(who)?;
                self.check_answer(question, &answer)?;
                self.resume(Some((question, answer)), Vec::new(), reply)
            }
            Command::Faces(who, faces) => match self.question_for(who)? {
                Question::Die { .. } => self.resume(None, faces, reply),
                _ => Err("no dice are wanted just now".into()),
            },
        }
    }

    fn show(&self, inquiry: &Inquiry, viewer: &Viewer) -> Result<String, Refused> {
        Ok(match inquiry {
            Inquiry::Help(word) => help::text(word.as_deref())?,
            Inquiry::Status => self.standings(viewer).to_string(),
            Inquiry::Actions => self.list_choices(viewer),
            Inquiry::Hint => self.hint(viewer)?.to_string(),
            Inquiry::Look(who) => self.look(*who),
            Inquiry::Log(lines) => self.log(viewer, *lines).iter().map(|event| format!("{event}\n")).collect(),
        })
    }

    fn go_on(&mut self, how_far: Flow, reply: &mut Reply) -> Result<Flow, Refused> {
        match self.waits_for() {
            Prompt::Paused => Ok(how_far),
            Prompt::Idle => {
                self.begin(Task::of(Directive::Start, false), reply)?;
                Ok(Flow::Answered)
            }
            Prompt::Declare(_) | Prompt::Ask(_) => Err(format!("that has to wait. {}", self.prompt()).into()),
        }
    }

    fn direct(
        &mut self,
        directive: Directive,
        secret: bool,
        viewer: &Viewer,
        reply: &mut Reply,
    ) -> Result<Flow, Refused> {
        let mut flow = Flow::Aside;
        if let Directive::Declare(who, _) = directive {
            self.check_may_declare(who, viewer)?;
            if self.waits_for().who() == Some(who) {
                flow = Flow::Answered;
            }
        }
        // Players who saw an encounter check would know what is coming.
        let secret = secret || matches!(directive, Directive::EncounterChecks { .. });
        let is_self_called = !viewer.is_gm() && matches!(directive, Directive::CallRoll(..));
        self.begin(Task::Direct { directive: Box::new(directive), secret, is_self_called }, reply)?;
        Ok(flow)
    }

    /// Outside a fight anyone may act. In one he waits for his turn, unless the GM is playing him from hiding.
    pub(super) fn check_may_declare(&self, who: Who, viewer: &Viewer) -> Result<(), Refused> {
        let is_next = self.settled_scene().next() == crate::fight::Next::Declare(who);
        if !self.is_fighting() || is_next || (self.control(who).hidden && viewer.is_gm()) {
            return Ok(());
        }
        Err(self.not_his_turn(who))
    }

    /// Between fights, an action would go ahead of one that is half done, and take its question off the screen.
    pub(crate) fn check_no_question_is_open(&self, viewer: &Viewer) -> Result<(), Refused> {
        let Prompt::Ask(question) = self.waits_for() else { return Ok(()) };
        let name = if self.is_seen(question.who(), viewer) { self.roster.name(question.who()) } else { "the GM" };
        Err(format!("{name} has a question to answer first; try again in a moment").into())
    }

    pub(super) fn check_is_declaring(&self, who: Who) -> Result<(), Refused> {
        if self.waits_for() == Prompt::Declare(who) { Ok(()) } else { Err(self.not_his_turn(who)) }
    }

    fn not_his_turn(&self, who: Who) -> Refused {
        format!("it is not {}'s turn to declare", self.roster.name(who)).into()
    }

    fn question_for(&self, who: Who) -> Result<Question, Refused> {
        match self.waits_for() {
            Prompt::Ask(question) if question.who() == who => Ok(question),
            _ => Err(format!("{} has not been asked anything", self.roster.name(who)).into()),
        }
    }

    fn check_answer(&self, question: Question, answer: &Answer) -> Result<(), Refused> {
        let scene = self.scene();
        match (question, answer) {
            (_, Answer::Auto) => Ok(()),
            (Question::Die { .. }, _) => Err("a die has to be rolled".into()),
            (_, Answer::No) | (Question::Fate { .. } | Question::Counter { .. }, Answer::Yes) => Ok(()),
            (Question::React(threat), Answer::Defend(defence)) => Ok(scene.check_reaction(&threat, *defence)?),
            (Question::Spend(offer), Answer::Picks(picks)) => Ok(scene.check_picks(&offer, picks)?),
            (Question::Aim(aim), Answer::Target(target)) if scene.can_aim(&aim, *target) => Ok(()),
            (Question::Aim(_), Answer::Target(target)) => {
                Err(format!("{} cannot be the target", self.roster.name(*target)).into())
            }
            _ => Err("that does not answer the question".into()),
        }
    }

    /// Runs the waiting step again, with one more answer or with the faces of real dice.
    fn resume(
        &mut self,
        answer: Option<(Question, Answer)>,
        faces: Vec<u8>,
        reply: &mut Reply,
    ) -> Result<Flow, Refused> {
        let pending_before = self.live.pending.clone();
        if let Some(pending) = self.live.pending.last_mut() {
            pending.answers.extend(answer);
        }
        let mut faces = VecDeque::from(faces);
        if let Err(refused) = self.attempt(reply, &mut faces) {
            self.live.pending = pending_before;
            return Err(refused);
        }
        self.forget_redos();
        if !faces.is_empty() {
            reply.text = format!("Not used: {}.\n", list(faces, "and"));
        }
        Ok(Flow::Answered)
    }

    fn let_tactics_declare(&mut self, fighters: &[Who]) -> Result<Flow, Refused> {
        let still_to_declare = &self.now.state.to_declare;
        let undeclared: Vec<Who> = fighters.iter().copied().filter(|who| still_to_declare.contains(who)).collect();
        if undeclared.is_empty() || self.waiting.is_some() {
            return Err("none of them has a declaration to make just now".into());
        }
        let one_is_due = self.waits_for().who().is_some_and(|who| undeclared.contains(&who));
        for who in undeclared {
            self.live.controls[who.index()].auto_once = true;
        }
        Ok(if one_is_due { Flow::Answered } else { Flow::Aside })
    }

    fn set(&mut self, who: Who, setting: Setting) {
        let control = &mut self.live.controls[who.index()];
        match setting {
            Setting::Auto(auto) => control.auto = auto,
            Setting::RealDice(typed) => control.typed = typed,
            Setting::Hidden(hidden) => control.hidden = hidden,
            Setting::Withheld(withheld) => control.withheld = withheld,
            Setting::Standing(matter, standing) => {
                control.standing.insert(matter, standing);
            }
            Setting::Order(order) => {
                self.live.orders.resize(self.roster.sides.len(), Order::default());
                self.live.orders[self.roster.side_of(who)] = order;
                self.tactics = None;
            }
        }
    }
}

impl Setting {
    fn words(self) -> String {
        match self {
            Self::Auto(true) => "played by tactics".into(),
            Self::Auto(false) => "played by hand".into(),
            Self::RealDice(true) => "dice are typed in".into(),
            Self::RealDice(false) => "dice are rolled here".into(),
            Self::Hidden(true) => "hidden from the players".into(),
            Self::Hidden(false) => "seen by the players".into(),
            Self::Withheld(true) => "figures withheld".into(),
            Self::Withheld(false) => "figures revealed".into(),
            Self::Standing(matter, standing) => format!("{matter}: {standing}"),
            Self::Order(order) => format!("the side's order is {order}"),
        }
    }
}
