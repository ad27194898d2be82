use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The name of a descriptor, object, variable or symbol. Cloning it is cheap.
pub type Name = Arc<str>;

/// What a descriptor takes as its value.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A number. One that is not finite is refused where it meets a domain.
    Number(f64),
    /// Any string.
    Symbol(Name),
}

impl Value {
    /// The empty symbol, which as the value of a concept means "none of these".
    pub fn none() -> Self {
        Self::Symbol(Name::default())
    }

    /// Whether this is [`Value::none`].
    pub fn is_none(&self) -> bool {
        matches!(self, Self::Symbol(name) if name.is_empty())
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The value without quotes, as a table shows it. `Display` gives the language's spelling.
    pub fn text(&self) -> String {
        match self {
            Self::Symbol(name) => name.to_string(),
            other => other.to_string(),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Bool(_) => 0,
            Self::Number(_) => 1,
            Self::Symbol(_) => 2,
        }
    }
}

// Adding 0.0 turns -0.0 into 0.0, so that the two are one value.
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Number(a), Self::Number(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Self::Symbol(a), Self::Symbol(b)) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bool(truth) => truth.hash(state),
            Self::Number(number) => (number + 0.0).to_bits().hash(state),
            Self::Symbol(name) => name.hash(state),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(symbol: &str) -> Self {
        Self::Symbol(symbol.into())
    }
}

impl From<Name> for Value {
    fn from(symbol: Name) -> Self {
        Self::Symbol(symbol)
    }
}

/// The values that a literal accepts: its right-hand side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reference {
    /// `= a`
    Is(Value),
    /// `in {a, b}`
    OneOf(Vec<Value>),
    /// `in [a .. b]`, both ends included
    Between(Value, Value),
    /// `< a`
    Below(Value),
    /// `<= a`
    AtMost(Value),
    /// `> a`
    Above(Value),
    /// `>= a`
    AtLeast(Value),
}

impl Reference {
    /// The values that it names.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let (first, last) = match self {
            Self::OneOf(values) => (values.as_slice(), None),
            Self::Between(low, high) => (std::slice::from_ref(low), Some(high)),
            Self::Is(value) | Self::Below(value) | Self::AtMost(value) | Self::Above(value) | Self::AtLeast(value) => {
                (std::slice::from_ref(value), None)
            }
        };
        first.iter().chain(last)
    }

    /// Whether it is an interval, and so needs an ordered domain.
    pub fn is_interval(&self) -> bool {
        !matches!(self, Self::Is(_) | Self::OneOf(_))
    }
}

impl<T: Into<Value>> From<T> for Reference {
    fn from(value: T) -> Self {
        Self::Is(value.into())
    }
}
