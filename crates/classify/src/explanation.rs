use crate::Decision;
use indubi_logic::{Name, Value};
use std::fmt::{self, Display, Formatter};

/// A decision with its reasons. `Display` puts them in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub(crate) subject: String,
    pub(crate) decision: Decision,
    pub(crate) withheld: Option<f64>,
    pub(crate) tie: bool,
    pub(crate) fired: Vec<ClauseMatch>,
    pub(crate) runner_up: Option<(Value, f64)>,
    pub(crate) nearest_miss: Option<ClauseMatch>,
}

/// A clause under the substitution that suits it best.
#[derive(Clone, Debug, PartialEq)]
pub struct ClauseMatch {
    pub(crate) clause: usize,
    pub(crate) name: Name,
    pub(crate) value: Value,
    pub(crate) score: f64,
    pub(crate) vote: Option<f64>,
    pub(crate) bindings: Vec<(Name, Name)>,
    pub(crate) literals: Vec<LiteralMatch>,
}

/// A literal beside what the example has.
#[derive(Clone, Debug, PartialEq)]
pub struct LiteralMatch {
    pub(crate) score: f64,
    pub(crate) distance: Option<f64>,
    pub(crate) words: String,
}

impl Explanation {
    /// What was decided.
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// The clauses that counted: those for the decided value first, and the strongest first.
    pub fn fired(&self) -> &[ClauseMatch] {
        &self.fired
    }

    /// The value that came second, with its score. Where a threshold withheld a value, it is that one.
    pub fn runner_up(&self) -> Option<(&Value, f64)> {
        self.runner_up.as_ref().map(|(value, score)| (value, *score))
    }

    /// Whether the runner-up was as good in every way, and lost only by its name.
    pub fn is_tie(&self) -> bool {
        self.tie
    }

    /// The runner-up's clause that came nearest to matching without doing so.
    pub fn nearest_miss(&self) -> Option<&ClauseMatch> {
        self.nearest_miss.as_ref()
    }
}

impl ClauseMatch {
    /// The clause's position in the program.
    pub fn clause(&self) -> usize {
        self.clause
    }

    /// The clause's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value that it concludes.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Its flexible score, which is 1 for a strict match.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// In a weighted model, what it added to its value's score.
    pub fn vote(&self) -> Option<f64> {
        self.vote
    }

    /// Each variable with the name of the object that it stood for.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.bindings.iter().map(|(variable, object)| (&**variable, &**object))
    }

    /// How each literal of its body fared.
    pub fn literals(&self) -> &[LiteralMatch] {
        &self.literals
    }
}

impl LiteralMatch {
    /// Whether it holds strictly.
    pub fn holds(&self) -> bool {
        self.score == 1.0
    }

    /// Its flexible score.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// For a number that missed, how far it lies from the nearest that the literal names.
    pub fn distance(&self) -> Option<f64> {
        self.distance
    }
}

/// As in "width(b2) is 63, the rule wants 30 to 60 (off by 3)".
impl Display for LiteralMatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

pub(crate) fn in_words(value: &Value) -> String {
    if value.is_none() { "none".to_owned() } else { value.to_string() }
}

impl Display for ClauseMatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} for {}", self.name, in_words(&self.value))?;
        self.vote.filter(|&vote| vote != 0.0).map_or(Ok(()), |vote| write!(f, ", adds {vote:.2}"))?;
        if self.score < 1.0 {
            write!(f, ", matches {:.3}", self.score)?;
        }
        for (index, (variable, object)) in self.bindings().enumerate() {
            write!(f, "{} {variable} = {object}", if index == 0 { ", with" } else { "," })?;
        }
        self.literals
            .iter()
            .try_for_each(|literal| write!(f, "\n    {} {literal}", if literal.holds() { "ok  " } else { "MISS" }))
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.subject, in_words(&self.decision.value))?;
        match self.withheld {
            Some(threshold) => {
                write!(f, ": the best score, {:.3}, is under the threshold of {threshold}", self.decision.score)?
            }
            None if self.decision.score == 0.0 => write!(f, ": no clause matches")?,
            None => write!(f, ", score {:.3}", self.decision.score)?,
        }
        if self.decision.cut_short {
            write!(f, "\n  matching met its budget of steps, so a clause may have been missed")?;
        }
        self.fired.iter().try_for_each(|clause| write!(f, "\n  fired: {clause}"))?;
        if let Some((value, score)) = &self.runner_up {
            write!(
                f,
                "\n  runner-up: {}, score {score:.3}{}",
                in_words(value),
                if self.tie { "; a tie, broken by name" } else { "" }
            )?;
        }
        self.nearest_miss.iter().try_for_each(|clause| write!(f, "\n  nearest miss: {clause}"))
    }
}
