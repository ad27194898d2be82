//! θ-subsumption, under object identity unless a clause waives it, by backtracking over bit rows.

use crate::flexible::Frontier;
use crate::plan::{Query, Step};
use crate::small::Sifted;
use crate::{Facts, GaveUp, Pattern, Tuples};
use indubi_facts::{Word, members, subset};
use indubi_logic::{MAX_VARIABLES, Object};
use smallvec::SmallVec;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

/// The steps in which a clause of several parts is first tried whole, which settles most.
const QUICK_TRY: u64 = 64;

/// The object that each variable stands for.
pub(crate) type Binding = [u32; MAX_VARIABLES];

/// Runs patterns on examples. It keeps its registers between calls, so that matching allocates nothing.
///
/// A head that does not fit the pattern, in arity or in which of its objects are the same, matches nothing.
#[derive(Clone, Debug)]
pub struct Matcher {
    pub(crate) budget: u64,
    pub(crate) steps_left: u64,
    pub(crate) binding: Binding,
    /// A bit for each object that a variable stands for. All clear between calls.
    used: Vec<u64>,
    pub(crate) frontier: Frontier,
}

/// Why a search ended before it had seen every substitution.
pub(crate) enum Stop {
    Enough,
    OutOfSteps,
}

impl Stop {
    /// Whether a search had enough.
    #[inline]
    pub fn outcome(flow: ControlFlow<Self>) -> Result<bool, GaveUp> {
        match flow {
            Continue(()) => Ok(false),
            Break(Self::Enough) => Ok(true),
            Break(Self::OutOfSteps) => Err(GaveUp),
        }
    }
}

impl Default for Matcher {
    fn default() -> Self {
        Self::with_budget(Self::DEFAULT_BUDGET)
    }
}

impl Matcher {
    /// The steps that one match may take unless told otherwise: about a tenth of a second's work.
    pub const DEFAULT_BUDGET: u64 = 5_000_000;

    /// A matcher that gives up on a match after trying so many objects for variables.
    pub fn with_budget(steps: u64) -> Self {
        Self { budget: steps, steps_left: 0, binding: [0; _], used: Vec::new(), frontier: Frontier::default() }
    }

    /// Changes that number of steps.
    pub fn set_budget(&mut self, steps: u64) {
        self.budget = steps;
    }

    /// Whether some substitution agrees with the head and makes the body true.
    pub fn covers(&mut self, pattern: &Pattern, example: &Facts, head: &[Object]) -> Result<bool, GaveUp> {
        let query = &pattern.query;
        match self.start(query, example, head) {
            true if !query.steps.is_empty() => {
                Sifted::with(query, example, |it| self.extends(query, example, head, it))
            }
            holds => Ok(holds),
        }
    }

    /// How many substitutions do.
    pub fn count(&mut self, pattern: &Pattern, example: &Facts, head: &[Object]) -> Result<u64, GaveUp> {
        let (query, mut count) = (&pattern.query, 0);
        if self.start(query, example, head) {
            Sifted::with(query, example, |sifted| match sifted {
                Some(sifted) => sifted.run(0..query.steps.len(), &mut self.binding, head, self.budget, |_, _, last| {
                    count += u64::from(last.count_ones());
                    Continue(())
                }),
                None => self.run(query, &query.steps, example, head, u64::MAX, &mut |_| {
                    count += 1;
                    Continue(())
                }),
            })?;
        }
        Ok(count)
    }

    /// Up to `limit` of those substitutions, each an object for each of the clause's variables.
    pub fn substitutions(
        &mut self,
        pattern: &Pattern,
        example: &Facts,
        head: &[Object],
        limit: usize,
    ) -> Result<Vec<Vec<Object>>, GaveUp> {
        let mut found = Vec::new();
        self.solve(&pattern.query, example, head, |binding| {
            found.push(binding.iter().copied().map(Object::new).collect());
            found.len() < limit
        })?;
        found.truncate(limit);
        Ok(found)
    }

