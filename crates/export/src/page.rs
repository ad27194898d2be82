//! A page that is ready to be written.

use crate::Role;
use crate::order::Direction;
use indubi_layout::{Block, Folio, Page};

/// A page with its blocks in reading order, from [`Exporter::order`](crate::Exporter::order).
#[derive(Clone, Debug)]
pub struct OrderedPage {
    pub(crate) page: Page,
    pub(crate) direction: Direction,
    /// Without the blocks that are dropped.
    pub(crate) order: Vec<Placed>,
}

#[derive(Clone, Debug)]
pub(crate) struct Placed {
    /// Its position among the page's blocks.
    pub block: usize,
    pub role: Role,
    /// The role of each of its lines, or `None` for one that is dropped. Empty if no line has a label.
    pub line_roles: Vec<Option<Role>>,
}

/// A block that is written.
#[derive(Clone, Copy)]
pub(crate) struct Kept<'a> {
    pub block: &'a Block,
    pub role: Role,
    line_roles: &'a [Option<Role>],
}

impl OrderedPage {
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Kept<'_>> {
        let blocks = self.page.blocks();
        self.order.iter().map(|it| Kept { block: &blocks[it.block], role: it.role, line_roles: &it.line_roles })
    }

    /// The name of its document, which for a loose page is its own.
    pub(crate) fn document(&self) -> &str {
        self.page.folio().map_or(self.page.name(), Folio::document)
    }

    pub(crate) fn number(&self) -> Option<u32> {
        self.page.folio().map(Folio::number)
    }

    /// The page number that is printed on it in digits, if there is just one. Several may count lines or columns.
    pub(crate) fn printed_number(&self) -> Option<u32> {
        let mut numbers = self.blocks().filter(|kept| kept.role == Role::PageNumber);
        let only = numbers.next().filter(|_| numbers.next().is_none())?;
        only.block.text().trim_matches(|c: char| !c.is_alphanumeric()).parse().ok()
    }
}

impl<'a> Kept<'a> {
    /// Its lines that are not dropped, each with its role.
    pub fn lines(self) -> impl Iterator<Item = (&'a Block, Role)> {
        let role = move |at: usize| self.line_roles.get(at).copied().unwrap_or(Some(self.role));
        self.block.lines().iter().enumerate().filter_map(move |(at, line)| Some((line, role(at)?)))
    }

    pub fn has_text_in_lines(self) -> bool {
        self.block.lines().iter().any(|line| !line.text().is_empty())
    }

    pub fn has_dropped_lines(self) -> bool {
        self.line_roles.contains(&None)
    }
}
