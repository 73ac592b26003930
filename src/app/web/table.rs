//! A live table: one fight with one writer, where every accepted action is stored before anyone sees it.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::{App, call::Call, lock};
use crate::{
    Combatant, Fight, Reply,
    app::{
        Error, Result,
        store::{Characters, Fights, random_id},
    },
    character::Current,
    fight::{Presence, Who},
    play::Voice,
};

const LONGEST_REQUEST_ID: usize = 100;

/// A fighter who is a stored character.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Link {
    who: Who,
    character: String,
    /// His figures as they last went to or came from the sheet. Only what has changed since is written.
    written: Current,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Links {
    fighters: Vec<Link>,
    #[serde(default)]
    awards: Vec<Award>,
}

/// XP that have gone to the sheets, kept so that an undo can take them back.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Award {
    /// Which of the table's fights it was for, and the step that tells of it.
    fight: usize,
    step: usize,
    xp: i32,
    characters: Vec<String>,
}

/// What is to be written to one sheet.
enum Entry {
    Figures { before: Current, after: Current },
    Xp(i32),
}

pub(super) struct Seated {
    pub fight: Fight,
    pub number: i64,
    links: Links,
    /// The start of a declaration that is being put together, with the prompt that it is for.
    draft: (String, String),
    /// For the sheets, by character, until it is stored.
    entries: Vec<(String, Entry)>,
}

pub(super) struct Table {
    /// None until it is read from the store, and again after a change that could not be stored.
    seated: Mutex<Option<Seated>>,
    pub changed: watch::Sender<()>,
}

/// Something asked of a table.
pub(super) enum Deed {
    Command(String),
    /// Words to keep as the start of a declaration.
    Draft(String),
    /// A stored character joins, with the rest of an `add` command.
    Seat(String, String),
    Award(i32),
}

impl Seated {
    /// Names the prompt that is open. It counts only that fighter's prompts, so it tells nothing of anyone else.
    pub fn prompt_id(&self) -> Option<String> {
        let who = self.fight.waits_for().who()?;
        Some(format!(
            "{}#{}",
            crate::text::Id::new(self.fight.roster.name(who)),
            self.fight.live.controls[who.index()].asked
        ))
    }

    pub fn draft(&self) -> &str {
        if self.prompt_id().as_ref() == Some(&self.draft.0) { &self.draft.1 } else { "" }
    }

    pub fn character_of(&self, who: Who) -> Option<&str> {
        self.links.fighters.iter().find(|link| link.who == who).map(|link| &*link.character)
    }

    pub fn seats(&self, character: &str) -> bool {
        self.seated().any(|link| link.character == character)
    }

    fn seated(&self) -> impl Iterator<Item = &Link> {
        self.links.fighters.iter().filter(|link| self.fight.scene().state[link.who].presence != Presence::Left)
    }

    fn is_at_rest(&self) -> bool {
        !self.fight.is_fighting() && self.fight.waits_for().who().is_none()
    }

    pub fn owes_xp(&self) -> bool {
        let is_awarded = || self.links.awards.last().is_some_and(|it| it.fight == self.fight.fights_begun());
        !self.fight.is_fighting() && self.fight.round() > 0 && !self.links.fighters.is_empty() && !is_awarded()
    }

    fn link(&mut self, who: Who, character: String) {
        self.links.fighters.push(Link { who, character, written: self.fight.current(who) });
    }

    /// Between fights the sheets are the truth, so a rest or an edit there comes to the table. Gives whether any did.
    fn catch_up(&mut self, call: &Call) -> bool {
        let (steps, rows) = (self.fight.steps(), self.fight.standings(&Voice::Gm).0);
        for link in &mut self.links.fighters {
            let stored = call.app.store.read(|db| Characters(db).get(&link.character, None)?.character());
            let (Some(row), Ok(character)) = (rows.iter().find(|row| row.who == link.who), stored) else { continue };
            let (sheet, profile, had) =
                (character.sheet(&call.rules), self.fight.roster.profile(link.who), link.written);
            let now = sheet.current;
            let figures = [
                ("hits", now.hits.unwrap_or(sheet.hits.total().min(profile.hits)), had.hits),
                (
                    "sp",
                    now.spell_points.map_or(sheet.spell_points.total(), i32::from).min(profile.spell_points),
                    had.spell_points.map(i32::from),
                ),
                ("fate", sheet.fate_points(), had.fate_points.map(i32::from)),
            ];
            let changed =
                figures.into_iter().filter(|&(_, now, had)| Some(now) != had).map(|it| (it.0, it.1.to_string()));
            for (verb, value) in changed.chain((now.focus != had.focus).then(|| ("focus", now.focus.to_string()))) {
                // What the table refuses, such as SP for the dead, stays on the sheet alone.
                drop(self.fight.command(&format!("{verb} {} {value}", row.word)));
            }
            link.written = self.fight.current(link.who);
        }
        self.fight.steps() > steps
    }

