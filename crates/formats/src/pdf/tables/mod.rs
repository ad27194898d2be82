//! Ruled tables: grids, and tables with rules across them only.

mod band;
mod grids;

use super::measure::hull;
use super::ruling::Ruling;
use super::shapes::Shape;
use super::text::{Phrase, reads_from_the_right};
use band::Band;
use hayro_interpret::kurbo::Rect;
use indubi_layout::Kind;

/// How many points apart rules may be and still meet, or make one double rule.
const SLACK: f64 = 3.0;

pub(super) struct Table {
    pub rect: Rect,
    /// Row by row, and in a row cell by cell.
    pub lines: Vec<Phrase>,
}

/// Whether a shape is one of the rules of the table with this box.
pub(super) fn takes_in(table: Rect, shape: &Shape) -> bool {
    matches!(shape.kind, Kind::HorLine | Kind::VerLine) && table.inflate(SLACK, SLACK).contains_rect(shape.rect)
}

/// Finds the tables, and takes their text out of `phrases`.
pub(super) fn take(phrases: &mut Vec<Phrase>, ruling: &Ruling, drawings: &[Rect]) -> Vec<Table> {
    if ruling.across.len() + ruling.down.len() < 2 {
        return Vec::new();
    }
    let mut page = Page::new(phrases, ruling, drawings);
    for grid in grids::grids(ruling) {
        page.try_grid(grid);
    }
    for rules in grids::ladders(ruling) {
        page.try_ladder(&rules);
    }
    let Page { tables, is_taken, .. } = page;
    let mut is_taken = is_taken.into_iter();
    phrases.retain(|_| is_taken.next() == Some(false));
    tables
}

struct Page<'a> {
    phrases: &'a [Phrase],
    /// Positions in `phrases`, from the top.
    from_the_top: Vec<usize>,
    is_taken: Vec<bool>,
    ruling: &'a Ruling,
    drawings: &'a [Rect],
    tables: Vec<Table>,
}

impl<'a> Page<'a> {
    fn new(phrases: &'a [Phrase], ruling: &'a Ruling, drawings: &'a [Rect]) -> Self {
        let mut from_the_top: Vec<usize> = (0..phrases.len()).collect();
        from_the_top.sort_by(|&a, &b| phrases[a].rect.center().y.total_cmp(&phrases[b].rect.center().y));
        Self { phrases, from_the_top, is_taken: vec![false; phrases.len()], ruling, drawings, tables: Vec::new() }
    }

    /// The positions of the phrases that have their middle in an area.
    fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        let count_above = |y: f64| self.from_the_top.partition_point(|&at| self.phrases[at].rect.center().y < y);
        let level = self.from_the_top.get(count_above(area.y0)..count_above(area.y1)).unwrap_or_default();
        level.iter().copied().filter(move |&at| area.contains(self.phrases[at].rect.center()))
    }

    /// The text of an area, cut at these heights.
    fn bands(&self, area: Rect, cuts: impl Iterator<Item = f64>) -> Vec<Band> {
        let mut cuts: Vec<f64> = [area.y0].into_iter().chain(cuts).chain([area.y1]).collect();
        cuts.dedup_by(|next, last| *next - *last < SLACK);
        let areas = cuts.windows(2).map(|pair| Rect { y0: pair[0], y1: pair[1], ..area });
        areas.map(|area| Band::new(area, self.within(area).map(|at| self.phrases[at].clone()), self.ruling)).collect()
    }

    /// The same, cut at each rule that spans at least a share of its width.
    fn ruled_bands(&self, area: Rect, share: f64) -> Vec<Band> {
        let is_cut = |rule: &&Rect| area.contains(rule.center()) && rule.width() >= share * area.width();
        self.bands(area, self.ruling.across.iter().filter(is_cut).map(|rule| rule.center().y))
    }

    /// The columns of a newspaper are ruled too, and so is a chart.
    fn try_grid(&mut self, area: Rect) {
        let bands = self.ruled_bands(area, 0.8);
        let letters_of = |band: &Band| band.phrases().map(|phrase| phrase.letters).sum::<usize>();
        let prose: usize = bands.iter().filter(|band| band.is_prose()).map(letters_of).sum();
        let rows_of_cells: usize = bands.iter().map(Band::rows_of_cells).sum();
        // A form's table may be blank below its heads.
        let is_blank_form = bands.len() >= 3 && bands[0].rows_of_cells() > 0;
        if (rows_of_cells >= 2 || is_blank_form) && 2 * prose < bands.iter().map(letters_of).sum() {
            self.accept(area);
        }
    }

    /// Rules of one width may also be those of the page's head and foot, or of several tables with text between them.
    fn try_ladder(&mut self, rules: &[Rect]) {
        let bands = self.bands(hull(rules.iter().copied()), rules.iter().map(|rule| rule.center().y));
        let has_columns: Vec<bool> = bands.iter().map(Band::has_columns).collect();
        let positions: Vec<usize> = (0..bands.len()).collect();
        for run in positions.split(|&at| !has_columns[at] && !bands[at].is_one_row()) {
            let with_columns: Vec<&Band> = run.iter().filter(|&&at| has_columns[at]).map(|&at| &bands[at]).collect();
            let is_table = match with_columns[..] {
                [] => false,
                [only] => only.is_plainly_a_table(),
                _ => with_columns.windows(2).any(|pair| pair[0].lines_up_with(pair[1])),
            };
            if is_table {
                let filled = run.iter().map(|&at| &bands[at]).filter(|band| band.phrases().next().is_some());
                self.accept(hull(filled.map(|band| band.area)));
            }
        }
    }

    fn accept(&mut self, area: Rect) {
        let members: Vec<usize> = self.within(area).collect();
        let drawn: f64 = self.drawings.iter().map(|drawing| drawing.intersect(area).area()).sum();
        if drawn > 0.25 * area.area() || members.iter().any(|&at| self.is_taken[at]) {
            return;
        }
        let from_the_right = reads_from_the_right(members.iter().map(|&at| self.phrases[at].text.as_str()));
        let mut bands = self.ruled_bands(area, 0.0);
        bands.retain(|band| band.phrases().next().is_some());
        // With a rule under the heads and one over the totals, there are three bands.
        let has_ruled_rows = bands.len() > 3;
        let mut lines = Vec::new();
        for (at, band) in bands.into_iter().enumerate() {
            lines.extend(band.into_lines(has_ruled_rows || at == 0, from_the_right, self.ruling));
        }
        members.iter().for_each(|&at| self.is_taken[at] = true);
        self.tables.push(Table { rect: hull(lines.iter().map(|line| line.rect).chain([area])), lines });
    }
}
