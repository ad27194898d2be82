//! A writer for each format.

mod json;
mod markdown;
mod numbering;
mod table;
mod tei;
mod text;

use crate::compose::{Composer, Passage};
use crate::{Format, OrderedPage, Rows};
use std::io::{self, Write};

/// So many bytes that cannot be written yet are held in memory, and the rest in a temporary file.
const SPOOL: usize = 8 << 20;

type Pages<'a> = dyn Iterator<Item = OrderedPage> + 'a;

/// Writes one file, document after document.
pub(crate) trait Writer {
    fn document(&mut self, name: &str, pages: &mut Pages<'_>) -> io::Result<()>;

    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn writer<'a>(format: Format, rows: Rows, out: &'a mut dyn Write) -> Box<dyn Writer + 'a> {
    match format {
        Format::Markdown => Box::new(markdown::Markdown::new(out)),
        Format::Text => Box::new(text::Text::new(out)),
        Format::Tei => Box::new(tei::Tei::new(out)),
        Format::Json => Box::new(json::Json(out)),
        Format::Table => Box::new(table::Table::new(rows, out)),
    }
}

/// Gives `write` each passage of a document as soon as it is whole.
fn each_passage(pages: &mut Pages<'_>, mut write: impl FnMut(&Passage) -> io::Result<()>) -> io::Result<()> {
    let mut composer = Composer::default();
    for page in pages {
        composer.add(&page).iter().try_for_each(&mut write)?;
    }
    composer.finish().iter().try_for_each(write)
}

/// Writes blocks of text with a blank line between them.
struct Blocks<'a> {
    out: &'a mut dyn Write,
    is_begun: bool,
    /// Whether the last was an item, which the next item follows without one.
    is_in_list: bool,
    /// What goes before the next block, to part two documents.
    divider: Option<&'static str>,
}

impl<'a> Blocks<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Self { out, is_begun: false, is_in_list: false, divider: None }
    }

    fn divide(&mut self, divider: &'static str) {
        self.divider = self.is_begun.then_some(divider);
        self.is_in_list = false;
    }

    fn write(&mut self, text: &str, is_item: bool) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if let Some(divider) = self.divider.take() {
            writeln!(self.out, "\n{divider}")?;
        }
        let gap = if self.is_begun && !(is_item && self.is_in_list) { "\n" } else { "" };
        (self.is_begun, self.is_in_list) = (true, is_item);
        writeln!(self.out, "{gap}{text}")
    }
}
