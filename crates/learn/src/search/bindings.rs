//! The substitutions under which a clause covers its heads, kept so that a refinement is tested only on those.

use super::Mass;
use crate::data::{Data, Feature, Relation};
use crate::rule::Rule;
use indubi_matching::Matcher;
use indubi_matching::raw::Condition;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::Ordering;

/// The most substitutions kept for one head. Past it, the matcher searches again after each refinement.
const CAP: usize = 256;

/// A row a substitution, in order of heads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bindings {
    pub heads: Vec<u32>,
    /// For each variable, its object in each row.
    pub objects: Vec<Vec<u32>>,
    /// Whether no head has two rows.
    pub is_single: bool,
    /// The heads that have more substitutions than rows, in order.
    truncated: Vec<u32>,
}

impl Bindings {
    /// Those of some heads, given in order, that a rule covers.
    pub fn of(data: &Data, rule: &Rule, heads: impl IntoIterator<Item = u32>) -> Self {
        let mut heads: Vec<u32> = heads.into_iter().collect();
        if rule.head.len() > 1 {
            heads.retain(|&head| Rule::of_seed(data, head).head == rule.head);
        }
        let column = |variable: u8| {
            let position = rule.head.iter().position(|&it| it == variable)?;
            let heads = heads.iter().map(|&head| data.heads[head as usize]);
            Some(heads.map(|head| data.offsets[head.example as usize] + head.args[position].index()).collect())
        };
        let objects = (0..).map_while(column).collect();
        Self { heads, objects, is_single: true, truncated: Vec::new() }.refined(data, &rule.body, rule)
    }

    /// The bindings of `rule`, which is the rule of these with more conditions.
    pub fn refined(&self, data: &Data, conditions: &[Condition], rule: &Rule) -> Self {
        let Some((first, others)) = conditions.split_first() else { return self.clone() };
        let refined = others.iter().fold(self.and(data, first), |bindings, next| bindings.and(data, next));
        if refined.truncated.is_empty() { refined } else { refined.searched_again(data, rule) }
    }

    /// With one more condition, as far as the rows at hand show.
    pub fn and(&self, data: &Data, condition: &Condition) -> Self {
        let feature = data.feature(condition.descriptor);
        if self.objects.is_empty() && !condition.args.is_empty() {
            return self.with_any_object(data).and(data, condition);
        }
        let Some(relation) = &feature.relation else {
            let keys = self.keys(data, condition.args.first());
            let (mut rows, mut kept, (low, high)) = (vec![0; keys.len()], 0, condition.test.ends());
            // Written without a branch, which could not be predicted.
            for (row, &key) in (0..).zip(&*keys) {
                let code = feature.codes[key as usize];
                rows[kept] = row;
                kept += usize::from((low <= code) & (code <= high));
            }
            rows.truncate(kept);
            if condition.test.parts().nth(1).is_some() {
                rows.retain(|&row| condition.test.accepts(feature.codes[keys[row as usize] as usize]));
            }
            return self.select(&rows);
        };
        let mut pairs = self.join(data, feature, relation, &condition.args);
        pairs.retain(|&(row, fact)| {
            let code = feature.codes[fact as usize];
            condition.test.accepts(code)
                || (code.is_nan() && data.example_of(self.heads[row as usize]).passes(&condition.test, code))
        });
        self.extended(feature, relation, &condition.args, pairs)
    }

