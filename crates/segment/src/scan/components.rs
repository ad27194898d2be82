//! Connected components, found on runs of ink rather than pixels.

use super::bitmap::Bitmap;
use crate::sets::Sets;

/// Ink from `x0` up to `x1` in row `y`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub y: u32,
    pub x0: u32,
    pub x1: u32,
}

/// The patches of ink whose pixels touch at a side or a corner, in the order of their first pixels.
pub(super) struct Components {
    /// Component by component, each from the top.
    runs: Vec<Run>,
    /// Where each component starts in `runs`, and where the last ends.
    starts: Vec<usize>,
}

impl Components {
    pub fn of(bitmap: &Bitmap) -> Self {
        let row = |y| bitmap.runs(y).map(move |run| Run { y: y as u32, x0: run.start as u32, x1: run.end as u32 });
        let runs: Vec<Run> = (0..bitmap.height()).flat_map(row).collect();
        let mut sets = Sets::new(runs.len());
        let mut first = 0;
        for (at, run) in runs.iter().enumerate() {
            while (runs[first].y + 1, runs[first].x1) < (run.y, run.x0) {
                first += 1;
            }
            let touching = runs[first..].iter().take_while(|above| above.y + 1 == run.y && above.x0 <= run.x1);
            (first..first + touching.count()).for_each(|above| sets.join(above, at));
        }
        // A counting sort by component, since a halftone has too many for a vector each.
        let mut places = vec![0; runs.len()];
        (0..runs.len()).for_each(|at| places[sets.find(at)] += 1);
        let (mut starts, mut end) = (vec![0], 0);
        for place in places.iter_mut().filter(|count| **count > 0) {
            end += std::mem::replace(place, end);
            starts.push(end as usize);
        }
        let mut sorted = vec![Run::default(); runs.len()];
        for (at, run) in runs.into_iter().enumerate() {
            let place: &mut u32 = &mut places[sets.find(at)];
            sorted[*place as usize] = run;
            *place += 1;
        }
        Self { runs: sorted, starts }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Run]> {
        self.starts.windows(2).map(|span| &self.runs[span[0]..span[1]])
    }

    /// A function from a pixel, as x and y, to the position of the component that inks it.
    pub fn locator(&self) -> impl Fn((f64, f64)) -> Option<usize> + use<> {
        let numbered = self.iter().enumerate().flat_map(|(at, runs)| runs.iter().map(move |&run| (run, at)));
        let mut runs: Vec<(Run, usize)> = numbered.collect();
        runs.sort_unstable_by_key(|(run, _)| (run.y, run.x0));
        move |(x, y)| {
            let (x, y) = (x as u32, y as u32);
            let (run, at) = runs.get(runs.partition_point(|(run, _)| (run.y, run.x1) <= (y, x)))?;
            (run.y == y && run.x0 <= x).then_some(*at)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scan::bitmap::tests::{packed, samples};

    #[test]
    fn components_agree_with_flood_filling() {
        for rows in samples() {
            let pixels = || (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
            let (mut plain, mut count) = (vec![vec![None; rows[0].len()]; rows.len()], 0);
            for seed in pixels() {
                let (mut open, mut filled) = (vec![seed], false);
                while let Some((x, y)) = open.pop() {
                    if rows.get(y).and_then(|row| row.get(x)) == Some(&true) && plain[y][x].is_none() {
                        (plain[y][x], filled) = (Some(count), true);
                        open.extend(
                            (0..9).map(|step| ((x + step % 3).wrapping_sub(1), (y + step / 3).wrapping_sub(1))),
                        );
                    }
                }
                count += usize::from(filled);
            }
            let locate = Components::of(&packed(&rows)).locator();
            pixels().for_each(|(x, y)| assert_eq!(locate((x as f64, y as f64)), plain[y][x]));
        }
    }
}
