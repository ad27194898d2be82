//! Strict matching on a small example. The one-place literals sift all objects at once, and what is left of the search
//! is intersections of words.

use crate::plan::{Query, Step};
use crate::strict::{Binding, Stop};
use crate::{Condition, Facts, GaveUp};
use indubi_facts::{Adjacency, members, subset};
use indubi_logic::{MAX_VARIABLES, Object};
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

/// The most variables of a query that is matched this way.
const VARIABLES: usize = 8;
/// The most links of a step that become rows. Any others are checked an object at a time.
const LINKS: usize = 2;

/// A query's steps, flattened so that laying them over an example follows few pointers.
#[derive(Clone, Debug)]
pub(crate) struct Sieve {
    levels: [Level; VARIABLES],
    links: Vec<Filter>,
    tests: Vec<Filter>,
}

/// A condition, by the step that completes it.
#[derive(Clone, Copy, Debug)]
struct Filter {
    ends: (f64, f64),
    descriptor: u32,
    condition: u32,
    level: u8,
    variable: u8,
    /// Of a link: which of its level's it is, the variable that it comes from, and the position of that.
    slot: u8,
    from: u8,
    position: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    /// Its object is in the row of each of the variables `from`, in the matrices that start here.
    starts: [u32; LINKS],
    from: [u8; LINKS],
    variable: u8,
    /// Whether some of its literals must be checked, as rows and candidates do not settle them.
    is_open: bool,
}

/// A query laid over an example.
pub(crate) struct Sifted<'a> {
    query: &'a Query,
    example: &'a Facts,
    words: &'a [u64],
    levels: [Level; VARIABLES],
    /// The objects that each variable may stand for.
    candidates: [u64; VARIABLES],
}

/// One search. `reach` is given the last variable, and the objects for it that complete a substitution.
struct Search<'a, R> {
    binding: &'a mut Binding,
    steps_left: u64,
    end: usize,
    reach: R,
}

impl Sieve {
    /// `None` if there are no steps, or too many variables.
    pub fn new(variables: usize, steps: &[Step], conditions: &[Condition]) -> Option<Self> {
        if steps.is_empty() || variables > VARIABLES {
            return None;
        }
        let (mut levels, mut links, mut tests) = ([Level::default(); VARIABLES], Vec::new(), Vec::new());
        for (at, (level, step)) in levels.iter_mut().zip(steps).enumerate() {
            let filter = |condition: usize, slot: usize, position: usize| Filter {
                ends: conditions[condition].test.ends(),
                descriptor: conditions[condition].descriptor as u32,
                condition: condition as u32,
                level: at as u8,
                variable: step.variable as u8,
                slot: slot as u8,
                from: conditions[condition].args[position],
                position: position as u8,
            };
            let mut settled = 0;
            for (slot, link) in step.links.iter().enumerate().take(LINKS) {
                links.push(filter(link.condition, slot, link.position));
                level.from[slot] = link.from as u8;
                settled += usize::from(conditions[link.condition].test.is_range());
            }
            for &condition in step.completed.iter().filter(|&&it| conditions[it].args.len() == 1) {
                tests.push(filter(condition, 0, 0));
                settled += 1;
            }
            // A slot without a link reads the matrix in which all is related, at a spare register that holds 0.
            level.from[step.links.len().min(LINKS)..].fill(VARIABLES as u8);
            (level.variable, level.is_open) = (step.variable as u8, settled < step.completed.len());
        }
        Some(Self { levels, links, tests })
    }
}

impl<'a> Sifted<'a> {
    /// Gives `work` the query laid over the example, unless that is large or uncertain, or the query has no [`Sieve`].
    /// It is not returned, as moving it would take a tenth of a match's time.
    #[inline(always)]
    pub fn with<T>(query: &'a Query, example: &'a Facts, work: impl FnOnce(Option<&Self>) -> T) -> T {
        let Some((sieve, adjacency)) = query.sieve.as_ref().and_then(|sieve| Some((sieve, example.adjacency()?)))
        else {
            return work(None);
        };
        let candidates = [u64::MAX >> (64 - example.objects()); VARIABLES];
        let mut sifted = Self { query, example, words: adjacency.words(), levels: sieve.levels, candidates };
        if sifted.sift(sieve, adjacency).is_none() {
            sifted.candidates[usize::from(sifted.levels[0].variable) % VARIABLES] = 0;
        }
        work(Some(&sifted))
    }

