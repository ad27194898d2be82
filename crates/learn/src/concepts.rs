//! Learns each concept after those that it uses, and puts the model together.

use crate::data::Data;
use crate::request::Request;
use crate::task::{Outcome, Task, is_none, judged};
use crate::watch::Watch;
use crate::{Error, Learned, Learner, Method, StopReason, characteristic, covering, untouched, weighted};
use indubi_classify::Classifier;
use indubi_classify::raw::dependency_order;
use indubi_logic::{Clause, Concept, Descriptor, Domain, Example, Name, Program, Schema, Strategy, Value, closest};
use indubi_matching::CompiledExample;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn learn(
    learner: &Learner,
    program: &Program,
    mut families: Vec<(&Example, &[Example])>,
) -> Result<Learned, Error> {
    families.sort_by(|(a, _), (b, _)| a.name().cmp(b.name()).then_with(|| a.to_string().cmp(&b.to_string())));
    let originals = (0..).zip(&families).map(|(origin, family)| (family.0, origin));
    let variants = (0..).zip(&families).flat_map(|(origin, family)| family.1.iter().map(move |it| (it, origin)));
    let (examples, origins): (Vec<&Example>, Vec<u32>) = originals.chain(variants).unzip();
    let watch = Watch::new(learner);
    let literals = program.clauses().iter().flat_map(|clause| clause.body().iter().chain([clause.head()]));
    let schema = reopened(program.schema()).infer(examples.iter().copied(), literals)?;
    let targets = targets(learner, program, &schema, &examples)?;
    let is_target = |name: &Name| targets.iter().any(|target| target.name == *name);

    let mut model = untouched::model(program, &targets);
    let settled = model.schema().clone();
    let given = program.clauses().iter().filter(|it| is_target(it.head().descriptor()));
    let given: Vec<&Clause> = given.filter(|clause| clause.is_kept() || learner.allows(clause)).collect();
    let kept = model.clauses().len() + given.iter().filter(|clause| clause.is_kept()).count();
    let mut free =
        learner.max_rules.map(|cap| cap.checked_sub(kept).ok_or(Error::TooManyKept(kept, cap))).transpose()?;

    let (mut clashes, mut methods, mut is_capped) = (Vec::new(), Vec::new(), false);
    for (done, request) in targets.iter().enumerate() {
        let given: Vec<Clause> =
            given.iter().filter(|it| it.head().descriptor() == &request.name).map(|&it| it.clone()).collect();
        let kept = given.iter().filter(|clause| clause.is_kept()).count();
        let cap = free.map(|free| kept + free / (targets.len() - done));
        let takes_variants = learner.strategy == Strategy::Weighted && request.arity > 0;
        let examples = &examples[..if takes_variants { examples.len() } else { families.len() }];
        let (heads, truth): (Vec<_>, Vec<&Value>) = judged(&request.name, examples).into_iter().unzip();
        let values = truth.iter().copied().chain(given.iter().map(Clause::value)).collect::<BTreeSet<_>>();
        let values: Vec<Value> = values.into_iter().cloned().collect();
        let truth = truth.into_iter().map(|value| values.binary_search(value).unwrap_or_default() as u32).collect();
        let data = Data::new(&schema, compiled(&schema, examples, &model, request, &given)?, heads);
        let is_used = |it: &&Descriptor| match &request.uses {
            Some(uses) => uses.contains(it.name()),
            None => !is_target(it.name()) && model.concept(it.name()).is_none(),
        };
        let language = schema.iter().filter(|it| *it.name() != request.name).filter(is_used).collect();
        let (origins, watch) = (&origins[..examples.len()], &watch);
        let (outcome, method) =
            learn_one(Task { learner, watch, request, examples, origins, data, language, values, truth, given, cap })?;

        free = free.map(|free| free + kept - outcome.clauses.len());
        outcome.descriptors.into_iter().for_each(|descriptor| model.declare(descriptor));
        outcome.clauses.into_iter().for_each(|clause| model.add_clause(clause));
        request.declare(outcome.fit, &mut model);
        untouched::restore(&settled, &mut model);
        declare_used(&mut model, &schema);
        methods.push(method);
        clashes.extend(outcome.clashes);
        is_capped |= outcome.is_capped;
    }
    let stop_reason = watch.stopped().unwrap_or(if is_capped { StopReason::MaxRules } else { StopReason::Finished });
    Ok(Learned { program: model, stop_reason, clashes, methods })
}

