//! Decides which files in an output folder may be replaced, and which inputs are done.

use super::journal::{Journal, Marker, Origin, hash_of_file, hash_of_path, mark, mark_of_file};
use super::{OutputFolder, page_file};
use crate::input::InputFile;
use crate::{Error, Inputs};
use indubi_formats::Draft;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh64::xxh64;

const JOURNAL: &str = ".indubi-written";

pub(super) struct Guard<'a> {
    folder: &'a OutputFolder,
    journal: Journal,
    /// The real paths of the inputs, sorted.
    protected: Vec<PathBuf>,
}

impl<'a> Guard<'a> {
    /// Makes the folder. The inputs come back without it, if it lies within one.
    pub fn open(folder: &'a OutputFolder, inputs: &Inputs) -> Result<(Self, Inputs), Error> {
        let path = &folder.path;
        let is_ours =
            fs::read_dir(path).map_or(true, |mut entries| entries.next().is_none()) || path.join(JOURNAL).exists();
        fs::create_dir_all(path).map_err(Error::io(path))?;
        let real = path.canonicalize().map_err(Error::io(path))?;
        let (mut own, mut protected) = (inputs.clone(), Vec::new());
        for input in inputs.paths().iter().filter_map(|input| input.canonicalize().ok()) {
            let is_within = real.starts_with(&input) && real != input;
            if is_within && !is_ours {
                let problem = "it lies within an input and holds other files; name a new folder, or one outside";
                return Err(Error::unusable(path, problem));
            } else if is_within {
                own = own.passing_over(real.clone());
            } else if real == input && !folder.overwrite {
                return Err(Error::unusable(path, format!("it is the input itself; {}", folder.remedy)));
            } else {
                protected.push(input);
            }
        }
        protected.sort_unstable();
        Ok((Self { folder, journal: Journal::open(path.join(JOURNAL))?, protected }, own))
    }

    /// What the record of each of an input's `files` is to say.
    pub fn origin(&self, input: &InputFile, files: usize) -> Result<Origin, Error> {
        let path = input.source().path();
        // A pipe cannot be read again, so only its name tells it.
        let input_bytes = if path.is_file() { hash_of_file(path)? } else { hash_of_path(path) };
        Ok(Origin { input_path: real_path(input), input_bytes, job: self.job(input), files: files as u64 })
    }

    /// If this job is the last to have saved every file of the input as that is now: those that were edited since.
    pub fn done(&self, input: &InputFile) -> Option<Vec<PathBuf>> {
        let (relative, job, input_path) = (input.source().relative(), self.job(input), real_path(input));
        let latest = |output: &Path| {
            let record = self.journal.records(output).last()?;
            (record.origin.job == job && record.origin.input_path == input_path).then_some(record)
        };
        let firsts = [relative.to_owned(), page_file(relative, 1, 1), page_file(relative, 1, 2)];
        let first = firsts.into_iter().find(|output| latest(output).is_some())?;
        let files = latest(&first)?.origin.files as usize;

        let mut edited = Vec::new();
        for output in [first].into_iter().chain((2..=files).map(|number| page_file(relative, number, files))) {
            let (record, target) = (latest(&output)?, self.folder.path.join(&output));
            target.metadata().ok().filter(|file| file.len() > 0)?;
            let found = mark_of_file(&output, &target).ok()?;
            // A kill may have come between the record and the file, which is then still an earlier job's.
            let is_earlier = self.journal.has(found) || self.journal.records(&output).iter().any(|it| it.mark == found);
            if found != record.mark && is_earlier {
                return None;
            }
            edited.extend((found != record.mark).then_some(target));
        }
        Some(edited)
    }

    pub fn save(&self, relative: &Path, bytes: &[u8], origin: Origin) -> Result<PathBuf, Error> {
        let (target, new) = (self.folder.path.join(relative), mark(relative, bytes).map_err(Error::io(relative))?);
        let old = self.check(relative, Some(new), origin)?;
        // The record goes first, so that no kill leaves a file of ours that looks foreign.
        self.journal.record(relative, new, origin)?;
        if old != Some(new) {
            indubi_formats::write_atomically(&target, |out| out.write_all(bytes))?;
        }
        Ok(target)
    }

    /// Saves a file too large to hold. `write` fails if it has not written all.
    pub fn save_stream(
        &self,
        relative: &Path,
        origin: Origin,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PathBuf, Error> {
        let target = self.folder.path.join(relative);
        self.check(relative, None, origin)?;
        let mut draft = Draft::new(&target)?;
        let new = draft.fill(|out| {
            let mut out = Marker::new(relative, out);
            write(&mut out).map(|()| out.mark())
        })?;
        // That took long enough for someone to edit the old file.
        self.check(relative, Some(new), origin)?;
        self.journal.record(relative, new, origin)?;
        draft.commit()?;
        Ok(target)
    }

    /// Checks that a file with the mark `new` may be written, and gives the mark of the one that is there.
    fn check(&self, relative: &Path, new: Option<u64>, origin: Origin) -> Result<Option<u64>, Error> {
        let target = self.folder.path.join(relative);
        let Ok(real) = target.canonicalize() else {
            target.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::io(&target))?;
            return Ok(None);
        };
        let remedy = self.folder.remedy;
        let refuse = |what: &str| Err(Error::unusable(&target, format!("it {what}, so it was left alone; {remedy}")));
        let is_input = real.ancestors().any(|path| self.protected.binary_search_by(|it| (**it).cmp(path)).is_ok());
        if !real.is_file() {
            return refuse("is no ordinary file");
        } else if is_input && !self.folder.overwrite {
            return refuse("is an input");
        }
        let old = mark_of_file(relative, &target)?;
        let records = self.journal.records(relative).iter();
        let makers: Vec<Origin> = records.filter(|it| it.mark == old).map(|it| it.origin).collect();
        let is_same_input =
            |maker: &Origin| maker.input_path == origin.input_path || maker.input_bytes == origin.input_bytes;
        let loses_nothing = Some(old) == new || real.metadata().is_ok_and(|file| file.len() == 0);
        // The first release kept only the mark, and not where a file came from.
        let is_from_first_release = makers.is_empty() && self.journal.has(old);
        if self.folder.overwrite || loses_nothing || makers.iter().any(is_same_input) || is_from_first_release {
            Ok(Some(old))
        } else if makers.is_empty() {
            refuse("was edited, or not written by indubi")
        } else {
            refuse("was saved from another input of the same name")
        }
    }

    fn job(&self, input: &InputFile) -> u64 {
        let (job, keeps_labels) = (self.folder.job, self.folder.keeps_labels);
        xxh64(format!("{job} {keeps_labels} {}", input.state().unwrap_or_default()).as_bytes(), 0)
    }
}

fn real_path(input: &InputFile) -> u64 {
    let path = input.source().path();
    hash_of_path(path.canonicalize().as_deref().unwrap_or(path))
}
