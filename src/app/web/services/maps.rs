//! Giving a scene the map from a file.

use super::{lineup::Lineup, visit::Visit};
use crate::{
    app::{Error, Result, maps::MapFile},
    field::Layout,
};

impl Visit {
    /// A Universal VTT file takes the place of all that was drawn. A bare picture goes under it.
    pub fn give_map(&self, lineup: &mut Lineup, upload: &[u8]) -> Result {
        let file = MapFile::read(upload)?;
        let mut layout = file.layout(self.rules.book().map.square)?;
        let old = lineup.ground.take();
        if old.is_none() {
            lineup.forget_positions();
        }
        if let Some(drawn) = old.filter(|old| !old.is_blank() && matches!(file, MapFile::Picture(_))) {
            layout.scale(drawn.size[0] / layout.size[0]);
            layout = Layout { size: layout.size, ..drawn };
        }
        layout.check().map_err(Error::Refused)?;
        lineup.map = file.picture()?.map(|picture| self.keep_map_picture(&picture)).transpose()?;
        lineup.ground = Some(layout);
        Ok(())
    }
}
