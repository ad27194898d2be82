//! What each descriptor means in a task's own predicates. A model carries this in its settings.

use crate::Error;
use crate::database::Constant;
use crate::prolog::{Atom, Term, join};
use indubi_logic::{Program, Value};
use std::collections::BTreeMap;
use std::fmt;

/// The setting that says what kind of task a program came from.
pub(crate) const TASK: &str = "task";
pub(crate) const TARGET: &str = "target";
const WORLD: &str = "world";
const LINK: &str = "link_";
const INPUTS: &str = "inputs_";
const MEANING: &str = "meaning_";

/// What one argument of a predicate stands for. Objects have a type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    /// `+type`: an argument of the descriptor, or where a link starts.
    Object(String),
    /// `-type`: where a link leads.
    Output(String),
    /// `head(type)`: the example's only object of this type, which the descriptor leaves out.
    Head(String),
    Category,
    Number,
    Fixed(Constant),
    Ignored,
}

/// A way to read the facts of a predicate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub predicate: String,
    pub cells: Vec<Cell>,
}

/// Where the facts of a descriptor come from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// The facts that fit. Without a value among its cells, it is `true` of them.
    Facts(Pattern),
    /// The same, and `false` of all other distinct objects of these types.
    Closed(Pattern),
    /// The sum of two numbers of one object.
    Sum(Pattern, Pattern),
    /// Whether two positions of the head hold the same constant of this type.
    Same(String),
    /// True of each object of this type, so that a clause can mention a head variable that it does not care about.
    Any(String),
    /// The constant that an object of this type stands for, as a category or a number.
    Itself(String, Cell),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Language {
    /// The predicates to be learned. There is one unless the background is shared. The last cell of an only one may
    /// be a category, which is then its value.
    pub targets: Vec<Pattern>,
    /// Whether all examples share the whole background. If not, each has what `links` lead to from its head.
    pub shared: bool,
    pub links: Vec<Pattern>,
    /// Where there are no links to say so: the arguments that a rule of the background must be called with.
    pub inputs: Vec<Pattern>,
    pub meanings: BTreeMap<String, Meaning>,
}

impl Cell {
    pub fn type_name(&self) -> Option<&str> {
        match self {
            Self::Object(name) | Self::Output(name) | Self::Head(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_value(&self) -> bool {
        matches!(self, Self::Category | Self::Number)
    }

    fn parse(term: &Term) -> Option<Self> {
        Some(match (term, term.call().unwrap_or_default()) {
            (Term::Variable(_), _) => Self::Ignored,
            (_, ("+", [Term::Atom(name)])) => Self::Object(name.to_string()),
            (_, ("-", [Term::Atom(name)])) => Self::Output(name.to_string()),
            (_, ("head", [Term::Atom(name)])) => Self::Head(name.to_string()),
            (_, ("category", [])) => Self::Category,
            (_, ("number", [])) => Self::Number,
            (_, ("fixed", [constant])) if constant.is_ground() => Self::Fixed(Constant::of(constant)),
            _ => return None,
        })
    }
}

impl Pattern {
    /// The types of its `+` cells.
    pub fn arguments(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().filter(|cell| matches!(cell, Cell::Object(_))).filter_map(Cell::type_name)
    }

    pub fn value(&self) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.is_value())
    }

    /// `name/arity`
    pub fn indicator(&self) -> String {
        format!("{}/{}", Atom(&self.predicate), self.cells.len())
    }

    /// Whether it has only objects, and perhaps a class after them.
    fn is_target(&self) -> bool {
        self.arguments().count() + usize::from(self.cells.last() == Some(&Cell::Category)) == self.cells.len()
    }

    fn parse(term: &Term) -> Option<Self> {
        let (predicate, args) = term.call()?;
        let pattern = Self { predicate: predicate.into(), cells: args.iter().map(Cell::parse).collect::<Option<_>>()? };
        let is_sound =
            pattern.arguments().next().is_some() && pattern.cells.iter().filter(|it| it.is_value()).count() < 2;
        is_sound.then_some(pattern)
    }
}

impl Meaning {
    /// The types of the descriptor's arguments.
    pub fn arguments(&self) -> Vec<&str> {
        match self {
            Self::Facts(pattern) | Self::Closed(pattern) | Self::Sum(pattern, _) => pattern.arguments().collect(),
            Self::Same(name) => vec![name, name],
            Self::Any(name) | Self::Itself(name, _) => vec![name],
        }
    }

    /// What kind of value it has, unless it is boolean.
    pub fn value(&self) -> Option<&Cell> {
        match self {
            Self::Facts(pattern) | Self::Sum(pattern, _) => pattern.value(),
            Self::Itself(_, cell) => Some(cell),
            _ => None,
        }
    }

    pub fn patterns(&self) -> Vec<&Pattern> {
        match self {
            Self::Facts(pattern) | Self::Closed(pattern) => vec![pattern],
            Self::Sum(a, b) => vec![a, b],
            _ => Vec::new(),
        }
    }

    fn parse(term: &Term) -> Option<Self> {
        let pattern = |term| Pattern::parse(term).filter(|it| !it.cells.iter().any(|it| matches!(it, Cell::Output(_))));
        let number = |term| pattern(term).filter(|it| it.value() == Some(&Cell::Number) && it.arguments().count() == 1);
        Some(match term.call()? {
            ("facts", [inner]) => Self::Facts(pattern(inner)?),
            ("closed", [inner]) => Self::Closed(pattern(inner).filter(|it| it.value().is_none())?),
            ("sum", [a, b]) => {
                let (a, b) = number(a).zip(number(b)).filter(|(a, b)| a.arguments().eq(b.arguments()))?;
                Self::Sum(a, b)
            }
            ("same", [name]) => Self::Same(name.atom()?.into()),
            ("any", [name]) => Self::Any(name.atom()?.into()),
            ("itself", [name, kind]) => Self::Itself(name.atom()?.into(), Cell::parse(kind).filter(Cell::is_value)?),
            _ => return None,
        })
    }
}

impl Language {
    /// The first target.
    pub fn target(&self) -> &Pattern {
        &self.targets[0]
    }

