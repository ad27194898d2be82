//! Which page would teach the most.

use indubi::layout::{Block, Kind, Page};
use indubi::{CLASS, LABEL, Labeller, Model};
use rayon::prelude::*;
use std::collections::HashMap;

/// The most blocks of a page that are compared with those of other pages.
const COMPARED: usize = 100;

/// A block's place, size and sort of text, scaled so that distances between them mean something.
type Look = [f32; 8];

/// A model's doubt about a page, and the rarity of what it sees there.
#[derive(Clone, Copy, Debug)]
pub struct Opinion {
    doubt: f64,
    rarity: f64,
}

/// Ranks the pages that could be labelled next, by what a model makes of them and by how they differ from those that
/// are done.
///
/// The model may lag behind those pages, so that nobody waits for it. The second part is always up to date.
#[derive(Clone, Debug)]
pub struct Chooser {
    candidates: Vec<Candidate>,
}

#[derive(Clone, Debug)]
struct Candidate {
    /// Each with its squared distance to the nearest block that is done.
    looks: Vec<(Look, f32)>,
    doubt: f64,
    rarity: f64,
}

/// What speaks for labelling a page.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Merit {
    /// How many mistakes the model expects to make on it.
    pub doubt: f64,
    /// How much it seems to hold of the labels that have few examples.
    pub rarity: f64,
    /// How far its blocks are from any that are done.
    pub novelty: f64,
}

impl Merit {
    /// The one number by which the studio chooses.
    pub fn total(self) -> f64 {
        self.doubt * self.rarity * self.novelty
    }
}

impl Chooser {
    /// The most pages that it should be given, since each is decided anew after every page.
    pub const MOST: usize = 500;

    /// Before any page is done.
    pub fn new(candidates: &[&Page]) -> Self {
        let candidate =
            |page: &&Page| Candidate { looks: looks(page).map(|look| (look, 1.0)).collect(), doubt: 1.0, rarity: 1.0 };
        Self { candidates: candidates.iter().map(candidate).collect() }
    }

    /// Takes note of a page that is done.
    pub fn see(&mut self, done: &Page) {
        let done: Vec<Look> = looks(done).collect();
        for (look, nearest) in self.candidates.iter_mut().flat_map(|candidate| &mut candidate.looks) {
            let distance = |other: &Look| look.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum::<f32>();
            *nearest = done.iter().map(distance).fold(*nearest, f32::min);
        }
    }

    /// The doubt and the rarity of each candidate, for [`hear`](Self::hear), by a model learned from `taught`.
    pub fn ask(
        model: &Model,
        labeller: &Labeller,
        taught: &[&Page],
        candidates: &[&Page],
    ) -> Result<Vec<Opinion>, indubi::Error> {
        let mut examples: HashMap<(&str, &str), f64> = HashMap::new();
        for page in taught {
            let labels = page.blocks().iter().map(|block| (LABEL, block.label().as_str()));
            labels.chain([(CLASS, page.class().as_str())]).for_each(|key| *examples.entry(key).or_default() += 1.0);
        }
        let opinion = |page: &&Page| {
            let answers = labeller.decide(page)?;
            let decisions = answers.blocks().iter().map(|it| (LABEL, it)).chain(answers.class().map(|it| (CLASS, it)));
            let (mut doubt, mut values) = (0.0, Vec::new());
            for (concept, decision) in decisions {
                doubt += 1.0 - model.certainty(concept, decision);
                values.push((concept, decision.value().text()));
            }
            values.sort_unstable();
            values.dedup();
            let rarity =
                |(concept, value): &(&str, String)| 1.0 / (1.0 + examples.get(&(concept, value)).unwrap_or(&0.0));
            Ok(Opinion { doubt, rarity: values.iter().map(rarity).sum() })
        };
        candidates.par_iter().map(opinion).collect()
    }

    /// Takes note of what a new model thinks.
    pub fn hear(&mut self, opinions: &[Opinion]) {
        for (candidate, Opinion { doubt, rarity }) in self.candidates.iter_mut().zip(opinions) {
            // A model that is sure of everything must leave the choice to novelty.
            (candidate.doubt, candidate.rarity) = (doubt + 0.01, rarity + 0.01);
        }
    }

    /// The position of the open candidate with the most `worth`.
    pub fn best(&self, is_open: impl Fn(usize) -> bool, worth: impl Fn(Merit) -> f64) -> Option<usize> {
        let open = self.candidates.iter().enumerate().filter(|(at, _)| is_open(*at));
        let rated = open.map(|(at, &Candidate { ref looks, doubt, rarity })| {
            let far: f64 = looks.iter().map(|look| f64::from(look.1).sqrt()).sum();
            (at, worth(Merit { doubt, rarity, novelty: far / (looks.len().max(1) as f64).sqrt() }))
        });
        rated.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
    }
}

fn looks(page: &Page) -> impl Iterator<Item = Look> {
    let look = |block: &Block| {
        let (rect, text) = (block.rect(), block.text());
        let [left, right] = [rect.x0(), rect.x1()].map(|x| (x / page.width()).clamp(0.0, 1.0));
        let [top, bottom] = [rect.y0(), rect.y1()].map(|y| (y / page.height()).clamp(0.0, 1.0));
        let characters = text.chars().count() as f64;
        let digits = text.chars().filter(|c| c.is_numeric()).count() as f64 / characters.max(1.0);
        let size = |side: f64| (side + 0.01).ln() / 8.0;
        let is_text = f64::from(block.kind() == Kind::Text);
        let (x, y) = (left.midpoint(right), top.midpoint(bottom));
        [x, y, size(right - left), size(bottom - top), top, characters.ln_1p() / 16.0, digits / 4.0, is_text / 2.0]
            .map(|it| it as f32)
    };
    page.blocks().iter().step_by(page.blocks().len().div_ceil(COMPARED).max(1)).map(look)
}
