//! "Make it this hard": changes the foes until the party's chance is about what was asked.

use std::time::{Duration, Instant};

use super::edits::Change;
use crate::{
    Simulation,
    app::{
        Error, Result,
        web::{
            request::Call,
            services::lineup::{Lineup, LineupMember},
        },
        words::percent,
    },
    simulate::{Balance, Balanced, Vary},
};

const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const FIGHTS_PER_TRIAL: u64 = 2_000;
const MOST_CREATURES: u16 = 100;
pub(super) fn fit(call: &Call, lineup: &mut Lineup) -> Result<Change> {
    let started = Instant::now();
    let creature = call.form.get("creature");
    let vary: Vary = call.form.value("vary")?;
    let percentage: u8 = call.form.number("chance", 1..=99)?;
    let chance = f64::from(percentage) / 100.0;

    let foes_place = lineup.foes().ok_or(Error::Refused("add a second side first".into()))?;
    let foes = &mut lineup.sides[foes_place];
    let old = take_out(call, &mut foes.members, creature);
    let (count, level) = (old.count(), old.level);
    // The search starts from one of the creature, and puts in as many as it is trying.
    foes.members.push(LineupMember { count: None, ..old });
    // It takes the first side for the party, and the second for the one to change.
    let mut in_order = lineup.clone();
    in_order.sides[..=lineup.party().unwrap_or(0)].rotate_right(1);
    let encounter =
        call.visit.read_encounter(&in_order.text()).map_err(|fault| Error::Refused(fault.cause().into()))?;

    let simulation = Simulation::new(FIGHTS_PER_TRIAL);
    let balance = Balance { encounter: &encounter, creature, vary, count, level, chance, simulation };
    let should_go_on = || call.is_awaited() && started.elapsed() < LONGEST_SEARCH;
    let balanced = balance.search(&should_go_on).map_err(Error::Refused)?;
    let found = balanced.found.ok_or_else(|| nothing_fits(&balanced, vary, chance))?;

    if let Some(member) = lineup.sides[foes_place].members.last_mut() {
        member.count = Some(found.count);
        if vary == Vary::Level {
            member.level = found.level.try_into().ok();
        }
    }
    let foes = format!("{} × {} at level {}", found.count, balanced.creature, found.level);
    Ok(Change::Removal(format!("{foes} gives about {}.", percent(found.chance))))
}

/// Removes every member who is this creature, and gives them as one.
fn take_out(call: &Call, members: &mut Vec<LineupMember>, creature: &str) -> LineupMember {
    let creatures = &call.rules().book().creatures;
    let is_creature = |member: &mut LineupMember| creatures.named(&member.who).is_some_and(|it| *it.id == *creature);
    let taken: Vec<LineupMember> = members.extract_if(.., is_creature).collect();
    let count = taken.iter().map(LineupMember::count).fold(0, u16::saturating_add).clamp(1, MOST_CREATURES);
    let first = taken.into_iter().next().unwrap_or_default();
    LineupMember { who: creature.into(), count: Some(count), ..first }
}

fn nothing_fits(balanced: &Balanced, vary: Vary, chance: f64) -> Error {
    let mut reason = format!("no {vary} of {} gives about {}", balanced.creature, percent(chance));
    let miss = |tried: f64| (tried - chance).abs();
    let nearest = balanced.trials.iter().min_by(|one, other| miss(one.chance).total_cmp(&miss(other.chance)));
    if let Some(trial) = nearest {
        reason += &format!("; the nearest is {} at level {}, with {}", trial.count, trial.level, percent(trial.chance));
    }
    Error::Refused(reason)
}
