//! Links, which are the results of the type `relation`.

use crate::Lines;
use crate::raw::{RawPage, region};
use crate::structure::{NO_END, Relation};
use hashbrown::{HashMap, HashSet};
use indubi_layout::{Detail, Page};
use serde_json::{Value, json};

/// Gives the pages of a task the links among its results.
pub(super) fn read(results: &[Value], raw_pages: &mut [RawPage]) {
    let results: Vec<&Value> = results.iter().filter(|result| result["type"] == "relation").collect();
    if results.is_empty() {
        return;
    }
    let mut page_of = HashMap::new();
    for (at, raw) in raw_pages.iter().enumerate() {
        page_of.extend(raw.blocks.iter().map(|block| (block.id().to_owned(), at)));
    }
    let mut by_page = vec![Vec::new(); raw_pages.len()];
    for result in results {
        let [from, to] = ["from_id", "to_id"].map(|key| result[key].as_str().unwrap_or(""));
        let at = page_of.get(from).or(page_of.get(to)).copied().unwrap_or(0);
        let (forward, backward) = (Relation { from, to }, Relation { from: to, to: from });
        match result["direction"].as_str() {
            Some("left") => by_page[at].push(backward),
            Some("bi") => by_page[at].extend([forward, backward]),
            _ => by_page[at].push(forward),
        }
        raw_pages[at].provenance.add_detail(Detail::LinkTypes, !super::list(&result["labels"]).is_empty());
    }
    for (raw, relations) in raw_pages.iter_mut().zip(by_page) {
        if let Some(unsound) = raw.set_links(&relations, Lines::Skipped) {
            raw.provenance.add_notice(region(relations[unsound].from), NO_END);
        }
    }
}

/// The links of a page as results. Two regions have one relation at most, which may point both ways.
pub(super) fn results(page: &Page) -> Vec<Value> {
    let links = Relation::all_of(page);
    let all: HashSet<Relation> = links.iter().copied().collect();
    let result = |Relation { from, to }| {
        let is_mutual = from != to && all.contains(&Relation { from: to, to: from });
        let direction = if is_mutual { "bi" } else { "right" };
        (!is_mutual || from < to)
            .then(|| json!({ "from_id": from, "to_id": to, "type": "relation", "direction": direction }))
    };
    links.into_iter().filter_map(result).collect()
}
