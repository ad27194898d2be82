//! The rows on how the time grows when an input is ten times as large.

use crate::bench::{Bench, TRAINING_PAGES, output};
use crate::generated::{marked_objects, noisy_rows, whole_scenes};
use crate::ratio::{Target, times};
use anyhow::Result;
use indubi::layout::Page;
use std::path::Path;

const GROWTH: usize = 10;
/// A little over [`GROWTH`], which leaves room for sorting and for caches that overflow.
const LEARNING: Target = Target::AtMost(12.0);
const SHOWING: Target = Target::AtMost(15.0);

/// An input that can be made in any size.
struct Input<'a> {
    /// Its file's name, after the size.
    file: &'static str,
    /// The smaller of its two sizes.
    size: usize,
    /// What the table calls it at a size.
    name: fn(usize) -> String,
    /// Saves it at a size.
    save: &'a dyn Fn(&Path, usize) -> Result<()>,
}

pub fn learning_more_rows(bench: &Bench) -> Result<()> {
    let rows = Input {
        file: "rows.csv",
        size: bench.size(10_000, 1_000),
        name: |size| format!("{size} noisy rows"),
        save: &noisy_rows,
    };
    compare(bench, "learn", "INPUT --target class -o learned.rules", &rows, LEARNING)
}

pub fn learning_larger_examples(bench: &Bench) -> Result<()> {
    let pages = Input {
        file: "blocks-on-3-pages.csv",
        size: bench.size(100, 20),
        name: |size| format!("3 pages of {size} blocks"),
        save: &|path, blocks| save_forms(path, 3, blocks, 1),
    };
    let objects = Input {
        file: "labelled-objects.facts",
        size: bench.size(100, 20),
        name: |size| format!("5 examples of {size} labelled objects"),
        save: &|path, objects| marked_objects(path, 5, objects),
    };
    let scenes = Input {
        file: "objects-in-scenes.facts",
        size: bench.size(500, 50),
        name: |size| format!("10 scenes of {size} objects"),
        save: &|path, objects| whole_scenes(path, 10, objects),
    };
    for input in [pages, objects, scenes] {
        for command in ["learn", "learn --strategy covering"] {
            compare(bench, command, "INPUT -o learned.rules", &input, LEARNING)?;
        }
    }
    Ok(())
}

pub fn showing_larger_pages(bench: &Bench) -> Result<()> {
    save_forms(&bench.path("forms.csv"), TRAINING_PAGES, 40, 1)?;
    output(&mut bench.indubi("learn forms.csv -o forms.rules", 1))?;
    let page = Input {
        file: "blocks-on-a-page.csv",
        size: bench.size(500, 50),
        name: |size| format!("a page of {size} blocks"),
        // Under another seed than the pages that the model has seen.
        save: &|path, blocks| save_forms(path, 1, blocks, 2),
    };
    compare(bench, "match", "forms.rules INPUT --format csv", &page, SHOWING)?;
    compare(bench, "explain", "forms.rules INPUT", &page, SHOWING)?;
    compare(bench, "report", "forms.rules INPUT -o report.html", &page, SHOWING)
}

/// Times a command on the input at its two sizes. The word `INPUT` among the arguments stands for its file.
fn compare(bench: &Bench, command: &str, arguments: &str, input: &Input, target: Target) -> Result<()> {
    let sizes = [GROWTH * input.size, input.size];
    let files = sizes.map(|size| format!("{size}-{}", input.file));
    for (file, size) in files.iter().zip(sizes) {
        (input.save)(&bench.path(file), size)?;
    }
    let lines = files.map(|file| format!("{command} {}", arguments.replace("INPUT", &file)));
    let seconds = bench.in_turns(|side| bench.process(bench.indubi(&lines[side], 1)))?;
    let [large, small] = sizes.map(input.name);
    times(&format!("`{command}`, {large}"), &small, seconds, target);
    Ok(())
}

/// Saves generated forms of about so many blocks each as a block table.
fn save_forms(path: &Path, count: usize, blocks: usize, seed: u64) -> Result<()> {
    // A field is a question and its answer.
    let forms: Vec<Page> = (0..count).map(|at| indubi_samples::form(at, blocks / 2, seed)).collect();
    Ok(std::fs::write(path, indubi_benches::block_table(&forms)?)?)
}
