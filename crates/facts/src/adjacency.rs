//! The binary relations of a small example, where any set of objects is one word.

use crate::relation::Relation;

/// The most objects of a small example.
pub(crate) const SMALL: usize = 64;
/// The most values of a relation that get a layer each.
const MOST_CODES: usize = 8;

/// The adjacency matrices of an example of up to 64 objects, a word a row.
///
/// A layer is a matrix and its transpose, each followed by the set of objects whose row is not empty.
#[derive(Clone, Debug)]
pub struct Adjacency {
    /// First a matrix in which all is related, and then the layers.
    words: Vec<u64>,
    /// By descriptor.
    stacks: Vec<Stack>,
    /// The code of each layer that has one.
    codes: Vec<f64>,
    side: usize,
}

/// The layers of one relation: one for each code unless they are many, and unless there is just one, one for all.
#[derive(Clone, Copy, Debug, Default)]
struct Stack {
    start: u32,
    first_code: u32,
    codes: u32,
    /// The least and the greatest code.
    ends: (f64, f64),
}

/// The facts that may have a code in some range.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Where the matrix and its transpose start among the [words](Adjacency::words).
    pub starts: [usize; 2],
    /// Whether all of them have.
    pub is_exact: bool,
}

impl Adjacency {
    /// From the binary relation of each descriptor that has one.
    pub(crate) fn new<'a>(objects: usize, relations: impl Iterator<Item = Option<&'a Relation>> + Clone) -> Self {
        let side = objects + 1;
        let mut words = Vec::with_capacity(side * (1 + 2 * relations.clone().flatten().count()));
        words.resize(side, u64::MAX);
        let mut layers = Self { words, stacks: Vec::new(), codes: Vec::new(), side };
        let no_facts = Stack { ends: (f64::INFINITY, f64::NEG_INFINITY), ..Stack::default() };
        layers.stacks = relations.map(|relation| relation.map_or(no_facts, |it| layers.add(it, no_facts))).collect();
        layers
    }

    fn add(&mut self, relation: &Relation, no_facts: Stack) -> Stack {
        let (start, first_code, side) = (self.words.len(), self.codes.len(), self.side);
        for code in relation.codes() {
            if self.codes.len() - first_code <= MOST_CODES && !self.codes[first_code..].contains(code) {
                self.codes.push(*code);
            }
        }
        self.codes.truncate(if self.codes.len() - first_code > MOST_CODES { first_code } else { usize::MAX });
        let codes = &self.codes[first_code..];
        let of_all = if codes.len() == 1 { 0 } else { codes.len() };
        self.words.resize(start + 2 * side * (of_all + 1), 0);
        for (row, code) in relation.codes().iter().enumerate() {
            let ends = relation.rows.args(row);
            for layer in [codes.iter().position(|it| it == code).unwrap_or(of_all), of_all] {
                for (position, rows) in self.words[start + 2 * side * layer..].chunks_mut(side).take(2).enumerate() {
                    rows[ends[position] as usize] |= 1 << ends[1 - position];
                    rows[side - 1] |= 1 << ends[position];
                }
            }
        }
        let ends = relation.codes().iter().fold(no_facts.ends, |(low, high), &it| (low.min(it), high.max(it)));
        Stack { start: start as u32, first_code: first_code as u32, codes: codes.len() as u32, ends }
    }

    /// The rows of all matrices. In the one that starts at 0, everything is related.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The layer for a range of a descriptor's codes. `None` if it is plain that no fact has one of them.
    #[inline(always)]
    pub fn layer(&self, descriptor: usize, (low, high): (f64, f64)) -> Option<Layer> {
        let stack = self.stacks.get(descriptor).filter(|it| (it.ends.0 <= high) & (low <= it.ends.1))?;
        let (codes, holds_all) = (stack.codes as usize, (low <= stack.ends.0) & (stack.ends.1 <= high));
        let (layer, is_exact) = if holds_all || codes == 0 {
            (if codes == 1 { 0 } else { codes }, holds_all)
        } else {
            let push = |bits: u32, &code: &f64| bits << 1 | u32::from((low <= code) & (code <= high));
            match self.codes[stack.first_code as usize..][..codes].iter().rfold(0, push) {
                0 => return None,
                one if one.is_power_of_two() => (one.trailing_zeros() as usize, true),
                _ => (codes, false),
            }
        };
        let start = stack.start as usize + 2 * self.side * layer;
        Some(Layer { starts: [start, start + self.side], is_exact })
    }

    /// The objects whose row is not empty, in the matrix that starts here.
    #[inline]
    pub fn related(&self, start: usize) -> u64 {
        self.words[start + self.side - 1]
    }
}
