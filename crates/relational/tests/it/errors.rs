use crate::{MOLECULES, folder, model, read};
use indubi_relational::{Task, to_prolog};

#[test]
fn errors_give_the_file_the_place_and_a_remedy() {
    let deep = format!("p({}a{}).", "f(".repeat(300), ")".repeat(300));
    let backgrounds = [
        "p(a).\np(b)\np(c).",
        "p('a).",
        "p(a, .",
        "/* p(a).",
        ":- [absent].",
        "p(a) :- q(a)\nr(a) :- q(a).",
        "p(‘a’).",
        &deep,
        "q(z).",
    ];
    let tasks = backgrounds.iter().map(|text| vec![("t.b", *text), ("t.f", "f(a)."), ("t.n", "")]).chain([
        vec![("t.b", "p(a)."), ("t.f", ""), ("t.n", "")],
        vec![("t.b", "p(a)."), ("t.f", "f."), ("t.n", "")],
        vec![("t.b", "p(a).")],
        vec![("t.b", ""), ("t.f", ""), ("u.b", ""), ("u.f", "")],
        vec![("exs.pl", "pos(f(a)).")],
        vec![("bk.pl", "p(a)."), ("exs.pl", "f(a).")],
        vec![("bk.pl", "p(a)."), ("exs.pl", "pos(f(a))."), ("bias.pl", "max_body(3)\nmax_vars(3).")],
        vec![("notes.txt", "")],
    ]);
    let messages = tasks.map(|files| {
        let folder = folder(&files);
        let message =
            Task::read(folder.path()).unwrap_err().to_string().replace(folder.path().to_str().unwrap(), "task");
        message.replace('\\', "/").replace("The system cannot find the file specified.", "No such file or directory")
    });
    insta::assert_snapshot!(messages.collect::<Vec<_>>().join("\n"));
}

#[test]
fn files_may_include_each_other() {
    let task = read(&[("t.b", ":- [a]."), ("a.pl", ":- ['t.b']. p(x)."), ("t.f", "f(x)."), ("t.n", "f(y).")]);
    assert_eq!(crate::facts(&task.program().examples()[1]), ["p(y)=false"]);
}

#[test]
fn a_damaged_setting_is_named() {
    let (task, folder) = (read(&MOLECULES), folder(&MOLECULES));
    let damages = [
        ("meaning_atm", "facts(atm("),
        ("meaning_atm", "facts(atm(head(atom), +atom, _, _))"),
        ("meaning_atm", "closed(atm(+mol, +atom, _, _))"),
        ("link_1", "atm(-mol, -atom, _, _)"),
        ("target", "toxic"),
        ("world", "flat"),
    ];
    for (setting, text) in damages {
        let mut model = model(&task, "");
        model.set(setting, text);
        for error in [Task::read_for(&model, folder.path()).unwrap_err(), to_prolog(&model).unwrap_err()] {
            assert!(error.to_string().starts_with(&format!("the model's setting `{setting}`")), "{error}");
        }
    }
}

#[test]
fn a_head_that_repeats_itself_cannot_multiply_facts_without_end() {
    let (types, constants) = (["+t"; 12].join(","), ["a"; 12].join(","));
    let background = format!(":- modeh(1, f({types})), modeb(1, p({types})), modeb(1, q(+t)). p({constants}). q(a).");
    let task = read(&[("t.b", &background), ("t.f", &format!("f({constants}).")), ("t.n", "")]);
    assert_eq!(task.skipped().to_string(), "skipped p/12: too many of its arguments have a type that the head repeats");
}

#[test]
fn an_atom_listed_again_is_an_example_of_another_name() {
    let task = read(&[("t.b", "p(x)."), ("t.f", "f(x). f(x)."), ("t.n", "f(y). f(x).")]);
    let saved = indubi_logic::Program::parse_facts(&task.program().to_string()).unwrap();
    assert!(saved.examples().iter().map(|it| &**it.name()).eq(["f(x)", "f(x)#2", "f(y)", "f(x)#3"]));
}
