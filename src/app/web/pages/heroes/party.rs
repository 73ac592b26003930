//! The part of the first page that follows the game: where the party is, how each hero is, and what happened last.

use axum::response::Response;
use maud::{Markup, html};

use super::portraits;
use crate::{
    Sheet,
    app::{
        Error, Result,
        store::{Fights, Listed, Membership},
        web::{
            pages::parts::{button, primary, quiet, recap, recap_title, sentence, waiting_players},
            request::{Call, follow_campaign},
            services::{party::Hero, pictures::Portraits},
        },
    },
    campaign::Date,
    character::NextLevel,
    play::is_near_falling,
    text::count,
};

const LAST_EVENTS_SHOWN: usize = 8;

pub(super) fn stream(call: &Call) -> Result<Response> {
    follow_campaign(call, |call| Ok(now(call)?.into_string()))
}

pub(super) fn now(call: &Call) -> Result<Markup> {
    let mut party = call.visit.party_at_a_glance()?;
    party.sort_by_key(|hero| !call.visit.may_change(&hero.listed));
    let all_portraits = call.visit.portraits()?;
    let last_evening = call.visit.recaps(1)?.pop();
    let is_under_way = !party.is_empty() || last_evening.is_some();
    Ok(html! {
        (waiting_players(call))
        @if is_under_way { (whereabouts(call)?) }
        (further_tables(call)?)
        @if !party.is_empty() {
            form #party.stack.tight method="post" {
                h2 { "The party" }
                @if party.iter().all(|hero| !call.visit.may_change(&hero.listed)) {
                    p { "Choose a hero who has no player, or bring one of your own from further down." }
                }
                ul.cards {
                    @for hero in &party { (card(call, hero, &all_portraits)) }
                }
            }
        }
        @if let Some(evening) = last_evening {
            section #last-time.card.stack.tight {
                div {
                    h2 { @if evening.is_open { "So far this evening" } @else { "Last time" } }
                    small { (recap_title(&evening)) }
                }
                (recap(&evening, LAST_EVENTS_SHOWN))
                a href=(call.link("/journal")) { "The whole journal" }
            }
        }
    })
}

fn whereabouts(call: &Call) -> Result<Markup> {
    let table = call.visit.campaign.live_table();
    let seen = call.visit.view(table, |seated, _| {
        let place = call.visit.scene_at(seated).map(|scene| scene.place).filter(|place| !place.is_empty());
        html! {
            h2 { (place.as_deref().unwrap_or("Between scenes")) }
            small { (Date::of(seated.fight())) @if seated.fight().is_fighting() { " · a fight is on" } }
        }
    });
    Ok(html! {
        section #whereabouts.card.hint.row.between {
            @match seen {
                Ok(seen) => div { (seen) },
                Err(fault @ Error::Unreadable(_)) => p.bad { (sentence(fault)) },
                Err(error) => (Err::<Markup, _>(error)?),
            }
            a.button.primary href={ "/tables/" (table) } { "Go to the table" }
        }
    })
}

/// Players have no other way to these.
fn further_tables(call: &Call) -> Result<Markup> {
    let mut tables = call.visit.app.store.read(|db| Fights(db).list(call.visit.campaign.id()))?;
    tables.retain(|table| !table.deleted);
    Ok(html! {
        @if !tables.is_empty() {
            nav #tables.row aria-label="Other tables" {
                span.soft { "Also open:" }
                @for table in tables {
                    a.button href={ "/tables/" (table.id) } { (call.visit.table_title(table.number, &table.name)) }
                }
            }
        }
    })
}

