//! Lowers statements to a program, checking every literal against the descriptors as it goes.

use super::tree::{self, Condition, Statement, Term, TermKind};
use super::{FileKind, declarations, is_variable};
use crate::{Clause, Diagnostic, Error, Example, Literal, Name, Program, Reference, Schema, Value};
use hashbrown::HashSet;

pub struct Lowering {
    kind: FileKind,
    program: Program,
    /// The declared descriptors and those inferred so far, so that a clash is reported where it stands.
    seen: Schema,
    example_names: HashSet<Name>,
}

impl Lowering {
    pub fn new(kind: FileKind) -> Self {
        Self { kind, program: Program::default(), seen: Schema::default(), example_names: HashSet::new() }
    }

    pub fn finish(self) -> Program {
        self.program
    }

    /// Faults that leave the rest of the statement worth checking go to `faults`.
    pub fn lower(&mut self, statement: Statement<'_>, faults: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let twice = |name: &Term<'_>| {
            Diagnostic::new(format!("`{}` is declared twice; remove one declaration", name.text()), name.span.clone())
        };
        match statement {
            Statement::Format(_) => {}
            Statement::Setting(name, setting) => self.program.set(name.text(), value(&setting)?),
            Statement::Descriptor(declaration) if self.seen.get(declaration.name.text()).is_some() => {
                return Err(twice(&declaration.name));
            }
            Statement::Descriptor(declaration) => {
                let descriptor = declarations::descriptor(&declaration)?;
                self.seen.declare(descriptor.clone());
                self.program.declare(descriptor);
            }
            Statement::Concept(declaration) if self.program.concept(declaration.name.text()).is_some() => {
                return Err(twice(&declaration.name));
            }
            Statement::Concept(declaration) => self.program.declare_concept(declarations::concept(&declaration)?),
            Statement::Clause(clause) => {
                let literals = || clause.heads.iter().chain(clause.bodies.iter().flatten());
                faults.extend(literals().filter_map(|literal| self.check(literal).err()));
                let mut args = literals().flat_map(|literal| &literal.args).peekable();
                let is_rule = match args.peek() {
                    Some(_) if !clause.vl21 => args.any(Term::is_variable),
                    _ => self.kind == FileKind::Rules && !clause.heads.is_empty(),
                };
                for (index, body) in clause.bodies.iter().enumerate() {
                    let name = clause.name.as_ref().map(|name| match clause.bodies.len() {
                        1 => Name::from(name.text()),
                        _ => format!("{}_{}", name.text(), index + 1).into(),
                    });
                    if is_rule { self.rule(&clause, name, body)? } else { self.example(&clause, name, body)? }
                }
            }
        }
        Ok(())
    }

    fn check(&mut self, literal: &tree::Literal<'_>) -> Result<(), Diagnostic> {
        let (name, arity) = (literal.descriptor.text(), literal.args.len());
        let known = self.seen.get(name);
        let result = match (&literal.condition, self.program.concept(name)) {
            (_, Some(concept)) if concept.arity() != arity => {
                Err(Error::Arity { descriptor: name.into(), expected: concept.arity(), found: arity })
            }
            (Condition::Unknown, _) => known.map_or(Ok(()), |descriptor| descriptor.check_arity(arity)),
            _ => {
                let name = known.map_or_else(|| name.into(), |descriptor| descriptor.name().clone());
                self.seen.observe(&name, arity, &reference(literal)?)
            }
        };
        result.map_err(|error| Diagnostic::new(error, literal.span.clone()))
    }

