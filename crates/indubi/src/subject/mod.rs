//! Pages and examples alike, as what a model decides, explains and scores.

mod explained;
mod row;
mod table;

pub use explained::Explained;
pub use row::{Content, Row};
pub use table::RowTable;

use crate::{Error, Examples, Labeller, Wording};
use indubi_classify::{Classifier, Decision, Explanation, RuleScore};
use indubi_layout::{Block, Page, Question};
use indubi_logic::{Example, Matching, Value};
use rayon::prelude::*;
use std::borrow::Cow;
use std::path::Path;

/// How many examples are worked on at once, before their results are handed on.
const BATCH: usize = 1024;

/// A page or an example, with the rules made ready for it. It gives the rows that `indubi apply` prints.
///
/// ```
/// use indubi::layout::{Block, Page, Rect};
///
/// let labeller = indubi::Model::parse("label(X) = date :- has_date(X).")?.labeller()?;
/// let block = Block::new("b1", Rect::new(400.0, 90.0, 520.0, 110.0)?).with_text("3 May 1997");
/// let page = Page::new("letter", None, vec![block])?;
/// let subject = indubi::Subject::page(&page, &labeller);
/// let row = subject.rows(0.0)?.remove(0);
/// assert_eq!([&*row.source, &*row.object, &*row.value, row.rule], ["letter", "b1", "date", "date_1"]);
/// # Ok::<(), indubi::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a>(Kind<'a>);

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Page(&'a Page, &'a Labeller),
    Example(&'a Example, &'a Examples, &'a Classifier),
}

/// A decision or an explanation, with its question if it is about a page.
struct Answer<T> {
    question: Option<Question>,
    result: T,
}

impl Examples {
    /// What `work` makes of each, in order. It runs on all threads, and holds only a few results at a time.
    pub fn map_subjects<'a, R: Send + 'a>(
        &'a self,
        classifier: &'a Classifier,
        work: &'a (impl Fn(&Subject<'_>) -> R + Sync),
    ) -> impl Iterator<Item = R> + 'a {
        (0..self.iter().len()).step_by(BATCH).flat_map(move |start| {
            let batch = (start..start + BATCH).into_par_iter().filter_map(|position| self.get(position));
            batch.map(|example| work(&Subject(Kind::Example(&example, self, classifier)))).collect::<Vec<_>>()
        })
    }
}

impl<'a> Subject<'a> {
    /// A page. Examples become subjects through [`Examples::map_subjects`].
    pub fn page(page: &'a Page, labeller: &'a Labeller) -> Self {
        Self(Kind::Page(page, labeller))
    }

