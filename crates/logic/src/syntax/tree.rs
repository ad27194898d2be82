//! The text as parsed, with places, before anything is checked.

use crate::{Name, Value};

pub type Span = std::ops::Range<usize>;

pub enum Statement<'a> {
    Format(Term<'a>),
    Setting(Term<'a>, Term<'a>),
    Descriptor(Declaration<'a>),
    Concept(Declaration<'a>),
    Clause(Clause<'a>),
}

pub struct Declaration<'a> {
    pub name: Term<'a>,
    pub arity: Term<'a>,
    pub attributes: Vec<Attribute<'a>>,
}

/// A keyword with what follows it, such as `cost 2` or `real [0 .. 640]`.
pub struct Attribute<'a> {
    pub key: &'a str,
    pub argument: Argument<'a>,
    pub span: Span,
}

pub enum Argument<'a> {
    None,
    Number(f64),
    Range(Term<'a>, Term<'a>),
    Set(Vec<Item<'a>>),
}

/// A member of a set in a declaration: `a`, `a: 0.5` or `a {b, c}`.
pub struct Item<'a> {
    pub term: Term<'a>,
    pub share: Option<f64>,
    pub children: Vec<Item<'a>>,
}

/// A rule or an example, in either spelling.
pub struct Clause<'a> {
    pub name: Option<Term<'a>>,
    pub heads: Vec<Literal<'a>>,
    /// More than one only in the VL21 spelling, as a disjunction.
    pub bodies: Vec<Vec<Literal<'a>>>,
    pub attributes: Vec<Attribute<'a>>,
    pub vl21: bool,
}

pub struct Literal<'a> {
    pub descriptor: Term<'a>,
    pub args: Vec<Term<'a>>,
    pub condition: Condition<'a>,
    pub weight: Option<f64>,
    pub span: Span,
}

pub enum Condition<'a> {
    True,
    Unknown,
    Is(Term<'a>),
    OneOf(Vec<Term<'a>>),
    Between(Term<'a>, Term<'a>),
    Compare(fn(Value) -> crate::Reference, Term<'a>),
}

pub struct Term<'a> {
    pub kind: TermKind<'a>,
    pub span: Span,
}

pub enum TermKind<'a> {
    Word(&'a str),
    Quoted(Name),
    Number((f64, &'a str)),
}

impl Term<'_> {
    pub fn text(&self) -> &str {
        match &self.kind {
            TermKind::Word(text) | TermKind::Number((_, text)) => text,
            TermKind::Quoted(text) => text,
        }
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.kind, TermKind::Word(word) if word.starts_with(char::is_uppercase))
    }
}
