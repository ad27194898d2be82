mod order;
mod probabilities;
mod seal;
mod vocabulary;
mod warnings;

pub use warnings::Warning;

use crate::output::back_up;
use crate::text::read_text;
use crate::{CLASS, Error, Examples, Inputs, Labeller};
use indubi_classify::{Classifier, Decision};
use indubi_formats::{Lines, write_atomically};
use indubi_logic::{Clause, Concept, Matching, Name, Program, Strategy};
use indubi_sheet::Recoding;
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The setting that says what is labelled, and its value for lines in place of blocks.
const UNIT: &str = "unit";
const LINE: &str = "line";

/// Rules, learned or written by hand. `Display` gives the text of their file.
///
/// ```
/// use indubi::layout::{Block, Page, Rect};
///
/// let model = indubi::Model::parse("label(X) = logo :- kind(X) = image.")?;
/// let picture = Block::new("b1", Rect::new(20.0, 20.0, 90.0, 60.0)?).with_kind(indubi::layout::Kind::Image);
/// let page = model.labeller()?.label(Page::new("letter", None, vec![picture])?)?;
/// assert_eq!(page.blocks()[0].label().as_str(), "logo");
/// # Ok::<(), indubi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    program: Program,
    /// What it was parsed from, to which the spans of its literals refer.
    file: Arc<str>,
    text: Arc<str>,
    form: Form,
    /// Whether its learning was stopped, or found no clause.
    is_unfinished: bool,
}

/// How a model is turned into text.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// As it was parsed, with its comments.
    Written,
    /// Printed.
    Changed,
    /// Printed, with the checksum that lets it be replaced.
    Learned,
}

