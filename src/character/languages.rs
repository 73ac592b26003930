use super::{
    build::Build,
    ledger::Typed,
    problem::{Choice, Rule},
};
use crate::{
    rules::{Benefit, Kind, Language, split_specialisation},
    text::{Id, count, list, name},
};

/// A language of the file: its entry if it is known, its name, and its line.
type Read<'a> = (Option<&'a Language>, String, u32);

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

        // The list is in the order of learning, so the starting languages are its first.
        let at_start = spoken_at_first + self.spoken_by_talents_at_start();
        let starting = &spoken[..spoken.len().min(at_start)];
        let all_named = listed.spoken.len() >= spoken_at_first && starting.iter().all(|(known, ..)| known.is_some());
        let is_trade = |(known, ..): &Read<'_>| known.is_some_and(|language| language.trade);
        if let Some((.., line)) = spoken.first().filter(|_| all_named && !starting.iter().any(is_trade)) {
            let trade = book.languages.iter().filter(|language| language.trade).map(|language| &language.name);
            let mut message = format!("one starting language must be a trade tongue: {}", list(trade, "or"));
            if spoken.iter().any(is_trade) {
                message += &format!(", as one of the first {at_start} that are listed as spoken");
            }
            self.flag(Rule::Languages, "trade", *line, message);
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

    fn spoken_by_talents_at_start(&self) -> usize {
        let bought_later = self.purchases.iter().filter(|it| it.kind == Kind::Talent && it.level > 1);
        let talents = bought_later.filter_map(|it| self.rules.book().talents.get(it.id.split().0));
        let later: i32 = talents.filter_map(|talent| talent.gives.get(&Benefit::Spoken)).sum();
        self.allowed(Benefit::Spoken).saturating_sub(later.max(0) as usize)
    }

    /// A language, with any dialect after a colon or in brackets: "Elvish (Jungle)".
    pub fn language(&self, typed: &str) -> Result<(&'a Language, Option<Id>), String> {
        let languages = &self.rules.book().languages;
        let (head, dialect) = split_specialisation(typed);
        match languages.named(typed) {
            Some(language) => Ok((language, None)),
            None => Ok((languages.find(head)?, dialect.map(Id::new))),
        }
    }

    fn read_languages(&mut self, how: &str, listed: &[Typed], allowed: usize, is_last_level: bool) -> Vec<Read<'a>> {
        let mut read: Vec<Read<'_>> = Vec::new();
        // At an earlier level, those past the allowance are the ones learned since.
        for typed in listed.iter().take(if is_last_level { usize::MAX } else { allowed }) {
            let found = self.or_unknown(self.language(typed), typed, typed.line);
            let name = match &found {
                Some((language, Some(dialect))) => format!("{} ({})", language.name, name::tidy(&Id::title(dialect))),
                Some((language, None)) => language.name.to_string(),
                None => name::tidy(typed),
            };
            let language = found.map(|(language, _)| language);
            let subject = language.map_or(typed.as_str(), |language| &language.id);
            if read.iter().any(|(other, other_name, _)| *other == language && *other_name == name) {
                self.flag(Rule::Languages, subject, typed.line, format!("{name} is listed twice as {how}"));
                continue;
            }
            if read.len() >= allowed {
                let message = format!(
                    "{name} is {how} language {} of {allowed} allowed; buy the Talent {} Language",
                    read.len() + 1,
                    Id::title(how)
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
