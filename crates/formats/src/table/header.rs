use crate::Error;
use crate::error::quoted;
use csv::StringRecord;
use std::sync::Arc;

/// The columns that have a meaning, in the order of [`NAMES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Column {
    Page,
    PageClass,
    PageWidth,
    PageHeight,
    Block,
    X0,
    Y0,
    X1,
    Y1,
    Kind,
    Text,
    Label,
    FontSize,
    Bold,
    Image,
}

pub(super) const NAMES: [&str; 15] = [
    "page",
    "page_class",
    "page_width",
    "page_height",
    "block",
    "x0",
    "y0",
    "x1",
    "y1",
    "kind",
    "text",
    "label",
    "font_size",
    "bold",
    "page_image",
];

pub(super) const BOX: [Column; 4] = [Column::X0, Column::Y0, Column::X1, Column::Y1];

/// How many lines of title may stand above the header.
const MAX_TITLE: usize = 100;

/// Where the header is, and what it says.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// The text above it.
    pub(super) title: String,
    pub(super) delimiter: u8,
    /// The byte that ends each line once.
    pub(super) newline: u8,
    pub(super) cells: StringRecord,
    pub(super) extras: Vec<(usize, Arc<str>)>,
    columns: [Option<usize>; NAMES.len()],
}

impl Header {
    /// Looks for the header at the start of a file. Without anything like one, the file is no block table.
    pub(crate) fn find(head: &str) -> Result<Option<Self>, Error> {
        let newline = if head.contains('\n') { '\n' } else { '\r' };
        let (mut offset, mut near_miss) = (0, None);
        for (line, number) in head.split_inclusive(newline).take(MAX_TITLE + 1).zip(1..) {
            for delimiter in [b',', b';', b'\t', b'|'] {
                let known: Vec<usize> = line.split(char::from(delimiter)).filter_map(column).collect();
                let required = [Column::Page].iter().chain(&BOX).map(|&column| column as usize);
                let missing: Vec<_> = required.filter(|column| !known.contains(column)).map(|at| NAMES[at]).collect();
                if missing.is_empty() {
                    let header = Self::new(&head[..offset], line, delimiter, newline as u8);
                    return header.map(Some).map_err(|error| error.on_line(number));
                } else if missing.len() <= 2 || known.len() >= 5 {
                    near_miss.get_or_insert((missing.join(", "), number));
                }
            }
            offset += line.len();
        }
        let Some((missing, line)) = near_miss else { return Ok(None) };
        let cause = format!("the header lacks {missing}; a block table needs the columns page, x0, y0, x1 and y1");
        Err(Error::invalid(cause).on_line(line))
    }

    fn new(title: &str, line: &str, delimiter: u8, newline: u8) -> Result<Self, Error> {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(line.as_bytes());
        let cells = reader.headers().map_err(|error| Error::undecodable(error.to_string()))?.clone();
        let (mut columns, mut extras) = ([None; NAMES.len()], Vec::<(usize, Arc<str>)>::new());
        for (index, cell) in cells.iter().enumerate() {
            let name = words(cell);
            let repeated = match column(cell) {
                Some(known) => columns[known].replace(index).is_some(),
                // pandas writes its row numbers under no name, and reads them back as `Unnamed: 0`.
                None if name.is_empty() || name.starts_with("unnamed_") => false,
                None => {
                    extras.push((index, name.as_str().into()));
                    extras.iter().filter(|extra| *extra.1 == name).count() > 1
                }
            };
            if repeated {
                return Err(Error::invalid(format!("the column {} stands twice; remove or rename one", quoted(cell))));
            }
        }
        if [Column::Page].iter().chain(&BOX).any(|&required| columns[required as usize].is_none()) {
            return Err(Error::invalid("the whole header is in one quoted cell; split the table into columns"));
        }
        extras.sort_by(|a, b| a.1.cmp(&b.1));
        Ok(Self { title: title.to_owned(), delimiter, newline, cells, extras, columns })
    }

    pub(super) fn index(&self, column: Column) -> Option<usize> {
        self.columns[column as usize]
    }

    /// A row's cell without the space around it; empty if there is no such column.
    pub(super) fn cell<'a>(&self, row: &'a StringRecord, column: Column) -> &'a str {
        self.index(column).and_then(|index| row.get(index)).map_or("", str::trim)
    }
}

/// Whether a cell spells `name`, in any case and with anything between its words.
pub(crate) fn spells(cell: &str, name: &str) -> bool {
    let letters = cell.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    letters.eq(name.chars().filter(|&c| c != '_'))
}

fn column(cell: &str) -> Option<usize> {
    NAMES.iter().position(|name| spells(cell, name))
}

/// `Ink Colour` as `ink_colour`.
fn words(cell: &str) -> String {
    let words: Vec<&str> = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_").to_lowercase()
}
