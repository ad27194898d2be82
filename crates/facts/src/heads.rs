//! What an example says or asks of its concepts. No literal can read a head.

use crate::Facts;
use indubi_logic::{Object, Value};
use std::ops::Range;

/// One thing that an example says or asks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Head<'a> {
    /// The position of its concept in the schema, if the schema has it.
    pub concept: Option<usize>,
    /// The objects that it is about.
    pub args: &'a [Object],
    /// Its value, or `None` for `?`.
    pub value: Option<&'a Value>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Heads {
    rows: Vec<Row>,
    args: Vec<Object>,
    are_complete: bool,
}

#[derive(Clone, Debug)]
struct Row {
    concept: Option<u32>,
    args: Range<u32>,
    value: Option<Value>,
}

impl Heads {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.args.clear();
        self.are_complete = false;
    }
}

impl Facts {
    /// Adds a head of the concept at this position of the schema. A `value` of `None` is `?`.
    ///
    /// # Panics
    /// If an object is not of this example.
    #[inline]
    pub fn add_head(&mut self, concept: Option<usize>, args: &[Object], value: Option<Value>) {
        assert!(args.iter().all(|arg| (arg.index() as usize) < self.objects), "an object of another example");
        let heads = &mut self.heads;
        let start = heads.args.len() as u32;
        heads.args.extend_from_slice(args);
        heads.rows.push(Row { concept: concept.map(|at| at as u32), args: start..heads.args.len() as u32, value });
    }

    /// Says that a concept with heads here has one for every tuple that it applies to, as `label` has for each block
    /// of a page. No other tuple is then decided for it.
    pub fn complete_heads(&mut self) {
        self.heads.are_complete = true;
    }

    /// See [`complete_heads`](Self::complete_heads).
    pub fn are_heads_complete(&self) -> bool {
        self.heads.are_complete
    }

    /// Its heads, in the order in which they were added.
    #[inline]
    pub fn heads(&self) -> impl ExactSizeIterator<Item = Head<'_>> + Clone {
        self.heads.rows.iter().map(|row| Head {
            concept: row.concept.map(|at| at as usize),
            args: &self.heads.args[row.args.start as usize..row.args.end as usize],
            value: row.value.as_ref(),
        })
    }
}
