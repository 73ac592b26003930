//! The user's packs in the data folder: `packs/*.toml`, with their order and switches in `packs.toml`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{
    Error, Result,
    files::{self, MB},
};
use crate::{Pack, Rules, text::Node};

pub(super) const LARGEST_PACK: u64 = 16 * MB;
/// The folder, within that of the packs, to which a deleted pack's file is moved.
const BIN: &str = "deleted";
/// In characters, of which some take four bytes.
const LONGEST_STEM: usize = 45;

/// Packs that it does not list come last, in the order of their names, and are on.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Index {
    order: Vec<String>,
    off: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Shelved {
    /// Its file's name, without `.toml`.
    pub name: String,
    /// The file as it is, text or not, or else why it could not be read.
    pub content: std::result::Result<Vec<u8>, String>,
    pub on: bool,
    /// Why it is not in force though it is on.
    pub fault: Option<String>,
}

impl Shelved {
    pub fn bytes(&self) -> Result<&[u8]> {
        self.content.as_deref().map_err(|cause| Error::Unreadable(cause.clone()))
    }

    pub fn text(&self) -> Result<&str> {
        files::as_text(self.file_name().as_ref(), self.bytes()?)
    }

    pub fn pack(&self) -> Result<Pack> {
        Ok(Pack::new(self.file_name(), self.text()?))
    }

    /// What people call it.
    pub fn title(&self) -> String {
        self.pack().map_or_else(|_| self.name.clone(), |pack| pack.title())
    }

