//! A budget that counts work, not time, so that a search repeats.

use crate::watch::Watch;

pub(super) struct Work<'a> {
    watch: &'a Watch,
    done: usize,
    limit: usize,
}

impl<'a> Work<'a> {
    pub fn new(watch: &'a Watch, limit: usize) -> Self {
        Self { watch, done: 0, limit }
    }

    pub fn add(&mut self, units: usize) {
        self.done += units;
    }

    pub fn done(&self) -> usize {
        self.done
    }

    pub fn left(&self) -> usize {
        self.limit.saturating_sub(self.done)
    }

    /// Leaves it no more than this.
    pub fn cut_to(&mut self, left: usize) {
        self.limit = self.limit.min(self.done.saturating_add(left));
    }

    /// Whether the time is up, or the user has had enough.
    pub fn is_stopped(&self) -> bool {
        self.watch.must_stop()
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0 || self.is_stopped()
    }
}
