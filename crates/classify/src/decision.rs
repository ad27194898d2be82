use crate::Workspace;
use crate::stage::Stage;
use indubi_logic::{Object, Value};
use std::sync::Arc;

/// The value that the rules give one head of an example.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Decision {
    pub(crate) head: usize,
    pub(crate) value: Value,
    pub(crate) score: f64,
    pub(crate) clause: Option<usize>,
    pub(crate) cut_short: bool,
    probabilities: Distribution,
}

/// One head's row among the probabilities of its example, which its decisions share.
#[derive(Clone)]
struct Distribution {
    all: Arc<Probabilities>,
    row: usize,
}

struct Probabilities {
    values: Arc<[Value]>,
    /// For each tuple that was decided, one for each value.
    cells: Vec<f64>,
}

/// Makes the decisions of one concept on one example.
pub(crate) struct Decisions<'a> {
    stage: &'a Stage,
    probabilities: Arc<Probabilities>,
}

impl<'a> Decisions<'a> {
    pub fn new(stage: &'a Stage, work: &Workspace) -> Self {
        let certain = |chosen: usize| (0..stage.values.len()).map(move |value| f64::from(value == chosen));
        let cells = match stage.is_weighted() {
            true => work.probabilities.clone(),
            false => work.verdicts.iter().flat_map(|verdict| certain(verdict.value)).collect(),
        };
        Self { stage, probabilities: Probabilities { values: stage.values.clone(), cells }.into() }
    }

    /// That of the head at this position, whose objects are among the subjects.
    pub fn of(&self, head: usize, args: &[Object], work: &Workspace) -> Decision {
        let row = work.subjects.position(args).unwrap_or_default();
        let verdict = work.verdicts[row];
        Decision {
            head,
            value: self.stage.values[verdict.value].clone(),
            score: verdict.score,
            clause: verdict.clause.map(|at| self.stage.clauses[at].position),
            cut_short: verdict.cut_short,
            probabilities: Distribution { all: self.probabilities.clone(), row },
        }
    }
}

impl Distribution {
    fn iter(&self) -> impl ExactSizeIterator<Item = (&Value, f64)> {
        let Probabilities { values, cells } = &*self.all;
        values.iter().zip(cells[self.row * values.len()..].iter().copied())
    }
}

impl PartialEq for Distribution {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl std::fmt::Debug for Distribution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Distribution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(value, probability)| (value.text(), probability)))
    }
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

    /// The probability of each of the concept's values, "none of these" included, in order of value. They add up to 1.
    ///
    /// Covering clauses state no probabilities, so with them the value that was decided has all of it.
    pub fn probabilities(&self) -> impl ExactSizeIterator<Item = (&Value, f64)> {
        self.probabilities.iter()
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

/// A decision beside the clauses that cover its head.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Coverage {
    pub(crate) decision: Decision,
    pub(crate) clauses: Vec<usize>,
}

impl Coverage {
    /// What was decided.
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// The positions in the program of the clauses that hold strictly, whatever their values. Those of a second pass
    /// read what the first concluded.
    pub fn clauses(&self) -> &[usize] {
        &self.clauses
    }
}

/// How well one rule, that is all clauses for one value, fits one head.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RuleScore {
    pub(crate) head: usize,
    pub(crate) value: Value,
    pub(crate) score: f64,
    pub(crate) clause: Option<usize>,
    pub(crate) cut_short: bool,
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
        self.score
    }

    /// The position among the program's clauses of the one that scored, unless the score is 0.
    pub fn clause(&self) -> Option<usize> {
        self.clause
    }

    /// Whether the budget of steps ran out, so that the true score may be higher.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }
}
