//! Chooses the descriptors of a task from its modes and its facts.

mod roles;
mod split;

use crate::Skipped;
use crate::bias::Bias;
use crate::database::{Database, Id};
use crate::describe::Gatherer;
use crate::language::{Cell, Language, Meaning, Pattern};
use hashbrown::HashSet;
use roles::{Reading, Roles, Usable};
use std::collections::BTreeMap;

/// The most numbers of one type of object whose pairs are added.
const MAX_ADDENDS: usize = 16;
/// Examples may share the whole background if each reaches more objects than this.
const LARGE_EXAMPLE: usize = 100;

pub(crate) struct Design {
    pub language: Language,
    /// The most literals of ours that one of the task's needs.
    pub width: usize,
}

struct Designer<'a> {
    language: Language,
    database: &'a Database,
    context: Option<&'a str>,
    roles: &'a Roles<'a>,
    readings: &'a [Reading<'a>],
    /// The unary numeric descriptors, by the type of their object and of their number.
    numbers: BTreeMap<(String, String), Vec<(String, Pattern)>>,
    skipped: &'a mut Skipped,
}

/// `heads` holds the arguments of each example.
pub(crate) fn design(bias: &Bias, database: &mut Database, heads: &[Vec<Id>], skipped: &mut Skipped) -> Design {
    let usable = Usable::new(bias, database, skipped);
    let roles = Roles::new(&bias.head, &usable, database, heads);
    let cells = bias.head.places.iter().map(|place| Cell::Object(place.type_name().into())).collect();
    let target = Pattern { predicate: bias.head.predicate.clone(), cells };
    let readings = reachable(roles.readings(), &target, skipped);

    let mut language = Language { target, shared: false, links: links(&readings), meanings: BTreeMap::new() };
    if overlap(&language, database, &readings, heads) {
        (language.shared, language.links) = (true, Vec::new());
    }
    let context = bias.context.as_deref();
    let mut designer =
        Designer { language, database, context, roles: &roles, readings: &readings, numbers: BTreeMap::new(), skipped };
    let width = readings.iter().map(|reading| designer.split(reading)).max().unwrap_or(1);
    designer.drop_needless_negations();
    if usable.sums {
        designer.add_sums();
    }
    for place in &bias.head.places {
        designer.describe_head(place.type_name(), roles.head_value(place));
    }
    Design { language: designer.language, width }
}

fn outputs(pattern: &Pattern) -> impl Iterator<Item = &str> {
    pattern.cells.iter().filter(|cell| matches!(cell, Cell::Output(_))).filter_map(Cell::type_name)
}

/// The readings whose inputs some chain of links provides.
fn reachable<'a>(readings: Vec<Reading<'a>>, target: &Pattern, skipped: &mut Skipped) -> Vec<Reading<'a>> {
    let mut types: HashSet<String> = target.arguments().map(String::from).collect();
    let is_linked = |types: &HashSet<String>, it: &Reading| {
        it.pattern.arguments().next().is_some() && it.pattern.arguments().all(|name| types.contains(name))
    };
    let mut known = 0;
    while known < types.len() {
        known = types.len();
        for reading in &readings {
            if is_linked(&types, reading) {
                types.extend(outputs(&reading.pattern).map(String::from));
            }
        }
    }
    let (linked, others): (Vec<_>, Vec<_>) = readings.into_iter().partition(|it| is_linked(&types, it));
    for other in others.iter().filter(|other| linked.iter().all(|it| it.mode.indicator() != other.mode.indicator())) {
        skipped.add(other.mode.indicator(), "no chain of modes leads to it from the head");
    }
    linked
}

fn links(readings: &[Reading]) -> Vec<Pattern> {
    let mut links = Vec::new();
    for reading in readings.iter().filter(|it| outputs(&it.pattern).next().is_some()) {
        let mut link = reading.pattern.clone();
        link.cells.iter_mut().filter(|cell| cell.is_value()).for_each(|cell| *cell = Cell::Ignored);
        if !links.contains(&link) {
            links.push(link);
        }
    }
    links
}

