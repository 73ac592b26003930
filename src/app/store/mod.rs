//! The database in the data folder. One thread writes, and commits together whatever has queued up; a write returns
//! only once it is on the disk.

mod backup;
mod characters;
mod encounters;
mod fights;
mod keys;

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError, mpsc},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

pub(super) use self::{
    characters::{Characters, Listed, Stored},
    encounters::{Encounters, StoredEncounter},
    fights::{Fights, ListedFight},
    keys::{Key, KeyRole, Keys},
};
use super::{Error, Result, files};

/// The length of the id of anything stored.
pub(super) const ID_DIGITS: usize = 12;

/// One for each version of the schema. A released one is never changed.
const MIGRATIONS: &[M<'static>] = &[M::up(include_str!("1.sql"))];

const MOST_JOBS_PER_COMMIT: usize = 256;

/// How long commits are left to gather before the write-ahead log is copied into the database's own file.
const CHECKPOINT_DELAY: Duration = Duration::from_secs(1);
/// If that falls behind by so many pages, the writer does it himself.
const LONGEST_LOG: i64 = 10_000;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(format!("the database failed: {error}"))
    }
}

/// Does its work, and gives what tells the caller once the commit has been tried.
type Job = Box<dyn FnOnce(&Connection) -> Box<dyn FnOnce(&rusqlite::Result<()>)> + Send>;

pub(super) struct Store {
    path: PathBuf,
    jobs: mpsc::Sender<Job>,
    reader: Mutex<Connection>,
    /// Held for as long as the store is open.
    _lock: File,
}

/// Why a database cannot be opened.
#[derive(Debug, thiserror::Error)]
enum CannotOpen {
    #[error("this is from a newer novus, and has been left untouched; upgrade to open it")]
    Newer,
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
}

/// Brings a database up to date, unless it is from a newer version.
fn open_current(path: &Path) -> std::result::Result<Connection, CannotOpen> {
    if path.exists() {
        let untouched = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let version: i64 = untouched.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > MIGRATIONS.len() as i64 {
            return Err(CannotOpen::Newer);
        }
    }
    let mut db = Connection::open(path)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?;
    Ok(db)
}

/// Does the jobs as they come. Those that have queued up share one commit, since the wait for the disk is the cost.
fn write_forever(db: &Connection, queue: &mpsc::Receiver<Job>, commits: &mpsc::SyncSender<()>) {
    while let Ok(first) = queue.recv() {
        let begun = db.execute_batch("BEGIN IMMEDIATE");
        let batch = std::iter::once(first).chain(queue.try_iter()).take(MOST_JOBS_PER_COMMIT);
        let tellers: Vec<_> = batch.map(|job| job(db)).collect();
        let committed = begun.and_then(|()| db.execute_batch("COMMIT"));
        if !db.is_autocommit()
            && let Err(error) = db.execute_batch("ROLLBACK")
        {
            tracing::error!(%error, "a failed commit could not be rolled back");
        }
        for tell in tellers {
            tell(&committed);
        }
        // If the channel is full, a checkpoint is already due.
        let _ = commits.try_send(());
    }
}

/// Left to the writer, the checkpoint after one table's long fight would keep every other table waiting.
fn checkpoint_forever(db: &Connection, commits: &mpsc::Receiver<()>) {
    while commits.recv().is_ok() {
        std::thread::sleep(CHECKPOINT_DELAY);
        if let Err(error) = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
            tracing::warn!(%error, "a checkpoint failed");
        }
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result {
    std::thread::Builder::new().spawn(work).map(drop).map_err(|error| Error::Failed(error.to_string()))
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let lock = std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("novus.lock")));
        let lock = lock.map_err(|error| files::fault(folder, error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => files::fault(folder, "another novus is already serving this data folder"),
            TryLockError::Error(error) => files::fault(folder, error),
        })?;
        let path = folder.join("novus.db");
        let db = open_current(&path).map_err(|cause| files::fault(&path, cause))?;
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
        db.pragma_update(None, "wal_autocheckpoint", LONGEST_LOG)?;
        let reader = Mutex::new(Connection::open(&path)?);
        let checkpointer = Connection::open(&path)?;
        let (jobs, queue) = mpsc::channel();
        let (tell_of_commit, commits) = mpsc::sync_channel(1);
        spawn(move || write_forever(&db, &queue, &tell_of_commit))?;
        spawn(move || checkpoint_forever(&checkpointer, &commits))?;
        Ok(Self { path, jobs, reader, _lock: lock })
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        query(&self.reader.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Makes a change whole or not at all.
    pub fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, wait) = mpsc::sync_channel(1);
        let job: Job = Box::new(move |db| {
            let attempt = || {
                if db.is_autocommit() {
                    return Err(Error::Failed("the database cannot be written to".into()));
                }
                db.execute_batch("SAVEPOINT job")?;
                let result = change(db);
                db.execute_batch(if result.is_ok() { "RELEASE job" } else { "ROLLBACK TO job; RELEASE job" })?;
                result
            };
            let result = attempt();
            Box::new(move |committed| {
                let failure =
                    committed.as_ref().err().map(|error| Error::Failed(format!("the change was not saved: {error}")));
                done.send(failure.map_or(result, Err)).unwrap_or_default();
            })
        });
        self.jobs
            .send(job)
            .ok()
            .and_then(|()| wait.recv().ok())
            .unwrap_or_else(|| Err(Error::Failed("the database has stopped".into())))
    }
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
