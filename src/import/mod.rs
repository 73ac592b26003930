//! Text copied from the book, read into entries for a pack of the user's own.

mod block;
mod creatures;
mod cutting;
mod equipment;
mod lines;
mod manoeuvres;
mod moves;
mod options;
mod pages;
mod patch;
mod people;
mod phrases;
mod plain;
mod rank_prices;
mod salvage;
mod spells;
mod styles;
mod tables;
#[cfg(test)]
mod tests;
mod words;

use std::{collections::HashMap, fmt};

use serde::Serialize;

use self::{block::Block, patch::Patch, people::PastedTalents, salvage::salvage, styles::PastedMoves};
pub(crate) use self::{patch::Imported, salvage::Salvage};
use crate::{
    editor::Topic,
    rules::{Amendment, Kind, Pack, Rules, UNIVERSAL},
    text::{Id, ReadError},
};

/// The whole book is well under this.
const LARGEST_PASTE: usize = 2 << 20;
const MOST_LINES: usize = 100_000;
const MOST_ENTRIES: usize = 5_000;
/// Each is read many times over, and nobody would finish more than this in forms.
const MOST_SALVAGED: usize = 150;
/// Fewer entries than this with no name may be only a careless copy.
const NAMELESS_IN_MIXED_COLUMNS: usize = 3;

/// What a paste was understood to say, and what saving it would change.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Import {
    pub entries: Vec<Imported>,
    pub skipped: Vec<Skipped>,
    /// The entries among those that were skipped.
    #[serde(skip)]
    pub unread: Vec<Unread>,
    /// The names of those that [`Self::leave_out`] has taken away.
    #[serde(skip)]
    pub dealt_with: Vec<String>,
    #[serde(skip)]
    rules: Rules,
}

/// A line, or a whole entry from that line on, that was left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Skipped {
    pub line: u32,
    pub reason: String,
}

/// An entry that was found, and could not be read.
#[derive(Debug, Clone)]
pub(crate) struct Unread {
    pub sort: Sort,
    /// Empty if it has none.
    pub name: String,
    pub line: u32,
    pub cause: String,
    pub text: String,
    /// The rest of it, where the fault is in some of its figures.
    pub salvage: Option<Salvage>,
}

/// What a part of a paste is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Entry(Kind),
    RankPrices,
}

impl Sort {
    pub fn entry(self) -> Option<Kind> {
        if let Self::Entry(kind) = self { Some(kind) } else { None }
    }

    pub fn noun(self) -> &'static str {
        self.entry().map_or("table of rank prices", Kind::noun)
    }

    /// What it is a part of in the rules.
    pub fn topic(self, id: &Id) -> Topic {
        self.entry().map_or_else(|| Topic::Section(Id::new("character")), |kind| Topic::Entry(kind, id.clone()))
    }
}

/// As the look-up gives a kind.
impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.topic(&Id::default()).subject().kind())
    }
}

impl Serialize for Sort {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What earlier entries of a paste have made, for later ones to name.
#[derive(Default)]
struct Pasted {
    moves: PastedMoves,
    talents: PastedTalents,
}

/// What an entry is read against.
struct Context<'a> {
    rules: &'a Rules,
    built_in: Rules,
    school: Option<Id>,
}

