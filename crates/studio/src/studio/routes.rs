//! What the labelling page may ask for. A page is named, and looked up among those found: no path is ever opened.

use super::actions::{Change, Links};
use super::collection::is_within;
use super::desk::Desk;
use super::history::Direction;
use super::reshape::Edit;
use super::state::state;
use super::task::{Task, completed};
use super::{Shared, browse, export, pinned, slips};
use crate::document::{Parts, document, web};
use crate::{Error, view};
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use indubi::export::Role;
use indubi::layout::{Page, Revision};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::sync::Arc;

type Answer = Result<Value, Error>;

pub(super) fn routes(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/", get(Html(labelling_page())))
        .route("/api/state", call(|shared, _: Value| Ok(state(&shared.desk()))))
        .route("/api/next", call(next))
        .route("/api/page", call(page))
        .route("/api/picture", call(|shared, asked| shared.errands.install(|| picture(shared, asked))))
        .route("/api/browse", call(|shared, asked| shared.errands.install(|| browse::browse(shared, &asked))))
        .route("/api/slips", call(|shared, _: Value| Ok(json!(slips::slips(shared)?))))
        .route("/api/change", call(change))
        .route("/api/link", call(link))
        .route("/api/reshape", call(reshape))
        .route("/api/restore", call(restore))
        .route("/api/name", call(name))
        .route("/api/rename", call(rename))
        .route("/api/adopt", call(|shared, _: Value| act(shared, |desk| desk.adopt_strays().map(|()| json!({})))))
        .route("/api/undo", call(|shared, _: Value| act(shared, |desk| retrace(desk, Direction::Undo))))
        .route("/api/redo", call(|shared, _: Value| act(shared, |desk| retrace(desk, Direction::Redo))))
        .route("/api/rules", call(rules))
        .route("/api/pin", call(pin))
        .route("/api/formats", call(formats))
        .route("/api/export", call(|shared, asked| Ok(json!(export::export(shared, &asked)?))))
        .with_state(shared)
}

fn labelling_page() -> String {
    document(Parts {
        sources: "img-src data:; connect-src 'self'",
        body: web!("studio.html"),
        style: web!("studio.css", "editor.css", "overlays.css", "dialogs.css"),
        script: concat!(
            web!("labelling.mjs", "client.mjs", "session.mjs", "travel.mjs", "judging.mjs", "linking.mjs"),
            web!("overlays.mjs", "shaping.mjs", "editor.mjs", "names.mjs", "panels.mjs", "stage.mjs"),
            web!("collection.mjs", "exporting.mjs", "commands.mjs", "studio.mjs"),
        ),
    })
}

/// JSON in and out, on a thread that may block.
fn call<T: DeserializeOwned + Send + 'static>(work: fn(&Shared, T) -> Answer) -> MethodRouter<Arc<Shared>> {
    post(move |State(shared): State<Arc<Shared>>, Json(asked): Json<T>| async move {
        match tokio::task::spawn_blocking(move || work(&shared, asked)).await {
            Ok(Ok(answer)) => Json(answer).into_response(),
            Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
            Err(fault) => (StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()).into_response(),
        }
    })
}

/// Does something that may call for learning, and adds the state after it to its answer.
fn act(shared: &Shared, action: impl FnOnce(&mut Desk) -> Answer) -> Answer {
    let mut desk = shared.desk();
    let answer = action(&mut desk);
    shared.changed.notify_all();
    let mut answer = answer?;
    answer["state"] = state(&desk);
    Ok(answer)
}

/// A request about one page.
#[derive(Deserialize)]
struct About<T> {
    page: String,
    #[serde(flatten)]
    rest: T,
}

#[derive(Deserialize)]
struct Nothing {}

#[derive(Deserialize)]
struct Next {
    skip: Option<String>,
    #[serde(default)]
    task: Task,
    /// Asks for the page after `skip` in the folder, whether it is done or not.
    #[serde(default, rename = "inOrder")]
    is_in_order: bool,
}

fn next(shared: &Shared, Next { skip, task, is_in_order }: Next) -> Answer {
    let Desk { collection, queue, .. } = &mut *shared.desk();
    let (pages, skip) = (&collection.pages, skip.and_then(|name| collection.position(&name)));
    let after = skip.map_or(0, |at| at + 1);
    let next = match is_in_order {
        true => (after..pages.len()).chain(0..after).find(|&at| task.applies_to(&pages[at])),
        false => queue.next(pages, task, skip),
    };
    Ok(next.map(|at| &*collection.names[at]).into())
}

fn page(shared: &Shared, asked: About<Nothing>) -> Answer {
    let mut desk = shared.desk();
    let at = desk.collection.fetch(&asked.page)?;
    let (page, learned) = (desk.collection.pages[at].clone(), desk.learned.clone());
    let (version, edits) = (desk.reached, desk.edits);
    drop(desk);

    let why = learned.as_ref().map(|learned| learned.labeller.explain(&page)).transpose()?;
    let mut shown = view::page(&asked.page, &page, learned.as_ref().map(|it| &it.model).zip(why.as_ref()));
    // The order goes by the labels as they are shown, as it does in an export.
    shown["order"] = json!(match &learned {
        Some(learned) => {
            let decided = learned.labeller.label(Page::clone(&page))?;
            learned.model.conventions()?.order(&completed(Page::clone(&page), &decided))
        }
        None => indubi::export::Conventions::default().order(&page),
    });
    let is_done = |task: Task| (task.target().name().to_owned(), task.is_done(&page).into());
    shown["isDone"] = Map::from_iter(Task::ALL.map(is_done)).into();
    shown["isReshaped"] = page.has_revision(Revision::Blocks).into();
    // The explanations number the rules of this very model.
    shown["rules"] = learned.map_or(json!([]), |learned| learned.rules.clone());
    shown["model"] = version.into();
    shown["edits"] = edits.into();
    Ok(shown)
}

