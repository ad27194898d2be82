//! The clauses of a background, and of the files that it includes.

use super::{Labelled, folder_of, hyphenated, indicator, text};
use crate::database::Database;
use crate::prolog::{Operators, Reader, Term};
use crate::{Error, Skipped};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MAX_INCLUDE_DEPTH: usize = 64;
/// Finding a clause's line takes a pass over the file, and a reader mends the first few anyway.
const MAX_PLACES: usize = 100;

#[derive(Default)]
pub(crate) struct Background {
    pub database: Database,
    /// The directives that are not about loading.
    pub(super) directives: Vec<Term<'static>>,
    pub(super) operators: Operators,
    /// Those of the sections that a file for Aleph's pack has.
    pub(super) examples: Vec<Labelled>,
    /// The sign of the examples, within such a section.
    section: Option<bool>,
    /// How many `:- if` are open.
    conditions: usize,
    seen: BTreeSet<PathBuf>,
    places: usize,
}

/// A file as it is being read.
struct Source<'a> {
    path: &'a Path,
    depth: usize,
    reader: Reader<'a>,
}

impl Background {
    pub fn read(path: &Path, skipped: &mut Skipped) -> Result<Self, Error> {
        let mut background = Self::default();
        background.consult(path, 0, skipped).map(|()| background)
    }

    fn consult(&mut self, path: &Path, depth: usize, skipped: &mut Skipped) -> Result<(), Error> {
        if !self.seen.insert(path.canonicalize().map_err(Error::io(path))?) {
            return Ok(());
        }
        if depth > MAX_INCLUDE_DEPTH {
            return Err(Error::invalid(path, "files may include each other 64 deep at most; include this one earlier"));
        }
        let text = text(path)?;
        let mut source = Source { path, depth, reader: Reader::new(&text).with_operators(self.operators.clone()) };
        while let Some(clause) = source.reader.next() {
            match clause {
                Ok(clause) => self.add(&clause, &mut source, skipped)?,
                // A rule may be written for a library's operators. Among facts, a fault is a slip that loses data.
                Err(fault) if source.reader.has_neck() && self.places < MAX_PLACES => {
                    self.places += 1;
                    let why = format!("a rule or directive cannot be read: {}", Error::syntax(path)(fault));
                    source.reader.head().iter().for_each(|head| self.database.spoil(head, 0, &why));
                    skipped.add(source.reader.excerpt(), why);
                }
                Err(fault) => return Err(Error::syntax(path)(fault)),
            }
        }
        Ok(())
    }

    fn add(&mut self, clause: &Term, source: &mut Source, skipped: &mut Skipped) -> Result<(), Error> {
        let clause = clause.in_user();
        let (head, body) = match clause.call() {
            Some((":-" | "?-", [goals])) => {
                let goals = if let Term::List(_) = goals { std::slice::from_ref(goals) } else { goals.items() };
                return goals.iter().try_for_each(|goal| self.directive(goal.in_user(), source, skipped));
            }
            Some((":-", [head, body])) => (head.in_user(), Some(body)),
            _ => (clause, None),
        };
        if let Some(name) = hyphenated(head) {
            self.skip(
                format!("`{name}`"),
                &format!("a name with a hyphen needs quotes, as in '{name}'"),
                source,
                skipped,
            );
            return Ok(());
        }
        match (head.call(), self.section) {
            (None | Some(("," | ";" | "|" | "->", _)), _) => {
                self.skip(source.reader.excerpt(), "a clause starts with the name of its predicate", source, skipped);
            }
            (Some((":", [module, _])), _) => skipped.add(format!("clauses of {module}"), "other modules are not read"),
            (Some(("-->", [head, _])), _) => self.database.spoil(&head.items()[0], 2, "it is a grammar rule"),
            (Some(("=>", [head, _])), _) => self.database.spoil(&head.items()[0], 0, "a rule commits with `=>`"),
            (_, Some(positive)) => match Labelled::new(clause, positive) {
                Some(example) => self.examples.push(example),
                None => skipped.add(source.reader.excerpt(), super::NO_EXAMPLE),
            },
            _ if self.conditions > 0 => self.database.spoil(head, 0, "it has a clause under `:- if`, which is not run"),
            _ => self.database.assert(head, body),
        }
        Ok(())
    }

