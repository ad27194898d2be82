use crate::support::{Desk, PAGES};
use std::ops::Range;

#[test]
fn pages_come_back_from_every_format() {
    let desk = Desk::with_rules();
    assert_eq!(desk.ok("convert pages.csv --to csv"), PAGES);
    let cells = |table: &str, columns: Range<usize>| -> Vec<String> {
        table.lines().map(|row| row.split(',').collect::<Vec<_>>()[columns.clone()].join(",")).collect()
    };
    for format in ["page", "alto"] {
        desk.ok(&format!("convert pages.csv --to {format} -o {format}"));
        let table = desk.ok(&format!("convert {format} --to csv"));
        assert_eq!(cells(&table, 2..12), cells(PAGES, 2..12));
        assert_eq!(cells(&table, 12..14)[3..5], [1, 2].map(|number| format!("{format},{number}")));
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

const LINES: &str = "page,page_class,page_width,page_height,block,x0,y0,x1,y1,kind,text,label,parent,links,order
p,,600,800,q,0,0,90,20,text,Name of ship,question,,a,2
p,,600,800,q1,0,0,90,10,text,Name,bold,q,,
p,,600,800,q2,0,10,90,20,text,of ship,,q,,
p,,600,800,a,0,30,90,40,text,Argo,answer,,,1
p,,600,800,a1,0,30,90,40,text,Argo,,a,,
";

#[test]
fn a_table_has_rows_for_lines_only_if_it_had_them_or_they_are_asked_for() {
    let desk = Desk::with_rules();
    desk.put("lines.csv", LINES);
    assert_eq!(desk.ok("convert lines.csv --to csv"), LINES);
    for format in ["page", "alto"] {
        desk.ok(&format!("convert lines.csv --to {format} -o {format}.xml"));
        let table = |options: &str| desk.ok(&format!("convert {format}.xml --to csv{options}"));
        assert_eq!(table(" --lines"), LINES.replace("\np,", &format!("\n{format}.xml,")));
        assert_eq!(table("").lines().count(), 3);
        assert!(table("").lines().next().unwrap().ends_with(",label,links,order"));
    }
}

#[test]
fn a_released_description_takes_the_columns_of_structure_for_the_users_own() {
    let desk = Desk::with_rules();
    desk.put("lines.csv", LINES);
    assert!(desk.ok("convert lines.csv --to facts --description full").contains("parent(q1) = q"));
    assert!(!desk.ok("convert lines.csv --to facts --description plain").contains("q1"));
}
