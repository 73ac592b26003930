//! The live tables.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::operation::{Created, Events, Json};
use crate::{
    app::{
        Error, Result,
        store::Fights,
        web::{
            request::{Call, follow_table},
            services::{
                LONGEST_REQUEST_ID,
                tables::{Deed, Placing, Safeguards},
            },
        },
    },
    play::{FightView, LONGEST_LINE, Viewer},
};

const MOST_EVENTS: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewTable {
    /// An encounter's TOML; left out, the table starts empty.
    encounter: Option<String>,
    /// Given before anyone can look, such as `hide foes`.
    #[serde(default)]
    #[schemars(inner(length(max = LONGEST_LINE)))]
    commands: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TypedCommand {
    #[schemars(length(max = LONGEST_LINE))]
    command: String,
    /// Any text that is unique to this request. One that has been applied is not applied again.
    #[serde(default)]
    #[schemars(length(max = LONGEST_REQUEST_ID))]
    request: String,
    /// The `prompt_id` that this answers. If that prompt has passed, the command is refused.
    #[serde(default)]
    prompt_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewSeat {
    /// A stored character's id.
    character: String,
    /// The name of a side, which only the GM may choose. Left out, he joins the party.
    side: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct TableList {
    tables: Vec<ListedTable>,
}

#[derive(Serialize, JsonSchema)]
struct ListedTable {
    id: String,
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Opened {
    id: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct TableView {
    #[serde(flatten)]
    fight: FightView,
    /// Null unless the fight is waiting for an answer that the caller may give.
    prompt_id: Option<String>,
    /// Commands that the caller may give now.
    choices: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Said {
    /// What is for the caller alone, such as the answer to `status`.
    text: String,
}

pub(super) fn list(call: &Call, (): ()) -> Result<Json<TableList>> {
    let stored = call.visit.app.store.read(|db| Fights(db).list(call.visit.campaign.id()))?;
    let kept = stored.into_iter().filter(|table| !table.deleted);
    let tables =
        kept.map(|table| ListedTable { name: call.visit.table_title(table.number, &table.name), id: table.id });
    Ok(Json(TableList { tables: tables.collect() }))
}

pub(super) fn open(call: &Call, Json(new): Json<NewTable>) -> Result<Created<Opened>> {
    let id = call.visit.open_table(new.encounter.as_deref(), |table| {
        for line in &new.commands {
            let command = table.fight().read(line, &Viewer::Gm)?;
            table.obey(command, &Viewer::Gm)?;
        }
        Ok(())
    })?;
    Ok(Created(Opened { id }))
}

pub(super) fn get(call: &Call, (): ()) -> Result<Json<TableView>> {
    view(call).map(Json)
}

pub(super) fn follow(call: &Call, (): ()) -> Result<Events<TableView>> {
    let as_text = |call: &Call| serde_json::to_string(&view(call)?).map_err(|error| Error::Failed(error.to_string()));
    Ok(Events(follow_table(call, as_text)?, PhantomData))
}

pub(super) fn command(call: &Call, Json(typed): Json<TypedCommand>) -> Result<Json<Said>> {
    let safeguards = Safeguards { request_id: &typed.request, prompt_id: &typed.prompt_id };
    let acted = call
        .visit
        .act(&call.id, safeguards, |seated, viewer| Ok(Deed::Command(seated.fight().read(&typed.command, viewer)?)))?;
    Ok(Json(Said { text: acted.text }))
}

pub(super) fn seat(call: &Call, Json(seat): Json<NewSeat>) -> Result<Json<Said>> {
    let acted = call.visit.act(&call.id, Safeguards::default(), |_, _| {
        Ok(Deed::Seat {
            id: seat.character.clone(),
            placing: Placing { side: seat.side.clone(), ..Placing::default() },
        })
    })?;
    Ok(Json(Said { text: acted.text }))
}

fn view(call: &Call) -> Result<TableView> {
    call.visit.view(&call.id, |seated, viewer| {
        let fight = seated.fight();
        let mut view = fight.view(viewer, MOST_EVENTS);
        view.name = call.visit.table_title(seated.number, fight.name());
        let is_asked = fight.waits_for().who().is_some_and(|who| viewer.plays(who));
        TableView {
            fight: view,
            prompt_id: fight.prompt_id().filter(|_| is_asked),
            choices: fight.choice_lines(viewer),
        }
    })
}
