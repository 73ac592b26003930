//! The typed language: a line that a person typed, read into a [`Command`], and choices printed as such lines.
//!
//! Reading changes nothing and decides no rule. What it gives goes through `Fight::obey` like any other command.

mod answer;
mod complete;
mod declare;
mod directives;
mod giving;
mod ground;
pub(super) mod help;
mod joining;
mod names;
mod print;
mod spell;
mod talking;
mod technique;
mod words;

pub(crate) use self::{answer::faces as read_faces, complete::Vocabulary};
use self::{
    declare::Declaration,
    names::{Among, Names},
    words::{Words, after_verb, split_unquoted},
};
use super::{
    Audience, Command, Directive, Fight, Inquiry, Matter, Prompt, Setting, Viewer, bounds,
    permission::Forbidden,
    verb::{Topic, Verb},
};
use crate::{
    fight::{Combatant, Refused, Who},
    text::{Id, did_you_mean},
};

/// In characters.
pub(crate) const LONGEST_LINE: usize = 2_000;
/// The lines of the log that are shown when no number is given.
const USUAL_LOG_LINES: i32 = 20;

/// What reading gives, or why the words will not do.
type Read<T> = Result<T, Refused>;

/// Reads one viewer's lines, at one point in a fight.
struct Parser<'a> {
    fight: &'a Fight,
    viewer: &'a Viewer,
    names: Names<'a>,
}

impl Fight {
    /// What a line means, with names looked for only among those whom the viewer can see.
    pub(crate) fn read(&self, line: &str, viewer: &Viewer) -> Read<Command> {
        self.parser(line, viewer)?.command(line.trim())
    }

    /// What follows `add`, where `recruit` finds whoever is named.
    pub(crate) fn read_joining(
        &self,
        line: &str,
        recruit: impl FnOnce(&str) -> Result<Combatant, String>,
    ) -> Read<Command> {
        check_length(line)?;
        joining::read(Words::new(line), recruit).map(Command::Join)
    }

    pub(super) fn read_directive(&self, line: &str, viewer: &Viewer) -> Read<Directive> {
        self.parser(line, viewer)?.directive(line.trim())
    }

    fn parser<'a>(&'a self, line: &str, viewer: &'a Viewer) -> Read<Parser<'a>> {
        check_length(line)?;
        Ok(Parser { fight: self, viewer, names: self.names(viewer) })
    }
}

fn check_length(line: &str) -> Read<()> {
    if line.chars().nth(LONGEST_LINE).is_some() {
        return Err(format!("a command has at most {LONGEST_LINE} characters").into());
    }
    Ok(())
}

