//! The page on which one scene is put together, and from which it is run.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    balance,
    edits::{self, Change},
    estimate, map, members,
    readiness::Readiness,
    staging,
};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{Notice, Page, button, check, instant, number, primary},
            request::{Call, redirect, unknown_button},
            services::{
                lineup::Lineup,
                tables::{Deed, Safeguards, Seated},
            },
        },
    },
    play::Setting,
};

pub(super) fn page(call: &Call) -> Result<Response> {
    if !call.is_post {
        return show(call, Notice::default());
    }
    match call.form.pressed() {
        ["run", ..] => run(call),
        ["bring-in", ..] => bring_in(call, &call.id),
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

pub(super) fn picture(call: &Call) -> Result<Response> {
    if !call.is_post {
        return Ok(redirect(&format!("/encounters/{}", call.id)));
    }
    let put_in = |call: &Call, lineup: &mut Lineup| {
        let old = lineup.picture.replace(call.visit.keep_picture(&call.body)?);
        Ok(old.map_or(Change::Plain, |_| Change::Removal("The picture is changed.".into())))
    };
    show(call, edits::save(call, put_in).into())
}

/// Brings a scene to the campaign's table, and the GM with it.
pub(super) fn bring_in(call: &Call, scene: &str) -> Result<Response> {
    let table = call.visit.campaign.live_table();
    let safeguards = Safeguards { request_id: call.form.get("request"), ..Safeguards::default() };
    let foes_play_themselves = !call.form.has("by-hand");
    call.visit.act(table, safeguards, |_, _| Ok(Deed::BringIn { scene: scene.into(), foes_play_themselves }))?;
    Ok(redirect(&format!("/tables/{table}")))
}

fn run(call: &Call) -> Result<Response> {
    let setting = |ticked: &str| match ticked {
        "auto" => Ok(Setting::Auto(true)),
        "hide" => Ok(Setting::Hidden(true)),
        "withhold" => Ok(Setting::Withheld(true)),
        _ => unknown_button(),
    };
    let settings: Vec<Setting> = call.form.all("first").map(setting).collect::<Result<_>>()?;
    let text = call.visit.without_the_missing(&call.visit.stored_encounter(&call.id)?.text);
    let table = call.visit.open_table_to_play(Some(&text), |table| {
        settings.into_iter().try_for_each(|setting| table.set_for_foes(setting))
    })?;
    Ok(redirect(&format!("/tables/{table}")))
}

fn show(call: &Call, notice: Notice) -> Result<Response> {
    let stored = call.visit.stored_encounter(&call.id)?;
    let lineup = Lineup::read(&stored.text)?;
    let encounter = call.visit.read_encounter(&call.visit.without_the_missing(&stored.text)).ok();
    let feet_apart = lineup.feet_apart().map(|feet| feet.to_string()).unwrap_or_default();
    let is_the_scene = |seated: &Seated, _: &_| seated.fight().situation().scene.as_ref() == Some(&call.id);
    let is_at_the_table = call.visit.view(call.visit.campaign.live_table(), is_the_scene).unwrap_or(false);
    let content = html! {
        div.row.between {
            h1 { (lineup.name) }
            form #bring-in.row method="post" data-keep {
                (check("I play the foes by hand", "by-hand", 1, false))
                (primary("bring-in", "Bring to the table"))
                a.button href={ "/encounters/" (call.id) "/export" } download { "Export" }
            }
        }
        @if is_at_the_table {
            p #at-the-table.card.hint {
                "The party is in this scene. Its words, traps and treasure change at the table as you edit them. "
                "Its foes are there already, so change them at the table, or bring the scene to it afresh."
            }
        }
        div.split {
            div.stack {
                (staging::words(call, &lineup))
                (map::card(call, &lineup))
                (members::sides(call, &lineup)?)
                div.card.row.fields {
                    @if lineup.ground.is_none() {
                        (instant("apart", number("Feet apart", "feet", feet_apart)))
                        small.grow { "Blank: no positions." }
                    }
                    form method="post" { (button("add-side", "Add a side")) }
                }
            }
            div.stack {
                @if let Some(encounter) = &encounter {
                    (Readiness::of(call).choice(encounter, &format!("/encounters/{}?", call.id)))
                }
                (estimate::card(call, &stored, &lineup))
                (balance::form(call, &lineup))
                (staging::traps(call.rules(), &lineup))
                (staging::treasure(call, &lineup))
                (run_form(encounter.is_some()))
            }
        }
    };
    Ok(Page { title: &lineup.name, section: "/encounters", revision: stored.revision, notice }.render(call, content))
}

fn run_form(is_whole: bool) -> Markup {
    html! {
        form #run.card.stack.tight method="post" {
            h2 { "Run it at a table of its own" }
            small { "What happens to stored characters there still goes to their sheets." }
            div.row {
                (check("Tactics play the foes", "first", "auto", false))
                (check("Foes start hidden", "first", "hide", false))
                (check("Withhold their figures", "first", "withhold", false))
            }
            div {
                button name="do" value="run" disabled[!is_whole] { "Open a table" }
            }
        }
    }
}
