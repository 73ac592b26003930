//! The resolver's questions, put to people: answered from what they have already said, or else asked.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    Control, Matter, Standing,
    looking::{Log, Watch},
    running::Task,
    sparing,
};
use crate::{
    dice::{Dice, DiceError, Die},
    fight::{
        Aim, AimFor, Assault, Decider, Defence, LogEntry, Offer, Picks, Point, Refused, Scene, Threat, Who, Why,
        log::Working,
    },
    tactics::Tactics,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Question {
    Die { who: Who, why: Why, die: Die },
    Fate { who: Who, why: Why, total: i32, tn: i32 },
    React(Threat),
    Counter { who: Who, caster: Who },
    Spend(Offer),
    Aim(Aim),
}

impl Question {
    pub fn who(self) -> Who {
        match self {
            Self::Die { who, .. } | Self::Fate { who, .. } | Self::Counter { who, .. } => who,
            Self::React(threat) => threat.target,
            Self::Spend(offer) => offer.who,
            Self::Aim(aim) => aim.who,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answer {
    /// A face that the program rolled.
    Rolled(u8),
    /// A face of a real die.
    Typed(u8),
    Yes,
    No,
    Defend(Defence),
    Picks(Picks),
    Target(Who),
    /// Tactics are to choose, or the program to roll.
    Auto,
}

/// Why a step did not reach its end.
#[derive(Debug)]
pub(super) enum Stop {
    Ask(Question),
    Refused(Refused),
}

impl<Reason: Into<Refused>> From<Reason> for Stop {
    fn from(reason: Reason) -> Self {
        Self::Refused(reason.into())
    }
}

pub(super) struct People<'a> {
    pub controls: &'a [Control],
    pub dice: &'a mut Dice,
    pub tactics: &'a mut Tactics,
    /// Answers from earlier runs of the step that this run has not yet come to.
    earlier: Vec<(Question, Answer)>,
    given: Vec<(Question, Answer)>,
    faces: &'a mut VecDeque<u8>,
    /// Whose real dice the faces are.
    typist: Option<Who>,
    /// The rest of this roll is the program's to make.
    rolls_on: bool,
    /// Nobody is asked anything, since being asked would tell him.
    secret: bool,
    /// A player has called for the step's roll himself.
    is_self_called: bool,
    entries: Vec<LogEntry>,
    watch: Watch,
    /// What the last question about cancelling was for.
    pub assault: Option<Assault>,
}

impl<'a> People<'a> {
    pub fn new(
        controls: &'a [Control],
        dice: &'a mut Dice,
        tactics: &'a mut Tactics,
        earlier: Vec<(Question, Answer)>,
        faces: &'a mut VecDeque<u8>,
        task: &Task,
        watch: Watch,
    ) -> Self {
        Self {
            controls,
            dice,
            tactics,
            earlier,
            given: Vec::new(),
            faces,
            typist: None,
            rolls_on: false,
            secret: task.is_secret(),
            is_self_called: matches!(task, Task::Direct { is_self_called: true, .. }),
            entries: Vec::new(),
            watch,
            assault: None,
        }
    }

    /// Every answer that is worth keeping, the log, and what was seen.
    pub fn finish(mut self) -> (Vec<(Question, Answer)>, Vec<LogEntry>, Watch) {
        self.given.append(&mut self.earlier);
        (self.given, self.entries, self.watch)
    }

    fn recall(&mut self, question: Question) -> Option<Answer> {
        let index = self.earlier.iter().position(|(asked, _)| *asked == question)?;
        Some(self.earlier.remove(index).1)
    }

    /// The answer already given if it still `fits`, or else the standing one.
    fn answer(
        &mut self,
        question: Question,
        matter: Matter,
        fits: impl Fn(&Answer) -> bool,
        tactics: impl FnOnce(&mut Tactics) -> Answer,
    ) -> Result<Answer, Stop> {
        let given = self.recall(question).filter(fits);
        let standing_answer = self.controls[question.who().index()].standing(matter);
        let answer = match (given, standing_answer) {
            (None, _) if self.secret => Answer::No,
            (Some(Answer::Auto), _) | (None, Standing::Auto) => tactics(self.tactics),
            (Some(answer), _) => answer,
            (None, Standing::Never) => Answer::No,
            (None, Standing::Ask | Standing::Sparingly | Standing::Always) => return Err(Stop::Ask(question)),
        };
        self.given.push((question, answer.clone()));
        Ok(answer)
    }

    /// The next of the faces that were typed, if they are this fighter's.
    fn typed_face(&mut self, question: Question, die: Die) -> Result<u8, Stop> {
        let is_own = *self.typist.get_or_insert(question.who()) == question.who();
        let face = self.faces.pop_front_if(|_| is_own).ok_or(Stop::Ask(question))?;
        if !(1..=die.sides()).contains(&face) {
            return Err(Refused::for_dice(&DiceError::no_such_face(face, die)).into());
        }
        Ok(face)
    }

    /// Whether he has not answered this already, and wants it only if it is a real choice.
    fn may_spare(&self, question: Question, matter: Matter) -> bool {
        let is_answered = self.earlier.iter().any(|(asked, _)| *asked == question);
        !is_answered && self.controls[question.who().index()].standing(matter) == Standing::Sparingly
    }

    fn leave_to_tactics(&mut self, question: Question) {
        self.earlier.push((question, Answer::Auto));
    }
}

fn yes_or_no(yes: bool) -> Answer {
    if yes { Answer::Yes } else { Answer::No }
}

impl Decider for People<'_> {
    type Wait = Stop;
    type Tally = Working;

    fn is_unseen(&self, who: Who, by: Who) -> bool {
        self.controls[who.index()].hidden && !self.controls[by.index()].hidden
    }

    fn face(&mut self, who: Who, why: Why, die: Die) -> Result<u8, Stop> {
        let question = Question::Die { who, why, die };
        let earlier = self.recall(question);
        let starts_a_roll = matches!(die, Die::First | Die::Plain(_));
        // "Roll it for me" covers the rest of that roll, and no more.
        if earlier == Some(Answer::Auto) {
            self.rolls_on = true;
        } else if starts_a_roll {
            self.rolls_on = false;
        }
        let control = &self.controls[who.index()];
        let has_real_dice = control.typed && !control.hidden && !self.secret && !self.rolls_on;
        let (face, is_typed) = match earlier {
            Some(Answer::Rolled(face)) => (face, false),
            Some(Answer::Typed(face)) => (face, true),
            _ if has_real_dice => (self.typed_face(question, die)?, true),
            _ => {
                let face = self.dice.face_from(why.stream_of(who), die);
                let face = face.map_err(|error| Refused::for_dice(&error.during(&format!("the {why}"))))?;
                (face, self.dice.is_typed())
            }
        };
        self.given.push((question, if is_typed { Answer::Typed(face) } else { Answer::Rolled(face) }));
        Ok(face)
    }

    fn was_typed(&self) -> bool {
        matches!(self.given.last(), Some((_, Answer::Typed(_))))
    }

    fn fate(&mut self, scene: Scene<'_>, who: Who, why: Why, total: i32, tn: i32) -> Result<bool, Stop> {
        let turns_it = (total + 1..=total + scene.roster.rolls.fate_bonus).contains(&tn);
        if !turns_it && self.controls[who.index()].standing(Matter::Fate) != Standing::Always {
            return Ok(false);
        }
        let question = Question::Fate { who, why, total, tn };
        if self.may_spare(question, Matter::Fate) && !sparing::is_fate_worth_offering(scene, who, why) {
            return Ok(false);
        }
        let tactics = |_: &mut Tactics| yes_or_no(Tactics::fate(scene, why, total, tn));
        Ok(self.answer(question, Matter::Fate, |_| true, tactics)? == Answer::Yes)
    }

    fn react(
        &mut self,
        scene: Scene<'_>,
        threat: &Threat,
        assault: impl FnOnce() -> Assault,
    ) -> Result<Option<Defence>, Stop> {
        if self.is_unseen(threat.attacker, threat.target) || scene.legal_reactions(threat).is_empty() {
            return Ok(None);
        }
        let question = Question::React(*threat);
        let assault = assault();
        if self.may_spare(question, Matter::Cancel) && !sparing::is_cancel_worth_asking(scene, threat, &assault) {
            return Ok(None);
        }
        self.assault = Some(assault);
        let fits =
            |answer: &Answer| !matches!(answer, Answer::Defend(it) if scene.check_reaction(threat, *it).is_err());
        let tactics = |tactics: &mut Tactics| tactics.react(scene, threat).map_or(Answer::No, Answer::Defend);
        Ok(match self.answer(question, Matter::Cancel, fits, tactics)? {
            Answer::Defend(defence) => Some(defence),
            _ => None,
        })
    }

    fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> Result<bool, Stop> {
        let tactics = |tactics: &mut Tactics| yes_or_no(tactics.counter(scene, who, caster));
        let question = Question::Counter { who, caster };
        Ok(!self.is_unseen(caster, who) && self.answer(question, Matter::Counter, |_| true, tactics)? == Answer::Yes)
    }

    fn spend(&mut self, scene: Scene<'_>, earned: &Offer) -> Result<Picks, Stop> {
        let offer = &Offer { is_self_called: self.is_self_called, ..*earned };
        if scene.affordable(offer).next().is_none() {
            return Ok(Picks::new());
        }
        let fits =
            |answer: &Answer| !matches!(answer, Answer::Picks(picks) if scene.check_picks(offer, picks).is_err());
        let tactics = |tactics: &mut Tactics| {
            let mut picks = tactics.spend(scene, earned);
            if offer.is_self_called {
                picks.retain(|pick| scene.affordable(offer).any(|(index, _)| index == pick.index));
            }
            Answer::Picks(picks)
        };
        let question = Question::Spend(*offer);
        // Boons are his to enjoy. Of Snags, anyone would take the mildest.
        if offer.are_snags && self.may_spare(question, Matter::Boons) {
            self.leave_to_tactics(question);
        }
        Ok(match self.answer(question, Matter::Boons, fits, tactics)? {
            Answer::Picks(picks) => picks,
            _ => Picks::new(),
        })
    }

    fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Result<Option<Who>, Stop> {
        let seen: Vec<Who> =
            scene.state.everyone().filter(|&it| scene.can_aim(aim, it) && !self.is_unseen(it, aim.who)).collect();
        let Some(&first) = seen.first() else { return Ok(None) };
        let question = Question::Aim(*aim);
        let is_plain = aim.at_foes && (aim.purpose == AimFor::Replacement || seen.len() == 1);
        if is_plain && self.may_spare(question, Matter::Targets) {
            self.leave_to_tactics(question);
        }
        let fits = |answer: &Answer| !matches!(answer, Answer::Target(it) if !seen.contains(it));
        let in_sight = |target: Who| Answer::Target(if seen.contains(&target) { target } else { first });
        let tactics = |tactics: &mut Tactics| tactics.aim(scene, aim).map_or(Answer::No, in_sight);
        Ok(match self.answer(question, Matter::Targets, fits, tactics)? {
            Answer::Target(target) => Some(target),
            _ => None,
        })
    }

    fn record(&mut self, entry: LogEntry) {
        self.entries.push(entry);
    }

    fn note_move(&mut self, scene: Scene<'_>, who: Who, path: &[Point]) {
        self.watch.note_move(scene, who, path, Log { entries: &mut self.entries, controls: self.controls });
    }
}
