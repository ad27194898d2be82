//! Gives a rule the meaning that it has in Prolog, where a test sees only what the goals before it have bound.
//!
//! A fact is derived if the call with all its arguments bound would succeed. Where a test would see an argument that
//! only the caller can have bound, other calls may answer otherwise, and the predicate *needs* that argument.

use super::compile::{Argument, Goal, Rule};

pub(super) const UNBOUND: &str = "a rule leaves a variable unbound, so its facts cannot be listed";
const NOT_INSTANTIATED: &str = "a rule computes with a variable before it is bound, which is an error in Prolog";
const WAITING_DIF: &str = "a rule negates a goal while a `dif` waits for one of its variables";
const NEEDS_UNMET: &str = "a rule calls a predicate before binding an argument that the predicate tests";

/// A set of argument positions, a bit each. The last stands for all further ones too.
pub(crate) type Positions = u64;

pub(crate) fn position(at: usize) -> Positions {
    1 << at.min(63)
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Free,
    Bound,
    /// Bound only if the caller has bound these arguments.
    Given(Positions),
    /// Unified with this one while it was free.
    Alias(usize),
}

struct Walk<'a> {
    states: Vec<State>,
    /// The variables of each `dif` so far.
    constrained: Vec<usize>,
    needs: Positions,
    needs_of: &'a dyn Fn(usize) -> Positions,
}

/// The rule with goals that may run in any order, in one that binds each variable before it is tested; or `None` if it
/// always fails. With it come the arguments that it needs.
pub(super) fn resolve(
    rule: &Rule,
    needs_of: &dyn Fn(usize) -> Positions,
) -> Result<(Option<Rule>, Positions), &'static str> {
    let mut walk = Walk { states: vec![State::Free; rule.variables], constrained: Vec::new(), needs: 0, needs_of };
    for (at, variable) in rule.head.iter().enumerate().filter_map(|(at, arg)| Some((at, arg.variable()?))) {
        let earlier = if let State::Given(positions) = walk.states[variable] { positions } else { 0 };
        walk.states[variable] = State::Given(earlier | position(at));
    }
    let Some(goals) = walk.goals(&rule.body)? else { return Ok((None, walk.needs)) };
    let outside: Vec<usize> = rule.head.iter().filter_map(|arg| arg.variable()).collect();
    let mut bound = vec![false; walk.states.len()];
    let body = schedule(goals, &outside, &mut bound).filter(|_| outside.iter().all(|&it| bound[it])).ok_or(UNBOUND)?;
    Ok((Some(Rule { body, head: rule.head.clone(), variables: bound.len(), ..*rule }), walk.needs))
}

