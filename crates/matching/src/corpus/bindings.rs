//! The substitutions under which a clause covers its heads, kept so that a refinement is tested only on those.

use super::Corpus;
use super::extension::Relation;
use super::join::{Joined, Pair};
use crate::{Condition, Matcher, Query};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// The most substitutions that a relation may leave one head with, which bounds the memory.
const MOST_ROWS: usize = 256;
/// A head that has lost some to that bound is matched again once it has fewer than this.
const ENOUGH_ROWS: usize = MOST_ROWS / 8;

/// The substitutions of a clause on some heads of a [`Corpus`]: a row each, in order of heads.
///
/// Which heads have a row is exact. A head with very many substitutions has rows for only some.
/// Two bindings are equal if their rows are.
#[derive(Clone, Debug)]
pub struct Bindings {
    pub(super) heads: Vec<u32>,
    /// For each variable, its object in each row.
    pub(super) objects: Vec<Vec<u32>>,
    pub(super) is_one_a_head: bool,
    /// The heads that have more substitutions than rows, in order.
    truncated: Vec<u32>,
    /// The clause, to match those again.
    head: Arc<[u8]>,
    body: Vec<Condition>,
}

impl PartialEq for Bindings {
    fn eq(&self, other: &Self) -> bool {
        self.heads == other.heads && self.objects == other.objects
    }
}

impl Bindings {
    /// Those of a clause without a body, on some heads that are given in order. `head` has a variable for each
    /// argument, numbered from 0 in order of appearance.
    pub fn new(corpus: &Corpus, head: &[u8], heads: impl IntoIterator<Item = u32>) -> Self {
        let mut heads: Vec<u32> = heads.into_iter().collect();
        if head.len() > 1 {
            heads.retain(|&number| {
                let pairs = || head.iter().zip(corpus.args_of(number));
                pairs().all(|a| pairs().all(|b| (a.0 == b.0) == (a.1 == b.1)))
            });
        }
        let column = |variable: u8| {
            let position = head.iter().position(|&it| it == variable)?;
            let object =
                |head: u32| corpus.offsets[corpus.example_of(head) as usize] + corpus.args_of(head)[position].index();
            Some(heads.iter().copied().map(object).collect())
        };
        let objects = (0..).map_while(column).collect();
        Self { heads, objects, is_one_a_head: true, truncated: Vec::new(), head: head.into(), body: Vec::new() }
    }

    /// Those of the clause with more conditions.
    ///
    /// # Panics
    /// Unless new variables are numbered on in order of appearance, and each condition is linked: it has no argument,
    /// or one that is known, or brings in the clause's first.
    pub fn refined(&self, corpus: &Corpus, conditions: &[Condition]) -> Self {
        let Some((first, others)) = conditions.split_first() else { return self.clone() };
        let refined = others.iter().fold(self.extended(corpus, first), |so_far, next| so_far.extended(corpus, next));
        if refined.truncated.is_empty() { refined } else { refined.matched_again(corpus) }
    }

    /// The same for one condition, as far as the rows at hand show. It is quicker, and may lose a head that has more.
    pub fn extended(&self, corpus: &Corpus, condition: &Condition) -> Self {
        if self.objects.is_empty() && !condition.args.is_empty() {
            return self.with_any_object(corpus).extended(corpus, condition);
        }
        let mut extended = match &corpus.extension(condition.descriptor).relation {
            None => self.filtered(corpus, condition),
            Some(relation) => self.joined(corpus, relation, condition),
        };
        extended.body.push(condition.clone());
        extended
    }

    /// The rows that pass a test of a column.
    fn filtered(&self, corpus: &Corpus, condition: &Condition) -> Self {
        let codes = corpus.extension(condition.descriptor).codes();
        let subjects = self.subjects(corpus, condition.args.first());
        let (mut rows, mut kept, (low, high)) = (vec![0; subjects.len()], 0, condition.test.ends());
        // Written without a branch, which could not be predicted.
        for (row, &subject) in (0..).zip(&*subjects) {
            let code = codes[subject as usize];
            rows[kept] = row;
            kept += usize::from((low <= code) & (code <= high));
        }
        rows.truncate(kept);
        if !condition.test.is_range() {
            rows.retain(|&row| condition.test.accepts(codes[subjects[row as usize] as usize]));
        }
        self.select(&rows)
    }

    /// A row for each of these and each fact that makes a condition true under it.
    fn joined(&self, corpus: &Corpus, relation: &Relation, condition: &Condition) -> Self {
        let extension = corpus.extension(condition.descriptor);
        let passes = |pair: Pair| {
            let code = extension.codes()[pair.entry as usize];
            condition.test.accepts(code)
                || (code.is_nan() && corpus.facts_of(self.heads[pair.row as usize]).passes(&condition.test, code))
        };
        // Two values of the same objects make one substitution.
        let repeats = |pair: Pair, last: &Pair| {
            !extension.is_function() && pair.row == last.row && relation.args(pair.entry) == relation.args(last.entry)
        };
        let is_new = |pair: Pair, last: Option<&Pair>| passes(pair) && !last.is_some_and(|last| repeats(pair, last));
        let Joined { pairs, truncated } = self.join(corpus, relation, &condition.args, MOST_ROWS, is_new);

        let mut joined = self.select(&pairs.iter().map(|pair| pair.row).collect::<Vec<_>>());
        while let Some(at) = condition.args.iter().position(|&variable| usize::from(variable) == joined.variables()) {
            joined.objects.push(pairs.iter().map(|pair| relation.args(pair.entry)[at]).collect());
        }
        joined.is_one_a_head = joined.heads.is_sorted_by(|a, b| a < b);
        joined.truncated.extend(truncated);
        joined.truncated.sort_unstable();
        joined.truncated.dedup();
        joined
    }

