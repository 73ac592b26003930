//! The backups that novus makes unasked, and keeps in the data folder.

use std::path::{Path, PathBuf};

use jiff::{ZonedDateTime, civil::Date};

use super::{Result, files, store::LARGEST_BACKUP};

/// There is a backup for each of so many days of use.
pub(super) const DAYS_KEPT: usize = 7;

const EXTENSION: &str = "novus";
const BEFORE_RESTORE: &str = "before-restore";
const BEFORE_DAMAGE: &str = "before-damage";

/// Why a backup was kept. Only the daily ones are ever deleted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Day(Date),
    BeforeRestore,
    /// It was the latest daily one when the database was damaged, and the GM went on without it.
    BeforeDamage,
}

pub(super) struct KeptBackup {
    pub path: PathBuf,
    /// Its file's name, without the extension.
    pub name: String,
    pub occasion: Occasion,
    pub made: ZonedDateTime,
}

impl KeptBackup {
    fn at(path: PathBuf) -> Option<Self> {
        if path.extension()? != EXTENSION {
            return None;
        }
        let name = path.file_stem()?.to_str()?.to_owned();
        let occasion = match name.rsplit_once('-')? {
            (BEFORE_RESTORE, _) => Occasion::BeforeRestore,
            (BEFORE_DAMAGE, _) => Occasion::BeforeDamage,
            _ => Occasion::Day(name.parse().ok()?),
        };
        let made = path.metadata().ok()?.modified().ok()?.try_into().ok()?;
        Some(Self { path, name, occasion, made })
    }
}

/// Those of one data folder.
pub(super) struct KeptBackups<'a>(pub &'a Path);

impl KeptBackups<'_> {
    fn daily_folder(&self) -> PathBuf {
        self.0.join("backups")
    }

    /// Newest first.
    pub fn list(&self) -> Vec<KeptBackup> {
        let mut paths = files::list(self.0).unwrap_or_default();
        paths.extend(files::list(&self.daily_folder()).unwrap_or_default());
        let mut all: Vec<KeptBackup> = paths.into_iter().filter_map(KeptBackup::at).collect();
        all.sort_by(|one, other| other.made.cmp(&one.made));
        all
    }

    /// The daily ones, latest day first.
    fn days(&self) -> Vec<(Date, PathBuf)> {
        let as_day = |kept: KeptBackup| match kept.occasion {
            Occasion::Day(day) if kept.path.starts_with(self.daily_folder()) => Some((day, kept.path)),
            _ => None,
        };
        let mut days: Vec<(Date, PathBuf)> = self.list().into_iter().filter_map(as_day).collect();
        days.sort_by(|one, other| other.cmp(one));
        days
    }

    pub fn has_daily(&self) -> bool {
        !self.days().is_empty()
    }

    /// Replaces today's backup, and only then deletes those of days that are no longer kept.
    pub fn keep_for_today(&self, backup: &[u8]) -> Result {
        let folder = self.daily_folder();
        let today = ZonedDateTime::now().date();
        std::fs::create_dir_all(&folder).map_err(|error| files::fault(&folder, error))?;
        files::write_private(&folder.join(format!("{today}.{EXTENSION}")), backup)?;
        // Today's stays even if the clock has been put back.
        let other_days = self.days().into_iter().filter(|(day, _)| *day != today);
        for (_, path) in other_days.skip(DAYS_KEPT - 1) {
            std::fs::remove_file(&path).map_err(|error| files::fault(&path, error))?;
        }
        Ok(())
    }

    /// Saves the latest daily backup from being replaced by one of a database that has lost something.
    pub fn hold_latest(&self) -> Result {
        let Some((_, latest)) = self.days().into_iter().next() else { return Ok(()) };
        let held = files::unused_path(self.0, BEFORE_DAMAGE, EXTENSION);
        files::write_private(&held, &files::read_bytes(&latest, LARGEST_BACKUP)?)
    }

    /// Where to keep what the next restore replaces.
    pub fn path_before_restore(&self) -> PathBuf {
        files::unused_path(self.0, BEFORE_RESTORE, EXTENSION)
    }
}
