//! Undoing, renaming, and correcting blocks, lines and links.

use crate::client::{Client, folder, labels};
use crate::table;
use indubi::layout::{Description, Link, Page};
use indubi::{Inputs, Labels};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

fn pages(folder: &Path) -> Vec<Page> {
    Inputs::new([folder]).for_description(Description::Plain).pages().unwrap()
}

fn rename(client: &Client, task: &str, from: &str, to: Option<&str>) -> Value {
    client.call("rename", json!({ "task": task, "from": from, "to": to }))["state"]["tasks"][task].clone()
}

#[test]
fn undoing_leaves_no_record_and_redoing_brings_it_back() {
    let (_root, folder) = folder(0);
    let client = Client::start(&folder);
    client.label("b.csv#p0", &["title"]);
    client.label("b.csv#p1", &["title", "body"]);
    assert_eq!(client.call("undo", json!({}))["step"]["page"], "b.csv#p1");
    client.call("undo", json!({}));
    assert!(Labels::open(&folder).unwrap().is_empty() && client.call("undo", json!({}))["step"].is_null());
    client.call("redo", json!({}));
    assert_eq!([labels(&folder, 0), labels(&folder, 1)], [["title", "?"], ["", ""]]);
    assert!(client.label("b.csv#p2", &["title"])["state"]["redo"].is_null());
}

#[test]
fn undoing_never_takes_back_another_studios_work() {
    let (_root, folder) = folder(0);
    let (one, two) = (Client::start(&folder), Client::start(&folder));
    one.label("b.csv#p0", &["title"]);
    two.label("b.csv#p0", &["title", "body"]);
    assert!(one.try_call("undo", json!({})).unwrap_err().contains("changed in another studio"));
    assert_eq!(labels(&folder, 0), ["title", "body"]);
}

#[test]
fn a_label_is_renamed_merged_and_deleted_everywhere_and_no_other_key_moves() {
    let (_root, folder) = folder(5);
    let rules = folder.join("indubi-pinned.rules");
    fs::write(&rules, "label(X) = heading :- top(X) < 100. % heading").unwrap();
    let client = Client::start(&folder);
    client.label("b.csv#p5", &["titel", "body"]);

    assert_eq!(rename(&client, "label", "heading", Some("title"))["keys"], json!(["title", "titel", "body"]));
    assert_eq!(fs::read_to_string(&rules).unwrap(), "label(X) = title :- top(X) < 100. % heading");
    assert_eq!(rename(&client, "label", "titel", Some("Title"))["keys"], json!(["title", "", "body"]));
    assert_eq!(rename(&client, "label", "body", None)["names"], json!([["title", 6]]));
    assert_eq!([labels(&folder, 0), labels(&folder, 5)], [["title", ""], ["title", ""]]);
    client.learned();
    assert_eq!(client.call("page", json!({ "page": "b.csv#p7" }))["blocks"][0]["why"]["value"], "title");

    (0..3).for_each(|_| _ = client.call("undo", json!({})));
    assert_eq!([labels(&folder, 0), labels(&folder, 5)], [["heading", ""], ["titel", "body"]]);
    assert_eq!(fs::read_to_string(&rules).unwrap(), "label(X) = heading :- top(X) < 100. % heading");
    assert_eq!(Labels::open(&folder).unwrap().len(), 1);
}

#[test]
fn a_deleted_class_leaves_its_pages_unsorted_and_the_rejects_as_they_were() {
    let (_root, folder) = folder(0);
    fs::write(folder.join("b.csv"), table(0..3, |page| [["memo", "bill", ""][page], ""])).unwrap();
    let client = Client::start(&folder);
    rename(&client, "class", "memo", None);
    rename(&client, "class", "bill", Some("invoice"));
    assert_eq!(pages(&folder).iter().map(|page| page.class().as_str()).collect::<Vec<_>>(), ["?", "invoice", ""]);
    assert_eq!(Client::start(&folder).learned()["tasks"]["class"]["done"], 2);
}

