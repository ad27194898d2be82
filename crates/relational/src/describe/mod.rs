//! Turns a background and some heads into examples, in a given language.

mod gather;
mod scope;

use crate::Skipped;
use crate::database::{Constant, Database, Id};
use crate::heads::Head;
use crate::language::{Cell, Language, Meaning, Pattern};
use crate::prolog::{Atom, join};
pub(crate) use gather::{Gatherer, Size};
use gather::{Index, Thing};
use hashbrown::{HashMap, HashSet};
use indubi_logic::{Example, Object, Value};
use scope::{Scope, numbered};
pub use scope::{arguments, atom};

/// The most facts in all examples together.
const MAX_FACTS: usize = 50_000_000;
const TOO_MANY: &str = "its examples have more than 50 million facts in all; use fewer examples or fewer modes";

/// The facts of one descriptor: the objects of all in a row, and a value for each.
#[derive(Default)]
struct Facts {
    objects: Vec<Object>,
    values: Vec<Value>,
}

impl Facts {
    fn push(&mut self, objects: &[Object], value: Value) {
        self.objects.extend(objects);
        self.values.push(value);
    }

    /// In order, and each once.
    fn sorted(&self) -> Vec<(&[Object], &Value)> {
        let arity = self.objects.len().checked_div(self.values.len()).unwrap_or(1);
        let mut facts: Vec<_> = self.objects.chunks(arity).zip(&self.values).collect();
        facts.sort_unstable();
        facts.dedup();
        facts
    }
}

/// A pattern made ready for looking up.
struct View<'a> {
    index: Index<'a>,
    /// The type of the indexed column.
    key: usize,
    arguments: Vec<(usize, usize)>,
    implied: Vec<(usize, usize)>,
    value: Option<(usize, &'a Cell)>,
}

struct Describer<'a> {
    language: &'a Language,
    database: &'a Database,
    gatherer: Gatherer<'a>,
    /// For each descriptor, a view of each of its patterns that the background has.
    views: Vec<Vec<Option<View<'a>>>>,
}

pub(crate) fn describe(
    language: &Language,
    database: &Database,
    heads: &[Head],
    skipped: &mut Skipped,
) -> Result<Vec<Example>, &'static str> {
    let mut describer =
        Describer { language, database, gatherer: Gatherer::new(language, database), views: Vec::new() };
    for meaning in language.meanings.values() {
        let views = meaning.patterns().into_iter().map(|pattern| describer.view(pattern, skipped)).collect();
        describer.views.push(views);
    }
    let (gatherer, concept) = (&describer.gatherer, &*language.target().predicate);
    let name =
        |args: &[Id]| format!("{}({})", Atom(concept), join(args.iter().map(|&id| &database.constants[id]), ","));
    let types = gatherer.types.sole.len();
    if language.shared {
        let mut example = Example::new(concept);
        // Collected one by one, as the set is far smaller than the list.
        let mut things = HashSet::new();
        heads
            .iter()
            .flat_map(|it| gatherer.of_head(it))
            .chain(describer.everything())
            .for_each(|it| _ = things.insert(it));
        let scope = Scope::new(&mut example, &[], things, &database.constants, types);
        for head in heads {
            let objects: Vec<Object> = gatherer.of_head(head).map(|thing| scope.objects(thing)[0]).collect();
            example.add_head(&*language.targets[head.target].predicate, &objects, head.value.clone());
        }
        describer.fill(&mut example, &scope);
        return Ok(vec![example]);
    }
    let (mut total, mut times) = (0, HashMap::<&[Id], usize>::new());
    let examples = heads.iter().map(|head @ Head { args, value, .. }| {
        let name = numbered(name(args), *times.entry(args).and_modify(|times| *times += 1).or_insert(1));
        let (mut example, first) = (Example::new(name), gatherer.of_head(head).collect::<Vec<_>>());
        let scope = Scope::new(&mut example, &first, gatherer.around(head, Size::ANY).0, &database.constants, types);
        example.add_head(concept, &(0..args.len() as u32).map(Object::new).collect::<Vec<_>>(), value.clone());
        total += describer.fill(&mut example, &scope);
        if total > MAX_FACTS { Err(TOO_MANY) } else { Ok(example) }
    });
    examples.collect()
}

/// Calls `visit` with each way to take one item from each list.
fn product(lists: &[&[Object]], tuple: &mut Vec<Object>, visit: &mut impl FnMut(&[Object])) {
    let Some((list, rest)) = lists.split_first() else { return visit(tuple) };
    for &object in *list {
        tuple.push(object);
        product(rest, tuple, visit);
        tuple.pop();
    }
}

fn value(constant: &Constant, kind: &Cell) -> Option<Value> {
    if *kind == Cell::Number { constant.number().map(Value::from) } else { Some(constant.category()) }
}

