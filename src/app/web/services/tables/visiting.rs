//! Opening a table, reading it and acting at it. Every accepted action is stored before anyone sees it.

use std::{ops::Range, sync::Arc};

use super::{
    deeds::Deed,
    open::OpenTable,
    seated::{Links, Seated},
};
use crate::{
    Encounter, Fight, Refused,
    app::{
        Error, Result,
        store::{Characters, Fights, ID_DIGITS, random_id},
        web::services::{lock::lock, visit::Visit},
    },
    play::Viewer,
    text::name,
};

/// What came of a deed.
#[derive(Default)]
pub struct Acted {
    /// It is for the asker alone.
    pub text: String,
    /// The steps that the deed took, with all that followed by itself.
    pub steps: Range<usize>,
}

/// What keeps a request from being applied twice, or late. Either may be empty.
#[derive(Clone, Copy, Default)]
pub struct Safeguards<'a> {
    /// A request with an id that has been applied before is not applied again.
    pub request_id: &'a str,
    /// An answer to a prompt that has passed is refused.
    pub prompt_id: &'a str,
}

impl Visit {
    pub fn table(&self, id: &str) -> Result<Arc<OpenTable>> {
        let mut tables = lock(&self.app.tables.0);
        if !tables.contains_key(id) && !self.app.store.read(|db| Fights(db).list())?.iter().any(|it| it.id == id) {
            return Err(Error::Missing("table"));
        }
        Ok(tables.entry(id.to_owned()).or_default().clone())
    }

    fn read_table(&self, id: &str) -> Result<Seated> {
        let stored = self.app.store.read(|db| Fights(db).get(id))?;
        let title = format!("table {}", stored.number);
        let links = serde_json::from_str(&stored.links)
            .map_err(|error| Error::Unreadable(format!("{title} is damaged: {error}")))?;
        let is_old = stored.parts.is_old();
        let fight =
            Fight::assemble(stored.parts, &self.rules, self.app.dice()).map_err(|error| error.in_file(&title))?;
        let mut seated = Seated::new(fight, stored.number, links);
        // Upgrading is slow for a long fight, so it is done only once.
        if is_old {
            seated.store(self, id, None)?;
        }
        Ok(seated)
    }

    fn viewer(&self, seated: &Seated) -> Result<Viewer> {
        let Some(player) = self.player() else { return Ok(Viewer::Gm) };
        let own = self.app.store.read(|db| Characters(db).owned_by(player))?;
        let own_links = seated.links.fighters.iter().filter(|link| own.iter().any(|it| it.id == link.character));
        Ok(Viewer::Player(own_links.map(|link| link.who).collect()))
    }

    /// The table is out of its place while `work` has it, so that if a change is left half made, it is read afresh.
    fn at_table<T>(&self, id: &str, work: impl FnOnce(&mut Seated, &Viewer, &OpenTable) -> Result<T>) -> Result<T> {
        let table = self.table(id)?;
        let mut place = lock(&table.seated);
        let mut seated = match place.take() {
            Some(seated) => seated,
            None => self.read_table(id)?,
        };
        seated.fight.use_rules(&self.rules);
        let result = self.viewer(&seated).and_then(|viewer| work(&mut seated, &viewer, &table));
        if !matches!(result, Err(Error::Failed(_))) {
            *place = Some(seated);
        }
        result
    }

    /// Reads a table, as the visitor may know it.
    pub fn view<T>(&self, id: &str, view: impl FnOnce(&Seated, &Viewer) -> T) -> Result<T> {
        self.at_table(id, |seated, viewer, _| Ok(view(seated, viewer)))
    }

    /// Does what `make_deed` makes of the table as it stands.
    pub fn act(
        &self,
        id: &str,
        safeguards: Safeguards<'_>,
        make_deed: impl Fn(&Seated, &Viewer) -> Result<Deed>,
    ) -> Result<Acted> {
        let request = self.request_key(safeguards.request_id)?;
        self.at_table(id, |seated, viewer, table| {
            if let Some(request) = &request
                && self.app.store.read(|db| Fights(db).has_applied(id, request))?
            {
                return Ok(Acted::default());
            }
            if !safeguards.prompt_id.is_empty() && seated.fight.prompt_id().as_deref() != Some(safeguards.prompt_id) {
                let reason = "that was for a question that has passed: it has been answered, or the fight has moved on";
                return Err(Error::Conflict(reason.into()));
            }
            let publish = |seated: &mut Seated, request: Option<String>| -> Result {
                seated.store(self, id, request).map_err(|error| Error::Failed(error.to_string()))?;
                table.changed.send_replace(());
                Ok(())
            };

            let mut deed = make_deed(seated, viewer);
            // Catching up is a step, which an undo would take back in place of the one that was meant.
            let is_undo_or_redo = deed.as_ref().is_ok_and(Deed::is_undo_or_redo);
            if seated.is_at_rest() && !is_undo_or_redo && seated.catch_up(self) {
                publish(seated, None)?;
                deed = make_deed(seated, viewer);
            }
            let steps_before = seated.fight.steps();
            let reply = seated.perform(self, viewer, deed?)?;
            publish(seated, request)?;
            Ok(Acted { text: reply.text().to_owned(), steps: steps_before..seated.fight.steps() })
        })
    }

    /// Closes a table, or opens it again.
    pub fn set_table_closed(&self, id: &str, closed: bool) -> Result {
        self.gm_only()?;
        let id = id.to_owned();
        self.app.tables.while_closed(|| self.write(move |db| Fights(db).set_deleted(&id, closed)))
    }

    /// Opens a table for an encounter's TOML, and gives its id. `prepare` has the fight before anyone can look.
    pub fn open_table(
        &self,
        encounter: Option<&str>,
        prepare: impl FnOnce(&mut Fight) -> std::result::Result<(), Refused>,
    ) -> Result<String> {
        self.gm_only()?;
        let (encounter, characters) = match encounter {
            Some(text) => (self.encounter(text)?, self.links(text)?),
            None => (Encounter { rules: self.rules.clone(), name: "Open table".into(), sides: Vec::new() }, Vec::new()),
        };
        let mut seated = Seated::new(Fight::new(&encounter, self.app.dice()), 0, Links::default());
        for (who, character) in seated.fight.roster.everyone().zip(characters) {
            if let Some(character) = character {
                seated.link(who, character);
            }
        }
        prepare(&mut seated.fight)?;

        let id = random_id(ID_DIGITS);
        let parts = seated.fight.changes();
        let links = seated.links_as_json();
        self.write(move |db| {
            Fights(db).create(&id, encounter.name())?;
            Fights(db).save(&id, &parts, &links)?;
            Ok(id)
        })
    }

    /// A table's own name may give its foes away, so players get its number.
    pub fn table_title(&self, number: i64, own_name: &str) -> String {
        if self.is_gm() && !own_name.is_empty() { name::tidy(own_name) } else { format!("Table {number}") }
    }
}
