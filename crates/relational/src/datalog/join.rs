use super::arithmetic::Computed;
use super::compile::{Argument, Goal, Rule};
use crate::database::{Database, Id};
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use std::hash::{BuildHasher, Hasher};
use std::ops::{ControlFlow, Range};

const MAX_FACTS: usize = 2_000_000;
const MAX_STEPS: usize = 50_000_000;
const OVER_LIMIT: &str = "its rules give more than 2 million facts or numbers, or take more than 50 million steps";
const UNBOUND: Id = Id::MAX;

/// The rows of a relation by a hash of some of their cells.
#[derive(Default)]
struct Index {
    latest: HashMap<u64, u32>,
    /// For each row, the one before it with the same hash.
    earlier: Vec<Option<u32>>,
}

/// Finds the substitutions that satisfy the bodies of rules.
pub(super) struct Join<'a> {
    database: &'a mut Database,
    hasher: DefaultHashBuilder,
    indexes: Vec<Index>,
    index_of: Vec<HashMap<Vec<usize>, usize>>,
    /// The rows of each derived relation, so that none is added twice.
    known: HashMap<usize, HashTable<u32>>,
    bindings: Vec<Id>,
    trail: Vec<usize>,
    steps: usize,
    /// The new facts and the new numbers, which both take memory.
    facts: usize,
    /// Why the present rules have no answer.
    fault: Option<&'static str>,
}

/// A position in a body, and the only rows that its goal may use.
type Delta = Option<(usize, Range<usize>)>;

fn hash(hasher: &DefaultHashBuilder, cells: impl IntoIterator<Item = Id>) -> u64 {
    let mut state = hasher.build_hasher();
    cells.into_iter().for_each(|cell| state.write_u32(cell));
    state.finish()
}

impl<'a> Join<'a> {
    pub fn new(database: &'a mut Database) -> Self {
        let index_of = vec![HashMap::new(); database.relations.len()];
        let (hasher, indexes, known, bindings, trail) = Default::default();
        Self { database, hasher, indexes, index_of, known, bindings, trail, steps: 0, facts: 0, fault: None }
    }

    pub fn len(&self, relation: usize) -> usize {
        self.database.relations[relation].len
    }

    pub fn renew_budget(&mut self) {
        (self.steps, self.facts, self.fault) = (0, 0, None);
    }

