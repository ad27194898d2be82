//! Chooses the descriptors of a task from its modes and its facts.

mod roles;
mod split;

use crate::Skipped;
use crate::bias::{Bias, Mode, Place, Target, reason};
use crate::database::{Database, Id};
use crate::describe::{Gatherer, Size};
use crate::heads::Head;
use crate::language::{Cell, Language, Meaning, Pattern};
use hashbrown::HashSet;
pub(crate) use roles::NEEDS;
use roles::{Reading, Roles, Usable};
use std::collections::BTreeMap;

/// The most numbers of one type of object whose pairs are added.
const MAX_ADDENDS: usize = 16;
/// Examples may share the whole background if each reaches more objects than this.
const LARGE_EXAMPLE: usize = 100;
/// Or if they would have more facts than this together, which take some hundred megabytes.
const MANY_FACTS: usize = 4_000_000;
/// In either case they must hold the background this many times over.
const OVERLAP: usize = 4;
/// So many examples show how large all are.
const SAMPLED_HEADS: usize = 50;

pub(crate) struct Design {
    pub language: Language,
    /// The most literals of ours that one of the task's needs.
    pub width: usize,
    /// For each target, the descriptors and targets that it may read; or none, if no target may read one.
    pub uses: Vec<Vec<String>>,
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

pub(crate) fn design(bias: &Bias, database: &mut Database, heads: &[Head], skipped: &mut Skipped) -> Design {
    let usable = Usable::new(bias, database, skipped);
    let roles = Roles::new(bias, &usable, database, heads);
    let targets: Vec<Pattern> = bias.heads().map(|mode| target(mode, bias.has_class)).collect();
    let readings = reachable(roles.readings(), &targets, skipped);

    let (links, inputs, meanings) = (links(&readings), Vec::new(), BTreeMap::new());
    let mut language = Language { targets, shared: false, links, inputs, meanings };
    // One example's head is in another's derivation, so both must be of the same objects.
    let reads_targets = bias.targets.len() > 1 || may_recur(bias, &language);
    if reads_targets || overlap(&language, database, &readings, heads) {
        (language.shared, language.links, language.inputs) = (true, Vec::new(), self::inputs(&readings));
    }
    for name in bias.single_types.iter().filter(|name| language.sole(name).is_none()) {
        skipped.add(format!("the constraint to one variable of {name}"), reason::CONSTRAINT);
    }
    let context = bias.context.as_deref();
    let mut designer =
        Designer { language, database, context, roles: &roles, readings: &readings, numbers: BTreeMap::new(), skipped };
    let width = readings.iter().map(|reading| designer.split(reading)).max().unwrap_or(1);
    designer.drop_needless_negations();
    if usable.sums {
        designer.add_sums();
    }
    for mode in bias.heads() {
        mode.places.iter().for_each(|place| designer.describe_head(mode, place.type_name(), roles.head_value(place)));
    }
    let language = designer.language;
    let uses = bias.targets.iter().filter(|_| reads_targets).map(|target| uses(target, &language)).collect();
    Design { language, width, uses }
}

fn target(mode: &Mode, has_class: bool) -> Pattern {
    let objects = mode.places.iter().map(|place| Cell::Object(place.type_name().into()));
    Pattern { predicate: mode.predicate.clone(), cells: objects.chain(has_class.then_some(Cell::Category)).collect() }
}

/// Whether the only target may read itself, and there are other objects to read it of.
fn may_recur(bias: &Bias, language: &Language) -> bool {
    let has_others = language.target().arguments().any(|name| language.sole(name).is_none());
    has_others && !bias.has_class && bias.targets[0].reads.contains(&language.target().indicator())
}

fn uses(target: &Target, language: &Language) -> Vec<String> {
    let is_read = |pattern: &Pattern| target.reads.contains(&pattern.indicator());
    let descriptors = language.meanings.iter().filter(|(_, meaning)| meaning.patterns().into_iter().all(is_read));
    let targets = language.targets.iter().filter(|other| is_read(other)).map(|other| &other.predicate);
    descriptors.map(|(name, _)| name).chain(targets).cloned().collect()
}

/// The arguments that each predicate needs bound, if it needs any.
fn inputs(readings: &[Reading]) -> Vec<Pattern> {
    let mut all = Vec::new();
    for Reading { mode, relation, .. } in readings {
        let cell = |(at, place): (usize, &Place)| match place {
            Place::Input(name) if relation.needs(at) => Cell::Object(name.clone()),
            _ => Cell::Ignored,
        };
        let inputs =
            Pattern { predicate: mode.predicate.clone(), cells: mode.places.iter().enumerate().map(cell).collect() };
        if inputs.arguments().next().is_some() && !all.contains(&inputs) {
            all.push(inputs);
        }
    }
    all
}

fn outputs(pattern: &Pattern) -> impl Iterator<Item = &str> {
    pattern.cells.iter().filter(|cell| matches!(cell, Cell::Output(_))).filter_map(Cell::type_name)
}

/// The readings whose inputs some chain of links provides.
fn reachable<'a>(readings: Vec<Reading<'a>>, targets: &[Pattern], skipped: &mut Skipped) -> Vec<Reading<'a>> {
    let mut types: HashSet<String> = targets.iter().flat_map(Pattern::arguments).map(String::from).collect();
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
fn overlap(language: &Language, database: &Database, readings: &[Reading], heads: &[Head]) -> bool {
    let mut heads: Vec<&Head> = heads.iter().collect();
    heads.sort_by_cached_key(|it| it.args.iter().map(|&id| database.constants[id].to_string()).collect::<Vec<_>>());
    let relations: BTreeMap<String, usize> = readings.iter().map(|it| (it.mode.indicator(), it.relation.len)).collect();
    let for_each_head = OVERLAP * relations.values().sum::<usize>() / heads.len();
    let most = Size { objects: for_each_head.max(LARGE_EXAMPLE), facts: for_each_head.max(MANY_FACTS / heads.len()) };
    // In a connected graph each head reaches everything, and a few times too much shows that as well.
    let enough = Size { objects: OVERLAP * most.objects, facts: OVERLAP * most.facts };
    let gatherer = Gatherer::new(language, database);
    let sample = heads.iter().step_by(heads.len().div_ceil(SAMPLED_HEADS));
    let sizes: Vec<Size> = sample.map(|head| gatherer.around(head, enough).1).collect();
    let mean = |of: fn(&Size) -> usize| sizes.iter().map(of).sum::<usize>() / sizes.len();
    mean(|size| size.objects) > most.objects || mean(|size| size.facts) > most.facts
}

impl Designer<'_> {
    /// Adds a descriptor under the first free name that starts so, unless another has the same meaning.
    fn declare(&mut self, stem: &str, meaning: Meaning) -> Option<String> {
        let Language { meanings, targets, .. } = &mut self.language;
        if meanings.values().any(|known| *known == meaning) {
            return None;
        }
        let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|count| format!("{stem}_{count}")));
        let name = names.find(|name| !meanings.contains_key(name) && targets.iter().all(|it| it.predicate != *name))?;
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

    fn describe_head(&mut self, head: &Mode, name: &str, value: Option<Cell>) {
        if let Some(kind) = value {
            self.declare(name, Meaning::Itself(name.into(), kind));
        }
        if head.places.len() > 1 {
            self.declare(&format!("is_{name}"), Meaning::Any(name.into()));
        }
        if !self.language.shared && self.language.target().arguments().filter(|&it| it == name).count() > 1 {
            self.declare(&format!("same_{name}"), Meaning::Same(name.into()));
        }
    }
}
