//! What a person has put in place of a file's own answers or blocks.

/// A part of a page that is a person's, and no longer its file's. No rule reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Revision {
    /// The class, and the labels of the blocks.
    Labels,
    /// That blocks without a label have none, even if no block has one. A file cannot say so.
    AbsentLabels,
    /// The labels of the lines, even if there are none.
    LineLabels,
    /// The links, even if there are none.
    Links,
    /// The blocks themselves, which were split, merged, drawn or resized.
    Blocks,
}

/// A set of revisions, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revisions(u8);

impl Revisions {
    pub fn has(self, revision: Revision) -> bool {
        self.0 & 1 << revision as u8 != 0
    }

    pub fn without(self, revision: Revision) -> Self {
        Self(self.0 & !(1 << revision as u8))
    }

    pub fn with(self, revision: Revision) -> Self {
        Self(self.0 | 1 << revision as u8)
    }
}
