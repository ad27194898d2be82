use indubi_logic::Program;
use indubi_sheet::{Frame, Recoding};
use std::path::Path;

/// What a plain table or related tables are read with, beside their files.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    pub(super) recoding: Recoding,
    pub(super) kept: Option<Program>,
    pub(super) keys: Vec<String>,
    frames: Vec<Frame>,
}

impl TableOptions {
    /// Renames and ignores classes, and leaves out columns.
    pub fn with_recoding(self, recoding: Recoding) -> Self {
        Self { recoding, ..self }
    }

    /// Names a key of related tables, as in `orders.buyer=customers.id`. Those of other columns are still found.
    pub fn with_key(mut self, key: impl Into<String>) -> Self {
        self.keys.push(key.into());
        self
    }

    /// Gives a table in memory, which is read wherever its name is given as a path.
    pub fn with_frame(mut self, frame: Frame) -> Self {
        self.frames.push(frame);
        self
    }

    pub(crate) fn has_frame(&self, path: &Path) -> bool {
        self.frame(path).is_some()
    }

    pub(super) fn frame(&self, path: &Path) -> Option<&Frame> {
        self.frames.iter().find(|frame| path.as_os_str() == frame.name())
    }

    /// Reads the columns that these clauses test as they expect, for learning that starts from them.
    pub fn keeping(self, clauses: Program) -> Self {
        Self { kept: Some(clauses), ..self }
    }
}
