//! The one step that every page takes alone and in order, between being read and being used.

use super::Inputs;
use super::documents::{Numbering, Sequence};
use super::naming::{Naming, is_called_after_file, qualified};
use indubi_layout::{Block, Label, Page};
use indubi_sheet::Recoded;
use std::collections::HashMap;

const RENAMED: &str = "another page has the same name, so this one is called after its table too";
const OUT_OF_ORDER: &str = "the pages of its document do not come together and in order, so the rules miss some of \
                            those near it; sort the table by `document` and `page_number`";

/// Names and numbers a page, recodes its labels, and tells of what is amiss with it.
pub(crate) struct Intake<'a> {
    inputs: &'a Inputs,
    naming: Naming,
    /// `None` if pages stay loose.
    numbering: Option<Numbering>,
    sequence: Sequence,
    /// What became of each label and class so far.
    recoded: HashMap<String, Label>,
    /// Whether each column so far is ignored.
    columns: HashMap<String, bool>,
}

impl<'a> Intake<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        let is_one_file = matches!(&inputs.paths[..], [only] if !only.is_dir());
        let numbering = (inputs.reading.has_structure() && !is_one_file).then(Numbering::default);
        let (sequence, recoded, columns) = Default::default();
        Self { inputs, naming: Naming::new(&inputs.paths, inputs.frames.len()), numbering, sequence, recoded, columns }
    }

    pub fn admit(&mut self, mut page: Page) -> Page {
        self.pass_on_notices(&page);
        let is_streamed = self.inputs.model.is_some() && self.inputs.binds_documents() && !page.knows_its_document();
        if is_streamed && page.folio().is_some_and(|folio| !self.sequence.goes_on_with(folio)) {
            self.inputs.notices.warn_of_page(page.name(), OUT_OF_ORDER);
        }
        if let Some(numbering) = &mut self.numbering {
            page = numbering.place(page);
        }
        if self.naming.is_taken(&page) {
            page = qualified(page);
            self.inputs.notices.warn_of_page(page.name(), RENAMED);
        }
        self.as_asked(page)
    }

    /// A page that was read before has its name and its place already.
    pub fn admit_given(&mut self, page: Page) -> Page {
        self.as_asked(self.inputs.reading.in_its_unit(page))
    }

    /// The page with its labels as the options and the model have them.
    fn as_asked(&mut self, mut page: Page) -> Page {
        if self.inputs.has_partial_labels {
            page = self.unjudged_where_empty(page);
        }
        if !self.inputs.recoding.is_empty() {
            page = self.recode(page);
        }
        if let Some(model) = &self.inputs.model {
            model.lacks(&page).for_each(|warning| self.inputs.notices.warn_of_page(page.name(), warning));
            page = model.spellings.respell(page);
        }
        page
    }

    pub fn admit_all(&mut self, pages: Vec<Page>) -> Vec<Page> {
        pages.into_iter().map(|page| self.admit(page)).collect()
    }

    /// Takes note of a file that could not be read.
    pub fn miss(&mut self) {
        self.numbering.iter_mut().for_each(Numbering::skip);
    }

    /// Tells of the patterns that matched nothing.
    pub fn finish(self) {
        let labels: Vec<&str> = self.recoded.keys().map(String::as_str).collect();
        let columns: Vec<&str> = self.columns.keys().map(String::as_str).collect();
        for warning in self.inputs.recoding.unmatched(&labels, &columns) {
            self.inputs.notices.warn(warning);
        }
    }

    fn pass_on_notices(&self, page: &Page) {
        for notice in page.provenance().notices() {
            // A table's notices give their lines.
            let file = page.file().filter(|_| !is_called_after_file(page)).map(|file| file.to_string_lossy());
            let (name, part) = (file.unwrap_or(page.name().into()), notice.part());
            let place = if part.is_empty() { name.into_owned() } else { format!("{name}: {part}") };
            self.inputs.notices.warn_of_page(&place, notice.text());
        }
    }

    /// A page in a folder of rejects has been judged.
    fn unjudged_where_empty(&self, mut page: Page) -> Page {
        if *page.class() == Label::Empty && !self.inputs.class_from_folder {
            page = page.with_class(Label::Unjudged);
        }
        let judged =
            |_, block: &Block| if *block.label() == Label::Empty { Label::Unjudged } else { block.label().clone() };
        if page.is_labelled() {
            page = page.with_labels(judged);
        }
        if page.has_line_labels() { page.with_line_labels(judged) } else { page }
    }

    fn recode(&mut self, page: Page) -> Page {
        let recoding = &self.inputs.recoding;
        let mut recoded = |label: &Label| {
            let Some(name) = label.name() else { return label.clone() };
            let new = self.recoded.entry(name.to_owned()).or_insert_with(|| match recoding.label(name) {
                Recoded::Renamed(name) => name.as_str().into(),
                Recoded::Ignored => Label::Unjudged,
                _ => label.clone(),
            });
            new.clone()
        };
        let class = recoded(page.class());
        let page = page.with_class(class).with_labels(|_, block| recoded(block.label()));
        let page = page.with_line_labels(|_, line| recoded(line.label()));
        self.without_ignored_structure(page).without_columns(|column| self.ignores(column))
    }

    /// Links, order and documents go by the names of their columns in a block table, whatever the format.
    fn without_ignored_structure(&mut self, mut page: Page) -> Page {
        if page.has_judged_links() && self.ignores("links") {
            page = page.without_links();
        }
        if page.blocks().iter().any(|block| block.order().is_some()) && self.ignores("order") {
            page = page.with_reading_order([]);
        }
        // Both are asked, so that a pattern for either is known to have matched.
        let is_loose = page.folio().is_some() && (self.ignores("document") | self.ignores("page_number"));
        if is_loose { page.into_loose() } else { page }
    }

    fn ignores(&mut self, column: &str) -> bool {
        match self.columns.get(column) {
            Some(&is_ignored) => is_ignored,
            None => *self.columns.entry(column.to_owned()).or_insert(self.inputs.recoding.ignores_column(column)),
        }
    }
}
