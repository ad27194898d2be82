use crate::{CLASS, Error, LABEL, Model};
use indubi_classify::{Classifier, Decision, Explanation};
use indubi_layout::{Describer, Label, Page};
use indubi_logic::{Example, Program, Value};

/// A model made ready for pages. The labels that a page already has are never read.
#[derive(Clone, Debug)]
pub struct Labeller {
    describer: Describer,
    classifier: Classifier,
}

/// What a model says of a page: a [`Decision`] or an [`Explanation`] for its class and for each of its blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Answers<T> {
    class: Option<T>,
    blocks: Vec<T>,
}

impl Labeller {
    pub(crate) fn new(model: &Model) -> Result<Self, Error> {
        if !model.is_for_pages() {
            let decided = model.concepts().into_iter().map(|it| format!("{}/{}", it.name(), it.arity()).into());
            return Err(Error::OtherConcepts {
                decided: decided.collect(),
                asked: vec!["label/1".into(), "class/0".into()],
            });
        }
        let describer = Describer::for_model(model.program())?;
        // Rules written from nothing take their domains, on which flexible scores depend, from the description.
        let (mut program, mut standard) = (model.program().clone(), Program::default());
        describer.declare(&mut standard);
        let undeclared = standard.schema().iter().filter(|it| model.program().schema().get(it.name()).is_none());
        undeclared.for_each(|descriptor| program.declare(descriptor.clone()));
        Ok(Self { classifier: Classifier::new(&program, [])?, describer })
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
        let example = self.describe(page);
        Ok(Answers::new(&example, self.classifier.decide(&example)?, Decision::head))
    }

    /// The same decisions, each with its reasons.
    pub fn explain(&self, page: &Page) -> Result<Answers<Explanation>, Error> {
        let example = self.describe(page);
        Ok(Answers::new(&example, self.classifier.explain(&example)?, |explanation| explanation.decision().head()))
    }

    /// The page as the rules see it. Its heads are the class, then the label of each block.
    pub fn describe(&self, page: &Page) -> Example {
        self.describer.describe(page)
    }

    /// The compiled rules, which name their clauses and score [described](Self::describe) pages.
    pub fn classifier(&self) -> &Classifier {
        &self.classifier
    }
}

impl<T> Answers<T> {
    fn new(example: &Example, mut blocks: Vec<T>, head: impl Fn(&T) -> usize) -> Self {
        let concept = |answer: &T| &**example.heads()[head(answer)].descriptor();
        let class = blocks.first().is_some_and(|first| concept(first) == CLASS).then(|| blocks.remove(0));
        debug_assert!(blocks.iter().all(|answer| concept(answer) == LABEL));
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
