//! Single rolls, attacks and spells, and their odds. Nothing here is stored.

use schemars::JsonSchema;
use serde::Deserialize;

use super::operation::Json;
use crate::{
    AttackChoice, CheckOdds, Dice, Odds,
    app::{Error, Result, web::request::Call},
    fight::{Cast, Duel, Strike},
    magic::Request,
    odds::OddsView,
    play::{Rolled, Single},
    text::Id,
};

/// Of any die that is typed in.
const MOST_SIDES: u8 = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Roll {
    #[serde(default)]
    bonus: i16,
    tn: Option<i16>,
    /// The faces of real dice, in the order rolled.
    #[schemars(inner(range(min = 1, max = MOST_SIDES)))]
    dice: Option<Vec<u8>>,
    seed: Option<u64>,
}

/// A roll whose `tn` has to be given.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["tn"], "not" = { "properties": { "tn": { "type": "null" } } }))]
pub(super) struct Check(Roll);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Attack {
    /// A stored character's id, a ready-made one's file name, or (for the GM) a creature's id.
    attacker: String,
    /// The same.
    target: String,
    skill: Option<String>,
    weapon: Option<String>,
    #[serde(rename = "move")]
    with: Option<String>,
    /// In feet.
    range: Option<u16>,
    /// Each as `ID` or `ID=POINTS`.
    #[serde(default)]
    boons: Vec<String>,
    #[schemars(inner(range(min = 1, max = MOST_SIDES)))]
    dice: Option<Vec<u8>>,
    seed: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Spell {
    /// A stored character's id, or a ready-made one's file name.
    caster: String,
    spell: String,
    /// Casting Options, each as `ID` or `ID=N`.
    #[serde(default)]
    options: Vec<String>,
    target: Option<String>,
    #[schemars(inner(range(min = 1, max = MOST_SIDES)))]
    dice: Option<Vec<u8>>,
    seed: Option<u64>,
}

fn dice(faces: Option<Vec<u8>>, seed: Option<u64>) -> Dice {
    match (faces, seed) {
        (Some(faces), _) => Dice::typed(faces),
        (None, Some(seed)) => Dice::seeded(seed),
        (None, None) => Dice::random(),
    }
}

pub(super) fn roll(call: &Call, Json(roll): Json<Roll>) -> Result<Json<Rolled>> {
    let throw = dice(roll.dice, roll.seed).roll()?;
    Ok(Json(Rolled::new(call.rules(), &throw, roll.bonus.into(), roll.tn.map(i32::from), false)))
}

pub(super) fn check_odds(call: &Call, Json(Check(roll)): Json<Check>) -> Result<Json<CheckOdds>> {
    let tn = roll.tn.ok_or(Error::Unreadable("give a `tn`".into()))?;
    Ok(Json(CheckOdds::new(call.rules(), roll.bonus.into(), tn.into())))
}

impl Attack {
    fn ready(&self, call: &Call) -> Result<(Duel, Strike)> {
        let attacker = call.visit.combatant(&self.attacker)?;
        let target = call.visit.combatant(&self.target)?;
        let choice = AttackChoice {
            skill: self.skill.as_deref().map(Id::new),
            weapon: self.weapon.as_deref().map(Id::new),
            with: self.with.as_deref().map(Id::new),
            manner: Strike { range: self.range, ..Strike::default() },
            foe_off_hand: true,
            ..AttackChoice::default()
        };
        let mut duel = Duel::new(&attacker, Some(&target));
        let strike = duel.ready(&choice).map_err(Error::Refused)?;
        Ok((duel, strike))
    }
}

pub(super) fn attack(call: &Call, Json(attack): Json<Attack>) -> Result<Json<Single>> {
    let (mut duel, strike) = attack.ready(call)?;
    Ok(Json(duel.attack(strike, &mut dice(attack.dice, attack.seed), &attack.boons)?))
}

pub(super) fn attack_odds(call: &Call, Json(attack): Json<Attack>) -> Result<Json<OddsView>> {
    let (duel, strike) = attack.ready(call)?;
    Ok(Json(Odds::of_strike(duel.scene(), Duel::ACTOR, &strike).view()))
}

impl Spell {
    fn ready(&self, call: &Call) -> Result<(Duel, Cast)> {
        let target = self.target.as_ref().map(|who| call.visit.combatant(who)).transpose()?;
        let duel = Duel::new(&call.visit.combatant(&self.caster)?, target.as_ref());
        let mut request = Request::known(&self.spell);
        for option in &self.options {
            request.add_option(option).map_err(Error::Unreadable)?;
        }
        let cast = duel.ready_cast(&request, false).map_err(Error::Refused)?;
        Ok((duel, cast))
    }
}

pub(super) fn cast(call: &Call, Json(spell): Json<Spell>) -> Result<Json<Single>> {
    let (mut duel, cast) = spell.ready(call)?;
    Ok(Json(duel.cast(cast, &mut dice(spell.dice, spell.seed), &[])?))
}

pub(super) fn cast_odds(call: &Call, Json(spell): Json<Spell>) -> Result<Json<OddsView>> {
    let (duel, cast) = spell.ready(call)?;
    Ok(Json(Odds::of_cast(duel.scene(), Duel::ACTOR, &cast).view()))
}
