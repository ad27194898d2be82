//! Stands in for the reader of hOCR when the feature `hocr` is off.

use crate::raw::RawPage;
use crate::{Cause, Error, Reading};

pub(crate) fn read(_text: &str, _reading: &Reading) -> Result<Option<Vec<RawPage>>, Error> {
    Err(Cause::MissingFeature { feature: "hocr" }.into())
}
