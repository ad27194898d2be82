//! Binds a table's pages into documents, by the columns `document` and `page_number`.

use super::draft::DraftPage;
use crate::error::quoted;
use hashbrown::HashMap;
use indubi_layout::{Folio, Provenance};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

const UNNUMBERED: &str = "a page has no whole number for its `page_number`, so it is read apart from its document";
const REPEATED: &str = "two pages of a document have one `page_number`, so the later is read apart from the \
                        document; renumber one";

/// Gives each page its place. Documents are known by their hashes, so that a stream's memory stays small.
#[derive(Default)]
pub(super) struct Binder {
    /// Whether the table numbers its pages. If not, they are numbered as they come.
    has_numbers: bool,
    /// The document of all pages, in a table that numbers them and names none.
    only_document: Option<Arc<str>>,
    /// What is to be said of the whole table, which its first page carries.
    notices: Provenance,
    hasher: RandomState,
    page_counts: HashMap<u64, u32>,
    /// For each run of 64 numbers in a document, a bit for each that is taken.
    taken: HashMap<u64, u64>,
}

impl Binder {
    pub fn new(has_numbers: bool, only_document: Option<&str>, notices: Provenance) -> Self {
        Self { has_numbers, only_document: only_document.map(Arc::from), notices, ..Self::default() }
    }

    /// Binds the pages of a whole table. Without numbers, they follow each other as their names do.
    pub fn bind_all<'a>(&mut self, pages: impl Iterator<Item = &'a mut DraftPage>) {
        let mut pages: Vec<_> = pages.collect();
        if !self.has_numbers && pages.iter().any(|page| page.document.is_some()) {
            pages.sort_by(|a, b| crate::natural::compare(&a.name, &b.name));
        }
        pages.into_iter().for_each(|page| self.bind(page));
    }

    pub fn bind(&mut self, page: &mut DraftPage) {
        for notice in std::mem::take(&mut self.notices).notices() {
            page.provenance.add_notice(notice.part(), notice.text());
        }
        let Some(document) = page.document.take().or_else(|| self.only_document.clone()) else { return };
        let fault = match page.number.or_else(|| (!self.has_numbers).then(|| self.next_number(&document))) {
            Some(number) if self.take(&document, number) => {
                page.folio = Some(Folio::new(document, number));
                return;
            }
            Some(_) => REPEATED,
            None => UNNUMBERED,
        };
        page.provenance.add_notice(format!("line {}, page {}", page.first_line, quoted(&page.name)), fault);
    }

    fn next_number(&mut self, document: &str) -> u32 {
        let count = self.page_counts.entry(self.hasher.hash_one(document)).or_default();
        *count = count.saturating_add(1);
        *count
    }

    /// Whether the number was still free.
    fn take(&mut self, document: &str, number: u32) -> bool {
        let run = self.taken.entry(self.hasher.hash_one((document, number / u64::BITS))).or_default();
        let bit = 1 << (number % u64::BITS);
        let was_free = *run & bit == 0;
        *run |= bit;
        was_free
    }
}
