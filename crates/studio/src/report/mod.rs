//! One HTML file of pages, decisions and rules.

mod survey;

use crate::document::{Parts, document, web};
use crate::{Error, view};
use indubi::layout::Page;
use indubi::{Inputs, Labeller, Model};
use rayon::prelude::*;
use serde_json::Value;
use std::path::Path;
use survey::{Judged, Survey};

/// No further page is shown, or searched for what rules cover, after so many blocks.
const MOST_BLOCKS: usize = 20_000;
/// So many labelled pages are held at once, and twins among them count once.
const MOST_HELD: usize = 5_000;

/// A page as it comes from the input.
enum Met {
    Labelled(Page),
    Judged(Judged),
}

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
        let (inputs, mut labelled, mut unread) = (inputs.clone().for_model(self.model), Vec::new(), 0);
        let judge = |page| Judged::new(self.model, &labeller, page);
        let score = |labelled: Vec<Page>, survey: &mut Survey| {
            let judged: Vec<_> = inputs.distinct(labelled).into_par_iter().map(judge).collect();
            judged.into_iter().try_for_each(|judged| judged.map(|judged| survey.add(judged)))
        };
        let meet = |page: Page| match page.is_labelled() || page.class().name().is_some() {
            true => Ok(Met::Labelled(page)),
            false => judge(page).map(Met::Judged),
        };
        for met in inputs.map_pages(&meet) {
            unread += usize::from(met.is_err());
            watch(met.map_err(Error::from).map(|met| match met {
                Met::Labelled(page) => labelled.push(page),
                Met::Judged(judged) => survey.add(judged),
            }));
            if labelled.len() == MOST_HELD {
                score(std::mem::take(&mut labelled), &mut survey)?;
            }
        }
        score(labelled, &mut survey)?;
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
        Ok(with_data(&data))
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

fn with_data(data: &Value) -> String {
    // In JSON a `<` stands only within strings, and without one no text can end the element.
    let data = data.to_string().replace('<', "\\u003c");
    let body = &format!("{}<script type=\"application/json\" id=\"data\">{data}</script>", web!("report.html"));
    let script = web!("scores.mjs", "report.mjs");
    document(Parts { sources: "img-src data:", body, style: web!("report.css"), script })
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
