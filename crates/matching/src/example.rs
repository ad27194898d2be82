use crate::Error;
use crate::bit_rows::subset;
use crate::code::{self, ABSENT, Test, UNSEEN, Uncertain};
use crate::layers::{Layers, SMALL};
use crate::pattern::Condition;
use crate::relation::Relation;
use indubi_logic::{Descriptor, DomainKind, Example, Object, Observed, Schema, Value};
use std::sync::OnceLock;
use wide::f64x4;

/// Columns are read four codes at a time, which may reach so far past the last.
const SLACK: usize = 3;

#[derive(Clone, Debug)]
enum Facts {
    None,
    /// At most one value for the example, or for each object, from this offset in the cells.
    Column {
        start: u32,
        len: u32,
    },
    Relation(Box<Relation>),
}

/// The facts of an example with names turned into small numbers, shared by all its heads.
#[derive(Clone, Debug)]
pub struct CompiledExample {
    objects: usize,
    /// By the descriptor's position in the schema.
    facts: Vec<Facts>,
    /// The columns, and then [`SLACK`] absent values.
    cells: Vec<f64>,
    uncertain: Vec<Uncertain>,
    /// Built on first use.
    layers: OnceLock<Layers>,
}

impl CompiledExample {
    /// Compiles the facts of those descriptors that the schema has. The heads are left out, so they cannot be read.
    pub fn new(schema: &Schema, example: &Example) -> Result<Self, Error> {
        let (objects, facts) = (example.objects().len(), vec![Facts::None; schema.iter().len()]);
        let mut cells = Vec::with_capacity(example.tables().iter().fold(SLACK, |all, it| all + it.values().len()));
        cells.resize(SLACK, ABSENT);
        let mut compiled = Self { objects, facts, cells, uncertain: Vec::new(), layers: OnceLock::new() };
        for table in example.tables() {
            if let Some((position, descriptor)) = schema.find(table.descriptor()) {
                let added = descriptor
                    .check_arity(table.arity())
                    .and_then(|()| compiled.set(position, descriptor, || table.facts()));
                added.map_err(|cause| cause.in_example(example))?;
            }
        }
        Ok(compiled)
    }

    /// Replaces the facts of one descriptor, as when another concept's decisions become facts.
    /// Facts of the wrong arity, or about objects that the example lacks, are left out.
    pub fn set_facts(&mut self, schema: &Schema, name: &str, facts: &[(&[Object], Observed)]) -> Result<(), Error> {
        let (position, descriptor) = schema.find(name).ok_or_else(|| Error::UnknownDescriptor(name.into()))?;
        let objects = self.objects;
        let fits =
            |args: &[Object]| args.len() == descriptor.arity() && args.iter().all(|it| (it.index() as usize) < objects);
        self.layers.take();
        self.facts.resize(self.facts.len().max(position + 1), Facts::None);
        Ok(self.set(position, descriptor, || facts.iter().filter(|fact| fits(fact.0)).map(|fact| (fact.0, &fact.1)))?)
    }

