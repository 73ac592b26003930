//! The one resolver: the round, attacks, casting and conditions.
//!
//! A [`Roster`] holds what does not change in a fight and a [`State`] what does. A [`Scene`] reads the two, and says
//! what is legal. A [`Resolver`] changes the state, asking its [`Table`] for every die and choice.

mod attack;
mod blow;
mod boons;
mod cast;
mod choice;
mod defend;
mod downtime;
mod effects;
mod encounter;
mod event;
mod grip;
mod harm;
mod legal;
mod legal_strike;
mod listing;
mod overrides;
mod plan;
mod profile;
mod resolver;
mod roster;
mod round;
mod space;
mod state;
mod status;
mod table;
mod tally;
mod turn;

pub(crate) use self::{
    blow::{Blow, Edge},
    boons::{Offer, Pick, Picks},
    choice::Duel,
    downtime::Trap,
    encounter::{Member, Order, Side},
    event::{Detail, EventKind},
    legal::Refusal,
    overrides::Test,
    plan::*,
    profile::Profile,
    resolver::Resolver,
    roster::{Roster, Who},
    round::Next,
    space::Point,
    state::{Fighter, Presence, Scene, Stage, State},
    status::{Status, StatusKind},
    table::{Aim, AimFor, Table, Threat, Why},
    tally::Tally,
};
pub use self::{
    choice::AttackChoice,
    encounter::{Combatant, Encounter},
    event::Event,
    legal::Refused,
};
