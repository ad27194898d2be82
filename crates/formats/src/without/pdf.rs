//! Stands in for the reader of PDFs when the feature `pdf` is off.

use crate::picture::Thumbnail;
use crate::raw::RawPage;
use crate::{Cause, Error};

const MISSING: Cause = Cause::MissingFeature { feature: "pdf" };

pub(crate) fn read(_bytes: &[u8], _keeps_lines: bool) -> Result<Vec<RawPage>, Error> {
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
