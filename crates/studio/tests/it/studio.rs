use crate::table;
use indubi::Inputs;
use indubi_studio::Studio;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::{fs, thread};
use tempfile::TempDir;

struct Client {
    host: String,
    query: String,
}

impl Client {
    fn start(folder: &Path) -> Self {
        let server = Studio::open(folder, drop).unwrap().listen(0).unwrap();
        let address = server.address();
        let (host, query) = address.trim_start_matches("http://").split_once('/').unwrap();
        thread::spawn(|| server.run());
        Self { host: host.to_owned(), query: query.to_owned() }
    }

    fn post(&self, target: &str, headers: &str, body: &Value) -> (u16, String) {
        let (mut stream, body, mut answer) = (TcpStream::connect(&self.host).unwrap(), body.to_string(), String::new());
        let fixed = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        stream
            .write_all(format!("POST /api/{target} HTTP/1.1\r\n{headers}\r\n{fixed}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn try_call(&self, name: &str, body: Value) -> Result<Value, String> {
        match self.post(&format!("{name}{}", self.query), &format!("Host: {}", self.host), &body) {
            (200, answer) => Ok(serde_json::from_str(&answer).unwrap()),
            (_, refusal) => Err(refusal),
        }
    }

    fn call(&self, name: &str, body: Value) -> Value {
        self.try_call(name, body).unwrap()
    }

    /// Labels the first blocks of a page, which it takes to be open.
    fn label(&self, page: &str, labels: &[&str]) -> Value {
        let changes = labels.iter().enumerate().map(|(at, to)| json!({ "block": at, "from": "?", "to": to }));
        self.call("change", json!({ "page": page, "changes": changes.collect::<Value>() }))
    }

    fn learned(&self) -> Value {
        std::iter::repeat_with(|| self.call("state", json!({}))).find(|state| state["learning"] == false).unwrap()
    }
}

/// Eight pages in `b.csv`, of which the first few have labels.
fn folder(labelled: usize) -> (TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("pages");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("b.csv"), table(0..8, |page| ["", if page < labelled { "heading" } else { "" }])).unwrap();
    (root, folder)
}

fn labels(folder: &Path, page: usize) -> Vec<String> {
    let pages = Inputs::new([folder]).pages().unwrap();
    pages[page].blocks().iter().map(|block| block.label().as_str().to_owned()).collect()
}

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
