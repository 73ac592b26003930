//! The database's file while it is open. One thread writes, and commits together whatever has queued up; a write
//! returns only once it is on the disk.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError, mpsc},
    thread::JoinHandle,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags};

use super::schema;
use crate::app::{Error, Result, files};

const MOST_JOBS_PER_COMMIT: usize = 256;

/// How long commits are left to gather before the write-ahead log is copied into the database's own file.
const CHECKPOINT_DELAY: Duration = Duration::from_secs(1);
/// If that falls behind by so many pages, the writer does it himself.
const LONGEST_LOG: i64 = 10_000;

/// Does its work, and gives what tells the caller once the commit has been tried.
type Job = Box<dyn FnOnce(&Connection) -> Box<dyn FnOnce(&rusqlite::Result<()>)> + Send>;

pub(super) struct Database {
    jobs: mpsc::Sender<Job>,
    reader: Mutex<Connection>,
    writer: JoinHandle<()>,
    checkpointer: JoinHandle<()>,
}

impl Database {
    /// Makes the file if there is none, and brings it up to date unless it is from a newer version.
    pub fn open(path: &Path) -> Result<Self> {
        if path.exists() {
            schema::refuse_if_newer(&Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?)?;
        }
        make_private(path).map_err(|error| Error::Failed(error.to_string()))?;
        let mut db = connect(path)?;
        schema::upgrade(&mut db)?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        db.pragma_update(None, "wal_autocheckpoint", LONGEST_LOG)?;

        let reader = Mutex::new(connect(path)?);
        let for_checkpoints = connect(path)?;
        let (jobs, queue) = mpsc::channel();
        let (tell_of_commit, commits) = mpsc::sync_channel(1);
        let writer = spawn(move || write_until_closed(&db, &queue, &tell_of_commit))?;
        let checkpointer = spawn(move || checkpoint_until_closed(&for_checkpoints, &commits))?;
        Ok(Self { jobs, reader, writer, checkpointer })
    }

    /// Finishes the writes, and leaves everything in the database's own file.
    pub fn close(self) {
        let Self { jobs, reader, writer, checkpointer } = self;
        drop(jobs);
        // A thread that panicked has said so already, and has nothing left to finish.
        let _ = writer.join();
        checkpointer.thread().unpark();
        let _ = checkpointer.join();
        let last = reader.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = last.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)") {
            tracing::warn!(%error, "the last checkpoint failed");
        }
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        query(&self.reader.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, wait) = mpsc::sync_channel(1);
        let job: Job = Box::new(move |db| {
            let result = whole_or_not_at_all(db, change);
            Box::new(move |committed| {
                let outcome = match (result, committed) {
                    (Ok(_), Err(error)) => Err(Error::Failed(format!("the change was not saved: {error}"))),
                    (result, _) => result,
                };
                done.send(outcome).unwrap_or_default();
            })
        });
        let outcome = self.jobs.send(job).ok().and_then(|()| wait.recv().ok());
        outcome.unwrap_or_else(|| Err(Error::Failed("the database has stopped".into())))
    }
}

/// A connection whose commits and checkpoints reach the disk. On macOS, an ordinary sync stops at the disk's cache.
pub(super) fn connect(path: &Path) -> Result<Connection> {
    let db = Connection::open(path)?;
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON")?;
    Ok(db)
}

/// The write-ahead log and its index, which SQLite keeps beside a database that is open or was left by a crash.
pub(super) fn side_files(path: &Path) -> [PathBuf; 2] {
    ["db-wal", "db-shm"].map(|extension| path.with_extension(extension))
}

/// The database holds the keys. SQLite gives the files that it makes beside it the same permissions.
fn make_private(path: &Path) -> std::io::Result<()> {
    files::keep_private(&File::options().append(true).create(true).open(path)?)?;
    for side_file in side_files(path).iter().filter(|file| file.exists()) {
        files::keep_private(&File::open(side_file)?)?;
    }
    Ok(())
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    std::thread::Builder::new().spawn(work).map_err(|error| Error::Failed(error.to_string()))
}

/// One job's part of a commit. If it fails, the others' parts stand.
fn whole_or_not_at_all<T>(db: &Connection, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
    if db.is_autocommit() {
        return Err(Error::Failed("the database cannot be written to".into()));
    }
    db.execute_batch("SAVEPOINT job")?;
    let result = change(db);
    db.execute_batch(if result.is_ok() { "RELEASE job" } else { "ROLLBACK TO job; RELEASE job" })?;
    result
}

/// Does the jobs as they come. Those that have queued up share one commit, since the wait for the disk is the cost.
fn write_until_closed(db: &Connection, queue: &mpsc::Receiver<Job>, commits: &mpsc::SyncSender<()>) {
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
fn checkpoint_until_closed(db: &Connection, commits: &mpsc::Receiver<()>) {
    while commits.recv().is_ok() {
        // A reader can hold a checkpoint back, and there may be no further commit to prompt another.
        loop {
            std::thread::park_timeout(CHECKPOINT_DELAY);
            let is_closed = commits.try_recv() == Err(mpsc::TryRecvError::Disconnected);
            if is_closed || !checkpoint_leaves_some(db) {
                break;
            }
        }
    }
}

/// Copies what it can of the write-ahead log, and says whether any is left for another try.
fn checkpoint_leaves_some(db: &Connection) -> bool {
    let is_unfinished = db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| {
        let (in_log, copied): (i64, i64) = (row.get(1)?, row.get(2)?);
        Ok(copied < in_log)
    });
    is_unfinished.inspect_err(|error| tracing::warn!(%error, "a checkpoint failed")).unwrap_or(false)
}