/// Whether the examples reach so much of one background that a copy for each would be a waste.
fn overlap(language: &Language, database: &Database, readings: &[Reading], heads: &[Vec<Id>]) -> bool {
    let mut heads: Vec<&Vec<Id>> = heads.iter().collect();
    heads.sort_by_cached_key(|args| args.iter().map(|&id| database.constants[id].to_string()).collect::<Vec<_>>());
    let gatherer = Gatherer::new(language, database);
    let sample = heads.iter().step_by(heads.len().div_ceil(50).max(1));
    let mean = sample.clone().map(|args| gatherer.around(args).len()).sum::<usize>() / sample.len().max(1);
    let relations: BTreeMap<String, usize> = readings.iter().map(|it| (it.mode.indicator(), it.relation.len)).collect();
    mean > LARGE_EXAMPLE && mean * heads.len() > 4 * relations.values().sum::<usize>()
}

impl Designer<'_> {
    /// Adds a descriptor under the first free name that starts so, unless another has the same meaning.
    fn declare(&mut self, stem: &str, meaning: Meaning) -> Option<String> {
        let Language { meanings, target, .. } = &mut self.language;
        if meanings.values().any(|known| *known == meaning) {
            return None;
        }
        let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|count| format!("{stem}_{count}")));
        let name = names.find(|name| !meanings.contains_key(name) && *name != target.predicate)?;
        meanings.insert(name.clone(), meaning);
        Some(name)
    }

    /// Leaves out the false facts of a predicate that holds of everything, or whose opposite the task has too.
    fn drop_needless_negations(&mut self) {
        let extension = |meaning: &Meaning| {
            let Meaning::Closed(pattern) = meaning else { return None };
            let at = pattern.cells.iter().position(|cell| matches!(cell, Cell::Object(_)))?;
            let is_plain = pattern.cells.iter().filter(|cell| **cell != Cell::Ignored).count() == 1;
            let relation = self.database.relation(&pattern.predicate, pattern.cells.len()).filter(|_| is_plain)?;
            Some((pattern.cells[at].type_name()?.to_owned(), relation.rows().map(|row| row[at]).collect()))
        };
        let extensions: Vec<Option<(String, HashSet<Id>)>> = self.language.meanings.values().map(extension).collect();
        for (meaning, extension) in self.language.meanings.values_mut().zip(&extensions) {
            let (Some((name, own)), Meaning::Closed(pattern)) = (extension, &*meaning) else { continue };
            let rest = self.roles.census(name).constants.len() - own.len();
            let is_opposite =
                |(other, set): &(String, HashSet<Id>)| other == name && set.len() == rest && set.is_disjoint(own);
            if rest == 0 || extensions.iter().flatten().any(is_opposite) {
                *meaning = Meaning::Facts(pattern.clone());
            }
        }
    }

    fn add_sums(&mut self) {
        for ((object, _), numbers) in std::mem::take(&mut self.numbers) {
            if numbers.len() > MAX_ADDENDS {
                let why = format!("sums are made only for objects with at most {MAX_ADDENDS} numbers of a type");
                self.skipped.add(format!("add/3 on {object}"), why);
                continue;
            }
            for (at, (first, a)) in numbers.iter().enumerate() {
                for (second, b) in &numbers[at + 1..] {
                    self.declare(&format!("{first}_plus_{second}"), Meaning::Sum(a.clone(), b.clone()));
                }
            }
        }
    }

    fn describe_head(&mut self, name: &str, value: Option<Cell>) {
        if let Some(kind) = value {
            self.declare(name, Meaning::Itself(name.into(), kind));
        }
        if self.language.target.cells.len() > 1 {
            self.declare(&format!("is_{name}"), Meaning::Any(name.into()));
        }
        if !self.language.shared && self.language.target.arguments().filter(|&it| it == name).count() > 1 {
            self.declare(&format!("same_{name}"), Meaning::Same(name.into()));
        }
    }
}
