//! What `report` does on the command line. What its file looks like is checked in a browser.

use crate::support::{Desk, PAGES};

/// The start of a JPEG file, which ends before its picture does.
const TRUNCATED_SCAN: &[u8] = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00";

#[test]
fn a_truncated_scan_is_warned_of_and_its_page_is_shown() {
    let desk = Desk::with_rules();
    let outcome = desk.put("one.jpg", TRUNCATED_SCAN).run("report m.rules pages.csv -o r.html --quiet");
    let warning = "warning: one: it is shown without its scan. \
                   one.jpg: cannot be decoded: the image is truncated; copy or download it again\n";
    assert_eq!((outcome.status, &*outcome.err), (0, warning));
    assert!(desk.read("r.html").contains("3 May 1997"));
}

#[test]
fn a_report_in_its_input_folder_is_no_input() {
    let desk = Desk::with_rules();
    // A report that quotes this word looks like hOCR.
    desk.put("in/pages.csv", PAGES.replace("Gone fishing", "ocr_page"));
    let decisions = desk.ok("apply m.rules in");
    desk.ok("report m.rules in -o in/a.html");
    let first = desk.read("in/a.html");
    for inputs in ["in", "in/a.html in/pages.csv"] {
        let outcome = desk.run(&format!("report m.rules {inputs} -o in/a.html --quiet"));
        assert_eq!((outcome.status, &*outcome.err), (0, ""), "{inputs}");
        assert!(desk.read("in/a.html") == first, "{inputs}");
        assert_eq!(desk.ok(&format!("apply m.rules {inputs}")), decisions);
    }
}

#[test]
fn a_report_among_examples_leaves_them_examples() {
    let desk = Desk::with_rules();
    desk.put("in/.keep", "").ok("convert pages.csv --to facts -o in/pages.facts");
    let decisions = desk.ok("apply m.rules in");
    desk.ok("report m.rules in -o in/a.html");
    assert_eq!(desk.ok("apply m.rules in"), decisions);
}

#[test]
fn hocr_is_never_written_over() {
    let desk = Desk::with_rules();
    let hocr = "<!doctype html><html><body><div class='ocr_page' title='bbox 0 0 90 90'></div></body></html>";
    let outcome = desk.put("in/a.html", hocr).run("report m.rules in -o in/a.html");
    assert_eq!((outcome.status, &*desk.read("in/a.html")), (2, hocr));
}
