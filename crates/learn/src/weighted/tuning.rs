//! The numbers of the weighted strategy, a struct for each stage. They were chosen on the collections of
//! docs/results.md.

use crate::search::{Limits, Shares};

/// The attempt at a theory without errors.
pub(super) struct Theory {
    /// Wider than the covering strategy's, as one poor clause spoils a theory. Further consistent clauses would only
    /// use up its work.
    pub search: Limits,
    /// Of a literal, in nats. Without it a long clause that covers one head more by luck beats the true one.
    pub price: f32,
    /// The searches for each clause, since one seed may be an odd one out.
    pub seeds: usize,
    /// More are no longer read as a definition.
    pub clauses_a_value: usize,
    /// With fewer heads to a clause, a theory merely lists them.
    pub heads_a_clause: usize,
    /// Each clause must cover one in so many of the positives that are left, which shows noisy data early.
    pub least_part: usize,
    /// Most real data has no such theory, and this keeps the attempt to a part of the time that an ensemble takes.
    pub work_a_head: usize,
    /// Few heads may still have many facts each.
    pub least_work: usize,
    /// Many heads show sooner whether there is a theory.
    pub most_work: usize,
    /// But a step tests every object, so however many there are, each has this: enough for a clause or two.
    pub least_work_an_object: usize,
    /// Where probabilities are wanted, a theory needs so many heads for each literal. With fewer it is mostly one of
    /// many that happen to fit, and weighted clauses do better on new examples.
    pub heads_a_literal: usize,
}

pub(super) const THEORY: Theory = Theory {
    search: Limits { beam: 4, literals: 8, variables: 4, ..Limits::GREEDY },
    price: 2.0,
    seeds: 3,
    clauses_a_value: 10,
    heads_a_clause: 12,
    least_part: 4,
    work_a_head: 5000,
    least_work: 750_000,
    most_work: 6_000_000,
    least_work_an_object: 150,
    heads_a_literal: 20,
};

/// How many clauses are sought.
pub(super) struct Budget {
    /// The least that the teacher's folds seek together, and the least for each value.
    pub least_clauses: f64,
    pub least_clauses_a_value: f64,
    /// They seek this times the root of the heads for each value, as clauses come slowly with heads to bear them out.
    pub clauses_a_root: f64,
    /// But no more than this for up to `few_examples`, since more make the teacher no better.
    pub enough_clauses: f64,
    pub few_examples: f64,
    /// With more examples that grows by this power of their number.
    pub growth: f64,
    /// Nobody reads a longer model. It is the cap unless the user gives one, and a huge cap is no wish for a long wait.
    pub most_clauses: usize,
    /// The same for a yes or no about two objects, which a reader wants to see as one idea.
    pub most_clauses_for_pairs: usize,
    /// More folds score a little better and take longer.
    pub folds: usize,
    /// With fewer examples, heads are held out one by one. With fewer heads, nothing is.
    pub fewest_folds: usize,
    /// The most heads on which a fold's clauses are grown. More would find much the same ones, and all heads have their
    /// say in which are kept and what they weigh.
    pub heads_a_fold: f64,
    /// A value has at least so many among them, if it has that many at all.
    pub heads_a_value: f64,
    /// The least that the student seeks in a cycle, the least for each value, and the least share of a user's cap.
    pub student_clauses: usize,
    pub student_clauses_a_value: usize,
    pub student_share_of_cap: f64,
}

pub(super) const BUDGET: Budget = Budget {
    least_clauses: 48.0,
    least_clauses_a_value: 10.0,
    clauses_a_root: 0.8,
    enough_clauses: 128.0,
    few_examples: 30.0,
    growth: 0.6,
    most_clauses: 400,
    most_clauses_for_pairs: 20,
    folds: 4,
    fewest_folds: 3,
    heads_a_fold: 20_000.0,
    heads_a_value: 500.0,
    student_clauses: 30,
    student_clauses_a_value: 2,
    student_share_of_cap: 0.75,
};

