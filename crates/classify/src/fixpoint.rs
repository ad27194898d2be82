//! Yes-or-no concepts derived bottom-up, as in Datalog, so that only the true tuples are ever listed.
//!
//! The evaluation is semi-naive: each new fact is tried once in each literal that could read it, until none is new.

use crate::Error;
use crate::stage::Stage;
use hashbrown::{DefaultHashBuilder, HashTable};
use indubi_facts::code::{FALSE, TRUE};
use indubi_facts::{Facts, Rows};
use indubi_logic::{Object, Schema};
use indubi_matching::{Condition, Matcher, Query};
use std::hash::BuildHasher;

/// The most facts that are derived of one concept in one example. They take about a gigabyte.
pub(crate) const MAX_FACTS: usize = 20_000_000;

/// The clauses of some concepts that read each other, or of one.
#[derive(Clone, Debug)]
pub(crate) struct Fixpoint {
    /// Their positions in the schema.
    concepts: Vec<usize>,
    /// The clauses that read none of them. Each is started from the object at one position of its head.
    base: Vec<Derivation>,
    /// The other clauses, once for each literal that reads one of the concepts, from whose fact it is started.
    recursive: Vec<Derivation>,
    /// Whether some clause has two such literals, and so must find the earlier conclusions in the store.
    is_nonlinear: bool,
    /// A position at which every recursive literal has its head's variable, as the ancestor's in
    /// `ancestor(X, Z) :- ancestor(X, Y), parent(Y, Z)`. Facts with another object there can answer no head.
    fixed_position: Option<usize>,
}

#[derive(Clone, Debug)]
struct Derivation {
    query: Query,
    /// Which of the concepts it is started from, if it is recursive.
    premise: Option<usize>,
    /// Which of them it concludes, and of which variables.
    conclusion: usize,
    head: Vec<u8>,
}

/// The facts of one concept so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Known {
    rows: Rows,
    /// For each row, the round that derived it. It was derived from facts of earlier rounds.
    rounds: Vec<u32>,
    /// The number of each row, by its objects.
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The rows before this one have been tried in every literal.
    tried: usize,
}

/// What a run has derived.
struct Run<'a> {
    known: Vec<Known>,
    matcher: &'a mut Matcher,
    max_facts: usize,
    /// Stated facts are of round 0, and those of the base clauses of round 1.
    round: u32,
    cut_short: bool,
}

impl Fixpoint {
    /// `None` unless all the concepts are definite, and read each other only where they are true.
    pub fn new(stages: &[Stage]) -> Option<Self> {
        let concepts: Vec<usize> = stages.iter().map(|stage| stage.descriptor).collect();
        let premise_of = |condition: &Condition| concepts.iter().position(|&it| it == condition.descriptor());
        let mut reads = stages.iter().flat_map(Stage::conditions).filter(|condition| premise_of(condition).is_some());
        if !stages.iter().all(|stage| stage.is_definite) || reads.any(|condition| condition.accepted().accepts(FALSE)) {
            return None;
        }
        let fixed_position = if let [only] = stages { fixed_position(only) } else { None };
        let (mut base, mut recursive, mut is_nonlinear) = (Vec::new(), Vec::new(), false);
        for (conclusion, stage) in stages.iter().enumerate() {
            for clause in stage.clauses.iter().map(|clause| clause.pattern.query()) {
                let (head, body) = (clause.head().to_vec(), clause.conditions());
                let from = |start, rest| Query::new(start, rest).with_may_coincide(clause.may_coincide());
                let premises: Vec<usize> = (0..body.len()).filter(|&at| premise_of(&body[at]).is_some()).collect();
                is_nonlinear |= premises.len() > 1;
                for &at in &premises {
                    let mut others = body.to_vec();
                    let premise = others.remove(at);
                    let (premise, query) = (premise_of(&premise), from(premise.args().to_vec(), others));
                    recursive.push(Derivation { query, premise, conclusion, head: head.clone() });
                }
                if premises.is_empty() {
                    let start = head.get(fixed_position.unwrap_or(0)).copied();
                    let query = from(start.into_iter().collect(), body.to_vec());
                    base.push(Derivation { query, premise: None, conclusion, head });
                }
            }
        }
        Some(Self { concepts, base, recursive, is_nonlinear, fixed_position })
    }

    pub fn is_recursive(&self) -> bool {
        !self.recursive.is_empty()
    }

