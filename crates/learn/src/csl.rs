//! INDUBI/CSL, under the names of Malerba, Esposito, Semeraro and Caggese (1997). docs/algorithms.md lists where this
//! departs from the paper, and why.
//!
//! Every strategy that searches calls [`beam_search`], with an [`Objective`] in place of the preference criterion.

use crate::Error;
use crate::clause::PartialClause;
use crate::search::{
    Candidate, Histogram, Interval, Numbers, Objective, Observations, Refinement, Search, Shortlist, Stem, Step, Term,
    Test, best_first,
};
use crate::task::{Task, is_none};
use indubi_logic::Clause;
use std::cmp::Reverse;
use std::sync::Arc;

/// The clauses for one value, those that cover most first.
pub(crate) struct Rule {
    pub clauses: Vec<Covering>,
    /// Whether every positive was covered or else served as a seed.
    pub is_finished: bool,
}

/// A clause with the heads that it covers, in order.
pub(crate) struct Covering {
    pub clause: Clause,
    pub covered: Vec<u32>,
}

/// What the conquer stage works on.
pub(crate) struct Remaining {
    /// The positives that no clause covers yet, in order.
    pub positives: Vec<u32>,
    /// Those and all negatives, in order.
    pub heads: Vec<u32>,
}

impl Remaining {
    /// The share of positives.
    pub fn prior(&self) -> f32 {
        self.positives.len() as f32 / self.heads.len() as f32
    }
}

/// A seed, and a consistent clause that covers it if there is one.
pub(crate) struct Conquest {
    pub seed: u32,
    pub clause: Option<PartialClause>,
}

/// Section 3, the separate stage: adds to some clauses for a value until all its positives are covered, or `conquer`
/// gives up. "None of these" needs no clauses.
pub(crate) fn separate_and_conquer(
    task: &Task,
    value: usize,
    mut clauses: Vec<Covering>,
    mut conquer: impl FnMut(&Remaining) -> Option<Conquest>,
) -> Result<Rule, Error> {
    let is_positive = |head: &u32| task.value_of(*head) == value;
    let heads: Vec<u32> = task.heads().filter(|_| !is_none(&task.values[value])).collect();
    let mut remaining = Remaining { positives: heads.iter().copied().filter(is_positive).collect(), heads };
    let separate = |remaining: &mut Remaining, covered: &[u32]| {
        let positives: Vec<u32> = covered.iter().copied().filter(is_positive).collect();
        subtract(&mut remaining.positives, &positives);
        subtract(&mut remaining.heads, &positives);
    };
    clauses.iter().for_each(|given| separate(&mut remaining, &given.covered));

    while !remaining.positives.is_empty() {
        let Some(Conquest { seed, clause }) = conquer(&remaining) else { break };
        if let Some(clause) = clause {
            let covered = clause.covered(task.data.corpus);
            let clause = task.counted(task.to_clause(&clause, value)?, &covered, false);
            tracing::debug!(seed = task.describe(seed), covered = covered.len(), "{clause}");
            separate(&mut remaining, &covered);
            clauses.push(Covering { clause, covered });
        }
        separate(&mut remaining, &[seed]);
    }
    drop_redundant(&mut clauses, task.truth.len());
    Ok(Rule { clauses, is_finished: remaining.positives.is_empty() })
}

/// Section 3, the conquer stage: the best clause found that covers the seed, which must be among the search's heads.
/// It has yet to be [polished](Search::polished).
pub(crate) fn beam_search<O: Objective>(search: &Search<O>, seed: u32, random: u64) -> Option<PartialClause> {
    specialise(search, PartialClause::of_seed(search.data.corpus, seed), seed, random)
}

/// The same from a clause that covers the seed already.
pub(crate) fn specialise<O: Objective>(
    search: &Search<O>,
    clause: PartialClause,
    seed: u32,
    random: u64,
) -> Option<PartialClause> {
    let root = search.candidate(clause);
    if root.mass.is_consistent() {
        return search.opening.is_none().then_some(root.clause);
    }
    let mut beam = vec![Arc::new(root)];
    // The paper's Cons: the M best clauses that would do as an answer.
    let mut cons = Shortlist::new(search.limits.consistent, Candidate::covers_same_heads);
    for depth in 0.. {
        let mut next = Shortlist::new(search.limits.beam, Candidate::has_same_substitutions);
        let mut set_aside = 0;
        for refinement in search.ranked_refinements(&beam, seed, cons.best_merit(), [random, depth]) {
            // Consistent clauses that cover little are easy to come by, so M of them end the search only once they
            // outrank all that could go on.
            if next.is_empty() && !cons.admits(refinement.merit) {
                break;
            }
            let Refinement { mass, size, merit, .. } = refinement;
            let is_answer = cons.admits(merit) && O::accepts(mass) && set_aside < search.limits.consistent;
            let goes_on = !next.is_full() && search.could_beat(mass, size, cons.best_merit());
            if !is_answer && !goes_on {
                continue;
            }
            let Some(child) = search.refined(&refinement, seed).map(Arc::new) else { continue };
            if O::accepts(child.mass) {
                cons.insert(child.clone());
                set_aside += 1;
            }
            if search.could_beat(child.mass, child.size, cons.best_merit()) {
                next.insert(child);
            }
        }
        beam = next.into_vec();
        if beam.is_empty() || search.is_spent() {
            break;
        }
    }
    cons.into_vec().first().map(|best| best.clause.clone())
}

