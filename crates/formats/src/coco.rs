//! COCO: an image is a page, an annotation a block, and its category the label.

use crate::json::{self, Id};
use crate::raw::{RawPage, bounds, default_id, default_kind};
use crate::structure::outlined;
use crate::{Error, Reading};
use indubi_layout::{Block, Point, Rect};
use serde::Deserialize;
use serde_json::Value;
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
    /// Most of the file, and needed only for outlines and where there is no box.
    #[serde(borrow)]
    segmentation: Option<&'a RawValue>,
    text: Option<String>,
    /// CVAT's. Other programs have a list here.
    #[serde(default)]
    attributes: Value,
}

#[derive(Deserialize)]
struct Category {
    id: Id,
    name: String,
}

pub(crate) fn read(text: &str, reading: &Reading) -> Result<Vec<RawPage>, Error> {
    let Coco { images, annotations, categories } = json::parse(text, "COCO")?;
    let labels: HashMap<&Id, &str> = categories.iter().map(|category| (&category.id, &*category.name)).collect();
    let (mut raw_pages, mut index) = (Vec::new(), HashMap::new());
    for image in images {
        if index.insert(image.id.clone(), raw_pages.len()).is_some() {
            return Err(Error::invalid(format!("two images have the id {}; give each an id of its own", image.id)));
        }
        let class = image.doc_category.as_deref().unwrap_or("").into();
        raw_pages.push(RawPage {
            class,
            image: image.file_name,
            ..RawPage::new(image.width.zip(image.height), Vec::new())
        });
    }
    for (annotation, number) in annotations.iter().zip(1..) {
        let mut add = || {
            let unlisted =
                |what, id| Error::invalid(format!("the {what} {id} is not listed; add it, or correct the id"));
            let page = index.get(&annotation.image_id).ok_or_else(|| unlisted("image", &annotation.image_id))?;
            let label =
                annotation.category_id.as_ref().map(|id| labels.get(id).ok_or_else(|| unlisted("category", id)));
            let raw = &mut raw_pages[*page];
            let text = annotation.text.as_deref().or(annotation.attributes["text"].as_str()).unwrap_or("");
            let id = annotation.id.clone().map_or_else(|| default_id(raw.blocks.len()), |id| id.0);
            let label = *label.transpose()?.unwrap_or(&"");
            match annotation.rect()? {
                Some(rect) => {
                    let block = Block::new(id, rect).with_kind(default_kind(text)).with_text(text).with_label(label);
                    raw.blocks.push(if reading.needs_lines() { outlined(block, annotation.outline()) } else { block });
                }
                None => raw.leave_out(&id),
            }
            Ok(())
        };
        add().map_err(|error: Error| match &annotation.id {
            Some(id) => error.in_part(format!("annotation {id}")),
            None => error.in_part(format!("annotation number {number}")),
        })?;
    }
    Ok(raw_pages)
}

impl Annotation<'_> {
    /// A mask has none.
    fn polygons(&self) -> Vec<Vec<f64>> {
        self.segmentation.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }

    /// Several polygons make no outline.
    fn outline(&self) -> Vec<Point> {
        match self.polygons().as_slice() {
            [polygon] => polygon.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect(),
            _ => Vec::new(),
        }
    }

    fn rect(&self) -> Result<Option<Rect>, Error> {
        if let Some(&[x, y, width, height]) = self.bbox.as_deref() {
            let rect = Rect::new(x, y, x + width, y + height)?;
            return turned(rect, self.attributes["rotation"].as_f64().unwrap_or(0.0)).map(Some);
        }
        let polygons = self.polygons();
        let points = polygons.iter().flat_map(|polygon| polygon.as_chunks().0).map(|&[x, y]| (x, y));
        match bounds(points)? {
            None if self.bbox.as_ref().is_some_and(|bbox| !bbox.is_empty()) => {
                Err(Error::invalid("its bbox is not four numbers; give x, y, width and height"))
            }
            rect => Ok(rect),
        }
    }
}

/// The upright box around one that is turned about its centre.
fn turned(rect: Rect, degrees: f64) -> Result<Rect, Error> {
    if degrees == 0.0 {
        return Ok(rect);
    }
    let (sin, cos) = degrees.to_radians().sin_cos();
    let (x, y) = (rect.x0().midpoint(rect.x1()), rect.y0().midpoint(rect.y1()));
    let across = ((rect.width() * cos).abs() + (rect.height() * sin).abs()) / 2.0;
    let down = ((rect.width() * sin).abs() + (rect.height() * cos).abs()) / 2.0;
    // The cosine of a right angle is not quite 0.
    let [x0, y0, x1, y1] = [x - across, y - down, x + across, y + down].map(|edge| (edge * 1e6).round() / 1e6);
    Ok(Rect::new(x0, y0, x1, y1)?)
}
