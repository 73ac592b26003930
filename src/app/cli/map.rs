//! `novus map`: what a map holds, and how two points on it stand to each other.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{console::say, context::Context};
use crate::{
    Encounter,
    app::{Error, Result, files},
    field::{Doors, Ground, Point},
    text::count,
};

#[derive(Debug, Args)]
pub(super) struct Survey {
    /// A Universal VTT file, a picture, or an encounter that has a map
    file: PathBuf,
    /// In feet from the top left corner
    #[arg(long, value_name = "X,Y", requires = "to", allow_hyphen_values = true)]
    from: Option<Point>,
    #[arg(long, value_name = "X,Y", requires = "from", allow_hyphen_values = true)]
    to: Option<Point>,
}

#[derive(Serialize)]
struct Findings {
    width: serde_json::Number,
    height: serde_json::Number,
    doors: usize,
    walls: usize,
    #[serde(flatten)]
    between: Option<Between>,
}

#[derive(Serialize)]
struct Between {
    sight: bool,
    /// None if there is no way.
    feet: Option<f64>,
}

impl Survey {
    pub fn run(self, context: &Context) -> Result {
        let ground = self.ground(context)?;
        let (layout, doors) = (ground.layout(), Doors::default());
        let [width, height] = layout.size.map(in_json);
        if let Some(off) = self.from.into_iter().chain(self.to).find(|&point| !layout.bounds().contains(point)) {
            return Err(Error::Refused(format!("{off} is off the map, which is {width} by {height}")));
        }
        let terrain = ground.with(&doors);
        let between = self.from.zip(self.to).map(|(from, to)| Between {
            sight: terrain.sees(from, to),
            feet: terrain.shortest_walk(from, to).map(|feet| (feet * 10.0).round() / 10.0),
        });
        let findings = Findings { width, height, doors: layout.doors.len(), walls: ground.walls().len(), between };
        context.show(&findings, || say(findings.words()))
    }

    fn ground(&self, context: &Context) -> Result<Ground> {
        let is_encounter = self.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_encounter {
            let Encounter { ground, .. } = context.scene(&self.file)?;
            return ground.ok_or_else(|| files::fault(&self.file, "this encounter has no map"));
        }
        let layout = context.layout(&self.file)?;
        Ground::new(layout, None, &context.rules.book().map).map_err(|cause| files::fault(&self.file, cause))
    }
}

/// A whole number of feet is written as one.
fn in_json(feet: f64) -> serde_json::Number {
    let exact = serde_json::Number::from_f64(feet).filter(|_| feet.fract() != 0.0);
    exact.unwrap_or((feet as i64).into())
}

impl Findings {
    fn words(&self) -> String {
        let Self { width, height, doors, walls, between } = self;
        let (doors, walls) = (count(*doors as i64, "door"), count(*walls as i64, "piece"));
        let mut words = format!("{width}' by {height}', with {doors} and {walls} of wall.");
        if let Some(Between { sight, feet }) = between {
            words += if *sight { "\nIn sight. " } else { "\nNot in sight. " };
            words += &feet.map_or("There is no way there.".into(), |feet| format!("A walk of {feet}'."));
        }
        words
    }
}