/// What every search for weighted clauses shares.
pub(super) struct Searching {
    /// With one more for no value, the bins of a number fill a 64-bit word.
    pub bins: usize,
    /// With up to `few_heads`, every value can be told apart at no cost.
    pub bins_for_few_heads: usize,
    pub few_heads: usize,
    /// Smoothing and price grow by this times the share of wrong labels, each of which a narrow clause could explain.
    pub regularisation_by_noise: f64,
    /// A clause of less merit would change no decision.
    pub least_merit: f32,
    /// A clause that is wrong more often than right is a reason only if it is right this many times as often as a guess.
    pub least_lift: f64,
    /// So many heads of each sign are enough to find a clause.
    pub heads_to_find: f32,
    /// More settle its bounds.
    pub heads_to_polish: f32,
    /// A search is random, so growing ends only after so many rounds in a row without a clause.
    pub idle_rounds: usize,
}

pub(super) const SEARCHING: Searching = Searching {
    bins: 63,
    bins_for_few_heads: 1000,
    few_heads: 100,
    regularisation_by_noise: 8.0,
    least_merit: 0.06,
    least_lift: 1.5,
    heads_to_find: 80.0,
    heads_to_polish: 300.0,
    idle_rounds: 3,
};

/// The search for each clause, as far as teacher and student differ.
pub(super) struct Growing {
    pub search: Limits,
    /// Added to both masses before their roots are taken, so that a clause of few heads gains little.
    pub smoothing: f32,
    /// What a wrong head weighs against a right one. Over 1, it makes clauses that are reasons by themselves.
    pub caution: f32,
    /// Of a literal of cost 1.
    pub price: f32,
    /// The least share of its heads in which a clause is right, those of a rare value counting more.
    pub least_precision: f64,
    /// The share of its merit that a clause gives up for round numbers. `None` if nobody will read it.
    pub rounding: Option<f32>,
}

/// What a weight costs in the fit.
#[derive(Clone, Copy)]
pub(super) struct Penalty {
    /// On its square, which spreads weight over clauses that agree.
    pub ridge: f64,
    /// On the weight itself, which drops clauses that add nothing.
    pub lasso: f64,
}

impl Penalty {
    pub fn with_ridge_times(self, factor: f64) -> Self {
        Self { ridge: self.ridge * factor, ..self }
    }
}

/// The large model.
pub(super) struct Teacher {
    /// Many short clauses from different literals vote better than the few best ones would.
    pub growing: Growing,
    pub penalty: Penalty,
    /// Clauses are surer than they are right, and would outvote the forest.
    pub temperature_of_clauses: f64,
    /// So many judged heads need no second opinion, and their table would be large.
    pub most_heads_for_forest: usize,
    /// One symbol tells fewer heads from all others by chance too often.
    pub least_heads_to_settle: usize,
    /// How strongly such a symbol then speaks for its value where it holds, and against it elsewhere.
    pub odds_of_settled: f64,
}

pub(super) const TEACHER: Teacher = Teacher {
    growing: Growing {
        search: Limits {
            literals: 3,
            variables: 3,
            shares: Shares { own: 0.4, links: 0.5, reached: 0.3 },
            fewest_drawn: 4.0,
            ..Limits::GREEDY
        },
        smoothing: 0.12,
        caution: 1.0,
        price: 0.033,
        least_precision: 0.25,
        rounding: None,
    },
    penalty: Penalty { ridge: 0.2, lasso: 0.2 },
    temperature_of_clauses: 1.5,
    most_heads_for_forest: 50_000,
    least_heads_to_settle: 4,
    odds_of_settled: 100.0,
};

/// The teacher's trees.
pub(super) struct Trees {
    /// Each tree leaves out one of so many parts of the examples, and scores those.
    pub parts: usize,
    /// The most heads of one value that a tree is grown on.
    pub heads_a_value: f64,
    /// The random tests that a node chooses from. A tree that looks at neighbours has twice as many.
    pub tests: usize,
    /// The share of such a tree's tests that are of neighbours.
    pub share_of_neighbours: f32,
    /// Many draws give no test, so a node gives up after this times as many as it wants.
    pub patience: usize,
    /// So many of a node's heads are enough to tell a good test from a poor one.
    pub scored_heads: usize,
}

