//! What people say at the table, and the dice that they roll for themselves.
//!
//! Talk is no part of the game, so it is no step: an undo neither stops at it nor takes it back, and it does not lose
//! what could be redone. It is kept with the step that it followed.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Fight, Reply, Viewer};
use crate::{
    dice::{Faces, Formula},
    fight::{Event, EventKind, Refused, Who},
    text::name,
};

/// In characters.
const LONGEST_REMARK: usize = 1_000;
/// A step is stored again with each remark that follows it, so their number is limited.
const MOST_REMARKS_IN_A_ROW: usize = 1_000;

/// Who is to hear something. The GM hears everything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Everyone,
    Gm,
    Fighter(Who),
}

#[derive(Debug, Clone)]
pub(crate) enum Talk {
    Words(String),
    Dice(Formula),
    SheetRoll(Who, SheetRoll),
}

/// An attack that has been rolled on a sheet, at nobody.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SheetRoll {
    pub name: String,
    pub faces: Vec<u8>,
    pub total: i32,
    pub working: String,
}

/// A fighter as he was named then. An undo can give his seat to another, who must not read his whispers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Person {
    /// None once he has no seat.
    who: Option<Who>,
    name: SmolStr,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Participant {
    Gm,
    Fighter(Person),
    /// A player who has nobody at the table.
    Onlooker,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Content {
    Words(String),
    Dice { formula: Formula, faces: Vec<u8> },
    SheetRoll(SheetRoll),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Remark {
    round: i32,
    from: Participant,
    /// None if it is for everyone.
    to: Option<Participant>,
    content: Content,
    #[serde(skip)]
    event: OnceLock<Event>,
}

impl Participant {
    fn name(&self) -> &str {
        match self {
            Self::Gm => "The GM",
            Self::Fighter(person) => &person.name,
            Self::Onlooker => "A player",
        }
    }
}

impl Remark {
    pub fn is_private(&self) -> bool {
        self.to.is_some()
    }

    pub fn event(&self) -> &Event {
        self.event.get_or_init(|| Event { round: self.round, ..self.in_words() })
    }

    fn in_words(&self) -> Event {
        let speaker = self.from.name();
        match (&self.content, &self.to) {
            (Content::Words(words), None) => Event::new(EventKind::Say, format!("{speaker}: {words}")),
            (Content::Words(words), Some(to)) => {
                let listener = if matches!(to, Participant::Gm) { "the GM" } else { to.name() };
                Event::new(EventKind::Whisper, format!("{speaker} whispers to {listener}: {words}"))
            }
            (Content::Dice { formula, faces }, to) => {
                let dice = formula.read(faces);
                let how = if to.is_some() { " in secret" } else { "" };
                let text = format!("{speaker} rolls {formula}{how}: {}.", dice.total.unwrap_or(0));
                let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
                Event::new(EventKind::Roll, text).worked(format!("dice: {}", faces.join(", "))).rolled(dice)
            }
            (Content::SheetRoll(roll), _) => {
                Event::new(EventKind::Roll, format!("{speaker} rolls {} on the sheet: {}.", roll.name, roll.total))
                    .worked(roll.working.clone())
                    .rolled(Faces::of_2d10(&roll.faces, Some(roll.total)))
            }
        }
    }
}

impl Fight {
    pub(super) fn talk(&mut self, talk: Talk, to: Audience, viewer: &Viewer, reply: &mut Reply) -> Result<(), Refused> {
        if self.history.latest_remarks().len() >= MOST_REMARKS_IN_A_ROW {
            return Err("the log can take no more talk until something happens in the game".into());
        }
        let from = match (&talk, viewer) {
            (Talk::SheetRoll(who, _), _) => self.participant(*who),
            (_, Viewer::Gm) => Participant::Gm,
            (_, Viewer::Player(own)) => self.speaking_as(own, to)?,
        };
        let to = match (to, &talk) {
            // The roll would give his name and his bonus away.
            (_, Talk::SheetRoll(who, _)) if !self.are_figures_seen(*who, &Viewer::ONLOOKER) => Some(Participant::Gm),
            (Audience::Everyone, _) => None,
            (Audience::Gm, _) => Some(Participant::Gm),
            (Audience::Fighter(who), _) => Some(self.participant(who)),
        };
        let content = match talk {
            Talk::Words(words) => Content::Words(tidy(&words)?),
            Talk::Dice(formula) => {
                let faces = formula.roll(&mut self.dice).map_err(|error| Refused::for_dice(&error))?;
                Content::Dice { formula, faces }
            }
            Talk::SheetRoll(_, roll) => Content::SheetRoll(roll),
        };
        let remark = Remark { round: self.round(), from, to, content, event: OnceLock::new() };
        reply.events.push(remark.event().clone());
        self.history.add_remarks([remark]);
        Ok(())
    }

    /// A player's first hero who is here, or else anyone that he plays.
    pub(crate) fn foremost_among(&self, own: impl IntoIterator<Item = Who>) -> Option<Who> {
        let state = self.scene().state;
        own.into_iter().min_by_key(|&who| (!state[who].is_present(), !self.is_hero(who)))
    }

    /// Every player may play a creature that the GM has offered, so nothing private is said or heard in its name.
    fn may_be_shared(&self, who: Who) -> bool {
        self.roster.profile(who).creature.is_some()
    }

    fn speaking_as(&self, own: &[Who], to: Audience) -> Result<Participant, Refused> {
        let is_public = to == Audience::Everyone;
        match self.foremost_among(own.iter().copied().filter(|&who| is_public || !self.may_be_shared(who))) {
            Some(who) => Ok(self.participant(who)),
            None if is_public => Ok(Participant::Onlooker),
            None => Err("to whisper, first sit down with a hero of your own".into()),
        }
    }

    fn participant(&self, who: Who) -> Participant {
        Participant::Fighter(Person { who: Some(who), name: self.roster.name(who).into() })
    }

    /// The fighter that someone is, if he still has that seat.
    fn seat_of(&self, participant: &Participant) -> Option<Who> {
        let Participant::Fighter(Person { who: Some(who), name }) = participant else { return None };
        (who.index() < self.roster.seats.len() && self.roster.name(*who) == name).then_some(*who)
    }

    pub(super) fn speaker_of(&self, remark: &Remark) -> Option<Who> {
        self.seat_of(&remark.from)
    }

    pub(super) fn hears(&self, viewer: &Viewer, remark: &Remark) -> bool {
        let Some(to) = &remark.to else { return true };
        let mut seats = [&remark.from, to].into_iter().filter_map(|it| self.seat_of(it));
        viewer.is_gm() || seats.any(|who| viewer.plays(who) && !self.may_be_shared(who))
    }

    pub(super) fn has_whispers(&self, who: Who) -> bool {
        let viewer = Viewer::Player(vec![who]);
        let mut remarks = self.history.all().iter().flat_map(|step| &step.remarks);
        remarks.any(|remark| remark.is_private() && self.hears(&viewer, remark))
    }

    /// Keeps what was said in a later chapter, which has been undone whole. Its seats are numbered differently.
    pub(crate) fn take_over_remarks(&mut self, later: &mut Self, seat_here: impl Fn(Who) -> Option<Who>) {
        let steps = later.history.amend_from(0).iter_mut();
        let mut remarks: Vec<Remark> = steps.flat_map(|step| std::mem::take(&mut step.remarks)).collect();
        for participant in remarks.iter_mut().flat_map(|remark| remark.to.iter_mut().chain([&mut remark.from])) {
            if let Participant::Fighter(person) = participant {
                person.who = person.who.and_then(&seat_here);
            }
        }
        self.history.add_remarks(remarks);
    }
}

fn tidy(words: &str) -> Result<String, Refused> {
    let words = name::one_line(words).trim().to_owned();
    match words.chars().count() {
        0 => Err("there is nothing to say".into()),
        1..=LONGEST_REMARK => Ok(words),
        _ => Err(format!("say at most {LONGEST_REMARK} characters at a time").into()),
    }
}
