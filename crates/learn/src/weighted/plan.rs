//! How much search some data gets, and how it is split.

use crate::search::Limits;
use crate::task::Task;
use rand::seq::SliceRandom;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Many short clauses from different literals vote better than the few best ones would.
const LIMITS: Limits =
    Limits { literals: 4, variables: 3, shares: [0.4, 0.3, 0.5], fewest_drawn: 4.0, patience: 0, ..Limits::NONE };
const FOLDS: usize = 4;

pub(super) struct Plan {
    pub limits: Limits,
    /// What scales the penalties. Variants guard against overfitting too, so with them it is less.
    pub caution: f64,
    /// The most clauses that the model keeps.
    pub cap: usize,
    /// How many parts are each held out once; 0 if there is too little for that.
    pub folds: usize,
    /// The clauses to find without each fold, or on all the data if there are none; and then for the second pass.
    pub clauses: [usize; 2],
    /// For each head, the group that it is held out with, in random order: its example and the variants of that.
    pub group: Vec<u32>,
    /// How much each head counts. An example's variants share its one with it.
    pub importance: Vec<f64>,
    /// The heads of each example.
    pub examples: Vec<Range<usize>>,
    found: AtomicUsize,
}

impl Plan {
    pub fn new(task: &Task) -> Self {
        let (heads, values) = (&task.data.heads, task.values.len() as f64);
        let mut family_sizes = vec![0.0; task.origins.len()];
        task.origins.iter().for_each(|&origin| family_sizes[origin as usize] += 1.0);
        let origins = heads.iter().map(|head| task.origins[head.example as usize]);
        let importance: Vec<f64> = origins.clone().map(|origin| 1.0 / family_sizes[origin as usize]).collect();
        let mut examples: Vec<Range<usize>> = Vec::new();
        for own in heads.chunk_by(|a, b| a.example == b.example) {
            let start = examples.last().map_or(0, |before| before.end);
            examples.push(start..start + own.len());
        }

        // Many heads over one shared body are as many examples.
        let originals = examples.iter().take_while(|heads| task.is_original(heads.start as u32)).count();
        let by_head = originals < 3 && originals == examples.len();
        let mut units: Vec<u32> = match by_head {
            true => task.data.all_heads().collect(),
            false => examples[..originals].iter().map(|own| heads[own.start].example).collect(),
        };
        units.shuffle(&mut task.random(0));
        let mut place = vec![0; heads.len().max(task.origins.len())];
        (0..).zip(&units).for_each(|(at, &unit)| place[unit as usize] = at);
        let group = if by_head { place } else { origins.map(|origin| place[origin as usize]).collect() };

        // Clauses come with values to tell apart, and slowly with examples to bear them out.
        let for_each_value = (importance.iter().sum::<f64>().sqrt() / 2.0).max(7.0);
        let room = (values * for_each_value).min(80.0 * (units.len() as f64 / 30.0).powf(0.6).clamp(1.0, 5.0));
        let cap = task.cap.unwrap_or(room as usize);
        let effort = (cap as f64).clamp(room * 0.75, room * 3.0).max(30.0).max(5.0 * values);
        let folds = if units.len() >= 3 { units.len().min(FOLDS) } else { 0 };
        let uses_itself = task.request.uses.as_ref().is_some_and(|uses| uses.contains(&task.request.name));
        let shares = if folds > 0 { [0.4, 0.2 * f64::from(uses_itself)] } else { [2.0, 0.0] };
        let limits = task.limits(LIMITS);
        let clauses = shares.map(|share| (share * effort).ceil() as usize);
        Self {
            caution: if task.has_variants() { 1.0 } else { 3.5 },
            limits,
            cap,
            folds,
            clauses,
            group,
            importance,
            examples,
            found: 0.into(),
        }
    }

    pub fn fold(&self, head: usize) -> usize {
        self.group[head] as usize % self.folds
    }

    pub fn count(&self, clauses: usize) {
        self.found.fetch_add(clauses, Relaxed);
    }

    /// Reports progress, and says whether to go on.
    pub fn report(&self, task: &Task) -> bool {
        let (found, [first, second]) = (self.found.load(Relaxed), self.clauses);
        task.report(found as f64 / (self.folds.max(1) * first + second) as f64, found)
    }
}
