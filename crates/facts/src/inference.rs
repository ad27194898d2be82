//! Domains inferred from facts that are already stored, so that a describer need not know its values beforehand.
//!
//! The examples are written with unknown domains, each [observed](Facts::observe) into the schema, and then
//! [recoded](Facts::recode) for what [`Schema::infer`] makes of that.

use crate::store::Storage;
use crate::{Facts, Uncertain, code};
use indubi_logic::{Error, Schema, Value};

/// The few numbers that tell as much of a numeric domain as all that were seen.
#[derive(Default)]
struct Span {
    least: Option<f64>,
    greatest: Option<f64>,
    fraction: Option<f64>,
}

impl Span {
    fn add(&mut self, number: f64) {
        self.least = Some(self.least.map_or(number, |least| least.min(number)));
        self.greatest = Some(self.greatest.map_or(number, |greatest| greatest.max(number)));
        if number != number as i64 as f64 {
            self.fraction = Some(number);
        }
    }
}

impl Facts {
    /// Takes the values of its heads and facts into those domains of its schema that are left to inference.
    pub fn observe(&self, schema: &mut Schema) -> Result<(), Error> {
        self.observe_values(schema).map_err(|cause| cause.in_example_named(self.name()))
    }

    fn observe_values(&self, schema: &mut Schema) -> Result<(), Error> {
        for head in self.heads() {
            let Some(concept) = head.concept else { continue };
            schema[concept].check_arity(head.args.len())?;
            head.value.filter(|value| !value.is_none()).map_or(Ok(()), |value| schema.observe_value(concept, value))?;
        }
        let mut values: Vec<Value> = Vec::new();
        for descriptor in 0..self.tables.len() {
            let (domain, mut span) = (schema[descriptor].domain(), Span::default());
            if !domain.is_open() {
                continue;
            }
            self.for_each(descriptor, |_, code| match self.uncertain(code) {
                Some(value) => values.extend(value.reference.values().cloned()),
                None if domain.is_numeric() => span.add(code),
                None => values.extend(code::as_unlisted(code).map(|index| self.unlisted[index].clone())),
            });
            values.extend([span.least, span.greatest, span.fraction].into_iter().flatten().map(Value::from));
            values.drain(..).try_for_each(|value| schema.observe_value(descriptor, &value))?;
        }
        Ok(())
    }

    /// Binds it to a schema in which its own has been filled in, with every descriptor at the same position.
    pub fn recode(&mut self, schema: &Schema) {
        let (unlisted, mut still_unlisted) = (&self.unlisted, false);
        for (table, descriptor) in self.tables.iter().zip(schema.iter()) {
            let domain = descriptor.domain();
            let codes = match *table {
                Storage::Empty => continue,
                Storage::Scalar(start) => &mut self.cells[start as usize..][..1],
                Storage::Column(start) => &mut self.cells[start as usize..][..self.objects],
                Storage::Relation(number) => &mut self.relations[number as usize].rows.codes[..],
            };
            for code in codes {
                if let Some(value) = code::as_uncertain(*code).map(|index| &mut self.uncertain[index]) {
                    *value = Uncertain::new(domain, value.reference.clone());
                } else if let Some(index) = code::as_unlisted(*code).filter(|_| !domain.is_numeric()) {
                    let listed = code::of(descriptor, &unlisted[index]);
                    still_unlisted |= listed.is_none();
                    *code = listed.unwrap_or(*code);
                }
            }
        }
        if !still_unlisted {
            self.unlisted = Vec::new();
        }
        self.adjacency.take();
    }
}
