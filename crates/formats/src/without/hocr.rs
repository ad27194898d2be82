//! Stands in for the reader of hOCR when the feature `hocr` is off.

use crate::raw::RawPage;
use crate::{Cause, Error};

pub(crate) fn read(_text: &str) -> Result<Option<Vec<RawPage>>, Error> {
    Err(Cause::MissingFeature { feature: "hocr" }.into())
}
