//! The reading order of a page's regions.

use super::custom;
use super::read::is_region;
use crate::xml::{Element, child};
use hashbrown::HashMap;
use roxmltree::Node;

/// The positions among `regions`, which are the page's blocks, in the order that the page states.
pub(super) fn of<'a>(page: Node<'a, 'a>, regions: &[Node<'a, 'a>]) -> Vec<usize> {
    let mut ids = Vec::new();
    child(page, "ReadingOrder").into_iter().for_each(|order| push_members(order, &mut ids));
    if ids.is_empty() {
        push_indexed(page, &mut ids);
    }
    if ids.is_empty() {
        return Vec::new();
    }
    // A table is one block, which stands where its first cell does.
    let mut positions = HashMap::new();
    for (at, &region) in regions.iter().enumerate() {
        let is_table = region.name() == "TableRegion";
        let cells = region.descendants().take_while(|_| is_table).filter(is_region);
        positions.extend(cells.chain([region]).filter_map(|part| Some((part.attribute("id")?, at))));
    }
    ids.iter().filter_map(|id| positions.get(id).copied()).collect()
}

/// The regions of a group, after the one that it stands for. Those of an unordered group come as they are listed.
fn push_members<'a>(group: Node<'a, 'a>, ids: &mut Vec<&'a str>) {
    ids.extend(group.attribute("regionRef"));
    let mut members: Vec<Node> = group.elements().collect();
    members.sort_by_key(|member| member.attribute("index").and_then(|index| index.trim().parse::<i64>().ok()));
    members.into_iter().for_each(|member| push_members(member, ids));
}

/// The regions that have Transkribus's `readingOrder {index:…;}`, which counts anew within each region.
fn push_indexed<'a>(parent: Node<'a, 'a>, ids: &mut Vec<&'a str>) {
    let indexed = |region: Node<'a, 'a>| Some((custom::index(region.attribute("custom")?)?, region));
    let mut regions: Vec<_> = parent.children().filter(is_region).filter_map(indexed).collect();
    regions.sort_by_key(|&(index, _)| index);
    for (_, region) in regions {
        ids.extend(region.attribute("id"));
        push_indexed(region, ids);
    }
}
