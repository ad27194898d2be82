use crate::database::Database;
use crate::describe::{atom, describe};
use crate::design::{NEEDS, design};
use crate::heads::{self, Head, Signature};
use crate::language::{Cell, Language, Meaning, TASK};
use crate::read::{Background, Files};
use crate::table::{PlainTable, RELATED, Reader, Remarks, TableOptions, related};
use crate::{Error, Skipped, datalog};
use indubi_logic::{Clause, Concept, Descriptor, Domain, DomainKind, Example, Program, Schema};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The most arguments that the predicate to be learned may have.
const MAX_HEAD: usize = 32;
/// The most predicates to be learned in one task. Each is tried again whenever another has been learned.
const MAX_TARGETS: usize = 32;

/// An Aleph task, a Popper task, a plain table or related tables, as examples in indubi's language.
///
/// Each example of the task is one [`Example`](indubi_logic::Example) with one head, in the order of the files. The exception is a task
/// whose targets may read targets, or whose examples all reach much of one large background: it has a single `Example` with all the heads.
#[derive(Clone, Debug)]
pub struct Task {
    /// That of a table is built when it is first asked for.
    program: OnceLock<Program>,
    table: Option<Arc<PlainTable>>,
    skipped: Skipped,
    notices: Vec<String>,
    keys: Vec<String>,
    max_literals: Option<usize>,
    max_variables: Option<usize>,
    files: Option<Files>,
}