    fn rule(
        &mut self,
        parsed: &tree::Clause<'_>,
        name: Option<Name>,
        body: &[tree::Literal<'_>],
    ) -> Result<(), Diagnostic> {
        let [head] = parsed.heads.as_slice() else {
            let span = parsed.heads.get(1).or(body.first()).map(|literal| literal.span.clone()).unwrap_or_default();
            return Err(Diagnostic::new("a rule has one head, then `:-` and its body", span));
        };
        let lower = |literal: &tree::Literal<'_>| {
            let args = literal.args.iter().map(|arg| variable(arg, parsed.vl21)).collect::<Result<Vec<_>, _>>()?;
            let lowered = Literal::new(literal.descriptor.text(), args, reference(literal)?).at(literal.span.clone());
            Ok(literal.weight.into_iter().fold(lowered, Literal::with_weight))
        };
        let clause = Clause::new(lower(head)?, body.iter().map(lower).collect::<Result<_, _>>()?).map_err(|error| {
            let place = if let Error::NotLinked { literal, .. } = error { &body[literal] } else { head };
            Diagnostic::new(error, place.span.clone())
        })?;
        let clause = name.into_iter().fold(clause, Clause::with_name);
        self.program.add_clause(declarations::clause_attributes(clause, &parsed.attributes)?);
        Ok(())
    }

    fn example(
        &mut self,
        parsed: &tree::Clause<'_>,
        name: Option<Name>,
        body: &[tree::Literal<'_>],
    ) -> Result<(), Diagnostic> {
        if let Some(attribute) = parsed.attributes.first() {
            let message = "an example has no `with`; if this is a rule, start its variables with a capital";
            return Err(Diagnostic::new(message, attribute.span.clone()));
        }
        if let (Some(name), Some(term)) = (&name, &parsed.name)
            && !self.example_names.insert(name.clone())
        {
            return Err(Diagnostic::new(format!("two examples are called `{name}`; rename one"), term.span.clone()));
        }
        let mut example =
            Example::new(name.unwrap_or_else(|| format!("e{}", self.program.examples().len() + 1).into()));
        let objects = |example: &mut Example, literal: &tree::Literal<'_>| -> Vec<_> {
            literal.args.iter().map(|arg| example.object(arg.text())).collect()
        };
        for head in &parsed.heads {
            let value = match &head.condition {
                Condition::Unknown => None,
                Condition::True => Some(true.into()),
                Condition::Is(term) => Some(value(term)?),
                _ => return Err(Diagnostic::new(Error::HeadValue, head.span.clone())),
            };
            let args = objects(&mut example, head);
            example.add_head(head.descriptor.text(), &args, value);
        }
        for fact in body {
            let args = objects(&mut example, fact);
            // A value that is not known is the same as an absent one.
            if !matches!(fact.condition, Condition::Unknown) {
                example.add_fact(fact.descriptor.text(), &args, reference(fact)?);
            }
        }
        self.program.add_example(example);
        Ok(())
    }
}

/// In the VL21 spelling variables are in lower case, and `x1` becomes `X1`.
fn variable(term: &Term<'_>, vl21: bool) -> Result<Name, Diagnostic> {
    let mut chars = term.text().chars();
    let name: String = chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect();
    if term.is_variable() || (vl21 && is_variable(&name)) {
        Ok(name.into())
    } else {
        Err(Diagnostic::new(Error::NotAVariable(term.text().into()), term.span.clone()))
    }
}

pub fn value(term: &Term<'_>) -> Result<Value, Diagnostic> {
    match &term.kind {
        TermKind::Word(word) if term.is_variable() => {
            let message = format!("`{word}` reads as a variable, which cannot be a value; write \"{word}\" in quotes");
            Err(Diagnostic::new(message, term.span.clone()))
        }
        TermKind::Word(word) => Ok(word.parse().map_or_else(|_| (*word).into(), Value::Bool)),
        TermKind::Quoted(text) => Ok(text.clone().into()),
        TermKind::Number((number, _)) => Ok((*number).into()),
    }
}

fn reference(literal: &tree::Literal<'_>) -> Result<Reference, Diagnostic> {
    Ok(match &literal.condition {
        Condition::True => true.into(),
        Condition::Is(term) => value(term)?.into(),
        Condition::OneOf(terms) => Reference::OneOf(terms.iter().map(value).collect::<Result<_, _>>()?),
        Condition::Between(low, high) => Reference::Between(value(low)?, value(high)?),
        Condition::Compare(comparison, term) => comparison(value(term)?),
        Condition::Unknown => {
            return Err(Diagnostic::new("`?` belongs in an example; a rule needs a value", literal.span.clone()));
        }
    })
}
