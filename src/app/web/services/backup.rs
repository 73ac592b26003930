//! Backing up the database and the packs together, and restoring them.

use std::{thread::sleep, time::Duration};

use super::{app::App, lock::lock, visit::Visit};
use crate::app::{
    Error, Result, files,
    kept_backups::{KeptBackup, KeptBackups},
    packs::Shelf,
    store::{Backup, LARGEST_BACKUP, Restore},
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

    /// Why the last automatic backup failed, if it did.
    pub fn backup_fault(&self) -> Option<String> {
        lock(&self.backup_fault).clone()
    }

    /// Keeps the day's backup up to date. It never returns, and so needs a thread of its own.
    pub fn back_up_as_things_change(&self) {
        loop {
            let is_due = self.store.take_changed() || self.backup_fault().is_some();
            if is_due && self.is_worth_backing_up() {
                self.back_up_for_today();
                sleep(BETWEEN_BACKUPS);
            } else {
                sleep(BETWEEN_LOOKS_FOR_CHANGES);
            }
        }
    }

    /// Makes the day's last backup, and leaves everything in the database's own file.
    pub fn shut_down(&self) {
        if self.is_worth_backing_up() {
            self.back_up_for_today();
        }
        self.store.close();
    }

    /// A damaged or empty database must not push a good backup out.
    fn is_worth_backing_up(&self) -> bool {
        let is_empty = self.store.is_empty().unwrap_or(false) && self.packs().is_empty();
        !is_empty && !self.store.is_damaged()
    }

    fn back_up_for_today(&self) {
        let kept = self.back_up().and_then(|backup| KeptBackups(&self.options.data).keep_for_today(&backup));
        match &kept {
            // Stopping makes a backup of its own, and may overtake this one.
            Ok(()) | Err(Error::Stopping) => {}
            Err(error) => tracing::error!(%error, "the automatic backup failed"),
        }
        *lock(&self.backup_fault) = kept.err().map(|error| error.to_string());
    }
}

impl Visit {
    /// Replaces everything with what a backup holds. Gives the name of the kept backup that holds what was there.
    pub fn restore(&self, file: &[u8]) -> Result<String> {
        let app = &self.app;
        let backup = Backup::read(file)?;
        let mut shelf = lock(&app.shelf);
        let old_packs = Shelf::read(&app.options.data)?;
        let mut new_packs = old_packs.after_restoring(backup.packs.clone());
        let rules = new_packs.rules(&app.options.packs)?;

        let keep_at = KeptBackups(&app.options.data).path_before_restore();
        let restore = Restore {
            backup,
            old_packs: &old_packs,
            new_packs: &new_packs,
            keys: &app.keys(),
            request: self.request(),
            keep_at: &keep_at,
        };
        if let Err(error) = app.tables.while_closed(|| app.store.restore(restore)) {
            // Some of the packs may have been written. If they cannot be put back, the kept backup has them.
            let _ =
                Shelf::read(&app.options.data).and_then(|now| now.after_restoring(old_packs.packs.clone()).write(&now));
            return Err(Error::Failed(format!("nothing was restored: {error}")));
        }
        *shelf = new_packs;
        app.set_rules(rules);
        *lock(&app.backup_fault) = None;
        drop(shelf);
        app.take_up_stored()?;
        Ok(keep_at.file_stem().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// After damage, goes on with what can still be read, in place of a restore.
    pub fn accept_damage(&self) -> Result {
        let app = &self.app;
        if app.store.is_damaged() {
            KeptBackups(&app.options.data).hold_latest()?;
            app.tables.while_closed(|| app.store.salvage())?;
            *lock(&app.backup_fault) = None;
            app.take_up_stored()?;
        }
        Ok(())
    }

    /// The same, from the kept backup with this name.
    pub fn restore_kept(&self, name: &str) -> Result<String> {
        let kept = self.app.kept_backups().into_iter().find(|kept| kept.name == name);
        self.restore(&files::read_bytes(&kept.ok_or(Error::Missing("backup"))?.path, LARGEST_BACKUP)?)
    }
}
