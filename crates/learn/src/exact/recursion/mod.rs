//! Recursive theories. What a recursive clause covers depends on the others, so whole theories are searched, as in
//! ATRE, and each is run to its fixpoint by the classifier that will apply it.

mod candidates;

pub(crate) use candidates::{Candidate, candidates};

use super::belief::Excess;
use super::tuning::RECURSION;
use super::work::Work;
use crate::watch::Watch;
use hashbrown::HashSet;
use indubi_classify::{Classifier, Coverage, Workspace};
use indubi_facts::Facts;
use indubi_logic::{Clause, Concept, Program, Schema};

/// The work of deriving a fact, and that of trying a clause on a head or on an object.
const WORK_OF_FACT: usize = 20;
/// How many times as long a fact takes to derive through two recursive literals.
const NONLINEAR_TIMES: usize = 10;

/// Some candidates that derive no negative together.
struct Theory {
    /// In order.
    clauses: Vec<usize>,
    size: f32,
    /// The positions of the positives that it derives, among all heads.
    covered: Vec<usize>,
    /// The candidates that may still be added. One that errs with these clauses errs with more.
    open: Vec<usize>,
}

/// The search for the definitions of a group of yes-or-no concepts.
pub(crate) struct Recursion<'a> {
    schema: &'a Schema,
    /// Their positions in the schema.
    group: &'a [usize],
    examples: Vec<Facts>,
    candidates: Vec<Candidate>,
    positives: usize,
    negatives: usize,
    workspace: Workspace,
    work: Work<'a>,
}

impl<'a> Recursion<'a> {
    pub fn new(
        schema: &'a Schema,
        group: &'a [usize],
        examples: &[Facts],
        mut candidates: Vec<Candidate>,
        watch: &'a Watch,
    ) -> Self {
        if examples.iter().any(|facts| facts.objects() > RECURSION.objects_for_nonlinear) {
            candidates.retain(|candidate| candidate.premises.len() < 2);
        }
        candidates.sort_by(|a, b| a.price.size.total_cmp(&b.price.size).then(b.evidence.cmp(&a.evidence)));
        let heads =
            examples.iter().flat_map(Facts::heads).filter(|it| it.concept.is_some_and(|it| group.contains(&it)));
        let count = |sign: bool| heads.clone().filter(|head| head.value == Some(&sign.into())).count();
        let (positives, negatives, work) = (count(true), count(false), Work::new(watch, RECURSION.work_for_theories));
        let (examples, workspace) = (examples.to_vec(), Workspace::default());
        Self { schema, group, examples, candidates, positives, negatives, workspace, work }
    }

    /// The smallest theory under `to_beat` that it finds with the shortest clauses that give one, with their counts.
    pub fn run(mut self, most_clauses: usize, to_beat: f32) -> Option<Vec<Clause>> {
        if to_beat.is_finite() {
            self.work.cut_to(RECURSION.work_for_theories / RECURSION.part_to_improve);
        }
        let most_clauses = most_clauses.min(RECURSION.clauses_a_concept * self.group.len());
        let mut best: Option<Theory> = None;
        for literals in 2..=RECURSION.literals {
            best = self.search(literals, most_clauses, to_beat, best);
            // One more literal may spare a second recursive one.
            if best.as_ref().is_some_and(|theory| !self.is_nonlinear(&theory.clauses)) {
                break;
            }
        }
        let theory = best?.clauses;
        let mut excess = Excess::new(self.positives, self.negatives, true);
        excess.add(theory.iter().map(|&at| self.candidates[at].price.bits).sum(), self.positives as f32);
        if excess.share_of_allowed() > 1.0 {
            return None;
        }
        let mut rights = vec![0; theory.len()];
        self.coverage(&theory)?.iter().flat_map(|(_, it)| it.clauses()).for_each(|&clause| rights[clause] += 1);
        let counted = |(&at, right): (&usize, u32)| self.candidates[at].clause.clone().with_counts(right, 0);
        let mut clauses: Vec<Clause> = theory.iter().zip(rights).map(counted).collect();
        clauses.sort_by_key(|clause| clause.body().iter().any(|it| it.descriptor() == clause.head().descriptor()));
        Some(clauses)
    }

