mod copies;
mod families;
mod order;
mod pages;
mod parts;
mod passes;
mod rows;
mod weights;

pub use weights::Weights;

use crate::data::head_counts;
use crate::dates::with_real_dates;
use crate::{DESCRIPTION, Data, Error, Evaluation, Examples, Model};
use indubi_layout::{Description, Target};
use indubi_learn::{Clash, FITTED_PREFIX, Learned, Learner, Method, StopReason};
use indubi_logic::{Clause, Concept, Name, Program};
use indubi_relational::Task;
use rayon::prelude::*;
use weights::WeightedRow;

/// Learns models from pages or examples, and cross-validates its way of doing so.
#[derive(Clone, Debug, Default)]
pub struct Trainer {
    learner: Learner,
    description: Option<Description>,
    concept: Option<Name>,
    start: Option<Model>,
}

/// A learned model, and how the learning went.
#[derive(Clone, Debug)]
pub struct Trained {
    model: Model,
    stop_reason: StopReason,
    clashes: Vec<Clash>,
    methods: Vec<Method>,
}

impl Trainer {
    /// Learns with this learner's options. Those that it leaves open follow the data, or a task's own settings.
    pub fn new(learner: Learner) -> Self {
        Self { learner, ..Self::default() }
    }

    /// Sets how pages are described. The default is that of the model to start from, or else the plain one.
    pub fn with_description(self, description: Description) -> Self {
        Self { description: Some(description), ..self }
    }

    /// Learns only this concept.
    pub fn with_concept(self, concept: impl Into<Name>) -> Self {
        Self { concept: Some(concept.into()), ..self }
    }

    /// Sets through how many relations a step of the search may reach. For pages the default is 1.
    pub fn with_lookahead(self, lookahead: usize) -> Self {
        Self { learner: self.learner.with_lookahead(lookahead), ..self }
    }

    /// Sets the most clauses in a model.
    pub fn with_max_rules(self, clauses: usize) -> Self {
        Self { learner: self.learner.with_max_rules(clauses), ..self }
    }

    /// Sets the most literals in a clause, whatever a task's own settings say.
    pub fn with_max_literals(self, literals: usize) -> Self {
        Self { learner: self.learner.with_max_literals(literals), ..self }
    }

    /// Sets the most variables in a clause, whatever a task's own settings say.
    pub fn with_max_variables(self, variables: usize) -> Self {
        Self { learner: self.learner.with_max_variables(variables), ..self }
    }

    /// Starts from a model's declarations and rules, and keeps the rules that a person wrote or pinned.
    pub fn starting_from(self, model: Model) -> Self {
        Self { start: Some(model), ..self }
    }

    pub(crate) fn concept(&self) -> Option<&Name> {
        self.concept.as_ref()
    }

    /// Learns every concept that the data has examples of.
    pub fn learn(&self, data: &Data) -> Result<Trained, Error> {
        self.check(data)?;
        self.learn_part(data, |_| true)
    }

    /// Tests on each fold what it learns from the others. `folds` has a number for each page or example, as from
    /// [`Data::folds`]; one without a number is only learned from.
    pub fn cross_validate(&self, data: &Data, folds: &[Option<usize>]) -> Result<Evaluation, Error> {
        self.cross_validate_with(data, folds, 0.0, |trained| trained.model)
    }

