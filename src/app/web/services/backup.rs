//! Backing up the database and the packs together, and restoring them.

use std::sync::Arc;

use super::{app::App, lock::lock};
use crate::app::{
    Result,
    packs::{Shelf, Shelved},
};

impl App {
    /// The bytes of a backup file.
    pub fn back_up(&self) -> Result<Vec<u8>> {
        let _no_changes = lock(&self.shelf);
        let on_disk = Shelf::read(&self.options.data)?;
        self.store.back_up(&on_disk.packs)
    }

    /// Replaces everything with what a backup holds. A pack that the backup lacks is kept, and switched off.
    pub fn restore(self: &Arc<Self>, backup: &[u8]) -> Result {
        let mut shelf = lock(&self.shelf);
        let old = Shelf::read(&self.options.data)?;
        let restored = self.tables.while_closed(|| self.store.restore(backup, &old.packs))?;

        let left_over: Vec<Shelved> = old
            .packs
            .iter()
            .filter(|pack| !restored.iter().any(|other| other.name == pack.name))
            .map(|pack| Shelved { on: false, ..pack.clone() })
            .collect();
        let mut new = old.clone();
        new.packs = restored;
        new.packs.extend(left_over);
        new.write(&old)?;

        self.set_rules(new.rules(&self.options.packs)?);
        *shelf = new;
        self.take_up_stored()
    }
}
