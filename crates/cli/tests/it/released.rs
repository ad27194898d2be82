//! Holds this version to what was released: see fixtures/release-0.1/README.md.

#[rustfmt::skip]
#[allow(unused, clippy::all, reason = "it is never edited")]
#[path = "../../../../fixtures/release-0.1/api/mod.rs"]
mod api;
#[rustfmt::skip]
#[allow(deprecated, clippy::all, reason = "it is never edited")]
#[path = "../../../../fixtures/release-0.1/program.rs"]
mod program;

use crate::support::Desk;
use serde_json::Value;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;
use xxhash_rust::xxh64::Xxh64;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");
const RELEASE: &str = "release-0.1";
/// Scores are stored with six digits.
const SCORE_TOLERANCE: f64 = 2e-6;

struct StoredFile {
    /// Its path under its folder of fixtures, with slashes.
    name: String,
    bytes: Vec<u8>,
}

fn stored_files(folder: &str) -> Vec<StoredFile> {
    let root = Path::new(FIXTURES).join(folder);
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|file| StoredFile {
        name: file.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"),
        bytes: fs::read(file.path()).unwrap(),
    });
    files.collect()
}

fn copy_of_the_release() -> Desk {
    let desk = Desk::new();
    for file in stored_files(RELEASE) {
        desk.put(&file.name, file.bytes);
    }
    desk
}

#[test]
fn the_released_files_are_never_edited() {
    for (folder, checksum) in
        [("format-1", "c29768b0ff3acb18"), ("format-2", "8ef2b85f3f1e0576"), (RELEASE, "1736c4b685b160fc")]
    {
        let mut hasher = Xxh64::new(0);
        for file in stored_files(folder) {
            hasher.update(file.name.as_bytes());
            hasher.update(&file.bytes);
        }
        let found = format!("{:016x}", hasher.digest());
        assert_eq!(found, checksum, "fixtures/{folder} has changed; restore it, and mend the product instead");
    }
}

#[test]
fn the_released_program_runs() {
    let desk = Desk::new();
    program::run(&Path::new(FIXTURES).join(RELEASE), &desk.path("")).unwrap();
}

#[test]
fn stored_models_decide_as_they_did() {
    let desk = copy_of_the_release();
    let rows =
        |table: &str| csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect::<Vec<_>>();
    for line in desk.read("decisions/inputs.txt").lines() {
        let (model, input) = line.split_once(' ').unwrap();
        desk.ok(&format!("check models/{model}.rules"));
        let stored = rows(&desk.read(&format!("decisions/{model}.csv")));
        let decided = rows(&desk.ok(&format!("apply models/{model}.rules inputs/{input} --format csv")));
        assert_eq!(decided.len(), stored.len(), "{model}");
        for (decided, stored) in decided.iter().zip(&stored) {
            let is_alike = |(decided, stored): (&str, &str)| match (decided.parse::<f64>(), stored.parse::<f64>()) {
                (Ok(decided), Ok(stored)) => (decided - stored).abs() <= SCORE_TOLERANCE,
                _ => decided == stored,
            };
            assert!(decided.iter().zip(stored).all(is_alike), "{model} gives {decided:?} in place of {stored:?}");
        }
    }
}

#[test]
fn released_commands_run_and_keep_their_keys() {
    let desk = copy_of_the_release();
    for line in desk.read("commands.txt").lines().filter(|line| !line.starts_with('#')) {
        let Some((arguments, shape)) = line.split_once(" => ") else {
            desk.ok(line);
            continue;
        };
        let printed: Value = serde_json::from_str(&desk.ok(arguments)).unwrap();
        let stored: Value = serde_json::from_str(&desk.read(&format!("shapes/{shape}"))).unwrap();
        assert!(has_shape(&printed, &stored), "indubi {arguments} printed {printed}, and once {stored}");
    }
}

/// Whether `printed` has all the keys of `stored`, with values of the same types.
fn has_shape(printed: &Value, stored: &Value) -> bool {
    match (printed, stored) {
        (Value::Object(printed), Value::Object(stored)) => {
            stored.iter().all(|(key, stored)| printed.get(key).is_some_and(|printed| has_shape(printed, stored)))
        }
        (Value::Array(printed), Value::Array(stored)) => {
            stored.iter().all(|stored| printed.iter().any(|printed| has_shape(printed, stored)))
        }
        _ => std::mem::discriminant(printed) == std::mem::discriminant(stored),
    }
}
