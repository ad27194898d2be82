//! How much search some data gets, and how it is split.

use super::tuning::{
    BOLD_STUDENT, BUDGET, FEWEST_ROWS, HEADS_FOR_SPARSE_LASSO, LESSON, PRUNING, Penalty, Prices, ROW_STUDENT,
    SECOND_PASS, SPARSE_STUDENT, Student, WARY_STUDENT,
};
use crate::task::Task;
use rand::RngExt;
use rand::seq::SliceRandom;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(super) struct Plan {
    pub student: &'static Student,
    /// The student's, for this data.
    pub penalty: Penalty,
    /// The most clauses that the model keeps, and what each must be worth.
    pub cap: usize,
    pub prices: Prices,
    /// How many parts are each held out once; 0 if there is too little for that.
    pub folds: usize,
    /// The clauses to find without each fold, or on all the data if there are none.
    pub teacher_clauses: usize,
    /// Those to find in each of the student's cycles.
    pub student_clauses: usize,
    pub second_pass_clauses: usize,
    /// How many of the cap the second pass may take, besides the clauses that it must keep.
    pub second_pass_room: usize,
    /// How many groups of heads there are.
    pub groups: u32,
    /// For each head, the group that it is held out with, in random order: its example and the variants of that.
    group: Vec<u32>,
    /// How much each judged head counts. An example's variants share its weight with it.
    pub importance: Vec<f64>,
    /// The judged heads of each example.
    pub examples: Vec<Range<usize>>,
    /// How much the heads of each value count.
    pub heads_of_value: Vec<f64>,
    /// For each value, how many times as common the commonest is.
    pub rarity: Vec<f64>,
    found: AtomicUsize,
}

impl Plan {
    pub fn new(task: &Task) -> Self {
        let mut family_sizes = vec![0.0; task.origins.len()];
        task.origins.iter().for_each(|&origin| family_sizes[origin as usize] += 1.0);
        let share = |head: u32| task.weight(head) / family_sizes[task.origin(head) as usize];
        let importance: Vec<f64> = task.heads().map(share).collect();
        let examples = heads_by_example(task);
        let group = random_groups(task, &examples);
        let groups = group.iter().max().map_or(0, |last| last + 1);

        let mut heads_of_value = vec![0.0; task.values.len()];
        task.heads().for_each(|head| heads_of_value[task.value_of(head)] += importance[head as usize]);

        let (values, judged) = (task.values.len(), importance.iter().sum::<f64>());
        let most_clauses = if task.is_about_near_pairs() { BUDGET.most_clauses_for_pairs } else { BUDGET.most_clauses };
        let cap = task.cap.unwrap_or(most_clauses.max(values + task.given.iter().filter(|it| it.is_kept()).count()));
        let for_cap = task.cap.map_or(0.0, |cap| BUDGET.student_share_of_cap * cap.min(BUDGET.most_clauses) as f64);
        let folds = if groups as usize >= BUDGET.fewest_folds { BUDGET.folds.min(groups as usize) } else { 0 };
        // A concept that might have been recursive gets no second pass, which would have to decide every tuple.
        let uses_itself = task.request.uses_itself() && !(task.learner.seeks_smallest_theory && task.is_boolean());
        let free = cap.saturating_sub(task.given.iter().filter(|clause| clause.is_kept()).count());
        let are_rows = examples.len() == task.truth.len();
        let is_borne_out = task.has_variants() || (task.has_unjudged() && !are_rows);
        let has_relations = task.learner.seeks_smallest_theory && task.data.features.iter().any(|it| it.arity > 1);
        let is_table = are_rows && task.examples().iter().all(|example| example.objects() == 1);
        let (student, share_of_lasso) = match () {
            () if is_borne_out => (&BOLD_STUDENT, 1.0),
            () if has_relations => (&SPARSE_STUDENT, f64::sqrt(judged / HEADS_FOR_SPARSE_LASSO).min(1.0)),
            () if is_table && task.truth.len() >= FEWEST_ROWS => (&ROW_STUDENT, 1.0),
            () => (&WARY_STUDENT, 1.0),
        };
        let Penalty { ridge, lasso } = student.penalty.with_ridge_times(student.regularisation);
        Self {
            student,
            penalty: Penalty { ridge, lasso: share_of_lasso * lasso },
            cap,
            prices: prices(task, student, judged, groups.into()),
            folds,
            teacher_clauses: teacher_clauses(values as f64, judged, groups.into()).div_ceil(folds.max(1)),
            student_clauses: BUDGET.student_clauses.max(BUDGET.student_clauses_a_value * values).max(for_cap as usize),
            second_pass_clauses: if folds > 0 && uses_itself { SECOND_PASS.clauses } else { 0 },
            second_pass_room: if folds > 0 && uses_itself { free / SECOND_PASS.part_of_cap } else { 0 },
            groups,
            group,
            importance,
            examples,
            rarity: rarity(
                &heads_of_value,
                (task.is_boolean() && !task.is_about_near_pairs()) || (are_rows && values == 2),
            ),
            heads_of_value,
            found: 0.into(),
        }
    }

