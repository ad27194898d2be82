//! Pages that a collection might have, crossed from the few that it is known to have.

use super::frame::Frame;
use super::scaled::ScaledPage;
use crate::document::Standing;
use crate::{Block, Page, Rect};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;

/// How far a block may move towards its partner. Past 1 it overshoots, since new pages go beyond the known ones.
const MOST_WAY: f64 = 1.3;
/// How far its size may, so that it stays near that of the text that it has.
const MOST_RESIZING: f64 = 0.6;

/// A block with its box in thousandths of its page.
#[derive(Clone, Copy)]
struct Placed<'a> {
    block: &'a Block,
    frame: Frame,
    standing: Standing,
}

/// Pages without answers, with so many blocks together. Each is one of the labelled `pages`, taken in turn, in which every
/// block is crossed with a block of the same label from any of them.
pub fn hybrids(pages: &[&Page], blocks: usize) -> Vec<Page> {
    let scaled: Vec<ScaledPage> =
        pages.iter().filter(|page| page.is_labelled()).map(|it| ScaledPage::new(it)).collect();
    let mut by_label = BTreeMap::<&str, Vec<Placed>>::new();
    for placed in scaled.iter().flat_map(placed_blocks) {
        by_label.entry(placed.block.label().as_str()).or_default().push(placed);
    }
    let (mut random, mut made, mut hybrids) = (ChaCha8Rng::seed_from_u64(0), 0, Vec::new());
    for page in scaled.iter().cycle() {
        if made >= blocks {
            break;
        }
        made += page.blocks.len();
        let cross = |own: Placed| crossed(own, *by_label[own.block.label().as_str()].choose(&mut random)?, &mut random);
        let (blocks, standings) = placed_blocks(page).filter_map(cross).unzip();
        let hybrid = Page::new("hybrid", Some((1000.0, 1000.0)), blocks).map(|it| it.in_place_of(page.page, standings));
        hybrids.extend(hybrid.into_iter().flat_map(|page| page.without_answers().variants(1)));
    }
    hybrids
}

fn placed_blocks<'a>(page: &ScaledPage<'a>) -> impl Iterator<Item = Placed<'a>> {
    let standings = (0..page.blocks.len()).map(|block| page.known_standing(block));
    page.blocks.iter().zip(&page.frames).zip(standings).map(|((&block, &frame), standing)| Placed {
        block,
        frame,
        standing,
    })
}

/// A block that lies between two, with the content and the standing of either.
fn crossed(own: Placed, partner: Placed, random: &mut ChaCha8Rng) -> Option<(Block, Standing)> {
    let (source, other) = if random.random() { (own, partner) } else { (partner, own) };
    let mut between = |from: f64, to: f64, most: f64| from + (to - from) * most * random.random::<f64>();
    let x = between(own.frame.x(), partner.frame.x(), MOST_WAY);
    let y = between(own.frame.y(), partner.frame.y(), MOST_WAY);
    let width = between(source.frame.width(), other.frame.width(), MOST_RESIZING);
    let height = between(source.frame.height(), other.frame.height(), MOST_RESIZING);
    let rect = Rect::new(x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0).ok()?;
    Some((source.block.clone().with_id(own.block.id()).with_rect(rect).with_lines(Vec::new()), source.standing))
}
