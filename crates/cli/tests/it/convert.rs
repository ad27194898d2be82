use crate::support::{Desk, PAGES};

#[test]
fn pages_come_back_from_every_format() {
    let desk = Desk::with_rules();
    assert_eq!(desk.ok("convert pages.csv --to csv"), PAGES);
    let blocks =
        |table: &str| table.lines().map(|row| row.splitn(3, ',').last().unwrap().to_owned()).collect::<Vec<_>>();
    for format in ["page", "alto"] {
        desk.ok(&format!("convert pages.csv --to {format} -o {format}"));
        assert_eq!(blocks(&desk.ok(&format!("convert {format} --to csv"))), blocks(PAGES));
    }
    desk.ok("convert page/pages.csv.0002.xml --to alto -o two.xml");
    assert_eq!(desk.ok("convert page/pages.csv.0002.xml --to alto"), desk.read("two.xml"));
}

#[test]
fn facts_are_decided_as_their_pages_are_and_teach_rules_for_pages() {
    let desk = Desk::with_letters(6);
    desk.ok("convert letters --to facts -o l.facts");
    for input in ["letters", "l.facts"] {
        desk.ok(&format!("learn {input} -o m.rules"));
        let rows = |input: &str| {
            let mut rows: Vec<_> =
                desk.ok(&format!("apply m.rules {input} --format csv")).lines().map(String::from).collect();
            rows.sort();
            rows
        };
        assert_eq!(rows("l.facts"), rows("letters"));
    }
}

#[test]
fn prolog_from_a_model_and_from_pages() {
    let desk = Desk::with_rules();
    assert!(desk.ok("convert m.rules --to prolog").contains("on_top("));
    assert!(desk.ok("convert pages.csv --to prolog --description paper").contains("(one, on_top(b2, b3), true)."));
}
