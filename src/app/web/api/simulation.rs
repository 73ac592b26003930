//! Playing an encounter many times.

use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Deserialize;

use super::operation::Json;
use crate::{
    Simulation,
    app::{Error, Result, web::request::Call},
    rules::Time,
    simulate::{MOST_IN_A_ROW, ReportView, SHORTEST_REST, Series},
};

const USUAL_FIGHTS: u64 = 10_000;
const MOST_FIGHTS: u64 = 1_000_000;
const LONGEST_SIMULATION: Duration = Duration::from_secs(30);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Simulate {
    /// An encounter's TOML. A stored character is the member `ID.toml`.
    encounter: String,
    /// Further encounters, which the first one's party goes on to. `fights` then counts runs through them all.
    #[serde(default)]
    #[schemars(length(max = MOST_IN_A_ROW - 1))]
    then: Vec<String>,
    /// How long it rests between them, such as `1 hour`.
    rest: Option<Time>,
    /// The party starts with its wounds healed and its Spell Points back.
    #[serde(default)]
    rested: bool,
    /// 1 to 1,000,000; 10,000 if left out. After 30 seconds, those played so far are reported.
    #[schemars(range(min = 1, max = MOST_FIGHTS))]
    fights: Option<u64>,
    seed: Option<u64>,
}

pub(super) fn simulate(call: &Call, Json(asked): Json<Simulate>) -> Result<Json<ReportView>> {
    let started = Instant::now();
    let fights = asked.fights.unwrap_or(USUAL_FIGHTS);
    if !(1..=MOST_FIGHTS).contains(&fights) {
        return Err(Error::Unreadable(format!("a simulation is of 1 to {MOST_FIGHTS} fights")));
    }
    // A small seed comes back whole from a JSON reader that has only floating point.
    let seed = asked.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let mut first = call.visit.encounter(&asked.encounter)?;
    if asked.rested {
        first.rest_party();
    }
    let later =
        asked.then.iter().take(MOST_IN_A_ROW).map(|text| Ok(call.visit.read_scene(text)?)).collect::<Result<_>>()?;
    let series = Series::new(first, later, asked.rest.unwrap_or(SHORTEST_REST)).map_err(Error::Unreadable)?;
    let should_go_on = |_| call.is_awaited() && started.elapsed() < LONGEST_SIMULATION;
    Ok(Json(Simulation::new(fights).seed(seed).run_series(&series, should_go_on).view()))
}
