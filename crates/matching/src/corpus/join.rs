//! Which entries of a descriptor a literal reads under each substitution.

use super::extension::Relation;
use super::{Bindings, Corpus};
use std::borrow::Cow;

/// The most entries that are read for one head, which bounds the memory of a join. They only rank literals.
const MOST_READINGS: usize = 2048;
/// The entries after which a join tries no further row of a head, which bounds its time.
const MOST_TRIES: usize = 16_384;

/// The entries of an [`Extension`](super::Extension) that a literal reads, whatever their values, in order of heads.
#[derive(Clone, Debug)]
pub struct Readings<'a> {
    heads: Cow<'a, [u32]>,
    entries: Cow<'a, [u32]>,
    is_one_a_head: bool,
}

/// A row of some bindings, and an entry that fits it.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub row: u32,
    pub entry: u32,
}

pub(super) struct Joined {
    pub pairs: Vec<Pair>,
    /// The heads that may have further pairs, in order.
    pub truncated: Vec<u32>,
}

impl Readings<'_> {
    /// The head of each.
    pub fn heads(&self) -> &[u32] {
        &self.heads
    }

    /// The entry of each.
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }

    /// Whether no head has two.
    pub fn is_one_a_head(&self) -> bool {
        self.is_one_a_head
    }
}

impl Bindings {
    /// What a literal with these arguments would read. A column gives one entry for each row, and
    /// a head with very many entries gets only some.
    /// The literal must be linked, as for [`refined`](Self::refined), and there must be a variable to link it to.
    pub fn read(&self, corpus: &Corpus, descriptor: usize, args: &[u8]) -> Readings<'_> {
        let Some(relation) = &corpus.extension(descriptor).relation else {
            let entries = self.subjects(corpus, args.first());
            return Readings { heads: self.heads().into(), entries, is_one_a_head: self.is_one_a_head };
        };
        let pairs = self.join(corpus, relation, args, MOST_READINGS, |_, _| true).pairs;
        let heads: Vec<u32> = pairs.iter().map(|pair| self.heads[pair.row as usize]).collect();
        let entries = pairs.iter().map(|pair| pair.entry).collect();
        Readings { is_one_a_head: heads.is_sorted_by(|a, b| a < b), heads: heads.into(), entries }
    }

    /// For each row, the object of a variable or else the example.
    pub(super) fn subjects(&self, corpus: &Corpus, variable: Option<&u8>) -> Cow<'_, [u32]> {
        match variable {
            Some(&variable) => self.objects[usize::from(variable)].as_slice().into(),
            None => self.heads.iter().map(|&head| corpus.example_of(head)).collect(),
        }
    }

    /// Each row with each entry that fits it and is accepted, up to so many for a head. Variables past the last take
    /// unused objects.
    pub(super) fn join(
        &self,
        corpus: &Corpus,
        relation: &Relation,
        args: &[u8],
        most: usize,
        accepts: impl Fn(Pair, Option<&Pair>) -> bool,
    ) -> Joined {
        let bound = self.variables();
        let known = (0..args.len()).filter(|&at| usize::from(args[at]) < bound);
        let anchor = known.min_by_key(|&at| relation.indexes[at].fan_out).unwrap_or(0);
        let (subjects, index) = (self.subjects(corpus, args.get(anchor)), &relation.indexes[anchor]);
        let is_unused = |row: usize, object: u32| self.objects.iter().all(|column| column[row] != object);
        let fits = |row: usize, objects: &[u32], at: usize| match self.objects.get(usize::from(args[at])) {
            Some(column) => column[row] == objects[at],
            None => {
                is_unused(row, objects[at]) && (0..at).all(|it| (args[it] == args[at]) == (objects[it] == objects[at]))
            }
        };
        // The usual case is from a known object to a new one.
        let is_step = args.len() == 2 && usize::from(args[1 - anchor]) == bound;
        let mut joined = Joined { pairs: Vec::with_capacity(subjects.len()), truncated: Vec::new() };
        let (mut head, mut room, mut tries) = (u32::MAX, 0, 0);
        for (row, &subject) in subjects.iter().enumerate() {
            if self.heads[row] != head {
                (head, room, tries) = (self.heads[row], most, 0);
            } else if joined.truncated.last() == Some(&head) {
                continue;
            } else if tries > MOST_TRIES {
                joined.truncated.push(head);
                continue;
            }
            let entries = index.of(subject);
            tries += entries.len();
            for &entry in entries {
                let (objects, pair) = (relation.args(entry), Pair { row: row as u32, entry });
                let is_pair = match is_step {
                    true => is_unused(row, objects[1 - anchor]),
                    false => (0..args.len()).all(|at| at == anchor || fits(row, objects, at)),
                };
                if is_pair && accepts(pair, joined.pairs.last()) {
                    if room == 0 {
                        joined.truncated.push(head);
                        break;
                    }
                    room -= 1;
                    joined.pairs.push(pair);
                }
            }
        }
        joined
    }
}
