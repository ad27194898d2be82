//! Frames that keep what they were made of.

use super::{group, merged, page_order, renamed};
use indubi_layout::Block;

/// The [`frames`](super::frames) of lines of text, each with those that it was made of as its [lines](Block::lines).
pub fn frames_with_lines(mut lines: Vec<Block>) -> Vec<Block> {
    lines.sort_by(page_order);
    let frame = |members: Vec<usize>| {
        let members: Vec<&Block> = members.into_iter().map(|at| &lines[at]).collect();
        Some((merged(&members)?, members))
    };
    let mut frames: Vec<_> = group(&lines, &[]).into_iter().filter_map(frame).collect();
    frames.sort_by(|(a, _), (b, _)| page_order(a, b));
    let numbered = frames.into_iter().zip(1..).map(|((frame, members), number)| {
        renamed(&frame, format!("b{number}")).with_lines(members.into_iter().cloned().collect())
    });
    numbered.collect()
}