fn picture(shared: &Shared, asked: About<Nothing>) -> Answer {
    let mut desk = shared.desk();
    let at = desk.collection.fetch(&asked.page)?;
    let page = desk.collection.pages[at].clone();
    drop(desk);
    if let Some(gone) = page.file().filter(|file| !file.exists()) {
        let problem = "it was moved or deleted while the studio ran; start the studio again, which can find its labels";
        return Err(Error::unusable(gone, problem));
    }
    match page.image().filter(|path| path.exists()) {
        Some(path) if !is_within(path, &shared.folder) => {
            Err(Error::unusable(path, "the scan lies outside the folder; start the studio on a folder that holds both"))
        }
        _ => Ok(view::picture(&page)?),
    }
}

/// An action on one page.
fn act_on<T>(shared: &Shared, asked: About<T>, action: impl FnOnce(&mut Desk, usize, T) -> Answer) -> Answer {
    act(shared, |desk| {
        let at = desk.collection.fetch(&asked.page)?;
        action(desk, at, asked.rest)
    })
}

#[derive(Deserialize)]
struct Changes {
    changes: Vec<Change>,
    /// As the state had it. A tab that has missed a renaming would bring the old name back.
    renamed: Option<u64>,
}

fn change(shared: &Shared, asked: About<Changes>) -> Answer {
    act_on(shared, asked, |desk, at, Changes { changes, renamed }| {
        let is_behind = renamed.is_some_and(|renamed| renamed != desk.renamed);
        Ok(json!({ "overtaken": if is_behind { changes.len().max(1) } else { desk.change(at, &changes)? } }))
    })
}

#[derive(Deserialize)]
struct Linking {
    /// Those that the browser saw as given.
    from: Links,
    to: Links,
}

fn link(shared: &Shared, asked: About<Linking>) -> Answer {
    act_on(shared, asked, |desk, at, Linking { from, to }| {
        Ok(json!({ "overtaken": usize::from(!desk.link(at, &from, &to)?) }))
    })
}

#[derive(Deserialize)]
struct Reshaping {
    edit: Edit,
}

fn reshape(shared: &Shared, asked: About<Reshaping>) -> Answer {
    act_on(shared, asked, |desk, at, asked| Ok(json!({ "ids": desk.reshape(at, &asked.edit)? })))
}

fn restore(shared: &Shared, asked: About<Nothing>) -> Answer {
    act_on(shared, asked, |desk, at, _| desk.restore(at).map(|()| json!({})))
}

#[derive(Deserialize)]
struct Naming {
    task: Task,
    name: String,
}

fn name(shared: &Shared, asked: Naming) -> Answer {
    act(shared, |desk| Ok(json!({ "name": desk.name(asked.task, &asked.name)? })))
}

#[derive(Deserialize)]
struct Renaming {
    task: Task,
    from: String,
    to: Option<String>,
}

fn rename(shared: &Shared, Renaming { task, from, to }: Renaming) -> Answer {
    act(shared, |desk| desk.rename(task, &from, to.as_deref()).map(|()| json!({})))
}

/// Answers with what the step was and, if it was on one page, with that.
fn retrace(desk: &mut Desk, direction: Direction) -> Answer {
    let step = desk.history.next(direction).map(|step| {
        let only = step.after.pages.first().filter(|_| step.after.vocabulary.is_none());
        json!({ "title": step.title, "task": step.task, "page": only.map(|it| &desk.collection.names[it.at]) })
    });
    desk.retrace(direction)?;
    Ok(json!({ "step": step }))
}

fn rules(shared: &Shared, _: Value) -> Answer {
    Ok(json!({ "text": pinned::text(&shared.folder)?, "export": shared.export.to_string_lossy() }))
}

fn pin(shared: &Shared, asked: pinned::Edit) -> Answer {
    let mut desk = shared.desk();
    let outcome = pinned::replace(&shared.folder, &asked, &desk.collection.pages)?;
    desk.wanted += u64::from(outcome.is_saved);
    shared.changed.notify_all();
    Ok(json!(outcome))
}

/// What can be chosen for an export, with the role that each label has by its name.
fn formats(shared: &Shared, _: Value) -> Answer {
    let desk = shared.desk();
    let names = [Task::Label, Task::LineLabel].into_iter().flat_map(|task| desk.collection.counts(task).into_keys());
    let with_role = |name: &str| (name.to_owned(), Role::named(name).map(Role::name).into());
    Ok(json!({
        "folder": shared.export.to_string_lossy(),
        "roles": Role::all().map(Role::name).collect::<Value>(),
        "labels": names.map(with_role).collect::<Map<String, Value>>(),
    }))
}
