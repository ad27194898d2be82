//! Finding pages, and the user's own slips.

use crate::client::{Client, folder, labels};
use crate::table;
use serde_json::{Value, json};
use std::fs;

fn names(client: &Client, search: Value) -> Value {
    client.call("browse", search)["names"].clone()
}

#[test]
fn pages_are_found_by_name_label_class_and_progress() {
    let (_root, folder) = folder(5);
    let client = Client::start(&folder);
    client.label("b.csv#p5", &["heading", "title"]);
    client.call("change", json!({ "page": "b.csv#p7", "changes": [{ "from": "?", "to": "" }] }));
    client.learned();
    assert_eq!(names(&client, json!({ "text": "P3 b.CSV" })), json!(["b.csv#p3"]));
    assert_eq!(names(&client, json!({ "label": "title", "progress": "done" })), json!(["b.csv#p5"]));
    assert_eq!(names(&client, json!({ "label": "heading", "progress": "open" })), json!(["b.csv#p6", "b.csv#p7"]));
    assert_eq!(names(&client, json!({ "class": "" })), json!(["b.csv#p7"]));
}

#[test]
fn pages_in_doubt_come_with_the_most_doubtful_first() {
    let (_root, folder) = folder(0);
    let rules = "label(X) = a :- top(X) < 100 with weight 0.1. label(X) = a :- left(X) in [169 .. 200] with weight 9.
        label(X) = a :- top(X) in [250 .. 250] with weight 9. label(X) = a :- top(X) >= 252 with weight 9.
        concept label/1 : weighted.";
    fs::write(folder.join("indubi-pinned.rules"), rules).unwrap();
    let client = Client::start(&folder);
    client.learned();
    assert_eq!(names(&client, json!({ "progress": "doubtful" })), json!(["b.csv#p1", "b.csv#p0"]));
}

#[test]
fn a_page_that_is_not_held_is_listed_and_can_be_labelled() {
    let (_root, folder) = folder(0);
    fs::write(
        folder.join("b.csv"),
        table(0..5010, |_| ["", ""]).replace(",400,80,", ",9000,80,").replace(",540,700,", ",540,9000,"),
    )
    .unwrap();
    let client = Client::start(&folder);
    let last = client.call("browse", json!({ "skip": 5009 }));
    assert_eq!([&last["total"], &last["unsearched"]], [5010, 10]);
    let name = last["pages"][0]["name"].as_str().unwrap();
    assert_eq!(client.label(name, &["title", ""])["state"]["found"], 5010);
    assert_eq!(labels(&folder, name["b.csv#p".len()..].parse().unwrap()), ["title", ""]);
}

#[test]
fn a_slip_of_the_hand_is_the_label_most_doubted() {
    let (_root, folder) = folder(0);
    fs::write(folder.join("b.csv"), table(0..20, |_| ["", "heading"])).unwrap();
    let client = Client::start(&folder);
    assert_eq!(client.call("slips", json!({})), json!([]));
    client.call("change", json!({ "page": "b.csv#p9", "changes": [{ "id": "b", "from": "", "to": "heading" }] }));
    let slip =
        json!({ "page": "b.csv#p9", "task": "label", "id": "b", "text": "", "given": "heading", "suggested": "" });
    assert_eq!(client.call("slips", json!({})), json!([slip]));
}
