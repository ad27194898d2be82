//! Classes of whole examples, such as pages, learned from a handful each.
//!
//! So few examples are told apart by almost any test, and a search for one finds accidents. A clause here says what
//! the class is like instead: its intervals span most of the class's examples. Clauses are matched flexibly and vote,
//! and an example that is like no class is rejected.

mod calibrate;
mod counterparts;
mod panel;
mod portrait;
mod sample;
mod scale;
mod space;
mod traits;

use crate::Error;
use crate::numbers::to_power;
use crate::request::Fit;
use crate::task::{Outcome, Task, is_none};
use calibrate::{Calibration, Trial};
use indubi_logic::{Clause, Descriptor, Literal, MAX_LITERALS, Matching, Strategy, Value};
use indubi_matching::{CompiledExample, Matcher};
use panel::Panel;
use portrait::{Palette, Portrait};
use rayon::prelude::*;
use sample::{COMMON, Drawn};
use space::Space;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The power of a flexible score. A value that misses an interval by a twenty-fifth of all values counts half.
const SHARPNESS: i32 = 8;
/// The most clauses that a class gets.
const CLAUSES: usize = 10;
const FOLDS: usize = 6;

/// Whether the concept is a class of wholes that are made of measured parts. Other languages, such as a flat table or
/// one with relations between objects, are better served by the search.
pub(crate) fn suits(task: &Task) -> bool {
    let measures = |arity| task.language.iter().any(|it| it.arity() == arity && it.domain().is_numeric());
    let only_gathers = |descriptor: &&Descriptor| {
        let has_one_whole = |example: &CompiledExample| {
            let (mut whole, mut is_one) = (None, descriptor.arity() == 2);
            let position = task.data.schema.position(descriptor.name()).unwrap_or(usize::MAX);
            example.visit(position, descriptor.arity(), |args, _| is_one &= *whole.get_or_insert(args[0]) == args[0]);
            is_one
        };
        descriptor.arity() < 2 || task.data.examples.iter().all(has_one_whole)
    };
    task.request.arity == 0 && measures(0) && measures(1) && task.language.iter().all(only_gathers)
}

/// What is learned of one class.
struct Class {
    value: usize,
    /// With whether it is the user's, and its weight in units of likeness.
    clauses: Vec<(Clause, bool, f32)>,
    bias: f32,
    /// The likeness of each common example to the class as learned without its fold; NaN if none was.
    held_out: Vec<f32>,
}

pub(crate) fn learn(task: &Task) -> Result<Outcome, Error> {
    let sample = sample::draw(task);
    let examples = sample.iter().map(|drawn| task.data.example_of(drawn.head)).collect();
    let arity = task.learner.max_variables.map_or(1, |variables| variables.min(1));
    let language: Vec<&Descriptor> = task.language.iter().copied().filter(|it| it.arity() <= arity).collect();
    let space = Space::new(task.data.schema, &language, examples);
    let matching = task.request.matching.unwrap_or(Matching::Heuristic);

    let mut sizes = vec![0; task.values.len()];
    task.truth.iter().for_each(|&value| sizes[value as usize] += 1);
    let is_learned = |value: usize| sizes[value] > 0 && !is_none(&task.values[value]);
    let mut largest_first: Vec<usize> = (0..sizes.len()).filter(|&value| is_learned(value)).collect();
    largest_first.sort_by_key(|&value| usize::MAX - sizes[value]);
    let kept = task.given.iter().filter(|clause| clause.is_kept()).count();
    let free = task.cap.map_or(usize::MAX, |cap| cap.saturating_sub(kept));
    // The clauses of a class that has no examples now stay, as far as there is room.
    let (mut carried, earlier): (Vec<&Clause>, Vec<&Clause>) =
        task.given.iter().filter(|it| !is_learned(task.position(it.value()))).partition(|it| it.is_kept());
    let room = free.saturating_sub(CLAUSES * largest_first.len());
    let is_capped = free < CLAUSES * largest_first.len() + earlier.len();
    carried.extend(earlier.into_iter().take(room));

    let (done, found, count) = (AtomicUsize::new(0), AtomicUsize::new(0), largest_first.len());
    let class = |(place, &value): (usize, &usize)| {
        let goes_on = task.report(done.fetch_add(1, Relaxed) as f64 / count as f64, found.load(Relaxed));
        let share = if goes_on { free / count + usize::from(place < free % count) } else { 0 };
        let class = learn_class(task, &panel(task, &space, &sample, value, matching), &sample, share);
        found.fetch_add(class.clauses.len(), Relaxed);
        class
    };
    let mut classes: Vec<Class> = largest_first.par_iter().enumerate().map(class).collect();
    classes.retain(|class| !class.clauses.is_empty());
    classes.sort_by_key(|class| class.value);

    let trial = |(row, drawn): (usize, &Drawn)| Trial {
        likeness: classes.iter().map(|class| class.held_out[row]).collect(),
        class: classes.iter().position(|class| class.value == drawn.value),
    };
    let trials: Vec<Trial> = sample.iter().take(COMMON).enumerate().map(trial).collect();
    let Calibration { steepness, threshold } = Calibration::fit(&trials);
    let scaled = |likeness: f64| to_power(steepness * likeness, -2);

    let none = if task.values.contains(&true.into()) { false.into() } else { Value::none() };
    let biases = classes.iter().map(|class| (task.values[class.value].clone(), scaled(class.bias.into())));
    let bias = [(none, scaled(threshold))].into_iter().chain(biases).collect();
    let learned = classes.into_iter().flat_map(|class| class.clauses);
    let all: Vec<_> = learned.chain(carried.into_iter().map(|it| (it.clone(), it.is_kept(), 1.0))).collect();
    let finish = |(clause, is_kept, likeness): (Clause, bool, f32)| {
        let (weight, covered) = (clause.weight().unwrap_or(scaled(likeness.into())), task.covered(&clause)?);
        Ok(task.counted(clause.with_weight(weight), &covered, is_kept))
    };
    let clauses: Vec<Result<Clause, Error>> = all.into_par_iter().map(finish).collect();
    let clauses = clauses.into_iter().collect::<Result<Vec<_>, _>>()?;

    let is_used = |it: &&Descriptor| clauses.iter().flat_map(Clause::body).any(|used| used.descriptor() == it.name());
    let descriptors = space.schema.iter().filter(is_used).cloned().collect();
    let concept = task.request.blank().with_strategy(Strategy::Weighted).with_matching(matching);
    let concept = concept.with_sharpness(SHARPNESS.into()).with_bias(bias);
    Ok(Outcome {
        descriptors,
        is_capped,
        ..Outcome::new(Fit { concept, default_matching: Matching::Heuristic }, clauses)
    })
}

