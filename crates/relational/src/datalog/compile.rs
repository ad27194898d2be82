//! From Prolog rules to conjunctions of goals, in their written order.

use super::arithmetic::{Comparison, Expression, binary, unary};
use super::binding::{UNBOUND, resolve};
use super::twins::with_twins_merged;
use crate::database::{Constant, Database, Id};
use crate::prolog::Term;
use hashbrown::HashMap;

const MAX_ALTERNATIVES: usize = 256;
const MAX_GOALS: usize = 256;
const MAX_UNFOLDING: usize = 4;
pub(crate) const LISTS: &str = "a rule takes lists or other structures apart";
pub(super) const CUT: &str = "a rule uses a cut or if-then-else";
const TOO_LARGE: &str = "a rule has more than 256 goals or alternatives";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Argument {
    Variable(usize),
    Constant(Id),
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// `bound` lists the positions that are known when it is reached.
    Fact {
        relation: usize,
        args: Vec<Argument>,
        bound: Vec<usize>,
    },
    Not(Vec<Goal>),
    Unify(Argument, Argument),
    /// `==` and `nonvar`, which [`resolve`] replaces.
    Same(Argument, Argument),
    IsBound(Argument),
    /// `dif`, which waits until both are bound.
    Dif(Argument, Argument),
    Is(Argument, Expression),
    Compare(Comparison, Expression, Expression),
    Type(fn(&Constant) -> bool, Argument),
}

#[derive(Debug)]
pub(super) struct Rule {
    pub relation: usize,
    pub head: Vec<Argument>,
    pub body: Vec<Goal>,
    pub variables: usize,
}

/// A disjunction of conjunctions.
type Alternatives = Vec<Vec<Goal>>;
type Scope = HashMap<String, usize>;

impl Argument {
    pub fn variable(self) -> Option<usize> {
        if let Self::Variable(variable) = self { Some(variable) } else { None }
    }

    pub fn renamed(self, rename: &dyn Fn(usize) -> usize) -> Self {
        self.variable().map_or(self, |variable| Self::Variable(rename(variable)))
    }
}

impl Goal {
    pub fn variables(&self) -> Vec<usize> {
        match self {
            Self::Fact { args, .. } => args.iter().filter_map(|arg| arg.variable()).collect(),
            Self::Not(goals) => goals.iter().flat_map(Self::variables).collect(),
            Self::Unify(a, b) | Self::Same(a, b) | Self::Dif(a, b) => {
                [a, b].iter().filter_map(|arg| arg.variable()).collect()
            }
            Self::Is(result, value) => value.variables().into_iter().chain(result.variable()).collect(),
            Self::Compare(_, a, b) => [a.variables(), b.variables()].concat(),
            Self::Type(_, arg) | Self::IsBound(arg) => arg.variable().into_iter().collect(),
        }
    }

    pub fn renamed(&self, rename: &dyn Fn(usize) -> usize) -> Self {
        let new = |arg: &Argument| arg.renamed(rename);
        match self {
            Self::Fact { relation, args, bound } => {
                Self::Fact { relation: *relation, args: args.iter().map(new).collect(), bound: bound.clone() }
            }
            Self::Not(goals) => Self::Not(goals.iter().map(|goal| goal.renamed(rename)).collect()),
            Self::Unify(a, b) => Self::Unify(new(a), new(b)),
            Self::Same(a, b) => Self::Same(new(a), new(b)),
            Self::Dif(a, b) => Self::Dif(new(a), new(b)),
            Self::IsBound(arg) => Self::IsBound(new(arg)),
            Self::Is(result, value) => Self::Is(new(result), value.renamed(rename)),
            Self::Compare(comparison, a, b) => Self::Compare(*comparison, a.renamed(rename), b.renamed(rename)),
            Self::Type(test, arg) => Self::Type(*test, new(arg)),
        }
    }

    /// The relations that it reads.
    pub fn calls(&self) -> Vec<usize> {
        match self {
            Self::Fact { relation, .. } => vec![*relation],
            Self::Not(goals) => goals.iter().flat_map(Self::calls).collect(),
            _ => Vec::new(),
        }
    }
}

