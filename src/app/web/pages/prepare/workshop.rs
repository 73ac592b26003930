//! The page on which one encounter is put together, and from which it is run.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    balance::{self, FOES},
    edits,
};
use crate::{
    Character, Combatant,
    app::{
        Result, samples,
        web::{
            pages::parts::{
                Notice, Page, button, check, creature_options, instant, line, number, quiet, select, sentence,
            },
            request::{Call, redirect, unknown_button},
            services::{
                lineup::{Lineup, LineupMember, LineupSide},
                members::Member,
            },
        },
        words::about,
    },
    fight::Order,
    play::{Command, Setting, Viewer},
    text::Id,
};

/// Everyone who can be added to a side: for each, how an encounter names him and how the page does.
struct Recruits {
    stored: Vec<(String, String)>,
    ready_made: Vec<(String, String)>,
    creatures: Vec<(String, String)>,
}

pub(super) fn page(call: &Call) -> Result<Response> {
    if !call.is_post {
        return show(call, Notice::default());
    }
    match call.form.pressed() {
        ["run", ..] => run(call),
        ["put-back", revision, ..] => show(call, edits::put_back(call, revision).into()),
        _ => show(call, edits::save(call, edits::press).into()),
    }
}

pub(super) fn balance(call: &Call) -> Result<Response> {
    if !call.is_post {
        return Ok(redirect(&format!("/encounters/{}", call.id)));
    }
    show(call, edits::save(call, balance::fit).into())
}