    /// Derives the concepts' facts into the store: all of them if `is_read`, and else at least those that its heads
    /// depend on. Gives whether matching met its budget.
    pub fn run(&self, outer: &mut crate::run::Run<'_>, is_read: bool) -> Result<bool, Error> {
        let (schema, facts, work) = (outer.schema, &mut *outer.facts, &mut *outer.work);
        let known = self.concepts.iter().map(|&concept| Known::stated(facts, concept)).collect();
        let mut run = Run { known, matcher: &mut work.matcher, max_facts: outer.max_facts, round: 1, cut_short: false };
        let starts = self.starts(facts, is_read);
        for derivation in &self.base {
            match derivation.query.head() {
                [] => run.derive(derivation, facts, &[]),
                _ => starts.iter().try_for_each(|&object| run.derive(derivation, facts, &[object])),
            }
            .map_err(|concept| self.too_many(schema, facts, concept))?;
            // Its caller has another way, which is slower but needs one witness for a tuple, not all.
            if run.cut_short && !self.is_recursive() {
                return Ok(true);
            }
        }
        while run.known.iter().any(|known| known.tried < known.rows.len()) {
            if self.is_nonlinear {
                self.store(schema, facts, &run.known);
            }
            self.round(&mut run, facts).map_err(|concept| self.too_many(schema, facts, concept))?;
        }
        self.store(schema, facts, &run.known);
        work.derived.extend(self.concepts.iter().copied().zip(run.known));
        Ok(run.cut_short)
    }

    /// The objects that the base clauses are started from.
    fn starts(&self, facts: &Facts, is_read: bool) -> Vec<Object> {
        let Some(position) = self.fixed_position.filter(|_| !is_read) else {
            return (0..facts.objects() as u32).map(Object::new).collect();
        };
        let heads = facts.heads().filter(|head| head.concept == Some(self.concepts[0]));
        let mut asked: Vec<Object> = heads.filter_map(|head| head.args.get(position).copied()).collect();
        asked.sort_unstable();
        asked.dedup();
        asked
    }

    /// Tries the facts that are new at its start.
    fn round(&self, run: &mut Run<'_>, facts: &Facts) -> Result<(), TooMany> {
        let new: Vec<_> = run.known.iter().map(|known| known.tried..known.rows.len()).collect();
        run.known.iter_mut().for_each(|known| known.tried = known.rows.len());
        run.round += 1;
        let mut args = Vec::new();
        for derivation in &self.recursive {
            let Some(premise) = derivation.premise else { continue };
            for row in new[premise].clone() {
                let rows = &run.known[premise].rows;
                if rows.codes()[row] == TRUE {
                    args.clear();
                    args.extend(rows.args(row).iter().copied().map(Object::new));
                    run.derive(derivation, facts, &args)?;
                }
            }
        }
        Ok(())
    }

    fn store(&self, schema: &Schema, facts: &mut Facts, known: &[Known]) {
        for (&concept, known) in self.concepts.iter().zip(known) {
            facts.derive_closed_world(schema, concept, &known.rows);
        }
    }

    fn too_many(&self, schema: &Schema, facts: &Facts, TooMany(concept): TooMany) -> Error {
        Error::TooManyFacts(schema[self.concepts[concept]].name().clone(), facts.name().into())
    }
}

fn fixed_position(stage: &Stage) -> Option<usize> {
    let is_fixed = |position: usize| {
        stage.clauses.iter().map(|clause| clause.pattern.query()).all(|clause| {
            let mut recursive = clause.conditions().iter().filter(|it| it.descriptor() == stage.descriptor);
            recursive.all(|literal| literal.args().get(position) == clause.head().get(position))
        })
    };
    (0..stage.concept.arity()).find(|&position| is_fixed(position))
}

/// Which of the concepts has more facts than it may.
struct TooMany(usize);

impl Run<'_> {
    /// Adds the head of every substitution that extends these objects.
    fn derive(&mut self, derivation: &Derivation, facts: &Facts, start: &[Object]) -> Result<(), TooMany> {
        let known = &mut self.known[derivation.conclusion];
        let mut head = [0; indubi_logic::MAX_VARIABLES];
        let outcome = self.matcher.solve(&derivation.query, facts, start, |binding| {
            let head = &mut head[..derivation.head.len()];
            head.iter_mut().zip(&derivation.head).for_each(|(object, &it)| *object = binding[usize::from(it)]);
            known.add(head, TRUE, self.round);
            // A head that the start settles needs one witness.
            !derivation.head.iter().all(|variable| derivation.query.head().contains(variable))
        });
        self.cut_short |= outcome.is_err();
        if known.rows.len() > self.max_facts { Err(TooMany(derivation.conclusion)) } else { Ok(()) }
    }
}

impl Known {
    /// What the example states of a concept. A tuple that it says is false is known too, and so is never derived.
    fn stated(facts: &mut Facts, concept: usize) -> Self {
        let mut known = Self::default();
        facts.retract(concept);
        facts.for_each(concept, |args, code| known.add(args, code, 0));
        known
    }

    /// The round that derived a fact.
    pub fn round_of(&self, args: &[u32]) -> Option<u32> {
        let row = self.index.find(self.hasher.hash_one(args), |&row| self.rows.args(row as usize) == args)?;
        Some(self.rounds[*row as usize])
    }

    fn add(&mut self, args: &[u32], code: f64, round: u32) {
        let Self { rows, rounds, index, hasher, .. } = self;
        let args_of = |row: &u32| rows.args(*row as usize);
        let entry = index.entry(hasher.hash_one(args), |row| args_of(row) == args, |row| hasher.hash_one(args_of(row)));
        if let hashbrown::hash_table::Entry::Vacant(entry) = entry {
            entry.insert(rows.len() as u32);
            rows.push(args.iter().copied(), code);
            rounds.push(round);
        }
    }
}
