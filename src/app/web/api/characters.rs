//! Characters, stored or not.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::operation::{Created, FromQuery, Json, Query};
use crate::{
    Character, Problem,
    app::{
        Error, Result,
        store::{Listed, Membership},
        web::{
            request::{Call, Fields},
            services::Earned,
        },
    },
    character::{OpenChoice, SheetView},
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Text {
    /// A character's TOML.
    text: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewCharacter {
    /// A character's TOML.
    text: String,
    /// Keeps a GM's character from the players. Left out, any of them may take him.
    #[serde(default)]
    private: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Revised {
    /// The character's new TOML.
    text: String,
    /// The revision that it was made from.
    revision: i64,
}

#[derive(JsonSchema)]
pub(super) struct AtLevel {
    /// The level of the sheet; the highest if left out.
    #[schemars(range(min = 1))]
    level: Option<usize>,
}

impl FromQuery for AtLevel {
    fn from_query(query: &Fields) -> Result<Self> {
        match query.parsed("level") {
            None if query.has("level") => Err(Error::Unreadable("`level` takes a whole number".into())),
            level => Ok(Self { level }),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct CharacterList {
    characters: Vec<Listed>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct StoredCharacter {
    id: String,
    revision: i64,
    text: String,
    sheet: SheetView,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Deleted {
    id: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Checked {
    problems: Vec<Problem>,
    open_choices: Vec<OpenChoice>,
}

pub(super) fn list(call: &Call, (): ()) -> Result<Json<CharacterList>> {
    let mut characters = call.visit.characters()?;
    characters.retain(|listed| !listed.deleted);
    Ok(Json(CharacterList { characters }))
}

pub(super) fn create(call: &Call, Json(body): Json<NewCharacter>) -> Result<Created<StoredCharacter>> {
    let membership = if body.private { Membership::Npc } else { Membership::Reserve };
    let id = call.visit.create(&body.text.parse()?, membership, "Imported")?;
    stored(call, &id, AtLevel::from_query(&call.query)?).map(Created)
}

pub(super) fn get(call: &Call, Query(level): Query<AtLevel>) -> Result<Json<StoredCharacter>> {
    stored(call, &call.id, level).map(Json)
}

pub(super) fn revise(call: &Call, Json(revised): Json<Revised>) -> Result<Json<StoredCharacter>> {
    let old = call.visit.own(&call.id)?;
    let latest = old.listed.revision;
    if revised.revision != latest {
        return Err(Error::Conflict(format!("the character is at revision {latest}, not {}", revised.revision)));
    }
    call.visit.save(&old, Some(latest), &revised.text.parse()?, "Replaced through the API", Earned::No)?;
    stored(call, &call.id, AtLevel::from_query(&call.query)?).map(Json)
}

pub(super) fn delete(call: &Call, (): ()) -> Result<Json<Deleted>> {
    call.visit.set_deleted(&call.id, true)?;
    Ok(Json(Deleted { id: call.id.clone() }))
}

pub(super) fn check(call: &Call, Json(body): Json<Text>) -> Result<Json<Checked>> {
    let sheet = body.text.parse::<Character>()?.sheet(call.rules());
    Ok(Json(Checked { problems: sheet.problems, open_choices: sheet.open_choices }))
}

pub(super) fn sheet(call: &Call, Json(body): Json<Text>) -> Result<Json<SheetView>> {
    Ok(Json(body.text.parse::<Character>()?.sheet(call.rules()).view()))
}

fn stored(call: &Call, id: &str, AtLevel { level }: AtLevel) -> Result<StoredCharacter> {
    let stored = call.visit.stored(id, None)?;
    if stored.listed.deleted {
        return Err(Error::Missing("character"));
    }
    let character = stored.character()?;
    let sheet = character.sheet_at(call.rules(), level.unwrap_or(character.level())).ok_or(Error::Missing("level"))?;
    Ok(StoredCharacter { id: id.into(), revision: stored.listed.revision, text: stored.text, sheet: sheet.view() })
}
