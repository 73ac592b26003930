//! The first page: the campaign as it stands, its characters, and where a newcomer starts.

use axum::response::Response;
use maud::{Markup, html};

use super::{party, wish};
use crate::{
    Character, Sheet,
    app::{
        Error, Result, samples,
        store::{Listed, Membership},
        web::{
            pages::parts::{Notice, Page, bin, button, primary, quiet, upload},
            request::{Call, argument, download, redirect, unknown_button, with_campaign},
        },
        words,
    },
    play::{Command, Setting, Viewer},
    text::count,
};

pub(super) fn page(call: &Call) -> Result<Response> {
    if !call.is_post {
        return show(call, Notice::default());
    }
    let visit = &call.visit;
    let [verb, id, detail, _] = call.form.pressed();
    let to_sheet = |id: &str| Ok(redirect(&format!("/characters/{id}")));
    match verb {
        "new" => {
            let id = visit.create(&Character::blank()?, Membership::Npc, "Created")?;
            Ok(redirect(&format!("/characters/{id}/build")))
        }
        "fight" => sample_fight(call),
        "adventure" => {
            visit.play_the_sample()?;
            Ok(redirect(&format!("/tables/{}", visit.campaign.live_table())))
        }
        "import" => {
            let read = call.form.get("text").parse::<Character>();
            let character = read.map_err(|error| error.in_file(call.form.get("file")))?;
            to_sheet(&visit.create(&character, Membership::Npc, "Imported")?)
        }
        "sample" => {
            to_sheet(&visit.create(&ready_made(id)?, Membership::Party, "Taken from the ready-made characters")?)
        }
        "copy" => show(call, copy(call, id).into()),
        "take" => {
            visit.take(id)?;
            to_sheet(id)
        }
        "membership" => show(call, set_membership(call, id, argument(detail)?).into()),
        "seen" => show(call, visit.accept_hand_edits(id, argument(detail)?).map(|()| Notice::default()).into()),
        "delete" => show(call, delete(call, id).into()),
        "undelete" => show(call, visit.set_deleted(id, false).map(|()| Notice::default()).into()),
        _ => unknown_button(),
    }
}

fn copy(call: &Call, id: &str) -> Result<Notice> {
    let (copy, name) = call.visit.copy(id)?;
    Ok(Notice::of(html! { "Copied. The copy is " a href={ "/characters/" (copy) } { (name) } "." }))
}

fn delete(call: &Call, id: &str) -> Result<Notice> {
    let name = call.visit.stored(id, None)?.listed.name;
    // The scenes are the GM's secret, so a player is not told of them.
    let scenes = if call.is_gm() && !call.form.has("confirmed") { call.visit.scenes_with(id)? } else { Vec::new() };
    if !scenes.is_empty() {
        let details = html! {
            p { "These will be played without " (name) ":" }
            ul { @for scene in &scenes { li { b { (scene) } } } }
        };
        let title = format!("{name} is in {}", count(scenes.len() as i64, "scene"));
        return Ok(Notice::question(&title, details, "Delete anyway", "Keep this hero"));
    }
    call.visit.set_deleted(id, true)?;
    Ok(Notice::removed(format!("{name} is deleted."), format!("undelete|{id}")))
}

fn set_membership(call: &Call, id: &str, membership: Membership) -> Result<Notice> {
    let Listed { name, membership: was, .. } = call.visit.stored(id, None)?.listed;
    call.visit.set_membership(id, membership)?;
    let text = match (was, membership) {
        (_, Membership::Party) => format!("{name} is in the party."),
        (Membership::Party, _) => format!("{name} has left the party."),
        (_, Membership::Reserve) => format!("Any player may now see and take {name}."),
        (_, Membership::Npc) => format!("The players can no longer see {name}."),
    };
    Ok(Notice::removed(text, format!("membership|{id}|{was}")))
}

pub(super) fn export(call: &Call) -> Result<Response> {
    let stored = call.visit.stored(&call.id, None)?;
    Ok(download(&call.visit.export_name(&stored.listed)?, "toml", stored.text))
}

/// Opens a table at which tactics play the foes, and rolls initiative.
fn sample_fight(call: &Call) -> Result<Response> {
    let encounter = call.visit.sample_encounter(samples::FIRST_FIGHT)?;
    let table = call.visit.open_table_to_play(Some(&encounter), |table| {
        table.set_for_foes(Setting::Auto(true))?;
        table.obey(Command::Go, &Viewer::Gm).map(drop)
    })?;
    Ok(redirect(&format!("/tables/{table}")))
}

fn ready_made(file: &str) -> Result<Character> {
    Ok(samples::character(file).ok_or(Error::Missing("ready-made character"))?.parse()?)
}

