//! A way through the collection: its pages by text, label, class and doubt.

use super::Shared;
use super::collection::Shelved;
use super::learning::Learned;
use super::task::{Task, completed};
use crate::Error;
use crate::view::DOUBTFUL;
use indubi::layout::{Block, Label, Page};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::sync::Arc;

/// How many pages are described in one answer.
const SHOWN: usize = 48;
/// The most names that the browser is given to walk through.
const MOST_NAMES: usize = 20_000;
/// The most blocks in a page's thumbnail.
const MOST_DRAWN: usize = 300;
/// How many characters of a text are quoted on either side of a match.
const AROUND: usize = 30;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    /// Whose progress and doubt count.
    task: Task,
    /// Words that must all be in the page's name or its text, in any letter case.
    text: String,
    /// Given or suggested, to a line if the task is that.
    label: Option<String>,
    /// Given or suggested; empty for a reject.
    class: Option<String>,
    progress: Progress,
    /// How many matches the browser has been told of already.
    skip: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Progress {
    #[default]
    Any,
    Open,
    Done,
    /// With suggestions that are in doubt, the most first.
    Doubtful,
}

/// A page that is held.
struct Entry {
    name: String,
    page: Arc<Page>,
}

/// The matches among the pages that are not held.
struct OnShelf {
    first: Vec<String>,
    count: usize,
}

/// A page with the suggestions for it.
struct Suggested {
    /// With them wherever it has no answer of its own.
    page: Page,
    /// How many of those for the task are in doubt.
    doubts: usize,
}

pub(super) fn browse(shared: &Shared, search: &Search) -> Result<Value, Error> {
    let words: Vec<String> = search.text.split_whitespace().map(str::to_lowercase).collect();
    let desk = shared.desk();
    let (collection, learned) = (&desk.collection, desk.learned.clone());
    let entry = |(name, page): (&String, &Arc<Page>)| Entry { name: name.clone(), page: page.clone() };
    let held: Vec<Entry> = collection.names.iter().zip(&collection.pages).map(entry).collect();
    let (shelved, unsearched) = (search.on_shelf(&collection.shelved, &words), collection.shelved.len());
    drop(desk);

    let admitted = held.into_par_iter().filter(|entry| search.admits(entry, &words)).collect();
    let found = search.by_suggestions(admitted, learned.as_deref())?;
    let names = || found.iter().map(|entry| &entry.name).chain(&shelved.first);
    let describe = |(at, name): (usize, &String)| match found.get(at) {
        Some(entry) => {
            let suggested = Suggested::new(&entry.page, learned.as_deref(), search.task)?;
            Ok(described(entry, &suggested, search.task, &words))
        }
        None => Ok(json!({ "name": name })),
    };
    let pages = names().enumerate().skip(search.skip).take(SHOWN).map(describe).collect::<Result<Value, Error>>()?;
    Ok(json!({
        "total": found.len() + shelved.count,
        "names": names().take(MOST_NAMES).collect::<Vec<_>>(),
        "pages": pages,
        "unsearched": unsearched,
    }))
}

impl Search {
    fn needs_suggestions(&self) -> bool {
        self.label.is_some() || self.class.is_some() || self.progress == Progress::Doubtful
    }

    /// What can be told without the rules.
    fn admits(&self, Entry { name, page }: &Entry, words: &[String]) -> bool {
        let is_wanted = match self.progress {
            Progress::Any => true,
            Progress::Open | Progress::Doubtful => self.task.is_open(page),
            Progress::Done => self.task.is_done(page),
        };
        let text = || page.blocks().iter().map(Block::text).fold(name.clone(), |all, text| all + " " + text);
        is_wanted && (words.is_empty() || has_all(&text().to_lowercase(), words))
    }

    /// Such a page is not done, and nothing is known of it but its name.
    fn on_shelf(&self, shelved: &[Shelved], words: &[String]) -> OnShelf {
        let can_match = !self.needs_suggestions() && self.progress != Progress::Done;
        let names = shelved.iter().map(|page| &page.name);
        let mut matches = names.filter(|name| can_match && has_all(&name.to_lowercase(), words));
        let first: Vec<String> = matches.by_ref().take(MOST_NAMES).cloned().collect();
        OnShelf { count: first.len() + matches.count(), first }
    }

