//! Weighted clauses: they may err, and they vote.

mod context;
mod counts;
mod ensemble;
mod grow;
mod held_out;
mod plan;
mod temperature;
mod theory;

use crate::Error;
use crate::numbers::to_power;
use crate::task::{Outcome, Task, is_none};
use ensemble::{Body, Ensemble, Member};
use grow::Grower;
use held_out::{Calibration, HeldOut};
use indubi_classify::raw::choose;
use indubi_logic::{Clause, Strategy, Value};
use plan::Plan;
use temperature::Leads;

/// With one more for no value, the levels of a number fill a 64-bit word.
const LEVELS: usize = 63;
/// The share of the log of a value's rarity by which a decision leans to it.
const FAVOUR: f64 = 0.4;

pub(crate) fn learn(task: &mut Task) -> Result<Outcome, Error> {
    // With few heads, every value can be told apart at no cost.
    task.add_features(if task.truth.len() <= 100 { 1000 } else { LEVELS });
    if let Some(theory) = theory::exact(task)? {
        return Ok(theory);
    }
    let (plan, truth, name) = (Plan::new(task), task.truth.clone(), task.request.name.clone());
    let reads_itself = |clause: &Clause| clause.body().iter().any(|literal| *literal.descriptor() == name);
    let (given_second, given_first): (Vec<Clause>, Vec<Clause>) = task.given.iter().cloned().partition(reads_itself);
    let (mut ensemble, held_out) = first_pass(task, &plan, &truth, &given_first)?;

    let values = ensemble.values();
    // Yes or no is judged by accuracy.
    let favour = if task.values.contains(&true.into()) { vec![0.0; values] } else { favour(&ensemble) };
    let Calibration { sureness, counts, probabilities } = held_out.calibration(&ensemble, &plan);
    let mut second = Vec::new();
    if plan.clauses[1] > 0 || !given_second.is_empty() {
        let factors: Vec<f64> = favour.iter().map(|favour| favour.exp()).collect();
        let decisions: Vec<usize> = probabilities.chunks(values).map(|row| choose(row, &factors)).collect();
        context::record(task, &plan, &decisions)?;
        let given = members(task, &given_second)?.into_iter().filter(|member| member.is_kept).collect();
        let free = plan.cap.saturating_sub(task.given.iter().filter(|clause| clause.is_kept()).count());
        second = context::learn(task, &plan, &held_out.scores, &ensemble, given, free / 7);
    }
    let is_capped = task.cap.is_some_and(|cap| ensemble.members.len() + second.len() > cap);
    ensemble.prune(plan.cap.saturating_sub(second.len()), 0.0);
    // The clauses that are left must each carry what several did.
    ensemble.ridge *= if task.has_variants() { 0.4 } else { 1.0 };
    ensemble.refit(4);
    let leads = Leads::of(truth.len(), |head| ensemble.scores(head));
    let temperature = sureness.map_or(1.0, |sureness| leads.temperature(sureness));

    let by_value = |numbers: &[f64]| -> Vec<(Value, f64)> {
        task.values.iter().cloned().zip(numbers.iter().map(|&it| to_power(it, -2))).collect()
    };
    let concept = (task.request.blank().with_strategy(Strategy::Weighted).with_temperature(temperature))
        .with_counts(counts.into_iter().map(|(value, steps)| (task.values[value].clone(), steps.to_vec())).collect())
        .with_bias(by_value(&ensemble.bias))
        .with_favour(by_value(&favour).into_iter().filter(|it| it.1 != 0.0).collect());
    second.extend(ensemble.members);
    Ok(Outcome { is_capped, ..Outcome::new(concept, clauses(task, second)?) })
}

/// More clauses than will be kept, and the scores that the rest is learned from.
fn first_pass<'a>(
    task: &Task,
    plan: &Plan,
    truth: &'a [u32],
    given: &[Clause],
) -> Result<(Ensemble<'a>, HeldOut), Error> {
    let mut ensemble = Ensemble::new(truth, task.values.len(), plan.importance.clone());
    ensemble.ridge *= plan.caution;
    members(task, given)?.into_iter().for_each(|member| _ = ensemble.add(member));
    let grower = Grower { task, plan, opening: None };
    let held_out = (plan.folds > 0).then(|| HeldOut::new(&grower, &mut ensemble));
    match &held_out {
        Some(held_out) => held_out.members.iter().for_each(|member| _ = ensemble.add(member.clone())),
        None => grower.grow(&mut ensemble, plan.clauses[0], 1),
    }
    ensemble.refit(4);
    // Folds that were cut short say nothing of the whole.
    let held_out = held_out.filter(|_| task.watch.stopped().is_none());
    let held_out = held_out.unwrap_or_else(|| HeldOut::not_at_all(&ensemble));
    Ok((ensemble, held_out))
}

fn members(task: &Task, clauses: &[Clause]) -> Result<Vec<Member>, Error> {
    let member = |clause: &Clause| {
        let (value, covered, is_kept) = (task.position(clause.value()), task.covered(clause)?.into(), clause.is_kept());
        let (weight, is_fixed) = (clause.weight().unwrap_or(0.0), is_kept && clause.weight().is_some());
        Ok(Member { weight, is_kept, is_fixed, ..Member::new(Body::Given(clause.clone()), value, covered) })
    };
    clauses.iter().map(member).collect()
}

/// A share of the log of how rare each value is, which gives rare labels their due.
fn favour(ensemble: &Ensemble) -> Vec<f64> {
    let counts = ensemble.counts();
    let most = counts.iter().copied().fold(0.0, f64::max);
    counts.iter().map(|count| to_power(FAVOUR * (most / count).ln(), -2)).collect()
}

/// By value, "none of these" last, and the strongest first.
fn clauses(task: &Task, mut members: Vec<Member>) -> Result<Vec<Clause>, Error> {
    let value =
        |member: &Member| -> (bool, &Value) { (is_none(&task.values[member.value]), &task.values[member.value]) };
    members.retain(|member| member.is_kept || to_power(member.weight, -2) > 0.0);
    members.sort_by(|a, b| value(a).cmp(&value(b)).then(b.weight.total_cmp(&a.weight)));
    let clause = |member: &Member| {
        let clause = match &*member.body {
            Body::Found(rule) => rule.to_clause(&task.data, &task.request.name, value(member).1)?,
            Body::Given(clause) => clause.clone(),
        };
        let weight = if member.is_fixed { member.weight } else { to_power(member.weight, -2) };
        Ok(task.counted(clause.with_weight(weight), &member.covered, member.is_kept))
    };
    members.iter().map(clause).collect()
}
