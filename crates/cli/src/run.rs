//! Runs a model over pages or examples alike, for `apply`, `match` and `explain`.

use crate::commands::summary::note_skipped;
use crate::console::Console;
use indubi::classify::Classifier;
use indubi::layout::Page;
use indubi::{Error, Inputs, Labeller, Model, Subject};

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
        let labeller = self.inputs.labeller(self.model)?;
        self.console.tell_notices();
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
            let work = |page: Page| work(&Subject::page(&page, &labeller));
            return Ok(self.inputs.map_pages(&work).try_for_each(|result| deliver(result, "pages"))?);
        }
        let (examples, errors) = self.inputs.examples();
        errors.iter().for_each(|error| self.console.error(error));
        note_skipped(&examples, self.console);
        if examples.iter().len() == 0 {
            return Ok(());
        }
        let classifier = self.budget.into_iter().fold(self.model.classifier(&examples)?, Classifier::with_budget);
        Ok(examples.map_subjects(&classifier, &work).try_for_each(|result| deliver(result, "examples"))?)
    }
}
