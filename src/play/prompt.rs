//! What the fight is waiting for.

use super::{Answer, Fight, Question, Viewer};
use crate::{
    dice::{Die, Faces},
    fight::{AimFor, Next, Who},
    text::count,
};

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

impl Fight {
    pub(crate) fn waits_for(&self) -> Prompt {
        if let Some(waiting) = &self.waiting {
            return Prompt::Ask(waiting.question);
        }
        match self.scene().next() {
            Next::Start => Prompt::Idle,
            Next::Declare(who) if self.must_choose(who) => Prompt::Declare(who),
            _ => Prompt::Paused,
        }
    }

    /// Who acts next once a pause is over. Players are not told, since a gap would give a hidden fighter's turn away.
    pub(crate) fn next_to_act(&self, viewer: &Viewer) -> Option<Who> {
        match self.scene().next() {
            _ if !viewer.is_gm() => None,
            Next::Initiative(who) | Next::Declare(who) | Next::Resolve(who) | Next::FollowUp(who) => Some(who),
            _ => None,
        }
    }

    /// The dice of the 2d10 roll that is being asked for, as far as they have been given.
    pub(crate) fn faces_so_far(&self) -> Faces {
        let (Prompt::Ask(Question::Die { die, .. }), Some(pending)) = (self.waits_for(), self.live.pending.last())
        else {
            return Faces::default();
        };
        let mut faces = Vec::new();
        for (question, answer) in &pending.answers {
            if let (Question::Die { die, .. }, Answer::Typed(face) | Answer::Rolled(face)) = (question, answer) {
                if *die == Die::First {
                    faces.clear();
                }
                faces.push(*face);
            }
        }
        let starts_a_roll = matches!(die, Die::First | Die::Plain(_));
        if starts_a_roll { Faces::default() } else { Faces::of_2d10(&faces, None) }
    }

    /// A hidden fighter never holds the table up, since the wait would give him away.
    fn must_choose(&self, who: Who) -> bool {
        let control = self.control(who);
        !control.auto && !control.auto_once && !control.hidden && self.scene().forced_plan(who).is_none()
    }

    /// Names the prompt that is open. It counts only that fighter's prompts, so it tells nothing of anyone else.
    pub(crate) fn prompt_id(&self) -> Option<String> {
        let who = self.waits_for().who()?;
        let own_view = Viewer::Player(vec![who]);
        Some(format!("{}#{}", self.names(&own_view).handle(who), self.control(who).asked))
    }

    /// What the fight is waiting for, in words.
    pub fn prompt(&self) -> String {
        self.prompt_with_hints(&Viewer::Gm)
    }

    /// The prompt for someone who types commands, with the words that he may want.
    pub(super) fn prompt_with_hints(&self, viewer: &Viewer) -> String {
        let prompt = self.prompt_for(viewer);
        let hint = match self.waits_for() {
            Prompt::Idle if viewer.is_gm() => ": `go` rolls initiative",
            Prompt::Paused if viewer.is_gm() => ": `next` takes one step, and `go` plays on",
            Prompt::Declare(who) if viewer.plays(who) && self.scene().state[who].carried.is_some() => {
                " (`continue` or `abandon`)"
            }
            _ => return prompt,
        };
        format!("{}{hint}.", prompt.trim_end_matches('.'))
    }

    pub(crate) fn prompt_for(&self, viewer: &Viewer) -> String {
        match self.waits_for() {
            Prompt::Idle => "No fight is on.".into(),
            Prompt::Paused if viewer.is_gm() => "Paused.".into(),
            Prompt::Declare(who) if viewer.plays(who) => self.call_to_declare(who, viewer),
            Prompt::Declare(who) if self.is_seen(who, viewer) => format!("{} is declaring.", self.roster.name(who)),
            Prompt::Ask(question) if viewer.plays(question.who()) => self.question_in_words(question, viewer),
            Prompt::Ask(question) if self.is_seen(question.who(), viewer) => {
                format!("Waiting for {}.", self.roster.name(question.who()))
            }
            Prompt::Declare(_) | Prompt::Ask(_) | Prompt::Paused => "Waiting for the GM.".into(),
        }
    }

    fn call_to_declare(&self, who: Who, viewer: &Viewer) -> String {
        let scene = self.scene();
        let mut words = format!("{} declares, with {} AP.", self.roster.name(who), scene.budget(who));
        if let Some(plan) = &scene.state[who].carried {
            let under_way = self.describe_plan(who, plan, viewer).unwrap_or_else(|| "an action".into());
            words += &format!(" Under way: {under_way}.");
        }
        words
    }

    fn question_in_words(&self, question: Question, viewer: &Viewer) -> String {
        let name = self.roster.name(question.who());
        let other = |who: Who| if self.is_seen(who, viewer) { self.roster.name(who) } else { "Someone unseen" };
        match question {
            Question::Die { why, die: Die::First, .. } => format!("{name} rolls 2d10 for the {why}."),
            Question::Die { why, die, .. } => format!("{name} rolls {die} for the {why}."),
            Question::Fate { who, why, total, tn } => {
                let against = if self.may_know_tn(viewer) { format!(" against {tn}") } else { String::new() };
                let bonus = self.roster.rolls.fate_bonus;
                let left = self.scene().state[who].fate;
                format!("{name}'s {why} totals {total}{against}. Spend a Fate Point for {bonus:+}? ({left} left)")
            }
            Question::React(threat) if threat.attacker == threat.target => {
                format!("A trap goes off at {name}. Defend?")
            }
            Question::React(threat) => format!("{} attacks {name}. Cancel into a defence?", other(threat.attacker)),
            Question::Counter { caster, .. } => {
                format!("{} is casting. Does {name} cancel into a counterspell?", other(caster))
            }
            Question::Spend(offer) => {
                let points = count(offer.points + offer.head_points, &format!("{} Point", offer.noun()));
                format!("{name} has {points} to spend.")
            }
            Question::Aim(aim) => match aim.purpose {
                AimFor::Replacement => format!("{name}'s target is down. Who instead?"),
                AimFor::ExtraAttack => format!("{name} has a further attack. On whom?"),
                AimFor::ExtraTarget => format!("{name}'s spell reaches one more. Whom?"),
            },
        }
    }

    /// A TN may come from the figures of someone who is hidden or withheld.
    fn may_know_tn(&self, viewer: &Viewer) -> bool {
        let acting = self.live.pending.last().and_then(|pending| pending.task.turn_of());
        !self.withholds_any_from(viewer) && acting.is_none_or(|who| self.is_seen(who, viewer))
    }
}
