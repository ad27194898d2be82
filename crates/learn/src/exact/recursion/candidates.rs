//! The short clauses that a recursive theory may be made of.
//!
//! A clause that derives a negative from the positives alone is wrong in any theory that covers those, so few are left
//! to be tried together. One that derives no positive from them may still be right: the examples are only a sample.

use super::super::alphabet::{Alphabet, Price, Test};
use super::super::sample::Sample;
use super::super::sorts::Sort;
use super::super::tuning::{MINING, RECURSION, SIZES};
use super::super::work::Work;
use super::super::write::could_coincide;
use crate::clause::PartialClause;
use crate::task::Task;
use hashbrown::HashSet;
use indubi_facts::Rows;
use indubi_facts::code::TRUE;
use indubi_logic::{Clause, Name};
use indubi_matching::{Condition, Substitutions};

/// The work of making a literal.
const WORK_OF_LITERAL: usize = 100;

pub(crate) struct Candidate {
    pub(super) clause: Clause,
    pub(super) price: Price,
    /// The concepts of the group that its body reads.
    pub(super) premises: Vec<Name>,
    /// How many positives it derives from the facts and the other positives.
    pub(super) evidence: usize,
}

/// A body without the group's concepts, which come last.
#[derive(Clone)]
struct Stem {
    body: Vec<Condition>,
    price: Price,
    variables: Vec<Sort>,
    rows: Substitutions,
}

struct Enumeration<'a, 'w> {
    task: &'a Task<'a>,
    alphabet: &'a Alphabet<'a>,
    sample: Sample,
    /// That each concept which the body may read is true.
    premises: Vec<Test>,
    found: Vec<Candidate>,
    work: &'a mut Work<'w>,
}

/// The candidates for the task's concept, whose bodies may read the concepts at these positions of the schema.
pub(crate) fn candidates(task: &mut Task, group: &[usize]) -> Vec<Candidate> {
    let schema = task.data.schema;
    for facts in task.data.corpus.examples_mut(group) {
        for &concept in group {
            let mut positives = Rows::default();
            for head in facts.heads().filter(|it| it.concept == Some(concept) && it.value == Some(&true.into())) {
                positives.push(head.args.iter().map(|object| object.index()), TRUE);
            }
            facts.derive_closed_world(schema, concept, &positives);
        }
    }
    let found = enumerate(task, group);
    task.data.corpus.examples_mut(group).iter_mut().for_each(|facts| group.iter().for_each(|&it| facts.retract(it)));
    found
}

fn enumerate(task: &Task, group: &[usize]) -> Vec<Candidate> {
    let (alphabet, work) = (&Alphabet::new(task), &mut Work::new(task.watch, RECURSION.work_for_candidates));
    let may_read = |&&concept: &&usize| task.request.may_use(task.data.schema[concept].name());
    let premises = group.iter().filter(may_read).map(|&concept| alphabet.affirming(concept)).collect();
    let sample = Sample::new(task, task.position(&true.into()));
    let rows = Substitutions::new(task.data.corpus, sample.heads());
    let mut stems = vec![Stem { body: Vec::new(), price: Price::default(), variables: alphabet.head().to_vec(), rows }];
    let mut enumeration = Enumeration { task, alphabet, sample, premises, found: Vec::new(), work };
    let mut seen = HashSet::new();
    for literals in 0..RECURSION.literals {
        let mut longer = Vec::new();
        for stem in &stems {
            enumeration.add_premises(stem, 0);
            enumeration.extend(stem, (literals + 1 < RECURSION.literals).then_some((&mut longer, &mut seen)));
        }
        stems = longer;
    }
    enumeration.found
}

impl Enumeration<'_, '_> {
    /// Tries each further literal that reads no concept of the group. What comes of it is a candidate by itself, and
    /// goes among the longer stems unless one with the same substitutions was seen.
    fn extend(&mut self, stem: &Stem, mut longer: Option<(&mut Vec<Stem>, &mut HashSet<u64>)>) {
        let tests = self.alphabet.properties.iter().chain(&self.alphabet.relations).filter(|test| test.depth == 1);
        for (test, condition) in tests.flat_map(|test| self.literals(stem, test)).collect::<Vec<_>>() {
            if self.work.is_spent() {
                return;
            }
            let covers_a_positive = self.consider(stem, test, &condition);
            if let Some((stems, seen)) = longer.as_mut().filter(|it| covers_a_positive && it.0.len() < RECURSION.stems)
                && let Some(next) = self.with(stem, test, condition)
                && seen.insert(next.rows.fingerprint())
            {
                stems.push(next);
            }
        }
    }