impl Task {
    /// Whether a path stands for an Aleph task (`STEM`, `STEM.b`, `STEM.f`, `STEM.n`, their folder, or one file with all three) or a Popper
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
        Self::read_starting_from(&Program::default(), path)
    }

    /// The same, for learning that keeps a model's pinned and handwritten clauses. If these were written for examples
    /// that have their own objects, the examples stay so: only the model's target is learned, and without recursion.
    pub fn read_starting_from(model: &Program, path: impl AsRef<Path>) -> Result<Self, Error> {
        let (files, mut skipped) = (Files::locate(path.as_ref())?, Skipped::default());
        let (mut background, examples) = files.read(&mut skipped)?;
        let mut bias = files.bias(&mut background, &examples, &mut skipped)?;
        if let Some(target) = target_of_separate_examples(model) {
            bias.confine_to(&target, &mut skipped);
        }
        if let Some(arity) = bias.heads().map(|head| head.places.len()).find(|it| !(1..=MAX_HEAD).contains(it)) {
            let problem = format!("the examples have {arity} arguments; give them from 1 to {MAX_HEAD}");
            return Err(Error::invalid(&files.examples, problem));
        } else if bias.targets.len() > MAX_TARGETS {
            let problem = format!("the examples are of more than {MAX_TARGETS} predicates; split the task");
            return Err(Error::invalid(&files.examples, problem));
        }
        let (database, mut notices) = (&mut background.database, Vec::new());
        notices.extend(heads::read_class(&mut bias, &examples));
        let targets: Vec<Signature> = bias.heads().map(|head| Signature::of_mode(head, bias.has_class)).collect();
        let heads = heads::of(&files, &targets, examples, database, &mut skipped)?;
        let design = design(&bias, database, &heads, &mut skipped);
        heads::refuse_lists(&files, &bias, &heads, database)?;
        if design.language.meanings.values().all(|it| matches!(it, Meaning::Any(_) | Meaning::Same(_))) {
            let problem = format!("nothing is known of the examples; add facts about them, and their modes\n{skipped}");
            return Err(Error::invalid(&files.background, problem.trim_end()));
        }
        let mut task = Self::describe(&design.language, files, database, &heads, skipped)?;
        if let Some(program) = task.program.get_mut() {
            for (target, uses) in targets.iter().zip(design.uses) {
                program.declare_concept(
                    Concept::new(target.name, target.objects).with_uses(uses.iter().map(String::as_str)),
                );
            }
        }
        // Each head variable must be in the body, which may take a literal that says nothing.
        let arity = targets.iter().map(|target| target.objects).max().unwrap_or(1);
        let padding = if arity > 1 { arity } else { 0 };
        let max_literals = bias.max_body.map(|most| most.saturating_mul(design.width).saturating_add(padding).max(1));
        Ok(Self { notices, max_literals, max_variables: bias.max_variables.map(|most| most.max(arity)), ..task })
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

    /// Reads CSV tables that are joined by keys. Each row of the one with the column `target` is an example, with the
    /// rows that its keys lead to. The column may be given as `TABLE.COLUMN`, where a table is named after its file.
    pub fn read_related(paths: &[PathBuf], target: &str, options: &TableOptions) -> Result<Self, Error> {
        related::read(paths, target, options).map(Self::of_related)
    }

    /// Whether a model was learned from related tables, so that its input is read by
    /// [`read_related_for`](Self::read_related_for).
    pub fn is_of_related(model: &Program) -> bool {
        model.setting(TASK) == Some(&RELATED.into())
    }

    /// Whether a model of a plain table reads the column that has this header. A frame for it may leave out the others.
    pub fn reads_column(model: &Program, header: &str) -> bool {
        crate::table::is_read_by(model, header)
    }

    /// Reads related tables by the keys and columns that a model's settings record. They may lack the target column.
    pub fn read_related_for(model: &Program, paths: &[PathBuf], options: &TableOptions) -> Result<Self, Error> {
        related::read_for(model, paths, options).map(Self::of_related)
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
            Some(RELATED) => Self::read_related_for(model, &[path.as_ref().to_owned()], options),
            Some("prolog") if options.has_frame(path.as_ref()) => Err(Error::invalid(
                path.as_ref(),
                "the model was learned from a task, and this is a table; give the task",
            )),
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
        let has_class = Language::recorded(self.program())?.target().value().is_some();
        let written = |example: &Example, head: &indubi_logic::Head| match (atom(example, head), head.value()) {
            (atom, Some(class)) if has_class => {
                format!("{},{})", &atom[..atom.len() - 1], crate::export::constant(class))
            }
            (atom, _) => atom,
        };
        files
            .folds(self.program().examples().iter().flat_map(|it| it.heads().iter().map(move |head| written(it, head))))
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

    /// The keys that join related tables, as in `orders.customer_id=customers.id`.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    fn new(program: OnceLock<Program>, Remarks { skipped, notices }: Remarks) -> Self {
        let (table, keys, max_literals, max_variables, files) = Default::default();
        Self { program, table, skipped, notices, keys, max_literals, max_variables, files }
    }

    fn of_table(reader: &Reader) -> Result<Self, Error> {
        let mut remarks = Remarks::default();
        let table = Some(reader.read(&mut remarks)?.into());
        Ok(Self { table, ..Self::new(OnceLock::new(), remarks) })
    }

    fn of_related(related::Joined { program, keys, remarks }: related::Joined) -> Self {
        Self { keys, ..Self::new(program.into(), remarks) }
    }

    fn read_in(language: &Language, files: Files) -> Result<Self, Error> {
        let mut skipped = Skipped::default();
        let (Background { mut database, .. }, examples) = files.read(&mut skipped)?;
        let targets: Vec<Signature> = language.targets.iter().map(Signature::of_pattern).collect();
        let heads = heads::of(&files, &targets, examples, &mut database, &mut skipped)?;
        let found: Vec<_> = language.patterns().map(|it| (it, database.find(&it.predicate, it.cells.len()))).collect();
        datalog::evaluate(&mut database, found.iter().filter_map(|it| it.1));
        for (pattern, relation) in found {
            let Some(relation) = relation.map(|at| &mut database.relations[at]) else {
                skipped.add(pattern.indicator(), "the model knows it, but these files do not define it");
                continue;
            };
            let is_open = |cell: &Cell| cell.is_value() || matches!(cell, Cell::Output(_));
            if pattern.cells.iter().enumerate().any(|(at, cell)| relation.needs(at) && is_open(cell)) {
                relation.spoil(NEEDS);
            }
            relation.fault.iter().for_each(|why| skipped.add(pattern.indicator(), why));
        }
        Self::describe(language, files, &database, &heads, skipped)
    }

    fn describe(
        language: &Language,
        files: Files,
        database: &Database,
        heads: &[Head],
        mut skipped: Skipped,
    ) -> Result<Self, Error> {
        let examples = describe(language, database, heads, &mut skipped);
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
        let classes = language.targets.iter().filter(|target| target.value().is_some());
        let classes =
            classes.map(|it| Descriptor::new(&*it.predicate, it.cells.len() - 1, Domain::unknown(DomainKind::Nominal)));
        let schema = descriptors.chain(classes).collect::<Schema>().infer(&examples, []);
        let schema = schema.map_err(|cause| Error::invalid(&files.background, cause.to_string()))?;
        let mut program = Program::default();
        schema.iter().for_each(|descriptor| program.declare(descriptor.clone()));
        language
            .targets
            .iter()
            .for_each(|it| program.declare_concept(Concept::new(&*it.predicate, it.arguments().count())));
        examples.into_iter().for_each(|example| program.add_example(example));
        language.record(&mut program);
        Ok(Self { files: Some(files), ..Self::new(program.into(), Remarks { skipped, notices: Vec::new() }) })
    }
}

/// The indicator of a model's target, if the clauses that it keeps need each example to have its own objects.
fn target_of_separate_examples(model: &Program) -> Option<String> {
    let language = Language::recorded(model).ok().filter(|language| !language.shared)?;
    let kept: Vec<&Clause> = model.clauses().iter().filter(|clause| clause.is_kept()).collect();
    let mut literals = kept.iter().flat_map(|clause| clause.body());
    let is_recursive = literals.any(|literal| language.target_named(literal.descriptor()).is_some());
    (!kept.is_empty() && !is_recursive).then(|| language.target().indicator())
}
