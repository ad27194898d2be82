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
};

/// How many clauses a model gets, and how many are sought for it.
pub(super) struct Budget {
    /// The least room for each value.
    pub clauses_a_value: f64,
    /// Or this times the root of the heads, as clauses come slowly with heads to bear them out.
    pub clauses_a_root: f64,
    /// The most clauses for up to `few_examples`: what a person will read.
    pub readable_clauses: f64,
    pub few_examples: f64,
    /// With more examples that grows by this power of their number.
    pub growth: f64,
    pub most_clauses: f64,
    /// The search follows a user's cap between these multiples of the default. A small model is still best chosen from
    /// many clauses, and a huge cap is no wish for a long wait.
    pub effort: [f64; 2],
    /// The least effort, and the least for each value, so that a small model has clauses to choose from.
    pub least_effort: f64,
    pub least_effort_a_value: f64,
    /// More folds score a little better and take longer.
    pub folds: usize,
    /// With fewer examples, heads are held out one by one. With fewer heads, nothing is.
    pub fewest_folds: usize,
    /// The most heads on which a fold's clauses are grown. More would find much the same ones, and all heads have their
    /// say in which are kept and what they weigh.
    pub heads_a_fold: f64,
    /// A value has at least so many among them, if it has that many at all.
    pub heads_a_value: f64,
    /// The share of the effort that each fold gets. Together they find more than is kept.
    pub fold_share: f64,
    /// The same where there are no folds.
    pub unfolded_share: f64,
    pub second_pass_share: f64,
    /// What the penalties are multiplied by where there are no variants to guard against overfitting.
    pub regularisation_without_variants: f64,
}

pub(super) const BUDGET: Budget = Budget {
    clauses_a_value: 7.0,
    clauses_a_root: 0.5,
    readable_clauses: 80.0,
    few_examples: 30.0,
    growth: 0.6,
    most_clauses: 400.0,
    effort: [0.75, 3.0],
    least_effort: 30.0,
    least_effort_a_value: 5.0,
    folds: 4,
    fewest_folds: 3,
    heads_a_fold: 20_000.0,
    heads_a_value: 500.0,
    fold_share: 0.4,
    unfolded_share: 2.0,
    second_pass_share: 0.2,
    regularisation_without_variants: 3.5,
};

/// The search for each clause.
pub(super) struct Growing {
    /// Many short clauses from different literals vote better than the few best ones would.
    pub search: Limits,
    /// With one more for no value, the bins of a number fill a 64-bit word.
    pub bins: usize,
    /// With up to `few_heads`, every value can be told apart at no cost.
    pub bins_for_few_heads: usize,
    pub few_heads: usize,
    /// Added to both masses before their roots are taken, so that a clause of few heads gains little.
    pub smoothing: f32,
    /// Of a literal.
    pub price: f32,
    /// Those two grow by this times the share of wrong labels, each of which a narrow clause could explain.
    pub regularisation_by_noise: f64,
    /// A clause of less merit would change no decision.
    pub least_merit: f32,
    /// A clause that is right less often is no reason for its value to a reader, and mostly explains away a wrong label.
    pub least_precision: f64,
    /// So many heads of each sign are enough to find a clause.
    pub heads_to_find: f32,
    /// More settle its bounds.
    pub heads_to_polish: f32,
    /// A search is random, so growing ends only after so many rounds in a row without a clause.
    pub idle_rounds: usize,
}

pub(super) const GROWING: Growing = Growing {
    search: Limits {
        literals: 4,
        variables: 3,
        shares: Shares { own: 0.4, links: 0.5, reached: 0.3 },
        fewest_drawn: 4.0,
        ..Limits::GREEDY
    },
    bins: 63,
    bins_for_few_heads: 1000,
    few_heads: 100,
    smoothing: 0.12,
    price: 0.033,
    regularisation_by_noise: 8.0,
    least_merit: 0.06,
    least_precision: 0.25,
    heads_to_find: 80.0,
    heads_to_polish: 300.0,
    idle_rounds: 3,
};

