//! Notices pages that were labelled only in part, whose other blocks would teach "none of these".

use indubi_layout::{Label, Page};
use std::collections::BTreeSet;

/// The best labelled pages stand for those that are complete: one in so many, and at least two.
const BEST_ONE_IN: usize = 10;
/// Any collection has a few odd pages. There is a warning only if one in so many looks unfinished.
const UNFINISHED_ONE_IN: usize = 5;
const REMEDY: &str = "add --partial-labels to take them as not judged";

/// How fully a page is labelled.
#[derive(Clone, Copy)]
struct Coverage<'a> {
    page: &'a Page,
    /// Of its judged blocks, those that have a label.
    share: f64,
    /// How many different labels it has.
    variety: usize,
}

impl<'a> Coverage<'a> {
    fn of(page: &'a Page) -> Self {
        let names: Vec<&str> = page.blocks().iter().filter_map(|block| block.label().name()).collect();
        let judged = page.blocks().iter().filter(|block| *block.label() != Label::Unjudged).count();
        Self { page, share: names.len() as f64 / judged as f64, variety: BTreeSet::from_iter(names).len() }
    }

    /// Either alone is common: a long page has many plain blocks, and a short one few labels.
    fn is_far_under(&self, complete: &Self) -> bool {
        self.share <= complete.share / 2.0 && 2 * self.variety <= complete.variety
    }
}

pub(super) fn unfinished_labels(pages: &[Page]) -> Option<String> {
    let mut labelled: Vec<Coverage> = pages.iter().filter(|page| page.is_labelled()).map(Coverage::of).collect();
    // A page without any label is among them only on a person's word.
    labelled.retain(|page| page.variety > 0);
    labelled.sort_by(|a, b| (b.share * b.variety as f64).total_cmp(&(a.share * a.variety as f64)));
    let complete = labelled.get((labelled.len() / BEST_ONE_IN).max(2) - 1)?;
    let unfinished: Vec<&Coverage> = labelled.iter().filter(|page| page.is_far_under(complete)).collect();
    let example = unfinished.iter().map(|it| it.page.name()).min()?;
    (UNFINISHED_ONE_IN * unfinished.len() >= labelled.len()).then(|| {
        format!(
            "{} of {} labelled pages, such as {example}, look only partly labelled, and their blocks without a label \
             count as \"none of these\"; finish them, or {REMEDY}",
            unfinished.len(),
            labelled.len()
        )
    })
}

pub(super) fn unfinished_classes(pages: &[Page]) -> Option<String> {
    let with_class = pages.iter().filter(|page| page.class().name().is_some()).count();
    let without = pages.iter().filter(|page| *page.class() == Label::Empty).count();
    (with_class > 0 && without > with_class).then(|| {
        format!("{without} pages have no class, against {with_class} that have one, and count as rejects; {REMEDY}")
    })
}
