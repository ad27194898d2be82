//! What the studio keeps in the folder beside the labels: its own memory.

use crate::Error;
use indubi::formats::write_atomically;
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: u64 = 1;
const NOTES: &str = ".indubi-studio.json";

/// What outlasts a restart and is no label.
#[derive(Debug, Default, Deserialize, Serialize)]
pub(super) struct Notes {
    format: u64,
    /// In the order of their first use, which gives each its key and colour.
    pub labels: Vec<String>,
    /// In the order in which their pages were first accepted.
    pub trials: Vec<Trial>,
}

/// What was suggested for a page before it was learned from.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Trial {
    pub page: String,
    pub class: Option<String>,
    pub labels: Vec<String>,
}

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
}

/// The text of a file in the folder, if it is there.
pub(super) fn read(folder: &Path, path: &Path) -> Result<Option<String>, Error> {
    if !path.exists() {
        Ok(None)
    } else if super::collection::is_within(path, folder) {
        std::fs::read_to_string(path).map(Some).map_err(Error::io(path))
    } else {
        Err(Error::unusable(path, "it links to a file outside the folder; copy that in"))
    }
}
