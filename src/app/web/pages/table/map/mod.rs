//! The table's map. Like the rest of the page, it is made from what its viewer may know.

mod overlay;
mod pointing;
mod strip;
mod tokens;

use maud::{Markup, html};

pub(super) use self::{
    overlay::caught_in_words,
    pointing::{attacks_from_here, preview},
    strip::controls,
};
use super::{button::Button, view::View};
use crate::{
    app::web::{
        pages::parts::{
            Icon,
            map::{self, Gesture, MapFrame, Tool},
        },
        request::piece,
    },
    field::{Door, DoorId, DoorState, Point, Rect},
    fight::Who,
    play::{Chart, Prompt, Row, Viewer},
};

/// So many feet are shown round the fighters, on the open plane.
const MARGIN: f64 = 20.0;

impl View<'_> {
    /// The fighter who is declaring, if the viewer may declare for him.
    fn declarer(self) -> Option<Who> {
        self.asked().filter(|&who| self.fight().waits_for() == Prompt::Declare(who))
    }

    /// The fighter whom the viewer can walk or plan a move for. Between fights, the GM places them instead.
    fn mover(self) -> Option<Who> {
        if self.fight().is_fighting() { self.declarer() } else { self.hero() }
    }
}

/// None unless the fight has positions.
pub(super) fn draw(view: View<'_>, rows: &[Row]) -> Option<Markup> {
    let fight = view.fight();
    let chart = fight.chart(view.viewer);
    let positions: Vec<Point> = rows.iter().filter_map(|row| row.at).collect();
    if chart.is_none() && positions.is_empty() {
        return None;
    }
    let square = chart.as_ref().map_or(&fight.rules().book().map, |chart| chart.ground.rules()).square;
    // On the open plane, those at round numbers stand in the middles of squares.
    let half_a_square = Point::default().east(f64::from(square) / 2.0).south(f64::from(square) / 2.0);
    let grid = chart.as_ref().map_or(half_a_square, |chart| chart.ground.layout().grid);
    let own = view.hero().and_then(|hero| fight.scene().state[hero].at);
    let of_party = || rows.iter().find(|row| !fight.roster.opposes_party(row.who))?.at;
    let bounds = bounds(view, chart.as_ref(), &positions);
    let frame = MapFrame {
        key: view.seated.token(&(&fight.situation().scene, chart.as_ref().map(|it| it.ground.layout().size))),
        bounds,
        focus: own.or_else(of_party).unwrap_or(bounds.centre()),
        square,
        grid,
        tools: if view.screen.is_tv { Vec::new() } else { tools(view, chart.is_some()) },
        on_tap: on_tap(view),
        preview: Some(format!("/tables/{}/preview", view.call.id)),
        prompt: view.declarer().and(fight.prompt_id()),
    };
    let best_attack = view.declarer().and_then(|who| attacks_from_here(view, who).into_iter().next());
    let drawing = html! {
        @match &chart {
            Some(chart) => (piece("floor", map::floor(chart, picture_query(view, chart).as_deref()))),
            None => (piece("floor", map::open_plane(square, grid))),
        }
        (piece("ranges", overlay::ranges(view)))
        @if let Some(chart) = &chart {
            (piece("fog", map::fog(chart, view.is_gm())))
            (piece("walls", html! { path #walls.walls d=(map::lines(&chart.walls)) {} }))
            (piece("doors", html! {
                g #doors { @for &(id, door) in &chart.doors { (map::door(id, door, on_door(view, id, door))) } }
            }))
        }
        (piece("plans", overlay::plans(view, rows)))
        (tokens::draw(view, rows, best_attack.as_ref().and_then(|attack| attack.target)))
        (overlay::ping(view))
    };
    Some(piece("map", frame.render(drawing, strip::under_the_map(view, best_attack.as_ref()))))
}

/// A player's view is of what the party has seen.
fn bounds(view: View<'_>, chart: Option<&Chart<'_>>, positions: &[Point]) -> Rect {
    let Some(chart) = chart else { return Rect::around(positions.iter().copied()).widened(MARGIN) };
    let explored = chart.explored.iter().flatten().flat_map(|patch| [patch.top_left, patch.bottom_right]);
    let known = Rect::around(explored.chain(positions.iter().copied()));
    if view.is_gm() { chart.ground.layout().bounds() } else { known }.widened(chart.ground.rules().square.into())
}

fn picture_query(view: View<'_>, chart: &Chart<'_>) -> Option<String> {
    chart.ground.picture().filter(|name| view.call.visit.has_picture(name)).map(|_| format!("?table={}", view.call.id))
}

fn tools(view: View<'_>, has_fog: bool) -> Vec<Tool> {
    let hint = match (view.is_gm(), view.mover()) {
        (true, Some(_)) => "Drag the one who is declaring, to plan his move. Anyone else goes where you drop him.",
        (true, None) => "Drag anyone to put him elsewhere. Tap a door to open or close it.",
        (false, Some(_)) => "Drag your token, or tap where to go.",
        (false, None) => "You can move on your turn.",
    };
    let mut tools = vec![Tool::new("Move", Icon::Move, Gesture::Move, "", hint)];
    if view.is_gm() && view.mover().is_some() {
        tools.push(Tool::new("Place", Icon::Pin, Gesture::Place, "", "Anyone goes where you drop him, for no AP."));
    }
    for spell in view.declarer().into_iter().flat_map(|who| pointing::area_spells(view, who)) {
        let (label, action) = (format!("Aim {}", spell.name), Button::Aim.on(&spell.key));
        tools.push(Tool::new(&label, Icon::Crosshair, Gesture::Aim, action, "Drag it to its spot, and let go."));
    }
    tools.push(Tool::ruler());
    tools.push(Tool::new("Ping", Icon::Radar, Gesture::Point, Button::Ping, "Tap a spot, to show it to everyone."));
    if view.is_gm() && has_fog {
        tools.push(Tool::new("Lift fog", Icon::Eye, Gesture::Box, Button::LiftFog, "Drag over what they may see."));
        tools.push(Tool::new("Lay fog", Icon::Cloud, Gesture::Box, Button::LayFog, "Drag over what they may not see."));
    }
    tools
}

fn on_tap(view: View<'_>) -> Option<String> {
    let selected = view.selected();
    let place = (view.is_gm() && !selected.is_empty()).then(|| Button::Place.on(&view.token_of_all(&selected)));
    view.mover().map(|who| Button::Move.on(&view.token(who))).or(place)
}

fn on_door(view: View<'_>, id: DoorId, door: Door) -> Option<String> {
    if view.is_gm() {
        let fight = view.fight();
        let as_drawn = fight.scene().terrain()?.ground.layout().doors.get(usize::from(id.0))?;
        // One that the GM opens and closes behind the party's back stays a secret.
        let is_a_secret = as_drawn.state == DoorState::Secret && fight.known_door(id, &Viewer::ONLOOKER).is_none();
        let shut = if is_a_secret { DoorState::Secret } else { DoorState::Closed };
        let next = if door.state == DoorState::Open { shut } else { DoorState::Open };
        return Some(format!("{}|{next}", Button::SetDoor.on(&id.to_string())));
    }
    view.mover().map(|who| pointing::to_door(view, who, id, door))
}