    /// For a clause that has no variable yet: with a first one, which stands for any object.
    pub fn with_any_object(&self, corpus: &Corpus) -> Self {
        let rows = |&head: &u32| corpus.objects_of(corpus.example_of(head)).map(move |object| (head, object));
        let (heads, objects) = self.heads.iter().flat_map(rows).unzip();
        Self { heads, objects: vec![objects], is_one_a_head: false, ..self.select(&[]) }
    }

    /// With at most so many rows for each head and object of a variable. One is enough to test that object, and a few
    /// to see where it leads; the others differ only in what else is taken.
    pub fn thinned(&self, corpus: &Corpus, variable: usize, most: u32) -> Cow<'_, Self> {
        if self.is_one_a_head {
            return Cow::Borrowed(self);
        }
        // The objects of an example have consecutive numbers, so no two share a slot.
        let mut slots = vec![(u32::MAX, 0); corpus.most_objects.next_power_of_two()];
        let mask = slots.len() - 1;
        let is_kept = |&row: &u32| {
            let (head, object) = (self.heads[row as usize], self.objects[variable][row as usize]);
            let (last_head, rows) = &mut slots[object as usize & mask];
            (*last_head, *rows) = (head, if *last_head == head { *rows + 1 } else { 1 });
            *rows <= most
        };
        let rows: Vec<u32> = (0..self.heads.len() as u32).filter(is_kept).collect();
        if rows.len() == self.heads.len() { Cow::Borrowed(self) } else { Cow::Owned(self.select(&rows)) }
    }

    /// Those of the heads that `keep` accepts. It is asked of each covered head once, in order.
    pub fn of_heads(&self, mut keep: impl FnMut(u32) -> bool) -> Self {
        let (mut rows, mut start) = (Vec::new(), 0);
        for own in self.heads.chunk_by(|a, b| a == b) {
            let end = start + own.len() as u32;
            if keep(own[0]) {
                rows.extend(start..end);
            }
            start = end;
        }
        let mut kept = self.select(&rows);
        kept.truncated.retain(|head| kept.heads.binary_search(head).is_ok());
        kept
    }

    fn select(&self, rows: &[u32]) -> Self {
        let pick = |column: &Vec<u32>| rows.iter().map(|&row| column[row as usize]).collect::<Vec<u32>>();
        let heads = pick(&self.heads);
        Self {
            is_one_a_head: self.is_one_a_head || heads.is_sorted_by(|a, b| a < b),
            heads,
            objects: self.objects.iter().map(pick).collect(),
            truncated: self.truncated.clone(),
            head: self.head.clone(),
            body: self.body.clone(),
        }
    }

    /// With rows from the matcher for each truncated head that has few left.
    fn matched_again(&self, corpus: &Corpus) -> Self {
        let (query, mut matcher) = (Query::new(self.head.to_vec(), self.body.clone()), Matcher::default());
        let mut all = Self { truncated: Vec::new(), ..self.select(&[]) };
        let mut copied = 0;
        for &head in &self.truncated {
            let rows = self.rows_of(head);
            if rows.len() >= ENOUGH_ROWS {
                all.truncated.push(head);
                continue;
            }
            all.append(self, copied..rows.start);
            copied = rows.end;
            let (start, offset) = (all.heads.len(), corpus.objects_of(corpus.example_of(head)).start);
            let outcome = matcher.solve(&query, corpus.facts_of(head), corpus.args_of(head), |binding| {
                all.heads.push(head);
                all.objects.iter_mut().zip(binding).for_each(|(column, object)| column.push(offset + object));
                all.heads.len() - start < MOST_ROWS
            });
            if outcome.is_err() {
                corpus.give_up();
            }
            if all.heads.len() - start == MOST_ROWS {
                all.truncated.push(head);
            }
        }
        all.append(self, copied..self.heads.len());
        Self { is_one_a_head: all.heads.is_sorted_by(|a, b| a < b), ..all }
    }

    fn append(&mut self, other: &Self, rows: Range<usize>) {
        self.heads.extend(&other.heads[rows.clone()]);
        self.objects.iter_mut().zip(&other.objects).for_each(|(to, from)| to.extend(&from[rows.clone()]));
    }

    /// How many variables the clause has.
    pub fn variables(&self) -> usize {
        self.objects.len()
    }

    /// The head of each row.
    pub fn heads(&self) -> &[u32] {
        &self.heads
    }

    /// The rows of a head, which are none unless it is covered.
    pub fn rows_of(&self, head: u32) -> Range<usize> {
        self.heads.partition_point(|&it| it < head)..self.heads.partition_point(|&it| it <= head)
    }

    /// The object of each variable in a row, by its number in the corpus.
    pub fn substitution(&self, row: usize) -> impl Iterator<Item = u32> {
        self.objects.iter().map(move |column| column[row])
    }

    /// The heads that the clause covers, in order.
    pub fn covered(&self) -> impl Iterator<Item = u32> {
        self.heads.chunk_by(|a, b| a == b).map(|rows| rows[0])
    }
}
