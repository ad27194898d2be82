use crate::block;
use indubi_layout::{Block, Kind};
use indubi_segment::{Error, Grey, segment};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 1100.0;

/// A page as the strokes of ink of each of its true regions.
struct Print {
    regions: Vec<(Kind, Vec<[f64; 4]>)>,
    rng: ChaCha8Rng,
}

impl Print {
    /// A running head, two paragraphs with a line number, a rule, a picture and two columns.
    fn book_page(seed: u64) -> Self {
        let mut page = Self { regions: Vec::new(), rng: ChaCha8Rng::seed_from_u64(seed) };
        page.paragraph(120.0, 140.0, 90.0, 1);
        page.paragraph(300.0, 500.0, 90.0, 1);
        page.paragraph(120.0, 680.0, 140.0, 7);
        page.paragraph(120.0, 680.0, 294.0, 7);
        page.paragraph(85.0, 103.0, 338.0, 1);
        page.regions.push((Kind::HorLine, vec![[120.0, 470.0, 680.0, 473.0]]));
        page.regions.push((Kind::Image, vec![[280.0, 500.0, 520.0, 660.0]]));
        page.paragraph(120.0, 388.0, 700.0, 12);
        page.paragraph(412.0, 680.0, 700.0, 12);
        page
    }

    /// Justified lines of letters like `n` and `h`, the first indented.
    fn paragraph(&mut self, left: f64, right: f64, top: f64, lines: u32) {
        let mut strokes = Vec::new();
        for line in 0..lines {
            let (mut x, y) = (left + if line == 0 && lines > 1 { 24.0 } else { 0.0 }, top + 22.0 * f64::from(line));
            while x < right {
                let end = x + self.rng.random_range(20.0..70.0);
                let end = if end > right - 25.0 { right } else { end };
                let count = ((end - x) / 9.0).round();
                let width = (end - x + 2.0) / count;
                for x in (0..count as u32).map(|at| x + f64::from(at) * width) {
                    let (rise, far) = (if self.rng.random_bool(0.35) { 4.0 } else { 0.0 }, x + width - 2.0);
                    strokes.extend([
                        [x, y - rise, x + 2.0, y + 9.0],
                        [x, y, far, y + 2.0],
                        [far - 2.0, y, far, y + 9.0],
                    ]);
                }
                x = end + 7.0;
            }
        }
        self.regions.push((Kind::Text, strokes));
    }

    /// The scan at a skew and a scale, with the box that each region has on it.
    fn scan(&self, degrees: f64, scale: f64) -> (Scan, Vec<Block>) {
        let (width, height) = ((WIDTH * scale) as usize, (HEIGHT * scale) as usize);
        let mut scan = Scan { width, pixels: vec![255; width * height] };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let steps = |from: f64, to: f64| {
            (0..((to - from) * scale * 2.0) as u32).map(move |at| from + f64::from(at) / 2.0 / scale)
        };
        let mut truth = Vec::new();
        for (kind, strokes) in &self.regions {
            let mut edges = [f64::MAX, f64::MAX, 0.0, 0.0];
            for (x, y) in
                strokes.iter().flat_map(|s| steps(s[0], s[2]).flat_map(|x| steps(s[1], s[3]).map(move |y| (x, y))))
            {
                let (x, y) = (x - WIDTH / 2.0, y - HEIGHT / 2.0);
                let [x, y] =
                    [x * cos - y * sin + WIDTH / 2.0, x * sin + y * cos + HEIGHT / 2.0].map(|at| (at * scale).floor());
                scan.pixels[y as usize * width + x as usize] = 0;
                edges = [edges[0].min(x), edges[1].min(y), edges[2].max(x + 1.0), edges[3].max(y + 1.0)];
            }
            truth.push(block(edges).with_kind(*kind));
        }
        (scan, truth)
    }
}

struct Scan {
    width: usize,
    pixels: Vec<u8>,
}

impl Scan {
    fn blocks(&self) -> Vec<Block> {
        segment(&Grey::new(self.width as u32, (self.pixels.len() / self.width) as u32, &self.pixels).unwrap())
    }

    fn change(&mut self, mut shade: impl FnMut(usize, usize, u8) -> u8) {
        self.pixels
            .iter_mut()
            .enumerate()
            .for_each(|(at, pixel)| *pixel = shade(at % self.width, at / self.width, *pixel));
    }

    /// Asserts that just the true regions are found, with no edge further off than `slack`.
    fn assert_finds(&self, truth: &[Block], slack: f64, case: &str) {
        let found = self.blocks();
        let edges = |block: &Block| [block.rect().x0(), block.rect().y0(), block.rect().x1(), block.rect().y1()];
        let shown: Vec<_> = found.iter().map(|block| (block.kind(), edges(block))).collect();
        for region in truth {
            let is_near = |other: &[f64; 4]| edges(region).iter().zip(other).all(|(a, b)| (a - b).abs() <= slack);
            let is_found = shown.iter().any(|(kind, edges)| *kind == region.kind() && is_near(edges));
            assert!(is_found, "{case}: {:?} is not among {shown:?}", edges(region));
        }
        assert_eq!(found.len(), truth.len(), "{case}: {shown:?}");
    }
}

