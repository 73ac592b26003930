//! Backing up the database and the packs together, and restoring them.

use std::{thread::sleep, time::Duration};

use super::{app::App, lock::lock, visit::Visit};
use crate::app::{
    Error, Result, files,
    kept_backups::{KeptBackup, KeptBackups},
    packs::Shelf,
    store::{Backup, LARGEST_BACKUP, Present},
};

/// While the app is in use, the day's backup is made again this often.
const BETWEEN_BACKUPS: Duration = Duration::from_secs(10 * 60);
const BETWEEN_LOOKS_FOR_CHANGES: Duration = Duration::from_secs(2);

impl App {
    /// The bytes of a backup file.
    pub fn back_up(&self) -> Result<Vec<u8>> {
        let _no_changes = lock(&self.shelf);
        let on_disk = Shelf::read(&self.options.data)?;
        self.store.back_up(&on_disk.packs)
    }

    /// Newest first.
    pub fn kept_backups(&self) -> Vec<KeptBackup> {
        KeptBackups(&self.options.data).list()
    }

    /// Keeps the day's backup up to date. It never returns, and so needs a thread of its own.
    pub fn back_up_as_things_change(&self) {
        loop {
            let has_backed_up = self.store.take_changed() && self.back_up_for_today();
            sleep(if has_backed_up { BETWEEN_BACKUPS } else { BETWEEN_LOOKS_FOR_CHANGES });
        }
    }

    /// Says whether it did. A damaged or empty database must not push a good backup out.
    pub fn back_up_for_today(&self) -> bool {
        let attempt = || -> Result<bool> {
            let is_worth_keeping = !self.store.is_damaged() && !(self.store.is_empty()? && self.packs().is_empty());
            if is_worth_keeping {
                KeptBackups(&self.options.data).keep_for_today(&self.back_up()?)?;
            }
            Ok(is_worth_keeping)
        };
        attempt().inspect_err(|error| tracing::error!(%error, "the automatic backup failed")).unwrap_or(false)
    }
}

impl Visit {
    /// Replaces everything with what a backup holds. Gives the name of the kept backup that holds what was there.
    pub fn restore(&self, file: &[u8]) -> Result<String> {
        let app = &self.app;
        let backup = Backup::read(file)?;
        let mut shelf = lock(&app.shelf);
        let old = Shelf::read(&app.options.data)?;
        let mut new = old.after_restoring(backup.packs.clone());
        let rules = new.rules(&app.options.packs)?;

        let keep_at = KeptBackups(&app.options.data).path_before_restore();
        let present = Present { packs: &old.packs, keys: &app.keys(), request: self.request(), keep_at: &keep_at };
        app.tables.while_closed(|| app.store.restore(backup, &present))?;
        app.take_up_stored()?;

        new.write(&old)?;
        *shelf = new;
        app.set_rules(rules);
        app.tables.wake();
        Ok(keep_at.file_stem().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// The same, from the kept backup with this name.
    pub fn restore_kept(&self, name: &str) -> Result<String> {
        let kept = self.app.kept_backups().into_iter().find(|kept| kept.name == name);
        self.restore(&files::read_bytes(&kept.ok_or(Error::Missing("backup"))?.path, LARGEST_BACKUP)?)
    }
}
