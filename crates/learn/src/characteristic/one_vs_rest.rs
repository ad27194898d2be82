//! The examples on which one class is learned, and how well they match some literals.

use super::space::Space;
use super::tuning::{SCORING, TRAITS};
use indubi_logic::{Clause, Literal, Matching};
use indubi_matching::{Matcher, Pattern};

pub(super) struct OneVsRest<'a> {
    pub space: &'a Space<'a>,
    pub head: Literal,
    pub matching: Matching,
    /// The most literals in a clause.
    pub literals: usize,
    /// Positions in the space.
    pub rows: Vec<usize>,
    /// For each row, whether it is of the class.
    pub own: Vec<bool>,
    /// The rows that are.
    pub members: Vec<usize>,
}

impl OneVsRest<'_> {
    /// How many members an interval holds.
    pub fn quorum(&self) -> usize {
        (TRAITS.quorum * self.members.len() as f64).ceil() as usize
    }

    /// What a row's score adds to the margin, which is the mean score in the class less that outside.
    pub fn share(&self, row: usize) -> f32 {
        let (own, all) = (self.members.len() as f32, self.rows.len() as f32);
        1.0 / if self.own[row] { own } else { own - all }
    }

    /// The sharpened scores of some rows. `None` if the literals make no clause.
    pub fn scores(&self, matcher: &mut Matcher, body: &[Literal], rows: &[usize]) -> Option<Vec<f32>> {
        let clause = Clause::new(self.head.clone(), body.to_vec()).ok()?;
        let pattern = Pattern::new(&self.space.schema, &clause).ok()?;
        let score =
            |&row: &usize| matcher.score([&pattern], self.space.examples[row], &[], self.matching, SCORING.cutoff);
        Some(rows.iter().map(score).map(|score| score.value().powi(SCORING.sharpness) as f32).collect())
    }
}