fn run(call: &Call) -> Result<Response> {
    let setting = |ticked: &str| match ticked {
        "auto" => Ok(Setting::Auto(true)),
        "hide" => Ok(Setting::Hidden(true)),
        "withhold" => Ok(Setting::Withheld(true)),
        _ => unknown_button(),
    };
    let settings: Vec<Setting> = call.form.all("first").map(setting).collect::<Result<_>>()?;
    let stored = call.visit.stored_encounter(&call.id)?;
    let table = call.visit.open_table(Some(&stored.text), |fight| {
        for setting in settings {
            fight.obey(Command::Set(fight.after_first_side(), setting), &Viewer::Gm)?;
        }
        Ok(())
    })?;
    Ok(redirect(&format!("/tables/{table}")))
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
            ready_made: ready_made.collect(),
            creatures: creature_options(call.rules()),
        })
    }

    /// The party is offered a hero first, and any other side a creature.
    fn picker(&self, is_party: bool) -> Markup {
        let likeliest = if is_party { self.stored.first().or(self.ready_made.first()) } else { self.creatures.first() };
        let groups =
            [("Your characters", &self.stored), ("Ready-made", &self.ready_made), ("Creatures", &self.creatures)];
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

fn show(call: &Call, notice: Notice) -> Result<Response> {
    let stored = call.visit.stored_encounter(&call.id)?;
    let lineup = Lineup::read(&stored.text)?;
    let fault = call.visit.read_encounter(&stored.text).err();
    let recruits = Recruits::list(call)?;
    let feet_apart = lineup.feet_apart().map(|feet| feet.to_string()).unwrap_or_default();
    let content = html! {
        div.row.between {
            h1 { (lineup.name) }
            a.button href={ "/encounters/" (call.id) "/export" } download { "Export" }
        }
        div.split {
            div.stack {
                div.card.row.fields {
                    (instant("rename", line("Name", "name", &lineup.name)))
                    (instant("apart", number("Feet apart", "feet", feet_apart)))
                    small { "Blank: no positions." }
                }
                @for (place, side) in lineup.sides.iter().enumerate() {
                    // A side that can be removed is known by its place, which holds only while there are so many.
                    @let id = (place > FOES).then(|| format!("side-{place}-of-{}", lineup.sides.len()));
                    div id=[id] { (side_card(call, place, side, &recruits)) }
                }
                form method="post" { (button("add-side", "Add a side")) }
            }
            div.stack {
                @if let Some(fault) = &fault {
                    p #unfinished.card.hint { (sentence(fault.cause().to_owned())) }
                } @else {
                    @let stream = format!("/encounters/{}/estimate?revision={}", call.id, stored.revision);
                    section #estimate.card.stack aria-label="Estimate" data-stream=(stream) {}
                }
                (balance_form(call, &lineup))
                (run_form(fault.is_none()))
            }
        }
    };
    Ok(Page { title: &lineup.name, section: "/encounters", revision: stored.revision, notice }.render(call, content))
}

fn side_card(call: &Call, place: usize, side: &LineupSide, recruits: &Recruits) -> Markup {
    let orders = Order::ALL.iter().map(|order| (order, Id::title(order.id())));
    let fields = html! {
        (line("Side", "name", &side.name))
        (select("Order", "order", orders, side.order.as_deref().unwrap_or_default()))
        (check("Surprised", "surprised", 1, side.surprised))
    };
    html! {
        section.card.stack.tight id={ "side-" (place) } {
            (instant(format!("side|{place}"), fields))
            ul.list {
                @for (row, member) in edits::member_keys(&side.members).iter().zip(&side.members) {
                    (member_row(call, place, row, member))
                }
            }
            form.row.fields method="post" data-keep {
                label.grow { "Add to " (side.name) (recruits.picker(place < FOES)) }
                (button(format!("add|{place}"), "Add"))
                @if place > FOES {
                    (button(format!("drop-side|{place}"), "Remove the side"))
                }
            }
        }
    }
}

fn member_row(call: &Call, side: usize, row: &str, member: &LineupMember) -> Markup {
    let combatant = call.visit.combatant(&member.who).ok();
    let name = member.name.as_deref().or(combatant.as_ref().map(Combatant::name)).unwrap_or(&member.who);
    let profile = combatant.as_ref().map(|combatant| &combatant.profile);
    let own_level = profile.map(|profile| profile.level);
    let fields = html! {
        (number("How many", "count", member.count()))
        label {
            "Level"
            input type="number" min="1" name="level" value=[member.level] placeholder=[own_level];
        }
    };
    html! {
        li.row.fields id={ "member-" (side) "-" (row) } {
            div.grow {
                b { (name) }
                // At another level, these would not be his figures.
                @if let (Some(profile), None) = (profile, member.level) {
                    @let protection = &profile.protection;
                    br;
                    small { (profile.hits) " hits, DEF " (protection.def.total()) ", AR " (protection.ar.total()) }
                }
            }
            (instant(format!("member|{side}|{row}"), fields))
            form method="post" { (quiet(format!("drop|{side}|{row}"), "✕", format!("Take {name} out"))) }
        }
    }
}

fn balance_form(call: &Call, lineup: &Lineup) -> Markup {
    let foes = lineup.sides.get(FOES).map(|side| side.members.as_slice()).unwrap_or_default();
    let last_creature = foes.iter().rfind(|member| member.file().is_none()).map_or("", |member| &member.who);
    html! {
        form #balance.card.stack.tight method="post" action={ "/encounters/" (call.id) "/balance" } data-keep {
            h2 { "Make it this hard" }
            div.row.fields {
                (number("Party wins, %", "chance", 70))
                (select("By changing the", "vary", [("count", "number"), ("level", "level*")], ""))
                (select("Of", "creature", creature_options(call.rules()), last_creature))
                (button("balance", "Find it"))
            }
        }
    }
}

fn run_form(is_whole: bool) -> Markup {
    html! {
        form #run.card.stack.tight method="post" {
            h2 { "Run it" }
            div.row {
                (check("Tactics play the foes", "first", "auto", false))
                (check("Foes start hidden", "first", "hide", false))
                (check("Withhold their figures", "first", "withhold", false))
            }
            div {
                button.primary name="do" value="run" disabled[!is_whole] { "Open a table" }
            }
        }
    }
}
