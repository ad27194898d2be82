//! The facts of one descriptor in all examples, with objects numbered throughout.

use super::Scale;
use indubi_logic::{Descriptor, DomainKind};
use indubi_matching::CompiledExample;
use indubi_matching::raw::{Condition, Test};

pub(crate) struct Feature {
    /// Its position in the schema.
    pub descriptor: usize,
    pub arity: usize,
    pub cost: f32,
    pub kind: DomainKind,
    pub is_ordered: bool,
    /// The leaves under each inner node of a tree.
    pub nodes: Vec<(u16, u16)>,
    pub scale: Scale,
    /// For each entry: a fact or, if there is no `relation`, an object or an example.
    pub codes: Vec<f64>,
    pub levels: Vec<u16>,
    /// If any value is uncertain: the greatest level of each entry, `levels` having the least.
    pub uppers: Option<Vec<u16>>,
    pub relation: Option<Relation>,
    /// Whether the same objects never have two values.
    pub is_function: bool,
}

pub(crate) struct Relation {
    pub args: Vec<u32>,
    /// For each position; without arguments, one by example.
    pub indexes: Vec<Index>,
}

/// The facts that each object has at one position.
pub(crate) struct Index {
    starts: Vec<u32>,
    facts: Vec<u32>,
    /// The most facts of one object.
    pub fan: u32,
}

impl Index {
    fn new(keys: usize, key_of_fact: impl Iterator<Item = u32> + Clone) -> Self {
        let mut starts = vec![0; keys + 2];
        key_of_fact.clone().for_each(|key| starts[key as usize + 2] += 1);
        let fan = starts.iter().copied().max().unwrap_or(0);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut facts = vec![0; starts[keys + 1] as usize];
        for (fact, key) in (0..).zip(key_of_fact) {
            facts[starts[key as usize + 1] as usize] = fact;
            starts[key as usize + 1] += 1;
        }
        Self { starts, facts, fan }
    }

    #[inline]
    pub fn of(&self, key: u32) -> &[u32] {
        &self.facts[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }
}

impl Feature {
    /// `None` if the examples have no fact of it. Numbers get up to `levels` levels.
    pub fn new(
        (position, descriptor): (usize, &Descriptor),
        examples: &[CompiledExample],
        offsets: &[u32],
        levels: usize,
    ) -> Option<Self> {
        let (arity, domain) = (descriptor.arity(), descriptor.domain());
        let rank = |codes: &[f64]| match domain.is_numeric() {
            true => Scale::of_numbers(levels, codes),
            false => Scale::of_symbols(domain.values().len(), codes),
        };
        let (codes, relation, is_function, ends) = match column(position, arity, examples) {
            Some(codes) => (codes, None, true, None),
            None => relation(position, arity, examples, offsets),
        };
        let (scale, mut levels) = rank(ends.as_ref().unwrap_or(&codes));
        let uppers = ends.map(|_| levels.split_off(codes.len()));
        levels.iter().any(|&level| level != scale.absent()).then(|| Self {
            descriptor: position,
            arity,
            cost: descriptor.cost() as f32,
            kind: domain.kind(),
            is_ordered: domain.is_ordered(),
            nodes: domain.inner_nodes().map(|(_, leaves)| (leaves.start as u16, leaves.end as u16 - 1)).collect(),
            scale,
            codes,
            levels,
            uppers,
            relation,
            is_function,
        })
    }

    pub fn condition(&self, args: &[u8], test: Test) -> Condition {
        Condition { descriptor: self.descriptor, args: args.to_vec(), test, boolean: self.kind == DomainKind::Boolean }
    }

    /// A test that every value seen passes.
    pub fn any_value(&self) -> Test {
        let seen = || self.levels.iter().chain(self.uppers.iter().flatten()).filter(|&&it| it != self.scale.absent());
        let end = |level: Option<&u16>| self.scale.ends[level.map_or(0, |&level| level.into())];
        let high = if self.is_ordered { f64::INFINITY } else { end(seen().max()).1 };
        Test::range(end(seen().min()).0, high)
    }

    /// The arguments of a fact.
    #[inline]
    pub fn args<'a>(&self, relation: &'a Relation, fact: u32) -> &'a [u32] {
        &relation.args[fact as usize * self.arity..][..self.arity]
    }
}

/// A code for each object or example, if none has several and all are certain.
fn column(position: usize, arity: usize, examples: &[CompiledExample]) -> Option<Vec<f64>> {
    let length = |example: &CompiledExample| if arity == 0 { 1 } else { example.objects() };
    let mut codes = Vec::with_capacity(if arity <= 1 { examples.iter().map(length).sum() } else { return None });
    for example in examples {
        let mut is_plain = true;
        match example.column(position) {
            Some(column) => {
                is_plain =
                    !example.has_uncertain() || column.iter().all(|&it| !it.is_nan() || example.ends(it).is_none());
                codes.extend_from_slice(column);
            }
            None => {
                example.visit(position, arity, |_, _| is_plain = false);
                codes.resize(codes.len() + length(example), f64::NAN);
            }
        }
        if !is_plain {
            return None;
        }
    }
    Some(codes)
}

/// The codes, the relation, whether it is a function and, if any value is uncertain, all lower and then all upper ends.
fn relation(
    position: usize,
    arity: usize,
    examples: &[CompiledExample],
    offsets: &[u32],
) -> (Vec<f64>, Option<Relation>, bool, Option<Vec<f64>>) {
    let (mut codes, mut args, mut owners, mut is_function) = (Vec::new(), Vec::<u32>::new(), Vec::new(), true);
    for (owner, (example, offset)) in (0..).zip(examples.iter().zip(offsets)) {
        example.visit(position, arity, |objects, code| {
            args.extend(objects.iter().map(|object| object + offset));
            // Facts come in order of their arguments.
            let at = args.len() - arity;
            is_function &= owners.last() != Some(&owner) || args[at - arity..at] != args[at..];
            codes.push(code);
            owners.push(owner);
        });
    }
    let ends = codes.iter().any(|code| code.is_nan()).then(|| {
        let ends = codes.iter().zip(&owners).map(|(&code, &owner)| examples[owner as usize].ends(code));
        let finite = ends.map(|ends| ends.filter(|ends| ends.0.is_finite() && ends.1.is_finite()));
        let (lows, highs): (Vec<f64>, Vec<f64>) = finite.map(|ends| ends.unwrap_or((f64::NAN, f64::NAN))).unzip();
        [lows, highs].concat()
    });
    let objects = offsets[examples.len()] as usize;
    let indexes = match arity {
        0 => vec![Index::new(examples.len(), owners.iter().copied())],
        _ => (0..arity).map(|at| Index::new(objects, args.iter().copied().skip(at).step_by(arity))).collect(),
    };
    (codes, Some(Relation { args, indexes }), is_function, ends)
}
