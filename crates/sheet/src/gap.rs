//! The cells that hold no value.

use crate::column_name;
use crate::spelling::folded;
use std::collections::HashSet;

/// What people type for a gap. Among categories, each may be one.
const PLACEHOLDERS: [&str; 12] =
    ["na", "n/a", "n.a.", "n.a", "nan", "nat", "null", "none", "nil", "missing", "unknown", "n.d."];
/// The most letters in a code such as `EU` or `LATAM`.
const LONGEST_CODE: usize = 5;

/// Whether a trimmed cell is a gap in a column of any kind. For `NA`, see [`na_is_a_code`].
#[inline]
pub fn is_gap(cell: &str) -> bool {
    // As spreadsheets, R, pandas and databases write it.
    matches!(cell, "" | "NA" | "N/A" | "n/a" | "#N/A" | "#NA" | "<NA>" | "NaN" | "nan" | "NULL" | "null" | "\\N")
}

/// Whether a trimmed cell is a gap in a column of numbers, dates or truth values: a dash, a word such as `none`, or
/// the error of a formula.
pub fn is_placeholder(cell: &str) -> bool {
    let is_marks = cell.chars().all(|c| "-–—−.?_…".contains(c));
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    is_gap(cell) || is_marks || is_error || PLACEHOLDERS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether `NA` is a category in a column of these cells, as it is beside `EU` and `APAC`, and not R's gap.
pub fn na_is_a_code<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let is_code = |cell: &str| {
        let is_truth = ["YES", "NO", "TRUE", "FALSE"].contains(&cell);
        (2..=LONGEST_CODE).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_uppercase()) && !is_truth
    };
    let others = cells.into_iter().filter(|cell| !is_gap(cell) && *cell != "?");
    let (codes, rest): (HashSet<&str>, HashSet<&str>) = others.partition(|cell| is_code(cell));
    // One `Apac` among the `APAC` must not turn every `NA` into a gap.
    let is_mistyped_code = |cell: &&str| {
        let code = folded(cell).to_uppercase();
        code == "NA" || codes.contains(code.as_str())
    };
    !codes.is_empty() && rest.iter().all(is_mistyped_code)
}

/// Whether this is what a spreadsheet's row of totals starts with.
pub fn is_totals(cell: &str) -> bool {
    ["total", "totals", "grand_total", "sum"].contains(&&*column_name(cell))
}

/// The name of the descriptor that says whether a column has a gap.
pub fn gap_descriptor(column: &str) -> String {
    format!("{column}_is_missing")
}
