//! Ground truth for blocks that were found, not drawn.

use crate::geometry::{Index, grown};
use crate::stats::mode;
use indubi_layout::{Block, Kind, Label, Page, Rect};

/// Gives the blocks of `found` the labels of the regions of `truth` that they lie in, and the page its class.
///
/// The two pages may differ in size and unit. Where regions nest, the closest fit counts. A block that mostly lies
/// outside all regions gets no label, and one that straddles labels with no clear winner is [`Label::Unjudged`].
/// A table takes the label that the regions within it agree on.
/// Text is not carried over: a rule that tested it could never fire on a scan without ground truth.
///
/// ```
/// use indubi_layout::{Block, Page, Rect};
///
/// let drawn = Block::new("r1", Rect::new(10.0, 10.0, 50.0, 20.0)?).with_label("title");
/// let truth = Page::new("a.xml", Some((100.0, 100.0)), vec![drawn])?;
/// let found = Page::new("a.png", Some((900.0, 900.0)), vec![Block::new("b1", Rect::new(99.0, 99.0, 440.0, 170.0)?)])?;
/// assert_eq!(indubi_segment::carry_labels(&truth, found).blocks()[0].label().as_str(), "title");
/// # Ok::<(), indubi_layout::Error>(())
/// ```
pub fn carry_labels(truth: &Page, found: Page) -> Page {
    let (x_scale, y_scale) = (truth.width() / found.width(), truth.height() / found.height());
    // A rule may be flat, and is seldom drawn just where it is printed.
    let slack = truth.height() / 400.0;
    let solid = |block: &Block, x_scale: f64, y_scale: f64| {
        let (rect, margin) = (block.rect(), if is_rule(block) { slack } else { slack / 100.0 });
        let (x0, y0, x1, y1) = (rect.x0() * x_scale, rect.y0() * y_scale, rect.x1() * x_scale, rect.y1() * y_scale);
        Rect::new(x0 - margin, y0 - margin, x1 + margin, y1 + margin).ok()
    };
    let regions: Vec<_> = truth.blocks().iter().filter_map(|block| Some((solid(block, 1.0, 1.0)?, block))).collect();
    let index = Index::new(regions.iter().map(|(rect, _)| *rect));
    found.with_class(truth.class().clone()).with_labels(|_, block| {
        let Some(rect) = solid(block, x_scale, y_scale) else { return Label::Empty };
        let touched = index.all(grown(&rect, 0.0, 0.0)).map(|at| regions[at]);
        let regions: Vec<_> = touched.filter(|(_, region)| is_rule(region) == is_rule(block)).collect();
        let by_cells = if block.kind() == Kind::Table { label_of_cells(&rect, &regions) } else { None };
        by_cells.unwrap_or_else(|| label_of(&rect, regions))
    })
}

fn is_rule(block: &Block) -> bool {
    matches!(block.kind(), Kind::HorLine | Kind::VerLine)
}

/// The label that a table's cells agree on, if they were labelled in its place. However many, they cover little of it.
fn label_of_cells(table: &Rect, regions: &[(Rect, &Block)]) -> Option<Label> {
    let cells = regions.iter().filter(|(region, _)| table.overlap(region) >= 0.8 * region.area());
    let covered: f64 = cells.clone().map(|(cell, _)| cell.area()).sum();
    let is_labelled_whole = regions.iter().any(|(region, _)| table.overlap(region) >= 0.7 * table.area());
    let (label, area) = mode(cells.map(|(cell, block)| (block.label(), cell.area()))).filter(|_| !is_labelled_whole)?;
    Some(if area >= 0.75 * covered { label.clone() } else { Label::Unjudged })
}

fn label_of(rect: &Rect, regions: Vec<(Rect, &Block)>) -> Label {
    let fit = |region: &Rect| rect.overlap(region) / (rect.area() + region.area() - rect.overlap(region));
    let holders = regions.iter().filter(|(region, _)| rect.overlap(region) >= 0.8 * rect.area() || fit(region) >= 0.7);
    if let Some((_, best)) = holders.max_by(|a, b| fit(&a.0).total_cmp(&fit(&b.0)).then(a.1.label().cmp(b.1.label()))) {
        return best.label().clone();
    }
    let covered: f64 = regions.iter().map(|(region, _)| rect.overlap(region)).sum();
    match mode(regions.iter().map(|(region, block)| (block.label(), rect.overlap(region)))) {
        Some((label, area)) if area >= 0.75 * covered && area >= 0.4 * rect.area() => label.clone(),
        _ if covered >= 0.2 * rect.area() => Label::Unjudged,
        _ => Label::Empty,
    }
}
