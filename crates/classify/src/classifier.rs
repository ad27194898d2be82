use crate::decision::Decisions;
use crate::explain::Explainer;
use crate::fixpoint::MAX_FACTS;
use crate::run::{Run, Stratum};
use crate::stage::Stage;
use crate::strata::strata;
use crate::{Coverage, Decision, Error, Explanation, RuleScore, Workspace};
use hashbrown::{HashMap, HashSet};
use indubi_facts::Facts;
use indubi_logic::{
    Clause, Concept, Descriptor, Domain, DomainKind, Example, Matching, Name, Object, Observed, Program, Schema, Value,
};
use indubi_matching::{Matcher, Tuples};

/// Rules made ready to apply. Values that the examples' heads already have never bear on a decision.
///
/// Each method that takes an [`Example`] has a twin for [`Facts`] that are bound to its [schema](Self::schema). That
/// leaves in the store what concepts have read of each other, so it needs them as they were described.
#[derive(Clone, Debug)]
pub struct Classifier {
    pub(crate) clauses: Vec<Clause>,
    names: Vec<Name>,
    schema: Schema,
    /// Each after those that it reads.
    strata: Vec<Stratum>,
    budget: u64,
    max_facts: usize,
}

impl Classifier {
    /// Compiles a program's clauses. Domains that it does not declare are inferred from them and from `examples`,
    /// which may be empty; flexible scores depend on them, strict matches do not.
    pub fn new<'a>(program: &'a Program, examples: impl IntoIterator<Item = &'a Example>) -> Result<Self, Error> {
        let in_bodies = || program.clauses().iter().flat_map(Clause::body);
        let inferred =
            program.schema().infer(examples, in_bodies().chain(program.clauses().iter().map(Clause::head)))?;
        let concepts = program.decided_concepts();
        let needed: HashSet<&Name> =
            in_bodies().map(|literal| literal.descriptor()).chain(concepts.iter().map(Concept::name)).collect();
        // Unused descriptors stay if they are closed, so that a value outside them is still an error.
        let is_closed = |name: &str| program.schema().get(name).is_some_and(|it| !it.domain().is_open());
        let is_kept = |descriptor: &&Descriptor| needed.contains(descriptor.name()) || is_closed(descriptor.name());
        Self::compile(program, inferred.iter().filter(is_kept).cloned().collect())
    }

    /// Compiles them for facts that are already bound to a schema, which must have every descriptor that they read.
    /// Flexible scores go by the program's own ranges and densities.
    pub fn for_schema(program: &Program, schema: &Schema) -> Result<Self, Error> {
        let as_in_program = |bound: &Descriptor| match program.schema().get(bound.name()) {
            Some(own) if own.arity() != bound.arity() => bound.clone(),
            // A number is its own code, and a symbol's depends on the others that its domain lists.
            Some(own) if own.domain().range().is_some() && bound.domain().is_numeric() => own.clone(),
            Some(own) => bound.clone().with_density(own.density().iter().cloned()).unwrap_or_else(|_| bound.clone()),
            None => bound.clone(),
        };
        Self::compile(program, schema.iter().map(as_in_program).collect())
    }

    fn compile(program: &Program, mut schema: Schema) -> Result<Self, Error> {
        let concepts = program.decided_concepts();
        let mut descriptors = Vec::new();
        for concept in &concepts {
            if schema.get(concept.name()).is_none() {
                let domain = Domain::unknown(DomainKind::Nominal);
                schema.declare(Descriptor::new(concept.name().clone(), concept.arity(), domain));
            }
            descriptors.extend(schema.position(concept.name()));
        }
        let stage = |(concept, descriptor)| Stage::new(concept, descriptor, program, &schema);
        let stages: Vec<Stage> = concepts.into_iter().zip(descriptors).map(stage).collect::<Result<_, _>>()?;

        let stratum = |members: Vec<usize>| {
            let mut others = (0..stages.len()).filter(|other| !members.contains(other));
            let is_read = others.any(|other| members.iter().any(|&member| stages[other].reads(&stages[member])));
            Stratum::new(members.iter().map(|&member| stages[member].clone()).collect(), is_read)
        };
        let order = strata(stages.len(), |stage, other| stages[stage].reads(&stages[other]));
        let strata = order.into_iter().map(stratum).collect::<Result<_, _>>()?;
        let (clauses, names) = (program.clauses().to_vec(), clause_names(program.clauses()));
        Ok(Self { clauses, names, schema, strata, budget: Matcher::DEFAULT_BUDGET, max_facts: MAX_FACTS })
    }

    /// Sets the steps that one match may take. A result that it cuts short says so.
    pub fn with_budget(self, steps: u64) -> Self {
        Self { budget: steps, ..self }
    }

    /// Lowers the number of facts that may be derived of one concept in one example. More are an error.
    pub fn with_max_facts(self, facts: usize) -> Self {
        Self { max_facts: facts.min(MAX_FACTS), ..self }
    }

    /// The descriptors that it reads and the concepts that it decides.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The concepts that it decides, each after those that it uses.
    pub fn concepts(&self) -> impl Iterator<Item = &Concept> {
        self.stages().map(|stage| &stage.concept)
    }

    /// Whether a concept is run to its fixpoint. One that reads itself and is not has a second pass.
    pub fn is_recursive(&self, concept: &str) -> bool {
        self.stratum_of(concept).is_some_and(Stratum::is_recursive)
    }

    /// The program's clauses, in its order.
    pub fn clauses(&self) -> &[Clause] {
        &self.clauses
    }

    /// The name of the clause at this position of the program. One without is called after its value, as in `date_2`.
    pub fn clause_name(&self, clause: usize) -> Option<&Name> {
        self.names.get(clause)
    }

    /// A decision for each head of a concept that it knows, in the order of the heads.
    pub fn decide(&self, example: &Example) -> Result<Vec<Decision>, Error> {
        self.decide_facts(&mut Facts::new(&self.schema, example)?, &mut Workspace::default())
    }

    /// The twin of [`decide`](Self::decide).
    pub fn decide_facts(&self, facts: &mut Facts, work: &mut Workspace) -> Result<Vec<Decision>, Error> {
        let mut all = Vec::with_capacity(facts.heads().len());
        self.run(facts, work, |stage, facts, work| {
            let decisions = Decisions::new(stage, work);
            all.extend(stage.heads(facts).map(|(at, head)| decisions.of(at, head.args, work)));
        })?;
        all.sort_unstable_by_key(Decision::head);
        Ok(all)
    }

    /// The same decisions, each with its reasons. Where a head has another value, they say how [that](crate::Given) fared.
    pub fn explain(&self, example: &Example) -> Result<Vec<Explanation>, Error> {
        self.explain_facts(&mut Facts::new(&self.schema, example)?, &mut Workspace::default())
    }

    /// The twin of [`explain`](Self::explain).
    pub fn explain_facts(&self, facts: &mut Facts, work: &mut Workspace) -> Result<Vec<Explanation>, Error> {
        let given: Vec<Option<Value>> = facts.heads().map(|head| head.value.cloned()).collect();
        self.explain_against(facts, &given, work)
    }

    /// The same, with the values that the heads were given, in their order, in place of those that they have.
    pub fn explain_against(
        &self,
        facts: &mut Facts,
        given: &[Option<Value>],
        work: &mut Workspace,
    ) -> Result<Vec<Explanation>, Error> {
        let mut all = Vec::with_capacity(facts.heads().len());
        work.derived.clear();
        self.run(facts, work, |stage, facts, work| {
            let (decisions, explainer) = (Decisions::new(stage, work), Explainer::new(self, stage, facts));
            for (at, head) in stage.heads(facts) {
                let given = given.get(at).and_then(Option::as_ref);
                all.push(explainer.explain(decisions.of(at, head.args, work), head.args, given, work));
            }
        })?;
        all.sort_by_key(|explanation| explanation.decision().head());
        Ok(all)
    }

    /// The same decisions, each with the clauses that cover its head. It is far less work than explaining them.
    pub fn cover_facts(&self, facts: &mut Facts, work: &mut Workspace) -> Result<Vec<Coverage>, Error> {
        let mut all = Vec::with_capacity(facts.heads().len());
        self.run(facts, work, |stage, facts, work| {
            let (mut by_subject, mut cut_short) = (vec![Vec::new(); work.subjects.len()], false);
            for clause in &stage.clauses {
                let note = |subject: usize| by_subject[subject].push(clause.position);
                cut_short |= work.matcher.for_each_covered(&clause.pattern, facts, &work.subjects, note).is_err();
            }
            let decisions = Decisions::new(stage, work);
            for (at, head) in stage.heads(facts) {
                let mut decision = decisions.of(at, head.args, work);
                decision.cut_short |= cut_short;
                let clauses = work.subjects.position(head.args).map(|subject| by_subject[subject].clone());
                all.push(Coverage { decision, clauses: clauses.unwrap_or_default() });
            }
        })?;
        all.sort_by_key(|coverage| coverage.decision.head());
        Ok(all)
    }

    /// The score of each rule on each head of its concept. A score under `cutoff` is given as 0.
    pub fn scores(&self, example: &Example, matching: Matching, cutoff: f64) -> Result<Vec<RuleScore>, Error> {
        self.score_facts(&mut Facts::new(&self.schema, example)?, matching, cutoff, &mut Workspace::default())
    }

    /// The twin of [`scores`](Self::scores).
    pub fn score_facts(
        &self,
        facts: &mut Facts,
        matching: Matching,
        cutoff: f64,
        work: &mut Workspace,
    ) -> Result<Vec<RuleScore>, Error> {
        let mut all = Vec::new();
        self.run(facts, work, |stage, facts, work| {
            let mut rules = stage.rules(facts, |_| true);
            rules.retain(|rule| !rule.clauses.is_empty());
            rules.sort_by_key(|rule| rule.clauses[0]);
            for (head, asked) in stage.heads(facts) {
                for rule in &rules {
                    let score = work.matcher.score_by(&rule.scorers, asked.args, matching, cutoff);
                    all.push(RuleScore {
                        head,
                        value: stage.values[stage.clauses[rule.clauses[0]].value].clone(),
                        score: score.value(),
                        clause: score.clause().map(|best| stage.clauses[rule.clauses[best]].position),
                        cut_short: score.is_cut_short(),
                    });
                }
            }
        })?;
        all.sort_by_key(RuleScore::head);
        Ok(all)
    }

    /// The value of a concept for every tuple of the example's objects, as facts that other concepts may use.
    pub fn derive(&self, example: &Example, concept: &str) -> Result<Vec<(Vec<Object>, Observed)>, Error> {
        let (mut asked, mut tuples) = (example.clone().retain_heads(|_| false), Tuples::default());
        if let Some(stage) = self.stages().find(|stage| &**stage.concept.name() == concept) {
            stage.all_tuples(example.name(), example.objects().len(), &mut tuples)?;
        }
        tuples.iter().for_each(|args| asked.add_head(concept, args, None));
        let decisions = self.decide(&asked)?;
        Ok(tuples.iter().zip(decisions).map(|(args, decision)| (args.to_vec(), decision.value.into())).collect())
    }

    /// Writes into the store what these concepts conclude, just as a concept that reads them would find it.
    pub fn derive_facts(&self, facts: &mut Facts, concepts: &[Name], work: &mut Workspace) -> Result<(), Error> {
        work.matcher.set_budget(self.budget);
        let mut run = Run { schema: &self.schema, max_facts: self.max_facts, facts, work };
        for stratum in &self.strata {
            if stratum.is_read || stratum.stages.iter().any(|stage| concepts.contains(stage.concept.name())) {
                run.stratum(stratum, true, &mut |_, _, _| {})?;
            }
        }
        Ok(())
    }

    fn run(
        &self,
        facts: &mut Facts,
        work: &mut Workspace,
        mut report: impl FnMut(&Stage, &Facts, &mut Workspace),
    ) -> Result<(), Error> {
        work.matcher.set_budget(self.budget);
        let mut run = Run { schema: &self.schema, max_facts: self.max_facts, facts, work };
        self.strata.iter().try_for_each(|stratum| run.stratum(stratum, stratum.is_read, &mut report))
    }

    pub(crate) fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.strata.iter().flat_map(|stratum| &stratum.stages)
    }

    /// Whether the concepts at these positions of the schema are the same, or recursive through each other.
    pub(crate) fn are_in_one_stratum(&self, concept: usize, other: usize) -> bool {
        let has = |stratum: &Stratum, wanted: usize| stratum.stages.iter().any(|stage| stage.descriptor == wanted);
        self.strata.iter().any(|stratum| has(stratum, concept) && has(stratum, other))
    }

    fn stratum_of(&self, concept: &str) -> Option<&Stratum> {
        self.strata.iter().find(|stratum| stratum.stages.iter().any(|stage| &**stage.concept.name() == concept))
    }
}

/// Each clause's own name, or else its value and its place among the clauses for that.
pub fn clause_names(clauses: &[Clause]) -> Vec<Name> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    let name = |clause: &Clause| {
        let is_predicate = *clause.value() == true.into();
        let stem = if is_predicate { clause.head().descriptor().to_string() } else { clause.value().text() };
        let count = counts.entry_ref(&stem).or_default();
        *count += 1;
        let stem = if stem.is_empty() { "none" } else { &stem };
        clause.name().cloned().unwrap_or_else(|| format!("{stem}_{count}").into())
    };
    clauses.iter().map(name).collect()
}
