//! Keeping pictures and portraits, and who may see them.

use std::collections::HashMap;

use super::{
    scaling::{Size, scale_down, scale_map},
    visit::Visit,
};
use crate::{
    app::{
        Error, Result,
        store::{ID_DIGITS, Pictures, SMALL_COPY, random_id},
    },
    text::Id,
};

pub struct Picture {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

/// Whom a portrait is of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sitter {
    /// A character or an NPC, by its id.
    Stored(String),
    /// All of one kind.
    Creature(Id),
}

impl Sitter {
    fn key(&self) -> String {
        match self {
            Self::Stored(id) => id.clone(),
            Self::Creature(id) => format!("creature.{id}"),
        }
    }
}

/// A campaign's uploaded portraits.
#[derive(Default)]
pub struct Portraits(HashMap<String, String>);

impl Portraits {
    /// The name of his picture.
    pub fn of(&self, sitter: &Sitter) -> Option<&str> {
        self.0.get(&sitter.key()).map(String::as_str)
    }
}

pub fn small_copy_of(name: &str) -> String {
    format!("{SMALL_COPY}{name}")
}

impl Visit {
    /// Stores a picture, and gives its name. No receipt is left, since a scene or a table has yet to take it.
    pub fn keep_picture(&self, upload: &[u8]) -> Result<String> {
        self.gm_only()?;
        self.keep_scaled(upload, Size::Screen)
    }

    /// The same for a map's, of which a small copy is kept too.
    pub fn keep_map_picture(&self, upload: &[u8]) -> Result<String> {
        self.gm_only()?;
        let [large, small] = scale_map(upload)?;
        let name = format!("{}.jpg", random_id(ID_DIGITS));
        self.app.store.write(move |db| {
            Pictures(db).keep(&name, &large)?;
            Pictures(db).keep(&small_copy_of(&name), &small).and(Ok(name))
        })
    }

    fn keep_scaled(&self, upload: &[u8], size: Size) -> Result<String> {
        let scaled = scale_down(upload, size)?;
        let name = format!("{}.{}", random_id(ID_DIGITS), scaled.extension);
        self.app.store.write(move |db| Pictures(db).keep(&name, &scaled.bytes).and(Ok(name)))
    }

    pub fn has_picture(&self, name: &str) -> bool {
        self.app.store.read(|db| Pictures(db).has(name)).unwrap_or(false)
    }

    pub fn portraits(&self) -> Result<Portraits> {
        let stored = self.app.store.read(|db| Pictures(db).portraits(self.campaign.id()))?;
        Ok(Portraits(stored.into_iter().collect()))
    }

    /// With no upload, he goes back to the usual one. A player may set only those of his own characters.
    pub fn set_portrait(&self, sitter: &Sitter, upload: Option<&[u8]>) -> Result {
        match sitter {
            Sitter::Stored(id) if self.npc(id).is_err() => drop(self.own(id)?),
            _ => self.gm_only()?,
        }
        let picture = upload.map(|upload| self.keep_scaled(upload, Size::Portrait)).transpose()?;
        let (campaign, subject) = (self.campaign.id().to_owned(), sitter.key());
        self.write(move |db| Pictures(db).set_portrait(&campaign, &subject, picture.as_deref()))?;
        self.wake_tables();
        Ok(())
    }

    /// A player is shown only portraits, and what is on show at a table: this one, or else the live one.
    pub fn picture(&self, name: &str, table: Option<&str>) -> Result<Picture> {
        if !self.is_gm() && !self.portraits()?.0.values().any(|portrait| portrait == name) {
            let on_show = self.view(table.unwrap_or(self.campaign.live_table()), |seated, _| {
                let of_handout = seated.fight().situation().handout.clone().and_then(|handout| handout.picture);
                let of_map = seated.fight().scene().terrain().and_then(|terrain| terrain.ground.picture());
                let of_scene = self.scene_at(seated).and_then(|scene| scene.picture);
                [of_handout, of_scene, of_map.map(str::to_owned), of_map.map(small_copy_of)]
            })?;
            if !on_show.iter().flatten().any(|shown| shown == name) {
                return Err(Error::Missing("picture"));
            }
        }
        let bytes = self.app.store.read(|db| Pictures(db).get(name))?;
        let format = image::guess_format(&bytes).map_err(|_| Error::Missing("picture"))?;
        Ok(Picture { media_type: format.to_mime_type(), bytes })
    }
}
