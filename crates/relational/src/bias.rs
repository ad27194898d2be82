use crate::Skipped;
use crate::prolog::{Atom, Term};

/// What a mode says of one argument.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    /// `+type`
    Input(String),
    /// `-type`
    Output(String),
    /// `#type`
    Constant(String),
    /// A ground term, as in `shape(+car, oval)`.
    Fixed(Term<'static>),
}

impl Place {
    pub fn type_name(&self) -> &str {
        match self {
            Self::Input(name) | Self::Output(name) | Self::Constant(name) => name,
            Self::Fixed(_) => "constant",
        }
    }

    pub fn is_input(&self) -> bool {
        matches!(self, Self::Input(_))
    }

    pub fn is_variable(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Output(_))
    }
}

/// One way in which a predicate may appear in a clause.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mode {
    pub predicate: String,
    pub places: Vec<Place>,
}

impl Mode {
    pub fn is_of(&self, predicate: (&str, usize)) -> bool {
        (self.predicate.as_str(), self.places.len()) == predicate
    }

    /// `name/arity`
    pub fn indicator(&self) -> String {
        format!("{}/{}", Atom(&self.predicate), self.places.len())
    }
}

/// A predicate to be learned.
#[derive(Debug)]
pub(crate) struct Target {
    /// Without the class, if that is what is learned.
    pub mode: Mode,
    /// The indicators of the predicates that its clauses may read, which may be targets.
    pub reads: Vec<String>,
}

/// The language of a task, in the terms that Aleph and Popper share.
#[derive(Debug, Default)]
pub(crate) struct Bias {
    /// There is at least one.
    pub targets: Vec<Target>,
    /// Whether the last argument of the only target is a class, to be decided from the others.
    pub has_class: bool,
    /// None of a target.
    pub body: Vec<Mode>,
    /// The types whose numbers are declared to be compared with constants.
    pub ordered: Vec<String>,
    /// The type of the head that no inferred mode leads back to. Its predicates keep all their arguments.
    pub context: Option<String>,
    /// The types of which a clause is to have only one variable.
    pub single_types: Vec<String>,
    /// The declared types of predicates without directions. Popper joins on these, so they are objects as well as values.
    pub joined_types: Vec<String>,
    /// Whether the sum of two numbers may be tested.
    pub sums: bool,
    pub max_body: Option<usize>,
    pub max_variables: Option<usize>,
}

impl Bias {
    pub fn heads(&self) -> impl Iterator<Item = &Mode> {
        self.targets.iter().map(|target| &target.mode)
    }

    /// Leaves only the target with this indicator, if there is one, and does not let it read itself.
    pub fn confine_to(&mut self, indicator: &str, skipped: &mut Skipped) {
        let Some(at) = self.heads().position(|head| head.indicator() == indicator) else { return };
        let mut target = self.targets.swap_remove(at);
        if target.reads.extract_if(.., |read| read == indicator).count() > 0 {
            skipped.add(format!("recursion of {indicator}"), "the clauses that are kept were written without it");
        }
        self.targets = vec![target];
    }
}

/// Reasons for skipping that several readers give.
pub(crate) mod reason {
    pub const SETTING: &str = "this setting steers another learner's search";
    pub const CONSTRAINT: &str = "ASP constraints on clauses are not applied";
    pub const THRESHOLD: &str = "values and intervals are tested directly, so no helper is needed";
    pub const ARITHMETIC: &str = "numbers are compared with constants only, and `add` is the only arithmetic";
    pub const OTHER_TARGET: &str = "the examples are of another predicate";
}
