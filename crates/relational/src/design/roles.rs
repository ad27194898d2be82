//! Which modes can be used, and which of their arguments are objects, categories and numbers.

use crate::Skipped;
use crate::bias::{Bias, Mode, Place, reason};
use crate::database::{Constant, Database, Id, Relation};
use crate::datalog;
use crate::language::{Cell, Pattern};
use hashbrown::{HashMap, HashSet};

/// Whole numbers that a mode wants as constants are categories, unless there are more than this.
const MAX_CODES: usize = 100;
const MAX_COPIES: usize = 10_000;
/// So few symbols are categories as soon as one is repeated.
const FEW_SYMBOLS: usize = 12;

/// A mode whose arguments have their roles.
pub(super) struct Reading<'a> {
    pub mode: &'a Mode,
    pub relation: &'a Relation,
    pub pattern: Pattern,
}

/// What some columns hold.
#[derive(Default)]
pub(super) struct Census {
    pub constants: HashSet<Id>,
    rows: usize,
    /// Counted in each column apart.
    distinct: usize,
    numbers: usize,
    has_floats: bool,
    has_structures: bool,
    has_key: bool,
}

impl Census {
    fn add(&mut self, column: impl Iterator<Item = Id>, database: &Database) {
        let (before, mut own) = (self.rows, HashSet::new());
        for id in column {
            let constant = &database.constants[id];
            own.insert(id);
            self.rows += 1;
            self.numbers += usize::from(constant.number().is_some());
            self.has_floats |= matches!(constant, Constant::Float(_));
            self.has_structures |= matches!(constant, Constant::Structure(text) if !text.starts_with('"'));
        }
        self.has_key |= own.len() == self.rows - before && own.len() > FEW_SYMBOLS;
        self.distinct += own.len();
        self.constants.extend(own);
    }

    fn is_numeric(&self) -> bool {
        2 * self.numbers > self.rows
    }

    /// Whether its constants recur as categories do, and names don't.
    fn recurs(&self) -> bool {
        let is_small = self.distinct < self.rows && self.constants.len() <= FEW_SYMBOLS;
        !self.has_structures && (2 * self.distinct <= self.rows || is_small)
    }
}

/// The modes whose facts can be listed, and what the others say about numbers.
pub(super) struct Usable<'a> {
    modes: Vec<(&'a Mode, usize)>,
    /// The types that a helper compares with constants.
    tested: HashSet<&'a str>,
    pub sums: bool,
}

impl<'a> Usable<'a> {
    pub fn new(bias: &'a Bias, database: &mut Database, skipped: &mut Skipped) -> Self {
        let find = |database: &Database, mode: &Mode| database.find(&mode.predicate, mode.places.len());
        let wanted: Vec<usize> = bias.body.iter().filter_map(|mode| find(database, mode)).collect();
        let failures = datalog::evaluate(database, wanted);
        let mut usable = Self { modes: Vec::new(), tested: HashSet::new(), sums: bias.sums };
        for mode in &bias.body {
            let relation = find(database, mode);
            let failure = relation.and_then(|it| failures.get(&it));
            let listed = relation.filter(|&it| database.relations[it].len > 0);
            let is_helper = failure.is_some() || relation.is_none();
            let why = match (listed, &*mode.predicate, &mode.places[..]) {
                _ if mode.indicator() == bias.head.indicator() => reason::RECURSION,
                _ if copies(mode, &bias.head) > MAX_COPIES => {
                    "too many of its arguments have a type that the head repeats"
                }
                (Some(relation), ..) => {
                    usable.modes.push((mode, relation));
                    continue;
                }
                (_, "add" | "plus" | "sum", [_, _, _]) if is_helper => {
                    usable.sums = true;
                    continue;
                }
                (_, name, [Place::Input(tested), Place::Constant(_)] | [Place::Constant(_), Place::Input(tested)])
                    if failure.is_some_and(|why| datalog::is_test(why)) || is_comparison(name) && is_helper =>
                {
                    usable.tested.insert(tested);
                    reason::THRESHOLD
                }
                (_, name, [_, _]) if is_comparison(name) && is_helper => reason::ARITHMETIC,
                _ if relation.is_none() => "the files do not define it",
                _ => failure.map_or("it has no facts", |why| why),
            };
            skipped.add(mode.indicator(), why);
        }
        usable
    }

    fn places(&self) -> impl Iterator<Item = &'a Place> {
        self.modes.iter().flat_map(|it| &it.0.places)
    }
}

/// How many facts one of this mode can become, as each position of the head has an object of its own.
fn copies(mode: &Mode, head: &Mode) -> usize {
    let in_head = |place: &Place| head.places.iter().filter(|it| it.type_name() == place.type_name()).count().max(1);
    mode.places.iter().filter(|it| it.is_variable()).map(in_head).fold(1, usize::saturating_mul)
}

