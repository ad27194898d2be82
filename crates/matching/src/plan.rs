//! The order in which a clause's variables are bound, and what is checked as soon as it can be.

use crate::small::Sieve;
use crate::{Condition, Facts};
use indubi_facts::code::{FALSE, TRUE};
use std::ops::Range;

/// Conditions, with a plan for finding the substitutions that satisfy them.
#[derive(Clone, Debug)]
pub struct Query {
    pub(crate) head: Vec<u8>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) variables: usize,
    /// The conditions that the head's variables settle.
    pub(crate) on_head: Vec<usize>,
    pub(crate) steps: Vec<Step>,
    /// Runs of steps that share no variable but the head's.
    pub(crate) parts: Vec<Range<usize>>,
    pub(crate) sieve: Option<Sieve>,
    /// Whether different variables may stand for one object.
    pub(crate) may_coincide: bool,
}

/// The binding of one variable.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub variable: usize,
    /// Bit rows that its object must be in.
    pub links: Vec<Link>,
    /// Where it has no links: a wider relation, whose facts about a bound object list the objects to try.
    pub source: Option<Link>,
    /// The conditions that the bit rows do not settle.
    pub checks: Vec<usize>,
    /// All conditions whose last variable this is.
    pub completed: Vec<usize>,
}

/// The bit row of the object that the variable `from` stands for, at `position` of a binary descriptor.
/// In a step's source, `from` is the first argument, and `position` that of the step's own variable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub condition: usize,
    pub descriptor: usize,
    pub position: usize,
    pub from: usize,
}

impl Query {
    /// Plans the search for the variables that are not the head's. All are numbered from 0 without gaps.
    ///
    /// # Panics
    /// If there are more than 64.
    pub fn new(head: Vec<u8>, conditions: Vec<Condition>) -> Self {
        let masks: Vec<u64> = conditions.iter().map(Condition::variables).collect();
        let in_head = head.iter().fold(0, |mask, variable| mask | 1u64 << variable);
        let variables = masks.iter().fold(in_head, |all, mask| all | mask).count_ones() as usize;
        let on_head = (0..masks.len()).filter(|&at| masks[at] & !in_head == 0).collect();
        let (mut steps, mut parts, mut bound) = (Vec::new(), Vec::<Range<usize>>::new(), in_head);

        // Finish one part before the next, and within it take first the variable that is most constrained.
        let rank = |variable: usize, bound: u64| {
            let own = || masks.iter().filter(move |&mask| mask >> variable & 1 == 1);
            let settled = || own().filter(move |&mask| mask & !bound == 1 << variable);
            let continues = own().any(|mask| mask & bound & !in_head != 0);
            (continues, settled().filter(|mask| mask.count_ones() > 1).count(), settled().count(), own().count())
        };
        while let Some(variable) =
            (0..variables).rev().filter(|it| bound >> it & 1 == 0).max_by_key(|&it| rank(it, bound))
        {
            match parts.last_mut() {
                Some(part) if rank(variable, bound).0 => part.end += 1,
                _ => parts.push(steps.len()..steps.len() + 1),
            }
            let completed: Vec<usize> = (0..masks.len()).filter(|&at| masks[at] & !bound == 1 << variable).collect();
            let link = |&at: &usize| link(at, &conditions[at], variable);
            let links = completed.iter().filter_map(link).collect();
            let checks =
                completed.iter().filter(|at| !conditions[**at].boolean || link(at).is_none()).copied().collect();
            let source = (0..masks.len()).find_map(|at| source(at, &conditions[at], variable, bound));
            steps.push(Step { variable, links, source, checks, completed });
            bound |= 1 << variable;
        }
        let sieve = Sieve::new(variables, &steps, &conditions);
        Self { head, conditions, variables, on_head, steps, parts, sieve, may_coincide: false }
    }

    /// Lets different variables stand for one object, or keeps to object identity.
    pub fn with_may_coincide(self, may_coincide: bool) -> Self {
        // A sieve strikes out each object that it has taken.
        Self { may_coincide, sieve: self.sieve.filter(|_| !may_coincide), ..self }
    }

    /// Whether different variables may stand for one object.
    pub fn may_coincide(&self) -> bool {
        self.may_coincide
    }

    /// Whether an example has objects enough for its variables.
    #[inline]
    pub(crate) fn has_room_in(&self, example: &Facts) -> bool {
        self.variables <= example.objects() || self.may_coincide && example.objects() > 0
    }

    /// The variables that are bound before the search starts.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// What must hold.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }
}

fn link(at: usize, condition: &Condition, variable: usize) -> Option<Link> {
    let &[first, second] = condition.args() else { return None };
    let position = usize::from(first as usize == variable);
    // The bit rows of a boolean descriptor hold its true facts only.
    let usable =
        first != second && (!condition.boolean || (condition.test.accepts(TRUE) && !condition.test.accepts(FALSE)));
    let from = condition.args[position] as usize;
    usable.then_some(Link { condition: at, descriptor: condition.descriptor, position, from })
}

fn source(at: usize, condition: &Condition, variable: usize, bound: u64) -> Option<Link> {
    let &[from, _, _, ..] = condition.args() else { return None };
    let position = condition.args.iter().position(|&it| usize::from(it) == variable)?;
    // A derived relation is false of the tuples that it does not list.
    let usable = bound >> from & 1 == 1 && !(condition.boolean && condition.test.accepts(FALSE));
    usable.then_some(Link { condition: at, descriptor: condition.descriptor, position, from: from.into() })
}
