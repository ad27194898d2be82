//! Conditions that do not fit what their descriptor measures.

use super::ranges::Extent;
use super::{Review, Warning, applied, arguments, listed};
use indubi_layout::{Definition, Describer, Description, Target};
use indubi_logic::{Clause, Descriptor, DomainKind, Literal, Program, Value, closest};

pub(super) fn warnings(review: &Review) -> Vec<Warning> {
    let is_for_pages = review.speaks_of_pages || review.model.is_for_pages();
    let Some(description) = Description::of(&review.model.program).ok().filter(|_| is_for_pages) else {
        return Vec::new();
    };
    let mut standard = Program::default();
    Describer::new(description).declare(&mut standard);
    let mut warnings = Vec::new();
    for clause in review.clauses() {
        for literal in clause.body() {
            let definition = description.definitions().find(|it| it.name() == &**literal.descriptor());
            if let Some((definition, descriptor)) = definition.zip(standard.schema().get(literal.descriptor())) {
                warnings
                    .extend(Condition { review, standard: &standard, clause, literal, definition, descriptor }.slips());
            }
        }
    }
    warnings
}

/// A literal, with what pages make of its descriptor.
struct Condition<'a> {
    review: &'a Review<'a>,
    /// Declares all the descriptors of pages.
    standard: &'a Program,
    clause: &'a Clause,
    literal: &'a Literal,
    definition: &'a Definition,
    descriptor: &'a Descriptor,
}

impl Condition<'_> {
    fn slips(&self) -> Vec<Warning> {
        let values = || self.literal.reference().values();
        if !self.review.speaks_of_pages {
            return values().filter_map(|value| self.unknown_symbol(value)).collect();
        }
        if let Some(warning) = self.wrong_arity().or_else(|| self.unordered()) {
            return vec![warning];
        }
        let of_values = values().filter_map(|value| self.wrong_type(value).or_else(|| self.unknown_symbol(value)));
        of_values.chain(self.out_of_range()).chain(self.misplaced()).collect()
    }

    /// What a model declares itself compiles, though it may not fit a page.
    fn is_declared(&self) -> bool {
        self.review.model.program.schema().get(self.definition.name()).is_some()
    }

    fn of_literal(&self, message: String) -> Warning {
        self.review.warn(self.literal.span(), message)
    }

    fn of_value(&self, value: &Value, message: String) -> Warning {
        let is_fatal = !self.is_declared() && !value.is_none() && self.descriptor.check_value(value).is_err();
        self.review.warn(self.review.span_of_value(self.literal, value), message).fatal_if(is_fatal)
    }

    fn wrong_arity(&self) -> Option<Warning> {
        let (name, arity) = (self.definition.name(), self.definition.arity());
        let message = || format!("`{name}` takes {}; write `{}`", arguments(arity), applied(name, arity));
        (self.literal.args().len() != arity).then(|| self.of_literal(message()).fatal_if(!self.is_declared()))
    }

    fn unordered(&self) -> Option<Warning> {
        if !self.literal.reference().is_interval() || self.descriptor.domain().is_ordered() || self.is_declared() {
            return None;
        }
        let name = self.definition.name();
        let numbers = self.standard.schema().iter().filter(|it| it.domain().is_numeric());
        let remedy = match closest(name, numbers.map(|it| &**it.name())) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name them, with `=` or `in {…}`".to_owned(),
        };
        Some(self.of_literal(format!("the values of `{name}` have no order; {remedy}")).fatal_if(true))
    }

    fn wrong_type(&self, value: &Value) -> Option<Warning> {
        let (name, domain) = (self.definition.name(), self.descriptor.domain());
        let form = applied(name, self.definition.arity());
        let message = match value {
            Value::Bool(_) | Value::Symbol(_) if domain.is_numeric() => {
                format!("`{name}` is a number; compare it with one, as in `{form} > 1`")
            }
            Value::Number(_) | Value::Symbol(_) if domain.kind() == DomainKind::Boolean => {
                format!("`{name}` is true or false; write `{form}` or `{form} = false`")
            }
            _ => return None,
        };
        Some(self.of_value(value, message))
    }

    fn unknown_symbol(&self, value: &Value) -> Option<Warning> {
        let meant = self.definition.in_place_of(value)?;
        let domain = self.descriptor.domain();
        let remedy = match meant.is_empty() {
            false => format!("did you mean {}?", listed(&meant, "and")),
            true if domain.is_unknown() => "see what `convert --to facts` gives".to_owned(),
            true => format!("it may be {}", listed(domain.values(), "or")),
        };
        let (name, literal) = (self.definition.name(), self.literal);
        Some(self.of_value(value, format!("`{name}` is never {value}, as `{literal}` asks; {remedy}")))
    }

    /// What was learned is left alone, since a block may hang over the edge of its page.
    fn out_of_range(&self) -> Vec<Warning> {
        let extent = Extent::of(self.descriptor).filter(|_| self.clause.is_kept());
        let slips = extent.into_iter().flat_map(|extent| extent.slips(self.literal));
        slips.map(|slip| self.of_value(slip.value, slip.message)).collect()
    }

    /// A clause asks of its line what only a block has, or the other way round.
    fn misplaced(&self) -> Option<Warning> {
        let (head, literal, name) = (self.clause.head(), self.literal, self.definition.name());
        let description = self.review.model.description();
        let subject = Subject::labelled_by(head).filter(|_| description.has_structure())?;
        if literal.args() != head.args() || Subject::of(self.definition) == subject {
            return None;
        }
        let twin = subject.twin_of(name);
        let remedy = match description.definitions().any(|it| it.name() == twin && Subject::of(it) == subject) {
            true => format!("did you mean `{twin}`?"),
            false => "reach the other with `in_block(L, B)`".to_owned(),
        };
        let (own, other) = (subject.name(), Subject::of(self.definition).name());
        Some(self.of_literal(format!("`{name}` is of {other}s, and `{literal}` asks it of a {own}; {remedy}")))
    }
}

/// What a label is given to, and a descriptor measured on.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Block,
    Line,
}

impl Subject {
    fn labelled_by(head: &Literal) -> Option<Self> {
        match &**head.descriptor() {
            name if name == Target::LABEL.name() => Some(Self::Block),
            name if name == Target::LINE_LABEL.name() => Some(Self::Line),
            _ => None,
        }
    }

    fn of(definition: &Definition) -> Self {
        if definition.is_of_lines() { Self::Line } else { Self::Block }
    }

    fn name(self) -> &'static str {
        if self == Self::Line { "line" } else { "block" }
    }

    /// What the other's descriptor would be called for this one, as `width` is `line_width`.
    fn twin_of(self, name: &str) -> String {
        if self == Self::Line { format!("line_{name}") } else { name.trim_start_matches("line_").to_owned() }
    }
}
