//! Where a text has its names and values, for tools that mark or replace one and leave the rest as it was typed.

use super::lower::value;
use super::tree::{Argument, Condition, Declaration, Item, Literal, Statement, Term};
use super::{statement, statements};
use crate::{Name, Value};
use std::ops::Range;

/// A place where a text names a descriptor, a concept or a setting, or gives one of its values.
///
/// ```
/// use indubi_logic::Mention;
///
/// let text = "label(X) = date :- kind(X) in {text, table}.";
/// let words: Vec<&str> = Mention::all_in(text).iter().map(|it| &text[it.span()]).collect();
/// assert_eq!(words, ["label", "date", "kind", "text", "table"]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    name: Name,
    value: Option<Value>,
    part: Part,
    span: Range<usize>,
}

/// The part of a text that a [`Mention`] stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The head of a clause or of an example.
    Head,
    /// The body of either.
    Body,
    /// A `descriptor` declaration.
    Descriptor,
    /// A `concept` declaration, but for its `uses`.
    Concept,
    /// The `uses` of a concept.
    Uses,
    /// A `setting`.
    Setting,
}

impl Mention {
    /// Those of each statement that parses, in the order of the text.
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut found = Found::default();
        let all = statements(text, true).chain(statements(text, false));
        all.filter_map(|tokens| tokens.and_then(statement).ok()).for_each(|it| found.add_statement(&it));
        found.0.sort_by_key(|mention| mention.span.start);
        found.0
    }

    /// The name that stands here, or whose value does.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The value that stands here, or `None` if the name itself does.
    pub fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    /// What it stands in.
    pub fn part(&self) -> Part {
        self.part
    }

    /// Its bytes, with any quotes.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

#[derive(Default)]
struct Found(Vec<Mention>);

impl Found {
    fn add_statement(&mut self, statement: &Statement<'_>) {
        match statement {
            Statement::Format(_) => {}
            Statement::Setting(name, setting) => self.add(Part::Setting, name, [setting]),
            Statement::Descriptor(declaration) => self.add_descriptor(declaration),
            Statement::Concept(declaration) => self.add_concept(declaration),
            Statement::Clause(clause) => {
                clause.heads.iter().for_each(|literal| self.add_literal(Part::Head, literal));
                clause.bodies.iter().flatten().for_each(|literal| self.add_literal(Part::Body, literal));
            }
        }
    }

    fn add_literal(&mut self, part: Part, literal: &Literal<'_>) {
        let values = match &literal.condition {
            Condition::True | Condition::Unknown => Vec::new(),
            Condition::Is(term) | Condition::Compare(_, term) => vec![term],
            Condition::OneOf(terms) => terms.iter().collect(),
            Condition::Between(low, high) => vec![low, high],
        };
        self.add(part, &literal.descriptor, values);
    }

    fn add_descriptor(&mut self, declaration: &Declaration<'_>) {
        let items = declaration.attributes.iter().flat_map(|attribute| items(&attribute.argument));
        self.add(Part::Descriptor, &declaration.name, items.flat_map(with_descendants));
    }

    fn add_concept(&mut self, declaration: &Declaration<'_>) {
        let mut values = Vec::new();
        for attribute in &declaration.attributes {
            let terms = items(&attribute.argument).iter().map(|item| &item.term);
            if attribute.key == "uses" {
                terms.for_each(|used| self.add(Part::Uses, used, []));
            } else {
                values.extend(terms);
            }
        }
        self.add(Part::Concept, &declaration.name, values);
    }

    fn add<'a>(&mut self, part: Part, name: &Term<'_>, values: impl IntoIterator<Item = &'a Term<'a>>) {
        let mention =
            |value, term: &Term<'_>| Mention { name: name.text().into(), value, part, span: term.span.clone() };
        self.0.push(mention(None, name));
        self.0.extend(values.into_iter().filter_map(|term| Some(mention(Some(value(term).ok()?), term))));
    }
}

fn items<'a>(argument: &'a Argument<'a>) -> &'a [Item<'a>] {
    if let Argument::Set(items) = argument { items } else { &[] }
}

fn with_descendants<'a>(item: &'a Item<'a>) -> Vec<&'a Term<'a>> {
    [&item.term].into_iter().chain(item.children.iter().flat_map(with_descendants)).collect()
}
