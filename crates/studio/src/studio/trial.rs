//! The running score: what was suggested for each page before it was learned from, against what the user gave it.

use super::task::Task;
use indubi::layout::{Label, Page};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Trial {
    pub page: String,
    #[serde(default)]
    pub task: Task,
    class: Option<String>,
    /// For each block or line in turn, or `FROM TO` for each link.
    labels: Vec<String>,
    /// Those of the blocks or lines, which may be split or merged later. The first notes had none.
    #[serde(default)]
    ids: Vec<String>,
}

#[derive(Default, Serialize)]
pub(super) struct Score {
    pub right: usize,
    pub total: usize,
}

impl Trial {
    /// `decided` has the rules' answers alone. Its class counts if `is_class_new`.
    pub fn new(page: String, task: Task, decided: &Page, is_class_new: bool) -> Self {
        let counts_class = is_class_new && matches!(task, Task::Label | Task::Class);
        let class = Some(decided.class()).filter(|class| counts_class && **class != Label::Unjudged);
        let suggested = || task.subjects(decided).filter(|it| *it.label() != Label::Unjudged);
        let labels = match task {
            Task::Link => links(decided),
            _ => suggested().map(|it| it.label().as_str().to_owned()).collect(),
        };
        let ids = suggested().map(|it| it.id().to_owned()).collect();
        Self { page, task, class: class.map(|class| class.as_str().to_owned()), labels, ids }
    }

    /// A block that rightly got no label does not count, nor a pair that rightly got no link: on many pages most are
    /// such, and would hide the mistakes.
    pub fn score(&self, page: &Page) -> Score {
        if self.task == Task::Link {
            let given = links(page);
            let right = given.iter().filter(|link| self.labels.contains(link)).count();
            return Score { right, total: given.len() + self.labels.len() - right };
        }
        let positions: HashMap<&str, usize> = self.ids.iter().map(String::as_str).zip(0..).collect();
        let mut score = Score::default();
        for (at, subject) in self.task.subjects(page).enumerate() {
            let position = if self.ids.is_empty() { Some(at) } else { positions.get(subject.id()).copied() };
            let suggested = position.and_then(|at| self.labels.get(at));
            if let Some(suggested) = suggested.filter(|it| !it.is_empty() || subject.label().name().is_some()) {
                score.add(subject.label().as_str() == suggested);
            }
        }
        if let Some(suggested) = self.class.as_ref().filter(|_| Task::Class.is_done(page)) {
            score.add(page.class().as_str() == suggested);
        }
        score
    }

    pub fn rename(&mut self, task: Task, from: &str, to: &str) {
        let labels = if self.task == task { &mut self.labels[..] } else { &mut [] };
        let class = self.class.iter_mut().filter(|_| task == Task::Class);
        labels.iter_mut().chain(class).filter(|name| *name == from).for_each(|name| to.clone_into(name));
    }
}

impl Score {
    fn add(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
        self.total += 1;
    }
}

fn links(page: &Page) -> Vec<String> {
    let id = |at: usize| page.blocks()[at].id();
    page.links().into_iter().map(|link| format!("{} {}", id(link.from()), id(link.to()))).collect()
}
