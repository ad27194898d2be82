//! Files of format 1, which every later version must open and understand alike.

use crate::support::labels;
use indubi::{Data, Inputs, Model};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/format-1");

#[test]
fn the_model_decides_the_facts_and_the_labelled_pages_rightly() {
    let model = Model::open(format!("{FOLDER}/model.rules")).unwrap();
    model.check().unwrap();
    for input in ["letters.facts", "pages"] {
        let evaluation = model.test(&Inputs::new([format!("{FOLDER}/{input}")]).load().unwrap(), 0.0).unwrap();
        let counts =
            evaluation.concepts().map(|(concept, it)| (concept, it.confusion().total(), it.confusion().errors()));
        assert_eq!(counts.collect::<Vec<_>>(), [("class", 2, 0), ("label", 5, 0)], "{input}");
    }
}

#[test]
fn the_labels_file_opens() {
    let Data::Pages(pages) = Inputs::new([format!("{FOLDER}/pages")]).load().unwrap() else { panic!() };
    let found: Vec<_> = pages.iter().map(|page| (page.class().as_str(), labels(page))).collect();
    assert_eq!(found, [("letter", vec!["logo", "date", "", "?"]), ("", vec!["date", ""])]);
}

#[test]
fn a_newer_model_is_refused_by_its_format() {
    let text = std::fs::read_to_string(format!("{FOLDER}/model.rules")).unwrap().replace("format 1.", "format 2.");
    assert!(Model::parse(&text).unwrap_err().to_string().contains("the file is in format 2"));
}
