//! A clause as the search holds it, without a value in its head.

use crate::data::Data;
use indubi_logic::{Clause, Domain, Literal, Name, Reference, Value};
use indubi_matching::raw::{Condition, Query, Test};

/// Variables are numbered in order of appearance, and each condition is linked to those before it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub head: Vec<u8>,
    pub body: Vec<Condition>,
}

/// What a clause costs. The second end of an interval costs half a literal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub literals: usize,
    pub cost: f32,
}

impl Rule {
    /// The seed's head with its objects turned into variables, and an empty body.
    pub fn of_seed(data: &Data, seed: u32) -> Self {
        let mut seen = Vec::new();
        let head = data.heads[seed as usize].args.iter().map(|&object| number(&mut seen, object)).collect();
        Self { head, body: Vec::new() }
    }

    pub fn size(&self, data: &Data) -> Size {
        let cost = |condition: &Condition| {
            let (feature, (low, high)) = (data.feature(condition.descriptor), condition.test.ends());
            feature.cost * if feature.is_ordered && low.is_finite() && high.is_finite() { 1.5 } else { 1.0 }
        };
        Size { literals: self.body.len(), cost: self.body.iter().map(cost).sum() }
    }

    pub fn query(&self) -> Query {
        Query::new(self.head.clone(), self.body.clone())
    }

    /// The condition that a new one of this descriptor and these arguments would narrow.
    pub fn narrowed(&self, data: &Data, descriptor: usize, args: &[u8]) -> Option<usize> {
        let found = self.body.iter().position(|it| it.descriptor == descriptor && it.args == args);
        found.filter(|&at| data.feature(descriptor).is_function && self.body[at].test.parts().count() == 1)
    }

    pub fn add(&mut self, data: &Data, condition: Condition) {
        match self.narrowed(data, condition.descriptor, &condition.args) {
            Some(at) => {
                let (old, new) = (self.body[at].test.ends(), condition.test.ends());
                self.body[at].test = Test::range(old.0.max(new.0), old.1.min(new.1));
            }
            None => self.body.push(condition),
        }
    }

    /// The same without one condition, unless others would hang loose.
    pub fn without(&self, dropped: usize) -> Option<Self> {
        let mut waiting = self.body.clone();
        waiting.remove(dropped);
        let (mut seen, mut body) = (Vec::new(), Vec::with_capacity(waiting.len()));
        let head = self.head.iter().map(|&variable| number(&mut seen, variable)).collect();
        while !waiting.is_empty() {
            let is_linked = |it: &Condition| it.args.is_empty() || it.args.iter().any(|arg| seen.contains(arg));
            let mut next = waiting.remove(if seen.is_empty() { 0 } else { waiting.iter().position(is_linked)? });
            next.args.iter_mut().for_each(|variable| *variable = number(&mut seen, *variable));
            body.push(next);
        }
        Some(Self { head, body })
    }

    /// A variable of the head that the body does not mention, which the language forbids.
    pub fn idle_variable(&self) -> Option<u8> {
        self.head.iter().copied().find(|variable| !self.body.iter().any(|it| it.args.contains(variable)))
    }

    pub fn variables(&self) -> usize {
        self.body.iter().flat_map(|it| &it.args).chain(&self.head).max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// With what is said of an object right after the condition that brings it in, and what is said of none last.
    pub fn grouped(mut self) -> Self {
        let mut brought_in = vec![0; self.head.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        for (at, condition) in (1..).zip(&self.body) {
            brought_in
                .resize(condition.args.iter().map(|&it| usize::from(it) + 1).fold(brought_in.len(), usize::max), at);
        }
        self.body.sort_by_key(|it| it.args.iter().map(|&it| brought_in[usize::from(it)]).max().unwrap_or(usize::MAX));
        self
    }

    pub fn to_clause(&self, data: &Data, concept: &Name, value: &Value) -> Result<Clause, indubi_logic::Error> {
        let descriptors: Vec<_> = data.schema.iter().collect();
        let body = self.clone().grouped().body.into_iter().map(|condition| {
            let descriptor = descriptors[condition.descriptor];
            let reference = reference(descriptor.domain(), &condition.test);
            Literal::new(descriptor.name().clone(), condition.args.iter().map(|&it| variable(it)), reference)
        });
        Clause::new(
            Literal::new(concept.clone(), self.head.iter().map(|&it| variable(it)), value.clone()),
            body.collect(),
        )
    }
}

/// The position of an item in a list, to which it is added if it is new.
pub(crate) fn number<T: PartialEq>(seen: &mut Vec<T>, item: T) -> u8 {
    seen.iter().position(|known| *known == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    }) as u8
}

fn variable(number: u8) -> Name {
    ["X", "Y", "Z", "U", "V", "W"]
        .get(usize::from(number))
        .map_or_else(|| format!("X{}", number + 1).into(), |&it| it.into())
}

fn reference(domain: &Domain, test: &Test) -> Reference {
    let value = |code: f64| match domain.is_numeric() {
        true => Value::Number(code),
        false => domain.value(code as usize).cloned().unwrap_or_else(Value::none),
    };
    let (low, high) = test.ends();
    let is_range = test.parts().count() == 1;
    let node = domain.inner_nodes().find(|(_, leaves)| (leaves.start as f64, leaves.end as f64 - 1.0) == (low, high));
    match node {
        _ if low == high => Reference::Is(value(low)),
        Some((node, _)) if is_range => Reference::Is(node.clone()),
        _ if !is_range || !domain.is_ordered() => {
            let codes = test.parts().flat_map(|(low, high)| low as usize..=high as usize);
            Reference::OneOf(codes.map(|code| value(code as f64)).collect())
        }
        _ if low == f64::NEG_INFINITY => Reference::AtMost(value(high)),
        _ if high == f64::INFINITY => Reference::AtLeast(value(low)),
        _ => Reference::Between(value(low), value(high)),
    }
}
