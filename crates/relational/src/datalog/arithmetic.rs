//! Arithmetic as SWI-Prolog does it with its default flags, as far as 64 bits reach.

use super::compile::Argument;
use crate::database::Constant;
use std::cmp::Ordering;

const NO_NUMBER: &str = "a rule computes with something that is no plain number";
const UNDEFINED: &str = "a rule divides by zero or computes another undefined number, which is an error in Prolog";
const NOT_WHOLE: &str = "a rule needs a whole number and gets a decimal one, which is an error in Prolog";
const TOO_LARGE: &str = "a rule computes a whole number of more than 64 bits";
const MIXED_TIE: &str = "a rule takes the least or the greatest of a whole number and an equal decimal one";

/// What an expression comes to, or why that cannot be said.
pub(super) type Computed<T> = Result<T, &'static str>;

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Leaf(Argument),
    Unary(fn(Number) -> Computed<Number>, Box<Expression>),
    Binary(fn(Number, Number) -> Computed<Number>, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Integer(i64),
    Float(f64),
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

impl Number {
    pub fn of(constant: &Constant) -> Computed<Self> {
        match constant {
            &Constant::Integer(number) => Ok(Self::Integer(number)),
            &Constant::Float(number) => Ok(Self::Float(number)),
            Constant::Atom(name) if &**name == "pi" => Ok(Self::Float(std::f64::consts::PI)),
            Constant::Atom(name) if &**name == "e" => Ok(Self::Float(std::f64::consts::E)),
            Constant::Atom(name) if &**name == "epsilon" => Ok(Self::Float(f64::EPSILON)),
            _ => Err(NO_NUMBER),
        }
    }

    pub fn constant(self) -> Constant {
        match self {
            Self::Integer(number) => Constant::Integer(number),
            Self::Float(number) => Constant::Float(number),
        }
    }

    /// Whole numbers are compared as such, since large ones differ in digits that a float lacks.
    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(&b),
            _ => self.float().partial_cmp(&other.float()).unwrap_or(Ordering::Equal),
        }
    }

    fn float(self) -> f64 {
        match self {
            Self::Integer(number) => number as f64,
            Self::Float(number) => number,
        }
    }

    /// By one function if it is whole, and else by the other.
    fn map(self, whole: fn(i64) -> Option<i64>, decimal: fn(f64) -> f64) -> Computed<Self> {
        match self {
            Self::Integer(number) => whole(number).map(Self::Integer).ok_or(TOO_LARGE),
            Self::Float(number) => finite(decimal(number)),
        }
    }

    fn combine(self, other: Self, whole: fn(i64, i64) -> Option<i64>, decimal: fn(f64, f64) -> f64) -> Computed<Self> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => whole(a, b).map(Self::Integer).ok_or(TOO_LARGE),
            _ => finite(decimal(self.float(), other.float())),
        }
    }

    fn rounded(self, round: fn(f64) -> f64) -> Computed<Self> {
        match self {
            Self::Float(number) if number.abs() >= i64::MAX as f64 => Err(TOO_LARGE),
            Self::Float(number) => Ok(Self::Integer(round(number) as i64)),
            whole => Ok(whole),
        }
    }

    /// One of the divisions of whole numbers.
    fn divided(self, other: Self, divide: fn(i64, i64) -> Option<i64>) -> Computed<Self> {
        match (self, other) {
            (Self::Integer(_), Self::Integer(0)) => Err(UNDEFINED),
            (Self::Integer(a), Self::Integer(b)) => divide(a, b).map(Self::Integer).ok_or(TOO_LARGE),
            _ => Err(NOT_WHOLE),
        }
    }

    /// The one that has this order to the other.
    fn extreme(self, other: Self, wanted: Ordering) -> Computed<Self> {
        match self.compare(other) {
            Ordering::Equal if self.constant().to_string() != other.constant().to_string() => Err(MIXED_TIE),
            order => Ok(if order == wanted { self } else { other }),
        }
    }
}

fn finite(number: f64) -> Computed<Number> {
    number.is_finite().then_some(Number::Float(number)).ok_or(UNDEFINED)
}

/// It has the sign of the divisor.
fn modulo(a: i64, b: i64) -> Option<i64> {
    a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
}

pub(super) fn unary(name: &str) -> Option<fn(Number) -> Computed<Number>> {
    Some(match name {
        "+" => Ok,
        "-" => |a| a.map(i64::checked_neg, |a| -a),
        "abs" => |a| a.map(i64::checked_abs, f64::abs),
        "float" => |a| finite(a.float()),
        "sqrt" => |a| finite(a.float().sqrt()),
        "floor" => |a| a.rounded(f64::floor),
        "ceiling" => |a| a.rounded(f64::ceil),
        "truncate" => |a| a.rounded(f64::trunc),
        "round" | "integer" => |a| a.rounded(f64::round),
        _ => return None,
    })
}

pub(super) fn binary(name: &str) -> Option<fn(Number, Number) -> Computed<Number>> {
    Some(match name {
        "+" => |a, b| a.combine(b, i64::checked_add, |a, b| a + b),
        "-" => |a, b| a.combine(b, i64::checked_sub, |a, b| a - b),
        "*" => |a, b| a.combine(b, i64::checked_mul, |a, b| a * b),
        "/" => |a, b| match a.divided(b, i64::checked_rem) {
            Ok(Number::Integer(0)) => a.divided(b, i64::checked_div),
            Err(TOO_LARGE) => Err(TOO_LARGE),
            _ => finite(a.float() / b.float()),
        },
        "//" => |a, b| a.divided(b, i64::checked_div),
        "rem" => |a, b| a.divided(b, i64::checked_rem),
        "mod" => |a, b| a.divided(b, modulo),
        "div" => |a, b| a.divided(b, |a, b| a.checked_sub(modulo(a, b)?)?.checked_div(b)),
        "min" => |a, b| a.extreme(b, Ordering::Less),
        "max" => |a, b| a.extreme(b, Ordering::Greater),
        "**" | "^" => |a, b| match b {
            // What other powers come to depends on Prolog's flags and version.
            Number::Integer(1..) => a.combine(b, |a, b| a.checked_pow(b.try_into().ok()?), f64::powf),
            _ => Err("a rule raises to a power that is no whole number above 0"),
        },
        _ => return None,
    })
}

impl Expression {
    pub fn variables(&self) -> Vec<usize> {
        match self {
            Self::Leaf(arg) => arg.variable().into_iter().collect(),
            Self::Unary(_, operand) => operand.variables(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::variables).collect(),
        }
    }

    pub fn renamed(&self, rename: &dyn Fn(usize) -> usize) -> Self {
        match self {
            Self::Leaf(arg) => Self::Leaf(arg.renamed(rename)),
            Self::Unary(function, operand) => Self::Unary(*function, operand.renamed(rename).into()),
            Self::Binary(function, operands) => {
                Self::Binary(*function, operands.each_ref().map(|it| it.renamed(rename)).into())
            }
        }
    }

    pub fn value<'a>(&self, leaf: &impl Fn(Argument) -> &'a Constant) -> Computed<Number> {
        match self {
            Self::Leaf(arg) => Number::of(leaf(*arg)),
            Self::Unary(function, operand) => function(operand.value(leaf)?),
            Self::Binary(function, operands) => function(operands[0].value(leaf)?, operands[1].value(leaf)?),
        }
    }
}
