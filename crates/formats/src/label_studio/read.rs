use crate::Error;
use crate::error::quoted;
use crate::folder::Role;
use crate::json::{self, Object};
use crate::sheet::{Sheet, Words, bounds, default_id, default_kind};
use crate::text::line_at;
use indubi_layout::{Block, Rect};
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::HashMap;

/// Where a result's `value` keeps its labels, by the control that made it.
pub(super) const LABEL_KEYS: [&str; 4] = ["rectanglelabels", "polygonlabels", "ellipselabels", "labels"];

/// The results that share an id: in the OCR template a box, its label and its transcription are three.
pub(super) type Region<'a> = Vec<&'a Value>;

pub(crate) fn read(text: &str) -> Result<Option<Vec<Sheet>>, Error> {
    let Some(tasks) = tasks(text)? else { return Ok(None) };
    let sheets = tasks.iter().zip(1..).map(|(raw, number)| {
        let sheet = json::parse(raw.get(), "JSON").and_then(|task| sheet(&task));
        sheet.map_err(|error| error.in_part(format!("task {number}")).at_line(line_at(text, offset(text, raw))))
    });
    sheets.collect::<Result<_, _>>().map(Some)
}

/// Where a value that was borrowed from `text` starts in it.
pub(super) fn offset(text: &str, value: &RawValue) -> usize {
    value.get().as_ptr().addr() - text.as_ptr().addr()
}

/// The tasks of an export, or the only one of a file from a storage; none if the file is something else.
pub(super) fn tasks(text: &str) -> Result<Option<Vec<&RawValue>>, Error> {
    let tasks = match text.trim_start().starts_with('[') {
        true => json::parse(text, "JSON")?,
        false => vec![json::parse::<&RawValue>(text, "JSON")?],
    };
    let is_task = |task: &&RawValue| {
        let has = |task: &Object, key| task.contains_key(key);
        serde_json::from_str(task.get())
            .is_ok_and(|task| has(&task, "data") && (has(&task, "annotations") || has(&task, "predictions")))
    };
    Ok(tasks.iter().any(is_task).then_some(tasks))
}

/// The results of the ground truth, or else of the last annotation, or else of the last prediction.
pub(super) fn results(task: &Value) -> &[Value] {
    let usable =
        |key| list(&task[key]).iter().filter(|set| set["was_cancelled"] != true && !list(&set["result"]).is_empty());
    let annotation = usable("annotations").max_by_key(|annotation| annotation["ground_truth"] == true);
    annotation.or_else(|| usable("predictions").next_back()).map_or(&[], |set| list(&set["result"]))
}

/// The regions that have an area. Key points, brushes and relations have none.
pub(super) fn regions(results: &[Value]) -> Vec<Region<'_>> {
    let (mut regions, mut index) = (Vec::<Region>::new(), HashMap::new());
    for result in results {
        let has_area = ["height", "points", "radiusX"].iter().any(|key| !result["value"][key].is_null());
        let id = result["id"].as_str();
        match id.and_then(|id| index.get(id)) {
            Some(&known) => Vec::push(&mut regions[known], result),
            None if has_area => {
                index.extend(id.map(|id| (id, regions.len())));
                regions.push(vec![result]);
            }
            None => {}
        }
    }
    regions
}

pub(super) fn sheet(task: &Value) -> Result<Sheet, Error> {
    let results = results(task);
    let size = |result: &Value| result["original_width"].as_f64().zip(result["original_height"].as_f64());
    // Without the image's size, percentages will do.
    let size = results.iter().filter_map(size).find(|size| size.0 > 0.0 && size.1 > 0.0).unwrap_or((100.0, 100.0));
    let regions = regions(results);
    let blocks = regions.iter().enumerate().map(|(index, region)| {
        let id = region[0]["id"].as_str().map_or_else(|| default_id(index), str::to_owned);
        let rect = rect(&region[0]["value"], size).map_err(|error| error.in_part(format!("region {}", quoted(&id))))?;
        let label = region.iter().find_map(|result| LABEL_KEYS.iter().find_map(|key| result["value"][key][0].as_str()));
        // `meta.text` is the annotator's note on a label, not what the block says.
        let mut words = Words::default();
        let lines = region.iter().flat_map(|result| list(&result["value"]["text"]));
        lines.filter_map(Value::as_str).for_each(|line| words.push_text(line));
        let block = words.fill(Block::new(id, rect).with_label(label.unwrap_or("")));
        let kind = default_kind(block.text());
        Ok(block.with_kind(kind))
    });
    let mut sheet = Sheet::new(Some(size), blocks.collect::<Result<_, Error>>()?);
    let of_page = results.iter().filter(|result| result["value"]["x"].is_null() && result["value"]["points"].is_null());
    sheet.class = of_page.filter_map(|result| result["value"]["choices"][0].as_str()).next().unwrap_or("").into();
    let data = task["data"].as_object().into_iter().flat_map(|data| data.values()).filter_map(Value::as_str);
    let image =
        data.filter(|value| Role::of(value.as_ref()).is_some_and(Role::is_scan)).chain(task["data"]["image"].as_str());
    sheet.image = image.take(1).map(str::to_owned).next();
    Ok(sheet)
}

/// The upright box around a shape that is given in percentages and turned clockwise about its `x` and `y`.
fn rect(shape: &Value, (width, height): (f64, f64)) -> Result<Rect, Error> {
    let missing = || Error::invalid("a coordinate is missing or not a number; export the project again as JSON");
    let point = |x: &Value, y: &Value| {
        x.as_f64().zip(y.as_f64()).map(|(x, y)| (x * width / 100.0, y * height / 100.0)).ok_or_else(missing)
    };
    let (sin, cos) = shape["rotation"].as_f64().unwrap_or(0.0).to_radians().sin_cos();
    let points = if let Some(points) = shape["points"].as_array() {
        points.iter().map(|pair| point(&pair[0], &pair[1])).collect::<Result<_, _>>()?
    } else if shape["radiusX"].is_null() {
        let ((x, y), (across, down)) = (point(&shape["x"], &shape["y"])?, point(&shape["width"], &shape["height"])?);
        let corners = [(0.0, 0.0), (across, 0.0), (across, down), (0.0, down)];
        corners.map(|(dx, dy)| (x + dx * cos - dy * sin, y + dx * sin + dy * cos)).to_vec()
    } else {
        let ((x, y), (a, b)) = (point(&shape["x"], &shape["y"])?, point(&shape["radiusX"], &shape["radiusY"])?);
        let (dx, dy) = ((a * cos).hypot(b * sin), (a * sin).hypot(b * cos));
        vec![(x - dx, y - dy), (x + dx, y + dy)]
    };
    bounds(points)?.ok_or_else(missing)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
