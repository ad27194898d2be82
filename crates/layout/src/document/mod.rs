//! Where a page stands in its document, and what the pages near it say about its blocks.

mod digest;
mod echo;
mod standing;

pub use digest::Digest;
pub(crate) use standing::{Standing, Surroundings};

use crate::Page;
use std::sync::Arc;

/// The document that a page belongs to, and its number there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folio {
    document: Arc<str>,
    number: u32,
    is_assumed: bool,
}

impl Folio {
    /// Page `number` of a document, whose first page is 1. Numbers may be missing.
    pub fn new(document: impl Into<Arc<str>>, number: u32) -> Self {
        Self { document: document.into(), number, is_assumed: false }
    }

    /// The same for files that only lie side by side, and may have nothing to do with each other.
    pub fn assumed(document: impl Into<Arc<str>>, number: u32) -> Self {
        Self { is_assumed: true, ..Self::new(document, number) }
    }

    /// The table's `document`, or the path of the file or folder.
    pub fn document(&self) -> &str {
        &self.document
    }

    /// The page's place in the document, which need not be the number printed on it.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether the document is only [assumed](Self::assumed).
    pub fn is_assumed(&self) -> bool {
        self.is_assumed
    }
}

/// Lets each of these pages know [the others](Page::among) of its document. They may come in any order.
///
/// ```
/// use indubi_layout::{Block, Describer, Description, Folio, Page, Rect, bind_documents};
///
/// let head = Block::new("head", Rect::new(50.0, 20.0, 300.0, 30.0)?).with_text("Annals of Botany");
/// let page = Page::new("p", Some((600.0, 840.0)), vec![head])?;
/// let pages = bind_documents([1, 2].map(|number| page.clone().with_folio(Folio::new("annals", number))).into());
/// let facts = Describer::new(Description::Plain).describe(&pages[0]).to_string();
/// assert!(facts.contains("repeats_on_nearby_pages(head)"));
/// # Ok::<(), indubi_layout::Error>(())
/// ```
pub fn bind_documents(pages: Vec<Page>) -> Vec<Page> {
    let digests: Vec<Option<Digest>> = pages.iter().map(Digest::of).collect();
    let mut in_order: Vec<&Digest> = digests.iter().flatten().collect();
    in_order.sort_by(|a, b| a.key().cmp(&b.key()));
    // Of pages with one number, none is the neighbour of any other.
    let runs = in_order.chunk_by(|a, b| a.key() == b.key());
    let in_order: Vec<&Digest> = runs.filter(|run| run.len() == 1).map(|run| run[0]).collect();
    let bind = |(page, digest): (Page, &Option<Digest>)| {
        let Some(own) = digest else { return page };
        let at = in_order.partition_point(|other| other.key() < own.key());
        let near = &in_order[at.saturating_sub(Digest::REACH)..in_order.len().min(at + 1 + Digest::REACH)];
        page.among(own, near.iter().copied())
    };
    pages.into_iter().zip(&digests).map(bind).collect()
}

/// Whether rules should be learned from where these pages stand in their documents. Most must have pages near them,
/// and files that only share a folder must show by their page numbers that they belong together.
pub(crate) fn are_from_documents(pages: &[&Page]) -> bool {
    /// Plates, title pages and misread numbers leave many pages without one that counts up.
    const NUMBERED_ONE_IN: usize = 5;
    let bound: Vec<&Page> =
        pages.iter().copied().filter(|page| page.surroundings().is_some_and(|it| it.has_neighbours)).collect();
    let is_vouched_for = |page: &&&Page| {
        page.folio().is_some_and(|folio| !folio.is_assumed)
            || page.surroundings().is_some_and(Surroundings::is_numbered)
    };
    2 * bound.len() > pages.len() && NUMBERED_ONE_IN * bound.iter().filter(is_vouched_for).count() >= bound.len()
}
