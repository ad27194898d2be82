//! Looks for a few clauses that make no error. Where there are such, nobody wants an ensemble.

use crate::Error;
use crate::rule::{Rule, Size};
use crate::search::{Bindings, Limits, Mass, Node, Numbers, Objective, Search};
use crate::task::{Outcome, Task, is_none};
use rand::seq::IndexedRandom;
use std::sync::atomic::Ordering::Relaxed;

/// The most clauses for one value.
const MOST_CLAUSES: usize = 10;
/// A theory has at least so many heads to each clause, or it merely lists them.
const HEADS_A_CLAUSE: usize = 12;
/// Most real data has no such theory, and this keeps the attempt to a part of the time that an ensemble takes.
const WORK_A_HEAD: usize = 5000;
const SEEDS: usize = 3;
/// Of a literal, in nats. Without it a long clause that covers one head more by luck beats the true one.
const PRICE: f32 = 2.0;
const LIMITS: Limits = Limits { beam: 4, consistent: 20, literals: 8, variables: 4, patience: 2, ..Limits::NONE };

/// FOIL's gain, and then brevity.
struct Exact {
    prior: f32,
}

impl Objective for Exact {
    type Merit = f32;
    const NUMBERS: Numbers = Numbers::BoundsAndClearings;
    const CONSISTENT: bool = true;

    fn merit(&self, Mass { positive, negative }: Mass, size: Size) -> f32 {
        positive * ((positive + 1e-3) / (positive + negative + 1e-3) / self.prior).ln() - PRICE * size.cost
    }
}

pub(super) fn exact(task: &Task) -> Result<Option<Outcome>, Error> {
    if task.has_variants() || !task.given.is_empty() || task.values.len() < 2 {
        return Ok(None);
    }
    let wanted = || (0..task.values.len()).filter(|&value| !is_none(&task.values[value]));
    let most = (task.truth.len() / HEADS_A_CLAUSE).max(wanted().count()).min(task.cap.unwrap_or(usize::MAX));
    let (mut clauses, mut work) = (Vec::new(), task.truth.len().clamp(150, 1200) * WORK_A_HEAD);
    for value in wanted() {
        let Some(rules) = of_value(task, value, MOST_CLAUSES.min(most - clauses.len()), &mut work) else {
            return Ok(None);
        };
        for (rule, covered) in rules {
            clauses.push(task.counted(
                rule.to_clause(&task.data, &task.request.name, &task.values[value])?,
                &covered,
                false,
            ));
        }
    }
    Ok(Some(Outcome::new(task.request.blank(), clauses)))
}

/// Up to `most` consistent clauses that cover all positives. It gives up once a clause covers too few for that.
fn of_value(task: &Task, value: usize, most: usize, work: &mut usize) -> Option<Vec<(Rule, Vec<u32>)>> {
    let (data, is_positive) = (&task.data, |head: u32| task.truth[head as usize] as usize == value);
    let mass = |head| Mass { positive: is_positive(head).into(), negative: (!is_positive(head)).into() };
    let (masses, mut heads): (Vec<Mass>, Vec<u32>) = data.all_heads().map(|head| (mass(head), head)).unzip();
    let (mut rules, mut random) = (Vec::<(Rule, Vec<u32>)>::new(), task.random(value as u64));
    loop {
        let uncovered: Vec<u32> = heads.iter().copied().filter(|&head| is_positive(head)).collect();
        if uncovered.is_empty() {
            crate::covering::drop_redundant(&mut rules, masses.len(), |_| false);
            return Some(rules);
        }
        let left = (most - rules.len()).min(4);
        let positive = uncovered.len() as f32 / left as f32;
        let limits = task.limits(Limits { positive, work: *work, ..LIMITS });
        let objective = Exact { prior: uncovered.len() as f32 / heads.len() as f32 };
        let search = Search::new(task, objective, limits, &masses, &heads);
        let mut best: Option<Node<f32>> = None;
        for &seed in uncovered.sample(&mut random, SEEDS) {
            let is_done = best.as_ref().is_some_and(|best| best.mass.positive as usize == uncovered.len());
            if !is_done && search.work.load(Relaxed) < *work {
                let found = search.run(seed, 0).and_then(|rule| search.polished(rule, seed));
                best = best
                    .into_iter()
                    .chain(found)
                    .reduce(|best, next| if next.merit > best.merit { next } else { best });
            }
        }
        *work = work.saturating_sub(search.work.into_inner());
        let best = best?;
        tracing::debug!(covered = best.mass.positive, of = uncovered.len(), "a clause without errors");
        // A clause with a literal for each head that it adds has only learned them by heart.
        let added = best.mass.positive as usize;
        if added * left < uncovered.len() || added <= best.size.literals || !task.report(0.0, rules.len()) {
            return None;
        }
        let covered: Vec<u32> = Bindings::of(data, &best.rule, data.all_heads()).covered().collect();
        heads.retain(|head| covered.binary_search(head).is_err());
        rules.push((best.rule, covered));
    }
}
