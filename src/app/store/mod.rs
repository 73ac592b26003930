//! The database in the data folder.

mod backup;
mod campaigns;
mod chapters;
mod characters;
mod damage;
mod database;
mod encounters;
mod fights;
mod hand_edits;
mod image;
mod journal;
mod keys;
mod npcs;
mod pictures;
mod rebuild;
mod receipts;
mod schema;
mod stashes;

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    sync::{
        PoisonError, RwLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rusqlite::{Connection, ErrorCode};

pub(super) use self::{
    backup::{Backup, LARGEST_BACKUP},
    campaigns::{Campaigns, FIRST_CAMPAIGN, StoredCampaign},
    chapters::Chapters,
    characters::{Characters, Listed, Membership, Revision, Stored, TextEdit},
    encounters::{Beside, Encounters, StoredEncounter},
    fights::{Fights, ListedFight},
    hand_edits::{HandEdit, HandEdits},
    journal::{Evening, Journal, Line, Source},
    keys::{Key, KeyRole, Keys},
    npcs::{Npc, Npcs},
    pictures::{Pictures, SMALL_COPY},
    rebuild::Restore,
    receipts::Receipts,
    stashes::Stashes,
};
use self::{damage::DamageMark, database::Database, image::Copying};
use super::{Error, Result, files, packs::Shelved};

/// The length of the id of anything stored.
pub(super) const ID_DIGITS: usize = 12;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            _ => Self::Failed(format!("the database failed: {error}")),
        }
    }
}

pub(super) struct Store {
    path: PathBuf,
    /// None once it is closed. A restore takes it whole, to put a new file in its place.
    database: RwLock<Option<Database>>,
    damage: DamageMark,
    has_changed: AtomicBool,
    /// Held for as long as the store is open.
    _lock: File,
}

impl Store {
    /// `was_in_use` says that there should be a database already, so that one which is missing has been lost.
    pub fn open(folder: &Path, was_in_use: bool) -> Result<Self> {
        let lock = std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("novus.lock")));
        let lock = lock.map_err(|error| files::fault(folder, error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::AlreadyServing(folder.to_owned()),
            TryLockError::Error(error) => files::fault(folder, error),
        })?;
        let path = folder.join("novus.db");
        let damage = DamageMark::of(folder);
        let is_there = path.metadata().is_ok_and(|file| file.len() > 0);
        if was_in_use && !is_there {
            damage.set();
        }
        let mut opened = open_with_keys(&path);
        // The server has to start even so, or the GM could not reach the page that restores a backup.
        if matches!(opened, Err(Error::Damaged)) {
            damage.set();
            opened = rebuild::salvage(&path).and_then(|()| Database::open(&path));
        }
        let advice = "If it is damaged, move it out of the folder, start novus again, and restore a backup";
        let database = opened.map_err(|cause| files::fault(&path, format!("{cause}. {advice}")))?;
        Ok(Self { path, database: Some(database).into(), damage, has_changed: AtomicBool::default(), _lock: lock })
    }

    /// Leaves everything in `novus.db` itself. Nothing can be read or written after this.
    pub fn close(&self) {
        if let Some(database) = self.database.write().unwrap_or_else(PoisonError::into_inner).take() {
            database.close();
        }
    }

    /// Whether the database has been damaged or lost, and the GM has yet to deal with it.
    pub fn is_damaged(&self) -> bool {
        self.damage.is_set()
    }

    /// Whether users have stored nothing yet.
    pub fn is_empty(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM characters UNION ALL SELECT 1 FROM encounters UNION ALL SELECT 1 FROM fights
            UNION ALL SELECT 1 FROM npcs UNION ALL SELECT 1 FROM evenings
            UNION ALL SELECT 1 FROM campaigns WHERE number > 1 LIMIT 1";
        self.read(|db| Ok(rows(db, sql, [], |_| Ok(()))?.is_empty()))
    }

    /// Whether anything has been written since this was last asked.
    pub fn take_changed(&self) -> bool {
        self.has_changed.swap(false, Relaxed)
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.while_open(|database| database.read(query))
    }

    /// Makes a change whole or not at all, and returns once it is on the disk.
    pub fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let written = self.while_open(|database| database.write(change))?;
        self.has_changed.store(true, Relaxed);
        Ok(written)
    }

    /// The bytes of a backup. It is of one moment, whatever is being written meanwhile.
    pub fn back_up(&self, packs: &[Shelved]) -> Result<Vec<u8>> {
        self.while_open(|_| {
            let mut db = database::connect(&self.path)?;
            backup::make(&*db.transaction()?, packs, Copying::Whole)
        })
    }

    /// Replaces all that users have made with what a backup holds. A damaged database is set aside.
    pub fn restore(&self, restore: Restore<'_>) -> Result {
        self.replace_file(|path| restore.carry_out(path, self.is_damaged()))
    }

    /// Deals with damage by going on with what can still be read.
    pub fn salvage(&self) -> Result {
        self.replace_file(rebuild::salvage)
    }

    /// `replace` has the closed file to itself, and leaves a sound one.
    fn replace_file(&self, replace: impl FnOnce(&Path) -> Result) -> Result {
        let mut place = self.database.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(database) = place.take() {
            database.close();
        }
        let replaced = replace(&self.path);
        let reopened = Database::open(&self.path).map(|database| *place = Some(database));
        replaced.and(reopened)?;
        self.damage.clear()
    }

    fn while_open<T>(&self, work: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let place = self.database.read().unwrap_or_else(PoisonError::into_inner);
        let result = work(place.as_ref().ok_or(Error::Stopping)?);
        if matches!(result, Err(Error::Damaged)) {
            self.damage.set();
        }
        result
    }
}

/// Without its keys a database is of no use, since nobody could come in.
fn open_with_keys(path: &Path) -> Result<Database> {
    let database = Database::open(path)?;
    if let Err(error) = database.read(|db| Keys(db).in_force()) {
        database.close();
        return Err(error);
    }
    Ok(database)
}

/// So many random hex digits.
pub(super) fn random_id(digits: usize) -> String {
    (0..digits).filter_map(|_| char::from_digit(rand::random_range(0..16), 16)).collect()
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    Ok(db.prepare_cached(sql)?.query_map(values, read)?.collect::<rusqlite::Result<_>>()?)
}

fn run(db: &Connection, sql: &str, values: impl rusqlite::Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(values)?)
}

/// Text that has been damaged still shows, so that its record can be named.
fn text(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into_owned())
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// `what` names it, if it turns out to be damaged.
fn from_json<T: serde::de::DeserializeOwned>(json: &str, what: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::Unreadable(format!("{what} is damaged: {error}")))
}
