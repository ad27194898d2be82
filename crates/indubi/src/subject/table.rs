//! Many rows in columns.

use super::{Content, Row};
use indubi_sheet::{Cells, Frame, Series};

/// Room for most paths and most names, so that a page's rows seldom have to move.
const SOURCE_BYTES: usize = 64;
const NAME_BYTES: usize = 12;

/// Rows that own their text, on their way into a [`Frame`]. Each thread collects its own, which are then appended.
#[derive(Clone, Debug, Default)]
pub struct RowTable {
    sources: Cells,
    objects: Cells,
    concepts: Cells,
    values: Cells,
    scores: Vec<f64>,
    rules: Cells,
    /// Of the rows that have any.
    contents: Vec<Content>,
    cut_short: usize,
}

impl RowTable {
    fn with_capacity(rows: usize) -> Self {
        let [sources, objects, concepts, values, rules] =
            [SOURCE_BYTES, NAME_BYTES, NAME_BYTES, NAME_BYTES, NAME_BYTES]
                .map(|bytes| Cells::with_capacity(rows, rows * bytes));
        Self { sources, objects, concepts, values, rules, scores: Vec::with_capacity(rows), ..Self::default() }
    }

    /// Adds the rows of another after its own.
    pub fn append(&mut self, other: &Self) {
        self.sources.append(&other.sources);
        self.objects.append(&other.objects);
        self.concepts.append(&other.concepts);
        self.values.append(&other.values);
        self.scores.extend(&other.scores);
        self.rules.append(&other.rules);
        self.contents.extend_from_slice(&other.contents);
        self.cut_short += other.cut_short;
    }

    /// For how many rows matching met its budget of steps.
    pub fn cut_short(&self) -> usize {
        self.cut_short
    }

    /// The columns of [`Row::HEADER`], and if it is `with_content`, which every row must then have, those of
    /// [`Content::HEADER`].
    pub fn into_frame(self, name: &str, with_content: bool) -> Result<Frame, indubi_sheet::Error> {
        let frame = Frame::new(name, self.scores.len());
        let edge = |side: usize| {
            Series::Numbers(self.contents.iter().map(|it| it.edges.map_or(f64::NAN, |edges| edges[side])).collect())
        };
        let texts = Series::Texts(self.contents.iter().map(|content| &content.text).collect());
        let of_content = Content::HEADER.into_iter().zip([edge(0), edge(1), edge(2), edge(3), texts]);
        let [sources, objects, concepts, values, rules] =
            [self.sources, self.objects, self.concepts, self.values, self.rules].map(Series::Texts);
        let own =
            Row::HEADER.into_iter().zip([sources, objects, concepts, values, Series::Numbers(self.scores), rules]);
        let mut columns = own.chain(of_content.filter(|_| with_content));
        columns.try_fold(frame, |frame, (header, series)| frame.with_column(header, series))
    }
}

impl<'a> FromIterator<Row<'a>> for RowTable {
    fn from_iter<I: IntoIterator<Item = Row<'a>>>(rows: I) -> Self {
        let rows = rows.into_iter();
        let mut table = Self::with_capacity(rows.size_hint().0);
        for row in rows {
            table.sources.push(&row.source);
            table.objects.push(&row.object);
            table.concepts.push(row.concept);
            table.values.push(&row.value);
            table.scores.push(row.score);
            table.rules.push(&row.shown_rule());
            table.cut_short += usize::from(row.cut_short);
            table.contents.extend(row.content);
        }
        table
    }
}
