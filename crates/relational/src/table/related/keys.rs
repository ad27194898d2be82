//! The keys that join tables: those that the user names, and those that names and cells show.

use super::Source;
use crate::table::column::{Column, Content, is_empty};
use crate::table::grid::words;
use hashbrown::{HashMap, HashSet};
use indubi_logic::closest;
use indubi_sheet::Cells;

/// The endings that mark a column as a key, as in `customer_id` and `OrderNo`.
const KEY_ENDINGS: [&str; 7] = ["id", "key", "number", "no", "nr", "code", "ref"];
/// Where a column is not named after the other table, this share of its cells must be found there. Slips are allowed.
const SHARE_FOUND: f64 = 0.9;

/// A column, by its table's position and its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub table: usize,
    pub column: usize,
}

/// Each cell of the child column names a row by its cell in the parent column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Key {
    pub child: Place,
    pub parent: Place,
}

/// The rows of a column in which no cell stands twice.
pub(super) struct RowIndex<'a> {
    rows: HashMap<&'a str, u32>,
    /// By their cells in small letters; `None` where that would be several.
    folded: HashMap<String, Option<u32>>,
}

/// A program that met a gap among whole numbers writes the others as `17.0`.
fn plain(cell: &str) -> &str {
    cell.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(cell)
}

pub(super) fn plain_cells(written: &Cells) -> Cells {
    written.iter().map(plain).collect()
}

impl<'a> RowIndex<'a> {
    /// The error is a row whose cell an earlier row has.
    pub fn new(cells: &'a Cells) -> Result<Self, usize> {
        let (mut rows, mut folded) = (HashMap::new(), HashMap::new());
        for (row, cell) in (0..).zip(cells.iter().map(plain)).filter(|(_, cell)| !cell.is_empty()) {
            if rows.insert(cell, row).is_some() {
                return Err(row as usize);
            }
            folded.entry(cell.to_lowercase()).and_modify(|known| *known = None).or_insert(Some(row));
        }
        Ok(Self { rows, folded })
    }

    pub fn row(&self, cell: &str) -> Option<u32> {
        self.rows.get(plain(cell)).copied().or_else(|| *self.folded.get(&plain(cell).to_lowercase())?)
    }
}

impl Place {
    pub fn cells(self, tables: &[Source]) -> &Cells {
        tables[self.table].grid.columns[self.column].cells()
    }

    pub fn name(self, tables: &[Source]) -> &str {
        &tables[self.table].grid.names[self.column]
    }

    pub fn text(self, tables: &[Source]) -> String {
        format!("{}.{}", tables[self.table].name, self.name(tables))
    }

    /// From `TABLE.COLUMN`.
    pub fn parse(text: &str, tables: &[Source]) -> Result<Self, String> {
        let (table, column) =
            text.rsplit_once('.').ok_or_else(|| format!("`{text}` is not of the form TABLE.COLUMN"))?;
        let table = table.trim().strip_suffix(".csv").unwrap_or(table);
        let table = position("table", &words(table), tables.iter().map(|it| &*it.name))?;
        let column = position("column", &words(column), tables[table].grid.names.iter().map(|it| &**it));
        Ok(Self { table, column: column.map_err(|problem| format!("in {}, {problem}", tables[table].name))? })
    }
}

pub(super) fn position<'a>(
    kind: &str,
    name: &str,
    all: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    all.clone().position(|it| it == name).ok_or_else(|| match closest(name, all.clone()) {
        Some(near) => format!("there is no {kind} `{name}`; did you mean `{near}`?"),
        None => format!("there is no {kind} `{name}`; there are {}", all.take(30).collect::<Vec<_>>().join(", ")),
    })
}

impl Key {
    pub fn text(self, tables: &[Source]) -> String {
        format!("{}={}", self.child.text(tables), self.parent.text(tables))
    }

    /// From `TABLE.COLUMN=TABLE.COLUMN`, with the child first.
    pub fn parse(text: &str, tables: &[Source]) -> Result<Self, String> {
        let (child, parent) = text.split_once('=').ok_or("give a key as in orders.customer=customers.id")?;
        Ok(Self { child: Place::parse(child, tables)?, parent: Place::parse(parent, tables)? })
    }

    /// The other way round, if only that can be meant.
    pub fn oriented(self, tables: &[Source]) -> Self {
        let is_unique = |place: Place| RowIndex::new(place.cells(tables)).is_ok();
        if !is_unique(self.parent) && is_unique(self.child) {
            Self { child: self.parent, parent: self.child }
        } else {
            self
        }
    }
}

/// `atom1_id` as `atom`.
fn stem(column: &str) -> &str {
    let column = column.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let bare = KEY_ENDINGS.iter().find_map(|ending| column.strip_suffix(ending)).unwrap_or(column);
    bare.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
}

