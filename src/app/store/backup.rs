//! A backup's file: a SQLite database of what users have made, with their packs as one more table.

use std::ops::Range;

use rusqlite::{Connection, MAIN_DB, params};

use super::{
    image::{Copying, Image},
    rows,
    schema::{self, USERS_TABLES},
};
use crate::app::{
    Error, Result,
    files::MB,
    packs::{Shelved, is_file_name},
};

pub(in crate::app) const LARGEST_BACKUP: u64 = 1024 * MB;

/// What every SQLite file starts with.
const SIGNATURE: &[u8] = b"SQLite format 3\0";
/// The part of SQLite's header that is left to applications. It holds a checksum, which the first release left at zero.
const CHECKSUM: Range<usize> = 68..72;

/// The GM's key and the invitation are left out, so that whoever is sent a backup cannot use them.
const PLAYERS_KEYS: &str = "SELECT * FROM keys WHERE role = 'player'";

/// A backup that has been read through, and found whole.
pub(in crate::app) struct Backup {
    pub(super) image: Image,
    pub packs: Vec<Shelved>,
}

/// The bytes of a backup of `db`.
pub(super) fn make(db: &Connection, packs: &[Shelved], copying: Copying) -> Result<Vec<u8>> {
    let image = Image::blank()?;
    image.copy_tables(db, &USERS_TABLES, copying)?;
    image.copy(db, PLAYERS_KEYS, "keys", copying)?;
    // A pack goes in as bytes, since one that is not text is the user's work all the same.
    image.db.execute_batch("CREATE TABLE packs (name TEXT NOT NULL, text BLOB NOT NULL, is_on INTEGER NOT NULL)")?;
    for pack in packs {
        // The GM's page names any that cannot be read.
        let Ok(bytes) = pack.bytes() else { continue };
        image.db.execute("INSERT INTO packs VALUES (?1, ?2, ?3)", params![pack.name, bytes, pack.on])?;
    }
    let mut bytes = image.into_bytes()?;
    let checksum = checksum(&bytes);
    bytes[CHECKSUM].copy_from_slice(&checksum);
    Ok(bytes)
}

/// Of all but the checksum's own place.
fn checksum(file: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[..CHECKSUM.start]);
    hasher.update(&file[CHECKSUM.end..]);
    hasher.finalize().to_be_bytes()
}

impl Backup {
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::read_whole(file).map_err(|error| {
            let cause = match error {
                Error::Unreadable(cause) | Error::TooLarge(cause) => cause,
                _ => "the file is damaged or cut short, so try another copy".into(),
            };
            Error::Unreadable(format!("nothing was restored: {cause}"))
        })
    }

    fn read_whole(file: &[u8]) -> Result<Self> {
        let mut db = open(file)?;
        schema::refuse_if_newer(&db)?;
        if !db.table_exists(None, "packs")? {
            return Err(not_a_backup());
        }
        schema::upgrade(&mut db)?;
        let packs = rows(&db, "SELECT name, text, is_on FROM packs ORDER BY rowid", [], |row| {
            let bytes = row.get_ref(1)?.as_bytes()?.to_vec();
            Ok(Shelved { name: row.get(0)?, content: Ok(bytes), on: row.get(2)?, fault: None })
        })?;
        if !packs.iter().all(|pack| is_file_name(&pack.name)) {
            return Err(Error::Damaged);
        }
        // Only rows are taken from the file, never its schema.
        let image = Image::blank()?;
        image.copy_tables(&db, &USERS_TABLES, Copying::Whole)?;
        image.copy(&db, PLAYERS_KEYS, "keys", Copying::Whole)?;
        Ok(Self { image, packs })
    }
}

fn not_a_backup() -> Error {
    Error::Unreadable("that file is not a backup; a backup's name ends in .novus".into())
}

/// Opens a backup's database in memory, if none of it is missing or changed.
fn open(file: &[u8]) -> Result<Connection> {
    if !file.starts_with(SIGNATURE) {
        return Err(not_a_backup());
    }
    let noted = file.get(CHECKSUM).ok_or(Error::Damaged)?;
    if noted != [0; 4] && noted != checksum(file) {
        return Err(Error::Damaged);
    }
    let mut db = Connection::open_in_memory()?;
    db.deserialize_read_exact(MAIN_DB, file, file.len(), false)?;
    // SQLite fills out a last page that is cut short with zeros, and finds nothing wrong with it.
    let size_query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let full_size: i64 =
        db.query_row(size_query, [], |row| row.get(0)).map_err(|error| match error.sqlite_error_code() {
            // The live database has a write-ahead log, which one in memory cannot have.
            Some(rusqlite::ErrorCode::CannotOpen) => not_a_backup(),
            _ => error.into(),
        })?;
    if full_size != file.len() as i64 || !is_sound(&db)? {
        return Err(Error::Damaged);
    }
    Ok(db)
}

/// Whether SQLite finds no damage in a database.
pub(super) fn is_sound(db: &Connection) -> Result<bool> {
    match rows(db, "PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0)) {
        Ok(findings) => Ok(findings == ["ok"]),
        Err(Error::Damaged) => Ok(false),
        Err(error) => Err(error),
    }
}