    /// A row for each decision, but for the links that are absent. A score under `min_score` gives no value.
    pub fn rows(&self, min_score: f64) -> Result<Vec<Row<'a>>, Error> {
        let answers = match self.0 {
            Kind::Page(page, labeller) => Answer::all_of(labeller.decide(page)?),
            Kind::Example(example, _, classifier) => Answer::of_heads(classifier.decide(example)?),
        };
        let row = |it: Answer<Decision>| self.row(it.question, &it.result.abstain_under(min_score));
        Ok(answers.into_iter().filter_map(row).collect())
    }

    /// The row of a decision on it, unless that only says that two blocks are not linked, as most are not.
    pub fn row(&self, question: Option<Question>, decision: &Decision) -> Option<Row<'a>> {
        (!is_absent_link(question, decision)).then(|| self.any_row(question, decision))
    }

    /// A row for each rule on each head. A score under `cutoff` is given as 0.
    pub fn scores(&self, matching: Matching, cutoff: f64) -> Result<Vec<Row<'a>>, Error> {
        let (scores, questions) = match self.0 {
            Kind::Page(page, labeller) => (labeller.scores(page, matching, cutoff)?, labeller.questions(page)?),
            Kind::Example(example, _, classifier) => (classifier.scores(example, matching, cutoff)?, Vec::new()),
        };
        let row = |it: &RuleScore| Row {
            score: it.score(),
            cut_short: it.is_cut_short(),
            ..self.unscored(questions.get(it.head()).copied(), it.head(), it.value(), it.clause())
        };
        Ok(scores.iter().map(row).collect())
    }

    /// Its decisions with their reasons: all that have a row, or those of one source or object. A source that is a file
    /// may be named by the end of its path.
    pub fn explain(&self, source: Option<&str>, object: Option<&str>) -> Result<Vec<Explained<'a>>, Error> {
        let fits = |own: &str| source.is_none_or(|wanted| Path::new(own).ends_with(wanted));
        let answers = match self.0 {
            Kind::Page(page, labeller) if fits(page.name()) => Answer::all_of(labeller.explain(page)?),
            Kind::Example(example, all, classifier)
                if example.heads().iter().any(|head| fits(&all.names(example, head).0)) =>
            {
                Answer::of_heads(classifier.explain(example)?)
            }
            _ => Vec::new(),
        };
        let wording = self.wording();
        let explained = |Answer { question, result: why }: Answer<Explanation>| Explained {
            row: self.any_row(question, why.decision()),
            why,
            blocks: self.blocks(question).collect(),
            clauses: self.classifier().clauses(),
            wording: wording.clone(),
        };
        let is_wanted = |it: &Explained| match object {
            Some(wanted) => wanted == it.row().object,
            None => !is_absent_link(it.row().question, it.why().decision()),
        };
        Ok(answers.into_iter().map(explained).filter(|it| fits(&it.row().source) && is_wanted(it)).collect())
    }

    /// One of its rows, with the text and the box of what that is about.
    pub fn with_content(&self, row: Row<'a>) -> Row<'a> {
        Row { content: Some(Content::of(self.blocks(row.question))), ..row }
    }

    fn classifier(&self) -> &'a Classifier {
        match self.0 {
            Kind::Page(_, labeller) => labeller.classifier(),
            Kind::Example(.., classifier) => classifier,
        }
    }

    /// `None` for facts and relational tasks, whose readers wrote their own predicates.
    fn wording(&self) -> Option<Wording> {
        match self.0 {
            Kind::Page(_, labeller) => Some(labeller.wording.clone()),
            Kind::Example(_, all, _) => all.table().map(|_| Wording::of_rows(all.program())),
        }
    }

    /// The blocks or the line that a question is about.
    fn blocks(&self, question: Option<Question>) -> impl Iterator<Item = &'a Block> + use<'a> {
        let page = if let Kind::Page(page, _) = self.0 { Some(page) } else { None };
        question.zip(page).into_iter().flat_map(|(question, page)| question.subjects(page))
    }

    fn any_row(&self, question: Option<Question>, decision: &Decision) -> Row<'a> {
        let row = self.unscored(question, decision.head(), decision.value(), decision.clause());
        Row { score: decision.score(), cut_short: decision.is_cut_short(), ..row }
    }

    fn unscored(&self, question: Option<Question>, head: usize, value: &Value, clause: Option<usize>) -> Row<'a> {
        let (source, object, concept): (Cow<'_, str>, Cow<'_, str>, &str) = match self.0 {
            Kind::Page(page, _) => {
                let ids = self.blocks(question).map(|block| Cow::from(block.id()));
                let object = ids.reduce(|from, to| format!("{from} {to}").into()).unwrap_or_default();
                (page.name().into(), object, question.map_or("", |question| question.target().name()))
            }
            Kind::Example(example, all, _) => {
                let head = &example.heads()[head];
                let (source, arguments) = all.names(example, head);
                (source, arguments.join(" ").into(), head.descriptor())
            }
        };
        let rule = clause.and_then(|clause| self.classifier().clause_name(clause)).map_or("", |name| name);
        let value = value.text();
        Row { source, object, concept, value, score: 0.0, rule, cut_short: false, content: None, question, clause }
    }
}

impl<T> Answer<T> {
    fn all_of(answers: crate::Answers<T>) -> Vec<Self> {
        answers.into_questions().map(|(question, result)| Self { question: Some(question), result }).collect()
    }

    fn of_heads(results: Vec<T>) -> Vec<Self> {
        results.into_iter().map(|result| Self { question: None, result }).collect()
    }
}

fn is_absent_link(question: Option<Question>, decision: &Decision) -> bool {
    matches!(question, Some(Question::Link(_))) && *decision.value() != Value::Bool(true)
}
