//! Labels go back as predictions. Label Studio refuses one that names a control which the project lacks, so the names
//! are taken from the file's other results.

use super::export::{Export, Form, Task};
use super::paging::{Address, Paging, Region, TaskPage, class_among, number_in, without_number};
use super::read::{is_block, label_keys, label_result, raw_pages};
use super::result::{CHOICE_KEYS, LABEL_KEYS, key_among, spelled};
use super::{list, minimal, relations};
use crate::json::{self, Object};
use crate::relabel::Changes;
use crate::text::Edits;
use crate::{Error, Lines, Reading};
use indubi_layout::{Block, Page};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Marks our prediction, so that a later one replaces it and no other.
const MODEL_VERSION: &str = "indubi";
/// What a prediction's result takes from an annotation's.
const COPIED: [&str; 8] =
    ["from_name", "to_name", "type", "item_index", "original_width", "original_height", "image_rotation", "value"];

/// Adds a prediction to each task that has anything to predict; none if the file is not Label Studio's.
pub(crate) fn relabel(text: &str, pages: &[Page], notices: &mut Vec<String>) -> Result<Option<Edits>, Error> {
    let Some(export) = Export::open(text)? else { return Ok(None) };
    let (tasks, raw_pages): (Vec<Task>, Vec<_>) = export
        .map(|task| raw_pages(&task, false, &Reading::default()).map(|raw_pages| (task, raw_pages)))?
        .into_iter()
        .unzip();
    Changes::new(&raw_pages.into_iter().flatten().collect::<Vec<_>>(), pages, Lines::Skipped)?;

    let (mut edits, mut predictor, mut rest) = (Edits::default(), Predictor::new(&tasks)?, pages);
    for task in &tasks {
        let mut results = Vec::new();
        if !task.is_repeat {
            let paging = Paging::new(&task.value["data"], task.results())?;
            let own = rest.split_off(..paging.pages.len()).unwrap_or_default();
            results = predictor.results(&paging, own, label_keys(task.results()));
        }
        let prediction = (!results.is_empty()).then(|| json!({ "model_version": MODEL_VERSION, "result": results }));
        if export.form != Form::Full {
            let mut full = task.value.clone();
            full["predictions"] = Vec::from_iter(prediction).into();
            edits.replace(export.span(task.raw), full.to_string());
        } else if let Some(prediction) = prediction {
            add_prediction(&mut edits, &export, task, &prediction.to_string())?;
        }
    }
    if export.form == Form::Minimal {
        notices.push(format!(
            "JSON-MIN cannot be imported with its labels, so it is saved as full tasks, for an <Image name=\"{}\">",
            minimal::IMAGE
        ));
    }
    notices.extend(predictor.notices);
    Ok(Some(edits))
}

