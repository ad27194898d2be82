//! What each patch of ink is: border, speck, letter, rule or picture.
//!
//! Lengths are multiples of `letter`, the usual height of a letter on the page.

use super::bitmap::Bitmap;
use super::components::{Components, Run};
use super::skew::Turn;
use crate::geometry::{Index, centre, down, grown};
use crate::stats::weighted_median;
use indubi_layout::{Kind, Rect};

/// Some ink, with its box on the scan and on the page turned upright.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub scanned: Rect,
    pub upright: Rect,
    /// The number of its pixels.
    pub ink: f64,
    /// The sums of y and of its square over those pixels, on the upright page.
    moments: [f64; 2],
}

impl Patch {
    fn new(runs: &[Run], turn: &Turn) -> Option<Self> {
        let (mut ink, mut moments) = (0.0, [0.0; 2]);
        for run in runs {
            let length = f64::from(run.x1 - run.x0);
            let (_, y) = turn.apply(f64::from(run.x0) + length / 2.0, f64::from(run.y) + 0.5);
            (ink, moments) = (ink + length, [moments[0] + length * y, moments[1] + length * y * y]);
        }
        Some(Self { scanned: bounds(runs)?, upright: turn.bounds(runs)?, ink, moments })
    }

    pub fn union(self, other: Self) -> Self {
        let (scanned, upright) = (self.scanned.union(&other.scanned), self.upright.union(&other.upright));
        Self {
            scanned,
            upright,
            ink: self.ink + other.ink,
            moments: [0, 1].map(|at| self.moments[at] + other.moments[at]),
        }
    }

    /// The upright box, with its top and bottom set by the bulk of the ink rather than by a descender or an accent.
    pub fn body(&self) -> Rect {
        let mean = self.moments[0] / self.ink;
        let reach = 2.2 * (self.moments[1] / self.ink - mean * mean).sqrt();
        Rect::new(self.upright.x0(), mean - reach, self.upright.x1(), mean + reach).unwrap_or(self.upright)
    }

    pub fn density(&self) -> f64 {
        self.ink / self.upright.area()
    }
}

fn bounds(runs: &[Run]) -> Option<Rect> {
    let (x0, x1) = runs.iter().fold((u32::MAX, 0), |(x0, x1), run| (x0.min(run.x0), x1.max(run.x1)));
    Rect::new(x0.into(), runs.first()?.y.into(), x1.into(), (runs.last()?.y + 1).into()).ok()
}

/// The ink of a page, sorted.
pub(super) struct Ink {
    pub letter: f64,
    pub turn: Turn,
    /// The scanner's bed, the edges of the book and their shadows, as scanned.
    pub border: Bitmap,
    /// Patches too small to be letters: dots, accents, dust and the grain of a halftone.
    pub marks: Vec<Patch>,
    pub letters: Vec<Patch>,
    pub rules: Vec<(Patch, Kind)>,
    pub pictures: Vec<Patch>,
}

impl Ink {
    pub fn sort(components: &Components, (width, height): (usize, usize)) -> Self {
        let page = (width as f64, height as f64);
        let boxes: Vec<Rect> = components.iter().filter_map(bounds).collect();
        let letter = letter_height(&boxes, page.0.max(page.1));
        let is_letter = |rect: &&Rect| (0.6 * letter..2.0 * letter).contains(&rect.height());
        let feet: Vec<_> = boxes.iter().filter(is_letter).map(|rect| (centre(rect).0, rect.y1())).collect();
        let (turn, border) = (Turn::levelling(&feet, letter, page), Bitmap::new(width, height));
        let mut ink = Self { letter, turn, border, marks: vec![], letters: vec![], rules: vec![], pictures: vec![] };
        let mut large = Vec::new();
        for (runs, patch) in components.iter().filter_map(|runs| Some((runs, Patch::new(runs, &turn)?))) {
            let (across, tall) = (patch.upright.width() / letter, patch.upright.height() / letter);
            if is_border(&patch, letter, page) {
                runs.iter().for_each(|run| ink.border.fill_run(run.y as usize, run.x0 as usize..run.x1 as usize));
            } else if let Some(kind) = rule_kind(&patch, letter) {
                ink.rules.push((patch, kind));
            } else if tall < 0.5 {
                ink.marks.push(patch);
            } else if tall > 2.0 && across < 0.3 {
                // A piece of a fold or of a broken rule: no letter is so slender.
            } else if tall < 4.5 && (tall < 2.5 || across < 20.0) {
                ink.letters.push(patch);
            } else if let Some(rules) = grid(runs, &patch, &turn, letter) {
                ink.rules.extend(rules);
            } else {
                large.push(patch);
            }
        }
        ink.sort_large(&large, page.1);
        ink
    }

