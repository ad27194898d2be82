use crate::labeller::Asked;
use indubi_classify::Decision;
use indubi_layout::{Label, Page, Question, Target};
use indubi_logic::Value;
use serde::Serialize;
use serde::ser::SerializeMap;

/// What a model says of a page: a [`Decision`] or an [`Explanation`](indubi_classify::Explanation) for its class, for
/// each of its blocks and lines, and for each link that there might be.
#[derive(Clone, Debug, PartialEq)]
pub struct Answers<T> {
    /// In the order of [`Target::ALL`].
    all: Vec<T>,
    /// For each.
    questions: Vec<Question>,
}

/// An answer about a link, as it is serialised.
#[derive(Serialize)]
struct AboutLink<'a, T> {
    from: usize,
    to: usize,
    #[serde(flatten)]
    answer: &'a T,
}

impl<T> Answers<T> {
    /// `head` gives a result's position among the questions.
    pub(crate) fn new(Asked { mut questions, results }: Asked<T>, head: impl Fn(&T) -> usize) -> Self {
        // Results come in the order of their heads, so none overwrites a question that is still needed.
        results.iter().enumerate().for_each(|(at, result)| questions[at] = questions[head(result)]);
        questions.truncate(results.len());
        Self { all: results, questions }
    }

    /// For the page's class, if the model has classes.
    pub fn class(&self) -> Option<&T> {
        self.about(Target::CLASS).first()
    }

    /// For each block in the page's order; empty if the model has no labels.
    pub fn blocks(&self) -> &[T] {
        self.about(Target::LABEL)
    }

    /// For each of the page's [lines](Page::lines); empty if the model has no labels for lines.
    pub fn lines(&self) -> &[T] {
        self.about(Target::LINE_LABEL)
    }

    /// For the class, the blocks, the lines and then the links.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.all.iter()
    }

    /// The same, each with its question.
    pub fn with_questions(&self) -> impl Iterator<Item = (Question, &T)> {
        self.questions.iter().copied().zip(&self.all)
    }

    /// The same by value.
    pub fn into_questions(self) -> impl Iterator<Item = (Question, T)> {
        self.questions.into_iter().zip(self.all)
    }

    fn about(&self, target: Target) -> &[T] {
        let rank = |target: Target| Target::ALL.iter().position(|&it| it == target);
        let start = self.questions.partition_point(|it| rank(it.target()) < rank(target));
        &self.all[start..][..self.questions[start..].partition_point(|it| it.target() == target)]
    }
}

impl<T> IntoIterator for Answers<T> {
    type Item = T;
    type IntoIter = std::iter::Chain<std::option::IntoIter<T>, std::vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        None.into_iter().chain(self.all)
    }
}

/// `class` and `blocks`, and `lines` and `links` if there are any.
impl<T: Serialize> Serialize for Answers<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let about_link = |(question, answer)| match question {
            Question::Link(link) => Some(AboutLink { from: link.from(), to: link.to(), answer }),
            _ => None,
        };
        let links: Vec<AboutLink<T>> = self.with_questions().filter_map(about_link).collect();
        let extra = usize::from(!self.lines().is_empty()) + usize::from(!links.is_empty());
        let mut map = serializer.serialize_map(Some(2 + extra))?;
        map.serialize_entry("class", &self.class())?;
        map.serialize_entry("blocks", self.blocks())?;
        if !self.lines().is_empty() {
            map.serialize_entry("lines", self.lines())?;
        }
        if !links.is_empty() {
            map.serialize_entry("links", &links)?;
        }
        map.end()
    }
}

impl Answers<Decision> {
    /// The same, but with no value where the score is under `least`.
    pub fn abstain_under(self, least: f64) -> Self {
        Self { all: self.all.into_iter().map(|decision| decision.abstain_under(least)).collect(), ..self }
    }

    /// Writes the decisions into the page that they are about.
    pub fn label(&self, page: Page) -> Page {
        let decided = |all: &[Decision], at: usize| all.get(at).map(|it| Label::from(&*it.value().text()));
        let (blocks, lines) = (self.blocks(), self.lines());
        let page = decided(self.about(Target::CLASS), 0).into_iter().fold(page, Page::with_class);
        let page = page.with_labels(|at, block| decided(blocks, at).unwrap_or_else(|| block.label().clone()));
        let page = page.with_line_labels(|at, line| decided(lines, at).unwrap_or_else(|| line.label().clone()));
        if self.about(Target::LINK).is_empty() {
            return page;
        }
        page.with_links(self.with_questions().filter_map(|(question, decision)| match question {
            Question::Link(link) if *decision.value() == Value::Bool(true) => Some(link),
            _ => None,
        }))
    }
}
