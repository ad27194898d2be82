//! The rules that the user writes or pins.

use super::notes;
use crate::Error;
use indubi::formats::write_atomically;
use indubi::layout::Page;
use indubi::logic::{Mention, Part, Program, Value};
use indubi::{Model, Warning};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

const FILE_NAME: &str = "indubi-pinned.rules";

#[derive(Deserialize)]
pub(super) struct Edit {
    /// The text that the user started from.
    from: String,
    to: String,
    #[serde(default)]
    mode: Mode,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Mode {
    /// Warnings neither stop the saving nor are told.
    #[default]
    Save,
    /// A warning stops it too, unless the saved rules have it already.
    SaveUnlessWarned,
    /// Nothing is saved.
    Check,
}

/// What became of an [`Edit`].
#[derive(Default, Serialize)]
pub(super) struct Outcome {
    #[serde(skip)]
    pub is_saved: bool,
    faults: Vec<Fault>,
    /// The text on disk, if it is not the one that the user started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    newer: Option<String>,
}

/// Something wrong with the user's rules. `Display` gives its file, its line and its message.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Fault {
    message: String,
    /// In UTF-16 units, as the browser counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// Whether the rules can be saved and used in spite of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_warning: bool,
}

impl Fault {
    fn new(message: &str, bytes: Option<Range<usize>>, text: &str) -> Self {
        let before = |at: usize| &text[..text.floor_char_boundary(at)];
        Self {
            message: message.to_owned(),
            span: bytes.as_ref().map(|it| [it.start, it.end].map(|at| before(at).encode_utf16().count())),
            line: bytes.map(|it| before(it.start).matches('\n').count() + 1),
            is_warning: false,
        }
    }

    fn all_of(error: &indubi::Error, text: &str) -> Vec<Self> {
        match error {
            indubi::Error::Language { faults, .. } => {
                faults.diagnostics().iter().map(|it| Self::new(it.message(), Some(it.span()), text)).collect()
            }
            other => vec![Self::new(&other.to_string(), None, text)],
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{FILE_NAME}:{line}: {}", self.message),
            None => write!(f, "{FILE_NAME}: {}", self.message),
        }
    }
}

/// The user's rules, ready to learn from.
pub(super) struct Pinned {
    /// `None` if there is no rule that can be used.
    pub model: Option<Model>,
    /// In the order of the text, but with the warnings last.
    pub faults: Vec<Fault>,
}

impl Pinned {
    /// `pages` are all that the studio holds.
    pub fn read(folder: &Path, pages: &[Arc<Page>]) -> Result<Self, Error> {
        Ok(Self::parse(&text(folder)?, pages))
    }

    /// Its faults, and what follows from them, as the command line gives them.
    pub fn complaints(&self) -> Vec<String> {
        let is_unused = self.faults.iter().any(|fault| !fault.is_warning);
        let verdict = is_unused.then(|| format!("{FILE_NAME}: none of its rules is used until that is mended"));
        self.faults.iter().map(ToString::to_string).chain(verdict).collect()
    }

    fn parse(text: &str, pages: &[Arc<Page>]) -> Self {
        let pages = || pages.iter().map(AsRef::as_ref);
        let model = match Model::parse(text) {
            Ok(model) => model.with_description_for(pages()),
            Err(error) => return Self { model: None, faults: Fault::all_of(&error, text) },
        };
        let has_clauses = !model.program().clauses().is_empty();
        let checked = model.check_pages(pages()).and_then(|_| has_clauses.then(|| model.labeller()).transpose());
        let warnings = model.warnings_on(pages());
        let is_fault = |warning: &Warning| checked.is_err() && warning.is_fatal();

        let mut faults = checked.as_ref().err().map(|error| Fault::all_of(error, text)).unwrap_or_default();
        if warnings.iter().any(is_fault) {
            // A fatal warning gives the place of what the labeller refuses without one.
            faults.retain(|fault| fault.span.is_some());
        }
        let placed = |it: &Warning| Fault { is_warning: !is_fault(it), ..Fault::new(it.message(), it.span(), text) };
        faults.extend(warnings.iter().map(placed));
        faults.sort_by_key(|fault| (fault.is_warning, fault.span));
        Self { model: (has_clauses && checked.is_ok()).then_some(model), faults }
    }
}

