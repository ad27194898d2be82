use crate::stage::{Pass, Stage, dependency_order};
use crate::{Decision, Error, Explanation, RuleScore};
use hashbrown::HashMap;
use indubi_logic::{Clause, Concept, Example, Matching, Name, Object, Observed, Program, Schema, Strategy};
use indubi_matching::{CompiledExample, Matcher};

/// The most tuples of objects for which a concept is decided just because another uses it.
const MAX_TUPLES: usize = 1_000_000;

/// Rules made ready to apply. Values that the examples' heads already have are never read.
#[derive(Clone, Debug)]
pub struct Classifier {
    pub(crate) clauses: Vec<Clause>,
    pub(crate) schema: Schema,
    names: Vec<Name>,
    /// Each after those that it uses.
    stages: Vec<Stage>,
    budget: u64,
}

/// One concept decided on one example.
pub(crate) struct Decided<'a> {
    pub stage: &'a Stage,
    /// The example's heads of this concept, each with its position in the pass.
    pub heads: Vec<(usize, usize)>,
    pub pass: Pass,
    /// The facts that its clauses were matched against.
    pub facts: &'a CompiledExample,
}

impl Classifier {
    /// Compiles a program's clauses. Domains that it does not declare are inferred from them and from `examples`,
    /// which may be empty; flexible scores depend on them, strict matches do not.
    pub fn new<'a>(program: &'a Program, examples: impl IntoIterator<Item = &'a Example>) -> Result<Self, Error> {
        let clauses = program.clauses();
        let in_bodies = || clauses.iter().flat_map(Clause::body);
        let inferred = program.schema().infer(examples, in_bodies().chain(clauses.iter().map(Clause::head)))?;

        let mut concepts: Vec<Concept> = program.concepts().to_vec();
        for head in clauses.iter().map(Clause::head) {
            if !concepts.iter().any(|concept| concept.name() == head.descriptor()) {
                concepts.push(Concept::new(head.descriptor().clone(), head.args().len()));
            }
        }
        let concept_names: Vec<Name> = concepts.iter().map(|concept| concept.name().clone()).collect();
        let needed: hashbrown::HashSet<&Name> =
            in_bodies().map(|literal| literal.descriptor()).chain(&concept_names).collect();
        let is_closed =
            |name: &str| program.schema().get(name).is_some_and(|descriptor| !descriptor.domain().is_open());
        // Unused descriptors stay if they are closed, so that a value outside them is still an error.
        let schema: Schema =
            inferred.iter().filter(|it| needed.contains(it.name()) || is_closed(it.name())).cloned().collect();

