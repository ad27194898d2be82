use crate::client::{Client, folder, labels};
use crate::table;
use indubi_studio::Studio;
use serde_json::json;
use std::fs;

#[test]
fn a_suggestion_is_no_label_and_is_scored_once_accepted() {
    let (_root, folder) = folder(5);
    let client = Client::start(&folder);
    client.learned();
    let block = &client.call("page", json!({ "page": "b.csv#p6" }))["blocks"][0];
    assert_eq!((&block["label"], &block["why"]["value"]), (&json!("?"), &json!("heading")));
    assert_eq!(labels(&folder, 6), ["", ""]);

    client.label("b.csv#p6", &["heading"]);
    assert_eq!(labels(&folder, 6), ["heading", "?"]);
    assert_eq!(client.call("next", json!({})), "b.csv#p6");
    client.label("b.csv#p6", &["heading", "body"]);
    let trials = json!([{ "page": "b.csv#p6", "right": 1, "total": 2 }]);
    assert_eq!(Client::start(&folder).learned()["trials"], trials);
}

#[test]
fn every_open_page_is_offered_once_and_a_skipped_one_last() {
    let (_root, folder) = folder(0);
    let client = Client::start(&folder);
    let first = client.call("next", json!({}));
    let mut offered = vec![client.call("next", json!({ "skip": first }))];
    while let Some(page) = offered.last().unwrap().as_str() {
        client.label(page, &["heading", ""]);
        offered.push(client.call("next", json!({})));
    }
    assert_eq!((offered.len(), &offered[7]), (9, &first));
}

#[test]
fn two_studios_on_one_folder_lose_nothing() {
    let (_root, folder) = folder(0);
    let (one, two) = (Client::start(&folder), Client::start(&folder));
    one.label("b.csv#p0", &["title"]);
    one.label("b.csv#p1", &["title", ""]);
    assert_eq!(two.label("b.csv#p0", &["heading", "body"])["overtaken"], 1);
    assert_eq!([labels(&folder, 0), labels(&folder, 1)], [["title", "body"], ["title", ""]]);

    let pin = |client: &Client, to: &str| client.call("pin", json!({ "from": "", "to": to }));
    assert_eq!(pin(&one, "% one"), json!({ "faults": [] }));
    assert_eq!(pin(&two, "% two")["newer"], "% one");
}

#[test]
fn a_subfolder_that_was_labelled_alone_can_still_be_corrected() {
    let (root, folder) = folder(0);
    Client::start(&folder).label("b.csv#p0", &["title"]);
    Client::start(root.path()).label("pages/b.csv#p0", &["title", "body"]);
    assert_eq!(labels(root.path(), 0), ["title", "body"]);
}

#[test]
fn a_rule_suggests_before_any_label_and_a_faulty_one_is_not_saved() {
    let (_root, folder) = folder(0);
    let client = Client::start(&folder);
    let faulty = client.call("pin", json!({ "from": "", "to": "% é\nlabel(X) = a :- topp(X) < 9." }));
    assert_eq!(faulty["faults"][0]["span"], json!([20, 31]));
    client.call("pin", json!({ "from": "", "to": "label(X) = heading :- top(X) < 100." }));
    client.learned();
    assert_eq!(client.call("page", json!({ "page": "b.csv#p0" }))["blocks"][0]["why"]["value"], "heading");
}

#[test]
fn the_rules_label_an_export_only_when_asked_and_never_against_the_user() {
    let (root, folder) = folder(5);
    let (client, exported) = (Client::start(&folder), root.path().join("pages-labelled"));
    client.label("b.csv#p5", &["title"]);
    client.call("export", json!({ "byRules": false }));
    assert_eq!([labels(&exported, 5), labels(&exported, 6)], [["title", "?"], ["", ""]]);
    client.call("export", json!({ "byRules": true }));
    assert_eq!([labels(&exported, 5), labels(&exported, 6)], [["title", ""], ["heading", ""]]);
    indubi::Model::open(exported.join("model.rules")).unwrap();
    assert!(Studio::open(&folder, drop).unwrap().with_export_folder(folder.join("out")).listen(0).is_err());
}

#[test]
fn an_export_counts_what_has_labels_and_advises_only_what_the_studio_can_do() {
    let (root, folder) = folder(5);
    let client = Client::start(&folder);
    let exported = client.call("export", json!({ "byRules": false }));
    assert_eq!([&exported["files"], &exported["pages"], &exported["labelled"]], [1, 8, 5]);
    fs::write(root.path().join("pages-labelled/b.csv"), "edited").unwrap();
    let refused = client.call("export", json!({ "byRules": true }));
    assert_eq!([&refused["files"], &refused["pages"]], [0, 0]);
    assert!(refused["problems"][0].as_str().unwrap().ends_with("start the studio with another --export folder"));
}

