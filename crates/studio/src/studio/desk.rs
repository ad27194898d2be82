//! All that changes while the user works, behind one lock.

use super::collection::{Collection, Placed};
use super::history::{Direction, History, Snapshot, Step};
use super::learning::Learned;
use super::notes::Notes;
use super::pinned::{self, Fault};
use super::queue::Queue;
use super::strays::{self, Stray};
use super::task::{Task, agree, teach_alike};
use super::trial::Trial;
use crate::Error;
use indubi::layout::{Label, Page};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) struct Desk {
    pub collection: Collection,
    pub queue: Queue,
    pub history: History,
    pub notes: Notes,
    pub strays: Vec<Stray>,
    pub learned: Option<Arc<Learned>>,
    /// Why the last learning failed.
    pub problem: Option<String>,
    /// What is amiss with the user's saved rules.
    pub faults: Vec<Fault>,
    /// Counts the changes that call for learning again.
    pub wanted: u64,
    /// The count that learning has caught up with.
    pub reached: u64,
    /// The count at which something was last renamed. An earlier model would suggest names that are gone.
    pub renamed: u64,
    /// Counts all changes, so that a tab sees when another has made one.
    pub edits: u64,
    /// As the folder has them. They are first saved with a change, so that looking leaves no trace.
    saved_notes: Notes,
}

impl Desk {
    pub fn new(collection: Collection) -> Result<Self, Error> {
        let saved_notes = Notes::read(&collection.folder)?;
        let mut notes = saved_notes.clone();
        for task in Task::NAMING {
            collection.counts(task).into_keys().for_each(|name| notes.keys_mut(task).add(name));
        }
        Ok(Self {
            queue: Queue::new(&collection.pages),
            history: History::default(),
            notes,
            strays: strays::find(&collection)?,
            collection,
            learned: None,
            problem: None,
            faults: Vec::new(),
            wanted: 1,
            reached: 0,
            renamed: 0,
            edits: 0,
            saved_notes,
        })
    }

    /// Saves what a step comes to, and keeps the step to be undone.
    pub fn take(&mut self, step: Step) -> Result<(), Error> {
        self.go(&step.before, &step.after)?;
        self.history.add(step);
        self.save_notes()
    }

    /// Undoes or redoes a step, unless its pages were changed elsewhere since.
    pub fn retrace(&mut self, direction: Direction) -> Result<(), Error> {
        let Some(step) = self.history.next(direction) else { return Ok(()) };
        let [from, to] = step.sides(direction).map(Snapshot::clone);
        let left: HashMap<usize, &Page> = from.pages.iter().map(|it| (it.at, &*it.page)).collect();
        let current = self.collection.current(from.pages.iter().map(|it| it.at))?;
        if let Some(changed) = current.iter().find(|now| !agree(&now.page, left[&now.at])) {
            let name = &self.collection.names[changed.at];
            let problem = format!("`{name}` was changed in another studio, so “{}” stays as it is", step.title);
            self.history.discard(direction);
            return Err(Error::unusable(&self.collection.folder, problem));
        }
        self.go(&from, &to)?;
        self.history.advance(direction);
        self.save_notes()
    }

    /// Gives the labels of each stray to the page that was found for it.
    pub fn adopt_strays(&mut self) -> Result<(), Error> {
        for Stray { name, found } in self.strays.clone() {
            let Some(found) = found else { continue };
            let at = self.collection.fetch(&found)?;
            self.collection.adopt(&name, at)?;
            self.strays.retain(|stray| stray.name != name);
            self.notes.trials.iter_mut().filter(|it| it.page == name).for_each(|it| it.page.clone_from(&found));
            self.note_names(at);
            self.wanted += 1;
            self.edits += 1;
        }
        self.save_notes()
    }

    pub fn save_notes(&mut self) -> Result<(), Error> {
        if self.notes != self.saved_notes {
            self.notes.save(&self.collection.folder)?;
            self.saved_notes = self.notes.clone();
        }
        Ok(())
    }

    fn go(&mut self, from: &Snapshot, to: &Snapshot) -> Result<(), Error> {
        let held: Vec<Arc<Page>> = to.pages.iter().map(|it| self.collection.pages[it.at].clone()).collect();
        self.collection.save(to.pages.iter().cloned())?;
        self.edits += 1;
        if let (Some(old), Some(new)) = (&from.vocabulary, &to.vocabulary) {
            self.notes = new.notes.clone().with_names_since(&old.notes, &self.notes);
            self.wanted += 1;
            (self.renamed, self.learned) = (self.wanted, None);
            // Rules that were edited since are the user's newer work.
            if old.rules != new.rules && pinned::text(&self.collection.folder)? == old.rules {
                pinned::save(&self.collection.folder, &new.rules)?;
            }
        }
        for (old, Placed { at, page }) in held.iter().zip(&to.pages) {
            self.wanted += u64::from(!teach_alike(old, page));
            self.note_names(*at);
            for task in Task::ALL.into_iter().filter(|task| task.is_done(page) && !task.is_done(old)) {
                self.queue.see(page);
                self.note_trial(*at, task)?;
            }
        }
        Ok(())
    }

    fn note_names(&mut self, at: usize) {
        for task in Task::NAMING {
            let names = task.labels(&self.collection.pages[at]).filter_map(Label::name);
            names.for_each(|name| self.notes.keys_mut(task).add(name));
        }
    }

    /// Notes what the rules say of a page, if they have not learned this task from it.
    fn note_trial(&mut self, at: usize, task: Task) -> Result<(), indubi::Error> {
        let (name, page) = (&self.collection.names[at], &self.collection.pages[at]);
        let is_first = !self.notes.trials.iter().any(|trial| trial.page == *name && trial.task == task);
        let Some(learned) = self.learned.as_ref().filter(|it| is_first && it.decides(task)) else { return Ok(()) };
        let is_new = |task: Task| learned.taught.get(&at).is_none_or(|seen| !task.has_answer(seen));
        if is_new(task) {
            let decided = learned.labeller.label(Page::clone(page).without_answers())?;
            self.notes.trials.push(Trial::new(name.clone(), task, &decided, is_new(Task::Class)));
        }
        Ok(())
    }
}
