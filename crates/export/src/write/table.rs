//! CSV: a row for each document or page, and a column for each label and for each key of a linked pair.

use super::{Pages, SPOOL, Writer};
use crate::compose::{Joiner, clean};
use crate::{OrderedPage, Rows};
use hashbrown::HashMap;
use indubi_formats::text_cell;
use std::collections::BTreeMap;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use tempfile::SpooledTempFile;

/// Keys get columns only while there are fewer than this, as unrelated forms have keys without end.
const MOST_COLUMNS: usize = 2000;
/// In characters: a longer text that links to another is no heading for a column.
const LONGEST_KEY: usize = 100;

/// The columns are known only at the end, so the rows wait in a spool.
pub(super) struct Table<'a> {
    out: &'a mut dyn Write,
    rows: Rows,
    /// In the order in which they are written, each with the number by which the rows know it.
    columns: BTreeMap<Column, usize>,
    spool: BufWriter<SpooledTempFile>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Document,
    PageNumber,
    Source,
    Class,
    Label(String),
    Unlabelled,
    Key(String),
    OtherPairs,
}

/// The cells that are not empty, by the numbers of their columns.
type Row = BTreeMap<usize, String>;

impl Column {
    fn heading(&self) -> String {
        const FIXED: [&str; 6] = ["document", "page_number", "source", "page_class", "unlabelled", "other_pairs"];
        match self {
            Self::Document => FIXED[0].to_owned(),
            Self::PageNumber => FIXED[1].to_owned(),
            Self::Source => FIXED[2].to_owned(),
            Self::Class => FIXED[3].to_owned(),
            Self::Unlabelled => FIXED[4].to_owned(),
            Self::OtherPairs => FIXED[5].to_owned(),
            Self::Label(label) if FIXED.contains(&&**label) || label.ends_with(':') => format!("{label} (label)"),
            Self::Label(label) => label.clone(),
            Self::Key(key) => format!("{key}:"),
        }
    }
}

impl<'a> Table<'a> {
    pub fn new(rows: Rows, out: &'a mut dyn Write) -> Self {
        Self { out, rows, columns: BTreeMap::new(), spool: BufWriter::new(SpooledTempFile::new(SPOOL)) }
    }

    /// Adds a line to a cell.
    fn put(&mut self, row: &mut Row, column: Column, text: &str) {
        let next = self.columns.len();
        let cell = row.entry(*self.columns.entry(column).or_insert(next)).or_default();
        if !cell.is_empty() && !text.is_empty() {
            cell.push('\n');
        }
        cell.push_str(text);
    }

    fn put_blocks(&mut self, row: &mut Row, page: &OrderedPage, joiner: &mut Joiner) {
        let texts: HashMap<&str, String> = page.blocks().map(|kept| (kept.block.id(), joiner.text(kept))).collect();
        for kept in page.blocks() {
            let (text, label) = (&texts[kept.block.id()], kept.block.label().name());
            match label {
                Some(label) => self.put(row, Column::Label(clean(label).into()), text),
                None if !text.is_empty() => self.put(row, Column::Unlabelled, text),
                None => {}
            }
            for (line, _) in kept.lines() {
                if let Some(own) = line.label().name().filter(|&own| Some(own) != label) {
                    self.put(row, Column::Label(clean(own).into()), &clean(line.text()));
                }
            }
            let values = kept.block.links().iter().filter_map(|id| texts.get(&**id)).filter(|value| !value.is_empty());
            values.for_each(|value| self.put_pair(row, text, value));
        }
    }

    fn put_pair(&mut self, row: &mut Row, key: &str, value: &str) {
        let key = key.trim_end_matches([':', '：', ' ']);
        let short: String = key.chars().take(LONGEST_KEY).collect();
        let column = Column::Key(short.clone());
        let has_room = self.columns.len() < MOST_COLUMNS || self.columns.contains_key(&column);
        if has_room && !key.is_empty() && short == key {
            self.put(row, column, value);
        } else {
            self.put(row, Column::OtherPairs, &format!("{short}: {value}"));
        }
    }

    fn hold(&mut self, row: &Row) -> io::Result<()> {
        serde_json::to_writer(&mut self.spool, row)?;
        Ok(())
    }
}

impl Writer for Table<'_> {
    fn document(&mut self, name: &str, pages: &mut Pages<'_>) -> io::Result<()> {
        let (mut row, mut joiner, mut last_class) = (Row::new(), Joiner::default(), None);
        for page in pages {
            if row.is_empty() {
                self.put(&mut row, Column::Document, &clean(name));
            }
            if let Some(class) = page.page.class().name().filter(|&class| last_class.as_deref() != Some(class)) {
                self.put(&mut row, Column::Class, &clean(class));
                last_class = Some(class.to_owned());
            }
            self.put_blocks(&mut row, &page, &mut joiner);
            if self.rows == Rows::Page {
                self.put(&mut row, Column::Source, &clean(page.page.name()));
                self.put(&mut row, Column::PageNumber, &page.number().map(|it| it.to_string()).unwrap_or_default());
                self.hold(&std::mem::take(&mut row))?;
                last_class = None;
            }
        }
        if row.is_empty() { Ok(()) } else { self.hold(&row) }
    }

    fn finish(&mut self) -> io::Result<()> {
        if self.columns.is_empty() {
            return Ok(());
        }
        self.spool.rewind()?;
        let mut write = |cells: Vec<String>| {
            // A writer for each row, as it would hide the kind of an error in writing, such as a closed pipe.
            let mut csv = csv::Writer::from_writer(Vec::new());
            csv.write_record(cells.iter().map(|cell| text_cell(cell).into_owned()))?;
            self.out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
        };
        write(self.columns.keys().map(Column::heading).collect())?;
        for row in serde_json::Deserializer::from_reader(BufReader::new(self.spool.get_mut())).into_iter::<Row>() {
            let mut row = row?;
            write(self.columns.values().map(|number| row.remove(number).unwrap_or_default()).collect())?;
        }
        Ok(())
    }
}