fn learn_one(mut task: Task) -> Result<(Outcome, Method), Error> {
    let _span = tracing::info_span!("learn", concept = &*task.request.name).entered();
    let strategy = match task.learner.strategy {
        Strategy::Covering => Strategy::Covering,
        _ if characteristic::suits(&task) => Strategy::Characteristic,
        Strategy::Characteristic => return Err(Error::NotCharacteristic(task.request.name.clone())),
        _ => Strategy::Weighted,
    };
    let outcome = match strategy {
        Strategy::Covering => covering::learn(&mut task)?,
        Strategy::Characteristic => characteristic::learn(&task)?,
        _ => weighted::learn(&mut task)?,
    };
    tracing::info!(
        heads = task.truth.len(),
        descriptors = task.language.len(),
        clauses = outcome.clauses.len(),
        "done"
    );
    if task.data.gave_up.into_inner() {
        tracing::warn!("matching met its budget of steps, so some counts of `{}` may be too low", &task.request.name);
    }
    let is_exact_theory = strategy == Strategy::Weighted && outcome.fit.concept.strategy() == Strategy::Covering;
    Ok((outcome, Method { concept: task.request.name.clone(), strategy, is_exact_theory }))
}

/// An open domain in a saved model holds what was seen then, and is inferred anew.
fn reopened(declared: &Schema) -> Schema {
    let reopen = |descriptor: &Descriptor| match descriptor.domain() {
        domain if domain.is_open() && (domain.is_numeric() || domain.kind() == indubi_logic::DomainKind::Nominal) => {
            descriptor.clone().with_domain(Domain::unknown(domain.kind()))
        }
        _ => descriptor.clone(),
    };
    declared.iter().map(reopen).collect()
}

/// The concepts to learn, each after those that it uses.
fn targets(
    learner: &Learner,
    program: &Program,
    schema: &Schema,
    examples: &[&Example],
) -> Result<Vec<Request>, Error> {
    let mut arities = BTreeMap::new();
    for head in
        examples.iter().flat_map(|example| example.heads()).filter(|it| it.value().is_some_and(|it| !is_none(it)))
    {
        arities.insert(head.descriptor(), head.args().len());
    }
    let all: Vec<Name> = arities.keys().map(|&name| name.clone()).collect();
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
    let needs = |concept: &Name, other: &Name| {
        let own = program.clauses().iter().filter(|clause| clause.head().descriptor() == concept);
        uses(concept).is_some_and(|uses| uses.contains(other))
            || own.flat_map(Clause::body).any(|it| it.descriptor() == other)
    };
    let request = |at: usize| Request::new(&names[at], arities[&names[at]], learner, program);
    Ok(dependency_order(&names, needs)?.into_iter().map(request).collect())
}

/// The examples, with the decisions of the concepts that this one reads as facts, just as applying will have them.
fn compiled(
    schema: &Schema,
    examples: &[&Example],
    model: &Program,
    request: &Request,
    given: &[Clause],
) -> Result<Vec<CompiledExample>, Error> {
    let read = given.iter().flat_map(Clause::body).map(|it| it.descriptor()).chain(request.uses.iter().flatten());
    let is_decided = |name: &&Name| model.clauses().iter().any(|clause| clause.head().descriptor() == *name);
    let read: BTreeSet<&Name> = read.filter(is_decided).collect();
    let classifier = (!read.is_empty()).then(|| Classifier::new(model, [])).transpose()?;
    let compile = |example: &&Example| {
        let mut compiled = CompiledExample::new(schema, example)?;
        for (name, classifier) in read.iter().zip(classifier.iter().cycle()) {
            let stated = example.tables().iter().filter(|table| table.descriptor() == *name).flat_map(|it| it.facts());
            let mut facts: Vec<_> = stated.map(|(args, value)| (args, value.clone())).collect();
            let (derived, stated): (_, BTreeSet<_>) =
                (classifier.derive(example, name)?, facts.iter().map(|it| it.0).collect());
            facts.extend(derived.iter().filter(|it| !stated.contains(&it.0[..])).map(|it| (&it.0[..], it.1.clone())));
            compiled.set_facts(schema, name, &facts)?;
        }
        Ok(compiled)
    };
    examples.par_iter().map(compile).collect::<Vec<_>>().into_iter().collect()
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
