//! What an ensemble is fitted to: for each head, a probability of each value, and how much the head counts.

use super::plan::Plan;
use super::teacher::Teaching;
use super::tuning::{LESSON, LESSON_ON_PAIRS};
use crate::task::Task;

pub(super) struct Lesson {
    /// For each value and head.
    pub targets: Vec<Vec<f32>>,
    pub importance: Vec<f64>,
    /// The values that some judged head has.
    pub attested: Vec<usize>,
}

/// What a head brings to a lesson beside the teacher's beliefs.
#[derive(Clone, Copy)]
struct Given {
    /// The chance that it has a value, and the right one.
    trust: f64,
    importance: f64,
}

impl Lesson {
    /// The values that were given, and nothing else.
    pub fn of_truth(task: &Task, importance: Vec<f64>) -> Self {
        let of_value = |value: usize| task.heads().map(|head| f32::from(task.value_of(head) == value)).collect();
        Self { targets: (0..task.values.len()).map(of_value).collect(), importance, attested: attested(task) }
    }

    /// The given values as far as they are trusted, and for the rest what the teacher would decide.
    pub fn taught(task: &Task, plan: &Plan, teaching: &Teaching) -> Self {
        let (values, heads) = (task.values.len(), task.truth.len());
        let tuning = if task.is_about_near_pairs() { LESSON_ON_PAIRS } else { LESSON };
        let leaning: Vec<f64> = plan.rarity.iter().map(|rarity| rarity.powf(tuning.leaning)).collect();
        let share_of_each = tuning.taught_to_judged * plan.judged() / (heads - plan.importance.len()) as f64;
        let unjudged = Given { trust: 0.0, importance: share_of_each.min(1.0) };
        let errors = teaching.accuracy.map_or(0.0, |accuracy| 1.0 - accuracy - plan.student.errors_without_doubt);
        let doubt = (plan.student.doubt * errors).clamp(0.0, tuning.most_doubt);
        let given = |(trust, &importance): (&f64, &f64)| Given { trust: trust * (1.0 - doubt), importance };
        let mut judged = teaching.trust.iter().zip(&plan.importance).map(given);

        let mut lesson = Self {
            targets: vec![vec![0.0; heads]; values],
            importance: Vec::with_capacity(heads),
            attested: attested(task),
        };
        for (head, beliefs) in task.heads().zip(teaching.beliefs.chunks(values)) {
            let Given { trust, importance } = task.is_judged(head).then(|| judged.next()).flatten().unwrap_or(unjudged);
            let sharpened = |value: usize| (beliefs[value] * leaning[value]).powi(plan.student.sharpness);
            let total: f64 = (0..values).map(sharpened).sum();
            let mut emphasis = 0.0;
            for (value, targets) in lesson.targets.iter_mut().enumerate() {
                let target = (1.0 - trust) * sharpened(value) / total + trust * f64::from(task.value_of(head) == value);
                targets[head as usize] = target as f32;
                emphasis += target * leaning[value];
            }
            lesson.importance.push(importance * emphasis);
        }
        // Penalties and prices are in judged heads, however many others there are.
        let scale = plan.judged() / lesson.importance.iter().sum::<f64>();
        lesson.importance.iter_mut().for_each(|importance| *importance *= scale);
        lesson
    }
}

fn attested(task: &Task) -> Vec<usize> {
    (0..task.values.len()).filter(|&value| task.truth.contains(&(value as u32))).collect()
}
