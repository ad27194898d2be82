//! Runs a model over pages or examples alike, for `apply`, `match` and `explain`.

use crate::commands::summary::note_skipped;
use crate::console::Console;
use crate::rows::Row;
use indubi::classify::{Classifier, Decision, Explanation, RuleScore};
use indubi::layout::{Block, Page, Question};
use indubi::logic::{Example, Matching, Value};
use indubi::{Answers, Error, Examples, Inputs, Labeller, Model};
use rayon::prelude::*;
use std::borrow::Cow;

/// How many examples are decided at once, before their rows are printed.
const BATCH: usize = 1024;

/// A page or an example, with the rules made ready for it.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Page(&'a Page, &'a Labeller),
    Example(&'a Example, &'a Examples, &'a Classifier),
}

impl<'a> Subject<'a> {
    fn classifier(&self) -> &'a Classifier {
        match *self {
            Self::Page(_, labeller) => labeller.classifier(),
            Self::Example(.., classifier) => classifier,
        }
    }

    pub fn decide(&self) -> Result<Vec<Answer<Decision>>, Error> {
        match *self {
            Self::Page(page, labeller) => Ok(Answer::all_of(labeller.decide(page)?)),
            Self::Example(example, _, classifier) => Ok(Answer::of_heads(classifier.decide(example)?)),
        }
    }

    pub fn explain(&self) -> Result<Vec<Answer<Explanation>>, Error> {
        match *self {
            Self::Page(page, labeller) => Ok(Answer::all_of(labeller.explain(page)?)),
            Self::Example(example, _, classifier) => Ok(Answer::of_heads(classifier.explain(example)?)),
        }
    }

    pub fn scores(&self, matching: Matching, cutoff: f64) -> Result<Vec<Row<'a>>, Error> {
        let (scores, questions) = match *self {
            Self::Page(page, labeller) => (labeller.scores(page, matching, cutoff)?, labeller.questions(page)?),
            Self::Example(example, _, classifier) => (classifier.scores(example, matching, cutoff)?, Vec::new()),
        };
        let row = |it: &RuleScore| Row {
            score: it.score(),
            cut_short: it.is_cut_short(),
            ..self.row(questions.get(it.head()).copied(), it.head(), it.value(), it.clause())
        };
        Ok(scores.iter().map(row).collect())
    }

    /// The names that its rows have in the `source` column.
    pub fn sources(&self) -> Vec<Cow<'a, str>> {
        match *self {
            Self::Page(page, _) => vec![page.name().into()],
            Self::Example(example, all, _) => example.heads().iter().map(|head| all.names(example, head).0).collect(),
        }
    }

    /// The blocks or the line that a question is about.
    pub fn blocks(&self, question: Option<Question>) -> impl Iterator<Item = &'a Block> + use<'a> {
        let page = if let Self::Page(page, _) = *self { Some(page) } else { None };
        question.zip(page).into_iter().flat_map(|(question, page)| question.subjects(page))
    }

    pub fn decision_row(&self, question: Option<Question>, decision: &Decision) -> Row<'a> {
        let row = self.row(question, decision.head(), decision.value(), decision.clause());
        Row { score: decision.score(), cut_short: decision.is_cut_short(), ..row }
    }

    /// Without a score yet.
    fn row(&self, question: Option<Question>, head: usize, value: &Value, clause: Option<usize>) -> Row<'a> {
        let (source, object, concept): (Cow<'_, str>, Cow<'_, str>, &str) = match *self {
            Self::Page(page, _) => {
                let ids = self.blocks(question).map(|block| Cow::from(block.id()));
                let object = ids.reduce(|from, to| format!("{from} {to}").into()).unwrap_or_default();
                (page.name().into(), object, question.map_or("", |question| question.target().name()))
            }
            Self::Example(example, all, _) => {
                let head = &example.heads()[head];
                let (source, arguments) = all.names(example, head);
                (source, arguments.join(" ").into(), head.descriptor())
            }
        };
        let rule = clause.and_then(|clause| self.classifier().clause_name(clause)).map_or("", |name| name);
        Row { source, object, concept, value: value.text(), score: 0.0, rule, cut_short: false, content: None }
    }
}

/// A decision or an explanation, with its question if it is about a page.
pub struct Answer<T> {
    pub question: Option<Question>,
    pub result: T,
}

impl<T> Answer<T> {
    fn all_of(answers: Answers<T>) -> Vec<Self> {
        answers.into_questions().map(|(question, result)| Self { question: Some(question), result }).collect()
    }

    fn of_heads(results: Vec<T>) -> Vec<Self> {
        results.into_iter().map(|result| Self { question: None, result }).collect()
    }
}

/// Whether a decision only says that two blocks are not linked, as most are not.
pub fn is_absent_link(question: Option<Question>, decision: &Decision) -> bool {
    matches!(question, Some(Question::Link(_))) && *decision.value() != Value::Bool(true)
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
        let count = examples.iter().len();
        if count == 0 {
            return Ok(());
        }
        let classifier = self.budget.into_iter().fold(self.model.classifier(&examples)?, Classifier::with_budget);
        for start in (0..count).step_by(BATCH) {
            let batch = (start..start + BATCH).into_par_iter().filter_map(|position| examples.get(position));
            let results: Vec<_> = batch.map(|it| work(&Subject::Example(&it, &examples, &classifier))).collect();
            results.into_iter().try_for_each(|result| deliver(result, "examples"))?;
        }
        Ok(())
    }
}
