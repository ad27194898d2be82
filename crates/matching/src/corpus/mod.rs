//! Strict matching of one clause on the heads of many examples at once, a literal at a time, as a search needs it.

mod bindings;
mod extension;
mod join;
mod substitutions;

pub use bindings::Bindings;
pub use extension::Extension;
pub use join::Readings;
pub use substitutions::Substitutions;

use crate::Facts;
use indubi_logic::{Object, Schema, Value};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// Examples of one schema, with their objects numbered throughout, and the heads of one concept among them.
///
/// Examples, heads and descriptors are given by their numbers, and a method may panic on one that it lacks.
///
/// ```
/// use indubi_facts::CodeSet;
/// use indubi_logic::Program;
/// use indubi_matching::{Bindings, Condition, Corpus, Facts};
///
/// let program = Program::parse_facts("t(a), t(b) :- on(a, b), size(b) = 9.  t(c) :- on(c, d), size(d) = 2.")?;
/// let schema = program.schema().infer(program.examples(), [])?;
/// let (on, size, t) = (0, 1, 2);
/// let examples = program.examples().iter().map(|example| Facts::new(&schema, example));
/// let mut corpus = Corpus::new(&schema, examples.collect::<Result<_, _>>()?);
/// corpus.select_heads(t, 2);
///
/// let all = Bindings::new(&corpus, &[0], corpus.heads());
/// let on_something = all.refined(&corpus, &[Condition::new(&schema, on, &[0, 1], CodeSet::range(1.0, 1.0))]);
/// let on_large = on_something.refined(&corpus, &[Condition::new(&schema, size, &[1], CodeSet::range(5.0, 9.0))]);
/// assert!(on_something.covered().eq([0, 2]) && on_large.covered().eq([0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Corpus {
    examples: Vec<Facts>,
    /// The number of each example's first object, and last the count of all.
    offsets: Vec<u32>,
    most_objects: usize,
    /// By descriptor.
    arities: Vec<usize>,
    /// By descriptor, and built on first use.
    extensions: Vec<OnceLock<Extension>>,
    head_arity: usize,
    head_examples: Vec<u32>,
    head_args: Vec<Object>,
    gave_up: AtomicBool,
}

impl Corpus {
    /// It has no heads until some are [selected](Self::select_heads).
    pub fn new(schema: &Schema, examples: Vec<Facts>) -> Self {
        let mut offsets = vec![0];
        for example in &examples {
            offsets.push(offsets[offsets.len() - 1] + example.objects() as u32);
        }
        Self {
            most_objects: examples.iter().map(Facts::objects).max().unwrap_or(0),
            examples,
            offsets,
            arities: schema.iter().map(|descriptor| descriptor.arity()).collect(),
            extensions: schema.iter().map(|_| OnceLock::new()).collect(),
            head_arity: 0,
            head_examples: Vec::new(),
            head_args: Vec::new(),
            gave_up: false.into(),
        }
    }

    /// Takes as its heads those with a value that a concept has in the first so many examples, and gives those values.
    /// They are numbered in order of example, objects and value.
    pub fn select_heads(&mut self, concept: usize, examples: usize) -> Vec<&Value> {
        self.select(concept, examples, false).into_iter().flatten().collect()
    }

    /// The same with the heads that are `?` too, whose value is `None`.
    pub fn select_all_heads(&mut self, concept: usize, examples: usize) -> Vec<Option<&Value>> {
        self.select(concept, examples, true)
    }

    fn select(&mut self, concept: usize, examples: usize, takes_unjudged: bool) -> Vec<Option<&Value>> {
        self.head_arity = self.arities[concept];
        self.head_examples.clear();
        self.head_args.clear();
        self.gave_up = false.into();
        let (mut values, mut own) = (Vec::new(), Vec::new());
        for (number, example) in (0..).zip(self.examples.iter().take(examples)) {
            let heads = example.heads().filter(|it| it.concept == Some(concept) && it.args.len() == self.head_arity);
            own.extend(heads.filter(|head| takes_unjudged || head.value.is_some()).map(|head| (head.args, head.value)));
            own.sort_unstable();
            for (args, value) in own.drain(..) {
                self.head_examples.push(number);
                self.head_args.extend_from_slice(args);
                values.push(value);
            }
        }
        values
    }

    /// The examples.
    pub fn examples(&self) -> &[Facts] {
        &self.examples
    }

    /// The same, to change the facts of these descriptors and nothing else.
    pub fn examples_mut(&mut self, descriptors: &[usize]) -> &mut [Facts] {
        for &descriptor in descriptors {
            self.extensions[descriptor].take();
        }
        &mut self.examples
    }

    /// The numbers that an example's objects have here.
    #[inline]
    pub fn objects_of(&self, example: u32) -> Range<u32> {
        self.offsets[example as usize]..self.offsets[example as usize + 1]
    }

    /// The facts of a descriptor in all examples.
    #[inline]
    pub fn extension(&self, descriptor: usize) -> &Extension {
        self.extensions[descriptor].get_or_init(|| Extension::new(self, descriptor))
    }

    /// The numbers of its heads.
    pub fn heads(&self) -> Range<u32> {
        0..self.head_examples.len() as u32
    }

    /// The number of a head's example.
    #[inline]
    pub fn example_of(&self, head: u32) -> u32 {
        self.head_examples[head as usize]
    }

    /// The facts of that example.
    #[inline]
    pub fn facts_of(&self, head: u32) -> &Facts {
        &self.examples[self.example_of(head) as usize]
    }

    /// A head's objects, by their numbers within its example.
    #[inline]
    pub fn args_of(&self, head: u32) -> &[Object] {
        &self.head_args[head as usize * self.head_arity..][..self.head_arity]
    }

    /// The heads that a clause covers, in order, each matched by itself.
    pub fn covered_by(&self, pattern: &crate::Pattern) -> Vec<u32> {
        let mut matcher = crate::Matcher::default();
        let is_covered = |&head: &u32| {
            let outcome = matcher.covers(pattern, self.facts_of(head), self.args_of(head));
            outcome.inspect_err(|_| self.give_up()) == Ok(true)
        };
        self.heads().filter(is_covered).collect()
    }

    /// Whether a match on these heads has met its budget of steps, so that a clause may cover more than was found.
    pub fn has_given_up(&self) -> bool {
        self.gave_up.load(Ordering::Relaxed)
    }

    fn give_up(&self) {
        self.gave_up.store(true, Ordering::Relaxed);
    }
}
