//! For each block, the nearest block on one side of it and how many lie on that side.

/// A block as seen along one direction. Another lies before it if they overlap across and the other is `past` by the
/// time this one `starts`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// Never empty.
    pub across: (f64, f64),
    pub starts: f64,
    /// Never less than `starts`, so that a block does not lie before itself.
    pub past: f64,
    /// Of the blocks before another, the nearest has the greatest, and then the greatest number.
    pub edge: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Before {
    pub nearest: Option<u32>,
    pub count: u32,
}

/// Up to so many blocks, comparing all pairs is quicker than sorting.
const FEW: usize = 100;

pub(super) fn before(blocks: &[Extent]) -> Vec<Before> {
    if blocks.len() <= FEW { by_pairs(blocks) } else { by_sweep(blocks) }
}

fn by_pairs(blocks: &[Extent]) -> Vec<Before> {
    let of = |own: &Extent| {
        let (mut edge, mut nearest, mut count) = (f64::NEG_INFINITY, 0, 0);
        for (at, other) in (0..).zip(blocks) {
            let is_before =
                (other.past < own.starts) & (other.across.0 < own.across.1) & (own.across.0 < other.across.1);
            count += u32::from(is_before);
            if is_before & (other.edge >= edge) {
                (edge, nearest) = (other.edge, at);
            }
        }
        Before { nearest: (count > 0).then_some(nearest), count }
    };
    blocks.iter().map(of).collect()
}

fn by_sweep(blocks: &[Extent]) -> Vec<Before> {
    let sorted_by = |key: fn(&Extent) -> f64| {
        let mut order: Vec<u32> = (0..blocks.len() as u32).collect();
        order.sort_by(|&a, &b| (key(&blocks[a as usize]) + 0.0).total_cmp(&(key(&blocks[b as usize]) + 0.0)));
        order
    };
    let mut ends: Vec<f64> = blocks.iter().flat_map(|block| [block.across.0, block.across.1]).collect();
    ends.sort_unstable_by(f64::total_cmp);
    ends.dedup();
    let cell = |at: f64| ends.partition_point(|&end| end < at);
    let cells: Vec<(usize, usize)> = blocks.iter().map(|block| (cell(block.across.0), cell(block.across.1))).collect();
    let by_edge = sorted_by(|block| block.edge);
    let mut rank = vec![0; blocks.len()];
    (1..).zip(&by_edge).for_each(|(place, &block)| rank[block as usize] = place);

    let mut skyline = Skyline::new(ends.len());
    let (mut begun, mut ended) = (Counter::new(ends.len()), Counter::new(ends.len()));
    let mut waiting = sorted_by(|block| block.past).into_iter().map(|block| block as usize).peekable();
    let mut found = vec![Before::default(); blocks.len()];
    for own in sorted_by(|block| block.starts).into_iter().map(|block| block as usize) {
        while let Some(other) = waiting.next_if(|&other| blocks[other].past < blocks[own].starts) {
            skyline.raise(cells[other], rank[other]);
            begun.add(cells[other].0);
            ended.add(cells[other].1);
        }
        let nearest = skyline.highest(cells[own]).checked_sub(1).map(|place| by_edge[place as usize]);
        found[own] = Before { nearest, count: begun.under(cells[own].1) - ended.under(cells[own].0 + 1) };
    }
    found
}

/// A segment tree of heights that only rise.
struct Skyline {
    leaves: usize,
    /// For each node: what all its cells have reached, and what some cell has.
    nodes: Vec<(u32, u32)>,
}

impl Skyline {
    fn new(cells: usize) -> Self {
        let leaves = cells.next_power_of_two();
        Self { leaves, nodes: vec![(0, 0); 2 * leaves] }
    }

    /// Visits the nodes that tile a range with `true`, and the nodes over its two ends with `false`.
    fn walk(&mut self, (from, to): (usize, usize), mut visit: impl FnMut(&mut (u32, u32), bool)) {
        let (mut low, mut high) = (from + self.leaves, to + self.leaves);
        let (mut first, mut last) = (low, high - 1);
        while first > 0 {
            if low < high && low % 2 == 1 {
                visit(&mut self.nodes[low], true);
                low += 1;
            }
            if low < high && high % 2 == 1 {
                high -= 1;
                visit(&mut self.nodes[high], true);
            }
            visit(&mut self.nodes[first], false);
            visit(&mut self.nodes[last], false);
            (low, high, first, last) = (low / 2, high / 2, first / 2, last / 2);
        }
    }

    fn raise(&mut self, cells: (usize, usize), height: u32) {
        self.walk(cells, |(all, some), inside| {
            (*all, *some) = (if inside { height.max(*all) } else { *all }, height.max(*some))
        });
    }

    fn highest(&mut self, cells: (usize, usize)) -> u32 {
        let mut highest = 0;
        self.walk(cells, |&mut (all, some), inside| highest = highest.max(if inside { some } else { all }));
        highest
    }
}

/// A Fenwick tree.
struct Counter(Vec<u32>);

impl Counter {
    fn new(cells: usize) -> Self {
        Self(vec![0; cells + 1])
    }

    fn add(&mut self, cell: usize) {
        let mut at = cell + 1;
        while let Some(count) = self.0.get_mut(at) {
            *count += 1;
            at += at & at.wrapping_neg();
        }
    }

    fn under(&self, cell: usize) -> u32 {
        std::iter::successors(Some(cell), |&at| (at > 0).then(|| at & (at - 1))).map(|at| self.0[at]).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::{Extent, by_pairs, by_sweep};
    use rand::{RngExt, SeedableRng};

    #[test]
    fn the_sweep_agrees_with_all_pairs() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for count in (0..300).map(|round| round % 60) {
            // A coarse grid, for many ties.
            let mut draw = |most: i32| f64::from(random.random_range(0..most));
            let mut block = || {
                let (low, starts) = (draw(12), draw(12));
                let past = starts + draw(3);
                Extent { across: (low, low + 1.0 + draw(5)), starts, past, edge: past + draw(2) }
            };
            let blocks: Vec<Extent> = (0..count).map(|_| block()).collect();
            assert_eq!(by_sweep(&blocks), by_pairs(&blocks));
        }
    }
}
