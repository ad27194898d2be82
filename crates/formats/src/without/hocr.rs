//! Stands in for the reader of hOCR when the feature `hocr` is off.

use crate::sheet::Sheet;
use crate::{Cause, Error};

pub(crate) fn read(_text: &str) -> Result<Option<Vec<Sheet>>, Error> {
    Err(Cause::MissingFeature { feature: "hocr" }.into())
}
