use crate::support::{Desk, PAGES, RULES, letter, table_of};
use std::io::Read;
use std::process::Stdio;

#[test]
fn a_row_for_every_page_and_block() {
    insta::assert_snapshot!(Desk::with_rules().transcript(&[
        "apply m.rules pages.csv",
        "apply m.rules pages.csv --format csv",
        "apply m.rules pages.csv --min-score 0.8",
        "apply m.rules pages.csv --matching exact --threshold 0.99",
        "apply m.rules pages.csv --least-certain 1",
    ]));
}

#[test]
fn json_has_the_rows_of_the_csv() {
    let desk = Desk::with_rules();
    let (json, csv) = (desk.json("apply m.rules pages.csv"), desk.ok("apply m.rules pages.csv --format csv"));
    let row = |it: &serde_json::Value| {
        let [source, object, concept, value, rule] =
            ["source", "object", "concept", "value", "rule"].map(|key| it[key].as_str().unwrap());
        format!("{source},{object},{concept},{value},{:.6},{rule}", it["score"].as_f64().unwrap())
    };
    assert_eq!(json.as_array().unwrap().iter().map(row).collect::<Vec<_>>(), csv.lines().skip(1).collect::<Vec<_>>());
}

#[test]
fn the_users_text_stays_text() {
    let desk = Desk::with_rules();
    desk.put("odd.csv", "page,block,x0,y0,x1,y1\n=1+1,\"a,\"\"b\u{1b}[2J\tc\",0,0,1,1\n");
    assert!(desk.ok("apply m.rules odd.csv --format csv").contains("\n'=1+1,\"a,\"\"b\u{1b}[2J\tc\",label,"));
    assert!(desk.ok("apply m.rules odd.csv").contains("=1+1    a,\"b [2J c  label"));
}

#[test]
fn goes_on_past_a_bad_file_in_order_at_any_thread_count() {
    let desk = Desk::with_letters(40);
    desk.put("m.rules", RULES).put("letters/20.xml", "<alto><Layout>");
    let [one, four] =
        [1, 4].map(|threads| desk.run(&format!("apply m.rules letters --format csv --threads {threads}")));
    assert_eq!((one.status, &one.out, &one.err), (1, &four.out, &four.err));
    assert!(one.err.starts_with("error: letters/20.xml") && one.err.lines().count() == 1, "{}", one.err);
    let pages: Vec<_> = one.out.lines().filter(|row| row.contains(",,class,")).collect();
    assert!(pages.len() == 39 && pages.is_sorted());
}

#[test]
fn a_closed_pipe_is_quiet_and_the_files_are_still_saved() {
    let desk = Desk::with_rules();
    desk.put("in/a.csv", table_of((0..500).map(letter))).put("in/b.csv", PAGES);
    for arguments in [
        "apply m.rules in",
        "apply m.rules in --format json --write out -q",
        "convert in --to csv",
        "explain m.rules in",
    ] {
        let mut child = desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).trim()),
            (Some(0), ""),
            "{arguments}"
        );
    }
    assert!(desk.path("out/b.csv").exists());
}

#[test]
fn write_changes_only_the_labels() {
    let desk = Desk::with_rules();
    assert_eq!(desk.ok("apply m.rules pages.csv --write out"), desk.ok("apply m.rules pages.csv"));
    assert_eq!(desk.read("out/pages.csv"), PAGES.replace("4 May 1997,date", "4 May 1997,"));
    desk.put("out/pages.csv", PAGES);
    insta::assert_snapshot!(desk.transcript(&[
        "apply m.rules pages.csv --write out --least-certain 1",
        "apply m.rules pages.csv --write out --least-certain 1 --overwrite",
        "apply m.rules pages.csv --write out --resume",
        "apply m.rules out --write out",
    ]));
}
