//! Docling's `DoclingDocument`: each place where an item stands is a block.

mod body;

use crate::folder::Role;
use crate::raw::RawPage;
use crate::words::{Font, Words};
use crate::{Error, Reading, json};
use indubi_layout::{Block, Detail, Folio, Kind, Rect, Unit};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap, HashSet};

/// How far up an item's parents are followed. It ends a cycle too.
const MAX_DEPTH: usize = 128;
const TABLE: &str = "#/tables/";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    origin: Option<Origin>,
    body: Item,
    pages: BTreeMap<u32, Page>,
    groups: Vec<Item>,
    texts: Vec<Item>,
    pictures: Vec<Item>,
    tables: Vec<Item>,
    key_value_items: Vec<Item>,
    form_items: Vec<Item>,
    field_regions: Vec<Item>,
    field_items: Vec<Item>,
}

#[derive(Deserialize)]
struct Origin {
    filename: Option<String>,
}

#[derive(Deserialize)]
struct Page {
    size: Size,
}

#[derive(Deserialize)]
struct Size {
    width: f64,
    height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    self_ref: String,
    parent: Option<Reference>,
    children: Vec<Reference>,
    content_layer: String,
    label: String,
    prov: Vec<Place>,
    text: String,
    /// The text as it was found. A formula has no other unless it was recognised.
    orig: String,
    formatting: Option<Formatting>,
    captions: Vec<Reference>,
    footnotes: Vec<Reference>,
    data: Option<Cells>,
}

#[derive(Deserialize)]
struct Reference {
    #[serde(rename = "$ref", alias = "cref")]
    to: String,
}

#[derive(Deserialize)]
struct Place {
    page_no: u32,
    bbox: Edges,
    charspan: Option<(usize, usize)>,
}

#[derive(Deserialize)]
struct Edges {
    l: f64,
    t: f64,
    r: f64,
    b: f64,
    coord_origin: Option<String>,
}

#[derive(Deserialize)]
struct Formatting {
    bold: Option<bool>,
}

#[derive(Deserialize)]
struct Cells {
    #[serde(default)]
    table_cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    text: String,
}

pub(crate) fn read(text: &str, reading: &Reading) -> Result<Vec<RawPage>, Error> {
    let document: Document = json::parse(text, "Docling JSON")?;
    if document.pages.is_empty() {
        return Err(Error::invalid("the document has no pages, so no layout; make it from a PDF or a scan"));
    }
    let image = document.origin.as_ref().and_then(|origin| origin.filename.clone());
    let is_of_image = image.as_ref().is_some_and(|name| Role::of(name.as_ref()) == Some(Role::Image));
    let blank = |number: u32, size: &Size| {
        let mut raw = RawPage { image: image.clone(), ..RawPage::new(Some((size.width, size.height)), Vec::new()) };
        raw.provenance.add_detail(Detail::ReadingOrder, !reading.has_structure());
        raw.folio = Some(Folio::new("", number));
        raw.in_unit(if is_of_image { Unit::Pixel } else { Unit::Point })
    };
    let mut raw_pages: BTreeMap<u32, RawPage> =
        document.pages.iter().map(|(&number, page)| (number, blank(number, &page.size))).collect();

    let tree = Tree::new(&document);
    let mut table_texts = HashMap::<&str, Vec<&str>>::new();
    for item in &document.texts {
        if let Some(table) = tree.float_around(item).filter(|float| float.starts_with(TABLE)) {
            table_texts.entry(table).or_default().push(item.text());
        }
    }
    let mut spots = body::Spots::default();
    for List { name, kind, items } in document.lists() {
        for (index, item) in items.iter().enumerate().filter(|(_, item)| tree.float_around(item).is_none()) {
            for (place, part) in item.prov.iter().zip(1..) {
                let id = if part == 1 { format!("{name}_{index}") } else { format!("{name}_{index}_{part}") };
                let placed = |error: Error| error.in_part(format!("#/{name}/{index}"));
                let (Some(page), Some(raw)) = (document.pages.get(&place.page_no), raw_pages.get_mut(&place.page_no))
                else {
                    let cause = format!("page {} is not among the pages; export the document again", place.page_no);
                    return Err(placed(Error::invalid(cause)));
                };
                let block = Block::new(id, place.bbox.rect(page.size.height).map_err(placed)?);
                let words = item.words(place, table_texts.get(&*item.self_ref).map_or(&[], Vec::as_slice));
                spots.add(item, place.page_no, raw.blocks.len());
                raw.blocks.push(words.fill(block.with_kind(kind).with_label(&*item.label)));
            }
        }
    }
    if reading.has_structure() {
        spots.order(&document, &mut raw_pages);
        spots.link_captions(&document, &mut raw_pages);
    }
    Ok(raw_pages.into_values().collect())
}

