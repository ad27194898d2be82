//! Tests of the public interface. All pages are generated.

mod carry;
mod frames;
mod scan;

use indubi_layout::{Block, Rect};

fn block([x0, y0, x1, y1]: [f64; 4]) -> Block {
    Block::new("", Rect::new(x0, y0, x1, y1).unwrap())
}
