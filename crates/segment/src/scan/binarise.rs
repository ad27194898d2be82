//! Grey to ink and paper: Otsu's threshold, relative to the shade of the paper nearby.

use super::Grey;
use super::bitmap::Bitmap;
use crate::stats::{otsu, quantile};

/// The side of a tile, which has one threshold. It is one word of the bitmap.
const TILE: usize = 64;
/// Shades are estimated from one pixel in this many each way.
const STEP: usize = 4;
/// Darker than this share of the brightest paper, a tile is a picture or the scanner's bed, and not stained paper.
const DARKEST_PAPER: f64 = 0.55;
/// The palest ink, as a share of its paper. Without it, the grain of a blank page would be split in two.
const PALEST_INK: f64 = 0.78;

pub(super) fn binarise(image: &Grey) -> Bitmap {
    let columns = image.width.div_ceil(TILE);
    let tiles = 0..columns * image.height.div_ceil(TILE);
    let samples = |tile: usize| {
        let (x, y) = (tile % columns * TILE, tile / columns * TILE);
        let rows = (y..image.height.min(y + TILE)).step_by(STEP);
        rows.flat_map(move |y| image.row(y)[x..].iter().take(TILE).step_by(STEP).copied())
    };
    let papers: Vec<f64> = tiles.map(|tile| paper(samples(tile).collect())).collect();
    let darkest = (DARKEST_PAPER * quantile(papers.iter().copied(), 0.95).unwrap_or(0.0)).max(1.0);
    let mut shares = [0; 256];
    for (tile, paper) in papers.iter().enumerate().filter(|(_, paper)| **paper >= darkest) {
        let scale = 255.0 / paper;
        samples(tile).for_each(|shade| shares[usize::from((f64::from(shade) * scale) as u8)] += 1);
    }
    let share = (otsu(&shares).unwrap_or(128.0) / 255.0).min(PALEST_INK);
    let thresholds: Vec<u8> = papers.iter().map(|paper| (paper.max(darkest) * share).ceil() as u8).collect();
    let mut bitmap = Bitmap::new(image.width, image.height);
    for y in 0..image.height {
        let tiles = image.row(y).chunks(TILE).zip(&thresholds[y / TILE * columns..]);
        bitmap.row_mut(y).iter_mut().zip(tiles).for_each(|(word, (shades, &below))| *word = pack(shades, below));
    }
    bitmap
}

/// The shade that a tenth of the samples exceed.
fn paper(mut shades: Vec<u8>) -> f64 {
    let place = shades.len() * 9 / 10;
    f64::from(*shades.select_nth_unstable(place).1)
}

/// A bit for each of up to 64 shades, set where it is below the threshold.
fn pack(shades: &[u8], threshold: u8) -> u64 {
    let mut inks = [0; 64];
    inks.iter_mut().zip(shades).for_each(|(ink, &shade)| *ink = u8::from(shade < threshold));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    inks.as_chunks().0.iter().rev().fold(0, |word, bytes| word << 8 | gather(bytes))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    #[test]
    fn packing_agrees_with_a_pixel_by_pixel_twin() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for threshold in 0..=255 {
            let shades: Vec<u8> = (0..=threshold % 64).map(|_| rng.random()).collect();
            let plain = shades.iter().enumerate().map(|(x, &shade)| u64::from(shade < threshold) << x).sum();
            assert_eq!(super::pack(&shades, threshold), plain);
        }
    }
}
