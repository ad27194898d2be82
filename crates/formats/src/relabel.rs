//! Saving a source again with other labels.

use crate::format::{self, Format};
use crate::raw::RawPage;
use crate::source::Opened;
use crate::text::Spelling;
use crate::{Error, Source, Target, alto, label_studio, page_xml, to_page_xml, xml};
use indubi_layout::{Label, Page};
use std::borrow::Borrow;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A source with new labels, ready to be saved.
#[derive(Clone, Debug)]
pub struct Written {
    files: Vec<(PathBuf, Vec<u8>)>,
    notices: Vec<String>,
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

    /// The format of the files, if the source's own cannot hold labels. [`losses`](crate::losses) says what that costs.
    pub fn converted_to(&self) -> Option<Target> {
        self.converted_to
    }
}

impl Source {
    /// The file again with the labels of `pages`, which are its own [`pages`](Self::pages) but for labels and classes.
    ///
    /// ALTO, PAGE and the block table change in nothing else, and Label Studio gains
    /// `predictions`. These keep their [`relative`](Self::relative) path. Any other format becomes PAGE:
    /// `a.png.xml` for one page, and `a.pdf.0001.xml` onwards for several.
    ///
    /// ```
    /// let source = indubi_formats::Source::from_bytes("a.csv", *b"page;x0;y0;x1;y1\r\np;0;0;9,5;9\r\n");
    /// let pages = [source.pages()?.remove(0).with_labels(|_, _| "date".into())];
    /// let written = source.relabel(&pages)?;
    /// assert_eq!(written.files().next().unwrap().1, b"page;x0;y0;x1;y1;label\r\np;0;0;9,5;9;date\r\n");
    /// # Ok::<(), indubi_formats::Error>(())
    /// ```
    pub fn relabel(&self, pages: &[Page]) -> Result<Written, Error> {
        let mut notices = Vec::new();
        let edited = self.edited(pages, &mut notices).map_err(|error| error.in_file(self.path()))?;
        let converted_to = edited.is_none().then_some(Target::PageXml);
        let files = match edited {
            Some(bytes) => vec![(self.relative().to_owned(), bytes)],
            None => (pages.iter().zip(1..))
                .map(|(page, number)| {
                    let suffix = if pages.len() == 1 { "xml".to_owned() } else { format!("{number:04}.xml") };
                    (self.relative().with_added_extension(suffix), to_page_xml(page).into_bytes())
                })
                .collect(),
        };
        let notices = notices.iter().map(|notice| format!("{}: {notice}", self.path().display())).collect();
        Ok(Written { files, notices, converted_to })
    }

    /// [`relabel`](Self::relabel) for a block table of any size, which takes `pages` from its [`stream`](Self::stream)
    /// only as it needs them. The table gains the columns `label` and `page_class` if it lacks them.
    pub fn relabel_table(
        &self,
        pages: impl IntoIterator<Item = impl Borrow<Page>>,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let written = self.open().and_then(|opened| match opened {
            Opened::Table { table, .. } => table.relabel(pages.into_iter(), [true; 2], out),
            Opened::Whole { .. } => Err(Error::invalid("only a block table is saved as a stream; use `relabel`")),
        });
        // A failed write is the output's fault, and only the caller knows its name.
        written.map_err(|error| {
            if matches!(error.cause(), crate::Cause::Write(_)) { error } else { error.in_file(self.path()) }
        })
    }

    /// The file with its labels changed, if its format can hold them.
    fn edited(&self, pages: &[Page], notices: &mut Vec<String>) -> Result<Option<Vec<u8>>, Error> {
        let (format, bytes) = match self.open()? {
            Opened::Whole { format, bytes } => (format, bytes),
            Opened::Table { table, .. } => {
                let labels = pages.iter().flat_map(Page::blocks).any(|block| *block.label() != Label::Empty);
                let classes = pages.iter().any(|page| *page.class() != Label::Empty);
                let mut bytes = Vec::new();
                return table.relabel(pages.iter(), [labels, classes], &mut bytes).map(|()| Some(bytes));
            }
        };
        if !matches!(format, Format::Alto | Format::PageXml | Format::Json) {
            return Ok(None);
        }
        let text = format::decode(&bytes)?;
        let edits = match format {
            Format::Alto => Some(alto::relabel(&text, pages, notices)?),
            Format::PageXml => Some(page_xml::relabel(&text, pages, notices)?),
            _ => label_studio::relabel(&text, pages, notices)?,
        };
        let spelling = Spelling::of(&bytes, xml::declared_encoding(&bytes));
        Ok(edits.map(|edits| [spelling.byte_order_mark, &spelling.encode(&edits.apply(&text))].concat()))
    }
}

/// Checks that `pages` are those of `raw_pages`.
pub(crate) fn check_alike(raw_pages: &[RawPage], pages: &[Page]) -> Result<(), Error> {
    let is_alike = |(raw, page): (&RawPage, &Page)| {
        raw.blocks.iter().map(|block| block.id()).eq(page.blocks().iter().map(|block| block.id()))
    };
    if raw_pages.len() == pages.len() && raw_pages.iter().zip(pages).all(is_alike) { Ok(()) } else { Err(mismatch()) }
}

/// The type that an XML element has, and the one that it is to have. Both are empty for none.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    pub old: &'a str,
    pub new: &'a str,
}

impl<'a> Change<'a> {
    /// For each block of each page.
    pub fn of_labels(raw_pages: &'a [RawPage], pages: &'a [Page]) -> impl Iterator<Item = Self> {
        let blocks = raw_pages.iter().flat_map(|raw| &raw.blocks).zip(pages.iter().flat_map(Page::blocks));
        blocks.map(|(old, new)| Self::new(old.label(), new.label()))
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
