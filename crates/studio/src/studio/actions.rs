//! What the user can do to the pages. Each action is saved at once, as one step that can be undone.

use super::collection::Placed;
use super::desk::Desk;
use super::history::{Snapshot, Step, Vocabulary};
use super::pinned;
use super::reshape::{self, Edit};
use super::task::{Task, opened};
use crate::Error;
use indubi::layout::{Block, Label, Link, Page, Revision};
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// A new label for a block or a line or, with neither, a new class. It holds only if the old one is as the browser
/// saw it.
#[derive(Debug, Deserialize)]
pub(super) struct Change {
    /// A block's position.
    block: Option<usize>,
    /// The id of a block or a line, which stays true when other blocks are split or merged.
    id: Option<String>,
    from: String,
    to: String,
}

/// The ids at both ends of each link.
pub(super) type Links = BTreeSet<[String; 2]>;

/// Where a label stands on a page.
#[derive(Clone, Copy)]
struct Place {
    task: Task,
    at: usize,
}

/// What some changes make of a page's labels.
#[derive(Default)]
struct Changed {
    /// All those of each task that is touched.
    labels: HashMap<Task, Vec<Label>>,
    /// How many changes were left out because someone else came first.
    overtaken: usize,
    /// The step is named after it.
    first_task: Option<Task>,
}

impl Change {
    /// `None` if its id is gone.
    fn place(&self, by_id: &HashMap<&str, Place>) -> Option<Place> {
        match (&self.id, self.block) {
            (Some(id), _) => by_id.get(&**id).copied(),
            (None, Some(at)) => Some(Place { task: Task::Label, at }),
            (None, None) => Some(Place { task: Task::Class, at: 0 }),
        }
    }
}

impl Changed {
    fn of(page: &Page, changes: &[Change]) -> Self {
        let (by_id, mut changed) = (places(page), Self::default());
        for change in changes {
            let to = Label::from(change.to.as_str());
            match change.place(&by_id).and_then(|place| changed.label_at(place, page)) {
                Some(label) if label.as_str() == change.from || *label == to => *label = to,
                _ => changed.overtaken += 1,
            }
        }
        changed
    }

    fn label_at(&mut self, Place { task, at }: Place, page: &Page) -> Option<&mut Label> {
        self.first_task.get_or_insert(task);
        self.labels.entry(task).or_insert_with(|| task.labels(page).cloned().collect()).get_mut(at)
    }
}

impl Desk {
    /// Returns how many changes were left out because someone else came first.
    pub fn change(&mut self, at: usize, changes: &[Change]) -> Result<usize, Error> {
        let before = self.current(at)?;
        let Changed { labels, overtaken, first_task } = Changed::of(&before, changes);
        if overtaken > 0 && overtaken == changes.len() {
            self.collection.pages[at] = before;
            return Ok(overtaken);
        }
        let mut after = Page::clone(&before);
        for (task, labels) in labels {
            after = task.revised(task.relabel(after, |at, _| labels[at].clone()));
        }
        let task = first_task.unwrap_or_default();
        self.replace(at, before, after, task, title_of_change(task, changes.len()))?;
        Ok(overtaken)
    }

    /// Replaces the page's links, if they are as the browser saw them. Returns whether they were.
    pub fn link(&mut self, at: usize, from: &Links, to: &Links) -> Result<bool, Error> {
        let before = self.current(at)?;
        let positions: HashMap<&str, usize> = before.blocks().iter().map(Block::id).zip(0..).collect();
        let link = |[from, to]: &[String; 2]| Some(Link::new(*positions.get(&**from)?, *positions.get(&**to)?));
        let [seen, wanted] = [from, to].map(|links| links.iter().map(link).collect::<Option<BTreeSet<Link>>>());
        let Some(wanted) = wanted.filter(|_| seen == Some(before.links().into_iter().collect())) else {
            self.collection.pages[at] = before;
            return Ok(false);
        };
        let links = wanted.into_iter().filter(|link| link.from() != link.to());
        let after = Task::Link.revised(Page::clone(&before).with_links(links));
        self.replace(at, before, after, Task::Link, "Change links")?;
        Ok(true)
    }

    /// Returns the ids of the blocks that came of it.
    pub fn reshape(&mut self, at: usize, edit: &Edit) -> Result<Vec<String>, Error> {
        let before = self.current(at)?;
        let refusal = |problem| Error::unusable(self.collection.names[at].as_ref(), problem);
        let reshaped = edit.apply(&before).map_err(refusal)?;
        self.replace(at, before, reshaped.page, Task::Label, edit.title())?;
        Ok(reshaped.ids)
    }

