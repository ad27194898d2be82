use crate::database::{Database, Id};
use crate::describe::{atom, describe};
use crate::design::design;
use crate::language::{Cell, Language, Meaning, TASK};
use crate::read::{Background, Files, Labelled};
use crate::table::{PlainTable, Reader, Remarks, TableOptions};
use crate::{Error, Skipped, datalog};
use indubi_logic::{Concept, Descriptor, Domain, DomainKind, Program, Schema};
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// The most arguments that the predicate to be learned may have.
const MAX_HEAD: usize = 32;

/// An Aleph task, a Popper task or a plain table, as examples in indubi's language.
///
/// Each example of the task is one [`Example`](indubi_logic::Example) with one head, in the order of the files. The exception is a task
/// whose examples all reach much of one large background: it has a single `Example` with all the heads.
#[derive(Clone, Debug)]
pub struct Task {
    /// That of a table is built when it is first asked for.
    program: OnceLock<Program>,
    table: Option<Arc<PlainTable>>,
    skipped: Skipped,
    notices: Vec<String>,
    max_literals: Option<usize>,
    max_variables: Option<usize>,
    files: Option<Files>,
}

impl Task {
    /// Whether a path stands for an Aleph task (`STEM`, `STEM.b`, `STEM.f`, `STEM.n` or their folder) or a Popper
    /// task (its folder, or one of its three files).
    pub fn recognises(path: impl AsRef<Path>) -> bool {
        Files::recognises(path.as_ref())
    }

    /// Whether a model was learned from a task or a table, so that its input is read by [`read_for`](Self::read_for).
    pub fn is_source_of(model: &Program) -> bool {
        model.setting(TASK).is_some()
    }

