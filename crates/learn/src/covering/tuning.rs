//! The numbers of the covering strategy. The papers give none, so these were chosen by measurement.

use crate::search::{Limits, Shares};

pub(super) struct Tuning {
    /// Going on past the first consistent clause that outranks the beam finds longer ones, which are no more accurate.
    /// A lookahead costs many times what the clause's own literals do, so only a share of it is tried. Noisy data takes
    /// clauses in proportion to its heads, so a step must not take time in that proportion too.
    pub search: Limits,
    /// The positives among which a seed is chosen by distance. The work grows with the square of this.
    pub compared_seeds: usize,
    /// The most uncovered heads, of positives and again of "none", that are matched to place the threshold.
    pub staged_omissions: usize,
    /// For F1, a guess at an omission is worth making if it is right about this often.
    pub break_even_precision: f64,
    /// The most whole examples that are matched to place the threshold of rejection.
    pub strangers: usize,
    /// The share of strangers that are rejected where training has no rejects, so that few are to be expected.
    pub rejected_share: f64,
    /// The same where it has some.
    pub rejected_share_with_rejects: f64,
}

pub(super) const TUNING: Tuning = Tuning {
    search: Limits {
        beam: 2,
        consistent: 1,
        literals: 12,
        variables: 5,
        sampled_heads: 500.0,
        shares: Shares { own: 1.0, links: 0.3, reached: 0.5 },
        ..Limits::GREEDY
    },
    compared_seeds: 10,
    staged_omissions: 100,
    break_even_precision: 0.4,
    strangers: 200,
    rejected_share: 0.1,
    rejected_share_with_rejects: 0.6,
};