    pub fn target_named(&self, name: &str) -> Option<&Pattern> {
        self.targets.iter().find(|target| target.predicate == name)
    }

    /// Whether an example has no objects of this type but those of its head.
    pub fn is_head_only(&self, name: &str) -> bool {
        let mut cells = self.links.iter().flat_map(|link| &link.cells);
        !self.shared && !cells.any(|cell| matches!(cell, Cell::Output(own) if own == name))
    }

    /// The position in the head of an example's only object of this type, if it has just one.
    pub fn sole(&self, name: &str) -> Option<usize> {
        let mut positions = self.target().arguments().enumerate().filter(|it| it.1 == name).map(|it| it.0);
        positions.next().filter(|_| positions.next().is_none() && self.is_head_only(name))
    }

    /// Whether a descriptor has `false` facts.
    pub fn is_closed(&self, meaning: &Meaning) -> bool {
        matches!(meaning, Meaning::Closed(_)) || matches!(meaning, Meaning::Same(name) if self.is_head_only(name))
    }

    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.links.iter().chain(self.meanings.values().flat_map(Meaning::patterns))
    }

    pub fn record(&self, program: &mut Program) {
        let text = |item: &dyn fmt::Display| Value::from(&*item.to_string());
        program.set(TASK, "prolog");
        self.targets.iter().zip(1..).for_each(|(target, at)| program.set(target_setting(at), text(target)));
        program.set(WORLD, if self.shared { "shared" } else { "linked" });
        self.links.iter().zip(1..).for_each(|(link, at)| program.set(format!("{LINK}{at}"), text(link)));
        self.inputs.iter().zip(1..).for_each(|(inputs, at)| program.set(format!("{INPUTS}{at}"), text(inputs)));
        self.meanings.iter().for_each(|(name, meaning)| program.set(format!("{MEANING}{name}"), text(meaning)));
    }

    /// The language that [`record`](Self::record) wrote.
    pub fn recorded(program: &Program) -> Result<Self, Error> {
        fn read<T>(program: &Program, key: &str, parse: impl Fn(&Term) -> Option<T>) -> Result<T, Error> {
            let term = program.setting(key).and_then(|value| Term::parse(&value.text()));
            term.as_ref().and_then(parse).ok_or_else(|| Error::setting(key))
        }
        let target = |term: &Term| Pattern::parse(term).filter(Pattern::is_target);
        let world = |term: &Term| ["linked", "shared"].iter().position(|&it| term.atom() == Some(it));
        let (mut targets, shared) = (vec![read(program, TARGET, target)?], read(program, WORLD, world)? == 1);
        for key in (2..).map(target_setting).take_while(|key| program.setting(key).is_some()) {
            targets.push(read(program, &key, |term| target(term).filter(|_| shared))?);
        }
        let patterns = |prefix: &str| -> Result<Vec<Pattern>, Error> {
            let keys = program.settings().iter().map(|it| &it.0).filter(|key| key.starts_with(prefix));
            keys.map(|key| read(program, key, Pattern::parse)).collect()
        };
        let (links, inputs) = (patterns(LINK)?, patterns(INPUTS)?);
        let mut language = Self { targets, shared, links, inputs, meanings: BTreeMap::new() };
        for (key, name) in program.settings().iter().filter_map(|it| Some((&it.0, it.0.strip_prefix(MEANING)?))) {
            let meaning = read(program, key, |term| Meaning::parse(term).filter(|it| language.admits(it)))?;
            language.meanings.insert(name.to_owned(), meaning);
        }
        Ok(language)
    }

    fn admits(&self, meaning: &Meaning) -> bool {
        let mut cells = meaning.patterns().into_iter().flat_map(|pattern| &pattern.cells);
        cells.all(|cell| !matches!(cell, Cell::Head(name) if self.sole(name).is_none()))
            && (!matches!(meaning, Meaning::Closed(_)) || self.may_close(&meaning.arguments()))
    }

    /// Whether the false facts of a descriptor over these types are few enough to list.
    pub fn may_close(&self, types: &[&str]) -> bool {
        types.len() == 1 || (types.len() <= 3 && types.iter().all(|name| self.is_head_only(name)))
    }
}

/// The name of the setting for the target of this number, from 1.
fn target_setting(number: usize) -> String {
    if number == 1 { TARGET.to_owned() } else { format!("{TARGET}_{number}") }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(name) => write!(f, "+{}", Atom(name)),
            Self::Output(name) => write!(f, "-{}", Atom(name)),
            Self::Head(name) => write!(f, "head({})", Atom(name)),
            Self::Category => f.write_str("category"),
            Self::Number => f.write_str("number"),
            Self::Fixed(constant) => write!(f, "fixed({constant})"),
            Self::Ignored => f.write_str("_"),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", Atom(&self.predicate), join(&self.cells, ", "))
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Facts(pattern) => write!(f, "facts({pattern})"),
            Self::Closed(pattern) => write!(f, "closed({pattern})"),
            Self::Sum(a, b) => write!(f, "sum({a}, {b})"),
            Self::Same(name) => write!(f, "same({})", Atom(name)),
            Self::Any(name) => write!(f, "any({})", Atom(name)),
            Self::Itself(name, kind) => write!(f, "itself({}, {kind})", Atom(name)),
        }
    }
}
