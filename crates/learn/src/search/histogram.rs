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
        if absent <= 2 { self.of_two(absent, entries) } else { self.of_any(absent, entries) }
    }

    /// A yes or no mostly falls in one bin, where each sum in memory would wait for the last. These stay in registers.
    #[inline]
    fn of_two(&mut self, absent: u16, entries: impl Iterator<Item = (u16, Mass)>) -> &[Cell] {
        let (mut sums, mut touched) = ([Mass::default(); 2], 0_u8);
        entries.for_each(|(bin, mass)| {
            let only_in = |own: u16| {
                let share = f32::from(bin == own);
                Mass { positive: share * mass.positive, negative: share * mass.negative }
            };
            sums = [sums[0] + only_in(0), sums[1] + only_in(1)];
            touched |= 1 << (bin % 8);
        });
        self.cells.clear();
        let filled = (0..absent).filter(|bin| touched >> bin & 1 == 1);
        self.cells.extend(filled.map(|bin| Cell { bin, mass: sums[usize::from(bin)] }));
        &self.cells
    }

    #[inline]
    fn of_any(&mut self, absent: u16, entries: impl Iterator<Item = (u16, Mass)>) -> &[Cell] {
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

#[cfg(test)]
mod tests {
    use super::{Cell, Histogram, Mass};
    use rand::{RngExt, SeedableRng};

    #[test]
    fn two_bins_in_registers_agree_with_any_number_in_memory() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let listed = |cells: &[Cell]| cells.iter().map(|cell| (cell.bin, cell.mass)).collect::<Vec<_>>();
        for round in 0..300 {
            let absent = round % 3;
            let mut entry =
                || (random.random_range(0..=absent), Mass { positive: random.random(), negative: random.random() });
            let entries: Vec<(u16, Mass)> = (0..round / 9).map(|_| entry()).collect();
            let (mut quick, mut plain) = (Histogram::default(), Histogram::default());
            assert_eq!(
                listed(quick.of(absent, entries.iter().copied())),
                listed(plain.of_any(absent, entries.into_iter()))
            );
        }
    }
}
