//! Inputs that hold examples: `.facts` files, a task, a plain table or related tables.

use super::{InputFile, Inputs};
use crate::text::read_text;
use crate::{Error, Examples};
use indubi_logic::Program;
use indubi_relational::{TableOptions, Task};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

impl Inputs {
    /// The examples of the files that can be read, and an error for each of the others.
    pub fn examples(&self) -> (Examples, Vec<Error>) {
        if self.is_task() {
            return self
                .task()
                .map_or_else(|error| (Examples::default(), vec![error]), |task| (task.into(), Vec::new()));
        }
        let mut files: Vec<_> = self.files().collect();
        files.sort_by_cached_key(|file| file.as_ref().ok().map(|file| file.source().path().to_owned()));
        let programs: Vec<_> = files.into_par_iter().map(|file| facts(&file?)).collect();
        let (mut examples, mut errors) = (Examples::default(), Vec::new());
        for read in programs {
            errors.extend(read.and_then(|read| read.map_or(Ok(()), |(path, it)| examples.append(&path, it))).err());
        }
        if examples.listed().is_empty() && errors.is_empty() {
            errors.push(self.nothing_found());
        }
        let (examples, unmatched) = examples.recoded(&self.recoding);
        unmatched.into_iter().for_each(|warning| self.notices.warn(warning));
        (examples, errors)
    }

    pub(super) fn starts_with_facts(&self) -> bool {
        self.files().flatten().next().is_some_and(|file| file.source().is_facts())
    }

    pub(super) fn is_task(&self) -> bool {
        self.paths.iter().any(Task::recognises)
            || ((self.target.is_some() || self.reader().is_some()) && !self.starts_with_facts())
    }

    fn task(&self) -> Result<Task, Error> {
        let options = TableOptions::default().with_recoding(self.recoding.clone());
        let options = self.start.iter().map(|start| kept_clauses(start)).fold(options, TableOptions::keeping);
        let options = self.keys.iter().fold(options, TableOptions::with_key);
        let options = self.frames.iter().cloned().fold(options, TableOptions::with_frame);
        let tables = self.tables()?;
        if !self.given.is_empty() {
            return Err(Error::unusable(Path::new("pages"), "a table or a task is expected, and these are pages"));
        }
        let task = match (self.reader(), &self.target) {
            (Some(model), _) if Task::is_of_related(model) && !tables.is_empty() => {
                Task::read_related_for(model, &tables, &options)?
            }
            (None, Some(column)) if tables.len() > 1 => Task::read_related(&tables, column, &options)?,
            _ => self.single_task(&options)?,
        };
        if self.reader().is_none() && !task.keys().is_empty() {
            self.notices.note(format!("the tables are joined by {}", task.keys().join(", ")));
        } else if !self.keys.is_empty() {
            self.notices.warn("the keys that were named are not used: they are for learning from several tables");
        }
        task.notices().iter().for_each(|notice| self.notices.warn(notice));
        Ok(task)
    }

    /// The files that are named and the CSV files in the folders, unless some input is a task; and the frames' names.
    fn tables(&self) -> Result<Vec<PathBuf>, Error> {
        let is_table = |file: &PathBuf| {
            let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !is_hidden
                && ["csv", "tsv"].iter().any(|it| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)))
        };
        let mut tables = Vec::new();
        for path in self.paths.iter().filter(|_| !self.paths.iter().any(Task::recognises)) {
            match path.is_dir() {
                true => tables
                    .extend(path.read_dir().map_err(Error::io(path))?.flatten().map(|it| it.path()).filter(is_table)),
                false => tables.push(path.clone()),
            }
        }
        tables.sort();
        tables.dedup();
        Ok(tables.into_iter().chain(self.frame_names()).collect())
    }

    fn frame_names(&self) -> impl Iterator<Item = PathBuf> {
        self.frames.iter().map(|frame| frame.name().into())
    }

    fn single_task(&self, options: &TableOptions) -> Result<Task, Error> {
        let paths: Vec<PathBuf> = self.paths.iter().cloned().chain(self.frame_names()).collect();
        let path = paths.first().map_or(Path::new(""), PathBuf::as_path);
        // A shell may name several files of one task.
        let is_popper = |file: &Path| file.extension().is_some_and(|extension| extension == "pl");
        let is_part = |other: &PathBuf| {
            Task::recognises(other)
                && other.parent() == path.parent()
                && (other.file_stem() == path.file_stem() || (is_popper(other) && is_popper(path)))
        };
        if let Some(other) = paths.iter().skip(1).find(|other| !is_part(other)) {
            return Err(Error::unusable(other, "a task or a plain table is read alone; give one input at a time"));
        }
        if self.frames.is_empty() && path.is_dir() && (self.target.is_some() || !Task::recognises(path)) {
            let why = match self.reader() {
                Some(_) => "the model was learned from a task or a plain table, and this folder is neither",
                None => "a target column is for a plain table, and this is a folder",
            };
            return Err(Error::unusable(path, format!("{why}; give the task or the CSV file")));
        }
        let task = match (self.reader(), &self.target, &self.start) {
            (Some(model), ..) => Task::read_for_with(model, path, options),
            (None, Some(column), _) => Task::read_table_with(path, column, options),
            (None, None, Some(start)) => Task::read_starting_from(start, path),
            (None, None, None) => Task::read(path),
        }?;
        if Task::recognises(path) {
            self.recoding.unmatched(&[], &[]).into_iter().for_each(|warning| self.notices.warn(warning));
        }
        Ok(task)
    }

    fn reader(&self) -> Option<&Program> {
        self.model.as_ref()?.reader.as_ref()
    }
}

fn kept_clauses(model: &Program) -> Program {
    let mut kept = Program::default();
    model.clauses().iter().filter(|it| it.is_kept()).for_each(|it| kept.add_clause(it.clone()));
    kept
}

/// What a `.facts` file holds, or nothing for a file that holds neither examples nor pages.
fn facts(file: &InputFile) -> Result<Option<(PathBuf, Program)>, Error> {
    let path = file.source().path();
    if !file.source().is_facts() {
        let mixed = || Error::unusable(path, "it holds pages, and other inputs hold examples; give one kind at a time");
        return if file.source().pages()?.is_empty() { Ok(None) } else { Err(mixed()) };
    }
    let text = read_text(path)?;
    let program =
        Program::parse_facts(&text).map_err(|faults| Error::language(faults, &path.to_string_lossy(), &text))?;
    Ok(Some((path.to_owned(), program)))
}
