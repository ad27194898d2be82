//! How many heads of an example tend to take each value: one date to a letter, say.
//!
//! The heads' probabilities are combined with a factor on each counted value's number of heads, by belief
//! propagation. With one counted value that is exact.

/// The messages have all but settled by then. A stored model's scores depend on this number.
const ROUNDS: usize = 3;
/// A step is held within this, so that the product of many stays finite.
const MOST_STEP: f64 = 20.0;

/// A value that is counted.
#[derive(Clone, Debug)]
pub struct Count {
    value: usize,
    /// What its first, second and so on head multiplies the odds by, the last holding for all further ones.
    factors: Vec<f64>,
}

impl Count {
    /// For the value at this position, from the logarithms of the factors.
    pub fn new(value: usize, steps: &[f64]) -> Self {
        let steps = if steps.is_empty() { &[0.0] } else { steps };
        Self { value, factors: steps.iter().map(|step| step.clamp(-MOST_STEP, MOST_STEP).exp()).collect() }
    }

    pub(crate) fn value(&self) -> usize {
        self.value
    }
}

/// Revises the probabilities of an example's heads, `values` to a head.
///
/// # Panics
/// If a count is of a value past those.
pub fn apply_counts(probabilities: &mut [f64], values: usize, counts: &[Count]) {
    if counts.is_empty() {
        return;
    }
    let heads = probabilities.len() / values;
    let mut numbers = vec![1.0; (3 + counts.len()) * heads];
    let (totals, others) = numbers.split_at_mut(heads);
    let (odds, others) = others.split_at_mut(heads);
    let (fresh, messages) = others.split_at_mut(heads);
    let mut after = Vec::with_capacity(heads);
    for _ in 0..ROUNDS {
        for (Count { value, factors }, messages) in counts.iter().zip(messages.chunks_mut(heads.max(1))) {
            let rest = |own: f64, total: f64| (total - own).max(1e-12 * total);
            for head in 0..heads {
                let own = probabilities[head * values + value];
                odds[head] = own / (messages[head] * rest(own, totals[head]));
            }
            match factors[..] {
                // Learned counts have three steps, which then stay in registers.
                [first, second, more] => count_messages(odds, [first, second, more], fresh, &mut after),
                _ => count_messages(odds, factors.clone(), fresh, &mut Vec::new()),
            }
            for head in 0..heads {
                let own = &mut probabilities[head * values + value];
                let rest = rest(*own, totals[head]);
                *own *= fresh[head] / messages[head];
                (totals[head], messages[head]) = (rest + *own, fresh[head]);
            }
        }
    }
    for row in probabilities.chunks_mut(values) {
        let scale = 1.0 / row.iter().sum::<f64>();
        row.iter_mut().for_each(|probability| *probability *= scale);
    }
}

/// The factor by which the count multiplies each head's odds, given the odds of the others.
#[inline]
fn count_messages<S>(odds: &[f64], mut row: S, messages: &mut [f64], after: &mut Vec<S>)
where
    S: AsRef<[f64]> + AsMut<[f64]> + Clone,
{
    // A chain over the heads whose state is how many took the value so far, up to the last step.
    let factors = row.clone();
    let (factors, states) = (factors.as_ref(), row.as_ref().len());
    let next = |state: usize| (state + 1).min(states - 1);
    // Only ratios matter, and a division at every head would take most of the time.
    let keep_finite = |row: &mut [f64]| {
        let total: f64 = row.iter().sum();
        if total > 1e50 {
            row.iter_mut().for_each(|it| *it /= total);
        }
    };
    after.clear();
    row.as_mut().fill(1.0);
    for odds in odds.iter().rev() {
        after.push(row.clone());
        let row = row.as_mut();
        (0..states).for_each(|state| row[state] += odds * factors[state] * row[next(state)]);
        keep_finite(row);
    }
    let before = row.as_mut();
    (0..states).for_each(|state| before[state] = f64::from(state == 0));
    for ((later, odds), message) in after.iter().rev().map(S::as_ref).zip(odds).zip(messages) {
        let (mut with, mut without) = (0.0, 0.0);
        for state in (0..states).rev() {
            let taken = before[state] * factors[state];
            with += taken * later[next(state)];
            without += before[state] * later[state];
            before[next(state)] += taken * odds;
        }
        *message = with / without;
        keep_finite(before);
    }
}

#[cfg(test)]
mod tests {
    use super::{Count, apply_counts};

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
            apply_counts(&mut probabilities, 2, &[Count::new(1, steps)]);
            for head in 0..heads {
                let with: f64 = (0..1 << heads).filter(|taken| taken >> head & 1 == 1).map(weight).sum();
                let expected = with / (0..1 << heads).map(weight).sum::<f64>();
                assert!((probabilities[head * 2 + 1] - expected).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn many_sure_heads_do_not_overflow() {
        let mut probabilities = [1e-9, 1.0 - 1e-9].repeat(5000);
        apply_counts(&mut probabilities, 2, &[Count::new(1, &[20.0, 20.0, 20.0])]);
        assert!(probabilities.chunks(2).all(|row| row[1] > 0.999));
    }
}