pub(super) fn text(folder: &Path) -> Result<String, Error> {
    Ok(notes::read(folder, &folder.join(FILE_NAME))?.unwrap_or_default())
}

pub(super) fn save(folder: &Path, text: &str) -> Result<(), Error> {
    Ok(write_atomically(folder.join(FILE_NAME), |out| out.write_all(text.as_bytes())).map_err(indubi::Error::from)?)
}

/// Replaces the user's rules, unless the new ones have faults.
pub(super) fn replace(folder: &Path, edit: &Edit, pages: &[Arc<Page>]) -> Result<Outcome, Error> {
    let saved = text(folder)?;
    if edit.mode != Mode::Check && saved != edit.from {
        return Ok(Outcome { newer: Some(saved), ..Outcome::default() });
    }
    let mut faults = Pinned::parse(&edit.to, pages).faults;
    let is_held_back = match edit.mode {
        Mode::Check => true,
        Mode::Save => {
            faults.retain(|fault| !fault.is_warning);
            !faults.is_empty()
        }
        Mode::SaveUnlessWarned => {
            let old = Pinned::parse(&saved, pages).faults;
            faults.iter().any(|fault| !fault.is_warning || old.iter().all(|it| it.message != fault.message))
        }
    };
    if is_held_back {
        return Ok(Outcome { faults, ..Outcome::default() });
    }
    save(folder, &edit.to)?;
    Ok(Outcome { is_saved: true, ..Outcome::default() })
}

