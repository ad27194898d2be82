use crate::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes a file so that it is either whole and new or as it was, whatever fails and whenever the process dies.
///
/// `write` fills a hidden file beside `path`, which is synced and then renamed. A file that is replaced keeps its
/// permissions, and a link to it stays a link. A device or a pipe is written directly. The folder must exist.
pub fn write_atomically<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, Error> {
    let path = path.as_ref();
    replace(path, write).map_err(|error| Error::writing(error).in_file(path))
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let old = fs::metadata(path).ok();
    let target = match &old {
        Some(old) if !old.is_file() => return fill(&File::create(path)?, write),
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    // `create_new` leaves the mode to the umask, where a temporary file would be private.
    let folder = target.parent().unwrap_or(&target);
    let temporary = tempfile::Builder::new().prefix(".indubi-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    let value = fill(temporary.as_file(), write)?;
    temporary.as_file().sync_all()?;
    temporary.persist(target)?;
    Ok(value)
}

fn fill<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}