        let uses = |concept: &Name, other: &Name| {
            let own = clauses.iter().filter(|clause| clause.head().descriptor() == concept);
            own.flat_map(Clause::body).any(|literal| literal.descriptor() == other)
        };
        let order = dependency_order(&concept_names, uses)?;
        let stages =
            order.into_iter().map(|at| Stage::new(concepts[at].clone(), program, &schema)).collect::<Result<_, _>>()?;
        let mut ordinals = HashMap::new();
        let names = clauses.iter().map(|clause| {
            let stem = if clause.head().reference() == &true.into() {
                clause.head().descriptor().to_string()
            } else {
                clause.value().text()
            };
            let ordinal = ordinals.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
            clause
                .name()
                .cloned()
                .unwrap_or_else(|| format!("{}_{ordinal}", if stem.is_empty() { "none" } else { &stem }).into())
        });
        Ok(Self { names: names.collect(), clauses: clauses.to_vec(), schema, stages, budget: Matcher::DEFAULT_BUDGET })
    }

    /// Sets the steps that one match may take. A result that it cuts short says so.
    pub fn with_budget(self, steps: u64) -> Self {
        Self { budget: steps, ..self }
    }

    /// The concepts that it decides, each after those that it uses.
    pub fn concepts(&self) -> impl Iterator<Item = &Concept> {
        self.stages.iter().map(|stage| &stage.concept)
    }

    /// The name of the clause at this position of the program. One without is called after its value, as in `date_2`.
    pub fn clause_name(&self, clause: usize) -> Option<&Name> {
        self.names.get(clause)
    }

    /// A decision for each head of a concept that it knows, in the order of the heads.
    pub fn decide(&self, example: &Example) -> Result<Vec<Decision>, Error> {
        let mut decisions = Vec::with_capacity(example.heads().len());
        self.run(example, |decided, _| decisions.extend(decided.heads.iter().map(|&at| decided.decision(at))))?;
        decisions.sort_by_key(Decision::head);
        Ok(decisions)
    }

    /// The same decisions, each with its reasons.
    pub fn explain(&self, example: &Example) -> Result<Vec<Explanation>, Error> {
        let mut explanations = Vec::new();
        self.run(example, |decided, matcher| {
            explanations.extend(decided.heads.iter().map(|&at| self.explanation(example, decided, at, matcher)));
        })?;
        explanations.sort_by_key(|explanation| explanation.decision().head());
        Ok(explanations)
    }

    /// The score of each rule on each head of its concept. A score under `cutoff` is given as 0.
    pub fn scores(&self, example: &Example, matching: Matching, cutoff: f64) -> Result<Vec<RuleScore>, Error> {
        let mut rows = Vec::new();
        self.run(example, |Decided { stage, heads, facts, .. }, matcher| {
            let mut values: Vec<usize> = Vec::new();
            stage.rules.iter().for_each(|rule| values.extend(Some(rule.value).filter(|value| !values.contains(value))));
            for (&(head, _), &value) in heads.iter().flat_map(|head| values.iter().map(move |value| (head, value))) {
                let own = || stage.rules.iter().filter(|rule| rule.value == value);
                let score = matcher.score(
                    own().map(|rule| &rule.pattern),
                    facts,
                    example.heads()[head].args(),
                    matching,
                    cutoff,
                );
                let clause = score.clause().and_then(|at| own().nth(at)).map(|rule| rule.clause);
                rows.push(RuleScore { head, value: stage.values[value].clone(), score, clause });
            }
        })?;
        rows.sort_by_key(RuleScore::head);
        Ok(rows)
    }

    /// The value of a concept for every tuple of the example's objects, as facts that other concepts may use.
    pub fn derive(&self, example: &Example, concept: &str) -> Result<Vec<(Vec<Object>, Observed)>, Error> {
        let mut asked = example.clone().retain_heads(|_| false);
        if let Some(stage) = self.stages.iter().find(|stage| &**stage.concept.name() == concept) {
            tuples(&stage.concept, example)?.iter().for_each(|args| asked.add_head(concept, args, None));
        }
        let fact = |decision: Decision| (asked.heads()[decision.head].args().to_vec(), decision.value.into());
        Ok(self.decide(&asked)?.into_iter().map(fact).collect())
    }

    /// Decides each concept in turn, making facts of the decisions that later clauses read.
    fn run(&self, example: &Example, mut report: impl FnMut(&Decided<'_>, &mut Matcher)) -> Result<(), Error> {
        let mut facts = CompiledExample::new(&self.schema, example)?;
        let mut matcher = Matcher::with_budget(self.budget);
        for stage in &self.stages {
            let (name, arity) = (stage.concept.name(), stage.concept.arity());
            let asked = example.heads().iter().enumerate().filter(|(_, head)| head.descriptor() == name);
            if let Some((_, head)) = asked.clone().find(|(_, head)| head.args().len() != arity) {
                let descriptor = indubi_logic::Descriptor::new(name.clone(), arity, indubi_logic::Domain::boolean());
                descriptor.check_arity(head.args().len()).map_err(|cause| cause.in_example(example))?;
            }
            // Heads are decided in the order of their objects, so that the order in which they were given cannot show.
            // Counts are of the heads, so other objects must not compete with them.
            let has_counts = stage.concept.strategy() == Strategy::Weighted && !stage.concept.counts().is_empty();
            let is_counted = has_counts && asked.clone().next().is_some();
            let is_read = (stage.is_used || stage.has_second_pass()) && !is_counted;
            let all = if is_read { tuples(&stage.concept, example)? } else { Vec::new() };
            let mut args: Vec<&[Object]> = Vec::with_capacity(example.heads().len() + all.len());
            args.extend(asked.clone().map(|(_, head)| head.args()).chain(all.iter().map(Vec::as_slice)));
            args.sort_unstable();
            args.dedup();
            let heads = asked.map(|(at, head)| (at, args.binary_search(&head.args()).unwrap_or_default())).collect();

            let record = |facts: &mut CompiledExample, pass: &Pass| {
                let given =
                    example.tables().iter().filter(|table| table.descriptor() == name).flat_map(|table| table.facts());
                let mut known: Vec<_> = given.map(|(args, value)| (args, value.clone())).collect();
                let stated: hashbrown::HashSet<&[Object]> = known.iter().map(|fact| fact.0).collect();
                let decided = args.iter().zip(&pass.verdicts).filter(|(args, _)| !stated.contains(*args));
                let decided = decided.map(|(&args, verdict)| (args, stage.values[verdict.value].clone().into()));
                known.extend(decided);
                Ok(facts.set_facts(&self.schema, name, &known)?)
            };
            let pass = stage.decide(&mut matcher, &mut facts, &args, record)?;
            let decided = Decided { stage, heads, pass, facts: &facts };
            report(&decided, &mut matcher);
            if stage.is_used {
                let pass = decided.pass;
                record(&mut facts, &pass)?;
            }
        }
        Ok(())
    }
}

impl Decided<'_> {
    pub(crate) fn decision(&self, (head, at): (usize, usize)) -> Decision {
        let verdict = self.pass.verdicts[at];
        let (value, clause) =
            (self.stage.values[verdict.value].clone(), verdict.rule.map(|rule| self.stage.rules[rule].clause));
        Decision { head, value, score: verdict.score, clause, cut_short: verdict.cut_short }
    }
}

/// Every tuple of the example's objects of the concept's arity.
fn tuples(concept: &Concept, example: &Example) -> Result<Vec<Vec<Object>>, Error> {
    let (objects, arity) = (example.objects().len(), concept.arity() as u32);
    let count = objects.checked_pow(arity).filter(|&count| count <= MAX_TUPLES);
    let count = count.ok_or_else(|| Error::TooManyTuples(concept.name().clone(), example.name().clone()))?;
    let digit = |tuple: usize, place: u32| Object::new((tuple / objects.pow(place) % objects) as u32);
    Ok((0..count).map(|tuple| (0..arity).rev().map(|place| digit(tuple, place)).collect()).collect())
}
