use super::read::{LABEL_KEYS, Region, offset, regions, results, sheet, tasks};
use crate::Error;
use crate::json::{self, Object};
use crate::relabel::changes;
use crate::text::Edits;
use indubi_layout::{Block, Page};
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// Marks our prediction, so that a later one replaces it and no other.
const MODEL_VERSION: &str = "indubi";

/// Adds a prediction to each task that has regions; none if the file is not Label Studio's.
pub(crate) fn relabel(text: &str, pages: &[Page]) -> Result<Option<Edits>, Error> {
    let Some(tasks) = tasks(text)? else { return Ok(None) };
    let values = tasks.iter().map(|task| json::parse(task.get(), "JSON")).collect::<Result<Vec<Value>, _>>()?;
    changes(&values.iter().map(sheet).collect::<Result<Vec<_>, _>>()?, pages)?;

    let mut edits = Edits::default();
    for ((raw, task), page) in tasks.iter().zip(&values).zip(pages).filter(|(_, page)| !page.blocks().is_empty()) {
        let regions = regions(results(task));
        let result: Vec<Value> = regions.iter().zip(page.blocks()).flat_map(predicted).collect();
        let prediction = json!({ "model_version": MODEL_VERSION, "result": result }).to_string();
        let span = |value: &RawValue| offset(text, value)..offset(text, value) + value.get().len();
        let Some(&old) = json::parse::<Object>(raw.get(), "Label Studio JSON")?.get("predictions") else {
            let end = span(raw).start + raw.get()[..raw.get().len() - 1].trim_end().len();
            edits.insert(end, format!(r#","predictions":[{prediction}]"#));
            continue;
        };
        let others: Vec<&RawValue> = serde_json::from_str(old.get()).unwrap_or_default();
        let ours = (0..others.len()).rfind(|&index| task["predictions"][index]["model_version"] == MODEL_VERSION);
        match (ours, others.last()) {
            (Some(ours), _) => edits.replace(span(others[ours]), prediction),
            (None, Some(last)) => edits.insert(span(last).end, format!(",{prediction}")),
            (None, None) => edits.replace(span(old), format!("[{prediction}]")),
        }
    }
    Ok(Some(edits))
}

/// A region's results with the block's label in place of their own.
fn predicted((region, block): (&Region, &Block)) -> Vec<Value> {
    let labels = json!(block.label().name().as_slice());
    let copy = |result: &Value| {
        let kept = ["from_name", "to_name", "type", "original_width", "original_height", "image_rotation", "value"];
        let fields = kept.into_iter().filter_map(|key| Some((key.to_owned(), result.get(key)?.clone())));
        Value::Object(fields.chain([("id".to_owned(), block.id().into())]).collect())
    };
    let mut results: Vec<Value> = region.iter().copied().map(copy).collect();
    let mut is_labelled = false;
    for value in results.iter_mut().filter_map(|result| result["value"].as_object_mut()) {
        for (_, old) in value.iter_mut().filter(|(key, _)| LABEL_KEYS.contains(&key.as_str())) {
            (*old, is_labelled) = (labels.clone(), true);
        }
    }
    if !is_labelled && block.label().name().is_some() {
        // A bare shape gets its label as in Label Studio's OCR template.
        let mut result = copy(region[0]);
        (result["type"], result["from_name"]) = ("labels".into(), "label".into());
        result["value"]["labels"] = labels;
        results.push(result);
    }
    results
}
