//! A scene and its pictures in one ZIP file. Unpacked into a folder, they are what the command line reads.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::{lineup::Lineup, visit::Visit};
use crate::app::{
    Error, Result,
    files::{self, MB},
    maps::{LARGEST_MAP, MapFile},
    words::file_stem,
};

/// A folder with a scene in it has a handful.
const MOST_FILES: usize = 200;

pub fn is_bundle(upload: &[u8]) -> bool {
    upload.starts_with(b"PK\x03\x04")
}

struct Bundle<'a>(ZipArchive<Cursor<&'a [u8]>>);

fn unreadable(error: ZipError) -> Error {
    Error::Unreadable(format!("that ZIP file cannot be read: {error}"))
}

/// Its name without its folders, in lower case.
fn bare_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase()
}

impl Bundle<'_> {
    fn names(&mut self) -> Vec<String> {
        let places = 0..self.0.len();
        let name = |place: usize| Some(bare_name(&self.0.by_index_raw(place).ok()?.name().ok()?));
        places.map(name).map(Option::unwrap_or_default).collect()
    }

    fn read(&mut self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let Some(place) = self.names().iter().position(|it| *it == bare_name(name)) else { return Ok(None) };
        files::read_from(name.as_ref(), self.0.by_index(place).map_err(unreadable)?, limit).map(Some)
    }

    /// The text of its one scene. There may be characters beside it, and a Mac's own notes on each file.
    fn scene(&mut self) -> Result<String> {
        let mut scenes = Vec::new();
        for name in self.names().iter().filter(|name| name.ends_with(".toml") && !name.starts_with("._")) {
            let bytes = self.read(name, MB)?.unwrap_or_default();
            let text = files::as_text(name.as_ref(), &bytes)?;
            let lineup = Lineup::read(text).map_err(|error| files::fault(name.as_ref(), error))?;
            scenes.extend((!lineup.sides.is_empty() || lineup.map.is_some()).then(|| text.to_owned()));
        }
        let count = scenes.len();
        let [scene] = scenes.try_into().map_err(|_| {
            Error::Unreadable(format!("a ZIP file to import holds one scene, and this one holds {count}"))
        })?;
        Ok(scene)
    }
}

impl Visit {
    /// None for a scene whose map has no picture, since its text is then the whole map.
    pub fn bundle(&self, name: &str, text: &str) -> Result<Option<Vec<u8>>> {
        let lineup = Lineup::read(text)?;
        if !lineup.map.as_ref().is_some_and(|picture| self.has_picture(picture)) {
            return Ok(None);
        }
        let mut files = vec![(format!("{}.toml", file_stem(name)), text.as_bytes().to_vec())];
        for picture in lineup.map.into_iter().chain(lineup.picture).filter(|picture| self.has_picture(picture)) {
            files.push((picture.clone(), self.picture(&picture, None)?.bytes));
        }
        files.dedup();
        zipped(&files).map(Some).map_err(|error| Error::Failed(format!("the ZIP file could not be made: {error}")))
    }

    /// Stores a bundle's pictures, and gives its scene's text with their new names and its whole layout.
    pub fn unbundle(&self, upload: &[u8]) -> Result<String> {
        let mut bundle = Bundle(ZipArchive::new(Cursor::new(upload)).map_err(unreadable)?);
        if bundle.0.len() > MOST_FILES {
            return Err(Error::Unreadable(format!("a ZIP file to import holds at most {MOST_FILES} files")));
        }
        let text = bundle.scene()?;
        let mut lineup = Lineup::read(&text)?;
        if let Some(name) = lineup.map.clone() {
            let missing = || Error::Unreadable(format!("the scene's map, {name}, is not in the ZIP file"));
            let bytes = bundle.read(&name, LARGEST_MAP)?.ok_or_else(missing)?;
            let file = MapFile::read(&bytes)?;
            let mut layout = file.layout(self.rules.book().map.square)?;
            layout.add(lineup.ground.take().unwrap_or_default());
            lineup.ground = Some(layout);
            lineup.map = file.picture()?.map(|picture| self.keep_map_picture(&picture)).transpose()?;
        }
        if let Some(bytes) = lineup.picture.as_ref().map(|name| bundle.read(name, LARGEST_MAP)).transpose()?.flatten() {
            lineup.picture = Some(self.keep_picture(&bytes)?);
        }
        lineup.text_over(&text)
    }
}

fn zipped(files: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        // Pictures are packed already.
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
