//! What holds for every kind of sample.

use indubi_layout::{Block, Kind, Page};
use indubi_samples::{form, letters, office};

fn all(seed: u64) -> Vec<Page> {
    let (train, test) = office(seed);
    [letters(60, seed), train, test, vec![form(0, 5, seed), form(1, 30, seed), form(2, 170, seed)]].concat()
}

fn corners(block: &Block) -> [f64; 4] {
    [block.rect().x0(), block.rect().y0(), block.rect().x1(), block.rect().y1()]
}

#[test]
fn blocks_lie_apart_within_the_page_on_whole_numbers() {
    for seed in 0..100 {
        for page in all(seed) {
            for (at, block) in page.blocks().iter().enumerate() {
                let [x0, y0, x1, y1] = corners(block);
                assert!(0.0 <= x0 && x0 < x1 && x1 <= page.width(), "seed {seed}: {block:?}");
                assert!(0.0 <= y0 && y0 < y1 && y1 <= page.height(), "seed {seed}: {block:?}");
                assert!(corners(block).iter().all(|edge| edge.fract() == 0.0));
                assert_eq!(block.kind() == Kind::Text, !block.text().is_empty() && block.font_size().is_some());
                let clash = page.blocks()[..at].iter().find(|other| other.rect().overlap(&block.rect()) > 0.0);
                assert_eq!(clash, None, "seed {seed}: {block:?}");
            }
        }
    }
}

/// Fixtures and published figures rest on these pages. If the hash changes on purpose, make those again.
#[test]
fn a_seed_gives_the_same_pages_for_good() {
    let hash = |seed| {
        let mut text = String::new();
        for page in all(seed) {
            text += &format!("{} {} {} {}\n", page.name(), page.class().as_str(), page.width(), page.height());
            for block in page.blocks() {
                let style = (corners(block), block.kind().name(), block.font_size(), block.bold());
                text += &format!("{} {style:?} {} {}\n", block.id(), block.text(), block.label().as_str());
            }
        }
        text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(1_000_003).wrapping_add(byte.into()))
    };
    assert_eq!(hash(0), 7_602_476_737_106_973_833);
    assert_ne!(hash(0), hash(1));
}
