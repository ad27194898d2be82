//! Modes for predicates whose types or directions are not declared.

use super::Labelled;
use crate::Skipped;
use crate::bias::{Bias, Mode, Place, Target, reason};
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
    pub is_recursive: bool,
}

impl Declared {
    pub fn everything(database: &Database) -> Self {
        Self { body: database.relations.iter().map(|it| (it.name.to_string(), it.arity)).collect(), ..Self::default() }
    }
}

/// A predicate with the type of each argument.
struct Typed<'a> {
    predicate: &'a Predicate,
    types: &'a [String],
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
    let heads = heads(&declared, examples, skipped);
    let listed = declared.body.clone();
    declared.body.retain(|predicate @ (name, arity)| {
        let usable = database.find(name, *arity).is_some() || declared.types.contains_key(predicate);
        if !usable && !heads.contains(predicate) {
            skipped.add(format!("{name}/{arity}"), "the files do not define it");
        }
        usable && !heads.contains(predicate)
    });
    let wanted: Vec<usize> = declared.body.iter().filter_map(|it| database.find(&it.0, it.1)).collect();
    datalog::evaluate(database, wanted);
    let predicates = [&heads[..], &declared.body].concat();
    let known: Option<Vec<_>> = predicates.iter().map(|it| declared.types.get(it).cloned()).collect();
    let types = known.unwrap_or_else(|| types(&predicates, heads.len(), &declared, database, examples));
    let typed: Vec<Typed> =
        predicates.iter().zip(&types).map(|(predicate, types)| Typed { predicate, types }).collect();
    let (typed_heads, typed_body) = typed.split_at(heads.len());

    let is_constant = |name: &String| declared.constant_types.contains(name);
    let distances = distances(&types, heads.len(), is_constant);
    let mode = |typed: &Typed, is_input: &dyn Fn(usize) -> bool| {
        let place = |(at, name): (usize, &String)| match is_input(at) {
            _ if is_constant(name) => Place::Constant(name.clone()),
            true => Place::Input(name.clone()),
            false => Place::Output(name.clone()),
        };
        Mode { predicate: typed.predicate.0.clone(), places: typed.types.iter().enumerate().map(place).collect() }
    };
    if let [head] = typed_heads {
        bias.context = head
            .types
            .iter()
            .find(|name| is_context(name, bias.single_types.contains(name), head, typed_body, &declared, database))
            .cloned();
    }
    for own @ Typed { predicate, types } in typed_body {
        if let Some(directions) = declared.directions.get(*predicate) {
            bias.body.push(mode(own, &|at| directions[at] == "in"));
            continue;
        }
        bias.joined_types.extend(declared.types.get(*predicate).into_iter().flatten().cloned());
        // Links lead away from the head: followed back, they would reach the objects of every other example.
        let nearest = types.iter().filter_map(|it| distances.get(it)).min();
        let context = types.iter().position(|name| Some(name) == bias.context.as_ref());
        let is_entry = |&at: &usize| context.map_or(distances.get(&types[at]) == nearest, |context| at == context);
        let is_needed = |at: usize| database.relation(&predicate.0, predicate.1).is_some_and(|it| it.needs(at));
        let entries = (0..types.len()).filter(is_entry);
        bias.body.extend(entries.map(|entry| mode(own, &|at| is_needed(at) || at == entry && nearest.is_some())));
    }
    for own in typed_heads {
        // Where all predicates are listed for want of a bias, a target's facts in the background declare nothing.
        let may_recur = declared.is_recursive || !declared.heads.is_empty() && listed.contains(own.predicate);
        let read = typed.iter().filter(|other| other.predicate != own.predicate || may_recur);
        let reads = read.map(|it| mode(it, &|_| true).indicator()).collect();
        bias.targets.push(Target { mode: mode(own, &|_| true), reads });
    }
    bias
}

/// The declared heads that have examples or, if there are none, the predicates of all examples.
fn heads(declared: &Declared, examples: &[Labelled], skipped: &mut Skipped) -> Vec<Predicate> {
    let is_declared = |example: &Labelled| declared.heads.iter().any(|it| (&*it.0, it.1) == example.predicate());
    let (takes_all, mut names) = (!examples.iter().any(is_declared), HashSet::new());
    let firsts = examples.iter().filter(|it| (takes_all || is_declared(it)) && names.insert(it.predicate().0));
    let heads: Vec<Predicate> = firsts.map(Labelled::predicate).map(|(name, arity)| (name.to_owned(), arity)).collect();
    for (name, arity) in declared.heads.iter().filter(|other| !heads.contains(other)) {
        skipped.add(format!("{name}/{arity}"), reason::OTHER_TARGET);
    }
    heads
}

/// Whether a type of the head names the situation that an example is about, such as a state of a game. Nothing relates
/// two of them, and what the rest of the head names, such as a player, would lead from each to many of the others.
fn is_context(
    name: &String,
    is_single: bool,
    head: &Typed,
    body: &[Typed],
    declared: &Declared,
    database: &Database,
) -> bool {
    let leads_to_others = |own: &Typed| {
        let relation = database.relation(&own.predicate.0, own.predicate.1);
        let Some((relation, at)) = relation.zip(own.types.iter().position(|it| it == name)) else { return false };
        let distinct = |columns: [usize; 2]| {
            relation.rows().map(|row| columns.map(|it| row[it])).collect::<HashSet<_>>().len() as f64
        };
        let is_hub = |other: usize| {
            let (situations, others) = (distinct([at; 2]), distinct([other; 2]));
            situations > others && distinct([at, other]) / others >= HUB_SHARE * situations
        };
        let mut entries = (0..own.types.len()).filter(|&other| other != at && head.types.contains(&own.types[other]));
        !declared.directions.contains_key(own.predicate) && entries.any(|other| is_single || is_hub(other))
    };
    let is_repeated = |own: &Typed| own.types.iter().filter(|&it| it == name).count() > 1;
    !is_repeated(head) && !body.iter().any(is_repeated) && body.iter().any(leads_to_others)
}

/// How many links lie between each type and a head, of which so many come first.
fn distances(types: &[Vec<String>], heads: usize, is_constant: impl Fn(&String) -> bool) -> HashMap<&String, usize> {
    let mut distances = HashMap::new();
    let mut layer: Vec<&String> = types[..heads].iter().flatten().collect();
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
    heads: usize,
    declared: &Declared,
    database: &mut Database,
    examples: &[Labelled],
) -> Vec<Vec<String>> {
    let mut columns = Vec::new();
    for (index, predicate @ (name, arity)) in predicates.iter().enumerate() {
        for at in 0..*arity {
            let values = if index < heads {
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
                leading: index < heads || at == 0,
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
