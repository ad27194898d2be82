use crate::support::{TABLE, labels, put, put_letter};
use indubi::{Inputs, Labels};
use std::fs;

#[test]
fn recorded_labels_are_seen_from_above_and_below_and_leave_the_files_alone() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("box");
    let files = [put_letter(&folder, "v1/a.xml", 0), put(&folder, "v1/t.csv", TABLE)];
    let before = files.each_ref().map(|file| fs::read(file).unwrap());
    let mut saved = Labels::open(&folder).unwrap();
    for page in Inputs::new([&folder]).pages().unwrap() {
        saved.record(&page.with_class("mine").with_labels(|at, _| if at == 0 { "first" } else { "?" }.into())).unwrap();
    }
    for input in [root.path(), &folder, &folder.join("v1"), &files[0], &folder.join("../box/v1/t.csv")] {
        for page in Inputs::new([input]).pages().unwrap() {
            assert_eq!((page.class().as_str(), &labels(&page)[..2]), ("mine", &["first", "?"][..]), "{input:?}");
        }
    }
    assert_eq!(files.each_ref().map(|file| fs::read(file).unwrap()), before);

    let moved = root.path().join("moved");
    fs::rename(&folder, &moved).unwrap();
    let page = Inputs::new([moved.join("v1/t.csv")]).pages().unwrap().remove(0);
    assert_eq!(labels(&page), ["first", "?"]);
    Labels::open(&moved).unwrap().forget(&page).unwrap();
    assert_eq!(labels(&Inputs::new([moved.join("v1/t.csv")]).pages().unwrap()[0]), ["", ""]);
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    (0..8).for_each(|at| _ = put_letter(folder.path(), &format!("{at}.xml"), at));
    let pages = Inputs::new([folder.path()]).pages().unwrap();
    let stale = Labels::open(folder.path()).unwrap();
    std::thread::scope(|scope| pages.iter().for_each(|page| _ = scope.spawn(|| stale.clone().record(page).unwrap())));
    let saved = Labels::open(folder.path()).unwrap();
    assert!(saved.len() == 8 && pages.iter().all(|page| saved.contains(page)));
}

#[test]
fn labels_follow_the_boxes_when_ids_change() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "t.csv", TABLE);
    let page = Inputs::new([folder.path()]).pages().unwrap().remove(0);
    let page = page.with_labels(|at, _| ["title", "note"][at].into());
    Labels::open(folder.path()).unwrap().record(&page).unwrap();
    put(
        folder.path(),
        "t.csv",
        "page,page_width,page_height,block,x0,y0,x1,y1\np,100,100,wide,0,21,10,30\np,100,100,narrow,0,0,88,10\n",
    );
    assert_eq!(labels(&Inputs::new([folder.path()]).pages().unwrap()[0]), ["note", "title"]);
}

#[test]
fn a_newer_or_damaged_file_is_refused_once_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    (0..3).for_each(|at| _ = put_letter(folder.path(), &format!("v{at}/a.xml"), at));
    let page = Inputs::new([folder.path()]).pages().unwrap().remove(0);
    let mut opened = Labels::open(folder.path()).unwrap();
    for (text, cause) in [(r#"{"format": 2, "pages": 7}"#, "in format 2"), (r#"{"format": 1, "pages": {"#, "damaged")] {
        let path = put(folder.path(), Labels::FILE_NAME, text);
        let error = Inputs::new([folder.path()]).load().unwrap_err().to_string();
        assert!(error.contains(Labels::FILE_NAME) && error.contains(cause) && error.lines().count() == 1, "{error}");
        assert!(opened.record(&page).is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_page_that_nobody_opened_is_no_reject() {
    let folder = tempfile::tempdir().unwrap();
    (0..2).for_each(|at| _ = put_letter(folder.path(), &format!("{at}.xml"), at));
    let pages = || Inputs::new([folder.path()]).pages().unwrap();
    Labels::open(folder.path()).unwrap().record(&pages().remove(0).with_class("mine")).unwrap();
    assert_eq!(pages().iter().map(|page| page.class().as_str()).collect::<Vec<_>>(), ["mine", "?"]);
}
