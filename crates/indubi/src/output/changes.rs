//! What saving does to the labels that a person gave.

use indubi_layout::{Label, Link, Page};
use std::ops::AddAssign;

/// How the labels and classes in saved files differ from those in their inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    labels: Tally,
    classes: Tally,
    links: Tally,
}

/// The fate of the labels, or of the classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    given: usize,
    changed: usize,
    removed: usize,
    filled: usize,
}

impl Changes {
    /// Those of the blocks and lines.
    pub fn labels(&self) -> Tally {
        self.labels
    }

    /// Those of the pages.
    pub fn classes(&self) -> Tally {
        self.classes
    }

    /// The links.
    pub fn links(&self) -> Tally {
        self.links
    }
}

impl Tally {
    /// How many the inputs had.
    pub fn given(&self) -> usize {
        self.given
    }

    /// How many of those were replaced or removed.
    pub fn changed(&self) -> usize {
        self.changed
    }

    /// How many of those were removed.
    pub fn removed(&self) -> usize {
        self.removed
    }

    /// How many blocks got a label that had none on a labelled page.
    pub fn filled(&self) -> usize {
        self.filled
    }

    fn count(&mut self, old: &Label, new: &Label) {
        let Some(old) = old.name() else { return };
        self.given += 1;
        self.changed += usize::from(new.name().is_none_or(|new| !indubi_sheet::is_same_name(old, new)));
        self.removed += usize::from(new.name().is_none());
    }
}

impl AddAssign for Changes {
    fn add_assign(&mut self, other: Self) {
        for (own, other) in
            [(&mut self.labels, other.labels), (&mut self.classes, other.classes), (&mut self.links, other.links)]
        {
            own.given += other.given;
            own.changed += other.changed;
            own.removed += other.removed;
            own.filled += other.filled;
        }
    }
}

/// A page's class, labels and links as they came.
pub(super) struct Given {
    class: Label,
    /// Empty for a page without any.
    labels: Vec<Label>,
    /// The same for its lines.
    line_labels: Vec<Label>,
    links: Vec<Link>,
}

impl Given {
    pub fn of(page: &Page) -> Self {
        let blocks = if page.is_labelled() { page.blocks() } else { &[] };
        let lines = page.has_line_labels().then(|| page.lines()).into_iter().flatten();
        Self {
            class: page.class().clone(),
            labels: blocks.iter().map(|block| block.label().clone()).collect(),
            line_labels: lines.map(|line| line.label().clone()).collect(),
            links: page.links(),
        }
    }

    /// The page with these wherever they name something.
    pub fn restore(&self, page: Page) -> Page {
        let either = |given: Option<&Label>, new: &Label| given.filter(|it| it.name().is_some()).unwrap_or(new).clone();
        let class = either(Some(&self.class), page.class());
        let page = page.with_class(class).with_labels(|at, block| either(self.labels.get(at), block.label()));
        let page = page.with_line_labels(|at, line| either(self.line_labels.get(at), line.label()));
        // A page that has links says that it has no others.
        if self.links.is_empty() || page.links() == self.links { page } else { page.with_links(self.links.clone()) }
    }

    pub fn changes_to(&self, page: &Page) -> Changes {
        let mut changes = Changes::default();
        changes.classes.count(&self.class, page.class());
        for (old, new) in self.labels.iter().zip(page.blocks()).chain(self.line_labels.iter().zip(page.lines())) {
            changes.labels.count(old, new.label());
            changes.labels.filled += usize::from(*old == Label::Empty && new.label().name().is_some());
        }
        if !self.links.is_empty() {
            let links = page.links();
            let removed = self.links.iter().filter(|link| links.binary_search(link).is_err()).count();
            changes.links = Tally { given: self.links.len(), changed: removed, removed, filled: 0 };
        }
        changes
    }
}
