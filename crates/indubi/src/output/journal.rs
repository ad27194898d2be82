//! What has been written into an output folder: a hidden file of hashes that only grows.

use crate::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh64::Xxh64;

pub(super) const NAME: &str = ".indubi-written";

#[derive(Debug)]
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// The marks of earlier runs, sorted.
    earlier: Vec<u64>,
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(NAME);
        let file = File::options().read(true).append(true).create(true).open(&path).map_err(Error::io(&path))?;
        // A line that a kill cut short is no mark of anything.
        let lines = BufReader::new(&file).lines().map_while(Result::ok);
        let mut earlier: Vec<u64> = lines.filter_map(|line| u64::from_str_radix(&line, 16).ok()).collect();
        earlier.sort_unstable();
        Ok(Self { path, file, earlier })
    }

    pub fn has(&self, mark: u64) -> bool {
        self.earlier.binary_search(&mark).is_ok()
    }

    pub fn add(&self, mark: u64) -> Result<(), Error> {
        if self.has(mark) {
            return Ok(());
        }
        // One write, so that threads and processes cannot interleave.
        (&self.file).write_all(format!("\n{mark:016x}").as_bytes()).map_err(Error::io(&self.path))
    }
}

/// Makes the mark of a file, from its path under the folder and the bytes that pass through.
pub(super) struct Marker<W> {
    hasher: Xxh64,
    out: W,
}

impl<W: Write> Marker<W> {
    pub fn new(relative: &Path, out: W) -> Self {
        let mut hasher = Xxh64::new(0);
        hasher.update(relative.as_os_str().as_encoded_bytes());
        hasher.update(b"\0");
        Self { hasher, out }
    }

    pub fn mark(&self) -> u64 {
        self.hasher.digest()
    }
}

impl<W: Write> Write for Marker<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.hasher.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) fn mark(relative: &Path, mut content: impl Read) -> io::Result<u64> {
    let mut marker = Marker::new(relative, io::sink());
    io::copy(&mut content, &mut marker).map(|_| marker.mark())
}
