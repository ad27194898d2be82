//! What a model expects of the input that it is used on.

use super::spelling::NameSpellings;
use crate::Model;
use indubi_layout::{Block, Definition, Describer, Kind, Page};
use indubi_logic::Program;
use indubi_relational::Task;

#[derive(Clone, Debug)]
pub(super) struct Expected {
    /// The model, if it was learned from a task or a table and so says how others are read.
    pub reader: Option<Program>,
    pub spellings: NameSpellings,
    pub reads_documents: bool,
    /// What to say of a page without text, if any clause reads text; and likewise for fonts.
    without_text: Option<String>,
    without_fonts: Option<String>,
}

impl Expected {
    pub fn by(model: &Model) -> Self {
        let program = model.program();
        Self {
            reader: Task::is_source_of(program).then(|| program.clone()),
            spellings: NameSpellings::of_model(program),
            reads_documents: Describer::for_model(program).is_ok_and(|describer| describer.reads_documents()),
            without_text: warning(program, Definition::reads_text, "text", "--ignore-column text"),
            without_fonts: warning(
                program,
                Definition::reads_fonts,
                "fonts",
                "--ignore-column font_size --ignore-column bold",
            ),
        }
    }

    pub fn without_spellings(self) -> Self {
        Self { spellings: NameSpellings::default(), ..self }
    }

    /// A warning for each thing that the rules read and the page lacks. A page of pictures lacks nothing.
    pub fn lacks(&self, page: &Page) -> impl Iterator<Item = &str> {
        let any = |is_so: fn(&Block) -> bool| page.blocks().iter().any(is_so);
        let is_written = any(|block| matches!(block.kind(), Kind::Text | Kind::Unknown | Kind::Mixed));
        let text = self.without_text.as_deref().filter(|_| is_written && !any(|block| !block.text().is_empty()));
        let has_font = |block: &Block| block.font_size().is_some() || block.bold().is_some();
        text.into_iter().chain(self.without_fonts.as_deref().filter(|_| is_written && !any(has_font)))
    }
}

fn warning(model: &Program, reads: fn(&Definition) -> bool, what: &str, option: &str) -> Option<String> {
    let description = Describer::for_model(model).ok()?.description();
    let names: Vec<&str> = description.definitions().filter(|it| reads(it)).map(Definition::name).collect();
    let clauses = model.clauses();
    let reading = clauses.iter().filter(|it| it.body().iter().any(|literal| names.contains(&&**literal.descriptor())));
    let count = Some(reading.count()).filter(|&count| count > 0)?;
    Some(format!(
        "the page has no {what}, so {count} of the model's {} clauses cannot hold; for such pages, learn with {option}",
        clauses.len()
    ))
}
