use crate::{Name, Reference, Value};
use hashbrown::{DefaultHashBuilder, HashMap};
use indexmap::IndexSet;

/// An object of one example, numbered from 0 in the order of [`Example::object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Object(u32);

impl Object {
    /// The object with this number.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// Its number.
    pub fn index(self) -> u32 {
        self.0
    }
}

/// The value of a fact.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Observed {
    /// A known value.
    Exactly(Value),
    /// An uncertain value: one of these, and it is not known which.
    Within(Box<Reference>),
}

impl Observed {
    /// The same as the right-hand side of a literal.
    pub fn to_reference(&self) -> Reference {
        match self {
            Self::Exactly(value) => value.clone().into(),
            Self::Within(reference) => (**reference).clone(),
        }
    }

    /// The values that it names.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let (value, reference) = match self {
            Self::Exactly(value) => (Some(value), None),
            Self::Within(reference) => (None, Some(reference)),
        };
        value.into_iter().chain(reference.into_iter().flat_map(|reference| reference.values()))
    }
}

impl<T: Into<Reference>> From<T> for Observed {
    fn from(reference: T) -> Self {
        match reference.into() {
            Reference::Is(value) => Self::Exactly(value),
            other => Self::Within(Box::new(other)),
        }
    }
}

/// Something that an example says of a concept, or asks.
#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    descriptor: Name,
    args: Vec<Object>,
    value: Option<Value>,
}

impl Head {
    /// The concept.
    pub fn descriptor(&self) -> &Name {
        &self.descriptor
    }

    /// The objects that it is about.
    pub fn args(&self) -> &[Object] {
        &self.args
    }

    /// Its value, or `None` for `?`.
    pub fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }
}

/// The facts of one descriptor in one example. The same objects may have several values.
#[derive(Clone, Debug)]
pub struct Table {
    descriptor: Name,
    arity: usize,
    args: Vec<Object>,
    values: Vec<Observed>,
}

impl Table {
    /// The descriptor.
    pub fn descriptor(&self) -> &Name {
        &self.descriptor
    }

    /// How many objects each fact has.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// The value of each fact.
    pub fn values(&self) -> &[Observed] {
        &self.values
    }

    /// The objects and the value of each fact.
    #[inline]
    pub fn facts(&self) -> impl ExactSizeIterator<Item = (&[Object], &Observed)> {
        self.values.iter().enumerate().map(|(row, value)| (&self.args[row * self.arity..][..self.arity], value))
    }
}

/// A ground clause: facts about some objects, and the heads that share them.
///
/// ```
/// let mut letter = indubi_logic::Example::new("letter7");
/// let (b1, b2) = (letter.object("b1"), letter.object("b2"));
/// letter.add_head("label", &[b1], Some("sender".into()));
/// letter.add_fact("on_top", &[b1, b2], true);
/// letter.add_fact("width", &[b2], 44.5);
/// assert_eq!(letter.to_string(), "letter7: label(b1) = sender :-\n    on_top(b1, b2),\n    width(b2) = 44.5.");
/// ```
#[derive(Clone, Debug)]
pub struct Example {
    name: Name,
    objects: IndexSet<Name, DefaultHashBuilder>,
    heads: Vec<Head>,
    tables: Vec<Table>,
    table_of: HashMap<Name, usize>,
}

impl Example {
    /// An example with nothing in it.
    pub fn new(name: impl Into<Name>) -> Self {
        let (objects, table_of) = Default::default();
        Self { name: name.into(), objects, heads: Vec::new(), tables: Vec::new(), table_of }
    }

    /// The object of this name, which is added if it is new.
    pub fn object(&mut self, name: &str) -> Object {
        Object(self.objects.get_index_of(name).unwrap_or_else(|| self.objects.insert_full(name.into()).0) as u32)
    }

    /// Adds a head. A `value` of `None` is `?`: one to decide.
    ///
    /// # Panics
    /// If an object is not of this example.
    pub fn add_head(&mut self, descriptor: impl Into<Name>, args: &[Object], value: Option<Value>) {
        assert!(args.iter().all(|arg| (arg.0 as usize) < self.objects.len()), "an object of another example");
        self.heads.push(Head { descriptor: descriptor.into(), args: args.to_vec(), value });
    }

