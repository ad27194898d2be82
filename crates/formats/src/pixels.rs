//! From a page's unit to the pixels of its scan, which is what PAGE and most readers of ALTO measure in.

use crate::picture::{has_no_size, index_of};
use crate::scan;
use indubi_layout::{Page, Unit};

/// The resolution that stands in for that of a missing scan. It is the usual one for OCR.
pub(crate) const ASSUMED_DPI: f64 = 300.0;
/// How much more a scan may be stretched one way than the other, and still be taken for the whole page.
const STRETCH: f64 = 0.03;

/// What to multiply a page's coordinates by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub across: f64,
    pub down: f64,
}

impl Scale {
    pub fn even(factor: f64) -> Self {
        Self { across: factor, down: factor }
    }

    /// To the pixels of the page's scan, if that is there and has the page's shape.
    pub fn to_scan(page: &Page) -> Option<Self> {
        let (width, height) = scan::size(page.image()?, |count| index_of(page, count).ok())?;
        let to = |width: f64, height: f64| Self { across: width / page.width(), down: height / page.height() };
        if page.provenance().unit() == Unit::Percent {
            return Some(to(width, height));
        }
        // A photograph may be stored on its side, with a tag that says how to turn it.
        let is_even = |scale: &Self| (scale.across / scale.down - 1.0).abs() <= STRETCH;
        [to(width, height), to(height, width)].into_iter().find(is_even).filter(|_| !has_no_size(page))
    }
}
