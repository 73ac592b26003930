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
        let is_another_place = |old: &Layout| old.size != layout.size && !matches!(file, MapFile::Picture(_));
        if old.as_ref().is_none_or(is_another_place) {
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