    fn perform(&mut self, call: &Call, voice: &Voice, deed: &Deed) -> Result<Reply> {
        self.fight.use_rules(&call.rules);
        let reply = match deed {
            Deed::Command(line) => self.fight.command_as(line, voice)?,
            Deed::Draft(line) => {
                let who = self.fight.waits_for().who().filter(|&who| voice.speaks_for(who));
                self.fight
                    .actions_after(voice, who.ok_or(Error::Refused("it is not your turn".into()))?, line, false)
                    .map_err(Error::Refused)?;
                self.draft = (self.prompt_id().unwrap_or_default(), line.clone());
                Reply::default()
            }
            Deed::Seat(id, rest) => {
                let stored = call.stored(id, None)?;
                if !call.may_change(&stored.listed) || self.seats(id) {
                    return Err(Error::Refused(format!(
                        "{} is already at this table, or is not yours",
                        stored.listed.name
                    )));
                }
                let combatant = Combatant::from(&stored.character()?.sheet(&call.rules));
                let (reply, seated) = self.fight.add_character(&format!("character {rest}"), |_| Ok(combatant))?;
                seated.into_iter().for_each(|who| self.link(who, id.clone()));
                reply
            }
            Deed::Award(_) if !self.owes_xp() || !call.is_gm() => {
                return Err(Error::Refused("XP are the GM's to give, once, when a fight has ended".into()));
            }
            Deed::Award(xp) => {
                let (step, characters) =
                    (self.fight.steps(), Vec::from_iter(self.seated().map(|it| it.character.clone())));
                let reply = self.fight.command(&format!("note Each character is awarded {xp} XP."))?;
                self.entries.extend(characters.iter().map(|id| (id.clone(), Entry::Xp(*xp))));
                self.links.awards.push(Award { fight: self.fight.fights_begun(), step, xp: *xp, characters });
                reply
            }
        };
        let fighters = self.fight.scene().state.fighters.len();
        self.links.fighters.retain(|link| link.who.index() < fighters);
        for undone in self.links.awards.extract_if(.., |award| award.step >= self.fight.steps()) {
            self.entries.extend(undone.characters.into_iter().map(|id| (id, Entry::Xp(-undone.xp))));
        }
        Ok(reply)
    }

    /// Stores the fight and, outside the fighting, what it has done to the sheets: all or none.
    fn store(&mut self, call: &Call, id: &str, request: &str) -> Result {
        let (mut entries, is_at_rest) = (std::mem::take(&mut self.entries), self.is_at_rest());
        for link in self.links.fighters.iter_mut().filter(|_| is_at_rest) {
            let (before, after) = (link.written, self.fight.current(link.who));
            entries.extend((after != before).then(|| (link.character.clone(), Entry::Figures { before, after })));
            link.written = after;
        }
        let (parts, links) = (self.fight.changes(), serde_json::to_string(&self.links).unwrap_or_default());
        let (id, request, rules) = (id.to_owned(), request.to_owned(), call.rules.clone());
        call.app.store.write(move |db| {
            for (character, entry) in entries {
                // A sheet that cannot be read is left alone, and does not stop the game.
                let Ok((stored, old)) =
                    Characters(db).get(&character, None).and_then(|it| Ok((it.listed.revision, it.character()?)))
                else {
                    continue;
                };
                let new = match entry {
                    Entry::Figures { before, after } => old.after_play(&rules, before, after),
                    Entry::Xp(xp) => old.with_award(&rules, xp),
                };
                if let Some(new) = new.ok().filter(|new| new.text() != old.text()) {
                    Characters(db).save(
                        &character,
                        stored,
                        Some(stored),
                        new.text(),
                        &new.sheet(&rules),
                        "Results from the table",
                    )?;
                }
            }
            if !request.is_empty() {
                Fights(db).note_applied(&id, &request)?;
            }
            Fights(db).save(&id, &parts, &links)
        })
    }
}

impl App {
    pub(super) fn wake_tables(&self) {
        lock(&self.tables).values().for_each(|table| table.changed.send_replace(()));
    }

    /// Changes what is stored behind the tables' backs, and has each read itself again.
    pub(super) fn with_tables_closed<T>(&self, change: impl FnOnce() -> T) -> T {
        let tables = lock(&self.tables);
        let mut closed: Vec<_> = tables.values().map(|table| lock(&table.seated)).collect();
        closed.iter_mut().for_each(|seated| **seated = None);
        let result = change();
        tables.values().for_each(|table| table.changed.send_replace(()));
        result
    }
}

impl Call {
    pub fn table(&self) -> Result<Arc<Table>> {
        let mut tables = lock(&self.app.tables);
        if !tables.contains_key(&self.id)
            && !self.app.store.read(|db| Fights(db).list())?.iter().any(|it| it.id == self.id)
        {
            return Err(Error::Missing("table"));
        }
        Ok(tables
            .entry(self.id.clone())
            .or_insert_with(|| Arc::new(Table { seated: None.into(), changed: watch::Sender::default() }))
            .clone())
    }

