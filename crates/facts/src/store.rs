//! The store, and how it is read.

use crate::adjacency::SMALL;
use crate::derived::Derived;
use crate::heads::Heads;
use crate::names::Names;
use crate::relation::Relation;
use crate::{Adjacency, BitRows, CodeSet, Uncertain, code, subset};
use indubi_logic::{Domain, Object, Reference, Value};
use std::sync::OnceLock;
use wide::f64x4;

/// Columns are read so many codes at a time, so the last one is followed by spare cells.
pub(crate) const LANES: usize = 4;

/// Where the facts of one descriptor are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Storage {
    Empty,
    /// One code for the example, at this offset in the cells.
    Scalar(u32),
    /// One code for each object, from this offset in the cells.
    Column(u32),
    /// The relation with this number.
    Relation(u32),
}

/// An example bound to a schema: its objects, its heads, and the facts that they share.
///
/// Objects are given by their numbers, and a method may panic on one that the example lacks.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub(crate) objects: usize,
    /// The example's, and then those of its objects.
    pub(crate) names: Names,
    pub(crate) heads: Heads,
    /// By the descriptor's position in the schema.
    pub(crate) tables: Vec<Storage>,
    pub(crate) cells: Vec<f64>,
    /// Those past `relations_in_use` are kept for their memory.
    pub(crate) relations: Vec<Relation>,
    pub(crate) relations_in_use: usize,
    pub(crate) uncertain: Vec<Uncertain>,
    /// The symbols that their domains lack.
    pub(crate) unlisted: Vec<Value>,
    pub(crate) derived: Vec<Derived>,
    /// Built on first use.
    pub(crate) adjacency: OnceLock<Box<Adjacency>>,
}

impl Facts {
    /// The example's name.
    pub fn name(&self) -> &str {
        self.names.get(0)
    }

    /// How many objects it has.
    #[inline]
    pub fn objects(&self) -> usize {
        self.objects
    }

    /// The name of an object.
    pub fn object_name(&self, object: Object) -> &str {
        self.names.get(1 + object.index() as usize)
    }

    /// A code for each object, or one for the example. `None` if the descriptor has no facts here, several for the
    /// same object, or several arguments.
    #[inline]
    pub fn column(&self, descriptor: usize) -> Option<&[f64]> {
        match self.table(descriptor) {
            Storage::Scalar(start) => Some(&self.cells[start as usize..][..1]),
            Storage::Column(start) => Some(&self.cells[start as usize..][..self.objects]),
            _ => None,
        }
    }

    /// The codes of a descriptor of this arity for the arguments `object(0)`, `object(1)` and so on. One may be
    /// [`ABSENT`](code::ABSENT).
    #[inline]
    pub fn codes(&self, descriptor: usize, arity: usize, object: impl Fn(usize) -> u32) -> &[f64] {
        match self.table(descriptor) {
            Storage::Scalar(start) if arity == 0 => std::slice::from_ref(&self.cells[start as usize]),
            Storage::Column(start) if arity == 1 => std::slice::from_ref(&self.cells[(start + object(0)) as usize]),
            Storage::Relation(number) => self.relations[number as usize].lookup(object),
            _ => &[],
        }
    }

    /// The objects of each fact of a descriptor of several arguments, whose first is this object.
    ///
    /// # Panics
    /// If the example has no such object.
    pub fn starting_with(&self, descriptor: usize, first: u32) -> impl Iterator<Item = &[u32]> {
        self.relation(descriptor).into_iter().flat_map(move |relation| {
            relation.rows_of(first as usize..first as usize + 1).map(|row| relation.rows.args(row))
        })
    }

    /// Calls `visit` with the objects and the code of each fact of a descriptor, in order of the objects.
    pub fn for_each(&self, descriptor: usize, mut visit: impl FnMut(&[u32], f64)) {
        if let Some(relation) = self.relation(descriptor) {
            return relation.rows.iter().for_each(|(args, code)| visit(args, code));
        }
        let arity = usize::from(matches!(self.table(descriptor), Storage::Column(_)));
        for (object, &code) in (0..).zip(self.column(descriptor).unwrap_or_default()) {
            if !code::is_absent(code) {
                visit(&[object][..arity], code);
            }
        }
    }

    /// Whether a fact with this code surely has one of the `accepted` values.
    #[inline]
    pub fn passes(&self, accepted: &CodeSet, code: f64) -> bool {
        accepted.accepts(code) || (code.is_nan() && self.uncertain(code).is_some_and(|value| accepted.includes(value)))
    }

