//! Holds the quick rendering of rows to `format!` and the `csv` crate.

#[path = "../../src/render.rs"]
mod render;

use indubi::formats::text_cell;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn rendered(push: impl FnOnce(&mut String)) -> String {
    let mut text = String::new();
    push(&mut text);
    text
}

#[test]
fn a_line_is_what_the_csv_crate_writes() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let many_commas = ",".repeat(256);
    let pieces = ["word", "é", "7", " ", "=", "-", "'", ",", "\"", "\n", "\r", &many_commas];
    for _ in 0..2000 {
        let count = random.random_range(0..5);
        let mut cell = || (0..random.random_range(0..3)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let cells: Vec<String> = (0..count).map(|_| cell()).collect();
        let mut plain = csv::Writer::from_writer(Vec::new());
        plain.write_record(cells.iter().map(|cell| text_cell(cell).into_owned())).unwrap();
        let line = rendered(|text| render::push_csv_line(text, &cells));
        assert_eq!(line.as_bytes(), plain.into_inner().unwrap(), "{cells:?}");
    }
}

#[test]
fn a_score_is_what_format_writes() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut scores = vec![0.0, -0.0, 1.0, 0.9999999999, 0.0625, 1.5, -0.25, f64::NAN, f64::INFINITY];
    for _ in 0..2000 {
        let halves = 2 * 10_u32.pow(*[3, 6, 9].choose(&mut random).unwrap());
        let tie = f64::from(random.random_range(0..halves) | 1) / f64::from(halves);
        scores.extend([random.random(), tie, tie.next_down(), tie.next_up()]);
    }
    for score in scores {
        for decimals in [0, 3, 6, 9, 12] {
            let plain = format!("{score:.*}", decimals as usize);
            assert_eq!(rendered(|text| render::push_rounded(text, score, decimals)), plain);
        }
    }
}

#[test]
fn a_small_score_keeps_six_digits() {
    let precisely = |score| rendered(|text| render::push_precisely(text, score));
    assert_eq!([0.0, 0.5, 0.001234567, 1e-5].map(precisely), ["0.000000", "0.500000", "0.001234567", "1.00000e-5"]);
}
