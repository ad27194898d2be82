use crate::{Domain, DomainKind, Error, Example, Literal, Name, Observed, Reference, Value, closest};
use hashbrown::DefaultHashBuilder;
use indexmap::IndexMap;

/// A function from objects to a value, such as `width/1` or `on_top/2`.
#[derive(Clone, Debug, PartialEq)]
pub struct Descriptor {
    name: Name,
    arity: usize,
    domain: Domain,
    cost: f64,
    weight: f64,
    density: Vec<(Value, f64)>,
}

impl Descriptor {
    /// A descriptor of cost 1 and weight 1, with a uniform density.
    pub fn new(name: impl Into<Name>, arity: usize, domain: Domain) -> Self {
        Self { name: name.into(), arity, domain, cost: 1.0, weight: 1.0, density: Vec::new() }
    }

    /// Sets the cost. The learner offers cheap descriptors first.
    pub fn with_cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// Sets the weight of its literals. Heuristic matching prefers heavy literals as must-relations.
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Replaces the domain, and with it any density by the uniform one.
    pub fn with_domain(self, domain: Domain) -> Self {
        Self { domain, density: Vec::new(), ..self }
    }

    /// Sets how common each value is, in any unit. In a numeric domain a share is spread evenly from its value up
    /// to the next one listed, or to the end of the domain.
    pub fn with_density(self, shares: impl IntoIterator<Item = (Value, f64)>) -> Result<Self, Error> {
        let mut density: Vec<_> = shares.into_iter().collect();
        for (value, share) in &density {
            if !self.domain.contains(value) {
                return Err(self.outside(value));
            }
            if *share < 0.0 {
                return Err(Error::NegativeDensity(value.clone()));
            }
        }
        density.sort_by(|a, b| a.0.cmp(&b.0));
        if let Some(pair) = density.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::RepeatedValue(pair[0].0.clone()));
        }
        let total: f64 = density.iter().map(|(_, share)| share).sum();
        if total.is_normal() { Ok(Self { density, ..self }) } else { Err(Error::EmptyDensity) }
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// How many objects it describes at once.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// The values that it takes.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// What the learner pays for a literal of it.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The selector weight of its literals, unless they have their own.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// The shares of its values, in order of value; empty for a uniform density.
    pub fn density(&self) -> &[(Value, f64)] {
        &self.density
    }

    /// Checks that it takes so many arguments.
    pub fn check_arity(&self, found: usize) -> Result<(), Error> {
        let error = || Error::Arity { descriptor: self.name.clone(), expected: self.arity, found };
        if found == self.arity { Ok(()) } else { Err(error()) }
    }

    /// Checks that an example may have this value.
    #[inline]
    pub fn check_value(&self, value: &Value) -> Result<(), Error> {
        match value {
            Value::Number(number) if !number.is_finite() => Err(self.outside(value)),
            Value::Number(_) if self.domain.is_open() => Ok(()),
            _ if self.domain.is_open() && self.domain.is_numeric() => Err(self.mixed(value)),
            _ if self.domain.is_open() || self.domain.contains(value) => Ok(()),
            _ => Err(self.outside(value)),
        }
    }

    /// Checks that a literal may have this reference.
    pub fn check_reference(&self, reference: &Reference) -> Result<(), Error> {
        if reference.is_interval() && !self.domain.is_ordered() {
            return Err(Error::Unordered(self.name.clone()));
        }
        for value in reference.values() {
            match (value, self.domain.range()) {
                // `lines(X) > 2.5` is a fair thing to ask of a whole number.
                (Value::Number(end), Some((low, high))) if reference.is_interval() && (low..=high).contains(end) => {}
                _ if reference.is_interval() && !self.domain.is_numeric() && !self.domain.contains(value) => {
                    return Err(self.outside(value));
                }
                _ => self.check_value(value)?,
            }
        }
        let empty = match reference {
            Reference::OneOf(values) => values.is_empty(),
            Reference::Between(low, high) => match (self.domain.positions(low), self.domain.positions(high)) {
                (Some(low), Some(high)) => low.start >= high.end,
                _ => low > high,
            },
            _ => false,
        };
        if empty { Err(Error::EmptyReference(self.name.clone())) } else { Ok(()) }
    }

    fn mixed(&self, value: &Value) -> Error {
        Error::MixedValues { descriptor: self.name.clone(), value: value.clone() }
    }

    fn outside(&self, value: &Value) -> Error {
        let known: Vec<String> = self.domain.values().map(Value::text).collect();
        let remedy = match closest(&value.text(), known.iter().map(String::as_str)) {
            Some(near) if matches!(value, Value::Symbol(_)) => format!("did you mean `{near}`?"),
            _ if known.len() > 12 => "correct it, or add it to the declaration".to_owned(),
            _ => format!("correct it, or widen the declaration, which is `{}`", self.domain),
        };
        Error::OutsideDomain { descriptor: self.name.clone(), value: value.clone(), remedy }
    }
}

/// A set of descriptors. Each has a small number, its position, by which compiled examples and clauses know it.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// With whether its domain is still being inferred.
    descriptors: IndexMap<Name, (Descriptor, bool), DefaultHashBuilder>,
}

