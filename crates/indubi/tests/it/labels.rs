use crate::support::{TABLE, labels, put, put_letter};
use indubi::formats::{Lines, Reading, to_alto, to_page_xml};
use indubi::layout::{Block, Description, Link, Page, Rect, Revision};
use indubi::{Event, Inputs, Labels, Notices, OutputFolder};
use std::fs;
use std::path::Path;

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
    for (text, cause) in [(r#"{"format": 3, "pages": 7}"#, "in format 3"), (r#"{"format": 1, "pages": {"#, "damaged")] {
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

/// A form of three blocks, of which the first has two lines.
const FORM: &str = "page,page_width,page_height,block,parent,x0,y0,x1,y1,text,ink
p,100,100,q,,0,0,40,20,Name and rank,red
p,100,100,q1,q,0,0,40,10,Name,
p,100,100,q2,q,0,10,40,20,and rank,
p,100,100,a,,50,0,90,20,Ada,blue
p,100,100,z,,0,80,90,90,Signed,blue
";

fn whole(folder: &Path) -> Page {
    Inputs::new([folder]).for_description(Description::Plain).pages().unwrap().remove(0)
}

fn line_labels(page: &Page) -> Vec<&str> {
    page.lines().map(|line| line.label().as_str()).collect()
}

/// With a labelled line and a link.
fn annotated(page: Page) -> Page {
    let page = page.with_line_labels(|at, _| if at == 0 { "first" } else { "" }.into()).with_links([Link::new(0, 1)]);
    [Revision::Labels, Revision::LineLabels, Revision::Links].into_iter().fold(page, Page::with_revision)
}

#[test]
fn lines_and_links_are_kept_in_a_later_format_and_outlive_a_record_of_labels_alone() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "t.csv", FORM);
    let format = || fs::read_to_string(folder.path().join(Labels::FILE_NAME)).unwrap()[..12].to_owned();
    let mut saved = Labels::open(folder.path()).unwrap();
    saved.revise([&whole(folder.path()).with_revision(Revision::Labels)]).unwrap();
    assert_eq!(format(), r#"{"format": 1"#);
    saved.revise([&annotated(whole(folder.path()))]).unwrap();
    assert_eq!(format(), r#"{"format": 2"#);

    let without_lines = Inputs::new([folder.path()]).with_reading(Reading::structured()).pages().unwrap().remove(0);
    saved.record(&without_lines.with_labels(|_, _| "field".into())).unwrap();
    let page = whole(folder.path());
    assert_eq!((line_labels(&page), page.links()), (vec!["first", ""], vec![Link::new(0, 1)]));
    assert_eq!(labels(&page), ["field"; 3]);
    let as_blocks = Inputs::new([folder.path()]).with_reading(Reading::structured().with_lines(Lines::AsBlocks));
    assert_eq!(labels(&as_blocks.pages().unwrap()[0]), ["first", "", "field", "field"]);
}

#[test]
fn lines_and_links_follow_the_boxes_when_ids_change() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "t.csv", FORM);
    Labels::open(folder.path()).unwrap().revise([&annotated(whole(folder.path()))]).unwrap();
    put(folder.path(), "t.csv", FORM.replace(",q", ",r").replace(",a,,50", ",b,,52"));
    let page = whole(folder.path());
    assert_eq!((line_labels(&page), page.blocks()[0].links()), (vec!["first", ""], &["b".to_owned()][..]));
}

#[test]
fn lines_that_were_labelled_as_blocks_keep_their_labels() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "t.csv", FORM);
    let rows = Inputs::new([folder.path()]).pages().unwrap().remove(0);
    Labels::open(folder.path()).unwrap().record(&rows.with_labels(|_, block| block.id().into())).unwrap();
    let page = whole(folder.path());
    assert_eq!(labels(&page), ["q", "a", "z"]);
    assert_eq!(line_labels(&page), ["q1", "q2"]);
}

#[test]
fn revised_blocks_are_read_back_whole_and_saved_in_each_format() {
    let root = tempfile::tempdir().unwrap();
    put(root.path(), "form/t.csv", FORM);
    let form = whole(&root.path().join("form"));
    put(root.path(), "alto/t.xml", to_alto(&form));
    put(root.path(), "pagexml/t.xml", to_page_xml(&form));
    for name in ["form", "alto", "pagexml"] {
        let (folder, out) = (root.path().join(name), root.path().join(format!("{name}-out")));
        let page = whole(&folder);
        let drawn = Block::new("drawn", Rect::new(0.0, 40.0, 50.0, 60.0).unwrap()).with_label("stamp");
        let blocks = [&page.blocks()[..2], &[drawn]].concat();
        let page = annotated(page.with_revised_blocks(blocks).unwrap());
        Labels::open(&folder).unwrap().revise([&page]).unwrap();
        assert_eq!(whole(&folder), page, "{name}");

        // These inputs read no lines, and the saved file must have them all the same.
        let inputs = Inputs::new([&folder]).with_reading(Reading::structured());
        let watch = |event| assert!(!matches!(event, Event::Failed(_)), "{event:?}");
        OutputFolder::new(&out).relabel(&inputs, |page| Ok((page, ())), watch).unwrap();
        let saved = whole(&out);
        assert_eq!(saved.blocks().iter().map(Block::id).collect::<Vec<_>>(), ["q", "a", "drawn"], "{name}");
        assert_eq!((labels(&saved)[2], &line_labels(&saved)[..2]), ("stamp", &["first", ""][..]), "{name}");
        assert_eq!(saved.links(), [Link::new(0, 1)], "{name}");
    }
}

#[test]
fn labels_of_a_moved_file_give_a_warning_until_they_follow_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = put_letter(folder.path(), "a#1.xml", 0);
    let mut saved = Labels::open(folder.path()).unwrap();
    saved.record(&whole(folder.path()).with_class("mine")).unwrap();
    let warnings = || {
        let notices = Notices::default();
        Inputs::new([folder.path()]).with_notices(&notices).pages().unwrap();
        notices.take().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(warnings(), [""; 0]);
    fs::create_dir(folder.path().join("box")).unwrap();
    fs::rename(file, folder.path().join("box/a#1.xml")).unwrap();
    assert!(warnings()[0].contains("it has labels for `a#1.xml`, but no such file is there"));
    saved.transfer("a#1.xml", &whole(folder.path())).unwrap();
    assert_eq!((whole(folder.path()).class().as_str(), warnings().len()), ("mine", 0));
}

#[test]
fn a_block_that_lies_where_none_was_labelled_is_not_judged_and_the_user_is_told() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "t.csv", TABLE);
    let page = whole(folder.path()).with_labels(|at, _| ["", "note"][at].into());
    Labels::open(folder.path()).unwrap().record(&page).unwrap();
    put(folder.path(), "t.csv", TABLE.replace("0,20,10,30", "0,60,10,70"));
    let notices = Notices::default();
    assert_eq!(labels(&Inputs::new([folder.path()]).with_notices(&notices).pages().unwrap()[0]), ["", "?"]);
    assert!(notices.take()[0].to_string().contains("its blocks have changed since it was labelled"));
}