    /// For each row, the object of a variable or else the example.
    pub fn keys(&self, data: &Data, variable: Option<&u8>) -> Cow<'_, [u32]> {
        match variable {
            Some(&variable) => self.objects[usize::from(variable)].as_slice().into(),
            None => self.heads.iter().map(|&head| data.heads[head as usize].example).collect(),
        }
    }

    /// Each row with each fact that fits it, whatever its value. Variables past the last take unused objects.
    pub fn join(&self, data: &Data, feature: &Feature, relation: &Relation, args: &[u8]) -> Vec<(u32, u32)> {
        let bound = self.objects.len();
        let known = (0..args.len()).filter(|&at| usize::from(args[at]) < bound);
        let anchor = known.min_by_key(|&at| relation.indexes[at].fan).unwrap_or(0);
        let (keys, index) = (self.keys(data, args.get(anchor)), &relation.indexes[anchor]);
        let mut pairs = Vec::with_capacity(keys.len());
        if let &[first, second] = args
            && usize::from(first.max(second)) == bound
            && first != second
        {
            // The usual case: from a known object to a new one.
            for (row, &key) in keys.iter().enumerate() {
                for &fact in index.of(key) {
                    let new = relation.args[2 * fact as usize + 1 - anchor];
                    if self.objects.iter().all(|column| column[row] != new) {
                        pairs.push((row as u32, fact));
                    }
                }
            }
            return pairs;
        }
        for (row, &key) in keys.iter().enumerate() {
            for &fact in index.of(key) {
                let objects = feature.args(relation, fact);
                let fits = |at: usize| match self.objects.get(usize::from(args[at])) {
                    Some(column) => column[row] == objects[at],
                    None => {
                        self.objects.iter().all(|column| column[row] != objects[at])
                            && (args.len() == 2
                                || (0..at).all(|it| (args[it] == args[at]) == (objects[it] == objects[at])))
                    }
                };
                if args.len() <= 1 || (0..args.len()).all(fits) {
                    pairs.push((row as u32, fact));
                }
            }
        }
        pairs
    }

    /// A row for each pair of a [`join`](Self::join).
    pub fn extended(&self, feature: &Feature, relation: &Relation, args: &[u8], mut pairs: Vec<(u32, u32)>) -> Self {
        if !feature.is_function {
            pairs.dedup_by(|a, b| a.0 == b.0 && feature.args(relation, a.1) == feature.args(relation, b.1));
        }
        let (mut truncated, mut is_single, mut run) = (Vec::new(), true, (u32::MAX, 0));
        pairs.retain(|&(row, _)| {
            let head = self.heads[row as usize];
            run = (head, if run.0 == head { run.1 + 1 } else { 1 });
            is_single &= run.1 == 1;
            truncated.extend((run.1 == CAP + 1).then_some(head));
            run.1 <= CAP
        });
        let mut extended = self.select(&pairs.iter().map(|pair| pair.0).collect::<Vec<_>>());
        while let Some(at) = args.iter().position(|&variable| usize::from(variable) == extended.objects.len()) {
            extended.objects.push(pairs.iter().map(|pair| feature.args(relation, pair.1)[at]).collect());
        }
        extended.truncated.extend(truncated);
        extended.truncated.sort_unstable();
        extended.truncated.dedup();
        Self { is_single, ..extended }
    }

    /// Where the head has no arguments, the first variable may stand for any object.
    pub fn with_any_object(&self, data: &Data) -> Self {
        let rows = self.heads.iter().flat_map(|&head| {
            let example = data.heads[head as usize].example as usize;
            (data.offsets[example]..data.offsets[example + 1]).map(move |object| (head, object))
        });
        let (heads, objects) = rows.unzip();
        Self { heads, objects: vec![objects], is_single: false, truncated: Vec::new() }
    }

    /// With at most so many rows for each head and object of a variable. One is enough to test that object, and a few
    /// to see where it leads; the others differ only in what else is taken.
    pub fn thinned(&self, data: &Data, variable: usize, most: u32) -> Cow<'_, Self> {
        if self.is_single {
            return Cow::Borrowed(self);
        }
        // The objects of an example have consecutive numbers, so no two share a slot.
        let mut slots = vec![(u32::MAX, 0); data.most_objects.next_power_of_two()];
        let mask = slots.len() - 1;
        let is_kept = |&row: &u32| {
            let (head, slot) =
                (self.heads[row as usize], &mut slots[self.objects[variable][row as usize] as usize & mask]);
            *slot = (head, if slot.0 == head { slot.1 + 1 } else { 1 });
            slot.1 <= most
        };
        let rows: Vec<u32> = (0..self.heads.len() as u32).filter(is_kept).collect();
        if rows.len() == self.heads.len() { Cow::Borrowed(self) } else { Cow::Owned(self.select(&rows)) }
    }

    fn select(&self, rows: &[u32]) -> Self {
        let pick = |column: &Vec<u32>| rows.iter().map(|&row| column[row as usize]).collect::<Vec<u32>>();
        let heads = pick(&self.heads);
        let is_single = self.is_single || heads.is_sorted_by(|a, b| a < b);
        Self { heads, objects: self.objects.iter().map(pick).collect(), is_single, truncated: self.truncated.clone() }
    }

    fn searched_again(&self, data: &Data, rule: &Rule) -> Self {
        let (query, mut matcher) = (rule.query(), Matcher::default());
        let mut all = Self { objects: vec![Vec::new(); self.objects.len()], ..Self::default() };
        let mut copied = 0;
        let copy = |all: &mut Self, rows: Range<usize>| {
            all.heads.extend(&self.heads[rows.clone()]);
            all.objects.iter_mut().zip(&self.objects).for_each(|(to, from)| to.extend(&from[rows.clone()]));
        };
        for &head in &self.truncated {
            let (rows, own) = (self.rows_of(head), data.heads[head as usize]);
            copy(&mut all, copied..rows.start);
            copied = rows.end;
            // A few rows show that the head is covered, which is all that must be exact.
            if rows.len() >= CAP / 8 {
                copy(&mut all, rows);
                all.truncated.push(head);
                continue;
            }
            let (start, offset) = (all.heads.len(), data.offsets[own.example as usize]);
            let outcome = matcher.solve(&query, data.example_of(head), own.args, |binding| {
                all.heads.push(head);
                all.objects.iter_mut().zip(binding).for_each(|(column, object)| column.push(offset + object));
                all.heads.len() - start < CAP
            });
            data.gave_up.fetch_or(outcome.is_err(), Ordering::Relaxed);
            all.truncated.extend((all.heads.len() - start == CAP).then_some(head));
        }
        copy(&mut all, copied..self.heads.len());
        Self { is_single: all.heads.is_sorted_by(|a, b| a < b), ..all }
    }

    pub fn rows_of(&self, head: u32) -> Range<usize> {
        self.heads.partition_point(|&it| it < head)..self.heads.partition_point(|&it| it <= head)
    }

    /// Each head once.
    pub fn covered(&self) -> impl Iterator<Item = u32> {
        self.heads.chunk_by(|a, b| a == b).map(|rows| rows[0])
    }

    pub fn mass(&self, masses: &[Mass]) -> Mass {
        self.covered().fold(Mass::default(), |sum, head| sum + masses[head as usize])
    }
}
