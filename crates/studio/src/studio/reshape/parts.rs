//! What every edit needs: new ids, and blocks made of lines.

use super::cut;
use indubi::layout::{Block, Label, Page, Rect};
use std::collections::HashSet;

/// All that the page's blocks and lines have had.
pub(super) struct Ids(HashSet<String>);

impl Ids {
    pub fn of(page: &Page) -> Self {
        Self(page.blocks().iter().chain(page.lines()).map(|it| it.id().to_owned()).collect())
    }

    /// `stem-2`, or the first that is free after it.
    pub fn fresh(&mut self, stem: &str) -> String {
        let id = (2..).map(|number| format!("{stem}-{number}")).find(|id| !self.0.contains(id)).unwrap_or_default();
        self.0.insert(id.clone());
        id
    }

    /// The block's lines. A text without any becomes one, since beside other lines it would not be written.
    pub fn lines_of(&mut self, block: &Block) -> Vec<Block> {
        if !block.lines().is_empty() || block.text().is_empty() {
            return lines_with_text(block);
        }
        vec![Block::new(self.fresh(block.id()), block.rect()).with_text(block.text()).with_label(Label::Unjudged)]
    }
}

pub(super) fn centre(rect: Rect) -> [f64; 2] {
    [rect.x0().midpoint(rect.x1()), rect.y0().midpoint(rect.y1())]
}

pub(super) fn holds(rect: Rect, line: &Block) -> bool {
    let [x, y] = centre(line.rect());
    (rect.x0()..=rect.x1()).contains(&x) && (rect.y0()..=rect.y1()).contains(&y)
}

pub(super) fn bounds(blocks: &[Block]) -> Option<Rect> {
    blocks.iter().map(Block::rect).reduce(|all, rect| all.union(&rect))
}

/// The block or line in another box, which its outline and its baseline no longer fit.
pub(super) fn boxed(block: Block, rect: Rect) -> Block {
    block.with_rect(rect).with_outline(Vec::new()).with_baseline(Vec::new())
}

/// The block with these lines and their text.
pub(super) fn holding(block: Block, lines: Vec<Block>) -> Block {
    let texts: Vec<&str> = lines.iter().map(Block::text).filter(|text| !text.is_empty()).collect();
    block.with_text(texts.join("\n")).with_lines(lines)
}

/// A block's lines. If only the block has a text, they get their shares of it, so that it goes where they do.
pub(super) fn lines_with_text(block: &Block) -> Vec<Block> {
    let (lines, mut rest) = (block.lines(), block.text());
    if lines.iter().any(|line| !line.text().is_empty()) {
        return lines.to_vec();
    }
    let with_share = |(done, line): (usize, &Block)| {
        let share;
        [share, rest] = cut::divided(rest, 1.0 / (lines.len() - done) as f64);
        line.clone().with_text(share)
    };
    lines.iter().enumerate().map(with_share).collect()
}
