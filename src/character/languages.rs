use super::{
    build::Build,
    ledger::Typed,
    problem::{Choice, Rule},
};
use crate::{
    rules::{Benefit, Language},
    text::{count, list, name},
};

impl<'a> Build<'a> {
    /// Checks the languages, and gives the names of those spoken and those written.
    pub fn languages(&mut self, is_last_level: bool) -> [Vec<String>; 2] {
        let (book, listed) = (self.rules.book(), &self.ledger.languages);
        let spoken_at_first = usize::from(book.character.spoken) + self.race.map_or(0, |race| race.extra_spoken.into());
        let written_at_first = usize::from(book.character.written);
        let spoken = self.read_languages(
            "spoken",
            &listed.spoken,
            spoken_at_first + self.allowed(Benefit::Spoken),
            is_last_level,
        );
        let written = self.read_languages(
            "written",
            &listed.written,
            written_at_first + self.allowed(Benefit::Written),
            is_last_level,
        );

        let all_named = listed.spoken.len() >= spoken_at_first && spoken.iter().all(|(known, ..)| known.is_some());
        if let Some((.., line)) =
            spoken.first().filter(|_| all_named && !spoken.iter().any(|it| it.0.is_some_and(|it| it.trade)))
        {
            let trade = book.languages.iter().filter(|language| language.trade).map(|language| &language.name);
            self.flag(
                Rule::Languages,
                "trade",
                *line,
                format!("one spoken language must be a trade tongue: {}", list(trade, "or")),
            );
        }
        // Bought scripts may be of any language, but the native one is spoken too.
        let unspoken = written.iter().filter(|(known, ..)| known.is_some() && spoken.iter().all(|it| it.0 != *known));
        for (_, name, line) in unspoken.skip(self.allowed(Benefit::Written)) {
            self.flag(
                Rule::Languages,
                name,
                *line,
                format!("{name} is written but not spoken; the native language is both"),
            );
        }
        [spoken, written].map(|languages| languages.into_iter().map(|(_, name, _)| name).collect())
    }

    fn read_languages(
        &mut self,
        how: &str,
        listed: &[Typed],
        allowed: usize,
        is_last_level: bool,
    ) -> Vec<(Option<&'a Language>, String, u32)> {
        let mut read: Vec<(Option<&Language>, String, u32)> = Vec::new();
        // At an earlier level, those past the allowance are the ones learned since.
        for typed in listed.iter().take(if is_last_level { usize::MAX } else { allowed }) {
            let language = self.find(&self.rules.book().languages, typed);
            let name = language.map_or_else(|| name::tidy(typed), |language| language.name.to_string());
            let subject = language.map_or(typed.as_str(), |language| &language.id);
            if read.iter().any(|(other, other_name, _)| *other == language && *other_name == name) {
                self.flag(Rule::Languages, subject, typed.line, format!("{name} is listed twice as {how}"));
                continue;
            }
            if read.len() >= allowed {
                let message = format!(
                    "{name} is {how} language {} of {allowed} allowed; buy the Talent `{how}-language`",
                    read.len() + 1
                );
                self.flag(Rule::Languages, &format!("{how}:{subject}"), typed.line, message);
            }
            if language.is_some_and(|language| language.restricted) {
                let message = format!(
                    "{name} needs the GM's leave: a `[[waiver]]` with rule = \"languages\" and for = \"{subject}\""
                );
                self.flag(Rule::Languages, subject, typed.line, message);
            }
            read.push((language, name, typed.line));
        }
        if let Some(left @ 1..) = allowed.checked_sub(read.len()) {
            let task = format!("add {}", count(left as i64, &format!("{how} language")));
            self.leave_open(Choice::Languages, task, &format!(" to `languages.{how}`"));
        }
        read
    }
}
