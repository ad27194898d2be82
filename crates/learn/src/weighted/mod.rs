//! Weighted clauses: they may err, and they vote.

mod context;
mod counts;
mod ensemble;
mod grow;
mod held_out;
mod plan;
mod theory;

use crate::numbers::to_power;
use crate::task::{Outcome, Task, is_kept, is_none};
use crate::{Error, knob};
use ensemble::{Body, Ensemble, Member};
use grow::Grower;
use held_out::HeldOut;
use indubi_classify::raw::choose;
use indubi_logic::{Clause, Strategy, Value};
use plan::Plan;

/// With one more for no value, the levels of a number fill a 64-bit word.
const LEVELS: usize = 63;

pub(crate) fn learn(task: &mut Task) -> Result<Outcome, Error> {
    task.add_features(if task.truth.len() <= 100 { knob("fine", 1000.0) as usize } else { LEVELS });
    if knob("theory", 1.0) > 0.0
        && let Some(theory) = theory::exact(task)?
    {
        return Ok(theory);
    }
    let (plan, truth, values) = (Plan::new(task), task.truth.clone(), task.values.len());
    let name = task.concept.name().clone();
    let reads_itself = |clause: &Clause| clause.body().iter().any(|literal| *literal.descriptor() == name);
    let (given_second, given_first): (Vec<Clause>, Vec<Clause>) = task.given.iter().cloned().partition(reads_itself);

    let mut ensemble = Ensemble::new(&truth, values, plan.importance.clone());
    ensemble.ridge *= plan.caution;
    members(task, &given_first)?.into_iter().for_each(|member| _ = ensemble.add(member));
    let grower = Grower { task, plan: &plan, opening: None };
    let held_out = (plan.folds > 0).then(|| HeldOut::new(&grower, &mut ensemble));
    held_out.iter().flat_map(|it| &it.members).for_each(|member| _ = ensemble.add(member.clone()));
    // Folds that were cut short say nothing of the whole.
    let held_out = held_out.filter(|_| task.watch.stopped().is_none());
    ensemble.refit(2);
    grower.grow(&mut ensemble, plan.clauses[1], 1);

    let favour = if task.values.contains(&true.into()) { vec![0.0; values] } else { favour(&ensemble) };
    let factors: Vec<f64> = favour.iter().map(|favour| favour.exp()).collect();
    let mut concept = task.concept.clone().with_strategy(Strategy::Weighted);
    let (scores, probabilities) = match held_out {
        Some(held_out) => {
            let truth = held_out.corrected(&truth, ensemble.noise);
            let temperature = held_out.temperature(&truth);
            let mut probabilities = held_out.probabilities(temperature);
            let steps = counts::fit(&probabilities, &truth, &plan, values);
            counts::apply(&mut probabilities, &plan, values, &steps);
            let steps = steps.into_iter().map(|(value, steps)| (task.values[value].clone(), steps.to_vec()));
            concept = concept.with_temperature(temperature).with_counts(steps.collect());
            (held_out.scores, probabilities)
        }
        None => {
            let scores: Vec<f64> = (0..truth.len()).flat_map(|head| ensemble.scores(head)).collect();
            (scores.clone(), scores.into_iter().map(f64::exp).collect())
        }
    };
    let mut second = Vec::new();
    if plan.clauses[2] > 0 || !given_second.is_empty() {
        let decisions: Vec<usize> = probabilities.chunks(values).map(|row| choose(row, &factors)).collect();
        context::record(task, &plan, &decisions)?;
        let mut given = members(task, &given_second)?;
        given.retain(|member| member.is_kept);
        let free = plan.cap.saturating_sub(task.given.iter().filter(|clause| is_kept(clause)).count());
        second = context::learn(task, &plan, &scores, &ensemble, given, (free as f64 * knob("cap3", 0.15)) as usize);
    }
    let is_capped = task.cap.is_some_and(|cap| ensemble.members.len() + second.len() > cap);
    ensemble.prune(plan.cap.saturating_sub(second.len()), knob("worth", 0.0));
    ensemble.ridge *= knob("ridge2", 1.0);
    ensemble.refit(4);

    let by_value =
        |numbers: &[f64]| task.values.iter().cloned().zip(numbers.iter().map(|&it| to_power(it, -2))).collect();
    let concept = concept.with_bias(by_value(&ensemble.bias)).with_favour(by_value(&favour));
    second.extend(ensemble.members);
    Ok(Outcome { is_capped, ..Outcome::new(concept, clauses(task, second)?) })
}

fn members(task: &Task, clauses: &[Clause]) -> Result<Vec<Member>, Error> {
    let member = |clause: &Clause| {
        let (value, covered, is_kept) = (task.position(clause.value()), task.covered(clause)?.into(), is_kept(clause));
        let (weight, is_fixed) = (clause.weight().unwrap_or(0.0), is_kept && clause.weight().is_some());
        Ok(Member { body: Body::Given(clause.clone()).into(), value, covered, weight, is_kept, is_fixed })
    };
    clauses.iter().map(member).collect()
}

/// Half the log of how rare each value is, which gives rare labels their due. Yes or no is judged by accuracy.
fn favour(ensemble: &Ensemble) -> Vec<f64> {
    let mut counts = vec![knob("favc", 3.0); ensemble.values()];
    ensemble
        .truth
        .iter()
        .zip(&ensemble.importance)
        .for_each(|(&value, importance)| counts[value as usize] += importance);
    let most = counts.iter().copied().fold(0.0, f64::max);
    counts.iter().map(|count| to_power(knob("fav", 0.5) * (most / count).ln(), -2)).collect()
}

/// By value, "none of these" last, and the strongest first.
fn clauses(task: &Task, mut members: Vec<Member>) -> Result<Vec<Clause>, Error> {
    let value =
        |member: &Member| -> (bool, &Value) { (is_none(&task.values[member.value]), &task.values[member.value]) };
    members.sort_by(|a, b| value(a).cmp(&value(b)).then(b.weight.total_cmp(&a.weight)));
    let clause = |member: &Member| {
        let clause = match &*member.body {
            Body::Found(rule) => rule.to_clause(&task.data, task.concept.name(), value(member).1)?,
            Body::Given(clause) => clause.clone(),
        };
        let weight = if member.is_fixed { member.weight } else { to_power(member.weight, -2) };
        Ok(task.counted(clause.with_weight(weight), &member.covered, member.is_kept))
    };
    members.iter().map(clause).collect()
}
