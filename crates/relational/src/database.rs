use crate::datalog::{Positions, position};
use crate::prolog::{Atom, Term};
use hashbrown::HashMap;
use indubi_logic::{Name, Value};
use std::borrow::Cow;
use std::fmt;

/// A ground term, by its number in [`Constants`].
pub(crate) type Id = u32;

/// A ground term. A list or a structure is one constant, known by its text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Constant {
    Atom(Name),
    Integer(i64),
    Float(f64),
    Structure(Name),
}

impl Constant {
    pub fn of(term: &Term) -> Self {
        match term {
            Term::Atom(name) => Self::Atom(Name::from(&**name)),
            Term::Integer(number) => Self::Integer(*number),
            Term::Float(number) => Self::Float(*number),
            other => Self::Structure(other.to_string().into()),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it is a list or a compound term, and no text or wide number.
    pub fn has_parts(&self) -> bool {
        matches!(self, Self::Structure(text) if text.ends_with([']', ')']))
    }

    /// Whether it is a number that 64 bits don't hold.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Structure(text) if !text.ends_with([']', ')', '"']))
    }

    /// It as the value of a nominal descriptor. Different constants give different values.
    pub fn category(&self) -> Value {
        match self {
            Self::Integer(number) if number.unsigned_abs() < 1 << 53 => Value::Number(*number as f64),
            Self::Atom(name) if !is_spelled_out(name) => Value::Symbol(name.clone()),
            other => Value::from(&*other.to_string()),
        }
    }

    /// Its text without quotes.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Self::Atom(name) | Self::Structure(name) => Cow::Borrowed(name),
            number => number.to_string().into(),
        }
    }
}

/// Whether a category's symbol is the Prolog text of its constant, as `[a,b]` is, and not just the name of an atom.
pub(crate) fn is_spelled_out(symbol: &str) -> bool {
    let is_plain = symbol.starts_with(char::is_alphabetic) && !symbol.ends_with(')');
    !is_plain && Term::parse(symbol).is_some_and(|term| term.is_ground() && term.to_string() == symbol)
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Atom(name) => Atom(name).fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Float(number) => Term::Float(*number).fmt(f),
            Self::Structure(text) => f.write_str(text),
        }
    }
}

/// Gives equal constants equal numbers. As in Prolog, `1` and `1.0` differ.
#[derive(Debug, Default)]
pub(crate) struct Constants {
    all: Vec<Constant>,
    atoms: HashMap<Name, Id>,
    integers: HashMap<i64, Id>,
    floats: HashMap<u64, Id>,
    structures: HashMap<Name, Id>,
}

impl Constants {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn find(&self, constant: &Constant) -> Option<Id> {
        match constant {
            Constant::Atom(name) => self.atoms.get(name),
            Constant::Integer(number) => self.integers.get(number),
            Constant::Float(number) => self.floats.get(&number.to_bits()),
            Constant::Structure(text) => self.structures.get(text),
        }
        .copied()
    }

    pub fn intern(&mut self, constant: Constant) -> Id {
        let next = self.all.len() as Id;
        let id = *match &constant {
            Constant::Atom(name) => self.atoms.entry(name.clone()).or_insert(next),
            Constant::Integer(number) => self.integers.entry(*number).or_insert(next),
            Constant::Float(number) => self.floats.entry(number.to_bits()).or_insert(next),
            Constant::Structure(text) => self.structures.entry(text.clone()).or_insert(next),
        };
        if id == next {
            self.all.push(constant);
        }
        id
    }

    pub fn intern_term(&mut self, term: &Term) -> Id {
        let known = term.atom().and_then(|name| self.atoms.get(name)).copied();
        known.unwrap_or_else(|| self.intern(Constant::of(term)))
    }
}

impl std::ops::Index<Id> for Constants {
    type Output = Constant;

    fn index(&self, id: Id) -> &Constant {
        &self.all[id as usize]
    }
}

/// A predicate: its facts, and the rules that may add to them.
#[derive(Debug)]
pub(crate) struct Relation {
    pub name: Name,
    pub arity: usize,
    pub len: usize,
    cells: Vec<Id>,
    /// The heads and bodies of those that have not been evaluated yet.
    pub rules: Vec<(Term<'static>, Term<'static>)>,
    /// Why its facts cannot be listed. It then has none.
    pub fault: Option<String>,
    /// The arguments that must be bound for a call in Prolog to find just these facts.
    pub needs: Positions,
}

impl Relation {
    pub fn row(&self, row: usize) -> &[Id] {
        &self.cells[row * self.arity..][..self.arity]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Id]> + Clone {
        (0..self.len).map(|row| self.row(row))
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Id>) {
        self.cells.extend(row);
        self.len += 1;
    }

    pub fn needs(&self, at: usize) -> bool {
        self.needs & position(at) != 0
    }

    /// Gives it up, for the first reason that is found.
    pub fn spoil(&mut self, why: &str) {
        self.fault.get_or_insert_with(|| why.to_owned());
        (self.len, self.cells, self.rules) = Default::default();
    }
}

/// The background of a task.
#[derive(Debug, Default)]
pub(crate) struct Database {
    pub constants: Constants,
    pub relations: Vec<Relation>,
    by_name: HashMap<Name, Vec<usize>>,
}

impl Database {
    pub fn find(&self, name: &str, arity: usize) -> Option<usize> {
        self.by_name.get(name)?.iter().copied().find(|&at| self.relations[at].arity == arity)
    }

    pub fn relation(&self, name: &str, arity: usize) -> Option<&Relation> {
        self.find(name, arity).map(|at| &self.relations[at])
    }

    pub fn declare(&mut self, name: &str, arity: usize) -> usize {
        self.find(name, arity).unwrap_or_else(|| {
            let name = Name::from(name);
            self.by_name.entry(name.clone()).or_default().push(self.relations.len());
            let (len, cells, rules, fault, needs) = Default::default();
            self.relations.push(Relation { name, arity, len, cells, rules, fault, needs });
            self.relations.len() - 1
        })
    }

    /// Adds a fact or a rule, unless the head names no predicate.
    pub fn assert(&mut self, head: &Term, body: Option<&Term>) {
        let Some((name, args)) = head.call() else { return };
        let at = self.declare(name, args.len());
        match body {
            _ if self.relations[at].fault.is_some() => {}
            None if head.is_ground() => self.relations[at].push(args.iter().map(|arg| self.constants.intern_term(arg))),
            _ => self.relations[at].rules.push((head.owned(), body.map_or(Term::Atom("true".into()), Term::owned))),
        }
    }

    /// Gives up the predicate of a head, with so many more arguments, because a clause of it cannot be used.
    pub fn spoil(&mut self, head: &Term, more: usize, why: &str) {
        if let Some((name, args)) = head.in_user().call() {
            let at = self.declare(name, args.len() + more);
            self.relations[at].spoil(why);
        }
    }
}
