//! Opening a table, reading it and acting at it. Every accepted action is stored before anyone sees it.

use std::{ops::Range, sync::Arc};

use super::{
    deeds::{Deed, Placing},
    links::{Links, OldLinks},
    open::OpenTable,
    seated::Seated,
};
use crate::{
    Encounter, Fight, Refused,
    app::{
        Error, Result,
        store::{Campaigns, Characters, Fights, ID_DIGITS, random_id},
        web::services::{lock::lock, visit::Visit},
    },
    campaign::{Date, Link, Table},
    play::Viewer,
    text::name,
};

/// So often a deed is tried, if a sheet that it changes is changed elsewhere at the same moment.
const MOST_TRIES: usize = 20;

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

/// A table that is being used, and what has been stored for it meanwhile.
struct Sitting<'a> {
    visit: &'a Visit,
    id: &'a str,
    seated: Seated,
    /// The heroes whose files have changed, if anything has been stored.
    stored: Option<Vec<String>>,
    has_changed_stash: bool,
    /// Why something could not be stored. The table in memory is then ahead of the store, and is given up.
    fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    Overtaken,
    Failed,
}

impl Sitting<'_> {
    fn store(&mut self, request: Option<String>) -> Result {
        let stash_before = self.seated.stash_seen;
        let (heroes, save) = self.seated.changes(self.visit, self.id);
        let id = self.id.to_owned();
        let written = self.visit.app.store.write(move |db| {
            request.iter().try_for_each(|request| Fights(db).note_applied(&id, request))?;
            save(db)
        });
        match written {
            Ok(()) => self.stored.get_or_insert_default().extend(heroes),
            Err(error) => {
                self.fault = Some(if matches!(error, Error::Conflict(_)) { Fault::Overtaken } else { Fault::Failed });
                return Err(error);
            }
        }
        self.has_changed_stash |= self.seated.stash_seen != stash_before;
        Ok(())
    }

    /// Brings the table up to date with the campaign's settings and the sheets, and gives the visitor's part at it.
    fn begin(&mut self) -> Result<Viewer> {
        let (visit, seated) = (self.visit, &mut self.seated);
        seated.table.use_rules(&visit.rules);
        seated.table.fight_mut().withholds_foes = visit.campaign.stored.withholds_foes;
        seated.catch_up(visit)?;
        if seated.table.has_unstored() {
            self.store(None)?;
        }
        visit.viewer(&self.seated)
    }
}

impl Visit {
    pub fn table(&self, id: &str) -> Result<Arc<OpenTable>> {
        let mut tables = lock(&self.app.tables.by_id);
        let campaign = match tables.get(id) {
            Some(table) => Some(table.campaign.clone()),
            None => self.app.store.read(|db| Campaigns(db).holding_table(id))?,
        };
        let campaign = campaign.filter(|id| id == self.campaign.id()).ok_or(Error::Missing("table"))?;
        Ok(tables.entry(id.to_owned()).or_insert_with(|| OpenTable::new(&campaign).into()).clone())
    }

    fn read_table(&self, id: &str) -> Result<Seated> {
        let stored = match self.app.store.read(|db| Fights(db).get(id)) {
            Err(Error::Missing(_)) if id == self.campaign.live_table() => return Ok(self.new_live_table()),
            stored => stored?,
        };
        let title = self.table_title(stored.number, "").to_lowercase();
        let damaged = |error| Error::Unreadable(format!("{title} is damaged: {error}"));
        let links: Links = serde_json::from_str(&stored.links).map_err(damaged)?;
        let old_links = links.seen.is_none().then(|| serde_json::from_str::<OldLinks>(&stored.links));
        let fight =
            Fight::assemble(stored.parts, &self.rules, self.app.dice()).map_err(|error| error.in_file(&title))?;
        let mut seated = Seated::new(fight, stored.number, links);
        if let Some(old_links) = old_links.transpose().map_err(damaged)? {
            seated.open_ledgers(self)?;
            old_links.hand_over_to(&mut seated.table);
            // Upgrading is slow for a long fight, so it is stored at once.
            seated.table.fight_mut().mark_unstored();
        }
        Ok(seated)
    }

