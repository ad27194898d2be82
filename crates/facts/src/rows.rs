/// Facts of one descriptor on their way into a store: the objects and the code of each. It is meant to be used again.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub(crate) arity: usize,
    pub(crate) args: Vec<u32>,
    pub(crate) codes: Vec<f64>,
}

impl Rows {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.args.clear();
        self.codes.clear();
    }

    /// Adds a fact about the objects with these numbers. All its facts must have as many.
    #[inline]
    pub fn push(&mut self, args: impl IntoIterator<Item = u32>, code: f64) {
        let start = self.args.len();
        self.args.extend(args);
        self.arity = self.args.len() - start;
        self.codes.push(code);
    }

    /// How many facts it has.
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    /// The objects of a fact.
    ///
    /// # Panics
    /// If it has fewer facts.
    #[inline]
    pub fn args(&self, row: usize) -> &[u32] {
        &self.args[row * self.arity..][..self.arity]
    }

    /// The code of each fact.
    pub fn codes(&self) -> &[f64] {
        &self.codes
    }

    /// The objects and the code of each fact.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[u32], f64)> {
        self.codes.iter().enumerate().map(|(row, &code)| (self.args(row), code))
    }

    /// Becomes a copy of `other` in order of arguments. The values of the same arguments keep their order.
    pub(crate) fn copy_in_order(&mut self, other: &Self) {
        self.clear();
        if (0..other.len()).is_sorted_by_key(|row| other.args(row)) {
            self.arity = other.arity;
            self.args.extend_from_slice(&other.args);
            self.codes.extend_from_slice(&other.codes);
            return;
        }
        let mut order: Vec<u32> = (0..other.len() as u32).collect();
        order.sort_by_key(|&row| other.args(row as usize));
        for row in order.into_iter().map(|row| row as usize) {
            self.push(other.args(row).iter().copied(), other.codes[row]);
        }
    }
}
