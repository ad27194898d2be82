use crate::input::twin_sets;
use crate::text::counted;
use crate::{CLASS, Error, Examples, LINE_LABEL};
use indubi_layout::{Label, Page};
use indubi_logic::{Example, Head, Name, Table, Value};
use std::collections::{BTreeMap, BTreeSet};

/// What is learned from or tested on.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a program holds one or two")]
pub enum Data {
    /// Pages, which are described when they are needed.
    Pages(Vec<Page>),
    /// Examples in the rule language.
    Examples(Examples),
}

/// What cross-validation keeps on one side of a split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// Each page or example.
    #[default]
    Page,
    /// The pages of a folder.
    Folder,
    /// The pages of a class.
    Class,
    /// The pages of a document. A loose page stands alone.
    Document,
}

impl Data {
    /// How many pages or examples there are.
    pub fn len(&self) -> usize {
        match self {
            Self::Pages(pages) => pages.len(),
            Self::Examples(examples) => examples.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// As in "30 pages with 364 blocks".
    pub fn size(&self) -> String {
        match self {
            Self::Pages(pages) => {
                let blocks = pages.iter().map(|page| page.blocks().len()).sum();
                format!("{} with {}", counted(pages.len(), "page"), counted(blocks, "block"))
            }
            Self::Examples(examples) => counted(examples.len(), "example"),
        }
    }

    /// For each concept that can be learned, how many heads have each value. [`Value::none`] counts the
    /// counter-examples, but not the links that pages lack.
    pub fn counts(&self) -> BTreeMap<Name, BTreeMap<Value, usize>> {
        match self {
            Self::Pages(pages) => page_counts(pages),
            Self::Examples(examples) => head_counts(examples.heads()),
        }
    }

    /// The positions of its pages or examples that `other` has too, under any name and in any format. A test on them
    /// means nothing for a model that was learned from `other`.
    pub fn shared_with(&self, other: &Self) -> BTreeSet<usize> {
        match (self, other) {
            (Self::Pages(own), Self::Pages(others)) => {
                let learned_from = others.iter().filter(|page| page.is_annotated() || page.class().name().is_some());
                let sets = twin_sets(&own.iter().chain(learned_from).collect::<Vec<_>>()).into_iter();
                let mixed = sets.filter(|set| set.iter().any(|&at| at >= own.len()));
                mixed.flatten().filter(|&at| at < own.len()).collect()
            }
            (Self::Examples(own), Self::Examples(others)) => {
                let by_name: BTreeMap<Name, usize> = others.iter().map(|it| it.name().clone()).zip(0..).collect();
                let (mut shared, mut first) = (BTreeSet::new(), 0);
                for example in own.iter() {
                    let items = first..first + own.items_of(&example).len();
                    first = items.end;
                    let namesake = by_name.get(example.name()).and_then(|&at| others.get(at));
                    if namesake.is_some_and(|other| is_part_of(&example, &other)) {
                        shared.extend(items);
                    }
                }
                shared
            }
            _ => BTreeSet::new(),
        }
    }

    /// A fold for each page or example, for [`Trainer::cross_validate`](crate::Trainer::cross_validate).
    ///
    /// There are `count` folds, or as many as there are groups. Classes, and the values of examples with one head,
    /// are spread evenly. A page that teaches nothing gets no fold.
    pub fn folds(&self, count: usize, grouping: Grouping, seed: u64) -> Result<Vec<Option<usize>>, Error> {
        let counts = self.counts();
        if counts.is_empty() {
            return Err(Error::NoLabels);
        }
        let keys: Vec<Option<(String, String)>> = match self {
            Self::Pages(pages) => {
                let has_class = |page: &Page| counts.contains_key(CLASS) && *page.class() != Label::Unjudged;
                let key = |page: &Page| (grouping.group(page), page.class().as_str().to_owned());
                pages.iter().map(|page| (page.is_annotated() || has_class(page)).then(|| key(page))).collect()
            }
            Self::Examples(_) if grouping != Grouping::Page => return Err(Error::NotPages),
            Self::Examples(examples) => {
                let key = |example: &Example, heads: &[Head]| {
                    let mut values = heads.iter().filter_map(Head::value);
                    let (first, name) = (values.next()?, examples.names(example, &heads[0]).0.into_owned());
                    Some((name, if values.next().is_none() { first.text() } else { String::new() }))
                };
                let keys_of =
                    |example: &Example| examples.items_of(example).map(|it| key(example, it)).collect::<Vec<_>>();
                examples.iter().flat_map(|example| keys_of(&example)).collect()
            }
        };
        let (groups, strata): (Vec<&str>, Vec<&str>) = keys.iter().flatten().map(|key| (&*key.0, &*key.1)).unzip();
        let mut folds = indubi_evaluate::stratified_folds(&groups, &strata, count, seed)?.into_iter();
        Ok(keys.iter().map(|key| key.as_ref().and_then(|_| folds.next())).collect())
    }
}

impl From<Vec<Page>> for Data {
    fn from(pages: Vec<Page>) -> Self {
        Self::Pages(pages)
    }
}

impl<T: Into<Examples>> From<T> for Data {
    fn from(examples: T) -> Self {
        Self::Examples(examples.into())
    }
}

impl Grouping {
    fn group(self, page: &Page) -> String {
        let own = || format!("page {}", page.name());
        match self {
            Self::Page => own(),
            Self::Folder => page.file().map_or_else(own, |file| crate::input::home(file).display().to_string()),
            Self::Document => page.folio().map_or_else(own, |folio| format!("document {}", folio.document())),
            Self::Class => page.class().name().map_or_else(own, |class| format!("class {class}")),
        }
    }
}

/// Whether `part` has the heads of `whole` and no other facts. It has fewer if it was read for a model.
fn is_part_of(part: &Example, whole: &Example) -> bool {
    let is_in_whole = |own: &Table| {
        whole.tables().iter().any(|other| own.descriptor() == other.descriptor() && own.facts().eq(other.facts()))
    };
    part.heads() == whole.heads() && part.tables().iter().all(is_in_whole)
}

type Counts = BTreeMap<Name, BTreeMap<Value, usize>>;

pub(crate) fn page_counts<'a>(pages: impl IntoIterator<Item = &'a Page>) -> Counts {
    let stated =
        |page: &Page| page.truth().stated().map(|(asked, it)| (asked.target().name(), Some(it))).collect::<Vec<_>>();
    let mut counts = learnable(pages.into_iter().flat_map(stated));
    // Some programs give every line the same type, which says nothing.
    counts.retain(|concept, values| &**concept != LINE_LABEL || values.len() > 1);
    counts
}

pub(crate) fn head_counts<'a>(heads: impl Iterator<Item = (&'a Name, Option<Value>)>) -> Counts {
    learnable(heads.map(|(concept, value)| (&**concept, value)))
}

/// How many heads have each value, of the concepts that have some value other than "none of these".
fn learnable<'a, V: Ord + Into<Value>>(heads: impl Iterator<Item = (&'a str, Option<V>)>) -> Counts {
    let mut tally = BTreeMap::<(&str, V), usize>::new();
    for judged in heads.filter_map(|(concept, value)| Some((concept, value?))) {
        *tally.entry(judged).or_default() += 1;
    }
    let mut counts = Counts::new();
    for ((concept, value), count) in tally {
        counts.entry(concept.into()).or_default().insert(value.into(), count);
    }
    counts.retain(|_, values| values.keys().any(|value| !value.is_none()));
    counts
}