impl Schema {
    /// Adds a descriptor, or replaces the one of its name. An [unknown](Domain::unknown) domain is left to inference.
    pub fn declare(&mut self, descriptor: Descriptor) {
        let inferred = descriptor.domain.is_unknown();
        self.descriptors.insert(descriptor.name.clone(), (descriptor, inferred));
    }

    /// The descriptor of this name.
    pub fn get(&self, name: &str) -> Option<&Descriptor> {
        self.descriptors.get(name).map(|entry| &entry.0)
    }

    /// The position of the descriptor of this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.descriptors.get_index_of(name)
    }

    /// The descriptors by position.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Descriptor> {
        self.descriptors.values().map(|entry| &entry.0)
    }

    /// These descriptors and those that the examples and literals use, with open domains inferred from the values
    /// seen where none is declared. Descriptors and inferred symbols are sorted, so the order of the input does not
    /// show.
    pub fn infer<'a>(
        &self,
        examples: impl IntoIterator<Item = &'a Example>,
        literals: impl IntoIterator<Item = &'a Literal>,
    ) -> Result<Self, Error> {
        let mut schema = self.clone();
        for example in examples {
            schema.observe_example(example).map_err(|cause| cause.in_example(example))?;
        }
        for literal in literals {
            schema.observe(literal.descriptor(), literal.args().len(), literal.reference())?;
            // A symbol that a rule names must have a position, or no example could ever satisfy the rule.
            if let Some((Descriptor { domain, .. }, _)) = schema.descriptors.get_mut(literal.descriptor())
                && domain.is_open()
                && !domain.is_numeric()
            {
                literal.reference().values().for_each(|value| domain.widen(value));
            }
        }
        schema.descriptors.sort_unstable_keys();
        for (descriptor, inferred) in schema.descriptors.values_mut() {
            if std::mem::replace(inferred, descriptor.domain.is_unknown()) {
                descriptor.domain.sort();
            }
        }
        Ok(schema)
    }

    /// Checks a value of the descriptor at this position, and takes it into a domain that is left to inference.
    /// It is for values that are not kept in examples, and [`infer`](Self::infer) must follow to sort the symbols.
    ///
    /// # Panics
    /// If there is no such position.
    pub fn observe_value(&mut self, position: usize, value: &Value) -> Result<(), Error> {
        self.widen(position, value)?;
        self[position].check_value(value)
    }

    pub(crate) fn observe(&mut self, name: &Name, arity: usize, reference: &Reference) -> Result<(), Error> {
        let first = reference.values().next().ok_or_else(|| Error::EmptyReference(name.clone()))?;
        let at = self.entry(name, arity, first)?;
        reference.values().filter(|value| !value.is_none()).try_for_each(|value| self.widen(at, value))?;
        // "None of these" is a value of every concept, whatever its domain.
        if first.is_none() && !reference.is_interval() {
            return Ok(());
        }
        self.descriptors[at].0.check_reference(reference)
    }

    fn observe_example(&mut self, example: &Example) -> Result<(), Error> {
        for head in example.heads() {
            if let Some(value) = head.value() {
                self.observe(head.descriptor(), head.args().len(), &Reference::Is(value.clone()))?;
            }
        }
        for table in example.tables() {
            let Some(first) = table.values().first().and_then(|first| first.values().next()) else { continue };
            let at = self.entry(table.descriptor(), table.arity(), first)?;
            for observed in table.values() {
                match observed {
                    Observed::Exactly(value) => self.observe_value(at, value)?,
                    Observed::Within(reference) => self.observe(table.descriptor(), table.arity(), reference)?,
                }
            }
        }
        Ok(())
    }

    /// The position of a descriptor, which is added with the type of `first` if it is new.
    fn entry(&mut self, name: &Name, arity: usize, first: &Value) -> Result<usize, Error> {
        if self.position(name).is_none() {
            let kind = match first {
                Value::Bool(_) => DomainKind::Boolean,
                Value::Number(_) => DomainKind::Integer,
                Value::Symbol(_) => DomainKind::Nominal,
            };
            self.declare(Descriptor::new(name.clone(), arity, Domain::unknown(kind)));
        }
        let at = self.position(name).unwrap_or_default();
        self.descriptors[at].0.check_arity(arity).map(|()| at)
    }

    fn widen(&mut self, at: usize, value: &Value) -> Result<(), Error> {
        let (descriptor, inferred) = &mut self.descriptors[at];
        if *inferred {
            descriptor.check_value(value)?;
            descriptor.domain.widen(value);
        }
        Ok(())
    }
}

/// The descriptor at a position.
impl std::ops::Index<usize> for Schema {
    type Output = Descriptor;

    #[inline]
    fn index(&self, position: usize) -> &Descriptor {
        &self.descriptors[position].0
    }
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl FromIterator<Descriptor> for Schema {
    fn from_iter<I: IntoIterator<Item = Descriptor>>(descriptors: I) -> Self {
        let mut schema = Self::default();
        descriptors.into_iter().for_each(|descriptor| schema.declare(descriptor));
        schema
    }
}