    fn set<'a, I: Iterator<Item = (&'a [Object], &'a Observed)>>(
        &mut self,
        position: usize,
        descriptor: &Descriptor,
        facts: impl Fn() -> I,
    ) -> Result<(), indubi_logic::Error> {
        if descriptor.arity() <= 1 {
            let (start, len) = (self.cells.len() - SLACK, if descriptor.arity() == 0 { 1 } else { self.objects });
            self.cells.resize(start + len + SLACK, ABSENT);
            let mut single_valued = true;
            let takes_any_number = descriptor.domain().is_numeric() && descriptor.domain().is_open();
            for (args, observed) in facts() {
                let code = match *observed {
                    Observed::Exactly(Value::Number(number)) if takes_any_number && number.is_finite() => number + 0.0,
                    _ => self.code(descriptor, observed)?,
                };
                let at = args.first().map_or(0, |it| it.index() as usize);
                single_valued = std::mem::replace(&mut self.cells[start + at], code).to_bits() == ABSENT.to_bits();
                if !single_valued {
                    break;
                }
            }
            if single_valued {
                self.facts[position] = Facts::Column { start: start as u32, len: len as u32 };
                return Ok(());
            }
            self.cells.truncate(start);
            self.cells.resize(start + SLACK, ABSENT);
        }
        let expected = facts().size_hint().0;
        let (mut args, mut codes) = (Vec::with_capacity(expected * descriptor.arity()), Vec::with_capacity(expected));
        for (objects, observed) in facts() {
            args.extend(objects.iter().map(|object| object.index()));
            codes.push(self.code(descriptor, observed)?);
        }
        let boolean = descriptor.domain().kind() == DomainKind::Boolean;
        self.facts[position] =
            Facts::Relation(Relation::new(descriptor.arity(), self.objects, boolean, args, codes).into());
        Ok(())
    }

    fn code(&mut self, descriptor: &Descriptor, observed: &Observed) -> Result<f64, indubi_logic::Error> {
        let domain = descriptor.domain();
        let parts = match observed {
            Observed::Exactly(value @ Value::Number(number)) if domain.is_numeric() => {
                return descriptor.check_value(value).map(|()| number + 0.0);
            }
            Observed::Exactly(Value::Bool(truth)) if domain.kind() == DomainKind::Boolean => {
                return Ok(f64::from(*truth));
            }
            Observed::Exactly(value) => match domain.positions(value) {
                Some(at) if at.len() == 1 => return Ok(at.start as f64),
                Some(at) => vec![(at.start as f64, (at.end - 1) as f64)],
                None if value.is_none() => return Ok(UNSEEN),
                None => return descriptor.check_value(value).map(|()| UNSEEN),
            },
            Observed::Within(reference) => {
                descriptor.check_reference(reference).map(|()| Test::of_observed(domain, reference))?
            }
            _ => Vec::new(),
        };
        Ok(match *parts.as_slice() {
            [(low, high)] if low == high => low,
            _ => {
                self.uncertain.push(Uncertain { parts, discrete: domain.kind() != DomainKind::Real });
                code::uncertain(self.uncertain.len() - 1)
            }
        })
    }

    /// How many objects it has.
    #[inline]
    pub fn objects(&self) -> usize {
        self.objects
    }

    #[inline]
    pub(crate) fn relation(&self, descriptor: usize) -> Option<&Relation> {
        match self.facts.get(descriptor) {
            Some(Facts::Relation(relation)) => Some(relation),
            _ => None,
        }
    }

    /// `None` unless it is small and certain.
    #[inline]
    pub(crate) fn layers(&self) -> Option<&Layers> {
        let binary = (0..self.facts.len()).map(|descriptor| self.relation(descriptor).filter(|it| it.arity == 2));
        let is_small = (1..=SMALL).contains(&self.objects) && !self.has_uncertain();
        is_small.then(|| self.layers.get_or_init(|| Layers::new(self.objects, binary)))
    }

    /// Of the objects from `64 * word` on, a bit each, those `among` some that meet a one-place condition.
    #[inline]
    pub(crate) fn passing(&self, condition: &Condition, word: usize, among: u64) -> u64 {
        let (test, is_plain) = (&condition.test, condition.test.is_range() && !self.has_uncertain());
        match self.facts.get(condition.descriptor) {
            Some(Facts::Relation(relation)) => {
                let facts = relation.facts_of(64 * word..self.objects.min(64 * (word + 1)));
                among & facts.fold(0, |bits, (object, code)| bits | u64::from(self.passes(test, code)) << (object % 64))
            }
            _ => match self.column(condition.descriptor) {
                Some(codes) if !is_plain => subset(among, |bit| self.passes(test, codes[64 * word + bit as usize])),
                _ => among & self.within(condition.descriptor, word, test.ends()).unwrap_or(0),
            },
        }
    }

    /// The same for a range of certain codes, if the descriptor is a column. Bits past the last object may be set.
    #[inline(always)]
    pub(crate) fn within(&self, descriptor: usize, word: usize, (low, high): (f64, f64)) -> Option<u64> {
        let &Facts::Column { start, len } = self.facts.get(descriptor)? else { return None };
        let codes = &self.cells[start as usize + 64 * word..][..(len as usize - 64 * word).min(64).next_multiple_of(4)];
        let (low, high) = (f64x4::splat(low), f64x4::splat(high));
        let bits = |four: f64x4| u64::from((low.simd_le(four) & four.simd_le(high)).to_bitmask());
        Some(codes.as_chunks().0.iter().rfold(0, |all, &four| all << 4 | bits(four.into())))
    }

    pub(crate) fn uncertain(&self, code: f64) -> Option<&Uncertain> {
        code::as_uncertain(code).map(|index| &self.uncertain[index])
    }
}

/// See [`raw`](crate::raw). An absent or uncertain value's code is a NaN.
#[doc(hidden)]
impl CompiledExample {
    /// A code for each object, or one for the example; `None` if the descriptor is no such function here.
    #[inline]
    pub fn column(&self, descriptor: usize) -> Option<&[f64]> {
        match self.facts.get(descriptor) {
            Some(&Facts::Column { start, len }) => Some(&self.cells[start as usize..][..len as usize]),
            _ => None,
        }
    }

    /// Whether any value is uncertain.
    #[inline]
    pub fn has_uncertain(&self) -> bool {
        !self.uncertain.is_empty()
    }

    /// The least and greatest code that a value may have.
    pub fn ends(&self, code: f64) -> Option<(f64, f64)> {
        match self.uncertain(code) {
            Some(set) => set.parts.first().zip(set.parts.last()).map(|(first, last)| (first.0, last.1)),
            None => (!code.is_nan()).then_some((code, code)),
        }
    }

    /// The codes of a descriptor of this arity for the arguments `object(0)`, `object(1)` and so on.
    #[inline]
    pub fn codes(&self, descriptor: usize, arity: usize, object: impl Fn(usize) -> u32) -> &[f64] {
        match self.facts.get(descriptor) {
            Some(&Facts::Column { start, .. }) => {
                std::slice::from_ref(&self.cells[(start + if arity == 0 { 0 } else { object(0) }) as usize])
            }
            Some(Facts::Relation(relation)) => relation.lookup(object),
            _ => &[],
        }
    }

    /// Whether a fact with this code passes the test.
    #[inline]
    pub fn passes(&self, test: &Test, code: f64) -> bool {
        test.accepts(code) || (code.is_nan() && self.uncertain(code).is_some_and(|set| test.includes(set)))
    }

    /// Whether a condition holds with each variable standing for its object in `binding`.
    #[inline]
    pub fn holds(&self, condition: &Condition, binding: &[u32]) -> bool {
        let codes = self.codes(condition.descriptor, condition.args.len(), |at| binding[condition.args[at] as usize]);
        codes.iter().any(|&code| self.passes(&condition.test, code))
    }

    /// Calls `visit` with the arguments and code of each fact of a descriptor.
    pub fn visit(&self, descriptor: usize, arity: usize, mut visit: impl FnMut(&[u32], f64)) {
        if let Some(column) = self.column(descriptor) {
            let present = (0..).zip(column).filter(|(_, code)| code.to_bits() != ABSENT.to_bits());
            present.for_each(|(object, &code)| visit(&[object][..arity], code));
        } else if let Some(relation) = self.relation(descriptor) {
            relation.codes.iter().enumerate().for_each(|(row, &code)| visit(relation.args(row), code));
        }
    }
}
