const BINS: usize = 10;

/// Probabilities are summed as whole multiples of 1 / `ONE`, so that the order of adding and merging cannot matter.
const ONE: u128 = 1 << 52;

/// Whether decisions are right as often as their probabilities say.
///
/// ```
/// let mut calibration = indubi_evaluate::Calibration::new();
/// calibration.add(0.75, true);
/// calibration.add(0.75, false);
/// assert_eq!(calibration.expected_error(), 0.25);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calibration {
    total: usize,
    /// For each bin, the right decisions less the sum of the probabilities.
    surplus: [i128; BINS],
}

impl Calibration {
    /// No decisions yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts one decision. A probability outside 0 to 1 counts as the nearer end, and NaN as 0.
    pub fn add(&mut self, probability: f64, right: bool) {
        let probability = if probability.is_nan() { 0.0 } else { probability.clamp(0.0, 1.0) };
        let bin = ((probability * BINS as f64) as usize).min(BINS - 1);
        self.surplus[bin] += ((f64::from(right) - probability) * ONE as f64) as i128;
        self.total += 1;
    }

    /// Counts the decisions of `other` too.
    pub fn merge(&mut self, other: &Self) {
        self.total += other.total;
        for (mine, theirs) in self.surplus.iter_mut().zip(other.surplus) {
            *mine += theirs;
        }
    }

    /// All decisions.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The expected calibration error: the gap between accuracy and mean probability in each of ten bins of equal
    /// width, weighted by the bin's share of the decisions. A bin holds its lower edge. Without decisions it is 0.
    pub fn expected_error(&self) -> f64 {
        let gaps: u128 = self.surplus.iter().map(|surplus| surplus.unsigned_abs()).sum();
        gaps as f64 / ONE as f64 / self.total.max(1) as f64
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Calibration {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Calibration", 2)?;
        fields.serialize_field("total", &self.total)?;
        fields.serialize_field("expected_error", &self.expected_error())?;
        fields.end()
    }
}
