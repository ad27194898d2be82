//! The ways in which people lay out a task, and what its targets are.

use crate::{facts, folder, model, read};
use indubi_logic::Value;
use indubi_relational::{Task, atom};

/// Each head, with its value.
fn heads(task: &Task) -> Vec<String> {
    let all = task.program().examples().iter().flat_map(|it| it.heads().iter().map(move |head| (it, head)));
    all.map(|(it, head)| format!("{}={}", atom(it, head), head.value().map_or("?".into(), Value::text))).collect()
}

fn setting(task: &Task, name: &str) -> String {
    task.program().setting(name).unwrap().text()
}

fn uses(task: &Task, concept: &str) -> Option<String> {
    task.program().concept(concept).unwrap().uses().map(|uses| uses.join(" "))
}

#[test]
fn one_file_may_hold_the_background_and_the_examples() {
    let text = ":- use_module(library(aleph)). :- aleph. :- modeh(1, ripe(+fruit)). :- modeb(1, soft(+fruit)).
        :- begin_bg. soft(fig). :- end_bg. :- begin_in_pos. ripe(fig). :- end_in_pos. :- begin_in_neg. ripe(nut). :- end_in_neg.";
    for name in ["fruit.pl", "fruit.b"] {
        let folder = folder(&[(name, text)]);
        let task = Task::read(folder.path().join(name)).unwrap();
        assert_eq!(heads(&task), ["ripe(fig)=true", "ripe(nut)=false"]);
        assert!(task.skipped().is_empty() && Task::recognises(folder.path().join(name)));
    }
    assert!(!Task::recognises(folder(&[("notes.pl", "soft(fig).")]).path().join("notes.pl")));
}

#[test]
fn a_background_takes_no_other_tasks_examples() {
    let folder = folder(&[("one.b", "p(a)."), ("other.f", "f(a)."), ("other.n", "f(b)."), ("other_more.b", "p(a).")]);
    let message = Task::read(folder.path().join("one.b")).unwrap_err().to_string();
    assert!(message.ends_with("its examples are missing; put them in one.f beside it"), "{message}");
    assert_eq!(heads(&Task::read(folder.path().join("other_more.b")).unwrap()).len(), 2);
}

#[test]
fn a_last_argument_is_a_class_where_there_are_no_negatives() {
    let (background, examples) = (
        "skin(b1, feathers). skin(b2, feathers). skin(b3, scales).",
        ["kind(b1, bird)", "kind(b2, bird)", "kind(b3, 'Fish')"],
    );
    let aleph = format!(":- modeh(1, kind(+beast, #kind)), modeb(1, skin(+beast, #skin)). {background}");
    let (plain, signed) = (examples.map(|it| format!("{it}.")), examples.map(|it| format!("pos({it}).")));
    let folds = [("folds/t1.f", &*plain[2]), ("folds/t2.f", &plain[..2].join(" "))];
    let files = folder(&[("t.b", &aleph), ("t.f", &plain.join(" ")), folds[0], folds[1]]);
    let task = Task::read(files.path()).unwrap();
    assert_eq!(task.folds().unwrap(), Some(vec![1, 1, 0]));
    for task in [&task, &read(&[("bk.pl", background), ("exs.pl", &signed.join(" "))])] {
        assert_eq!(heads(task), ["kind(b1)=bird", "kind(b2)=bird", "kind(b3)=Fish"]);
        assert!(task.notices().is_empty());
    }
    let new = folder(&[("t.b", background), ("t.f", "kind(b1, ?)."), ("t.n", "kind(b2, fish).")]);
    let new = Task::read_for(&model(&task, ""), new.path()).unwrap();
    assert_eq!(heads(&new), ["kind(b1)=?"]);
    assert!(new.skipped().to_string().contains("negative examples of kind/2"));

    let with_negative = read(&[("t.b", &aleph), ("t.f", &plain.join(" ")), ("t.n", "kind(b1, 'Fish').")]);
    assert_eq!(heads(&with_negative)[3], "kind(b1,'Fish')=false");
}

#[test]
fn a_relation_without_negatives_stays_one_and_gets_a_warning() {
    let task = read(&[
        ("bk.pl", "parent(a, b). parent(b, c). parent(d, b)."),
        ("exs.pl", "pos(elder(a, c)). pos(elder(d, c))."),
    ]);
    assert_eq!(heads(&task), ["elder(a,c)=true", "elder(d,c)=true"]);
    assert!(task.notices()[0].starts_with("elder/2 has no negative example"));
}

#[test]
fn whole_numbers_that_are_compared_are_numbers() {
    let helper = "body_pred(geq, 2). magic_value_type(int).";
    for declaration in [helper, "numerical_pred(geq, 2)."] {
        let bias = format!("head_pred(big, 1). type(big, (int,)). type(geq, (int, int)). {declaration}");
        let task =
            read(&[("bias.pl", &bias), ("bk.pl", "geq(A, B) :- A >= B."), ("exs.pl", "pos(big(9)). neg(big(2)).")]);
        assert_eq!(setting(&task, "meaning_int"), "itself(int, number)");
    }
}

