use crate::error::quoted;
use crate::{Error, Reading};
use indubi_sheet::Frame;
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
    Document,
    PageNumber,
    Parent,
    Links,
    Order,
}

pub(super) const NAMES: [&str; 20] = [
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
    "document",
    "page_number",
    "parent",
    "links",
    "order",
];

/// The columns that are the user's own until they are [given their role](Header::give_role).
pub(super) const STRUCTURE: [Column; 5] =
    [Column::Document, Column::PageNumber, Column::Parent, Column::Links, Column::Order];

pub(super) const BOX: [Column; 4] = [Column::X0, Column::Y0, Column::X1, Column::Y1];

const REQUIRED: [Column; 5] = [Column::Page, Column::X0, Column::Y0, Column::X1, Column::Y1];
/// A row that lacks no more of the required columns is meant as the header.
const FEW_MISSING: usize = 2;

/// A column of the user's own.
#[derive(Clone, Debug)]
pub(super) struct Extra {
    pub index: usize,
    pub name: Arc<str>,
}

/// The header, and where each column is.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(super) sheet: indubi_sheet::Header,
    /// By name.
    pub(super) extras: Vec<Extra>,
    columns: [Option<usize>; NAMES.len()],
}

impl Header {
    /// Looks for the header at the start of a file. Without anything like one, the file is no block table.
    pub(crate) fn find(head: &str) -> Result<Option<Self>, Error> {
        let mut near_miss = None;
        for header in indubi_sheet::Header::candidates(head) {
            let known: Vec<usize> = header.cells().filter_map(column).collect();
            let missing = missing_columns(&known);
            let in_first_cell: Vec<usize> =
                header.cell(0).split(header.separator() as char).filter_map(column).collect();
            let cause = if missing.is_empty() {
                let line = header.line();
                return Self::new(header).map(Some).map_err(|error| error.on_line(line));
            } else if missing.len() <= FEW_MISSING || known.len() >= REQUIRED.len() {
                lacking(&missing)
            } else if missing_columns(&in_first_cell).is_empty() {
                "the whole header is in one quoted cell; split the table into columns".to_owned()
            } else {
                continue;
            };
            near_miss.get_or_insert_with(|| Error::invalid(cause).on_line(header.line()));
        }
        near_miss.map_or(Ok(None), Err)
    }

    /// That of a frame.
    pub(crate) fn of(frame: &Frame) -> Result<Self, Error> {
        let sheet = indubi_sheet::Header::of(frame.columns().map(|(header, _)| header));
        match &missing_columns(&sheet.cells().filter_map(column).collect::<Vec<_>>())[..] {
            [] => Self::new(sheet),
            missing => Err(Error::invalid(format!("{}; for a plain table, give a target", lacking(missing)))),
        }
    }

    fn new(sheet: indubi_sheet::Header) -> Result<Self, Error> {
        let (mut columns, mut extras) = ([None; NAMES.len()], Vec::<Extra>::new());
        for (index, (cell, name)) in sheet.cells().zip(sheet.names()).enumerate() {
            let repeated = match column(cell) {
                Some(known) => columns[known].replace(index).is_some(),
                // pandas writes its row numbers under no name, and reads them back as `Unnamed: 0`.
                None if name.is_empty() || name.starts_with("unnamed_") => false,
                None => {
                    extras.push(Extra { index, name: name.as_str().into() });
                    extras.iter().filter(|extra| *extra.name == name).count() > 1
                }
            };
            if repeated {
                return Err(Error::invalid(format!("the column {} stands twice; remove or rename one", quoted(cell))));
            }
        }
        extras.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { sheet, extras, columns })
    }

    /// Makes the user's column of this name the one that it says, if `reading` allows.
    pub(super) fn give_role(&mut self, column: Column, reading: &Reading) {
        let name = NAMES[column as usize];
        let is_it = |extra: &Extra| spells(&extra.name, name) && reading.gives_role_to(&extra.name);
        if let Some(at) = self.extras.iter().position(is_it).filter(|_| reading.gives_role_to(name)) {
            self.columns[column as usize] = Some(self.extras.remove(at).index);
        }
    }

    /// Whether it has a column of this one's name, with or without its role.
    pub(super) fn has_name_of(&self, column: Column) -> bool {
        self.sheet.cells().any(|cell| spells(cell, NAMES[column as usize]))
    }

    pub(super) fn index(&self, column: Column) -> Option<usize> {
        self.columns[column as usize]
    }
}

fn lacking(missing: &[&str]) -> String {
    format!("the header lacks {}; a block table needs the columns page, x0, y0, x1 and y1", missing.join(", "))
}

fn missing_columns(known: &[usize]) -> Vec<&'static str> {
    let required = REQUIRED.into_iter().map(|column| column as usize);
    required.filter(|column| !known.contains(column)).map(|column| NAMES[column]).collect()
}

/// Whether a cell spells `name`, in any case and with anything between its words.
pub(crate) fn spells(cell: &str, name: &str) -> bool {
    let letters = cell.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    letters.eq(name.chars().filter(|&c| c != '_'))
}

fn column(cell: &str) -> Option<usize> {
    NAMES[..STRUCTURE[0] as usize].iter().position(|name| spells(cell, name))
}