/// The common examples, and after them the class's others.
fn panel<'a>(task: &Task, space: &'a Space, sample: &[Drawn], value: usize, matching: Matching) -> Panel<'a> {
    let rows: Vec<usize> = (0..sample.len()).filter(|&at| at < COMMON || sample[at].value == value).collect();
    let own: Vec<bool> = rows.iter().map(|&at| sample[at].value == value).collect();
    let members = (0..rows.len()).filter(|&row| own[row]).collect();
    let head = Literal::new(task.request.name.clone(), [""; 0], task.values[value].clone());
    Panel { space, head, matching, literals: task.learner.max_literals.unwrap_or(MAX_LITERALS), rows, own, members }
}

/// Adds up to `share` clauses to those that the user has for the class.
fn learn_class(task: &Task, panel: &Panel, sample: &[Drawn], share: usize) -> Class {
    let matcher = &mut Matcher::default();
    let kept = task.given.iter().filter(|clause| clause.is_kept() && *clause.head() == panel.head);
    let (kept, mut traits): (Vec<&Clause>, Vec<_>) =
        kept.filter_map(|clause| Some((clause, panel.fixed(matcher, clause.body().to_vec())?))).unzip();
    if share > 0 {
        traits.extend(panel.traits(matcher));
    }
    let clauses = kept.len().saturating_add(share).min(CLAUSES);
    let palette = Palette { traits: &traits, kept: kept.len(), clauses, literals: panel.literals };
    let fold = |row: usize| sample[panel.rows[row]].turn % FOLDS;
    let without = |left_out: usize| {
        let sign = |row: usize| (fold(row) != left_out).then_some(panel.own[row]);
        Portrait::new(palette, &(0..panel.rows.len()).map(sign).collect::<Vec<_>>())
    };
    let (parts, whole): (Vec<_>, _) = ((0..FOLDS).map(without).collect(), without(FOLDS));
    let held_out = (0..sample.len().min(COMMON))
        .map(|row| parts[fold(row)].as_ref().map_or(f32::NAN, |it| it.likeness(row)))
        .collect();

    let (choices, bias) = whole.map_or((Vec::new(), 0.0), |whole| (whole.clauses, whole.bias));
    let clause = |(at, choice): (usize, &portrait::Choice)| {
        let body = choice.traits.iter().flat_map(|&at| traits[at].body.clone()).collect();
        let clause = kept.get(at).map(|&kept| kept.clone()).or_else(|| Clause::new(panel.head.clone(), body).ok())?;
        (at < kept.len() || choice.weight > 0.0).then_some((clause, at < kept.len(), choice.weight))
    };
    let mut clauses: Vec<_> = choices.iter().enumerate().filter_map(clause).collect();
    clauses.sort_by(|a, b| b.2.total_cmp(&a.2));
    Class { value: sample[panel.rows[panel.members[0]]].value, clauses, bias, held_out }
}