fn card(call: &Call, hero: &Hero, all_portraits: &Portraits) -> Markup {
    let Listed { id, name, about, owner, .. } = &hero.listed;
    let is_own = call.visit.may_change(&hero.listed);
    html! {
        li.card.stack.tight id={ "c" (id) } {
            div.stack.tight {
                div.nameplate {
                    @if let Some(sheet) = &hero.sheet { (portraits::of_sheet(all_portraits, id, sheet)) }
                    div {
                        h3 {
                            @if is_own || owner.is_none() { a href={ "/characters/" (id) } { (name) } } @else { (name) }
                        }
                        small { (about) " · " (hero.player.as_deref().unwrap_or("no player")) }
                    }
                }
                @if let Some(sheet) = &hero.sheet {
                    (figures(sheet))
                    @if is_own && !sheet.is_dead() { (to_see_to(id, sheet)) }
                } @else {
                    p.bad { "This character cannot be read." }
                }
                (hand_edits(hero))
            }
            (buttons(call, &hero.listed))
        }
    }
}

fn figures(sheet: &Sheet) -> Markup {
    let (hits, full_hits) = (sheet.hits_now(), sheet.full_hits_now());
    let full_spell_points = sheet.spell_points.total();
    let states = sheet.states();
    html! {
        meter.low[is_near_falling(hits, full_hits)]
            value=(hits.max(0)) max=(full_hits) aria-label={ (sheet.name) "'s hits" } {}
        p {
            b { (hits) } " / " (full_hits) " hits"
            @if full_spell_points > 0 { " · " b { (sheet.spell_points_now()) } " / " (full_spell_points) " SP" }
            " · " b { (sheet.xp.unwrap_or(0)) } "\u{a0}XP"
        }
        @if !states.is_empty() {
            div { @for state in states { span.tag { (state) } " " } }
        }
    }
}

/// What his player or the GM should do something about.
fn to_see_to(id: &str, sheet: &Sheet) -> Markup {
    let builder = format!("/characters/{id}/build");
    html! {
        @if sheet.next_level() == NextLevel::Earned {
            a.good href={ (builder) "?step=levels" } { b { "Has the XP for level " (sheet.level + 1) } }
        } @else if !sheet.open_choices.is_empty() {
            a href=(builder) { (count(sheet.open_choices.len() as i64, "choice")) " still to make" }
        }
        @for problem in &sheet.problems {
            small.bad { "Not legal: " (problem.message()) "." }
        }
    }
}

fn hand_edits(hero: &Hero) -> Markup {
    html! {
        @if let Some(latest) = hero.hand_edits.last() {
            div.by-hand {
                small { b { "Edited by hand" } }
                ul {
                    @for edit in &hero.hand_edits { li { small { (sentence(&edit.what)) } } }
                }
                @let name = format!("I have seen the edits to {}", hero.listed.name);
                (quiet(format!("seen|{}|{}", hero.listed.id, latest.number), "Seen", name))
            }
        }
    }
}

/// What can be done with any character. They are buttons of the first page.
pub(super) fn buttons(call: &Call, character: &Listed) -> Markup {
    let Listed { id, name, membership, owner, .. } = character;
    let become_a = |membership: Membership| format!("membership|{id}|{membership}");
    let is_being_played = *membership == Membership::Party && owner.is_some();
    let question_before_deleting = is_being_played.then(|| format!("{name} is in the party. Delete this hero?"));
    html! {
        div.row {
            @if call.visit.may_change(character) {
                a.button href={ "/characters/" (id) "/build" } aria-label={ "Build " (name) } { "Build" }
                (quiet(format!("copy|{id}"), "Copy", format!("Duplicate {name}")))
                button.quiet name="do" value={ "delete|" (id) } aria-label={ "Delete " (name) }
                    data-confirm=[question_before_deleting] { "Delete" }
            } @else if owner.is_none() {
                (primary(format!("take|{id}"), "Play this one"))
            }
            @if call.is_gm() {
                @if *membership == Membership::Party {
                    (quiet(become_a(Membership::Reserve), "Leave the party", format!("Leave the party: {name}")))
                } @else {
                    (button(become_a(Membership::Party), "Add to the party"))
                }
                @if *membership == Membership::Npc {
                    (button(become_a(Membership::Reserve), "Offer to players"))
                } @else if *membership == Membership::Reserve && owner.is_none() {
                    (button(become_a(Membership::Npc), "Keep to myself"))
                }
            }
        }
    }
}
