use crate::{Error, Notices};
use indubi_logic::{Descriptor, Domain, DomainKind, Example, Head, Name, Program, Value};
use indubi_relational::{PlainTable, Task};
use indubi_sheet::{Recoded, Recoding};
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::slice::Chunks;

/// Examples in the rule language, with their declarations. They come from a list, a [`Program`] or a [`Task`].
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// Without the examples.
    program: Program,
    own: Vec<Example>,
    /// Where the examples that came from files are, by name.
    positions: HashMap<Name, usize>,
    /// The positions of those that an earlier file has too.
    twins: BTreeSet<usize>,
    /// It has the examples, if there is one.
    task: Option<Task>,
}

/// One example, as far as it is on one side of a split.
pub(crate) struct Part {
    pub example: usize,
    /// Which of its heads are, unless all are.
    heads: Option<Vec<bool>>,
}

impl Examples {
    /// The settings, the declarations and any rules that came with the examples.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The examples. For a large table, [`iter`](Self::iter) takes far less memory.
    pub fn as_slice(&self) -> &[Example] {
        self.task.as_ref().map_or(&self.own, |task| task.program().examples())
    }

    /// Each example in turn. The rows of a table become examples as they are reached.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cow<'_, Example>> {
        (0..self.table().map_or(self.listed().len(), PlainTable::rows)).map(|at| self.at(at))
    }

    /// The example at this position.
    pub fn get(&self, position: usize) -> Option<Cow<'_, Example>> {
        (position < self.iter().len()).then(|| self.at(position))
    }

    /// The task that they came from, which knows its folds, its test set and what was skipped.
    pub fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    /// What a head is called: its example's name or, in a task, its atom; and its arguments.
    ///
    /// # Panics
    /// If the head is not of this example.
    pub fn names<'a>(&self, example: &'a Example, head: &Head) -> (Cow<'a, str>, Vec<&'a str>) {
        match &self.task {
            None => ((&**example.name()).into(), head.args().iter().map(|&it| &**example.object_name(it)).collect()),
            Some(_) => (indubi_relational::atom(example, head).into(), indubi_relational::arguments(example, head)),
        }
    }

    /// The table whose rows they are.
    pub(crate) fn table(&self) -> Option<&PlainTable> {
        self.task.as_ref()?.table()
    }

    /// Those that are kept as examples, which the rows of a table are not.
    pub(crate) fn listed(&self) -> &[Example] {
        if self.table().is_some() { &[] } else { self.as_slice() }
    }

    fn at(&self, position: usize) -> Cow<'_, Example> {
        match self.table() {
            Some(table) => Cow::Owned(table.example(position)),
            None => Cow::Borrowed(&self.listed()[position]),
        }
    }

    /// The concept and the value of every head.
    pub(crate) fn heads(&self) -> impl Iterator<Item = (&Name, Option<Value>)> {
        let listed = self.listed().iter().flat_map(Example::heads);
        let rows = self.table().into_iter().flat_map(|it| (0..it.rows()).map(move |row| (it.target(), it.class(row))));
        listed.map(|head| (head.descriptor(), head.value().cloned())).chain(rows)
    }

    /// The concepts of their heads, by name.
    pub(crate) fn concepts(&self) -> Vec<Name> {
        let mut concepts = BTreeSet::new();
        self.heads().for_each(|(concept, _)| _ = concepts.insert(concept));
        concepts.into_iter().cloned().collect()
    }

    /// How many [items](Self::items_of) they have.
    pub(crate) fn len(&self) -> usize {
        self.item_counts().sum()
    }

    /// What folds are made of: a whole example, but each head in a task, where many may share one body.
    pub(crate) fn items_of<'a>(&self, example: &'a Example) -> Chunks<'a, Head> {
        example.heads().chunks(if self.task.is_some() { 1 } else { usize::MAX })
    }

    fn item_counts(&self) -> impl Iterator<Item = usize> {
        let listed = self.listed().iter().map(|example| self.items_of(example).len());
        listed.chain(std::iter::repeat_n(1, self.table().map_or(0, PlainTable::rows)))
    }

    /// The examples as far as `keep` accepts the positions of their [items](Self::items_of).
    pub(crate) fn parts(&self, keep: impl Fn(usize) -> bool) -> Vec<Part> {
        let (mut parts, mut first) = (Vec::new(), 0);
        for (example, count) in self.item_counts().enumerate() {
            let kept = (first..first + count).map(&keep);
            if kept.clone().any(|is_kept| is_kept) {
                let is_whole = kept.clone().all(|is_kept| is_kept);
                parts.push(Part { example, heads: (!is_whole).then(|| kept.collect()) });
            }
            first += count;
        }
        parts
    }

    pub(crate) fn example_of(&self, part: &Part) -> Cow<'_, Example> {
        let whole = self.at(part.example);
        match part.heads.as_ref().map(|kept| kept.iter()) {
            None => whole,
            Some(mut kept) => Cow::Owned(whole.into_owned().retain_heads(|_| kept.next() == Some(&true))),
        }
    }

    /// Adds the examples of another file, whose declarations must agree with these.
    pub(crate) fn append(&mut self, path: &Path, mut other: Program) -> Result<(), Error> {
        fn differs<T: PartialEq>(known: Option<&T>, new: &T) -> bool {
            known.is_some_and(|known| known != new)
        }
        let own = &mut self.program;
        let settings = other.settings().iter().filter(|(name, value)| differs(own.setting(name), value));
        let descriptors = other.schema().iter().filter(|it| differs(own.schema().get(it.name()), it));
        let concepts = other.concepts().iter().filter(|it| differs(own.concept(it.name()), it));
        let names = settings.map(|it| &it.0).chain(descriptors.map(|it| it.name()));
        if let Some(name) = names.chain(concepts.map(|it| it.name())).next() {
            return Err(Error::unusable(
                path,
                format!("another file declares `{name}` differently; make the two agree"),
            ));
        }
        other.settings().iter().for_each(|(name, value)| own.set(name.clone(), value.clone()));
        other.schema().iter().for_each(|descriptor| own.declare(descriptor.clone()));
        other.concepts().iter().for_each(|concept| own.declare_concept(concept.clone()));
        for clause in other.take_clauses() {
            if !own.clauses().contains(&clause) {
                own.add_clause(clause);
            }
        }
        for example in other.take_examples() {
            let position = self.own.len();
            let first = *self.positions.entry(example.name().clone()).or_insert(position);
            if self.own.get(first) == Some(&example) {
                self.twins.insert(position);
            }
            // Examples without names are numbered anew in each file.
            let name = format!("{}#{}", path.display(), example.name());
            self.own.push(if first == position { example } else { example.with_name(name) });
        }
        Ok(())
    }

    /// With each example once, in however many files it is.
    pub(crate) fn without_twins(mut self, notices: &Notices) -> Self {
        let twins = std::mem::take(&mut self.twins);
        if let Some(&first) = twins.first() {
            let (count, name) = (twins.len(), self.own[first].name());
            notices.warn(format!("examples that an earlier file has too count once: {count} in all, such as {name}"));
        }
        let distinct = self.own.into_iter().enumerate().filter(|(at, _)| !twins.contains(at));
        Self { own: distinct.map(|(_, example)| example).collect(), positions: HashMap::new(), ..self }
    }

    /// With the values of their heads recoded, and a warning for each pattern that matches none.
    pub(crate) fn recoded(mut self, recoding: &Recoding) -> (Self, Vec<String>) {
        if recoding.is_empty() {
            return (self, Vec::new());
        }
        let recoded = |value: &Value| match recoding.label(&value.text()) {
            _ if value.is_none() || matches!(value, Value::Bool(_)) => Some(value.clone()),
            Recoded::Renamed(name) => Some(name.as_str().into()),
            Recoded::Ignored => None,
            _ => Some(value.clone()),
        };
        let heads = self.own.iter().flat_map(Example::heads);
        let names: BTreeSet<String> = heads.filter_map(Head::value).map(Value::text).collect();
        self.own = self.own.into_iter().map(|it| it.with_head_values(|head| recoded(head.value()?))).collect();
        for concept in self.concepts() {
            let listed = self.program.schema().get(&concept).filter(|it| it.domain().kind() == DomainKind::Nominal);
            if let Some(arity) = listed.map(Descriptor::arity) {
                self.program.declare(Descriptor::new(concept, arity, Domain::unknown(DomainKind::Nominal)));
            }
        }
        (self, recoding.unmatched(&names.iter().map(String::as_str).collect::<Vec<_>>(), &[]))
    }
}

impl From<Vec<Example>> for Examples {
    fn from(own: Vec<Example>) -> Self {
        Self { own, ..Self::default() }
    }
}

impl From<Program> for Examples {
    fn from(mut program: Program) -> Self {
        Self { own: program.take_examples(), program, ..Self::default() }
    }
}

impl From<Task> for Examples {
    fn from(task: Task) -> Self {
        let declared = task.table().map_or_else(|| task.program(), PlainTable::declarations);
        let mut program = descriptors_of(declared);
        declared.concepts().iter().for_each(|concept| program.declare_concept(concept.clone()));
        Self { program, task: Some(task), ..Self::default() }
    }
}

/// A program with only the settings and the descriptors of another.
fn descriptors_of(other: &Program) -> Program {
    let mut program = Program::default();
    other.settings().iter().for_each(|(name, value)| program.set(name.clone(), value.clone()));
    other.schema().iter().for_each(|descriptor| program.declare(descriptor.clone()));
    program
}
