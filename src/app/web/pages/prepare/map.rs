//! The page on which a scene's map is drawn, and its fighters are placed.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    edits, estimate,
    map_edits::{self, Edit},
    readiness::Readiness,
};
use crate::{
    Encounter,
    app::{
        Result,
        maps::LARGEST_MAP,
        web::{
            pages::parts::{
                Icon, Notice, Page, Portrait, button, hidden,
                map::{self, Actions, Gesture, MapFrame, Token, Tool},
                must_choose, number, primary, quiet, select, sentence, short,
            },
            request::Call,
            services::{
                lineup::Lineup,
                pictures::{Portraits, Sitter},
            },
        },
    },
    field::{DoorState, Ground, Layout},
    fight::{Roster, Scene, State, Who},
    play::Chart,
    text::{Id, count, list},
};

/// Of a new blank grid, in squares.
const USUAL_SIZE: [u16; 2] = [24, 16];

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = match call.form.pressed() {
        _ if !call.is_post => Notice::default(),
        ["put-back", revision, ..] => edits::put_back(call, revision).into(),
        _ => edits::save(call, map_edits::press).into(),
    };
    let stored = call.visit.stored_encounter(&call.id)?;
    let lineup = Lineup::read(&stored.text)?;
    let table = Id::new(call.query.get("table")).to_string();
    let content = html! {
        div.row.between {
            h1 { "The map of " (lineup.name) }
            @if table.is_empty() { a.button href={ "/encounters/" (call.id) } { "Back to the scene" } } @else {
                small.grow { "The table keeps its map until you press " b { "Use the edited map here" } " on it." }
                a.button href={ "/tables/" (table) "#redraw-map" } { "Back to the table" }
            }
        }
        @match call.visit.read_scene(&stored.text) {
            Ok(scene) if scene.ground.is_some() => div #editor.editor {
                (editor(call, &scene, &call.visit.portraits()?))
                div.stack.tight {
                    (source(call, &lineup))
                    (without_dragging(&scene))
                    @if scene.sides.len() > 1 {
                        (Readiness::of(call).choice(&scene, &format!("/encounters/{}/map?table={table}&", call.id)))
                    }
                    // It comes late and grows, so no button stands below it.
                    (estimate::card(call, &stored, &lineup))
                }
            },
            Ok(_) => (source(call, &lineup)),
            Err(fault) => { p.card.alert { (sentence(fault.cause().to_owned())) } (source(call, &lineup)) }
        }
    };
    let title = format!("The map of {}", lineup.name);
    Ok(Page { title: &title, section: "/encounters", revision: stored.revision, notice }.render(call, content))
}

/// For the workshop.
pub(super) fn card(call: &Call, lineup: &Lineup) -> Markup {
    html! {
        section #the-map.card.row.between {
            div.grow {
                h2 { "Map" }
                @match &lineup.ground {
                    Some(layout) => small { (summary(layout)) },
                    None => small { "Walls, doors and cover, on a blank grid or a picture of your own." },
                }
            }
            a.button href={ "/encounters/" (call.id) "/map" } {
                @if lineup.ground.is_some() { "Edit the map" } @else { "Add a map" }
            }
        }
    }
}

fn summary(layout: &Layout) -> String {
    let [width, height] = layout.size.map(f64::round);
    format!("{width}' by {height}', with {}.", count(layout.doors.len() as i64, "door"))
}

