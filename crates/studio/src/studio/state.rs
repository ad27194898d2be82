//! What the browser shows around the page. `web/types/studio.d.ts` has the same shapes.

use super::desk::Desk;
use super::history::Direction;
use super::task::Task;
use super::trial::Trial;
use serde_json::{Map, Value, json};

pub(super) fn state(desk: &Desk) -> Value {
    let collection = &desk.collection;
    let done = collection.names.iter().zip(&collection.pages).filter(|(_, page)| Task::Label.is_done(page));
    let mut done: Vec<&String> = done.map(|(name, _)| name).collect();
    done.sort_unstable();
    let title = |direction| desk.history.next(direction).map(|step| &step.title);
    let tasks: Map<String, Value> =
        Task::ALL.map(|it| (it.target().name().into(), progress(desk, it))).into_iter().collect();
    let given = |task: Task| {
        let counted = tasks[task.target().name()]["names"].as_array().into_iter().flatten();
        counted.filter(|named| named[1] != 0).cloned().collect::<Value>()
    };
    json!({
        "folder": collection.folder.file_name().unwrap_or_default().to_string_lossy(),
        "found": collection.len(),
        "done": done,
        "labels": given(Task::Label),
        "classes": given(Task::Class),
        "trials": tasks[indubi::LABEL]["trials"],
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

fn progress(desk: &Desk, task: Task) -> Value {
    let collection = &desk.collection;
    let (keys, counts) = (desk.notes.keys(task), collection.counts(task));
    let count = |name: &str| counts.get(name).copied().unwrap_or(0);
    let scored = |trial: &Trial| {
        let page = &collection.pages[collection.position(&trial.page)?];
        let score = Some(trial.score(page)).filter(|score| task.is_done(page) && score.total > 0)?;
        Some(json!({ "page": trial.page, "right": score.right, "total": score.total }))
    };
    let applying = collection.pages.iter().filter(|page| task.applies_to(page)).count();
    json!({
        "keys": keys,
        "names": keys.names().map(|name| json!([name, count(name)])).collect::<Value>(),
        // Pages that are not held are taken to be like those that are.
        "pages": if applying > 0 { applying + collection.shelved.len() } else { 0 },
        "done": collection.pages.iter().filter(|page| task.is_done(page)).count(),
        "trials": desk.notes.trials.iter().filter(|trial| trial.task == task).filter_map(scored).collect::<Value>(),
    })
}