    /// Reads an Aleph or a Popper task, and chooses its descriptors.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (files, mut skipped) = (Files::locate(path.as_ref())?, Skipped::default());
        let (mut background, mut examples) = files.read(&mut skipped)?;
        let bias = files.bias(&mut background, &examples, &mut skipped)?;
        let (database, arity) = (&mut background.database, bias.head.places.len());
        if !(1..=MAX_HEAD).contains(&arity) {
            let problem = format!("the examples have {arity} arguments; give them from 1 to {MAX_HEAD}");
            return Err(Error::invalid(&files.examples, problem));
        }
        let heads = heads(&files, (&bias.head.predicate, arity), &mut examples, database, &mut skipped)?;
        let design = design(&bias, database, &heads, &mut skipped);
        if design.language.meanings.values().all(|it| matches!(it, Meaning::Any(_) | Meaning::Same(_))) {
            let problem = format!("nothing is known of the examples; add facts about them, and their modes\n{skipped}");
            return Err(Error::invalid(&files.background, problem.trim_end()));
        }
        let task = Self::describe(&design.language, files, database, &heads, &examples, skipped)?;
        // Each head variable must be in the body, which may take a literal that says nothing.
        let padding = if arity > 1 { arity } else { 0 };
        let max_literals = bias.max_body.map(|most| most.saturating_mul(design.width).saturating_add(padding).max(1));
        Ok(Self { max_literals, max_variables: bias.max_variables.map(|most| most.max(arity)), ..task })
    }

    /// Reads a CSV table with a header. Each row is an example of the column `target`, named by the first column of
    /// names if there is one, and by its number otherwise.
    pub fn read_table(path: impl AsRef<Path>, target: &str) -> Result<Self, Error> {
        Self::read_table_with(path, target, &TableOptions::default())
    }

    /// The same, with options.
    pub fn read_table_with(path: impl AsRef<Path>, target: &str, options: &TableOptions) -> Result<Self, Error> {
        Self::of_table(&Reader::new(path.as_ref(), target, options))
    }

    /// Reads a task or a table with the descriptors that a model's settings record, whatever its own bias says.
    /// A table may lack the target column, and its heads are then `?`.
    pub fn read_for(model: &Program, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_for_with(model, path, &TableOptions::default())
    }

    /// The same, with options for a table.
    pub fn read_for_with(model: &Program, path: impl AsRef<Path>, options: &TableOptions) -> Result<Self, Error> {
        match model.setting(TASK).map(|kind| kind.text()).as_deref() {
            Some("table") => Self::of_table(&Reader::for_model(path.as_ref(), model, options)?),
            Some("prolog") => Self::read_in(&Language::recorded(model)?, Files::locate(path.as_ref())?),
            _ => Err(Error::setting(TASK)),
        }
    }

    /// The test set that comes with the task, with the same descriptors: Popper's `test/`, or Aleph's `test.f` and
    /// `test.n`.
    pub fn test_set(&self) -> Result<Option<Self>, Error> {
        let files = self.files.as_ref().and_then(Files::test_set);
        files.map(|files| Self::read_in(&Language::recorded(self.program())?, files)).transpose()
    }

    /// The fold of each head, counted from 0 and in the order of the examples, if `folds/STEMk.f` and `.n` give them.
    pub fn folds(&self) -> Result<Option<Vec<usize>>, Error> {
        let Some(files) = &self.files else { return Ok(None) };
        files.folds(self.program().examples().iter().flat_map(|it| it.heads().iter().map(move |head| atom(it, head))))
    }

    /// The examples, the concept, the descriptors, and settings that a model must keep to be applied or exported.
    ///
    /// As examples, the rows of a table take over ten times the memory that they take in [`table`](Self::table).
    pub fn program(&self) -> &Program {
        self.program.get_or_init(|| {
            let Some(table) = &self.table else { return Program::default() };
            let mut program = table.declarations().clone();
            (0..table.rows()).for_each(|row| program.add_example(table.example(row)));
            program
        })
    }

    /// The same, without a copy.
    pub fn into_program(self) -> Program {
        self.program();
        self.program.into_inner().unwrap_or_default()
    }

    /// Its rows, if it is a plain table.
    pub fn table(&self) -> Option<&PlainTable> {
        self.table.as_deref()
    }

    /// The most body literals that a clause may have, if `clauselength` or `max_body` is set. It is larger than
    /// these where one of the task's literals takes several of indubi's.
    pub fn max_literals(&self) -> Option<usize> {
        self.max_literals
    }

    /// The most variables that a clause may have, those of its head included, if `max_vars` is set.
    pub fn max_variables(&self) -> Option<usize> {
        self.max_variables
    }

    /// What the files hold that was not used, and why.
    pub fn skipped(&self) -> &Skipped {
        &self.skipped
    }

    /// What else the user should be told of how it was read.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    fn of_table(reader: &Reader) -> Result<Self, Error> {
        let mut remarks = Remarks::default();
        let table = Some(reader.read(&mut remarks)?.into());
        let Remarks { skipped, notices } = remarks;
        Ok(Self {
            program: OnceLock::new(),
            table,
            skipped,
            notices,
            max_literals: None,
            max_variables: None,
            files: None,
        })
    }

    fn read_in(language: &Language, files: Files) -> Result<Self, Error> {
        let mut skipped = Skipped::default();
        let (Background { mut database, .. }, mut examples) = files.read(&mut skipped)?;
        let target = (&*language.target.predicate, language.target.cells.len());
        let heads = heads(&files, target, &mut examples, &mut database, &mut skipped)?;
        let found: Vec<_> = language.patterns().map(|it| (it, database.find(&it.predicate, it.cells.len()))).collect();
        let failures = datalog::evaluate(&mut database, found.iter().filter_map(|it| it.1));
        for (pattern, relation) in found {
            match relation.map(|it| failures.get(&it)) {
                None => skipped.add(pattern.indicator(), "the model knows it, but these files do not define it"),
                Some(Some(why)) => skipped.add(pattern.indicator(), why),
                Some(None) => {}
            }
        }
        Self::describe(language, files, &database, &heads, &examples, skipped)
    }

    fn describe(
        language: &Language,
        files: Files,
        database: &Database,
        heads: &[Vec<Id>],
        labelled: &[Labelled],
        mut skipped: Skipped,
    ) -> Result<Self, Error> {
        let examples = describe(language, database, heads, labelled.iter().map(|it| it.positive), &mut skipped);
        let examples = examples.map_err(|problem| Error::invalid(&files.examples, problem))?;
        let descriptors = language.meanings.iter().map(|(name, meaning)| {
            let kind = match meaning.value() {
                Some(Cell::Number) => DomainKind::Integer,
                Some(_) => DomainKind::Nominal,
                None => DomainKind::Boolean,
            };
            let descriptor = Descriptor::new(&**name, meaning.arguments().len(), Domain::unknown(kind));
            // The task's own predicates are offered before what is made of them.
            descriptor.with_cost(if matches!(meaning, Meaning::Sum(..) | Meaning::Any(_)) { 2.0 } else { 1.0 })
        });
        let schema = descriptors.collect::<Schema>().infer(&examples, []);
        let schema = schema.map_err(|cause| Error::invalid(&files.background, cause.to_string()))?;
        let mut program = Program::default();
        schema.iter().for_each(|descriptor| program.declare(descriptor.clone()));
        program.declare_concept(Concept::new(&*language.target.predicate, language.target.cells.len()));
        examples.into_iter().for_each(|example| program.add_example(example));
        language.record(&mut program);
        Ok(Self {
            program: program.into(),
            table: None,
            skipped,
            notices: Vec::new(),
            max_literals: None,
            max_variables: None,
            files: Some(files),
        })
    }
}

/// Keeps the examples of the target, and gives their arguments.
fn heads(
    files: &Files,
    target: (&str, usize),
    examples: &mut Vec<Labelled>,
    database: &mut Database,
    skipped: &mut Skipped,
) -> Result<Vec<Vec<Id>>, Error> {
    for other in examples.extract_if(.., |it| it.predicate() != target) {
        let ((name, arity), (own, own_arity)) = (other.predicate(), target);
        skipped.add(format!("examples of {name}/{arity}"), format!("the predicate to be learned is {own}/{own_arity}"));
    }
    if examples.is_empty() {
        let problem = format!("there is no example of {}/{}; add some, or choose another task", target.0, target.1);
        return Err(Error::invalid(&files.examples, problem));
    }
    Ok(examples.iter().map(|it| it.args().iter().map(|arg| database.constants.intern_term(arg)).collect()).collect())
}
