//! Text copied from the book, read into entries for a pack of the user's own.

mod block;
mod creatures;
mod lines;
mod moves;
mod options;
mod patch;
mod phrases;
mod spells;
mod styles;
#[cfg(test)]
mod tests;
mod words;

use std::collections::HashMap;

use serde::Serialize;

pub(crate) use self::patch::Imported;
use self::{block::Block, patch::Patch};
use crate::{
    rules::{Kind, Pack, Rules, UNIVERSAL},
    text::{Id, ReadError},
};

/// The whole book is well under this.
const LARGEST_PASTE: usize = 2 << 20;
const MOST_LINES: usize = 100_000;
const MOST_ENTRIES: usize = 5_000;

/// What a paste was understood to say, and what saving it would change.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Import {
    pub entries: Vec<Imported>,
    pub skipped: Vec<Skipped>,
    #[serde(skip)]
    rules: Rules,
}

/// A line, or a whole entry from that line on, that was left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Skipped {
    pub line: u32,
    pub reason: String,
}

/// What an entry is read against.
struct Context<'a> {
    rules: &'a Rules,
    built_in: Rules,
    school: Option<Id>,
}

impl Import {
    /// Reads every spell, Move, Style and creature in `text`. The book's spell entries do not name their `school`.
    pub fn read(text: &str, rules: &Rules, school: Option<&str>) -> Result<Self, ReadError> {
        if text.len() > LARGEST_PASTE {
            return Err(ReadError::new(None, format!("the text is over the limit of {} MB", LARGEST_PASTE >> 20)));
        }
        if text.split(['\n', '\r']).filter(|line| !line.is_empty()).count() > MOST_LINES {
            return Err(ReadError::new(None, format!("the text is over the limit of {MOST_LINES} lines")));
        }
        let school = match school.filter(|typed| !typed.trim().is_empty()) {
            Some(typed) if &*Id::new(typed) == UNIVERSAL => Some(Id::new(UNIVERSAL)),
            Some(typed) => Some(rules.book().schools.find(typed).map_err(|it| ReadError::new(None, it))?.id.clone()),
            None => None,
        };
        let context = Context { rules, built_in: rules.below(0)?, school };
        let lines = lines::split(text);
        let (mut blocks, mut skipped) = block::cut(&lines);
        if let Some(block) = blocks.get(MOST_ENTRIES) {
            return Err(ReadError::new(block.line, format!("a paste holds at most {MOST_ENTRIES} entries")));
        }
        // A Style may list Moves that come after it.
        blocks.sort_by_key(|block| block.kind == Kind::Style);
        let (mut entries, mut first_lines, mut pasted_moves) = (Vec::new(), HashMap::new(), HashMap::new());
        for mut block in blocks {
            let entry = context.entry(&mut block, &pasted_moves).and_then(|entry| {
                match first_lines.get(&(entry.kind, entry.id.clone())) {
                    Some(first) => Err(format!("it is on line {first} too, and that one was read")),
                    None => Ok(entry),
                }
            });
            match entry {
                Ok(entry) => {
                    first_lines.insert((entry.kind, entry.id.clone()), entry.line);
                    pasted_moves.extend(styles::Listable::pasted(&entry, rules));
                    skipped.extend(block.left_over());
                    entries.push(entry);
                }
                Err(cause) => skipped.extend(block.refused(&cause)),
            }
        }
        entries.sort_by_key(|entry| entry.line);
        skipped.sort_by_key(|skip| skip.line);
        Ok(Self { entries, skipped, rules: rules.clone() })
    }

    /// The text of a pack with these entries in it: a new pack, or `existing` with all else in it kept.
    pub fn onto(&self, existing: Option<&str>) -> Result<String, ReadError> {
        let mut packs = self.rules.packs().to_vec();
        let place = packs.iter().position(|pack| Some(pack.text()) == existing).unwrap_or_else(|| {
            packs.push(Pack::new("the pack", existing.unwrap_or_default()));
            packs.len() - 1
        });
        // Taking a value away is written differently when it comes from below the pack and when from the pack itself.
        let below = self.rules.below(place)?;
        packs[place] =
            packs[place].edited(&self.rules, |draft| self.entries.iter().try_for_each(|it| it.write(draft, &below)))?;
        Rules::with_packs(&packs)?;
        Ok(packs[place].text().to_owned())
    }
}

impl Context<'_> {
    fn entry(&self, block: &mut Block<'_>, pasted_moves: &styles::PastedMoves) -> Result<Imported, String> {
        let patch: Patch<'_> = match block.kind {
            Kind::Move => moves::read(block, self)?,
            Kind::Spell => spells::read(block, self)?,
            Kind::Style => styles::read(block, self, pasted_moves)?,
            _ => creatures::read(block, self)?,
        };
        Ok(patch.finish())
    }
}
