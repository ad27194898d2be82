use super::compile::Argument;
use crate::database::Constant;
use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Leaf(Argument),
    Apply(Operator, Vec<Expression>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Abs,
}

/// The orderings of two numbers that satisfy a comparison.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison(pub fn(Ordering) -> bool);

impl Comparison {
    pub fn named(name: &str) -> Option<Self> {
        Some(Self(match name {
            "<" => Ordering::is_lt,
            ">" => Ordering::is_gt,
            "=<" => Ordering::is_le,
            ">=" => Ordering::is_ge,
            "=:=" => Ordering::is_eq,
            "=\\=" => Ordering::is_ne,
            _ => return None,
        }))
    }
}

impl Operator {
    pub fn named(name: &str, arity: usize) -> Option<Self> {
        Some(match (name, arity) {
            ("+", 2) => Self::Add,
            ("-", 2) => Self::Subtract,
            ("*", 2) => Self::Multiply,
            ("/", 2) => Self::Divide,
            ("-", 1) => Self::Negate,
            ("abs", 1) => Self::Abs,
            _ => return None,
        })
    }

    /// Whole numbers stay whole where the result is exact. A unary operator ignores `b`.
    fn apply(self, a: &Constant, b: &Constant) -> Option<Constant> {
        if let (&Constant::Integer(a), &Constant::Integer(b)) = (a, b) {
            let exact = match self {
                Self::Add => a.checked_add(b),
                Self::Subtract => a.checked_sub(b),
                Self::Multiply => a.checked_mul(b),
                Self::Divide => a.checked_div(b).filter(|_| a % b == 0),
                Self::Negate => a.checked_neg(),
                Self::Abs => a.checked_abs(),
            };
            if exact.is_some() {
                return exact.map(Constant::Integer);
            }
        }
        let (a, b) = (a.number()?, b.number()?);
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Negate => -a,
            Self::Abs => a.abs(),
        };
        result.is_finite().then_some(Constant::Float(result))
    }
}

impl Expression {
    pub fn variables(&self) -> Vec<usize> {
        match self {
            Self::Leaf(arg) => arg.variable().into_iter().collect(),
            Self::Apply(_, operands) => operands.iter().flat_map(Self::variables).collect(),
        }
    }

    /// Its value, or `None` where Prolog would raise an error.
    pub fn value(&self, leaf: &impl Fn(Argument) -> Constant) -> Option<Constant> {
        match self {
            Self::Leaf(arg) => Some(leaf(*arg)).filter(|it| it.number().is_some()),
            Self::Apply(operator, operands) => {
                let first = operands.first()?.value(leaf)?;
                let second = operands.get(1).map_or(Some(first.clone()), |it| it.value(leaf))?;
                operator.apply(&first, &second)
            }
        }
    }
}
