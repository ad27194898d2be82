//! The heads as rows of a table, for trees: what is said of a head's example, of its objects, and of their neighbours.

use crate::data::Feature;
use crate::task::Task;
use indubi_logic::DomainKind;
use indubi_matching::Corpus;

/// A cell has a bit for each bin or symbol, so every test is a mask.
const BITS: usize = u64::BITS as usize;
/// The most cells for the symbols of one descriptor. Further symbols share bits.
const MOST_CELLS: usize = 8;

/// One cell of one of a head's subjects.
#[derive(Clone, Copy)]
pub(super) struct Column {
    subject: u32,
    cell: u32,
    /// If so, higher bits are greater values.
    pub is_ordered: bool,
}

/// How many times as often a tree draws a relation of a pair as a descriptor of either end, of which there are more.
const DRAWS_OF_PAIR: usize = 3;

pub(super) struct Table {
    /// The cells of each example, then those of each object, then empty ones for a neighbour that is not there,
    /// then those of each head that is a pair.
    cells: Vec<u64>,
    /// For each head, where the cells of each of its subjects start.
    starts: Vec<u32>,
    subjects: usize,
    /// Of the example and the head's own objects.
    pub own: Vec<Column>,
    pub of_neighbours: Vec<Column>,
}

/// A relation that leads from an object to at most one other.
struct Link {
    descriptor: usize,
    from: usize,
}

impl Table {
    /// `None` if it would be empty, or the language has a relation that a table cannot hold.
    pub fn new(task: &Task) -> Option<Self> {
        let (corpus, arity) = (&*task.data.corpus, task.request.arity);
        let of_arity = |arity: usize| task.data.features.iter().filter(move |feature| feature.arity == arity);
        let relations = task.data.features.iter().filter(|it| it.arity > 1 && !it.is_for_head_only);
        let links: Vec<Link> = relations.map(|feature| Link::new(corpus, feature)).collect::<Option<_>>()?;
        if arity == 0 && task.data.features.iter().any(|feature| feature.arity > 0) {
            return None;
        }

        let examples = corpus.examples().len();
        let objects = corpus.objects_of(examples as u32 - 1).end as usize;
        let about = |feature: &Feature, subject: usize, visit: &mut dyn FnMut(u32)| {
            // The row after the objects stays empty.
            if feature.arity == 0 || subject < objects {
                corpus.extension(feature.descriptor).for_each_about(subject as u32, |entry, _| visit(entry));
            }
        };
        let (mut cells, of_example) = grid(of_arity(0), examples, about);
        let (object_cells, of_object) = grid(of_arity(1), objects + 1, about);
        let of_head_alone = of_arity(2).filter(|feature| feature.is_for_head_only);
        let (pair_cells, of_pair) = grid(of_head_alone, task.truth.len(), |feature, head, visit| {
            for_each_about_pair(corpus, feature, head as u32, visit);
        });
        let (first_object, first_pair) = (cells.len(), cells.len() + object_cells.len());
        cells.extend(object_cells);
        cells.extend(pair_cells);
        u32::try_from(cells.len()).ok()?;

        let start_of = |object: usize| (first_object + object * of_object.len()) as u32;
        let mut starts = Vec::new();
        for head in task.heads() {
            let example = corpus.example_of(head);
            let own = || corpus.args_of(head).iter().map(|arg| corpus.objects_of(example).start + arg.index());
            starts.push(example * of_example.len() as u32);
            starts.extend(own().map(|object| start_of(object as usize)));
            for link in &links {
                starts.extend(own().map(|object| start_of(link.follow(corpus, object).unwrap_or(objects))));
            }
            starts.push((first_pair + head as usize * of_pair.len()) as u32);
        }
        let pair = 1 + arity * (1 + links.len());
        let of_subject = |subject: usize| of_object.iter().map(move |it| Column { subject: subject as u32, ..*it });
        let mut own: Vec<Column> = of_example.iter().copied().chain((1..=arity).flat_map(of_subject)).collect();
        for _ in 0..DRAWS_OF_PAIR {
            own.extend(of_pair.iter().map(|column| Column { subject: pair as u32, ..*column }));
        }
        let of_neighbours = (1 + arity..pair).flat_map(of_subject).collect();
        (!own.is_empty()).then_some(Self { cells, starts, subjects: pair + 1, own, of_neighbours })
    }

    #[cfg(test)]
    pub fn of_one_column(cells: Vec<u64>) -> Self {
        let own = vec![Column { subject: 0, cell: 0, is_ordered: true }];
        Self { starts: (0..cells.len() as u32).collect(), cells, subjects: 1, own, of_neighbours: Vec::new() }
    }

    #[inline]
    pub fn cell(&self, head: u32, column: Column) -> u64 {
        self.cells[(self.starts[head as usize * self.subjects + column.subject as usize] + column.cell) as usize]
    }
}

impl Link {
    fn new(corpus: &Corpus, feature: &Feature) -> Option<Self> {
        let is_simple = feature.arity == 2 && feature.kind == DomainKind::Boolean;
        let settles = |&from: &usize| is_simple && corpus.extension(feature.descriptor).is_determined_by(from);
        Some(Self { descriptor: feature.descriptor, from: (0..2).rev().find(settles)? })
    }

    fn follow(&self, corpus: &Corpus, object: u32) -> Option<usize> {
        let (extension, mut other) = (corpus.extension(self.descriptor), None);
        extension.for_each_about(object, |entry, args| {
            if args[self.from] == object && extension.codes()[entry as usize] > 0.0 {
                other = Some(args[1 - self.from] as usize);
            }
        });
        other
    }
}

/// Visits the entries of a relation that are about the two objects of a head, in their order.
fn for_each_about_pair(corpus: &Corpus, feature: &Feature, head: u32, visit: &mut dyn FnMut(u32)) {
    let first = corpus.objects_of(corpus.example_of(head)).start;
    let pair = [0, 1].map(|at| first + corpus.args_of(head)[at].index());
    corpus.extension(feature.descriptor).for_each_about(pair[1], |entry, args| {
        if *args == pair {
            visit(entry);
        }
    });
}

/// The cells of some descriptors for so many subjects, a subject at a time, and their columns. `for_each_about` visits
/// the entries of a descriptor that are about a subject.
fn grid<'a>(
    features: impl Iterator<Item = &'a Feature> + Clone,
    subjects: usize,
    for_each_about: impl Fn(&Feature, usize, &mut dyn FnMut(u32)),
) -> (Vec<u64>, Vec<Column>) {
    let width_of = |feature: &Feature| match feature.is_ordered {
        true => 1,
        false => usize::from(feature.bins.absent()).div_ceil(BITS).min(MOST_CELLS),
    };
    let width: usize = features.clone().map(width_of).sum();
    let (mut cells, mut columns) = (vec![0; subjects * width], Vec::new());
    for feature in features {
        let (first, bins, own_width) = (columns.len(), usize::from(feature.bins.absent()), width_of(feature));
        let is_ordered = feature.is_ordered;
        columns.extend((first..first + own_width).map(|cell| Column { subject: 0, cell: cell as u32, is_ordered }));
        let bit_of = |bin: usize| if is_ordered { bin * BITS / bins.max(BITS) } else { bin % (own_width * BITS) };
        for subject in 0..subjects {
            for_each_about(feature, subject, &mut |entry| {
                if let Some(bit) = Some(usize::from(feature.lowest(entry))).filter(|&bin| bin < bins).map(bit_of) {
                    cells[subject * width + first + bit / BITS] |= 1 << (bit % BITS);
                }
            });
        }
    }
    (cells, columns)
}
