//! Going back to the blocks of a page's file.

use crate::studio::task::Task;
use indubi::layout::{Block, Label, Link, Page, Rect, Revision};
use std::collections::HashMap;

/// The page of a file with what the user has said of the blocks, lines and links that `revised` has left as they were.
pub(in crate::studio) fn restored(original: Page, revised: &Page) -> Page {
    let by_id: HashMap<&str, &Block> = revised.blocks().iter().chain(revised.lines()).map(|it| (it.id(), it)).collect();
    let label = |_, own: &Block| {
        let unchanged = by_id.get(own.id()).filter(|it| is_near(it.rect(), own.rect()));
        unchanged.map_or(Label::Unjudged, |it| it.label().clone())
    };
    let mut page = original.with_class(revised.class().clone()).with_labels(label).with_line_labels(label);
    if Task::Link.is_done(revised) {
        let positions: HashMap<&str, usize> = page.blocks().iter().map(Block::id).zip(0..).collect();
        let position = |at: usize| positions.get(revised.blocks()[at].id()).copied();
        let links =
            revised.links().into_iter().filter_map(|it| Some(Link::new(position(it.from())?, position(it.to())?)));
        let links: Vec<Link> = links.collect();
        page = page.with_links(links).with_revision(Revision::Links);
    }
    if revised.has_revision(Revision::LineLabels) || revised.has_line_labels() {
        page = page.with_revision(Revision::LineLabels);
    }
    revised.folio().cloned().into_iter().fold(page, Page::with_folio)
}

/// Whether two boxes are one, but for the last digits that saving may cost.
fn is_near(a: Rect, b: Rect) -> bool {
    let edges = |rect: Rect| [rect.x0(), rect.y0(), rect.x1(), rect.y1()];
    edges(a).into_iter().zip(edges(b)).all(|(a, b)| a as f32 == b as f32)
}
