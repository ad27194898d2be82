//! From an [`Example`], as parsed or built by hand, into the store.

use crate::{Error, Facts, Rows};
use indubi_logic::{Example, Object, Observed, Schema};

impl Facts {
    /// The example's heads, and its facts of those descriptors that the schema has.
    pub fn new(schema: &Schema, example: &Example) -> Result<Self, Error> {
        let mut facts = Self::default();
        facts.start(schema, example.name(), example.objects());
        for head in example.heads() {
            facts.add_head(schema.position(head.descriptor()), head.args(), head.value().cloned());
        }
        facts.write_example(schema, example)?;
        Ok(facts)
    }

    /// Writes the facts of an example whose objects are numbered as these are.
    ///
    /// # Panics
    /// If it has facts about more objects.
    pub fn write_example(&mut self, schema: &Schema, example: &Example) -> Result<(), Error> {
        let mut rows = Rows::default();
        for table in example.tables() {
            let Some(position) = schema.position(table.descriptor()) else { continue };
            let written = schema[position]
                .check_arity(table.arity())
                .and_then(|()| self.write_observed(schema, position, table.facts(), &mut rows));
            written.map_err(|cause| cause.in_example(example))?;
        }
        Ok(())
    }

    /// Replaces the facts of one descriptor.
    /// Facts of the wrong arity, or about objects that the example lacks, are left out.
    pub fn set_facts(&mut self, schema: &Schema, name: &str, facts: &[(&[Object], Observed)]) -> Result<(), Error> {
        let position = schema.position(name).ok_or_else(|| Error::UnknownDescriptor(name.into()))?;
        let (arity, objects) = (schema[position].arity(), self.objects);
        let fits = |args: &[Object]| args.len() == arity && args.iter().all(|it| (it.index() as usize) < objects);
        let fitting = facts.iter().filter(|(args, _)| fits(args)).map(|(args, observed)| (*args, observed));
        Ok(self.write_observed(schema, position, fitting, &mut Rows::default())?)
    }

    fn write_observed<'a>(
        &mut self,
        schema: &Schema,
        position: usize,
        facts: impl Iterator<Item = (&'a [Object], &'a Observed)>,
        rows: &mut Rows,
    ) -> Result<(), indubi_logic::Error> {
        rows.clear();
        for (args, observed) in facts {
            rows.push(args.iter().map(|object| object.index()), self.encode(&schema[position], observed)?);
        }
        self.write(schema, position, rows);
        Ok(())
    }
}