pub(super) const TREES: Trees =
    Trees { parts: 10, heads_a_value: 1000.0, tests: 12, share_of_neighbours: 0.6, patience: 4, scored_heads: 100 };

/// From the teacher's beliefs to what the student is fitted to.
pub(super) struct Lesson {
    /// The power of a value's rarity by which the teacher's decisions lean to it, and by which its heads count more.
    /// That gives rare labels their due.
    pub leaning: f64,
    /// Heads that are added to each value's for its rarity, so that the rarest do not stand out too far.
    pub prior_heads: f64,
    /// The most of a given value that is handed over to the teacher's doubt.
    pub most_doubt: f64,
    /// The most that the unjudged heads count together, against the judged.
    pub taught_to_judged: f64,
    /// The most heads in examples without any judged one. More teach no better.
    pub most_taught_heads: usize,
}

pub(super) const LESSON: Lesson =
    Lesson { leaning: 0.4, prior_heads: 3.0, most_doubt: 0.7, taught_to_judged: 2.0, most_taught_heads: 10_000 };

/// One pair in twenty is linked. Leaning as far as to a rare label finds too many, and the few links need more teaching.
pub(super) const LESSON_ON_PAIRS: Lesson = Lesson { leaning: 0.15, taught_to_judged: 4.0, ..LESSON };

/// The short model.
pub(super) struct Student {
    pub growing: Growing,
    pub penalty: Penalty,
    /// For [`Pruning::heads`] judged heads. They grow with the root of that number, as what chance can add does.
    pub prices: Prices,
    /// Of growing, pruning and revising.
    pub cycles: u64,
    /// The power of the teacher's beliefs in its lesson.
    pub sharpness: i32,
    /// This times the teacher's share of errors is the part of each given value that its held-out belief replaces.
    pub doubt: f64,
    /// A share of errors that is not counted for that.
    pub errors_without_doubt: f64,
    /// What the smoothing, the price of a literal and the ridge are multiplied by, for it and for its teacher.
    pub regularisation: f64,
    /// The trees of its teacher. More vote no better.
    pub trees: usize,
    /// Their share in its teacher's beliefs, beside the clauses.
    pub share_of_forest: f64,
    /// The share of the teacher's held-out errors that it should expect on the heads that it was fitted to.
    pub errors_on_judged: f64,
    /// Whether a clause about the example alone may mention its object by a test that says nothing. A page has other
    /// ways to say the same, and a task may have none.
    pub allows_tautologies: bool,
}

/// Where variants or unjudged objects bear a clause out. It looks harder than the teacher, and spends its few, heavy
/// clauses on decisions and not on shades of doubt.
pub(super) const BOLD_STUDENT: Student = Student {
    growing: Growing {
        search: Limits {
            literals: 4,
            variables: 3,
            shares: Shares { own: 0.5, links: 1.0, reached: 1.0 },
            symbols: 4,
            fewest_drawn: 4.0,
            ..Limits::GREEDY
        },
        smoothing: 0.06,
        caution: 2.0,
        price: 0.03,
        least_precision: 0.4,
        rounding: Some(0.04),
    },
    penalty: Penalty { ridge: 0.01, lasso: 0.05 },
    prices: Prices { clause: 0.05, cost: 0.03, unsound: 1.5, idle: 4.5 },
    cycles: 3,
    sharpness: 5,
    doubt: 0.0,
    errors_without_doubt: 0.0,
    regularisation: 1.0,
    trees: 120,
    share_of_forest: 0.7,
    errors_on_judged: 0.8,
    allows_tautologies: false,
};

