//! "Make it this hard": changes the foes until the fight is about as hard as was asked.

use std::time::{Duration, Instant};

use maud::{Markup, html};

use super::{
    edits::{Change, add_member},
    readiness::Readiness,
};
use crate::{
    Simulation,
    app::{
        Error, Result,
        web::{
            pages::parts::{button, creature_options, number, select},
            request::{Call, argument},
            services::lineup::{Lineup, LineupMember},
        },
        words,
    },
    simulate::{Aim, Balance, Balanced, Difficulty, Foes, Vary},
    text::Id,
};

const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const FIGHTS_TO_CONFIRM: u64 = 3_000;
const MOST_ROUNDS: u8 = 100;

pub(super) fn form(call: &Call, lineup: &Lineup) -> Markup {
    let foes = lineup.foes().map(|place| lineup.sides[place].members.as_slice()).unwrap_or_default();
    let has_creatures = foes.iter().any(|it| it.file().is_none() && (it.name.is_none() || it.count() > 1));
    let all = has_creatures.then(|| (String::new(), "all but named foes".to_owned()));
    let kinds = all.into_iter().chain(creature_options(call.rules()));
    let ways = [(Vary::Both, "number and level*"), (Vary::Count, "number"), (Vary::Level, "level*")];
    let address = format!("/encounters/{}/balance?party={}", call.id, Readiness::of(call));
    html! {
        form #balance.card.stack.tight method="post" action=(address) data-keep {
            h2 { "Make it this hard" }
            div.row.fields { (select("Change the", "vary", ways, "")) (select("Of", "creature", kinds, "")) }
            ul.actions data-group {
                @for &difficulty in Difficulty::ALL {
                    @let name = Id::title(difficulty.id());
                    li {
                        button.action name="do" value={ "balance|" (difficulty) } aria-label=(name) {
                            span.what { b { (name) } small { (in_words(difficulty.aim())) } }
                        }
                    }
                }
            }
            div.row.fields data-group {
                (number("Party wins, %", "chance", 70))
                (number("A hero dies, at most %", "deaths", ""))
                (number("Rounds, at most", "rounds", ""))
                (button("balance", "Find it"))
            }
            small {
                "Tap one of the three, or set your own figures. With a limit on deaths or rounds, the chance of "
                "winning is the least that will do. The search may take up to half a minute."
            }
        }
    }
}

fn in_words(Aim { chance, deaths, rounds }: Aim) -> String {
    let mut parts = vec![format!("The party wins {:.0}% or more", chance * 100.0)];
    parts.extend(deaths.map(|most| format!("a hero dies in up to {:.0}%", most * 100.0)));
    parts.extend(rounds.map(|most| format!("up to {most} rounds")));
    parts.join(", ")
}

fn aim(call: &Call) -> Result<Aim> {
    let (form, share) = (&call.form, |percent: u8| f64::from(percent) / 100.0);
    match form.pressed() {
        [_, "", ..] => Ok(Aim {
            chance: share(form.number("chance", 1..=99)?),
            deaths: form.optional_number("deaths", 0..=99)?.map(share),
            rounds: form.optional_number("rounds", 1..=MOST_ROUNDS)?.map(f64::from),
        }),
        [_, difficulty, ..] => Ok(argument::<Difficulty>(difficulty)?.aim()),
    }
}

pub(super) fn fit(call: &Call, lineup: &mut Lineup) -> Result<Change> {
    let started = Instant::now();
    let (aim, vary) = (aim(call)?, call.form.value("vary")?);
    let creature = Some(call.form.get("creature")).filter(|id| !id.is_empty());
    let (place, is_on_a_map) =
        (lineup.foes().ok_or(Error::Refused("add a second side first".into()))?, lineup.ground.is_some());

    // The search goes by the lines of the side, so each has to be there and to have someone in it.
    let side = &mut lineup.sides[place];
    side.members.retain(|member| member.count() > 0);
    let is_there = |id: &str| {
        side.members.iter().any(|it| call.rules().book().creatures.named(&it.who).is_some_and(|it| *it.id == *id))
    };
    if let Some(newcomer) = creature.filter(|id| !is_there(id)) {
        add_member(call, newcomer, side, is_on_a_map)?;
    }
    let encounter = call.visit.read_encounter(&lineup.text()).map_err(|fault| Error::Refused(fault.cause().into()))?;
    let encounter = &Readiness::of(call).apply(encounter);

    let simulation = Simulation::new(FIGHTS_TO_CONFIRM);
    let balance = Balance { encounter, creature, vary, count: None, level: None, aim, simulation };
    let should_go_on = || call.is_awaited() && started.elapsed() < LONGEST_SEARCH;
    let balanced = balance.search(&should_go_on).map_err(Error::Refused)?;
    let found = balanced.found.as_ref().ok_or_else(|| nothing_fits(&balanced, vary))?;

    let members = &mut lineup.sides[place].members;
    members
        .iter_mut()
        .zip(&found.foes)
        .filter(|(_, foes)| foes.is_varied)
        .for_each(|(member, foes)| write_in(call, member, foes));
    members.retain(|member| member.count() > 0);
    Ok(Change::Removal(words::trial(found) + &words::held_back(&balanced)))
}

fn write_in(call: &Call, member: &mut LineupMember, foes: &Foes) {
    let own_level = call.visit.combatant(&member.who).ok().map(|it| it.profile.level);
    member.count = Some(foes.count);
    member.level = foes.level.try_into().ok().filter(|_| own_level != Some(foes.level));
}

fn nothing_fits(balanced: &Balanced, vary: Vary) -> Error {
    let mut reason = format!("no {}", words::nothing_fits(balanced, vary));
    if let Some(nearest) = balanced.nearest() {
        reason += &format!(". The nearest is {}", words::trial(nearest).trim_end_matches('.'));
    }
    Error::Refused(reason)
}