/// The fit of weights and biases, and pruning.
pub(super) struct Fitting {
    /// The penalty on a weight's square, which spreads weight over clauses that agree.
    pub ridge: f64,
    /// The penalty on the weight itself, which drops clauses that add nothing.
    pub lasso: f64,
    /// What is left of the ridge after pruning with variants, as each clause must then carry what several did.
    pub ridge_after_pruning: f64,
    /// Heads that each value is taken to have besides its own, so that a bias is finite and its steps are damped.
    pub prior_heads: f64,
    /// Newton's method overshoots where probabilities are near 0 or 1, so a weight's step is at most this.
    pub most_step: f64,
    pub most_bias_step: f64,
    /// A smaller step is not worth a pass over the clause's heads.
    pub least_step: f64,
    /// A clause that the user wrote keeps this say, even where the examples do not need it.
    pub least_kept_weight: f64,
    /// Passes over the weights that are enough to rank clauses.
    pub rough_sweeps: usize,
    /// Those for weights that are kept.
    pub final_sweeps: usize,
    /// Pruning drops one in so many of the excess between refits.
    pub pruned_part: usize,
    /// And of one value, one in so many of its even share, as its clauses may be worth little only through each other.
    pub pruned_part_of_value: usize,
}

pub(super) const FITTING: Fitting = Fitting {
    ridge: 0.2,
    lasso: 0.05,
    ridge_after_pruning: 0.4,
    prior_heads: 0.5,
    most_step: 1.5,
    most_bias_step: 1.0,
    least_step: 1e-3,
    least_kept_weight: 1.0,
    rough_sweeps: 2,
    final_sweeps: 4,
    pruned_part: 3,
    pruned_part_of_value: 4,
};

/// The allowance for wrong labels.
pub(super) struct Mistakes {
    /// With no more examples, held-out decisions are too poor to show any.
    pub few_examples: u32,
    /// They are looked for in this share of the heads, the most confident, where hard cases are rarest.
    pub confident_share: f64,
    /// Hard data looks like mistakes too, so they are believed in only on one of these.
    pub evidence: [Evidence; 2],
    /// Hard data can inflate a true share past this.
    pub most_share: f64,
    /// Trust is rounded to so many steps, so that runs of heads count the same and share a logarithm in pruning.
    pub trust_steps: f64,
}

/// At least so many heads that look like mistakes, and over such a share.
pub(super) struct Evidence {
    pub heads: f64,
    pub share: f64,
}

pub(super) const MISTAKES: Mistakes = Mistakes {
    few_examples: 10,
    confident_share: 0.3,
    evidence: [Evidence { heads: 2.5, share: 0.065 }, Evidence { heads: 5.5, share: 0.01 }],
    most_share: 0.15,
    trust_steps: 8.0,
};

/// From scores to probabilities and a decision.
pub(super) struct Deciding {
    /// The model has the best clauses of all folds and has seen more, so it makes about this share of a fold's errors.
    pub errors_left: f64,
    /// The least and the greatest temperature. One outside them says more of the sample than of the model.
    pub temperatures: [f64; 2],
    /// A temperature is a multiple of one over this, so that it prints short.
    pub temperature_steps: f64,
    /// The heads on which temperatures are tried: enough for a mean to within a step.
    pub sampled_heads: usize,
    /// The share of the log of a value's rarity by which a decision leans to it, which gives rare labels their due.
    pub favour: f64,
    /// Heads that are added to each value's for that, so that the rarest do not stand out too far.
    pub favour_prior_heads: f64,
    /// Counts are fitted to scores this much softer, so that they can overrule a clause that is wrongly confident.
    pub softer_for_counts: f64,
    /// What counts must add to the log likelihood: about what three free numbers add by chance.
    pub least_gain_of_counts: f64,
    /// Keeps a count's steps finite where every example has the same number.
    pub ridge_of_counts: f64,
    /// Passes of Newton's method over those steps, each of which moves by at most 1.
    pub sweeps_of_counts: usize,
}

pub(super) const DECIDING: Deciding = Deciding {
    errors_left: 0.8,
    temperatures: [0.6, 2.5],
    temperature_steps: 20.0,
    sampled_heads: 400,
    favour: 0.4,
    favour_prior_heads: 3.0,
    softer_for_counts: 1.7,
    least_gain_of_counts: 1.5,
    ridge_of_counts: 0.3,
    sweeps_of_counts: 4,
};

/// The clauses that read the neighbours' labels. They are never held out themselves, so they are kept few and small.
pub(super) struct SecondPass {
    pub ridge: f64,
    /// What each must add to the log likelihood.
    pub least_worth: f64,
    /// They get one in so many of the model's clauses.
    pub part_of_cap: usize,
}

pub(super) const SECOND_PASS: SecondPass = SecondPass { ridge: 1.0, least_worth: 2.5, part_of_cap: 7 };
