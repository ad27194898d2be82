//! Turns the parts of a clause into the clause that a person would write.

use super::alphabet::Alphabet;
use super::tuning::SIZES;
use crate::Error;
use crate::clause::PartialClause;
use crate::data::End;
use crate::search::cut_between;
use crate::task::Task;
use indubi_facts::CodeSet;
use indubi_logic::{Clause, Literal, Reference};
use indubi_matching::Condition;

/// What a clause costs its reader.
pub(super) fn size(clause: &Clause) -> f32 {
    let extra = |literal: &Literal| match literal.reference() {
        Reference::Is(value) if *value == false.into() => SIZES.negation,
        Reference::Is(_) => 0.0,
        Reference::OneOf(values) => SIZES.symbol * (values.len() as f32 - 1.0),
        bounded => SIZES.bound * bounded.values().count() as f32,
    };
    let recursions = clause.body().iter().filter(|it| it.descriptor() == clause.head().descriptor()).count();
    let variables = clause.variables().len().saturating_sub(clause.head().args().len());
    SIZES.clause
        + clause.body().iter().map(|literal| 1.0 + extra(literal)).sum::<f32>()
        + SIZES.second_recursion * recursions.saturating_sub(1) as f32
        + SIZES.variable * variables as f32
}

pub(super) struct Writer<'a> {
    pub task: &'a Task<'a>,
    pub alphabet: &'a Alphabet<'a>,
    pub value: usize,
}