/// Figure 1: the N cheapest literals of the seed that are linked to a clause, and of equally cheap ones the best.
/// `terms` are the seed's, cheapest first, with its constants turned into variables.
pub(crate) fn choose_best_linked_literals<'a, O: Objective>(
    step: &mut Step<'a, '_, O>,
    stem: &Stem,
    terms: &[Term<'a>],
) -> Vec<Refinement<'a, O::Merit>> {
    let (search, sample) = (step.search, step.sample);
    let (mut linked, mut tests) = (Vec::new(), Vec::new());
    for term in terms {
        // Only a join takes long enough to be worth a look at the clock.
        if search.is_priced_out(term, &linked) || !term.feature.is_column && search.is_stopped() {
            break;
        }
        let Some((observed, size)) = step.observe(stem, term) else { continue };
        let (histogram, merit) = (&mut step.histogram, |mass| search.objective.merit(sample.estimate(mass), size));
        let (is_ordered, is_certain) = (term.feature.is_ordered, term.feature.is_certain());
        match O::NUMBERS {
            _ if !is_ordered => observed.symbols(histogram, &mut tests),
            Numbers::WeightedEntropy if is_certain => determine_range(&observed, histogram, &mut tests),
            Numbers::BoundsAndClearIntervals if is_certain => {
                observed.bounds(histogram, merit, &mut tests);
                observed.clear_intervals(histogram, &mut tests);
            }
            _ => observed.bounds(histogram, merit, &mut tests),
        }
        observed.tree_nodes(&mut tests);
        linked.extend(tests.drain(..).filter_map(|test| step.refinement(stem, term, size, test)));
    }
    if linked.len() > search.limits.offered {
        linked.sort_by(|a, b| a.term.feature.cost.total_cmp(&b.term.feature.cost).then(best_first(a.merit, b.merit)));
        linked.truncate(search.limits.offered);
    }
    linked
}

/// Figure 2: around each of the seed's values, the admissible interval with the least weighted entropy. The table has
/// a value and a sign for each substitution, so the objective's masses must be counts.
fn determine_range(observed: &Observations, histogram: &mut Histogram, tests: &mut Vec<Test>) {
    let cells = observed.by_substitution(histogram);
    // Only the order of the values matters, so each stands in the table by its position.
    let mut table = indubi_discretize::Table::default();
    table.refill((0..).zip(cells).map(|(at, it)| (f64::from(at), it.mass.positive as u32, it.mass.negative as u32)));
    let mut tried = Vec::new();
    for seed_value in observed.seed_positions(cells) {
        let Some(best) = table.best(seed_value as f64) else { continue };
        let range = best.low() as usize..=best.high() as usize;
        if !tried.contains(&range) {
            let mass = observed.mass_of_cells(&cells[range.clone()]);
            tests.push(Test { values: Interval::around(cells, range.clone()).into(), mass });
            tried.push(range);
        }
    }
}

/// Takes some heads out of others. Both are in order.
fn subtract(heads: &mut Vec<u32>, taken: &[u32]) {
    let mut taken = taken.iter().peekable();
    heads.retain(|head| {
        while taken.next_if(|&next| next < head).is_some() {}
        taken.peek() != Some(&head)
    });
}

/// Sorts clauses by what they cover, and drops those whose heads the others cover too.
fn drop_redundant(clauses: &mut Vec<Covering>, heads: usize) {
    clauses.sort_by_key(|it| Reverse(it.covered.len()));
    let mut times = vec![0; heads];
    clauses.iter().flat_map(|it| &it.covered).for_each(|&head| times[head as usize] += 1);
    for at in (0..clauses.len()).rev() {
        if !clauses[at].clause.is_pinned() && clauses[at].covered.iter().all(|&head| times[head as usize] > 1) {
            clauses.remove(at).covered.iter().for_each(|&head| times[head as usize] -= 1);
        }
    }
}
