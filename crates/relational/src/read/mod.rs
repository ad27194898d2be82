//! The files of a task.

mod aleph;
mod background;
mod files;
mod infer;
mod popper;

use crate::prolog::{Operators, Reader, Term};
use crate::{Error, Skipped};
pub(crate) use background::Background;
pub(crate) use files::Files;
use std::path::Path;

const MAX_BYTES: u64 = 1 << 30;
const NO_EXAMPLE: &str = "an example is a fact without variables";

/// An example as its file has it.
#[derive(Debug)]
pub(crate) struct Labelled {
    pub atom: Term<'static>,
    pub positive: bool,
}

impl Labelled {
    fn new(atom: &Term, positive: bool) -> Option<Self> {
        let is_fact = atom.is_ground() && atom.call().is_some_and(|(name, _)| name != ":-");
        is_fact.then(|| Self { atom: atom.owned(), positive })
    }

    pub fn predicate(&self) -> (&str, usize) {
        (self.atom.call().unwrap_or_default().0, self.args().len())
    }

    pub fn args(&self) -> &[Term<'static>] {
        self.atom.call().unwrap_or_default().1
    }
}

pub(crate) fn text(path: &Path) -> Result<String, Error> {
    Ok(encoding_rs::UTF_8.decode(&bytes(path)?).0.into_owned())
}

pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let metadata = path.metadata().map_err(Error::io(path))?;
    if metadata.len() > MAX_BYTES || !metadata.is_file() {
        return Err(Error::invalid(path, "expected an ordinary file of at most 1 GiB"));
    }
    std::fs::read(path).map_err(Error::io(path))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name that was meant in `leaf-shape(1, x)`, which Prolog reads as a subtraction.
fn hyphenated(head: &Term) -> Option<String> {
    let ("-", [first, last]) = head.call()? else { return None };
    let start = first.atom().map(String::from).or_else(|| hyphenated(first))?;
    Some(format!("{start}-{}", last.call()?.0))
}

/// The parts of `name/arity`.
fn indicator<'a>(term: &'a Term) -> Option<(&'a str, usize)> {
    let ("/", [name, arity]) = term.call()? else { return None };
    name.atom().zip(arity.count())
}

fn skip_directive(directive: &Term, skipped: &mut Skipped) {
    let (name, args) = directive.call().unwrap_or_default();
    skipped.add(format!("{name}/{}", args.len()), "directives are never run");
}

/// The examples of a file. `label` gives a clause's atom and sign.
fn examples(
    path: &Path,
    operators: &Operators,
    label: impl for<'t, 'a> Fn(&'t Term<'a>) -> Option<(&'t Term<'a>, bool)>,
    skipped: &mut Skipped,
) -> Result<Vec<Labelled>, Error> {
    let text = text(path)?;
    let (mut reader, mut examples) = (Reader::new(&text).with_operators(operators.clone()), Vec::new());
    while let Some(clause) = reader.next() {
        let clause = clause.map_err(Error::syntax(path))?;
        let labelled = label(clause.in_user()).map(|(atom, positive)| (atom.in_user(), positive));
        if let Some(name) = labelled.and_then(|(atom, _)| hyphenated(atom)) {
            let problem = format!("a name with a hyphen needs quotes, as in '{name}'");
            return Err(Error::on_line(path, reader.line(), problem));
        }
        match labelled.and_then(|(atom, positive)| Labelled::new(atom, positive)) {
            Some(example) => examples.push(example),
            None if matches!(clause.call(), Some((":-", [goal])) if goal.call().is_some_and(|it| it.0 == "discontiguous")) =>
                {}
            None => skipped.add(reader.excerpt(), NO_EXAMPLE),
        }
    }
    Ok(examples)
}
