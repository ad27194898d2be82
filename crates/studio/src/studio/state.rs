//! What the browser shows around the page. `web/types/studio.d.ts` has the same shapes.

use super::desk::Desk;
use super::history::Direction;
use super::notes::Keys;
use super::task::Task;
use super::trial::{Score, Trial};
use indubi::{CLASS, LABEL};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// How far a task has got.
#[derive(Serialize)]
struct Progress<'a> {
    keys: &'a Keys,
    /// In the order of their keys, each with how often it is given.
    names: Vec<(&'a str, usize)>,
    /// How many pages it can be done on.
    pages: usize,
    done: usize,
    trials: Vec<Scored<'a>>,
}

#[derive(Serialize)]
struct Scored<'a> {
    page: &'a str,
    #[serde(flatten)]
    score: Score,
}

pub(super) fn state(desk: &Desk) -> Value {
    let collection = &desk.collection;
    let done = collection.names.iter().zip(&collection.pages).filter(|(_, page)| Task::Label.is_done(page));
    let mut done: Vec<&String> = done.map(|(name, _)| name).collect();
    done.sort_unstable();
    let title = |direction| desk.history.next(direction).map(|step| &step.title);
    let tasks = BTreeMap::from(Task::ALL.map(|task| (task.target().name(), progress(desk, task))));
    let given = |concept: &str| tasks[concept].names.iter().filter(|(_, count)| *count > 0).collect::<Vec<_>>();
    json!({
        "folder": collection.folder.file_name().unwrap_or_default().to_string_lossy(),
        "found": collection.len(),
        "done": done,
        "labels": given(LABEL),
        "classes": given(CLASS),
        "trials": tasks[LABEL].trials,
        "tasks": tasks,
        "learning": desk.reached < desk.wanted,
        "model": desk.reached,
        "edits": desk.edits,
        "renamed": desk.renamed,
        "problem": desk.problem,
        "faults": desk.faults,
        "strays": desk.strays,
        "undo": title(Direction::Undo),
        "redo": title(Direction::Redo),
    })
}

fn progress<'a>(desk: &'a Desk, task: Task) -> Progress<'a> {
    let collection = &desk.collection;
    let (keys, counts) = (desk.notes.keys(task), collection.counts(task));
    let scored = |trial: &'a Trial| {
        let page = &collection.pages[collection.position(&trial.page)?];
        let score = trial.score(page);
        (task.is_done(page) && score.total > 0).then_some(Scored { page: &trial.page, score })
    };
    let applying = collection.pages.iter().filter(|page| task.applies_to(page)).count();
    Progress {
        keys,
        names: keys.names().map(|name| (name, counts.get(name).copied().unwrap_or(0))).collect(),
        // Pages that are not held are taken to be like those that are.
        pages: if applying > 0 { applying + collection.shelved.len() } else { 0 },
        done: collection.pages.iter().filter(|page| task.is_done(page)).count(),
        trials: desk.notes.trials.iter().filter(|trial| trial.task == task).filter_map(scored).collect(),
    }
}
