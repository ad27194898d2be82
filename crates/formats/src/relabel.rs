//! Saving a source again with other labels.

use crate::format::{self, Format};
use crate::raw::RawPage;
use crate::source::Opened;
use crate::text::Spelling;
use crate::{Error, Lines, Source, TableWriter, Target, alto, label_studio, page_xml, to_alto, to_page_xml, xml};
use indubi_layout::{Block, Label, Page, Revision};
use std::borrow::Borrow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const WRITTEN_ANEW: &str = "its blocks were corrected, so the file is written anew and keeps only what indubi reads";

/// A source with new labels, ready to be saved.
#[derive(Clone, Debug)]
pub struct Written {
    files: Vec<(PathBuf, Vec<u8>)>,
    notices: Vec<String>,
    caveats: Vec<&'static str>,
    converted_to: Option<Target>,
}

impl Written {
    /// Each file's path under the output folder, and its bytes.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    /// What the user should be told, each starting with the source's path.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// What the user should be told once, however many files it holds for.
    pub fn caveats(&self) -> &[&'static str] {
        &self.caveats
    }

    /// The format of the files, if they are not the source with other labels. [`losses`](crate::losses) says what that costs.
    pub fn converted_to(&self) -> Option<Target> {
        self.converted_to
    }
}

impl Source {
    /// The file again with the labels of `pages`, which are its own [`pages`](Self::pages) but for labels, classes
    /// and links. What its [reading](Self::with_reading) leaves unread stays as it is.
    ///
    /// ALTO, PAGE and the block table change in nothing else, and Label Studio gains
    /// `predictions`. These keep their [`relative`](Self::relative) path. Any other format becomes PAGE:
    /// `a.png.xml` for one page, and `a.pdf.0001.xml` onwards for several.
    ///
    /// If a page has [revised blocks](Revision::Blocks), the file is written anew: in its own format if it is a block
    /// table or one page of ALTO or PAGE, and otherwise as PAGE.
    ///
    /// ```
    /// let source = indubi_formats::Source::from_bytes("a.csv", *b"page;x0;y0;x1;y1\r\np;0;0;9,5;9\r\n");
    /// let pages = [source.pages()?.remove(0).with_labels(|_, _| "date".into())];
    /// let written = source.relabel(&pages)?;
    /// assert_eq!(written.files().next().unwrap().1, b"page;x0;y0;x1;y1;label\r\np;0;0;9,5;9;date\r\n");
    /// # Ok::<(), indubi_formats::Error>(())
    /// ```
    pub fn relabel(&self, pages: &[Page]) -> Result<Written, Error> {
        let is_revised = pages.iter().any(|page| page.has_revision(Revision::Blocks));
        let written = if is_revised { self.written_anew(pages) } else { self.written_in_place(pages) };
        written.map_err(|error| error.in_file(self.path()))
    }

    fn written_in_place(&self, pages: &[Page]) -> Result<Written, Error> {
        let (mut notices, mut caveats) = (Vec::new(), Vec::new());
        let edited = self.edited(pages, &mut notices, &mut caveats)?;
        let converted_to = edited.is_none().then_some(Target::PageXml);
        let files = edited.map_or_else(|| self.as_page_files(pages), |bytes| vec![(self.relative().to_owned(), bytes)]);
        let notices = notices.iter().map(|notice| format!("{}: {notice}", self.path().display())).collect();
        Ok(Written { files, notices, caveats, converted_to })
    }

    fn written_anew(&self, pages: &[Page]) -> Result<Written, Error> {
        let alone = |bytes: Vec<u8>| vec![(self.relative().to_owned(), bytes)];
        let (target, files) = match (self.open()?, pages) {
            (Opened::Table { .. }, _) => (Target::Table, alone(as_table(pages, Vec::new()).map_err(Error::writing)?)),
            (Opened::Whole { format: Format::Alto, .. }, [page]) => (Target::Alto, alone(to_alto(page).into())),
            (Opened::Whole { format: Format::PageXml, .. }, [page]) => {
                (Target::PageXml, alone(to_page_xml(page).into()))
            }
            (Opened::Whole { format: Format::Pdf | Format::Scan, .. }, _) => return self.written_in_place(pages),
            _ => (Target::PageXml, self.as_page_files(pages)),
        };
        Ok(Written { files, notices: Vec::new(), caveats: vec![WRITTEN_ANEW], converted_to: Some(target) })
    }

    fn as_page_files(&self, pages: &[Page]) -> Vec<(PathBuf, Vec<u8>)> {
        let file = |(page, number): (&Page, usize)| {
            let suffix = if pages.len() == 1 { "xml".to_owned() } else { format!("{number:04}.xml") };
            (self.relative().with_added_extension(suffix), to_page_xml(page).into_bytes())
        };
        pages.iter().zip(1..).map(file).collect()
    }

