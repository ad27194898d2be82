//! Docling's `DoclingDocument`: each place where an item stands is a block.

use crate::sheet::{Font, Sheet, Words};
use crate::{Error, json};
use indubi_layout::{Block, Kind, Rect};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    origin: Option<Origin>,
    pages: BTreeMap<u32, Page>,
    groups: Vec<Item>,
    texts: Vec<Item>,
    pictures: Vec<Item>,
    tables: Vec<Item>,
    key_value_items: Vec<Item>,
    form_items: Vec<Item>,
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
    label: String,
    prov: Vec<Place>,
    text: String,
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

pub(crate) fn read(text: &str) -> Result<Vec<Sheet>, Error> {
    let document: Document = json::parse(text, "Docling JSON")?;
    if document.pages.is_empty() {
        return Err(Error::invalid("the document has no pages, so no layout; make it from a PDF or a scan"));
    }
    let image = document.origin.as_ref().and_then(|origin| origin.filename.clone());
    let sheet = |size: &Size| Sheet { image: image.clone(), ..Sheet::new(Some((size.width, size.height)), Vec::new()) };
    let mut sheets: BTreeMap<u32, Sheet> =
        document.pages.iter().map(|(&number, page)| (number, sheet(&page.size))).collect();

    // Words inside a picture or a table are part of it; its captions and footnotes are not.
    let floats = || document.pictures.iter().chain(&document.tables);
    let apart: HashSet<&str> =
        floats().flat_map(|item| item.captions.iter().chain(&item.footnotes)).map(|note| &*note.to).collect();
    let groups: HashMap<&str, &str> = document.groups.iter().map(|group| (&*group.self_ref, group.parent())).collect();
    let is_inside = |item: &Item| {
        let parent = groups.get(item.parent()).copied().unwrap_or(item.parent());
        (parent.starts_with("#/pictures/") || parent.starts_with("#/tables/")) && !apart.contains(&*item.self_ref)
    };

    let lists = [
        ("texts", Kind::Text, &document.texts),
        ("pictures", Kind::Image, &document.pictures),
        ("tables", Kind::Table, &document.tables),
        ("key_value_items", Kind::Mixed, &document.key_value_items),
        ("form_items", Kind::Mixed, &document.form_items),
    ];
    for (list, kind, items) in lists {
        for (index, item) in items.iter().enumerate().filter(|(_, item)| !is_inside(item)) {
            for (place, part) in item.prov.iter().zip(1..) {
                let id = if part == 1 { format!("{list}_{index}") } else { format!("{list}_{index}_{part}") };
                let placed = |error: Error| error.in_part(format!("#/{list}/{index}"));
                let (Some(page), Some(sheet)) = (document.pages.get(&place.page_no), sheets.get_mut(&place.page_no))
                else {
                    let cause = format!("page {} is not among the pages; export the document again", place.page_no);
                    return Err(placed(Error::invalid(cause)));
                };
                let block = Block::new(id, place.bbox.rect(page.size.height).map_err(placed)?);
                sheet.blocks.push(item.words(place).fill(block.with_kind(kind).with_label(&*item.label)));
            }
        }
    }
    Ok(sheets.into_values().collect())
}

impl Item {
    fn parent(&self) -> &str {
        self.parent.as_ref().map_or("", |parent| &parent.to)
    }

    /// The part of its text that stands at `place`.
    fn words(&self, place: &Place) -> Words {
        let (start, end) = place.charspan.filter(|_| self.prov.len() > 1).unwrap_or((0, usize::MAX));
        let text: String = self.text.chars().take(end).skip(start).collect();
        let mut words = Words::default();
        words.push(&text, Font { size: None, bold: self.formatting.as_ref().and_then(|style| style.bold) });
        self.data.iter().flat_map(|data| &data.table_cells).for_each(|cell| words.push_text(&cell.text));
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
