//! Clauses copied from a part of an example, as a learner grows them from a seed.

use anyhow::{Context, Result};
use indubi::logic::{Clause, Example, Literal, Object, Reference, Value};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// The binary descriptors that link the blocks of a page.
pub const PAGE_RELATIONS: &[&str] = &["on_top", "to_right"];

/// A fact of a binary descriptor, or a literal about one. The ends number objects or variables.
#[derive(Clone, PartialEq)]
pub struct Edge {
    pub ends: [usize; 2],
    pub relation: &'static str,
    pub value: Value,
}

/// Some objects of an example, and facts that join them into a tree.
pub struct Sketch<'a> {
    example: &'a Example,
    objects: Vec<usize>,
    pub edges: Vec<Edge>,
}

pub fn edges(example: &Example, relations: &[&'static str]) -> Vec<Edge> {
    let of = |&relation: &&'static str| {
        facts(example, relation).map(move |(args, value)| Edge {
            ends: [0, 1].map(|at| args[at].index() as usize),
            relation,
            value: value.clone(),
        })
    };
    relations.iter().flat_map(of).collect()
}

pub fn attribute<'a>(example: &'a Example, name: &'a str, object: usize) -> Option<&'a Value> {
    facts(example, name).find(|fact| fact.0[0].index() as usize == object).map(|fact| fact.1)
}

fn facts<'a>(example: &'a Example, name: &'a str) -> impl Iterator<Item = (&'a [Object], &'a Value)> {
    let tables = example.tables().iter().filter(move |table| &**table.descriptor() == name);
    tables.flat_map(|table| table.facts()).filter_map(|(args, observed)| Some((args, observed.values().next()?)))
}

impl<'a> Sketch<'a> {
    pub fn new(examples: &'a [Example], relations: &[&'static str], size: usize, rng: &mut ChaCha8Rng) -> Result<Self> {
        let sketch = (0..1000).find_map(|_| Self::grow(examples.choose(rng)?, relations, size, rng));
        sketch.with_context(|| format!("no example has {size} linked objects; name other data"))
    }

    fn grow(example: &'a Example, relations: &[&'static str], size: usize, rng: &mut ChaCha8Rng) -> Option<Self> {
        let all = edges(example, relations);
        let (mut objects, mut edges) = (vec![all.choose(rng)?.ends[0]], Vec::new());
        while objects.len() < size {
            let leads_out = |edge: &&Edge| objects.contains(&edge.ends[0]) != objects.contains(&edge.ends[1]);
            let edge: &Edge = all.iter().filter(leads_out).collect::<Vec<_>>().choose(rng)?;
            let ends = edge.ends.map(|end| {
                objects.iter().position(|&it| it == end).unwrap_or_else(|| {
                    objects.push(end);
                    objects.len() - 1
                })
            });
            edges.push(Edge { ends, ..edge.clone() });
        }
        Some(Self { example, objects, edges })
    }

    /// The value of a unary descriptor for the object that a variable was copied from.
    pub fn value(&self, name: &'a str, variable: usize) -> Option<&'a Value> {
        attribute(self.example, name, self.objects[variable])
    }

    /// The numbers within a fifth of that value.
    pub fn around(&self, name: &'a str, variable: usize) -> Option<(f64, f64)> {
        let number = self.value(name, variable)?.as_number()?;
        Some((number - number.abs() / 5.0, number + number.abs() / 5.0))
    }

    /// A clause with no argument in its head: the edges, and these tests, each of a descriptor on a variable.
    pub fn clause(&self, tests: impl IntoIterator<Item = (&'a str, usize, Reference)>) -> Result<Clause> {
        let name = |variable: usize| format!("X{variable}");
        let links = self.edges.iter().map(|edge| Literal::new(edge.relation, edge.ends.map(name), edge.value.clone()));
        let tests = tests.into_iter().map(|(descriptor, at, test)| Literal::new(descriptor, [name(at)], test));
        Ok(Clause::new(Literal::new("found", [""; 0], Value::from(true)), links.chain(tests).collect::<Vec<_>>())?)
    }
}

pub fn between((low, high): (f64, f64)) -> Reference {
    Reference::Between(low.into(), high.into())
}