    /// Tells display type and outlines around text from pictures.
    fn sort_large(&mut self, large: &[Patch], page_height: f64) {
        let patches = [&self.letters, large].concat();
        let index = Index::new(patches.iter().map(|patch| patch.upright));
        for patch in large {
            let own = &patch.upright;
            let around = |margin| index.all(grown(own, margin, 0.0)).map(|at| &patches[at]);
            let is_alike = |other: &Rect| {
                down(own, other) > 0.6 * own.height().max(other.height()) && own.overlap(other) < 0.3 * own.area()
            };
            let is_type = own.height() < page_height / 10.0
                && own.width() < 2.0 * own.height()
                && around(0.7 * own.height()).any(|other| is_alike(&other.upright));
            let enclosed = || around(0.0).filter(|other| other.upright.height() < 2.5 * self.letter);
            if is_type {
                self.letters.push(*patch);
            } else if enclosed().count() < 50 || enclosed().map(|other| other.ink).sum::<f64>() < 0.6 * patch.ink {
                self.pictures.push(*patch);
            }
        }
    }
}

/// The median height of what might be letters on a page with this longer side. Weighing by height discounts dust.
fn letter_height(boxes: &[Rect], side: f64) -> f64 {
    let heights = boxes.iter().map(Rect::height).filter(|&height| height >= (side / 500.0).max(3.0));
    weighted_median(heights.filter(|&height| height < side / 12.0).map(|height| (height, height)))
        .unwrap_or((side / 100.0).max(3.0))
}

/// Whether a patch reaches the edge of the scan and is too large for a word that a tight crop has cut.
fn is_border(patch: &Patch, letter: f64, (width, height): (f64, f64)) -> bool {
    let rect = patch.scanned;
    let clearance = rect.x0().min(rect.y0()).min(width - rect.x1()).min(height - rect.y1());
    clearance < 0.5 * letter && (rect.height() > 4.0 * letter || rect.width() > 10.0 * letter)
}

fn rule_kind(patch: &Patch, letter: f64) -> Option<Kind> {
    // A bent rule has a thick box, but no more ink than a straight one.
    let is_rule = |length: f64, breadth: f64| {
        let thin = breadth < 0.6 * letter || (patch.ink / length < 0.35 * letter && breadth < letter + length / 100.0);
        length > 4.5 * letter && length > 10.0 * breadth && thin
    };
    let (width, height) = (patch.upright.width(), patch.upright.height());
    is_rule(width, height).then_some(Kind::HorLine).or(is_rule(height, width).then_some(Kind::VerLine))
}

/// The rules of a box or a table, if nearly all of the patch lies in thin, straight bands.
fn grid(runs: &[Run], patch: &Patch, turn: &Turn, letter: f64) -> Option<Vec<(Patch, Kind)>> {
    if patch.density() > 0.3 {
        return None;
    }
    let rect = patch.upright;
    let pixels = || runs.iter().flat_map(|run| (run.x0..run.x1).map(|x| Run { y: run.y, x0: x, x1: x + 1 }));
    let mut rules = Vec::new();
    for (kind, length, breadth) in
        [(Kind::HorLine, rect.width(), rect.height()), (Kind::VerLine, rect.height(), rect.width())]
    {
        let place = |pixel: &Run| {
            let (x, y) = turn.apply(f64::from(pixel.x0) + 0.5, f64::from(pixel.y) + 0.5);
            (if kind == Kind::HorLine { y - rect.y0() } else { x - rect.x0() }) as usize
        };
        let mut profile = vec![0.0; breadth as usize + 2];
        pixels().for_each(|pixel| profile[place(&pixel)] += 1.0);
        let is_full = |count: &f64| *count >= (0.25 * length).max(4.0 * letter);
        let (mut band_at, mut bands) = (Vec::new(), Vec::new());
        for stretch in profile.chunk_by(|a, b| is_full(a) == is_full(b)) {
            let is_band = is_full(&stretch[0]) && (stretch.len() as f64) < letter;
            band_at.extend(stretch.iter().map(|_| is_band.then_some(bands.len())));
            bands.extend(is_band.then(Vec::new));
        }
        pixels()
            .filter_map(|pixel| Some((band_at[place(&pixel)]?, pixel)))
            .for_each(|(at, pixel)| bands[at].push(pixel));
        rules.extend(bands.iter().filter_map(|band| Some((Patch::new(band, turn)?, kind))));
    }
    (rules.iter().map(|(rule, _)| rule.ink).sum::<f64>() >= 0.7 * patch.ink).then_some(rules)
}