    /// Calls `visit` with the position of each of these heads that a pattern covers, which is faster than asking of each.
    /// If it gives up on some, the error comes after the rest are decided.
    #[inline]
    pub fn for_each_covered(
        &mut self,
        pattern: &Pattern,
        example: &Facts,
        heads: &Tuples,
        mut visit: impl FnMut(usize),
    ) -> Result<(), GaveUp> {
        let (query, mut outcome) = (&pattern.query, Ok(()));
        let are_objects = heads.arity() == 1 && query.head.len() == 1 && heads.positions.len() <= example.objects();
        if !are_objects || !query.has_room_in(example) {
            for (position, head) in heads.iter().enumerate() {
                if self.covers(pattern, example, head).inspect_err(|&it| outcome = Err(it)) == Ok(true) {
                    visit(position);
                }
            }
            return outcome;
        }
        for (word, &asked) in heads.words.iter().enumerate() {
            let mut covered = asked;
            for &literal in &query.on_head {
                if covered != 0 {
                    covered = query.conditions[literal].select(example, word, covered);
                }
            }
            if covered != 0 && !query.steps.is_empty() {
                covered = self.extending(query, example, word, covered, &mut outcome);
            }
            members(covered).for_each(|bit| visit(heads.positions[64 * word + bit as usize] as usize));
        }
        outcome
    }

    /// Of some objects from `64 * word` on, a bit each, those that as the head extend to the other variables.
    fn extending(
        &mut self,
        query: &Query,
        example: &Facts,
        word: usize,
        among: u64,
        outcome: &mut Result<(), GaveUp>,
    ) -> u64 {
        Sifted::with(query, example, |sifted| {
            subset(among, |bit| {
                let head = [Object::new(64 * word as u32 + bit)];
                self.binding[0] = head[0].index();
                self.extends(query, example, &head, sifted).inspect_err(|&it| *outcome = Err(it)) == Ok(true)
            })
        })
    }

    /// Whether the head's bindings extend to the other variables.
    fn extends(
        &mut self,
        query: &Query,
        example: &Facts,
        head: &[Object],
        sifted: Option<&Sifted<'_>>,
    ) -> Result<bool, GaveUp> {
        let mut any = |steps: Range<usize>, budget: u64| match sifted {
            Some(sifted) => {
                sifted.run(steps, &mut self.binding, head, budget.min(self.budget), |binding, last, objects| {
                    members(objects).next().map_or(Continue(()), |object| {
                        binding[last] = object;
                        Break(Stop::Enough)
                    })
                })
            }
            None => self.run(query, &query.steps[steps], example, head, budget, &mut |_| Break(Stop::Enough)),
        };
        let all = 0..query.steps.len();
        if query.parts.len() > 1 {
            // A part that fails refutes the clause, but backtracking would retry it for each match of the parts before it.
            if let Ok(found) = any(all.clone(), QUICK_TRY) {
                return Ok(found);
            }
            if query.parts.iter().any(|part| any(part.clone(), u64::MAX) == Ok(false)) {
                return Ok(false);
            }
        }
        any(all, u64::MAX)
    }

    /// Calls `visit` with each substitution, the number of an object for each variable, until it returns `false`.
    pub fn solve(
        &mut self,
        query: &Query,
        example: &Facts,
        head: &[Object],
        mut visit: impl FnMut(&[u32]) -> bool,
    ) -> Result<(), GaveUp> {
        if self.start(query, example, head) {
            let mut visit =
                |binding: &[u32]| if visit(&binding[..query.variables]) { Continue(()) } else { Break(Stop::Enough) };
            Sifted::with(query, example, |sifted| match sifted {
                Some(sifted) => {
                    sifted.run(0..query.steps.len(), &mut self.binding, head, self.budget, |binding, last, objects| {
                        members(objects).try_for_each(|object| {
                            binding[last] = object;
                            visit(binding)
                        })
                    })
                }
                None => self.run(query, &query.steps, example, head, u64::MAX, &mut visit),
            })?;
        }
        Ok(())
    }