#[test]
fn a_block_comment_in_a_bias_hides_its_lines() {
    let bias = "%***** a banner\nhead_pred(f, 1).";
    assert!(read(&[("bias.pl", bias), ("bk.pl", "p(a)."), ("exs.pl", "pos(f(a)). neg(f(b)).")]).skipped().is_empty());
    let bias = "head_pred(f, 1). %* isn't\nbody_pred(q, 1).\n*% body_pred(p, 1). % %* neither";
    let task = read(&[("bias.pl", bias), ("bk.pl", "p(a). q(a)."), ("exs.pl", "pos(f(a)). neg(f(b)).")]);
    assert_eq!(facts(&task.program().examples()[0]), ["p(a)"]);
}

#[test]
fn a_program_over_lists_is_refused_but_a_list_may_be_a_name() {
    let examples = ("exs.pl", "pos(last([1, 2], 2)). neg(last([1, 2], 1)).");
    let message = Task::read(folder(&[examples, ("bk.pl", "head([H|_], H). one(1).")]).path()).unwrap_err().to_string();
    assert!(message.contains("such as [1,2], and those are not taken apart"), "{message}");
    assert_eq!(heads(&read(&[examples, ("bk.pl", "ends([1, 2], 2).")])).len(), 2);
}

#[test]
fn targets_read_what_the_bias_allows() {
    let (background, examples) = ("e(a, b). e(b, c). red(a).", "pos(p(a, c)). neg(p(c, a)). pos(q(a)). neg(q(c)).");
    let popper = |bias: &str| read(&[("bias.pl", bias), ("bk.pl", background), ("exs.pl", examples)]);
    let plain = popper("head_pred(p, 2). body_pred(e, 2).");
    assert_eq!((uses(&plain, "p"), setting(&plain, "world")), (None, "linked".into()));
    let recursive = popper("head_pred(p, 2). body_pred(e, 2). enable_recursion.");
    assert_eq!((uses(&recursive, "p"), setting(&recursive, "world")), (Some("e is_p_1 p".into()), "shared".into()));
    let both = popper("head_pred(p, 2). head_pred(q, 1). body_pred(e, 2).");
    assert_eq!([uses(&both, "p").unwrap(), uses(&both, "q").unwrap()], ["e is_p_1 q", "e is_p_1 p"]);

    let modes = ":- modeh(1, p(+n, +n)), modeh(1, q(+n)), modeb(*, e(+n, -n)), modeb(1, red(+n)), modeb(*, p(+n, -n)).
        :- determination(p/2, e/2), determination(p/2, p/2), determination(q/1, red/1).";
    let aleph =
        read(&[("t.b", &format!("{modes} {background}")), ("t.f", "p(a, c). q(a)."), ("t.n", "p(c, a). q(c).")]);
    assert_eq!([uses(&aleph, "p").unwrap(), uses(&aleph, "q").unwrap()], ["e is_n p", "is_n red"]);
    assert_eq!(heads(&aleph), ["p(a,c)=true", "q(a)=true", "p(c,a)=false", "q(c)=false"]);
}

#[test]
fn players_do_not_lead_to_the_other_states_of_a_game() {
    let background: String =
        (0..9).map(|it| format!("does(s{it}, white, m{}). does(s{it}, black, m0). ", it % 3)).collect();
    let task = read(&[("bk.pl", &background), ("exs.pl", "pos(wins(s1, white)). neg(wins(s2, black)).")]);
    assert_eq!(facts(&task.program().examples()[0])[..2], ["does(s1,white)=m1", "does(s1,black)=m0"]);
    assert_eq!(task.program().examples()[0].objects().len(), 3);
}

#[test]
fn a_declared_type_without_directions_can_be_joined_on() {
    let bias = "head_pred(over, 1). body_pred(turn, 2). body_pred(stuck, 2).
        type(over, (state,)). type(turn, (state, side)). type(stuck, (state, side)).";
    let background = "turn(s1, red). turn(s2, red). turn(s3, blue). stuck(s1, red). stuck(s2, blue). stuck(s3, red).";
    let task = read(&[("bias.pl", bias), ("bk.pl", background), ("exs.pl", "pos(over(s1)). neg(over(s2)).")]);
    assert_eq!(
        facts(&task.program().examples()[0]),
        ["stuck(s1)=red", "stuck_is(s1,red)", "turn(s1)=red", "turn_is(s1,red)"]
    );
}

#[test]
fn a_few_examples_that_reach_one_large_graph_share_it() {
    let edges: String = (0..3000).map(|it| format!("e(n{it}, n{}). ", (it + 1) % 3000)).collect();
    let examples: String = (0..6).map(|it| format!("pos(f(n{it})). neg(f(n1{it})). ")).collect();
    let task = read(&[("bk.pl", &edges), ("exs.pl", &examples)]);
    assert_eq!((setting(&task, "world"), task.program().examples().len()), ("shared".into(), 1));
}