/// The text with one value of a concept replaced by another, and all else as it was typed. A text that does not parse
/// stays as it is.
pub(super) fn renamed(text: &str, concept: &str, from: &str, to: &str) -> String {
    if Program::parse_rules(text).is_err() {
        return text.to_owned();
    }
    let mentions = Mention::all_in(text);
    let gives = |it: &Mention, name: &str| {
        it.part() != Part::Setting && &**it.name() == concept && it.value().is_some_and(|value| value.text() == name)
    };
    // A domain may list a value only once, which matters when two are merged.
    let is_in_domain = mentions.iter().any(|it| it.part() == Part::Descriptor && gives(it, to));
    let old = mentions.iter().filter(|it| gives(it, from) && !(is_in_domain && it.part() == Part::Descriptor));
    let mut renamed = text.to_owned();
    for span in old.map(Mention::span).rev() {
        // Only a closing quote may have kept the value apart from the next word.
        let gap = if text[span.end..].starts_with(char::is_alphanumeric) { " " } else { "" };
        renamed.replace_range(span, &format!("{}{gap}", Value::from(to)));
    }
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;
    use indubi::layout::{Block, Rect};
    use serde_json::json;

    const DATE: &str = "label(X) = date :- top(X) < 300.\n";

    fn pages() -> Vec<Arc<Page>> {
        let block = Block::new("a", Rect::new(0.0, 0.0, 9.0, 9.0).unwrap()).with_label("date");
        vec![Page::new("p", None, vec![block]).unwrap().into()]
    }

    /// Each marked text of an ASCII text, with a `!` after that of a fault and a `?` after that of a warning.
    fn marks(text: &str) -> Vec<String> {
        let pinned = Pinned::parse(text, &pages());
        assert_eq!(pinned.model.is_some(), pinned.faults.iter().all(|it| it.is_warning), "{text}");
        let mark = |fault: &Fault| {
            let [start, end] = fault.span.unwrap_or_else(|| panic!("{fault}"));
            format!("{}{}", &text[start..end], if fault.is_warning { '?' } else { '!' })
        };
        pinned.faults.iter().map(mark).collect()
    }

    #[test]
    fn what_cannot_be_used_is_a_fault_at_its_place() {
        for (text, mark) in [
            ("label(X) = date :- kind(X) = txt.", "txt!"),
            ("label(X) = date :- opening(X) in {bullet, bulet}.", "bulet!"),
            ("label(X) = date :- bold(X) = yes.", "yes!"),
            ("label(X) = date :- top(X) = high.", "high!"),
            ("label(X) = date :- word(X) > 3.", "word(X) > 3!"),
            ("label(X) = date :- just_above(X).", "just_above(X)!"),
            ("label(X) = date :- just_above(Y, X), lable(Y) = date.", "lable(Y) = date!"),
            ("lable(X) = date :- top(X) < 300.", "lable!"),
            ("class(X) = letter :- top(X) < 300.", "class!"),
            ("setting description = plane. label(X) = date :- top(X) < 300.", "plane!"),
        ] {
            assert_eq!(marks(text), [mark]);
        }
    }

    #[test]
    fn what_can_be_used_gets_a_warning_after_any_fault() {
        assert_eq!(marks(&format!("{DATE}lable(X) = date :- top(X) < 9.")), ["lable?"]);
        assert_eq!(marks("label(X) = dat :- top(X) > 1200."), ["dat?", "1200?"]);
        assert_eq!(marks("label(X) = dat :- kind(X) = txt, topp(X) < 9."), ["txt!", "topp(X) < 9!", "dat?"]);
    }

    #[test]
    fn a_fault_on_disk_names_its_file_and_line() {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path(), &format!("{DATE}\nlabel(X) = dat :- top(X) < 9.")).unwrap();
        let faults = Pinned::read(folder.path(), &pages()).unwrap().faults;
        let expected = "indubi-pinned.rules:3: no page has the label `dat` yet; did you mean `date`?";
        assert_eq!(faults.iter().map(Fault::to_string).collect::<Vec<_>>(), [expected]);
    }

    #[test]
    fn a_warning_holds_back_only_a_caller_who_asks_and_only_once() {
        let folder = tempfile::tempdir().unwrap();
        let pin = |edit| replace(folder.path(), &serde_json::from_value(edit).unwrap(), &pages()).unwrap();
        let doubtful = "label(X) = dat :- top(X) < 9.";
        for mode in ["check", "saveUnlessWarned"] {
            let outcome = json!(pin(json!({ "from": "", "to": doubtful, "mode": mode })));
            assert_eq!(
                [&outcome["faults"][0]["span"], &outcome["faults"][0]["isWarning"]],
                [&json!([11, 14]), &json!(true)]
            );
        }
        assert!(!pin(json!({ "from": "", "to": DATE, "mode": "check" })).is_saved);
        assert_eq!(text(folder.path()).unwrap(), "");

        assert_eq!(json!(pin(json!({ "from": "", "to": doubtful }))), json!({ "faults": [] }));
        let longer = format!("{DATE}{doubtful}");
        assert!(pin(json!({ "from": doubtful, "to": longer, "mode": "saveUnlessWarned" })).is_saved);
        assert_eq!(text(folder.path()).unwrap(), longer);
    }

    #[test]
    fn renaming_changes_the_values_of_one_concept_and_nothing_else() {
        let template = "% a date, é\ndate: label(X) = @ :-\n  word(X) = date, just_above(Y, X), label(Y) in {a,@}. % date\n\
                        class = date :- label(X)=@.  [kind(x) = text] ::> [label(x) = @].\n\
                        concept label/1 : weighted uses {date} bias {@:-1, dated: 2} counts {@ {1, 2}}.";
        let text = template.replace('@', "date");
        assert_eq!(renamed(&text, "label", "date", "day"), template.replace('@', "day"));
        let quoted = renamed(&text, "label", "date", "The \"day\"");
        assert_eq!(quoted, template.replace('@', r#""The \"day\"""#));
        assert_eq!(renamed(&quoted, "label", "The \"day\"", "date"), text);
        assert_eq!(renamed(&text, "class", "date", "memo"), text.replace("class = date", "class = memo"));
        assert_eq!(renamed(&text, "line_label", "date", "day"), text);
    }

    #[test]
    fn renaming_leaves_a_broken_text_and_breaks_none() {
        let broken = format!("{DATE}label(X) = date :-");
        assert_eq!(renamed(&broken, "label", "date", "day"), broken);
        let declared = format!("descriptor label/1 : nominal {{date, day}}. {DATE}");
        for to in ["day", "other"] {
            let program = Program::parse_rules(&renamed(&declared, "label", "date", to)).unwrap();
            assert_eq!(program.clauses()[0].value().text(), to);
        }
    }
}
