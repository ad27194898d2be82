//! Cuts running text into sections and columns, until each part is one block.
//!
//! XY-cut reads across two columns wherever both have a gap at one height, and gives up where boxes overlap. Here the
//! gaps only make bands. The bands that share a gutter are put together again and read as columns, and boxes may reach
//! a little over a cut.

use super::conventions::Columns;
use super::sections::Sections;
use super::split::{gutters, halves, split};
use super::{Frame, Item, Span, quantile};

/// Real pages nest a few levels deep. Under this many, the rest is read from the top, so that time stays bounded.
const DEEPEST: usize = 48;
/// The cleanest cut is tried first. The later ones are for skewed scans and loosely drawn boxes.
const SLACKS: [Slack; 4] =
    [Slack { x: 0.15, y: 0.4 }, Slack { x: 0.3, y: 0.4 }, Slack { x: 0.3, y: 0.7 }, Slack { x: 0.5, y: 1.0 }];
/// The lowest blocks are single lines, if a page has any. If it has none, it is taken to have room for so many.
const LINES_A_PAGE: f64 = 50.0;
/// The fold of a spread is no further from the middle of the text than this share of its width.
const FOLD_OFFSET: f64 = 0.06;

/// How far two boxes may overlap across a cut, as a share of the smaller.
#[derive(Clone, Copy)]
struct Slack {
    x: f64,
    y: f64,
}

pub(super) struct Cutter {
    /// About the height of a line of text.
    pub line: f64,
    /// The rules that run along the lines, from the top.
    pub rules: Vec<Frame>,
    pub columns: Columns,
}

impl Cutter {
    pub fn new(items: &[Item], rules: &[Item], columns: Columns) -> Self {
        let size = Item::bounds(items).map_or(0.0, |all| all.y.length().max(all.x.length()));
        let lowest = quantile(items.iter().map(|it| it.frame.y.length()), 0.1).unwrap_or(0.0);
        let mut rules: Vec<Frame> = rules.iter().map(|it| it.frame).collect();
        rules.retain(|rule| rule.x.length() > rule.y.length());
        rules.sort_by(|a, b| a.y.middle().total_cmp(&b.y.middle()));
        Self { line: lowest.min(size / LINES_A_PAGE), rules, columns }
    }

    pub fn by_columns(&self, items: Vec<Item>) -> Vec<Item> {
        let mut ordered = Vec::with_capacity(items.len());
        self.descend(items, 0, &mut ordered);
        ordered
    }

    pub fn by_rows(&self, items: Vec<Item>) -> Vec<Item> {
        Self { line: self.line, rules: Vec::new(), columns: Columns::Never }.by_columns(items)
    }

    fn descend(&self, mut items: Vec<Item>, depth: usize, ordered: &mut Vec<Item>) {
        let mut cuts = SLACKS.iter().map(|&slack| self.cut(&items, slack));
        if items.len() > 1
            && depth < DEEPEST
            && let Some(parts) = cuts.find(|parts| parts.len() > 1)
        {
            parts.into_iter().for_each(|part| self.descend(part, depth + 1, ordered));
        } else {
            items.sort_by(|a, b| a.frame.y.start.total_cmp(&b.frame.y.start));
            ordered.extend(items);
        }
    }

    fn cut(&self, items: &[Item], slack: Slack) -> Vec<Vec<Item>> {
        let bands = split(items, |it| it.y, slack.y);
        if bands.len() == 1 {
            split(items, |it| it.x, slack.x)
        } else if self.columns == Columns::Never {
            bands
        } else {
            Sections::of(&bands, self, slack.x).map_or_else(|| bands.clone(), |sections| sections.parts())
        }
    }
}

/// The two pages of a spread, or all as one if no gutter runs down the middle.
pub(super) fn leaves_of_spread(items: Vec<Item>) -> Vec<Vec<Item>> {
    let Some(whole) = Item::bounds(&items) else { return Vec::new() };
    // Pages that curl into the fold have boxes that overlap there.
    let core = |frame: Frame| frame.x.widened(-frame.x.length() / 10.0);
    let offset = |gutter: &Span| (gutter.middle() - whole.x.middle()).abs();
    let fold = gutters(&split(&items, core, SLACKS[0].x)).min_by(|a, b| offset(a).total_cmp(&offset(b)));
    match fold.filter(|fold| offset(fold) < FOLD_OFFSET * whole.x.length()) {
        Some(fold) => halves(items, fold.middle()).into(),
        None => vec![items],
    }
}
