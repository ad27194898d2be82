//! All substitutions of a clause whose variables may coincide, for a search that tries every literal on it.

use super::Corpus;
use super::extension::Relation;
use crate::Condition;
use std::ops::ControlFlow::{self, Break, Continue};

/// Every substitution of a clause on some heads of a [`Corpus`], where different variables may stand for one object.
///
/// A head is known by its *place* in the list that it was given in. Each condition must have a variable that is known,
/// and number its new ones on in order of appearance; a method panics on one that does not.
#[derive(Clone, Debug)]
pub struct Substitutions {
    variables: usize,
    /// Row after row, an object for each variable.
    objects: Vec<u32>,
    runs: Vec<Run>,
}

/// The rows of one covered head.
#[derive(Clone, Copy, Debug)]
struct Run {
    place: u32,
    head: u32,
    /// Where its last row ends among the objects.
    end: usize,
}

/// A condition made ready for rows of a certain width.
struct Probe<'a> {
    corpus: &'a Corpus,
    condition: &'a Condition,
    codes: &'a [f64],
    relation: Option<&'a Relation>,
    /// The position of the known variable by whose object facts are looked up.
    anchor: usize,
    /// The facts that it has looked at.
    work: usize,
}

impl Substitutions {
    /// Those of a clause without a body, which has a variable for each argument of the head.
    pub fn new(corpus: &Corpus, heads: &[u32]) -> Self {
        let mut all = Self { variables: corpus.head_arity, objects: Vec::new(), runs: Vec::new() };
        for (place, &head) in (0..).zip(heads) {
            let first = corpus.objects_of(corpus.example_of(head)).start;
            all.objects.extend(corpus.args_of(head).iter().map(|object| first + object.index()));
            all.runs.push(Run { place, head, end: all.objects.len() });
        }
        all
    }

    /// Those of the clause with one more condition, unless they would be more than `most_rows`.
    pub fn extended(&self, corpus: &Corpus, condition: &Condition, most_rows: usize) -> Option<Self> {
        let variables = condition.args.iter().map(|&it| usize::from(it) + 1).fold(self.variables, usize::max);
        let position_of = |variable| condition.args.iter().position(|&it| usize::from(it) == variable);
        let new_positions: Vec<usize> = (self.variables..variables).filter_map(position_of).collect();
        let mut all = Self { variables, objects: Vec::with_capacity(self.objects.len()), runs: Vec::new() };
        let mut probe = Probe::new(corpus, condition, self.variables);
        for (run, rows) in self.by_head() {
            let start = all.objects.len();
            for row in rows {
                let mut last: &[u32] = &[];
                let _ = probe.for_each_fact(run.head, row, |objects| {
                    // Two values of the same objects make one substitution.
                    if new_positions.is_empty() || objects != last {
                        all.objects.extend_from_slice(row);
                        all.objects.extend(new_positions.iter().map(|&at| objects[at]));
                    }
                    last = objects;
                    if new_positions.is_empty() { Break(()) } else { Continue(()) }
                });
                if all.objects.len() > most_rows.saturating_mul(variables) {
                    return None;
                }
            }
            if all.objects.len() > start {
                all.runs.push(Run { end: all.objects.len(), ..run });
            }
        }
        Some(all)
    }

    /// Calls `visit` with the place of each head that the clause would cover with one more condition. Gives how many
    /// rows and facts it has looked at, which measures time in a way that repeats.
    pub fn for_each_passing(&self, corpus: &Corpus, condition: &Condition, mut visit: impl FnMut(usize)) -> usize {
        let mut probe = Probe::new(corpus, condition, self.variables);
        for (run, mut rows) in self.by_head() {
            if rows.any(|row| probe.for_each_fact(run.head, row, |_| Break(())).is_break()) {
                visit(run.place as usize);
            }
        }
        probe.work
    }

    /// The place of each covered head, with the object of a variable in each of its rows, by its number in the corpus.
    pub fn objects_of(&self, variable: usize) -> impl Iterator<Item = (usize, impl Iterator<Item = u32>)> {
        self.by_head().map(move |(run, rows)| (run.place as usize, rows.map(move |row| row[variable])))
    }

    /// How many there are.
    pub fn rows(&self) -> usize {
        self.objects.len() / self.variables.max(1)
    }

    /// Whether two variables stand for the same object in every row.
    pub fn always_coincide(&self, variable: usize, other: usize) -> bool {
        self.objects.chunks(self.variables).all(|row| row[variable] == row[other])
    }

    /// A hash that is the same for the same rows, in whatever order they and the variables are.
    pub fn fingerprint(&self) -> u64 {
        let mut columns = vec![0_u64; self.variables];
        for (run, rows) in self.by_head() {
            for (column, &object) in rows.flat_map(|row| row.iter().enumerate()) {
                columns[column] = columns[column].wrapping_add(mix(u64::from(run.place) << 32 | u64::from(object)));
            }
        }
        let of_row = |place: u32, row: &[u32]| {
            let cells = row.iter().zip(&columns).map(|(&object, column)| mix(column ^ u64::from(object)));
            mix(cells.fold(place.into(), u64::wrapping_add))
        };
        self.by_head().flat_map(|(run, rows)| rows.map(move |row| of_row(run.place, row))).fold(0, u64::wrapping_add)
    }

    #[inline]
    fn by_head(&self) -> impl Iterator<Item = (Run, impl Iterator<Item = &[u32]>)> {
        let mut start = 0;
        self.runs.iter().map(move |&run| {
            let mut own = &self.objects[std::mem::replace(&mut start, run.end)..run.end];
            // Chunks would divide by the width for each head, which takes longer than most tests.
            (run, std::iter::from_fn(move || own.split_off(..self.variables.max(1))))
        })
    }
}

impl<'a> Probe<'a> {
    fn new(corpus: &'a Corpus, condition: &'a Condition, variables: usize) -> Self {
        let extension = corpus.extension(condition.descriptor);
        let relation = extension.relation.as_ref();
        let known = (0..condition.args.len()).filter(|&at| usize::from(condition.args[at]) < variables);
        let anchor = known.min_by_key(|&at| relation.map(|it| it.indexes[at].fan_out)).unwrap_or(0);
        Self { corpus, condition, codes: extension.codes(), relation, anchor, work: 0 }
    }

    /// Calls `visit` with the objects of each fact that makes the condition true under a row. A column gives none.
    #[inline]
    fn for_each_fact(
        &mut self,
        head: u32,
        row: &[u32],
        mut visit: impl FnMut(&'a [u32]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Condition { args, test, .. } = self.condition;
        let subject = row[usize::from(args[self.anchor])];
        let passes = |code: f64| test.accepts(code) || code.is_nan() && self.corpus.facts_of(head).passes(test, code);
        self.work += 1;
        let Some(relation) = self.relation else {
            return if test.accepts(self.codes[subject as usize]) { visit(&[]) } else { Continue(()) };
        };
        for &entry in relation.indexes[self.anchor].of(subject) {
            self.work += 1;
            let objects = relation.args(entry);
            let fits = |at: usize| match row.get(usize::from(args[at])) {
                Some(&known) => known == objects[at],
                None => (0..at).all(|earlier| args[earlier] != args[at] || objects[earlier] == objects[at]),
            };
            if (0..args.len()).all(fits) && passes(self.codes[entry as usize]) {
                visit(objects)?;
            }
        }
        Continue(())
    }
}

/// The finaliser of SplitMix64.
#[inline]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