#[test]
fn a_skewed_page_gives_the_frames_of_the_straight_one() {
    for seed in 0..3 {
        for degrees in [0.0, -5.0, -3.3, -1.0, -0.3, 0.5, 2.0, 4.1, 5.0] {
            let (scan, truth) = Print::book_page(seed).scan(degrees, 1.5);
            scan.assert_finds(&truth, 0.0, &format!("seed {seed} at {degrees}°"));
        }
    }
}

#[test]
fn resolution_does_not_matter() {
    for scale in [1.0, 2.0, 4.0] {
        let (scan, truth) = Print::book_page(4).scan(0.0, scale);
        scan.assert_finds(&truth, 0.0, &format!("scale {scale}"));
    }
}

#[test]
fn a_negative_gives_the_frames_of_the_print() {
    let (mut scan, truth) = Print::book_page(4).scan(1.0, 1.5);
    scan.change(|_, _, pixel| !pixel);
    scan.assert_finds(&truth, 0.0, "negative");
}

#[test]
fn borders_dust_and_stains_are_not_blocks() {
    let (mut scan, truth) = Print::book_page(5).scan(1.0, 2.0);
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    scan.change(|x, y, pixel| {
        let paper = 150 + x / 20 + rng.random_range(0..12);
        let is_dark = pixel == 0 || x < 60 + y / 100 || y > 2120 || rng.random_ratio(1, 3000);
        (if is_dark { paper / 4 } else { paper }) as u8
    });
    // A speck just beside the picture cannot be told from its grain.
    scan.assert_finds(&truth, 8.0, "dirty");
}

#[test]
fn shreds_of_the_facing_page_and_of_the_fold_are_not_text() {
    let (mut scan, truth) = Print::book_page(5).scan(0.0, 2.0);
    scan.change(|x, y, pixel| {
        let is_shred = x < 30 && x % 18 < 4 && y % 44 < 18 && (280..900).contains(&y);
        let is_fold = (215..218).contains(&x) && (1440..1490).contains(&y);
        if is_shred || is_fold { 0 } else { pixel }
    });
    scan.assert_finds(&truth, 0.0, "shreds");
}

#[test]
fn a_halftone_is_one_picture() {
    let (mut scan, mut truth) = Print::book_page(6).scan(0.0, 2.0);
    scan.change(|x, y, pixel| if (1000..1320).contains(&y) && (x % 5 > 2 || y % 5 > 2) { 255 } else { pixel });
    truth[6] = truth[6].clone().with_kind(Kind::Graphic);
    scan.assert_finds(&truth, 2.0, "halftone");
}

#[test]
fn a_box_around_text_is_four_rules() {
    let mut page = Print::book_page(7);
    let sides = [
        [100.0, 680.0, 700.0, 682.0],
        [100.0, 980.0, 700.0, 982.0],
        [100.0, 680.0, 102.0, 982.0],
        [698.0, 680.0, 700.0, 982.0],
    ];
    let kinds = [Kind::HorLine, Kind::HorLine, Kind::VerLine, Kind::VerLine];
    page.regions.extend(kinds.into_iter().zip(sides.map(|side| vec![side])));
    let (scan, truth) = page.scan(3.0, 1.5);
    scan.assert_finds(&truth, 2.0, "boxed");
}

#[test]
fn an_empty_page_has_no_blocks() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for (width, height) in [(1, 1), (1, 300), (300, 1), (600, 800)] {
        for shades in [0..=0, 255..=255, 200..=225] {
            let pixels = (0..width * height).map(|_| rng.random_range(shades.clone())).collect();
            assert_eq!(Scan { width, pixels }.blocks(), [], "{width} by {height} in {shades:?}");
        }
    }
}

#[test]
fn blocks_of_noise_lie_on_the_page() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let mut count = 0;
    for _ in 0..100 {
        let (width, height, ink) = (rng.random_range(1..300), rng.random_range(1..300), rng.random_range(0.0..0.6));
        let pixels = (0..width * height).map(|_| if rng.random_bool(ink) { 0 } else { 255 }).collect();
        let blocks = Scan { width, pixels }.blocks();
        assert!(blocks.iter().all(|block| block.rect().x1() <= width as f64 && block.rect().y1() <= height as f64));
        count += blocks.len();
    }
    assert!(count > 0);
}

#[test]
fn impossible_sizes_are_refused() {
    assert_eq!(Grey::new(3, 2, &[0; 5]).unwrap_err(), Error::Size(3, 2, 5));
    assert_eq!(Grey::new(0, 2, &[]).unwrap_err(), Error::Size(0, 2, 0));
    assert_eq!(Grey::check_size(15_000, 20_000), Ok(()));
    assert_eq!(Grey::check_size(15_001, 20_000), Err(Error::TooLarge(15_001, 20_000)));
    assert_eq!(Grey::check_size(1, 40_001), Err(Error::TooLarge(1, 40_001)));
}
