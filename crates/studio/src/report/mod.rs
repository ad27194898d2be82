//! One HTML file of pages, decisions and rules.

mod survey;

use crate::{Error, document, view};
use indubi::layout::Page;
use indubi::{Inputs, Labeller, Model};
use rayon::prelude::*;
use serde_json::Value;
use std::path::Path;
use survey::{Judged, Survey};

/// No further page is shown, or searched for what rules cover, after so many blocks.
const MOST_BLOCKS: usize = 20_000;

/// What a model makes of some pages, as one HTML file that needs no other.
///
/// Every page counts in the scores. Only those with the most mistakes, and then the most doubt, are shown.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    model: &'a Model,
    title: String,
    pages: usize,
}

impl<'a> Report<'a> {
    /// How many pages are shown, unless [`with_pages`](Self::with_pages) says otherwise.
    pub const DEFAULT_PAGES: usize = 60;

    /// A report on this model.
    pub fn new(model: &'a Model) -> Self {
        Self { model, title: String::new(), pages: Self::DEFAULT_PAGES }
    }

    /// Sets its heading.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the most pages to show.
    pub fn with_pages(self, pages: usize) -> Self {
        Self { pages, ..self }
    }

    /// The file's text. `watch` hears of each page that is decided and of each input that is passed over.
    pub fn html(&self, inputs: &Inputs, mut watch: impl FnMut(Result<(), Error>)) -> Result<String, Error> {
        let first = inputs.paths().first().map_or(Path::new(""), AsRef::as_ref);
        if !inputs.are_pages() {
            return Err(Error::unusable(
                first,
                "a report shows pages, and this holds examples; use `explain` for them",
            ));
        }
        let labeller = self.model.labeller()?;
        let mut survey = Survey::new(self.pages);
        let mut unread = 0;
        for judged in inputs.map_pages(&|page| Judged::new(self.model, &labeller, page)) {
            unread += usize::from(judged.is_err());
            watch(judged.map(|judged| survey.add(judged)).map_err(Error::from));
        }
        if survey.pages == 0 {
            return Err(Error::unusable(first, "no page could be read, so there is nothing to report; mend the input"));
        }
        let mut data = survey.totals();
        let (worst, sample) = survey.into_selections();
        let (worst, sample) = (within_limit(&worst), within_limit(&sample));
        let pages: Result<Vec<_>, _> = worst.par_iter().map(|page| self.page(&labeller, page)).collect();
        data["pages"] = pages?.into();
        data["rules"] = view::rules(self.model, &labeller, &sample)?;
        data["sampled"] = sample.len().into();
        data["unread"] = unread.into();
        data["title"] = self.title.as_str().into();
        Ok(document::report(&data))
    }

    fn page(&self, labeller: &Labeller, page: &Page) -> Result<Value, indubi::Error> {
        let mut shown = view::page(page.name(), page, Some((self.model, &labeller.explain(page)?)));
        match view::picture(page) {
            Ok(picture) => shown["picture"] = picture,
            Err(error) => shown["problem"] = error.to_string().into(),
        }
        Ok(shown)
    }
}

fn within_limit(pages: &[impl AsRef<Page>]) -> Vec<&Page> {
    let mut blocks = 0;
    let has_room = |page: &&Page| {
        let before = blocks;
        blocks += page.blocks().len();
        before < MOST_BLOCKS
    };
    pages.iter().map(AsRef::as_ref).take_while(has_room).collect()
}