impl Import {
    /// Reads every entry and table in `text`. The book's spell entries do not name their `school`.
    pub fn read(text: &str, rules: &Rules, school: Option<&str>) -> Result<Self, ReadError> {
        if text.len() > LARGEST_PASTE {
            return Err(ReadError::too_large("text", LARGEST_PASTE));
        }
        if text.split(['\n', '\r', pages::PAGE_BREAK]).filter(|line| !line.is_empty()).count() > MOST_LINES {
            return Err(ReadError::new(None, format!("the text is over the limit of {MOST_LINES} lines")));
        }
        let school = match school.filter(|typed| !typed.trim().is_empty()) {
            Some(typed) if &*Id::new(typed) == UNIVERSAL => Some(Id::new(UNIVERSAL)),
            Some(typed) => Some(rules.book().schools.find(typed).map_err(|it| ReadError::new(None, it))?.id.clone()),
            None => None,
        };
        let context = Context { rules, built_in: rules.below(0)?, school };
        let lines = tables::with_whole_rows(lines::split(text));
        let (mut blocks, mut skipped) = cutting::cut(&lines);
        if let Some(block) = blocks.get(MOST_ENTRIES) {
            return Err(ReadError::new(block.line, format!("a paste holds at most {MOST_ENTRIES} entries")));
        }
        // A Style may list Moves that come after it, and a race or a class Talents that do.
        blocks.sort_by_key(|block| matches!(block.sort, Sort::Entry(Kind::Style | Kind::Race | Kind::Class)));
        let (mut entries, mut unread, mut first_lines) = (Vec::new(), Vec::new(), HashMap::new());
        let mut pasted = Pasted::default();
        for untouched in blocks {
            let mut block = untouched.clone();
            let entry = context.entry(&mut block, &pasted).and_then(|entry| {
                match first_lines.get(&(entry.kind, entry.id.clone())) {
                    Some(first) => Err(format!("it is on line {first} too, and that one was read")),
                    None => Ok(entry),
                }
            });
            match entry {
                Ok(entry) => {
                    first_lines.insert((entry.kind, entry.id.clone()), entry.line);
                    pasted.moves.extend(styles::Listable::pasted(&entry, rules));
                    pasted.talents.extend((entry.kind == Sort::Entry(Kind::Talent)).then(|| entry.id.clone()));
                    entries.push(Imported { text: block.text(), ..entry });
                    skipped.extend(block.left_over());
                }
                Err(cause) => {
                    let read = |block: &mut Block<'_>| context.entry(block, &pasted).ok();
                    let salvage = (unread.len() < MOST_SALVAGED).then(|| salvage(&untouched, read)).flatten();
                    let salvage = salvage.filter(|it| !first_lines.contains_key(&(it.entry.kind, it.entry.id.clone())));
                    unread.push(Unread { salvage, ..block.unread(&cause) });
                    skipped.extend(block.refused(&cause));
                }
            }
        }
        entries.sort_by_key(|entry| entry.line);
        skipped.sort_by_key(|skip| skip.line);
        unread.sort_by_key(|entry| entry.line);
        Ok(Self { entries, skipped, unread, dealt_with: Vec::new(), rules: rules.clone() })
    }

    /// The text of a pack with these entries in it: a new pack, or `existing` with all else in it kept.
    pub fn onto(&self, existing: Option<&str>) -> Result<String, ReadError> {
        let in_force = self.rules.packs().iter().find(|pack| Some(pack.text()) == existing);
        let pack = in_force.cloned().unwrap_or_else(|| Pack::new("the pack", existing.unwrap_or_default()));
        let (amended, _) = self.rules.amended(&pack, &self.amendment())?;
        Ok(amended.text().to_owned())
    }

    /// Whether any entry was left out, or only partly understood.
    pub fn needs_finishing(&self) -> bool {
        !self.unread.is_empty() || self.entries.iter().any(|entry| entry.is_unfinished)
    }

    /// What to tell the user if many entries have lost their names, since others may then have got the wrong ones.
    pub fn caution(&self) -> Option<&'static str> {
        let nameless = self.unread.iter().filter(|entry| entry.name.is_empty()).count();
        (nameless >= NAMELESS_IN_MIXED_COLUMNS).then_some(
            "several entries have no name above them, so the columns of this text may be mixed up, and what was read \
             may have another entry's figures; copy with another PDF viewer, or one column at a time",
        )
    }

    /// Forgets the entries whose pasted text has been dealt with some other way.
    pub fn leave_out(&mut self, is_dealt_with: impl Fn(&str) -> bool) {
        self.dealt_with.extend(self.entries.extract_if(.., |it| is_dealt_with(&it.text)).map(|it| it.name));
        self.dealt_with.extend(self.unread.extract_if(.., |it| is_dealt_with(&it.text)).map(|it| it.name));
    }

    pub fn amendment(&self) -> Amendment {
        let mut amendment = Amendment::default();
        self.entries.iter().for_each(|entry| amendment.extend(entry.amendment()));
        amendment
    }
}

impl Context<'_> {
    fn entry(&self, block: &mut Block<'_>, pasted: &Pasted) -> Result<Imported, String> {
        let patch: Patch<'_> = match block.sort.entry() {
            None => rank_prices::read(block, self)?,
            Some(Kind::Move) => moves::read(block, self)?,
            Some(Kind::Spell) => spells::read(block, self)?,
            Some(Kind::Style) => styles::read(block, self, &pasted.moves)?,
            Some(Kind::Race) => people::read_race(block, self, &pasted.talents)?,
            Some(Kind::Class) => people::read_class(block, self, &pasted.talents)?,
            Some(Kind::Talent) => people::read_talent(block, self)?,
            Some(Kind::Weapon) => equipment::read_weapon(block, self)?,
            Some(Kind::Armor) => equipment::read_armor(block, self)?,
            Some(_) => creatures::read(block, self)?,
        };
        Ok(patch.finish())
    }
}
