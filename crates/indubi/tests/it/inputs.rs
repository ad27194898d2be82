use crate::support::{TABLE, letter, put, put_letter, table_of};
use indubi::{Data, Error, Inputs};

#[test]
fn loading_names_every_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    put_letter(folder.path(), "b.xml", 0);
    let bad =
        [put(folder.path(), "a.xml", "<alto><Layout>"), put(folder.path(), "c.csv", "page,x0,y0,x1,y1\np,9,0,1,1\n")];
    let Err(Error::Several(errors)) = Inputs::new([folder.path(), &folder.path().join("gone")]).load() else {
        panic!()
    };
    assert_eq!(errors.len(), 3);
    assert!(errors.iter().zip(bad).all(|(error, path)| error.to_string().starts_with(&*path.to_string_lossy())));
}

#[test]
fn streaming_agrees_with_loading() {
    let folder = tempfile::tempdir().unwrap();
    (0..40).for_each(|at| _ = put_letter(folder.path(), &format!("{}/{at}.xml", at % 3), at));
    // Large enough for its pages to be shared among the threads.
    let table = table_of((0..600).map(letter));
    assert!(table.len() > 1 << 19);
    put(folder.path(), "1/many.csv", table);
    let inputs = Inputs::new([folder.path()]).with_class_from_folder(true);
    assert_eq!(inputs.map_pages(&Ok).collect::<Result<Vec<_>, _>>().unwrap(), inputs.pages().unwrap());
}

#[test]
fn classes_come_from_folders() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["bills/a.xml", "letters/page/b.xml", "Rejects/c.xml"] {
        put_letter(folder.path(), name, 0);
    }
    let pages = Inputs::new([folder.path()]).with_class_from_folder(true).pages().unwrap();
    assert_eq!(pages.iter().map(|page| page.class().as_str()).collect::<Vec<_>>(), ["", "bills", "letters"]);
}

#[test]
fn facts_files_join_unless_they_disagree() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "a.facts", "descriptor size/1 : ordinal {s, m}. one: f(a) :- size(a) = s.");
    put(folder.path(), "b.facts", "descriptor size/1 : ordinal {s, m}. two: f(a) = false :- size(a) = m.");
    let inputs = Inputs::new([folder.path()]);
    assert!(matches!(inputs.load().unwrap(), Data::Examples(it) if it.as_slice().len() == 2));
    put(folder.path(), "c.facts", "descriptor size/1 : ordinal {m, s}. three: f(a) :- size(a) = m.");
    assert!(inputs.load().unwrap_err().to_string().contains("c.facts: another file declares `size` differently"));
}

#[test]
fn pages_and_examples_do_not_mix() {
    let folder = tempfile::tempdir().unwrap();
    let (facts, table) = (put(folder.path(), "a.facts", "f(a) :- g(a)."), put(folder.path(), "t.csv", TABLE));
    for paths in [[&facts, &table], [&table, &facts]] {
        assert!(Inputs::new(paths).load().unwrap_err().to_string().ends_with("give one kind at a time"));
    }
}

#[test]
fn an_input_is_known_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let (table, model) = (put(folder.path(), "in/t.csv", TABLE), put(folder.path(), "in/m.rules", ""));
    let inputs = Inputs::new([folder.path().join("in/../in")]);
    assert!(inputs.includes(&table) && !inputs.includes(model) && !inputs.includes(folder.path().join("in/new.csv")));
    let task = [("exs.pl", "pos(f(a))."), ("bk.pl", "g(a).")]
        .map(|(name, text)| put(folder.path(), &format!("task/{name}"), text));
    assert!(Inputs::new([&task[0]]).includes(&task[1]));
}