    /// It is not stored until something happens at it.
    fn new_live_table(&self) -> Seated {
        let mut fight = Table::empty_fight(&self.rules, "", self.app.dice()).starting_at(Date::MORNING);
        fight.ask_sparingly();
        Seated::new(fight, 0, Links { chapter: Some(0), ..Links::of(Vec::new()) })
    }

    /// A player plays his own characters, and any NPC that the GM has offered.
    fn viewer(&self, seated: &Seated) -> Result<Viewer> {
        let Some(player) = self.player() else { return Ok(Viewer::Gm) };
        let own = self.app.store.read(|db| Characters(db).owned_by(player))?;
        let ids: Vec<String> =
            own.into_iter().map(|it| it.id).chain(self.npcs()?.into_iter().map(|it| it.id)).collect();
        let is_his =
            |link: &&Link| ids.contains(&link.character) && link.who.index() < seated.fight().roster.seats.len();
        Ok(Viewer::Player(seated.table.links().iter().filter(is_his).map(|link| link.who).collect()))
    }

    /// The table is out of its place while `work` has it, so that if a change is left half made, it is read afresh.
    fn at_table<T>(&self, id: &str, mut work: impl FnMut(&mut Sitting<'_>, &Viewer) -> Result<T>) -> Result<T> {
        let table = self.table(id)?;
        for _ in 0..MOST_TRIES {
            let mut place = lock(&table.seated);
            let seated = place.take().map_or_else(|| self.read_table(id), Ok)?;
            let mut sitting = Sitting { visit: self, id, seated, stored: None, has_changed_stash: false, fault: None };
            let result = sitting.begin().and_then(|viewer| work(&mut sitting, &viewer));
            let Sitting { seated, stored, has_changed_stash, fault, .. } = sitting;
            if fault.is_none() && !seated.table.has_unstored() {
                *lock(&table.characters) = seated.table.seated().map(|link| link.character.clone()).collect();
                *place = Some(seated);
            }
            drop(place);
            if let Some(heroes) = stored {
                table.changed.send_replace(());
                heroes.iter().for_each(|hero| self.tell_of_change_to(hero));
            }
            if has_changed_stash {
                self.wake_tables();
            }
            if fault != Some(Fault::Overtaken) {
                return result;
            }
        }
        Err(Error::Conflict("the sheets kept changing elsewhere, so this was not done; try it again".into()))
    }

    /// Reads a table, as the visitor may know it.
    pub fn view<T>(&self, id: &str, view: impl Fn(&Seated, &Viewer) -> T) -> Result<T> {
        self.at_table(id, |sitting, viewer| Ok(view(&sitting.seated, viewer)))
    }

    /// Does what `make_deed` makes of the table as it stands.
    pub fn act(
        &self,
        id: &str,
        safeguards: Safeguards<'_>,
        make_deed: impl Fn(&Seated, &Viewer) -> Result<Deed>,
    ) -> Result<Acted> {
        let request = self.request_key(safeguards.request_id)?;
        self.at_table(id, |sitting, viewer| {
            let seated = &mut sitting.seated;
            if let Some(request) = &request
                && self.app.store.read(|db| Fights(db).has_applied(id, request))?
            {
                return Ok(Acted::default());
            }
            if !safeguards.prompt_id.is_empty() && seated.fight().prompt_id().as_deref() != Some(safeguards.prompt_id) {
                let reason = "that was for a question that has passed: it has been answered, or the fight has moved on";
                return Err(Error::Conflict(reason.into()));
            }
            let deed = make_deed(seated, viewer)?;
            let steps_before = seated.fight().steps();
            let text = seated.perform(self, viewer, deed)?;
            let steps = steps_before..seated.fight().steps();
            sitting.store(request.clone())?;
            Ok(Acted { text, steps })
        })
    }

    /// Takes a character who is no longer in the party off the live table. In a fight, that is left to the GM.
    pub(in crate::app::web::services) fn send_away(&self, character: &str) {
        let live = self.campaign.live_table();
        if self.view(live, |seated, _| seated.table.is_seated(character)).unwrap_or(false)
            && let Err(error) = self.act(live, Safeguards::default(), |_, _| Ok(Deed::SendAway(character.into())))
        {
            tracing::warn!(%error, "a character who has left the party is still at the table");
        }
    }

    /// Gives one who is in the party again his old seat at the live table. In a fight, that is left to the GM.
    pub(in crate::app::web::services) fn call_back(&self, character: &str) -> Result {
        let live = self.campaign.live_table();
        let can_come_back = |seated: &Seated, _: &_| {
            seated.table.knows(character) && !seated.table.is_seated(character) && seated.fight().is_at_rest()
        };
        if self.view(live, can_come_back)? {
            let seat = |_: &_, _: &_| Ok(Deed::Seat { id: character.into(), placing: Placing::default() });
            self.act(live, Safeguards::default(), seat)?;
        }
        Ok(())
    }

    /// Whether a character is in a fight that is under way at the live table.
    pub fn is_fighting(&self, character: &str) -> Result<bool> {
        self.view(self.campaign.live_table(), |seated, _| {
            seated.table.is_seated(character) && seated.fight().is_fighting()
        })
    }

    /// Closes a table, or opens it again.
    pub fn set_table_closed(&self, id: &str, closed: bool) -> Result {
        self.gm_only()?;
        self.table(id)?;
        if id == self.campaign.live_table() {
            return Err(Error::Refused("a campaign's live table is always open".into()));
        }
        let id = id.to_owned();
        self.app.tables.while_closed(|| self.write(move |db| Fights(db).set_deleted(&id, closed)))
    }

    /// Opens a further table for an encounter's TOML, and gives its id. `prepare` has it before anyone can look.
    pub fn open_table(
        &self,
        encounter: Option<&str>,
        prepare: impl FnOnce(&mut Table) -> std::result::Result<(), Refused>,
    ) -> Result<String> {
        self.gm_only()?;
        let (encounter, characters) = match encounter {
            Some(text) => (self.encounter(text)?, self.links(text)?),
            None => (Encounter::of_sides(&self.rules, "Open table", Vec::new()), Vec::new()),
        };
        let fight = Fight::new(&encounter, self.app.dice());
        let link = |(who, character): (_, Option<String>)| Some(Link { who, character: character? });
        let links = Links::of(fight.roster.everyone().zip(characters).filter_map(link).collect());
        let mut seated = Seated::new(fight, 0, links);
        seated.open_ledgers(self)?;
        seated.table.catch_up()?;
        if self.campaign.stored.withholds_foes {
            seated.table.withhold_foes()?;
        }
        prepare(&mut seated.table)?;
        let id = random_id(ID_DIGITS);
        let (heroes, save) = seated.changes(self, &id);
        let (table, campaign) = (id.clone(), self.campaign.id().to_owned());
        self.write(move |db| Fights(db).create(&campaign, &table, encounter.name()).and_then(|()| save(db)))?;
        heroes.iter().for_each(|hero| self.tell_of_change_to(hero));
        Ok(id)
    }

    /// Opens a table for people, which asks them only what is a real choice.
    pub fn open_table_to_play(
        &self,
        encounter: Option<&str>,
        prepare: impl FnOnce(&mut Table) -> std::result::Result<(), Refused>,
    ) -> Result<String> {
        self.open_table(encounter, |table| {
            table.fight_mut().ask_sparingly();
            prepare(table)
        })
    }

    /// A table's own name may give its foes away, so players get its number.
    pub fn table_title(&self, number: i64, own_name: &str) -> String {
        match number {
            0 => "The table".into(),
            _ if self.is_gm() && !own_name.is_empty() => name::tidy(own_name),
            _ => format!("Table {number}"),
        }
    }
}