    /// Adds the facts that one rule gives.
    pub fn derive(&mut self, rule: &Rule, delta: Delta) -> Result<(), &'static str> {
        self.bindings = vec![UNBOUND; rule.variables];
        let _ = self.solve(&rule.body, 0, &delta, Some(rule));
        if self.is_spent() { Err(self.fault.unwrap_or(OVER_LIMIT)) } else { Ok(()) }
    }

    fn is_spent(&self) -> bool {
        self.steps > MAX_STEPS || self.facts > MAX_FACTS || self.fault.is_some()
    }

    fn get(&self, arg: Argument) -> Id {
        match arg {
            Argument::Variable(variable) => self.bindings[variable],
            Argument::Constant(id) => id,
        }
    }

    fn unify(&mut self, arg: Argument, id: Id) -> bool {
        if let Some(variable) = arg.variable().filter(|&it| self.bindings[it] == UNBOUND) {
            self.bindings[variable] = id;
            self.trail.push(variable);
        }
        self.get(arg) == id
    }

    /// Solves the goals from `at` on. Without a rule to conclude, it breaks off at the first solution.
    fn solve(&mut self, goals: &[Goal], at: usize, delta: &Delta, rule: Option<&Rule>) -> ControlFlow<()> {
        let Some(goal) = goals.get(at) else {
            let Some(rule) = rule else { return ControlFlow::Break(()) };
            self.conclude(rule);
            return ControlFlow::Continue(());
        };
        let attempt = |join: &mut Self, holds: &dyn Fn(&mut Self) -> bool| {
            join.steps += 1;
            if join.is_spent() {
                return ControlFlow::Break(());
            }
            let mark = join.trail.len();
            let flow = if holds(join) { join.solve(goals, at + 1, delta, rule) } else { ControlFlow::Continue(()) };
            join.trail.drain(mark..).for_each(|variable| join.bindings[variable] = UNBOUND);
            flow
        };
        let Goal::Fact { relation, args, bound } = goal else {
            return attempt(self, &|join| join.test(goal).inspect_err(|&fault| join.fault = Some(fault)) == Ok(true));
        };
        let rows = delta.clone().filter(|it| it.0 == at).map_or(0..self.len(*relation), |it| it.1);
        let index = self.index(*relation, bound);
        let key = hash(&self.hasher, bound.iter().map(|&position| self.get(args[position])));
        let mut next = self.indexes[index].latest.get(&key).copied();
        while let Some(row) = next.map(|row| row as usize).filter(|&row| row >= rows.start) {
            attempt(self, &|join| {
                let cell = |join: &Self, position: usize| join.database.relations[*relation].row(row)[position];
                row < rows.end && args.iter().enumerate().all(|(position, &arg)| join.unify(arg, cell(join, position)))
            })?;
            next = self.indexes[index].earlier[row];
        }
        ControlFlow::Continue(())
    }

    fn test(&mut self, goal: &Goal) -> Computed<bool> {
        let leaf = |arg| &self.database.constants[self.get(arg)];
        Ok(match goal {
            Goal::Fact { .. } | Goal::Same(..) | Goal::IsBound(_) => false,
            Goal::Not(goals) => self.solve(goals, 0, &None, None).is_continue(),
            Goal::Unify(a, b) if self.get(*a) == UNBOUND => self.unify(*a, self.get(*b)),
            Goal::Unify(a, b) => self.unify(*b, self.get(*a)),
            Goal::Dif(a, b) => self.get(*a) != self.get(*b),
            Goal::Type(_, arg) if leaf(*arg).is_wide() => return Err("a rule tests a number of more than 64 bits"),
            Goal::Type(test, arg) => test(leaf(*arg)),
            Goal::Compare(comparison, a, b) => comparison.0(a.value(&leaf)?.compare(b.value(&leaf)?)),
            Goal::Is(result, value) => {
                let (value, known) = (value.value(&leaf)?.constant(), self.database.constants.len());
                let id = self.database.constants.intern(value);
                self.facts += self.database.constants.len() - known;
                self.unify(*result, id)
            }
        })
    }

    /// The index on these positions, brought up to date.
    fn index(&mut self, relation: usize, positions: &[usize]) -> usize {
        let at = self.index_of[relation].get(positions).copied().unwrap_or_else(|| {
            self.index_of[relation].insert(positions.to_vec(), self.indexes.len());
            self.indexes.push(Index::default());
            self.indexes.len() - 1
        });
        let (index, relation) = (&mut self.indexes[at], &self.database.relations[relation]);
        for row in index.earlier.len()..relation.len {
            let key = hash(&self.hasher, positions.iter().map(|&position| relation.row(row)[position]));
            index.earlier.push(index.latest.insert(key, row as u32));
        }
        at
    }

    fn conclude(&mut self, rule: &Rule) {
        let fact: Vec<Id> = rule.head.iter().map(|&arg| self.get(arg)).collect();
        let relation = &mut self.database.relations[rule.relation];
        let known = self.known.entry(rule.relation).or_default();
        let hash_of = |row: &u32| hash(&self.hasher, relation.row(*row as usize).iter().copied());
        for row in known.len() as u32..relation.len as u32 {
            known.insert_unique(hash_of(&row), row, hash_of);
        }
        if known.find(hash(&self.hasher, fact.iter().copied()), |&row| relation.row(row as usize) == fact).is_none() {
            relation.push(fact);
            self.facts += 1;
        }
    }
}
