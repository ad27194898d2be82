//! `STEM.b`, `STEM.f` and `STEM.n`, or all three in one file.

use super::{Background, Labelled, folder_of, indicator, infer, skip_directive};
use crate::bias::{Bias, Mode, Place, Target, reason};
use crate::prolog::{Operators, Term, join};
use crate::{Error, Skipped};
use hashbrown::HashMap;
use std::path::{Path, PathBuf};

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own == *it))
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = paths.filter(|path| has_extension(path, &[extension]) && path.is_file()).collect();
    files.sort();
    files
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn is_examples(path: &Path) -> bool {
    has_extension(path, &["f", "n"])
}

/// The background file of a path that is only its stem.
fn bare(path: &Path) -> Option<PathBuf> {
    Some(path.with_added_extension("b")).filter(|file| file.is_file() && !path.is_file())
}

pub(crate) fn recognises(path: &Path) -> bool {
    if path.is_dir() && bare(path).is_none() {
        return !files_in(path, "b").is_empty();
    }
    has_extension(path, &["b"])
        || bare(path).is_some()
        || (is_examples(path) && !files_in(folder_of(path), "b").is_empty())
}

/// Whether a file has its examples in sections of its own.
pub(crate) fn is_one_file(path: &Path) -> bool {
    let may_be =
        has_extension(path, &["pl", "PL"]) || has_extension(path, &["b"]) && !path.with_extension("f").exists();
    may_be && super::text(path).is_ok_and(|text| text.contains("begin_in_pos"))
}

/// The background file and the file of positive examples that a path stands for.
pub(crate) fn locate(path: &Path) -> Result<(PathBuf, PathBuf), Error> {
    let path = &bare(path).unwrap_or_else(|| path.to_owned());
    if !path.is_dir() {
        path.metadata().map_err(Error::io(path))?;
    }
    let only = |mut files: Vec<PathBuf>, preferred: &dyn Fn(&Path) -> bool, what: &str| {
        if files.iter().any(|it| preferred(it)) {
            files.retain(|it| preferred(it));
        }
        <[PathBuf; 1]>::try_from(files).map(|[file]| file).map_err(|files| {
            let names = join(files.iter().map(|it| it.file_name().unwrap_or_default().display()), ", ");
            let found = if files.is_empty() { "none" } else { &names };
            Error::invalid(
                path,
                format!("expected one {what} file here and found {found}; give a task's files one stem"),
            )
        })
    };
    let folder = if path.is_dir() { path } else { folder_of(path) };
    let background = match path.with_extension("b") {
        own if !path.is_dir() && own.is_file() => own,
        _ => only(files_in(folder, "b"), &|it| it.with_extension("f").is_file(), ".b")?,
    };
    let positives = match background.with_extension("f") {
        _ if is_examples(path) => path.with_extension("f"),
        own if own.is_file() => own,
        _ => {
            // A second set of modes for the same examples is commonly called STEM_variant.b.
            let (mut files, is_own) = (files_in(folder, "f"), |it: &Path| stem(&background).starts_with(&stem(it)));
            files.retain(|it| path.is_dir() || is_own(it));
            if files.is_empty() && !path.is_dir() {
                let problem = format!("its examples are missing; put them in {}.f beside it", stem(&background));
                return Err(Error::invalid(path, problem));
            }
            only(files, &is_own, ".f")?
        }
    };
    Ok((background, positives))
}

/// The examples in `STEM.f` and `STEM.n`, of which one may be missing.
pub(crate) fn examples(path: &Path, operators: &Operators, skipped: &mut Skipped) -> Result<Vec<Labelled>, Error> {
    let mut examples = Vec::new();
    for (file, positive) in [(path.with_extension("f"), true), (path.with_extension("n"), false)] {
        if file.exists() {
            examples.extend(super::examples(&file, operators, |atom| Some((atom, positive)), skipped)?);
        } else if positive {
            skipped.add(file.display(), "there is no such file of examples");
        }
    }
    Ok(examples)
}

/// The fold of each named example, from `folds/STEMk.f` and `folds/STEMk.n`.
pub(crate) fn folds(positives: &Path, names: impl Iterator<Item = String>) -> Result<Option<Vec<usize>>, Error> {
    let (folder, own) = (folder_of(positives).join("folds"), stem(positives));
    let numbered = |file: PathBuf| Some((stem(&file).strip_prefix(&own)?.parse().ok()?, file.with_extension("f")));
    let files: std::collections::BTreeSet<(u64, PathBuf)> =
        ["f", "n"].into_iter().flat_map(|it| files_in(&folder, it)).filter_map(numbered).collect();
    let mut folds: HashMap<String, Vec<usize>> = HashMap::new();
    for (fold, (_, file)) in files.iter().enumerate().rev() {
        for example in examples(file, &Operators::default(), &mut Skipped::default())? {
            folds.entry(example.atom.to_string()).or_default().push(fold);
        }
    }
    if files.is_empty() {
        return Ok(None);
    }
    let absent = |name| Error::invalid(&folder, format!("{name} is in no fold; add it to one"));
    let given = names.map(|name| folds.get_mut(&name).and_then(Vec::pop).ok_or_else(|| absent(name)));
    let given = given.collect::<Result<_, _>>()?;
    match folds.iter().filter(|it| !it.1.is_empty()).map(|it| it.0).min() {
        Some(name) => {
            Err(Error::invalid(&folder, format!("{name} is in more folds than examples; remove it from one")))
        }
        None => Ok(Some(given)),
    }
}

