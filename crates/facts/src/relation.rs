use crate::{BitRows, Rows, code};
use std::ops::Range;
use std::sync::OnceLock;

/// The facts of a descriptor that has several arguments, or several values for the same objects.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relation {
    /// In order of their arguments.
    pub rows: Rows,
    is_boolean: bool,
    /// Whether a tuple without a row is false, and not unknown.
    pub is_closed_world: bool,
    /// Where each object's rows start, as the first argument; and last, their count.
    starts: Vec<u32>,
    /// Built on first use, as most rules follow a relation in one direction only.
    bit_rows: [OnceLock<BitRows>; 2],
}

impl Relation {
    /// Replaces its facts, and keeps its memory.
    pub fn refill(&mut self, rows: &Rows, arity: usize, objects: usize, is_boolean: bool) {
        self.rows.copy_in_order(rows);
        self.rows.arity = arity;
        (self.is_boolean, self.is_closed_world, self.bit_rows) = (is_boolean, false, Default::default());
        self.starts.clear();
        self.starts.resize(objects + 1, 0);
        for &first in self.rows.args.iter().step_by(arity.max(1)) {
            self.starts[first as usize + 1] += 1;
        }
        for object in 0..objects {
            self.starts[object + 1] += self.starts[object];
        }
    }

    pub fn codes(&self) -> &[f64] {
        &self.rows.codes
    }

    /// The rows whose first argument is one of these objects.
    #[inline]
    pub fn rows_of(&self, objects: Range<usize>) -> Range<usize> {
        self.starts[objects.start] as usize..self.starts[objects.end] as usize
    }

    /// The codes of the facts whose arguments are `object(0)`, `object(1)` and so on.
    #[inline]
    pub fn lookup(&self, object: impl Fn(usize) -> u32) -> &[f64] {
        let Rows { arity, args, codes } = &self.rows;
        if *arity == 0 {
            return codes;
        }
        let first = object(0) as usize;
        let mut rows = self.rows_of(first..first + 1);
        for position in 1..*arity {
            let (wanted, at) = (object(position), |row: usize| args[row * arity + position]);
            rows.start = partition(rows.clone(), |row| at(row) < wanted);
            rows.end = partition(rows.clone(), |row| at(row) == wanted);
        }
        if rows.is_empty() && self.is_closed_world { &[code::FALSE] } else { &codes[rows] }
    }

    /// Of a binary relation: for each object at `position`, the objects at the other. A boolean one keeps its true facts.
    #[inline]
    pub fn bit_rows(&self, position: usize) -> &BitRows {
        self.bit_rows[position].get_or_init(|| {
            let kept = self.rows.iter().filter(|&(_, code)| !self.is_boolean || code == code::TRUE);
            let mut pairs: Vec<(u32, u32)> = kept.map(|(args, _)| (args[position], args[1 - position])).collect();
            pairs.sort_unstable();
            BitRows::new(self.starts.len() - 1, pairs.into_iter())
        })
    }
}

/// The first row for which `before` is false.
#[inline]
fn partition(mut rows: Range<usize>, before: impl Fn(usize) -> bool) -> usize {
    while rows.start < rows.end {
        let middle = rows.start + rows.len() / 2;
        if before(middle) { rows.start = middle + 1 } else { rows.end = middle }
    }
    rows.start
}
