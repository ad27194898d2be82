//! A studio on made-up pages, and talking to it.

use crate::table;
use indubi::Inputs;
use indubi_studio::Studio;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::{fs, thread};
use tempfile::TempDir;

pub struct Client {
    pub host: String,
    pub query: String,
}

impl Client {
    pub fn start(folder: &Path) -> Self {
        let server = Studio::open(folder, drop).unwrap().listen(0).unwrap();
        let address = server.address();
        let (host, query) = address.trim_start_matches("http://").split_once('/').unwrap();
        thread::spawn(|| server.run());
        Self { host: host.to_owned(), query: query.to_owned() }
    }

    pub fn post(&self, target: &str, headers: &str, body: &Value) -> (u16, String) {
        let (mut stream, body, mut answer) = (TcpStream::connect(&self.host).unwrap(), body.to_string(), String::new());
        let fixed = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        stream
            .write_all(format!("POST /api/{target} HTTP/1.1\r\n{headers}\r\n{fixed}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn try_call(&self, name: &str, body: Value) -> Result<Value, String> {
        match self.post(&format!("{name}{}", self.query), &format!("Host: {}", self.host), &body) {
            (200, answer) => Ok(serde_json::from_str(&answer).unwrap()),
            (_, refusal) => Err(refusal),
        }
    }

    pub fn call(&self, name: &str, body: Value) -> Value {
        self.try_call(name, body).unwrap()
    }

    /// Labels the first blocks of a page, which it takes to be open.
    pub fn label(&self, page: &str, labels: &[&str]) -> Value {
        let changes = labels.iter().enumerate().map(|(at, to)| json!({ "block": at, "from": "?", "to": to }));
        self.call("change", json!({ "page": page, "changes": changes.collect::<Value>() }))
    }

    pub fn learned(&self) -> Value {
        std::iter::repeat_with(|| self.call("state", json!({}))).find(|state| state["learning"] == false).unwrap()
    }
}

/// Eight pages in `b.csv`, of which the first few have labels.
pub fn folder(labelled: usize) -> (TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("pages");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("b.csv"), table(0..8, |page| ["", if page < labelled { "heading" } else { "" }])).unwrap();
    (root, folder)
}

pub fn labels(folder: &Path, page: usize) -> Vec<String> {
    let pages = Inputs::new([folder]).pages().unwrap();
    pages[page].blocks().iter().map(|block| block.label().as_str().to_owned()).collect()
}
