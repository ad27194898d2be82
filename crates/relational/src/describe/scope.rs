//! The objects of one example, and their names.

use super::gather::Thing;
use crate::database::{Constants, Id};
use crate::prolog::{Atom, join};
use hashbrown::HashMap;
use indubi_logic::{Example, Head, Object};

/// Sets off the number that tells apart objects of one constant, or examples of one atom.
const COPY: char = '#';

pub(super) struct Scope {
    /// A constant has several objects if the head repeats it.
    objects: HashMap<Thing, Vec<Object>>,
    /// Each type's objects, with their constants.
    by_type: Vec<Vec<(Object, Id)>>,
}

impl Scope {
    /// Gives the example an object for each of `first` in turn, and then for each other thing in order of name.
    pub fn new(
        example: &mut Example,
        first: &[Thing],
        others: impl IntoIterator<Item = Thing>,
        constants: &Constants,
        types: usize,
    ) -> Self {
        let named = |thing: Thing| (thing.0, constants[thing.1].to_string(), thing.1);
        let mut others: Vec<_> = others.into_iter().filter(|it| !first.contains(it)).map(named).collect();
        others.sort_unstable();
        let mut scope = Self { objects: HashMap::with_capacity(others.len()), by_type: vec![Vec::new(); types] };
        let mut uses = HashMap::<Id, usize>::with_capacity(others.len());
        for (kind, name, id) in first.iter().copied().map(named).chain(others) {
            let count = *uses.entry(id).and_modify(|count| *count += 1).or_insert(1);
            let object = example.object(&numbered(name, count));
            scope.objects.entry((kind, id)).or_default().push(object);
            scope.by_type[kind].push((object, id));
        }
        scope
    }

    pub fn objects(&self, thing: Thing) -> &[Object] {
        self.objects.get(&thing).map_or(&[], Vec::as_slice)
    }

    pub fn of_type(&self, kind: usize) -> &[(Object, Id)] {
        &self.by_type[kind]
    }
}

/// The name of the `count`th thing that would have it.
pub(super) fn numbered(name: String, count: usize) -> String {
    if count == 1 { name } else { format!("{name}{COPY}{count}") }
}

/// The arguments of a task's example as its file has them, without the mark that tells repeated constants apart.
///
/// # Panics
/// If the head is not of this example.
pub fn arguments<'a>(example: &'a Example, head: &Head) -> Vec<&'a str> {
    let constant = |name: &'a str| {
        let copied = name.rsplit_once(COPY).filter(|(_, count)| count.parse::<usize>().is_ok());
        copied.map_or(name, |(constant, _)| constant)
    };
    head.args().iter().map(|&object| constant(example.object_name(object))).collect()
}

/// A task's example as a Prolog atom without spaces, such as `illegal(0,0,6,3,1,0)`.
///
/// It is also the name of the [`Example`], unless several heads share that, or an earlier example has the atom.
///
/// # Panics
/// If the head is not of this example.
pub fn atom(example: &Example, head: &Head) -> String {
    format!("{}({})", Atom(head.descriptor()), join(arguments(example, head), ","))
}