/// Where the map comes from: a file, or a blank grid of some size.
fn source(call: &Call, lineup: &Lineup) -> Markup {
    let square = f64::from(call.rules().book().map.square);
    let [across, down] =
        lineup.ground.as_ref().map_or(USUAL_SIZE, |it| it.size.map(|feet| (feet / square).round() as u16));
    let has_picture = lineup.map.as_ref().is_some_and(|name| call.visit.has_picture(name));
    html! {
        section #source.card.stack.tight {
            form #upload-map.row method="post" data-auto data-largest=(LARGEST_MAP) {
                (hidden("do", Edit::Upload))
                label.button { "Upload a map" input type="file" name="map" data-droppable; }
                small { "Or drop it here: a picture, or a Universal VTT file from Dungeondraft or DungeonFog." }
            }
            @if lineup.map.is_some() && !has_picture { p.soft { "Its picture is not here, so upload it again." } }
            @if !has_picture {
                form #size.row.fields method="post" data-stored {
                    (number("Squares across", "across", across))
                    (number("Down", "down", down))
                    @if lineup.ground.is_some() { (button(Edit::Size, "Resize")) }
                    @else { (primary(Edit::Size, "Start with a blank grid")) }
                }
            }
            @if let Some(layout) = &lineup.ground {
                small { (summary(layout)) }
                form #drop-map.row method="post" {
                    @if lineup.map.is_some() { (quiet(Edit::DropPicture, "Remove the picture", "Remove the picture")) }
                    (quiet(Edit::DropMap, "Remove the map", "Remove the map"))
                }
            }
        }
    }
}

fn tools(has_picture: bool) -> Vec<Tool> {
    let mut tools = vec![
        Tool::new("Move", Icon::Move, Gesture::Move, "", "Drag the fighters to where they start."),
        Tool::new("Room", Icon::Room, Gesture::Box, Edit::Room, "Drag from one corner to the opposite one."),
        Tool::new("Wall", Icon::Wall, Gesture::Line, Edit::Wall, "Drag along it, or tap each of its corners."),
        Tool::new("Door", Icon::Door, Gesture::Line, Edit::Door, "Drag along a wall. The door makes its own gap."),
        Tool::new("Obstacle", Icon::Fence, Gesture::Line, Edit::Obstacle, "Drag along a table, a fence or the like."),
        Tool::new("Rough", Icon::Waves, Gesture::Box, Edit::Rough, "Drag from one corner to the opposite one."),
        Tool::new("Erase", Icon::Eraser, Gesture::Point, Edit::Erase, "Tap what is to go."),
        Tool::ruler(),
    ];
    if has_picture {
        let hint = "Click opposite corners of one of the picture's squares, or of a block of them.";
        tools.push(Tool::new("Line up", Icon::Grid, Gesture::FreeBox, Edit::LineUp, hint));
    }
    tools
}

fn editor(call: &Call, scene: &Encounter, portraits: &Portraits) -> Markup {
    let Some(ground) = &scene.ground else { return html! {} };
    let (chart, layout, (roster, state)) = (Chart::of(ground), ground.layout(), scene.muster());
    let has_picture = ground.picture().is_some_and(|name| call.visit.has_picture(name));
    let frame = MapFrame {
        key: format!("{:?}", layout.size),
        bounds: layout.bounds().widened(ground.rules().square.into()),
        focus: layout.bounds().centre(),
        square: ground.rules().square,
        grid: layout.grid,
        tools: tools(has_picture),
        on_tap: None,
        preview: None,
        prompt: None,
    };
    let drawing = html! {
        (map::floor(&chart, has_picture.then_some("")))
        path #walls.walls d=(map::lines(&chart.walls)) {}
        g #doors { @for &(id, door) in &chart.doors { (map::door(id, door, None)) } }
        (map::tokens(&tokens(scene, &roster, &state, portraits)))
    };
    let doors = DoorState::ALL.iter().map(|state| (state, state));
    let under = html! {
        div #map-options.map-options.row.fields {
            span data-for-tool="Door" { (select("The door is", "door", doors, DoorState::Closed.id())) }
            span data-for-tool="Line up" { (number("Squares across, between the two corners", "squares", 1)) }
            button type="button" data-undo-stroke title="Ctrl+Z" { "Take back" }
            label.check { input type="checkbox" name="snap" checked; "Snap to the grid" }
            (cut_off(ground, Scene { roster: &roster, state: &state }))
        }
    };
    frame.render(drawing, under)
}

/// Each fighter with his side's place and his own within it.
fn places(roster: &Roster) -> impl Iterator<Item = (Who, String)> {
    roster.everyone().map(move |who| {
        let nth = roster.everyone().take(who.index()).filter(|&other| !roster.are_foes(who, other)).count();
        (who, format!("{}|{nth}", roster.side_of(who)))
    })
}

