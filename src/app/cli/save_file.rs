//! The file in which `novus play` keeps its fight.

use std::path::{Path, PathBuf};

use super::console;
use crate::{
    Fight,
    app::{
        Result,
        files::{self, MB},
    },
};

pub(super) const LARGEST_SAVE: u64 = 512 * MB;

/// Whether the text is JSON, and so no encounter.
pub(super) fn is_saved_fight(text: &str) -> bool {
    text.trim_start_matches(['\u{feff}', ' ', '\n', '\r']).starts_with('{')
}

pub(super) struct SaveFile {
    /// None until the fight is first saved.
    path: Option<PathBuf>,
    /// What the fight was last read from or saved as. Only a file that holds just this is written over.
    own_text: String,
}

impl SaveFile {
    pub fn opened_from(text: String) -> Self {
        Self { path: None, own_text: text }
    }

    pub fn is_named(&self) -> bool {
        self.path.is_some()
    }

    /// Saves the fight, if it has a file.
    pub fn save(&mut self, fight: &Fight) -> Result {
        self.path.clone().map_or(Ok(()), |path| self.save_to(&path, fight))
    }

    /// Saves the fight here, now and from now on.
    pub fn save_to(&mut self, path: &Path, fight: &Fight) -> Result {
        if path.is_file() {
            self.make_way(path)?;
        }
        let text = fight.save();
        files::write(path, &text)?;
        *self = Self { path: Some(path.to_owned()), own_text: text };
        Ok(())
    }

    /// Any other fight is kept under a new name, even one that another terminal has saved here meanwhile.
    fn make_way(&self, path: &Path) -> Result {
        let held = files::read(path, LARGEST_SAVE).ok().filter(|text| text.is_empty() || is_saved_fight(text));
        let held = held.ok_or_else(|| files::fault(path, "that file is not a saved fight, so it is left alone"))?;
        if !held.is_empty() && held != self.own_text {
            let aside = files::set_aside(path)?;
            console::warn(format!("{} held another fight, which is kept as {}", path.display(), aside.display()));
        }
        Ok(())
    }
}