    /// Skips a clause, with its place unless an earlier one was skipped under the same name.
    fn skip(&mut self, thing: String, why: &str, source: &Source, skipped: &mut Skipped) {
        if self.places < MAX_PLACES && !skipped.iter().any(|(known, _)| known == thing) {
            self.places += 1;
            skipped.add(thing, Error::on_line(source.path, source.reader.line(), why).to_string());
        }
    }

    fn directive(&mut self, goal: &Term, source: &mut Source, skipped: &mut Skipped) -> Result<(), Error> {
        match (goal, goal.call().unwrap_or_default()) {
            (Term::List(files), _) => return self.include(files, source, skipped),
            (_, ("consult" | "reconsult" | "include" | "ensure_loaded", [files])) => {
                return self.include(files.items(), source, skipped);
            }
            (_, ("use_module", [file, ..])) if file.to_string() == "library(aleph)" => {}
            (_, ("use_module", [file, ..])) if included(file, source.path).is_some_and(|it| it.is_ok()) => {
                return self.include(std::slice::from_ref(file), source, skipped);
            }
            (_, ("dynamic", [indicators])) => {
                for (name, arity) in indicators.items().iter().filter_map(indicator) {
                    self.database.declare(name, arity);
                }
            }
            (_, ("op", [priority, kind, names])) if self.declare_operators(priority, kind, names).is_some() => {
                source.reader.operators = self.operators.clone();
            }
            (_, ("module", [_, exports])) => {
                let operators = exports.items().iter().filter(|it| it.call().is_some_and(|(name, _)| name == "op"));
                return operators.into_iter().try_for_each(|operator| self.directive(operator, source, skipped));
            }
            (_, ("assert" | "asserta" | "assertz" | "retract" | "retractall", [clause])) => {
                let head = if let Some((":-", [head, _])) = clause.call() { head } else { clause };
                self.database.spoil(head, 0, "a directive changes its clauses, and directives are never run");
            }
            (_, ("if", [_])) => self.conditions += 1,
            (_, ("endif", [])) => self.conditions = self.conditions.saturating_sub(1),
            (_, ("begin_in_pos", [])) => self.section = Some(true),
            (_, ("begin_in_neg", [])) => self.section = Some(false),
            (_, ("end_in_pos" | "end_in_neg", [])) => self.section = None,
            (_, ("aleph" | "aleph_read_all" | "begin_bg" | "end_bg" | "else", []))
            | (_, ("discontiguous" | "multifile" | "style_check" | "table" | "elif", [_])) => {}
            _ => self.directives.push(goal.owned()),
        }
        Ok(())
    }

    fn declare_operators(&mut self, priority: &Term, kind: &Term, names: &Term) -> Option<()> {
        let (priority, kind) = (priority.count()?, kind.atom()?);
        names
            .items()
            .iter()
            .try_for_each(|it| self.operators.declare(priority, kind, it.in_user().atom()?).then_some(()))
    }

    fn include(&mut self, files: &[Term], source: &mut Source, skipped: &mut Skipped) -> Result<(), Error> {
        for file in files {
            match included(file, source.path).transpose()? {
                Some(path) => self.consult(&path, source.depth + 1, skipped)?,
                None => skipped.add(file, "Prolog's libraries are not loaded"),
            }
        }
        source.reader.operators = self.operators.clone();
        Ok(())
    }
}

/// The file that a term names from within another. `None` for a library.
fn included(file: &Term, within: &Path) -> Option<Result<PathBuf, Error>> {
    let name = file_name(file)?;
    let candidates = [format!("{name}.pl"), name.clone()].map(|name| folder_of(within).join(name));
    let missing = || Error::invalid(within, format!("it includes `{name}`, which is not there; add that file"));
    Some(candidates.into_iter().find(|it| it.is_file()).ok_or_else(missing))
}

fn file_name(term: &Term) -> Option<String> {
    match term {
        Term::Atom(name) | Term::Text(name) => Some(name.to_string()),
        Term::Compound(name, parts) if name == "/" && parts.len() == 2 => {
            Some(format!("{}/{}", file_name(&parts[0])?, file_name(&parts[1])?))
        }
        _ => None,
    }
}