/// Whether a column is called after a table, which may be in the plural: `customer`, `from_account_id`, `atom2`.
fn is_named_after(column: &str, table: &str) -> bool {
    let singulars = [("", ""), ("s", ""), ("es", ""), ("ies", "y")];
    let mut names =
        singulars.iter().filter_map(|(plural, singular)| Some(format!("{}{singular}", table.strip_suffix(plural)?)));
    names.any(|name| [column, stem(column)].iter().any(|it| *it == name || it.ends_with(&format!("_{name}"))))
}

/// What speaks for a key, the strongest last.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Evidence {
    /// The cells are words that name the other table's rows. Numbers would fit by chance.
    Cells,
    SameName,
    TableName,
}

/// A column that may be a parent.
struct Identifier<'a> {
    place: Place,
    index: RowIndex<'a>,
}

/// The keys of the columns that `is_free` picks. The first table is the one with the target.
pub(super) fn find(tables: &[Source], is_free: impl Fn(Place) -> bool) -> Vec<Key> {
    let columns: Vec<Vec<Column>> = tables.iter().map(|table| Column::all(&table.grid)).collect();
    let places =
        (0..tables.len()).flat_map(|table| (0..columns[table].len()).map(move |column| Place { table, column }));
    let places: Vec<Place> = places.filter(|&place| is_free(place)).collect();
    let identifiers: Vec<Identifier> = places.iter().filter_map(|&place| identifier(place, tables)).collect();
    let mut found: Vec<(Evidence, Key)> = Vec::new();
    for &child in &places {
        let own = &columns[child.table][child.column];
        let judged = identifiers.iter().filter_map(|parent| Some((judge(child, own, parent, tables)?, parent.place)));
        let best = judged.reduce(|best, next| if next.0 > best.0 { next } else { best });
        let best = best.map(|((evidence, _), parent)| (evidence, parent));
        let best = best.or_else(|| Some((Evidence::TableName, spoilt_parent(child, &places, tables)?)));
        found.extend(best.map(|(evidence, parent)| (evidence, Key { child, parent })));
    }
    // Two tables with a row each for the same things would lead to each other, and to all that leads to either.
    let is_bettered = |&(evidence, key): &(Evidence, Key)| {
        let is_reverse = |other: &Key| other.child == key.parent && other.parent == key.child;
        found.iter().any(|(own, other)| is_reverse(other) && (*own, key.parent.table) > (evidence, other.parent.table))
    };
    found.iter().filter(|it| !is_bettered(it)).map(|&(_, key)| key).collect()
}

/// The `id` of the table that a column is named after, if a cell stands twice in it. Joining then says which.
fn spoilt_parent(child: Place, places: &[Place], tables: &[Source]) -> Option<Place> {
    places.iter().copied().find(|parent| {
        let (name, table) = (parent.name(tables), &tables[parent.table].name);
        parent.table != child.table
            && child.name(tables).ends_with("id")
            && is_named_after(child.name(tables), table)
            && (name == "id" || name == child.name(tables))
            && RowIndex::new(parent.cells(tables)).is_err()
    })
}

/// A column in which no cell stands twice, if it comes first or is called like a key.
fn identifier(place: Place, tables: &[Source]) -> Option<Identifier<'_>> {
    let (name, table) = (place.name(tables), &tables[place.table]);
    let is_first = table.grid.names[..place.column].iter().all(|it| it.is_empty() || it == "unnamed_0");
    let is_called_so = stem(name).is_empty() || name.ends_with("_id") || is_named_after(name, &table.name);
    let index = (!name.is_empty() && (is_first || is_called_so)).then(|| RowIndex::new(place.cells(tables)).ok())??;
    Some(Identifier { place, index })
}

/// The evidence for a key, and the share of the child's different cells that name a row.
fn judge(child: Place, own: &Column, parent: &Identifier, tables: &[Source]) -> Option<(Evidence, f64)> {
    let (name, parent_name) = (own.name, parent.place.name(tables));
    let is_own_name = stem(name).is_empty() || child == parent.place;
    let names_its_table = is_named_after(name, &tables[parent.place.table].name);
    let is_own_table = child.table == parent.place.table;
    // `orders.customer_id` may be unique, and is still not what names an order.
    let names_another =
        tables.iter().enumerate().any(|(at, it)| at != parent.place.table && is_named_after(parent_name, &it.name));
    let evidence = match () {
        () if is_own_name || names_another => return None,
        () if names_its_table => Evidence::TableName,
        () if name == parent_name => Evidence::SameName,
        () if own.content == Content::Categories || is_own_table && name.ends_with("_id") && !own.is_names() => {
            Evidence::Cells
        }
        () => return None,
    };
    let cells: HashSet<&str> = own.cells().iter().filter(|cell| !is_empty(cell)).collect();
    let found = cells.iter().filter(|cell| parent.index.row(cell).is_some()).count() as f64;
    // The table with the target may have only some of the rows that the others speak of.
    let (share, share_of_parents) = (found / cells.len() as f64, found / parent.index.rows.len() as f64);
    let fits = match evidence {
        Evidence::TableName => found > 0.0,
        _ => share >= SHARE_FOUND || parent.place.table == 0 && share_of_parents >= SHARE_FOUND / 2.0,
    };
    fits.then_some((evidence, share))
}