fn mode(term: &Term) -> Option<Mode> {
    let place = |term: &Term| match term.call() {
        Some(("+", [Term::Atom(name)])) => Some(Place::Input(name.to_string())),
        Some(("-", [Term::Atom(name)])) => Some(Place::Output(name.to_string())),
        Some(("#", [Term::Atom(name)])) => Some(Place::Constant(name.to_string())),
        _ if matches!(term, Term::Atom(_) | Term::Integer(_) | Term::Float(_)) => Some(Place::Fixed(term.owned())),
        _ => None,
    };
    let (predicate, args) = term.call()?;
    Some(Mode { predicate: predicate.to_owned(), places: args.iter().map(place).collect::<Option<_>>()? })
}

/// The modes, determinations and settings for the predicates that have examples and a head mode.
pub(crate) fn bias(background: &mut Background, examples: &[Labelled], skipped: &mut Skipped) -> Bias {
    let (mut bias, mut heads, mut determinations) = (Bias::default(), Vec::new(), Vec::new());
    for directive in &background.directives {
        match directive.call().unwrap_or_default() {
            (kind @ ("modeh" | "modeb" | "mode"), [.., term]) => match mode(term) {
                Some(mode) => {
                    heads.extend((kind != "modeb").then(|| (mode.clone(), kind == "modeh")));
                    bias.body.extend((kind != "modeh").then_some(mode));
                }
                None => skipped.add(term.call().unwrap_or_default().0, "its mode has a list or another structure"),
            },
            ("determination", [target, body]) => determinations.extend(indicator(target).zip(indicator(body))),
            ("set" | "aleph_set", [name, value]) => match (name.atom(), value.count()) {
                (Some("clauselength"), Some(length)) => bias.max_body = Some(length.saturating_sub(1)),
                _ => skipped.add(format!("set({name})"), reason::SETTING),
            },
            _ => skip_directive(directive, skipped),
        }
    }
    for (name, arity) in [("prune", 1), ("false", 0), ("refine", 2), ("cost", 3)] {
        if background.database.find(name, arity).is_some() {
            skipped.add(format!("{name}/{arity}"), "constraints on clauses are not applied");
        }
    }
    for example in examples {
        let is_known = bias.targets.iter().any(|target| target.mode.predicate == example.predicate().0);
        let head = heads.iter().find(|head| !is_known && head.0.is_of(example.predicate()));
        bias.targets.extend(head.map(|(mode, _)| Target { mode: mode.clone(), reads: Vec::new() }));
    }
    if bias.targets.is_empty() {
        bias.body.drain(..).for_each(|mode| skipped.add(mode.indicator(), "without a modeh, all modes are inferred"));
        let declared = infer::Declared::everything(&background.database);
        return infer::modes(bias, declared, &mut background.database, examples, skipped);
    }
    for (other, _) in heads.iter().filter(|(it, explicit)| *explicit && bias.targets.iter().all(|own| own.mode != *it))
    {
        let same = bias.targets.iter().any(|target| target.mode.indicator() == other.indicator());
        let why = if same { "the first one is used" } else { reason::OTHER_TARGET };
        skipped.add(format!("modeh {}", other.indicator()), why);
    }
    determine(&mut bias, &determinations, skipped);
    bias
}

/// A predicate's name and arity.
type Indicator<'a> = (&'a str, usize);

/// Gives each target the modes that are determined for it, or all if none is, and drops the others.
fn determine(bias: &mut Bias, determinations: &[(Indicator, Indicator)], skipped: &mut Skipped) {
    for target in &mut bias.targets {
        let own: Vec<Indicator> = determinations.iter().filter(|it| target.mode.is_of(it.0)).map(|it| it.1).collect();
        for (name, arity) in own.iter().filter(|&&it| !bias.body.iter().any(|mode| mode.is_of(it))) {
            skipped.add(format!("{name}/{arity}"), "it has a determination but no usable mode");
        }
        let determined = bias.body.iter().filter(|mode| own.is_empty() || own.iter().any(|&it| mode.is_of(it)));
        target.reads = determined.map(Mode::indicator).collect();
    }
    bias.body.retain(|mode| {
        let is_target = bias.targets.iter().any(|target| target.mode.indicator() == mode.indicator());
        let is_read = bias.targets.iter().any(|target| target.reads.contains(&mode.indicator()));
        if !is_read && !is_target {
            skipped.add(mode.indicator(), "it has a mode but no determination");
        }
        is_read && !is_target
    });
}
