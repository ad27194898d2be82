use super::export::{Export, Task};
use super::paging::{Address, Paging, Region, TaskPage, class_among};
use super::result::{self, CHOICE_KEYS, LABEL_KEYS, key_among};
use super::{list, relations};
use crate::raw::{RawPage, default_id, default_kind, region};
use crate::structure::outlined;
use crate::words::Words;
use crate::{Error, Reading};
use indubi_layout::{Block, Detail, Folio, Unit};
use serde_json::Value;

/// The size of a page whose image's size is not given.
const IN_PERCENT: (f64, f64) = (100.0, 100.0);

pub(crate) fn read(text: &str, reading: &Reading) -> Result<Option<Vec<RawPage>>, Error> {
    let Some(export) = Export::open(text)? else { return Ok(None) };
    let tasks = export.map(|task| raw_pages(&task, export.has_one_task(), reading))?;
    Ok(Some(tasks.into_iter().flatten().collect()))
}

/// `is_alone` says that the file has no other task.
pub(super) fn raw_pages(task: &Task, is_alone: bool, reading: &Reading) -> Result<Vec<RawPage>, Error> {
    if task.is_repeat {
        return Ok(Vec::new());
    }
    let (paging, keys) = (Paging::new(&task.value["data"], task.results())?, label_keys(task.results()));
    let read = |page: &TaskPage| {
        let mut raw = raw_page(page, keys, reading)?;
        let class = class_among(&page.others).or(class_among(&paging.shared));
        raw.class = class.map(|class| result::name(class, &CHOICE_KEYS)).unwrap_or_default().as_str().into();
        // A page is found in a PDF by its number in this file, which is that in the PDF only for one task.
        let has_image = is_alone || !matches!(page.address, Address::PdfPage(_));
        raw.image = page.image.filter(|_| has_image).map(str::to_owned);
        if task.annotation().is_none() && raw.blocks.iter().any(|block| block.label().name().is_some()) {
            raw.provenance.add_notice("", "nobody has annotated the task, so its labels are a model's prediction");
        }
        Ok(raw)
    };
    let mut raw_pages: Vec<RawPage> = paging.pages.iter().map(read).collect::<Result<_, Error>>()?;
    if reading.has_structure() {
        relations::read(task.results(), &mut raw_pages);
    }
    if raw_pages.len() > 1 {
        let document = if is_alone { String::new() } else { format!("#task{}", task.number) };
        raw_pages.iter_mut().zip(1..).for_each(|(raw, number)| raw.folio = Some(Folio::new(&*document, number)));
    }
    Ok(raw_pages)
}

/// Where these results keep the labels of regions. Beside labels, a region's choices are something else.
pub(super) fn label_keys<'a>(results: impl IntoIterator<Item = &'a Value>) -> &'static [&'static str] {
    if results.into_iter().any(|result| key_among(result, &LABEL_KEYS).is_some()) { &LABEL_KEYS } else { &CHOICE_KEYS }
}

/// The position in a region of the result that has its label, or else of one that could.
pub(super) fn label_result(region: &Region, keys: &[&'static str]) -> Option<usize> {
    let named = region.iter().position(|result| !result::name(result, keys).is_empty());
    named.or_else(|| region.iter().position(|result| key_among(result, keys).is_some()))
}

/// Whether a region is a block, as every one is that has points.
pub(super) fn is_block(region: &Region) -> bool {
    !matches!(result::rect(&region[0]["value"], IN_PERCENT), Ok(None))
}

fn raw_page(page: &TaskPage, keys: &[&'static str], reading: &Reading) -> Result<RawPage, Error> {
    let size = |result: &&Value| result["original_width"].as_f64().zip(result["original_height"].as_f64());
    let size = page.regions.iter().flatten().chain(&page.others).filter_map(size).find(|it| it.0 > 0.0 && it.1 > 0.0);
    let unit = if size.is_some() { Unit::Pixel } else { Unit::Percent };
    let size = size.unwrap_or(IN_PERCENT);
    let mut raw = RawPage::new(Some(size), Vec::new()).in_unit(unit);
    for results in &page.regions {
        let id = results[0]["id"].as_str().map_or_else(|| default_id(raw.blocks.len()), str::to_owned);
        let shape = &results[0]["value"];
        let Some(rect) = result::rect(shape, size).map_err(|error| error.in_part(region(&id)))? else {
            raw.leave_out(&id);
            continue;
        };
        let label = label_result(results, keys).map(|at| result::name(results[at], keys)).unwrap_or_default();
        let mut block = words(results).fill(Block::new(id, rect).with_label(&*label));
        let kind = default_kind(block.text());
        let keeps_outline = reading.needs_lines() && shape["radiusX"].is_null();
        if keeps_outline {
            block = outlined(block, result::outline(shape, size));
        }
        raw.blocks.push(block.with_kind(kind));
        raw.provenance.add_detail(Detail::Outlines, !keeps_outline && shape["height"].is_null());
    }
    let is_drawn = |result: &&&Value| ["x", "rle", "imageDataURL"].iter().any(|key| !result["value"][key].is_null());
    for drawn in page.others.iter().filter(is_drawn) {
        let id = drawn["id"].as_str().unwrap_or("");
        raw.provenance.add_notice(region(id), "key points and brush strokes are left out; draw boxes or polygons");
    }
    Ok(raw)
}

/// `meta.text` is the annotator's note on a label, not what the block says.
fn words(region: &Region) -> Words {
    let mut words = Words::default();
    let lines =
        region.iter().flat_map(|result| list(&result["value"]["text"]).iter().chain([&result["value"]["ocrtext"]]));
    lines.filter_map(Value::as_str).for_each(|line| words.push_text(line));
    words
}