    /// Gives the page the blocks of its file again.
    pub fn restore(&mut self, at: usize) -> Result<(), Error> {
        let before = self.current(at)?;
        // The file's own labels come back with its blocks, but for names that were renamed or deleted since.
        let known = |page: Page, task: Task| {
            let is_gone = |name: &str| !self.notes.keys(task).has(name);
            task.relabel(page, |_, own| if own.name().is_some_and(is_gone) { Label::Unjudged } else { own.clone() })
        };
        let original = [Task::Label, Task::LineLabel].into_iter().fold(opened(self.collection.original(at)?), known);
        let after = reshape::restored(original, &before);
        self.replace(at, before, after, Task::Label, "Restore the file's blocks")
    }

    /// Gives a name a key, and returns it in the spelling that it has already.
    pub fn name(&mut self, task: Task, name: &str) -> Result<String, Error> {
        let name = self.notes.keys(task).spelling(self.checked(name)?).to_owned();
        self.notes.keys_mut(task).add(&name);
        self.save_notes()?;
        Ok(name)
    }

    /// Renames a label or a class on all pages and in the user's rules. A name that is taken merges the two. Without
    /// a name it is deleted: its blocks have no label, and its pages are to be sorted again.
    pub fn rename(&mut self, task: Task, from: &str, to: Option<&str>) -> Result<(), Error> {
        let (keys, old) = (self.notes.keys(task), Label::from(self.checked(from)?));
        let to = to.map(|to| self.checked(to)).transpose()?;
        // Another spelling of the same name is a new name, and no merge.
        let to = to.map(|to| if keys.spelling(to) == from { to } else { keys.spelling(to) }.to_owned());
        let (new, title) = match &to {
            Some(to) if to == from => return Ok(()),
            Some(to) if keys.has(to) => (Label::from(&**to), format!("Merge “{from}” into “{to}”")),
            Some(to) => (Label::from(&**to), format!("Rename “{from}” to “{to}”")),
            None => (if task == Task::Class { Label::Unjudged } else { Label::Empty }, format!("Delete “{from}”")),
        };

        // A file's reject is one only beside classes of the files' own, so it is recorded with them.
        let is_touched = |label: &Label| *label == old || task == Task::Class && *label == Label::Empty;
        let mut pages = self.collection.current(0..self.collection.pages.len())?;
        pages.retain(|it| task.labels(&it.page).any(is_touched));
        let renamed = |Placed { at, page }: &Placed| {
            let page = task.relabel(Page::clone(page), |_, label| if *label == old { &new } else { label }.clone());
            Placed { at: *at, page: task.revised(page).into() }
        };
        let vocabulary = Vocabulary { notes: self.notes.clone(), rules: pinned::text(&self.collection.folder)? };
        let after = Snapshot {
            pages: pages.iter().map(renamed).collect(),
            vocabulary: Some(vocabulary.clone().renamed(task, from, to.as_deref())),
        };
        self.take(Step { title, task, before: Snapshot { pages, vocabulary: Some(vocabulary) }, after })
    }

    fn checked<'a>(&self, name: &'a str) -> Result<&'a str, Error> {
        let problem = "a name cannot be empty, and a lone ? means “not judged”; choose another";
        Label::from(name).name().map(|_| name.trim()).ok_or_else(|| Error::unusable(&self.collection.folder, problem))
    }

    fn current(&self, at: usize) -> Result<Arc<Page>, Error> {
        Ok(self.collection.current([at])?.pop().map_or_else(|| self.collection.pages[at].clone(), |it| it.page))
    }

    fn replace(&mut self, at: usize, before: Arc<Page>, after: Page, task: Task, title: &str) -> Result<(), Error> {
        let snapshot = |page| Snapshot { pages: vec![Placed { at, page }], vocabulary: None };
        let (before, after) = (snapshot(before), snapshot(after.with_revision(Revision::Labels).into()));
        self.take(Step { title: title.to_owned(), task, before, after })
    }
}

impl Vocabulary {
    /// The rules for a name that is deleted stay, since they are the user's work.
    fn renamed(mut self, task: Task, from: &str, to: Option<&str>) -> Self {
        self.notes.keys_mut(task).rename(from, to.unwrap_or_default());
        self.notes.trials.iter_mut().for_each(|trial| trial.rename(task, from, to.unwrap_or_default()));
        if let Some(to) = to {
            self.rules = pinned::renamed(&self.rules, task.target().name(), from, to);
        }
        self
    }
}

fn places(page: &Page) -> HashMap<&str, Place> {
    let of_task =
        |task: Task| task.subjects(page).zip(0..).map(move |(subject, at)| (subject.id(), Place { task, at }));
    [Task::Label, Task::LineLabel].into_iter().flat_map(of_task).collect()
}

fn title_of_change(task: Task, count: usize) -> &'static str {
    match (task, count) {
        (Task::Class, _) => "Give a class",
        (Task::LineLabel, 1) => "Label a line",
        (Task::LineLabel, _) => "Label lines",
        (_, 0) => "Accept a blank page",
        (_, 1) => "Label a block",
        _ => "Label blocks",
    }
}
