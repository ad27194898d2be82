//! The goals of one clause, in an order that binds each variable before it is tested.

use super::{number, term, value};
use crate::prolog::join;
use indubi_classify::Classifier;
use indubi_logic::{Clause, Domain, Literal, Name, Reference, Schema, Value};

/// The starts of the goals that `known.pl` and `fixpoint.pl` define.
pub(super) const KNOWN: &str = "indubi_known(";
pub(super) const HOLDS: &str = "indubi_holds(";

/// The values that a literal accepts.
pub(super) enum Accepted<'a> {
    Numbers(&'a Reference),
    Symbols(Vec<&'a Value>),
}

impl<'a> Accepted<'a> {
    pub fn new(literal: &'a Literal, schema: &'a Schema) -> Self {
        match schema.get(literal.descriptor()).map(|it| it.domain()) {
            Some(domain) if domain.is_numeric() => Self::Numbers(literal.reference()),
            domain => Self::Symbols(domain.map(|it| symbols(it, literal.reference())).unwrap_or_default()),
        }
    }

    pub fn includes(&self, truth: bool) -> bool {
        matches!(self, Self::Symbols(values) if values.contains(&&truth.into()))
    }

    /// The goals that test a term.
    pub fn tests(&self, tested: &str, spell: fn(&Value) -> String) -> String {
        let reference = match self {
            Self::Symbols(values) => {
                return format!("memberchk({tested}, [{}])", join(values.iter().map(|it| spell(it)), ", "));
            }
            Self::Numbers(reference) => reference,
        };
        let compare = |operator: &str, end: &Value| {
            end.as_number().map_or("fail".into(), |end| format!("{tested} {operator} {}", number(end)))
        };
        let test = match reference {
            Reference::Between(low, high) => format!("{}, {}", compare(">=", low), compare("=<", high)),
            Reference::Below(end) => compare("<", end),
            Reference::AtMost(end) => compare("=<", end),
            Reference::Above(end) => compare(">", end),
            Reference::AtLeast(end) => compare(">=", end),
            Reference::Is(only) => compare("=:=", only),
            several => format!("({})", join(several.values().map(|it| compare("=:=", it)), " ; ")),
        };
        format!("number({tested}), {test}")
    }
}

/// The leaves that a reference stands for, and the inner nodes of a tree that have no others.
fn symbols<'a>(domain: &'a Domain, reference: &Reference) -> Vec<&'a Value> {
    let (at, count) = (|value: &Value| domain.positions(value), domain.values().len());
    let ranges: Vec<std::ops::Range<usize>> = match reference {
        Reference::Between(low, high) => Vec::from_iter(at(low).zip(at(high)).map(|(low, high)| low.start..high.end)),
        Reference::Below(end) => Vec::from_iter(at(end).map(|end| 0..end.start)),
        Reference::AtMost(end) => Vec::from_iter(at(end).map(|end| 0..end.end)),
        Reference::Above(end) => Vec::from_iter(at(end).map(|end| end.end..count)),
        Reference::AtLeast(end) => Vec::from_iter(at(end).map(|end| end.start..count)),
        listed => listed.values().filter_map(at).collect(),
    };
    let nodes = domain.values().zip(0..).map(|(leaf, at)| (leaf, at..at + 1)).chain(domain.inner_nodes());
    let is_accepted = |leaf: usize| ranges.iter().any(|range| range.contains(&leaf));
    nodes.filter(|node| node.1.clone().all(is_accepted)).map(|node| node.0).collect()
}

/// `A` to `Z`, then `A1` and so on.
pub(super) fn letter(at: usize) -> String {
    let letter = char::from(b'A' + (at % 26) as u8);
    if at < 26 { letter.into() } else { format!("{letter}{}", at / 26) }
}

/// A clause on its way into Prolog. Variables are known by their position in [`Clause::variables`].
pub(super) struct Body<'a> {
    variables: Vec<&'a Name>,
    pub head: Vec<usize>,
    pub bound: Vec<usize>,
    waiting: Vec<&'a Literal>,
    pub goals: Vec<String>,
    values: usize,
    may_coincide: bool,
}

