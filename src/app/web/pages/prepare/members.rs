//! The workshop's cards for a scene's sides and their members.

use std::collections::HashSet;

use maud::{Markup, html};

use super::edits;
use crate::{
    Character, Combatant,
    app::{
        Result, samples,
        web::{
            pages::parts::{
                Terms, button, check, creature_options, instant, line, number, quiet, select, sentence, with_quotes,
            },
            request::Call,
            services::{
                lineup::{Lineup, LineupMember},
                members::Member,
            },
        },
        words::about,
    },
    fight::{Morale, Order},
    rules::Kind,
    text::Id,
};

/// The first two sides cannot be removed.
const FEWEST_SIDES: usize = 2;

/// Everyone who can be added to a side: for each, how an encounter names him and how the page does.
struct Recruits {
    stored: Vec<(String, String)>,
    npcs: Vec<(String, String)>,
    ready_made: Vec<(String, String)>,
    creatures: Vec<(String, String)>,
}

impl Recruits {
    fn list(call: &Call) -> Result<Self> {
        let kept = call.visit.characters()?.into_iter().filter(|listed| !listed.deleted);
        let stored = kept.map(|listed| {
            let label = format!("{} ({})", listed.name, listed.about);
            (Member::Stored { id: listed.id }.lasting_name(), label)
        });
        let ready_made = samples::CHARACTERS.iter().filter_map(|(file, text)| {
            let sheet = text.parse::<Character>().ok()?.sheet(call.rules());
            let label = format!("{} ({})", sheet.name, about(&sheet));
            Some((Member::ready_made(file)?.lasting_name(), label))
        });
        Ok(Self {
            stored: stored.collect(),
            npcs: call.visit.npcs()?.into_iter().filter(|npc| !npc.deleted).map(|npc| (npc.id, npc.name)).collect(),
            ready_made: ready_made.collect(),
            creatures: creature_options(call.rules()),
        })
    }

