//! Plain tables and `.facts` files of any size. Each holds a concept that is known, and the same seed makes them all.

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

const SEED: u64 = 1;

/// Six of numbers, three of categories, and the class.
pub const COLUMNS: usize = 10;
/// The shares of rows and of objects that get the wrong answer, so that no few clauses fit them all.
const WRONG_ROWS: f64 = 0.1;
const WRONG_OBJECTS: f64 = 0.05;

const COLOURS: [&str; 4] = ["red", "green", "blue", "grey"];
const SHAPES: [&str; 3] = ["round", "square", "flat"];
const SIZES: [&str; 3] = ["small", "medium", "large"];
/// An object's size is under this, but for the large one of a scene.
const LARGE: u32 = 100;

/// A plain table whose `class` follows from four of its columns.
pub fn noisy_rows(path: &Path, rows: usize) -> Result<()> {
    let (mut file, random) = (BufWriter::new(File::create(path)?), &mut ChaCha8Rng::seed_from_u64(SEED));
    writeln!(file, "a,b,c,d,e,f,colour,shape,size,class")?;
    for _ in 0..rows {
        let [a, b, c, d, e, f] = std::array::from_fn(|_| random.random_range(0.0..1000.0));
        let (colour, shape, size) = (pick(&COLOURS, random), pick(&SHAPES, random), pick(&SIZES, random));
        let holds = (a > 600.0 && colour != "red") || (b < 300.0 && c > 500.0);
        let class = answer(holds != random.random_bool(WRONG_ROWS));
        writeln!(file, "{a:.2},{b:.2},{c:.2},{d:.2},{e:.2},{f:.2},{colour},{shape},{size},{class}")?;
    }
    Ok(file.flush()?)
}

/// Examples with a head for each object, which is `marked` if it is not small and points to a red one.
pub fn marked_objects(path: &Path, examples: usize, objects: usize) -> Result<()> {
    let (mut file, random) = (BufWriter::new(File::create(path)?), &mut ChaCha8Rng::seed_from_u64(SEED));
    for example in 0..examples {
        let scene = scene(objects, random);
        let head = |(at, object): (usize, &Object)| {
            let holds = object.size > 40 && scene[object.points_to].colour == "red";
            format!("marked(o{at}) = {}", answer(holds != random.random_bool(WRONG_OBJECTS)))
        };
        let heads: Vec<String> = scene.iter().enumerate().map(head).collect();
        writeln!(file, "e{example}: {} :-\n{}.", heads.join(",\n"), facts(&scene))?;
    }
    Ok(file.flush()?)
}

/// Examples with one head each, whose `kind` says whether the one large object points to a red one.
pub fn whole_scenes(path: &Path, examples: usize, objects: usize) -> Result<()> {
    let (mut file, random) = (BufWriter::new(File::create(path)?), &mut ChaCha8Rng::seed_from_u64(SEED));
    for example in 0..examples {
        let (mut scene, holds) = (scene(objects, random), example % 2 == 0);
        scene[0].size = 2 * LARGE;
        let target = scene[0].points_to;
        scene[target].colour = if holds { "red" } else { "blue" };
        writeln!(file, "e{example}: kind = {} :-\n{}.", answer(holds), facts(&scene))?;
    }
    Ok(file.flush()?)
}

struct Object {
    size: u32,
    colour: &'static str,
    /// Another object of its scene.
    points_to: usize,
}

fn scene(objects: usize, random: &mut ChaCha8Rng) -> Vec<Object> {
    let object = |at| Object {
        size: random.random_range(0..LARGE),
        colour: pick(&COLOURS, random),
        points_to: (at + random.random_range(1..objects)) % objects,
    };
    (0..objects).map(object).collect()
}

fn facts(scene: &[Object]) -> String {
    let of_object = |(at, Object { size, colour, points_to }): (usize, &Object)| {
        format!("size(o{at}) = {size}, colour(o{at}) = {colour}, points_to(o{at}, o{points_to})")
    };
    scene.iter().enumerate().map(of_object).collect::<Vec<_>>().join(",\n")
}

fn pick(choices: &[&'static str], random: &mut ChaCha8Rng) -> &'static str {
    choices.choose(random).expect("there are choices")
}

fn answer(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}
