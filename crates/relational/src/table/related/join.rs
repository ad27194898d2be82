//! The rows that belong to an example: its own, and those that keys lead to, a table further out each time.

use super::Source;
use super::keys::{Key, RowIndex};
use crate::Error;
use crate::table::column::is_empty;
use std::collections::BTreeSet;

/// A key, with the rows that it joins.
pub(super) struct Link {
    pub key: Key,
    /// For each row of the child table.
    pub parents: Vec<Option<u32>>,
    /// For each row of the parent table.
    pub children: Vec<Vec<u32>>,
    /// How many cells name no row.
    pub strays: usize,
}

impl Link {
    pub fn new(key: Key, tables: &[Source]) -> Result<Self, Error> {
        let (names, table) = (key.parent.cells(tables), &tables[key.parent.table]);
        let index = RowIndex::new(names).map_err(|row| {
            let (cell, column) = (names.get(row), key.parent.name(tables));
            let problem = format!("`{cell}` stands twice in column {column}, which is a key; give each row its own");
            table.grid.fault(&table.path, row, problem)
        })?;
        let cells = key.child.cells(tables);
        let parents: Vec<Option<u32>> = cells.iter().map(|cell| index.row(cell)).collect();
        let mut children = vec![Vec::new(); names.len()];
        (0..).zip(&parents).for_each(|(row, parent)| parent.iter().for_each(|&it| children[it as usize].push(row)));
        let strays = cells.iter().zip(&parents).filter(|(cell, parent)| parent.is_none() && !is_empty(cell)).count();
        Ok(Self { key, parents, children, strays })
    }
}

pub(super) struct Join {
    pub links: Vec<Link>,
    /// For each table, how many keys lie between it and the first.
    pub distances: Vec<usize>,
}

/// For each table, some of its rows.
pub(super) type Rows = Vec<BTreeSet<u32>>;

/// The rows of an example.
pub(super) struct Reach {
    /// Those whose keys are followed.
    pub own: Rows,
    /// These too, and the rows that they name.
    pub all: Rows,
}

impl Join {
    pub fn new(keys: &[Key], tables: &[Source]) -> Result<Self, Error> {
        let mut distances = vec![usize::MAX; tables.len()];
        distances[0] = 0;
        for _ in 1..tables.len() {
            for (from, to) in
                keys.iter().flat_map(|it| [(it.child.table, it.parent.table), (it.parent.table, it.child.table)])
            {
                distances[to] = distances[to].min(distances[from].saturating_add(1));
            }
        }
        if let Some(apart) = distances.iter().position(|&distance| distance == usize::MAX) {
            let (own, main) = (&tables[apart].name, &tables[0].name);
            let problem =
                format!("no key joins it to the other tables; name one, as in --key {own}.COLUMN={main}.COLUMN");
            return Err(Error::invalid(&tables[apart].path, problem));
        }
        let mut links: Vec<Link> = keys.iter().map(|&key| Link::new(key, tables)).collect::<Result<_, _>>()?;
        links.sort_by_key(|link| distances[link.key.child.table].max(distances[link.key.parent.table]));
        Ok(Self { links, distances })
    }

    /// Whether a key leads outwards from a parent to its children. Followed back, it would reach other examples' rows.
    pub fn leads_down(&self, key: Key) -> bool {
        self.distances[key.child.table] > self.distances[key.parent.table]
    }

    /// From a row of the first table.
    pub fn reach(&self, row: u32) -> Reach {
        let mut own: Rows = vec![BTreeSet::new(); self.distances.len()];
        own[0].insert(row);
        for link in &self.links {
            let (child, parent) = (link.key.child.table, link.key.parent.table);
            if self.leads_down(link.key) {
                let children: Vec<u32> =
                    own[parent].iter().flat_map(|&it| &link.children[it as usize]).copied().collect();
                own[child].extend(children);
            } else if self.distances[parent] > self.distances[child] {
                let parents: Vec<u32> = link.parents_of(&own[child]).collect();
                own[parent].extend(parents);
            }
        }
        let mut all = own.clone();
        self.links
            .iter()
            .for_each(|link| all[link.key.parent.table].extend(link.parents_of(&own[link.key.child.table])));
        Reach { own, all }
    }
}

impl Link {
    fn parents_of(&self, rows: &BTreeSet<u32>) -> impl Iterator<Item = u32> {
        rows.iter().filter_map(|&row| self.parents[row as usize])
    }
}
