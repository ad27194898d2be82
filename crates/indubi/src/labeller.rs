use crate::{Answers, Error, Model, Wording};
use indubi_classify::{Classifier, Coverage, Decision, Explanation, RuleScore, Workspace};
use indubi_facts::Facts;
use indubi_layout::{BoundDescriber, Describer, Label, Page, Question, Target};
use indubi_logic::{Example, Matching, Program, Value};
use std::borrow::Cow;
use std::cell::RefCell;

thread_local! {
    /// The memory in which a thread decides one page after another.
    static MEMORY: RefCell<(Facts, Workspace)> = RefCell::default();
}

/// A model made ready for pages. The labels and links that a page already has never bear on a decision.
#[derive(Clone, Debug)]
pub struct Labeller {
    describer: BoundDescriber,
    /// In a model of links: for the blocks' labels alone, on which it depends which pairs are asked about.
    for_labels: Option<BoundDescriber>,
    classifier: Classifier,
    pub(crate) wording: Wording,
}

/// What the classifier made of a page's questions.
pub(crate) struct Asked<T> {
    pub questions: Vec<Question>,
    pub results: Vec<T>,
}

impl Labeller {
    pub(crate) fn new(model: &Model) -> Result<Self, Error> {
        if !model.is_for_pages() {
            let decided = model.concepts().into_iter().map(|it| format!("{}/{}", it.name(), it.arity()).into());
            let asked = [Target::LABEL, Target::CLASS].map(|it| format!("{}/{}", it.name(), it.arity()).into());
            return Err(Error::OtherConcepts { decided: decided.collect(), asked: asked.into() });
        }
        let describer = Describer::for_model(model.program())?;
        // Rules written from nothing take their domains, on which flexible scores depend, from the description.
        let (mut program, mut standard) = (model.program().clone(), Program::default());
        describer.declare(&mut standard);
        let undeclared = standard.schema().iter().filter(|it| model.program().schema().get(it.name()).is_none());
        undeclared.for_each(|descriptor| program.declare(descriptor.clone()));
        let classifier = Classifier::new(&program, [])?;
        let describer = describer.bind(classifier.schema());
        let is_of_blocks = |target: Target| matches!(target, Target::CLASS | Target::LABEL);
        let for_labels = model.decides(Target::LINK).then(|| describer.clone().with_targets(is_of_blocks));
        Ok(Self { describer, for_labels, classifier, wording: Wording::of_pages(model.program()) })
    }

    /// Sets the steps that one match may take. A decision that it cuts short says so.
    pub fn with_budget(self, steps: u64) -> Self {
        Self { classifier: self.classifier.with_budget(steps), ..self }
    }

    /// The page with the class, the labels and the links that the rules give it. What they do not decide stays as it
    /// was.
    pub fn label(&self, page: Page) -> Result<Page, Error> {
        Ok(self.decide(&page)?.label(page))
    }

    /// Decides the page's class, the labels of its blocks and lines, and its links, as far as the model has rules.
    pub fn decide(&self, page: &Page) -> Result<Answers<Decision>, Error> {
        let decisions = self.run(page, |_, facts, work| self.classifier.decide_facts(facts, work))?;
        Ok(Answers::new(decisions, Decision::head))
    }

    /// The same decisions, each with its reasons. Where the page has another answer, they say how that fared.
    pub fn explain(&self, page: &Page) -> Result<Answers<Explanation>, Error> {
        let truth = page.truth();
        // One page cannot tell whether its empty class is a reject, or was never given.
        let given = |&asked: &Question| truth.to(asked).filter(|it| asked != Question::Class || !it.is_none());
        let explanations = self.run(page, |questions, facts, work| {
            let given: Vec<Option<Value>> = questions.iter().map(given).collect();
            self.classifier.explain_against(facts, &given, work)
        })?;
        Ok(Answers::new(explanations, |why| why.decision().head()))
    }

    /// The score of each rule on each of the page's [questions](Self::questions). A score under `cutoff` is given as 0.
    pub fn scores(&self, page: &Page, matching: Matching, cutoff: f64) -> Result<Vec<RuleScore>, Error> {
        Ok(self.run(page, |_, facts, work| self.classifier.score_facts(facts, matching, cutoff, work))?.results)
    }

    /// What is asked of a page. The `head` of a decision or a score is a position among these.
    pub fn questions(&self, page: &Page) -> Result<Vec<Question>, Error> {
        Ok(self.describer.describer().questions(&*self.as_seen(page)?))
    }

    /// The page as the rules see it. Its heads are the page's [questions](Self::questions).
    pub fn describe(&self, page: &Page) -> Example {
        self.describer.describer().describe(&self.as_seen(page).unwrap_or(Cow::Borrowed(page)))
    }

    /// The compiled rules, which name their clauses and score [described](Self::describe) pages.
    pub fn classifier(&self) -> &Classifier {
        &self.classifier
    }

    /// The decision on each of the page's questions, with the clauses that cover it.
    pub(crate) fn cover(&self, page: &Page) -> Result<Answers<Coverage>, Error> {
        let coverages = self.run(page, |_, facts, work| self.classifier.cover_facts(facts, work))?;
        Ok(Answers::new(coverages, |coverage| coverage.decision().head()))
    }

    /// The page with the labels that the rules give its blocks, and with no others.
    pub(crate) fn with_decided_labels(&self, page: &Page) -> Result<Page, Error> {
        let describer = self.for_labels.as_ref().unwrap_or(&self.describer);
        let decisions = ask(describer, page, |_, facts, work| self.classifier.decide_facts(facts, work))?;
        let decisions = Answers::new(decisions, Decision::head);
        let label = |at: usize| decisions.blocks().get(at).map_or(Label::Empty, |it| Label::from(&*it.value().text()));
        Ok(page.clone().with_labels(|at, _| label(at)))
    }

    fn as_seen<'a>(&self, page: &'a Page) -> Result<Cow<'a, Page>, Error> {
        Ok(if self.for_labels.is_some() { Cow::Owned(self.with_decided_labels(page)?) } else { Cow::Borrowed(page) })
    }

    fn run<T>(&self, page: &Page, task: impl Task<T>) -> Result<Asked<T>, Error> {
        ask(&self.describer, &*self.as_seen(page)?, task)
    }
}

/// Work on a page's questions and facts.
trait Task<T>: FnOnce(&[Question], &mut Facts, &mut Workspace) -> Result<Vec<T>, indubi_classify::Error> {}

impl<T, F: FnOnce(&[Question], &mut Facts, &mut Workspace) -> Result<Vec<T>, indubi_classify::Error>> Task<T> for F {}

fn ask<T>(describer: &BoundDescriber, page: &Page, task: impl Task<T>) -> Result<Asked<T>, Error> {
    MEMORY.with_borrow_mut(|(facts, work)| {
        let questions = describer.write(page, facts).map_err(indubi_classify::Error::from)?;
        let results = task(&questions, facts, work)?;
        Ok(Asked { questions, results })
    })
}
