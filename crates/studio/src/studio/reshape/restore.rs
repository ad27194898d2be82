//! Going back to the blocks of a page's file.

use indubi::layout::{Block, Link, Page, Rect, Revision};
use std::collections::{BTreeSet, HashMap};

/// The page of a file, with the user's answers for the blocks and lines that `revised` has left as they were, and with
/// the file's own for the others.
pub(in crate::studio) fn restored(original: Page, revised: &Page) -> Page {
    let by_id: HashMap<&str, &Block> = revised.blocks().iter().chain(revised.lines()).map(|it| (it.id(), it)).collect();
    let unchanged = |own: &Block| by_id.get(own.id()).copied().filter(|it| is_near(it.rect(), own.rect()));
    let label = |_, own: &Block| unchanged(own).unwrap_or(own).label().clone();

    let positions: HashMap<&str, usize> = original.blocks().iter().map(Block::id).zip(0..).collect();
    let position = |at: usize| {
        let own = *positions.get(revised.blocks()[at].id())?;
        // A file without links has none to bring back, so a link stays with a block that was only resized.
        (!original.has_links() || unchanged(&original.blocks()[own]).is_some()).then_some(own)
    };
    let is_changed = |at: usize| unchanged(&original.blocks()[at]).is_none();
    let kept = revised.links().into_iter().filter_map(|it| Some(Link::new(position(it.from())?, position(it.to())?)));
    let brought_back = original.links().into_iter().filter(|it| is_changed(it.from()) || is_changed(it.to()));
    let links: BTreeSet<Link> = kept.chain(brought_back).collect();

    let page = original.with_class(revised.class().clone()).with_labels(label).with_line_labels(label);
    let revisions = [Revision::AbsentLabels, Revision::LineLabels, Revision::Links];
    let page = revisions.into_iter().filter(|it| revised.has_revision(*it)).fold(page, Page::with_revision);
    revised.folio().cloned().into_iter().fold(page.with_links(links), Page::with_folio)
}

/// Whether two boxes are one, but for the last digits that saving may cost.
fn is_near(a: Rect, b: Rect) -> bool {
    let edges = |rect: Rect| [rect.x0(), rect.y0(), rect.x1(), rect.y1()];
    edges(a).into_iter().zip(edges(b)).all(|(a, b)| a as f32 == b as f32)
}
