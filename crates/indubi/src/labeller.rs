use crate::{Error, Model};
use indubi_classify::{Classifier, Coverage, Decision, Explanation, RuleScore, Workspace};
use indubi_facts::Facts;
use indubi_layout::{BoundDescriber, Describer, Label, Page, Target};
use indubi_logic::{Example, Matching, Program, Value};
use serde::Serialize;
use std::cell::RefCell;

thread_local! {
    /// The memory in which a thread decides one page after another.
    static MEMORY: RefCell<(Facts, Workspace)> = RefCell::default();
}

/// A model made ready for pages. The labels that a page already has are never read.
#[derive(Clone, Debug)]
pub struct Labeller {
    describer: Describer,
    /// The same, for the classifier's schema.
    bound: BoundDescriber,
    classifier: Classifier,
}

/// What a model says of a page: a [`Decision`] or an [`Explanation`] for its class and for each of its blocks.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answers<T> {
    class: Option<T>,
    blocks: Vec<T>,
}

impl Labeller {
    pub(crate) fn new(model: &Model) -> Result<Self, Error> {
        if !model.is_for_pages() {
            let decided = model.concepts().into_iter().map(|it| format!("{}/{}", it.name(), it.arity()).into());
            let asked = Target::ALL.iter().rev().map(|it| format!("{}/{}", it.name(), it.arity()).into());
            return Err(Error::OtherConcepts { decided: decided.collect(), asked: asked.collect() });
        }
        let describer = Describer::for_model(model.program())?;
        // Rules written from nothing take their domains, on which flexible scores depend, from the description.
        let (mut program, mut standard) = (model.program().clone(), Program::default());
        describer.declare(&mut standard);
        let undeclared = standard.schema().iter().filter(|it| model.program().schema().get(it.name()).is_none());
        undeclared.for_each(|descriptor| program.declare(descriptor.clone()));
        let classifier = Classifier::new(&program, [])?;
        Ok(Self { bound: describer.bind(classifier.schema()), describer, classifier })
    }

    /// Sets the steps that one match may take. A decision that it cuts short says so.
    pub fn with_budget(self, steps: u64) -> Self {
        Self { classifier: self.classifier.with_budget(steps), ..self }
    }

    /// The page with the class and the labels that the rules give it. What they do not decide stays as it was.
    pub fn label(&self, page: Page) -> Result<Page, Error> {
        Ok(self.decide(&page)?.label(page))
    }

    /// Decides the page's class and its blocks' labels.
    pub fn decide(&self, page: &Page) -> Result<Answers<Decision>, Error> {
        let decisions = self.run(page, |facts, work| self.classifier.decide_facts(facts, work))?;
        Ok(Answers::new(page, decisions, |decision| decision))
    }

    /// The same decisions, each with its reasons.
    pub fn explain(&self, page: &Page) -> Result<Answers<Explanation>, Error> {
        let explanations = self.run(page, |facts, work| self.classifier.explain_facts(facts, work))?;
        Ok(Answers::new(page, explanations, Explanation::decision))
    }

    /// The score of each rule on each of the page's [questions](Page::questions). A score under `cutoff` is given as 0.
    pub fn scores(&self, page: &Page, matching: Matching, cutoff: f64) -> Result<Vec<RuleScore>, Error> {
        self.run(page, |facts, work| self.classifier.score_facts(facts, matching, cutoff, work))
    }

    /// The page as the rules see it. Its heads are the page's [questions](Page::questions).
    pub fn describe(&self, page: &Page) -> Example {
        self.describer.describe(page)
    }

    /// The compiled rules, which name their clauses and score [described](Self::describe) pages.
    pub fn classifier(&self) -> &Classifier {
        &self.classifier
    }

    /// The decision on each of the page's questions, with the clauses that cover it.
    pub(crate) fn cover(&self, page: &Page) -> Result<Vec<Coverage>, Error> {
        self.run(page, |facts, work| self.classifier.cover_facts(facts, work))
    }

    fn run<T>(
        &self,
        page: &Page,
        task: impl FnOnce(&mut Facts, &mut Workspace) -> Result<T, indubi_classify::Error>,
    ) -> Result<T, Error> {
        let outcome = MEMORY.with_borrow_mut(|(facts, work)| {
            self.bound.write(page, facts)?;
            task(facts, work)
        });
        Ok(outcome?)
    }
}

impl<T> Answers<T> {
    fn new(page: &Page, mut blocks: Vec<T>, decision: impl Fn(&T) -> &Decision) -> Self {
        let is_class =
            |answer: &T| page.question(decision(answer).head()).is_some_and(|it| it.target() == Target::CLASS);
        let class = blocks.first().is_some_and(is_class).then(|| blocks.remove(0));
        Self { class, blocks }
    }

    /// For the page's class, if the model has classes.
    pub fn class(&self) -> Option<&T> {
        self.class.as_ref()
    }

    /// For each block in the page's order; empty if the model has no labels.
    pub fn blocks(&self) -> &[T] {
        &self.blocks
    }

    /// For the class and then the blocks.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.class.iter().chain(&self.blocks)
    }
}

impl<T> IntoIterator for Answers<T> {
    type Item = T;
    type IntoIter = std::iter::Chain<std::option::IntoIter<T>, std::vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.class.into_iter().chain(self.blocks)
    }
}

impl Answers<Decision> {
    /// The same, but with no value where the score is under `least`.
    pub fn abstain_under(self, least: f64) -> Self {
        let abstain = |decision: Decision| decision.abstain_under(least);
        Self { class: self.class.map(abstain), blocks: self.blocks.into_iter().map(abstain).collect() }
    }

    /// Writes the decisions into the page that they are about.
    pub fn label(&self, page: Page) -> Page {
        let label = |value: &Value| Label::from(&*value.text());
        let page = self.class.iter().fold(page, |page, class| page.with_class(label(class.value())));
        page.with_labels(|at, block| self.blocks.get(at).map_or_else(|| block.label().clone(), |it| label(it.value())))
    }
}
