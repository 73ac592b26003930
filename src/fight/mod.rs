//! The one resolver: the round, attacks, casting and conditions.
//!
//! A [`Roster`] holds what does not change in a fight and a [`State`] what does. A [`Scene`] reads the two, and says
//! what is legal. A [`Resolver`] changes the state, asking its [`Decider`] for every die and choice, and
//! telling it each [`LogEntry`].

mod ailments;
mod area;
mod attack;
mod blow;
mod boons;
mod cast;
mod choice;
mod clock;
mod current;
mod decider;
mod defend;
mod downtime;
mod drain;
mod effects;
mod encounter;
mod evaluate;
mod flight;
mod footing;
mod grip;
mod hands;
mod harm;
mod legal;
mod legal_action;
mod legal_strike;
mod listing;
pub(crate) mod log;
mod morale;
mod overrides;
mod plan;
mod profile;
mod refused;
mod resolver;
mod roster;
mod round;
mod side;
mod staging;
mod state;
mod status;
mod tally;
mod turn;
mod unseen;

pub(crate) use self::{
    area::Footprint,
    blow::{Blow, Landed},
    boons::{Offer, Pick, Picks},
    choice::Duel,
    decider::{Aim, AimFor, Assault, Decider, Threat, Why},
    downtime::Trap,
    encounter::{HIGHEST_LEVEL, Use, party_among},
    evaluate::{Cause, Impact},
    footing::{Battlefield, Bodies},
    legal::Refusal,
    log::{Detail, EventKind, LogEntry},
    morale::Morale,
    overrides::Test,
    plan::*,
    profile::Profile,
    resolver::Resolver,
    roster::{FOES, Full, MOST_FIGHTERS, PARTY, Roster, Seat, Who},
    round::Next,
    side::{Entrance, Member, Order, Side},
    staging::{Staging, TrapEntry, TreasureEntry},
    state::{Fighter, Presence, Scene, Stage, State},
    status::{Status, StatusKind, StatusLabel},
    tally::Tally,
    turn::FIRST_AID,
    unseen::Unseen,
};
pub use self::{
    choice::AttackChoice,
    encounter::{Combatant, Encounter},
    log::Event,
    refused::Refused,
};
pub(crate) use crate::{
    field::{Cover, Point},
    rules::Edge,
};
