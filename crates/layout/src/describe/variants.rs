//! Copies of a page that differ from it as another scan of a like page might.

use super::sheet::Sheet;
use crate::{Label, Page, Rect};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(super) fn knob(name: &str, default: f64) -> f64 {
    static KNOBS: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::var("KNOBS")
            .unwrap_or_default()
            .split(',')
            .filter_map(|it| it.split_once('='))
            .map(|(k, v)| (k.to_owned(), v.parse().unwrap()))
            .collect()
    });
    KNOBS.iter().find(|it| it.0 == name).map_or(default, |it| it.1)
}

/// How many [variants](Page::variants) of each page to learn from: few labelled blocks need many, and many need none.
pub fn variants_wanted<'a>(pages: impl IntoIterator<Item = &'a Page>) -> usize {
    let blocks: usize = pages.into_iter().filter(|page| page.is_labelled()).map(|page| page.blocks().len()).sum();
    ((knob("aug", 70.0) / (blocks as f64).sqrt()) as usize).min(knob("maxaug", 8.0) as usize)
}

impl Page {
    /// Copies with the content moved and scaled, each block nudged and resized, and now and then one left out.
    /// They depend on its boxes alone, whatever their order and unit.
    pub fn variants(&self, count: usize) -> Vec<Self> {
        let sheet = Sheet::new(self);
        let seed = sheet.frames.iter().fold(0_u64, |seed, frame| seed.rotate_left(11) ^ (frame.area() * 100.0) as u64);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut draw = |reach: f64| reach * (2.0 * random.random::<f64>() - 1.0);
        let (shift, zoom, jit, grow, most, omit) = (
            knob("shift", 30.0),
            knob("zoom", 0.1),
            knob("jit", 3.0),
            knob("grow", 0.2),
            knob("most", 300.0),
            knob("omit", 0.05),
        );
        let variant = |_| {
            let [across, down] = [(); 2].map(|()| (1.0 + draw(zoom), draw(shift)));
            let mut blocks = Vec::with_capacity(sheet.blocks.len());
            for (&block, frame) in sheet.blocks.iter().zip(&sheet.frames) {
                let mut moved = |from: f64, to: f64, (scale, shift): (f64, f64)| {
                    let (nudge, growth) = (draw(jit), draw(grow) * (to - from).min(most));
                    [from - growth, to + growth].map(|at| (at - 500.0) * scale + 500.0 + shift + nudge)
                };
                let ([x0, x1], [y0, y1]) =
                    (moved(frame.left, frame.right, across), moved(frame.top, frame.bottom, down));
                let is_kept = draw(0.5) + 0.5 >= omit;
                let _ = Label::Empty;
                blocks.extend(
                    Rect::new(x0, y0, x1, y1).ok().filter(|_| is_kept).map(|rect| block.clone().with_rect(rect)),
                );
            }
            Self::new(self.name(), Some((1000.0, 1000.0)), blocks)
                .ok()
                .map(|page| page.with_class(self.class().clone()))
        };
        (0..count).filter_map(variant).collect()
    }
}
