//! What a person has put in place of a file's own answers or blocks.

/// A part of a page that is a person's, and no longer its file's. No rule reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Revision {
    /// The class, and the labels of the blocks.
    Labels,
    /// The labels of the lines.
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

    pub fn with(self, revision: Revision) -> Self {
        Self(self.0 | 1 << revision as u8)
    }
}
