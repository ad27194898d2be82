//! From a page's rows to its blocks, by the columns `parent`, `links` and `order`.

use super::ids::Ids;
use crate::error::quoted;
use crate::raw::default_kind;
use crate::words::{Font, Words};
use crate::{Lines, line_order};
use indubi_layout::{Block, Detail, Provenance};

const NO_PARENT: &str = "a `parent` names no block of its page, so its row is read as a block; correct or empty it";
const PARENT_IS_LINE: &str = "a `parent` names a line, or parents form a cycle, so its row is read as a block; give \
                              the id of a row that has no parent";
const NO_TARGET: &str = "a link names no block of its page, and is left out; correct or remove it";
const LINK_OF_LINE: &str = "a link starts or ends at a line, and is left out; link the line's block";

/// A row, whether of a block or a line.
pub(super) struct Row<'a> {
    pub line: u64,
    pub block: Block,
    /// Whether its kind is only what its text suggests.
    pub lacks_kind: bool,
    pub parent: &'a str,
    pub links: &'a str,
    pub order: Option<f64>,
}

/// The blocks of a page, in the order of their rows.
pub(super) fn blocks(rows: Vec<Row>, lines: Lines, provenance: &mut Provenance) -> Vec<Block> {
    let ids = Ids::new(rows.iter().map(|row| row.block.id()));
    let parents = parents(&rows, &ids, provenance);
    let may_be_linked = |at: usize| lines == Lines::AsBlocks || parents[at].is_none();
    let links: Vec<_> = (0..rows.len()).map(|from| links(&rows, from, &ids, may_be_linked, provenance)).collect();
    drop(ids);
    provenance.add_detail(Detail::Lines, lines == Lines::Skipped && parents.iter().any(Option::is_some));

    let mut block_rows = Vec::new();
    let mut line_rows: Vec<Vec<Row>> = rows.iter().map(|_| Vec::new()).collect();
    for (at, (mut row, links)) in rows.into_iter().zip(links).enumerate() {
        row.block = row.block.with_links(links);
        match parents[at] {
            Some(parent) => line_rows[parent].push(row),
            None => block_rows.push((at, row)),
        }
    }
    let places = places(block_rows.iter().map(|(_, row)| row.order).collect());
    let blocks = block_rows.into_iter().zip(places).map(|((at, row), place)| {
        let block = with_lines(row, std::mem::take(&mut line_rows[at]), lines);
        place.into_iter().fold(block, Block::with_order)
    });
    blocks.collect()
}

/// For each row that is a line, the position of its block's row.
fn parents(rows: &[Row], ids: &Ids<&str>, provenance: &mut Provenance) -> Vec<Option<usize>> {
    let named: Vec<Option<usize>> = rows.iter().map(|row| ids.find(row.parent)).collect();
    let parents = rows.iter().zip(&named).map(|(row, &parent)| {
        let fault = match parent {
            Some(parent) if named[parent].is_none() => return Some(parent),
            None if row.parent.is_empty() => return None,
            Some(_) => PARENT_IS_LINE,
            None => NO_PARENT,
        };
        provenance.add_notice(format!("line {}, {}", row.line, quoted(row.parent)), fault);
        None
    });
    parents.collect()
}

/// The ids that the row at `from` links to.
fn links(
    rows: &[Row],
    from: usize,
    ids: &Ids<&str>,
    may_be_linked: impl Fn(usize) -> bool,
    provenance: &mut Provenance,
) -> Vec<String> {
    let row = &rows[from];
    if row.links.is_empty() {
        return Vec::new();
    }
    let targets = ids.listed(row.links).into_iter().filter_map(|id| {
        let fault = match ids.find(id) {
            Some(to) if may_be_linked(from) && may_be_linked(to) => return Some(rows[to].block.id().to_owned()),
            Some(_) => LINK_OF_LINE,
            None => NO_TARGET,
        };
        provenance.add_notice(format!("line {}, {}", row.line, quoted(id)), fault);
        None
    });
    targets.collect()
}

/// The numbers of `order` as places: themselves, or their ranks if someone has slipped a 2.5 in between.
fn places(numbers: Vec<Option<f64>>) -> Vec<Option<u32>> {
    let mut sorted: Vec<f64> = numbers.iter().flatten().copied().collect();
    let are_whole = sorted.iter().all(|&number| f64::from(number as u32) == number);
    sorted.sort_by(f64::total_cmp);
    let rank = |number: f64| sorted.partition_point(|&other| other < number) as u32 + 1;
    numbers.into_iter().map(|number| number.map(|it| if are_whole { it as u32 } else { rank(it) })).collect()
}

/// The block of `row` with its lines, and with their text if it has none.
fn with_lines(row: Row, line_rows: Vec<Row>, wanted: Lines) -> Block {
    let mut block = row.block;
    if line_rows.is_empty() || wanted == Lines::Skipped && !block.text().is_empty() {
        return block;
    }
    let lines = in_order(line_rows);
    if block.text().is_empty() {
        let mut words = Words::default();
        lines.iter().for_each(|line| words.push(line.text(), Font::default()));
        block = words.fill(block);
        if row.lacks_kind {
            let kind = default_kind(block.text());
            block = block.with_kind(kind);
        }
    }
    if wanted == Lines::Skipped { block } else { block.with_lines(lines) }
}

/// The lines with an `order` by it, and then the others by where they are.
fn in_order(rows: Vec<Row>) -> Vec<Block> {
    let (numbers, lines): (Vec<f64>, Vec<Block>) =
        rows.into_iter().map(|row| (row.order.unwrap_or(f64::INFINITY), row.block)).unzip();
    let mut order = line_order::by_geometry(&lines);
    order.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
    let mut lines: Vec<Option<Block>> = lines.into_iter().map(Some).collect();
    order.into_iter().filter_map(|at| lines[at].take()).collect()
}
