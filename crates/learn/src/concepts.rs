//! Learns each concept after those that it uses, and puts the model together.

use crate::data::Data;
use crate::request::Request;
use crate::task::{Outcome, Task, is_none};
use crate::training_set::Examples;
use crate::watch::Watch;
use crate::{Error, Learned, Learner, Method, StopReason, characteristic, circle, covering, untouched, weighted};
use indubi_classify::{Classifier, Workspace, dependency_order};
use indubi_logic::{Clause, Concept, Descriptor, Name, Program, Schema, Strategy, Value, closest};
use indubi_matching::{Corpus, Facts};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// A model as its concepts are added to it.
pub(crate) struct Assembly<'a> {
    pub learner: &'a Learner,
    pub watch: &'a Watch,
    pub schema: &'a Schema,
    pub corpus: &'a mut Corpus,
    /// Of the original examples, and then of their variants.
    origins: &'a [u32],
    originals: usize,
    weights: &'a [f64],
    asked_of_neighbours: Option<&'a [Name]>,
    /// All that is to be learned.
    targets: &'a [Request],
    /// The clauses of those to start from.
    given: Vec<&'a Clause>,
    /// The declarations of the other concepts' descriptors, which must stay as they are.
    settled: Schema,
    /// How many more clauses than the kept ones the cap allows.
    pub free: Option<usize>,
    learned: Learned,
}

pub(crate) fn learn(learner: &Learner, watch: &Watch, examples: Examples) -> Result<Learned, Error> {
    let Examples { program, ref schema, mut corpus, originals, ref origins, ref weights, asked_of_neighbours } =
        examples;
    let targets = &targets(learner, program, schema, &corpus.examples()[..originals])?;
    let model = untouched::model(program, targets);
    let given =
        program.clauses().iter().filter(|it| targets.iter().any(|target| target.name == *it.head().descriptor()));
    let given: Vec<&Clause> = given.filter(|clause| clause.is_kept() || learner.allows(clause)).collect();
    let kept = model.clauses().len() + given.iter().filter(|clause| clause.is_kept()).count();
    let free = learner.max_rules.map(|cap| cap.checked_sub(kept).ok_or(Error::TooManyKept(kept, cap))).transpose()?;
    let mut assembly = Assembly {
        learner,
        watch,
        schema,
        corpus: &mut corpus,
        origins,
        originals,
        weights,
        asked_of_neighbours: asked_of_neighbours.as_deref(),
        targets,
        given,
        settled: model.schema().clone(),
        free,
        learned: Learned {
            program: model,
            stop_reason: StopReason::Finished,
            clashes: Vec::new(),
            methods: Vec::new(),
        },
    };
    match in_order(targets, program) {
        Ok(order) => order.into_iter().try_for_each(|request| assembly.learn(request))?,
        Err(_) if learner.seeks_smallest_theory => circle::learn(&mut assembly, targets)?,
        Err(circle) => return Err(circle),
    }
    let stop_reason = watch.stopped().unwrap_or(assembly.learned.stop_reason);
    Ok(Learned { stop_reason, ..assembly.learned })
}

