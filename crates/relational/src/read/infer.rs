//! Modes for predicates whose types or directions are not declared.

use super::Labelled;
use crate::Skipped;
use crate::bias::{Bias, Mode, Place, reason};
use crate::database::{Constant, Database, Id};
use crate::datalog;
use hashbrown::{HashMap, HashSet};

/// An object that is related to this share of all objects of a type is common to them, and no link between them.
const HUB_SHARE: f64 = 0.05;

type Predicate = (String, usize);

/// What a bias file says of predicates.
#[derive(Default)]
pub(super) struct Declared {
    pub heads: Vec<Predicate>,
    pub body: Vec<Predicate>,
    pub types: HashMap<Predicate, Vec<String>>,
    pub directions: HashMap<Predicate, Vec<String>>,
    pub constant_types: Vec<String>,
    /// The types of which a clause may have only one variable.
    pub single_types: Vec<String>,
}

impl Declared {
    pub fn everything(database: &Database) -> Self {
        Self { body: database.relations.iter().map(|it| (it.name.to_string(), it.arity)).collect(), ..Self::default() }
    }
}

/// One argument of one predicate.
struct Column {
    name: String,
    declared: Option<String>,
    values: HashSet<Id>,
    /// Whether it is a first argument or one of the head, where whole numbers are likely to be names.
    leading: bool,
}

/// Completes a bias with modes for the declared predicates.
pub(super) fn modes(
    mut bias: Bias,
    mut declared: Declared,
    database: &mut Database,
    examples: &[Labelled],
    skipped: &mut Skipped,
) -> Bias {
    let is_head = |example: &&Labelled| declared.heads.iter().any(|it| (&*it.0, it.1) == example.predicate());
    let (name, arity) = examples.iter().find(is_head).or(examples.first()).map(Labelled::predicate).unwrap_or_default();
    let head = (name.to_owned(), arity);
    for (name, arity) in declared.heads.iter().filter(|other| **other != head) {
        skipped.add(format!("{name}/{arity}"), reason::OTHER_TARGET);
    }
    declared.body.retain(|(name, arity)| {
        let usable = database.find(name, *arity).is_some() || declared.types.contains_key(&(name.clone(), *arity));
        if !usable {
            skipped.add(format!("{name}/{arity}"), "the files do not define it");
        }
        usable
    });
    let predicates: Vec<Predicate> = std::iter::once(head).chain(declared.body.iter().cloned()).collect();
    let known: Option<Vec<_>> = predicates.iter().map(|it| declared.types.get(it).cloned()).collect();
    let types = known.unwrap_or_else(|| types(&predicates, &declared, database, examples));

    let is_constant = |name: &String| declared.constant_types.contains(name);
    let distances = distances(&types, is_constant);
    let place = |name: &String, input: bool| match input {
        _ if is_constant(name) => Place::Constant(name.clone()),
        true => Place::Input(name.clone()),
        false => Place::Output(name.clone()),
    };
    bias.head = Mode { predicate: name.to_owned(), places: types[0].iter().map(|it| place(it, true)).collect() };
    let is_context = |name: &&String| is_context(name, &predicates, &types, &declared, database);
    bias.context = types[0].iter().find(is_context).filter(|_| arity > 1).cloned();
    for (predicate, types) in predicates.iter().zip(&types).skip(1) {
        let mode = |input: &dyn Fn(usize) -> bool| Mode {
            predicate: predicate.0.clone(),
            places: types.iter().enumerate().map(|(at, name)| place(name, input(at))).collect(),
        };
        if let Some(directions) = declared.directions.get(predicate) {
            bias.body.push(mode(&|at| directions[at] == "in"));
            continue;
        }
        // Links lead away from the head: followed back, they would reach the objects of every other example.
        let nearest = types.iter().filter_map(|it| distances.get(it)).min();
        let context = types.iter().position(|name| Some(name) == bias.context.as_ref());
        let is_entry = |&at: &usize| context.map_or(distances.get(&types[at]) == nearest, |context| at == context);
        let entries = (0..types.len()).filter(is_entry);
        bias.body.extend(entries.map(|entry| mode(&|at| at == entry && nearest.is_some())));
    }
    bias
}

