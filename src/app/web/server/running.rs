//! The file by which a second start finds the server that already has the data folder.

use std::path::{Path, PathBuf};

use crate::app::{Error, Result, files, web::services::App};

const FILE: &str = "running.txt";

/// The file is there for no longer than this lives.
pub(super) struct Running(PathBuf);

impl Running {
    /// For the server that has the folder's lock. It clears away the link that a crash has left.
    pub fn claim(data: &Path) -> Self {
        let running = Self(data.join(FILE));
        running.clear();
        running
    }

    pub fn publish(&self, gm_link: &str) -> Result {
        files::write_private(&self.0, gm_link.as_bytes())
    }

    /// The GM gets a new key if the database has lost his. This ends only by failing.
    pub async fn keep_current(&self, app: &App) -> Result {
        let (mut keys, mut published) = (app.watch_keys(), app.gm_link());
        while keys.changed().await.is_ok() {
            let link = app.gm_link();
            if link != published {
                self.publish(&link)?;
                published = link;
            }
        }
        Err(Error::Stopping)
    }

    fn clear(&self) {
        // There is usually none, and one that is left does no harm once the lock is free.
        let _ = std::fs::remove_file(&self.0);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.clear();
    }
}

/// The GM's link to the server that has this folder. None if that is still starting, or is stopping.
pub fn link_to_running(data: &Path) -> Option<String> {
    let link = files::read(&data.join(FILE), files::MB).ok()?;
    // Whatever is in the file is handed to the system to open.
    link.starts_with("http://127.0.0.1:").then_some(link)
}
