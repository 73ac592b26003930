//! Who an encounter's members are. On the server, a member's file name stands for a stored or a ready-made character.
//!
//! A name can change or be shared, so a stored encounter holds ids. Names are looked up only on the way in.

use super::visit::Visit;
use crate::{
    Character, Combatant, Encounter,
    app::{
        Error, Result, samples,
        store::{ID_DIGITS, Listed},
        words::file_stem,
    },
    text::Id,
};

/// Put before a file name, this always means the ready-made character.
const READY_MADE: &str = "ready-made/";
/// In characters. It leaves room for the id within the longest name of a download.
const LONGEST_NAME_BEFORE_ID: usize = 60;

/// The character that a member's file name stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Member {
    Stored { id: String },
    ReadyMade { file: String },
}

impl Member {
    pub fn ready_made(file: &str) -> Option<Self> {
        samples::character(file).map(|_| Self::ReadyMade { file: file.into() })
    }

    /// The file name that means this character, whatever anyone is called.
    pub fn lasting_name(&self) -> String {
        match self {
            Self::Stored { id } => format!("{id}.toml"),
            Self::ReadyMade { file } => format!("{READY_MADE}{file}"),
        }
    }
}

/// Whether a ready-made character has this file name, but goes by another name: `fighter-5` is nobody's name.
fn is_kept_for_ready_made(stem: &str) -> bool {
    let ready_made = samples::character(&format!("{stem}.toml")).and_then(|text| text.parse::<Character>().ok());
    ready_made.is_some_and(|character| file_stem(character.name()) != stem)
}

impl Visit {
    pub fn member(&self, file: &str) -> Result<Member> {
        let unknown = || {
            let advice = "files on the server are not read, so import it first";
            Error::Unreadable(format!("`{file}` is not one stored character; {advice}"))
        };
        if let Some(file) = file.strip_prefix(READY_MADE) {
            return Member::ready_made(file).ok_or_else(unknown);
        }
        if file.contains(['/', '\\']) {
            return Err(unknown());
        }
        let stem = file.strip_suffix(".toml").unwrap_or(file);
        if is_kept_for_ready_made(stem) {
            return Member::ready_made(&format!("{stem}.toml")).ok_or_else(unknown);
        }
        match self.stored_as(stem)?.as_slice() {
            [] => Member::ready_made(file).ok_or_else(unknown),
            [only] => Ok(Member::Stored { id: only.id.clone() }),
            [first, ..] => Err(Error::Unreadable(format!(
                "`{file}` is not one stored character, since several are called {}; rename all but one",
                first.name
            ))),
        }
    }

    /// The stored characters that a file's stem could mean. It is an id, a name, or both as `NAME-ID`.
    fn stored_as(&self, stem: &str) -> Result<Vec<Listed>> {
        let is_id = |text: &str| text.len() == ID_DIGITS && text.chars().all(|digit| digit.is_ascii_hexdigit());
        let (name, id) = stem.rsplit_once('-').filter(|(_, id)| is_id(id)).unwrap_or((stem, stem));
        let mut characters = self.characters()?;
        if characters.iter().any(|listed| listed.id == id) {
            characters.retain(|listed| listed.id == id);
        } else {
            let has_name = |listed: &Listed| Id::new(&listed.name) == Id::new(name) || file_stem(&listed.name) == name;
            characters.retain(|listed| !listed.deleted && has_name(listed));
        }
        Ok(characters)
    }

    pub fn character_of(&self, member: &Member) -> Result<Character> {
        match member {
            Member::Stored { id } => self.stored(id, None)?.character(),
            Member::ReadyMade { file } => Ok(samples::character(file).ok_or(Error::Missing("character"))?.parse()?),
        }
    }

    /// The stem of the file that a character is exported as. His id is added if his name would not tell him apart.
    pub fn export_name(&self, character: &Listed) -> Result<String> {
        let stem = file_stem(&character.name);
        let is_namesake = |other: &Listed| other.id != character.id && !other.deleted && file_stem(&other.name) == stem;
        let is_taken = is_kept_for_ready_made(&stem) || self.characters()?.iter().any(is_namesake);
        if !is_taken {
            return Ok(stem);
        }
        let short: String = stem.chars().take(LONGEST_NAME_BEFORE_ID).collect();
        Ok(format!("{}-{}", short.trim_end_matches('-'), character.id))
    }

    /// A stored character's id, a ready-made one's file name, or a creature. Players are not given creatures' figures.
    pub fn combatant(&self, who: &str) -> Result<Combatant> {
        if self.is_gm() && !Encounter::names_file(who) && self.stored(who, None).is_err() {
            return Ok(Combatant::creature(&self.rules, who)?);
        }
        let character = self.character_of(&self.member(who)?)?;
        Ok(Combatant::from(&character.sheet(&self.rules)))
    }
}
