//! The examples of a task's targets, as heads.

use crate::bias::{Bias, Mode};
use crate::database::{Database, Id};
use crate::datalog::LISTS;
use crate::language::Pattern;
use crate::prolog::{Atom, Term};
use crate::read::{Files, Labelled};
use crate::{Error, Skipped};
use hashbrown::{HashMap, HashSet};
use indubi_logic::Value;

/// What stands for a class that is not known.
const UNKNOWN: &str = "?";

pub(crate) struct Head {
    /// Its position among the targets.
    pub target: usize,
    /// Without the class.
    pub args: Vec<Id>,
    /// Its sign, or its class if that is known.
    pub value: Option<Value>,
}

/// What the examples of a target look like.
pub(crate) struct Signature<'a> {
    pub name: &'a str,
    pub objects: usize,
    has_class: bool,
}

impl<'a> Signature<'a> {
    pub fn of_mode(mode: &'a Mode, has_class: bool) -> Self {
        Self { name: &mode.predicate, objects: mode.places.len(), has_class }
    }

    pub fn of_pattern(target: &'a Pattern) -> Self {
        Self { name: &target.predicate, objects: target.arguments().count(), has_class: target.value().is_some() }
    }

    fn predicate(&self) -> (&str, usize) {
        (self.name, self.objects + usize::from(self.has_class))
    }

    fn indicator(&self) -> String {
        format!("{}/{}", Atom(self.name), self.predicate().1)
    }
}

/// The heads of the examples that are of a target.
pub(crate) fn of(
    files: &Files,
    targets: &[Signature],
    examples: Vec<Labelled>,
    database: &mut Database,
    skipped: &mut Skipped,
) -> Result<Vec<Head>, Error> {
    let wanted = targets.iter().map(Signature::indicator).collect::<Vec<_>>().join(" or ");
    let mut heads = Vec::with_capacity(examples.len());
    for example in examples {
        let (name, arity) = example.predicate();
        let Some(target) = targets.iter().position(|it| it.predicate() == (name, arity)) else {
            skipped.add(format!("examples of {name}/{arity}"), format!("the predicate to be learned is {wanted}"));
            continue;
        };
        let mut args: Vec<Id> = example.args().iter().map(|arg| database.constants.intern_term(arg)).collect();
        let value = match args.pop_if(|_| targets[target].has_class).map(|class| &database.constants[class]) {
            None => Some(example.positive.into()),
            Some(class) if example.positive => (class.name() != UNKNOWN).then(|| class.category()),
            Some(_) => {
                skipped.add(format!("negative examples of {wanted}"), "the model decides a class, and they give none");
                continue;
            }
        };
        heads.push(Head { target, args, value });
    }
    if heads.is_empty() {
        let problem = format!("there is no example of {wanted}; add some, or choose another task");
        return Err(Error::invalid(&files.examples, problem));
    }
    for target in targets.iter().filter(|it| database.relation(it.name, it.predicate().1).is_some_and(|it| it.len > 0))
    {
        skipped
            .add(format!("the background's facts of {}", target.indicator()), "it is to be learned from its examples");
    }
    Ok(heads)
}

/// Without negatives, takes the last argument of an only target for a class, if it is one. Gives a warning otherwise.
pub(crate) fn read_class(bias: &mut Bias, examples: &[Labelled]) -> Option<String> {
    let of = |mode: &Mode| examples.iter().filter(|it| mode.is_of(it.predicate())).collect::<Vec<_>>();
    let lacking = bias.heads().find(|mode| of(mode).iter().all(|example| example.positive))?;
    if bias.targets.len() > 1 || !ends_in_class(lacking, &bias.body, &of(lacking)) {
        return Some(format!(
            "{} has no negative example, so a rule that is true of everything fits; add some",
            lacking.indicator()
        ));
    }
    bias.targets[0].mode.places.pop();
    bias.has_class = true;
    None
}

/// Whether the other arguments settle the last, and that is marked as a constant, or recurs and is related to nothing.
fn ends_in_class(head: &Mode, body: &[Mode], examples: &[&Labelled]) -> bool {
    let [others @ .., last] = &head.places[..] else { return false };
    let mut class_of = HashMap::new();
    let known = examples.iter().filter_map(|it| it.args().split_last()).filter(|it| it.0.atom() != Some(UNKNOWN));
    let is_function = known.into_iter().all(|(class, objects)| {
        *class_of.entry(objects.iter().map(Term::to_string).collect::<Vec<_>>()).or_insert(class) == class
    });
    let classes = class_of.values().map(|class| class.to_string()).collect::<HashSet<_>>().len();
    let places = body.iter().filter(|mode| mode.places.len() > 1).flat_map(|mode| &mode.places);
    let is_related = places.chain(others).any(|place| place.type_name() == last.type_name());
    let are_numbers = class_of.values().any(|class| matches!(class, Term::Float(_)));
    !others.is_empty()
        && is_function
        && !are_numbers
        && (!last.is_variable() || !is_related && classes < class_of.len())
}

/// A program over lists would get rules about nothing, as a list is one object to us.
pub(crate) fn refuse_lists(files: &Files, bias: &Bias, heads: &[Head], database: &Database) -> Result<(), Error> {
    let relations = || bias.body.iter().filter_map(|mode| database.relation(&mode.predicate, mode.places.len()));
    let are_taken_apart = relations().any(|relation| relation.fault.as_deref() == Some(LISTS));
    let is_whole = |&id: &Id| database.constants[id].has_parts() && database.constants[id].name() != "[]";
    let looked_at = heads.iter().flat_map(|head| &head.args[..if are_taken_apart { head.args.len() } else { 1 }]);
    let lists: HashSet<Id> = looked_at.copied().filter(is_whole).collect();
    let is_described = || relations().flat_map(|relation| relation.rows().flatten()).any(|id| lists.contains(id));
    match lists.iter().min() {
        Some(&first) if !is_described() => {
            let problem = format!(
                "the examples are about lists or other structures, such as {}, and those are not taken apart, so \
                 programs over lists cannot be learned; name each list, and state its parts as facts",
                database.constants[first]
            );
            Err(Error::invalid(&files.examples, problem))
        }
        _ => Ok(()),
    }
}
