//! Brings the pages of each document together and in order, holding only so many.

use crate::OrderedPage;
use hashbrown::{HashMap, HashSet};
use indubi_layout::Block;
use std::collections::BTreeMap;
use std::iter::Fuse;
use xxhash_rust::xxh64::xxh64;

/// About how many bytes of pages are held back for others that may belong before them.
pub(crate) const ROOM: usize = 48 << 20;
/// About what a page, a block or a line takes beside its text.
const OVERHEAD: usize = 256;

/// Documents come in the order of their first pages.
pub(crate) struct Collator<I> {
    pages: Fuse<I>,
    room: usize,
    held: BTreeMap<Place, OrderedPage>,
    weight: usize,
    arrivals: usize,
    /// The documents that are held or being written, each with the arrival of its first page.
    open: HashMap<String, usize>,
    /// The hashes of the names of those that have ended.
    ended: HashSet<u64>,
    current: Option<Current>,
    /// The first document whose pages came too far apart to be put in order.
    pub scattered: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    document: usize,
    number: u32,
    arrival: usize,
}

/// The document that is being written.
struct Current {
    document: usize,
    /// `None` for a loose page.
    name: Option<String>,
    /// That of its last page so far.
    number: u32,
}

impl<I: Iterator<Item = OrderedPage>> Collator<I> {
    pub fn new(pages: I, room: usize) -> Self {
        let (held, open, ended) = Default::default();
        Self { pages: pages.fuse(), room, held, weight: 0, arrivals: 0, open, ended, current: None, scattered: None }
    }

    /// Passes over what is left of the current document, and gives the name of the next.
    pub fn next_document(&mut self) -> Option<String> {
        while self.next_page().is_some() {}
        if let Some(name) = self.current.take().and_then(|current| current.name) {
            self.open.remove(&name);
            self.ended.insert(xxh64(name.as_bytes(), 0));
        }
        while self.held.is_empty() && self.read() {}
        let (place, page) = self.held.first_key_value()?;
        let name = page.page.folio().map(|folio| folio.document().to_owned());
        self.current = Some(Current { document: place.document, name, number: 0 });
        Some(page.document().to_owned())
    }

    /// The next page of the current document.
    pub fn next_page(&mut self) -> Option<OrderedPage> {
        let current = self.current.as_ref()?;
        let (document, is_loose, following) =
            (current.document, current.name.is_none(), current.number.saturating_add(1));
        let is_next = |place: &Place| place.document == document && place.number <= following;
        while !is_loose && self.weight < self.room && !self.held.keys().next().is_some_and(is_next) && self.read() {}
        // Where one page fills the room, the next must still be seen to know that the document has ended.
        if !is_loose && self.held.is_empty() {
            self.read();
        }
        let (place, page) = self.held.first_entry().filter(|first| first.key().document == document)?.remove_entry();
        self.weight -= weight(&page);
        let current = self.current.as_mut()?;
        if place.number < current.number {
            self.scattered.get_or_insert_with(|| page.document().to_owned());
        }
        current.number = place.number;
        Some(page)
    }

    /// Takes in one more page, if there is one.
    fn read(&mut self) -> bool {
        let Some(page) = self.pages.next() else { return false };
        let arrival = self.arrivals;
        let mut place = Place { document: arrival, number: 0, arrival };
        if let Some(folio) = page.page.folio() {
            if self.ended.contains(&xxh64(folio.document().as_bytes(), 0)) {
                self.scattered.get_or_insert_with(|| folio.document().to_owned());
            }
            place.document = *self.open.entry_ref(folio.document()).or_insert(arrival);
            place.number = folio.number();
        }
        self.arrivals += 1;
        self.weight += weight(&page);
        self.held.insert(place, page);
        true
    }
}

fn weight(page: &OrderedPage) -> usize {
    let of_block = |block: &Block| OVERHEAD + block.text().len() + size_of_val(block.outline());
    OVERHEAD + page.page.blocks().iter().chain(page.page.lines()).map(of_block).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::{Collator, OVERHEAD};
    use crate::{Exporter, Format, OrderedPage};
    use indubi_layout::{Folio, Page};
    use std::cell::Cell;

    fn page(document: &str, number: u32) -> OrderedPage {
        let page = Page::new(format!("{document}{number}"), None, Vec::new()).unwrap();
        Exporter::new(Format::Text).order(page.with_folio(Folio::new(document, number)))
    }

    fn documents(collator: &mut Collator<impl Iterator<Item = OrderedPage>>) -> Vec<String> {
        let next = || {
            collator.next_document()?;
            Some(std::iter::from_fn(|| collator.next_page()).map(|it| it.page.name().to_owned()).collect())
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn pages_too_far_apart_are_still_written_and_reported() {
        let pages = || [page("a", 2), page("b", 2), page("b", 1), page("c", 1), page("a", 1)].into_iter();
        let (mut roomy, mut tight) = (Collator::new(pages(), 9 * OVERHEAD), Collator::new(pages(), 2 * OVERHEAD));
        assert_eq!(documents(&mut roomy), ["a1a2", "b1b2", "c1"]);
        assert_eq!(documents(&mut tight), ["a2", "b1b2", "c1", "a1"]);
        assert_eq!((roomy.scattered, tight.scattered.as_deref()), (None, Some("a")));
    }

    #[test]
    fn reads_no_further_ahead_than_its_room() {
        let read = Cell::new(0);
        let pages = (1..1000).map(|number| page("a", 2 * number)).inspect(|_| read.set(read.get() + 1));
        let mut collator = Collator::new(pages, 5 * OVERHEAD);
        collator.next_document();
        let written = std::iter::from_fn(|| collator.next_page()).zip(0..);
        assert_eq!(written.inspect(|(_, done)| assert!(read.get() <= done + 5)).count(), 999);
    }
}