    /// A beam search that adds a clause at a time, with up to half of the work that is left. Gives the
    /// smallest theory so far.
    fn search(
        &mut self,
        literals: usize,
        most_clauses: usize,
        to_beat: f32,
        mut best: Option<Theory>,
    ) -> Option<Theory> {
        let open = self.offered(literals);
        let enough = self.work.done() + self.work.left() / 2;
        let mut beam = vec![Theory { clauses: Vec::new(), size: 0.0, covered: Vec::new(), open }];
        for length in 0..most_clauses {
            // Clauses that are still to come need their share.
            let for_step = enough.saturating_sub(self.work.done()) / if length + 1 < most_clauses { 2 } else { 1 };
            let (enough, mut next, mut seen) = (self.work.done() + for_step, Vec::new(), HashSet::new());
            for theory in &beam {
                if self.work.done() <= enough {
                    let to_beat = best.as_ref().map_or(to_beat, |best| best.size);
                    next.extend(self.with_each_clause(theory, to_beat, &mut seen));
                }
                for exact in
                    next.extract_if(.., |it: &mut Theory| it.covered.len() == self.positives).collect::<Vec<_>>()
                {
                    let exact = self.without_needless(exact);
                    best = best.into_iter().chain([exact]).min_by(|a, b| a.size.total_cmp(&b.size));
                }
            }
            beam = self.next_beam(next);
        }
        tracing::debug!(literals, candidates = self.candidates.len(), found = best.is_some(), work = self.work.done());
        best
    }

    fn is_nonlinear(&self, clauses: &[usize]) -> bool {
        clauses.iter().any(|&at| self.candidates[at].premises.len() > 1)
    }

    /// The candidates of up to so many literals: the shortest of each kind, and those with most evidence.
    fn offered(&self, literals: usize) -> Vec<usize> {
        let of_kind = |is_base: bool, most: usize| {
            let fits = |it: &Candidate| it.premises.is_empty() == is_base && it.price.literals <= literals;
            let mut all: Vec<usize> = (0..self.candidates.len()).filter(|&at| fits(&self.candidates[at])).collect();
            let shortest = (most / 2).min(all.len());
            all[shortest..].sort_by_key(|&at| std::cmp::Reverse(self.candidates[at].evidence));
            all.truncate(most);
            all
        };
        [of_kind(true, RECURSION.bases), of_kind(false, RECURSION.steps)].concat()
    }

    fn with_each_clause(&mut self, theory: &Theory, to_beat: f32, seen: &mut HashSet<Vec<usize>>) -> Vec<Theory> {
        let (mut longer, mut open) = (Vec::new(), Vec::new());
        for &added in &theory.open {
            let size = theory.size + self.candidates[added].price.size;
            if size >= to_beat || theory.clauses.contains(&added) || self.work.is_spent() {
                continue;
            }
            let mut clauses = [&theory.clauses[..], &[added]].concat();
            clauses.sort_unstable();
            if self.has_premises(added, &theory.clauses) && seen.insert(clauses.clone()) {
                let Some(covered) = self.covered(&clauses) else { continue };
                if covered.len() > theory.covered.len() || self.is_first_step(added, &theory.clauses) {
                    longer.push(Theory { clauses, size, covered, open: Vec::new() });
                }
            }
            open.push(added);
        }
        longer.into_iter().map(|theory| Theory { open: open.clone(), ..theory }).collect()
    }

    /// Whether some clauses have one for each concept that a candidate reads.
    fn has_premises(&self, candidate: usize, clauses: &[usize]) -> bool {
        let concludes = |name| clauses.iter().any(|&at| self.candidates[at].clause.head().descriptor() == name);
        self.candidates[candidate].premises.iter().all(concludes)
    }

