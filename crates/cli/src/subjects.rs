//! Runs a model over pages or examples alike, for `apply`, `match` and `explain`.

use crate::commands::summary::note_skipped;
use crate::console::Console;
use crate::rows::Row;
use indubi::classify::{Classifier, Decision};
use indubi::layout::{Block, Page};
use indubi::logic::{Example, Value};
use indubi::{CLASS, Error, Examples, Inputs, LABEL, Labeller, Model};
use rayon::prelude::*;
use std::borrow::Cow;

/// A page or an example, with the rules made ready for it.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Page(&'a Page, &'a Labeller),
    Example(&'a Example, &'a Examples, &'a Classifier),
}

impl<'a> Subject<'a> {
    pub fn classifier(&self) -> &'a Classifier {
        match *self {
            Self::Page(_, labeller) => labeller.classifier(),
            Self::Example(.., classifier) => classifier,
        }
    }

    /// As the rules see it.
    pub fn example(&self) -> Cow<'a, Example> {
        match *self {
            Self::Page(page, labeller) => Cow::Owned(labeller.describe(page)),
            Self::Example(example, ..) => Cow::Borrowed(example),
        }
    }

    /// The names that its rows have in the `source` column.
    pub fn sources(&self) -> Vec<Cow<'a, str>> {
        match *self {
            Self::Page(page, _) => vec![page.name().into()],
            Self::Example(example, all, _) => example.heads().iter().map(|head| all.names(example, head).0).collect(),
        }
    }

    /// The block that a head is about. A page's first head is its class.
    pub fn block(&self, head: usize) -> Option<&'a Block> {
        match *self {
            Self::Page(page, _) => page.blocks().get(head.checked_sub(1)?),
            Self::Example(..) => None,
        }
    }

    pub fn row(&self, head: usize, value: &Value, score: f64, clause: Option<usize>, cut_short: bool) -> Row<'a> {
        let (source, object, concept): (Cow<'_, str>, Cow<'_, str>, &str) = match (*self, self.block(head)) {
            (Self::Page(page, _), Some(block)) => (page.name().into(), block.id().into(), LABEL),
            (Self::Page(page, _), None) => (page.name().into(), "".into(), CLASS),
            (Self::Example(example, all, _), _) => {
                let head = &example.heads()[head];
                let (source, arguments) = all.names(example, head);
                (source, arguments.join(" ").into(), head.descriptor())
            }
        };
        let rule = clause.and_then(|clause| self.classifier().clause_name(clause)).map_or("", |name| name);
        Row { source, object, concept, value: value.text(), score, rule, cut_short }
    }

    pub fn decision_row(&self, decision: &Decision) -> Row<'a> {
        self.row(decision.head(), decision.value(), decision.score(), decision.clause(), decision.is_cut_short())
    }
}

/// A model and the input to run it over.
pub struct Run<'a> {
    pub model: &'a Model,
    pub inputs: &'a Inputs,
    pub budget: Option<u64>,
    pub console: &'a Console,
}

impl Run<'_> {
    /// The model made ready for pages, whose columns it has been checked against.
    pub fn labeller(&self) -> Result<Labeller, Error> {
        let labeller = self.model.labeller()?;
        for column in self.model.check_pages(self.inputs.first_tables())? {
            self.console.warn(format_args!("the rules use `{column}`, and the first pages have no such column"));
        }
        Ok(self.budget.into_iter().fold(labeller, Labeller::with_budget))
    }

    /// Gives `sink` what `work` makes of each page or example, in order. Input that cannot be used is reported and
    /// passed over.
    pub fn each<R: Send>(
        &self,
        prints_results: bool,
        work: impl Fn(&Subject<'_>) -> Result<R, Error> + Sync,
        mut sink: impl FnMut(R) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let progress = self.console.counter("Decided", prints_results);
        let mut deliver = |result: Result<R, Error>, unit| {
            progress.step(unit);
            result.map_err(|error| self.console.error(&error)).map_or(Ok(()), &mut sink)
        };
        if self.inputs.are_pages() {
            let labeller = self.labeller()?;
            let work = |page: Page| work(&Subject::Page(&page, &labeller));
            return Ok(self.inputs.map_pages(&work).try_for_each(|result| deliver(result, "pages"))?);
        }
        let (examples, errors) = self.inputs.examples();
        errors.iter().for_each(|error| self.console.error(error));
        note_skipped(&examples, self.console);
        if examples.as_slice().is_empty() {
            return Ok(());
        }
        let classifier = self.budget.into_iter().fold(self.model.classifier(&examples)?, Classifier::with_budget);
        for batch in examples.as_slice().chunks(1024) {
            let work = |example| work(&Subject::Example(example, &examples, &classifier));
            let results: Vec<_> = batch.par_iter().map(work).collect();
            results.into_iter().try_for_each(|result| deliver(result, "examples"))?;
        }
        Ok(())
    }
}
