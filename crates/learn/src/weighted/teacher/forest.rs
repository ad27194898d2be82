//! Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006). They err otherwise than clauses do, so the two add up.

use super::table::{Column, Table};
use crate::task::Task;
use crate::weighted::plan::Plan;
use crate::weighted::tuning::TREES;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// The random streams of trees start here, past those of the clauses.
const FIRST_PURPOSE: u64 = 1 << 60;

pub(super) struct Forest {
    trees: Vec<Tree>,
    values: usize,
}

struct Tree {
    /// The root comes first.
    nodes: Vec<Node>,
    /// The part of the examples that it never saw.
    left_out: usize,
}

#[derive(Clone, Copy)]
enum Node {
    Leaf {
        value: u32,
    },
    /// A head that fails the test goes on at `next`, and one that passes at the node after that.
    Split {
        test: Test,
        next: u32,
    },
}

#[derive(Clone, Copy)]
struct Test {
    column: Column,
    mask: u64,
}

#[derive(Clone, Copy)]
struct Row {
    head: u32,
    value: u32,
}

/// What growing one tree works with.
struct Growth<'a> {
    table: &'a Table,
    random: ChaCha8Rng,
    looks_around: bool,
    /// For each value, the rows of a node and those of them that pass a test.
    all: Vec<u32>,
    passing: Vec<u32>,
}

impl Forest {
    /// `trust` is the chance that each head's value is right.
    pub fn grow(task: &Task, plan: &Plan, table: &Table, trust: &[f64]) -> Self {
        let parts = Self::parts(plan);
        let tree = |number: usize| {
            let mut random = task.random(FIRST_PURPOSE + number as u64);
            let left_out = number % parts;
            let mut rows = draw(task, plan, trust, |group| group % parts != left_out, &mut random);
            // Trees that know only the head's own objects, and trees that look around, are two kinds that add up.
            let looks_around = number / parts % 2 == 1 && !table.of_neighbours.is_empty();
            let counts = || vec![0; task.values.len()];
            let mut growth = Growth { table, random, looks_around, all: counts(), passing: counts() };
            Tree { nodes: growth.tree(&mut rows), left_out }
        };
        Self { trees: (0..plan.student.trees).into_par_iter().map(tree).collect(), values: task.values.len() }
    }

    fn parts(plan: &Plan) -> usize {
        TREES.parts.min(plan.groups as usize)
    }

    /// Each judged head's share of the votes for each value, among the trees that never saw its example.
    pub fn held_out(&self, plan: &Plan, table: &Table, heads: usize) -> Vec<f64> {
        let mut of_part = vec![Vec::new(); Self::parts(plan)];
        (0..heads).for_each(|head| of_part[plan.group(head) % Self::parts(plan)].push(head as u32));
        self.shares(table, heads, |tree| &of_part[tree.left_out])
    }

    /// The same among all trees, for some of so many heads. The others get none.
    pub fn votes(&self, table: &Table, asked: &[u32], heads: usize) -> Vec<f64> {
        self.shares(table, heads, |_| asked)
    }

    fn shares<'a>(&self, table: &Table, heads: usize, asked: impl Fn(&Tree) -> &'a [u32]) -> Vec<f64> {
        let (mut votes, mut sifted) = (vec![0.0; heads * self.values], Vec::new());
        for tree in &self.trees {
            asked(tree).clone_into(&mut sifted);
            tree.sift(table, &mut sifted, |head, value| votes[head as usize * self.values + value as usize] += 1.0);
        }
        for of_head in votes.chunks_mut(self.values) {
            let all = of_head.iter().sum::<f64>().max(1.0);
            of_head.iter_mut().for_each(|votes| *votes /= all);
        }
        votes
    }
}

impl Tree {
    /// Sends heads down together, which spares a branch at each node that could not be predicted.
    fn sift(&self, table: &Table, heads: &mut [u32], mut vote: impl FnMut(u32, u32)) {
        let mut waiting = vec![(0, heads)];
        while let Some((at, heads)) = waiting.pop() {
            match self.nodes[at as usize] {
                _ if heads.is_empty() => {}
                Node::Leaf { value } => heads.iter().for_each(|&head| vote(head, value)),
                Node::Split { test, next } => {
                    let (passing, failing) = partition(heads, |head| test.passes(table, head));
                    waiting.extend([(next, failing), (next + 1, passing)]);
                }
            }
        }
    }
}

