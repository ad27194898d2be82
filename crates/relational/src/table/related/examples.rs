//! Joined rows as examples. A row is an object, a column a descriptor of it, and a key a relation.

use super::Source;
use super::join::{Join, Link, Reach};
use crate::prolog::Atom;
use crate::table::plain::{Described, row_name};
use hashbrown::{HashMap, HashSet};
use indubi_logic::{Descriptor, Domain, DomainKind, Example, Object, Value};
use indubi_sheet::Cells;

/// What a table's columns say of its rows.
pub(super) struct Contents {
    pub columns: Vec<Described>,
    /// The column that names the rows.
    pub names: Option<Cells>,
    /// If each row only joins two of another table, as a bond joins atoms: the two links, by position. Its columns are
    /// then relations between those, and it is no object.
    pub ends: Option<[usize; 2]>,
}

/// The descriptors that a link gives.
struct LinkNames {
    relation: String,
    /// Of the number of a row's children.
    count: Option<String>,
}

pub(super) struct Describer<'a> {
    tables: &'a [Source],
    join: &'a Join,
    contents: &'a [Contents],
    /// For each link.
    names: Vec<LinkNames>,
}

/// The two links of a table whose rows could be relations: nothing names them, and they name two rows of one table.
pub(super) fn ends(table: usize, join: &Join) -> Option<[usize; 2]> {
    let parent = |link: usize| join.links[link].key.parent.table;
    let own: Vec<usize> = (0..join.links.len()).filter(|&at| join.links[at].key.child.table == table).collect();
    let is_paired = |&link: &usize| own.iter().any(|&other| other != link && parent(other) == parent(link));
    let (paired, others): (Vec<usize>, Vec<usize>) = own.iter().copied().partition(is_paired);
    let is_named = join.links.iter().any(|link| link.key.parent.table == table);
    paired.try_into().ok().filter(|_| table != 0 && !is_named && others.iter().all(|&link| parent(link) == 0))
}

/// Whether no two rows join the same two, so that the values of one row stay together as relations.
pub(super) fn are_pairs_distinct(ends: [usize; 2], join: &Join) -> bool {
    let ([from, to], mut seen) = (ends.map(|link| &join.links[link].parents), HashSet::new());
    from.iter().zip(to).filter_map(|(from, to)| from.zip(*to)).all(|pair| seen.insert(pair))
}

impl<'a> Describer<'a> {
    pub fn new(tables: &'a [Source], join: &'a Join, contents: &'a [Contents]) -> Self {
        let names = |link: &Link| {
            let (child, parent) = (link.key.child, link.key.parent);
            let is_down = join.leads_down(link.key);
            let farther = if is_down { child.table } else { parent.table };
            let leads_there = |other: &&Link| {
                farther == if join.leads_down(other.key) { other.key.child } else { other.key.parent }.table
            };
            let is_only_way = farther != 0 && join.links.iter().filter(leads_there).count() == 1;
            let relation = match is_only_way {
                true => tables[farther].name.clone(),
                false => format!("{}_{}", tables[child.table].name, child.name(tables)),
            };
            LinkNames { count: is_down.then(|| format!("count_of_{relation}")), relation }
        };
        Self { tables, join, contents, names: join.links.iter().map(names).collect() }
    }

    /// Those that it writes facts of, with open domains.
    pub fn descriptors(&self) -> Vec<Descriptor> {
        let new = |name: &str, arity, kind| Descriptor::new(name, arity, Domain::unknown(kind));
        let mut all = Vec::new();
        for (table, Contents { columns, ends, .. }) in self.tables.iter().zip(self.contents) {
            let arity = if ends.is_some() { 2 } else { 1 };
            all.extend(
                columns
                    .iter()
                    .map(|it| Descriptor::new(it.descriptor.name().clone(), arity, it.descriptor.domain().clone())),
            );
            all.extend(ends.map(|_| new(&table.name, 2, DomainKind::Boolean)));
        }
        for (_, names) in self.links_between_objects() {
            all.push(new(&names.relation, 2, DomainKind::Boolean));
            all.extend(names.count.as_ref().map(|name| new(name, 1, DomainKind::Integer)));
        }
        all
    }

    fn links_between_objects(&self) -> impl Iterator<Item = (&Link, &LinkNames)> {
        self.join.links.iter().zip(&self.names).filter(|(link, _)| self.contents[link.key.child.table].ends.is_none())
    }

    /// About how many facts an example has.
    pub fn facts(&self, reach: &Reach) -> usize {
        reach.all.iter().zip(self.contents).map(|(rows, own)| rows.len() * (own.columns.len() + 1)).sum()
    }

    /// A row of the first table, with its class if that is known.
    pub fn example(&self, row: u32, target: &str, class: Option<Value>) -> Example {
        let (reach, own_name) = (self.join.reach(row), row_name(self.contents[0].names.as_ref(), row as usize));
        let mut example = Example::new(format!("{}({own_name})", Atom(target)));
        let head = example.object(&own_name);
        example.add_head(target, &[head], class);
        let mut objects = HashMap::<(usize, u32), Object>::from([((0, row), head)]);
        let mut object = |example: &mut Example, table: usize, row: u32| -> Object {
            *objects.entry((table, row)).or_insert_with(|| {
                let name = row_name(self.contents[table].names.as_ref(), row as usize);
                example.object(&format!("{}:{name}", self.tables[table].name))
            })
        };
        for (table, (rows, own)) in reach.all.iter().zip(self.contents).enumerate() {
            for &row in rows {
                let end = |link: usize| {
                    Some((self.join.links[link].key.parent.table, self.join.links[link].parents[row as usize]?))
                };
                let subjects: Option<Vec<(usize, u32)>> =
                    own.ends.map_or(Some(vec![(table, row)]), |it| it.into_iter().map(end).collect());
                let Some(subjects) = subjects else { continue };
                let args: Vec<Object> =
                    subjects.into_iter().map(|(table, row)| object(&mut example, table, row)).collect();
                if own.ends.is_some() {
                    example.add_fact(&self.tables[table].name, &args, Value::from(true));
                }
                for Described { descriptor, values, .. } in &own.columns {
                    values
                        .get(row as usize)
                        .into_iter()
                        .for_each(|value| example.add_fact(descriptor.name(), &args, value));
                }
            }
        }
        for (link, names) in self.links_between_objects() {
            let (child, parent) = (link.key.child.table, link.key.parent.table);
            for (&row, named) in reach.own[child].iter().filter_map(|row| Some((row, link.parents[*row as usize]?))) {
                let ends = [object(&mut example, child, row), object(&mut example, parent, named)];
                let outwards = if self.join.leads_down(link.key) { [ends[1], ends[0]] } else { ends };
                example.add_fact(&names.relation, &outwards, Value::from(true));
            }
            for (name, &row) in names.count.iter().flat_map(|name| reach.all[parent].iter().map(move |row| (name, row)))
            {
                let owner = object(&mut example, parent, row);
                example.add_fact(name, &[owner], Value::from(link.children[row as usize].len() as f64));
            }
        }
        example
    }
}
