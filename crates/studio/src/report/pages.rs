//! A report's data about pages.

use super::shortlist::within_limit;
use super::survey::Survey;
use super::verdict::{Case, Verdict};
use super::{Watch, nothing_read};
use crate::least::{Least, lot};
use crate::{Error, view};
use indubi::classify::{self, Classifier, Coverage, Workspace};
use indubi::facts::Facts;
use indubi::layout::{BoundDescriber, Describer, Page, Target};
use indubi::{CLASS, Inputs, LABEL, Labeller, Model};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::sync::Arc;

/// So many labelled pages are held at once, and twins among them count once.
const MOST_HELD: usize = 5_000;
/// From how many pages the pictures and quotations of the rules are taken.
const SAMPLE: usize = 100;

type PageCase = Case<'static, Arc<Page>>;

/// A page as it comes from the input.
enum Met {
    Labelled(Box<Page>),
    Judged(PageCase),
}

/// Decides classes and the labels of blocks, with the clauses that cover each.
struct Judge<'a> {
    model: &'a Model,
    describer: BoundDescriber,
    classifier: &'a Classifier,
}

/// What is kept of the pages that have passed.
struct Passed {
    survey: Survey<'static, Arc<Page>>,
    sample: Least<u64, Arc<Page>>,
}

/// The counts of all pages, at most `room` of them in full, and the rules.
pub(super) fn data(model: &Model, inputs: &Inputs, room: usize, watch: Watch<'_>) -> Result<Value, Error> {
    let labeller = model.labeller()?;
    let mut passed = Passed { survey: Survey::new(model, room), sample: Least::new(SAMPLE) };
    let unread = passed.read(inputs, &Judge::new(model, &labeller)?, watch)?;
    let Passed { survey, sample } = passed;
    if survey.cases == 0 {
        return Err(nothing_read(inputs, "page"));
    }
    let sample = within_limit(sample.into_items(), |page| page.blocks().len());
    let mut data = json!({
        "unit": "page",
        "pageCount": survey.cases,
        "blockCount": survey.blocks,
        "sampled": sample.len(),
        "unread": unread,
        "labels": survey.tally(LABEL),
        "classes": survey.tally(CLASS),
        "covered": survey.covered,
    });
    data["rules"] = view::rules(model, &labeller, &sample.iter().map(Arc::as_ref).collect::<Vec<_>>())?;
    data["pages"] = in_full(model, &labeller, &survey.into_shown(), watch)?;
    Ok(data)
}

/// The pages with their reasons and their scans. `watch` hears of each scan that cannot be read.
fn in_full(model: &Model, labeller: &Labeller, pages: &[Arc<Page>], watch: Watch<'_>) -> Result<Value, Error> {
    let explained = |page: &Arc<Page>| Ok(view::page(page.name(), page, Some((model, &labeller.explain(page)?))));
    let mut shown = pages.par_iter().map(explained).collect::<Result<Vec<Value>, Error>>()?;
    let pictures: Vec<_> = pages.par_iter().map(|page| view::picture(page)).collect();
    for ((page, shown), picture) in pages.iter().zip(&mut shown).zip(pictures) {
        match picture {
            Ok(picture) => shown["picture"] = picture,
            Err(error) => {
                shown["problem"] = error.to_string().into();
                watch(Err(Error::unusable(page.name().as_ref(), format!("it is shown without its scan. {error}"))));
            }
        }
    }
    Ok(shown.into())
}

impl Passed {
    /// Gives the number of inputs that could not be read.
    fn read(&mut self, inputs: &Inputs, judge: &Judge<'_>, watch: Watch<'_>) -> Result<usize, Error> {
        let (mut labelled, mut unread) = (Vec::new(), 0);
        let meet = |page: Page| match page.is_labelled() || page.class().name().is_some() {
            true => Ok(Met::Labelled(page.into())),
            false => judge.case(page).map(Met::Judged),
        };
        for met in inputs.map_pages(&meet) {
            unread += usize::from(met.is_err());
            watch(met.map_err(Error::from).map(|met| match met {
                Met::Labelled(page) => labelled.push(*page),
                Met::Judged(case) => self.add(case),
            }));
            if labelled.len() == MOST_HELD {
                self.judge_all(inputs.distinct(std::mem::take(&mut labelled)), judge)?;
            }
        }
        self.judge_all(inputs.distinct(labelled), judge)?;
        Ok(unread)
    }

    fn judge_all(&mut self, pages: Vec<Page>, judge: &Judge<'_>) -> Result<(), indubi::Error> {
        let cases: Vec<_> = pages.into_par_iter().map(|page| judge.case(page)).collect();
        cases.into_iter().try_for_each(|case| case.map(|case| self.add(case)))
    }

    fn add(&mut self, case: PageCase) {
        self.sample.add(case.lot, case.item.clone());
        self.survey.add(case);
    }
}

impl<'a> Judge<'a> {
    fn new(model: &'a Model, labeller: &'a Labeller) -> Result<Self, indubi::Error> {
        let classifier = labeller.classifier();
        let describer = Describer::for_model(model.program())?.bind(classifier.schema());
        let describer = describer.with_targets(|target| matches!(target, Target::CLASS | Target::LABEL));
        Ok(Self { model, describer, classifier })
    }

    fn case(&self, page: Page) -> Result<PageCase, indubi::Error> {
        let mut facts = Facts::default();
        let questions = self.describer.write(&page, &mut facts).map_err(classify::Error::from)?;
        let coverages = self.classifier.cover_facts(&mut facts, &mut Workspace::default())?;
        let truth = page.truth();
        let verdict = |coverage: &Coverage| {
            let question = questions[coverage.decision().head()];
            Verdict::new(self.model, question.target().name(), truth.to(question).as_ref(), coverage)
        };
        let verdicts = coverages.iter().map(verdict).collect();
        Ok(Case { verdicts, blocks: page.blocks().len(), lot: lot(&page), item: page.into() })
    }
}
