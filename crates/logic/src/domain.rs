use crate::{Error, Value};
use hashbrown::DefaultHashBuilder;
use indexmap::{IndexMap, IndexSet};
use std::ops::Range;

/// The type of a domain, which says what "near" means in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DomainKind {
    /// `false` and `true`.
    Boolean,
    /// Symbols without an order.
    Nominal,
    /// Symbols in order.
    Ordinal,
    /// Whole numbers.
    Integer,
    /// Real numbers.
    Real,
    /// A hierarchy of symbols, in which a node stands for its leaves.
    Tree,
    /// A hierarchy whose leaves are in order.
    OrderedTree,
}

/// A node of a tree domain.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub(crate) value: Value,
    pub(crate) children: Vec<Node>,
}

impl Node {
    /// A node; one without children is a leaf.
    pub fn new(value: impl Into<Value>, children: Vec<Node>) -> Self {
        Self { value: value.into(), children }
    }
}

/// The values that a descriptor can take.
///
/// A domain is closed unless it is made [`open`](Self::open): a value outside a closed domain is an error.
#[derive(Clone, Debug)]
pub struct Domain {
    kind: DomainKind,
    open: bool,
    range: Option<(f64, f64)>,
    leaves: IndexSet<Value, DefaultHashBuilder>,
    inner: IndexMap<Value, Range<usize>, DefaultHashBuilder>,
    roots: Vec<Node>,
}

impl Domain {
    /// An open domain with no values yet, to be filled by inference.
    pub fn unknown(kind: DomainKind) -> Self {
        let boolean = kind == DomainKind::Boolean;
        let leaves = [false, true].into_iter().filter(|_| boolean).map(Value::Bool).collect();
        Self { kind, open: !boolean, range: None, leaves, inner: IndexMap::default(), roots: Vec::new() }
    }

    /// `false` and `true`.
    pub fn boolean() -> Self {
        Self::unknown(DomainKind::Boolean)
    }

    /// These values, without an order.
    pub fn nominal(values: impl IntoIterator<Item = impl Into<Value>>) -> Result<Self, Error> {
        Self::of_nodes(DomainKind::Nominal, values.into_iter().map(|value| Node::new(value, Vec::new())).collect())
    }

    /// These values, least first.
    pub fn ordinal(values: impl IntoIterator<Item = impl Into<Value>>) -> Result<Self, Error> {
        Ok(Self { kind: DomainKind::Ordinal, ..Self::nominal(values)? })
    }

    /// A hierarchy, whose leaves are in order if `ordered`.
    pub fn tree(roots: Vec<Node>, ordered: bool) -> Result<Self, Error> {
        Self::of_nodes(if ordered { DomainKind::OrderedTree } else { DomainKind::Tree }, roots)
    }

    /// The real numbers from `low` to `high`.
    pub fn real(low: f64, high: f64) -> Result<Self, Error> {
        if !(low.is_finite() && high.is_finite() && low <= high) {
            return Err(Error::EmptyDomain);
        }
        Ok(Self { open: false, range: Some((low, high)), ..Self::unknown(DomainKind::Real) })
    }

    /// The whole numbers from `low` to `high`.
    pub fn integer(low: f64, high: f64) -> Result<Self, Error> {
        let domain = Self { kind: DomainKind::Integer, ..Self::real(low, high)? };
        if low.fract() == 0.0 && high.fract() == 0.0 { Ok(domain) } else { Err(Error::FractionalRange) }
    }

    /// The same values, but others are allowed too: an unseen symbol is a mismatch, and a number widens the range.
    pub fn open(self) -> Self {
        Self { open: self.kind != DomainKind::Boolean, ..self }
    }

    /// Its type.
    pub fn kind(&self) -> DomainKind {
        self.kind
    }

    /// Whether values outside it are allowed.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Whether it is an integer or a real domain.
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, DomainKind::Integer | DomainKind::Real)
    }

    /// Whether intervals of it make sense.
    pub fn is_ordered(&self) -> bool {
        self.is_numeric() || matches!(self.kind, DomainKind::Ordinal | DomainKind::OrderedTree)
    }

    /// The ends of a numeric domain, once they are known.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.range
    }

    /// The values of a symbolic domain by position; of a tree, its leaves.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> {
        self.leaves.iter()
    }

    /// The value at a position of a symbolic domain.
    pub fn value(&self, position: usize) -> Option<&Value> {
        self.leaves.get_index(position)
    }

    /// The positions that a symbol stands for: one, or those of the leaves under an inner node.
    pub fn positions(&self, value: &Value) -> Option<Range<usize>> {
        self.leaves.get_index_of(value).map(|at| at..at + 1).or_else(|| self.inner.get(value).cloned())
    }

    /// The inner nodes of a tree with the positions of their leaves, children before their parents.
    pub fn inner_nodes(&self) -> impl Iterator<Item = (&Value, Range<usize>)> {
        self.inner.iter().map(|(value, leaves)| (value, leaves.clone()))
    }

    /// Whether the value is one of its own.
    pub fn contains(&self, value: &Value) -> bool {
        match (value, self.range) {
            (Value::Number(number), Some((low, high))) => {
                (low..=high).contains(number) && (self.kind == DomainKind::Real || number.fract() == 0.0)
            }
            _ => self.positions(value).is_some(),
        }
    }

    pub(crate) fn roots(&self) -> &[Node] {
        &self.roots
    }

    /// Whether it has no range or values yet, which are then inferred from data.
    pub fn is_unknown(&self) -> bool {
        self.range.is_none() && self.leaves.is_empty()
    }

    /// Takes in a value of the right type.
    pub(crate) fn widen(&mut self, value: &Value) {
        match *value {
            Value::Number(number) if self.is_numeric() => {
                let (low, high) = self.range.unwrap_or((number, number));
                self.range = Some((low.min(number), high.max(number)));
                if self.kind == DomainKind::Integer && number != number as i64 as f64 {
                    self.kind = DomainKind::Real;
                }
            }
            _ if self.kind == DomainKind::Nominal && !self.leaves.contains(value) => {
                self.leaves.insert(value.clone());
            }
            _ => {}
        }
    }

    /// Makes positions independent of the order in which values were seen.
    pub(crate) fn sort(&mut self) {
        if self.kind == DomainKind::Nominal {
            self.leaves.sort_unstable();
        }
    }

    fn of_nodes(kind: DomainKind, roots: Vec<Node>) -> Result<Self, Error> {
        let mut domain = Self { open: false, ..Self::unknown(kind) };
        roots.iter().try_for_each(|root| domain.number(root))?;
        if kind != DomainKind::Nominal {
            domain.roots = roots;
        }
        if domain.leaves.is_empty() { Err(Error::EmptyDomain) } else { Ok(domain) }
    }

    fn number(&mut self, node: &Node) -> Result<(), Error> {
        let first = self.leaves.len();
        node.children.iter().try_for_each(|child| self.number(child))?;
        if self.positions(&node.value).is_some() {
            return Err(Error::RepeatedValue(node.value.clone()));
        }
        if node.children.is_empty() {
            self.leaves.insert(node.value.clone());
        } else {
            self.inner.insert(node.value.clone(), first..self.leaves.len());
        }
        Ok(())
    }
}

impl PartialEq for Domain {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.open, self.range, &self.roots) == (other.kind, other.open, other.range, &other.roots)
            && self.values().eq(other.values())
    }
}
