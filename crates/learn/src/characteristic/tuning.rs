//! The numbers of the characteristic strategy, a struct for each step. They were chosen on the collections of
//! docs/results.md.

/// How a clause scores an example.
pub(super) struct Scoring {
    /// The power of a flexible score. A value that misses an interval by a twenty-fifth of all values counts half.
    pub sharpness: i32,
    /// Under this score, the sharpened one is less than a ten-thousandth.
    pub cutoff: f64,
    /// The stretches of an estimated density, each with as many of the values seen. A few dozen values bear no more.
    pub stretches: usize,
    /// The share of the density that is spread evenly, so that no value has probability 0.
    pub smoothing: f64,
    /// The ends of intervals are rounded to a power of ten of which at least so many span the values.
    pub least_steps: f64,
}

pub(super) const SCORING: Scoring =
    Scoring { sharpness: 8, cutoff: 0.3, stretches: 4, smoothing: 0.3, least_steps: 20.0 };

/// The examples that are learned from. Intervals settle after a few dozen.
pub(super) struct Sampling {
    /// The most that all classes are told from, and that probabilities are fitted on.
    pub common: usize,
    /// A class has at least so many of its own, if there are.
    pub own: usize,
    /// With the usual six examples of a class, each fold leaves out one.
    pub folds: usize,
}

pub(super) const SAMPLING: Sampling = Sampling { common: 240, own: 48, folds: 6 };

/// The traits that are tried for a class.
pub(super) struct Traits {
    /// The share of the class that an interval holds. The rest may be odd ones out.
    pub quorum: f64,
    /// The most symbols, lest words take every clause.
    pub symbols: usize,
    /// A symbol with a smaller margin is as likely chance.
    pub least_symbol_margin: f32,
    /// The most recurring objects, since choosing each one's numbers is the costly search.
    pub groups: usize,
    /// The least objects that are tried as the centre of a group.
    pub least_centres: usize,
    /// More are tried while that compares no more pairs of objects than this.
    pub pairs: usize,
    /// The least and the most numbers that describe an object: two place it, and more than four are hard to read.
    pub axes: [usize; 2],
    /// What a number past the least must add to the margin.
    pub least_axis_gain: f32,
    /// An object that fits worse than this can no longer change a margin.
    pub least_fit: f32,
    /// The score of the only example of a class: nothing shows how like it the next will be.
    pub score_alone: f32,
}

pub(super) const TRAITS: Traits = Traits {
    quorum: 2.0 / 3.0,
    symbols: 4,
    least_symbol_margin: 0.1,
    groups: 8,
    least_centres: 32,
    pairs: 100_000,
    axes: [2, 4],
    least_axis_gain: 0.005,
    least_fit: 0.01,
    score_alone: 0.5,
};

/// Choosing and weighing a class's clauses.
pub(super) struct Clauses {
    /// The most that a class gets. So many are read at a glance, and more gain next to nothing.
    pub most: usize,
    /// The most traits in one. A product of many is ruined by one that noise has spoilt, and a sum is not.
    pub traits: usize,
    /// What a trait must add to a clause's merit, to be worth reading.
    pub least_gain: f32,
    /// How strongly each attends to the examples that the earlier ones got wrong.
    pub boosting_rate: f32,
    /// Added to the mean scores inside and outside the class, so that their ratio is finite. It is about
    /// what one match among the usual few dozen other examples comes to.
    pub smoothing: f32,
    /// Weights are scaled as if the margin were at least this, so that a class with weak traits does not attract all.
    pub least_margin: f32,
}

pub(super) const CLAUSES: Clauses =
    Clauses { most: 6, traits: 2, least_gain: 0.02, boosting_rate: 3.0, smoothing: 0.03, least_margin: 0.7 };

/// Weights and biases are rounded to this power of ten, so that a reader can sum them.
pub(super) const ROUNDING: i32 = -1;

/// From similarity to probability.
pub(super) struct Probabilities {
    /// Of the softmax. Its prior is on the logarithm.
    pub steepness: Parameter,
    /// The similarity at which rejection wins.
    pub threshold: Parameter,
    /// The two are fitted in turn so many times, as they depend little on each other.
    pub sweeps: usize,
    /// What an example weighs as a reject, where training has none and so few are to be expected.
    pub stand_in: f64,
    /// The same where it has some.
    pub stand_in_with_rejects: f64,
    /// A lone class rejects what is so many standard deviations under its mean, which spares most of its own.
    pub lone_deviations: f64,
    /// But no more than this, as a few examples that are alike understate the spread.
    pub most_lone_threshold: f64,
}

/// A fitted number.
pub(super) struct Parameter {
    /// What it comes to on most collections.
    pub usual: f64,
    /// How strongly it is drawn to that, which matters where examples are few.
    pub prior: f64,
    /// Where it is sought.
    pub range: [f64; 2],
}

pub(super) const PROBABILITIES: Probabilities = Probabilities {
    steepness: Parameter { usual: 10.0, prior: 2.0, range: [1.0, 40.0] },
    threshold: Parameter { usual: 0.25, prior: 20.0, range: [-0.2, 0.9] },
    sweeps: 3,
    stand_in: 0.02,
    stand_in_with_rejects: 0.2,
    lone_deviations: 2.0,
    most_lone_threshold: 0.7,
};
