//! `bk.pl`, `exs.pl` and `bias.pl`.

use super::infer::{self, Declared};
use super::{Background, Labelled, folder_of, skip_directive};
use crate::bias::{Bias, reason};
use crate::database::Database;
use crate::prolog::{Operators, Reader, Term};
use crate::{Error, Skipped, datalog};
use std::path::Path;

const MAX_BIAS_FAULTS: usize = 1000;
/// The declaration that stands for a constraint to one variable of a type. No file would name a predicate so.
const SINGLE_TYPE: &str = "single type";

/// The folder of the task that a path stands for.
pub(crate) fn locate(path: &Path) -> Option<&Path> {
    let is_part = ["bk.pl", "exs.pl", "bias.pl"].iter().any(|name| path.ends_with(name));
    let folder = if is_part { folder_of(path) } else { path };
    (folder.join("bk.pl").is_file() || folder.join("exs.pl").is_file()).then_some(folder)
}

pub(crate) fn examples(path: &Path, operators: &Operators, skipped: &mut Skipped) -> Result<Vec<Labelled>, Error> {
    super::examples(
        path,
        operators,
        |clause| match clause.call()? {
            (sign @ ("pos" | "neg"), [atom]) => Some((atom, sign == "pos")),
            _ => None,
        },
        skipped,
    )
}

/// `type(f, (a, b))` as `type(f, a, b)`, so that rules which give types are Datalog.
fn flatten<'a>(term: &Term<'a>) -> Term<'a> {
    match term {
        Term::Compound(name, args) if name == ":-" || name == "," => {
            Term::Compound(name.clone(), args.iter().map(flatten).collect())
        }
        Term::Compound(name, args) => {
            Term::Compound(name.clone(), args.iter().flat_map(Term::items).cloned().collect())
        }
        other => other.clone(),
    }
}

/// With spaces for ASP's `%* ... *%`, so that lines and columns stay. One that never ends is a comment to its line's end.
fn without_block_comments(text: &str) -> String {
    let (mut plain, mut rest, last_end) = (String::new(), text, text.rfind("*%"));
    while let Some(start) = rest.find('%') {
        let comment = &rest[start..];
        let may_end = last_end.is_some_and(|end| end >= text.len() - comment.len() + 2);
        let block =
            comment.strip_prefix("%*").filter(|_| may_end).and_then(|inner| inner.find("*%")).map(|end| end + 4);
        let length = block.or(comment.find('\n')).unwrap_or(comment.len());
        plain += &rest[..start];
        plain.extend(comment[..length].chars().map(|c| if c == '\n' || block.is_none() { c } else { ' ' }));
        rest = &comment[length..];
    }
    plain + rest
}

/// The type in `:- clause(C), #count{V : var_type(C,V,TYPE)} != 1.`, by which Popper's tasks keep a clause to one state.
fn single_type(constraint: &str) -> Option<String> {
    let code = constraint.lines().flat_map(|line| line.split('%').next()).flat_map(str::split_whitespace);
    let code: String = code.collect();
    let name = code.strip_prefix(":-clause(C),#count{V:var_type(C,V,")?.strip_suffix(")}!=1.")?;
    Some(name.to_owned())
}

/// The facts of a bias file, with those that its rules give, each as its predicate and arguments.
fn declarations(path: &Path, skipped: &mut Skipped) -> Result<Vec<Vec<String>>, Error> {
    let text = without_block_comments(&super::text(path)?);
    let (mut reader, mut database, mut faults) = (Reader::new(&text), Database::default(), 0);
    while let Some(clause) = reader.next() {
        let is_asp = |text: String| text.contains([':', '{', '#']);
        match clause {
            Ok(clause) if clause.call().is_some_and(|it| (it.0, it.1.len()) != (":-", 1)) => match flatten(&clause) {
                Term::Compound(name, parts) if name == ":-" && parts.len() == 2 => {
                    database.assert(&parts[0], parts.get(1))
                }
                fact => database.assert(&fact, None),
            },
            _ if let Some(name) = single_type(reader.clause_text()) => {
                database.assert(&Term::Compound(SINGLE_TYPE.into(), vec![Term::Atom(name.into())]), None);
            }
            Err(fault) if !is_asp(reader.excerpt()) || faults == MAX_BIAS_FAULTS => {
                return Err(Error::syntax(path)(fault));
            }
            other => {
                faults += usize::from(other.is_err());
                skipped.add(reader.excerpt(), reason::CONSTRAINT);
            }
        }
    }
    let all = 0..database.relations.len();
    datalog::evaluate(&mut database, all);
    for relation in &database.relations {
        relation.fault.iter().for_each(|why| skipped.add(format!("{} in the bias", relation.name), why));
    }
    let facts = database.relations.iter().flat_map(|relation| relation.rows().map(move |row| (relation, row)));
    let words = facts.map(|(relation, row)| {
        let args = row.iter().map(|&id| database.constants[id].name().into_owned());
        std::iter::once(relation.name.to_string()).chain(args).collect()
    });
    Ok(words.collect())
}

pub(crate) fn bias(
    path: &Path,
    background: &mut Background,
    examples: &[Labelled],
    skipped: &mut Skipped,
) -> Result<Bias, Error> {
    background.directives.iter().for_each(|directive| skip_directive(directive, skipped));
    let (mut bias, mut declared, mut comparisons) = (Bias::default(), Declared::default(), Vec::new());
    for fact in if path.exists() { declarations(path, skipped)? } else { Vec::new() } {
        let words: Vec<&str> = fact.iter().map(String::as_str).collect();
        let rest = || fact[2..].to_vec();
        match words[..] {
            ["head_pred", name, arity] if let Ok(arity) = arity.parse() => declared.heads.push((name.into(), arity)),
            ["body_pred", name, arity] if let Ok(arity) = arity.parse() => declared.body.push((name.into(), arity)),
            ["type", name, ..] => _ = declared.types.insert((name.into(), fact.len() - 2), rest()),
            ["direction", name, ..] => _ = declared.directions.insert((name.into(), fact.len() - 2), rest()),
            ["magic_value_type" | "magic_type", name] => declared.constant_types.push(name.into()),
            [SINGLE_TYPE, name] => bias.single_types.push(name.into()),
            ["max_body", count] if let Ok(count) = count.parse() => bias.max_body = Some(count),
            ["max_vars", count] if let Ok(count) = count.parse() => bias.max_variables = Some(count),
            ["numerical_pred", "add", "3"] => bias.sums = true,
            ["numerical_pred", name, "2"] => {
                comparisons.push((name.to_owned(), 2));
                skipped.add(format!("{name}/2"), reason::THRESHOLD);
            }
            ["numerical_pred", name, arity] => skipped.add(format!("{name}/{arity}"), reason::ARITHMETIC),
            ["enable_recursion"] => declared.is_recursive = true,
            ["enable_pi"] => skipped.add(words[0], "predicates are not invented"),
            // These only serve rules of the bias, which have been evaluated.
            ["constant", _, _] => {}
            _ => skipped.add(words[0], reason::SETTING),
        }
    }
    bias.ordered = comparisons.iter().filter_map(|it| declared.types.get(it)).flatten().cloned().collect();
    if declared.body.is_empty() {
        declared.body = Declared::everything(&background.database).body;
    }
    Ok(infer::modes(bias, declared, &mut background.database, examples, skipped))
}
