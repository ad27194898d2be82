//! Finding the files, each page once.

use crate::alto::ALTO;
use crate::json::{COCO, DOCLING, STUDIO};
use crate::ocr::{HOCR, TSV};
use crate::page_xml::PAGE;
use indubi_formats::{Cause, Source, discover};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

fn tree(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    root
}

fn sources(root: &TempDir, inputs: &[&str]) -> Vec<Source> {
    let inputs: Vec<PathBuf> = inputs.iter().map(|input| root.path().join(input)).collect();
    discover(&inputs).map(Result::unwrap).collect()
}

fn found(root: &TempDir, inputs: &[&str]) -> Vec<PathBuf> {
    sources(root, inputs).iter().map(|source| source.relative().to_owned()).collect()
}

fn paths<const N: usize>(names: [&str; N]) -> [PathBuf; N] {
    names.map(PathBuf::from)
}

#[test]
fn walks_in_order_past_hidden_and_unknown_files() {
    let names = ["z.XML", "b/c.json", "a.facts", ".git/x.xml", "._z.xml", "~$t.csv", "notes.txt", "a.png"];
    let root = tree(&names.map(|name| (name, "")));
    assert_eq!(found(&root, &[""]), paths(["a.facts", "a.png", "b/c.json", "z.XML"]));
    assert!(sources(&root, &[""]).iter().map(Source::is_facts).eq([true, false, false, false]));
}

#[test]
fn a_foreign_file_has_no_pages_in_a_folder_and_is_an_error_by_name() {
    let files = [
        ("mets.xml", "<!-- <alto> --><m:mets>"),
        ("a.json", "[1]"),
        ("b.csv", "page,notes\n1,x"),
        ("c.html", "<html>"),
    ];
    let root = tree(&files);
    assert!(sources(&root, &[""]).iter().map(|source| source.pages().unwrap().len()).eq([0; 4]));
    for (name, _) in files {
        assert!(matches!(sources(&root, &[name])[0].pages().unwrap_err().cause(), Cause::UnknownFormat));
    }
}

#[test]
fn a_broken_or_missing_file_is_an_error_wherever_it_is() {
    let root = tree(&[
        ("a.xml", &ALTO[..20]),
        ("b.xml", ""),
        ("c.png", "text"),
        ("d.json", &COCO[..99]),
        ("e.hocr", "<html>"),
    ]);
    assert!(
        sources(&root, &[""])
            .iter()
            .map(|source| source.pages().is_err_and(|error| error.path() == source.path()))
            .eq([true; 5])
    );
    let missing = root.path().join("missing");
    assert_eq!(discover(std::slice::from_ref(&missing)).next().unwrap().unwrap_err().path(), missing);
}

#[test]
fn a_scan_that_a_file_describes_is_its_image_and_no_source() {
    let table = "page,x0,y0,x1,y1\na,0,0,1,1\n";
    for (file, content, scan) in [
        ("v1.2.tsv", &TSV[..TSV.rfind("1\t2\t0").unwrap()], "v1.2.tif"),
        ("b.alto.xml", ALTO, "b.JPG"),
        ("other.xml", ALTO, "a.tif"),
        ("page/b.xml", PAGE, "b.jpg"),
        ("xml/b.xml", PAGE, "images/a.png"),
        ("result.json", &COCO.replace("a.png", "train/a.png"), "train/a.png"),
        ("annotations/all.json", COCO, "images/a.png"),
        ("export.json", STUDIO, "a.png"),
        ("blocks.csv", table, "a.jpeg"),
    ] {
        let root = tree(&[(file, content), (scan, ""), ("zz.png", "")]);
        assert_eq!(found(&root, &[""]), paths([file, "zz.png"]));
        for input in ["", file] {
            assert_eq!(
                sources(&root, &[input])[0].pages().unwrap()[0].image(),
                Some(&*root.path().join(scan)),
                "{file}"
            );
        }
    }
}

#[test]
fn a_pdf_that_docling_describes_is_passed_over_unless_it_is_named() {
    let root = tree(&[("a.pdf", ""), ("out.json", DOCLING)]);
    assert_eq!(found(&root, &[""]), paths(["out.json"]));
    assert_eq!(found(&root, &["", "a.pdf"]), paths(["out.json", "a.pdf"]));
}

#[test]
fn a_scan_is_not_lost_to_its_metadata() {
    // Files are told by their content, so any page file can stand in for the scan.
    let root = tree(&[("a.xml", "<mix/>"), ("a.tif", PAGE)]);
    let pages: Vec<_> = sources(&root, &[""]).iter().flat_map(|source| source.pages().unwrap()).collect();
    assert!(pages.iter().map(|page| page.file().unwrap()).eq([root.path().join("a.tif")]));
}

#[cfg(unix)]
#[test]
fn each_file_comes_once_however_it_is_reached() {
    let root = tree(&[("d/a.xml", ""), ("d/sub/b.xml", "")]);
    for (link, target) in [("d/copy.xml", "a.xml"), ("d/sub/loop", ".."), ("e", "d")] {
        std::os::unix::fs::symlink(target, root.path().join(link)).unwrap();
    }
    assert_eq!(found(&root, &["d/sub/b.xml", "d", "e", "d/../d/a.xml"]), paths(["b.xml", "a.xml"]));
}

#[test]
fn outputs_never_collide() {
    let root =
        tree(&[("x/v/a.xml", ""), ("y/v/a.xml", ""), ("z/v/A.xml", ""), ("h/a.hocr", HOCR), ("h/a.hocr.xml", PAGE)]);
    assert_eq!(found(&root, &["x/v", "y/v/a.xml", "z/v"]), paths(["a.xml", "v/a.xml", "v-2/A.xml"]));
    let saved =
        |source: &Source| source.relabel(&source.pages().unwrap()).unwrap().files().next().unwrap().0.to_owned();
    assert!(sources(&root, &["h"]).iter().map(saved).eq(paths(["a.hocr.xml", "h/a.hocr.xml"])));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let root = tree(&[("a.xml", ALTO)]);
    fs::File::options().write(true).open(root.path().join("a.xml")).unwrap().set_len(129 << 20).unwrap();
    assert!(matches!(sources(&root, &[""])[0].pages().unwrap_err().cause(), Cause::Limit { limit: 128, .. }));
}
