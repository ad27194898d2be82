//! The reading order, which is that of the document's body, and the links from captions.

use super::{Document, Item};
use crate::Lines;
use crate::raw::RawPage;
use crate::structure::Relation;
use std::collections::{BTreeMap, HashMap};

/// Running heads and the like hang in the body too, and only their layer tells them apart.
const FURNITURE: &str = "furniture";

/// Where a block is.
#[derive(Clone, Copy)]
struct Spot {
    page: u32,
    position: usize,
}

/// The blocks of each item, by its reference.
#[derive(Default)]
pub(super) struct Spots<'a>(HashMap<&'a str, Vec<Spot>>);

impl<'a> Spots<'a> {
    pub fn add(&mut self, item: &'a Item, page: u32, position: usize) {
        self.0.entry(&item.self_ref).or_default().push(Spot { page, position });
    }

    fn of(&self, reference: &str) -> &[Spot] {
        self.0.get(reference).map_or(&[], Vec::as_slice)
    }

    pub fn order(&self, document: &Document, raw_pages: &mut BTreeMap<u32, RawPage>) {
        let items = document.lists().into_iter().flat_map(|list| list.items).chain(&document.groups);
        let mut unvisited: HashMap<&str, &Item> = items.map(|item| (&*item.self_ref, item)).collect();
        let mut orders = HashMap::<u32, Vec<usize>>::new();
        let mut waiting: Vec<_> = document.body.children.iter().rev().collect();
        while let Some(reference) = waiting.pop() {
            let Some(item) = unvisited.remove(&*reference.to) else { continue };
            for spot in self.of(&item.self_ref).iter().filter(|_| item.content_layer != FURNITURE) {
                orders.entry(spot.page).or_default().push(spot.position);
            }
            waiting.extend(item.children.iter().chain(&item.captions).chain(&item.footnotes).rev());
        }
        for (number, raw) in raw_pages {
            raw.set_order(orders.remove(number).unwrap_or_default());
        }
    }

    /// Links each caption to its picture or table, where both start on one page.
    pub fn link_captions(&self, document: &Document, raw_pages: &mut BTreeMap<u32, RawPage>) {
        let mut ids = HashMap::<u32, Vec<[String; 2]>>::new();
        for item in document.lists().into_iter().flat_map(|list| list.items) {
            let Some(&to) = self.of(&item.self_ref).first() else { continue };
            let captions = item.captions.iter().filter_map(|caption| self.of(&caption.to).first());
            for &from in captions.filter(|from| from.page == to.page) {
                let id = |spot: Spot| raw_pages[&spot.page].blocks[spot.position].id().to_owned();
                ids.entry(to.page).or_default().push([id(from), id(to)]);
            }
        }
        for (number, raw) in raw_pages {
            let relations = ids.get(number).into_iter().flatten().map(|[from, to]| Relation { from, to });
            raw.set_links(&relations.collect::<Vec<_>>(), Lines::Skipped);
        }
    }
}
