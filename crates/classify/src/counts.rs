//! How many heads of an example tend to take each value: one date to a letter, say.
//!
//! The heads' probabilities are combined with a factor on each counted value's number of heads, by belief
//! propagation. With one counted value that is exact.

const ROUNDS: usize = 3;

/// Revises the probabilities, `values` to a head. Each counted value comes with what its first, second and so on head
/// adds to the log score, the last number holding for all further ones.
pub fn apply_counts(probabilities: &mut [f64], values: usize, counts: &[(usize, &[f64])]) {
    if counts.is_empty() {
        return;
    }
    let heads = probabilities.len() / values;
    let mut totals = vec![1.0; heads];
    let mut messages = vec![1.0; counts.len() * heads];
    let (mut odds, mut fresh, mut after) = (vec![0.0; heads], vec![0.0; heads], Vec::new());
    for _ in 0..ROUNDS {
        for (&(value, steps), messages) in counts.iter().zip(messages.chunks_mut(heads.max(1))) {
            for head in 0..heads {
                let own = probabilities[head * values + value];
                odds[head] = own / messages[head] / (totals[head] - own).max(1e-12 * totals[head]);
            }
            count_messages(&odds, steps, &mut fresh, &mut after);
            for head in 0..heads {
                let own = &mut probabilities[head * values + value];
                let rest = (totals[head] - *own).max(1e-12 * totals[head]);
                *own *= fresh[head] / messages[head];
                (totals[head], messages[head]) = (rest + *own, fresh[head]);
            }
        }
    }
    for row in probabilities.chunks_mut(values) {
        let total: f64 = row.iter().sum();
        row.iter_mut().for_each(|probability| *probability /= total);
    }
}

/// The factor by which the count multiplies each head's odds, given the odds of the others.
fn count_messages(odds: &[f64], steps: &[f64], messages: &mut [f64], after: &mut Vec<f64>) {
    // A chain over the heads whose state is how many took the value so far, up to the last step.
    let factors: Vec<f64> = steps.iter().map(|step| step.clamp(-20.0, 20.0).exp()).collect();
    let states = factors.len();
    let next = |state: usize| (state + 1).min(states - 1);
    let normalise = |row: &mut [f64]| {
        let scale = 1.0 / row.iter().sum::<f64>();
        row.iter_mut().for_each(|it| *it *= scale);
    };
    after.clear();
    after.resize((odds.len() + 1) * states, 1.0);
    for head in (0..odds.len()).rev() {
        let (here, later) = after[head * states..].split_at_mut(states);
        (0..states).for_each(|state| here[state] = later[state] + odds[head] * factors[state] * later[next(state)]);
        normalise(here);
    }
    let mut before = vec![0.0; states];
    before.iter_mut().take(1).for_each(|start| *start = 1.0);
    for (head, later) in after.chunks(states.max(1)).skip(1).enumerate() {
        let (mut with, mut without) = (0.0, 0.0);
        for state in (0..states).rev() {
            let taken = before[state] * factors[state];
            with += taken * later[next(state)];
            without += before[state] * later[state];
            before[next(state)] += taken * odds[head];
        }
        messages[head] = with / without;
        normalise(&mut before);
    }
}

#[cfg(test)]
mod tests {
    use super::apply_counts;

    #[test]
    fn one_counted_value_agrees_with_a_sum_over_all_assignments() {
        for heads in 1..7_usize {
            let own: Vec<f64> = (0..heads).map(|head| ((head * 7 + heads * 3) % 10) as f64 / 10.0 + 0.05).collect();
            let steps = &[1.5, -2.0, 0.3][..1 + heads % 3];
            let weight = |taken: usize| {
                let bonus: f64 = (0..taken.count_ones() as usize).map(|nth| steps[nth.min(steps.len() - 1)]).sum();
                bonus.exp()
                    * (0..heads)
                        .map(|head| if taken >> head & 1 == 1 { own[head] } else { 1.0 - own[head] })
                        .product::<f64>()
            };
            let mut probabilities: Vec<f64> = own.iter().flat_map(|&own| [1.0 - own, own]).collect();
            apply_counts(&mut probabilities, 2, &[(1, steps)]);
            for head in 0..heads {
                let with: f64 = (0..1 << heads).filter(|taken| taken >> head & 1 == 1).map(weight).sum();
                let expected = with / (0..1 << heads).map(weight).sum::<f64>();
                assert!((probabilities[head * 2 + 1] - expected).abs() < 1e-9);
            }
        }
    }
}
