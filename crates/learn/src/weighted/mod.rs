//! Weighted clauses: they may err, and they vote.

mod counts;
mod ensemble;
mod grow;

use crate::numbers::to_power;
use crate::search::Limits;
use crate::task::{Outcome, Task, is_kept};
use crate::{Error, knob};
use ensemble::{Body, Ensemble, Member};
use grow::Grower;
use indubi_classify::raw::{choose, softmax};
use indubi_logic::{Object, Observed, Strategy};
use rand::seq::SliceRandom;
use rayon::prelude::*;

pub(crate) fn learn(task: &mut Task) -> Result<Outcome, Error> {
    task.add_features(knob("levels", 63.0) as usize);
    let limits = task.limits(Limits {
        beam: knob("beam", 2.0) as usize,
        offered: usize::MAX,
        consistent: usize::MAX,
        literals: knob("lits", 5.0) as usize,
        variables: 3,
        lookahead: 2,
        shares: [knob("s0", 0.4) as f32, knob("s1", 0.1) as f32],
        patience: 0,
    });
    let truth = task.truth.clone();
    let (heads, values) = (truth.len(), task.values.len());
    let mut counts = vec![0.0; values];
    truth.iter().for_each(|&value| counts[value as usize] += 1.0);
    let balance = knob("bal", 0.0);
    let importance: Vec<f64> = counts
        .iter()
        .map(|count: &f64| (heads as f64 / values as f64 / (count + knob("balc", 3.0))).powf(balance))
        .collect();
    let mut ensemble = Ensemble::new(&truth, values, truth.iter().map(|&it| importance[it as usize]).collect());
    for clause in &task.given {
        let (value, covered, is_kept) = (task.position(clause.value()), task.covered(clause)?.into(), is_kept(clause));
        let (weight, is_fixed) = (clause.weight().unwrap_or(0.0), is_kept && clause.weight().is_some());
        ensemble.add(Member { body: Body::Given(clause.clone()).into(), value, covered, weight, is_kept, is_fixed });
    }
    let cap = task.cap.unwrap_or(knob("cap", 80.0) as usize);
    let grower = Grower { task, limits, opening: None };
    let folds = knob("folds", 3.0) as usize;
    let mut order: Vec<usize> = (0..task.examples.len()).collect();
    order.shuffle(&mut task.random(0));
    let fold_of = |head: usize| order[task.data.heads[head].example as usize] % folds;
    let grow = |grower: &Grower, ensemble: &mut Ensemble, searches: f64, purpose: u64| {
        let mut added = 0;
        for round in 0..(searches / 2.0) as u64 {
            added += grower.round(ensemble, (purpose << 16) + round).max(1);
            if added as f64 >= searches || !grower.task.report(0.0, added) {
                break;
            }
        }
    };
    let fitted: Vec<Ensemble> = (0..folds)
        .into_par_iter()
        .map(|fold| {
            let mut part = ensemble.clone();
            (0..heads).filter(|&head| fold_of(head) == fold).for_each(|head| part.importance[head] = 0.0);
            grow(&grower, &mut part, knob("n1", 60.0), 1 + fold as u64);
            part.refit(2);
            part
        })
        .collect();
    for member in fitted.iter().flat_map(|it| &it.members) {
        if !member.is_kept {
            ensemble.add(Member { weight: member.weight / folds as f64, ..member.clone() });
        }
    }
    ensemble.refit(3);
    grow(&grower, &mut ensemble, knob("n2", 40.0), 100);
    ensemble.refit(3);
    let mut held_out: Vec<f64> =
        (0..heads).filter(|_| folds > 0).flat_map(|head| fitted[fold_of(head)].scores(head)).collect();

    let favour: Vec<f64> = counts
        .iter()
        .map(|count| to_power(knob("fav", 0.5) * ((heads as f64 + 3.0) / (count + 3.0)).ln(), -2))
        .collect();
    let examples = counts::by_example(&task.data);
    let mut concept = task.concept.clone().with_strategy(Strategy::Weighted);
    let mut second = Vec::new();
    if folds > 0 {
        let probabilities_at = |held_out: &[f64], temperature: f64| {
            let mut probabilities: Vec<f64> = held_out.iter().map(|score| score / temperature).collect();
            probabilities.chunks_mut(values).for_each(softmax);
            probabilities
        };
        let loss = |temperature: f64| -> f64 {
            probabilities_at(&held_out, temperature)
                .chunks(values)
                .zip(&truth)
                .map(|(row, &it)| -(row[it as usize] + 1e-3).ln())
                .sum()
        };
        let temperature =
            [0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.5].into_iter().min_by(|a, b| loss(*a).total_cmp(&loss(*b))).unwrap_or(1.0)
                * knob("temp", 1.0);
        let mut probabilities = probabilities_at(&held_out, temperature);
        let steps = counts::fit(&probabilities, &truth, &examples, values);
        counts::apply(&mut probabilities, &examples, values, &steps);
        concept = concept
            .with_temperature(temperature)
            .with_counts(steps.into_iter().map(|(value, steps)| (task.values[value].clone(), steps)).collect());
        if knob("n3", 0.0) > 0.0 && task.concept.uses().is_some_and(|uses| uses.contains(task.concept.name())) {
            let factors: Vec<f64> = favour.iter().map(|it| it.exp()).collect();
            let name = task.concept.name().clone();
            for range in &examples {
                let facts: Vec<(&[Object], Observed)> = range
                    .clone()
                    .map(|head| {
                        (
                            task.data.heads[head].args,
                            task.values[choose(&probabilities[head * values..][..values], &factors)].clone().into(),
                        )
                    })
                    .collect();
                let example = task.data.heads[range.start].example as usize;
                task.data.examples[example].set_facts(task.data.schema, &name, &facts)?;
            }
            task.data.add_features(63, |it| it == &*name);
            let grower = Grower { task, limits, opening: task.data.schema.position(&name) };
            held_out = probabilities.iter().map(|it| it.max(1e-9).ln()).collect();
            let mut pass = Ensemble::on_top_of(&truth, values, ensemble.importance.clone(), &held_out);
            pass.ridge = knob("ridge3", 1.0);
            grow(&grower, &mut pass, knob("n3", 0.0), 200);
            pass.prune((cap as f64 * knob("cap3", 0.15)) as usize, knob("worth3", 2.0));
            second = pass.members;
        }
    }
    ensemble.prune(cap - second.len(), knob("worth", 0.0));
    ensemble.ridge = knob("ridge2", ensemble.ridge);
    ensemble.refit(5);

    let mut members = ensemble.members;
    members.extend(second);
    members.sort_by(|a, b| a.value.cmp(&b.value).then(b.weight.total_cmp(&a.weight)));
    let mut clauses = Vec::new();
    for member in members {
        let clause = match &*member.body {
            Body::Found(rule) => rule.to_clause(&task.data, task.concept.name(), &task.values[member.value])?,
            Body::Given(clause) => clause.clone(),
        };
        let weight = if member.is_fixed { member.weight } else { to_power(member.weight, -2) };
        clauses.push(task.counted(clause.with_weight(weight), &member.covered, member.is_kept));
    }
    let by_value = |numbers: Vec<f64>| task.values.iter().cloned().zip(numbers).collect();
    let bias =
        ensemble.bias.iter().zip(&importance).map(|(bias, importance)| to_power(bias - importance.ln(), -2)).collect();
    Ok(Outcome::new(concept.with_bias(by_value(bias)).with_favour(by_value(favour)), clauses))
}
