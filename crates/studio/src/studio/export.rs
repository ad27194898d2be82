//! Saving the model outside the folder, with the labelled files or with the documents that `indubi export` writes.

use super::Shared;
use super::collection::as_held;
use super::learning::Learned;
use super::task::{Task, completed};
use crate::Error;
use indubi::export::{Exporter, Format, Role, Rows};
use indubi::layout::{Label, Page, Revision};
use indubi::{Event, Export, Extent, Inputs, Notices, OutputFile, OutputFolder};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most problems that the browser is told of.
const TOLD: usize = 20;
/// Their subfolder, where no table of text takes the name of a labelled copy.
const DOCUMENTS: &str = "export";
const REMEDY: &str = "move it away, or start the studio with another --export folder";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Order {
    /// Whether the rules label all that the user has not judged.
    by_rules: bool,
    /// Without one, each file is saved again with its labels.
    documents: Option<Documents>,
}

/// The options of `indubi export`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Documents {
    format: String,
    is_one_file: bool,
    has_row_for_page: bool,
    dropped: Vec<String>,
    /// By label.
    roles: BTreeMap<String, String>,
}

#[derive(Default, Serialize)]
pub(super) struct Exported {
    /// None while nothing is learned.
    model: Option<String>,
    /// The folder or the one file.
    place: String,
    files: usize,
    pages: usize,
    /// Of the pages in files that were saved again, those that have any label, class or link.
    labelled: usize,
    problems: Vec<String>,
    /// The labels of running heads and the like, with how many blocks of each the text is without.
    #[serde(rename = "leftOut")]
    left_out: BTreeMap<String, usize>,
}

/// Gives a page the answers with which it is exported.
#[derive(Clone)]
struct Finisher {
    /// If they are to answer where the user has not.
    rules: Option<Arc<Learned>>,
    has_own_classes: bool,
    has_classes: bool,
}

pub(super) fn export(shared: &Shared, order: &Order) -> Result<Exported, Error> {
    let desk = shared.caught_up();
    let learned = desk.learned.clone().filter(|_| desk.problem.is_none());
    // Text can be had from pages as they are, and corrected blocks are worth saving before any label.
    let is_of_use =
        order.documents.is_some() || desk.collection.pages.iter().any(|it| it.has_revision(Revision::Labels));
    if learned.is_none() && (order.by_rules || !is_of_use) {
        let problem = desk.problem.as_deref().unwrap_or("there are no rules yet; label a page first");
        return Err(Error::unusable(&shared.folder, problem));
    }
    let collection = &desk.collection;
    let finisher = Finisher {
        rules: learned.clone().filter(|_| order.by_rules),
        has_own_classes: collection.has_own_classes,
        has_classes: collection.pages.iter().any(|page| page.class().name().is_some()),
    };
    let notices = Notices::default();
    let inputs = Inputs::new([&shared.folder]).with_reading(collection.reading().clone()).with_notices(&notices);
    drop(desk);

    let mut exported = Exported::default();
    shared.errands.install(|| match &order.documents {
        None => exported.save_files(&inputs, &finisher, &shared.export),
        Some(documents) => {
            std::fs::create_dir_all(shared.export.join(DOCUMENTS)).map_err(Error::io(&shared.export))?;
            let exporter = documents.exporter(learned.as_deref(), &shared.export)?;
            let format = exporter.format();
            let export = Export::new(inputs.clone(), exporter).with_labelling(move |page| finisher.finish(page));
            exported.save_documents(&export, &documents.place(format, shared), documents.is_one_file)
        }
    })?;
    notices.take().iter().for_each(|notice| exported.tell(notice));
    if let Some(learned) = learned {
        let model = shared.export.join("model.rules");
        exported.tell_of_backup(learned.model.save(&model)?.as_deref());
        exported.model = Some(model.to_string_lossy().into());
    }
    Ok(exported)
}

