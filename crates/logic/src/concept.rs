use crate::{Name, Value};

/// How a concept's clauses are learned, and how they combine into a decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Each clause suffices alone, and the most precise of those that match decides.
    #[default]
    Covering,
    /// The weights of the clauses that match add up to a score for each value.
    Weighted,
    /// For classes of whole examples, such as pages: clauses that say what each class is like. It is a way to learn,
    /// and the concept that comes of it is [`Weighted`](Self::Weighted).
    Characteristic,
}

/// How a clause is compared with an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Matching {
    /// It holds or it does not.
    #[default]
    Strict,
    /// Flexibly, by the best of all substitutions.
    Exact,
    /// Flexibly, by the best substitution that satisfies the must-relations.
    Heuristic,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Weighted, Self::Covering, Self::Characteristic];

    /// Its name on the command line and, for those that a concept can have, its keyword.
    pub fn name(self) -> &'static str {
        match self {
            Self::Covering => "covering",
            Self::Weighted => "weighted",
            Self::Characteristic => "characteristic",
        }
    }
}

impl Matching {
    /// Its keyword.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strict => "strict",
            Self::Exact => "exact",
            Self::Heuristic => "heuristic",
        }
    }
}

/// A descriptor whose value is to be decided: its hypothesis language, and how its clauses decide.
#[derive(Clone, Debug, PartialEq)]
pub struct Concept {
    name: Name,
    arity: usize,
    uses: Option<Vec<Name>>,
    strategy: Strategy,
    matching: Matching,
    threshold: f64,
    sharpness: f64,
    temperature: f64,
    bias: Vec<(Value, f64)>,
    favour: Vec<(Value, f64)>,
    counts: Vec<(Value, Vec<f64>)>,
}

impl Concept {
    /// A concept decided by strict matching of covering clauses.
    pub fn new(name: impl Into<Name>, arity: usize) -> Self {
        Self {
            name: name.into(),
            arity,
            uses: None,
            strategy: Strategy::Covering,
            matching: Matching::Strict,
            threshold: 0.0,
            sharpness: 1.0,
            temperature: 1.0,
            bias: Vec::new(),
            favour: Vec::new(),
            counts: Vec::new(),
        }
    }

    /// Limits its clauses to these descriptors, which may include other concepts.
    pub fn with_uses(self, descriptors: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self { uses: Some(descriptors.into_iter().map(Into::into).collect()), ..self }
    }

    /// Lets its clauses use every descriptor again.
    pub fn without_uses(self) -> Self {
        Self { uses: None, ..self }
    }

    /// Sets how its clauses combine. Characteristic clauses do so as weighted ones.
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        let strategy = if strategy == Strategy::Characteristic { Strategy::Weighted } else { strategy };
        Self { strategy, ..self }
    }

    /// Sets how its clauses are matched.
    pub fn with_matching(self, matching: Matching) -> Self {
        Self { matching, ..self }
    }

    /// Sets the least score at which a value is given.
    pub fn with_threshold(self, threshold: f64) -> Self {
        Self { threshold, ..self }
    }

    /// Sets the power to which a flexible score is raised before it multiplies a clause's weight.
    pub fn with_sharpness(self, sharpness: f64) -> Self {
        Self { sharpness, ..self }
    }

    /// Sets what the summed weights are divided by to give calibrated probabilities.
    pub fn with_temperature(self, temperature: f64) -> Self {
        Self { temperature, ..self }
    }

    /// Sets each value's score before any clause is counted.
    pub fn with_bias(self, bias: Vec<(Value, f64)>) -> Self {
        Self { bias, ..self }
    }

    /// Sets what is added to each value's score for choosing a value, but not for its probability.
    pub fn with_favour(self, favour: Vec<(Value, f64)>) -> Self {
        Self { favour, ..self }
    }

    /// Sets, for some values, what is added to the score of the first, second and so on head of an example that
    /// takes the value. The last number holds for all further heads.
    pub fn with_counts(self, counts: Vec<(Value, Vec<f64>)>) -> Self {
        Self { counts, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// How many objects its heads have.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// Its hypothesis language; `None` for every descriptor that is not a concept.
    pub fn uses(&self) -> Option<&[Name]> {
        self.uses.as_deref()
    }

    /// How its clauses combine.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// How its clauses are matched.
    pub fn matching(&self) -> Matching {
        self.matching
    }

    /// See [`with_threshold`](Self::with_threshold).
    pub fn threshold(&self) -> f64 {
        self.threshold
    }

    /// See [`with_sharpness`](Self::with_sharpness).
    pub fn sharpness(&self) -> f64 {
        self.sharpness
    }

    /// See [`with_temperature`](Self::with_temperature).
    pub fn temperature(&self) -> f64 {
        self.temperature
    }

    /// See [`with_bias`](Self::with_bias).
    pub fn bias(&self) -> &[(Value, f64)] {
        &self.bias
    }

    /// See [`with_favour`](Self::with_favour).
    pub fn favour(&self) -> &[(Value, f64)] {
        &self.favour
    }

    /// See [`with_counts`](Self::with_counts).
    pub fn counts(&self) -> &[(Value, Vec<f64>)] {
        &self.counts
    }
}