    /// Tries each literal that reads a concept of the group, after so many that do.
    fn add_premises(&mut self, stem: &Stem, before: usize) {
        for test in self.premises.clone() {
            for (_, condition) in self.literals(stem, &test) {
                let is_head = condition.descriptor() == self.task.concept
                    && condition.args().iter().map(|&it| usize::from(it)).eq(0..self.alphabet.head().len());
                if is_head || self.work.is_spent() {
                    continue;
                }
                self.consider(stem, &test, &condition);
                let has_room = before == 0 && stem.body.len() + 2 < RECURSION.literals;
                if let Some(next) = has_room.then(|| self.with(stem, &test, condition)).flatten() {
                    self.add_premises(&next, before + 1);
                }
            }
        }
    }

    fn literals<'t>(&self, stem: &Stem, test: &'t Test) -> Vec<(&'t Test, Condition)> {
        let room = RECURSION.variables - stem.price.variables;
        let lists = self.alphabet.argument_lists(test.descriptor(), &stem.variables, 0, room);
        lists.iter().map(|args| (test, test.of(args))).filter(|(_, it)| !stem.body.contains(it)).collect()
    }

    fn with(&mut self, stem: &Stem, test: &Test, condition: Condition) -> Option<Stem> {
        let most_rows = MINING.rows_a_head * self.sample.heads().len();
        let rows = stem.rows.extended(self.task.data.corpus, &condition, most_rows);
        self.work.add(10 * (stem.rows.rows() + rows.as_ref().map_or(most_rows, Substitutions::rows)));
        let mut variables = stem.variables.clone();
        self.alphabet.sorts.extend(&mut variables, condition.descriptor(), condition.args());
        let price = Price { variables: variables.len() - self.alphabet.head().len(), ..stem.price + test.price };
        Some(Stem { body: stem.body.iter().cloned().chain([condition]).collect(), price, variables, rows: rows? })
    }

    /// Keeps the stem with a last literal if that is a candidate. Gives whether it covers a positive.
    fn consider(&mut self, stem: &Stem, test: &Test, last: &Condition) -> bool {
        let (task, mut evidence, mut errors) = (self.task, 0, 0);
        let count = |place| if place < self.sample.positives() { evidence += 1 } else { errors += 1 };
        self.work.add(WORK_OF_LITERAL + stem.rows.for_each_passing(task.data.corpus, last, count));

        let body: Vec<Condition> = stem.body.iter().chain([last]).cloned().collect();
        let is_premise = |it: &&Condition| self.premises.iter().any(|test| test.descriptor() == it.descriptor());
        let name = |it: &Condition| task.data.schema[it.descriptor()].name().clone();
        let premises: Vec<Name> = body.iter().filter(is_premise).map(name).collect();
        // The base of a recursion, such as zero, need not be among the examples.
        let is_plausible = evidence > 0 || !premises.is_empty() || body.len() <= RECURSION.literals_without_evidence;
        let clause = PartialClause { head: (0..self.alphabet.head().len() as u8).collect(), body };
        if errors == 0 && is_plausible && !has_loose_end(&clause, !premises.is_empty()) {
            let may_coincide = could_coincide(task, self.alphabet, &clause.body);
            let mut price = stem.price + test.price;
            price.size += SIZES.clause + SIZES.second_recursion * premises.len().saturating_sub(1) as f32;
            // One that leaves a variable of its head idle is no clause.
            let clause = clause.to_clause(&task.data, &task.request.name, &true.into()).ok();
            let clause = clause.filter(|it| task.learner.allows(it)).map(|it| it.with_may_coincide(may_coincide));
            self.found.extend(clause.map(|clause| Candidate { clause, price, premises, evidence }));
        }
        evidence > 0
    }
}

/// Whether a variable stands only once in a relation of two, and so passes nothing on. That may define a property, as
/// in "has a child", but it makes any other clause true of far too many tuples.
fn has_loose_end(clause: &PartialClause, is_recursive: bool) -> bool {
    let mentions = |variable: &u8| clause.body.iter().flat_map(Condition::args).filter(|&it| it == variable).count();
    let is_loose = |variable: &u8| !clause.head.contains(variable) && mentions(variable) == 1;
    (is_recursive || clause.head.len() > 1)
        && clause.body.iter().any(|it| it.args().len() <= 2 && it.args().iter().any(is_loose))
}
