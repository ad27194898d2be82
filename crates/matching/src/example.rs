use crate::Error;
use crate::code::{self, ABSENT, Test, UNSEEN, Uncertain};
use crate::pattern::Condition;
use crate::relation::Relation;
use indubi_logic::{Descriptor, DomainKind, Example, Object, Observed, Schema, Value};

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
    cells: Vec<f64>,
    uncertain: Vec<Uncertain>,
}

impl CompiledExample {
    /// Compiles the facts of those descriptors that the schema has. The heads are left out, so they cannot be read.
    pub fn new(schema: &Schema, example: &Example) -> Result<Self, Error> {
        let (objects, facts) = (example.objects().len(), vec![Facts::None; schema.iter().len()]);
        let cells = Vec::with_capacity(example.tables().iter().map(|table| table.values().len()).sum());
        let mut compiled = Self { objects, facts, cells, uncertain: Vec::new() };
        for table in example.tables() {
            if let Some((position, descriptor)) =
                schema.position(table.descriptor()).zip(schema.get(table.descriptor()))
            {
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
        let found = schema.position(name).zip(schema.get(name));
        let (position, descriptor) = found.ok_or_else(|| Error::UnknownDescriptor(name.into()))?;
        let objects = self.objects;
        let fits =
            |args: &[Object]| args.len() == descriptor.arity() && args.iter().all(|it| (it.index() as usize) < objects);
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
            let (start, len) = (self.cells.len(), if descriptor.arity() == 0 { 1 } else { self.objects });
            self.cells.resize(start + len, ABSENT);
            let mut single_valued = true;
            for (args, observed) in facts() {
                let (code, at) = (self.code(descriptor, observed)?, args.first().map_or(0, |it| it.index() as usize));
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
        }
        let args = facts().flat_map(|(args, _)| args).map(|object| object.index()).collect();
        let codes = facts().map(|(_, observed)| self.code(descriptor, observed)).collect::<Result<_, _>>()?;
        let boolean = descriptor.domain().kind() == DomainKind::Boolean;
        self.facts[position] =
            Facts::Relation(Relation::new(descriptor.arity(), self.objects, boolean, args, codes).into());
        Ok(())
    }

    #[inline]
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