    /// Those that have the label, the class and the doubt that are asked for.
    fn by_suggestions(&self, entries: Vec<Entry>, learned: Option<&Learned>) -> Result<Vec<Entry>, indubi::Error> {
        if !self.needs_suggestions() {
            return Ok(entries);
        }
        let with_doubts = |entry: Entry| {
            let suggested = Suggested::new(&entry.page, learned, self.task)?;
            Ok(self.fits(&suggested).then_some((entry, suggested.doubts)))
        };
        let fitting = entries.into_par_iter().map(with_doubts).filter_map(Result::transpose);
        let mut fitting = fitting.collect::<Result<Vec<_>, indubi::Error>>()?;
        if self.progress == Progress::Doubtful {
            fitting.sort_by_key(|(_, doubts)| Reverse(*doubts));
        }
        Ok(fitting.into_iter().map(|(entry, _)| entry).collect())
    }

    fn fits(&self, Suggested { page, doubts }: &Suggested) -> bool {
        let has = |task: Task, name: &Option<String>| {
            name.as_ref().is_none_or(|name| task.labels(page).any(|label| label.as_str() == name))
        };
        has(labelling(self.task), &self.label)
            && has(Task::Class, &self.class)
            && (self.progress != Progress::Doubtful || *doubts > 0)
    }
}

impl Suggested {
    fn new(page: &Page, learned: Option<&Learned>, task: Task) -> Result<Self, indubi::Error> {
        let Some(learned) = learned else { return Ok(Self { page: page.clone(), doubts: 0 }) };
        let answers = learned.labeller.decide(page)?;
        let asked = answers.with_questions().filter(|(question, _)| question.target() == task.target());
        let doubtful = asked.filter(|(question, decision)| {
            let is_open = match task {
                Task::Label | Task::LineLabel => question.subjects(page).all(|it| *it.label() == Label::Unjudged),
                Task::Class | Task::Link => task.is_open(page),
            };
            is_open && learned.model.certainty(task.target().name(), decision) < DOUBTFUL
        });
        Ok(Self { doubts: doubtful.count(), page: completed(page.clone(), &answers.label(page.clone())) })
    }
}

/// The task whose labels are seen on the page during this one.
fn labelling(task: Task) -> Task {
    if task == Task::LineLabel { task } else { Task::Label }
}

fn has_all(text: &str, words: &[String]) -> bool {
    words.iter().all(|word| text.contains(word))
}

fn described(Entry { name, page }: &Entry, suggested: &Suggested, task: Task, words: &[String]) -> Value {
    let drawn = |block: &Block| {
        let (rect, label) = (block.rect(), block.label().name().unwrap_or_default());
        json!({ "box": [rect.x0(), rect.y0(), rect.x1(), rect.y1()], "label": label })
    };
    let class = suggested.page.class();
    json!({
        "name": name,
        "size": [page.width(), page.height()],
        "blocks": labelling(task).subjects(&suggested.page).take(MOST_DRAWN).map(drawn).collect::<Value>(),
        "class": (*class != Label::Unjudged).then(|| class.as_str()),
        "isClassGiven": Task::Class.is_done(page),
        "isDone": task.is_done(page),
        "doubts": suggested.doubts,
        "quote": words.iter().find_map(|word| page.blocks().iter().find_map(|block| quoted(block.text(), word))),
    })
}

/// The part of a text around a word in lower case.
fn quoted(text: &str, word: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let before = lower[..lower.find(word)?].chars().count();
    let start = before.saturating_sub(AROUND);
    let mut rest = text.chars().skip(start);
    let part: String = rest.by_ref().take(before - start + word.chars().count() + AROUND).collect();
    let [opening, ending] = [start > 0, rest.next().is_some()].map(|is_cut| if is_cut { "…" } else { "" });
    Some(format!("{opening}{}{ending}", part.trim()))
}