impl Test {
    #[inline]
    fn passes(self, table: &Table, head: u32) -> bool {
        table.cell(head, self.column) & self.mask != 0
    }
}

/// A tree's rows, in random order. Of a common value it has only a sample, and no variants, which would add nothing.
fn draw(task: &Task, plan: &Plan, trust: &[f64], is_seen: impl Fn(usize) -> bool, random: &mut ChaCha8Rng) -> Vec<Row> {
    let rates: Vec<f64> = plan.heads_of_value.iter().map(|heads| (TREES.heads_a_value / heads).min(1.0)).collect();
    let mut rows = Vec::new();
    for head in
        task.heads().take_while(|&head| task.is_original(head)).filter(|&head| is_seen(plan.group(head as usize)))
    {
        let chance = rates[task.value_of(head)] * trust[head as usize] * task.weight(head);
        if chance >= 1.0 || random.random::<f64>() < chance {
            rows.push(Row { head, value: task.truth[head as usize] });
        }
    }
    rows.shuffle(random);
    rows
}

impl Growth<'_> {
    fn tree(&mut self, rows: &mut [Row]) -> Vec<Node> {
        let mut nodes = vec![Node::Leaf { value: 0 }];
        let mut waiting = vec![(0, rows)];
        while let Some((at, rows)) = waiting.pop() {
            let Some(test) = self.best_test(rows) else {
                // Rows that cannot be told apart vote in turn, from tree to tree.
                nodes[at] = Node::Leaf { value: rows.choose(&mut self.random).map_or(0, |row| row.value) };
                continue;
            };
            let next = nodes.len();
            nodes[at] = Node::Split { test, next: next as u32 };
            nodes.extend([Node::Leaf { value: 0 }; 2]);
            let (passing, failing) = partition(rows, |row| test.passes(self.table, row.head));
            waiting.extend([(next, failing), (next + 1, passing)]);
        }
        nodes
    }

    /// The best by Gini's index of some random tests that each part two rows of different values.
    fn best_test(&mut self, rows: &mut [Row]) -> Option<Test> {
        let other = rows.iter().position(|row| row.value != rows[0].value)?;
        // Tests are scored on the first rows, which must not be all alike.
        rows.swap(1, other);
        let rows = &rows[..rows.len().min(TREES.scored_heads)];
        let mut present = Vec::new();
        for row in rows {
            present.extend((self.all[row.value as usize] == 0).then_some(row.value as usize));
            self.all[row.value as usize] += 1;
        }
        let (mut best, mut tried) = (None::<(f32, Test)>, 0);
        let wanted = if self.looks_around { 2 * TREES.tests } else { TREES.tests };
        for _ in 0..TREES.patience * wanted {
            let Some(test) = self.random_test(rows) else { continue };
            let purity = self.purity(test, rows, &present);
            best = best.filter(|best| best.0 >= purity).or(Some((purity, test)));
            tried += 1;
            if tried == wanted || rows.len() == 2 {
                break;
            }
        }
        present.iter().for_each(|&value| self.all[value] = 0);
        best.map(|(_, test)| test)
    }

    /// `None` if the two rows that were drawn do not differ in the column that was.
    fn random_test(&mut self, rows: &[Row]) -> Option<Test> {
        let around = self.looks_around && self.random.random::<f32>() < TREES.share_of_neighbours;
        let column = *if around { &self.table.of_neighbours } else { &self.table.own }.choose(&mut self.random)?;
        let (first, from) = (*rows.choose(&mut self.random)?, self.random.random_range(0..rows.len()));
        let second = rows[from..].iter().chain(rows).find(|row| row.value != first.value)?;
        let [a, b] = [first.head, second.head].map(|head| self.table.cell(head, column));
        let mask = parting_mask(a, b, column.is_ordered, &mut self.random)?;
        Some(Test { column, mask })
    }

    /// The sum over both sides of the squared counts of the values, divided by the side's size.
    fn purity(&mut self, test: Test, rows: &[Row], present: &[usize]) -> f32 {
        for row in rows {
            self.passing[row.value as usize] += u32::from(test.passes(self.table, row.head));
        }
        let (mut passed, mut squares_passed, mut squares_failed) = (0, 0, 0);
        for &value in present {
            let passing = std::mem::take(&mut self.passing[value]);
            passed += passing;
            squares_passed += passing.pow(2);
            squares_failed += (self.all[value] - passing).pow(2);
        }
        squares_passed as f32 / passed as f32 + squares_failed as f32 / (rows.len() as u32 - passed) as f32
    }
}

