//! COCO: an image is a page, an annotation a block, and its category the label.

use crate::Error;
use crate::json::{self, Id};
use crate::sheet::{Sheet, bounds, default_id, default_kind};
use indubi_layout::{Block, Rect};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::HashMap;

#[derive(Deserialize)]
struct Coco<'a> {
    images: Vec<Image>,
    #[serde(default, borrow)]
    annotations: Vec<Annotation<'a>>,
    #[serde(default)]
    categories: Vec<Category>,
}

#[derive(Deserialize)]
struct Image {
    id: Id,
    file_name: Option<String>,
    width: Option<f64>,
    height: Option<f64>,
    /// DocLayNet's class of the page.
    doc_category: Option<String>,
}

#[derive(Deserialize)]
struct Annotation<'a> {
    id: Option<Id>,
    image_id: Id,
    category_id: Option<Id>,
    bbox: Option<Vec<f64>>,
    /// Most of the file, and needed only where there is no box.
    #[serde(borrow)]
    segmentation: Option<&'a RawValue>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct Category {
    id: Id,
    name: String,
}

pub(crate) fn read(text: &str) -> Result<Vec<Sheet>, Error> {
    let Coco { images, annotations, categories } = json::parse(text, "COCO")?;
    let labels: HashMap<&Id, &str> = categories.iter().map(|category| (&category.id, &*category.name)).collect();
    let (mut sheets, mut index) = (Vec::new(), HashMap::new());
    for image in images {
        if index.insert(image.id.clone(), sheets.len()).is_some() {
            return Err(Error::invalid(format!("two images have the id {}; give each an id of its own", image.id)));
        }
        let class = image.doc_category.as_deref().unwrap_or("").into();
        sheets.push(Sheet { class, image: image.file_name, ..Sheet::new(image.width.zip(image.height), Vec::new()) });
    }
    for (annotation, number) in annotations.iter().zip(1..) {
        let mut add = || {
            let unlisted =
                |what, id| Error::invalid(format!("the {what} {id} is not listed; add it, or correct the id"));
            let page = index.get(&annotation.image_id).ok_or_else(|| unlisted("image", &annotation.image_id))?;
            let label =
                annotation.category_id.as_ref().map(|id| labels.get(id).ok_or_else(|| unlisted("category", id)));
            let (blocks, text) = (&mut sheets[*page].blocks, annotation.text.as_deref().unwrap_or(""));
            let id = annotation.id.clone().map_or_else(|| default_id(blocks.len()), |id| id.0);
            let block = Block::new(id, annotation.rect()?).with_kind(default_kind(text)).with_text(text);
            blocks.push(block.with_label(*label.transpose()?.unwrap_or(&"")));
            Ok(())
        };
        add().map_err(|error: Error| match &annotation.id {
            Some(id) => error.in_part(format!("annotation {id}")),
            None => error.in_part(format!("annotation number {number}")),
        })?;
    }
    Ok(sheets)
}

impl Annotation<'_> {
    fn rect(&self) -> Result<Rect, Error> {
        if let Some(&[x, y, width, height]) = self.bbox.as_deref() {
            return Ok(Rect::new(x, y, x + width, y + height)?);
        }
        let polygons = self.segmentation.and_then(|raw| serde_json::from_str::<Vec<Vec<f64>>>(raw.get()).ok());
        let points = polygons.iter().flatten().flat_map(|polygon| polygon.as_chunks().0).map(|&[x, y]| (x, y));
        bounds(points)?.ok_or_else(|| Error::invalid("it has no box; give it a bbox of x, y, width and height"))
    }
}