    /// The party is offered a hero first, and any other side a creature.
    fn picker(&self, is_party: bool) -> Markup {
        let likeliest = if is_party { self.stored.first().or(self.ready_made.first()) } else { self.creatures.first() };
        let groups = [
            ("Your characters", &self.stored),
            ("Your NPCs", &self.npcs),
            ("Ready-made", &self.ready_made),
            ("Creatures", &self.creatures),
        ];
        html! {
            select name="who" {
                @for (group, recruits) in groups {
                    optgroup label=(group) {
                        @for recruit @ (who, label) in recruits {
                            option value=(who) selected[Some(recruit) == likeliest] { (label) }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn sides(call: &Call, lineup: &Lineup) -> Result<Markup> {
    let recruits = Recruits::list(call)?;
    let mut with_party = lineup.clone();
    call.visit.cast_party(&mut with_party)?;
    let is_party_stale = HashSet::<&str>::from_iter(with_party.files()) != lineup.files().collect();
    Ok(html! {
        @for place in 0..lineup.sides.len() {
            // A side that can be removed is known by its place, which holds only while there are so many.
            @let id = (place >= FEWEST_SIDES).then(|| format!("side-{place}-of-{}", lineup.sides.len()));
            div id=[id] { (side_card(call, lineup, place, &recruits, is_party_stale)) }
        }
    })
}

fn side_card(call: &Call, lineup: &Lineup, place: usize, recruits: &Recruits, is_party_stale: bool) -> Markup {
    let side = &lineup.sides[place];
    let is_party = lineup.party() == Some(place);
    let orders = Order::ALL.iter().map(|order| (order, Id::title(order.id())));
    let morales = Morale::ALL.iter().map(|morale| (morale, Id::title(morale.id())));
    let fields = html! {
        (line("Side", "name", &side.name))
        (select("Order", "order", orders, side.order.as_deref().unwrap_or_default()))
        @if !is_party { (select("Morale*", "morale", morales, side.morale.id())) }
        (check("Surprised", "surprised", 1, side.surprised))
    };
    html! {
        section.card.stack.tight id={ "side-" (place) } {
            (instant(format!("side|{place}"), fields))
            @if side.order.as_deref() == Some(Order::Careful.id()) {
                small { "They look ahead before each choice, so the estimate is slow, and rests on few fights." }
            }
            @if side.morale != Morale::Steadfast {
                small { "They may flee or surrender when they are badly hurt, or when their friends fall." }
            }
            ul.list {
                @for (row, member) in edits::member_keys(&side.members).iter().zip(&side.members) {
                    (member_row(call, place, row, member, is_party))
                }
            }
            @if is_party {
                small { "These heroes are for the estimate. At the table, the party comes as it is by then." }
                @if is_party_stale { form method="post" { (button("cast-party", "Use the party as it is now")) } }
            } @else if side.members.iter().any(|member| member.file().is_some()) {
                form method="post" { (button(format!("party|{place}"), "Make this side the party")) }
            }
            form.row.fields method="post" data-keep {
                label.grow { "Add to " (side.name) (recruits.picker(is_party)) }
                (button(format!("add|{place}"), "Add"))
                @if place >= FEWEST_SIDES {
                    (button(format!("drop-side|{place}"), "Remove the side"))
                }
            }
        }
    }
}

fn member_row(call: &Call, side: usize, row: &str, member: &LineupMember, is_in_party: bool) -> Markup {
    let combatant = call.visit.combatant(&member.who).ok();
    let id_in_words = Id::title(&member.who);
    let name = member.name.as_deref().or(combatant.as_ref().map(Combatant::name)).unwrap_or(&id_in_words);
    let profile = combatant.as_ref().map(|combatant| &combatant.profile);
    let own_level = profile.map(|profile| profile.level);
    let fields = html! {
        (number("How many", "count", member.count()))
        label {
            "Level"
            input type="number" min="1" name="level" value=[member.level] placeholder=[own_level];
        }
    };
    let at_his_level = match member.level {
        Some(level) => call.visit.combatant(&format!("{}@{level}", member.who)).ok(),
        None => combatant.clone(),
    };
    html! {
        li.row.fields id={ "member-" (side) "-" (row) } {
            div.grow {
                @match call.rules().creature_called(&member.who) {
                    Some(id) => b { (Terms::new(call.rules()).name(Kind::Creature, &id, name)) },
                    None => b { (name) },
                }
                @if let Some(reason) = call.visit.why_missing(member) {
                    " " span.tag.warn { "missing" }
                    br;
                    small { (sentence(with_quotes(&reason))) " The scene is played without." }
                } @else if let Some(profile) = at_his_level.as_ref().map(|it| &*it.profile) {
                    @let protection = &profile.protection;
                    br;
                    small {
                        @if let Some(hits_now) = profile.current.hits { (hits_now) " of " }
                        (profile.hits) " hits, DEF " (protection.def.total()) ", AR " (protection.ar.total())
                    }
                }
            }
            (instant(format!("member|{side}|{row}"), fields))
            form method="post" { (quiet(format!("drop|{side}|{row}"), "✕", format!("Take {name} out"))) }
            @if !is_in_party { (entrance(side, row, member)) }
        }
    }
}

fn entrance(side: usize, row: &str, member: &LineupMember) -> Markup {
    let withheld = member.withheld.map(|it| it.to_string()).unwrap_or_default();
    let figures = [("", "as the campaign has it"), ("true", "withheld"), ("false", "shown")];
    let covers = [("", "none"), ("half", "half"), ("full", "full")];
    let fields = html! {
        (select("Figures", "withheld", figures, &withheld))
        (select("Cover", "cover", covers, member.cover.map_or("", |cover| cover.id())))
        (check("Hidden", "hidden", 1, member.hidden))
        (line("Called", "name", member.name.as_deref().unwrap_or_default()))
    };
    let states =
        [(member.hidden, "hidden"), (member.withheld == Some(true), "withheld"), (member.cover.is_some(), "in cover")];
    html! {
        details.whole {
            summary {
                small { "Name, hiding and cover" }
                @for (applies, state) in states {
                    @if applies { " " span.tag { (state) } }
                }
            }
            (instant(format!("entrance|{side}|{row}"), fields))
        }
    }
}
