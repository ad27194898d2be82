use crate::bit_rows::BitRows;
use std::ops::Range;
use std::sync::OnceLock;

/// The facts of a descriptor that has several arguments, or several values for the same objects.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    pub arity: usize,
    objects: usize,
    boolean: bool,
    /// In order of their arguments.
    args: Vec<u32>,
    pub codes: Vec<f64>,
    /// Where each object's facts start, as the first argument.
    starts: Vec<u32>,
    /// Built on first use, as most rules follow a relation in one direction only.
    bit_rows: [OnceLock<BitRows>; 2],
}

impl Relation {
    pub fn new(arity: usize, objects: usize, boolean: bool, mut args: Vec<u32>, mut codes: Vec<f64>) -> Self {
        let of = |row: usize| &args[row * arity..][..arity];
        if !(0..codes.len()).is_sorted_by_key(of) {
            let mut order: Vec<usize> = (0..codes.len()).collect();
            order.sort_by_key(|&row| of(row));
            codes = order.iter().map(|&row| codes[row]).collect();
            args = order.iter().flat_map(|&row| of(row)).copied().collect();
        }
        let mut starts = vec![0; objects + 1];
        args.iter().step_by(arity.max(1)).for_each(|&first| starts[first as usize + 1] += 1);
        (0..objects).for_each(|object| starts[object + 1] += starts[object]);
        Self { arity, objects, boolean, args, codes, starts, bit_rows: Default::default() }
    }

    #[inline]
    pub fn args(&self, row: usize) -> &[u32] {
        &self.args[row * self.arity..][..self.arity]
    }

    #[inline]
    fn rows_of(&self, first: u32) -> Range<usize> {
        self.starts[first as usize] as usize..self.starts[first as usize + 1] as usize
    }

    /// The codes of the facts whose arguments are `object(0)`, `object(1)` and so on.
    #[inline]
    pub fn lookup(&self, object: impl Fn(usize) -> u32) -> &[f64] {
        let mut rows = if self.arity == 0 { 0..self.codes.len() } else { self.rows_of(object(0)) };
        for position in 1..self.arity {
            let (wanted, at) = (object(position), |row: usize| self.args[row * self.arity + position]);
            rows.start = partition(rows.clone(), |row| at(row) < wanted);
            rows.end = partition(rows.clone(), |row| at(row) == wanted);
        }
        &self.codes[rows]
    }

    /// Of a one-place relation: the facts of some objects.
    #[inline]
    pub fn facts_of(&self, objects: Range<usize>) -> impl Iterator<Item = (u32, f64)> {
        let rows = self.starts[objects.start] as usize..self.starts[objects.end] as usize;
        self.args[rows.clone()].iter().copied().zip(self.codes[rows].iter().copied())
    }

    fn order_by(&self, position: usize) -> Vec<u32> {
        let mut order: Vec<u32> = (0..self.codes.len() as u32).collect();
        order.sort_by_key(|&row| self.args(row as usize)[position]);
        order
    }

    /// Of a binary relation: for each object at `position`, the objects at the other. A boolean one keeps its true facts.
    #[inline]
    pub fn bit_rows(&self, position: usize) -> &BitRows {
        self.bit_rows[position].get_or_init(|| {
            let rows = self.order_by(position).into_iter().map(|row| row as usize);
            let kept = rows.filter(|&row| !self.boolean || self.codes[row] == 1.0);
            BitRows::new(self.objects, kept.map(|row| (self.args(row)[position], self.args(row)[1 - position])))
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