    /// `None` if some variable can stand for no object.
    #[inline(always)]
    fn sift(&mut self, sieve: &Sieve, adjacency: &Adjacency) -> Option<()> {
        for link in &sieve.links {
            let layer = adjacency.layer(link.descriptor as usize, link.ends)?;
            let (level, slot) = (&mut self.levels[usize::from(link.level) % VARIABLES], usize::from(link.slot) % LINKS);
            let [own, other] = if link.position == 0 { layer.starts } else { [layer.starts[1], layer.starts[0]] };
            level.starts[slot] = own as u32;
            level.is_open |= !layer.is_exact;
            self.candidates[usize::from(link.from) % VARIABLES] &= adjacency.related(own);
            self.candidates[usize::from(link.variable) % VARIABLES] &= adjacency.related(other);
        }
        for test in &sieve.tests {
            let candidates = &mut self.candidates[usize::from(test.variable) % VARIABLES];
            *candidates = self.example.select(
                test.descriptor as usize,
                &self.query.conditions[test.condition as usize].test,
                0,
                *candidates,
            );
            if *candidates == 0 {
                return None;
            }
        }
        Some(())
    }

    /// Searches some steps, the head's objects being bound. Gives whether `reach` had enough.
    #[inline(always)]
    pub fn run(
        &self,
        steps: Range<usize>,
        binding: &mut Binding,
        head: &[Object],
        budget: u64,
        reach: impl FnMut(&mut Binding, usize, u64) -> ControlFlow<Stop>,
    ) -> Result<bool, GaveUp> {
        let used = head.iter().fold(0, |used, object| used | 1 << object.index());
        binding[VARIABLES] = 0;
        let mut search = Search { binding, steps_left: budget, end: steps.end, reach };
        Stop::outcome(match self.free(steps.start, search.binding, used) {
            0 => Continue(()),
            free if steps.len() == 1 => (search.reach)(search.binding, self.levels[steps.start].variable.into(), free),
            free => self.descend(&mut search, steps.start, free, used),
        })
    }

    /// The objects for a level's variable, given those before it.
    #[inline(always)]
    fn free(&self, at: usize, binding: &mut Binding, used: u64) -> u64 {
        let level = &self.levels[at % VARIABLES];
        let object = |slot: usize| binding[usize::from(level.from[slot]) % MAX_VARIABLES];
        let row = |slot: usize| self.words[(level.starts[slot] + object(slot)) as usize];
        let free = self.candidates[usize::from(level.variable) % VARIABLES] & !used & row(0) & row(1);
        if level.is_open { self.checked(at, binding, free) } else { free }
    }

    #[cold]
    fn checked(&self, at: usize, binding: &mut Binding, free: u64) -> u64 {
        let step = &self.query.steps[at];
        subset(free, |object| {
            binding[step.variable] = object;
            step.completed.iter().all(|&at| self.query.conditions[at].holds(self.example, binding))
        })
    }

    /// Tries each of `free` at a level that is not the last.
    fn descend<R>(&self, search: &mut Search<'_, R>, at: usize, free: u64, used: u64) -> ControlFlow<Stop>
    where
        R: FnMut(&mut Binding, usize, u64) -> ControlFlow<Stop>,
    {
        let [variable, next] = [at, at + 1].map(|at| usize::from(self.levels[at % VARIABLES].variable) % VARIABLES);
        let is_last = at + 2 == search.end;
        for object in members(free) {
            let Some(left) = search.steps_left.checked_sub(1) else { return Break(Stop::OutOfSteps) };
            (search.steps_left, search.binding[variable]) = (left, object);
            let used = used | 1 << object;
            let free = self.free(at + 1, search.binding, used);
            if is_last {
                (search.reach)(search.binding, next, free)?;
            } else if free != 0 {
                self.descend(search, at + 1, free, used)?;
            }
        }
        Continue(())
    }
}
