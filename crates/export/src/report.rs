//! What the user should be told of an export.

use crate::OrderedPage;
use crate::role::names_label;
use std::collections::BTreeMap;

/// What was written, and what was not.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) documents: usize,
    pub(crate) scattered: Option<String>,
    /// The labels to drop or to give a role that no page has had so far.
    pub(crate) unmatched: Vec<String>,
    pages: usize,
    has_text: bool,
    left_out: BTreeMap<String, usize>,
}

impl Report {
    /// How many documents were written.
    pub fn documents(&self) -> usize {
        self.documents
    }

    /// How many pages they had.
    pub fn pages(&self) -> usize {
        self.pages
    }

    /// The labels of the running heads and the like that were left out of the text, with their numbers of blocks.
    pub fn left_out(&self) -> impl Iterator<Item = (&str, usize)> {
        self.left_out.iter().map(|(label, &count)| (label.as_str(), count))
    }

    /// Why the result may be other than the user expects.
    pub fn warnings(&self) -> Vec<String> {
        if self.pages == 0 {
            return Vec::new();
        }
        let unmatched = |label| format!("no block or line has the label `{label}`; check its spelling");
        let scattered = |document| {
            format!(
                "the pages of `{document}` lie too far apart in the input to be put in order, as may those of other \
                 documents; sort the table by document and page number"
            )
        };
        let no_text = "the pages have no text; run OCR on them, and export its ALTO, PAGE or hOCR";
        let warnings = self.unmatched.iter().map(unmatched).chain(self.scattered.iter().map(scattered));
        warnings.chain((!self.has_text).then(|| no_text.to_owned())).collect()
    }

    pub(crate) fn add(&mut self, page: &OrderedPage, leaves_out_furniture: bool) {
        let all = || page.page.blocks().iter().chain(page.page.lines());
        self.pages += 1;
        self.has_text = self.has_text || all().any(|block| !block.text().is_empty());
        self.unmatched.retain(|name| !all().filter_map(|it| it.label().name()).any(|label| names_label(name, label)));
        for kept in page.blocks().filter(|kept| leaves_out_furniture && kept.role.is_furniture()) {
            *self.left_out.entry(kept.block.label().as_str().to_owned()).or_default() += 1;
        }
    }
}
