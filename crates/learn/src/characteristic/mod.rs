//! Classes of whole examples, such as pages, learned from a handful each.
//!
//! So few examples are told apart by almost any test, and a search for one finds accidents. A clause here says what
//! the class is like instead: its intervals span most of the class's examples. Clauses are matched flexibly and vote,
//! and an example that is like no class is rejected.

mod calibrate;
mod counterparts;
mod distribution;
mod one_vs_rest;
mod prototype;
mod sample;
mod space;
mod traits;
mod tuning;

use crate::Error;
use crate::numbers::to_power;
use crate::request::Fit;
use crate::task::{Outcome, Task, is_none};
use calibrate::{HeldOut, Softmax};
use indubi_logic::{Clause, Descriptor, Literal, MAX_LITERALS, Matching, Strategy, Value};
use indubi_matching::{Facts, Matcher};
use one_vs_rest::OneVsRest;
use prototype::{Pool, Prototype};
use rayon::prelude::*;
use sample::Drawn;
use space::Space;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use tuning::{CLAUSES, ROUNDING, SAMPLING, SCORING};

/// Whether the concept is a class of wholes that are made of measured parts. Other languages, such as a flat table or
/// one with relations between objects, are better served by the search.
pub(crate) fn suits(task: &Task) -> bool {
    let language = || task.language.iter().map(|&position| (position, &task.data.schema[position]));
    let measures = |arity| language().any(|(_, it)| it.arity() == arity && it.domain().is_numeric());
    let only_gathers = |(position, descriptor): (usize, &Descriptor)| {
        let has_one_whole = |example: &Facts| {
            let (mut whole, mut is_one) = (None, descriptor.arity() == 2);
            example.for_each(position, |args, _| is_one &= *whole.get_or_insert(args[0]) == args[0]);
            is_one
        };
        descriptor.arity() < 2 || task.examples().iter().all(has_one_whole)
    };
    task.request.arity == 0 && measures(0) && measures(1) && language().all(only_gathers)
}

/// What is learned of one class.
struct Class {
    value: usize,
    clauses: Vec<Vote>,
    bias: f32,
    /// The similarity of each common example to the class as learned without its fold; NaN if none was.
    held_out: Vec<f32>,
}

struct Vote {
    clause: Clause,
    /// Whether it is the user's.
    is_kept: bool,
    /// In units of similarity. A clause that has a weight of its own keeps it.
    weight: f32,
}

pub(crate) fn learn(task: &Task) -> Result<Outcome, Error> {
    let sample = sample::draw(task);
    let examples = sample.iter().map(|drawn| task.data.corpus.facts_of(drawn.head)).collect();
    let arity = task.learner.max_variables.map_or(1, |variables| variables.min(1));
    let language: Vec<usize> =
        task.language.iter().copied().filter(|&at| task.data.schema[at].arity() <= arity).collect();
    let space = Space::new(task.data.schema, &language, examples);
    let matching = task.request.matching.unwrap_or(Matching::Heuristic);

    let sizes = task.counts();
    let is_learned = |value: usize| sizes[value] > 0 && !is_none(&task.values[value]);
    let mut largest_first: Vec<usize> = (0..sizes.len()).filter(|&value| is_learned(value)).collect();
    largest_first.sort_by_key(|&value| Reverse(sizes[value]));
    let kept = task.given.iter().filter(|clause| clause.is_kept()).count();
    let free = task.cap.map_or(usize::MAX, |cap| cap.saturating_sub(kept));
    // The clauses of a class that has no examples now stay, as far as there is room.
    let (mut carried, earlier): (Vec<&Clause>, Vec<&Clause>) =
        task.given.iter().filter(|it| !is_learned(task.position(it.value()))).partition(|it| it.is_kept());
    let room = free.saturating_sub(CLAUSES.most * largest_first.len());
    let is_capped = free < CLAUSES.most * largest_first.len() + earlier.len();
    carried.extend(earlier.into_iter().take(room));

    let (done, found, count) = (AtomicUsize::new(0), AtomicUsize::new(0), largest_first.len());
    let class = |(place, &value): (usize, &usize)| {
        let goes_on = task.report(done.fetch_add(1, Relaxed) as f64 / count as f64, found.load(Relaxed));
        let share = if goes_on { free / count + usize::from(place < free % count) } else { 0 };
        let class = learn_class(task, &one_vs_rest(task, &space, &sample, value, matching), &sample, share);
        found.fetch_add(class.clauses.len(), Relaxed);
        class
    };
    let mut classes: Vec<Class> = largest_first.par_iter().enumerate().map(class).collect();
    classes.retain(|class| !class.clauses.is_empty());
    classes.sort_by_key(|class| class.value);

    let example = |(row, drawn): (usize, &Drawn)| HeldOut {
        similarity: classes.iter().map(|class| class.held_out[row]).collect(),
        class: classes.iter().position(|class| class.value == drawn.value),
    };
    let examples: Vec<HeldOut> = sample.iter().take(SAMPLING.common).enumerate().map(example).collect();
    let Softmax { steepness, threshold } = Softmax::fit(&examples);
    let scaled = |similarity: f64| to_power(steepness * similarity, ROUNDING);

    let none = if task.is_boolean() { false.into() } else { Value::none() };
    let biases = classes.iter().map(|class| (task.values[class.value].clone(), scaled(class.bias.into())));
    let bias = [(none, scaled(threshold))].into_iter().chain(biases).collect();
    let counts_for_something = |vote: &Vote| vote.is_kept || scaled(vote.weight.into()) > 0.0;
    let learned = classes.into_iter().flat_map(|class| class.clauses).filter(counts_for_something);
    let all: Vec<_> = learned
        .chain(carried.into_iter().map(|it| Vote { clause: it.clone(), is_kept: it.is_kept(), weight: 1.0 }))
        .collect();
    let finish = |Vote { clause, is_kept, weight }| {
        let (weight, covered) = (clause.weight().unwrap_or(scaled(weight.into())), task.covered(&clause)?);
        Ok(task.counted(clause.with_weight(weight), &covered, is_kept))
    };
    let clauses: Vec<Result<Clause, Error>> = all.into_par_iter().map(finish).collect();
    let clauses = clauses.into_iter().collect::<Result<Vec<_>, _>>()?;

    let is_used = |it: &&Descriptor| clauses.iter().flat_map(Clause::body).any(|used| used.descriptor() == it.name());
    let descriptors = space.schema.iter().filter(is_used).cloned().collect();
    let concept = task.request.blank().with_strategy(Strategy::Weighted).with_matching(matching);
    let concept = concept.with_sharpness(SCORING.sharpness.into()).with_bias(bias);
    Ok(Outcome {
        descriptors,
        is_capped,
        ..Outcome::new(Fit { concept, default_matching: Matching::Heuristic }, clauses)
    })
}

