//! What the labelling page may ask for. A page is named, and looked up among those held: no path is ever opened.

use super::collection::{Change, is_within};
use super::desk::Desk;
use super::{Shared, export, pinned};
use crate::document::{Parts, document, web};
use crate::{Error, view};
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;

type Answer = Result<Value, Error>;

pub(super) fn routes(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/", get(Html(labelling_page())))
        .route("/api/state", call(|shared, _: Value| Ok(shared.desk().view())))
        .route("/api/next", call(next))
        .route("/api/page", call(page))
        .route("/api/picture", call(|shared, asked| shared.errands.install(|| picture(shared, asked))))
        .route("/api/change", call(change))
        .route("/api/rules", call(rules))
        .route("/api/pin", call(pin))
        .route("/api/export", call(export))
        .with_state(shared)
}

fn labelling_page() -> String {
    document(Parts {
        sources: "img-src data:; connect-src 'self'",
        body: web!("studio.html"),
        style: web!("studio.css", "editor.css"),
        script: web!("labelling.mjs", "client.mjs", "editor.mjs", "panels.mjs", "studio.mjs"),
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

#[derive(Deserialize)]
struct Named {
    page: String,
}

fn find(desk: &Desk, name: &str) -> Result<usize, Error> {
    let unknown =
        || Error::unusable(&desk.collection.folder, format!("the studio has no page `{name}`; go to another"));
    desk.find(name).ok_or_else(unknown)
}

#[derive(Deserialize)]
struct Next {
    skip: Option<String>,
}

fn next(shared: &Shared, asked: Next) -> Answer {
    let mut desk = shared.desk();
    let skip = asked.skip.and_then(|name| desk.find(&name));
    Ok(desk.next(skip).map(|at| desk.collection.name(at)).into())
}

fn page(shared: &Shared, asked: Named) -> Answer {
    let desk = shared.desk();
    let (page, learned, version) =
        (desk.collection.pages[find(&desk, &asked.page)?].clone(), desk.learned.clone(), desk.reached);
    drop(desk);
    let why = learned.as_ref().map(|learned| learned.labeller.explain(&page)).transpose()?;
    let mut shown = view::page(&asked.page, &page, learned.as_ref().map(|it| &it.model).zip(why.as_ref()));
    // The explanations number the rules of this very model.
    shown["rules"] = learned.map_or(json!([]), |learned| learned.rules.clone());
    shown["model"] = version.into();
    Ok(shown)
}

fn picture(shared: &Shared, asked: Named) -> Answer {
    let desk = shared.desk();
    let page = desk.collection.pages[find(&desk, &asked.page)?].clone();
    drop(desk);
    match page.image().filter(|path| path.exists()) {
        Some(path) if !is_within(path, &shared.folder) => {
            Err(Error::unusable(path, "the scan lies outside the folder; start the studio on a folder that holds both"))
        }
        _ => Ok(view::picture(&page)?),
    }
}

#[derive(Deserialize)]
struct Changes {
    page: String,
    changes: Vec<Change>,
}

fn change(shared: &Shared, asked: Changes) -> Answer {
    let mut desk = shared.desk();
    let at = find(&desk, &asked.page)?;
    let overtaken = desk.change(at, &asked.changes);
    shared.changed.notify_all();
    Ok(json!({ "overtaken": overtaken?, "state": desk.view() }))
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Export {
    by_rules: bool,
}

fn export(shared: &Shared, asked: Export) -> Answer {
    export::export(shared, asked.by_rules)
}
