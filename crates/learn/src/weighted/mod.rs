//! Weighted clauses: they may err, and they vote.

mod context;
mod counts;
mod ensemble;
mod grow;
mod held_out;
mod plan;
mod temperature;
mod theory;
mod tuning;

use crate::Error;
use crate::numbers::to_power;
use crate::task::{Outcome, Task, is_none};
use ensemble::{Body, Ensemble, Member};
use grow::Grower;
use held_out::{Calibration, HeldOut};
use indubi_classify::probability::choose;
use indubi_logic::{Clause, Strategy, Value};
use plan::Plan;
use temperature::Logits;
use tuning::{DECIDING, FITTING, GROWING};

pub(crate) fn learn(task: &mut Task) -> Result<Outcome, Error> {
    task.add_features(if task.truth.len() <= GROWING.few_heads { GROWING.bins_for_few_heads } else { GROWING.bins });
    if let Some(theory) = theory::exact(task)? {
        return Ok(theory);
    }
    let (plan, name) = (Plan::new(task), task.request.name.clone());
    let reads_itself = |clause: &Clause| clause.body().iter().any(|literal| *literal.descriptor() == name);
    let (given_second, given_first): (Vec<Clause>, Vec<Clause>) = task.given.iter().cloned().partition(reads_itself);
    let (mut ensemble, held_out) = first_pass(task, &plan, &given_first)?;
    // Yes or no is judged by accuracy.
    let favour = if task.is_boolean() { vec![0.0; ensemble.values()] } else { favour(&ensemble) };

    // Pruning goes one weight after another, so all that needs only the held-out scores is done beside it.
    let most_second = plan.second_pass_room + given_second.iter().filter(|clause| clause.is_kept()).count();
    let prune = || {
        ensemble.refit(FITTING.final_sweeps);
        let found = ensemble.members.len();
        (found, ensemble.prune(plan.cap.saturating_sub(most_second), 0.0))
    };
    let ((found, pruned), (second, Calibration { confidence, counts, .. })) = rayon::join(prune, || {
        let calibration = held_out.calibration(&task.truth, &plan);
        (second_pass(task, &plan, &held_out, &calibration, &favour, &given_second), calibration)
    });
    let mut second = second?;
    let is_capped = task.cap.is_some_and(|cap| found + second.len() > cap);
    // The room that the second pass left goes back to the first.
    let room = plan.cap.saturating_sub(ensemble.members.len() + second.len());
    pruned.into_iter().rev().take(room).for_each(|member| _ = ensemble.add(member.with_weight(0.0)));
    ensemble.ridge *= if task.has_variants() { FITTING.ridge_after_pruning } else { 1.0 };
    ensemble.refit(FITTING.final_sweeps);
    let logits = Logits::of(&ensemble.scores(), ensemble.values());
    let temperature = confidence.map_or(1.0, |confidence| logits.temperature(confidence));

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
fn first_pass(task: &Task, plan: &Plan, given: &[Clause]) -> Result<(Ensemble, HeldOut), Error> {
    let mut ensemble = Ensemble::new(task.truth.clone(), task.values.len(), plan.importance.clone());
    ensemble.ridge *= plan.regularisation;
    members(task, given)?.into_iter().for_each(|member| _ = ensemble.add(member));
    let grower = Grower { task, plan, opening: None };
    if plan.folds > 0 {
        let held_out = HeldOut::new(&grower, &mut ensemble);
        held_out.members.iter().for_each(|member| _ = ensemble.add(member.clone()));
        // Folds that were cut short say nothing of the whole.
        if task.watch.stopped().is_none() {
            return Ok((ensemble, held_out));
        }
    } else {
        grower.grow(&mut ensemble, plan.first_pass_clauses, 1);
    }
    ensemble.refit(FITTING.final_sweeps);
    let held_out = HeldOut::not_at_all(&ensemble);
    Ok((ensemble, held_out))
}

/// The clauses that read the concept itself, if it is in its own language or some were given.
fn second_pass(
    task: &mut Task,
    plan: &Plan,
    held_out: &HeldOut,
    calibration: &Calibration,
    favour: &[f64],
    given: &[Clause],
) -> Result<Vec<Member>, Error> {
    if plan.second_pass_clauses == 0 && given.is_empty() {
        return Ok(Vec::new());
    }
    let factors: Vec<f64> = favour.iter().map(|favour| favour.exp()).collect();
    let decisions: Vec<usize> =
        calibration.probabilities.chunks(factors.len()).map(|row| choose(row, &factors)).collect();
    context::record(task, plan, &decisions)?;
    let kept = members(task, given)?.into_iter().filter(|member| member.is_kept).collect();
    Ok(context::learn(task, plan, held_out, kept))
}

fn members(task: &Task, clauses: &[Clause]) -> Result<Vec<Member>, Error> {
    let member = |clause: &Clause| Ok(Member::given(clause, task.position(clause.value()), task.covered(clause)?));
    clauses.iter().map(member).collect()
}

/// A share of the log of how rare each value is.
fn favour(ensemble: &Ensemble) -> Vec<f64> {
    let counts = ensemble.counts(DECIDING.favour_prior_heads);
    let most = counts.iter().copied().fold(0.0, f64::max);
    counts.iter().map(|count| to_power(DECIDING.favour * (most / count).ln(), -2)).collect()
}

/// By value, "none of these" last, and the strongest first.
fn clauses(task: &Task, mut members: Vec<Member>) -> Result<Vec<Clause>, Error> {
    let value =
        |member: &Member| -> (bool, &Value) { (is_none(&task.values[member.value]), &task.values[member.value]) };
    members.retain(|member| member.is_kept || to_power(member.weight, -2) > 0.0);
    members.sort_by(|a, b| value(a).cmp(&value(b)).then(b.weight.total_cmp(&a.weight)));
    let clause = |member: &Member| {
        let clause = match &*member.body {
            Body::Found(clause) => task.to_clause(clause, member.value)?,
            Body::Given(clause) => clause.clone(),
        };
        let weight = if member.is_fixed { member.weight } else { to_power(member.weight, -2) };
        Ok(task.counted(clause.with_weight(weight), &member.covered, member.is_kept))
    };
    members.iter().map(clause).collect()
}