impl<'a> Describer<'a> {
    fn view(&self, pattern: &'a Pattern, skipped: &mut Skipped) -> Option<View<'a>> {
        let types = &self.gatherer.types;
        let relation = self.database.relation(&pattern.predicate, pattern.cells.len())?;
        let columns = types.columns(pattern, |_| true);
        // The column that picks out the fewest rows of other examples.
        let distinct = |at: usize| relation.rows().map(|row| row[at]).collect::<HashSet<_>>().len();
        let sole = columns.iter().find(|it| types.sole[it.1].is_some());
        let &(column, key) = sole.or_else(|| columns.iter().max_by_key(|it| distinct(it.0)))?;
        let value = pattern.cells.iter().enumerate().find(|it| it.1.is_value());
        if let Some((at, Cell::Number)) = value {
            for other in relation.rows().map(|row| &self.database.constants[row[at]]).filter(|it| it.number().is_none())
            {
                skipped.add(format!("{other} in {}", pattern.indicator()), "it is no number, so it counts as missing");
            }
        }
        Some(View {
            index: Index::new(pattern, self.database, [column; 2])?,
            key,
            arguments: types.columns(pattern, |cell| matches!(cell, Cell::Object(_))),
            implied: types.columns(pattern, |cell| matches!(cell, Cell::Head(_))),
            value,
        })
    }

    /// Each thing that some descriptor speaks of, perhaps many times.
    fn everything(&self) -> impl Iterator<Item = Thing> {
        self.language.patterns().flat_map(|pattern| {
            let rows =
                self.database.relation(&pattern.predicate, pattern.cells.len()).into_iter().flat_map(|it| it.rows());
            let columns = self.gatherer.types.columns(pattern, |_| true);
            columns.into_iter().flat_map(move |(at, kind)| rows.clone().map(move |row| (kind, row[at])))
        })
    }

    /// Adds the facts among the objects of the scope, and counts them.
    fn fill(&self, example: &mut Example, scope: &Scope) -> usize {
        let mut count = 0;
        for ((name, meaning), views) in self.language.meanings.iter().zip(&self.views) {
            let mut facts = self.facts(meaning, views, scope);
            if self.language.is_closed(meaning) {
                self.close(&mut facts, meaning, scope);
            }
            let facts = facts.sorted();
            count += facts.len();
            match facts.first().map(|fact| fact.0.len()) {
                Some(1) => example.add_facts(name, facts.iter().map(|it| ([it.0[0]], it.1.clone()))),
                Some(2) => example.add_facts(name, facts.iter().map(|it| ([it.0[0], it.0[1]], it.1.clone()))),
                _ => facts.iter().for_each(|it| example.add_fact(name, it.0, it.1.clone())),
            }
        }
        count
    }

    fn facts(&self, meaning: &Meaning, views: &[Option<View>], scope: &Scope) -> Facts {
        let of_type = |name: &str| scope.of_type(self.gatherer.types.number(name));
        let look_up = |at: usize| views[at].as_ref().map(|view| self.look_up(view, scope)).unwrap_or_default();
        let mut facts = Facts::default();
        match meaning {
            Meaning::Facts(_) | Meaning::Closed(_) => return look_up(0),
            Meaning::Sum(..) => {
                let (first, second) = (look_up(0), look_up(1));
                let second = second.sorted();
                for (object, a) in first.sorted() {
                    let own =
                        second[second.partition_point(|it| it.0 < object)..].iter().take_while(|it| it.0 == object);
                    let sums = own.filter_map(|(_, b)| Some(a.as_number()? + b.as_number()?));
                    sums.filter(|sum| sum.is_finite()).for_each(|sum| facts.push(object, sum.into()));
                }
            }
            Meaning::Same(name) => {
                for &(object, id) in of_type(name) {
                    let twins = scope.objects((self.gatherer.types.number(name), id)).iter();
                    twins.filter(|&&twin| twin != object).for_each(|&twin| facts.push(&[object, twin], true.into()));
                }
            }
            Meaning::Any(name) => of_type(name).iter().for_each(|it| facts.push(&[it.0], true.into())),
            Meaning::Itself(name, kind) => {
                let values =
                    of_type(name).iter().filter_map(|it| Some((it.0, value(&self.database.constants[it.1], kind)?)));
                values.for_each(|(object, value)| facts.push(&[object], value));
            }
        }
        facts
    }

    fn look_up(&self, view: &View, scope: &Scope) -> Facts {
        let (mut facts, mut lists, mut tuple) = (Facts::default(), Vec::new(), Vec::new());
        for row in scope.of_type(view.key).iter().flat_map(|&(_, id)| view.index.get([id; 2])) {
            let constants = &self.database.constants;
            let value = view.value.map_or(Some(true.into()), |(at, kind)| value(&constants[row[at]], kind));
            let is_own = view.implied.iter().all(|&(at, kind)| scope.of_type(kind)[0].1 == row[at]);
            let Some(value) = value.filter(|_| is_own) else { continue };
            lists.clear();
            lists.extend(view.arguments.iter().map(|&(at, kind)| scope.objects((kind, row[at]))));
            product(&lists, &mut tuple, &mut |objects| facts.push(objects, value.clone()));
        }
        facts
    }

    /// Adds a false fact for all distinct objects of which none is stated.
    fn close(&self, facts: &mut Facts, meaning: &Meaning, scope: &Scope) {
        let objects = |name| scope.of_type(self.gatherer.types.number(name)).iter().map(|it| it.0).collect();
        let lists: Vec<Vec<Object>> = meaning.arguments().into_iter().map(objects).collect();
        let (stated, mut absent) = (facts.sorted(), Vec::new());
        product(&lists.iter().map(Vec::as_slice).collect::<Vec<_>>(), &mut Vec::new(), &mut |tuple| {
            let is_distinct = (1..tuple.len()).all(|at| !tuple[..at].contains(&tuple[at]));
            if is_distinct && stated.binary_search_by(|it| it.0.cmp(tuple)).is_err() {
                absent.extend_from_slice(tuple);
            }
        });
        absent.chunks(lists.len()).for_each(|tuple| facts.push(tuple, false.into()));
    }
}
