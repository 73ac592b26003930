//! The user's packs in the data folder: `packs/*.toml`, with their order and switches in `packs.toml`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{
    Result,
    files::{self, MB},
};
use crate::{Pack, Rules, text::Node};

pub(super) const LARGEST_PACK: u64 = 16 * MB;

/// Packs that it does not list come last, in the order of their names, and are on.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Index {
    order: Vec<String>,
    off: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shelved {
    /// Its file's name, without `.toml`.
    pub name: String,
    pub text: String,
    pub on: bool,
    /// Why it is not in force though it is on.
    #[serde(skip)]
    pub fault: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Shelf {
    folder: PathBuf,
    pub packs: Vec<Shelved>,
}

impl Shelf {
    pub fn read(data: &Path) -> Result<Self> {
        let (folder, listed) = (data.join("packs"), data.join("packs.toml"));
        let read_index = || {
            Node::parse(&files::read(&listed, MB)?, 0, usize::MAX)
                .and_then(|node| Ok(node.read()?))
                .map_err(|error| files::fault(&listed, error))
        };
        let index: Index = if listed.exists() { read_index()? } else { Index::default() };
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let shelve = |path: PathBuf| {
            let name =
                path.file_name()?.to_str()?.strip_suffix(".toml").filter(|name| !name.starts_with('.'))?.to_owned();
            let (text, fault) = files::read(&path, LARGEST_PACK)
                .map_or_else(|error| (String::new(), Some(error.to_string())), |text| (text, None));
            Some(Shelved { on: !index.off.contains(&name), name, text, fault })
        };
        let mut packs: Vec<Shelved> = paths.filter_map(shelve).collect();
        packs.sort_by_key(|pack| {
            (index.order.iter().position(|name| *name == pack.name).unwrap_or(usize::MAX), pack.name.clone())
        });
        Ok(Self { folder, packs })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.toml"))
    }

    /// The rules with every pack that is on, and then `more`. A broken pack on the shelf is marked and left out, so
    /// that the rest still work; a broken one among `more` is an error.
    pub fn rules(&mut self, more: &[Pack]) -> Result<Rules> {
        let in_force = |pack: &&mut Shelved| pack.on && pack.fault.is_none();
        let as_pack = |pack: &Shelved| Pack::new(format!("{}.toml", pack.name), &*pack.text);
        let mut sound: Vec<Pack> = self.packs.iter_mut().filter(in_force).map(|pack| as_pack(pack)).collect();
        if let Ok(rules) = Rules::with_packs(&[&sound, more].concat()) {
            return Ok(rules);
        }
        sound.clear();
        for pack in self.packs.iter_mut().filter(in_force) {
            sound.push(as_pack(pack));
            if let Err(error) = Rules::with_packs(&sound) {
                pack.fault = sound.pop().map(|_| error.to_string());
            }
        }
        Ok(Rules::with_packs(&[&sound, more].concat())?)
    }

    pub fn faults(&self) -> impl Iterator<Item = String> {
        let on = self.packs.iter().filter(|pack| pack.on);
        on.filter_map(|pack| {
            Some(format!("the pack {} is left out: {}", self.path(&pack.name).display(), pack.fault.as_ref()?))
        })
    }

    /// Writes the packs that differ from `old`, and the index. No pack's file is ever deleted.
    pub fn write(&self, old: &Self) -> Result {
        std::fs::create_dir_all(&self.folder).map_err(|error| files::fault(&self.folder, error))?;
        for pack in
            self.packs.iter().filter(|pack| !old.packs.iter().any(|it| it.name == pack.name && it.text == pack.text))
        {
            files::write(&self.path(&pack.name), &pack.text)?;
        }
        let names =
            |all: bool| self.packs.iter().filter(|pack| all || !pack.on).map(|pack| pack.name.clone()).collect();
        let index = toml::to_string(&Index { order: names(true), off: names(false) }).unwrap_or_default();
        files::write(&self.folder.with_extension("toml"), format!("format = 1\n{index}"))
    }
}

/// Whether a pack's name stays inside the folder.
pub(super) fn is_file_name(name: &str) -> bool {
    (1..=200).contains(&name.len()) && !name.starts_with('.') && !name.contains(['/', '\\', ':', '\0'])
}
