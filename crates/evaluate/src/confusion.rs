use std::collections::{BTreeMap, BTreeSet};

/// How often each true label met each decision. The empty string stands for no label, or a reject.
///
/// A ratio of nothing to nothing is 0, as with scikit-learn's `zero_division=0`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Confusion {
    rows: BTreeMap<String, BTreeMap<String, usize>>,
}

impl Confusion {
    /// With fewer examples than this, a label can hardly be both learned and tested, and its F1 is mostly chance.
    pub const COMMON: usize = 5;

    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts one example.
    pub fn add(&mut self, truth: &str, decided: &str) {
        *self.cell(truth, decided) += 1;
    }

    /// Counts the examples of `other` too.
    pub fn merge(&mut self, other: &Self) {
        for (truth, decided, count) in other.cells() {
            *self.cell(truth, decided) += count;
        }
    }

    /// The examples with this truth and this decision.
    pub fn count(&self, truth: &str, decided: &str) -> usize {
        self.rows.get(truth).and_then(|row| row.get(decided)).copied().unwrap_or(0)
    }

    /// The cells that are not zero, as truth, decision and count, in sorted order.
    pub fn cells(&self) -> impl Iterator<Item = (&str, &str, usize)> {
        self.rows.iter().flat_map(|(truth, row)| row.iter().map(move |(decided, &count)| (&**truth, &**decided, count)))
    }

    /// The labels that occur as a truth or a decision, sorted, without the empty one.
    pub fn labels(&self) -> Vec<&str> {
        let labels: BTreeSet<&str> = self.cells().flat_map(|(truth, decided, _)| [truth, decided]).collect();
        labels.into_iter().filter(|label| !label.is_empty()).collect()
    }

    /// One label against all the others. The empty label gives the figures for rejection.
    pub fn label(&self, label: &str) -> LabelCounts {
        LabelCounts {
            right: self.count(label, label),
            support: self.rows.get(label).map_or(0, |row| row.values().sum()),
            decided: self.rows.values().filter_map(|row| row.get(label)).sum(),
        }
    }

    /// All examples.
    pub fn total(&self) -> usize {
        self.sum(|_, _| true)
    }

    /// The examples decided wrongly: omissions and commissions together.
    pub fn errors(&self) -> usize {
        self.sum(|truth, decided| truth != decided)
    }

    /// The labelled examples that were left without a label.
    pub fn omissions(&self) -> usize {
        self.sum(|truth, decided| truth != decided && decided.is_empty())
    }

    /// The examples, labelled or not, that were given a wrong label.
    pub fn commissions(&self) -> usize {
        self.sum(|truth, decided| truth != decided && !decided.is_empty())
    }

    /// The share of examples decided rightly, those rightly left without a label included.
    pub fn accuracy(&self) -> f64 {
        ratio(self.total() - self.errors(), self.total())
    }

    /// The mean F1, from 0 to 1, of the labels that occur as a truth, without the empty one.
    pub fn macro_f1(&self) -> f64 {
        self.mean_f1(&self.labels_with(1))
    }

    /// The labels that are the truth of at least [`COMMON`](Self::COMMON) examples, sorted, without the empty one.
    pub fn common_labels(&self) -> Vec<&str> {
        self.labels_with(Self::COMMON)
    }

    /// The mean F1 of the [common labels](Self::common_labels), if there are any.
    pub fn common_macro_f1(&self) -> Option<f64> {
        Some(self.common_labels()).filter(|labels| !labels.is_empty()).map(|labels| self.mean_f1(&labels))
    }

    /// The truth that most examples have, which may be the empty one; of equals, the first by name.
    pub fn commonest(&self) -> Option<&str> {
        self.rows.iter().rev().max_by_key(|(_, row)| row.values().sum::<usize>()).map(|(truth, _)| &**truth)
    }

    /// The accuracy of always guessing the [commonest](Self::commonest) truth.
    pub fn baseline_accuracy(&self) -> f64 {
        ratio(self.commonest().map_or(0, |truth| self.label(truth).support()), self.total())
    }

    /// The labels that are the truth of at least so many examples, sorted, without the empty one.
    pub fn labels_with(&self, examples: usize) -> Vec<&str> {
        let frequent =
            self.rows.iter().filter(|(truth, row)| !truth.is_empty() && row.values().sum::<usize>() >= examples);
        frequent.map(|(truth, _)| &**truth).collect()
    }

    fn mean_f1(&self, labels: &[&str]) -> f64 {
        labels.iter().fold(0.0, |sum, label| sum + self.label(label).f1()) / labels.len().max(1) as f64
    }

    fn cell(&mut self, truth: &str, decided: &str) -> &mut usize {
        self.rows.entry(truth.to_owned()).or_default().entry(decided.to_owned()).or_default()
    }

    fn sum(&self, keep: impl Fn(&str, &str) -> bool) -> usize {
        self.cells().filter(|(truth, decided, _)| keep(truth, decided)).map(|(_, _, count)| count).sum()
    }
}

impl<T: AsRef<str>, D: AsRef<str>> Extend<(T, D)> for Confusion {
    /// Counts pairs of truth and decision.
    fn extend<I: IntoIterator<Item = (T, D)>>(&mut self, pairs: I) {
        for (truth, decided) in pairs {
            self.add(truth.as_ref(), decided.as_ref());
        }
    }
}

/// How one label of a [`Confusion`] fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct LabelCounts {
    right: usize,
    support: usize,
    decided: usize,
}

impl LabelCounts {
    /// The examples that have the label and were given it.
    pub fn right(&self) -> usize {
        self.right
    }

    /// The examples that have the label.
    pub fn support(&self) -> usize {
        self.support
    }

    /// The examples that were given the label.
    pub fn decided(&self) -> usize {
        self.decided
    }

    /// Of those given the label, the share that have it.
    pub fn precision(&self) -> f64 {
        ratio(self.right, self.decided)
    }

    /// Of those that have the label, the share that were given it.
    pub fn recall(&self) -> f64 {
        ratio(self.right, self.support)
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(&self) -> f64 {
        ratio(2 * self.right, self.support + self.decided)
    }
}

fn ratio(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}
