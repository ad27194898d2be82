//! Where a page stands in its document.

use std::sync::Arc;

/// The document that a page belongs to, and its number there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folio {
    document: Arc<str>,
    number: u32,
}

impl Folio {
    /// Page `number` of a document, whose first page is 1. Numbers may be missing.
    pub fn new(document: impl Into<Arc<str>>, number: u32) -> Self {
        Self { document: document.into(), number }
    }

    /// The table's `document`, or the path of the file or folder.
    pub fn document(&self) -> &str {
        &self.document
    }

    /// The page's place in the document, which need not be the number printed on it.
    pub fn number(&self) -> u32 {
        self.number
    }
}
