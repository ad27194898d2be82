use crate::ledger::Figure;
use crate::{Decision, Given, Inference, Ledger};
use indubi_facts::Facts;
use indubi_logic::{Name, Object, Reference, Value};

/// A decision with its reasons. `Display` puts them in words.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Explanation {
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub(crate) subject: Atom,
    pub(crate) decision: Decision,
    pub(crate) withheld: Option<f64>,
    pub(crate) tie: bool,
    pub(crate) points: Vec<Points>,
    pub(crate) ledger: Option<Ledger>,
    pub(crate) fired: Vec<ClauseMatch>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub(crate) derivation: Vec<Inference>,
    pub(crate) runner_up: Option<(Value, f64)>,
    pub(crate) nearest_miss: Option<ClauseMatch>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(crate) given: Option<Box<Given>>,
}

/// A clause under the substitution that suits it best.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ClauseMatch {
    pub(crate) clause: usize,
    pub(crate) name: Name,
    pub(crate) value: Value,
    pub(crate) score: f64,
    pub(crate) vote: Option<f64>,
    pub(crate) points: Option<Figure>,
    pub(crate) bindings: Vec<(Name, Name)>,
    pub(crate) literals: Vec<LiteralMatch>,
}

/// A literal beside what the example has.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct LiteralMatch {
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub(crate) atom: Atom,
    pub(crate) wanted: Reference,
    pub(crate) seen: Vec<Reference>,
    pub(crate) score: f64,
    pub(crate) distance: Option<f64>,
}

/// All that counted for one value in a decision by weighted clauses.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Points {
    pub(crate) value: Value,
    pub(crate) start: f64,
    pub(crate) votes: f64,
    pub(crate) temperature: f64,
    pub(crate) counts: f64,
    pub(crate) favour: f64,
}

/// A descriptor with the names of its objects.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Atom {
    pub descriptor: Name,
    pub objects: Vec<Name>,
}

impl Atom {
    pub fn new(descriptor: &Name, args: &[Object], facts: &Facts) -> Self {
        Self { descriptor: descriptor.clone(), objects: args.iter().map(|&it| facts.object_name(it).into()).collect() }
    }
}

impl Explanation {
    /// The concept that was decided.
    pub fn concept(&self) -> &str {
        &self.subject.descriptor
    }

    /// The names of the objects that it was decided for.
    pub fn objects(&self) -> &[Name] {
        &self.subject.objects
    }

    /// What was decided.
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// The threshold, if the best score was under it and so no value was given.
    pub fn withheld_by(&self) -> Option<f64> {
        self.withheld
    }

    /// With weighted clauses, the points of each value that the model can give, in order of value.
    pub fn points(&self) -> &[Points] {
        &self.points
    }

    /// With weighted clauses, the sums of the two best values in round numbers, and why the first leads.
    pub fn ledger(&self) -> Option<&Ledger> {
        self.ledger.as_ref()
    }

    /// The clauses that counted: those for the decided value first, and the strongest first.
    pub fn fired(&self) -> &[ClauseMatch] {
        &self.fired
    }

    /// Where a yes rests on other derived facts: how it follows, and then how each of those does, down to the
    /// example's own facts. No fact is derived twice or from itself. It is cut off after a thousand steps.
    pub fn derivation(&self) -> &[Inference] {
        &self.derivation
    }

    /// The value that came second, with its score. Where a threshold withheld a value, it is that one.
    ///
    /// With weighted clauses it is second by points. Its score is a probability, which leaves out favour and so may be
    /// the higher of the two: the [`ledger`](Self::ledger) has the figures to compare.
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

    /// If the head was given another value than was decided: how that one fared.
    pub fn given(&self) -> Option<&Given> {
        self.given.as_deref()
    }

    /// The miss that tells most: that of the [given](Self::given) value if there is one, and else the runner-up's.
    pub fn telling_miss(&self) -> Option<&ClauseMatch> {
        self.given().map_or(self.nearest_miss(), Given::nearest_miss)
    }

    /// The value that the threshold withheld. The decision's score is then this one's.
    pub fn withheld_value(&self) -> Option<&Value> {
        // A weighted "none of these" stays what it is, however low its score.
        let is_withheld = self.ledger().map_or(self.withheld.is_some(), Ledger::is_withheld);
        self.runner_up().filter(|_| is_withheld).map(|(value, _)| value)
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

    /// Whether it matches strictly: each of its literals [holds](LiteralMatch::holds).
    pub fn holds(&self) -> bool {
        self.literals.iter().all(LiteralMatch::holds)
    }

    /// In a weighted model, what it added to its value's score.
    pub fn vote(&self) -> Option<f64> {
        self.vote
    }

    /// That vote as a [`Ledger`] has it: divided by the temperature, and rounded.
    pub fn points(&self) -> Option<f64> {
        self.points.map(f64::from)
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
    /// The descriptor that it tests.
    pub fn descriptor(&self) -> &str {
        &self.atom.descriptor
    }

    /// The names of the objects that its variables stood for.
    pub fn objects(&self) -> &[Name] {
        &self.atom.objects
    }

    /// The values that it accepts.
    pub fn wanted(&self) -> &Reference {
        &self.wanted
    }

    /// The values that those objects have: none if the fact is absent, and a set or an interval if one is uncertain.
    pub fn seen(&self) -> &[Reference] {
        &self.seen
    }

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

impl Points {
    /// The value that they are for.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Its bias: what it has before any clause is counted.
    pub fn start(&self) -> f64 {
        self.start
    }

    /// The sum of its clauses' votes.
    pub fn votes(&self) -> f64 {
        self.votes
    }

    /// What the start and the votes are divided by.
    pub fn temperature(&self) -> f64 {
        self.temperature
    }

    /// What it gains or loses by how many of the example's other heads take it.
    pub fn counts(&self) -> f64 {
        self.counts
    }

    /// What a rare value is given for the choice, but not for its probability.
    pub fn favour(&self) -> f64 {
        self.favour
    }

    /// `(start + votes) / temperature + counts + favour`. The value with the most is chosen.
    pub fn total(&self) -> f64 {
        (self.start + self.votes) / self.temperature + self.counts + self.favour
    }
}
