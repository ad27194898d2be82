//! Lowers `descriptor` and `concept` statements, and what follows `with`.

use super::lower::value;
use super::tree::{Argument, Attribute, Declaration, Item};
use crate::{
    Clause, Concept, Descriptor, Diagnostic, Domain, DomainKind, MAX_VARIABLES, Matching, Node, Strategy, Value,
    closest,
};

type Lowered<T> = Result<T, Diagnostic>;

pub fn descriptor(declaration: &Declaration<'_>) -> Lowered<Descriptor> {
    let (domain, rest) = match declaration.attributes.as_slice() {
        [ordered @ Attribute { key: "ordered", .. }, tree @ Attribute { key: "tree", .. }, rest @ ..] => {
            ordered.flag()?;
            (tree.domain(true)?, rest)
        }
        [first, rest @ ..] => (first.domain(false)?, rest),
        [] => return Err(Diagnostic::new("expected a domain", declaration.name.span.clone())),
    };
    let domain = if rest.iter().any(|attribute| attribute.key == "open") { domain.open() } else { domain };
    rest.iter().try_fold(
        Descriptor::new(declaration.name.text(), arity(declaration)?, domain),
        |descriptor, attribute| match attribute.key {
            "open" => attribute.flag().map(|()| descriptor),
            "cost" => Ok(descriptor.with_cost(attribute.at_least_zero()?)),
            "weight" => Ok(descriptor.with_weight(attribute.at_least_zero()?)),
            "density" => descriptor.with_density(attribute.shares()?).map_err(|error| attribute.fault(error)),
            _ => Err(attribute.unknown(&["open", "cost", "weight", "density"])),
        },
    )
}

pub fn concept(declaration: &Declaration<'_>) -> Lowered<Concept> {
    let start = Concept::new(declaration.name.text(), arity(declaration)?);
    declaration.attributes.iter().try_fold(start, |concept, attribute| match attribute.key {
        "covering" => attribute.flag().map(|()| concept.with_strategy(Strategy::Covering)),
        "weighted" => attribute.flag().map(|()| concept.with_strategy(Strategy::Weighted)),
        "strict" => attribute.flag().map(|()| concept.with_matching(Matching::Strict)),
        "exact" => attribute.flag().map(|()| concept.with_matching(Matching::Exact)),
        "heuristic" => attribute.flag().map(|()| concept.with_matching(Matching::Heuristic)),
        "threshold" => Ok(concept.with_threshold(attribute.number("from 0 to 1", |it| (0.0..=1.0).contains(&it))?)),
        "sharpness" => Ok(concept.with_sharpness(attribute.number("above 0", |it| it > 0.0)?)),
        "temperature" => Ok(concept.with_temperature(attribute.number("of 0.001 or more", |it| it >= 0.001)?)),
        "uses" => Ok(concept.with_uses(attribute.items()?.iter().map(|item| item.term.text()))),
        "bias" => Ok(concept.with_bias(attribute.shares()?)),
        "favour" => Ok(concept.with_favour(attribute.shares()?)),
        "counts" => Ok(concept.with_counts(attribute.items()?.iter().map(steps).collect::<Lowered<_>>()?)),
        _ => Err(attribute.unknown(&[
            "covering",
            "weighted",
            "strict",
            "exact",
            "heuristic",
            "threshold",
            "sharpness",
            "temperature",
            "uses",
            "bias",
            "favour",
            "counts",
        ])),
    })
}