fn is_comparison(name: &str) -> bool {
    ["=", "<", ">", "=<", ">=", "=:=", "geq", "leq", "gteq", "lteq"].contains(&name)
}

/// What is known of each type.
pub(super) struct Roles<'a> {
    head: &'a Mode,
    usable: &'a Usable<'a>,
    database: &'a Database,
    types: HashMap<&'a str, Census>,
}

impl<'a> Roles<'a> {
    pub fn new(head: &'a Mode, usable: &'a Usable<'a>, database: &'a Database, heads: &[Vec<Id>]) -> Self {
        let (mut types, mut seen) = (HashMap::<&str, Census>::new(), HashSet::new());
        for (at, place) in head.places.iter().enumerate() {
            types.entry(place.type_name()).or_default().add(heads.iter().map(|args| args[at]), database);
        }
        for &(mode, relation) in &usable.modes {
            for (at, place) in mode.places.iter().enumerate().filter(|it| it.1.is_variable()) {
                if seen.insert((relation, at, place.type_name())) {
                    let column = database.relations[relation].rows().map(|row| row[at]);
                    types.entry(place.type_name()).or_default().add(column, database);
                }
            }
        }
        Self { head, usable, database, types }
    }

    pub fn census(&self, name: &str) -> &Census {
        &self.types[name]
    }

    fn is_in_head(&self, name: &str) -> bool {
        self.head.places.iter().any(|place| place.type_name() == name)
    }

    /// Whether more is said of the constants of a type, so that they must be objects.
    pub fn is_described(&self, name: &str) -> bool {
        let census = self.census(name);
        let twice =
            |mode: &Mode| mode.places.iter().filter(|it| it.is_variable() && it.type_name() == name).count() > 1;
        let are_names = !census.has_floats && (!census.is_numeric() || census.has_key);
        self.is_in_head(name)
            || self.usable.places().any(|place| place.is_input() && place.type_name() == name)
            || are_names && self.usable.modes.iter().any(|it| twice(it.0))
    }

    fn is_measured(&self, name: &str) -> bool {
        self.census(name).has_floats || self.usable.tested.contains(name)
    }

    /// Whether an output of this type is read as an object, and whether as a value. It may be both.
    fn output(&self, name: &str, mode: &Mode) -> (bool, bool) {
        let (census, is_pair) = (self.census(name), mode.places.len() == 2);
        if self.is_described(name) {
            let is_scale = is_pair && census.is_numeric() && census.recurs() && !self.is_in_head(name);
            return (true, is_scale || self.is_measured(name));
        }
        let is_value = census.is_numeric() || census.recurs() || self.is_measured(name);
        // As an object it lets a clause say that two things have the same one.
        let has_peers = |owner: &Place| {
            self.head.places.len() > 1 || self.usable.places().any(|it| *it == Place::Output(owner.type_name().into()))
        };
        let may_join =
            is_pair && !self.is_measured(name) && mode.places.iter().any(|it| it.is_input() && has_peers(it));
        (!is_value || may_join, is_value)
    }

    /// The kind of value that an argument of the head is, if it is more than a name.
    pub fn head_value(&self, place: &Place) -> Option<Cell> {
        let (name, census) = (place.type_name(), self.census(place.type_name()));
        let is_idle = self.head.places.len() > 1 && !self.usable.places().any(|it| it.type_name() == name);
        let is_value = !place.is_variable() || self.is_measured(name) || is_idle && census.recurs();
        is_value.then(|| kind(census, place))
    }

    /// Each mode with as many objects as it can have, and with as many values.
    pub fn readings(&self) -> Vec<Reading<'a>> {
        let mut readings: Vec<Reading> = Vec::new();
        for (&(mode, relation), as_values) in self.usable.modes.iter().flat_map(|it| [(it, true), (it, false)]) {
            let relation = &self.database.relations[relation];
            let cell = |(at, place): (usize, &Place)| {
                let is_object = |(object, value): (bool, bool)| if as_values { !value } else { object };
                match place {
                    Place::Input(name) => Cell::Object(name.clone()),
                    Place::Fixed(term) => Cell::Fixed(Constant::of(term)),
                    Place::Output(name) if is_object(self.output(name, mode)) => Cell::Output(name.clone()),
                    _ => {
                        let mut column = Census::default();
                        column.add(relation.rows().map(|row| row[at]), self.database);
                        kind(&column, place)
                    }
                }
            };
            let cells = mode.places.iter().enumerate().map(cell).collect();
            let pattern = Pattern { predicate: mode.predicate.clone(), cells };
            if readings.iter().all(|known| known.pattern != pattern) {
                readings.push(Reading { mode, relation, pattern });
            }
        }
        readings
    }
}

fn kind(census: &Census, place: &Place) -> Cell {
    let is_code = !place.is_variable() && !census.has_floats && census.constants.len() <= MAX_CODES;
    if census.is_numeric() && !is_code { Cell::Number } else { Cell::Category }
}