    /// The same, where `adjust` sees each fold's model before its test, and a score under `min_score` abstains.
    pub fn cross_validate_with(
        &self,
        data: &Data,
        folds: &[Option<usize>],
        min_score: f64,
        adjust: impl Fn(Trained) -> Model + Sync,
    ) -> Result<Evaluation, Error> {
        if folds.len() != data.len() {
            return Err(indubi_evaluate::Error::Lengths(data.len(), folds.len()).into());
        }
        self.check(data)?;
        let mut concepts: Vec<Name> = data.counts().into_keys().collect();
        if let Data::Pages(_) = data {
            let start = self.start.as_ref().map(Model::program);
            let targets = self.description_for(start.unwrap_or(&Program::default())).targets();
            concepts.retain(|concept| targets.iter().any(|target| target.name() == &**concept));
        }
        self.choose(&mut concepts)?;
        let numbers: std::collections::BTreeSet<usize> = folds.iter().flatten().copied().collect();
        let test = |fold: usize| {
            let is_tested = |at: usize| folds[at] == Some(fold);
            let model = match self.learn_part(data, |at| !is_tested(at)) {
                // The fold holds all the labels there are, so its model knows none.
                Err(Error::NoLabels | Error::UnknownConcept { .. }) => None,
                trained => Some(adjust(trained?)),
            };
            Evaluation::of(model.as_ref(), data, is_tested, &concepts, min_score)
        };
        let tests: Vec<_> = numbers.into_par_iter().map(test).collect();
        tests.into_iter().try_fold(Evaluation::default(), |all, fold| Ok(all.merged(fold?)))
    }

    /// Checks the rules to start from against the data.
    fn check(&self, data: &Data) -> Result<(), Error> {
        match (&self.start, data) {
            (Some(start), Data::Pages(pages)) => {
                start.clone().with_description_for(pages).check_pages(pages).map(|_| ())
            }
            (Some(start), Data::Examples(examples)) => start.check_examples(examples),
            (None, _) => Ok(()),
        }
    }

    fn learn_part(&self, data: &Data, keep: impl Fn(usize) -> bool) -> Result<Trained, Error> {
        match data {
            Data::Pages(pages) => self.learn_pages(part(pages, keep)),
            Data::Examples(examples) => match examples.table() {
                Some(table) => {
                    let kept = (0..table.rows()).filter(|&row| keep(row));
                    self.learn_rows(examples, table, &Vec::from_iter(kept.map(|row| WeightedRow { row, weight: 1.0 })))
                }
                None => self.learn_listed(examples, keep),
            },
        }
    }

    fn learn_listed(&self, examples: &Examples, keep: impl Fn(usize) -> bool) -> Result<Trained, Error> {
        let kept: Vec<_> = examples.parts(keep).iter().map(|part| examples.example_of(part)).collect();
        let heads = kept.iter().flat_map(|example| example.heads());
        let mut concepts = head_counts(heads.map(|it| (it.descriptor(), it.value().cloned()))).into_keys().collect();
        self.choose(&mut concepts)?;
        let program = self.program_for(examples, &concepts);
        let learned = self.learner_for(&program, examples.task()).learn(&program, kept.iter().map(AsRef::as_ref))?;
        Ok(self.trained(learned, &concepts))
    }

    /// The examples' declarations, with what the model to start from adds.
    fn program_for(&self, examples: &Examples, concepts: &[Name]) -> Program {
        let mut program = examples.program().clone();
        if let Some(start) = &self.start {
            add_start(&mut program, start.program(), concepts);
        }
        program
    }

    /// Narrows the concepts that have examples to those that are to be learned.
    fn choose(&self, concepts: &mut Vec<Name>) -> Result<(), Error> {
        match &self.concept {
            _ if concepts.is_empty() => return Err(Error::NoLabels),
            Some(only) if concepts.contains(only) => *concepts = vec![only.clone()],
            Some(only) => return Err(Error::UnknownConcept { concept: only.clone(), known: concepts.clone() }),
            None => {}
        }
        Ok(())
    }

    /// The learner, where the options that it leaves open follow the pages or the task.
    fn learner_for(&self, program: &Program, task: Option<&Task>) -> Learner {
        let are_pages = program.setting(DESCRIPTION).is_some();
        let mut learner = self.learner.clone();
        if let Some(lookahead) = learner.lookahead().or(are_pages.then_some(1)) {
            learner = learner.with_lookahead(lookahead);
        }
        if let Some(literals) = learner.max_literals().or(task.and_then(Task::max_literals)) {
            learner = learner.with_max_literals(literals);
        }
        if let Some(variables) = learner.max_variables().or(task.and_then(Task::max_variables)) {
            learner = learner.with_max_variables(variables);
        }
        if task.is_some() {
            learner = learner.with_smallest_theory(true);
        }
        if let Some(concept) = &self.concept {
            learner = learner.with_concept(concept.clone());
        }
        learner
    }

