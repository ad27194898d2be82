use crate::table;
use indubi::{Inputs, Model};
use indubi_studio::Report;
use serde_json::{Value, json};

const RULES: &str = "label(X) = heading :- top(X) < 100. class = note :- blocks = 2.";

fn data(table: &str, pages: usize) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("blocks.csv"), table).unwrap();
    let model = Model::parse(RULES).unwrap();
    let html = Report::new(&model).with_pages(pages).html(&Inputs::new([folder.path()]), Result::unwrap).unwrap();
    let data = html.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(data).unwrap()
}

#[test]
fn all_pages_are_scored_and_the_worst_are_shown_in_any_order_of_input() {
    let row = |page| ["", if page == 217 { "</script>" } else { "heading" }];
    let data = data(&table(0..250, row), 4);
    assert_eq!(data["pages"].as_array().unwrap().len(), 4);
    assert_eq!(data["pages"][0]["name"], "p217");
    let cells = json!([["", "", 250], ["</script>", "heading", 1], ["heading", "heading", 249]]);
    assert_eq!(data["labels"]["scores"]["cells"], cells);
    assert_eq!((&data["sampled"], &data["rules"][0]["covers"]), (&json!(100), &json!(100)));
    assert_eq!(data, self::data(&table((0..250).rev(), row), 4));
}

#[test]
fn an_empty_class_is_a_truth_only_beside_others() {
    let unlabelled = data(&table(0..9, |_| ["", ""]), 1);
    assert!(unlabelled["classes"]["scores"].is_null() && unlabelled["labels"]["scores"].is_null());
    let with_a_reject = data(&table(0..9, |page| [if page == 0 { "" } else { "note" }, ""]), 1);
    assert_eq!(with_a_reject["classes"]["scores"]["errors"], 1);
    assert_eq!(with_a_reject["pages"][0]["name"], "p0");
}

#[test]
fn a_bad_file_is_passed_over_and_counted() {
    let folder = tempfile::tempdir().unwrap();
    let [good, missing] = ["good.csv", "missing.csv"].map(|name| folder.path().join(name));
    std::fs::write(&good, table(0..2, |_| ["", ""])).unwrap();
    let (model, mut heard) = (Model::parse(RULES).unwrap(), Vec::new());
    let html = Report::new(&model).html(&Inputs::new([&missing, &good]), |page| heard.push(page.is_ok())).unwrap();
    assert_eq!(heard, [false, true, true]);
    assert!(html.contains("\"unread\":1"));
    assert!(Report::new(&model).html(&Inputs::new([&missing]), drop).is_err());
}
