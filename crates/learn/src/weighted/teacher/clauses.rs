//! The teacher's clauses, grown once without each fold and then weighed together on all heads.

use super::mistakes::Mistakes;
use crate::Error;
use crate::task::Task;
use crate::weighted::ensemble::{Ensemble, Member};
use crate::weighted::grow::Grower;
use crate::weighted::lesson::Lesson;
use crate::weighted::plan::Plan;
use crate::weighted::tuning::{FITTING, TEACHER};
use indubi_logic::Clause;
use rayon::prelude::*;

pub(super) struct Clauses {
    pub ensemble: Ensemble,
    /// The score of each value at each head, by clauses that never saw its example. `None` if there are too few
    /// examples for folds, or those were cut short and say nothing of the whole.
    pub held_out: Option<Vec<f64>>,
}

/// What was grown without one fold.
struct Fold {
    scores: Vec<f64>,
    members: Vec<Member>,
}

impl Clauses {
    pub fn grow(task: &Task, plan: &Plan, given: &[Clause], mistakes: &Mistakes) -> Result<Self, Error> {
        let importance = plan.importance.iter().zip(&mistakes.trust).map(|(importance, trust)| importance * trust);
        let lesson = Lesson::of_truth(task, importance.collect());
        let mut ensemble = Ensemble::new(lesson, TEACHER.penalty.with_ridge_times(plan.student.regularisation));
        ensemble.noise = mistakes.share;
        Member::all_given(task, given)?.into_iter().for_each(|member| _ = ensemble.add(member));

        let grower = Grower::new(task, plan, &TEACHER.growing);
        let held_out = if plan.folds > 0 {
            Some(cross_fit(&grower, &mut ensemble)).filter(|_| task.watch.stopped().is_none())
        } else {
            grower.grow(&mut ensemble, plan.teacher_clauses, 1);
            None
        };
        ensemble.refit(FITTING.final_sweeps);
        Ok(Self { ensemble, held_out })
    }
}

/// Adds the clauses of all folds to an ensemble, and gives each head's scores by those of its own fold.
fn cross_fit(grower: &Grower, ensemble: &mut Ensemble) -> Vec<f64> {
    let (plan, values) = (grower.plan, ensemble.values());
    let without = |fold: usize| {
        let mut part = ensemble.part(plan.training_heads(grower.task, fold));
        grower.grow(&mut part, plan.teacher_clauses, 3 + fold as u64);
        Fold { scores: part.scores(), members: part.members }
    };
    let folds: Vec<Fold> = (0..plan.folds).into_par_iter().map(without).collect();
    let of_head = |head: usize| &folds[plan.fold(head)].scores[head * values..][..values];
    let held_out = (0..ensemble.heads.len()).flat_map(of_head).copied().collect();
    for member in folds.into_iter().flat_map(|fold| fold.members).filter(|member| !member.is_kept) {
        let weight = member.weight / plan.folds as f64;
        ensemble.add(ensemble.with_rows(member).with_weight(weight));
    }
    held_out
}
