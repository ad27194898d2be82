use super::Candidate;
use std::sync::Arc;

/// The few best of some clauses, best first, and no two of them alike.
pub(crate) struct Shortlist<M> {
    clauses: Vec<Arc<Candidate<M>>>,
    room: usize,
    is_alike: fn(&Candidate<M>, &Candidate<M>) -> bool,
}

impl<M: Copy + PartialOrd> Shortlist<M> {
    pub fn new(room: usize, is_alike: fn(&Candidate<M>, &Candidate<M>) -> bool) -> Self {
        Self { clauses: Vec::new(), room, is_alike }
    }

    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.clauses.len() == self.room
    }

    pub fn best_merit(&self) -> Option<M> {
        self.clauses.first().map(|best| best.merit)
    }

    /// Whether a new clause of this merit would have a place.
    pub fn admits(&self, merit: M) -> bool {
        self.clauses.get(self.room - 1).is_none_or(|last| merit > last.merit)
    }

    /// Of two that are alike the better stays, and of two equals the earlier.
    pub fn insert(&mut self, new: Arc<Candidate<M>>) {
        let place = self.clauses.partition_point(|it| it.merit >= new.merit);
        match self.clauses.iter().position(|it| (self.is_alike)(it, &new)) {
            Some(twin) if twin < place => return,
            Some(twin) => _ = self.clauses.remove(twin),
            None => {}
        }
        self.clauses.insert(place, new);
        self.clauses.truncate(self.room);
    }

    pub fn into_vec(self) -> Vec<Arc<Candidate<M>>> {
        self.clauses
    }
}
