//! The objects of an example: those of its head, and all that links lead to from them.

use crate::database::{Database, Id, Relation};
use crate::heads::Head;
use crate::language::{Cell, Language, Pattern};
use hashbrown::{HashMap, HashSet};

/// A constant with the number of its type. Train 1 and car 1 are different things.
pub(super) type Thing = (usize, Id);

/// The types of a language, numbered.
pub(super) struct Types<'a> {
    numbers: HashMap<&'a str, usize>,
    /// For each type, the position in the head of an example's only object of it.
    pub sole: Vec<Option<usize>>,
    /// For each target, the types of its objects.
    heads: Vec<Vec<usize>>,
}

impl<'a> Types<'a> {
    fn new(language: &'a Language) -> Self {
        let cells = language.patterns().chain(&language.targets).flat_map(|pattern| &pattern.cells);
        let names = cells.filter_map(Cell::type_name).chain(language.meanings.values().flat_map(|it| it.arguments()));
        let names: std::collections::BTreeSet<&str> = names.collect();
        let numbers: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let heads = language.targets.iter().map(|it| it.arguments().map(|name| numbers[name]).collect()).collect();
        Self { sole: names.iter().map(|name| language.sole(name)).collect(), heads, numbers }
    }

    pub fn number(&self, name: &str) -> usize {
        self.numbers[name]
    }

    /// The columns of a pattern whose cells are accepted, each with its type.
    pub fn columns(&self, pattern: &Pattern, accept: impl Fn(&Cell) -> bool) -> Vec<(usize, usize)> {
        let cells = pattern.cells.iter().enumerate().filter(|it| accept(it.1));
        cells.filter_map(|(at, cell)| Some((at, self.number(cell.type_name()?)))).collect()
    }
}

/// The rows that fit a pattern's fixed cells, by the constants in one column or two.
pub(super) struct Index<'a> {
    relation: &'a Relation,
    rows: Vec<([Id; 2], u32)>,
}

impl<'a> Index<'a> {
    /// `None` if the background lacks the predicate.
    pub fn new(pattern: &Pattern, database: &'a Database, columns: [usize; 2]) -> Option<Self> {
        let relation = database.relation(&pattern.predicate, pattern.cells.len())?;
        let fixed = |(at, cell): (usize, &Cell)| match cell {
            Cell::Fixed(constant) => Some((at, database.constants.find(constant))),
            _ => None,
        };
        let fixed: Vec<(usize, Option<Id>)> = pattern.cells.iter().enumerate().filter_map(fixed).collect();
        let fitting = relation.rows().zip(0..).filter(|(row, _)| fixed.iter().all(|&(at, id)| Some(row[at]) == id));
        let mut rows: Vec<_> = fitting.map(|(row, number)| (columns.map(|at| row[at]), number)).collect();
        rows.sort_unstable();
        Some(Self { relation, rows })
    }

    pub fn get(&self, key: [Id; 2]) -> impl Iterator<Item = &'a [Id]> {
        let rows = self.rows[self.rows.partition_point(|row| row.0 < key)..].iter();
        rows.take_while(move |row| row.0 == key).map(|row| self.relation.row(row.1 as usize))
    }
}

/// A link, to be followed when one of its inputs is reached.
struct Step<'a> {
    index: Index<'a>,
    /// The position in the head of another input. Atoms' names may be used again in each molecule.
    context: Option<usize>,
    inputs: Vec<(usize, usize)>,
    outputs: Vec<(usize, usize)>,
}

pub(crate) struct Gatherer<'a> {
    pub(super) types: Types<'a>,
    /// By the type of the input that sets them off.
    steps: Vec<Vec<Step<'a>>>,
}

impl<'a> Gatherer<'a> {
    pub fn new(language: &'a Language, database: &'a Database) -> Self {
        let types = Types::new(language);
        let mut steps: Vec<Vec<Step>> = types.sole.iter().map(|_| Vec::new()).collect();
        for link in &language.links {
            let inputs = types.columns(link, |cell| matches!(cell, Cell::Object(_)));
            let outputs = types.columns(link, |cell| matches!(cell, Cell::Output(_)));
            let (sole, others): (Vec<_>, Vec<_>) = inputs.iter().copied().partition(|it| types.sole[it.1].is_some());
            for &(at, trigger) in if others.is_empty() { &sole[..1] } else { &others } {
                let (column, context) = sole.first().map_or((at, None), |it| (it.0, types.sole[it.1]));
                let step = |index| Step { index, context, inputs: inputs.clone(), outputs: outputs.clone() };
                steps[trigger].extend(Index::new(link, database, [column, at]).map(step));
            }
        }
        Self { types, steps }
    }

    pub(super) fn of_head(&self, head: &Head) -> impl Iterator<Item = Thing> {
        self.types.heads[head.target].iter().copied().zip(head.args.iter().copied())
    }

    /// Everything that the links reach from a head, unless they stop at a size that is enough for the caller.
    pub fn around(&self, head: &Head, enough: Size) -> (HashSet<Thing>, Size) {
        let mut reached: HashSet<Thing> = self.of_head(head).collect();
        let (mut waiting, mut facts): (Vec<Thing>, usize) = (reached.iter().copied().collect(), 0);
        waiting.sort_unstable();
        while let Some((kind, id)) = waiting.pop().filter(|_| reached.len() < enough.objects && facts < enough.facts) {
            for step in &self.steps[kind] {
                for row in step.index.get([step.context.map_or(id, |at| head.args[at]), id]) {
                    facts += 1;
                    if step.inputs.iter().all(|&(at, kind)| reached.contains(&(kind, row[at]))) {
                        let ends = step.outputs.iter().map(|&(at, kind)| (kind, row[at]));
                        waiting.extend(ends.filter(|&end| reached.insert(end)));
                    }
                }
            }
        }
        let size = Size { objects: reached.len(), facts };
        (reached, size)
    }
}

/// How much an example reaches: its objects, and the facts that lead from them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub objects: usize,
    pub facts: usize,
}

impl Size {
    pub const ANY: Self = Self { objects: usize::MAX, facts: usize::MAX };
}