impl Documents {
    fn exporter(&self, learned: Option<&Learned>, folder: &Path) -> Result<Exporter, Error> {
        let unknown =
            |what: &str, name: &str| Error::unusable(folder, format!("`{name}` is no {what}; choose another"));
        let format = Format::ALL.iter().find(|format| format.name() == self.format);
        let mut exporter = Exporter::new(*format.ok_or_else(|| unknown("format", &self.format))?);
        exporter = exporter.with_rows(if self.has_row_for_page { Rows::Page } else { Rows::Document });
        exporter = self.dropped.iter().fold(exporter, Exporter::dropping);
        for (label, role) in &self.roles {
            exporter = exporter.with_role(label, Role::named(role).ok_or_else(|| unknown("role", role))?);
        }
        let conventions = learned.map(|learned| learned.model.conventions()).transpose()?;
        Ok(exporter.with_conventions(conventions.unwrap_or_default()))
    }

    /// A file that is named after the studio's folder, or a folder that is named after the format.
    fn place(&self, format: Format, shared: &Shared) -> PathBuf {
        let folder_name = Path::new(shared.folder.file_name().unwrap_or("pages".as_ref()));
        match self.is_one_file {
            true => shared.export.join(DOCUMENTS).join(folder_name.with_added_extension(format.extension())),
            false => shared.export.join(DOCUMENTS).join(format.name()),
        }
    }
}

impl Exported {
    fn save_files(&mut self, inputs: &Inputs, finisher: &Finisher, folder: &Path) -> Result<(), Error> {
        self.place = folder.to_string_lossy().into();
        let work = |page: Page| {
            let page = finisher.finish(page)?;
            let is_labelled =
                page.has_links() || Task::NAMING.iter().any(|task| task.labels(&page).any(|it| it.name().is_some()));
            Ok((page, is_labelled))
        };
        // The pages of a file count once it is saved.
        let mut waiting: Vec<bool> = Vec::new();
        let report = |event| match event {
            Event::Page(is_labelled) => waiting.push(is_labelled),
            Event::Saved(_) => {
                self.files += 1;
                self.pages += waiting.len();
                self.labelled += waiting.drain(..).filter(|&is_labelled| is_labelled).count();
            }
            Event::Notice(notice) => self.tell(notice),
            Event::Failed(error) => {
                waiting.clear();
                self.tell(error);
            }
            _ => {}
        };
        Ok(OutputFolder::new(folder).with_remedy(REMEDY).relabel(inputs, work, report)?)
    }

    fn save_documents(&mut self, export: &Export, place: &Path, is_one_file: bool) -> Result<(), Error> {
        self.place = place.to_string_lossy().into();
        let mut report = indubi::export::Report::default();
        if is_one_file {
            let saved = OutputFile::new(place).save(|out| {
                report = export.write(out, |event| self.hear(event))?;
                Ok(if self.problems.is_empty() { Extent::Whole } else { Extent::Partial })
            })?;
            (self.files, self.place) = (1, saved.path().to_string_lossy().into());
            self.tell_of_backup(saved.backup());
        } else {
            report = export.save(&OutputFolder::new(place).with_remedy(REMEDY), |event| self.hear(event))?;
        }
        self.pages = report.pages();
        self.left_out = report.left_out().map(|(label, count)| (label.to_owned(), count)).collect();
        report.warnings().iter().for_each(|warning| self.tell(warning));
        Ok(())
    }

    fn hear(&mut self, event: Event<()>) {
        match event {
            Event::Saved(_) => self.files += 1,
            Event::Failed(error) => self.tell(error),
            _ => {}
        }
    }

    fn tell(&mut self, problem: impl ToString) {
        if self.problems.len() < TOLD {
            self.problems.push(problem.to_string());
        }
    }

    fn tell_of_backup(&mut self, backup: Option<&Path>) {
        self.problems.extend(backup.map(|it| format!("The edited file that was there is now {}.", it.display())));
    }
}

impl Finisher {
    /// The page with the rules' answers where it has none, and with `?` only where an empty label would mean "none".
    fn finish(&self, page: Page) -> Result<Page, indubi::Error> {
        let mut page = as_held(page, self.has_own_classes);
        if let Some(rules) = &self.rules {
            let decided = rules.labeller.label(page.clone())?;
            page = completed(page, &decided);
        }
        for task in [Task::Label, Task::LineLabel] {
            if !task.has_answer(&page) {
                page = task.relabel(page, |_, _| Label::Empty);
            }
        }
        Ok(if self.has_classes || page.class().name().is_some() { page } else { page.with_class(Label::Empty) })
    }
}