#[test]
fn documents_are_exported_with_the_users_labels_and_the_rules_for_the_rest() {
    let (root, folder) = folder(5);
    let client = Client::start(&folder);
    client.call("change", json!({ "page": "b.csv#p1", "changes": [{ "id": "a", "from": "heading", "to": "title" }] }));
    let documents = json!({ "format": "json", "isOneFile": true });
    client.call("export", json!({ "byRules": true, "documents": documents }));
    let lines = fs::read_to_string(root.path().join("pages-labelled/export/pages.jsonl")).unwrap();
    let first_label = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["blocks"][0]["label"].clone();
    assert_eq!(lines.lines().skip(1).step_by(6).map(first_label).collect::<Vec<_>>(), ["title", "heading"]);

    let documents = json!({ "format": "tei", "dropped": ["title"], "roles": { "heading": "footnote" } });
    assert_eq!(client.call("export", json!({ "documents": documents }))["files"], 8);
    assert!(root.path().join("pages-labelled/export/tei/p0.tei.xml").is_file());
}

#[test]
fn keys_stay_through_a_first_correction_and_a_restart() {
    let (_root, folder) = folder(0);
    fs::write(folder.join("b.csv"), table(0..8, |page| ["", ["a", "b", "c", ""][page % 4]])).unwrap();
    let client = Client::start(&folder);
    client.call("change", json!({ "page": "b.csv#p0", "changes": [{ "block": 0, "from": "a", "to": "_new" }] }));
    client.call("change", json!({ "page": "b.csv#p4", "changes": [{ "block": 0, "from": "a", "to": "b" }] }));
    assert_eq!(Client::start(&folder).learned()["tasks"]["label"]["keys"], json!(["a", "b", "c", "_new"]));
}

#[test]
fn the_first_notes_keep_their_keys_and_their_score() {
    let (_root, folder) = folder(5);
    let trials = r#"[{"page":"b.csv#p0","class":null,"labels":["heading","zeta"]}]"#;
    let notes = format!(r#"{{"format":1,"labels":["zeta","heading"],"trials":{trials}}}"#);
    fs::write(folder.join(".indubi-studio.json"), notes).unwrap();
    let state = Client::start(&folder).learned();
    assert_eq!(state["tasks"]["label"]["keys"], json!(["zeta", "heading"]));
    assert_eq!(state["trials"], json!([{ "page": "b.csv#p0", "right": 1, "total": 2 }]));
}

#[test]
fn a_rule_still_reads_a_column_that_is_named_like_a_role() {
    let (_root, folder) = folder(0);
    fs::write(folder.join("b.csv"), "page,x0,y0,x1,y1,order\np,0,0,9,9,1\np,0,10,9,19,2\n").unwrap();
    fs::write(folder.join("indubi-pinned.rules"), "label(X) = late :- order(X) >= 2.").unwrap();
    let client = Client::start(&folder);
    client.learned();
    assert_eq!(client.call("page", json!({ "page": "b.csv#p" }))["blocks"][1]["why"]["value"], "late");
}

#[test]
fn rules_that_cannot_be_used_are_told_of_at_the_start() {
    let (_root, folder) = folder(0);
    let warnings = |text: &[u8]| {
        fs::write(folder.join("indubi-pinned.rules"), text).unwrap();
        Studio::open(&folder, drop).unwrap().warnings().to_vec()
    };
    let misspelled = warnings(b"label(X) = a :- topp(X) < 9.");
    assert!(misspelled[0].contains("rules:1: `topp`") && misspelled[1].contains("none of its rules is used"));
    assert!(warnings(b"% Gr\xf6\xdfe")[0].ends_with("save the file as UTF-8"));
}

#[test]
fn only_its_own_page_is_answered() {
    let (_root, folder) = folder(0);
    let client = Client::start(&folder);
    let (target, host) = (format!("state{}", client.query), format!("Host: {}", client.host));
    let status = |target: &str, headers: &str| client.post(target, headers, &json!({})).0;
    assert_eq!(status(&target, &format!("{host}\r\nOrigin: http://{}", client.host)), 200);
    assert_eq!(status(&target, &format!("{host}\r\nOrigin: http://127.0.0.1:1")), 403);
    assert_eq!(status(&target, "Host: localhost.example"), 403);
    assert_eq!([status("state", &host), status("state?token=", &host)], [403, 403]);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_served() {
    let (root, folder) = folder(0);
    let page = indubi_samples::letter(0, 1);
    fs::write(folder.join("letter.xml"), indubi::formats::to_alto(&page)).unwrap();
    fs::write(root.path().join("private"), table(0..1, |_| ["", ""])).unwrap();
    for link in ["linked.csv", "letter.png", "indubi-pinned.rules"] {
        std::os::unix::fs::symlink(root.path().join("private"), folder.join(link)).unwrap();
    }
    let client = Client::start(&folder);
    assert_eq!(client.learned()["found"], 9);
    assert!(client.try_call("page", json!({ "page": "../private#p0" })).unwrap_err().contains("has no page"));
    assert!(client.try_call("picture", json!({ "page": "letter.xml" })).unwrap_err().contains("outside the folder"));
    assert!(client.try_call("rules", json!({})).unwrap_err().contains("outside the folder"));
}