impl Walk<'_> {
    /// `None` if they fail whatever the facts are.
    fn goals(&mut self, written: &[Goal]) -> Result<Option<Vec<Goal>>, &'static str> {
        let mut goals = Vec::new();
        for goal in written {
            if !self.add(goal.renamed(&|it| self.root(it)), &mut goals)? {
                return Ok(None);
            }
        }
        // A `dif` may hold variables that were unified after it.
        Ok(Some(goals.iter().map(|goal| goal.renamed(&|it| self.root(it))).collect()))
    }

    /// Adds what is left to be done of a goal once the facts are known. Gives whether it can succeed.
    fn add(&mut self, goal: Goal, goals: &mut Vec<Goal>) -> Result<bool, &'static str> {
        match &goal {
            Goal::Fact { relation, args, .. } => {
                let needed = (0..args.len()).filter(|&at| (self.needs_of)(*relation) & position(at) != 0);
                let needed: Vec<usize> = needed.filter_map(|at| args[at].variable()).collect();
                self.test(&needed).then_some(()).ok_or(NEEDS_UNMET)?;
                goal.variables().into_iter().for_each(|variable| self.states[variable] = State::Bound);
            }
            Goal::Not(inner) => return self.negate(inner, goals),
            Goal::Unify(a, b) | Goal::Same(a, b) if a == b => return Ok(true),
            &Goal::Unify(a, b) => match (self.state(a), self.state(b)) {
                (State::Free, State::Free | State::Given(_)) => return Ok(self.alias(a, b)),
                (State::Given(_), State::Free) => return Ok(self.alias(b, a)),
                (State::Given(_), State::Given(_)) => {}
                _ => goal.variables().into_iter().for_each(|variable| self.states[variable] = State::Bound),
            },
            &Goal::Same(a, b) => {
                goals.push(Goal::Unify(a, b));
                return Ok(self.test(&goal.variables()));
            }
            &Goal::IsBound(_) => return Ok(self.test(&goal.variables())),
            Goal::Type(..) if !self.test(&goal.variables()) => return Ok(false),
            Goal::Type(..) => {}
            Goal::Dif(..) => self.constrained.extend(goal.variables()),
            Goal::Compare(..) => self.test(&goal.variables()).then_some(()).ok_or(NOT_INSTANTIATED)?,
            Goal::Is(result, value) => {
                self.test(&value.variables()).then_some(()).ok_or(NOT_INSTANTIATED)?;
                result.variable().into_iter().for_each(|variable| self.states[variable] = State::Bound);
            }
        }
        goals.push(goal);
        Ok(true)
    }

    /// A negation binds nothing, so the variables that are free when it is reached are its own.
    fn negate(&mut self, inner: &[Goal], goals: &mut Vec<Goal>) -> Result<bool, &'static str> {
        let is_waiting =
            |it: &usize| self.states[*it] == State::Free && self.constrained.iter().any(|&own| self.root(own) == *it);
        if inner.iter().flat_map(Goal::variables).any(|variable| is_waiting(&variable)) {
            return Err(WAITING_DIF);
        }
        let before = self.states.clone();
        for variable in inner.iter().flat_map(Goal::variables) {
            if self.states[variable] == State::Free {
                self.states[variable] = State::Alias(self.states.len());
                self.states.push(State::Free);
            } else if let State::Given(positions) = self.states[variable] {
                self.needs |= positions;
            }
        }
        let inner = self.goals(inner)?;
        self.states[..before.len()].copy_from_slice(&before);
        let always_holds = inner.as_ref().is_some_and(Vec::is_empty);
        goals.extend(inner.map(Goal::Not));
        Ok(!always_holds)
    }

    /// Notes that a goal looks at these variables, and gives whether all are bound.
    fn test(&mut self, variables: &[usize]) -> bool {
        for &variable in variables {
            if let State::Given(positions) = self.states[variable] {
                self.needs |= positions;
            }
        }
        variables.iter().all(|&variable| self.states[variable] != State::Free)
    }

    fn alias(&mut self, free: Argument, other: Argument) -> bool {
        if let Some((free, other)) = free.variable().zip(other.variable()) {
            self.states[free] = State::Alias(other);
        }
        true
    }

    fn state(&self, arg: Argument) -> State {
        arg.variable().map_or(State::Bound, |variable| self.states[variable])
    }

    fn root(&self, mut variable: usize) -> usize {
        while let State::Alias(other) = self.states[variable] {
            variable = other;
        }
        variable
    }
}

/// Keeps the written order, but holds each test back until facts have bound what the caller would have. `None` if they
/// never do.
fn schedule(mut waiting: Vec<Goal>, outside: &[usize], bound: &mut [bool]) -> Option<Vec<Goal>> {
    let positive = waiting.iter().filter(|goal| !matches!(goal, Goal::Not(_))).flat_map(Goal::variables);
    let shared: Vec<usize> = positive.chain(outside.iter().copied()).collect();
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let known = |arg: &Argument| arg.variable().is_none_or(|it| bound[it]);
        let next = waiting.iter().position(|goal| match goal {
            Goal::Fact { .. } => true,
            Goal::Not(_) => goal.variables().iter().all(|&it| bound[it] || !shared.contains(&it)),
            Goal::Unify(a, b) => known(a) || known(b),
            Goal::Is(_, value) => value.variables().iter().all(|&it| bound[it]),
            _ => goal.variables().iter().all(|&it| bound[it]),
        })?;
        let goal = match waiting.remove(next) {
            Goal::Not(goals) => Goal::Not(schedule(goals, &[], &mut bound.to_vec())?),
            Goal::Fact { relation, args, .. } => {
                Goal::Fact { relation, bound: (0..args.len()).filter(|&at| known(&args[at])).collect(), args }
            }
            other => other,
        };
        if !matches!(goal, Goal::Not(_)) {
            goal.variables().into_iter().for_each(|it| bound[it] = true);
        }
        order.push(goal);
    }
    Some(order)
}
