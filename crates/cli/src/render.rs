//! Writes scores and lines of CSV straight into a buffer, as `apply` has a row for every block.
//!
//! The text is what `format!` and the `csv` crate would give, and tests hold it to that.

use indubi::formats::text_cell;
use std::fmt::Write;

/// The most decimals for which scaling a score errs by less than [`NEAR_A_TIE`].
const MOST_DECIMALS: u32 = 9;
/// This near to halfway between two results, only exact arithmetic can tell which way to round.
const NEAR_A_TIE: f64 = 1e-6;

/// Adds a line of CSV, in which no cell is a formula to a spreadsheet.
pub fn push_csv_line(text: &mut String, cells: &[impl AsRef<str>]) {
    let start = text.len();
    push_cells(text, cells, String::push_str);
    // Hardly a cell needs quotes, and one look at the whole line is quicker than one at each cell.
    if count_marks(&text[start..]) >= cells.len() {
        text.truncate(start);
        push_cells(text, cells, push_quoted_if_needed);
    }
    // Readers pass over an empty line.
    if text.len() == start {
        text.push_str("\"\"");
    }
    text.push('\n');
}

fn push_cells(text: &mut String, cells: &[impl AsRef<str>], push: impl Fn(&mut String, &str)) {
    for (column, cell) in cells.iter().enumerate() {
        if column > 0 {
            text.push(',');
        }
        push(text, &text_cell(cell.as_ref()));
    }
}

fn push_quoted_if_needed(text: &mut String, cell: &str) {
    match count_marks(cell) {
        0 => text.push_str(cell),
        _ => text.extend(["\"", &cell.replace('"', "\"\""), "\""]),
    }
}

/// How many commas, quotes and line ends there are.
fn count_marks(text: &str) -> usize {
    let is_mark = |byte: u8| (byte == b',') | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    // With a count that fits a byte, the compiler tests many bytes at once.
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(is_mark(byte))).sum::<u8>();
    text.as_bytes().chunks(u8::MAX.into()).map(|chunk| usize::from(count(chunk))).sum()
}

/// Adds a score with at least six significant digits.
pub fn push_precisely(text: &mut String, score: f64) {
    match score {
        0.0 | 0.1.. => push_rounded(text, score, 6),
        1e-4.. => push_rounded(text, score, 9),
        _ => _ = write!(text, "{score:.5e}"),
    }
}

/// Adds a score with so many decimals.
pub fn push_rounded(text: &mut String, score: f64, decimals: u32) {
    let Some(mut units) = in_last_decimals(score, decimals) else {
        _ = write!(text, "{score:.*}", decimals as usize);
        return;
    };
    let mut digits = [0; MOST_DECIMALS as usize];
    let digits = &mut digits[..decimals as usize];
    for digit in digits.iter_mut().rev() {
        *digit = b'0' + (units % 10) as u8;
        units /= 10;
    }
    text.push_str(if units == 0 { "0." } else { "1." });
    text.extend(digits.iter().copied().map(char::from));
}

/// A score between 0 and 1 as a count of its last decimal, where one multiplication is sure to give it.
fn in_last_decimals(score: f64, decimals: u32) -> Option<u32> {
    if !(score.is_sign_positive() && score <= 1.0 && (1..=MOST_DECIMALS).contains(&decimals)) {
        return None;
    }
    let scaled = score * f64::from(10_u32.pow(decimals));
    let whole = scaled as u32;
    let past_halfway = scaled - f64::from(whole) - 0.5;
    (past_halfway.abs() > NEAR_A_TIE).then_some(whole + u32::from(past_halfway > 0.0))
}
