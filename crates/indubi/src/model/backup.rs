//! Tells a model as it was learned from one that a person has touched, and never loses the second.

use crate::Error;
use indubi_formats::write_atomically;
use std::fs;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh64::xxh64;

fn seal(text: &[u8]) -> String {
    format!("\n% Checksum {:016x}: if you edit this file, indubi backs it up before replacing it.\n", xxh64(text, 0))
}

/// `text` with its checksum in a last comment.
pub(super) fn sealed(text: String) -> String {
    let seal = seal(text.as_bytes());
    text + &seal
}

fn is_sealed(file: &[u8]) -> bool {
    let (text, last) = file.split_at(file.len().saturating_sub(seal(b"").len()));
    seal(text).as_bytes() == last
}

pub(super) fn save(path: &Path, text: &str) -> Result<Option<PathBuf>, Error> {
    let old = if path.is_file() { fs::read(path).map_err(Error::io(path))? } else { Vec::new() };
    let is_replaceable = old.is_empty() || old == text.as_bytes() || is_sealed(&old);
    let backup = if is_replaceable { None } else { Some(back_up(path, &old)?) };
    write_atomically(path, |out| out.write_all(text.as_bytes()))?;
    Ok(backup)
}

/// Saves `bytes` as `path.bak`, or as `path.2.bak` and so on where that name holds something else.
fn back_up(path: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    let (mut backup, mut number) = (path.with_added_extension("bak"), 1);
    while backup.symlink_metadata().is_ok() && !(backup.is_file() && fs::read(&backup).is_ok_and(|old| old == bytes)) {
        number += 1;
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    write_atomically(&backup, |out| out.write_all(bytes))?;
    Ok(backup)
}
