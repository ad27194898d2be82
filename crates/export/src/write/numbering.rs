//! Names for notes that are unique in a file, and the notes that wait to be written after their passage.

use crate::compose::{Note, Passage, Run};

#[derive(Default)]
pub(super) struct Numbering {
    greatest: u32,
    others: usize,
    pub waiting: Vec<Named>,
}

pub(super) struct Named {
    pub name: String,
    pub text: String,
}

/// A stretch of a passage without its pages' milestones.
pub(super) enum Stretch {
    Text(String),
    /// The name of a note.
    Reference(String),
}

impl Numbering {
    /// The passage's text and references. Its notes then wait.
    pub fn stretches(&mut self, passage: &Passage) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for run in passage.runs() {
            match (run, stretches.last_mut()) {
                (Run::Text("") | Run::Milestone(_), _) => {}
                (Run::Text(text), Some(Stretch::Text(last))) => last.push_str(text),
                (Run::Text(text), _) => stretches.push(Stretch::Text(text.to_owned())),
                (Run::Note(note), _) => stretches.push(Stretch::Reference(self.name(note))),
            }
        }
        stretches
    }

    /// A note keeps its printed number while those rise. Any other is `n1`, `n2` and so on.
    fn name(&mut self, note: &Note) -> String {
        let number = note.mark.as_ref().and_then(|mark| mark.parse().ok()).filter(|&number| number > self.greatest);
        let name = match number {
            Some(number) => {
                self.greatest = number;
                number.to_string()
            }
            None => {
                self.others += 1;
                format!("n{}", self.others)
            }
        };
        // The text may still have the mark of a note that was not anchored, and the reader must be able to match them.
        let mark = note.mark.as_ref().filter(|_| number.is_none() && !note.is_anchored);
        let text = mark.map_or_else(|| note.text.clone(), |mark| format!("({mark}) {}", note.text));
        self.waiting.push(Named { name: name.clone(), text });
        name
    }
}
