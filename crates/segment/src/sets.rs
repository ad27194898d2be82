//! Disjoint sets of the numbers below a bound.

pub(crate) struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The least member of the set that holds `member`.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Deals `items`, one for each number, into the sets. Both keep their order.
    pub fn deal<T>(mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut places = vec![0; self.parents.len()];
        let mut sets = Vec::new();
        for (member, item) in items.into_iter().enumerate() {
            let least = self.find(member);
            if least == member {
                places[member] = sets.len();
                sets.push(Vec::new());
            }
            sets[places[least]].push(item);
        }
        sets
    }
}