impl Writer<'_> {
    /// The clause of some parts, each of which numbers its own variables on from the head's. `None` if no literal can
    /// mention a variable of the head that they leave idle.
    pub fn joined<'c>(&self, parts: impl Iterator<Item = Vec<&'c Condition>>) -> Option<PartialClause> {
        let in_head = self.alphabet.head().len() as u8;
        let mut clause = PartialClause { head: (0..in_head).collect(), body: Vec::new() };
        for conditions in parts {
            let taken = clause.variables() as u8 - in_head;
            for condition in conditions {
                let args = condition.args().iter().map(|&it| if it < in_head { it } else { it + taken });
                self.add(&mut clause, condition.with_args(args));
            }
        }
        while let Some(idle) = clause.idle_variable() {
            let sort = self.alphabet.head()[usize::from(idle)];
            let mut fitting =
                self.alphabet.tautologies.iter().filter(|it| self.alphabet.sorts.of(it.descriptor()) == [sort]);
            // Others may hold of all objects only by chance, and the one that was made for this costs most.
            clause.body.push(fitting.next_back()?.of(&[idle]));
        }
        Some(clause)
    }

    /// Two tests of one value make one literal.
    fn add(&self, clause: &mut PartialClause, new: Condition) {
        let feature = self.task.data.feature(&new);
        let same = clause.body.iter_mut().find(|it| is_same_term(it, &new)).filter(|_| feature.is_function);
        let Some(old) = same else { return clause.body.push(new) };
        let ((low, high), (new_low, new_high)) = (old.accepted().ends(), new.accepted().ends());
        *old = old.accepting(match feature.is_ordered {
            true => CodeSet::range(low.max(new_low), high.min(new_high)),
            false => CodeSet::among(&symbols(old).filter(|&code| new.accepted().accepts(code)).collect::<Vec<_>>()),
        });
    }

    /// With clauses that differ only in the symbols of one literal made into one.
    pub fn merged(&self, clauses: Vec<PartialClause>) -> Vec<PartialClause> {
        let mut merged: Vec<PartialClause> = Vec::new();
        for clause in clauses {
            match merged.iter().enumerate().find_map(|(at, known)| Some((at, self.union(known, &clause)?))) {
                Some((at, union)) => merged[at] = union,
                None => merged.push(clause),
            }
        }
        merged
    }

    fn union(&self, known: &PartialClause, other: &PartialClause) -> Option<PartialClause> {
        let mut differing = (0..known.body.len()).filter(|&at| !other.body.contains(&known.body[at]));
        let at = differing.next().filter(|_| differing.next().is_none() && known.body.len() == other.body.len())?;
        let own = &known.body[at];
        let twin = other.body.iter().find(|it| is_same_term(it, own) && !known.body.contains(it))?;
        let is_nominal = self.task.data.feature(own).kind == indubi_logic::DomainKind::Nominal;
        is_nominal.then(|| known.accepting(at, CodeSet::among(&symbols(own).chain(symbols(twin)).collect::<Vec<_>>())))
    }

    /// With each bound in the gap between the last positive that it can take in and the first negative.
    pub fn centred(&self, mut clause: PartialClause) -> Result<PartialClause, Error> {
        for at in 0..clause.body.len() {
            for end in [End::Lower, End::Upper] {
                if let Some(cut) = self.centre(&clause, at, end)? {
                    clause = clause.accepting(at, end.moved(clause.body[at].accepted(), cut));
                }
            }
        }
        Ok(clause)
    }

    fn centre(&self, clause: &PartialClause, at: usize, end: End) -> Result<Option<f64>, Error> {
        let (task, accepted) = (self.task, clause.body[at].accepted());
        let (feature, (low, high)) = (task.data.feature(&clause.body[at]), accepted.ends());
        let bound = if end == End::Lower { low } else { high };
        if !task.data.schema[feature.descriptor].domain().is_numeric() || !bound.is_finite() || low == high {
            return Ok(None);
        }
        // From the bound outwards.
        let codes = task.data.corpus.extension(feature.descriptor).codes().iter().copied();
        let mut values: Vec<f64> =
            codes.filter(|&it| if end == End::Lower { it <= bound } else { it >= bound }).collect();
        values.sort_by(|a, b| if end == End::Lower { b.total_cmp(a) } else { a.total_cmp(b) });
        values.dedup();
        let covered = |cut: f64| task.covered(&self.clause(&clause.accepting(at, end.moved(accepted, cut)))?);
        let is_consistent = |heads: Vec<u32>| heads.iter().all(|&head| task.value_of(head) == self.value);
        let too_far = values.partition_point(|&cut| !task.watch.must_stop() && covered(cut).is_ok_and(is_consistent));
        if too_far == 0 || too_far == values.len() || task.watch.must_stop() {
            return Ok(None);
        }
        let most = covered(values[too_far - 1])?.len();
        let needed = values[..too_far].partition_point(|&cut| covered(cut).is_ok_and(|heads| heads.len() < most));
        let (inside, outside) = (values[needed], values[too_far]);
        Ok(Some(cut_between(inside.min(outside), inside.max(outside), feature.kind, end)))
    }

    pub fn clause(&self, clause: &PartialClause) -> Result<Clause, Error> {
        let may_coincide = could_coincide(self.task, self.alphabet, &clause.body);
        Ok(self.task.to_clause(clause, self.value)?.with_may_coincide(may_coincide))
    }
}

/// Whether two variables of a clause are of one sort, so that it matters whether they may coincide.
pub(super) fn could_coincide(task: &Task, alphabet: &Alphabet, body: &[Condition]) -> bool {
    let mut variables = alphabet.head().to_vec();
    // A head that has an example to itself has an object of its own at each position.
    let first = if task.examples().len() < task.truth.len() { 0 } else { variables.len() };
    body.iter().for_each(|it| alphabet.sorts.extend(&mut variables, it.descriptor(), it.args()));
    (first..variables.len()).any(|at| variables[..at].contains(&variables[at]))
}

fn is_same_term(a: &Condition, b: &Condition) -> bool {
    a.descriptor() == b.descriptor() && a.args() == b.args()
}

fn symbols(condition: &Condition) -> impl Iterator<Item = f64> {
    condition.accepted().parts().flat_map(|(low, high)| low as u32..=high as u32).map(f64::from)
}