    /// Of some objects from `64 * word` on, a bit each, those with an `accepted` value of a one-place descriptor.
    #[inline]
    pub fn select(&self, descriptor: usize, accepted: &CodeSet, word: usize, among: u64) -> u64 {
        let objects = 64 * word..self.objects.min(64 * (word + 1));
        match self.table(descriptor) {
            Storage::Column(start) => {
                let codes = &self.cells[start as usize + objects.start..][..objects.len().next_multiple_of(LANES)];
                // The lanes past its end belong to the next column.
                let among = among & u64::MAX.unbounded_shr(64 - objects.len() as u32);
                if self.has_uncertain() {
                    return subset(among, |bit| self.passes(accepted, codes[bit as usize]));
                }
                let within = among & within(codes, accepted.ends());
                if accepted.is_range() { within } else { subset(within, |bit| accepted.accepts(codes[bit as usize])) }
            }
            Storage::Relation(number) => {
                let relation = &self.relations[number as usize];
                let rows = relation.rows_of(objects);
                let facts = relation.rows.args[rows.clone()].iter().zip(&relation.codes()[rows]);
                let bit = |object: u32, code: f64| u64::from(self.passes(accepted, code)) << (object % 64);
                among & facts.fold(0, |bits, (&object, &code)| bits | bit(object, code))
            }
            _ => 0,
        }
    }

    /// Of a binary descriptor with facts here: for each object at `position`, the objects that it has a fact with.
    /// Of a boolean descriptor, only the true facts count.
    #[inline]
    pub fn bit_rows(&self, descriptor: usize, position: usize) -> Option<&BitRows> {
        Some(self.binary_relation(descriptor)?.bit_rows(position))
    }

    /// Its binary relations as matrices, if it has at most 64 objects and no uncertain value.
    #[inline]
    pub fn adjacency(&self) -> Option<&Adjacency> {
        if !(1..=SMALL).contains(&self.objects) || self.has_uncertain() {
            return None;
        }
        let relations = (0..self.tables.len()).map(|descriptor| self.binary_relation(descriptor));
        Some(self.adjacency.get_or_init(|| Adjacency::new(self.objects, relations).into()))
    }

    /// Whether any value is uncertain.
    #[inline]
    pub fn has_uncertain(&self) -> bool {
        !self.uncertain.is_empty()
    }

    /// The uncertain value that has this code, if one has.
    pub fn uncertain(&self, code: f64) -> Option<&Uncertain> {
        self.uncertain.get(code::as_uncertain(code)?)
    }

    /// The least and greatest code that a value may have.
    pub fn ends(&self, code: f64) -> Option<(f64, f64)> {
        match self.uncertain(code).map(Uncertain::parts) {
            Some(parts) => Some((parts.first()?.0, parts.last()?.1)),
            None => (!code.is_nan()).then_some((code, code)),
        }
    }

    /// What a code of this domain stands for; `None` if it is absent.
    pub fn decode(&self, domain: &Domain, code: f64) -> Option<Reference> {
        if code.is_nan() {
            return self.uncertain(code).map(|value| value.reference.clone());
        }
        let value = match code::as_unlisted(code) {
            _ if domain.is_numeric() => code.into(),
            Some(index) => self.unlisted.get(index)?.clone(),
            None if code == code::NONE => Value::none(),
            None => domain.value(code as usize)?.clone(),
        };
        Some(value.into())
    }

    #[inline]
    pub(crate) fn table(&self, descriptor: usize) -> Storage {
        self.tables.get(descriptor).copied().unwrap_or(Storage::Empty)
    }

    #[inline]
    fn relation(&self, descriptor: usize) -> Option<&Relation> {
        match self.table(descriptor) {
            Storage::Relation(number) => Some(&self.relations[number as usize]),
            _ => None,
        }
    }

    #[inline]
    fn binary_relation(&self, descriptor: usize) -> Option<&Relation> {
        self.relation(descriptor).filter(|relation| relation.rows.arity == 2)
    }
}

/// A bit for each of up to 64 codes that lies in a range.
#[inline]
fn within(codes: &[f64], (low, high): (f64, f64)) -> u64 {
    let (low, high) = (f64x4::splat(low), f64x4::splat(high));
    let bits = |lanes: f64x4| u64::from((low.simd_le(lanes) & lanes.simd_le(high)).to_bitmask());
    codes.as_chunks::<LANES>().0.iter().rfold(0, |all, &lanes| all << LANES | bits(lanes.into()))
}
