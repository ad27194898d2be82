//! The mass of the heads in each bin of a descriptor.

use super::Mass;

/// A bin in which there is something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub bin: u16,
    pub mass: Mass,
}

/// Empty between uses. It remembers which bins were touched, so that a small clause pays for few.
#[derive(Default)]
pub(crate) struct Histogram {
    sums: Vec<Mass>,
    touched: Vec<u64>,
    cells: Vec<Cell>,
}

impl Histogram {
    /// The sum in each bin but `absent`, which is the greatest, in order.
    #[inline]
    pub fn of(&mut self, absent: u16, entries: impl Iterator<Item = (u16, Mass)>) -> &[Cell] {
        let words = usize::from(absent) / 64 + 1;
        if self.touched.len() < words {
            self.touched.resize(words, 0);
            self.sums.resize(words * 64, Mass::default());
        }
        if words == 1 {
            // The usual case, with its bits in a register.
            let (sums, mut touched) = (&mut self.sums[..64], 0);
            entries.for_each(|(bin, mass)| {
                sums[usize::from(bin) % 64] += mass;
                touched |= 1 << (bin % 64);
            });
            self.touched[0] = touched;
        } else {
            entries.for_each(|(bin, mass)| {
                self.sums[usize::from(bin)] += mass;
                self.touched[usize::from(bin) / 64] |= 1 << (bin % 64);
            });
        }
        self.sums[usize::from(absent)] = Mass::default();
        self.touched[words - 1] &= !(1 << (absent % 64));
        self.cells.clear();
        for word in 0..words {
            let mut bits = std::mem::take(&mut self.touched[word]);
            self.cells.extend((0..bits.count_ones()).map(|_| {
                let bin = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                Cell { bin: bin as u16, mass: std::mem::take(&mut self.sums[bin]) }
            }));
        }
        &self.cells
    }
}
