//! The one way to read a user's file, and the one way to replace it.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::{Error, Result};

pub(super) const MB: u64 = 1 << 20;

pub(super) fn fault(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Unreadable(format!("{}: {cause}", path.display()))
}

pub(super) fn read(path: &Path, limit: u64) -> Result<String> {
    as_text(path, &read_bytes(path, limit)?).map(str::to_owned)
}

pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| fault(path, error))?;
    read_from(path, file, limit)
}

/// Reads all of a source, which messages call `name`.
pub(super) fn read_from(name: &Path, source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes).map_err(|error| fault(name, error))?;
    if bytes.len() as u64 > limit {
        return Err(Error::TooLarge(format!("{}: the file is over the limit of {} MB", name.display(), limit / MB)));
    }
    Ok(bytes)
}

/// A file's bytes as text. Any other encoding is refused, since a guess could garble a name without a word.
pub(super) fn as_text<'a>(name: &Path, bytes: &'a [u8]) -> Result<&'a str> {
    let advice = "the file is not UTF-8 text; it may be UTF-16 or Windows-1252 (\"ANSI\"), so save it again as UTF-8";
    str::from_utf8(bytes).map_err(|_| fault(name, advice))
}

/// Replaces a file, or makes it. A crash leaves the old content or the new.
pub(super) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result {
    let is_device = path.exists() && !path.is_file();
    let written = if is_device { std::fs::write(path, content) } else { replace(path, content.as_ref(), |_| Ok(())) };
    written.map_err(|error| fault(path, error))
}

/// The same, for a file that holds keys: only its owner can read it.
pub(super) fn write_private(path: &Path, content: &[u8]) -> Result {
    replace(path, content, keep_private).map_err(|error| fault(path, error))
}

/// Makes a new file. It is the disk that says whether the name is taken, since some ignore letter case.
pub(super) fn create(path: &Path, content: impl AsRef<[u8]>) -> Result {
    File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => fault(path, "the file is already there; name a new one"),
        _ => fault(path, error),
    })?;
    write(path, content).inspect_err(|_| {
        // The failure to write is the one worth telling of.
        let _ = std::fs::remove_file(path);
    })
}

/// Syncs the file and then its folder, and leaves no draft behind.
fn replace(path: &Path, content: &[u8], prepare: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    // Through a link, it is the file linked to that is replaced.
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = AtomicWriteFile::open(real)?;
    prepare(draft.as_file())?;
    draft.write_all(content)?;
    draft.commit()
}

#[cfg(unix)]
pub(super) fn keep_private(file: &File) -> io::Result<()> {
    use std::{fs::Permissions, os::unix::fs::PermissionsExt};

    match file.set_permissions(Permissions::from_mode(0o600)) {
        // A memory stick has no owners, and says so.
        Err(error) if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::Unsupported) => Ok(()),
        result => result,
    }
}

/// On Windows, the user's own folders are private already.
#[cfg(not(unix))]
pub(super) fn keep_private(_: &File) -> io::Result<()> {
    Ok(())
}

/// The first of `STEM-1.EXTENSION`, `STEM-2.EXTENSION` and so on that is not in the folder.
pub(super) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// Moves a file out of the way, as from `ford.json` to `ford.old-1.json`, and gives where it now is.
pub(super) fn set_aside(path: &Path) -> Result<PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or("bak".as_ref()).to_string_lossy();
    let aside = unused_path(path.parent().unwrap_or(path), &format!("{stem}.old"), &extension);
    // The write that takes its place syncs the folder.
    std::fs::rename(path, &aside).map_err(|error| fault(path, error))?;
    Ok(aside)
}

/// What is in a folder. One that is not there holds nothing.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    match paths {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        paths => paths.map_err(|error| fault(folder, error)),
    }
}