impl Assembly<'_> {
    /// Learns one concept by the strategy that was asked for or that suits it, and adds it.
    pub fn learn(&mut self, request: &Request) -> Result<(), Error> {
        let _span = tracing::info_span!("learn", concept = &*request.name).entered();
        let mut task = self.task(request)?;
        let strategy = match task.learner.strategy {
            Strategy::Covering => Strategy::Covering,
            _ if characteristic::suits(&task) => Strategy::Characteristic,
            Strategy::Characteristic => return Err(Error::NotCharacteristic(request.name.clone())),
            _ => Strategy::Weighted,
        };
        let outcome = match strategy {
            Strategy::Covering => covering::learn(&mut task)?,
            Strategy::Characteristic => characteristic::learn(&task)?,
            _ => weighted::learn(&mut task)?,
        };
        let (heads, descriptors) = (task.truth.len(), task.language.len());
        tracing::info!(heads, descriptors, clauses = outcome.clauses.len(), "done");
        self.add(request, outcome, strategy);
        Ok(())
    }

    /// The heads of a concept, with what the model so far concludes of those that it reads.
    pub fn task<'t>(&'t mut self, request: &'t Request) -> Result<Task<'t>, Error> {
        self.watch.report(&request.name, 0.0, 0);
        let (learner, schema, model) = (self.learner, self.schema, &self.learned.program);
        let given: Vec<Clause> = self.given_for(request).cloned().collect();
        let kept = given.iter().filter(|clause| clause.is_kept()).count();
        let cap = self.free.map(|free| kept + free / (self.targets.len() - self.learned.methods.len()));
        let takes_variants = learner.strategy == Strategy::Weighted && request.arity > 0;
        let origins = if takes_variants { self.origins } else { &self.origins[..self.originals] };
        conclude(self.corpus, schema, model, &concepts_read(request, &given, model, schema))?;
        let concept = schema.position(&request.name).unwrap_or_default();
        let (values, truth) = numbered(self.corpus.select_heads(concept, origins.len()), &given);
        let is_used = |name: &Name| match &request.uses {
            Some(uses) => uses.contains(name),
            None => self.targets.iter().all(|target| target.name != *name) && model.concept(name).is_none(),
        };
        let language = (0..schema.iter().len()).filter(|&at| at != concept && is_used(schema[at].name())).collect();
        let data = Data::new(schema, self.corpus, request.arity, self.asked_of_neighbours);
        let (watch, weights) = (self.watch, self.weights);
        Ok(Task { learner, watch, request, concept, origins, weights, data, language, values, truth, given, cap })
    }

    pub fn add(&mut self, request: &Request, outcome: Outcome, strategy: Strategy) {
        if self.corpus.has_given_up() {
            tracing::warn!("matching met its budget of steps, so some counts of `{}` may be too low", &request.name);
        }
        let kept = self.given_for(request).filter(|clause| clause.is_kept()).count();
        self.free = self.free.map(|free| (free + kept).saturating_sub(outcome.clauses.len()));
        let Learned { program: model, stop_reason, clashes, methods } = &mut self.learned;
        outcome.descriptors.into_iter().for_each(|descriptor| model.declare(descriptor));
        outcome.clauses.into_iter().for_each(|clause| model.add_clause(clause));
        request.declare(outcome.fit, model);
        untouched::restore(&self.settled, model);
        declare_used(model, self.schema);
        methods.push(Method { concept: request.name.clone(), strategy, is_exact_theory: outcome.is_exact_theory });
        clashes.extend(outcome.clashes);
        if outcome.is_capped {
            *stop_reason = StopReason::MaxRules;
        }
    }

    fn given_for(&self, request: &Request) -> impl Iterator<Item = &Clause> {
        self.given.iter().copied().filter(|clause| *clause.head().descriptor() == request.name)
    }
}

/// The concepts to learn.
fn targets(learner: &Learner, program: &Program, schema: &Schema, examples: &[Facts]) -> Result<Vec<Request>, Error> {
    let heads = examples.iter().flat_map(Facts::heads).filter(|head| head.value.is_some_and(|value| !is_none(value)));
    let mut has_examples = vec![false; schema.iter().len()];
    heads.filter_map(|head| head.concept).for_each(|concept| has_examples[concept] = true);
    let all: Vec<Name> =
        schema.iter().zip(has_examples).filter(|(_, has)| *has).map(|(it, _)| it.name().clone()).collect();
    let names = match &learner.concept {
        _ if all.is_empty() => return Err(Error::NoExamples),
        Some(only) if !all.contains(only) => return Err(Error::NoExamplesOf(only.clone(), all)),
        Some(only) => vec![only.clone()],
        None => all,
    };
    let uses = |concept: &Name| program.concept(concept).and_then(Concept::uses);
    for (concept, used) in names.iter().flat_map(|name| uses(name).into_iter().flatten().map(move |used| (name, used)))
    {
        if schema.get(used).is_none() && program.concept(used).is_none() {
            let near = closest(used, schema.iter().map(|descriptor| &**descriptor.name()));
            let remedy = near.map_or("take it out of `uses`".to_owned(), |near| format!("did you mean `{near}`?"));
            return Err(Error::UnknownDescriptor { concept: concept.clone(), descriptor: used.clone(), remedy });
        }
    }
    let request = |name: &Name| Request::new(name, schema.get(name).map_or(0, Descriptor::arity), learner, program);
    Ok(names.iter().map(request).collect())
}

