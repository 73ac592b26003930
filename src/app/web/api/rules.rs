//! Looking up the rules and the file formats.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::operation::{FromQuery, Json, Query};
use crate::{
    RuleEntry,
    app::{
        Error, Result,
        web::request::{Call, Fields},
    },
};

#[derive(JsonSchema)]
pub(super) struct Search {
    /// Words to look for. With none, every entry is listed.
    query: String,
    /// Keeps only the entries that rest on a stand-in.
    stand_ins: bool,
}

impl FromQuery for Search {
    fn from_query(query: &Fields) -> Result<Self> {
        Ok(Self { query: query.get("query").into(), stand_ins: query.get("stand_ins") == "true" })
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Entries {
    entries: Vec<RuleEntry>,
}

/// A JSON Schema.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = ["title"], "properties" = { "title": { "type": "string" } }))]
pub(super) struct FileSchema(#[schemars(with = "serde_json::Map<String, Value>")] Value);

pub(super) fn search(call: &Call, Query(search): Query<Search>) -> Result<Json<Entries>> {
    let mut entries = call.visit.search(&search.query);
    if search.stand_ins {
        entries.retain(|entry| !entry.stand_ins().is_empty());
    }
    Ok(Json(Entries { entries }))
}

pub(super) fn schema(call: &Call, (): ()) -> Result<Json<FileSchema>> {
    let format = call.id.trim_end_matches(".json").parse().map_err(|_| Error::Missing("format"))?;
    Ok(Json(FileSchema(crate::schema::of(format))))
}
