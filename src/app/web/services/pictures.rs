//! The scenes' pictures: checking them on the way in, and who may see them.

use imagesize::ImageType;

use super::visit::Visit;
use crate::app::{
    Error, Result,
    files::MB,
    store::{ID_DIGITS, Pictures, random_id},
};

pub const LARGEST_PICTURE: u64 = 8 * MB;
/// A phone's browser gives up on more.
const MOST_PIXELS: usize = 50_000_000;

pub struct Picture {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

/// Its file name's extension and its media type, by what is in it.
fn kind_of(bytes: &[u8]) -> Result<(&'static str, &'static str)> {
    match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => Ok(("png", "image/png")),
        Ok(ImageType::Jpeg) => Ok(("jpg", "image/jpeg")),
        Ok(ImageType::Gif) => Ok(("gif", "image/gif")),
        Ok(ImageType::Webp) => Ok(("webp", "image/webp")),
        _ => Err(Error::Unreadable("that is not a picture that browsers show; use a JPEG, PNG, WebP or GIF".into())),
    }
}

impl Visit {
    /// Stores a picture, and gives the name that a scene knows it by. No receipt is left, since a scene has yet to.
    pub fn keep_picture(&self, bytes: Vec<u8>) -> Result<String> {
        self.gm_only()?;
        let (extension, _) = kind_of(&bytes)?;
        let size = imagesize::blob_size(&bytes).map_err(|_| Error::Unreadable("that picture is damaged".into()))?;
        if size.width.saturating_mul(size.height) > MOST_PIXELS {
            return Err(Error::Refused(format!("a picture has at most {} megapixels", MOST_PIXELS / 1_000_000)));
        }
        let name = format!("{}.{extension}", random_id(ID_DIGITS));
        self.app.store.write(move |db| Pictures(db).keep(&name, &bytes).and(Ok(name)))
    }

    pub fn has_picture(&self, name: &str) -> bool {
        self.app.store.read(|db| Pictures(db).has(name)).unwrap_or(false)
    }

    /// A player is shown only that of the scene that his party is in.
    pub fn picture(&self, name: &str) -> Result<Picture> {
        if !self.is_gm() {
            let scene = self.view(self.campaign.live_table(), |seated, _| self.scene_at(seated))?;
            if scene.and_then(|scene| scene.picture).as_deref() != Some(name) {
                return Err(Error::Missing("picture"));
            }
        }
        let bytes = self.app.store.read(|db| Pictures(db).get(name))?;
        Ok(Picture { media_type: kind_of(&bytes)?.1, bytes })
    }
}
