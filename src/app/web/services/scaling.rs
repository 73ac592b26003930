//! Checking an uploaded picture, and scaling it down. What is kept is written afresh, so nothing else in the file is.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, codecs::jpeg::JpegEncoder, imageops::FilterType,
};

use crate::app::{Error, Result, files::MB};

pub const LARGEST_PICTURE: u64 = 20 * MB;
/// Enough for a phone's photograph. It is checked before the picture is unpacked.
const MOST_PIXELS: u64 = 52_000_000;
/// A map of 45 squares by 45, at the 256 pixels to a square that Dungeondraft exports by default.
const MOST_PIXELS_OF_A_MAP: u64 = 140_000_000;
/// For a laptop or a TV, and for a phone.
const MAP_SIDES: [u32; 2] = [4_096, 2_048];
const PORTRAIT_SIDE: u32 = 256;
const LONGEST_SIDE: u32 = 1_600;
const JPEG_QUALITY: u8 = 85;

#[derive(Clone, Copy)]
pub enum Size {
    /// Cut to a square.
    Portrait,
    Screen,
}

pub struct Scaled {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

pub fn scale_down(upload: &[u8], size: Size) -> Result<Scaled> {
    let picture = decode(upload, MOST_PIXELS)?;
    let scaled = match size {
        Size::Portrait => {
            let side = picture.width().min(picture.height());
            // A face is usually above the middle.
            let square = picture.crop_imm((picture.width() - side) / 2, (picture.height() - side) / 4, side, side);
            fit(square, PORTRAIT_SIDE)
        }
        Size::Screen => fit(picture, LONGEST_SIDE),
    };
    encode(&scaled).map_err(unwritten)
}

/// A large JPEG and a small one.
pub fn scale_map(upload: &[u8]) -> Result<[Vec<u8>; 2]> {
    let [large_side, small_side] = MAP_SIDES;
    let shrink = |picture: DynamicImage, side: u32| {
        if picture.width().max(picture.height()) > side { picture.thumbnail(side, side) } else { picture }
    };
    let large = DynamicImage::from(shrink(decode(upload, MOST_PIXELS_OF_A_MAP)?, large_side).into_rgb8());
    let large_bytes = as_jpeg(&large).map_err(unwritten)?;
    Ok([large_bytes, as_jpeg(&shrink(large, small_side)).map_err(unwritten)?])
}

fn unwritten(error: ImageError) -> Error {
    Error::Failed(format!("the picture could not be written: {error}"))
}

fn decode(upload: &[u8], most_pixels: u64) -> Result<DynamicImage> {
    let format = image::guess_format(upload).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| Error::Unreadable("that is not a JPEG, PNG or WebP picture".into()))?;
    let damaged = |_| Error::Unreadable("that picture is damaged".into());
    let mut decoder = ImageReader::with_format(Cursor::new(upload), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    // One with 16 bits to a colour takes twice the room.
    if u64::from(width) * u64::from(height) > most_pixels || decoder.total_bytes() > 4 * MOST_PIXELS_OF_A_MAP {
        let limit = format!("a picture has at most {} megapixels", most_pixels / 1_000_000);
        return Err(Error::Refused(format!("{limit}, and this is {width} by {height} pixels; save it smaller")));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn fit(picture: DynamicImage, longest_side: u32) -> DynamicImage {
    match picture.width().max(picture.height()) {
        side if side <= longest_side => picture,
        // The finer filter needs far more memory, and from this size gains nothing.
        side if side > 2 * longest_side => picture.thumbnail(longest_side, longest_side),
        _ => picture.resize(longest_side, longest_side, FilterType::CatmullRom),
    }
}

/// A JPEG is far smaller, but cannot be seen through.
fn encode(picture: &DynamicImage) -> std::result::Result<Scaled, ImageError> {
    let mut bytes = Vec::new();
    let with_alpha = picture.to_rgba8();
    if with_alpha.pixels().any(|pixel| pixel[3] < u8::MAX) {
        with_alpha.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
        return Ok(Scaled { bytes, extension: "png" });
    }
    Ok(Scaled { bytes: as_jpeg(picture)?, extension: "jpg" })
}

fn as_jpeg(picture: &DynamicImage) -> std::result::Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    picture.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?;
    Ok(bytes)
}
