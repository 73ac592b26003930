//! The table that people sit at: it answers from what they have already said, and otherwise stops to ask.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Control, Matter, Standing};
use crate::{
    dice::{Dice, DiceError, Die},
    fight::{Aim, Defence, Event, Offer, Picks, Refusal, Scene, Table, Threat, Who, Why},
    rules::Sum,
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
pub(super) enum Answer {
    Rolled(u8),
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
    Refused(String),
}

impl From<String> for Stop {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}

impl From<&str> for Stop {
    fn from(reason: &str) -> Self {
        Self::Refused(reason.into())
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.to_string())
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
    events: Vec<Event>,
}

impl<'a> People<'a> {
    pub fn new(
        controls: &'a [Control],
        dice: &'a mut Dice,
        tactics: &'a mut Tactics,
        earlier: Vec<(Question, Answer)>,
        faces: &'a mut VecDeque<u8>,
        secret: bool,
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
            secret,
            events: Vec::new(),
        }
    }

    /// Every answer that is worth keeping, and the events.
    pub fn finish(mut self) -> (Vec<(Question, Answer)>, Vec<Event>) {
        self.given.append(&mut self.earlier);
        (self.given, self.events)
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
        let answer = match (self.recall(question).filter(fits), self.controls[question.who().index()].standing(matter))
        {
            (None, _) if self.secret => Answer::No,
            (Some(Answer::Auto), _) | (None, Standing::Auto) => tactics(self.tactics),
            (Some(answer), _) => answer,
            (None, Standing::Never) => Answer::No,
            (None, Standing::Ask | Standing::Always) => return Err(Stop::Ask(question)),
        };
        self.given.push((question, answer.clone()));
        Ok(answer)
    }

    fn is_unseen(&self, who: Who, by: Who) -> bool {
        self.controls[who.index()].hidden && !self.controls[by.index()].hidden
    }
}

fn yes_or_no(yes: bool) -> Answer {
    if yes { Answer::Yes } else { Answer::No }
}

impl Table for People<'_> {
    type Wait = Stop;
    type Tally = Sum;

    fn face(&mut self, who: Who, why: Why, die: Die) -> Result<u8, Stop> {
        let (question, control) = (Question::Die { who, why, die }, &self.controls[who.index()]);
        let earlier = self.recall(question);
        self.rolls_on = earlier == Some(Answer::Auto) || (self.rolls_on && !matches!(die, Die::First | Die::Plain(_)));
        let (face, typed) = match earlier {
            Some(Answer::Rolled(face)) => (face, false),
            Some(Answer::Typed(face)) => (face, true),
            _ if control.typed && !control.hidden && !self.secret && !self.rolls_on => {
                let is_own = *self.typist.get_or_insert(who) == who;
                match self.faces.pop_front_if(|_| is_own).ok_or(Stop::Ask(question))? {
                    face if (1..=die.sides()).contains(&face) => (face, true),
                    face => return Err(DiceError::no_such_face(face, die).to_string().into()),
                }
            }
            _ => (
                self.dice.face(die).map_err(|error| error.during(&format!("the {why}")).to_string())?,
                self.dice.is_typed(),
            ),
        };
        self.given.push((question, if typed { Answer::Typed(face) } else { Answer::Rolled(face) }));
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
        let tactics = |_: &mut Tactics| yes_or_no(Tactics::fate(scene, why, total, tn));
        Ok(self.answer(Question::Fate { who, why, total, tn }, Matter::Fate, |_| true, tactics)? == Answer::Yes)
    }

    fn react(&mut self, scene: Scene<'_>, threat: &Threat) -> Result<Option<Defence>, Stop> {
        if self.is_unseen(threat.attacker, threat.target) || scene.legal_reactions(threat).is_empty() {
            return Ok(None);
        }
        let fits =
            |answer: &Answer| !matches!(answer, Answer::Defend(it) if scene.check_reaction(threat, *it).is_err());
        let tactics = |tactics: &mut Tactics| tactics.react(scene, threat).map_or(Answer::No, Answer::Defend);
        Ok(match self.answer(Question::React(*threat), Matter::Cancel, fits, tactics)? {
            Answer::Defend(defence) => Some(defence),
            _ => None,
        })
    }

    fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> Result<bool, Stop> {
        let tactics = |tactics: &mut Tactics| yes_or_no(tactics.counter(scene, who, caster));
        let question = Question::Counter { who, caster };
        Ok(!self.is_unseen(caster, who) && self.answer(question, Matter::Counter, |_| true, tactics)? == Answer::Yes)
    }

    fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Result<Picks, Stop> {
        if scene.affordable(offer).next().is_none() {
            return Ok(Picks::new());
        }
        let fits =
            |answer: &Answer| !matches!(answer, Answer::Picks(picks) if scene.check_picks(offer, picks).is_err());
        let tactics = |tactics: &mut Tactics| Answer::Picks(tactics.spend(scene, offer));
        Ok(match self.answer(Question::Spend(*offer), Matter::Boons, fits, tactics)? {
            Answer::Picks(picks) => picks,
            _ => Picks::new(),
        })
    }

    fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Result<Option<Who>, Stop> {
        let seen: Vec<Who> =
            scene.state.everyone().filter(|&it| scene.can_aim(aim, it) && !self.is_unseen(it, aim.who)).collect();
        let Some(&first) = seen.first() else { return Ok(None) };
        let fits = |answer: &Answer| !matches!(answer, Answer::Target(it) if !seen.contains(it));
        let in_sight = |target: Who| Answer::Target(if seen.contains(&target) { target } else { first });
        let tactics = |tactics: &mut Tactics| tactics.aim(scene, aim).map_or(Answer::No, in_sight);
        Ok(match self.answer(Question::Aim(*aim), Matter::Targets, fits, tactics)? {
            Answer::Target(target) => Some(target),
            _ => None,
        })
    }

    fn event(&mut self, event: Event) {
        self.events.push(event);
    }
}