    /// Binds the head's variables, if the head fits and there are objects enough for the others.
    #[inline]
    pub(crate) fn bind_head(&mut self, query: &Query, example: &Facts, head: &[Object]) -> bool {
        let pairs = || query.head.iter().zip(head);
        pairs().for_each(|(&variable, object)| self.binding[variable as usize] = object.index());
        let fits = |same_variable, same_object| same_variable == same_object || same_object && query.may_coincide;
        head.len() == query.head.len()
            && query.has_room_in(example)
            && head.iter().all(|object| (object.index() as usize) < example.objects())
            && (head.len() < 2 || pairs().all(|a| pairs().all(|b| fits(a.0 == b.0, a.1 == b.1))))
    }

    #[inline]
    fn start(&mut self, query: &Query, example: &Facts, head: &[Object]) -> bool {
        self.bind_head(query, example, head)
            && query.on_head.iter().all(|&at| query.conditions[at].holds(example, &self.binding))
    }

    /// Whether `visit` had enough.
    fn run(
        &mut self,
        query: &Query,
        steps: &[Step],
        example: &Facts,
        head: &[Object],
        budget: u64,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<Stop>,
    ) -> Result<bool, GaveUp> {
        if self.used.len() * 64 < example.objects() {
            self.used.resize(example.objects().div_ceil(64), 0);
        }
        self.steps_left = budget.min(self.budget);
        head.iter().for_each(|object| self.used[object.index() as usize / 64] |= 1 << (object.index() % 64));
        let flow = self.search(query, steps, example, visit);
        head.iter().for_each(|object| self.used[object.index() as usize / 64] = 0);
        Stop::outcome(flow)
    }

    fn search(
        &mut self,
        query: &Query,
        steps: &[Step],
        example: &Facts,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let Some(step) = steps.first() else { return visit(&self.binding) };
        let Some((first, others)) = step.links.split_first() else {
            return self.search_without_links(query, steps, example, visit);
        };
        let Some(rows) = example.bit_rows(first.descriptor, first.position) else { return Continue(()) };
        for &(mut word) in rows.row(self.binding[first.from]) {
            for link in others {
                let Some(rows) = example.bit_rows(link.descriptor, link.position) else { return Continue(()) };
                word.bits &= rows.word(self.binding[link.from], word.index);
            }
            self.try_objects(word, query, steps, example, visit)?;
        }
        Continue(())
    }

    /// Tries the objects that the first step's source lists, or else all.
    fn search_without_links(
        &mut self,
        query: &Query,
        steps: &[Step],
        example: &Facts,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let Some(source) = steps[0].source else {
            let objects = example.objects();
            return (0..objects.div_ceil(64)).try_for_each(|index| {
                let bits = u64::MAX >> (64 * (index + 1)).saturating_sub(objects);
                self.try_objects(Word { index: index as u32, bits }, query, steps, example, visit)
            });
        };
        let facts = example.starting_with(source.descriptor, self.binding[source.from]);
        let mut objects: SmallVec<[u32; 16]> = facts.map(|args| args[source.position]).collect();
        let Some(left) = self.steps_left.checked_sub(objects.len() as u64) else { return Break(Stop::OutOfSteps) };
        self.steps_left = left;
        objects.sort_unstable();
        objects.dedup();
        objects.into_iter().try_for_each(|object| {
            self.try_objects(Word { index: object / 64, bits: 1 << (object % 64) }, query, steps, example, visit)
        })
    }

    /// Binds the first step's variable to each free object of a word, and goes on with the other steps.
    #[inline(always)]
    fn try_objects(
        &mut self,
        word: Word,
        query: &Query,
        steps: &[Step],
        example: &Facts,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let (step, index) = (&steps[0], word.index as usize);
        let mut free = if query.may_coincide { word.bits } else { word.bits & !self.used[index] };
        let Some(left) = self.steps_left.checked_sub(free.count_ones().into()) else { return Break(Stop::OutOfSteps) };
        self.steps_left = left;
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            self.binding[step.variable] = word.index * 64 + bit.trailing_zeros();
            if step.checks.iter().all(|&at| query.conditions[at].holds(example, &self.binding)) {
                self.used[index] ^= bit;
                let flow = self.search(query, &steps[1..], example, visit);
                self.used[index] ^= bit;
                flow?;
            }
        }
        Continue(())
    }
}
