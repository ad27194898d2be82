//! No command loses what a person has made.

use crate::support::{Desk, PAGES};

#[test]
fn every_output_file_is_replaced_only_while_it_is_unedited() {
    for (command, output) in [
        ("convert pages.csv --to csv", "blocks.csv"),
        ("convert pages.csv --to facts", "pages.facts"),
        ("convert pages.csv --to prolog", "pages.pl"),
        ("convert m.rules --to prolog", "m.pl"),
        ("convert one.csv --to alto", "one.xml"),
        ("report m.rules pages.csv", "report.html"),
    ] {
        let desk = Desk::with_rules();
        let (command, backup) = (format!("{command} -o {output} --quiet"), format!("{output}.bak"));
        for logo in ["logo", "logo", "emblem"] {
            let pages = PAGES.replace("logo", logo);
            desk.put("m.rules", desk.read("m.rules").replace("logo", logo)).put("pages.csv", &pages);
            let outcome = desk.put("one.csv", &pages[..pages.find("two").unwrap()]).run(&command);
            assert_eq!((outcome.status, &*outcome.err, desk.path(&backup).exists()), (0, "", false), "{command}");
        }
        let fresh = desk.read(output);
        assert!(fresh.contains("emblem"), "{command}");
        let outcome = desk.put(output, "my work").run(&command);
        let warning = format!("warning: {output} was edited or not written by indubi, so it is kept as {backup}\n");
        assert_eq!((outcome.status, outcome.err), (0, warning));
        assert_eq!((desk.read(&backup), desk.read(output)), ("my work".into(), fresh));
    }
}

#[test]
fn a_partial_result_replaces_no_whole_one() {
    let desk = Desk::new();
    desk.put("in/a.csv", PAGES)
        .put("in/b.csv", "page,x0,y0,x1,y1\nthree,0,0,1,1\n")
        .ok("convert in --to csv -o all.csv");
    let whole = desk.read("all.csv");
    desk.put("in/b.csv", "page,x0,y0,x1,y1\nthree,0,0,1,x\n");
    insta::assert_snapshot!(desk.transcript(&["convert in --to csv -o all.csv", "convert in --to csv -o new.csv"]));
    assert_eq!(["all.csv", "all.csv.partial", "new.csv"].map(|name| desk.read(name)), [&*whole, PAGES, PAGES]);

    desk.put("in/a.csv", PAGES.replace("logo", "emblem")).run("convert in --to csv -o new.csv");
    desk.run("convert in --to csv -o all.csv --overwrite");
    assert!(desk.read("new.csv").contains("emblem") && desk.read("all.csv") == desk.read("new.csv"));
}

#[test]
fn a_model_that_is_cut_off_early_does_not_cost_a_good_one() {
    let desk = Desk::with_letters(6);
    desk.ok("learn letters -o m.rules");
    let good = desk.read("m.rules");
    let outcome = desk.run("learn letters -o m.rules --time-limit 0.000001 --quiet");
    assert!(outcome.status == 1 && outcome.err.contains("m.rules stays as it was"), "{outcome}");
    assert_eq!(desk.read("m.rules"), good);

    desk.put("mine.rules", "label(X) = logo :- kind(X) = image.");
    let outcome = desk.run("learn letters --from mine.rules -o m.rules --time-limit 0.000001 --quiet");
    assert!(outcome.status == 0 && outcome.err.contains("unfinished model, so it is kept as m.rules.bak"), "{outcome}");
    assert_eq!(desk.read("m.rules.bak"), good);
}

#[test]
fn given_labels_are_counted_and_can_be_kept() {
    let desk = Desk::with_rules();
    let given =
        PAGES.replace("1997,date\none", "1997,Heading\none").replace(",,logo", ",,").replace("one,letter", "one,bill");
    desk.put("pages.csv", format!("{given}three,,1000,1000,b1,50,40,400,120,image,,\n"));
    let runs = ["apply m.rules pages.csv --write new", "apply m.rules pages.csv --write kept --keep-labels"];
    let [new, kept] = runs.map(|arguments| desk.run(arguments));
    insta::assert_snapshot!(format!("{}\n{}", new.err, kept.err));
    assert_eq!(new.out, kept.out);
    let expected =
        format!("{}three,letter,1000,1000,b1,50,40,400,120,image,,logo\n", given.replace("image,,", "image,,logo"));
    assert_eq!(desk.read("kept/pages.csv"), expected);
}

#[test]
fn a_conversion_says_once_what_it_drops() {
    let desk = Desk::with_letters(3);
    desk.put(
        "a.hocr",
        "<html><div class='ocr_page'><span class='ocr_line' title='bbox 0 0 9 9'>Hi</span></div></html>",
    );
    desk.put("m.rules", "label(X) = a :- width(X) > 1.");
    let lines = "the lines within blocks are not written, only their text; keep the original\n";
    for to in ["csv", "facts"] {
        let said = desk.run(&format!("convert letters --to {to}")).err;
        assert!(said.starts_with(&format!("note: letters/00.xml, and 2 more pages: {lines}")), "{said}");
    }
    for keeping in ["convert letters --to csv --lines", "convert letters --to page -o out"] {
        let said = desk.run(keeping).err;
        assert!(!said.contains(lines), "{keeping}: {said}");
    }
    let said = desk.run("apply m.rules letters a.hocr --write done").err;
    assert!(said.starts_with(&format!("note: a.hocr: {lines}")), "{said}");
}
