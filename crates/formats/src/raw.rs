//! What the readers share: a page without its name, and the parts of a block.

use crate::Error;
use hashbrown::HashSet;
use indubi_layout::{Block, Folio, Kind, Label, Provenance, Rect, Unit};

/// A page as a reader finds it. Its source names it and finds its scan.
#[derive(Debug, Default)]
pub(crate) struct RawPage {
    pub size: Option<(f64, f64)>,
    pub blocks: Vec<Block>,
    pub class: Label,
    /// In a file that is no table, the document is what follows the file's path in its name.
    pub folio: Option<Folio>,
    /// The scan, as the file spells it.
    pub image: Option<String>,
    pub provenance: Provenance,
}

impl RawPage {
    /// A page of no class. Programs write 0 for a size that they do not know.
    pub fn new(size: Option<(f64, f64)>, blocks: Vec<Block>) -> Self {
        Self { size: size.filter(|&(width, height)| width != 0.0 && height != 0.0), blocks, ..Self::default() }
    }

    pub fn in_unit(mut self, unit: Unit) -> Self {
        self.provenance.set_unit(unit);
        self
    }

    /// Says that the region with this id is no block, as it has no place on the page.
    pub fn leave_out(&mut self, id: &str) {
        self.provenance.add_notice(region(id), "a region without points or a box is left out");
    }
}

/// A region as a message names it.
pub(crate) fn region(id: &str) -> String {
    if id.is_empty() { String::new() } else { format!("region {}", crate::error::quoted(id)) }
}

/// The id of the block at `index`, where the file gives none.
pub(crate) fn default_id(index: usize) -> String {
    format!("b{}", index + 1)
}

/// Among `count` ids, the index of the one that a page would refuse as repeated. The page cannot tell its line.
pub(crate) fn repeated_id<'a>(ids: impl Iterator<Item = &'a str>, count: usize) -> Option<usize> {
    let mut seen = HashSet::with_capacity(count);
    let repeats = ids.enumerate().filter(|&(_, id)| !seen.insert(id));
    repeats.min_by_key(|&(_, id)| id).map(|(index, _)| index)
}

/// The kind of a block whose file does not say. Its label must not decide this, or it would give itself away.
pub(crate) fn default_kind(text: &str) -> Kind {
    if text.is_empty() { Kind::Unknown } else { Kind::Text }
}

/// The kind of a rule with this box.
pub(crate) fn rule_kind(rect: Rect) -> Kind {
    if rect.width() >= rect.height() { Kind::HorLine } else { Kind::VerLine }
}

/// The kind of an area in which an OCR program found only blank words, which is how it reports rules and pictures.
pub(crate) fn textless_kind(rect: Rect) -> Kind {
    let is_thin = rect.width().max(rect.height()) >= 10.0 * rect.width().min(rect.height());
    if is_thin { rule_kind(rect) } else { Kind::Image }
}

/// The box around a polygon, unless it has no points.
pub(crate) fn bounds(points: impl IntoIterator<Item = (f64, f64)>) -> Result<Option<Rect>, Error> {
    points.into_iter().try_fold(None, |all: Option<Rect>, (x, y)| {
        let point = Rect::new(x, y, x, y)?;
        Ok(Some(all.map_or(point, |all| all.union(&point))))
    })
}