    fn read_table(&self) -> Result<Seated> {
        let (number, parts, links) = self.app.store.read(|db| Fights(db).get(&self.id))?;
        let links = serde_json::from_str(&links)
            .map_err(|error| Error::Unreadable(format!("table {number} is damaged: {error}")))?;
        let fight = Fight::assemble(&parts, &self.rules, self.app.dice())
            .map_err(|error| error.in_file(&format!("table {number}")))?;
        Ok(Seated { fight, number, links, draft: Default::default(), entries: Vec::new() })
    }

    fn voice(&self, seated: &Seated) -> Result<Voice> {
        let Some(player) = self.player() else { return Ok(Voice::Gm) };
        let own = self.app.store.read(|db| Characters(db).owned_by(player))?;
        Ok(Voice::Player(
            seated
                .links
                .fighters
                .iter()
                .filter(|link| own.iter().any(|it| it.id == link.character))
                .map(|link| link.who)
                .collect(),
        ))
    }

    /// The table is out of its place while `work` has it, so that if a change is left half made, it is read afresh.
    fn at_table<T>(&self, work: impl FnOnce(&mut Seated, &Voice, &Table) -> Result<T>) -> Result<T> {
        let table = self.table()?;
        let mut place = lock(&table.seated);
        let mut seated = place.take().map_or_else(|| self.read_table(), Ok)?;
        let result = self.voice(&seated).and_then(|voice| work(&mut seated, &voice, &table));
        *place = Some(seated).filter(|_| !matches!(result, Err(Error::Failed(_))));
        result
    }

    /// Reads the table of the path, as the visitor may know it.
    pub fn view<T>(&self, view: impl FnOnce(&Seated, &Voice) -> T) -> Result<T> {
        self.at_table(|seated, voice, _| Ok(view(seated, voice)))
    }

    /// Does something at the table of the path, and gives any text that is for the asker alone. A `request` that has
    /// been applied before is not applied again, and an answer to a `prompt` that has passed is refused.
    pub fn act(
        &self,
        request: &str,
        prompt: &str,
        deed: impl FnOnce(&Seated, &Voice) -> Result<Deed>,
    ) -> Result<String> {
        if request.len() > LONGEST_REQUEST_ID {
            return Err(Error::Unreadable(format!("a request's id has at most {LONGEST_REQUEST_ID} characters")));
        }
        let request =
            if request.is_empty() { String::new() } else { format!("{}/{request}", self.player().unwrap_or_default()) };
        self.at_table(|seated, voice, table| {
            if !request.is_empty() && self.app.store.read(|db| Fights(db).has_applied(&self.id, &request))? {
                return Ok(String::new());
            }
            if !prompt.is_empty() && seated.prompt_id().as_deref() != Some(prompt) {
                return Err(Error::Conflict("that was for a question that has passed: it has been answered, or the fight has moved on".into()));
            }
            let deed = deed(seated, voice)?;
            let publish = |seated: &mut Seated, request: &str| -> Result {
                seated.store(self, &self.id, request).map_err(|error| Error::Failed(error.to_string()))?;
                table.changed.send_replace(());
                Ok(())
            };
            let is_undo = matches!(&deed, Deed::Command(line) if crate::text::Id::new(line).starts_with("undo"));
            if seated.is_at_rest() && !is_undo && seated.catch_up(self) {
                publish(seated, "")?;
            }
            let reply = seated.perform(self, voice, &deed)?;
            publish(seated, &request)?;
            // What playing on has to say may be about anyone, so a player gets only what he asked to see.
            let asked_to_see = matches!(&deed, Deed::Command(line) if ["help", "status", "actions", "log"].iter().any(|it| line.trim_start().starts_with(it)));
            Ok(if self.is_gm() || asked_to_see { reply.text().to_owned() } else { String::new() })
        })
    }

    /// Opens a table for an encounter, and gives its id. `first` are commands given before anyone can look.
    pub fn open_table(&self, encounter: Option<&str>, first: &[String]) -> Result<String> {
        self.gm_only()?;
        let empty = || crate::Encounter { rules: self.rules.clone(), name: "Open table".into(), sides: Vec::new() };
        let fight = Fight::new(&encounter.map_or_else(|| Ok(empty()), |text| self.encounter(text))?, self.app.dice());
        let mut seated =
            Seated { fight, number: 0, links: Links::default(), draft: Default::default(), entries: Vec::new() };
        for (who, id) in
            seated.fight.scene().state.everyone().zip(encounter.map_or(Ok(Vec::new()), |text| self.links(text))?)
        {
            id.into_iter().for_each(|id| seated.link(who, id));
        }
        first.iter().try_for_each(|line| seated.fight.command(line).map(drop))?;
        let (id, name, parts) = (random_id(12), seated.fight.live.name.clone(), seated.fight.changes());
        let links = serde_json::to_string(&seated.links).unwrap_or_default();
        self.app.store.write(move |db| {
            Fights(db).create(&id, &name).and_then(|()| Fights(db).save(&id, &parts, &links)).and(Ok(id))
        })
    }
}