pub(super) struct Compiler<'a> {
    database: &'a mut Database,
    variables: usize,
    /// Whether a relation's rules are tests, like those of `gteq`, to be unfolded where they are called.
    tests: HashMap<usize, bool>,
    depth: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(database: &'a mut Database) -> Self {
        Self { database, variables: 0, tests: HashMap::new(), depth: 0 }
    }

    /// The rules of a relation, or why they are not Datalog.
    pub fn rules(&mut self, relation: usize) -> Result<Vec<Rule>, String> {
        if let Some(fault) = &self.database.relations[relation].fault {
            return Err(fault.clone());
        }
        let mut rules = Vec::new();
        for (head, body) in with_twins_merged(&self.database.relations[relation].rules) {
            self.variables = 0;
            let (head, alternatives) = self.clause(&head, &body)?;
            let rule = |body| Rule { relation, head: head.clone(), body, variables: self.variables };
            rules.extend(alternatives.into_iter().map(rule));
        }
        Ok(rules)
    }

    fn clause(&mut self, head: &Term, body: &Term) -> Result<(Vec<Argument>, Alternatives), String> {
        let scope = &mut Scope::new();
        let head = self.arguments(head.call().unwrap_or_default().1, scope)?;
        Ok((head, self.goal(body, scope)?))
    }

    fn argument(&mut self, term: &Term, scope: &mut Scope) -> Result<Argument, String> {
        match term {
            Term::Variable(name) => {
                let fresh = self.variables;
                let variable = if name == "_" { fresh } else { *scope.entry(name.to_string()).or_insert(fresh) };
                self.variables += usize::from(variable == fresh);
                Ok(Argument::Variable(variable))
            }
            _ if term.is_ground() => Ok(Argument::Constant(self.database.constants.intern_term(term))),
            _ => Err(LISTS.to_owned()),
        }
    }

    fn arguments(&mut self, terms: &[Term], scope: &mut Scope) -> Result<Vec<Argument>, String> {
        terms.iter().map(|term| self.argument(term, scope)).collect()
    }

    fn expression(&mut self, term: &Term, scope: &mut Scope) -> Result<Expression, String> {
        match (term, term.call().unwrap_or_default()) {
            (Term::Compound(..), (name, [a])) if let Some(function) = unary(name) => {
                Ok(Expression::Unary(function, self.expression(a, scope)?.into()))
            }
            (Term::Compound(..), (name, [a, b])) if let Some(function) = binary(name) => {
                Ok(Expression::Binary(function, [self.expression(a, scope)?, self.expression(b, scope)?].into()))
            }
            (Term::Atom(_), ("pi" | "e" | "epsilon", _)) => self.argument(term, scope).map(Expression::Leaf),
            (Term::Atom(_) | Term::Compound(..), (name, args)) => {
                Err(format!("a rule uses the arithmetic function {name}/{}", args.len()))
            }
            _ => self.argument(term, scope).map(Expression::Leaf),
        }
    }

    fn goal(&mut self, term: &Term, scope: &mut Scope) -> Result<Alternatives, String> {
        let (name, args) = term.in_user().call().ok_or("a rule calls a variable")?;
        // Only the predicates of the ISO standard are safe from being defined anew.
        let is_redefined = self.database.find(name, args.len()).is_some();
        let goal = match (name, args) {
            ("nonvar" | "ground", [arg]) => Goal::IsBound(self.argument(arg, scope)?),
            ("var", [arg]) => Goal::Not(vec![Goal::IsBound(self.argument(arg, scope)?)]),
            ("true", []) => return Ok(vec![Vec::new()]),
            ("fail" | "false", []) => return Ok(Vec::new()),
            ("!", []) | ("->" | "*->", [_, _]) => return Err(CUT.to_owned()),
            (",", _) => return args.iter().try_fold(vec![Vec::new()], |all, it| conjoin(&all, &self.goal(it, scope)?)),
            (";" | "|", [a, b]) => return Ok([self.goal(a, scope)?, self.goal(b, scope)?].concat()),
            ("\\+" | "not", [inner]) if name != "not" || !is_redefined => {
                return Ok(vec![self.goal(inner, scope)?.into_iter().map(Goal::Not).collect()]);
            }
            ("=", [a, b]) => Goal::Unify(self.argument(a, scope)?, self.argument(b, scope)?),
            ("==", [a, b]) => Goal::Same(self.argument(a, scope)?, self.argument(b, scope)?),
            ("\\=", [a, b]) => Goal::Not(vec![Goal::Unify(self.argument(a, scope)?, self.argument(b, scope)?)]),
            ("\\==", [a, b]) => Goal::Not(vec![Goal::Same(self.argument(a, scope)?, self.argument(b, scope)?)]),
            ("dif", [a, b]) if !is_redefined => Goal::Dif(self.argument(a, scope)?, self.argument(b, scope)?),
            ("is", [result, value]) => Goal::Is(self.argument(result, scope)?, self.expression(value, scope)?),
            (_, [a, b]) if let Some(comparison) = Comparison::named(name) => {
                Goal::Compare(comparison, self.expression(a, scope)?, self.expression(b, scope)?)
            }
            (_, [arg]) if let Some(test) = type_test(name) => Goal::Type(test, self.argument(arg, scope)?),
            _ => {
                let relation = self.database.find(name, args.len());
                let relation = relation
                    .ok_or_else(|| format!("a rule calls {name}/{}, which the files do not define", args.len()))?;
                let args = self.arguments(args, scope)?;
                if self.depth < MAX_UNFOLDING && self.is_test(relation) {
                    return self.unfold(relation, args);
                }
                Goal::Fact { relation, args, bound: Vec::new() }
            }
        };
        Ok(vec![vec![goal]])
    }

    fn is_test(&mut self, relation: usize) -> bool {
        if let Some(&known) = self.tests.get(&relation) {
            return known;
        }
        self.tests.insert(relation, false);
        let variables = self.variables;
        self.depth += 1;
        let is_unbound = |rule: &Rule| resolve(rule, &|_| 0).is_err_and(|why| why == UNBOUND);
        let test = self.database.relations[relation].len == 0
            && self.rules(relation).is_ok_and(|it| it.iter().any(is_unbound));
        (self.variables, self.depth) = (variables, self.depth - 1);
        self.tests.insert(relation, test);
        test
    }

    fn unfold(&mut self, relation: usize, args: Vec<Argument>) -> Result<Alternatives, String> {
        self.depth += 1;
        let rules = self.database.relations[relation].rules.clone();
        let unfolded = rules.iter().try_fold(Vec::new(), |mut all: Alternatives, (head, body)| {
            let (head, body) = self.clause(head, body)?;
            all.extend(conjoin(&[head.into_iter().zip(&args).map(|(a, &b)| Goal::Unify(a, b)).collect()], &body)?);
            if all.len() > MAX_ALTERNATIVES { Err(TOO_LARGE.to_owned()) } else { Ok(all) }
        });
        self.depth -= 1;
        unfolded
    }
}

fn type_test(name: &str) -> Option<fn(&Constant) -> bool> {
    Some(match name {
        "number" => |it| it.number().is_some(),
        "integer" => |it| matches!(it, Constant::Integer(_)),
        "float" => |it| matches!(it, Constant::Float(_)),
        "atom" => |it| matches!(it, Constant::Atom(_)),
        "atomic" => |it| !it.has_parts() || it.name() == "[]",
        _ => return None,
    })
}

fn conjoin(left: &[Vec<Goal>], right: &[Vec<Goal>]) -> Result<Alternatives, String> {
    let longest = |side: &[Vec<Goal>]| side.iter().map(Vec::len).max().unwrap_or(0);
    if left.len() * right.len() > MAX_ALTERNATIVES || longest(left) + longest(right) > MAX_GOALS {
        return Err(TOO_LARGE.to_owned());
    }
    Ok(left.iter().flat_map(|a| right.iter().map(move |b| [a.as_slice(), b].concat())).collect())
}
