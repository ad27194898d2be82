//! Rules that read a page's document.

use crate::support::Desk;
use indubi::Inputs;
use indubi::formats::to_alto;
use indubi::layout::{Block, Describer, Description, Page, Rect};
use std::io::Write;
use std::process::Stdio;

const HEADER: &str = "page,document,page_number,page_width,page_height,block,x0,y0,x1,y1,text,label\n";
const RULES: &str = "setting description = plain.
label(X) = header :- repeats_on_nearby_pages(X).
label(X) = number :- counts_up_with_page(X).";

/// Words that differ from page to page.
fn words(seed: u32) -> String {
    let letter = |at: u32| char::from(b'a' + ((seed * 31 + at).wrapping_mul(2_654_435_761).rotate_left(at) % 26) as u8);
    (1..=17).map(|at| if at % 6 == 0 { ' ' } else { letter(at) }).collect()
}

/// A page whose top line is a running head or, on every fourth page, a heading that looks just like one.
fn rows(book: u32, number: u32, is_labelled: bool) -> String {
    let (text, label) = if number % 4 == 2 { (words(100 * book + number), "heading") } else { (words(book), "header") };
    let [label, body] = if is_labelled { [label, "body"] } else { ["", ""] };
    let (start, prose) = (format!("b{book}p{number},b{book},{number},1000,1000"), words(9000 + 50 * book + number));
    format!("{start},top,100,40,500,60,{text},{label}\n{start},body,100,100,900,{},{prose},{body}\n", 800 + number)
}

fn books(books: std::ops::Range<u32>, is_labelled: bool) -> String {
    let pages = books.flat_map(|book| (1..=12).map(move |number| rows(book, number, is_labelled)));
    HEADER.to_owned() + &pages.collect::<String>()
}

/// The pages on which a block has this label.
fn labelled(desk: &Desk, arguments: &str, label: &str) -> Vec<String> {
    let out = desk.ok(&format!("apply {arguments} --format csv"));
    let rows = out.lines().map(|line| line.split(',').collect::<Vec<_>>());
    rows.filter(|row| row[3] == label).map(|row| row[0].to_owned()).collect()
}

#[test]
fn a_running_head_is_told_from_a_heading_by_the_pages_around_it() {
    let desk = Desk::new();
    desk.put("known.csv", books(1..4, true)).put("new.csv", books(7..8, false));
    desk.ok("learn known.csv -o m.rules");
    assert_eq!(labelled(&desk, "m.rules new.csv", "heading"), ["b7p2", "b7p6", "b7p10"]);

    desk.put("loose.csv", "page,page_width,page_height,x0,y0,x1,y1,text\np,1000,1000,100,100,900,800,some more words");
    assert_eq!(labelled(&desk, "m.rules loose.csv", "body"), ["p"]);

    let outcome = desk.run("learn known.csv --ignore-column document -o alone.rules");
    assert!(!desk.read("alone.rules").contains("nearby") && !outcome.err.contains("matches no"), "{outcome}");
}

#[test]
fn folds_can_keep_documents_whole() {
    let desk = Desk::new();
    desk.put("known.csv", books(1..4, true));
    let outcome = desk.run("evaluate known.csv --group-by document");
    assert!(outcome.status == 0 && outcome.to_string().contains("3 folds"), "{outcome}");
}

fn put_volume(desk: &Desk, folder: &str, numbers: impl Iterator<Item = u32>) {
    for number in numbers {
        let block = Block::new("n", Rect::new(800.0, 40.0, 900.0, 60.0).unwrap()).with_text(number.to_string());
        desk.put(&format!("{folder}/p{number}.xml"), to_alto(&Page::new("p", Some((1e3, 1e3)), vec![block]).unwrap()));
    }
}

#[test]
fn files_are_pages_in_the_natural_order_of_their_names_at_any_thread_count() {
    let desk = Desk::new();
    put_volume(desk.put("m.rules", RULES), "all/a", 1..=30);
    put_volume(&desk, "all/b", 31..=31);
    let in_order = |numbers: &[u32]| numbers.iter().map(|it| format!("all/a/p{it}.xml")).collect::<Vec<_>>();
    for options in ["--threads 1", "--threads 3", "--write out"] {
        let expected = in_order(&(1..=30).collect::<Vec<_>>());
        assert_eq!(labelled(&desk, &format!("m.rules all {options}"), "number"), expected, "{options}");
    }
    let as_the_shell_sorts = in_order(&[10, 11, 9]).join(" ");
    assert_eq!(labelled(&desk, &format!("m.rules {as_the_shell_sorts}"), "number"), in_order(&[9, 10, 11]));
}

#[test]
fn files_that_share_a_folder_are_learned_as_a_document_only_if_three_in_a_row_count_up() {
    let learns_documents = |numbers: [u32; 6]| {
        let desk = Desk::new();
        for (at, number) in numbers.into_iter().enumerate() {
            let block = Block::new("n", Rect::new(800.0, 40.0, 900.0, 60.0).unwrap()).with_text(number.to_string());
            let page = Page::new("p", Some((1e3, 1e3)), vec![block.with_label("number")]).unwrap();
            desk.put(&format!("all/{at}.xml"), to_alto(&page));
        }
        let inputs = Inputs::new([desk.path("all")]).for_description(Description::Plain);
        let pages = inputs.pages().unwrap();
        Describer::for_training(Description::Plain, &pages).reads_documents()
    };
    assert!(learns_documents([7, 8, 9, 60, 30, 90]));
    assert!(!learns_documents([7, 8, 60, 61, 30, 90]));
}

#[test]
fn a_resumed_run_still_sees_the_pages_that_it_passes_over() {
    let desk = Desk::new();
    put_volume(desk.put("m.rules", RULES), "a", 1..=3);
    desk.ok("apply m.rules a --write out");
    std::fs::remove_file(desk.path("out/p2.xml")).unwrap();
    assert_eq!(labelled(&desk, "m.rules a --write out --resume", "number"), ["a/p2.xml"]);
}

#[cfg(unix)]
#[test]
fn a_streamed_table_out_of_order_gets_a_warning() {
    let desk = Desk::new();
    desk.put("m.rules", RULES);
    let warns = |numbers: [u32; 3]| {
        // Enough to be streamed.
        let padding = format!("pad,pad,1,1000,1000,,0,0,9,9,{},\n", "x".repeat(1 << 15)).repeat(520);
        let table = HEADER.to_owned() + &padding + &numbers.map(|number| rows(1, number, false)).concat();
        let mut command = desk.command("apply m.rules /dev/stdin --format csv");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(table.as_bytes()).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap().contains("sort the table by")
    };
    assert_eq!([warns([1, 2, 5]), warns([1, 5, 2])], [false, true]);
}

#[test]
fn a_released_description_reads_the_five_columns_as_the_users_own() {
    let desk = Desk::new();
    let table = "page,block,x0,y0,x1,y1,document,page_number,parent,links,order,link\n\
                 p,a,0,0,9,9,d,1,,b,1,yes\np,b,0,10,9,19,d,1,a,,2,no\n";
    let rules = "label(X) = first :- order(X) = 1, links(X) = b, link(X) = yes, document(X) = d, page_number(X) = 1.
                 label(X) = second :- parent(X) = a.";
    desk.put("t.csv", table);
    for setting in ["", "setting description = full.", "setting description = paper."] {
        let out = desk.put("m.rules", format!("{setting}\n{rules}")).ok("apply m.rules t.csv --format csv");
        assert!(out.contains("p,a,label,first") && out.contains("p,b,label,second"), "{setting}\n{out}");
    }
}
