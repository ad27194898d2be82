//! What the studio keeps in the folder beside the labels: its own memory.

use super::task::Task;
use super::trial::Trial;
use crate::Error;
use indubi::formats::write_atomically;
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: u64 = 1;
const NOTES: &str = ".indubi-studio.json";

/// What outlasts a restart and is no label.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Notes {
    format: u64,
    labels: Keys,
    #[serde(default)]
    classes: Keys,
    #[serde(default)]
    line_labels: Keys,
    /// In the order in which their pages were first accepted.
    pub trials: Vec<Trial>,
}

/// Names by their positions, which give each its key and its colour. One that has gone leaves an empty name, so that
/// no other moves.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Keys(Vec<String>);

impl Notes {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(NOTES);
        let Some(text) = read(folder, &path)? else { return Ok(Self { format: FORMAT, ..Self::default() }) };
        let problem = "it is damaged, or from a newer indubi; remove it, which loses the running score and no label";
        let notes = serde_json::from_str(&text).ok().filter(|notes: &Self| notes.format == FORMAT);
        notes.ok_or_else(|| Error::unusable(&path, problem))
    }

    pub fn save(&self, folder: &Path) -> Result<(), indubi::Error> {
        Ok(write_atomically(folder.join(NOTES), |out| Ok(serde_json::to_writer(out, self)?))?)
    }

    /// Adds the names that `now` has gained since it was `then`.
    pub fn with_names_since(mut self, then: &Self, now: &Self) -> Self {
        for task in Task::NAMING {
            let gained = now.keys(task).names().filter(|name| !then.keys(task).has(name));
            gained.for_each(|name| self.keys_mut(task).add(name));
        }
        self
    }

    /// Links go by the labels of their blocks.
    pub fn keys(&self, task: Task) -> &Keys {
        match task {
            Task::Label | Task::Link => &self.labels,
            Task::Class => &self.classes,
            Task::LineLabel => &self.line_labels,
        }
    }

    pub fn keys_mut(&mut self, task: Task) -> &mut Keys {
        match task {
            Task::Label | Task::Link => &mut self.labels,
            Task::Class => &mut self.classes,
            Task::LineLabel => &mut self.line_labels,
        }
    }
}

impl Keys {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|known| known == name)
    }

    /// The name as it is known already, in whatever spelling, or else as it is given.
    pub fn spelling<'a>(&'a self, name: &'a str) -> &'a str {
        let alike = || self.names().find(|known| indubi::sheet::is_same_name(known, name));
        self.names().find(|known| *known == name).or_else(alike).unwrap_or(name)
    }

    /// Gives a new name the first free key.
    pub fn add(&mut self, name: &str) {
        if name.is_empty() || self.has(name) {
            return;
        }
        match self.0.iter_mut().find(|known| known.is_empty()) {
            Some(free) => name.clone_into(free),
            None => self.0.push(name.to_owned()),
        }
    }

    /// `to` takes the key of `from`, unless it has one or is empty.
    pub fn rename(&mut self, from: &str, to: &str) {
        let heir = if self.has(to) { "" } else { to };
        self.0.iter_mut().filter(|known| *known == from).for_each(|known| heir.clone_into(known));
    }
}

/// The text of a file in the folder, if it is there.
pub(super) fn read(folder: &Path, path: &Path) -> Result<Option<String>, Error> {
    if !path.exists() {
        Ok(None)
    } else if super::collection::is_within(path, folder) {
        let text = String::from_utf8(std::fs::read(path).map_err(Error::io(path))?);
        text.map(Some).map_err(|_| Error::unusable(path, "it is not valid UTF-8; save the file as UTF-8"))
    } else {
        Err(Error::unusable(path, "it links to a file outside the folder; copy that in"))
    }
}