fn add_prediction(edits: &mut Edits, export: &Export, task: &Task, prediction: &str) -> Result<(), Error> {
    let raw = task.raw.get();
    let Some(&old) = json::parse::<Object>(raw, "Label Studio JSON")?.get("predictions") else {
        let end = export.span(task.raw).start + raw[..raw.len() - 1].trim_end().len();
        edits.insert(end, format!(r#","predictions":[{prediction}]"#));
        return Ok(());
    };
    let others: Vec<&RawValue> = serde_json::from_str(old.get()).unwrap_or_default();
    let ours = (0..others.len()).rfind(|&index| task.value["predictions"][index]["model_version"] == MODEL_VERSION);
    match (ours, others.last()) {
        (Some(ours), _) => edits.replace(export.span(others[ours]), prediction),
        (None, Some(last)) => edits.insert(export.span(last).end, format!(",{prediction}")),
        (None, None) => edits.replace(export.span(old), format!("[{prediction}]")),
    }
    Ok(())
}

/// A tag of the project that gives labels or classes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Control {
    /// Its type, which is also the key of its values.
    key: &'static str,
    name: String,
    object: String,
}

impl Control {
    fn of(result: &Value, keys: &[&'static str]) -> Option<Self> {
        let name = |key: &str| result[key].as_str().map(str::to_owned);
        Some(Self {
            key: key_among(result, keys)?,
            name: name("from_name")?,
            object: name("to_name").unwrap_or_default(),
        })
    }

    /// The one among `controls` for this object. A `Repeater` numbers its controls like its images.
    fn choose<'a>(controls: impl Iterator<Item = &'a Self> + Clone, object: &str) -> Option<Self> {
        let mut control =
            controls.clone().find(|control| control.object == object).or(controls.clone().next())?.clone();
        if let Some(number) = number_in(object).filter(|_| number_in(&control.name) == number_in(&control.object))
            && number_in(&control.name).is_some()
        {
            control.name = format!("{}{number}", without_number(&control.name));
        }
        Some(Self { object: object.to_owned(), ..control })
    }
}

/// Knows the controls that a file shows.
#[derive(Default)]
struct Predictor {
    labels: BTreeSet<Control>,
    /// Those that classify one page, and those that classify all pages of a task at once.
    page_classes: BTreeSet<Control>,
    task_classes: BTreeSet<Control>,
    /// The name of some image's tag.
    any_object: Option<String>,
    notices: BTreeSet<String>,
}

impl Predictor {
    fn new(tasks: &[Task]) -> Result<Self, Error> {
        let mut predictor = Self::default();
        for task in tasks {
            let sets = ["annotations", "completions", "predictions"].into_iter().flat_map(|key| list(&task.value[key]));
            for results in sets.map(|set| list(&set["result"])) {
                predictor.note_controls(&Paging::new(&task.value["data"], results)?, label_keys(results));
            }
        }
        Ok(predictor)
    }

    fn note_controls(&mut self, paging: &Paging, label_keys: &[&'static str]) {
        let class = |results: &[&Value]| Control::of(class_among(results)?, &CHOICE_KEYS);
        self.task_classes.extend(class(&paging.shared));
        for page in &paging.pages {
            self.page_classes.extend(class(&page.others));
            self.labels.extend(page.regions.iter().flatten().filter_map(|result| Control::of(result, label_keys)));
            self.any_object = self.any_object.take().or_else(|| object_of(page).map(str::to_owned));
        }
    }

    fn results(&mut self, paging: &Paging, pages: &[Page], label_keys: &[&'static str]) -> Vec<Value> {
        let mut results = Vec::new();
        for (shown, page) in paging.pages.iter().zip(pages) {
            for (region, block) in shown.regions.iter().filter(|region| is_block(region)).zip(page.blocks()) {
                results.extend(self.region(region, block, label_keys));
            }
        }
        let has_one_class = !self.task_classes.is_empty() || matches!(paging.pages[0].address, Address::PdfPage(_));
        if has_one_class && self.page_classes.is_empty() {
            results.extend(self.task_class(&paging.pages[0], pages));
        } else {
            results.extend(paging.pages.iter().zip(pages).filter_map(|(shown, page)| self.page_class(shown, page)));
        }
        results.extend(pages.iter().flat_map(relations::results));
        results
    }

    /// A region's results with the block's label in place of their own.
    fn region(&mut self, region: &Region, block: &Block, label_keys: &[&'static str]) -> Vec<Value> {
        let copy = |result: &&Value| {
            let fields = COPIED.into_iter().filter_map(|key| Some((key.to_owned(), result.get(key)?.clone())));
            Value::Object(fields.chain([("id".to_owned(), block.id().into())]).collect())
        };
        let mut results: Vec<Value> = region.iter().map(copy).collect();
        let labelled = label_result(region, label_keys).and_then(|at| Some((at, key_among(region[at], label_keys)?)));
        match (labelled, block.label().name()) {
            (Some((at, key)), Some(label)) => results[at]["value"][key] = spelled(label, key),
            (Some((at, key)), None) => results[at]["value"][key] = json!([]),
            (None, Some(label)) => self.label_bare_shape(&mut results, label),
            (None, None) => {}
        }
        results
    }

    fn label_bare_shape(&mut self, results: &mut Vec<Value>, label: &str) {
        let mut result = results[0].clone();
        let object = result["to_name"].as_str().unwrap_or(minimal::IMAGE).to_owned();
        // A control such as `RectangleLabels` draws the shape itself, so its result takes the bare one's place.
        let drawing_key = format!("{}labels", result["type"].as_str().unwrap_or(""));
        let fits = |it: &&Control| it.key == "labels" || it.key == drawing_key || !LABEL_KEYS.contains(&it.key);
        let control = Control::choose(self.labels.iter().filter(fits), &object)
            .unwrap_or_else(|| self.assume("Labels", Control { key: "labels", name: "label".to_owned(), object }));
        (result["type"], result["from_name"]) = (control.key.into(), control.name.into());
        result["value"][control.key] = spelled(label, control.key);
        if control.key == drawing_key { results[0] = result } else { results.push(result) }
    }

    fn page_class(&mut self, shown: &TaskPage, page: &Page) -> Option<Value> {
        let (class, object) = (page.class().name()?, self.object_for(shown));
        let own = class_among(&shown.others).and_then(|result| Control::of(result, &CHOICE_KEYS));
        let control = own.or_else(|| Control::choose(self.page_classes.iter(), &object));
        let Address::Item(index) = shown.address else {
            return Some(class_result(&control.unwrap_or_else(|| self.assume_choices("Choices", object)), class));
        };
        let control = control.unwrap_or_else(|| self.assume_choices("Choices perItem=\"true\"", object));
        let mut result = class_result(&control, class);
        result["item_index"] = index.into();
        Some(result)
    }

    /// The class of the first page that has one, for a project that classifies whole tasks.
    fn task_class(&mut self, first: &TaskPage, pages: &[Page]) -> Option<Value> {
        let class = pages.iter().find_map(|page| page.class().name())?;
        if pages.iter().any(|page| page.class().name() != Some(class)) {
            self.notices.insert("a task has one class for all its pages, so it gets that of the first".to_owned());
        }
        let control = self.task_classes.first().cloned();
        Some(class_result(&control.unwrap_or_else(|| self.assume_choices("Choices", self.object_for(first))), class))
    }

    fn object_for(&self, page: &TaskPage) -> String {
        let known = object_of(page).or(self.any_object.as_deref());
        known.or(self.page_classes.first().map(|control| &*control.object)).unwrap_or(minimal::IMAGE).to_owned()
    }

    fn assume_choices(&mut self, tag: &str, object: String) -> Control {
        let number = number_in(&object).map(|number| format!("_{number}")).unwrap_or_default();
        self.assume(tag, Control { key: "choices", name: format!("choice{number}"), object })
    }

    /// Tells the user of a control that the file does not show, and that the project therefore may lack.
    fn assume(&mut self, tag: &str, control: Control) -> Control {
        let repeated =
            |name: &str| if number_in(name).is_some() { format!("{}N", without_number(name)) } else { name.into() };
        let (name, object) = (repeated(&control.name), repeated(&control.object));
        self.notices.insert(format!("to import it, the project needs <{tag} name=\"{name}\" toName=\"{object}\">"));
        control
    }
}

/// The name of the tag that shows a page, if the page says.
fn object_of<'a>(page: &'a TaskPage) -> Option<&'a str> {
    page.object().or_else(|| page.regions.first()?[0]["to_name"].as_str())
}

fn class_result(Control { key, name, object }: &Control, class: &str) -> Value {
    json!({ "from_name": name, "to_name": object, "type": key, "value": { *key: spelled(class, key) } })
}
