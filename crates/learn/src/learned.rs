use indubi_logic::{Name, Program, Strategy};
use std::fmt::{self, Display, Formatter};

/// A model, and how its learning went.
#[derive(Clone, Debug)]
pub struct Learned {
    pub(crate) program: Program,
    pub(crate) stop_reason: StopReason,
    pub(crate) clashes: Vec<Clash>,
    pub(crate) methods: Vec<Method>,
}

impl Learned {
    /// The model: clauses, and all that applying them needs.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The same, to keep.
    pub fn into_program(self) -> Program {
        self.program
    }

    /// Why learning ended.
    pub fn stop_reason(&self) -> StopReason {
        self.stop_reason
    }

    /// The examples that the covering strategy could not tell from a counter-example.
    pub fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    /// How each concept was learned, in the order of learning.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }
}

/// How one concept was learned. `Display` gives it as in "`label` by the weighted strategy".
#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub(crate) concept: Name,
    pub(crate) strategy: Strategy,
    pub(crate) is_exact_theory: bool,
}

impl Method {
    /// The concept.
    pub fn concept(&self) -> &Name {
        &self.concept
    }

    /// The strategy that ran.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// Whether the weighted strategy found a few clauses that make no error, and took those without weights.
    pub fn is_exact_theory(&self) -> bool {
        self.is_exact_theory
    }
}

impl Display for Method {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let theory = if self.is_exact_theory { ", which found an exact theory" } else { "" };
        write!(f, "`{}` by the {} strategy{theory}", self.concept, self.strategy.name())
    }
}

/// Why learning ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// There was nothing more to learn.
    Finished,
    /// More clauses were found than the cap allows.
    MaxRules,
    /// The time was up.
    TimeLimit,
    /// The watcher asked for it.
    Interrupted,
}

impl StopReason {
    /// Whether learning was stopped from outside, so that the model is unfinished.
    pub fn is_early(self) -> bool {
        matches!(self, Self::TimeLimit | Self::Interrupted)
    }
}

impl Display for StopReason {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Finished => "learning finished",
            Self::MaxRules => "the cap on clauses was reached",
            Self::TimeLimit => "the time limit was reached",
            Self::Interrupted => "learning was interrupted",
        })
    }
}

/// A head that no clause separates from a counter-example.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    pub(crate) seed: String,
    pub(crate) other: String,
    pub(crate) is_bounded: bool,
}

impl Clash {
    /// The head that stays uncovered, with the name of its example.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// The counter-example, in the same form.
    pub fn other(&self) -> &str {
        &self.other
    }
}

impl Display for Clash {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bounds = if self.is_bounded { " within the bounds on literals and variables" } else { "" };
        write!(f, "no clause{bounds} tells {} from {}", self.seed, self.other)
    }
}
