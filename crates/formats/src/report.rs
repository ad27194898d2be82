//! Tells indubi's own reports from hOCR, which has the same extension.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// How a report starts, and what it has within its first [`HEAD`] bytes.
const START: &str = "<!doctype html>";
const TITLE: &str = "<title>indubi</title>";
const HEAD: u64 = 1024;

/// Whether this is an HTML file that `indubi report` wrote. [`discover`](crate::discover) passes over those.
pub fn is_report(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    // A pipe must not lose its first bytes.
    if !["html", "htm"].iter().any(|known| extension.eq_ignore_ascii_case(known)) || !path.is_file() {
        return false;
    }
    let mut head = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head)).is_ok();
    is_read && head.starts_with(START.as_bytes()) && String::from_utf8_lossy(&head).contains(TITLE)
}
