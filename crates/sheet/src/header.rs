//! Where a table starts, and what parts its cells.

use crate::split::{Split, push_unquoted};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many lines of title may stand above the header. Empty lines do not count.
const MAX_TITLE: usize = 200;

/// A row that may be the header, with the layout that this implies for the file.
#[derive(Clone, Debug)]
pub struct Header {
    title: String,
    separator: u8,
    /// The byte that ends each line once.
    newline: u8,
    /// Without the space around them.
    cells: Vec<String>,
}

impl Header {
    /// Each of the first lines of a file, split by each separator. The caller knows which names it looks for.
    pub fn candidates(head: &str) -> impl Iterator<Item = Self> {
        let newline = if head.contains('\n') { b'\n' } else { b'\r' };
        let mut offset = 0;
        let starts = head.split_inclusive(char::from(newline)).filter_map(move |line| {
            let start = offset;
            offset += line.len();
            (!line.trim().is_empty()).then_some(start)
        });
        starts.take(MAX_TITLE + 1).flat_map(move |start| {
            let (title, rest) = head.split_at(start);
            SEPARATORS.into_iter().map(move |separator| {
                let cells = first_row(rest, separator);
                Self { title: title.to_owned(), separator, newline, cells }
            })
        })
    }

    /// That of a table which is no file.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a str>) -> Self {
        let cells = cells.into_iter().map(|cell| cell.trim().to_owned()).collect();
        Self { title: String::new(), separator: b',', newline: b'\n', cells }
    }

    /// The text above it.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its line, counted from 1.
    pub fn line(&self) -> u64 {
        1 + self.line_ends(self.title.as_bytes())
    }

    /// What parts the cells.
    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// Its cells, without the space around them.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str)
    }

    /// The cell of one column, without the space around it.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The [name](column_name) of each column.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.cells().map(column_name)
    }

    /// How many lines end in these bytes of the file.
    #[inline]
    pub fn line_ends(&self, bytes: &[u8]) -> u64 {
        match bytes {
            // Most rows ask only about these, for which a search is slow to start.
            [] => 0,
            [byte] => u64::from(*byte == self.newline),
            _ => memchr::memchr_iter(self.newline, bytes).count() as u64,
        }
    }
}

/// The cells of the row that `text` starts with.
fn first_row(text: &str, separator: u8) -> Vec<String> {
    let mut split = Split::default();
    split.find_header(text.as_bytes(), separator);
    let cell = |span| {
        let mut cell = String::new();
        push_unquoted(&text[span], &mut cell);
        cell.trim().to_owned()
    };
    split.spans.into_iter().map(cell).collect()
}

/// `Petal Length (cm)` as `petal_length_cm`.
pub fn column_name(cell: &str) -> String {
    let words: Vec<&str> = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_").to_lowercase()
}
