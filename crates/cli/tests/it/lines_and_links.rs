//! Learning and applying the labels of lines, and links.

use crate::support::Desk;
use std::ops::Range;

const HEADER: &str = "page,page_width,page_height,block,parent,x0,y0,x1,y1,text,label,links\n";

/// A heading over a block of lines, of which one is thick, and then three questions with their answers.
fn rows(page: u32, has_answers: bool) -> String {
    let row = |id: &str, parent: &str, [x0, y0, x1, y1]: [u32; 4], text: &str, answers: [&str; 2]| {
        let [label, links] = if has_answers { answers } else { ["", ""] };
        format!("p{page},1000,1000,{id},{parent},{x0},{y0},{x1},{y1},{text},{label},{links}\n")
    };
    let mut rows = row("main", "", [100, 100, 900, 400], "", ["main", ""]);
    for line in 0..5 {
        let (top, (height, label)) =
            (100 + 60 * line, if line == page % 5 { (50, "heading") } else { (20, "default") });
        rows += &row(&format!("l{line}"), "main", [100, top, 900, top + height], "some more words", [label, ""]);
    }
    for field in 0..3 {
        let (top, answer) = (500 + 100 * field + 7 * page, format!("a{field}"));
        rows += &row(&format!("q{field}"), "", [100, top, 250, top + 30], "Name:", ["question", &answer]);
        rows += &row(&answer, "", [280, top, 500 + 9 * page, top + 30], "Ada", ["answer", ""]);
    }
    rows
}

fn table(pages: Range<u32>, has_answers: bool) -> String {
    HEADER.to_owned() + &pages.map(|page| rows(page, has_answers)).collect::<String>()
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("known.csv", table(0..10, true)).put("new.csv", table(12..13, false));
    desk
}

/// Each object with its value, for one concept.
fn decided(desk: &Desk, arguments: &str, concept: &str) -> Vec<String> {
    let out = desk.ok(&format!("apply {arguments} --format csv"));
    let rows = out.lines().map(|line| line.split(',').collect::<Vec<_>>());
    rows.filter(|row| row[2] == concept).map(|row| format!("{}={}", row[1], row[3])).collect()
}

const LINES: [&str; 5] = ["l0=default", "l1=default", "l2=heading", "l3=default", "l4=default"];
const LINKS: [&str; 3] = ["q0 a0=true", "q1 a1=true", "q2 a2=true"];

#[test]
fn one_model_decides_blocks_lines_and_links_and_writes_them_back() {
    let desk = desk();
    desk.ok("learn known.csv -o m.rules --threads 1");
    desk.ok("learn known.csv -o again.rules --threads 3");
    assert_eq!(desk.read("m.rules"), desk.read("again.rules"));
    assert_eq!(decided(&desk, "m.rules new.csv", "line_label"), LINES);
    assert_eq!(decided(&desk, "m.rules new.csv --write out", "link"), LINKS);
    assert_eq!(desk.read("out/new.csv"), table(12..13, true));

    desk.ok("convert new.csv --to page -o new.xml");
    desk.ok("apply m.rules new.xml --write xml");
    let figures = desk.ok("evaluate xml --model m.rules --format csv");
    assert!(figures.contains("line_label,heading,1,") && figures.contains("link,true,3,"), "{figures}");
    desk.ok("explain m.rules new.csv");
    desk.ok("report m.rules known.csv -o report.html");
}

#[test]
fn answers_in_the_input_never_change_a_decision() {
    let desk = desk();
    desk.ok("learn known.csv -o m.rules");
    let wrong = table(12..13, true).replace("question,a0", "answer,a2").replace("default", "heading");
    assert_eq!(desk.put("wrong.csv", wrong).ok("apply m.rules wrong.csv"), desk.ok("apply m.rules new.csv"));
}