/// Each after those that it uses.
fn in_order<'a>(targets: &'a [Request], program: &Program) -> Result<Vec<&'a Request>, Error> {
    let needs = |concept: &Name, other: &Name| {
        let own = program.clauses().iter().filter(|clause| clause.head().descriptor() == concept);
        targets.iter().any(|target| target.name == *concept && target.may_use(other))
            || own.flat_map(Clause::body).any(|it| it.descriptor() == other)
    };
    let names: Vec<Name> = targets.iter().map(|target| target.name.clone()).collect();
    Ok(dependency_order(&names, needs)?.into_iter().map(|at| &targets[at]).collect())
}

/// The values of some heads and clauses in order, and the position of each head's among them.
fn numbered(of_heads: Vec<&Value>, clauses: &[Clause]) -> (Vec<Value>, Vec<u32>) {
    let mut distinct = BTreeSet::new();
    distinct.extend(of_heads.iter().copied().chain(clauses.iter().map(Clause::value)));
    let values: Vec<Value> = distinct.into_iter().cloned().collect();
    let truth = of_heads.into_iter().map(|value| values.binary_search(value).unwrap_or_default() as u32).collect();
    (values, truth)
}

/// The concepts of the model so far that one which is to be learned may read.
fn concepts_read(request: &Request, given: &[Clause], model: &Program, schema: &Schema) -> Vec<Name> {
    let in_bodies = given.iter().flat_map(Clause::body).map(|literal| literal.descriptor());
    let named: BTreeSet<&Name> = in_bodies.chain(request.uses.iter().flatten()).collect();
    let is_decided =
        |name: &Name| model.concept(name).is_some() || model.clauses().iter().any(|it| it.head().descriptor() == name);
    named.into_iter().filter(|name| is_decided(name) && schema.get(name).is_some()).cloned().collect()
}

/// Makes facts of the model's decisions about these concepts, just as applying it will have them.
fn conclude(corpus: &mut Corpus, schema: &Schema, model: &Program, concepts: &[Name]) -> Result<(), Error> {
    if concepts.is_empty() {
        return Ok(());
    }
    let classifier = Classifier::for_schema(model, schema)?;
    let decided: Vec<usize> = classifier.concepts().filter_map(|concept| schema.position(concept.name())).collect();
    let decide = |work: &mut Workspace, facts: &mut Facts| {
        decided.iter().for_each(|&concept| facts.retract(concept));
        classifier.derive_facts(facts, concepts, work)
    };
    let outcomes: Vec<_> = corpus.examples_mut(&decided).par_iter_mut().map_init(Workspace::default, decide).collect();
    Ok(outcomes.into_iter().collect::<Result<(), _>>()?)
}

/// Declares what the model's clauses and concepts name, and whatever the user closed or priced.
fn declare_used(model: &mut Program, schema: &Schema) {
    let in_bodies = model.clauses().iter().flat_map(Clause::body).map(|literal| literal.descriptor());
    let named: BTreeSet<Name> = in_bodies.chain(model.concepts().iter().map(Concept::name)).cloned().collect();
    for descriptor in schema.iter().filter(|it| named.contains(it.name()) || it.cost() != 1.0) {
        if model.schema().get(descriptor.name()).is_none() {
            model.declare(descriptor.clone());
        }
    }
}