#[test]
fn corrected_blocks_are_seen_by_all_and_can_be_undone_or_restored() {
    let (root, folder) = folder(5);
    let client = Client::start(&folder);
    let reshape = |client: &Client, edit: Value| client.call("reshape", json!({ "page": "b.csv#p0", "edit": edit }));
    let ids = reshape(&client, json!({ "split": { "id": "a", "cut": { "down": 200 } } }))["ids"].clone();
    assert_eq!((ids, labels(&folder, 0)), (json!(["a", "a-2"]), ["heading", "heading", ""].map(String::from).into()));
    reshape(&client, json!({ "remove": { "ids": ["b"] } }));
    client.call("undo", json!({}));
    assert_eq!(client.call("export", json!({}))["files"], 1);
    assert_eq!(labels(&root.path().join("pages-labelled"), 0), ["heading", "heading", ""]);

    let restarted = Client::start(&folder);
    assert_eq!(restarted.call("page", json!({ "page": "b.csv#p0" }))["isReshaped"], true);
    restarted.call("restore", json!({ "page": "b.csv#p0" }));
    assert_eq!(labels(&folder, 0), ["heading", ""]);
    let gone = json!({ "page": "b.csv#p0", "edit": { "merge": { "ids": ["a", "a-2"] } } });
    assert!(restarted.try_call("reshape", gone).unwrap_err().contains("`a-2` was changed elsewhere"));
}

/// Eight forms, each with a question of two lines and its answer.
fn forms(folder: &Path) {
    let form = |page: usize| {
        let top = 10 * page;
        let [middle, bottom] = [top + 10, top + 20];
        format!(
            "p{page},200,200,q,,0,{top},40,{bottom},Name of ship:\np{page},200,200,q1,q,0,{top},40,{middle},Name\n\
             p{page},200,200,q2,q,0,{middle},40,{bottom},of ship:\np{page},200,200,a,,50,{top},90,{bottom},Ada\n\
             p{page},200,200,z,,0,180,90,190,Signed\n"
        )
    };
    let header = "page,page_width,page_height,block,parent,x0,y0,x1,y1,text\n";
    fs::write(folder.join("b.csv"), header.to_owned() + &(0..8).map(form).collect::<String>()).unwrap();
}

#[test]
fn lines_and_links_are_learned_and_scored_apart_from_blocks() {
    let (_root, folder) = folder(0);
    forms(&folder);
    let client = Client::start(&folder);
    let judge = |page: usize| {
        let changes = json!([{ "id": "q1", "from": "?", "to": "first" }, { "id": "q2", "from": "?", "to": "" }]);
        client.call("change", json!({ "page": format!("b.csv#p{page}"), "changes": changes }));
        client.call("link", json!({ "page": format!("b.csv#p{page}"), "from": [], "to": [["q", "a"]] }))
    };
    (0..5).for_each(|page| _ = judge(page));
    client.learned();
    let open = client.call("page", json!({ "page": "b.csv#p6" }));
    assert_eq!([&open["lines"][0]["why"]["value"], &open["links"][0]["why"]["value"]], ["first", "true"]);
    let tasks = judge(6)["state"]["tasks"].clone();
    assert_eq!([&tasks["label"]["done"], &tasks["line_label"]["done"], &tasks["link"]["done"]], [0, 6, 6]);
    let last_trial = |task: &str| tasks[task]["trials"].as_array().unwrap().last().unwrap().clone();
    let perfect = json!({ "page": "b.csv#p6", "right": 1, "total": 1 });
    assert_eq!([last_trial("line_label"), last_trial("link")], [perfect.clone(), perfect]);
    assert_eq!(pages(&folder)[6].links(), [Link::new(0, 1)]);

    assert_eq!(judge(6)["overtaken"], 1, "the page has a link that this caller has not seen");
    client.call("link", json!({ "page": "b.csv#p7", "from": [], "to": [] }));
    assert_eq!(Client::start(&folder).call("next", json!({ "task": "link" })), "b.csv#p5");
}