#[test]
fn a_link_between_blocks_that_are_not_asked_about_counts_as_missed() {
    let desk = Desk::new();
    let row = |at: u32| {
        let links = ["b1 b39", ""][at.min(1) as usize];
        format!("p,b{at},0,{},100,{},{links}\n", 20 * at, 20 * at + 10)
    };
    desk.put("t.csv", "page,block,x0,y0,x1,y1,links\n".to_owned() + &(0..40).map(row).collect::<String>());
    desk.put(
        "m.rules",
        "setting description = plain.\nlink(A, B) :- rank_from_top(A) = 1, gap_down(A, B) in [0 .. 20].",
    );
    let figures = desk.ok("evaluate t.csv --model m.rules --format csv");
    assert!(figures.contains("link,true,2,1,1,"), "{figures}");
}

#[test]
fn the_passes_share_a_cap_and_each_can_be_left_out() {
    let desk = desk();
    let concepts = |options: &str| {
        desk.ok(&format!("learn known.csv -o m.rules {options}"));
        let model = desk.json("check m.rules");
        let names = model["concepts"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned());
        (names.collect::<Vec<_>>().join(" "), model["clauses"].as_u64().unwrap())
    };
    let (names, clauses) = concepts("--max-rules 6");
    assert!(names == "label line_label link" && clauses <= 6, "{names} {clauses}");
    assert_eq!(concepts("--ignore-column links").0, "label line_label");
    assert_eq!(concepts("--concept link").0, "link");
    assert_eq!(decided(&desk, "m.rules new.csv", "link"), LINKS);
}

#[test]
fn lines_can_take_the_place_of_their_blocks() {
    let desk = desk();
    desk.ok("learn known.csv --unit line --concept label -o m.rules");
    assert!(desk.read("m.rules").contains("setting unit = line."));
    assert_eq!(decided(&desk, "m.rules new.csv", "label")[..5], LINES);
}

#[test]
fn rows_can_have_their_text_and_box_and_the_text_stays_text() {
    let desk = Desk::with_rules();
    desk.put("one.csv", "page,block,x0,y0,x1,y1,kind,text\np,b,1,2,30,40,image,\"=SUM(1,2)\"");
    let out = desk.ok("apply m.rules one.csv --with-text --format csv");
    assert!(out.starts_with("source,object,concept,value,score,rule,x0,y0,x1,y1,text\n"), "{out}");
    assert!(out.contains(",1,2,30,40,\"'=SUM(1,2)\"\n"), "{out}");
}

#[test]
fn rules_for_links_that_name_no_description_are_told_what_they_need() {
    let desk = desk();
    let rules = "label(X) = question :- ends_with(X) = colon.\nlink(Q, A) :- label(Q) = question, just_left(Q, A).";
    let outcome = desk.put("m.rules", rules).run("apply m.rules new.csv");
    assert!(outcome.err.contains("to decide `link` on pages, add `setting description = plain.`"), "{outcome}");
    desk.put("m.rules", format!("setting description = plain.\n{rules}"));
    assert_eq!(decided(&desk, "m.rules new.csv", "link"), LINKS);
}

#[test]
fn a_blocks_descriptor_that_is_asked_of_a_line_gets_a_warning() {
    let rules = "setting description = plain.
                 line_label(L) = short :- width(L) <= 300, in_block(L, B), height(B) >= 9, line_height(L) >= 9.
                 label(X) = first :- line_number(X) = 1.";
    let said = desk().put("m.rules", rules).run("check m.rules").err;
    let warnings: Vec<&str> = said.lines().filter(|line| line.starts_with("warning")).collect();
    let expected = [
        "warning: m.rules:2: `width` is of blocks, and `width(L) <= 300` asks it of a line; did you mean `line_width`?",
        "warning: m.rules:3: `line_number` is of lines, and `line_number(X) = 1` asks it of a block; reach the other \
         with `in_block(L, B)`",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn that_alto_has_no_place_for_links_is_said_once() {
    let desk = Desk::with_letters(3);
    desk.put("m.rules", "setting description = plain.\nlink(A, B) :- just_above(A, B).");
    let said = desk.run("apply m.rules letters --write done").err;
    assert_eq!(said.matches("ALTO has no place for links").count(), 1, "{said}");
    assert!(said.contains("letters/00.xml, and 2 more pages: ALTO has no place"), "{said}");
}