/// A random mask that one of two cells passes and the other fails, or `None` if they are the same.
fn parting_mask(a: u64, b: u64, is_ordered: bool, random: &mut ChaCha8Rng) -> Option<u64> {
    if a == b {
        return None;
    }
    // A bound asks whether any value reaches it, so of several values the greatest counts.
    let (low, high) = (a.min(b).checked_ilog2(), a.max(b).checked_ilog2());
    Some(match (low, high) {
        // One cell is empty, so the test is whether there is a value at all.
        (None, _) if is_ordered => u64::MAX,
        (Some(low), Some(high)) if is_ordered && low < high => u64::MAX << random.random_range(low + 1..=high),
        // No bound parts them, but a value that only one has does.
        _ => random_bit_of(a ^ b, random),
    })
}

/// The first of the `bits` from a random place on, going round.
fn random_bit_of(bits: u64, random: &mut ChaCha8Rng) -> u64 {
    let place = random.random_range(0..u64::BITS);
    let distance = bits.rotate_right(place).trailing_zeros();
    1_u64.rotate_left(place + distance)
}

/// The items that pass a test and the others, without a branch.
#[inline]
fn partition<T: Copy>(items: &mut [T], passes: impl Fn(T) -> bool) -> (&mut [T], &mut [T]) {
    let mut passed = 0;
    for at in 0..items.len() {
        let item = items[at];
        items.swap(passed, at);
        passed += usize::from(passes(item));
    }
    items.split_at_mut(passed)
}

#[cfg(test)]
mod tests {
    use super::{Node, Table, Test, Tree, parting_mask};
    use rand::{RngExt, SeedableRng};

    #[test]
    fn a_mask_parts_any_two_cells_that_differ() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        // None, one and several values, at both ends of a cell.
        let cells = || (0..16_u64).flat_map(|cell| [cell, cell << 60]);
        for (a, b) in cells().flat_map(|a| cells().map(move |b| (a, b))) {
            for is_ordered in [false, true] {
                let parts = |mask: u64| (a & mask == 0) != (b & mask == 0);
                assert_eq!(parting_mask(a, b, is_ordered, &mut random).map(parts), (a != b).then_some(true), "{a} {b}");
            }
        }
    }

    #[test]
    fn sifting_heads_together_agrees_with_walking_down_for_each() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for splits in 0..40 {
            let table = Table::of_one_column((0..50).map(|_| 1 << random.random_range(0..64)).collect());
            let node = |at: u32| match at < splits {
                true => Node::Split { test: Test { column: table.own[0], mask: random.random() }, next: 2 * at + 1 },
                false => Node::Leaf { value: at },
            };
            let tree = Tree { nodes: (0..=2 * splits).map(node).collect(), left_out: 0 };
            let walk = |head: u32| {
                let mut at = 0;
                while let Node::Split { test, next } = tree.nodes[at as usize] {
                    at = next + u32::from(test.passes(&table, head));
                }
                vec![at]
            };
            let mut votes = vec![Vec::new(); 50];
            tree.sift(&table, &mut (0..50).collect::<Vec<_>>(), |head, value| votes[head as usize].push(value));
            assert_eq!(votes, (0..50).map(walk).collect::<Vec<_>>());
        }
    }
}
