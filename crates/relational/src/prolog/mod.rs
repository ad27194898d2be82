//! Prolog as data: terms, and how they are read and written. Nothing is ever run.

mod lexer;
mod operators;
mod parser;

pub(crate) use operators::Operators;
pub(crate) use parser::Reader;
use std::borrow::Cow;
use std::fmt::{self, Write};

/// The functor of a list with a tail, whose last argument is the tail.
const PARTIAL_LIST: &str = "[|]";

/// A term. Lists and conjunctions are flat, so that their length does not count as nesting.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term<'a> {
    Variable(Cow<'a, str>),
    Atom(Cow<'a, str>),
    Integer(i64),
    Float(f64),
    /// A number that 64 bits don't hold, as it is written: a long one, a fraction, an infinity.
    Wide(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Vec<Term<'a>>),
    Compound(Cow<'a, str>, Vec<Term<'a>>),
}

impl<'a> Term<'a> {
    /// The one term of a text that has no full stop.
    pub fn parse(text: &str) -> Option<Term<'static>> {
        let text = format!("{text} .");
        let mut reader = Reader::new(&text);
        let term = reader.next()?.ok()?.owned();
        reader.next().is_none().then_some(term)
    }

    /// The name and arguments of an atom or a compound.
    pub fn call(&self) -> Option<(&str, &[Term<'a>])> {
        match self {
            Self::Atom(name) => Some((name, &[])),
            Self::Compound(name, args) => Some((name, args)),
            _ => None,
        }
    }

    /// Without any `user:` before it, which names the module that all clauses are read into.
    pub fn in_user(&self) -> &Self {
        match self {
            Self::Compound(name, args) if name == ":" && args.len() == 2 && args[0].atom() == Some("user") => {
                args[1].in_user()
            }
            other => other,
        }
    }

    pub fn atom(&self) -> Option<&str> {
        if let Self::Atom(name) = self { Some(name) } else { None }
    }

    pub fn count(&self) -> Option<usize> {
        if let Self::Integer(count) = self { usize::try_from(*count).ok() } else { None }
    }

    /// The members of a list or a tuple; any other term stands for itself.
    pub fn items(&self) -> &[Term<'a>] {
        match self {
            Self::List(items) => items,
            Self::Compound(name, items) if name == "," => items,
            other => std::slice::from_ref(other),
        }
    }

    pub fn is_ground(&self) -> bool {
        match self {
            Self::Variable(_) => false,
            Self::List(args) | Self::Compound(_, args) => args.iter().all(Self::is_ground),
            _ => true,
        }
    }

    pub fn owned(&self) -> Term<'static> {
        let own = |text: &str| Cow::Owned(text.to_owned());
        match self {
            Self::Variable(name) => Term::Variable(own(name)),
            Self::Atom(name) => Term::Atom(own(name)),
            Self::Integer(number) => Term::Integer(*number),
            Self::Float(number) => Term::Float(*number),
            Self::Wide(text) => Term::Wide(own(text)),
            Self::Text(text) => Term::Text(own(text)),
            Self::List(items) => Term::List(items.iter().map(Self::owned).collect()),
            Self::Compound(name, args) => Term::Compound(own(name), args.iter().map(Self::owned).collect()),
        }
    }
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(text) | Self::Wide(text) => f.write_str(text),
            Self::Atom(name) => Atom(name).fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Float(number) => Float(*number).fmt(f),
            Self::Text(text) => quote(f, text, '"'),
            Self::List(items) => write!(f, "[{}]", join(items, ",")),
            Self::Compound(name, args) => match args.split_last() {
                Some((tail, items @ [_, ..])) if name == PARTIAL_LIST => write!(f, "[{}|{tail}]", join(items, ",")),
                _ if name == "," => write!(f, "({})", join(args, ",")),
                _ => write!(f, "{}({})", Atom(name), join(args, ",")),
            },
        }
    }
}

/// Any text as one atom, quoted if it must be.
pub(crate) struct Atom<'a>(pub &'a str);

impl fmt::Display for Atom<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = self.0.starts_with(|c: char| c.is_ascii_lowercase())
            && self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if plain { f.write_str(self.0) } else { quote(f, self.0, '\'') }
    }
}

/// A float with the point that Prolog insists on.
pub(crate) struct Float(pub f64);

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{:?}", self.0);
        f.write_str(&if text.contains('.') { text } else { text.replacen('e', ".0e", 1) })
    }
}

fn quote(f: &mut fmt::Formatter<'_>, text: &str, mark: char) -> fmt::Result {
    f.write_char(mark)?;
    for c in text.chars() {
        match c {
            _ if c == mark || c == '\\' => write!(f, "\\{c}")?,
            _ if c.is_control() => write!(f, "\\x{:x}\\", u32::from(c))?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char(mark)
}

pub(crate) fn join(items: impl IntoIterator<Item = impl fmt::Display>, separator: &str) -> String {
    let mut text = String::new();
    for (at, item) in items.into_iter().enumerate() {
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{item}", if at == 0 { "" } else { separator });
    }
    text
}