    /// Adds a fact.
    ///
    /// # Panics
    /// If an object is not of this example.
    pub fn add_fact(&mut self, descriptor: &str, args: &[Object], value: impl Into<Observed>) {
        self.extend(descriptor, args.len(), [(args, value)]);
    }

    /// Adds many facts of one descriptor.
    ///
    /// # Panics
    /// If an object is not of this example.
    pub fn add_facts<const ARITY: usize>(
        &mut self,
        descriptor: &str,
        facts: impl IntoIterator<Item = ([Object; ARITY], impl Into<Observed>)>,
    ) {
        self.extend(descriptor, ARITY, facts);
    }

    fn extend(
        &mut self,
        descriptor: &str,
        arity: usize,
        facts: impl IntoIterator<Item = (impl AsRef<[Object]>, impl Into<Observed>)>,
    ) {
        let mut facts = facts.into_iter().peekable();
        if facts.peek().is_none() {
            return;
        }
        // A second arity gets a table of its own, and is refused when the example meets a schema.
        let at = self.table_of.get(descriptor).copied().filter(|&at| self.tables[at].arity == arity);
        let at = at.unwrap_or_else(|| {
            let descriptor = Name::from(descriptor);
            self.table_of.insert(descriptor.clone(), self.tables.len());
            self.tables.push(Table { descriptor, arity, args: Vec::new(), values: Vec::new() });
            self.tables.len() - 1
        });
        let (table, objects) = (&mut self.tables[at], self.objects.len());
        let expected = facts.size_hint().1.unwrap_or(0).min(objects);
        table.args.reserve(expected * arity);
        table.values.reserve(expected);
        facts.for_each(|(args, value)| {
            assert!(args.as_ref().iter().all(|arg| (arg.0 as usize) < objects), "an object of another example");
            args.as_ref().iter().for_each(|&arg| table.args.push(arg));
            table.values.push(value.into());
        });
    }

    /// The same facts with only the heads that `keep` accepts.
    pub fn retain_heads(mut self, keep: impl FnMut(&Head) -> bool) -> Self {
        self.heads.retain(keep);
        self
    }

    /// Gives it another name.
    pub fn with_name(self, name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Replaces the value of each head by what `value` makes of the head.
    pub fn with_head_values(mut self, mut value: impl FnMut(&Head) -> Option<Value>) -> Self {
        for head in &mut self.heads {
            head.value = value(head);
        }
        self
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The names of its objects, by number.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.objects.iter()
    }

    /// The name of an object.
    ///
    /// # Panics
    /// If the object is not of this example.
    pub fn object_name(&self, object: Object) -> &Name {
        &self.objects[object.0 as usize]
    }

    /// Its heads, in the order they were added.
    pub fn heads(&self) -> &[Head] {
        &self.heads
    }

    /// Its facts, a table a descriptor.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }
}

/// Examples are equal if they say the same of objects of the same names, however those are numbered.
impl PartialEq for Example {
    fn eq(&self, other: &Self) -> bool {
        let same_objects = |a: &[Object], b: &[Object]| {
            a.iter().map(|&arg| self.object_name(arg)).eq(b.iter().map(|&arg| other.object_name(arg)))
        };
        let same_head = |(a, b): (&Head, &Head)| {
            (&a.descriptor, &a.value) == (&b.descriptor, &b.value) && same_objects(&a.args, &b.args)
        };
        let same_table = |(a, b): (&Table, &Table)| {
            (&a.descriptor, &a.values) == (&b.descriptor, &b.values) && same_objects(&a.args, &b.args)
        };
        (&self.name, self.heads.len(), self.tables.len()) == (&other.name, other.heads.len(), other.tables.len())
            && self.heads.iter().zip(&other.heads).all(same_head)
            && self.tables.iter().zip(&other.tables).all(same_table)
    }
}
