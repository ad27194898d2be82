use crate::{MOLECULES, SQUARES, facts, folder, model, read};
use indubi_logic::Program;
use indubi_relational::{Task, arguments, atom};

#[test]
fn wide_predicates_are_split() {
    let task = read(&MOLECULES);
    insta::assert_snapshot!(format!("{}\n\n{}", task.skipped(), task.program()));
    assert_eq!((task.max_literals(), task.max_variables()), (Some(6), None));
    assert_eq!(&Program::parse_facts(&task.program().to_string()).unwrap(), task.program());
}

#[test]
fn each_name_of_a_task_finds_it() {
    let folder = folder(&MOLECULES);
    for name in ["", "toxic", "toxic.b", "toxic.f", "toxic.n"] {
        assert!(Task::recognises(folder.path().join(name)), "{name}");
        assert_eq!(Task::read(folder.path().join(name)).unwrap().program(), read(&MOLECULES).program());
    }
    assert!(!Task::recognises(folder.path().join("facts.pl")) && !Task::recognises(folder.path().join("other")));
}

#[test]
fn the_order_of_facts_does_not_show() {
    let mut reversed: Vec<&str> = MOLECULES[1].1.split_inclusive(").").collect();
    reversed.reverse();
    let reversed = reversed.join("\n");
    let task = read(&[MOLECULES[0], ("facts.pl", &reversed), MOLECULES[2], MOLECULES[3]]);
    assert_eq!(task.program().to_string(), read(&MOLECULES).program().to_string());
}

#[test]
fn a_repeated_constant_gets_an_object_for_each_position() {
    let task = read(&SQUARES);
    let example = &task.program().examples()[0];
    let head = &example.heads()[0];
    assert_eq!((&**example.name(), &*atom(example, head)), ("near(1,1,1,2)", "near(1,1,1,2)"));
    assert_eq!(arguments(example, head), ["1", "1", "1", "2"]);
    assert_eq!(example.objects().len(), 4);
    for fact in ["same_row(1,1#3)", "lt_row(1,1#3)=false", "lt_col(1#2,2)", "same_col(2,1#2)=false", "is_col(2)"] {
        assert!(facts(example).contains(&fact.to_owned()), "{fact}");
    }
}

#[test]
fn a_constant_in_the_head_is_a_value() {
    let task = read(&[
        (
            "zoo.b",
            ":- modeh(1, class(+animal, #class)). :- modeb(1, skin(+animal, fur)). skin(cat, fur). skin(eel, slime).",
        ),
        ("zoo.f", "class(cat, mammal)."),
        ("zoo.n", "class(eel, mammal)."),
    ]);
    let expected = ["class_2(mammal)=mammal", "is_animal(eel)", "is_class(mammal)", "skin_fur(eel)=false"];
    assert_eq!(facts(&task.program().examples()[1]), expected);
}

#[test]
fn folds_and_the_test_set_are_read() {
    let extra = [
        ("folds/toxic10.f", "toxic(m1)."),
        ("folds/toxic10.n", "toxic(m3)."),
        ("folds/toxic2.n", "toxic(m2)."),
        ("test.f", "toxic(m2)."),
        ("test.n", ""),
    ];
    let folder = folder(&[&MOLECULES[..], &extra].concat());
    let task = Task::read(folder.path().join("toxic")).unwrap();
    assert_eq!(task.folds().unwrap(), Some(vec![1, 0, 1]));
    let test = task.test_set().unwrap().unwrap();
    assert_eq!(facts(&test.program().examples()[0]), facts(&task.program().examples()[1]));
    assert_eq!(Task::read_for(&model(&task, ""), folder.path().join("test.f")).unwrap().program(), test.program());

    std::fs::write(folder.path().join("folds/toxic2.n"), "").unwrap();
    assert!(task.folds().unwrap_err().to_string().ends_with("toxic(m2) is in no fold; add it to one"));
    let plain = crate::folder(&SQUARES);
    let plain = Task::read(plain.path()).unwrap();
    assert!(plain.folds().unwrap().is_none() && plain.test_set().unwrap().is_none());
}

#[test]
fn a_model_reads_other_facts_with_its_own_descriptors() {
    let model = model(&read(&MOLECULES), "");
    let other = folder(&[("new.b", "assay(m9, ames, p). atm(m9, a1, s, 3)."), ("new.f", "toxic(m9)."), ("new.n", "")]);
    let task = Task::read_for(&model, other.path()).unwrap();
    let expected = [
        "assay_ames(m9)=p",
        "atm(m9,a1)",
        "atm_charge(a1)=3",
        "atm_element(a1)=s",
        "soluble(m9)=false",
        "some_ring(m9)=false",
    ];
    assert_eq!(facts(&task.program().examples()[0]), expected);
    let summary = "skipped link/4, ring/2, soluble/1: the model knows it, but these files do not define it";
    assert_eq!(task.skipped().to_string(), summary);
    assert!(Task::is_source_of(&model) && !Task::is_source_of(&Program::default()));
}

#[test]
fn nothing_is_dropped_in_silence() {
    let background =
        ":- modeh(1, f(+a)). :- modeh(1, g(+a)). :- modeb(1, f(+a)). :- modeb(1, p(+a)). :- modeb(1, q(+a)).
        :- modeb(1, far(+b)). :- modeb(1, first([+a|-list])). :- modeb(1, absent(+a)). :- modeb(1, cut(+a)).
        :- modeb(*, log(+a, -time, -level)). :- use_module(library(lists)). :- set(i, 3).
        :- determination(f/1, p/1), determination(f/1, far/1), determination(f/1, absent/1), determination(f/1, f/1).
        :- determination(f/1, cut/1), determination(f/1, log/3), determination(f/1, modeless/2).
        p(x). q(x). far(y). cut(X) :- p(X), !. log(x, 1, 2.5). log(x, 2, 0.5). prune(_).";
    let task = read(&[("t.b", background), ("t.f", "f(x). h(x). f(X) :- p(X)."), ("t.n", "f(z).")]);
    insta::assert_snapshot!(task.skipped());
}