impl Parser<'_> {
    fn command(&self, line: &str) -> Read<Command> {
        let mut words = Words::new(line);
        match words.verb() {
            // Alone, this is the answer that lets tactics choose once.
            Some(Verb::Auto) if words.is_empty() => self.response(line),
            // A player's `door` is a declaration, and so is one among other actions.
            Some(Verb::Door) if !self.viewer.is_gm() || line.contains(';') => self.response(line),
            Some(verb) if verb.entry().topic == Topic::Talk && !self.means_talk(verb, line) => self.response(line),
            // "Fall Guy: attack" is no fall, but a note may say anything.
            Some(verb) if verb == Verb::Note || !self.starts_with_whole_name(line) => {
                self.viewer.may_give(verb)?;
                self.verb_command(verb, words, line)
            }
            _ => self.response(line),
        }
    }

    fn starts_with_whole_name(&self, line: &str) -> bool {
        matches!(split_unquoted(line, ':')[..], [name, _, ..] if self.names.is_whole_name(name))
    }

    fn verb_command(&self, verb: Verb, mut words: Words<'_>, line: &str) -> Read<Command> {
        let command = match verb {
            Verb::Help => return Ok(Command::Inquire(Inquiry::Help(words.word().map(Into::into)))),
            Verb::Status => return Ok(Command::Inquire(Inquiry::Status)),
            Verb::Actions => return Ok(Command::Inquire(Inquiry::Actions)),
            Verb::Hint => Command::Inquire(Inquiry::Hint),
            Verb::Look => return Ok(Command::Inquire(Inquiry::Look(self.names.fighter(&mut words)?))),
            Verb::Log => {
                let lines = words.number_or(USUAL_LOG_LINES, &bounds::LOG_LINES)?;
                return Ok(Command::Inquire(Inquiry::Log(lines as usize)));
            }
            Verb::Say | Verb::Whisper | Verb::Roll => return self.talk(verb, after_verb(line)),
            Verb::Secret if words.clone().verb() == Some(Verb::Roll) => {
                return talking::dice(after_verb(after_verb(line)), Audience::Gm);
            }
            Verb::Secret => return Ok(Command::Secretly(self.directive(after_verb(line))?)),
            Verb::Add => {
                let recruit = |name: &str| Combatant::creature(&self.fight.rules, name).map_err(|it| it.to_string());
                return joining::read(words, recruit).map(Command::Join);
            }
            Verb::Go | Verb::Start => Command::Go,
            Verb::Next => Command::Next,
            Verb::Undo => Command::Undo(words.number_or(1, &bounds::STEPS)? as usize),
            Verb::Redo => Command::Redo(words.number_or(1, &bounds::STEPS)? as usize),
            Verb::Pace => return pace(&mut words),
            Verb::Tactics => Command::TacticsThisRound(self.names.fighters(&mut words, Among::Present)?),
            Verb::Auto | Verb::Manual => self.setting(&mut words, |_| Ok(Setting::Auto(verb == Verb::Auto)))?,
            Verb::Hide | Verb::Show => self.setting(&mut words, |_| Ok(Setting::Hidden(verb == Verb::Hide)))?,
            Verb::Withhold | Verb::Reveal => {
                self.setting(&mut words, |_| Ok(Setting::Withheld(verb == Verb::Withhold)))?
            }
            Verb::Dice => self.setting(&mut words, dice)?,
            Verb::Ask => self.setting(&mut words, standing_answer)?,
            Verb::Order => self.setting(&mut words, |words| Ok(Setting::Order(words.text().parse()?)))?,
            _ => return self.verb_directive(verb, words, line).map(Command::Direct),
        };
        words.end()?;
        Ok(command)
    }

    /// `WHO`, and then whatever `read` takes.
    fn setting(&self, words: &mut Words<'_>, read: impl FnOnce(&mut Words<'_>) -> Read<Setting>) -> Read<Command> {
        let fighters = self.names.fighters(words, Among::Present)?;
        Ok(Command::Set(fighters, read(words)?))
    }

    /// A line that has to make something happen, as what follows `secret` does.
    fn directive(&self, line: &str) -> Read<Directive> {
        let mut words = Words::new(line);
        let verb = words.verb();
        if let Some((who, rest)) = self.speaker(line).filter(|_| verb != Some(Verb::Note)) {
            return self.declaration(who, rest);
        }
        let first = Words::new(line).word().unwrap_or_default().to_owned();
        self.verb_directive(verb.ok_or_else(|| format!("`{first}` cannot be done in secret"))?, words, line)
    }

    /// The fighter and the rest of a line that starts `NAME:`.
    fn speaker<'l>(&self, line: &'l str) -> Option<(Who, &'l str)> {
        let name = split_unquoted(line, ':')[0];
        let rest = line[name.len()..].strip_prefix(':')?;
        Some((self.names.find(name).ok()?, rest.trim()))
    }

    /// A line that starts with no command: a declaration, or the answer to a question.
    fn response(&self, line: &str) -> Read<Command> {
        let prompt = self.fight.waits_for();
        let (who, rest) = match (self.speaker(line), prompt.who()) {
            (Some(named), _) => named,
            (None, Some(who)) if self.viewer.plays(who) => (who, line),
            (None, Some(_)) => return Err(Forbidden::NotYourTurn.into()),
            (None, None) => return self.line_with_nobody_asked(line),
        };
        self.fight.permit_playing(who, self.viewer)?;
        match prompt {
            Prompt::Ask(question) if who == question.who() => self.answer(question, rest),
            Prompt::Declare(due) if who == due && &*Id::new(rest) == "auto" => Ok(Command::Suggest(who)),
            Prompt::Declare(_) if rest.is_empty() => Ok(Command::Inquire(Inquiry::Actions)),
            _ => self.declaration(who, rest).map(Command::Direct),
        }
    }

    fn line_with_nobody_asked(&self, line: &str) -> Read<Command> {
        // Once a fight has ended, a stray Enter must not start another.
        let may_go_on = self.fight.is_fighting() || self.fight.round() == 0;
        if line.is_empty() && self.viewer.is_gm() && may_go_on {
            return Ok(Command::Next);
        }
        if line.eq_ignore_ascii_case("auto") {
            return Err("nobody has a choice to make; `auto WHO` lets tactics play someone".into());
        }
        let first = Words::new(line).word().unwrap_or_default().to_owned();
        let nearest = did_you_mean(&first, Verb::words());
        if !nearest.is_empty() {
            return Err(format!("`{first}` is not a command{nearest}").into());
        }
        let mut reason = self.fight.prompt_with_hints(self.viewer);
        if self.fight.waits_for() == Prompt::Idle {
            reason += " Outside one, name who acts, as in `NAME: cast blessing`.";
        }
        Err(reason.into())
    }

    fn declaration(&self, who: Who, line: &str) -> Read<Directive> {
        let scene = self.fight.settled_scene();
        let Err(out_of_turn) = self.fight.check_may_declare(who, self.viewer) else {
            let plan = Declaration::read(scene, &self.names, who, scene.plan_so_far(who), line)?;
            return Ok(Directive::Declare(who, plan));
        };
        // Out of his turn, all that he can do is to hold.
        let mut words = Words::new(line);
        if !words.keyword(&["hold"]) {
            return Err(out_of_turn);
        }
        words.keyword(&["until"]);
        let ip = words.number(&bounds::HOLD)?;
        words.end()?;
        Ok(Directive::Hold(who, ip))
    }
}

fn pace(words: &mut Words<'_>) -> Read<Command> {
    if words.keyword(&["turn", "turns", "step"]) {
        Ok(Command::Pace { stepwise: true })
    } else if words.keyword(&["choice", "choices"]) {
        Ok(Command::Pace { stepwise: false })
    } else {
        Err("say `pace turns` to stop before each turn, or `pace choices` to stop only for a choice".into())
    }
}

fn dice(words: &mut Words<'_>) -> Read<Setting> {
    if words.keyword(&["typed", "real"]) {
        Ok(Setting::RealDice(true))
    } else if words.keyword(&["rolled"]) {
        Ok(Setting::RealDice(false))
    } else {
        Err("say `typed` or `rolled`".into())
    }
}

fn standing_answer(words: &mut Words<'_>) -> Read<Setting> {
    let matter: Matter = words.word().unwrap_or_default().parse()?;
    let standing = words.word().unwrap_or("ask").parse()?;
    Ok(Setting::Standing(matter, standing))
}
