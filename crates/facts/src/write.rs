//! How describers fill a store.

use crate::store::{LANES, Storage};
use crate::{Facts, Rows, Uncertain, code};
use indubi_logic::{Descriptor, DomainKind, Observed, Reference, Schema, Value};

impl Facts {
    /// Begins another example, with objects of these names and no heads or facts. Its memory is kept.
    pub fn start(&mut self, schema: &Schema, name: &str, objects: impl IntoIterator<Item = impl AsRef<str>>) {
        self.names.clear();
        self.names.push(name);
        objects.into_iter().for_each(|object| self.names.push(object.as_ref()));
        self.objects = self.names.len() - 1;
        self.heads.clear();
        self.tables.clear();
        self.tables.resize(schema.iter().len(), Storage::Empty);
        self.cells.clear();
        self.relations_in_use = 0;
        self.uncertain.clear();
        self.unlisted.clear();
        self.derived.clear();
        self.adjacency.take();
    }

    /// Gives a one-place descriptor a new column to be filled: a code for each object, at first all absent.
    #[inline]
    pub fn write_column(&mut self, descriptor: usize) -> &mut [f64] {
        let start = self.new_cells(self.objects);
        self.set_table(descriptor, Storage::Column(start));
        &mut self.cells[start as usize..][..self.objects]
    }

    /// Replaces the facts of the descriptor at this position of the schema.
    ///
    /// # Panics
    /// If the schema has no such position, or a row has another arity or an object that the example lacks.
    pub fn write(&mut self, schema: &Schema, descriptor: usize, rows: &Rows) {
        let table = self.store(&schema[descriptor], rows, Storage::Empty);
        self.set_table(descriptor, table);
    }

    /// The code of any value that the descriptor may have. That of an uncertain value, or of a symbol that an open
    /// domain lacks, holds in this example alone.
    pub fn encode(&mut self, descriptor: &Descriptor, observed: &Observed) -> Result<f64, indubi_logic::Error> {
        match observed {
            Observed::Exactly(value) => self.encode_value(descriptor, value),
            uncertain => self.encode_uncertain(descriptor, uncertain.to_reference()),
        }
    }

    /// The same for one value, which is uncertain only if it is an inner node of a tree.
    #[inline]
    pub fn encode_value(&mut self, descriptor: &Descriptor, value: &Value) -> Result<f64, indubi_logic::Error> {
        match code::of(descriptor, value) {
            Some(code) => Ok(code),
            None if descriptor.domain().positions(value).is_none() => self.encode_unlisted(descriptor, value),
            None => self.encode_uncertain(descriptor, value.clone().into()),
        }
    }

    fn encode_uncertain(&mut self, descriptor: &Descriptor, reference: Reference) -> Result<f64, indubi_logic::Error> {
        descriptor.check_reference(&reference)?;
        let domain = descriptor.domain();
        // Until a domain is inferred, different symbols may have one code, and whole numbers may turn out not to be all.
        let is_settled = !domain.is_open() || !domain.is_unknown();
        let value = Uncertain::new(domain, reference);
        if let &[(low, high)] = value.parts()
            && low == high
            && is_settled
        {
            return Ok(low);
        }
        self.uncertain.push(value);
        Ok(code::uncertain(self.uncertain.len() - 1))
    }

    fn encode_unlisted(&mut self, descriptor: &Descriptor, value: &Value) -> Result<f64, indubi_logic::Error> {
        // "None of these" is a value of every concept, whatever its domain.
        if value.is_none() {
            return Ok(code::NONE);
        }
        descriptor.check_value(value)?;
        self.unlisted.push(value.clone());
        Ok(code::unlisted(self.unlisted.len() - 1))
    }

    /// Puts rows into a column if they fit one, and else into a relation. It takes the place of `spare` if it can.
    pub(crate) fn store(&mut self, descriptor: &Descriptor, rows: &Rows, spare: Storage) -> Storage {
        assert!(rows.args.len() == rows.len() * descriptor.arity(), "a fact of another arity");
        assert!(rows.args.iter().all(|&object| (object as usize) < self.objects), "an object of another example");
        match (descriptor.arity(), &rows.codes[..]) {
            (0, &[code]) => self.store_scalar(code),
            (1, _) if is_function(rows) => self.store_column(rows, spare),
            _ => self.store_relation(descriptor, rows, spare),
        }
    }

    fn store_scalar(&mut self, code: f64) -> Storage {
        let start = self.new_cells(1);
        self.cells[start as usize] = code;
        Storage::Scalar(start)
    }

    fn store_column(&mut self, rows: &Rows, spare: Storage) -> Storage {
        let start = if let Storage::Column(start) = spare { start } else { self.new_cells(self.objects) };
        let column = &mut self.cells[start as usize..][..self.objects];
        column.fill(code::ABSENT);
        for (&object, &code) in rows.args.iter().zip(&rows.codes) {
            column[object as usize] = code;
        }
        Storage::Column(start)
    }

    fn store_relation(&mut self, descriptor: &Descriptor, rows: &Rows, spare: Storage) -> Storage {
        let number = if let Storage::Relation(number) = spare { number as usize } else { self.new_relation() };
        let is_boolean = descriptor.domain().kind() == DomainKind::Boolean;
        self.relations[number].refill(rows, descriptor.arity(), self.objects, is_boolean);
        Storage::Relation(number as u32)
    }

    #[inline]
    fn new_cells(&mut self, count: usize) -> u32 {
        const SPARE: usize = LANES - 1;
        let start = self.cells.len().saturating_sub(SPARE);
        self.cells.resize(start + count + SPARE, code::ABSENT);
        start as u32
    }

    fn new_relation(&mut self) -> usize {
        if self.relations_in_use == self.relations.len() {
            self.relations.push(Default::default());
        }
        self.relations_in_use += 1;
        self.relations_in_use - 1
    }

    #[inline]
    pub(crate) fn set_table(&mut self, descriptor: usize, table: Storage) {
        if descriptor >= self.tables.len() {
            self.tables.resize(descriptor + 1, Storage::Empty);
        }
        let replaced = std::mem::replace(&mut self.tables[descriptor], table);
        if self.is_binary(replaced) || self.is_binary(table) {
            self.adjacency.take();
        }
    }

    #[inline]
    fn is_binary(&self, table: Storage) -> bool {
        matches!(table, Storage::Relation(number) if self.relations[number as usize].rows.arity == 2)
    }
}

/// Whether no object has two of these one-place facts.
fn is_function(rows: &Rows) -> bool {
    if rows.args.is_sorted() {
        return rows.args.is_sorted_by(|a, b| a < b);
    }
    let mut objects = rows.args.clone();
    objects.sort_unstable();
    objects.is_sorted_by(|a, b| a < b)
}
