//! A campaign's journal, as the visitor may know it.

use super::visit::Visit;
use crate::{
    app::{
        Error, Result,
        store::{Evening, Journal, Line},
    },
    campaign::HappeningKind,
};

/// In characters, for a recap and for the GM's notes on an evening.
const LONGEST_TEXT: usize = 50_000;

/// One evening.
pub struct Recap {
    pub number: i64,
    pub date: String,
    pub is_open: bool,
    /// The GM's own words, in Markdown. They take the place of the events that are retold.
    pub written: String,
    pub events: Vec<Event>,
    /// None for a player.
    pub private_notes: Option<String>,
}

pub struct Event {
    pub number: i64,
    pub kind: HappeningKind,
    /// None if it is a secret.
    pub public: Option<String>,
    /// What only the GM is told, if that is any different.
    pub secret: Option<String>,
    pub is_retold: bool,
}

impl Event {
    /// All that the visitor knows of it.
    pub fn text(&self) -> &str {
        self.secret.as_ref().or(self.public.as_ref()).map_or("", String::as_str)
    }
}

impl Recap {
    /// What the players read, as Markdown.
    pub fn public_text(&self) -> String {
        let untold = self.events.iter().filter(|event| !event.is_retold).filter_map(|event| event.public.as_ref());
        let lines: Vec<String> = untold.map(|text| format!("- {text}")).collect();
        format!("{}\n\n{}", self.written, lines.join("\n")).trim().to_owned()
    }
}

impl Visit {
    /// So many of the latest evenings, oldest first.
    pub fn recaps(&self, most: u32) -> Result<Vec<Recap>> {
        // An edit on a sheet, such as a new level, is recorded when the live table hears of it.
        if let Err(error) = self.view(self.campaign.live_table(), |_, _| ()) {
            tracing::warn!(%error, "the journal may lack the latest edits");
        }
        let evenings = self.app.store.read(|db| Journal { db, campaign: self.campaign.id() }.evenings(most))?;
        Ok(evenings.into_iter().map(|evening| self.recap_of(evening)).collect())
    }

    fn recap_of(&self, evening: Evening) -> Recap {
        Recap {
            number: evening.number,
            date: evening.date,
            is_open: evening.is_open,
            written: evening.recap,
            events: evening.lines.into_iter().filter_map(|line| self.event_of(line)).collect(),
            private_notes: self.is_gm().then_some(evening.private_notes),
        }
    }

    /// What the GM has retold is known to the players only as he told it.
    fn event_of(&self, line: Line) -> Option<Event> {
        let Line { number, happening, is_retold } = line;
        let secret = Some(happening.for_gm).filter(|text| self.is_gm() && Some(text) != happening.for_players.as_ref());
        let is_known = self.is_gm() || (happening.for_players.is_some() && !is_retold);
        is_known.then_some(Event { number, kind: happening.kind, public: happening.for_players, secret, is_retold })
    }

    /// The GM's words take the place of an evening's events, up to the one with this number.
    pub fn retell(&self, evening: i64, recap: &str, last_event: i64) -> Result {
        let recap = within_limit(recap)?;
        self.change_journal(move |journal| journal.retell(evening, &recap, last_event))
    }

    pub fn set_private_notes(&self, evening: i64, notes: &str) -> Result {
        let notes = within_limit(notes)?;
        self.change_journal(move |journal| journal.set_private_notes(evening, &notes))
    }

    pub fn set_evening_ended(&self, evening: i64, is_ended: bool) -> Result {
        self.change_journal(move |journal| journal.set_ended(evening, is_ended))
    }

    fn change_journal(&self, change: impl FnOnce(&Journal<'_>) -> Result + Send + 'static) -> Result {
        self.gm_only()?;
        let campaign = self.campaign.id().to_owned();
        self.write(move |db| change(&Journal { db, campaign: &campaign }))?;
        self.wake_live_table();
        Ok(())
    }
}

fn within_limit(text: &str) -> Result<String> {
    if text.chars().count() > LONGEST_TEXT {
        return Err(Error::Refused(format!("this holds at most {LONGEST_TEXT} characters")));
    }
    Ok(text.trim().into())
}
