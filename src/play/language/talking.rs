//! Reading `say`, `whisper` and `roll`.

use super::{
    Parser, Read,
    words::{Words, after_verb, after_words},
};
use crate::{
    fight::Who,
    play::{Audience, Command, Prompt, Question, Talk, verb::Verb},
    text::Id,
};

impl Parser<'_> {
    /// These words can also start a fighter's name or a Move's, and `roll` alone answers a call for dice.
    pub(super) fn means_talk(&self, verb: Verb, line: &str) -> bool {
        let prompt = self.fight.waits_for();
        if verb == Verb::Roll && after_verb(line).is_empty() && matches!(prompt, Prompt::Ask(Question::Die { .. })) {
            return false;
        }
        let knows_such_a_move = |who: Who| {
            let first_two = || line.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
            let profile = self.fight.roster.profile(who);
            profile.find_move(verb.word()).or_else(|| profile.find_move(&first_two())).is_some()
        };
        let is_his_move = prompt.who().is_some_and(|who| self.viewer.plays(who) && knows_such_a_move(who));
        !is_his_move && self.speaker(line).is_none()
    }

    /// `rest` is the line without its verb.
    pub(super) fn talk(&self, verb: Verb, rest: &str) -> Read<Command> {
        match verb {
            Verb::Roll => dice(rest, Audience::Everyone),
            Verb::Whisper => self.whisper(rest),
            _ => Ok(Command::Talk(Talk::Words(rest.into()), Audience::Everyone)),
        }
    }

    fn whisper(&self, rest: &str) -> Read<Command> {
        let mut words = Words::new(rest);
        let words_before = words.len();
        let audience = if words.keyword(&["gm"]) {
            Audience::Gm
        } else {
            // A whole name may be several words. Anything less is one, so that it takes none of the message.
            let ends_in_a_word = |typed: &str| typed.rsplit(' ').next().is_some_and(|last| !Id::new(last).is_empty());
            let is_whole_name = |typed: &str| self.names.is_whole_name(typed) && ends_in_a_word(typed);
            let typed = words.phrase(|typed| is_whole_name(typed).then(|| typed.to_owned()));
            let typed = typed.or_else(|| words.word().map(Into::into)).ok_or("name a hero, or `gm`")?;
            Audience::Fighter(self.names.find(&typed)?)
        };
        let message = after_words(rest, words_before - words.len());
        Ok(Command::Talk(Talk::Words(message.into()), audience))
    }
}

pub(super) fn dice(typed: &str, audience: Audience) -> Read<Command> {
    Ok(Command::Talk(Talk::Dice(typed.parse()?), audience))
}