/// A side with nobody on it yet has a flag where it starts.
fn tokens<'a>(scene: &'a Encounter, roster: &'a Roster, state: &State, portraits: &'a Portraits) -> Vec<Token<'a>> {
    let token = |name: &'a str, at, side: usize, place: String, portrait| Token {
        id: place.replace('|', "-"),
        name,
        at,
        portrait,
        looks: if side == roster.party_side() { Vec::new() } else { vec!["foe"] },
        hits: None,
        badges: Vec::new(),
        about: name.into(),
        actions: Actions { drag: Some(format!("{}|{place}", Edit::Place)), ..Actions::default() },
    };
    let mut tokens = Vec::new();
    for (who, place) in places(roster) {
        let (profile, creature) = (roster.profile(who), roster.profile(who).creature.clone());
        let picture = creature.clone().and_then(|kind| portraits.of(&Sitter::Creature(kind)));
        let portrait = Portrait {
            name: &profile.name,
            is_creature: creature.is_some(),
            kind: creature.unwrap_or_default(),
            picture,
        };
        tokens.extend(state[who].at.map(|at| token(roster.name(who), at, roster.side_of(who), place, portrait)));
    }
    for (place, side) in scene.sides.iter().enumerate().filter(|(_, side)| side.members.is_empty()) {
        let flag = Portrait { name: &side.name, kind: Id::new("side"), is_creature: false, picture: None };
        tokens.extend(side.at.map(|at| token(&side.name, at, place, format!("{place}|all"), flag)));
    }
    tokens
}

/// Says so if no way leads to some of the foes, since the fight would then be a draw.
fn cut_off(ground: &Ground, scene: Scene<'_>) -> Markup {
    const MOST_TRIED: usize = 12;
    let doors = Default::default();
    let (foes, party): (Vec<Who>, Vec<Who>) = scene.state.everyone().partition(|&who| scene.roster.opposes_party(who));
    let start = party.first().and_then(|&who| scene.state[who].at);
    let is_cut_off = |&foe: &Who| {
        start.zip(scene.state[foe].at).is_some_and(|(from, to)| ground.with(&doors).shortest_walk(from, to).is_none())
    };
    let names: Vec<&str> =
        foes.into_iter().take(MOST_TRIED).filter(is_cut_off).map(|it| scene.roster.name(it)).collect();
    html! {
        @if !names.is_empty() {
            small #cut-off.grow.bad {
                "The party has no way to " (list(names, "or")) ", unless you open a locked or secret door for them."
            }
        }
    }
}

fn without_dragging(scene: &Encounter) -> Markup {
    let (roster, state) = scene.muster();
    let sides =
        scene.sides.iter().enumerate().map(|(place, side)| (format!("{place}|all"), format!("All of {}", side.name)));
    let fighters = places(&roster)
        .filter_map(|(who, place)| Some((place, format!("{}, at {}", roster.name(who), state[who].at?))));
    let strokes = [
        (Edit::Wall, "Wall"),
        (Edit::Room, "Room"),
        (Edit::Door, "Door"),
        (Edit::Obstacle, "Obstacle"),
        (Edit::Rough, "Rough"),
    ];
    html! {
        details #typed.card {
            summary { "Without dragging" }
            div.stack {
                small { "A position is feet across and feet down from the top left corner." }
                form #place-typed.row.fields method="post" {
                    (must_choose("Put", "who", sides.chain(fighters)))
                    (short("At", "at", "25,10"))
                    (button(Edit::Place, "Put there"))
                }
                form #draw-typed.row.fields method="post" {
                    (short("From", "from", "0,0"))
                    (short("To", "at", "30,20"))
                    (select("A door is", "door", DoorState::ALL.iter().map(|it| (it, it)), DoorState::Closed.id()))
                    @for (edit, label) in strokes { (button(edit, &format!("Add: {label}"))) }
                }
                form #erase-typed.row.fields method="post" {
                    (short("What is at", "at", "25,10"))
                    (button(Edit::Erase, "Erase it"))
                }
            }
        }
    }
}
