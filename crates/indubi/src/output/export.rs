//! From input files to documents: reads, decides, orders and writes pages as they come.

use super::guard::Guard;
use super::journal::{Origin, hash_of_path};
use crate::{Error, Event, Inputs, Model, OutputFolder};
use indubi_export::{Document, Exporter, OrderedPage, Report};
use indubi_formats::{Lines, Reading};
use indubi_layout::Page;
use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In bytes: with a number and an extension, a name stays within what file systems allow.
const LONGEST_NAME: usize = 180;

/// Writes the documents in some files as Markdown, text, TEI, JSON or a table.
///
/// ```
/// use indubi::export::{Exporter, Format};
/// use indubi::{Export, Inputs, Model};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("a.csv"), "page,x0,y0,x1,y1,text\np,0,20,90,90,They hum.\np,0,0,30,9,Bees\n")?;
/// let model = Model::parse("label(X) = title :- word(X) = bees.")?;
/// let export = Export::new(Inputs::new([folder.path()]), Exporter::new(Format::Markdown)).with_model(&model)?;
/// let mut out = Vec::new();
/// export.write(&mut out, |_| {})?;
/// assert_eq!(String::from_utf8(out)?, "# Bees\n\nThey hum.\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Export {
    inputs: Inputs,
    exporter: Exporter,
    labelling: Labelling,
}

/// Gives a page the labels by which it is written.
#[derive(Clone)]
struct Labelling(Arc<dyn Fn(Page) -> Result<Page, Error> + Send + Sync>);

impl fmt::Debug for Labelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Labelling")
    }
}

impl Export {
    /// The inputs with their lines, links and order, and with the labels that they have.
    pub fn new(inputs: Inputs, exporter: Exporter) -> Self {
        let inputs = inputs.with_reading(Reading::structured().with_lines(Lines::Kept)).in_page_order();
        Self { inputs, exporter, labelling: Labelling(Arc::new(Ok)) }
    }

    /// Has a model decide the pages first, and reads them by its [conventions](Model::conventions).
    pub fn with_model(self, model: &Model) -> Result<Self, Error> {
        let inputs = self.inputs.for_model(model);
        let labeller = inputs.labeller(model)?;
        let exporter = self.exporter.with_conventions(model.conventions()?);
        Ok(Self { inputs, exporter, ..self }.with_labelling(move |page| labeller.label(page)))
    }

    /// Has `label` give each page its labels and links, in place of any model.
    pub fn with_labelling(self, label: impl Fn(Page) -> Result<Page, Error> + Send + Sync + 'static) -> Self {
        Self { labelling: Labelling(Arc::new(label)), ..self }
    }

    /// Writes all documents as one file. `tell` hears of each page, and of each input that is passed over.
    pub fn write(&self, out: &mut dyn Write, tell: impl FnMut(Event<()>)) -> io::Result<Report> {
        let order = |page| self.order(page);
        self.exporter.write(told(self.inputs.map_pages(&order), tell), out)
    }

    /// Saves each document as a file of its own, which is named after it: `a.pdf` as `a.md`.
    pub fn save(&self, folder: &OutputFolder, tell: impl FnMut(Event<()>)) -> Result<Report, Error> {
        let (guard, inputs) = Guard::open(folder, &self.inputs)?;
        let (order, tell, mut names) = (|page| self.order(page), RefCell::new(tell), Names::default());
        let save = |document: Document<'_>| {
            let file = names.of(document.name()).with_added_extension(self.exporter.format().extension());
            let origin = origin(document.name());
            let saved = guard.save_stream(&file, origin, |out| document.write(out));
            tell.borrow_mut()(saved.map_or_else(Event::Failed, Event::Saved));
            Ok::<(), Infallible>(())
        };
        let pages = told(inputs.map_pages(&order), |event| tell.borrow_mut()(event));
        let Ok(report) = self.exporter.write_each(pages, save);
        Ok(report)
    }

    fn order(&self, page: Page) -> Result<OrderedPage, Error> {
        Ok(self.exporter.order(self.labelling.0(page)?))
    }
}

/// The pages that could be read.
fn told(
    pages: impl Iterator<Item = Result<OrderedPage, Error>>,
    mut tell: impl FnMut(Event<()>),
) -> impl Iterator<Item = OrderedPage> {
    pages.filter_map(move |page| match page {
        Ok(page) => {
            tell(Event::Page(()));
            Some(page)
        }
        Err(error) => {
            tell(Event::Failed(error));
            None
        }
    })
}

/// A file may be replaced by a later export of the same document, and by no other.
fn origin(document: &str) -> Origin {
    let path = Path::new(document);
    let hash = hash_of_path(path.canonicalize().as_deref().unwrap_or(path));
    Origin { input_path: hash, input_bytes: hash, job: 0, files: 1 }
}

/// Gives documents names that are safe for files, and that differ in more than letter case.
#[derive(Default)]
struct Names {
    /// How often each has been asked for, by its hash.
    counts: HashMap<u64, usize>,
}

impl Names {
    fn of(&mut self, document: &str) -> PathBuf {
        let path = Path::new(document);
        let real = path.canonicalize().ok();
        let own = match &real {
            Some(_) if path.is_file() => path.file_stem(),
            Some(folder) => folder.file_name(),
            // A page of a file is `PATH#N`. Any other name is a table's, and has no folder to leave out.
            None if path.parent().is_some_and(Path::is_dir) => path.file_name(),
            None => None,
        };
        let own = own.map_or(document.into(), |name| name.to_string_lossy());
        let safe = own.replace(|c: char| c.is_control() || r#"/\:*?"<>|~"#.contains(c), "_");
        let safe = safe[..safe.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', ' ']);
        let name = if safe.is_empty() { "document" } else { safe };
        let count = self.counts.entry(hash_of_path(Path::new(&name.to_lowercase()))).or_default();
        *count += 1;
        // No name has a tilde of its own, so none of these is taken.
        if *count == 1 { name.into() } else { format!("{name}~{count}").into() }
    }
}
