//! The ids in the cells of `parent` and `links`, as people and programs write them.

use hashbrown::HashMap;
use std::borrow::Borrow;
use std::hash::Hash;

/// The ids of a page's rows.
pub(super) struct Ids<S>(HashMap<S, usize>);

impl<S: Borrow<str> + Eq + Hash> Ids<S> {
    pub fn new(ids: impl Iterator<Item = S>) -> Self {
        Self(ids.zip(0..).collect())
    }

    /// The position of the row with this id.
    pub fn exactly(&self, id: &str) -> Option<usize> {
        self.0.get(id).copied()
    }

    /// The same for an id that a spreadsheet may have respelled.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.exactly(id).or_else(|| self.exactly(without_decimals(id)))
    }

    /// The ids in a cell. Since an id may itself hold a space or a comma, the parting that finds them all is taken.
    pub fn listed<'c>(&self, cell: &'c str) -> Vec<&'c str> {
        let partings: [&dyn Fn() -> Vec<&'c str>; 5] = [
            &|| self.0.contains_key(cell).then_some(cell).into_iter().collect(),
            &|| cell.split_whitespace().filter(|_| !cell.contains(',')).collect(),
            &|| cell.split([',', ';']).map(str::trim).collect(),
            &|| cell.split_whitespace().collect(),
            &|| cell.split(';').map(str::trim).collect(),
        ];
        let are_found = |ids: &Vec<&str>| !ids.is_empty() && ids.iter().all(|id| self.find(id).is_some());
        partings.iter().map(|parting| parting()).find(are_found).unwrap_or_else(|| loosely_parted(cell).collect())
    }
}

/// The words of a cell, also where it is a list as Python or JSON writes one.
pub(super) fn loosely_parted(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|c: char| c.is_whitespace() || ",;|[]'\"".contains(c)).filter(|word| !word.is_empty())
}

/// `3` for `3.0` or `3,00`, as whole numbers are saved from a column with gaps.
pub(super) fn without_decimals(cell: &str) -> &str {
    let is_number = |whole: &&str| !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    let whole = ["0", "00"].iter().find_map(|zeros| cell.strip_suffix(zeros)?.strip_suffix(['.', ',']));
    whole.filter(is_number).unwrap_or(cell)
}
