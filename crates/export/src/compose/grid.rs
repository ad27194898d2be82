//! The rows and columns of a table, from the boxes of the lines in its cells.

use super::lines::{Line, Piece};
use super::words::Lexicon;
use crate::order::{Frame, Span, quantile};

/// Lines that would make more columns than this are written one a row.
const MOST_COLUMNS: usize = 64;
/// In line heights: rows are further apart than the lines of a cell by at least this.
const PADDING: f64 = 0.2;

struct Cell<'a> {
    text: &'a str,
    frame: Frame,
}

/// Cells side by side: a row, or one line of it.
struct Tier<'a> {
    cells: Vec<Cell<'a>>,
    y: Span,
}

/// The cells, row by row. Without lines, the table's text is one column.
pub(super) fn grid<'a>(piece: &'a Piece<'_>, lexicon: &mut Lexicon) -> Vec<Vec<String>> {
    let cell = |line: &'a Line<'_>| Some(Cell { text: &line.text, frame: line.frame? });
    let tiers = tiers(piece.lines.iter().filter_map(cell).collect());
    let columns = columns(&tiers);
    if columns.is_empty() || columns.len() > MOST_COLUMNS {
        return piece.texts().map(|text| vec![text.to_owned()]).collect();
    }
    let column_of = |cell: &Cell<'_>| columns.partition_point(|it| it.end <= cell.frame.x.start).min(columns.len() - 1);
    let gaps: Vec<f64> = tiers.windows(2).map(|pair| pair[1].y.start - pair[0].y.end).collect();
    let line = piece.line_height().unwrap_or(0.0);
    let leading = gaps.iter().copied().fold(f64::INFINITY, f64::min) + PADDING * line;
    let are_rows_padded = gaps.iter().any(|&gap| gap > leading);

    let mut rows: Vec<Vec<String>> = Vec::new();
    for (at, tier) in tiers.iter().enumerate() {
        let is_close = at > 0 && gaps[at - 1] <= leading.min(line / 2.0);
        let has_own_stub = tier.cells.iter().any(|cell| column_of(cell) == 0);
        let is_full = tier.cells.len() >= columns.len();
        if !is_close || has_own_stub && (is_full || !are_rows_padded) {
            rows.push(vec![String::new(); columns.len()]);
        }
        let row = rows.len() - 1;
        tier.cells.iter().for_each(|cell| lexicon.append(&mut rows[row][column_of(cell)], cell.text));
    }
    rows
}

fn tiers(mut cells: Vec<Cell<'_>>) -> Vec<Tier<'_>> {
    cells.sort_by(|a, b| a.frame.y.middle().total_cmp(&b.frame.y.middle()));
    let mut tiers: Vec<Tier<'_>> = Vec::new();
    for cell in cells {
        match tiers.last_mut().filter(|tier| cell.frame.y.middle() <= tier.y.end) {
            Some(tier) => tier.cells.push(cell),
            None => tiers.push(Tier { y: cell.frame.y, cells: vec![cell] }),
        }
    }
    tiers.iter_mut().for_each(|tier| tier.cells.sort_by(|a, b| a.frame.x.start.total_cmp(&b.frame.x.start)));
    tiers
}

/// The stretches that the fuller tiers cover. The others may have cells that span columns.
fn columns(tiers: &[Tier<'_>]) -> Vec<Span> {
    let usual = quantile(tiers.iter().map(|tier| tier.cells.len() as f64), 0.75).unwrap_or(0.0);
    let fuller = tiers.iter().filter(|tier| tier.cells.len() as f64 >= usual);
    let mut spans: Vec<Span> = fuller.flat_map(|tier| &tier.cells).map(|cell| cell.frame.x).collect();
    spans.sort_by(|a, b| a.start.total_cmp(&b.start));
    let mut columns: Vec<Span> = Vec::new();
    for span in spans {
        match columns.last_mut().filter(|column| span.start < column.end) {
            Some(column) => *column = column.union(span),
            None => columns.push(span),
        }
    }
    columns
}
