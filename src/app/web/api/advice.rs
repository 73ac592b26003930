//! What to buy, building by itself, and fair prices.

use std::convert::identity;

use schemars::JsonSchema;
use serde::Deserialize;

use super::operation::Json;
use crate::{
    Advice, Adviser, Appraisal, Character, Dice, Leaning, Wish,
    advice::{Chooser, HIGHEST_LEVEL_BUILT, SpendingView, USUAL_COMBAT_SHARE},
    app::{
        Error, Result,
        web::{
            request::Call,
            services::{
                Errand, Request,
                advice::{TIME_TO_PRICE, TIME_TO_WEIGH},
            },
        },
    },
    text::name,
};

const MOST_FIGHTS: u64 = 1_000_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Advise {
    /// A character's TOML.
    text: String,
    /// Whom he duels: a stored character's id, or for the GM a creature. Left out, a spread of foes of his strength.
    against: Option<String>,
    /// For the GM, in place of that: an encounter's TOML.
    encounter: Option<String>,
    /// For spending only: the share of his CP that goes to fighting, from 0 to 1. It is 0.7 if left out.
    #[schemars(range(min = 0, max = 1))]
    combat: Option<f64>,
    /// About how many go to telling close purchases apart, up to 1,000,000. It is 120,000 if left out.
    #[schemars(range(max = MOST_FIGHTS))]
    fights: Option<u64>,
    seed: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Build {
    race: String,
    class: String,
    /// Left out, one is invented.
    #[schemars(length(max = name::LONGEST))]
    name: Option<String>,
    background: Option<String>,
    /// His favourite weapon.
    weapon: Option<String>,
    /// The primary one first.
    #[serde(default)]
    schools: Vec<String>,
    #[serde(default)]
    leaning: Leaning,
    /// From 1 to 20. Only the GM may go over 1.
    #[schemars(range(min = 1, max = HIGHEST_LEVEL_BUILT))]
    level: Option<usize>,
    seed: Option<u64>,
}

fn request(call: &Call, seed: Option<u64>) -> Request {
    let own_call = call.clone();
    call.visit.request_advice(Errand::Api, move || own_call.is_awaited()).with_seed(seed.unwrap_or(0))
}

fn dice(seed: Option<u64>) -> Dice {
    seed.map_or_else(Dice::random, Dice::seeded)
}

impl Advise {
    /// What sets an adviser up as this asks.
    fn setting(&self, call: &Call) -> Result<impl FnOnce(Adviser) -> Adviser + use<>> {
        if self.against.is_some() && self.encounter.is_some() {
            return Err(Error::Unreadable("give `against` or `encounter`, and not both".into()));
        }
        if self.fights > Some(MOST_FIGHTS) {
            return Err(Error::Unreadable(format!("advice is of at most {MOST_FIGHTS} fights")));
        }
        let foe = self.against.as_ref().map(|who| call.visit.combatant(who)).transpose()?;
        let for_the_gm = |text: &String| call.visit.gm_only().and_then(|()| call.visit.encounter(text));
        let (encounter, fights) = (self.encounter.as_ref().map(for_the_gm).transpose()?, self.fights);
        Ok(move |adviser: Adviser| {
            let adviser = match (&foe, &encounter) {
                (Some(foe), _) => adviser.against(foe),
                (_, Some(encounter)) => adviser.in_encounter(encounter),
                _ => adviser,
            };
            if let Some(fights) = fights { adviser.fights(fights) } else { adviser }
        })
    }
}

pub(super) fn advise(call: &Call, Json(asked): Json<Advise>) -> Result<Json<Advice>> {
    let (character, set_up) = (asked.text.parse::<Character>()?, asked.setting(call)?);
    call.visit.check_advisable(&character)?;
    request(call, asked.seed).take_turn(TIME_TO_WEIGH, |adviser| set_up(adviser).advise(&character)).map(Json)
}

pub(super) fn spend(call: &Call, Json(asked): Json<Advise>) -> Result<Json<SpendingView>> {
    let (character, set_up) = (asked.text.parse::<Character>()?, asked.setting(call)?);
    let chooser = Chooser::new(call.rules(), &character, Leaning::Balanced, dice(asked.seed));
    let combat = asked.combat.unwrap_or(USUAL_COMBAT_SHARE);
    Ok(Json(call.visit.spend(&request(call, asked.seed), chooser, combat, set_up)?.view()))
}

pub(super) fn build(call: &Call, Json(asked): Json<Build>) -> Result<Json<SpendingView>> {
    let Build { race, class, name, background, weapon, schools, leaning, level, seed } = asked;
    let wish = Wish { race, class, name, background, weapon, schools, leaning, level: level.unwrap_or(1) };
    let chooser = call.visit.begin(&wish, dice(seed))?;
    Ok(Json(call.visit.spend(&request(call, seed), chooser, leaning.combat_share(), identity)?.view()))
}

pub(super) fn price(call: &Call, (): ()) -> Result<Json<Appraisal>> {
    Ok(Json(request(call, None).take_turn(TIME_TO_PRICE, |adviser| adviser.price(&call.id))??))
}
