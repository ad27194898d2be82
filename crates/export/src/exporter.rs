//! What is asked of an export, and the loop that carries it out.

use crate::collate::{Collator, ROOM};
use crate::order::{Direction, order};
use crate::page::Placed;
use crate::role::{Roles, names_label};
use crate::write::{Writer, writer};
use crate::{Conventions, OrderedPage, Report, Role};
use indubi_layout::{Block, Page};
use std::io::{self, Write};

/// What pages are written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// CommonMark, with GitHub's footnotes and tables.
    Markdown,
    /// Plain text, a line for each paragraph.
    Text,
    /// TEI P5.
    Tei,
    /// A line of JSON for each page.
    Json,
    /// CSV, with a column for each label.
    Table,
}

/// What a row of a [table](Format::Table) stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    /// A document, or a loose page.
    #[default]
    Document,
    /// A page.
    Page,
}

/// Puts pages in reading order and writes them.
#[derive(Clone, Debug)]
pub struct Exporter {
    format: Format,
    rows: Rows,
    conventions: Conventions,
    roles: Roles,
    dropped: Vec<String>,
}

/// A document that is about to be written on its own, from [`Exporter::write_each`].
pub struct Document<'a> {
    name: &'a str,
    exporter: &'a Exporter,
    pages: &'a mut dyn Iterator<Item = OrderedPage>,
    report: &'a mut Report,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Markdown, Self::Text, Self::Tei, Self::Json, Self::Table];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Markdown => "markdown",
            Self::Text => "text",
            Self::Tei => "tei",
            Self::Json => "json",
            Self::Table => "table",
        }
    }

    /// How the names of its files end, without the first dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Text => "txt",
            Self::Tei => "tei.xml",
            Self::Json => "jsonl",
            Self::Table => "csv",
        }
    }
}

impl Exporter {
    /// One that goes by the usual conventions and names, and drops nothing.
    pub fn new(format: Format) -> Self {
        let (rows, conventions, roles, dropped) = Default::default();
        Self { format, rows, conventions, roles, dropped }
    }

    /// Sets how pages without an order of their own are read.
    pub fn with_conventions(self, conventions: Conventions) -> Self {
        Self { conventions, ..self }
    }

    /// Gives a label a role, in any spelling and with any subtype. Of two for one label, the later holds.
    pub fn with_role(mut self, label: impl Into<String>, role: Role) -> Self {
        self.roles.give(label.into(), role);
        self
    }

    /// Leaves out the blocks and lines with this label, in any spelling and with any subtype.
    pub fn dropping(mut self, label: impl Into<String>) -> Self {
        self.dropped.push(label.into());
        self
    }

    /// Sets what a row of a table stands for.
    pub fn with_rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// What it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Puts a page's blocks in order and finds their roles. This is most of the work, and needs no other page.
    pub fn order(&self, page: Page) -> OrderedPage {
        OrderedPage { order: self.place(&page), direction: Direction::of(&page, self.conventions.direction), page }
    }

    fn place(&self, page: &Page) -> Vec<Placed> {
        let roles = self.roles.of_page(page);
        let is_dropped = |block: &Block| self.dropped.iter().any(|name| names_label(name, block.label().as_str()));
        let is_kept = |block: &Block| block.label().name().is_none() || !is_dropped(block);
        let place = |at: usize| {
            let (lines, role) = (page.blocks()[at].lines(), roles.of(&page.blocks()[at]));
            let labelled = if lines.iter().any(|line| line.label().name().is_some()) { lines } else { &[] };
            let line_roles = labelled.iter().map(|line| is_kept(line).then(|| roles.of_line(line, role))).collect();
            Placed { block: at, role, line_roles }
        };
        let order = order(page, &self.conventions, &roles).into_iter().filter(|&at| is_kept(&page.blocks()[at]));
        order.map(place).collect()
    }

    /// Writes all documents as one file. Without pages it writes nothing.
    ///
    /// Pages with the same [document](indubi_layout::Folio::document) are brought together in the order of their
    /// numbers, if they lie within some thousand pages of each other. A page without a folio is a document of its own.
    pub fn write(&self, pages: impl IntoIterator<Item = OrderedPage>, out: &mut dyn Write) -> io::Result<Report> {
        let mut writer = writer(self.format, self.rows, out);
        let report = self.write_each(pages, |document| document.write_with(&mut *writer))?;
        writer.finish()?;
        Ok(report)
    }

    /// Gives each document in turn to `save`, which may [write](Document::write) it where it likes or pass it over.
    pub fn write_each<E>(
        &self,
        pages: impl IntoIterator<Item = OrderedPage>,
        mut save: impl FnMut(Document<'_>) -> Result<(), E>,
    ) -> Result<Report, E> {
        let (mut collator, mut report) = (Collator::new(pages.into_iter(), ROOM), Report::default());
        report.unmatched = self.dropped.iter().cloned().chain(self.roles.labels().map(String::from)).collect();
        while let Some(name) = collator.next_document() {
            let mut pages = std::iter::from_fn(|| collator.next_page());
            save(Document { name: &name, exporter: self, pages: &mut pages, report: &mut report })?;
        }
        report.scattered = collator.scattered;
        Ok(report)
    }
}

impl Document<'_> {
    /// The table's `document`, the path of a file or folder, or the name of a loose page.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Writes it as a whole file.
    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = writer(self.exporter.format, self.exporter.rows, out);
        self.write_with(&mut *writer)?;
        writer.finish()
    }

    fn write_with(self, writer: &mut dyn Writer) -> io::Result<()> {
        let leaves_out_furniture = matches!(self.exporter.format, Format::Markdown | Format::Text);
        self.report.documents += 1;
        writer.document(self.name, &mut self.pages.inspect(|page| self.report.add(page, leaves_out_furniture)))
    }
}