/// The common examples, and after them the class's others.
fn one_vs_rest<'a>(task: &Task, space: &'a Space, sample: &[Drawn], value: usize, matching: Matching) -> OneVsRest<'a> {
    let rows: Vec<usize> = (0..sample.len()).filter(|&at| at < SAMPLING.common || sample[at].value == value).collect();
    let own: Vec<bool> = rows.iter().map(|&at| sample[at].value == value).collect();
    let members = (0..rows.len()).filter(|&row| own[row]).collect();
    let head = Literal::new(task.request.name.clone(), [""; 0], task.values[value].clone());
    OneVsRest { space, head, matching, literals: task.learner.max_literals.unwrap_or(MAX_LITERALS), rows, own, members }
}

/// Adds up to `share` clauses to those that the user has for the class.
fn learn_class(task: &Task, problem: &OneVsRest, sample: &[Drawn], share: usize) -> Class {
    let matcher = &mut Matcher::default();
    let kept = task.given.iter().filter(|clause| clause.is_kept() && *clause.head() == problem.head);
    let (kept, mut traits): (Vec<&Clause>, Vec<_>) =
        kept.filter_map(|clause| Some((clause, problem.fixed(matcher, clause.body().to_vec())?))).unzip();
    if share > 0 {
        traits.extend(problem.traits(matcher));
    }
    let clauses = kept.len().saturating_add(share).min(CLAUSES.most);
    let pool = Pool { traits: &traits, kept: kept.len(), clauses, literals: problem.literals };
    let fold = |row: usize| sample[problem.rows[row]].turn % SAMPLING.folds;
    let without = |left_out: usize| {
        let sign = |row: usize| (fold(row) != left_out).then_some(problem.own[row]);
        Prototype::new(pool, &(0..problem.rows.len()).map(sign).collect::<Vec<_>>())
    };
    let (parts, whole): (Vec<_>, _) = ((0..SAMPLING.folds).map(without).collect(), without(SAMPLING.folds));
    let held_out = (0..sample.len().min(SAMPLING.common))
        .map(|row| parts[fold(row)].as_ref().map_or(f32::NAN, |it| it.similarity(row)))
        .collect();

    let (choices, bias) = whole.map_or((Vec::new(), 0.0), |whole| (whole.clauses, whole.bias));
    let clause = |(at, choice): (usize, &prototype::Choice)| {
        let body = choice.traits.iter().flat_map(|&at| traits[at].body.clone()).collect();
        let clause = kept.get(at).map(|&kept| kept.clone()).or_else(|| Clause::new(problem.head.clone(), body).ok())?;
        (at < kept.len() || choice.weight > 0.0).then_some(Vote {
            clause,
            is_kept: at < kept.len(),
            weight: choice.weight,
        })
    };
    let mut clauses: Vec<_> = choices.iter().enumerate().filter_map(clause).collect();
    clauses.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    Class { value: sample[problem.rows[problem.members[0]]].value, clauses, bias, held_out }
}
