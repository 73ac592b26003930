//! Remembering that the database has been damaged or lost, until the GM has dealt with it.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::app::{Result, files};

const EXPLANATION: &str = "The database has been damaged or lost. Start novus, and open the GM page.\n";

/// It is a file of its own, since the database cannot be trusted with it.
pub(super) struct DamageMark {
    path: PathBuf,
    is_set: AtomicBool,
}

impl DamageMark {
    pub fn of(folder: &Path) -> Self {
        let path = folder.join("damage.txt");
        Self { is_set: path.exists().into(), path }
    }

    pub fn is_set(&self) -> bool {
        self.is_set.load(Relaxed)
    }

    pub fn set(&self) {
        let was_set = self.is_set.swap(true, Relaxed);
        if !was_set && let Err(error) = files::write(&self.path, EXPLANATION) {
            tracing::error!(%error, "the damage to the database will be forgotten at the next start");
        }
    }

    pub fn clear(&self) -> Result {
        if self.path.exists() {
            std::fs::remove_file(&self.path).map_err(|error| files::fault(&self.path, error))?;
        }
        self.is_set.store(false, Relaxed);
        Ok(())
    }
}
