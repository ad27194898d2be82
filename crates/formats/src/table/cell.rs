//! Text and labels as cells hold them.

use indubi_layout::Label;
use indubi_sheet::is_gap;
use std::borrow::{Borrow, Cow};

/// `text` for a CSV cell, with an apostrophe in front if a spreadsheet would run it as a formula.
///
/// The block table's reader takes the apostrophe off again. Quoting is left to the CSV writer.
///
/// ```
/// assert_eq!(indubi_formats::text_cell("=A1"), "'=A1");
/// assert_eq!(indubi_formats::text_cell("-12.5"), "-12.5");
/// ```
#[inline]
pub fn text_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`text_cell`].
#[inline]
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Text that only looks guarded is guarded too, so that it comes back as it was.
fn needs_guard(text: &str) -> bool {
    if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['\t', '\r'])
        || bare.trim_start().starts_with(['=', '+', '-', '@']) && !bare.parse().is_ok_and(f64::is_finite)
}

/// A label or a class for a cell. One that would be read as a gap gets an apostrophe in front too.
pub(super) fn name_cell(label: &Label) -> Cow<'_, str> {
    label.name().map_or(label.as_str().into(), id_cell)
}

/// The same for the name of a document or the id of a block.
pub(super) fn id_cell(id: &str) -> Cow<'_, str> {
    if is_no_name(id.trim_start_matches('\'')) { format!("'{id}").into() } else { text_cell(id) }
}

/// Ids with spaces between them, or with semicolons if one holds a space itself.
pub(super) fn links_text(ids: &[impl Borrow<str>]) -> String {
    let has_space = ids.iter().any(|id| id.borrow().contains(char::is_whitespace));
    ids.join(if has_space { "; " } else { " " })
}

/// The same for a file.
pub(super) fn links_cell(ids: &[impl Borrow<str>]) -> String {
    id_cell(&links_text(ids)).into_owned()
}

/// Undoes [`name_cell`].
pub(super) fn unguarded_name(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| is_no_name(name.trim_start_matches('\''))).unwrap_or_else(|| unguarded(cell))
}

/// Whether a cell is written in place of an empty one, as R writes `NA` and people a dash.
pub(super) fn is_no_name(cell: &str) -> bool {
    !cell.is_empty() && is_gap(cell) || matches!(cell, "-" | "–" | "—")
}
