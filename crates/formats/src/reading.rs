//! How much of a file's structure is read.

use indubi_layout::Page;

/// What is read of a file beside its pages' blocks.
///
/// The default gives loose pages of blocks, and takes the block table's columns `document`, `page_number`, `parent`,
/// `links` and `order` for the user's own, as the descriptions `full`, `paper` and `symbolic` expect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    has_structure: bool,
    lines: Lines,
    keeps_line_rows: bool,
    own_columns: Vec<String>,
}

/// What becomes of the lines within blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lines {
    /// Only their text is kept, as their block's.
    #[default]
    Skipped,
    /// Each block has its [lines](indubi_layout::Block::lines), and both have their outlines.
    Kept,
    /// They take the place of their blocks, as by [`Page::lines_as_blocks`](indubi_layout::Page::lines_as_blocks).
    AsBlocks,
}

impl Reading {
    /// Reads each page's place in its document, its links and its reading order too.
    pub fn structured() -> Self {
        Self::default().with_structure()
    }

    /// Makes it [structured](Self::structured).
    pub fn with_structure(self) -> Self {
        Self { has_structure: true, ..self }
    }

    /// Sets what becomes of lines.
    pub fn with_lines(self, lines: Lines) -> Self {
        Self { lines, ..self }
    }

    /// Keeps the lines of a block table, where each has a row, though those of other formats are skipped.
    pub fn with_line_rows(self) -> Self {
        Self { keeps_line_rows: true, ..self }
    }

    /// Takes this column of a block table for the user's own, whatever role its name would give it.
    pub fn with_own_column(mut self, column: impl Into<String>) -> Self {
        self.own_columns.push(column.into());
        self
    }

    /// Whether documents, links and reading order are read.
    pub fn has_structure(&self) -> bool {
        self.has_structure
    }

    /// What becomes of lines.
    pub fn lines(&self) -> Lines {
        self.lines
    }

    /// Whether a block table's column of this name has the role that the name says.
    pub fn gives_role_to(&self, column: &str) -> bool {
        self.has_structure && self.own_columns.iter().all(|own| own != column)
    }

    /// The page with [lines in place of its blocks](Lines::AsBlocks), if that is how pages are read.
    pub fn in_its_unit(&self, page: Page) -> Page {
        if self.lines == Lines::AsBlocks { lines_as_blocks(page) } else { page }
    }

    pub(crate) fn for_table(&self) -> Self {
        let lines = if self.keeps_line_rows && !self.needs_lines() { Lines::Kept } else { self.lines };
        self.clone().with_lines(lines)
    }

    pub(crate) fn needs_lines(&self) -> bool {
        self.lines != Lines::Skipped
    }
}

/// The page with lines in place of their blocks, in the reading order too.
fn lines_as_blocks(page: Page) -> Page {
    let mut taken = 0;
    let ranges = page.blocks().iter().map(|block| {
        let start = taken;
        taken += block.lines().len().max(1);
        start..taken
    });
    let ranges: Vec<_> = ranges.collect();
    let order = page.reading_order().into_iter().flat_map(|at| ranges[at].clone());
    page.lines_as_blocks().with_reading_order(order)
}
