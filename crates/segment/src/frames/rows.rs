//! The lines of a frame in reading order.

use super::Line;
use crate::geometry::down;
use indubi_layout::Rect;

/// The parts of one printed line, from the left.
pub(super) struct Row<'a> {
    pub lines: Vec<&'a Line>,
    pub rect: Rect,
    /// That of its longest part.
    pub middle: f64,
    /// That of its longest part.
    pub size: f64,
}

impl Row<'_> {
    /// Positions among the page's words, in reading order.
    pub fn words(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().flat_map(|line| &line.words).copied()
    }
}

/// The rows that the lines form, from the top.
pub(super) fn rows<'a>(lines: &[&'a Line]) -> Vec<Row<'a>> {
    let mut lines = lines.to_vec();
    lines.sort_by(|a, b| a.middle.total_cmp(&b.middle));
    let mut rows: Vec<(&Line, Row)> = Vec::new();
    for line in lines {
        let is_scrap = |a: &Line, b: &Line| a.size < 0.6 * b.size && down(&a.rect, &b.rect) > -0.3 * b.size;
        match rows.last_mut() {
            Some((main, row)) if main.is_level_with(line) || is_scrap(main, line) || is_scrap(line, main) => {
                row.lines.push(line);
                row.rect = row.rect.union(&line.rect);
                if line.rect.width() > main.rect.width() {
                    (*main, row.middle, row.size) = (line, line.middle, line.size);
                }
            }
            _ => rows.push((line, Row { lines: vec![line], rect: line.rect, middle: line.middle, size: line.size })),
        }
    }
    rows.iter_mut().for_each(|(_, row)| row.lines.sort_by(|a, b| a.rect.x0().total_cmp(&b.rect.x0())));
    rows.into_iter().map(|(_, row)| row).collect()
}
