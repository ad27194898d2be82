//! The descriptors of a whole page.

use super::sheet::median;
use super::spec::Measure::Page;
use super::spec::{CLASS, Definition, LABEL, define};

#[rustfmt::skip]
pub(super) const DEFINITIONS: &[Definition] = &[
    define("blocks", LABEL | CLASS, "number of blocks on the page", Page(|s| s.frames.len() as f64)),
    define("content_left", CLASS, "position of the content's left edge", Page(|s| s.content.left)),
    define("content_right", CLASS, "position of the content's right edge", Page(|s| s.content.right)),
    define("content_top", CLASS, "position of the content's top edge", Page(|s| s.content.top)),
    define("content_bottom", CLASS, "position of the content's bottom edge", Page(|s| s.content.bottom)),
    define("usual_width", CLASS, "median width of the blocks", Page(|s| median(&s.each(|_, f| f.width())))),
    define("usual_height", CLASS, "median height of the blocks", Page(|s| median(&s.each(|_, f| f.height())))),
];
