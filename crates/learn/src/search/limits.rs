//! The tuning of a search. Each strategy changes some of [`Limits::GREEDY`], and the user's options override both.

use indubi_logic::{MAX_LITERALS, MAX_VARIABLES};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The paper's P: how many clauses go on from a step.
    pub beam: usize,
    /// The paper's N: how many literals are offered to a clause.
    pub offered: usize,
    /// The paper's M: how many answers are found before the best is taken.
    pub consistent: usize,
    pub literals: usize,
    /// A strategy gives those besides the head's, and [`Task::limits`](crate::task::Task::limits) adds these.
    pub variables: usize,
    /// Through how many relations a step may reach. Two lead from a whole through its part to that part's neighbour.
    pub lookahead: usize,
    /// Whether a relation may be a literal by itself, which says only that there is such an object. If not, it is
    /// followed to test that object.
    pub bare_links: bool,
    pub shares: Shares,
    /// No share comes to fewer descriptors than this, so that a small language is offered whole, or nearly.
    pub fewest_drawn: f32,
    /// The least positive mass of a clause worth having.
    pub positive: f32,
    /// The work after which no further step is taken.
    pub work: usize,
    /// The most positives, and the most negatives, on which a step ranks a clause's refinements.
    pub sampled_heads: f32,
    /// The most of the seed's substitutions whose facts suggest terms. Later ones mostly suggest the same.
    pub seed_rows: usize,
    /// The most terms of one descriptor at a step. A relation of many arguments has too many to try.
    pub terms: usize,
    /// The most of the seed's values around which an interval is sought, as each takes a pass over the table.
    pub seed_values: usize,
    /// The most symbols that polishing widens a literal to. A longer list is no longer read as one idea.
    pub symbols: usize,
    /// The same for an opening literal, which cannot be dropped and could else be widened until it said nothing.
    pub opening_symbols: usize,
    /// The bins in which polishing places a bound of a clause that may err. They are finer than the search's.
    pub polish_bins: usize,
}

/// The random shares that a step takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shares {
    /// Of the terms on the clause's own variables.
    pub own: f32,
    /// Of the relations to look ahead through.
    pub links: f32,
    /// Of the terms on an object that is so reached.
    pub reached: f32,
}

impl Limits {
    /// A search that takes the best literal until none betters the clause.
    pub const GREEDY: Self = Self {
        beam: 1,
        offered: usize::MAX,
        consistent: 1,
        literals: MAX_LITERALS,
        variables: MAX_VARIABLES,
        lookahead: 2,
        bare_links: true,
        shares: Shares { own: 1.0, links: 1.0, reached: 1.0 },
        fewest_drawn: 20.0,
        positive: 0.0,
        work: usize::MAX,
        sampled_heads: f32::INFINITY,
        seed_rows: 64,
        terms: 32,
        seed_values: 8,
        symbols: 6,
        opening_symbols: 2,
        polish_bins: 255,
    };
}

impl Shares {
    pub fn at_least(self, share: f32) -> Self {
        Self { own: self.own.max(share), links: self.links.max(share), reached: self.reached.max(share) }
    }
}