    /// Whether it is a base to start from, or leads from their concepts to a new one. That may show in no example yet.
    fn is_first_step(&self, candidate: usize, clauses: &[usize]) -> bool {
        let concept = |at: usize| self.candidates[at].clause.head().descriptor();
        let is_new = clauses.iter().all(|&at| concept(at) != concept(candidate));
        clauses.is_empty() || is_new && !self.candidates[candidate].premises.is_empty()
    }

    /// The theories that cover most for their size, and the smallest, whose worth may show only with another clause.
    fn next_beam(&self, mut theories: Vec<Theory>) -> Vec<Theory> {
        theories.sort_by(|a, b| a.size.total_cmp(&b.size).then(b.covered.len().cmp(&a.covered.len())));
        let mut seen = HashSet::new();
        theories.retain(|theory| theory.covered.is_empty() || seen.insert(theory.covered.clone()));
        let smallest = RECURSION.beam.min(theories.len());
        let best_first = |a: &Theory, b: &Theory| {
            let worth = |theory: &Theory| theory.covered.len() as f32 / theory.size;
            worth(b).total_cmp(&worth(a))
        };
        theories[smallest..].sort_by(best_first);
        theories.truncate(2 * RECURSION.beam);
        // A first clause says little by what it covers alone.
        if theories.first().is_some_and(|theory| theory.clauses.len() > 1) {
            theories.sort_by(best_first);
        }
        theories
    }

    fn without_needless(&mut self, mut theory: Theory) -> Theory {
        for at in (0..theory.clauses.len()).rev() {
            let fewer = [&theory.clauses[..at], &theory.clauses[at + 1..]].concat();
            if self.covered(&fewer).is_some_and(|covered| covered.len() == self.positives) {
                theory.size -= self.candidates[theory.clauses[at]].price.size;
                theory.clauses = fewer;
            }
        }
        theory
    }

    /// The positives that some candidates derive. `None` if they derive a negative, or too much to tell.
    fn covered(&mut self, clauses: &[usize]) -> Option<Vec<usize>> {
        let coverage = self.coverage(clauses)?;
        let derived = coverage.iter().enumerate().filter(|(_, (_, it))| !it.clauses().is_empty());
        derived.map(|(at, (is_positive, _))| is_positive.then_some(at)).collect()
    }

    /// For each judged head, whether it is positive, and the clauses that hold of it at the fixpoint.
    fn coverage(&mut self, clauses: &[usize]) -> Option<Vec<(bool, Coverage)>> {
        let (mut program, schema) = (Program::default(), self.schema);
        self.group
            .iter()
            .for_each(|&at| program.declare_concept(Concept::new(schema[at].name().clone(), schema[at].arity())));
        clauses.iter().for_each(|&at| program.add_clause(self.candidates[at].clause.clone()));
        let classifier = Classifier::for_schema(&program, schema).ok()?.with_max_facts(RECURSION.most_facts);
        let work_of_fact = WORK_OF_FACT * if self.is_nonlinear(clauses) { NONLINEAR_TIMES } else { 1 };
        let mut all = Vec::new();
        for facts in &mut self.examples {
            self.group.iter().for_each(|&concept| facts.retract(concept));
            let coverage = classifier.cover_facts(facts, &mut self.workspace);
            let mut derived = if coverage.is_ok() { 0 } else { RECURSION.most_facts };
            self.group.iter().for_each(|&concept| facts.for_each(concept, |_, _| derived += 1));
            self.work
                .add(work_of_fact * derived + WORK_OF_FACT * clauses.len() * (facts.heads().len() + facts.objects()));
            let truths: Vec<Option<bool>> = facts.heads().map(|head| head.value.map(|it| *it == true.into())).collect();
            for coverage in coverage.ok()? {
                if coverage.decision().is_cut_short() {
                    return None;
                }
                all.extend(truths[coverage.decision().head()].map(|truth| (truth, coverage)));
            }
        }
        Some(all)
    }
}
