//! The limit on what a stream unpacks to. The parser has none, and a megabyte of Deflate can hold a gigabyte.

use crate::Error;
use flate2::read::ZlibDecoder;
use hashbrown::HashSet;
use memchr::memmem;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::{LazyLock, Mutex, PoisonError};

/// In MB: for an image, which has a limit of pixels too, and for anything else.
const LIMITS: [u64; 2] = [2048, 256];
/// The most bytes that one byte of Deflate stands for.
const GREATEST_RATIO: u64 = 1032;
/// The most times that a stream is unpacked again.
const MOST_LAYERS: usize = 8;
/// The most files that are remembered. Their pages are asked for together, so few would do.
const MOST_FILES: usize = 4096;

/// Refuses a file with a stream past the limit. A file is opened anew for each page that is shown, and checked once.
pub(super) fn check(bytes: &[u8]) -> Result<(), Error> {
    static PASSED: LazyLock<Passed> = LazyLock::new(Passed::default);
    PASSED.unless_known(bytes, check_streams)
}

/// The files that have passed, by their content. It saves time, and never changes a result.
#[derive(Default)]
struct Passed {
    /// Its keys are secret, so no file can be made to pass for another.
    hasher: RandomState,
    fingerprints: Mutex<HashSet<u64>>,
}

impl Passed {
    fn unless_known(&self, bytes: &[u8], check: impl FnOnce(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let fingerprint = self.hasher.hash_one(bytes);
        let lock = || self.fingerprints.lock().unwrap_or_else(PoisonError::into_inner);
        if lock().contains(&fingerprint) {
            return Ok(());
        }
        check(bytes)?;
        let mut fingerprints = lock();
        if fingerprints.len() == MOST_FILES {
            fingerprints.clear();
        }
        fingerprints.insert(fingerprint);
        Ok(())
    }
}

/// Streams are found in the bytes, as the parser unpacks some of them as soon as it opens the file.
fn check_streams(mut bytes: &[u8]) -> Result<(), Error> {
    while let Some(start) = memmem::find(bytes, b"stream") {
        let (entries, rest) = (&bytes[start.saturating_sub(1024)..start], &bytes[start + b"stream".len()..]);
        let length = memmem::find(rest, b"endstream").unwrap_or(rest.len());
        let limit = LIMITS[usize::from(memmem::find(entries, b"/Height").is_none())];
        if exceeds(rest[..length].trim_ascii_start(), limit << 20) {
            return Err(Error::limit(limit, "MB for a stream in a PDF, unpacked", "export the file again"));
        }
        bytes = rest.get(length + b"endstream".len()..).unwrap_or_default();
    }
    Ok(())
}

fn exceeds(packed: &[u8], limit: u64) -> bool {
    let (mut stream, mut most): (Box<dyn BufRead>, _) = (Box::new(packed), packed.len() as u64);
    for _ in 0..MOST_LAYERS {
        if !stream.fill_buf().is_ok_and(starts_as_zlib) {
            break;
        }
        stream = Box::new(BufReader::with_capacity(1 << 12, ZlibDecoder::new(stream.take(limit + 1))));
        most = most.saturating_mul(GREATEST_RATIO);
    }
    // Most streams are too short to reach the limit, and are not unpacked here. A fault is for the parser to judge.
    most > limit && io::copy(&mut stream.take(limit + 1), &mut io::sink()).is_ok_and(|size| size > limit)
}

fn starts_as_zlib(bytes: &[u8]) -> bool {
    matches!(*bytes, [method, flags, ..] if method & 0x0f == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_has_passed_is_spared_the_check() {
        let passed = Passed::default();
        let refuse = |_: &[u8]| Err(Error::undecodable("checked"));
        assert!(passed.unless_known(b"one", refuse).is_err());
        assert!(passed.unless_known(b"one", refuse).is_err());
        assert!(passed.unless_known(b"one", |_| Ok(())).is_ok());
        assert!(passed.unless_known(b"one", refuse).is_ok());
        assert!(passed.unless_known(b"two", refuse).is_err());
    }
}
