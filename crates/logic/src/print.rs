//! The language's spelling of everything. Parsing what is printed here gives the same value again.

use crate::syntax::is_symbol;
use crate::{
    Clause, Concept, Descriptor, Domain, DomainKind, Example, FORMAT_VERSION, Literal, Matching, Node, Object,
    Observed, Program, Reference, Value,
};
use std::fmt::{self, Display, Formatter, Write, from_fn};

const LINE_WIDTH: usize = 116;

/// A name, quoted unless it reads as a plain symbol.
fn name(text: &str) -> impl Display {
    from_fn(move |f| {
        if is_symbol(text) {
            return f.write_str(text);
        }
        f.write_char('"')?;
        for c in text.chars() {
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", c.escape_default())?,
                _ if c.is_control() => write!(f, "{}", c.escape_unicode())?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    })
}

fn number(number: f64) -> impl Display {
    from_fn(move |f| match number.abs() {
        0.0 => f.write_str("0"),
        1e-6..1e15 => write!(f, "{number}"),
        _ => write!(f, "{number:e}"),
    })
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn shares(entries: &[(Value, f64)]) -> impl Iterator<Item = String> {
    entries.iter().map(|(value, share)| format!("{value}: {}", number(*share)))
}

/// `start` and then the items with commas, on as few lines as will hold them.
fn wrapped(start: &str, indent: usize, items: impl IntoIterator<Item = impl Display>) -> String {
    let (mut text, mut width) = (start.to_owned(), start.chars().count());
    for (index, item) in items.into_iter().enumerate() {
        let item = item.to_string();
        let length = item.chars().count();
        if index > 0 && width + length + 2 > LINE_WIDTH {
            text += &format!(",\n{:indent$}", "");
            width = indent;
        } else if index > 0 {
            text += ", ";
            width += 2;
        }
        text += &item;
        width += length;
    }
    text
}

fn atom(descriptor: &str, args: impl ExactSizeIterator<Item = impl Display>) -> String {
    if args.len() == 0 { name(descriptor).to_string() } else { format!("{}({})", name(descriptor), list(args)) }
}

/// What follows an atom: nothing for `= true`.
fn condition(reference: &Reference) -> impl Display {
    from_fn(move |f| if *reference == Reference::Is(Value::Bool(true)) { Ok(()) } else { write!(f, " {reference}") })
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(truth) => truth.fmt(f),
            Self::Number(value) => number(*value).fmt(f),
            Self::Symbol(text) => name(text).fmt(f),
        }
    }
}

impl Display for Reference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(value) => write!(f, "= {value}"),
            Self::OneOf(values) => write!(f, "in {{{}}}", list(values)),
            Self::Between(low, high) => write!(f, "in [{low} .. {high}]"),
            Self::Below(value) => write!(f, "< {value}"),
            Self::AtMost(value) => write!(f, "<= {value}"),
            Self::Above(value) => write!(f, "> {value}"),
            Self::AtLeast(value) => write!(f, ">= {value}"),
        }
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        if self.children.is_empty() { Ok(()) } else { write!(f, " {{{}}}", list(&self.children)) }
    }
}

impl Display for Domain {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind() {
            DomainKind::Boolean => return f.write_str("boolean"),
            DomainKind::Nominal => "nominal",
            DomainKind::Ordinal => "ordinal",
            DomainKind::Integer => "integer",
            DomainKind::Real => "real",
            DomainKind::Tree => "tree",
            DomainKind::OrderedTree => "ordered tree",
        })?;
        match self.range() {
            _ if self.is_unknown() => return Ok(()),
            Some((low, high)) => write!(f, " [{} .. {}]", number(low), number(high))?,
            None if self.roots().is_empty() => write!(f, "{}}}", wrapped(" {", 8, self.values()))?,
            None => write!(f, " {{{}}}", list(self.roots()))?,
        }
        if self.is_open() { f.write_str(" open") } else { Ok(()) }
    }
}

/// Writes an attribute unless it has its default value.
fn attribute(f: &mut Formatter<'_>, key: &str, value: f64, default: f64) -> fmt::Result {
    if value == default { Ok(()) } else { write!(f, " {key} {}", number(value)) }
}

/// Writes an attribute with a set on a line of its own, unless the set is empty.
fn set_attribute(f: &mut Formatter<'_>, key: &str, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    let mut items = items.peekable();
    if items.peek().is_none() { Ok(()) } else { write!(f, "\n{}}}", wrapped(&format!("    {key} {{"), 8, items)) }
}

impl Display for Descriptor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "descriptor {}/{} : {}", name(self.name()), self.arity(), self.domain())?;
        attribute(f, "cost", self.cost(), 1.0)?;
        attribute(f, "weight", self.weight(), 1.0)?;
        set_attribute(f, "density", shares(self.density()))?;
        f.write_char('.')
    }
}

