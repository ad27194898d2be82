//! The short model: the few clauses that together come nearest to a lesson.

use super::ensemble::{Ensemble, Member};
use super::grow::Grower;
use super::prune::Pruner;
use super::tuning::{FITTING, PRUNING};

/// The random streams of its growing start here, past those of the teacher's folds.
const FIRST_PURPOSE: u64 = 100;

pub(super) struct Student<'a> {
    pub grower: Grower<'a>,
    pub pruner: Pruner<'a>,
    pub ensemble: Ensemble,
}

impl Student<'_> {
    /// Takes those of some clauses that it might have found itself, and those that it must keep.
    pub fn consider(&mut self, members: &[Member]) {
        for member in members {
            if member.is_kept || self.grower.would_take(&self.ensemble, member) {
                self.ensemble.add(member.clone());
            }
        }
        self.ensemble.refit(FITTING.rough_sweeps);
    }

    /// Adds clauses for what it gets wrong, drops the least useful and revises the rest, several times over.
    pub fn study(&mut self) {
        self.pruner.prune(&mut self.ensemble);
        for cycle in 0..self.grower.plan.student.cycles {
            self.grower.grow(&mut self.ensemble, self.grower.plan.student_clauses, FIRST_PURPOSE + cycle);
            self.pruner.prune(&mut self.ensemble);
            self.revise(cycle);
        }
        self.round(self.grower.plan.student.cycles);
        self.pruner.prune(&mut self.ensemble);
        self.ensemble.refit(FITTING.final_sweeps);
    }

    /// Replaces each clause by the best one near it, given all the others, unless that is worse.
    fn revise(&mut self, cycle: u64) {
        for place in 0..self.ensemble.members.len() as u64 {
            let profit = self.pruner.profit(&self.ensemble, &self.ensemble.members[0]);
            let old = self.ensemble.remove(0);
            let is_open = !self.grower.task.watch.must_stop();
            let revised = is_open.then(|| self.grower.revised(&self.ensemble, &old, (cycle << 20) + place)).flatten();
            if !revised.is_some_and(|new| self.takes(new.with_weight(old.weight), profit)) {
                self.ensemble.add(old);
            }
        }
        self.ensemble.refit(FITTING.rough_sweeps);
    }

    /// Adds a clause if it profits about as much as this, or more.
    fn takes(&mut self, member: Member, profit: f64) -> bool {
        if !self.ensemble.add(member) {
            return false;
        }
        let last = self.ensemble.members.len() - 1;
        self.ensemble.step(last);
        let least = profit - PRUNING.slack * profit.abs();
        let is_as_good = self.pruner.profit(&self.ensemble, &self.ensemble.members[last]) >= least;
        if !is_as_good {
            self.ensemble.remove(last);
        }
        is_as_good
    }

    /// Gives round bounds to the clauses that came from the teacher and were never revised.
    fn round(&mut self, cycle: u64) {
        for place in 0..self.ensemble.members.len() as u64 {
            let old = self.ensemble.remove(0);
            let rounded = self.grower.rounded(&self.ensemble, &old, (cycle << 20) + place);
            self.ensemble.add(rounded.map_or_else(|| old.clone(), |new| new.with_weight(old.weight)));
        }
        self.ensemble.refit(FITTING.rough_sweeps);
    }
}
