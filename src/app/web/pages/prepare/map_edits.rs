//! What each stroke and button of the map's page does to a scene.

use super::edits::Change;
use crate::{
    Encounter,
    app::{
        Error, Result,
        web::{
            request::{Call, argument, unknown_button},
            services::lineup::Lineup,
        },
    },
    field::{Layout, Line, Point, Stroke},
    text::keywords,
};

/// For a side of a blank grid.
const SQUARES: std::ops::RangeInclusive<u16> = 1..=200;

keywords! {
    pub(super) enum Edit {
        /// Makes a blank grid, or changes the size of one.
        Size = "size",
        Upload = "upload",
        DropPicture = "drop-picture",
        DropMap = "drop-map",
        Wall = "wall",
        Room = "room",
        Door = "door",
        Obstacle = "obstacle",
        Rough = "rough",
        Erase = "erase",
        LineUp = "line-up",
        /// What is placed follows: a side's place, and then a fighter's among its members.
        Place = "place",
    }
}

pub(super) fn press(call: &Call, lineup: &mut Lineup) -> Result<Change> {
    let [word, ..] = call.form.pressed();
    let form = &call.form;
    let done = match argument(word)? {
        Edit::Size => resize(call, lineup)?,
        Edit::Place => place(call, lineup)?,
        Edit::Upload => {
            call.visit.give_map(lineup, &call.body)?;
            uploaded(layout(lineup)?)
        }
        Edit::DropPicture => {
            lineup.map = None;
            "The picture is taken away.".into()
        }
        Edit::DropMap => {
            (lineup.map, lineup.ground) = (None, None);
            lineup.forget_positions();
            "The map is taken away.".into()
        }
        Edit::Wall => draw(call, lineup, Stroke::Wall, "A wall")?,
        Edit::Room => draw(call, lineup, Stroke::Room, "A room")?,
        Edit::Door => draw(call, lineup, Stroke::Door(form.optional("door")?.unwrap_or_default()), "A door")?,
        Edit::Obstacle => draw(call, lineup, Stroke::Obstacle, "A low obstacle")?,
        Edit::Rough => draw(call, lineup, Stroke::Rough, "Rough ground")?,
        Edit::Erase => {
            let erased = layout(lineup)?.erase(form.value("at")?);
            format!("The {} is erased.", erased.ok_or(Error::Refused("there is nothing there to erase".into()))?)
        }
        Edit::LineUp => line_up(call, lineup)?,
    };
    lineup.ground.iter().try_for_each(Layout::check).map_err(Error::Refused)?;
    Ok(Change::Removal(done))
}

fn layout(lineup: &mut Lineup) -> Result<&mut Layout> {
    lineup.ground.as_mut().map_or_else(unknown_button, Ok)
}

fn uploaded(layout: &Layout) -> String {
    if layout.is_blank() {
        return "The picture is in. If its squares do not match the grid, use Line up. Then draw its walls.".into();
    }
    "The map is in. Drag the party and the foes to where they start.".into()
}

fn resize(call: &Call, lineup: &mut Lineup) -> Result<String> {
    let square = f64::from(call.rules().book().map.square);
    let feet = |field: &str| call.form.number(field, SQUARES).map(|squares| f64::from(squares) * square);
    let size = [feet("across")?, feet("down")?];
    if lineup.ground.is_none() {
        lineup.forget_positions();
    }
    let layout = lineup.ground.get_or_insert_default();
    layout.size = size;
    layout.check().map_err(Error::Refused)?;
    let bounds = layout.bounds();
    let is_anyone_off_it = lineup.positions_mut().any(|position| !bounds.contains(*position));
    let moved = if is_anyone_off_it { " Those who were off it now stand at its edge." } else { "" };
    Ok(format!("The map is {}' by {}'.{moved}", size[0], size[1]))
}

fn draw(call: &Call, lineup: &mut Lineup, stroke: Stroke, what: &str) -> Result<String> {
    let (from, to) = (call.form.value("from")?, call.form.value("at")?);
    // Those who gather round one spot would otherwise shift with each wall that is drawn among them.
    if let Ok(scene) = call.visit.read_scene(&lineup.text()) {
        pin(lineup, spots_by_side(&scene));
    }
    layout(lineup)?.draw(stroke, from, to).map_err(|cause| Error::Refused(cause.into()))?;
    Ok(format!("{what} is drawn."))
}

fn line_up(call: &Call, lineup: &mut Lineup) -> Result<String> {
    let (one, other) = (call.form.value("from")?, call.form.value("at")?);
    let (squares, square) = (call.form.number("squares", SQUARES)?, call.rules().book().map.square);
    let factor = layout(lineup)?.line_up(one, other, squares, square).map_err(|cause| Error::Refused(cause.into()))?;
    lineup.positions_mut().for_each(|position| *position = position.scaled(factor));
    let [across, down] = layout(lineup)?.size.map(|feet| (feet / f64::from(square)).round());
    Ok(format!("The grid is lined up. The picture is {across} squares by {down}."))
}

/// Everyone is first given the spot that he is shown on, so that moving one does not shift those who stood round him.
fn place(call: &Call, lineup: &mut Lineup) -> Result<String> {
    let [_, side, nth, _] = call.form.pressed();
    let chosen = if side.is_empty() { call.form.filled("who")?.split_once('|') } else { Some((side, nth)) };
    let (side, nth) = chosen.map_or_else(unknown_button, Ok)?;
    let (side, spot): (usize, Point) = (argument(side)?, call.form.value("at")?);
    if !layout(lineup)?.bounds().contains(spot) {
        return Err(Error::Refused("that is off the map".into()));
    }
    let scene = call.visit.read_scene(&lineup.text()).map_err(|fault| Error::Refused(fault.cause().into()))?;
    let mut spots = spots_by_side(&scene);
    match argument::<usize>(nth) {
        Ok(nth) => *spots.get_mut(side).and_then(|it| it.get_mut(nth)).ok_or(Error::Missing("fighter"))? = spot,
        // It is the whole side, which gathers round the spot.
        Err(_) => spots.get_mut(side).ok_or(Error::Missing("side"))?.fill(spot),
    }
    // A side that has nobody on it yet has only this.
    lineup.sides.get_mut(side).ok_or(Error::Missing("side"))?.at = Some(spot);
    pin(lineup, spots);
    Ok(format!("Moved to {spot}."))
}

/// Writes down a spot for every fighter of every side.
fn pin(lineup: &mut Lineup, spots_by_side: Vec<Vec<Point>>) {
    for (entry, spots) in lineup.sides.iter_mut().zip(spots_by_side) {
        entry.at = spots.first().copied().or(entry.at).map(Point::rounded);
        let mut spots = spots.into_iter().map(Point::rounded);
        for member in &mut entry.members {
            let own: Vec<Point> = spots.by_ref().take(member.count().into()).collect();
            (member.at, member.spots) =
                if own.len() > 1 { (None, Some(Line(own))) } else { (own.first().copied(), None) };
        }
    }
}

fn spots_by_side(scene: &Encounter) -> Vec<Vec<Point>> {
    let (roster, state) = scene.muster();
    let mut spots = vec![Vec::new(); scene.sides.len()];
    state.everyone().for_each(|who| spots[roster.side_of(who)].extend(state[who].at));
    spots
}