/// Whether a type of the head names the situation that an example is about, such as a state of a game. Nothing relates
/// two of them, and what they have in common, such as the players, would lead from each to a good part of the others.
fn is_context(
    name: &String,
    predicates: &[Predicate],
    types: &[Vec<String>],
    declared: &Declared,
    database: &Database,
) -> bool {
    let count_in = |types: &[String]| types.iter().filter(|&it| it == name).count();
    let leads_to_others = |(predicate, own): (&Predicate, &Vec<String>)| {
        let (Some(relation), Some(at)) = (database.relation(&predicate.0, predicate.1), own.iter().position(|it| it == name))
        else {
            return false;
        };
        let distinct = |columns: [usize; 2]| relation.rows().map(|row| columns.map(|it| row[it])).collect::<HashSet<_>>().len();
        let is_hub = |other: usize| {
            let reached = distinct([at, other]) as f64 / distinct([other; 2]) as f64;
            reached > 1.0 && reached >= HUB_SHARE * distinct([at; 2]) as f64 && distinct([at; 2]) > distinct([other; 2])
        };
        !declared.directions.contains_key(predicate)
            && (0..own.len()).any(|other| other != at && types[0].contains(&own[other]) && is_hub(other))
    };
    types.iter().all(|types| count_in(types) <= 1)
        && (declared.single_types.contains(name) || predicates.iter().zip(types).skip(1).any(leads_to_others))
}

/// How many links lie between the head and each type.
fn distances(types: &[Vec<String>], is_constant: impl Fn(&String) -> bool) -> HashMap<&String, usize> {
    let mut distances = HashMap::new();
    let mut layer: Vec<&String> = types[0].iter().collect();
    for distance in 0.. {
        layer.retain(|&name| !is_constant(name) && distances.try_insert(name, distance).is_ok());
        if layer.is_empty() {
            break;
        }
        layer = types.iter().filter(|it| it.iter().any(|name| distances.contains_key(name))).flatten().collect();
    }
    distances
}

/// The types of each predicate's arguments. Arguments that share constants have one type.
fn types(
    predicates: &[Predicate],
    declared: &Declared,
    database: &mut Database,
    examples: &[Labelled],
) -> Vec<Vec<String>> {
    let wanted: Vec<usize> = predicates[1..].iter().filter_map(|it| database.find(&it.0, it.1)).collect();
    datalog::evaluate(database, wanted);
    let mut columns = Vec::new();
    for (index, predicate @ (name, arity)) in predicates.iter().enumerate() {
        for at in 0..*arity {
            let values = if index == 0 {
                let own = examples.iter().filter(|it| it.predicate() == (name, *arity));
                own.map(|it| database.constants.intern_term(&it.args()[at])).collect()
            } else {
                database.relation(name, *arity).into_iter().flat_map(|it| it.rows()).map(|row| row[at]).collect()
            };
            let declared = declared.types.get(predicate).map(|types| types[at].clone());
            columns.push(Column {
                name: format!("{name}_{}", at + 1),
                declared,
                values,
                leading: index == 0 || at == 0,
            });
        }
    }
    let mut parents: Vec<usize> = (0..columns.len()).collect();
    let root = |parents: &[usize], mut at: usize| {
        while parents[at] != at {
            at = parents[at];
        }
        at
    };
    for (a, b) in same_type(&columns, database) {
        let (a, b) = (root(&parents, a), root(&parents, b));
        parents[a.max(b)] = a.min(b);
    }
    let mut names = HashMap::new();
    for (at, column) in columns.iter().enumerate().rev() {
        names.extend(column.declared.as_ref().map(|name| (root(&parents, at), name)));
    }
    let mut types = columns.iter().enumerate().map(|(at, column)| {
        let root = root(&parents, at);
        column.declared.as_ref().or(names.get(&root).copied()).unwrap_or(&columns[root].name).clone()
    });
    predicates.iter().map(|it| types.by_ref().take(it.1).collect()).collect()
}

/// Pairs of columns that share a symbol, or so many whole numbers that these must be names.
fn same_type(columns: &[Column], database: &Database) -> Vec<(usize, usize)> {
    let (mut pairs, mut first) = (HashSet::new(), HashMap::new());
    for (at, column) in columns.iter().enumerate() {
        let symbols = column.values.iter().filter(|&&id| database.constants[id].number().is_none());
        pairs.extend(symbols.map(|&id| (*first.entry(id).or_insert(at), at)));
    }
    let is_whole = |column: &Column| {
        !column.values.is_empty()
            && column.values.iter().all(|&id| matches!(database.constants[id], Constant::Integer(_)))
    };
    let whole: Vec<(usize, &Column)> = columns.iter().enumerate().filter(|it| is_whole(it.1)).collect();
    for &(at, a) in whole.iter().filter(|it| it.1.leading) {
        for &(other, b) in &whole {
            let sizes = (a.values.len(), b.values.len());
            let needed = if b.leading { sizes.0.min(sizes.1) } else { sizes.0.max(sizes.1) };
            if 2 * a.values.intersection(&b.values).count() >= needed {
                pairs.insert((at, other));
            }
        }
    }
    pairs.into_iter().collect()
}
