//! The facts of one descriptor in all examples.

use super::Corpus;
use crate::Facts;
use indubi_facts::code::ABSENT;

/// The facts of one descriptor in a [`Corpus`], as numbered entries.
#[derive(Debug)]
pub struct Extension {
    arity: usize,
    codes: Vec<f64>,
    /// Of each entry, if any value is uncertain.
    ends: Option<Vec<(f64, f64)>>,
    /// `None` for a column.
    pub(super) relation: Option<Relation>,
    is_function: bool,
}

/// An entry a fact, in order of their arguments.
#[derive(Debug)]
pub(super) struct Relation {
    arity: usize,
    args: Vec<u32>,
    /// For each position; without arguments, one by example.
    pub indexes: Vec<Index>,
}

/// The entries that each object has at one position.
#[derive(Debug)]
pub(super) struct Index {
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// The most entries of one object.
    pub fan_out: u32,
}

impl Extension {
    pub(super) fn new(corpus: &Corpus, descriptor: usize) -> Self {
        let arity = corpus.arities[descriptor];
        match column(&corpus.examples, descriptor, arity) {
            Some(codes) => Self { arity, codes, ends: None, relation: None, is_function: true },
            None => Self::of_relation(corpus, descriptor, arity),
        }
    }

    fn of_relation(corpus: &Corpus, descriptor: usize, arity: usize) -> Self {
        let (mut codes, mut args, mut owners, mut is_function) = (Vec::new(), Vec::<u32>::new(), Vec::new(), true);
        for (owner, (example, offset)) in (0..).zip(corpus.examples.iter().zip(&corpus.offsets)) {
            example.for_each(descriptor, |objects, code| {
                let start = args.len();
                args.extend(objects.iter().map(|object| object + offset));
                // Facts come in order of their arguments, so two about the same objects are neighbours.
                is_function &= owners.last() != Some(&owner) || args[start - arity..start] != args[start..];
                codes.push(code);
                owners.push(owner);
            });
        }
        let ends_of = |(&code, &owner): (&f64, &u32)| corpus.examples[owner as usize].ends(code);
        let ends = codes
            .iter()
            .any(|code| code.is_nan())
            .then(|| codes.iter().zip(&owners).map(|entry| ends_of(entry).unwrap_or((ABSENT, ABSENT))).collect());
        let objects = corpus.offsets[corpus.examples.len()] as usize;
        let indexes = match arity {
            0 => vec![Index::new(corpus.examples.len(), owners.iter().copied())],
            _ => (0..arity).map(|at| Index::new(objects, args.iter().copied().skip(at).step_by(arity))).collect(),
        };
        Self { arity, codes, ends, relation: Some(Relation { arity, args, indexes }), is_function }
    }

    /// The code of each entry.
    pub fn codes(&self) -> &[f64] {
        &self.codes
    }

    /// The least and the greatest code that each entry may have, if any is uncertain.
    pub fn ends(&self) -> Option<&[(f64, f64)]> {
        self.ends.as_deref()
    }

    /// Whether it has exactly one entry, certain or absent, for each object or else for each example.
    pub fn is_column(&self) -> bool {
        self.relation.is_none()
    }

    /// Whether the same objects never have two values.
    pub fn is_function(&self) -> bool {
        self.is_function
    }

    /// Whether an object at this position has at most one entry, and so settles the other arguments.
    pub fn is_determined_by(&self, position: usize) -> bool {
        self.relation.as_ref().is_none_or(|relation| relation.indexes[position].fan_out <= 1)
    }

    /// Calls `visit` with the number and the objects of each entry about an object. If the descriptor has no arguments,
    /// `subject` is an example.
    #[inline]
    pub fn for_each_about(&self, subject: u32, mut visit: impl FnMut(u32, &[u32])) {
        let Some(relation) = &self.relation else { return visit(subject, &[subject][..self.arity]) };
        for &entry in relation.indexes.iter().flat_map(|index| index.of(subject)) {
            visit(entry, relation.args(entry));
        }
    }
}

impl Relation {
    #[inline]
    pub fn args(&self, entry: u32) -> &[u32] {
        &self.args[entry as usize * self.arity..][..self.arity]
    }
}

impl Index {
    /// A counting sort, in which each key's start moves down a place as its entries are filled in.
    fn new(keys: usize, key_of_entry: impl Iterator<Item = u32> + Clone) -> Self {
        let mut starts = vec![0; keys + 2];
        key_of_entry.clone().for_each(|key| starts[key as usize + 2] += 1);
        let fan_out = starts.iter().copied().max().unwrap_or(0);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut entries = vec![0; starts[keys + 1] as usize];
        for (entry, key) in (0..).zip(key_of_entry) {
            entries[starts[key as usize + 1] as usize] = entry;
            starts[key as usize + 1] += 1;
        }
        Self { starts, entries, fan_out }
    }

    #[inline]
    pub fn of(&self, key: u32) -> &[u32] {
        &self.entries[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }
}

/// A code for each object or example, if none has several and all are certain.
fn column(examples: &[Facts], descriptor: usize, arity: usize) -> Option<Vec<f64>> {
    if arity > 1 {
        return None;
    }
    let length = |example: &Facts| if arity == 0 { 1 } else { example.objects() };
    let mut codes = Vec::with_capacity(examples.iter().map(length).sum());
    for example in examples {
        let mut is_plain = true;
        match example.column(descriptor) {
            Some(column) => {
                is_plain = !example.has_uncertain() || column.iter().all(|&code| example.uncertain(code).is_none());
                codes.extend_from_slice(column);
            }
            None => {
                example.for_each(descriptor, |_, _| is_plain = false);
                codes.resize(codes.len() + length(example), ABSENT);
            }
        }
        if !is_plain {
            return None;
        }
    }
    Some(codes)
}
