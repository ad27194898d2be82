//! The four things that a person can say about a page, and how far each has got.

use indubi::layout::{Block, Label, Page, Revision, Target};
use serde::{Deserialize, Serialize};

/// Named as its concept is in rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    #[default]
    Label,
    Class,
    LineLabel,
    Link,
}

impl Task {
    pub const ALL: [Self; 4] = [Self::Label, Self::Class, Self::LineLabel, Self::Link];
    /// Those whose answers are names.
    pub const NAMING: [Self; 3] = [Self::Label, Self::Class, Self::LineLabel];

    pub fn of(target: Target) -> Option<Self> {
        Self::ALL.into_iter().find(|task| task.target() == target)
    }

    pub fn target(self) -> Target {
        match self {
            Self::Label => Target::LABEL,
            Self::Class => Target::CLASS,
            Self::LineLabel => Target::LINE_LABEL,
            Self::Link => Target::LINK,
        }
    }

    /// Whether the page has anything to do it on.
    pub fn applies_to(self, page: &Page) -> bool {
        match self {
            Self::Label | Self::Class => true,
            Self::LineLabel => page.lines().next().is_some(),
            Self::Link => page.blocks().len() > 1,
        }
    }

    /// Whether all of it is judged. A blank page is done once it has been accepted.
    pub fn is_done(self, page: &Page) -> bool {
        let is_judged = || self.labels(page).all(|label| *label != Label::Unjudged);
        match self {
            Self::Label if page.blocks().is_empty() => page.has_revision(Revision::Labels),
            Self::Link => page.has_judged_links(),
            _ => self.applies_to(page) && is_judged(),
        }
    }

    pub fn is_open(self, page: &Page) -> bool {
        self.applies_to(page) && !self.is_done(page)
    }

    /// Whether the user has begun it and not finished.
    pub fn is_draft(self, page: &Page) -> bool {
        page.has_revision(self.revision()) && self.has_answer(page) && !self.is_done(page)
    }

    /// Whether the page has something to learn it from.
    pub fn has_answer(self, page: &Page) -> bool {
        match self {
            Self::Label => page.is_labelled(),
            Self::Class => *page.class() != Label::Unjudged,
            Self::LineLabel => page.has_line_labels(),
            Self::Link => page.has_judged_links(),
        }
    }

    /// The page with its answers marked as the user's.
    pub fn revised(self, page: Page) -> Page {
        let page = page.with_revision(Revision::Labels).with_revision(self.revision());
        // Done without any label, it teaches "none of these" like any other page.
        let has_none = self == Self::Label && self.labels(&page).all(|label| *label == Label::Empty);
        if has_none { page.with_revision(Revision::AbsentLabels) } else { page }
    }

    fn revision(self) -> Revision {
        match self {
            Self::Label | Self::Class => Revision::Labels,
            Self::LineLabel => Revision::LineLabels,
            Self::Link => Revision::Links,
        }
    }

    /// The blocks or the lines that it labels.
    pub fn subjects(self, page: &Page) -> impl Iterator<Item = &Block> {
        let blocks = if self == Self::Label { page.blocks() } else { &[] };
        blocks.iter().chain((self == Self::LineLabel).then(|| page.lines()).into_iter().flatten())
    }

    /// The labels of its subjects, or the class. Links have none.
    pub fn labels(self, page: &Page) -> impl Iterator<Item = &Label> {
        self.subjects(page).map(Block::label).chain((self == Self::Class).then(|| page.class()))
    }

    /// The page with each of its [labels](Self::labels) replaced by what `label` makes of it and its position.
    pub fn relabel(self, page: Page, mut label: impl FnMut(usize, &Label) -> Label) -> Page {
        match self {
            Self::Label => page.with_labels(|at, block| label(at, block.label())),
            Self::LineLabel => page.with_line_labels(|at, line| label(at, line.label())),
            Self::Class => {
                let class = label(0, page.class());
                page.with_class(class)
            }
            Self::Link => page,
        }
    }
}

/// A page as the studio works on it: its blocks and lines are [`Label::Unjudged`] unless somebody has judged them.
pub(super) fn opened(mut page: Page) -> Page {
    for task in [Task::Label, Task::LineLabel] {
        if !page.has_revision(task.revision()) && !task.has_answer(&page) {
            page = task.relabel(page, |_, _| Label::Unjudged);
        }
    }
    page
}

/// What is learned from the page, if anything is. A draft is left out, so that the suggestions for it stay a fair test.
pub(super) fn lesson(page: &Page) -> Option<Page> {
    let teaches = |task: Task| task.has_answer(page) && !task.is_draft(page);
    let without_draft = |page: Page, task: Task| match task.is_draft(&page) {
        true => task.relabel(page, |_, _| Label::Unjudged),
        false => page,
    };
    Task::ALL.into_iter().any(teaches).then(|| Task::ALL.into_iter().fold(page.clone(), without_draft))
}

/// Whether two states of a page teach the same. That it has no links is a lesson, though it changes no block.
pub(super) fn teach_alike(a: &Page, b: &Page) -> bool {
    a.has_judged_links() == b.has_judged_links() && lesson(a) == lesson(b)
}

/// The page with the answers of `decided` wherever it has none of its own.
pub(super) fn completed(mut page: Page, decided: &Page) -> Page {
    for task in Task::NAMING {
        let suggested: Vec<&Label> = task.labels(decided).collect();
        page = task.relabel(page, |at, own| if *own == Label::Unjudged { suggested[at] } else { own }.clone());
    }
    if Task::Link.is_done(&page) { page } else { page.with_links(decided.links()) }
}

/// Whether two states of a page have the same blocks with the same answers.
pub(super) fn agree(a: &Page, b: &Page) -> bool {
    let agree_on = |task: Task| {
        task.labels(a).eq(task.labels(b)) && task.subjects(a).map(Block::id).eq(task.subjects(b).map(Block::id))
    };
    Task::NAMING.into_iter().all(agree_on) && a.links() == b.links()
}
