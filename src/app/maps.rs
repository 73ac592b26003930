//! The files that a map comes from: a picture, or a Universal VTT file with its walls and doors.

use std::{borrow::Cow, io::Cursor};

use base64::Engine;
use image::ImageReader;

use super::{Error, Result, files::MB};
use crate::field::{Layout, UniversalVtt};

pub(super) const LARGEST_MAP: u64 = 100 * MB;
/// What a bare picture is taken to have until its grid is lined up. Most battle maps are sold at this.
const PIXELS_TO_A_SQUARE: f64 = 70.0;
/// A picture that would be wider than this many squares, or narrower than a few, has some other scale.
const USUAL_SQUARES: (f64, f64) = (4.0, 100.0);

pub(super) enum MapFile<'a> {
    Picture(&'a [u8]),
    Vtt(UniversalVtt<'a>),
}

impl<'a> MapFile<'a> {
    /// It goes by what is in the file, since exporters do not agree on an extension.
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if image::guess_format(bytes).is_ok() {
            return Ok(Self::Picture(bytes));
        }
        let text = str::from_utf8(bytes).map_err(|_| {
            Error::Unreadable("a map is a PNG, JPEG or WebP picture, or a Universal VTT file saved as UTF-8".into())
        })?;
        UniversalVtt::parse(text).map(Self::Vtt).map_err(Error::Unreadable)
    }

    /// For squares of so many feet.
    pub fn layout(&self, square: u16) -> Result<Layout> {
        let bytes = match self {
            Self::Vtt(file) => return file.layout(square).map_err(Error::Unreadable),
            Self::Picture(bytes) => bytes,
        };
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok();
        let (width, height) = reader.and_then(|it| it.into_dimensions().ok()).ok_or_else(damaged_picture)?;
        let longest = f64::from(width.max(height));
        let squares = (longest / PIXELS_TO_A_SQUARE).clamp(USUAL_SQUARES.0, USUAL_SQUARES.1);
        let feet = |pixels: u32| (f64::from(pixels) / longest * squares * f64::from(square) * 100.0).round() / 100.0;
        Ok(Layout::blank([feet(width), feet(height)]))
    }

    /// The bytes of its picture, if it has one.
    pub fn picture(&self) -> Result<Option<Cow<'a, [u8]>>> {
        match self {
            Self::Picture(bytes) => Ok(Some(Cow::Borrowed(bytes))),
            Self::Vtt(file) if file.image.is_empty() => Ok(None),
            Self::Vtt(file) => {
                let decoded = base64::engine::general_purpose::STANDARD.decode(file.image.as_bytes());
                Ok(Some(decoded.map_err(|_| damaged_picture())?.into()))
            }
        }
    }
}

fn damaged_picture() -> Error {
    Error::Unreadable("the map's picture is damaged, or is not a PNG, JPEG or WebP".into())
}