impl Model {
    /// Parses the text of a `.rules` file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_file("rules", text)
    }

    /// Reads a `.rules` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let not_a_model = |what: &str| Error::unusable(path, format!("{what}; a model is a `.rules` file"));
        if path.is_dir() {
            return Err(not_a_model("this is a folder"));
        }
        let is_input = ["csv", "tsv", "xml", "hocr", "json", "pdf", "png", "jpg", "jpeg", "tif", "tiff", "facts", "b"]
            .iter()
            .any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)));
        match read_text(path).and_then(|text| Self::parse_file(&path.to_string_lossy(), &text)) {
            Err(Error::Language { .. } | Error::Unusable { .. }) if is_input => Err(not_a_model("this is no model")),
            Ok(model) if model.concepts().is_empty() => Err(not_a_model("it holds no rules")),
            other => other,
        }
    }

    /// Whether the file at `path` is meant as a model: by its extension, or else by how it starts.
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        let (path, mut start) = (path.as_ref(), [0; 7]);
        let is_named = |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let mut starts_like_one =
            || File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok() && start == *b"format ";
        is_named("rules") || (!is_named("facts") && path.is_file() && starts_like_one())
    }

    fn parse_file(file: &str, text: &str) -> Result<Self, Error> {
        let program = Program::parse_rules(text).map_err(|faults| Error::language(faults, file, text))?;
        if seal::is_cut_short(text, &program) {
            let problem = "the model is cut short, as the declarations at its end are missing; copy it again, or learn it \
                           again. If you removed them yourself, remove the `% ----` headings too";
            return Err(Error::unusable(Path::new(file), problem));
        }
        Ok(Self { program, file: file.into(), text: text.into(), form: Form::Written, is_unfinished: false })
    }

    pub(crate) fn learned(program: Program, was_stopped: bool) -> Self {
        Self { form: Form::Learned, is_unfinished: was_stopped || program.clauses().is_empty(), ..program.into() }
    }

    /// Saves it, whole or not at all.
    ///
    /// A file already at `path` is first copied to a backup beside it, whose path is returned. There is none only if
    /// that file is a learned model that nobody has edited, and the learning of this one ran to its end and found clauses.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Option<PathBuf>, Error> {
        let (path, text) = (path.as_ref(), self.to_string());
        let old = if path.is_file() { fs::read(path).map_err(Error::io(path))? } else { Vec::new() };
        let is_replaceable = old.is_empty() || old == text.as_bytes() || seal::is_sealed(&old) && !self.is_unfinished;
        let backup = if is_replaceable { None } else { Some(back_up(path)?) };
        write_atomically(path, |out| out.write_all(text.as_bytes()))?;
        Ok(backup)
    }

    /// How the labels that it was learned from were renamed, and which labels and columns were ignored.
    pub fn recoding(&self) -> Recoding {
        let settings: Vec<_> = self.program.settings().iter().map(|(name, value)| (name, value.text())).collect();
        Recoding::from_settings(settings.iter().map(|(name, value)| (&***name, &**value)))
    }

    /// Remembers the recoding of the input that it was learned from, before any that it has.
    pub fn with_recoding(mut self, recoding: &Recoding) -> Self {
        if recoding.is_empty() {
            return self;
        }
        for (name, value) in recoding.clone().and(&self.recoding()).settings() {
            self.program.set(name, value);
        }
        self.changed()
    }

    /// Records that it was learned from [lines in place of blocks](indubi_formats::Lines::AsBlocks), so that
    /// [its input](crate::Inputs::for_model) is read in the same way.
    pub fn with_lines_as_blocks(mut self) -> Self {
        self.program.set(UNIT, LINE);
        self.changed()
    }

    /// Whether it labels lines in place of blocks.
    pub fn has_lines_as_blocks(&self) -> bool {
        self.program.setting(UNIT) == Some(&LINE.into())
    }

    /// Its clauses and declarations.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What it decides: the declared concepts, then any that only its clauses name.
    pub fn concepts(&self) -> Vec<Concept> {
        self.program.decided_concepts()
    }

    pub(crate) fn concept_names(&self) -> Vec<Name> {
        self.concepts().iter().map(|concept| concept.name().clone()).collect()
    }

    /// The number of literals in the bodies of all its clauses.
    pub fn literals(&self) -> usize {
        self.program.clauses().iter().map(|clause| clause.body().len()).sum()
    }

    /// The same declarations with these clauses in place of its own. Its comments are not kept.
    ///
    /// A clause that needs other declarations was not learned with this model, and loses its counts. With them, the
    /// model's file would look cut short.
    pub fn with_clauses(mut self, clauses: impl IntoIterator<Item = Clause>) -> Self {
        self.program.take_clauses();
        let mut program = self.program.clone();
        clauses.into_iter().for_each(|clause| self.program.add_clause(clause));
        for clause in self.program.clauses().iter().cloned() {
            let is_foreign = seal::lacks_declarations(&clause, &self.program);
            program.add_clause(if is_foreign { clause.without_counts() } else { clause });
        }
        Self { is_unfinished: self.is_unfinished, ..program.into() }
    }

    /// Remembers how its input was read: the recoding, and lines in place of blocks.
    pub fn as_read_from(self, inputs: &Inputs) -> Self {
        let model = self.with_recoding(inputs.recoding());
        if inputs.reading().lines() == Lines::AsBlocks { model.with_lines_as_blocks() } else { model }
    }

    /// Sets the score under which a page is rejected. In a model without page classes, it holds for every concept.
    pub fn with_threshold(self, threshold: f64) -> Self {
        let has_classes = self.concept_names().iter().any(|name| &**name == CLASS);
        self.with_concepts(|concept| match has_classes && &**concept.name() != CLASS {
            true => concept,
            false => concept.with_threshold(threshold),
        })
    }

    /// Sets how the clauses of every concept are matched.
    pub fn with_matching(self, matching: Matching) -> Self {
        self.with_concepts(|concept| concept.with_matching(matching))
    }

    fn with_concepts(mut self, change: impl Fn(Concept) -> Concept) -> Self {
        self.concepts().into_iter().for_each(|concept| self.program.declare_concept(change(concept)));
        self.changed()
    }

    fn changed(self) -> Self {
        Self { form: if self.form == Form::Learned { Form::Learned } else { Form::Changed }, ..self }
    }

    /// How sure one of its decisions on `concept` is, from 0 to 1, on a scale that both strategies share. It is for
    /// ranking by doubt, and is not to be shown as the score.
    ///
    /// For weighted clauses it is the score. A covering clause matches or not, so its precision counts too, and
    /// leaving a head without a value is the less sure the nearer a clause came.
    pub fn certainty(&self, concept: &str, decision: &Decision) -> f64 {
        self.certainty_of(concept, decision.clause(), decision.score())
    }

    pub(crate) fn certainty_of(&self, concept: &str, clause: Option<usize>, score: f64) -> f64 {
        let is_weighted = self.program.concept(concept).is_some_and(|it| it.strategy() == Strategy::Weighted);
        match clause.and_then(|clause| self.program.clauses().get(clause)) {
            _ if is_weighted => score,
            Some(clause) => score * clause.precision(),
            None => 1.0 - score / 2.0,
        }
    }

    /// Makes it ready for pages. [`check_pages`](Self::check_pages) says whether they have all its descriptors.
    pub fn labeller(&self) -> Result<Labeller, Error> {
        Labeller::new(self)
    }

    /// Makes it ready for these examples, whose declarations and values fill in the domains that it leaves open.
    ///
    /// It is an error if a rule uses a descriptor that is neither declared nor in any example.
    pub fn classifier(&self, examples: &Examples) -> Result<Classifier, Error> {
        let (decided, asked) = (self.concept_names(), examples.concepts());
        if !decided.iter().any(|concept| asked.contains(concept)) {
            return Err(Error::OtherConcepts { decided, asked });
        }
        self.check_examples(examples)?;
        let mut program = self.program.clone();
        for theirs in examples.program().schema().iter() {
            match self.program.schema().get(theirs.name()) {
                None => program.declare(theirs.clone()),
                // A table lists no examples to infer from, and has done so itself.
                Some(own) if examples.table().is_some() && own.domain().is_unknown() => {
                    program.declare(own.clone().with_domain(theirs.domain().clone()));
                }
                Some(_) => {}
            }
        }
        Ok(Classifier::new(&program, examples.listed())?)
    }
}

impl From<Program> for Model {
    fn from(program: Program) -> Self {
        Self { program, file: "rules".into(), text: "".into(), form: Form::Changed, is_unfinished: false }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form {
            Form::Written => f.write_str(&self.text),
            Form::Changed => self.program.fmt(f),
            Form::Learned => f.write_str(&seal::sealed(self.program.to_string())),
        }
    }
}
