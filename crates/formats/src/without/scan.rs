//! Stands in for the reader of PNG, JPEG and TIFF when the feature `scans` is off.

use crate::picture::Thumbnail;
use crate::raw::RawPage;
use crate::{Cause, Error};
use std::path::Path;

const MISSING: Cause = Cause::MissingFeature { feature: "scans" };

pub(crate) fn read(_bytes: &[u8]) -> Result<Vec<RawPage>, Error> {
    Err(MISSING.into())
}

pub(crate) fn read_some(
    _bytes: &[u8],
    _choose: impl FnOnce(usize) -> Result<Vec<usize>, Error>,
) -> Result<Vec<RawPage>, Error> {
    Err(MISSING.into())
}

pub(crate) fn thumbnail(
    _bytes: &[u8],
    _choose: impl FnOnce(usize) -> Result<usize, Error>,
    _side: u32,
) -> Result<Thumbnail, Error> {
    Err(MISSING.into())
}

/// No scan can be read, so a page is written as if it had none.
pub(crate) fn size(_path: &Path, _choose: impl FnOnce(usize) -> Option<usize>) -> Option<(f64, f64)> {
    None
}