impl Display for Concept {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "concept {}/{} : {}", name(self.name()), self.arity(), self.strategy().name())?;
        if self.matching() != Matching::Strict {
            write!(f, " {}", self.matching().name())?;
        }
        attribute(f, "threshold", self.threshold(), 0.0)?;
        attribute(f, "sharpness", self.sharpness(), 1.0)?;
        attribute(f, "temperature", self.temperature(), 1.0)?;
        if let Some(uses) = self.uses() {
            write!(f, "\n{}}}", wrapped("    uses {", 8, uses.iter().map(|descriptor| name(descriptor))))?;
        }
        set_attribute(f, "bias", shares(self.bias()))?;
        set_attribute(f, "favour", shares(self.favour()))?;
        let counts = self.counts().iter();
        set_attribute(
            f,
            "counts",
            counts.map(|(value, steps)| format!("{value} {{{}}}", list(steps.iter().map(|&it| number(it))))),
        )?;
        f.write_char('.')
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", atom(self.descriptor(), self.args().iter()), condition(self.reference()))?;
        self.weight().map_or(Ok(()), |weight| write!(f, " @ {}", number(weight)))
    }
}

/// A small share gets decimals, or it would read as none.
fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { (-(100.0 * share).log10().floor()).max(0.0) as usize } else { 0 };
    format!("{:.decimals$}%", 100.0 * share)
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(title) = self.name() {
            write!(f, "{}: ", name(title))?;
        }
        write!(f, "{} :-\n{}", self.head(), wrapped("    ", 4, self.body()))?;
        let weight = self.weight().map(|weight| format!("weight {}", number(weight)));
        let counts = self.counts().map(|(right, wrong)| format!("right {right}, wrong {wrong}"));
        let pinned = self.is_pinned().then(|| "pinned".to_owned());
        let may_coincide = self.may_coincide().then(|| "may_coincide".to_owned());
        let attributes = list([weight, counts, may_coincide, pinned].into_iter().flatten());
        if !attributes.is_empty() {
            write!(f, "\n    with {attributes}")?;
        }
        f.write_char('.')?;
        match self.counts().zip(self.base_rate()) {
            Some(((right, wrong), base_rate)) if wrong > right => {
                let precision = f64::from(right) / (f64::from(right) + f64::from(wrong));
                write!(f, "  % right in {}, against a base rate of {}", percent(precision), percent(base_rate))
            }
            _ => Ok(()),
        }
    }
}

impl Display for Example {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ground =
            |descriptor: &str, args: &[Object]| atom(descriptor, args.iter().map(|&it| name(self.object_name(it))));
        let heads = self.heads().iter().map(|head| match head.value() {
            Some(value) => format!("{}{}", ground(head.descriptor(), head.args()), condition(&value.clone().into())),
            None => format!("{} = ?", ground(head.descriptor(), head.args())),
        });
        write!(f, "{} :-", wrapped(&format!("{}: ", name(self.name())), 4, heads))?;
        for (index, table) in self.tables().iter().enumerate() {
            let facts = table.facts().map(|(args, observed)| match observed {
                Observed::Exactly(value) => {
                    format!("{}{}", ground(table.descriptor(), args), condition(&value.clone().into()))
                }
                Observed::Within(reference) => format!("{} {reference}", ground(table.descriptor(), args)),
            });
            write!(f, "{}\n{}", if index > 0 { "," } else { "" }, wrapped("    ", 4, facts))?;
        }
        f.write_char('.')
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "format {FORMAT_VERSION}.")?;
        for (key, value) in self.settings() {
            writeln!(f, "setting {} = {value}.", name(key))?;
        }
        // The clauses come before the declarations, because they are what people open a model to read.
        let mut previous = None;
        for clause in self.clauses() {
            let rule = (clause.head().descriptor(), clause.value());
            if previous.replace(rule) != Some(rule) {
                let value = if rule.1.is_none() { "none of these".to_owned() } else { rule.1.to_string() };
                writeln!(f, "\n% ---- {}: {value}", name(rule.0))?;
            }
            writeln!(f, "\n{clause}")?;
        }
        if !self.clauses().is_empty() && self.schema().iter().len() + self.concepts().len() > 0 {
            writeln!(f, "\n% ---- Declarations")?;
        }
        self.concepts().iter().try_for_each(|concept| writeln!(f, "\n{concept}"))?;
        for (index, descriptor) in self.schema().iter().enumerate() {
            writeln!(f, "{}{descriptor}", if index == 0 { "\n" } else { "" })?;
        }
        self.examples().iter().try_for_each(|example| writeln!(f, "\n{example}"))
    }
}