impl<'a> Body<'a> {
    pub fn new(clause: &'a Clause) -> Self {
        let (variables, waiting) = (clause.variables(), clause.body().iter().collect());
        let (head, bound, goals) = Default::default();
        let mut body = Self { variables, waiting, head, bound, goals, values: 0, may_coincide: clause.may_coincide() };
        body.head = body.args(clause.head());
        body
    }

    pub fn args(&self, literal: &Literal) -> Vec<usize> {
        literal.args().iter().filter_map(|arg| self.variables.iter().position(|&it| it == arg)).collect()
    }

    /// The literals that are still to be added: first those that bring in no variable, then those that have a known one.
    pub fn waiting(&self) -> Vec<&'a Literal> {
        let rank = |literal: &&Literal| {
            let (args, is_known) =
                (self.args(literal), |arg: &usize| self.bound.contains(arg) || self.head.contains(arg));
            (!args.iter().all(is_known), !args.iter().any(|arg| self.bound.contains(arg)), !args.iter().any(is_known))
        };
        let mut waiting = self.waiting.clone();
        waiting.sort_by_key(rank);
        waiting
    }

    pub fn take(&mut self, literal: &Literal) {
        self.waiting.retain(|other| !std::ptr::eq(*other, literal));
    }

    /// Notes that these variables are bound, and spells out object identity with those that they could equal.
    pub fn bind(&mut self, args: &[usize], may_equal: impl Fn(usize, usize) -> bool) {
        for &new in args {
            if !self.bound.contains(&new) {
                let rivals = self.bound.iter().filter(|&&old| !self.may_coincide && may_equal(new, old));
                let tests = join(rivals.map(|&old| format!("{} \\== {}", letter(new), letter(old))), ", ");
                self.goals.extend(Some(tests).filter(|it| !it.is_empty()));
                self.bound.push(new);
            }
        }
    }

    pub fn fresh_value(&mut self) -> String {
        self.values += 1;
        format!("Value{}", self.values)
    }

    /// What stands for the value in a goal, and the tests that must follow the goal.
    pub fn value(&mut self, accepted: &Accepted, spell: fn(&Value) -> String) -> (String, String) {
        match accepted {
            Accepted::Symbols(values) if values.len() == 1 => (spell(values[0]), String::new()),
            _ => {
                let variable = self.fresh_value();
                (variable.clone(), format!(", {}", accepted.tests(&variable, spell)))
            }
        }
    }
}

/// The goals of a clause over the facts that [`facts_to_prolog`](super::facts_to_prolog) writes.
pub(super) fn over_facts(clause: &Clause, schema: &Schema, classifier: &Classifier) -> Vec<String> {
    let (mut body, own) = (Body::new(clause), clause.head().descriptor());
    // A recursive clause is also called to find its head's objects, which can be told apart only once they are found.
    if !classifier.is_recursive(own) {
        body.bind(&body.head.clone(), |_, _| true);
    }
    while let Some(&literal) = body.waiting().first() {
        body.take(literal);
        let (name, args, accepted) = (literal.descriptor(), body.args(literal), Accepted::new(literal, schema));
        let tested = term(name, args.iter().map(|&it| letter(it)));
        let goal = if classifier.is_recursive(name) && accepted.includes(true) && !accepted.includes(false) {
            format!("{HOLDS}Example, {tested})")
        } else {
            let (value, tests) = body.value(&accepted, value);
            if classifier.concepts().any(|concept| concept.name() == name) {
                let pass = if name == own { 1 } else { 2 };
                format!("{KNOWN}{pass}, Example, {tested}, {value}){tests}")
            } else {
                format!("indubi_fact(Example, {tested}, {value}){tests}")
            }
        };
        body.goals.push(goal);
        body.bind(&args, |_, _| true);
    }
    body.goals
}