/// For facts, where chance has a part in each value and clauses would learn it by heart. Clauses that only
/// second others are welcome here, as they make the probabilities.
pub(super) const WARY_STUDENT: Student = Student {
    growing: Growing { smoothing: 0.12, caution: 1.0, price: 0.033, least_precision: 0.25, ..BOLD_STUDENT.growing },
    penalty: Penalty { ridge: 0.04, lasso: 0.05 },
    prices: Prices { clause: 0.35, cost: 0.06, unsound: 0.0, idle: 0.0 },
    cycles: 1,
    sharpness: 1,
    doubt: 2.5,
    errors_without_doubt: 0.0,
    regularisation: 3.5,
    errors_on_judged: 0.95,
    allows_tautologies: true,
    ..BOLD_STUDENT
};

/// For the rows of a table. A stronger ridge makes a clause that covers many rows worth more than a sharp one that
/// covers few, and such clauses rank new rows better. Chosen on the tuning tables of docs/results.md.
pub(super) const ROW_STUDENT: Student = Student {
    growing: Growing { smoothing: 0.4, ..WARY_STUDENT.growing },
    penalty: Penalty { ridge: 0.5, lasso: 0.05 },
    prices: Prices { clause: 0.55, ..WARY_STUDENT.prices },
    cycles: 2,
    trees: 60,
    share_of_forest: 0.5,
    ..WARY_STUDENT
};

/// With fewer rows than this, that ridge would leave no clause.
pub(super) const FEWEST_ROWS: usize = 50;

/// For tasks with relations. Their teacher mostly has no forest and knows no better than the student, which therefore
/// learns the given values unless they are much in doubt. A heavy lasso keeps out the many paths that fit by chance.
pub(super) const SPARSE_STUDENT: Student = Student {
    penalty: Penalty { ridge: 0.15, lasso: 1.2 },
    doubt: 3.5,
    errors_without_doubt: 0.2,
    regularisation: 2.0,
    ..WARY_STUDENT
};

/// With fewer heads than this, that lasso would leave no clause, and shrinks with the root of their number.
pub(super) const HEADS_FOR_SPARSE_LASSO: f64 = 150.0;

/// What a clause must add to the log likelihood.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub clause: f64,
    /// For each unit of its descriptors' costs.
    pub cost: f64,
    /// If it leads too many wrong decisions.
    pub unsound: f64,
    /// If it leads next to none, and only seconds other clauses.
    pub idle: f64,
}

pub(super) struct Pruning {
    /// The judged heads for which prices are given.
    pub heads: f64,
    /// The share of its profit that a revised clause may lose, as it has rounder numbers.
    pub slack: f64,
    /// A clause that leads less than this, in judged heads, is idle.
    pub least_lead: f64,
    /// A sound clause leads at least so many right decisions for each wrong one.
    pub right_for_each_wrong: f64,
    /// And beyond that, this many more.
    pub clear_lead: f64,
    /// Two clauses are near-copies if they share more than this of the heads of each.
    pub shared_by_copies: f64,
    /// Or more than this, where each must be a reason by itself.
    pub shared_by_reasons: f64,
    /// Or more than this of the smaller one's, if they differ only in their bounds.
    pub shared_by_variations: f64,
    /// One in so many of the excess goes between refits.
    pub part: usize,
    /// And of one value, one in so many of its even share, as its clauses may be worth little only through each other.
    pub part_of_value: usize,
}

pub(super) const PRUNING: Pruning = Pruning {
    heads: 300.0,
    slack: 0.02,
    least_lead: 0.3,
    right_for_each_wrong: 2.0,
    clear_lead: 0.5,
    shared_by_copies: 0.97,
    shared_by_reasons: 0.7,
    shared_by_variations: 0.5,
    part: 2,
    part_of_value: 3,
};