/// The items of one kind, under their key in the document.
struct List<'a> {
    name: &'static str,
    kind: Kind,
    items: &'a [Item],
}

impl Document {
    fn lists(&self) -> [List<'_>; 7] {
        let list = |name, kind, items| List { name, kind, items };
        [
            list("texts", Kind::Text, &self.texts),
            list("pictures", Kind::Image, &self.pictures),
            list("tables", Kind::Table, &self.tables),
            list("key_value_items", Kind::Mixed, &self.key_value_items),
            list("form_items", Kind::Mixed, &self.form_items),
            list("field_regions", Kind::Mixed, &self.field_regions),
            list("field_items", Kind::Mixed, &self.field_items),
        ]
    }
}

/// Which items hold which, by their references.
struct Tree<'a> {
    parents: HashMap<&'a str, &'a str>,
    /// The captions and footnotes of pictures and tables.
    notes: HashSet<&'a str>,
}

impl<'a> Tree<'a> {
    fn new(document: &'a Document) -> Self {
        let items = document.lists().into_iter().flat_map(|list| list.items).chain(&document.groups);
        let floats = document.pictures.iter().chain(&document.tables);
        Self {
            parents: items.filter_map(|item| Some((&*item.self_ref, &*item.parent.as_ref()?.to))).collect(),
            notes: floats.flat_map(|item| item.captions.iter().chain(&item.footnotes)).map(|it| &*it.to).collect(),
        }
    }

    /// The outermost picture or table that an item is part of, at any depth. Its caption and footnotes are no part.
    fn float_around(&self, item: &'a Item) -> Option<&'a str> {
        let parent = |child: &&str| self.parents.get(child).copied().filter(|_| !self.notes.contains(child));
        let ancestors = std::iter::successors(Some(&*item.self_ref), parent).skip(1).take(MAX_DEPTH);
        ancestors.filter(|outer| outer.starts_with("#/pictures/") || outer.starts_with(TABLE)).last()
    }
}

impl Item {
    fn text(&self) -> &str {
        if self.text.is_empty() { &self.orig } else { &self.text }
    }

    /// The part of its text that stands at `place`. A table has that of its cells, and what only `within` has.
    fn words(&self, place: &Place, within: &[&str]) -> Words {
        let (start, end) = place.charspan.filter(|_| self.prov.len() > 1).unwrap_or((0, usize::MAX));
        let text: String = self.text().chars().take(end).skip(start).collect();
        let mut words = Words::default();
        words.push(&text, Font { size: None, bold: self.formatting.as_ref().and_then(|style| style.bold) });
        let cells = || self.data.iter().flat_map(|data| &data.table_cells).map(|cell| &*cell.text);
        let in_cells: HashSet<&str> = cells().flat_map(str::split_whitespace).collect();
        let is_new = |text: &&str| text.split_whitespace().any(|word| !in_cells.contains(word));
        cells().chain(within.iter().copied().filter(is_new)).for_each(|text| words.push_text(text));
        words
    }
}

impl Edges {
    fn rect(&self, page_height: f64) -> Result<Rect, Error> {
        let is_upward = self.coord_origin.as_deref() == Some("BOTTOMLEFT");
        let [top, bottom] = [self.t, self.b].map(|y| if is_upward { page_height - y } else { y });
        Ok(Rect::new(self.l, top, self.r, bottom)?)
    }
}
