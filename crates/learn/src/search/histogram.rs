//! The mass of the heads at each level of a descriptor.

use super::Mass;

/// A level at which there is something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub level: u16,
    pub mass: Mass,
}

/// Empty between uses. It remembers which levels were touched, so that a small clause pays for few.
#[derive(Default)]
pub(super) struct Histogram {
    bins: Vec<Mass>,
    touched: Vec<u64>,
    cells: Vec<Cell>,
}

impl Histogram {
    /// The sum at each level but `absent`, which is the greatest, in order.
    #[inline]
    pub fn of(&mut self, absent: u16, entries: impl Iterator<Item = (u16, Mass)>) -> &[Cell] {
        let words = usize::from(absent) / 64 + 1;
        if self.touched.len() < words {
            self.touched.resize(words, 0);
            self.bins.resize(words * 64, Mass::default());
        }
        if words == 1 {
            // The usual case, with its bits in a register.
            let (bins, mut touched) = (&mut self.bins[..64], 0);
            entries.for_each(|(level, mass)| {
                bins[usize::from(level) % 64] += mass;
                touched |= 1 << (level % 64);
            });
            self.touched[0] = touched;
        } else {
            entries.for_each(|(level, mass)| {
                self.bins[usize::from(level)] += mass;
                self.touched[usize::from(level) / 64] |= 1 << (level % 64);
            });
        }
        self.bins[usize::from(absent)] = Mass::default();
        self.touched[words - 1] &= !(1 << (absent % 64));
        self.cells.clear();
        for word in 0..words {
            let mut bits = std::mem::take(&mut self.touched[word]);
            self.cells.extend((0..bits.count_ones()).map(|_| {
                let level = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                Cell { level: level as u16, mass: std::mem::take(&mut self.bins[level]) }
            }));
        }
        &self.cells
    }
}