/// The fit of weights and biases.
pub(super) struct Fitting {
    /// Heads that each value is taken to have besides its own, so that a bias is finite and its steps are damped.
    pub prior_heads: f64,
    /// Newton's method overshoots where probabilities are near 0 or 1, so a weight's step is at most this.
    pub most_step: f64,
    pub most_bias_step: f64,
    /// A smaller step is not worth a pass over the clause's heads.
    pub least_step: f64,
    /// A clause that the user wrote keeps this say, even where the examples do not need it.
    pub least_kept_weight: f64,
    /// Passes over the weights between two rounds of pruning, which drop only a few clauses.
    pub sweeps_in_pruning: usize,
    /// Those that are enough to rank clauses.
    pub rough_sweeps: usize,
    /// Those for weights that are kept.
    pub final_sweeps: usize,
}

pub(super) const FITTING: Fitting = Fitting {
    prior_heads: 0.5,
    most_step: 1.5,
    most_bias_step: 1.0,
    least_step: 1e-3,
    least_kept_weight: 1.0,
    sweeps_in_pruning: 1,
    rough_sweeps: 2,
    final_sweeps: 4,
};

/// The allowance for wrong labels.
pub(super) struct Mistakes {
    /// With no more examples, held-out decisions are too poor to show any.
    pub few_examples: u32,
    /// They are looked for in this share of the heads, the most confident, where hard cases are rarest.
    pub confident_share: f64,
    /// Hard data looks like mistakes too, so it takes so many heads to believe in them, and such a share.
    pub least_strays: f64,
    pub least_share: f64,
    /// Hard data can inflate a true share past this.
    pub most_share: f64,
    /// A given value is taken to be at least this likely, or one that few examples have would be lost altogether.
    pub least_belief: f64,
}

pub(super) const MISTAKES: Mistakes = Mistakes {
    few_examples: 10,
    confident_share: 0.35,
    least_strays: 2.0,
    least_share: 0.035,
    most_share: 0.15,
    least_belief: 0.04,
};

/// From scores to probabilities.
pub(super) struct Deciding {
    /// The share of the teacher's held-out errors that a model should expect on unjudged heads. It is under 1, as a
    /// model has seen more examples than a fold.
    pub errors_on_unjudged: f64,
    /// The least and the greatest temperature. One outside them says more of the sample than of the model.
    pub temperatures: [f64; 2],
    /// Temperatures are tried in steps of one over this.
    pub temperature_steps: f64,
    /// No belief is taken for less, so that its logarithm is finite.
    pub least_belief: f64,
    /// The heads on which temperatures are tried: enough for a mean to within a step.
    pub sampled_heads: usize,
    /// Counts are fitted to beliefs this much softer, so that they can overrule one that is wrongly confident.
    pub softer_for_counts: f64,
    /// What counts must add to the log likelihood: about what three free numbers add by chance.
    pub least_gain_of_counts: f64,
    /// Keeps a count's steps finite where every example has the same number.
    pub ridge_of_counts: f64,
    /// Passes of Newton's method over those steps, each of which moves by at most 1.
    pub sweeps_of_counts: usize,
}

pub(super) const DECIDING: Deciding = Deciding {
    errors_on_unjudged: 0.9,
    temperatures: [0.3, 3.0],
    temperature_steps: 20.0,
    least_belief: 1e-6,
    sampled_heads: 1000,
    softer_for_counts: 1.1,
    least_gain_of_counts: 1.5,
    ridge_of_counts: 0.3,
    sweeps_of_counts: 4,
};

/// The clauses that read the neighbours' labels. They are never held out themselves, so they are kept few and small.
pub(super) struct SecondPass {
    pub penalty: Penalty,
    /// They correct decisions that other clauses lead, so they are not asked to be sound.
    pub prices: Prices,
    /// How many are sought.
    pub clauses: usize,
    /// They get one in so many of the model's clauses.
    pub part_of_cap: usize,
}

pub(super) const SECOND_PASS: SecondPass = SecondPass {
    penalty: Penalty { ridge: 1.0, lasso: 0.05 },
    prices: Prices { clause: 2.5, cost: 0.0, unsound: 0.0, idle: 0.0 },
    clauses: 16,
    part_of_cap: 7,
};
