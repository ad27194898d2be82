//! Saving the model and the labelled files outside the folder.

use super::Shared;
use crate::Error;
use indubi::layout::{Label, Page};
use indubi::{Event, Inputs, Labeller, Notices, OutputFolder};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::PoisonError;

/// The most problems that the browser is told of.
const TOLD: usize = 20;

/// Saves every file with the user's labels and, if `by_rules`, with the rules' wherever the user has not judged.
pub(super) fn export(shared: &Shared, by_rules: bool) -> Result<Value, Error> {
    let current = shared.changed.wait_while(shared.desk(), |desk| desk.reached < desk.wanted);
    let desk = current.unwrap_or_else(PoisonError::into_inner);
    let learned = desk.learned.clone().filter(|_| desk.problem.is_none());
    let problem = desk.problem.as_deref().unwrap_or("there is nothing to export yet; label a page first");
    let learned = learned.ok_or_else(|| Error::unusable(&shared.folder, problem))?;
    let has_classes = desk.collection.pages.iter().any(|page| page.class().name().is_some());
    let held: HashMap<_, _> = desk.collection.pages.iter().map(|page| (key(page), page.clone())).collect();
    drop(desk);

    let work = |page: Page| {
        let page = match held.get(&key(&page)) {
            Some(own) => Page::clone(own),
            // Every page that has a label is held.
            None if page.class().name().is_some() => page.with_labels(|_, _| Label::Unjudged),
            None => page.without_answers(),
        };
        Ok((finished(page, by_rules.then_some(&learned.labeller), has_classes)?, ()))
    };
    let (mut files, mut problems) = (0, Vec::new());
    let report = |event| match event {
        Event::Saved(_) => files += 1,
        Event::Notice(notice) if problems.len() < TOLD => problems.push(notice),
        Event::Failed(error) if problems.len() < TOLD => problems.push(error.to_string()),
        _ => {}
    };
    let notices = Notices::default();
    let inputs = Inputs::new([&shared.folder]).with_notices(&notices);
    shared.errands.install(|| OutputFolder::new(&shared.export).relabel(&inputs, work, report))?;
    problems.extend(notices.take().iter().map(ToString::to_string));
    let model = shared.export.join("model.rules");
    if let Some(backup) = learned.model.save(&model)? {
        problems.push(format!("The model that was there is now {}.", backup.display()));
    }
    Ok(json!({ "model": model.to_string_lossy(), "files": files, "problems": problems }))
}

fn key(page: &Page) -> (Option<std::path::PathBuf>, String) {
    (page.file().map(Into::into), page.name().to_owned())
}

/// The page with the rules' answers where it has none, and with `?` only where an empty label would mean "none".
fn finished(mut page: Page, rules: Option<&Labeller>, has_classes: bool) -> Result<Page, indubi::Error> {
    if let Some(labeller) = rules {
        let decided = labeller.label(page.clone())?;
        let either = |own: &Label, decided: &Label| if *own == Label::Unjudged { decided } else { own }.clone();
        let class = either(page.class(), decided.class());
        page = page.with_class(class).with_labels(|at, block| either(block.label(), decided.blocks()[at].label()));
    }
    let page = if page.is_labelled() { page } else { page.with_labels(|_, _| Label::Empty) };
    Ok(if has_classes || page.class().name().is_some() { page } else { page.with_class(Label::Empty) })
}
