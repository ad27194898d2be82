//! The allowance for wrong labels. They show where a teacher that never saw a head is sure of another value.

use crate::task::Task;
use crate::weighted::ensemble::trust;
use crate::weighted::plan::Plan;
use crate::weighted::tuning::MISTAKES;

pub(super) struct Mistakes {
    /// Of the given values.
    pub share: f64,
    /// The chance that each head's given value is right.
    pub trust: Vec<f64>,
}

/// Of an example's heads about which the teacher is sure, all and those that it contradicts.
#[derive(Clone, Copy, Default)]
struct Tally {
    sure: f64,
    strays: f64,
}

impl Mistakes {
    pub fn none(task: &Task) -> Self {
        Self { share: 0.0, trust: vec![1.0; task.truth.len()] }
    }

    /// `None` unless held-out beliefs make it clear that there are some.
    pub fn shown_by(task: &Task, plan: &Plan, beliefs: &[f64]) -> Option<Self> {
        share(task, plan, beliefs).map(|share| Self::with_share(task, share, beliefs))
    }

    pub fn with_share(task: &Task, share: f64, beliefs: &[f64]) -> Self {
        let values = task.values.len();
        let of_head = |(beliefs, &given): (&[f64], &u32)| {
            trust(beliefs[given as usize].max(MISTAKES.least_belief), share, values)
        };
        Self { share, trust: beliefs.chunks(values).zip(&task.truth).map(of_head).collect() }
    }
}

/// Values that are merely hard to tell apart are not mistakes, so a head counts only if its given value is not even the
/// runner-up. Two values alone therefore show nothing.
fn share(task: &Task, plan: &Plan, beliefs: &[f64]) -> Option<f64> {
    let values = task.values.len();
    if values < 3 || plan.groups <= MISTAKES.few_examples {
        return None;
    }
    let of_head = |head: u32| &beliefs[head as usize * values..][..values];
    let confidence = |head: u32| of_head(head).iter().copied().fold(0.0, f64::max);
    let mut heads: Vec<u32> = task.heads().filter(|&head| task.is_original(head)).collect();
    heads.sort_by_cached_key(|&head| std::cmp::Reverse(confidence(head).to_bits()));
    heads.truncate((heads.len() as f64 * MISTAKES.confident_share) as usize);

    let mut tallies = vec![Tally::default(); plan.groups as usize];
    for head in heads {
        let given = of_head(head)[task.value_of(head)];
        let likelier = of_head(head).iter().filter(|&&belief| belief > given).count();
        let tally = &mut tallies[plan.group(head as usize)];
        tally.sure += 1.0;
        tally.strays += f64::from(likelier >= 2);
    }
    // Mistakes are scattered, whereas an example of a kind that no other is has all its strays together.
    tallies.sort_by(|a, b| b.strays.total_cmp(&a.strays));
    let usual = &tallies[1..];
    let (sure, strays) = (usual.iter().map(|it| it.sure).sum::<f64>(), usual.iter().map(|it| it.strays).sum::<f64>());
    let share = strays / sure * (values - 1) as f64 / (values - 2) as f64;
    let is_clear = strays >= MISTAKES.least_strays && share >= MISTAKES.least_share;
    is_clear.then_some(share.min(MISTAKES.most_share))
}
