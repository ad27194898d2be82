use crate::table;
use indubi::{Inputs, Model};
use indubi_studio::Report;
use serde_json::{Value, json};

const RULES: &str = "label(X) = heading :- top(X) < 100. class = note :- blocks = 2.";

fn data(table: &str, pages: usize) -> Value {
    data_of(RULES, table, pages)
}

fn data_of(rules: &str, table: &str, pages: usize) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.csv");
    std::fs::write(&file, table).unwrap();
    let model = Model::parse(rules).unwrap();
    let html = Report::new(&model).with_pages(pages).html(&Inputs::new([file]), Result::unwrap).unwrap();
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

fn names(shown: &Value) -> Vec<&str> {
    shown.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_rare_confusion_is_shown_beside_many_worse_pages() {
    let row = |page| match page {
        0..30 => ["memo", "title"],
        77 => ["note", "stamp"],
        _ => ["note", "heading"],
    };
    let data = data(&table(0..100, row), 2);
    assert_eq!(names(&data["pages"])[1], "p77");
}

#[test]
fn a_rule_is_counted_on_all_pages_and_shown_however_little_it_covers() {
    let rules = "label(X) = heading :- top(X) < 100. label(X) = heading :- top(X) < 100, left(X) < 167.5.";
    let data = data_of(rules, &table(0..250, |_| ["", ""]), 2);
    assert_eq!(data["covered"], json!([250, 1]));
    assert!(names(&data["pages"]).contains(&"p0"));
}

#[test]
fn a_plain_table_has_its_mistakes_first_and_the_scores_of_a_test() {
    let rules = "setting task = table. setting target = size.
                 size(X) = large :- mass(X) >= 50. size(X) = small :- mass(X) < 50.";
    let size = |mass| if (mass >= 50) == (mass != 71) { "large" } else { "small" };
    let rows: Vec<String> = (1..=99).map(|mass| format!("{mass}.5,{}\n", size(mass))).collect();
    let data = data_of(rules, &format!("mass,size\n{}", rows.concat()), 5);
    assert_eq!((&data["rowCount"], &data["covered"]), (&json!(99), &json!([50, 49])));
    assert_eq!((names(&data["rows"]).len(), &data["rows"][0]["cells"]), (5, &json!(["71.5"])));
    let cells = json!([["large", "large", 49], ["small", "large", 1], ["small", "small", 49]]);
    assert_eq!(data["concepts"][0]["scores"]["cells"], cells);
}

#[test]
fn a_date_in_a_row_is_shown_as_one() {
    let rules = "setting task = table. setting target = late. setting dates_in_due = evident.
                 late(X) = yes :- due(X) >= 20210701.";
    let data = data_of(rules, "due,late\n2021-03-05,yes\n2021-03-05,no\n", 1);
    assert_eq!(data["rows"][0]["cells"], json!(["2021-03-05"]));
}