    fn trained(&self, learned: Learned, concepts: &[Name]) -> Trained {
        let are_pages = learned.program().setting(DESCRIPTION).is_some();
        let stop_reason = learned.stop_reason();
        let (clashes, methods) = (learned.clashes().to_vec(), learned.methods().to_vec());
        let model = Model::learned(self.tidy(learned.into_program(), concepts, are_pages), stop_reason.is_early());
        Trained { model, stop_reason, clashes, methods }
    }

    /// The program without the descriptors and concepts that were only declared, and without the long
    /// lists of uses that a description or a task gives.
    fn tidy(&self, mut learned: Program, concepts: &[Name], are_pages: bool) -> Program {
        let clauses = learned.take_clauses();
        let is_read = |name: &Name| clauses.iter().flat_map(Clause::body).any(|it| it.descriptor() == name);
        let is_users = |name: &Name| self.start.iter().any(|it| it.program().schema().get(name).is_some());
        // A description prices many descriptors that no clause uses.
        let is_needed = |name: &Name| !are_pages || is_read(name) || is_users(name) || learned.concept(name).is_some();
        let mut program = Program::default();
        learned.settings().iter().for_each(|(name, value)| program.set(name.clone(), value.clone()));
        learned.schema().iter().filter(|it| is_needed(it.name())).for_each(|it| program.declare(it.clone()));
        for concept in learned.concepts() {
            let name = concept.name();
            let is_users = self.start.iter().filter_map(|it| it.program().concept(name)).any(|it| it.uses().is_some());
            let is_described = are_pages && Target::ALL.iter().any(|it| it.name() == &**name) && !is_users;
            let decides = !concept.bias().is_empty() || clauses.iter().any(|it| it.head().descriptor() == name);
            let is_of_task = Task::is_source_of(&learned) && !is_users;
            if concepts.contains(name) || decides {
                program.declare_concept(if is_described || is_of_task {
                    concept.clone().without_uses()
                } else {
                    concept.clone()
                });
            }
        }
        clauses.into_iter().for_each(|clause| program.add_clause(with_real_dates(clause, &learned)));
        program
    }
}

impl Trained {
    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The model alone.
    pub fn into_model(self) -> Model {
        self.model
    }

    /// Why learning ended.
    pub fn stop_reason(&self) -> StopReason {
        self.stop_reason
    }

    /// The examples that contradict each other.
    pub fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    /// How each concept was learned.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }
}

/// Adds to the examples' own declarations what a model to start from has for learning these concepts again.
fn add_start(program: &mut Program, start: &Program, concepts: &[Name]) {
    let is_untouched = |clause: &&Clause| !concepts.contains(clause.head().descriptor());
    let read_by_untouched: Vec<&Name> =
        start.clauses().iter().filter(is_untouched).flat_map(Clause::body).map(|it| it.descriptor()).collect();
    for descriptor in start.schema().iter() {
        if program.schema().get(descriptor.name()).is_none() || read_by_untouched.contains(&descriptor.name()) {
            program.declare(descriptor.clone());
        }
    }
    for (name, value) in start.settings().iter().filter(|(name, _)| name.starts_with(FITTED_PREFIX)) {
        program.set(name.clone(), value.clone());
    }
    for concept in start.concepts() {
        // A model does not repeat the uses by which its task allows recursion.
        let of_task = program.concept(concept.name()).and_then(Concept::uses).filter(|_| Task::is_source_of(program));
        let uses = of_task.filter(|_| concept.uses().is_none()).map(<[Name]>::to_vec);
        program.declare_concept(uses.into_iter().fold(concept.clone(), Concept::with_uses));
    }
    // The others are learned anew, and may take a column for something else than it is now read as.
    for clause in start.clauses().iter().filter(|clause| clause.is_kept() || is_untouched(clause)) {
        program.add_clause(clause.clone());
    }
}

pub(crate) fn part<T>(items: &[T], keep: impl Fn(usize) -> bool) -> Vec<&T> {
    items.iter().enumerate().filter(|(at, _)| keep(*at)).map(|(_, item)| item).collect()
}
