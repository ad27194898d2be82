//! One spelling for each label and class, whichever files and tools they come from.

use crate::{CLASS, LABEL, LINE_LABEL};
use indubi_layout::{Label, Page};
use indubi_logic::{Clause, Domain, Program, Value};
use indubi_sheet::Spellings;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub(super) struct NameSpellings {
    labels: Spellings,
    line_labels: Spellings,
    classes: Spellings,
}

impl NameSpellings {
    pub fn of_model(model: &Program) -> Self {
        let of = |concept: &str| {
            let declared = model.schema().get(concept).map(|it| it.domain()).into_iter().flat_map(Domain::values);
            let clauses = model.clauses().iter().filter(|clause| &**clause.head().descriptor() == concept);
            Spellings::default().with_known(declared.chain(clauses.map(Clause::value)).map(Value::text))
        };
        Self { labels: of(LABEL), line_labels: of(LINE_LABEL), classes: of(CLASS) }
    }

    /// The commonest on these pages.
    pub fn of_pages(pages: &[Page]) -> Self {
        Self {
            labels: Spellings::commonest(labels(pages)),
            line_labels: Spellings::commonest(line_labels(pages)),
            classes: Spellings::commonest(classes(pages)),
        }
    }

    /// Each spelling on these pages that is not the chosen one, as in "`Date` for `date`".
    pub fn others(&self, pages: &[Page]) -> Vec<String> {
        [
            changed(labels(pages), &self.labels),
            changed(line_labels(pages), &self.line_labels),
            changed(classes(pages), &self.classes),
        ]
        .concat()
    }

    pub fn respell(&self, mut page: Page) -> Page {
        let respelled = |label: &Label, spellings: &Spellings| {
            label.name().map_or_else(|| label.clone(), |name| spellings.get(name).into())
        };
        let is_other = |label: &Label, spellings: &Spellings| label.name().is_some_and(|it| spellings.get(it) != it);
        if page.blocks().iter().any(|block| is_other(block.label(), &self.labels)) {
            page = page.with_labels(|_, block| respelled(block.label(), &self.labels));
        }
        if page.lines().any(|line| is_other(line.label(), &self.line_labels)) {
            page = page.with_line_labels(|_, line| respelled(line.label(), &self.line_labels));
        }
        if is_other(page.class(), &self.classes) {
            let class = respelled(page.class(), &self.classes);
            page = page.with_class(class);
        }
        page
    }
}

fn changed<'a>(names: impl Iterator<Item = &'a str>, spellings: &Spellings) -> Vec<String> {
    let changed: BTreeSet<&str> = names.filter(|&name| spellings.get(name) != name).collect();
    changed.into_iter().map(|name| format!("`{name}` for `{}`", spellings.get(name))).collect()
}

fn labels(pages: &[Page]) -> impl Iterator<Item = &str> {
    pages.iter().flat_map(Page::blocks).filter_map(|block| block.label().name())
}

fn line_labels(pages: &[Page]) -> impl Iterator<Item = &str> {
    pages.iter().flat_map(Page::lines).filter_map(|line| line.label().name())
}

fn classes(pages: &[Page]) -> impl Iterator<Item = &str> {
    pages.iter().filter_map(|page| page.class().name())
}
