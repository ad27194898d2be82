//! PNG, JPEG and TIFF.

use crate::Error;
use crate::sheet::Sheet;

/// A sheet for each page of the file. The caller adds the file's name to the pages and to any error.
pub(crate) fn read(_bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
    Err(Error::undecodable("this version does not read scans; give the output of an OCR program"))
}
