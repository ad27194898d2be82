use crate::{FIXTURES, xtask};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

fn tables(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let tables = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "csv"));
    tables.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn the_fixtures_are_what_the_generators_give() {
    let folder = tempfile::tempdir().unwrap();
    xtask(&["fixtures", "--out", folder.path().to_str().unwrap()]);
    let generated = tables(folder.path());
    assert_eq!(generated.len(), 3);
    assert!(generated == tables(FIXTURES.as_ref()), "run `cargo xtask fixtures`");
}
