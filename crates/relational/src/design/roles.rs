//! Which modes can be used, and which of their arguments are objects, categories and numbers.

use crate::Skipped;
use crate::bias::{Bias, Mode, Place, reason};
use crate::database::{Constant, Database, Id, Relation};
use crate::datalog;
use crate::heads::Head;
use crate::language::{Cell, Pattern};
use hashbrown::{HashMap, HashSet};

/// Whole numbers that a mode wants as constants are categories, unless there are more than this.
const MAX_CODES: usize = 100;
const MAX_COPIES: usize = 10_000;
/// So few symbols are categories as soon as one is repeated.
const FEW_SYMBOLS: usize = 12;

pub(crate) const NEEDS: &str =
    "a rule tests an argument that its mode leaves unbound; move the test after what binds it";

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
            self.has_structures |= constant.has_parts();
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
    /// Those that it compares with anything, so that their whole numbers are no codes.
    ordered: HashSet<&'a str>,
    pub sums: bool,
}

impl<'a> Usable<'a> {
    pub fn new(bias: &'a Bias, database: &mut Database, skipped: &mut Skipped) -> Self {
        let find = |database: &Database, mode: &Mode| database.find(&mode.predicate, mode.places.len());
        let wanted: Vec<usize> = bias.body.iter().filter_map(|mode| find(database, mode)).collect();
        datalog::evaluate(database, wanted);
        let ordered = bias.ordered.iter().map(String::as_str).collect();
        let mut usable = Self { modes: Vec::new(), tested: HashSet::new(), ordered, sums: bias.sums };
        for mode in &bias.body {
            let relation = find(database, mode);
            let failure = relation.and_then(|it| database.relations[it].fault.as_deref());
            let listed = relation.filter(|&it| database.relations[it].len > 0);
            let is_helper = failure.is_some() || relation.is_none();
            let is_test = |name| failure.is_some_and(datalog::is_test) || is_comparison(name) && is_helper;
            let why = match (listed, &*mode.predicate, &mode.places[..]) {
                _ if relation.is_some_and(|it| lacks_an_input(mode, &database.relations[it])) && !is_helper => NEEDS,
                _ if bias.heads().any(|head| copies(mode, head) > MAX_COPIES) => {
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
                    if is_test(name) =>
                {
                    usable.tested.insert(tested);
                    reason::THRESHOLD
                }
                // Popper has one type for a number and for the constants that it is compared with.
                (_, name, [Place::Constant(tested), Place::Constant(_)]) if is_test(name) => {
                    usable.ordered.insert(tested);
                    reason::THRESHOLD
                }
                (_, name, [_, _]) if is_comparison(name) && is_helper => reason::ARITHMETIC,
                _ if relation.is_none() => "the files do not define it",
                _ => failure.unwrap_or("it has no facts"),
            };
            skipped.add(mode.indicator(), why);
        }
        usable
    }

    fn places(&self) -> impl Iterator<Item = &'a Place> {
        self.modes.iter().flat_map(|it| &it.0.places)
    }
}

fn lacks_an_input(mode: &Mode, relation: &Relation) -> bool {
    let is_open = |place: &Place| matches!(place, Place::Output(_) | Place::Constant(_));
    mode.places.iter().enumerate().any(|(at, place)| relation.needs(at) && is_open(place))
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
    bias: &'a Bias,
    usable: &'a Usable<'a>,
    database: &'a Database,
    types: HashMap<&'a str, Census>,
}

impl<'a> Roles<'a> {
    pub fn new(bias: &'a Bias, usable: &'a Usable<'a>, database: &'a Database, heads: &[Head]) -> Self {
        let (mut types, mut seen) = (HashMap::<&str, Census>::new(), HashSet::new());
        for (target, mode) in bias.heads().enumerate() {
            for (at, place) in mode.places.iter().enumerate() {
                let column = heads.iter().filter(|head| head.target == target).map(|head| head.args[at]);
                types.entry(place.type_name()).or_default().add(column, database);
            }
        }
        for &(mode, relation) in &usable.modes {
            for (at, place) in mode.places.iter().enumerate().filter(|it| it.1.is_variable()) {
                if seen.insert((relation, at, place.type_name())) {
                    let column = database.relations[relation].rows().map(|row| row[at]);
                    types.entry(place.type_name()).or_default().add(column, database);
                }
            }
        }
        Self { bias, usable, database, types }
    }

    pub fn census(&self, name: &str) -> &Census {
        &self.types[name]
    }

    fn is_in_head(&self, name: &str) -> bool {
        self.bias.heads().flat_map(|head| &head.places).any(|place| place.type_name() == name)
    }

    /// Whether a mode has a type that is joined on for want of directions.
    pub fn is_joined(&self, mode: &Mode) -> bool {
        mode.places.iter().any(|place| self.bias.joined_types.iter().any(|it| it == place.type_name()))
    }

    fn has_wide_head(&self) -> bool {
        self.bias.heads().any(|head| head.places.len() > 1)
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
            self.has_wide_head() || self.usable.places().any(|it| *it == Place::Output(owner.type_name().into()))
        };
        let may_join =
            is_pair && !self.is_measured(name) && mode.places.iter().any(|it| it.is_input() && has_peers(it));
        let mentions = self.bias.joined_types.iter().filter(|&it| it == name).count();
        let is_joined = (mentions > 1 || mentions == 1 && !is_pair) && !self.is_measured(name);
        (!is_value || may_join || is_joined, is_value)
    }

    /// The kind of value that an argument of the head is, if it is more than a name.
    pub fn head_value(&self, place: &Place) -> Option<Cell> {
        let (name, census) = (place.type_name(), self.census(place.type_name()));
        let is_idle = !self.usable.places().any(|it| it.type_name() == name);
        let says_more = self.has_wide_head() && census.recurs() || self.usable.ordered.contains(name);
        let is_value = !place.is_variable() || self.is_measured(name) || is_idle && says_more;
        is_value.then(|| self.kind(census, place))
    }

    fn kind(&self, census: &Census, place: &Place) -> Cell {
        let is_named = !place.is_variable() && !self.usable.ordered.contains(place.type_name());
        let is_code = is_named && !census.has_floats && census.constants.len() <= MAX_CODES;
        if census.is_numeric() && !is_code { Cell::Number } else { Cell::Category }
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
                        self.kind(&column, place)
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