    /// [`relabel`](Self::relabel) for a block table of any size, which takes `pages` from its [`stream`](Self::stream)
    /// only as it needs them. The table gains the columns `label` and `page_class` if it lacks them, and `links` if its
    /// first pages have any.
    pub fn relabel_table(
        &self,
        pages: impl IntoIterator<Item = impl Borrow<Page>>,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let written = self.open().and_then(|opened| match opened {
            Opened::Table { table, is_held } => table.relabel_streamed(pages.into_iter(), is_held, out),
            Opened::Whole { .. } => Err(Error::invalid("only a block table is saved as a stream; use `relabel`")),
        });
        // A failed write is the output's fault, and only the caller knows its name.
        written.map_err(|error| {
            if matches!(error.cause(), crate::Cause::Write(_)) { error } else { error.in_file(self.path()) }
        })
    }

    /// The file with its labels changed, if its format can hold them.
    fn edited(
        &self,
        pages: &[Page],
        notices: &mut Vec<String>,
        caveats: &mut Vec<&'static str>,
    ) -> Result<Option<Vec<u8>>, Error> {
        let (format, bytes) = match self.open()? {
            Opened::Whole { format, bytes } => (format, bytes),
            Opened::Table { table, .. } => {
                let mut bytes = Vec::new();
                return table.relabel(pages, &mut bytes).map(|()| Some(bytes));
            }
        };
        if !matches!(format, Format::Alto | Format::PageXml | Format::Json) {
            return Ok(None);
        }
        if matches!(format, Format::Alto) && self.reading().has_structure() && pages.iter().any(Page::has_links) {
            caveats.push(crate::loss::LINKS_IN_COMMENT);
        }
        let text = format::decode(&bytes)?;
        let edits = match format {
            Format::Alto => Some(alto::relabel(&text, pages, self.reading(), notices)?),
            Format::PageXml => Some(page_xml::relabel(&text, pages, self.reading(), notices)?),
            _ => label_studio::relabel(&text, pages, notices)?,
        };
        let spelling = Spelling::of(&bytes, xml::declared_encoding(&bytes));
        Ok(edits.map(|edits| [spelling.byte_order_mark, &spelling.encode(&edits.apply(&text))].concat()))
    }
}

fn as_table<W: Write>(pages: &[Page], out: W) -> io::Result<W> {
    let mut table = TableWriter::new(out);
    pages.iter().try_for_each(|page| table.write(page))?;
    table.finish()
}

/// A change for each block and each line that a file was read to have.
#[derive(Default)]
pub(crate) struct Changes<'a> {
    pub blocks: Vec<Change<'a>>,
    pub lines: Vec<Change<'a>>,
}

impl<'a> Changes<'a> {
    /// Fails unless `pages` are those of `raw_pages`.
    pub fn new(raw_pages: &'a [RawPage], pages: &'a [Page], lines: Lines) -> Result<Self, Error> {
        let mut changes = Self::default();
        for (raw, page) in raw_pages.iter().zip(pages) {
            let mut given = page.blocks().iter();
            for old in &raw.blocks {
                if lines == Lines::AsBlocks && !old.lines().is_empty() {
                    changes.blocks.push(Change::none(old));
                    changes.add_lines(old, &mut given)?;
                    continue;
                }
                let new = given.next().ok_or_else(mismatch)?;
                changes.blocks.push(Change::between(old, Some(new))?);
                match new.lines() {
                    [] => changes.lines.extend(old.lines().iter().map(Change::none)),
                    lines => changes.add_lines(old, &mut lines.iter())?,
                }
            }
            if given.next().is_some() {
                return Err(mismatch());
            }
        }
        if raw_pages.len() == pages.len() { Ok(changes) } else { Err(mismatch()) }
    }

    fn add_lines(&mut self, old: &'a Block, given: &mut impl Iterator<Item = &'a Block>) -> Result<(), Error> {
        for line in old.lines() {
            self.lines.push(Change::between(line, given.next())?);
        }
        Ok(())
    }
}

/// The type that an XML element has, and the one that it is to have. Both are empty for none.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    pub old: &'a str,
    pub new: &'a str,
}

impl<'a> Change<'a> {
    /// From a block or a line as it was read to the same as it is given.
    fn between(old: &'a Block, new: Option<&'a Block>) -> Result<Self, Error> {
        new.filter(|new| new.id() == old.id()).map(|new| Self::new(old.label(), new.label())).ok_or_else(mismatch)
    }

    fn none(block: &'a Block) -> Self {
        Self { old: block.label().as_str(), new: block.label().as_str() }
    }

    /// For each page.
    pub fn of_classes(raw_pages: &'a [RawPage], pages: &'a [Page]) -> impl Iterator<Item = Self> {
        raw_pages.iter().zip(pages).map(|(old, new)| Self::new(&old.class, new.class()))
    }

    /// "Not judged" is no type, though an old file may have `?` for one.
    fn new(old: &'a Label, new: &'a Label) -> Self {
        Self { old: old.as_str(), new: new.name().unwrap_or("") }
    }

    pub fn is_needed(self) -> bool {
        self.old != self.new
    }
}

pub(crate) fn mismatch() -> Error {
    Error::invalid("its blocks are not those that were labelled; if it has changed since it was read, run again")
}