#[test]
fn the_labels_of_a_moved_file_are_found_and_given_back() {
    let (_root, folder) = folder(0);
    Client::start(&folder).label("b.csv#p0", &["title", ""]);
    fs::create_dir(folder.join("box")).unwrap();
    fs::rename(folder.join("b.csv"), folder.join("box/b.csv")).unwrap();
    assert!(indubi_studio::Studio::open(&folder, drop).unwrap().warnings()[0].contains("labels for `b.csv#p0`"));
    let client = Client::start(&folder);
    assert_eq!(client.learned()["strays"], json!([{ "name": "b.csv#p0", "found": "box/b.csv#p0" }]));
    assert_eq!(client.call("adopt", json!({}))["state"]["done"], json!(["box/b.csv#p0"]));
    assert_eq!(labels(&folder, 0), ["title", ""]);
}

#[test]
fn a_page_that_is_judged_to_have_no_label_or_link_teaches_so() {
    let (_root, folder) = folder(0);
    let form = |page: usize| {
        let (top, text) = (20 + page, if page.is_multiple_of(2) { "Ada Lovelace" } else { "1815 1852" });
        format!("p{page},200,200,q,0,{top},40,40,Name:\np{page},200,200,a,50,{top},90,40,{text}\n")
    };
    let header = "page,page_width,page_height,block,x0,y0,x1,y1,text\n";
    fs::write(folder.join("b.csv"), header.to_owned() + &(0..12).map(form).collect::<String>()).unwrap();
    let client = Client::start(&folder);
    for page in 0..10 {
        let (name, has_name) = (format!("b.csv#p{page}"), page % 2 == 0);
        client.label(&name, &["", if has_name { "name" } else { "" }]);
        client.call(
            "link",
            json!({ "page": name, "from": [], "to": if has_name { json!([["q", "a"]]) } else { json!([]) } }),
        );
    }
    let restarted = Client::start(&folder);
    restarted.learned();
    let suggested = |name: &str| {
        let page = restarted.call("page", json!({ "page": name }));
        (page["blocks"][1]["why"]["value"].clone(), page["links"].as_array().unwrap().len())
    };
    assert_eq!([suggested("b.csv#p10"), suggested("b.csv#p11")], [(json!("name"), 1), (json!(""), 0)]);
}

#[test]
fn a_tab_that_has_missed_a_renaming_saves_no_old_name_and_undoing_keeps_newer_ones() {
    let (_root, folder) = folder(5);
    let client = Client::start(&folder);
    let renamed = client.learned()["renamed"].clone();
    rename(&client, "label", "heading", Some("title"));
    let changes = json!([{ "id": "a", "from": "?", "to": "heading" }]);
    assert_eq!(
        client.call("change", json!({ "page": "b.csv#p6", "changes": changes, "renamed": renamed }))["overtaken"],
        1
    );
    client.call("name", json!({ "task": "label", "name": "stamp" }));
    assert_eq!(client.call("undo", json!({}))["state"]["tasks"]["label"]["keys"], json!(["heading", "stamp"]));
}

#[test]
fn corrected_blocks_are_exported_before_any_label() {
    let (root, folder) = folder(0);
    Client::start(&folder).call("reshape", json!({ "page": "b.csv#p0", "edit": { "remove": { "ids": ["a"] } } }));
    assert!(Client::start(&folder).call("export", json!({}))["model"].is_null());
    assert_eq!(labels(&root.path().join("pages-labelled"), 0), [""]);
}

#[test]
fn saying_that_a_labelled_page_has_no_links_calls_for_learning() {
    let (_root, folder) = folder(5);
    let client = Client::start(&folder);
    let model = client.learned()["model"].clone();
    client.call("link", json!({ "page": "b.csv#p0", "from": [], "to": [] }));
    assert_ne!(client.learned()["model"], model);
}
