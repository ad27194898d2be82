//! A black and white image, 64 pixels to the word.

use std::ops::Range;

/// Ink is 1, the leftmost pixel is the lowest bit, and bits past the width are 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bitmap {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

impl Bitmap {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, words: vec![0; width.div_ceil(64) * height] }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    fn span(&self, y: usize) -> Range<usize> {
        y * self.width.div_ceil(64)..(y + 1) * self.width.div_ceil(64)
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let span = self.span(y);
        &mut self.words[span]
    }

    /// The runs of ink in a row, from the left.
    pub fn runs(&self, y: usize) -> impl Iterator<Item = Range<usize>> {
        let row = &self.words[self.span(y)];
        let mut x = 0;
        std::iter::from_fn(move || {
            let start = seek(row, x, 0)?;
            x = seek(row, start, !0).unwrap_or(self.width);
            Some(start..x)
        })
    }

    /// Inks the pixels of a row that lie in the bitmap.
    pub fn fill_run(&mut self, y: usize, run: Range<usize>) {
        let run = run.start..run.end.min(self.width);
        let row = self.row_mut(y);
        masks(run).for_each(|(word, mask)| row[word] |= mask);
    }

    /// Inks every pixel that the window x0, y0, x1, y1 touches.
    pub fn fill(&mut self, window: [f64; 4]) {
        let (columns, rows) = self.clip(window);
        rows.for_each(|y| self.fill_run(y, columns.clone()));
    }

    /// Whether the window touches any ink.
    pub fn any(&self, window: [f64; 4]) -> bool {
        let (columns, mut rows) = self.clip(window);
        rows.any(|y| masks(columns.clone()).any(|(word, mask)| self.words[self.span(y).start + word] & mask != 0))
    }

    fn clip(&self, [x0, y0, x1, y1]: [f64; 4]) -> (Range<usize>, Range<usize>) {
        (x0 as usize..(x1.ceil() as usize).min(self.width), y0 as usize..(y1.ceil() as usize).min(self.height))
    }

    /// The runs of paper in a row that have ink at both ends.
    pub fn gaps(&self, y: usize) -> impl Iterator<Item = Range<usize>> {
        let mut end = None;
        self.runs(y).filter_map(move |run| Some(end.replace(run.end)?..run.start))
    }

    /// Run-length smoothing along the rows: inks each gap of at most `length` pixels.
    pub fn smooth(&mut self, length: usize) {
        let mut short = Vec::new();
        for y in 0..self.height {
            short.extend(self.gaps(y).filter(|gap| gap.len() <= length));
            short.drain(..).for_each(|gap| self.fill_run(y, gap));
        }
    }
}

/// The first 1 at or after `from`, once the row is xored with `flip`.
fn seek(row: &[u64], from: usize, flip: u64) -> Option<usize> {
    let mut at = from / 64;
    let mut word = (row.get(at)? ^ flip) & (!0 << (from % 64));
    while word == 0 {
        at += 1;
        word = row.get(at)? ^ flip;
    }
    Some(at * 64 + word.trailing_zeros() as usize)
}

/// The words that a run lies in, each with the run's bits.
fn masks(run: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let words = if run.is_empty() { 0..0 } else { run.start / 64..run.end.div_ceil(64) };
    words.map(move |word| {
        let (before, after) = (run.start.saturating_sub(word * 64), (word * 64 + 64).saturating_sub(run.end));
        (word, (!0 << before) & (!0 >> after))
    })
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    /// Random images of widths around the word size, as plain rows.
    pub fn samples() -> impl Iterator<Item = Vec<Vec<bool>>> {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        (1..200).map(move |width| {
            let density = rng.random_range(0.0..1.0);
            (0..12).map(|_| (0..width).map(|_| rng.random_bool(density)).collect()).collect()
        })
    }

    pub fn packed(rows: &[Vec<bool>]) -> Bitmap {
        let mut bitmap = Bitmap::new(rows[0].len(), rows.len());
        for (y, row) in rows.iter().enumerate() {
            row.iter().enumerate().for_each(|(x, &ink)| bitmap.row_mut(y)[x / 64] |= u64::from(ink) << (x % 64));
        }
        bitmap
    }

    #[test]
    fn smoothing_agrees_with_a_pixel_by_pixel_twin() {
        for (case, rows) in samples().enumerate() {
            let length = [0, 1, 3, 70][case % 4];
            let smoothed = |row: &Vec<bool>, x: usize| {
                let (left, right) = (row[..=x].iter().rev().position(|&ink| ink), row[x..].iter().position(|&ink| ink));
                left.zip(right).is_some_and(|(left, right)| left + right <= length + 1)
            };
            let plain: Vec<Vec<_>> =
                rows.iter().map(|row| (0..row.len()).map(|x| smoothed(row, x)).collect()).collect();
            let mut bitmap = packed(&rows);
            bitmap.smooth(length);
            assert_eq!(bitmap, packed(&plain));
        }
    }

    #[test]
    fn windows_agree_with_a_pixel_by_pixel_twin() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        for mut rows in samples() {
            let (x0, y0) = (rng.random_range(-9..150), rng.random_range(-2..12));
            let (x1, y1) = (x0 + rng.random_range(0..140), y0 + rng.random_range(0..3));
            let (mut bitmap, window) = (packed(&rows), [x0, y0, x1, y1].map(f64::from));
            let mut any = false;
            for (x, y) in (x0.max(0)..x1).flat_map(|x| (y0.max(0)..y1).map(move |y| (x as usize, y as usize))) {
                if let Some(pixel) = rows.get_mut(y).and_then(|row| row.get_mut(x)) {
                    any |= std::mem::replace(pixel, true);
                }
            }
            assert_eq!(bitmap.any(window), any);
            bitmap.fill(window);
            assert_eq!(bitmap, packed(&rows));
        }
    }
}