pub fn clause_attributes(clause: Clause, attributes: &[Attribute<'_>]) -> Lowered<Clause> {
    attributes.iter().try_fold(clause, |clause, attribute| {
        let (right, wrong) = clause.counts().unwrap_or_default();
        let count = || attribute.number("that is whole and not negative", |it| it == f64::from(it as u32));
        match attribute.key {
            "weight" => Ok(clause.with_weight(attribute.number("from -1e6 to 1e6", |it| it.abs() <= 1e6)?)),
            "right" => Ok(clause.with_counts(count()? as u32, wrong)),
            "wrong" => Ok(clause.with_counts(right, count()? as u32)),
            "pinned" => attribute.flag().map(|()| clause.with_pinned(true)),
            "may_coincide" => attribute.flag().map(|()| clause.with_may_coincide(true)),
            _ => Err(attribute.unknown(&["weight", "right", "wrong", "pinned", "may_coincide"])),
        }
    })
}

fn arity(declaration: &Declaration<'_>) -> Lowered<usize> {
    declaration.arity.text().parse().ok().filter(|&arity| arity <= MAX_VARIABLES).ok_or_else(|| {
        Diagnostic::new(format!("an arity is a whole number from 0 to {MAX_VARIABLES}"), declaration.arity.span.clone())
    })
}

fn node(item: &Item<'_>) -> Lowered<Node> {
    if item.share.is_some() {
        return Err(Diagnostic::new("shares go in a `density {..}` after the domain", item.term.span.clone()));
    }
    Ok(Node::new(value(&item.term)?, item.children.iter().map(node).collect::<Lowered<_>>()?))
}

fn steps(item: &Item<'_>) -> Lowered<(Value, Vec<f64>)> {
    let steps: Option<Vec<f64>> = item.children.iter().map(|step| value(&step.term).ok()?.as_number()).collect();
    let fault = || Diagnostic::new("expected a value and its numbers, as in `date {1.5, -2}`", item.term.span.clone());
    Ok((value(&item.term)?, steps.filter(|steps| !steps.is_empty()).ok_or_else(fault)?))
}

impl<'a> Attribute<'a> {
    fn fault(&self, message: impl ToString) -> Diagnostic {
        Diagnostic::new(message, self.span.clone())
    }

    fn unknown(&self, known: &[&str]) -> Diagnostic {
        self.fault(match closest(self.key, known.iter().copied()) {
            Some(near) => format!("`{}` means nothing here; did you mean `{near}`?", self.key),
            None => format!("`{}` means nothing here; expected one of {}", self.key, known.join(", ")),
        })
    }

    fn flag(&self) -> Lowered<()> {
        match self.argument {
            Argument::None => Ok(()),
            _ => Err(self.fault(format!("`{}` stands alone; remove what follows it", self.key))),
        }
    }

    fn number(&self, which: &str, allowed: impl Fn(f64) -> bool) -> Lowered<f64> {
        match self.argument {
            Argument::Number(number) if allowed(number) => Ok(number),
            _ => Err(self.fault(format!("`{}` takes a number {which}", self.key))),
        }
    }

    fn at_least_zero(&self) -> Lowered<f64> {
        self.number("of 0 or more", |number| number >= 0.0)
    }

    fn items(&self) -> Lowered<&[Item<'a>]> {
        match &self.argument {
            Argument::Set(items) => Ok(items),
            _ => Err(self.fault(format!("`{0}` takes a set, as in `{0} {{a, b}}`", self.key))),
        }
    }

    fn shares(&self) -> Lowered<Vec<(Value, f64)>> {
        let share = |item: &Item<'_>| {
            let fault =
                || Diagnostic::new("expected a value and its number, as in `text: 0.8`", item.term.span.clone());
            Ok((value(&item.term)?, item.share.ok_or_else(fault)?))
        };
        self.items()?.iter().map(share).collect()
    }

    fn domain(&self, ordered: bool) -> Lowered<Domain> {
        let nodes = || self.items()?.iter().map(node).collect::<Lowered<Vec<_>>>();
        let flat = || match nodes()? {
            nodes if nodes.iter().all(|node| node.children.is_empty()) => Ok(nodes.into_iter().map(|node| node.value)),
            _ => Err(self.fault("only the values of a `tree` can nest")),
        };
        let range = || {
            let ends = match &self.argument {
                Argument::Range(low, high) => value(low)?.as_number().zip(value(high)?.as_number()),
                _ => None,
            };
            ends.ok_or_else(|| self.fault(format!("`{0}` takes a range of numbers, as in `{0} [0 .. 100]`", self.key)))
        };
        let domain = match (self.key, &self.argument) {
            ("boolean", _) => Ok(self.flag().map(|()| Domain::boolean())?),
            ("nominal", Argument::None) => Ok(Domain::unknown(DomainKind::Nominal)),
            ("integer", Argument::None) => Ok(Domain::unknown(DomainKind::Integer)),
            ("real", Argument::None) => Ok(Domain::unknown(DomainKind::Real)),
            ("nominal", _) => Domain::nominal(flat()?),
            ("ordinal", _) => Domain::ordinal(flat()?),
            ("tree", _) => Domain::tree(nodes()?, ordered),
            ("integer", _) => range().map(|(low, high)| Domain::integer(low, high))?,
            ("real", _) => range().map(|(low, high)| Domain::real(low, high))?,
            _ => {
                return Err(self.unknown(&[
                    "boolean",
                    "nominal",
                    "ordinal",
                    "integer",
                    "real",
                    "tree",
                    "ordered tree",
                ]));
            }
        };
        domain.map_err(|error| self.fault(error))
    }
}
