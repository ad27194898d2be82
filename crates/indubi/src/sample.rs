//! A bounded sample of the pages without labels, for the teacher to label.

use indubi_layout::{Block, Page};
use std::borrow::Borrow;
use std::collections::BTreeMap;
use xxhash_rust::xxh64::xxh64;

/// A larger sample teaches no better, and learning takes time in step with it.
const MOST_BLOCKS: usize = 8000;
/// The same for pages of few blocks.
const MOST_PAGES: usize = 400;

/// The pages with the least fingerprints, as many as fit. So it depends on neither their order nor their names, and a
/// sample of a sample is the same.
pub(crate) struct Sample<P> {
    pages: BTreeMap<u64, P>,
    blocks: usize,
    /// The least fingerprint that did not fit.
    ceiling: u64,
}

impl<P: Borrow<Page>> Sample<P> {
    pub fn new() -> Self {
        Self { pages: BTreeMap::new(), blocks: 0, ceiling: u64::MAX }
    }

    pub fn offer(&mut self, page: P) {
        let fingerprint = fingerprint(page.borrow());
        if fingerprint >= self.ceiling || self.pages.contains_key(&fingerprint) {
            return;
        }
        self.blocks += page.borrow().blocks().len();
        self.pages.insert(fingerprint, page);
        while (self.blocks > MOST_BLOCKS || self.pages.len() > MOST_PAGES)
            && let Some((fingerprint, page)) = self.pages.pop_last()
        {
            self.blocks -= page.borrow().blocks().len();
            self.ceiling = fingerprint;
        }
    }

    pub fn into_pages(self) -> Vec<P> {
        self.pages.into_values().collect()
    }
}

/// A hash of a page's blocks, whatever their order, ids and unit.
pub(crate) fn fingerprint(page: &Page) -> u64 {
    let of_block = |block: &Block| {
        let (rect, [width, height]) = (block.rect(), [page.width(), page.height()]);
        let edges = [rect.x0() / width, rect.y0() / height, rect.x1() / width, rect.y1() / height];
        let place = edges.iter().fold(0_u64, |all, edge| all.rotate_left(16) ^ (edge * 1e4).round() as u64);
        let texts = [block.text(), block.kind().name(), block.label().as_str()];
        let hash = texts.iter().fold(place, |hash, text| xxh64(text.as_bytes(), hash));
        block.extras().fold(hash, |sum, (_, cell)| sum.wrapping_add(xxh64(cell.as_bytes(), hash)))
    };
    page.blocks().iter().map(of_block).fold(0, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::{MOST_BLOCKS, MOST_PAGES, Sample, fingerprint};
    use indubi_layout::{Block, Page, Rect};

    fn page(number: usize, blocks: usize) -> Page {
        let rect = Rect::new(0.0, 0.0, 5.0, 5.0).unwrap();
        let block = |at: usize| Block::new(at.to_string(), rect).with_text(format!("{number} {at}"));
        Page::new("page", None, (0..blocks).map(block).collect()).unwrap()
    }

    #[test]
    fn it_is_the_longest_run_of_least_fingerprints_that_fits_in_any_order() {
        for most_blocks in [3, 90] {
            let pages: Vec<Page> = (0..600).map(|number| page(number, 1 + number * 37 % most_blocks)).collect();
            let mut expected: Vec<&Page> = pages.iter().collect();
            expected.sort_by_key(|page| fingerprint(page));
            expected.truncate(MOST_PAGES);
            while expected.iter().map(|page| page.blocks().len()).sum::<usize>() > MOST_BLOCKS {
                expected.pop();
            }
            for stride in [1, 7, 599] {
                let mut sample = Sample::new();
                (0..1200).for_each(|turn| sample.offer(&pages[turn * stride % 600]));
                assert!(sample.into_pages() == expected);
            }
        }
    }
}