fn show(call: &Call, notice: Notice) -> Result<Response> {
    let (deleted, characters): (Vec<_>, Vec<_>) = call.visit.characters()?.into_iter().partition(|it| it.deleted);
    let others =
        |membership: Membership| characters.iter().filter(|it| it.membership == membership).collect::<Vec<_>>();
    let offers_the_sample = call.visit.is_ready_for_the_sample()?;
    let is_new = characters.is_empty() && (offers_the_sample || !call.is_gm());
    let content = html! {
        (campaigns(call))
        @if is_new { (welcome(call)) } @else { h1 { (call.visit.campaign.name()) } }
        div #now.stack data-stream=(call.link("/party/stream")) { (party::now(call)?) }
        div.row {
            @if call.is_gm() && !call.visit.app.door.is_open() {
                a.button href=(call.link("/settings")) { "Get the players in" }
            }
            @if !is_new {
                form.row method="post" {
                    a.button href=(call.link(wish::PATH)) { "Build a character" }
                    @if offers_the_sample {
                        (button("adventure", "Play the sample"))
                        (button("fight", "Try one fight"))
                    }
                }
            }
            (upload("import", "Import a file"))
            @if call.is_gm() || !call.visit.npcs()?.is_empty() { a.button href=(call.link("/npcs")) { "NPCs" } }
            @if call.is_gm() { a.button href=(call.link("/tables")) { "Other tables" } }
        }
        (section(call, "Not in the party", "Players may take one who has no player.", &others(Membership::Reserve)))
        (section(call, "Your own characters", "The players know nothing of these.", &others(Membership::Npc)))
        div {
            h2 { "Ready-made heroes" }
            @if call.is_gm() { small { "One that you take joins the party, where the players see him." } }
        }
        (ready_mades(call))
        (bin(deleted.iter().map(|it| (&it.id, &it.name))))
    };
    Ok(Page::new("Home", "/", notice).render(call, content))
}

fn campaigns(call: &Call) -> Markup {
    let campaigns = call.visit.campaigns();
    html! {
        @if campaigns.len() > 1 {
            nav.row aria-label="Campaigns" {
                @for campaign in campaigns {
                    @let is_here = campaign.id() == call.visit.campaign.id();
                    a.button.primary[is_here] href=(with_campaign("/", campaign.id()))
                        aria-current=[is_here.then_some("true")] { (campaign.name()) }
                }
            }
        }
    }
}

fn welcome(call: &Call) -> Markup {
    html! {
        section.card.hero.stack {
            @if call.is_gm() {
                h1 { "Roll 2d10, and leave the sums to us" }
                p {
                    "Run a whole Novus campaign from every screen at the table. The sample is an evening's adventure "
                    "for four new heroes: a village, a road and three rooms."
                }
                form.row method="post" {
                    (primary("adventure", "Play the sample"))
                    (button("fight", "Try one fight"))
                    a.button href=(call.link(wish::PATH)) { "Build a character" }
                }
            } @else {
                h1 { (call.visit.campaign.name()) }
                p { "You need a hero. Take a ready-made one below, or build your own." }
                div.row { a.button.primary href=(call.link(wish::PATH)) { "Build a character" } }
            }
        }
    }
}

fn section(call: &Call, title: &str, explanation: &str, characters: &[&Listed]) -> Markup {
    html! {
        @if !characters.is_empty() {
            div { h2 { (title) } small { (explanation) } }
            form method="post" {
                ul.cards {
                    @for character in characters {
                        li.card.stack.tight id={ "c" (character.id) } {
                            div {
                                h3 { a href={ "/characters/" (character.id) } { (character.name) } }
                                small { (character.about) }
                            }
                            (party::buttons(call, character))
                        }
                    }
                }
            }
        }
    }
}

fn ready_mades(call: &Call) -> Markup {
    let classes = samples::CHARACTERS.iter().filter_map(|(file, _)| {
        let class = file.strip_suffix("-1.toml")?;
        Some((class, sheet_on_offer(call, file)?))
    });
    html! {
        form method="post" {
            ul.cards {
                @for (class, sheet) in classes { (ready_made_card(call, class, &sheet)) }
            }
        }
    }
}

/// None if it needs an entry that the GM has hidden or deleted.
fn sheet_on_offer(call: &Call, file: &str) -> Option<Sheet> {
    let sheet = ready_made(file).ok()?.sheet(call.rules());
    sheet.problems().iter().all(|problem| !problem.is_a_missing_entry()).then_some(sheet)
}

fn ready_made_card(call: &Call, class: &str, sheet: &Sheet) -> Markup {
    let take_at = |level: u8| format!("sample|{class}-{level}.toml");
    let spoken_name = |level: u8| format!("Take {} at level {level}", sheet.name);
    html! {
        li.card.stack.tight {
            div {
                h3 { (sheet.name) }
                small { (words::race_and_class(sheet)) }
            }
            p { (sheet.notes) }
            div.row {
                button name="do" value=(take_at(1)) aria-label=(spoken_name(1)) { "Take at level 1" }
                @if call.is_gm() && sheet_on_offer(call, &format!("{class}-5.toml")).is_some() {
                    (quiet(take_at(5), "Level 5", spoken_name(5)))
                }
            }
        }
    }
}
