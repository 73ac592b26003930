//! Reading files up to a limit, and writing them whole or not at all.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use super::{Error, Result};

pub(super) const MB: u64 = 1 << 20;

pub(super) fn fault(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Unreadable(format!("{}: {cause}", path.display()))
}

pub(super) fn read(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| fault(path, error))?;
    if bytes.len() as u64 > limit {
        return Err(fault(path, format!("the file is over the limit of {} MB", limit / MB)));
    }
    String::from_utf8(bytes).map_err(|_| fault(path, "the file is not UTF-8 text; save it as UTF-8"))
}

/// Writes beside the file and renames, so that a crash leaves the old text or the new.
pub(super) fn write(path: &Path, text: impl AsRef<[u8]>) -> Result {
    // Through a link, it is the file linked to that is replaced.
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = real.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let replace = || {
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = real.metadata() {
            if !old.is_file() {
                return std::fs::write(&real, &text);
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(text.as_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(&real)?;
        Ok(())
    };
    replace().map_err(|error: std::io::Error| fault(path, error))
}
