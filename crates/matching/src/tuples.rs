use indubi_logic::Object;

/// Distinct tuples of an example's objects, all of one arity and in order: the heads that are matched together.
///
/// It is meant to be filled again for the next example.
#[derive(Clone, Debug, Default)]
pub struct Tuples {
    arity: usize,
    len: usize,
    objects: Vec<Object>,
    /// If each tuple is one object: a bit for each of them.
    pub(crate) words: Vec<u64>,
    /// And the position of each object that is one.
    pub(crate) positions: Vec<u32>,
}

impl Tuples {
    /// Becomes those of these tuples that have this arity. They may come in any order, and more than once.
    pub fn refill<'a>(&mut self, arity: usize, tuples: impl IntoIterator<Item = &'a [Object]>) {
        let tuples = tuples.into_iter().filter(|tuple| tuple.len() == arity);
        self.clear(arity);
        match arity {
            0 => self.len = tuples.take(1).count(),
            1 => self.extend_objects(tuples.map(|tuple| tuple[0])),
            _ => {
                let mut sorted: Vec<&[Object]> = tuples.collect();
                sorted.sort_unstable();
                sorted.dedup();
                self.len = sorted.len();
                self.objects.extend(sorted.into_iter().flatten());
            }
        }
    }

    /// Becomes every tuple of this arity of so many objects, whose number the caller has found to be within reason.
    pub fn refill_with_all(&mut self, arity: usize, objects: usize) {
        self.clear(arity);
        if arity == 1 {
            return self.extend_objects((0..objects as u32).map(Object::new));
        }
        self.len = objects.pow(arity as u32);
        for tuple in 0..self.len {
            let digit = |place: u32| Object::new((tuple / objects.pow(place) % objects) as u32);
            self.objects.extend((0..arity as u32).rev().map(digit));
        }
    }

    /// Adds these objects, if each tuple is one object.
    pub fn extend_objects(&mut self, objects: impl IntoIterator<Item = Object>) {
        if self.arity != 1 {
            return;
        }
        for index in objects.into_iter().map(|object| object.index() as usize) {
            if index / 64 >= self.words.len() {
                self.words.resize(index / 64 + 1, 0);
            }
            self.words[index / 64] |= 1 << (index % 64);
        }
        self.objects.clear();
        for (word, &bits) in (0..).zip(&self.words) {
            self.objects.extend(indubi_facts::members(bits).map(|bit| Object::new(64 * word + bit)));
        }
        self.len = self.objects.len();
        self.positions.resize(self.objects.last().map_or(0, |last| last.index() as usize + 1), 0);
        for (position, object) in (0..).zip(&self.objects) {
            self.positions[object.index() as usize] = position;
        }
    }

    fn clear(&mut self, arity: usize) {
        (self.arity, self.len) = (arity, 0);
        self.objects.clear();
        self.words.clear();
    }

    /// How many objects each has.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The tuples in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Object]> {
        (0..self.len).map(|position| self.get(position))
    }

    /// Where a tuple is among them.
    #[inline]
    pub fn position(&self, tuple: &[Object]) -> Option<usize> {
        let position = match tuple {
            [object] => *self.positions.get(object.index() as usize)? as usize,
            _ => self.first_from(tuple),
        };
        (position < self.len && self.get(position) == tuple).then_some(position)
    }

    /// The position of the first that is not less than this one.
    fn first_from(&self, tuple: &[Object]) -> usize {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            if self.get(middle) < tuple { low = middle + 1 } else { high = middle }
        }
        low
    }

    #[inline]
    fn get(&self, position: usize) -> &[Object] {
        &self.objects[position * self.arity..][..self.arity]
    }
}
