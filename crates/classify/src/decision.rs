use indubi_logic::Value;
use indubi_matching::Score;

/// The value that the rules give one head of an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub(crate) head: usize,
    pub(crate) value: Value,
    pub(crate) score: f64,
    pub(crate) clause: Option<usize>,
    pub(crate) cut_short: bool,
}

impl Decision {
    /// The position of the head among the example's.
    pub fn head(&self) -> usize {
        self.head
    }

    /// The value; [`Value::none`] for no label, or a reject.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// With weighted clauses, the probability of the value. With covering clauses, how well the best rule matched.
    /// Where a threshold withheld a value, it is the score of that value.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// The position among the program's clauses of the one that weighed most for the value, if any did.
    pub fn clause(&self) -> Option<usize> {
        self.clause
    }

    /// Whether matching met its budget of steps, so that a clause may have been missed.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// The same, but with no value if its score is under `least`.
    pub fn abstain_under(self, least: f64) -> Self {
        if self.score < least { Self { value: Value::none(), clause: None, ..self } } else { self }
    }
}

/// How well one rule, that is all clauses for one value, fits one head.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleScore {
    pub(crate) head: usize,
    pub(crate) value: Value,
    pub(crate) score: Score,
    pub(crate) clause: Option<usize>,
}

impl RuleScore {
    /// The position of the head among the example's.
    pub fn head(&self) -> usize {
        self.head
    }

    /// The value that the rule concludes.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// From 0 to 1, and 1 exactly when the match is strict.
    pub fn score(&self) -> f64 {
        self.score.value()
    }

    /// The position among the program's clauses of the one that scored, unless the score is 0.
    pub fn clause(&self) -> Option<usize> {
        self.clause
    }

    /// Whether the budget of steps ran out, so that the true score may be higher.
    pub fn is_cut_short(&self) -> bool {
        self.score.is_cut_short()
    }
}