    /// How much the judged heads count together.
    pub fn judged(&self) -> f64 {
        self.heads_of_value.iter().sum()
    }

    pub fn group(&self, head: usize) -> usize {
        self.group[head] as usize
    }

    pub fn fold(&self, head: usize) -> usize {
        self.group[head] as usize % self.folds
    }

    /// The heads that are learned from without a fold, each with a factor on how much it counts. If they are many, they
    /// are a sample, in which a rare value has more than its share of heads and each counts less.
    pub fn training_heads(&self, task: &Task, fold: usize) -> impl Iterator<Item = (u32, f64)> {
        let in_training = 1.0 - 1.0 / self.folds as f64;
        let rate_for = |wanted: f64, heads: usize| (wanted / (in_training * heads as f64)).min(1.0);
        let rate = rate_for(BUDGET.heads_a_fold, task.truth.len());
        let rates: Vec<f64> =
            task.counts().into_iter().map(|heads| rate_for(BUDGET.heads_a_value, heads).max(rate)).collect();
        let mut random = task.random(1 + fold as u64);
        task.heads().filter(move |&head| self.fold(head as usize) != fold).filter_map(move |head| {
            let own_rate = rates[task.value_of(head)];
            random.random_bool(own_rate).then_some((head, rate / own_rate))
        })
    }

    pub fn count(&self, clauses: usize) {
        self.found.fetch_add(clauses, Relaxed);
    }

    /// Reports progress, and says whether to go on.
    pub fn report(&self, task: &Task) -> bool {
        let of_student = self.student.cycles as usize * self.student_clauses + self.second_pass_clauses;
        let (found, all) = (self.found.load(Relaxed), self.folds.max(1) * self.teacher_clauses + of_student);
        task.report(found as f64 / all as f64, found)
    }
}

/// A yes or no is judged by accuracy, however it is spelled, so neither counts as rare.
fn rarity(heads_of_value: &[f64], is_yes_or_no: bool) -> Vec<f64> {
    let most = heads_of_value.iter().copied().fold(0.0, f64::max) + LESSON.prior_heads;
    let of_value = |heads: &f64| if is_yes_or_no { 1.0 } else { most / (heads + LESSON.prior_heads) };
    heads_of_value.iter().map(of_value).collect()
}

fn teacher_clauses(values: f64, heads: f64, examples: f64) -> usize {
    let for_each_value = (BUDGET.clauses_a_root * heads.sqrt()).max(BUDGET.least_clauses_a_value);
    let enough = BUDGET.enough_clauses * (examples / BUDGET.few_examples).powf(BUDGET.growth).max(1.0);
    let least = BUDGET.least_clauses.max(BUDGET.least_clauses_a_value * values);
    (values * for_each_value).min(enough).min(BUDGET.most_clauses as f64).max(least) as usize
}

fn prices(task: &Task, student: &Student, judged: f64, examples: f64) -> Prices {
    let (Prices { clause, cost, unsound, idle }, scale) = (student.prices, (judged / PRUNING.heads).sqrt());
    let for_leading = match task.cap {
        // A user who gives a cap has chosen the size, and gets every clause under it that helps.
        Some(_) => 0.0,
        // A teacher that has seen few examples cannot tell which decisions are right.
        None => scale * (examples / BUDGET.few_examples).min(1.0),
    };
    Prices { clause: scale * clause, cost: scale * cost, unsound: for_leading * unsound, idle: for_leading * idle }
}

/// The heads of each example, in order.
pub(super) fn heads_by_example(task: &Task) -> Vec<Range<usize>> {
    let (corpus, mut examples) = (&*task.data.corpus, Vec::<Range<usize>>::new());
    for head in task.heads() {
        match examples.last_mut() {
            Some(last) if corpus.example_of(last.start as u32) == corpus.example_of(head) => last.end += 1,
            _ => examples.push(head as usize..head as usize + 1),
        }
    }
    examples
}

/// For each head, a number that it shares with the heads that it is held out with.
fn random_groups(task: &Task, examples: &[Range<usize>]) -> Vec<u32> {
    // Many heads over one shared body are as many examples.
    let is_by_head = examples.len() < BUDGET.fewest_folds && !task.has_variants();
    let unit_of = |head: u32| if is_by_head { head } else { task.origin(head) };
    let mut units: Vec<u32> = task.heads().filter(|&head| task.is_original(head)).map(unit_of).collect();
    units.dedup();
    units.shuffle(&mut task.random(0));
    let mut place = vec![0; task.truth.len().max(task.origins.len())];
    (0..).zip(&units).for_each(|(at, &unit)| place[unit as usize] = at);
    task.heads().map(|head| place[unit_of(head) as usize]).collect()
}