    pub fn file_name(&self) -> String {
        format!("{}.toml", self.name)
    }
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
        let paths = files::list(&folder)?.into_iter();
        let shelve = |path: PathBuf| {
            let name =
                path.file_name()?.to_str()?.strip_suffix(".toml").filter(|name| !name.starts_with('.'))?.to_owned();
            let content = files::read_bytes(&path, LARGEST_PACK).map_err(|error| error.to_string());
            Some(Shelved { on: !index.off.contains(&name), name, content, fault: None })
        };
        let mut packs: Vec<Shelved> = paths.filter_map(shelve).collect();
        packs.sort_by_key(|pack| {
            (index.order.iter().position(|name| *name == pack.name).unwrap_or(usize::MAX), pack.name.clone())
        });
        Ok(Self { folder, packs })
    }

    fn path(&self, pack: &Shelved) -> PathBuf {
        self.folder.join(pack.file_name())
    }

    /// The place of the pack with this name, or else of one that some disks would take for the same file.
    pub fn position(&self, name: &str) -> Option<usize> {
        let exact = self.packs.iter().position(|pack| pack.name == name);
        exact.or_else(|| self.packs.iter().position(|pack| folded(&pack.name) == folded(name)))
    }

    /// The name, or the name with a number if a pack has it already.
    pub fn unused_name(&self, wanted: &str) -> String {
        let numbered = (2u64..).map(|number| format!("{wanted}-{number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| self.position(name).is_none()).unwrap_or_default()
    }

    /// The shelf with a backup's packs in force. A pack that the backup lacks is kept, and switched off.
    pub fn after_restoring(&self, restored: Vec<Shelved>) -> Self {
        let mut new = Self { folder: self.folder.clone(), packs: Vec::new() };
        for pack in restored {
            let on_disk = self.position(&pack.name).map(|place| &self.packs[place]);
            let name = match on_disk {
                // No backup holds a file that cannot be read, so it must not be written over.
                Some(old) if old.content.is_err() => self.unused_name(&pack.name),
                Some(old) => old.name.clone(),
                None => pack.name.clone(),
            };
            new.packs.push(Shelved { name: new.unused_name(&name), ..pack });
        }
        for old in &self.packs {
            if new.packs.iter().all(|pack| pack.name != old.name) {
                new.packs.push(Shelved { on: false, ..old.clone() });
            }
        }
        new
    }

    /// The rules with every pack that is on, and then `more`. A broken pack on the shelf is marked and left out, so
    /// that the rest still work; a broken one among `more` is an error.
    pub fn rules(&mut self, more: &[Pack]) -> Result<Rules> {
        let readable = |is_on: bool| -> Vec<Pack> {
            self.packs.iter().filter(|it| it.on == is_on).filter_map(|it| it.pack().ok()).collect()
        };
        let (on, off) = (readable(true), readable(false));
        for shelved in &mut self.packs {
            shelved.fault = shelved.text().err().map(|error| error.to_string());
        }
        if let Ok(rules) = Rules::with_packs_but_not(&[&on, more].concat(), &off) {
            return Ok(rules);
        }
        let mut sound = Vec::new();
        for shelved in self.packs.iter_mut().filter(|it| it.on && it.fault.is_none()) {
            sound.push(shelved.pack()?);
            if let Err(error) = Rules::with_packs(&sound) {
                sound.pop();
                shelved.fault = Some(error.to_string());
            }
        }
        Ok(Rules::with_packs_but_not(&[&sound, more].concat(), &off)?)
    }

    pub fn faults(&self) -> impl Iterator<Item = String> {
        let on = self.packs.iter().filter(|pack| pack.on);
        on.filter_map(|pack| {
            Some(format!("the pack {} is left out: {}", self.path(pack).display(), pack.fault.as_ref()?))
        })
    }

    /// Writes the packs that differ from `old`, and the index. The file of a pack that has gone is only moved.
    pub fn write(&self, old: &Self) -> Result {
        std::fs::create_dir_all(&self.folder).map_err(|error| files::fault(&self.folder, error))?;
        for pack in &self.packs {
            match old.packs.iter().find(|before| before.name == pack.name) {
                Some(before) if before.content == pack.content => {}
                Some(_) => files::write(&self.path(pack), pack.bytes()?)?,
                None => files::create(&self.path(pack), pack.bytes()?)?,
            }
        }
        for gone in old.packs.iter().filter(|before| self.packs.iter().all(|pack| pack.name != before.name)) {
            self.move_to_bin(gone)?;
        }
        let index = Index {
            order: self.packs.iter().map(|pack| pack.name.clone()).collect(),
            off: self.packs.iter().filter(|pack| !pack.on).map(|pack| pack.name.clone()).collect(),
        };
        let path = self.folder.with_extension("toml");
        let text = toml::to_string(&index).map_err(|error| files::fault(&path, error))?;
        files::write(&path, format!("format = 1\n{text}"))
    }

    fn move_to_bin(&self, pack: &Shelved) -> Result {
        let bin = self.folder.join(BIN);
        std::fs::create_dir_all(&bin).map_err(|error| files::fault(&bin, error))?;
        let path = self.path(pack);
        std::fs::rename(&path, files::unused_path(&bin, &pack.name, "toml")).map_err(|error| files::fault(&path, error))
    }
}

/// A file name for a pack that is called so. It keeps the letters of any script.
pub(super) fn stem_for(title: &str) -> String {
    let is_kept = |letter: char| letter.is_alphanumeric() || is_combining_mark(letter);
    let title = folded(title);
    let words: Vec<&str> = title.split(|letter| !is_kept(letter)).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [] => "pack".into(),
        [word] if is_windows_device(word) => format!("{word}-pack"),
        _ => words.join("-").chars().take(LONGEST_STEM).collect(),
    }
}

/// Whether Windows takes a file with this stem for a device. No system gives a pack one, as a backup may go there.
fn is_windows_device(stem: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit() || "¹²³".contains(letter);
    let is_port = matches!(stem.strip_suffix(is_digit), Some("com" | "lpt"));
    is_port || matches!(stem, "aux" | "con" | "nul" | "prn")
}

/// A name as the disks of Windows and macOS compare it.
fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// Whether a pack's name stays inside the folder.
pub(super) fn is_file_name(name: &str) -> bool {
    (1..=200).contains(&name.len()) && !name.starts_with('.') && !name.contains(['/', '\\', ':', '\0'])
}
