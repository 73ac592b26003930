//! The ground: distance, paths, sight, cover and areas. No other module does geometry.
//!
//! A [`Layout`] is a map as it is drawn and stored. A [`Ground`] is one made ready for questions, and a [`Terrain`] is
//! that with its doors as they now stand. On the open plane there is none of these, and a [`Point`] answers for itself.

mod barriers;
mod buckets;
mod doors;
mod drawing;
mod fog;
mod gaps;
mod grid;
mod ground;
mod layout;
mod line;
mod memo;
mod moving;
mod point;
mod route;
mod segment;
mod shelter;
mod sight;
#[cfg(test)]
mod tests;
mod uvtt;
mod waypoints;

pub(crate) use self::{
    doors::{Door, DoorId, DoorState, Doors, Swung},
    drawing::Stroke,
    fog::Explored,
    grid::{Grid, Rect},
    ground::{Ground, Terrain},
    layout::{Layout, names_picture},
    line::Line,
    moving::{Allowance, Heading, Walk},
    point::Point,
    segment::Segment,
    sight::Cover,
    uvtt::UniversalVtt,
};
